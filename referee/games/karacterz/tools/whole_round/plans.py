"""The longest path through a round. A turn leads from a fighter and a stock to the next fighter and stock."""

from collections.abc import Iterator

from referee.core.engine.search import Budget, CutShort
from referee.games.karacterz.tools.whole_round.steps import POINT
from referee.games.karacterz.tools.whole_round.turns import Fighter, Turn, Turns

_LONGEST = 100
"""Turns in a plan. Only a power with no cost and no limit can go on for longer."""
_DEPTHS = (0, 2, _LONGEST)
"""A pass tries every turn to this depth, and then the greediest. The early ones serve a search cut short."""
_LAPS = 4
"""Further passes, where play can come back to a position."""

Values = dict[Fighter, dict[int, int]]


class Planner:
    def __init__(self, turns: Turns, budget: Budget) -> None:
        self.turns, self.budget = turns, budget
        self._full, self._empty, self._held = turns.stock.full, turns.stock.empty, turns.stock.held
        self.cut_short = self._is_stopped = self._has_looped = False
        self._depth = 0
        self._found: Values = {}
        """What the passes so far have found."""
        self._path: set[tuple[Fighter, int]] = set()

    def search(self, starts: list[Fighter]) -> None:
        for depth in (*_DEPTHS, *[_LONGEST] * _LAPS):
            has_changed = self._pass(starts, depth)
            if self._is_stopped or (depth == _LONGEST and not (self._has_looped and has_changed)):
                return
        self.cut_short = True  # It could go round without end.

    def _pass(self, starts: list[Fighter], depth: int) -> bool:
        self._depth, self._has_looped, has_changed = depth, False, False
        for start in starts:
            self._value(start, self._full, 0)
        for footing in set(self.turns.footings.values()):
            for fighter in footing.fighters.values():
                if fighter.values:
                    found = self._found.get(fighter, {})
                    has_changed = has_changed or not fighter.values.items() <= found.items()
                    self._found[fighter], fighter.values = found | fighter.values, {}
        return has_changed

    def _value(self, fighter: Fighter, stock: int, depth: int) -> int:
        """What the rest of the round is worth. This is the hot loop."""
        turns = fighter.turns if depth < self._depth and not self._is_stopped else None
        try:
            self.budget.spend()
            if turns is None and (turns := self._to_try(fighter, stock, depth)) is None:
                return self._as_found(fighter, stock)
        except CutShort:
            self.cut_short = self._is_stopped = True
            return self._as_found(fighter, stock)
        best, empty, held = -POINT // 2, self._empty, self._held
        for turn in turns:
            if (left := stock - turn.cost) & empty == empty:
                worth, to = turn.worth, turn.to
                if left & held or to.footing.plays_on:
                    if (rest := to.values.get(left)) is None:
                        rest = (self._value if turn.cost else self._free)(to, left, depth + 1)
                    worth += rest
                if worth > best:
                    best = worth
        fighter.values[stock] = best
        return best

    def _free(self, fighter: Fighter, stock: int, depth: int) -> int:
        """Only turns that cost nothing can lead back to where they began."""
        if (fighter, stock) in self._path:
            self._has_looped = True
            return self._as_found(fighter, stock)
        self._path.add((fighter, stock))
        value = self._value(fighter, stock, depth)
        self._path.remove((fighter, stock))
        return value

    def _as_found(self, fighter: Fighter, stock: int) -> int:
        return self._found.get(fighter, {}).get(stock, 0)

    def _to_try(self, fighter: Fighter, stock: int, depth: int) -> list[Turn] | None:
        if self._is_stopped or depth >= _LONGEST:
            self.cut_short = True
            return None
        turns = self.turns.of(fighter)
        if depth < self._depth or not (turns := self._affordable(fighter, stock)):
            return turns
        # The last card waits, since it ends the plan.
        waiting = [turn for turn in turns if turn.worth > 0 and not self._ends(turn, stock)]
        return [max(waiting or turns, key=lambda turn: turn.worth)]

    def _ends(self, turn: Turn, stock: int) -> bool:
        footing = turn.to.footing
        return not (footing.plays_on or (footing.openings and (stock - turn.cost) & self._held))

    def _affordable(self, fighter: Fighter, stock: int) -> list[Turn]:
        return [turn for turn in fighter.turns or () if (stock - turn.cost) & self._empty == self._empty]

    def plans(self, start: Fighter) -> Iterator[list[Turn]]:
        """The best plan found after each first turn."""
        for first in self._affordable(start, self._full):
            plan, stock, seen = [first], self._full, {(start, self._full)}
            while not self._ends(plan[-1], stock):
                fighter, stock = plan[-1].to, stock - plan[-1].cost
                seen.add((fighter, stock))
                onward = {
                    turn: turn.worth + rest
                    for turn in self._affordable(fighter, stock)
                    if (turn.to, stock - turn.cost) not in seen
                    and (rest := self._rest(turn, stock)) is not None
                }
                if not onward:
                    break
                plan.append(max(onward, key=onward.__getitem__))
            yield plan

    def _rest(self, turn: Turn, stock: int) -> int | None:
        return 0 if self._ends(turn, stock) else self._found.get(turn.to, {}).get(stock - turn.cost)
