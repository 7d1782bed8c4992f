"""The one loop that plays a board: ask its script for a move, and have the engine make it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from referee.core.boards.game import AnyGame, Script, Unrolled
from referee.core.engine.dice import NO_DICE, Dice
from referee.core.engine.ledger import FoulPlay, Ledger
from referee.core.engine.position import AnyTable
from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.core.schema.common import BoardFile


def play_board(
    game: AnyGame, board: BoardFile, cards: Library[Any], readings: Readings, dice: Dice = NO_DICE
) -> AnyTable:
    """The table after a board's last turn, or at its first foul."""
    table = set_up(game, board, cards, readings, dice)
    for index in range(len(board.turn)):
        if table.ledger.fouls:
            break
        play_turn(game, board, index, table, dice)
    return table


def set_up(
    game: AnyGame, board: BoardFile, cards: Library[Any], readings: Readings, dice: Dice = NO_DICE
) -> AnyTable:
    table = game.start(board, cards, readings, Ledger())
    _play_to_end(game, game.opening(board), table, dice)
    return table


def play_turn(game: AnyGame, board: BoardFile, index: int, table: AnyTable, dice: Dice = NO_DICE) -> None:
    table.ledger.open_turn(index + 1)
    table.at = ("turn", index)
    _play_to_end(game, game.scripts(board, index), table, dice)


def follow(
    game: AnyGame, script: Script[Any, Any, Any], table: AnyTable, dice: Dice, can_fork: bool = False
) -> tuple[int, Unrolled[Any] | None]:
    """Make a script's moves, as far as the first foul. Returns how many were made.

    With `can_fork` it stops at a missing roll that has its `rest`, and returns that roll too.
    """
    made = 0
    try:
        for move in script(table):
            if type(move) is Unrolled:
                if can_fork and move.rest:
                    return made, move
                move = dice.pick(move.rolls or partial(game.rolls, table), move.missing)
            game.advance(table, move)
            made += 1
            if table.ledger.fouls:
                break
    except FoulPlay as foul:
        table.ledger.record(foul)
    except Missing as missing:
        if missing.is_unknown_card and missing.found_at == missing.key:
            missing.found_at = table.at  # The file has no such card, so point at what needs it.
        raise
    return made, None


def _play_to_end(
    game: AnyGame, scripts: Iterable[Script[Any, Any, Any]], table: AnyTable, dice: Dice
) -> None:
    for script in scripts:
        if table.ledger.fouls:
            break
        follow(game, script, table, dice)
    outcome = game.outcome(table)
    table.ledger.close(outcome, game.summary(table, outcome))
