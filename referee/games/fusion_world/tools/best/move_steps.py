"""A player's moves as both searches take them: each with the picks that it brings up, and no two alike."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import Budget
from referee.core.errors import BoardError
from referee.games.fusion_world import GAME, rules
from referee.games.fusion_world.engine.moves import PASS, Move
from referee.games.fusion_world.engine.order import WITHIN_SKILLS
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.tools.best.plain_cards import PlainCards

_ON_TRUST = (rules.COST, rules.SKILL_COST, rules.CONDITION, rules.CHOICE, rules.LIFE_OUT, rules.UNREAD)


class Step(NamedTuple):
    moves: tuple[Move, ...]
    table: Table
    key: Hashable
    is_sure: bool
    """False where the rules took a cost or a condition on trust, as the board does not track it."""


class Walk:
    def __init__(self, budget: Budget, plain: PlainCards) -> None:
        self.budget, self.plain = budget, plain
        self.skipped = 0
        """How often a move could not be followed."""
        self.lacks: dict[str, None] = {}
        """Why not."""
        self.trusted: dict[str, None] = {}
        """The keys whose absence made a step unsure."""

    def moves(self, table: Table, player: str) -> list[Move]:
        try:
            return self.plain.sensible(table, GAME.moves(table, player))
        except BoardError as error:
            self.skip(error)
            return []

    def steps(self, table: Table, player: str, moves: Iterable[Move]) -> Iterator[Step]:
        seen: set[Hashable] = set()
        for move in moves:
            yield from self._follow(Step((), table, None, True), player, move, seen)

    def through(self, table: Table, moves: tuple[Move, ...]) -> Iterator[Step]:
        """One step of several moves, of which only the last can bring up a pick."""
        if step := self._after(Step((), table, None, True), moves):
            yield step

    def _follow(self, before: Step, player: str, move: Move, seen: set[Hashable]) -> Iterator[Step]:
        step = self._after(before, (move,))
        if step is None or (step.key, step.is_sure) in seen:
            return
        seen.add((step.key, step.is_sure))
        due = GAME.decision(step.table.position)
        if due and due.kind in WITHIN_SKILLS and due.players[0] == player:
            # The engine lists declining first, and doing something is more often right.
            for answer in reversed(self.moves(step.table, player)):
                yield from self._follow(step, player, answer, seen)
        elif due and due.kind == "block" and self.moves(step.table, due.players[0]) == [PASS]:
            yield from self._follow(step, player, PASS, seen)
        else:
            yield step

    def _after(self, before: Step, moves: tuple[Move, ...]) -> Step | None:
        self.budget.spend()
        table = before.table.copy()
        try:
            for move in moves:
                GAME.advance(table, move)
        except FoulPlay:
            return None
        except BoardError as error:
            self.skip(error)
            return None
        trusted = [each.needs for each in table.ledger.not_checked if each.rule in _ON_TRUST]
        self.trusted.update(dict.fromkeys(trusted))
        table.ledger = table.ledger.continued()  # A search keeps many tables, and reads no breakdown.
        return Step(before.moves + moves, table, table.position.key(), before.is_sure and not trusted)

    def skip(self, error: BoardError) -> None:
        self.skipped += 1
        self.lacks[error.headline] = None


def decline_the_rest(table: Table) -> None:
    """End the battle, with the first of the engine's moves at each decision."""
    while table.position.battle and (due := GAME.decision(table.position)):
        GAME.advance(table, GAME.moves(table, due.players[0])[0] if due.kind in WITHIN_SKILLS else PASS)
