"""The order of a turn. Each stage takes certain moves, and each move leads to the next stage.

turn             a player starts one
organize         cards move, until the draw
draw             only after a curse or trap that was warded off
fight            the dice fall, unless the monster dies outright
spoils           the player goes on to an Epic monster or a duel, or takes the spoils
duel             the dice fall, bout by bout, and then it is back to the spoils
organize-again   cards move, until the turn ends
"""

from typing import assert_never

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.position import Decision
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import adjusting, duels, fights, monsters, moves, organize, spoils
from referee.games.cards_and_dragons.engine.position import CurrentTurn, Position, Stage, Table

_TAKES: dict[Stage, tuple[type, ...]] = {
    "turn": (moves.StartTurn,),
    "organize": (
        moves.Equip,
        moves.Store,
        moves.Sell,
        moves.Buy,
        moves.Draw,
        moves.Challenge,
        moves.TakeSpoils,
    ),
    "draw": (moves.Draw,),
    "fight": (moves.FightRoll, moves.ToldResult, moves.Draw),
    "spoils": (moves.Draw, moves.Challenge, moves.TakeSpoils),
    "duel": (moves.BoutRoll, moves.DuelResult, moves.ToldResult),
    "organize-again": (moves.Equip, moves.Store, moves.Sell, moves.Buy, moves.EndTurn),
}
"""The moves that are judged at each stage. Their own rules may still refuse them, with a better reason."""


def decision(position: Position) -> Decision | None:
    """With no order of play known, any player may start the next turn."""
    if position.stage in ("fight", "duel"):
        return Decision(position.stage, ())
    if position.stage != "turn":
        return Decision(position.stage, (position.turn.player,))
    playing = position.playing()
    if not playing:
        return None
    if position.order and not position.yet_to_open:
        return Decision("turn", (_next_in_order(position),))
    return Decision("turn", tuple(playing))


def advance(table: Table, move: moves.Move) -> None:
    position = table.position
    if not isinstance(move, (*_TAKES[position.stage], moves.AdjustDamage, moves.AdjustPlayer)):
        raise _out_of_place(position, move)
    if position.stage == "organize" and isinstance(move, moves.Draw | moves.Challenge | moves.TakeSpoils):
        organize.finish(table)
    match move:
        case moves.StartTurn():
            _start_turn(table, move.player)
        case moves.Equip() | moves.Store() | moves.Sell() | moves.Buy():
            organize.move_card(table, move)
        case moves.Draw():
            _draw(table, move)
        case moves.FightRoll():
            fights.roll(table, move)
        case moves.Challenge():
            duels.challenge(table, move)
        case moves.BoutRoll():
            duels.roll_bout(table, move)
        case moves.DuelResult():
            duels.finish(table, move)
        case moves.ToldResult():
            (fights if position.stage == "fight" else duels).take_as_told(table, move.won)
        case moves.TakeSpoils():
            _take_spoils(table, move)
        case moves.EndTurn():
            organize.finish(table)
            position.stage = "turn"
        case moves.AdjustDamage():
            position.turn.adjustments += (move,)
        case moves.AdjustPlayer():
            adjusting.adjust_player(table, move)
        case _:
            assert_never(move)


def _out_of_place(position: Position, move: moves.Move) -> FoulPlay:
    name = position.turn.player
    if isinstance(move, moves.FightRoll) and position.turn.stopped_by:
        why = monsters.why_stopped(position.turn)
        return FoulPlay(rules.ONE_DRAW, name, f"{name} has nothing to roll against: {why}.")
    return FoulPlay(rules.TURN_STEPS, name, f"That move does not come at this point ({position.stage}).")


def _start_turn(table: Table, name: str) -> None:
    position = table.position
    previous, player = position.turn.player, position.players[name]
    position.turn = CurrentTurn(name, player.rank)
    if player.rank == rules.TOP_RANK:
        raise FoulPlay(rules.VICTORY, name, f"{name} has reached rank 4, and takes no more turns.")
    if name not in position.yet_to_open:
        _keep_order(table, name, first=not previous)
    position.stage = "organize"


def _draw(table: Table, move: moves.Draw) -> None:
    turn = table.position.turn
    if turn.opponent:
        raise FoulPlay(rules.TURN_STEPS, turn.player, f"{turn.player} cannot draw after the duel.")
    if turn.player in table.position.yet_to_open:  # So this is no opening turn after all.
        _keep_order(table, turn.player, first=True)
    monsters.draw(table, move)


def _take_spoils(table: Table, move: moves.TakeSpoils) -> None:
    position, name = table.position, table.position.turn.player
    if name in position.yet_to_open:
        position.yet_to_open -= {name}
    elif not position.turn.has_drawn:
        raise FoulPlay(rules.MONSTER_CHALLENGE, name, f"{name} must challenge a monster in every turn.")
    adjusting.report_unused(table)
    spoils.take(table, move)
    position.stage = "organize-again"


def _keep_order(table: Table, name: str, first: bool) -> None:
    position = table.position
    if not position.order:
        missing_turns = any(player.misses_turns for player in position.players.values())
        if missing_turns or (not first and len(position.playing()) > 1):
            table.ledger.unchecked(rules.TURN_ORDER, "order")
        return
    if name != (due := _next_in_order(position)):
        raise FoulPlay(rules.TURN_ORDER, name, f"It is {due}'s turn, and not {name}'s.")
    index, rounds = position.order.index(name), position.players[name].misses_turns
    for seat, other in enumerate(position.order):
        player = position.players[other]
        if player.misses_turns:
            passed_over = rounds + 1 if seat < index else rounds
            position.players[other] = player._replace(misses_turns=max(0, player.misses_turns - passed_over))
    position.order = position.order[index + 1 :] + position.order[: index + 1]


def _next_in_order(position: Position) -> str:
    """The first who is still playing, among those with the fewest turns to miss."""
    playing = [name for name in position.order if position.players[name].rank < rules.TOP_RANK]
    return min(playing, key=lambda name: position.players[name].misses_turns)
