"""`referee best`: the cheapest way through one battle, or a forced win in one turn."""

from referee.core.analysis.best import Best, Request
from referee.core.boards.board import Board, resolve
from referee.games.fusion_world.schema import board as schema
from referee.games.fusion_world.tools.best.battle_answers import LastBattle, awaits_defense, no_line
from referee.games.fusion_world.tools.best.turn_answers import WholeTurn


def best(board: Board, request: Request) -> Best:
    if not request.lethal and (not request.next_turn or awaits_defense(board, request.player)):
        if _is_conceded(board):
            return no_line(resolve(board), request)
        return LastBattle(board, request).best()
    turn = WholeTurn(board, request)
    before = resolve(turn.board_before())
    if not before.legal or "winners" in before.outcome:
        return no_line(before, request)
    return turn.lethal() if request.lethal else turn.advice()


def _is_conceded(board: Board) -> bool:
    assert isinstance(board.spec, schema.Board)
    return any(turn.concedes for turn in board.spec.turn)
