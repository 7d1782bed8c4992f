"""An opponent's turns against one line: each first action, with the follow-ups that serve them best."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from referee.core.engine.search import Budget, Reached, lines
from referee.games.karacterz.engine.moves import Add, Chosen, Play
from referee.games.karacterz.engine.position import FOLLOW_UP, Table
from referee.games.karacterz.script.turns import Plays
from referee.games.karacterz.tools import guards
from referee.games.karacterz.tools.against import Against
from referee.games.karacterz.tools.shortcuts import only_hastens

Moves = tuple[Chosen, ...]


class Hardest(NamedTuple):
    """Of the turns that begin with `first`, the one that deals most."""

    name: str
    title: str
    first: Moves
    rest: Moves
    pile: int
    """That of the player whom it answers, after it."""
    guard: guards.Guard | None
    """None unless all of those turns keep it."""


class _Rest(NamedTuple):
    damage: int
    moves: Moves
    keeps_guard: bool


class Rival(Against):
    def __init__(self, name: str, plays: Plays, targets: Sequence[str | None], budget: Budget) -> None:
        super().__init__(name, {each: listed for each, listed in plays.items() if each != name})
        self._targets, self._budget = targets, budget
        self._gains_by_haste = True
        self._rests: dict[Hashable, _Rest | None] = {}

    def moves(self, table: Table, player: str) -> Iterator[Chosen]:
        moves = super().moves(table, player)
        return (move for move in moves if not isinstance(move, Play) or move.target in self._targets)

    def is_wasted(self, table: Table, move: Add) -> bool:
        own = table.position.players[self.player]
        if self._gains_by_haste or not guards.keeps_guard(own):
            return super().is_wasted(table, move)
        return any(
            all(only_hastens(item.card) for item in own.build.copies_of(add.name)) for add in move.added
        )

    def every_turn(self, table: Table, begun: Moves) -> Iterator[Reached]:
        for move in begun:
            table = self.apply(table, move)
        for moves, end in lines(self, table, self.options, self._budget):
            if not end.position.in_turn:
                yield Reached((*begun, *moves), end)

    def hardest(self, table: Table, victim: str, guard: guards.Guard) -> Iterator[Hardest]:
        """For each first action. The victim has this guard, and keeps it."""
        self._gains_by_haste = bool(guard.effects)

        def options(table: Table) -> Iterator[Chosen] | None:
            return None if table.position.decides == FOLLOW_UP else self.options(table)

        for first, acted in lines(self, table, options, self._budget):
            if rest := self._rest(acted, victim):
                own, pile = acted.position.players[self.player], acted.position.players[victim].damage
                kept = guards.guard_of(own) if rest.keeps_guard and acted.position.in_turn else None
                yield Hardest(
                    self.player, own.turn.actions[0].title, first, rest.moves, pile + rest.damage, kept
                )

    def _rest(self, table: Table, victim: str) -> _Rest | None:
        position = table.position
        own, other = position.players[self.player], position.players[victim]
        if (moves := self.options(table)) is None:
            return None if position.in_turn else _Rest(0, (), guards.keeps_guard(own))
        if not guards.keeps_guard(own):
            return _Rest(0, (), False)
        key = guards.threat(own, other) if position.decides == FOLLOW_UP else None
        if key and key in self._rests:
            return self._rests[key]
        rests = []
        for move in moves:
            self._budget.spend()
            if rest := self._rest(after := self.apply(table, move), victim):
                damage = after.position.players[victim].damage - other.damage + rest.damage
                rests.append(_Rest(damage, (move, *rest.moves), rest.keeps_guard))
        best = max(
            rests, key=lambda each: (not each.keeps_guard, each.damage, -len(each.moves)), default=None
        )
        self._rests[key] = best
        return best
