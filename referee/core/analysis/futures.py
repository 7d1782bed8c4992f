"""Every way that a board's missing rolls can fall, with equal positions merged on the way."""

from collections.abc import Hashable, Iterable
from functools import partial
from math import lcm
from typing import Any, NamedTuple

from referee.core.boards.game import AnyGame, Script
from referee.core.boards.playing import follow
from referee.core.engine.dice import Dice, explore, within_limits
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.engine.position import AnyTable
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.core.schema.common import BoardFile


class Future(NamedTuple):
    """One way in which a board with missing rolls can go, and its chance: `ways` in `out_of`."""

    outcome: Outcome
    ways: int
    out_of: int


class _Branch(NamedTuple):
    table: AnyTable
    ways: int
    out_of: int


def futures(game: AnyGame, board: BoardFile, cards: Library[Any], readings: Readings) -> Iterable[Future]:
    branches = [_Branch(game.start(board, cards, readings, Ledger()), 1, 1)]
    for script in game.opening(board):
        branches = _after(game, script, branches)
    for index in range(len(board.turn)):
        for table, _, _ in branches:
            if not table.ledger.fouls:
                table.ledger.open_turn(index + 1)
                table.at = ("turn", index)
        for script in game.scripts(board, index):
            branches = _after(game, script, branches)
    for table, ways, out_of in branches:
        table.ledger.close(game.outcome(table), "")
        yield Future(table.ledger.outcome, ways, out_of)


def _after(game: AnyGame, script: Script[Any, Any, Any], branches: list[_Branch]) -> list[_Branch]:
    def tried(table: AnyTable, dice: Dice) -> AnyTable:
        if not table.ledger.fouls:
            table = table.copy()
            follow(game, script, table, dice)
        return table

    merged: dict[Hashable, _Branch] = {}
    for before in branches:
        for table, ways, out_of in explore(partial(tried, before.table)):
            ways, out_of = ways * before.ways, out_of * before.out_of
            key = (table.position.key(), *table.ledger.fouls)
            if twin := merged.get(key):
                common = lcm(out_of, twin.out_of)
                ways, out_of = ways * (common // out_of) + twin.ways * (common // twin.out_of), common
            merged[key] = _Branch(table, ways, out_of)
            within_limits(len(merged), out_of)
    return list(merged.values())
