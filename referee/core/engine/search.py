"""Walking a game's legal moves. Every search shares these, and none knows a rule."""

import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from referee.core.engine.position import AnyTable, Engine

AnyEngine = Engine[Any, Any, Any]
Options = Callable[[AnyTable], Iterable[Any] | None]
"""The moves to try at a table, taken from the engine's, or None where a line ends."""


class CutShort(Exception):
    """A search has reached its limit. What it had not yet found, it cannot deny."""


class Budget:
    """How long a search may take. `watch` is told now and then what share of that has gone."""

    def __init__(self, seconds: float, watch: Callable[[float], None] | None = None) -> None:
        self.seconds, self.watch = seconds, watch
        self.searched = 0
        self._start, self._allowed = time.process_time(), 1.0

    def allow(self, share: float) -> None:
        """Stop once this share of the time has gone, so that a later part of the search has the rest."""
        self._allowed = share

    def spend(self) -> None:
        self.searched += 1
        if self.searched % 32 == 0:
            self.check()

    def check(self) -> None:
        """For work that takes long, but tries no move."""
        share = (time.process_time() - self._start) / self.seconds
        if share >= self._allowed:
            raise CutShort
        if self.watch:
            self.watch(share)


class Reached(NamedTuple):
    """The end of a line of play."""

    moves: tuple[Any, ...]
    table: AnyTable


def lines(engine: AnyEngine, table: AnyTable, options: Options, budget: Budget) -> Iterator[Reached]:
    """A line to each position at which `options` ends. Of two lines that meet, only the first goes on."""
    seen: set[Hashable] = set()

    def onward(moves: tuple[Any, ...], table: AnyTable) -> Iterator[Reached]:
        if (offered := options(table)) is None:
            yield Reached(moves, table)
            return
        for move in offered:
            budget.spend()
            after = engine.apply(table, move)
            if (key := after.position.key()) not in seen:
                seen.add(key)
                yield from onward((*moves, move), after)

    return onward((), table)


def shortest_lines(engine: AnyEngine, table: AnyTable, options: Options, budget: Budget) -> Iterator[Reached]:
    """As `lines`, but the shortest line to each position, and those with fewer moves first."""
    if (offered := options(table)) is None:
        yield Reached((), table)
        return
    seen = {table.position.key()}
    waiting = deque([(Reached((), table), offered)])
    while waiting:
        line, moves = waiting.popleft()
        for move in moves:
            budget.spend()
            after = Reached((*line.moves, move), engine.apply(line.table, move))
            if (key := after.table.position.key()) in seen:
                continue
            seen.add(key)
            if (offered := options(after.table)) is None:
                yield after
            else:
                waiting.append((after, offered))
