"""An opponent's turns against one line: each first action, with the follow-ups that serve them best."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from referee.core.engine.search import Budget, Reached, lines
from referee.games.karacterz.engine.moves import Add, Chosen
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
    likeness: Hashable
    """Their guard, and the third players' piles. None where another line might meet a harder turn."""


class _Rest(NamedTuple):
    damage: int
    astray: int
    """The damage to third players."""
    moves: Moves
    keeps_guard: bool

    def rank(self) -> tuple[int, ...]:
        """One that does not keep the guard comes first, so that it is noticed."""
        return not self.keeps_guard, self.damage, -self.astray, -len(self.moves)


class Rival(Against):
    def __init__(self, name: str, plays: Plays, budget: Budget) -> None:
        super().__init__(name, {each: listed for each, listed in plays.items() if each != name})
        self._budget = budget
        self._gains_by_haste = True
        self._rests: dict[Hashable, _Rest | None] = {}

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
                players = acted.position.players
                own, pile = players[self.player], players[victim].damage + rest.damage
                likeness = None
                if rest.keeps_guard and not rest.astray and acted.position.in_turn:
                    likeness = (self.player, guards.guard_of(own), *self._third_piles(acted, victim))
                yield Hardest(self.player, own.turn.actions[0].title, first, rest.moves, pile, likeness)

    def _third_piles(self, table: Table, victim: str) -> list[int]:
        return [table.position.players[name].damage for name in self.others if name != victim]

    def _rest(self, table: Table, victim: str) -> _Rest | None:
        position = table.position
        own, other = position.players[self.player], position.players[victim]
        if (moves := self.options(table)) is None:
            return None if position.in_turn else _Rest(0, 0, (), guards.keeps_guard(own))
        if not guards.keeps_guard(own):
            return _Rest(0, 0, (), False)
        others = [position.players[name] for name in self.others]
        key = guards.threat(own, others) if position.decides == FOLLOW_UP else None
        if key and key in self._rests:
            return self._rests[key]
        rests = []
        for move in moves:
            self._budget.spend()
            if rest := self._rest(after := self.apply(table, move), victim):
                damage = after.position.players[victim].damage - other.damage + rest.damage
                astray = sum(self._third_piles(after, victim)) - sum(self._third_piles(table, victim))
                rests.append(_Rest(damage, astray + rest.astray, (move, *rest.moves), rest.keeps_guard))
        best = max(rests, key=_Rest.rank, default=None)
        self._rests[key] = best
        return best
