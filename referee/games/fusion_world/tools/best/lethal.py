"""Whether a player can force a win this turn: a search of the engine's moves, cut short by `bounds`.

A proof of yes and a proof of no take turns. That of yes has a depth, which grows whenever it fails:
first a few ways to play each card, then every way, and then one attack more each time.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from referee.core.engine.search import Budget, CutShort
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine import figures
from referee.games.fusion_world.engine.battle import combo_power
from referee.games.fusion_world.engine.moves import PASS, Attack, Awaken, Block, Combo, Move, Play
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.tools.best.bounds import Bounds
from referee.games.fusion_world.tools.best.plain import Plain
from referee.games.fusion_world.tools.best.race import TooLong
from referee.games.fusion_world.tools.best.walk import Step, Walk

_LONGEST_LINE = 120
_SKIMMING, _NO_ATTACK = 0, 1
"""The two lowest depths."""
_STAGES = ("main", "block", "offense", "defense")
_FIRST_EFFORT = 200
_RACE_STEPS = 1500


class _OutOfEffort(Exception):
    """It is the other proof's turn."""


class Lethal:
    def __init__(self, start: Table, player: str, unknown_combo: int, budget: Budget) -> None:
        self.start, self.player, self.budget = start, player, budget
        position = start.position
        self.defender = position.opponent(player)
        self.clock = position.clock
        self.walk = Walk(budget, Plain(position, whole_turn=True), {self.defender: unknown_combo})
        self.bounds = Bounds(position, player, unknown_combo, budget)
        self.proved: dict[Hashable, bool] = {}
        self.unproved: dict[tuple[Hashable, bool], tuple[int, bool]] = {}
        """For a position and a goal: the depth that failed, and whether more could have helped."""
        self.path: set[Hashable] = set()
        self.effort, self.race_steps, self.could_go_further = 0.0, _RACE_STEPS, False

    def answer(self) -> bool | None:
        """None where it hangs on what the board does not say. Raises `CutShort`."""
        depths, effort = {True: _SKIMMING, False: _LONGEST_LINE}, _FIRST_EFFORT
        while depths:
            for goal in list(depths):
                self.effort, self.race_steps = effort, max(_RACE_STEPS, 2 * effort)
                with suppress(_OutOfEffort):
                    while goal in depths:
                        if (found := self._try(self.start, goal, depths[goal])) is not None:
                            return found
                        depths[goal] += 1
                        if not self.could_go_further:
                            del depths[goal]
            effort *= 2
        return None

    def line(self) -> list[Step]:
        """After a yes: the win against a stubborn defense, as far as there is time to follow it."""
        steps: list[Step] = []
        table, seen = self.start, {self.start.position.key()}
        self.effort = float("inf")
        with suppress(CutShort):
            while self._result(table.position) is None:
                due = GAME.decision(table.position)
                assert due
                options = [step for step in self._steps(table, due.players[0]) if step.key not in seen]
                step = (
                    self._winning(options)
                    if due.players[0] == self.player
                    else self._stubborn(table, options)
                )
                if step is None:
                    break
                steps.append(step)
                table = step.table
                seen.add(step.key)
        return steps

    def _winning(self, options: list[Step]) -> Step | None:
        options = [step for step in options if step.is_sure]
        options.sort(key=lambda step: not (step.moves[0] is PASS or isinstance(step.moves[0], Attack)))
        for step in options:
            with suppress(TooLong):
                if self._known(step.table.position, step.key, True, 20 * _RACE_STEPS):
                    return step
        for depth in range(_LONGEST_LINE):
            for step in options:
                if self._try(step.table, True, depth):
                    return step
        return None

    def _stubborn(self, table: Table, options: list[Step]) -> Step | None:
        """Block, awaken, and hold the battle if combos can."""
        position = table.position
        if position.stack[0] == "defense":
            combos = [
                s
                for s in options
                if isinstance(s.moves[0], Combo) and _lead(s.table.position) < _lead(position)
            ]
            cards = position.players[self.defender]
            held = [
                c.card.combo or 0
                for c in cards.hand.known + [c for c in cards.battle if c not in position.rested]
            ]
            most = sum(held) + cards.hand.cards.count(None) * self.bounds.unknown_combo
            wakes = [
                step for step in options if isinstance(step.moves[0], Awaken) and step.table.position.stack
            ]
            if wakes or (combos and 0 <= _lead(position) < most):
                return (wakes or combos)[0]
            options = [step for step in options if step.moves[0] is PASS] or options
        return options[0] if options else None

    def _try(self, table: Table, goal: bool, depth: int) -> bool | None:
        self.could_go_further, self.path = False, set()
        return self._solve(table, table.position.key(), goal, depth)

    def _result(self, position: Position) -> bool | None:
        if not position.stack:
            return position.winners == [self.player]
        return False if position.clock > self.clock and not position.blocked_by else None

    def _known(self, position: Position, key: Hashable, goal: bool, steps: int) -> bool | None:
        if (found := self._result(position)) is not None or (found := self.proved.get(key)) is not None:
            return found
        is_calm = position.stack[0] in _STAGES and not position.triggers
        if is_calm and self.bounds.prove(position, goal, steps):
            self.proved[key] = goal
            return goal
        return None

    def _solve(self, table: Table, key: Hashable, goal: bool, depth: int) -> bool | None:
        """The answer, if it is `goal` and `depth` is enough to prove it. Otherwise it may be None."""
        position = table.position
        tried, could_go_further = self.unproved.get((key, goal), (-1, True))
        if key not in self.proved and (tried >= depth or not could_go_further):
            self.could_go_further |= could_go_further
            return None
        before, self.could_go_further = self.could_go_further, False
        found = self._bounded(position, key, goal)
        can_go_on = key not in self.path and len(self.path) < _LONGEST_LINE and position.clock == self.clock
        if found is None and can_go_on:
            self.path.add(key)
            found = self._choose(table, key, goal, depth)
            self.path.remove(key)
        if found is not None:
            self.proved[key] = found
        elif can_go_on:
            self.unproved[key, goal] = depth, self.could_go_further
        self.could_go_further = before or (found is None and self.could_go_further)
        return found

    def _bounded(self, position: Position, key: Hashable, goal: bool) -> bool | None:
        self.effort -= 1
        if self.effort < 0:
            raise _OutOfEffort
        steps = self.race_steps * (1 if self.path else 20)
        for answer in (goal, not goal) if position.stack[:1] == ("main",) or goal is False else (goal,):
            try:
                if (found := self._known(position, key, answer, steps)) is not None:
                    return found
            except TooLong:
                self.effort -= steps / 20
                self.could_go_further = True
        return None

    def _choose(self, table: Table, key: Hashable, goal: bool, depth: int) -> bool | None:
        due = GAME.decision(table.position)
        assert due
        wanted = due.players[0] == self.player
        skipped, is_open = self.walk.skipped, False
        if wanted and depth <= _NO_ATTACK:
            self.could_go_further = is_open = True
        for step in self._steps(table, due.players[0], depth if wanted else _LONGEST_LINE):
            is_open |= self.walk.skipped > skipped
            is_attack = isinstance(step.moves[0], Attack)
            if step.key == key:
                found: bool | None = not wanted
            else:
                found = self._solve(step.table, step.key, goal, depth - is_attack)
            if found == wanted and step.is_sure:
                return wanted
            is_open |= found != (not wanted)
            if is_open and wanted != goal:
                return None
            skipped = self.walk.skipped
        return None if is_open or self.walk.skipped > skipped else not wanted

    def _steps(self, table: Table, player: str, depth: int = _LONGEST_LINE) -> Iterator[Step]:
        position = table.position
        lead = _lead(position) if position.battle and position.stack[0] in _STAGES else 0
        is_behind = lead < 0 if player == self.player else lead >= 0

        def promise(move: Move) -> tuple[int, int]:
            if move is PASS:
                return (1 if position.stack[0] in ("offense", "defense") and not is_behind else 6), 0
            if isinstance(move, Attack):
                return (4 if move.target.kind == "leader" else 5), -(move.card.face.power or 0)
            if isinstance(move, Combo):
                return 4 + position.is_in_play(move.card), abs((move.card.card.combo or 10**6) - abs(lead))
            if isinstance(move, Play):
                return 2 + bool(move.pay), -(move.card.card.power or 0) // ((move.card.card.cost or 0) + 1)
            return (0 if isinstance(move, Awaken | Block) else 3), 0

        def is_within_depth(move: Move) -> bool:
            return depth > _NO_ATTACK or not isinstance(move, Attack)

        return self.walk.steps(table, player, promise, is_within_depth, 2 if depth == _SKIMMING else None)


def _lead(position: Position) -> int:
    """The attacker's power less the target's, with their combos. It only decides what is tried first."""
    if not position.battle:
        return 0
    attack, defense = (
        figures.power(position.status(fighter)).low
        + sum(
            amount
            for card in position.players[fighter.owner].combo
            for amount, _ in combo_power(position, card)
        )
        for fighter in position.battle[:2]
    )
    return attack - defense
