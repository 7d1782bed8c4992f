"""The order of play: who decides what, and the phases of a turn.

Skirmish   both choose dice, then the roll
Reset      untap, wake the knocked out, grow food        } StartTurn
Draw       one card                                      }
Play       PlayCard...
Action     Attack (then Roll, Defend or Decline, Roll), Use, ChangeSpot, Gather, Build, Burn...
End        untap for defence                               EndTurn
"""

from collections.abc import Callable
from typing import Any

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.position import Decision
from referee.core.rules import Rule
from referee.games.dead_world import rules
from referee.games.dead_world.engine import (
    actions,
    adjusting,
    combat,
    gathering,
    moves,
    piles,
    plays,
    rolls,
    skirmish,
)
from referee.games.dead_world.engine.position import TALLIES, Position, Table


def decision(position: Position) -> Decision | None:
    if position.winner:
        return None
    if position.phase == "skirmish":
        chosen = dict(position.dice)
        waiting = tuple(player for player in position.players if player not in chosen)
        return Decision("dice", waiting) if waiting else Decision("skirmish", ())
    if position.phase == "between":
        if position.player:
            return Decision("turn", (position.opponent(position.player),))
        first = position.attacker if position.number == 0 else None
        return Decision("turn", (first,) if first else tuple(position.players))
    pending = position.pending
    if pending is None:
        return Decision(position.phase, (position.player,))
    if pending.awaits == "defence":
        return Decision("defence", (position.opponent(position.player) or position.player,))
    if pending.awaits == "card":
        shuffled = isinstance(pending.action, moves.Gather) and pending.action.how == "loot"
        return Decision("card", () if shuffled else (position.player,))
    return Decision("roll", ())


def advance(table: Table, move: moves.AnyMove) -> None:
    position = table.position
    rule, make, moments = _MOVES[type(move)]
    if position.winner:
        raise FoulPlay(rules.WIN, position.player, f"{position.winner} has already won")
    if (position.pending.awaits if position.pending else position.phase) not in moments:
        raise FoulPlay(rule, position.player, f"this is not the time for that. {rule.statement}")
    before = position if _judged_first(position, move) else position.copy()
    try:
        if moments is _IN_A_TURN and rule is rules.ACTION:
            position.phase = "action"
        make(table, move)
    except FoulPlay:
        table.position = before  # What is illegal changes nothing.
        raise


def _judged_first(position: Position, move: moves.AnyMove) -> bool:
    """Whether a move is judged before it changes anything, so that nothing need be taken back."""
    if position.pending:
        return type(move) is not moves.Defend and type(position.pending.action) is not moves.Use
    return type(move) in (moves.StartTurn, moves.EndTurn)


def _start_turn(table: Table, move: moves.StartTurn) -> None:
    position, player = table.position, move.player
    if player and player == position.player:
        raise FoulPlay(rules.FIRST_TURN, player, f"{player} has just had a turn")
    number = move.number or (None if position.number is None else position.number + 1)
    if player and position.attacker and number and (position.attacker == player) != (number % 2 == 1):
        message = f"{position.attacker} is the Attacker, so turn {number} is not {player}'s"
        raise FoulPlay(rules.FIRST_TURN, player, message)
    position.player, position.number, position.phase = player, number, "play"
    if player:
        _untap(position)
        _wake(table)
        gathering.grow(table)
        piles.draw(table, player)


def _wake(table: Table) -> None:
    position = table.position
    for unit in [unit for unit in position.units.values() if unit.knocked_out]:
        if unit.owner != position.player:
            continue
        if unit.wakes_in == 1:
            position.change(unit, knocked_out=False, wakes_in=None)
            table.ledger.step("reset", unit.name, "wakes", rules.RESET)
        elif unit.wakes_in:
            position.change(unit, wakes_in=unit.wakes_in - 1)
        else:
            entry = position.setup.entries.get(unit.ref, ("players", unit.owner, "characters"))
            table.ledger.unchecked(rules.RESET, *entry, "wakes_in")


def end_turn(table: Table, move: moves.EndTurn | None = None) -> None:
    """Energy untaps for defence, and what was done this turn is forgotten."""
    position = table.position
    if position.player:
        _untap(position)
        plays.keep_side_copies(position)
    for unit in position.standing(position.player):
        if unit.moved or unit.attacks or unit.countered:
            position.change(unit, moved=False, countered=False, attacks=frozenset())
    for tally in TALLIES:
        position.counts[tally] = 0
    position.phase, position.played = "between", ()


def _untap(position: Position) -> None:
    if position.players[position.player].untapped is not None:
        position.change_player(position.player, untapped=None)


def _roll(table: Table, roll: moves.Roll) -> None:
    pending = table.position.pending
    assert pending
    success = rolls.succeeds(table, pending, roll)
    table.position.pending = None
    if pending.awaits == "defence-roll":
        combat.after_defence_roll(table, pending, success)
    elif isinstance(pending.action, moves.Attack):
        combat.after_roll(table, pending, success)
    elif success and isinstance(pending.action, moves.Use):
        actions.after_roll(table, pending)
    elif success:
        table.position.pending = pending._replace(awaits="card")


_IN_A_TURN = ("play", "action")
_MOVES: dict[type, tuple[Rule, Callable[[Table, Any], None], tuple[str, ...]]] = {
    moves.ChooseDice: (rules.SKIRMISH, skirmish.choose_dice, ("skirmish",)),
    moves.SkirmishRoll: (rules.SKIRMISH, skirmish.roll, ("skirmish",)),
    moves.StartTurn: (rules.FIRST_TURN, _start_turn, ("between",)),
    moves.PlayCard: (rules.PHASES, plays.play_card, ("play",)),
    moves.Attack: (rules.ACTION, combat.attack, _IN_A_TURN),
    moves.Use: (rules.ACTION, actions.use, _IN_A_TURN),
    moves.ChangeSpot: (rules.ACTION, actions.change_spot, _IN_A_TURN),
    moves.Gather: (rules.ACTION, gathering.gather, _IN_A_TURN),
    moves.Build: (rules.ACTION, actions.build, _IN_A_TURN),
    moves.Burn: (rules.ACTION, actions.burn, _IN_A_TURN),
    moves.Roll: (rules.SPEED, _roll, ("roll", "defence-roll")),
    moves.Defend: (rules.DEFENCE, combat.defend, ("defence",)),
    moves.Decline: (rules.DEFENCE, combat.decline, ("defence",)),
    moves.Take: (rules.PHASES, gathering.take, ("card",)),
    moves.Adjust: (rules.ADJUST, adjusting.adjust, _IN_A_TURN),
    moves.EndTurn: (rules.PHASES, end_turn, _IN_A_TURN),
}
"""Each move: the rule that says when it is made, what makes it, and in which phases or at which waits."""
