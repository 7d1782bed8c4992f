"""The positions that a player can reach by invoking, moving and dismissing."""

from collections import Counter, deque
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.position import is_legal
from referee.core.engine.search import Budget, shortest_lines
from referee.core.errors import BoardError
from referee.games.castles import GAME
from referee.games.castles.engine import legal, order
from referee.games.castles.engine.moves import Draw, Invoke, Move, MoveUnit, Play
from referee.games.castles.engine.position import Player, Table
from referee.games.castles.tools.best.shortcuts import ANY_TIME, Shortcuts, reaches_enemy_health

_Key = tuple[int | None, int | None]
"""The player's side and the enemy's, where they are known."""
_REFUSED = -1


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
        sides = _Sides(start.table, self.player)
        key = sides.key(start.table)
        ranks = {key: ANY_TIME}
        waiting = deque([(start, key, ANY_TIME, self.shortcuts.is_outdone(start.table))])
        while waiting:
            (plays, table), before, so_far, is_outdone = waiting.popleft()
            for play in legal.plays_to_try(table, table.position.players[self.player]):
                rank = self.shortcuts.rank(table, play, so_far)
                if rank is None or rank < so_far or (is_outdone and rank != ANY_TIME):
                    continue
                key = sides.foreseen(before, play)
                if _REFUSED in key or ranks.get(key, rank + 1) <= rank:
                    continue
                after = self._after(table, play)
                key = sides.learn(before, play, after)
                if after is None or ranks.get(key, rank + 1) <= rank:
                    continue
                line, ranks[key] = Invoked((*plays, play), after), rank
                leads_on_only = rank == ANY_TIME and self.shortcuts.is_outdone(after)
                if not leads_on_only:
                    yield line
                if not after.position.winners and after.position.stage != "tiebreak":
                    waiting.append((line, key, rank, leads_on_only))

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
            plays = (each for each in legal.plays_to_try(table, own) if _may_serve(each, play))
            return [each for each in plays if is_legal(GAME.advance, table, each)]

        for moves, table in shortest_lines(GAME, start, options, self.budget):
            if _but_for_zones(table) == goal:
                return Invoked(tuple(move for move in moves if not isinstance(move, Draw)), table)
        return None


class _Sides:
    """Numbers for the states of each side. What a play has done to one, it does whatever the other holds."""

    def __init__(self, table: Table, player: str) -> None:
        own = table.position.players[player]
        cards = (*own.fielded(), *own.hand.known, *own.enemy.fielded())
        self._are_apart = not any(map(reaches_enemy_health, cards))
        self._player = player
        self._numbers: dict[Hashable, int] = {}
        self._after: dict[tuple[int | None, Play], int | None] = {}

    def key(self, table: Table) -> _Key:
        own = table.position.players[self._player]
        return self._number(own), self._number(own.enemy)

    def _number(self, side: Player) -> int:
        """For all that invoking can change and the rest of the turn can feel."""
        state = (
            side.name,
            side.castle.likeness(),
            side.champion and (side.champion.id, side.champion.moved, side.champion.likeness()),
            frozenset([(unit.label, unit.zone, unit.moved, unit.likeness()) for unit in side.units]),
            tuple(sorted([piece.figures for piece in side.equipment])),
            side.hand.cards,
            side.magic,
        )
        return self._numbers.setdefault(state, len(self._numbers))

    def foreseen(self, before: _Key, play: Play) -> _Key:
        return self._after.get((before[0], play)), self._after.get((before[1], play))

    def learn(self, before: _Key, play: Play, after: Table | None) -> _Key:
        key = self.key(after) if after else (_REFUSED, None)
        if self._are_apart:
            self._after[before[0], play] = key[0]
            if after:
                self._after[before[1], play] = key[1]
        return key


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
