"""A `[[turn]]` as moves."""

from collections.abc import Iterator

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine.moves import PASS, Charge, Concede, Move, StartTurn
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.schema.board import Board, Choices, Turn
from referee.games.fusion_world.script import actions, battles
from referee.games.fusion_world.script.answers import Answers

_NO_CHOICES = Choices.model_construct()


def turn_moves(board: Board, index: int, table: Table) -> Iterator[Move]:
    turn, at = board.turn[index], ("turn", index)
    position = table.position
    if position.stack[:1] == ("main",) and turn.player != position.turn_player:
        yield from end_phase(table, board.turn[index - 1], ("turn", index - 1))
    if turn.continues:
        _continue(table, turn, at)
    if table.position.stack[:1] == ("main",):
        _check_continued(table, turn, at)
    else:
        yield from _begin(table, turn, at, follows=bool(index or board.previous))
    if table.position.stack:
        yield from actions.adjustments(table, turn.adjust, (*at, "adjust"))
    for place, action in enumerate(turn.action):
        if not table.position.stack:
            raise FoulPlay(rules.GAME_OVER, turn.player, f"{turn.player} acts after the game has ended")
        if action.attack is None:
            yield from actions.moves_of(table, turn.player, action, (*at, "action", place))
        else:
            yield from battles.battle_moves(table, action, (*at, "action", place))
    if table.position.stack and not turn.unfinished:
        yield from end_phase(table, turn, at)
    if turn.concedes:
        yield Concede(turn.concedes)


def reopen(table: Table) -> bool:
    """Take back the End Phase that closed the last turn, so that the turn can go on. False if none did."""
    if before := table.position.main_phase:
        table.position = before.copy()
    return table.position.stack[:1] == ("main",)


def _continue(table: Table, turn: Turn, at: Key) -> None:
    game_is_over = not (table.position.stack or table.position.main_phase)
    if not game_is_over and not (reopen(table) and table.position.turn_player == turn.player):
        raise BoardError((*at, "continues"), f"the table before this one is no turn of {turn.player}'s")


def _check_continued(table: Table, turn: Turn, at: Key) -> None:
    position = table.position
    if turn.charge is not None or turn.phase == "charge":
        key = "phase" if turn.charge is None else "charge"
        raise BoardError((*at, key), "this table goes on with a turn that has had its Charge Phase")
    if turn.number and position.number not in (None, turn.number):
        raise BoardError((*at, "number"), f"this table goes on with turn {position.number}")
    position.number = position.number or turn.number


def _begin(table: Table, turn: Turn, at: Key, follows: bool) -> Iterator[Move]:
    position, player = table.position, turn.player
    if not position.stack:
        raise FoulPlay(rules.GAME_OVER, player, f"{player} takes a turn after the game has ended")
    if player != position.turn_player:
        raise FoulPlay(rules.TURN_ORDER, player, f"{player} takes two turns in a row")
    if position.number and turn.number not in (None, position.number + 1):
        message = f"the turn after {position.number} is {position.number + 1}: both players' count"
        raise BoardError((*at, "number"), message)
    if turn.number == 1 and position.clock:
        raise BoardError((*at, "number"), "turn 1 cannot follow another turn")
    if turn.phase == "main" and (follows or turn.charge is not None):
        raise BoardError((*at, "phase"), "this turn has a Charge Phase, so it cannot start in its Main Phase")
    charge_phase = follows or turn.phase == "charge" or turn.charge is not None
    answers = Answers(table, _NO_CHOICES, at)
    yield from answers.after(table, StartTurn(turn.number, charge_phase))
    if charge_phase and position.stack:
        if turn.charge is None:
            yield from answers.after(table, PASS)
        else:
            card = actions.in_hand(table, player, turn.charge, (*at, "charge"), bool)
            yield from answers.after(table, Charge(card))


def end_phase(table: Table, turn: Turn, at: Key) -> Iterator[Move]:
    player, answers = table.position.turn_player, Answers(table, turn.end or _NO_CHOICES, (*at, "end"))
    yield from answers.after(table, PASS)
    answers.finish(table, player)
