"""The positions that a player can reach by invoking, moving and dismissing."""

from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import Budget, shortest_lines
from referee.core.errors import BoardError
from referee.games.castles import GAME
from referee.games.castles.engine import legal, order
from referee.games.castles.engine.moves import Draw, Invoke, Move, MoveUnit, Play
from referee.games.castles.engine.position import Table
from referee.games.castles.tools.best.shortcuts import ANY_TIME, Shortcuts


class Invoked(NamedTuple):
    plays: tuple[Play, ...]
    table: Table


class Invokings:
    def __init__(self, table: Table, player: str, shortcuts: Shortcuts, budget: Budget) -> None:
        self.table, self.player, self.shortcuts, self.budget = table, player, shortcuts, budget
        self.lacking: dict[str, None] = {}
        """Why plays could not be tried."""

    def each(self, ignoring_zones: bool) -> Iterator[Invoked]:
        """Each position that is worth a fight, and those that take fewer plays first."""
        start = Invoked((), _without_zones(self.table) if ignoring_zones else self.table)
        ranks = {_key(start.table): ANY_TIME}
        waiting = deque([(start, ANY_TIME, self.shortcuts.is_outdone(start.table))])
        while waiting:
            (plays, table), so_far, is_outdone = waiting.popleft()
            for play in legal.plays_to_try(table, table.position.players[self.player]):
                rank = self.shortcuts.rank(table, play, so_far)
                if rank is None or rank < so_far or (is_outdone and rank != ANY_TIME):
                    continue
                if (after := self._after(table, play)) is None:
                    continue
                if ranks.get(key := _key(after), rank + 1) <= rank:
                    continue
                line, ranks[key] = Invoked((*plays, play), after), rank
                leads_on_only = rank == ANY_TIME and self.shortcuts.is_outdone(after)
                if not leads_on_only:
                    yield line
                if not after.position.winners and after.position.stage != "tiebreak":
                    waiting.append((line, rank, leads_on_only))

    def _after(self, table: Table, play: Play) -> Table | None:
        self.budget.spend()
        try:
            after = GAME.apply(table, play)
            if order.drawing(after.position):
                GAME.advance(after, Draw(self.player))
        except FoulPlay:
            return None
        except BoardError as error:
            self.lacking[error.headline] = None
            return None
        return after

    def in_zones(self, plays: tuple[Play, ...]) -> tuple[Play, ...] | None:
        """Plays that were found with the zones ignored, with the moves between zones that they take."""
        made: list[Play] = []
        table, free = self.table, _without_zones(self.table)
        for play in plays:
            after = self._after(free, play)
            assert after
            if (way := self._way(table, play, _but_for_zones(after))) is None:
                return None
            made += way.plays
            table, free = way.table, after
        return tuple(made)

    def _way(self, start: Table, play: Play, goal: Hashable) -> Invoked | None:
        before = start.position.players[self.player]

        def options(table: Table) -> Iterable[Move] | None:
            own = table.position.players[self.player]
            if own.due:
                return [Draw(self.player)]
            has_played = own.hand != before.hand or len(own.sepulchre) > len(before.sepulchre)
            if has_played or _but_for_zones(table) == goal:
                return None
            return [each for each in GAME.moves(table, self.player) if _may_serve(each, play)]

        for moves, table in shortest_lines(GAME, start, options, self.budget):
            if _but_for_zones(table) == goal:
                return Invoked(tuple(move for move in moves if not isinstance(move, Draw)), table)
        return None


def _key(table: Table) -> Hashable:
    """All that invoking can change and the rest of the turn can feel. Quicker than a position's key."""
    return tuple(
        [
            (
                side.castle.likeness(),
                side.champion and (side.champion.id, side.champion.moved, side.champion.likeness()),
                frozenset([(unit.label, unit.zone, unit.moved, unit.likeness()) for unit in side.units]),
                tuple(sorted([piece.figures for piece in side.equipment])),
                side.hand.cards,
                side.magic,
            )
            for side in table.position.players.values()
        ]
    )


def _may_serve(move: Move, play: Play) -> bool:
    if isinstance(move, Invoke) and isinstance(play, Invoke):
        return move.card is play.card
    return isinstance(move, MoveUnit | type(play))


def _without_zones(table: Table) -> Table:
    table = table.copy()
    table.position.layout = table.position.layout._replace(links=None)
    for player in table.position.players.values():
        for unit in player.units:
            unit.zone = None
    return table


def _but_for_zones(table: Table) -> Hashable:
    """Nor with the ids, which go by the order in which units were placed."""
    return tuple(
        (
            side.castle.likeness(),
            side.champion and side.champion.likeness(),
            frozenset(Counter(each.likeness() for each in (*side.units, *side.equipment)).items()),
            (side.magic, side.hand_size, len(side.sepulchre)),
        )
        for side in table.position.players.values()
    )
