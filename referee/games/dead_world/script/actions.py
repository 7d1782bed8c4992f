"""One entry of a turn's `action`, as the move that starts it and the rolls and answers that follow."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from referee.core.boards.game import Unrolled
from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import unknown
from referee.games.dead_world import rules
from referee.games.dead_world.engine import combat, energy, gathering, moves, rolls, targeting
from referee.games.dead_world.engine.acting import TooLate, actor, present
from referee.games.dead_world.engine.pieces import named
from referee.games.dead_world.engine.position import Pending, Table, act
from referee.games.dead_world.schema.board import Action, Defend
from referee.games.dead_world.schema.cards import Move
from referee.games.dead_world.script import names

Moves = Iterator[moves.AnyMove | Unrolled[moves.AnyMove]]
_LeftOut = Callable[[], Missing]
"""A roll that the board leaves out, as the error that asks for it."""

NOT_PLAYED = "not played"
_FACES = tuple(range(1, rules.SIDES + 1))


class ActionScript:
    __slots__ = ("_identity", "action", "at", "player")

    def __init__(self, player: str, action: Action, at: Key) -> None:
        self.player, self.action, self.at = player, action, at
        # Attacks that are written alike do the same, so `odds` runs one of them for all.
        defend = action.defend and (action.defend.move, action.defend.roll, action.defend.succeeds)
        attack = (action.attack, action.move, action.target, action.roll, action.succeeds, defend)
        self._identity = at if action.attack is None else attack

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ActionScript) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __call__(self, table: Table) -> Moves:
        action, position = self.action, table.position
        table.at = self.at
        if position.winner:
            why = FoulPlay(rules.WIN, self.player, f"{position.winner} has already won")
            # A roll in a later turn shows that play went on.
            if action.is_rolled and position.phase == "between":
                raise FoulPlay(why.rule, self.player, f"{self.player} plays on, but {why.message}")
            _drop(table, action, why)
            return
        try:
            move = _first_move(table, action)
            shield = _listed_shield(table, move, action.defend)
        except TooLate as why:
            if action.is_rolled:
                raise
            _drop(table, action, why)
            return

        first_step = len(table.ledger.steps)
        yield move
        yield from _answers(move, action, shield, table.ledger.steps[first_step], (), table)


def _answers(
    move: moves.Action, action: Action, shield: Move | None, step: Step, asked: tuple[str, ...], table: Table
) -> Moves:
    """The rolls, the defence and the card that an action goes on to wait for."""
    while pending := table.position.pending:
        asked += (pending.awaits,)
        answer = _answer(table, pending, action, shield, step)
        if callable(answer):
            yield Unrolled(answer, rest=partial(_answers, move, action, shield, step, asked))
        else:
            yield answer
    _note_unused(table, move, action, shield, asked, step)


def _drop(table: Table, action: Action, why: FoulPlay) -> None:
    step = act(table, getattr(action, action.verb), NOT_PLAYED, why.rule)
    step.skip(f"this {action.verb} action", why.message)


def _first_move(table: Table, action: Action) -> moves.Action:
    """Raises `TooLate` for whatever earlier play has made pointless, before anything is paid."""
    position, at, verb = table.position, table.at, action.verb

    def own(key: str) -> str:
        return names.character(table, getattr(action, key), (*at, key)).name

    if verb == "build":
        return moves.Build(action.build or "", action.to, action.cost)
    if verb == "burn":
        return moves.Burn(action.burn or "", own("target"))
    target = names.target(table, action.target or "", (*at, "target")) if verb == "attack" else None
    label = actor(position, own(verb)).name
    if verb == "attack":
        return moves.Attack(label, target and present(position, target.ref).ref, action.move)
    if verb == "move":
        return moves.ChangeSpot(label, action.to or "row")
    if verb == "use":
        cards = None if action.cards is None else tuple(action.cards)
        return moves.Use(label, action.move, action.target and own("target"), action.to, cards)
    how: Literal["fish", "chop", "loot"] = "fish" if verb == "fish" else "chop" if verb == "chop" else "loot"
    gather = moves.Gather(label, how, action.cost, action.directly)
    gathering.check(table, gather)
    return gather


def _listed_shield(table: Table, move: moves.Action, defend: Defend | None) -> Move | None:
    """A defence that could never be made is a foul before the attack is, hit or miss."""
    if defend is None or not isinstance(move, moves.Attack):
        return None
    target = move.target and table.position.units[move.target]
    if target and target.knocked_out:
        return None
    try:
        return combat.shield_move(table, target, defend.move).move
    except (FoulPlay, BoardError):
        targeting.check_target(table, target)  # An illegal target comes first.
        raise


def _answer(
    table: Table, pending: Pending, action: Action, shield: Move | None, step: Step
) -> moves.AnyMove | _LeftOut:
    if pending.awaits == "card":
        return _card(table, action)
    if pending.awaits == "roll":
        return _roll(table, pending, action, (*table.at, "roll"))
    if not (action.defend and shield):
        return moves.Decline()
    if pending.awaits == "defence-roll":
        return _roll(table, pending, action.defend, (*table.at, "defend", "roll"))
    target = rolls.defender(table.position, pending)
    is_plan = not action.defend.is_rolled and combat.must_pay(table, target, shield)
    if is_plan and not energy.can_pay(table, target.owner, target.name, shield.cost):
        reason = f"{target.owner} cannot pay {shield.cost} energy"
        step.skip(f"{target.name}'s {shield.name}", reason, rule=rules.ENERGY)
        return moves.Decline()
    return moves.Defend(action.defend.move)


def _roll(table: Table, pending: Pending, given: Action | Defend, at: Key) -> moves.Roll | _LeftOut:
    if given.roll and given.succeeds is not None:
        need = rolls.needed(table.position, pending)
        if given.succeeds != (given.roll <= need):
            verb = "fails" if given.succeeds else "succeeds"
            raise BoardError(at, f"a roll of {given.roll} {verb} here, where it needs at most {need}")
    if given.is_rolled:
        return moves.Roll(given.roll, bool(given.succeeds))
    need = rolls.needed(table.position, pending)
    if not 0 < need < rules.SIDES:
        return moves.Roll(None, need > 0)

    def missing() -> Missing:
        step = table.ledger.steps[-1]
        message = f"{step.actor}'s roll for {step.title} is missing: 1 to {need} succeeds"
        return Missing(at, message, "roll", _FACES)

    return missing


def _card(table: Table, action: Action) -> moves.Take | _LeftOut:
    cards, at = gathering.pending_cards(table.position), (*table.at, "takes")
    sorts = list(dict.fromkeys(piece.name for piece in cards))
    if action.takes is not None:
        if piece := named(cards, action.takes):
            return moves.Take(piece)
        raise BoardError(at, unknown("card", action.takes, sorts))
    if len(sorts) == 1:
        return moves.Take(cards[0])
    if action.loot:
        return lambda: Missing(at, "the loot is shuffled, so any card may be on top", "roll", sorts)
    raise Missing(at, f"{getattr(action, action.verb)} can take more than one card", options=sorts)


def _note_unused(
    table: Table, move: moves.Action, action: Action, shield: Move | None, asked: tuple[str, ...], step: Step
) -> None:
    """Say why a roll, a defence or a card that the board lists played no part."""
    if action.roll and "roll" not in asked:
        step.skip(f"the roll of {action.roll}", "none is needed")
    if action.succeeds is False and "roll" not in asked:
        raise BoardError((*table.at, "succeeds"), f"{step.title} needs no roll here, so it cannot fail")
    if action.takes and "card" not in asked:
        step.skip(action.takes, "the roll failed")
    if not (action.defend and isinstance(move, moves.Attack)):
        return
    if shield is None:
        step.skip(f"{step.target}'s defence", "knocked out", rule=rules.KNOCKED_OUT)
    elif step is table.ledger.steps[-1] and "defence-roll" not in asked:
        step.skip(f"{step.target}'s {shield.name}", "the attack missed", rule=rules.DEFENCE)
    elif action.defend.roll and shield.roll is False:
        step.skip(f"{step.target}'s roll of {action.defend.roll}", "none is needed", rule=rules.DEFENCE)
