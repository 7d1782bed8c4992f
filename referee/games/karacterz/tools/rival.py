"""An opponent's turns against one line: each first action, with the follow-ups that serve them best.

Many first actions lead to the same follow-ups for the same damage. So what has been found from a position is
kept under as little of that position as the follow-ups have read.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import IntFlag
from operator import add, sub
from typing import NamedTuple

from referee.core.engine.piles import Pile
from referee.core.engine.search import Budget, lines
from referee.games.karacterz.engine.actions import Action, Offer
from referee.games.karacterz.engine.combos import broken
from referee.games.karacterz.engine.moves import Add, Chosen, Move, Play
from referee.games.karacterz.engine.position import ACTION, FOLLOW_UP, Player, Position, Table, copy_of
from referee.games.karacterz.engine.powers.conditions import spent
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.script.turns import Plays
from referee.games.karacterz.tools import guards
from referee.games.karacterz.tools.against import Against, are_early
from referee.games.karacterz.tools.lines import Figures, figures_of
from referee.games.karacterz.tools.shortcuts import MOVING, only_hastens

Moves = tuple[Chosen, ...]
Legal = dict[Hashable, list[Move]]
"""Legal moves, under all that decides them. They serve against every line."""


class Hardest(NamedTuple):
    """Of the turns that begin with `first`, one that leaves the victim the least lead over some rival."""

    name: str
    first: Moves
    rest: Moves
    figures: Figures
    """The victim's, after it."""
    acted: Player
    """After the first action."""
    guard: guards.Guard | None
    """None unless every turn that begins so keeps it."""


class _Reads(IntFlag):
    """What the rest of a turn depends on, besides the players' totals, powers and effects."""

    NOTHING = 0
    CARDS = 1
    """The opponent's hand, deck and discards."""
    ANYTHING = 2
    LINE = 4
    """More of the victim's line than its guard."""
    TARGET = 8
    """Whom the last target chosen is, as when the victim stops an attack that would hit a third player."""


class _Rests(NamedTuple):
    hardest: Sequence[tuple[Figures, Moves]]
    """For each rival of the victim, with what it adds to the figures. Empty if the turn cannot be ended."""
    reads: _Reads


class Rival(Against):
    def __init__(
        self,
        name: str,
        engine: Against,
        plays: Plays,
        budget: Budget,
        guard: guards.Guard | None,
        legal: Legal,
    ) -> None:
        """The victim is the `engine`'s player. With a `guard`, the victim has it and takes no follow-up."""
        super().__init__(name, {each: listed for each, listed in plays.items() if each != name})
        self.victim, self.unplayable = engine.player, engine.unplayable
        self._budget, self._guard, self._legal = budget, guard, legal
        self._always = _Reads.ANYTHING
        self._rests: dict[Hashable, _Rests] = {}
        self._reads: dict[Hashable, _Reads] = {}

    def legal_moves(self, table: Table, player: str) -> Iterable[Move]:
        position = table.position
        if _Reads.ANYTHING in self._always:
            return super().legal_moves(table, player)
        if position.decides == ACTION:
            state = position.key()
        else:
            attacks = sum(
                first.kind == "attack" for each in position.playing() for first in each.turn.actions[:1]
            )
            state = position.decides, _so_far(copy_of(position.players[player]), False), attacks
        if (key := (player, state)) not in self._legal:
            self._legal[key] = list(super().legal_moves(table, player))
        return self._legal[key]

    def is_wasted(self, table: Table, move: Add) -> bool:
        own = table.position.players[self.player]
        if self._guard is None or self._guard.effects or not move.added or not guards.keeps_guard(own):
            return super().is_wasted(table, move)
        return any(
            all(only_hastens(item.card) for item in own.build.copies_of(each.name)) for each in move.added
        )

    def hardest(self, table: Table, begun: Moves = (), likely: Moves = ()) -> Iterator[Hardest]:
        """For each first action that follows these moves. The `likely` moves are tried first."""
        self._always, tried = self._always_read(table), list[_Rests]()

        def options(table: Table) -> Iterator[Chosen] | None:
            moves = self.openings(table)
            return None if moves is None else self._worth_trying(moves, tried, likely)

        for move in begun:
            table = self.apply(table, move)
        for first, acted in lines(self, table, options, self._budget):
            own, so_far = acted.position.players[self.player], figures_of(acted.position, self.victim)
            rests, reads = self._after(acted)
            tried.append(_Rests(rests, reads | self._read_by_first(own)))
            keeps = _Reads.LINE not in reads and guards.keeps_guard(own) and acted.position.in_turn
            guard = guards.guard_of(own) if keeps else None
            for more, rest in dict.fromkeys(rests):
                yield Hardest(self.player, (*begun, *first), rest, tuple(map(add, so_far, more)), own, guard)

    def _after(self, table: Table) -> _Rests:
        position = table.position
        if (moves := self.options(table)) is None:
            rivals = len(position.active) - 1
            return _Rests([] if position.in_turn else [((0,) * (rivals + 1), ())] * rivals, self._always)
        own, reads = position.players[self.player], self._always | self._read_by_effects(position)
        key = self._key(position) if position.decides == FOLLOW_UP and _Reads.ANYTHING not in reads else None
        if key and (known := self._rests.get(key) or self._rests.get((key, _cards_of(own)))):
            return known
        if any(offer.power.grants for offer in _open_offers(own)):
            reads |= _Reads.CARDS
        offered, tried = list(moves), list[_Rests]()
        has_choice = {self._at_victim(move) for move in offered if self._strays(move)}
        for move in self._worth_trying(offered, tried):
            if not (way := self._rests.get((key, move))):
                way = self._through(table, move)
                if key and not way.reads & (_Reads.CARDS | _Reads.ANYTHING):
                    self._rests[key, move] = way
            tried.append(way)
            reads |= way.reads & ~_Reads.TARGET if self._at_victim(move) in has_choice else way.reads
        each_way = [way.hardest for way in tried if way.hardest]
        hardest = [
            min(rests, key=lambda rest: (rest[0][rival], rest[0][0], len(rest[1])))
            for rival, rests in enumerate(zip(*each_way, strict=True), 1)
        ]
        if key and _Reads.ANYTHING not in reads:
            self._rests[(key, _cards_of(own)) if _Reads.CARDS in reads else key] = _Rests(hardest, reads)
        return _Rests(hardest, reads)

    def _worth_trying(
        self, moves: Iterable[Chosen], tried: list[_Rests], likely: Moves = ()
    ) -> Iterator[Chosen]:
        """An attack that hits the victim leaves them worse off than it would on a third player.

        The caller adds to `tried` what each move leads to, before asking for the next.
        """
        settled, doubts = set(), _Reads.TARGET | _Reads.LINE | _Reads.ANYTHING
        for move in sorted(moves, key=lambda move: (move not in likely, self._strays(move))):
            if self._at_victim(move) not in settled:
                start = len(tried)
                yield move
                if (ways := tried[start:]) and all(way.hardest and not way.reads & doubts for way in ways):
                    settled.add(move)

    def _strays(self, move: Chosen) -> bool:
        return isinstance(move, Play) and move.target not in (None, self.victim)

    def _at_victim(self, move: Chosen) -> Chosen:
        return move._replace(target=self.victim) if isinstance(move, Play) and move.target else move

    def _through(self, table: Table, move: Chosen) -> _Rests:
        self._budget.spend()
        after = self.apply(table, move)
        rests, reads = self._after(after)
        for before, player in zip(
            table.position.players.values(), after.position.players.values(), strict=True
        ):
            for action in player.turn.actions[len(before.turn.actions) - bool(before.turn.pending) :]:
                reads |= self._read_by_action(action)
        gained = [*map(sub, figures_of(after.position, self.victim), figures_of(table.position, self.victim))]
        return _Rests([(tuple(map(add, gained, more)), (move, *rest)) for more, rest in rests], reads)

    def _always_read(self, table: Table) -> _Reads:
        reads = _Reads.NOTHING if guards.has_usual_order(table) else _Reads.ANYTHING
        for player in table.position.players.values():
            for power in guards.later_powers(player):
                reads |= self._read_by(power)
        players = table.position.players
        third = (guards.guard_of(players[name]) for name in self.others if name != self.victim)
        if self._guard is None or any(each.effects or each.cards for each in third):
            reads |= _Reads.TARGET
        return reads

    def _read_by_first(self, own: Player) -> _Reads:
        reads = _Reads.NOTHING if any(first.struck for first in own.turn.actions[:1]) else _Reads.TARGET
        for action in own.turn.actions:
            reads |= self._read_by_action(action)
        return reads

    def _read_by_effects(self, position: Position) -> _Reads:
        reads = _Reads.NOTHING
        for player in position.players.values():
            for effect in player.effects:
                if effect.power and (
                    effect.waiting or effect.states or effect.power.condition or effect.power.per
                ):
                    reads |= self._read_by(effect.power)
        return reads

    def _read_by_action(self, action: Action) -> _Reads:
        powers = action.powers
        if (key := (action.player, action.number, action.kind, *map(id, powers))) not in self._reads:
            reads = _Reads.NOTHING if guards.is_plain(action) else _Reads.LINE
            for power in powers:
                reads |= self._read_by(power)
            self._reads[key] = reads
        has_missed = (
            action.player == self.player and action.struck and (action.blocked_by or not action.dealt)
        )
        return self._reads[key] | _Reads.TARGET if has_missed else self._reads[key]

    def _read_by(self, power: Power) -> _Reads:
        if (key := id(power)) not in self._reads:
            self._reads[key] = _Reads.NOTHING
            if power.heal or not guards.is_known(power):
                self._reads[key] = _Reads.ANYTHING
            elif power.cost == "combat card" or power.model_fields_set & MOVING:
                self._reads[key] = _Reads.CARDS
            if power.strikes or ("hit" in power.when and not power.grants):
                self._reads[key] |= _Reads.TARGET
        return self._reads[key]

    def _key(self, position: Position) -> Hashable:
        """Equal wherever follow-ups that read `NOTHING` are the same, and do the same."""
        own = copy_of(position.players[self.player])
        own.hand = own.deck = own.discard = Pile()
        own.effects = tuple(each for each in own.effects if each.lasts != "next turn")
        own.on_table, own.early_half, own.fetched = (), False, ()
        others = [position.players[name] for name in self.others]
        if self._guard is None:
            return position.turn.now, _so_far(own, True), *(_so_far(copy_of(each), True) for each in others)
        own.effects = tuple(each for each in own.effects if not guards.only_defends(each))
        return _so_far(own, bool(self._guard.effects)), *(
            tuple(effect.key() for effect in each.effects) for each in others
        )


def _open_offers(player: Player) -> tuple[Offer, ...]:
    return tuple(offer for offer in player.turn.offers if not spent(player, offer.item, offer.power))


def _cards_of(player: Player) -> Hashable:
    return player.hand, player.deck, player.discard, player.on_table, player.fetched


def _so_far(twin: Player, with_timing: bool) -> Hashable:
    """A player's key, with only so much of their actions as later ones can feel. The `twin` is spoilt."""
    turn, actions = twin.turn, twin.turn.actions
    felt: Hashable = None
    if actions:
        timing = with_timing and are_early(actions)
        felt = len(actions), broken(twin, None) == "", actions[0].kind == "attack", timing
    turn.offers = _open_offers(twin)
    turn.actions, turn.dealt, twin.damage = (turn.pending,) if turn.pending else (), 0, 0
    return twin.key(), felt, frozenset(turn.stat_powers), frozenset(turn.retaliated)
