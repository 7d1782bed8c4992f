"""The order of resolution.

Every action has a slot. The earliest slot's actions resolve together, on one snapshot, and their damage
lands when the slot ends. Enhance has no slot of its own: it is the last part of its attack's sum.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from referee.core import limits
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.games.karacterz import combos, declaring, rules, teamwork
from referee.games.karacterz.actions import Action
from referee.games.karacterz.attacks import strike
from referee.games.karacterz.modifiers import first_strike, own_modifiers
from referee.games.karacterz.performing import follow_through, perform
from referee.games.karacterz.schema.board import Play, Turn
from referee.games.karacterz.schema.terms import BASIC_ACTIONS
from referee.games.karacterz.state import Fight, Fighter, Slot

ORDER = ("activate", "first strike", "blocks", "boosts", "attacks", "combos")
_ACTIVATE, _FIRST_STRIKE, _BLOCKS, _BOOSTS, _ATTACKS, _COMBOS = range(len(ORDER))
_STEP_OF = {"block": _BLOCKS, "boost": _BOOSTS, "attack": _ATTACKS}
_REVEAL: Slot = (-1, 0, 0, 0)
# A slot is (step, place in the Activate step, wave of follow-ups, place in the wave).
# A wave's plays are declared at its place 0, and resolve blocks first.

T = TypeVar("T")


class Stopped(Exception):
    """Play has stopped at a foul, which the ledger holds."""


def together(fight: Fight, things: Iterable[T], do: Callable[[T], object]) -> None:
    """Do something for each player at once: one player's foul does not hide another's."""
    for thing in things:
        try:
            do(thing)
        except FoulPlay as foul:
            fight.ledger.record(foul)
    if fight.ledger.fouls:
        raise Stopped


def is_early(action: Action) -> bool:
    """Whether all that came before an action in its combo came before ordinary blocks."""
    before = action.fighter.actions[: action.number - 1]
    return all(each.slot[0] < _BLOCKS or each.escapes_blocks for each in before)


class _Seat:
    """One player's way through the turn."""

    def __init__(self, fighter: Fighter, plays: list[Play], at: Key) -> None:
        self.fighter = fighter
        self.at = at
        self.plays = [(play, (*at, index)) for index, play in enumerate(plays) for _ in range(play.copies)]
        if len(self.plays) > 1:
            self.plays[1:] = [each for each in self.plays[1:] if not fighter.is_reminder(each[0])]
        self.repeats = fighter.repeats
        self.next: Action | None = None
        self.declares: Slot | None = _REVEAL if self.plays or self.repeats else None
        """When the next action is declared, if there is one to declare."""


class Actions:
    """All the actions of one turn."""

    def __init__(self, fight: Fight, turn: Turn, pacts: dict[str, teamwork.Pact]) -> None:
        self.fight, self.pacts = fight, pacts
        plays = turn.play or {}
        fighters = fight.active.copy()
        if fight.priority:
            rank = [*fight.priority, *fight.fighters]
            fighters.sort(key=lambda fighter: rank.index(fighter.name))
        self.seats = {f.name: _Seat(f, plays.get(f.name, []), (*fight.at, "play", f.name)) for f in fighters}
        for name, seat in self.seats.items():
            if len(seat.plays) > 1 and self._listed_attack(seat):
                fight.will_attack.add(name)

    def resolve(self) -> None:
        fight, seats = self.fight, self.seats.values()
        while True:
            waiting: dict[Slot, list[_Seat]] = {}
            for seat in seats:
                if slot := seat.declares if seat.next is None else self._slot(seat, seat.next):
                    waiting.setdefault(slot, []).append(seat)
            if not waiting:
                return
            fight.now = min(waiting)
            due = waiting[fight.now]
            (self._declare if due[0].next is None else self._resolve_step)(due)

    def _slot(self, seat: _Seat, action: Action) -> Slot | None:
        """When an action resolves. A teammate's first attack waits for the other's."""
        pact = self.pacts.get(seat.fighter.name)
        if pact is None or not teamwork.leads(action, pact):
            return action.slot
        mate = self.seats[pact.mate_of(seat.fighter.name)]
        if mate.next and teamwork.leads(mate.next, pact):
            return max(action.slot, mate.next.slot)
        if not any(each.kind == "attack" for each in mate.fighter.actions):
            planned = self._listed_attack(mate)
            opening = mate.fighter.actions[0].play if mate.fighter.actions else None
            if planned and (planned.target or (opening and opening.target) or pact.target) == pact.target:
                return None
        return max(action.slot, (*self.fight.now[:3], action.slot[3]))

    def _listed_attack(self, seat: _Seat) -> Play | None:
        """The first attack among the plays that are still to be declared."""
        for play, at in seat.plays:
            card = declaring.named_card(self.fight, seat.fighter, play, at)
            if card is None:
                if BASIC_ACTIONS[str(play.card)].kind == "attack":
                    return play
            elif card.kind == "attack" or any(p.attack and "stopped" not in p.when for p in card.all_powers):
                return play
        return None

    def _declare(self, seats: list[_Seat]) -> None:
        fight = self.fight
        fight.empty_decks = [
            each.name for each in fight.fighters.values() if each.deck == [] or each.dropped_out
        ]
        together(fight, seats, self._next_action)
        actions = [seat.next for seat in seats if seat.next]
        together(fight, actions, partial(declaring.add_powers, fight))
        for action in actions:
            if action.kind == "attack":
                action.modifiers = own_modifiers(action)
                action.first_strike = first_strike(fight, action)
            action.slot = (
                self._first_slot(action, actions) if fight.now == _REVEAL else self._wave_slot(action)
            )

    def _next_action(self, seat: _Seat) -> None:
        """A repeat comes first, then an attack that was set off, then the next play on the board."""
        fight, fighter = self.fight, seat.fighter
        seat.declares = None
        force = seat.repeats.pop(0) if seat.repeats else None
        offer = combos.automatic_offer(fighter) if fighter.offers and not force else None
        play, at = seat.plays[0] if seat.plays else (None, seat.at)
        if play and (
            (force and not (force.item and force.item.is_named(play)))
            or (offer and not combos.spells_out(play, offer))
        ):
            play, at = None, seat.at
        elif play:
            seat.plays.pop(0)
        if len(fighter.actions) >= limits.TRIGGER_CHAIN:
            message = f"{fighter.name} passes the limit of {limits.TRIGGER_CHAIN} actions in one turn"
            raise BoardError(at, f"{message}. If powers set each other off without end, give one a `limit`")
        action = Action(fighter, play, at)
        is_first = not fighter.actions
        fighter.actions.append(action)
        if force:
            declaring.repeat(action, force)
        elif offer:
            combos.take_offer(fight, action, offer)
        elif play:
            (declaring.first_action if is_first else combos.follow_up)(fight, action, play)
        pact = self.pacts.get(fighter.name)
        declaring.aim(fight, action, pact.target if pact else "")
        seat.next = action

    def _first_slot(self, action: Action, revealed: list[Action]) -> Slot:
        step = _STEP_OF[action.kind]
        if action.is_activate:
            mixed = action.kind == "attack" and any(a.is_activate and a.kind != "attack" for a in revealed)
            early = mixed and self.fight.readings[rules.ACTIVATE_ORDER] == "attacks-first"
            return (_ACTIVATE, 0 if early else step, 1, 1)
        return (_FIRST_STRIKE if action.first_strike else step, 0, 1, 1)

    def _wave_slot(self, action: Action) -> Slot:
        if action.first_strike and is_early(action):
            action.escapes_blocks = self.fight.readings[rules.FOLLOW_UP_FIRST_STRIKE] == "yes"
        if not action.escapes_blocks:
            action.delayed = "this is a follow-up" if is_early(action) else "the combo began after blocks"
        return (*self.fight.now[:3], _STEP_OF[action.kind])

    def _resolve_step(self, due: list[_Seat]) -> None:
        fight = self.fight
        actions = [seat.next for seat in due if seat.next]
        fight.phase = ORDER[fight.now[0] if fight.now[2] == 1 else _COMBOS]
        for action in actions:
            if action.slot != fight.now and not action.escapes_blocks:
                action.delayed = "teamwork makes it wait for the later attack"
            action.slot = fight.now
        together(fight, actions, partial(perform, fight))
        if attacks := [action for action in actions if action.kind == "attack"]:
            self._strike(attacks)
            attacks.sort(key=lambda action: action.fighter.name)
            together(fight, attacks, partial(follow_through, fight))
        for fighter, damage in fight.pending:
            fighter.damage += damage
        fight.pending.clear()
        for seat in due:
            seat.next = seat.fighter.snapshot = None
            if not seat.fighter.acted:
                seat.fighter.acted = True
                seat.fighter.recount()
        for seat in self.seats.values():
            if seat.next is None and seat.declares is None:
                seat.declares = self._next_wave(seat)

    def _strike(self, attacks: list[Action]) -> None:
        fight = self.fight
        for action in attacks:
            pact = self.pacts.get(action.fighter.name)
            if action.struck:
                continue
            if pact is None:
                strike(fight, [action])
                continue
            mate = pact.mate_of(action.fighter.name)
            action.betrays = action.target == mate and teamwork.counts(fight, action)
            joined = action.target == pact.target and teamwork.counts(fight, action)
            partners = [
                each
                for each in attacks
                if joined
                and each.fighter.name == mate
                and each.target == pact.target
                and teamwork.counts(fight, each)
            ]
            strike(fight, [action, *partners], pact.met if joined else None)

    def _next_wave(self, seat: _Seat) -> Slot | None:
        """When a player's next follow-up is declared, if there is one."""
        fighter, now = seat.fighter, self.fight.now
        if not (seat.plays or seat.repeats or (fighter.offers and combos.automatic_offer(fighter))):
            return None
        wave = len(fighter.actions) + 1
        if now[0] == _COMBOS:
            return (_COMBOS, 0, max(wave, now[2] + 1), 0)
        if self.fight.readings[rules.FOLLOW_UP_TIMING] == "immediately":
            return (*now[:2], now[2] + 1, 0)
        return (_COMBOS, 0, max(wave, 2), 0)
