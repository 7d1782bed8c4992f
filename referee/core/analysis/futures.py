"""Every way that a board's missing rolls can fall, with equal positions merged on the way.

Positions that differ only in their `Counts` are one `_Node`. A script is run on a node once for each way
that its dice can fall (from the roll on, where it gives its `rest`, and else from its start). What it did
is reused for all the counts that would have had the same answers, and for any equal script later in the
turn. A set of counts is packed into one integer, so that reuse is an addition. A game with no `Counts`
has one set, 0, in each node.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from math import gcd, lcm
from typing import Any, NamedTuple

from referee.core import limits
from referee.core.boards.game import AnyGame, Script, Unrolled
from referee.core.boards.playing import follow
from referee.core.engine.counts import Counts
from referee.core.engine.dice import TOO_FINE, Dice, explore, too_much, within_limits
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.engine.position import AnyTable
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.core.schema.common import BoardFile

_BITS = 64
"""Room for one count. The limits on input keep every count far below it."""
_MASK = (1 << _BITS) - 1
_ALL = -1
"""The mask of every count."""

# What each piece of work costs against `limits.WORK`, where reusing a run for one set of counts is 1.
_RUN, _COUNT = 40, 3
_COUNTS_IN_A_STEP = 12
"""A longer set of counts costs more than 1, which bounds memory too."""

_Script = Script[Any, Any, Any]
_Ways = dict[int, int]
"""The ways of reaching each packed set of counts."""


class Future(NamedTuple):
    """One way in which a board with missing rolls can go, and its chance: `ways` in `out_of`."""

    outcome: Outcome
    ways: int
    out_of: int


class _Node:
    """A position, whatever its counts."""

    __slots__ = ("table",)

    def __init__(self, table: AnyTable) -> None:
        self.table = table


class _Branch(NamedTuple):
    """One way in which a script can go."""

    node: _Node
    kept: int
    """The mask of the counts that carry over."""
    change: int
    """What is then added to them."""


class _Effect(NamedTuple):
    """What a script does to a node."""

    branches: dict[_Branch, int]
    """Each with its ways in `out_of`."""
    out_of: int
    bounds: set[tuple[int, int, int]]
    """Where it holds: the mask of a count, and the least and the most that may lie under it."""


def futures(
    game: AnyGame, board: BoardFile, cards: Library[Any], readings: Readings, remarks: Ledger | None = None
) -> Iterable[Future]:
    """`remarks` gathers the fouls, unchecked rules and exercised cards of all the futures."""
    walk = _Walk(game, game.start(board, cards, readings, Ledger()), remarks or Ledger())
    walk.through(game.opening(board))
    return walk.to_the_end(board, 0)


def futures_of_turn(game: AnyGame, board: BoardFile, table: AnyTable) -> Iterable[Future]:
    """Those of a board's last turn alone, from the table as it stands before that turn."""
    return _Walk(game, table, Ledger()).to_the_end(board, len(board.turn) - 1)


class _Walk:
    def __init__(self, game: AnyGame, table: AnyTable, remarks: Ledger) -> None:
        self.game, self.remarks = game, remarks
        self.nodes: dict[Hashable, _Node] = {}
        self.live: dict[_Node, _Ways] = {}
        self.out_of = 1
        self.stopped: list[tuple[_Node, _Ways, int]] = []
        """What has ended in a foul, with what its ways are out of."""
        self.stopped_futures = self.work = self.runs = 0
        self.size = 1
        """How many futures there are, live or stopped."""
        self.step = 1
        remarks.gather(table.ledger)
        packed = _packed(self._counts(table))
        self._carry_on({_Node(table): {packed: 1}})

    def to_the_end(self, board: BoardFile, first_turn: int) -> Iterator[Future]:
        for index in range(first_turn, len(board.turn)):
            if not self.live:
                break
            self.nodes = {}
            for node in self.live:
                node.table.ledger.open_turn(index + 1)
                node.table.at = ("turn", index)
            self.through(self.game.scripts(board, index))
        self._spend(self.step * _COUNTS_IN_A_STEP * (self.size - 1))
        return self._futures()

    def through(self, scripts: Iterable[_Script]) -> None:
        known: dict[_Script, dict[_Node, list[_Effect]]] = {}
        for script in scripts:
            if not self.live:
                return
            effects = known.setdefault(script, {})
            groups: list[tuple[_Effect, _Ways]] = []
            self.runs = 0
            for node, states in self.live.items():
                self._group(script, node, states, effects.setdefault(node, []), groups)
            self._apply(groups)

    def _futures(self) -> Iterator[Future]:
        for node, states, out_of in self.stopped + [(*each, self.out_of) for each in self.live.items()]:
            table = node.table
            counts = self._counts(table)
            for packed, ways in states.items():
                _unpack(packed, counts)
                table.ledger.close(self.game.outcome(table), "")
                yield Future(table.ledger.outcome, ways, out_of)

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > limits.WORK:
            raise too_much(f"take more than {limits.WORK:,} steps to work out")

    def _counts(self, table: AnyTable) -> Counts:
        return self.game.counts(table.position) or Counts()

    def _group(
        self,
        script: _Script,
        node: _Node,
        rest: _Ways,
        effects: list[_Effect],
        groups: list[tuple[_Effect, _Ways]],
    ) -> None:
        """Split a node's sets of counts by what the script does to them."""
        tried = 0
        while True:
            if tried == len(effects):
                effects.append(self._effect(script, node, next(iter(rest))))
            effect, within = effects[tried], rest
            tried += 1
            for mask, least, most in effect.bounds:
                within = {counts: ways for counts, ways in within.items() if least <= counts & mask <= most}
            if within:
                groups.append((effect, within))
            if len(within) == len(rest):
                return
            self._spend(self.step * len(rest))
            if within:
                rest = {counts: ways for counts, ways in rest.items() if counts not in within}

    def _apply(self, groups: list[tuple[_Effect, _Ways]]) -> None:
        scale, work = 1, -1
        for effect, states in groups:
            scale, work = lcm(scale, effect.out_of), work + len(effect.branches) * len(states)
        self._spend(self.step * work)
        after: dict[_Node, _Ways] = defaultdict(dict)
        for (branches, out_of, _), states in groups:
            for (node, kept, change), share in branches.items():
                share *= scale // out_of
                into = after[node]
                for counts, ways in states.items():
                    if kept != _ALL:
                        counts &= kept
                    counts += change
                    into[counts] = into.get(counts, 0) + ways * share
        self.out_of *= scale
        self._carry_on(after)

    def _carry_on(self, reached: dict[_Node, _Ways]) -> None:
        if self.out_of >= TOO_FINE:
            common = gcd(self.out_of, *[ways for states in reached.values() for ways in states.values()])
            self.out_of //= common
            for node, states in reached.items():
                reached[node] = {counts: ways // common for counts, ways in states.items()}
        self.size = self.stopped_futures + sum(map(len, reached.values()))
        within_limits(self.size, self.out_of)
        for node in [node for node in reached if node.table.ledger.fouls]:
            self.stopped_futures += len(reached[node])
            self.stopped.append((node, reached.pop(node), self.out_of))
        self.live = reached

    def _effect(self, script: _Script, node: _Node, packed: int) -> _Effect:
        """Run a script on one set of a node's counts, once for each way that its dice can fall."""
        counts = self._counts(node.table)
        _unpack(packed, counts)
        leeway = counts.watch()
        runs = list(self._runs(script, node.table, packed))

        out_of = lcm(*[each for _, _, each in runs])
        branches: dict[_Branch, int] = {}
        for branch, ways, each in runs:
            branches[branch] = branches.get(branch, 0) + ways * (out_of // each)
        common = gcd(*branches.values())
        bounds = set()
        for place, (name, value) in enumerate(counts.values.items() if leeway else ()):
            if name in leeway:
                down, up = leeway[name]
                least, most = int(max(value - down, 0)), int(min(value + up, _MASK))
                bounds.add((_MASK << place * _BITS, least << place * _BITS, most << place * _BITS))
        return _Effect(
            {branch: ways // common for branch, ways in branches.items()}, out_of // common, bounds
        )

    def _runs(
        self, script: _Script, start: AnyTable, packed: int, so_far: int = 1, of_so_far: int = 1
    ) -> Iterator[tuple[_Branch, int, int]]:
        """Each way in which a script can go, with its ways and out of how many, times those so far."""
        for (table, fork), ways, out_of in explore(partial(self._run, script, start)):
            ways, out_of = ways * so_far, out_of * of_so_far
            if fork is None:
                yield self._branch(table, packed), ways, out_of
                continue
            rolls = fork.rolls() if fork.rolls else self.game.rolls(table)
            out_of *= sum(rolls.values())
            for roll, share in rolls.items():
                if share:
                    yield from self._runs(partial(_after, roll, fork), table, packed, ways * share, out_of)

    def _run(self, script: _Script, start: AnyTable, dice: Dice) -> tuple[AnyTable, Unrolled[Any] | None]:
        table = start.copy()
        moves, fork = follow(self.game, script, table, dice, can_fork=True)
        self.remarks.gather(table.ledger)
        table.ledger.steps.clear()

        counts = self._counts(table)
        self.step = max(self.step, 1 + len(counts.values) // _COUNTS_IN_A_STEP)
        self.runs += 1
        if self.runs > 1:  # The first is what `resolve` would do, so a board with every roll is not refused.
            self._spend(self.game.move_work * moves + (0 if fork else _RUN + _COUNT * len(counts.values)))
        return table, fork

    def _branch(self, table: AnyTable, packed: int) -> _Branch:
        counts = self._counts(table)
        kept = _ALL
        for place, name in enumerate(counts.values if counts.replaced else ()):
            if name in counts.replaced:
                kept ^= _MASK << place * _BITS
        change = _packed(counts) - (packed & kept)
        counts.values = dict.fromkeys(counts.values, 0)
        key = (table.position.key(), *counts.values, *table.ledger.fouls)
        return _Branch(self.nodes.setdefault(key, _Node(table)), kept, change)


def _after(roll: Any, fork: Unrolled[Any], table: AnyTable) -> Iterator[Any]:
    assert fork.rest
    yield roll
    yield from fork.rest(table)


def _packed(counts: Counts) -> int:
    packed = 0
    for value in reversed(counts.values.values()):
        packed = packed << _BITS | value
    return packed


def _unpack(packed: int, counts: Counts) -> None:
    for name in counts.values:
        counts.values[name] = packed & _MASK
        packed >>= _BITS
