"""A player's moves as both searches take them: each with the picks that it brings up, and no two alike."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import Budget
from referee.core.errors import BoardError
from referee.games.fusion_world import GAME, rules
from referee.games.fusion_world.engine.moves import Combo, Move
from referee.games.fusion_world.engine.order import WITHIN_SKILLS
from referee.games.fusion_world.engine.pieces import unknown_combo
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.tools.best.plain import Plain

_ON_TRUST = (rules.COST, rules.SKILL_COST, rules.CONDITION, rules.CHOICE, rules.LIFE_OUT, rules.UNREAD)


class Step(NamedTuple):
    moves: tuple[Move, ...]
    table: Table
    key: Hashable
    is_sure: bool
    """False where the rules took a cost or a condition on trust, as the board does not track it."""


class Walk:
    def __init__(self, budget: Budget, plain: Plain, unknown_combos: Mapping[str, int]) -> None:
        """`unknown_combos` has the combo power of the unknown cards of each player who may use them."""
        self.budget, self.plain, self.unknown_combos = budget, plain, unknown_combos
        self.skipped = 0
        """How often a move could not be followed."""
        self.lacks: dict[str, None] = {}
        """Why not."""
        self.trusted: dict[str, None] = {}
        """The keys whose absence made a step unsure."""

    def steps(
        self,
        table: Table,
        player: str,
        order: Callable[[Move], Any],
        wanted: Callable[[Move], bool] = bool,
        ways: int | None = None,
    ) -> Iterator[Step]:
        """`ways` is the most ways to make one move's picks."""
        moves = self.plain.unlike(table.position, self._moves(table, player))
        position, power = table.position, self.unknown_combos.get(player)
        defends = position.stack[0] == "defense" and not position.triggers
        if power is not None and defends and None in position.players[player].hand.cards:
            moves.append(Combo(unknown_combo(player, power, position.index.size)))
        seen: set[Hashable] = set()
        for move in sorted(filter(wanted, moves), key=order):
            yield from islice(self._follow(Step((), table, None, True), player, move, seen), ways)

    def _moves(self, table: Table, player: str) -> list[Move]:
        try:
            return self.plain.sensible(table, GAME.moves(table, player))
        except BoardError as error:
            self.skip(error)
            return []

    def _follow(self, before: Step, player: str, move: Move, seen: set[Hashable]) -> Iterator[Step]:
        self.budget.spend()
        try:
            table = GAME.apply(before.table, move)
        except FoulPlay:
            return
        except BoardError as error:
            self.skip(error)
            return
        trusted = [each.needs for each in table.ledger.not_checked if each.rule in _ON_TRUST]
        self.trusted.update(dict.fromkeys(trusted))
        step = Step((*before.moves, move), table, table.position.key(), before.is_sure and not trusted)
        if (step.key, step.is_sure) in seen:
            return
        seen.add((step.key, step.is_sure))
        due = GAME.decision(table.position)
        if due and due.kind in WITHIN_SKILLS and due.players[0] == player:
            # The engine lists declining first, and doing something is more often right.
            for answer in reversed(self._moves(table, player)):
                yield from self._follow(step, player, answer, seen)
        else:
            yield step

    def skip(self, error: BoardError) -> None:
        self.skipped += 1
        self.lacks[error.headline] = None
