"""The cheapest ways to win, or to hold, one battle.

Skills are played out in every order, cheapest first. Combos that only add power come last, by arithmetic,
and the line is then played to confirm it.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import Budget, CutShort
from referee.core.errors import BoardError
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine import arithmetic
from referee.games.fusion_world.engine.moves import PASS, Activate, Awaken, Block, Combo, Move, Play
from referee.games.fusion_world.engine.order import WITHIN_SKILLS
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.tools.best.combo_sets import Powers, UnknownCards, enough, with_twins
from referee.games.fusion_world.tools.best.move_steps import Walk, decline_the_rest

SPARE_CARDS, MOST_LINES = 2, 12
"""How far the search goes past the cheapest line, for others to list beside it."""
_LONGEST_REPLY, _MANY_POSITIONS = 200, 120
Moves = tuple[Move, ...]
Action = Block | Combo | Play | Activate | Awaken
Ending = Callable[[Table], None]
"""Plays what is left of a battle, in place, once the player has no more to do."""


class Outlay(NamedTuple):
    """What a line costs. Cards in play are dearer than any number in hand."""

    from_play: int
    cards: int
    energy: int
    moves: int


class Reply(NamedTuple):
    """The defense that comes closest to holding."""

    start: Table
    moves: Moves
    shortfall: float
    """The power that the attacker still needs against it."""


class Found(NamedTuple):
    outlay: Outlay
    moves: Moves
    spent: list[Piece]
    end: Table
    reply: Reply | None


class Need(NamedTuple):
    """How a battle stands if the player does no more than add combos."""

    shortfall: float
    combos: list[tuple[int, Combo]]
    """Those that only add power, each with how much."""
    reply: Reply | None = None


class Battle:
    def __init__(self, start: Table, player: str, walk: Walk, ending: Ending, unknown: UnknownCards) -> None:
        self.start, self.player, self.walk, self.ending, self.unknown = start, player, walk, ending, unknown
        self._powers = Powers()
        self._replies: dict[Hashable, Reply | None] = {}
        self.meets_unknown = False
        """Whether some reply had an unknown card to use."""

    def lines(self, against_reply: bool) -> Iterator[Found]:
        """Those that succeed with no move to spare, cheapest first."""
        serials = count()
        queue: list[tuple[Outlay, int, Moves, Table, Moves | None, Reply | None]] = []
        seen: set[Hashable] = set()
        won: list[tuple[Outlay, Counter[object]]] = []

        def push(moves: Moves, table: Table, combos: Moves | None = None, reply: Reply | None = None) -> None:
            outlay = self._outlay(table, moves, combos or ())
            heappush(queue, (outlay, next(serials), moves, table, combos, reply))

        push((), self.start)
        strongest = False
        while queue and len(won) < MOST_LINES:
            if len(seen) > _MANY_POSITIONS and not strongest:
                # Start again. That finds as cheap a line, though it may name a stronger card than it need.
                queue, seen, strongest = [], set(), True
                push((), self.start)
            outlay, _, moves, table, combos, reply = heappop(queue)
            if won and outlay[:2] > (won[0][0].from_play, won[0][0].cards + SPARE_CARDS):
                return
            used = Counter[object](map(text_of, actions_in(moves + (combos or ()))))
            if any(earlier <= used for _, earlier in won):
                continue
            if combos is not None:
                if (end := self._end(table, combos)) and self._shortfall(end.position, self.player) <= 0:
                    won.append((outlay, used))
                    yield Found(outlay, moves + combos, self._spent(table, combos), end, reply)
                continue
            need = self._need(table, against_reply)
            for some in _enough(table.position, need.combos, need.shortfall, self.walk.budget):
                push(moves, table, some, need.reply)
            for more, after in self._next(table, self.player, seen, strongest) if need.shortfall > 0 else ():
                push(moves + more, after)

    def hits_taken(self) -> list[Found]:
        """For a defender who makes no move but a block: the cheapest way in which each card is hit."""
        found: dict[Piece | None, Found] = {}
        seen: set[Hashable] = set()
        waiting: list[tuple[Moves, Table]] = [((), self.start)]
        for moves, table in waiting:
            if not _may_stop(table.position, self.player):
                steps = self._next(table, self.player, seen, strongest=False)
                waiting += [(moves + more, after) for more, after in steps]
            elif (end := self._end(table, ())) and 0 < self._shortfall(end.position, self.player) < inf:
                line = Found(self._outlay(end, moves, ()), moves, self._spent(end, ()), end, None)
                blocker = next((move.card for move in moves if isinstance(move, Block)), None)
                if not end.position.winners and line.outlay <= found.get(blocker, line).outlay:
                    found[blocker] = line
        return list(found.values())

    def _need(self, table: Table, against_reply: bool) -> Need:
        if not (_may_stop(table.position, self.player) and (end := self._end(table, ()))):
            return Need(inf, [])
        short, combos = self._shortfall(end.position, self.player), self._plain_combos(table, self.player)
        if not against_reply or short > _sum_of(combos):
            return Need(short, combos)
        if (key := table.position.key()) not in self._replies:
            self._replies[key] = self._best_reply(table, _sum_of(combos))
        reply = self._replies[key]
        return Need(max(short, reply.shortfall) if reply else short, combos, reply)

    def _next(
        self, table: Table, player: str, seen: set[Hashable], strongest: bool
    ) -> Iterator[tuple[Moves, Table]]:
        """Up to the end of the player's step. Within it, the opponent declines whatever may be declined."""
        position, due = table.position, GAME.decision(table.position)
        if not (due and position.battle) or (_may_stop(position, player) and due.players != (player,)):
            return
        mover = due.players[0]

        def is_wanted(move: Move) -> bool:
            if due.kind in WITHIN_SKILLS or due.kind == "block":
                return mover == player or move is PASS or due.kind != "block"
            if mover != player:  # The Offense Step, on a defender's way from the Block Step.
                return move is PASS
            if isinstance(move, Awaken):
                return position.players[player].life is not None
            return move is not PASS and not self._only_adds(position, move)

        moves = self.walk.moves(table, mover) + self._unknown_combos(position)[:1]
        moves = self.walk.plain.unlike(position, list(filter(is_wanted, moves)))
        if strongest:
            moves = self._strongest_combos(table, moves)
        for step in self.walk.steps(table, mover, sorted(moves, key=lambda move: move is not PASS)):
            if (key := (step.key, self.unknown.usable(step.table.position))) not in seen:
                seen.add(key)
                yield step.moves, step.table
            if mover != player:
                return

    def _strongest_combos(self, table: Table, moves: list[Move]) -> list[Move]:
        """Where skills only count an area's cards, the strongest may as well be the next to leave it."""
        position, plain = table.position, self.walk.plain
        alike = [each for each in moves if isinstance(each, Combo) and plain.is_alike(position, each.card)]
        if plain.power_switches or len(alike) < 2:
            return moves
        alike.sort(key=lambda move: self._powers.of(table, move))
        # A card that a skill has fetched costs nothing, so it stands apart.
        strongest = {(position.area(m.card), self.start.position.area(m.card)): m for m in alike}
        return [*(move for move in moves if move not in alike), *strongest.values()]

    def _unknown_combos(self, position: Position) -> list[Combo]:
        """They serve in a reply. A player is never told to use one."""
        if position.turn_player != self.player or position.stack[0] != "defense" or position.triggers:
            return []
        combos = self.unknown.combos(position)
        self.meets_unknown |= bool(combos)
        return combos

    def _only_adds(self, position: Position, move: Move) -> bool:
        return isinstance(move, Combo) and self.walk.plain.only_adds(position, move.card)

    def _plain_combos(self, table: Table, player: str) -> list[tuple[int, Combo]]:
        position = table.position
        if position.stack[:1] not in (("offense",), ("defense",)):
            return []
        combos = with_twins(position, player, GAME.moves(table, player)) + self._unknown_combos(position)
        return [(self._powers.of(table, move), move) for move in combos if self._only_adds(position, move)]

    def _end(self, table: Table, combos: Moves, ending: Ending | None = None) -> Table | None:
        end = table.copy()
        self.walk.budget.spend()
        try:
            for move in combos:
                GAME.advance(end, move)
            (ending or self.ending)(end)
        except FoulPlay:
            return None
        except BoardError as error:
            self.walk.skip(error)
            return None
        return end

    def _shortfall(self, end: Position, player: str) -> float:
        """The further combo power that the player needed. It is not above 0 where they succeeded."""
        result, attacks = end.result, player == end.turn_player
        is_won_by_the_hit = end.winners == [end.turn_player] and result and result.hit
        if end.winners and not is_won_by_the_hit:
            return -inf if end.winners == [player] else inf
        if not (result and result.power):
            return inf if attacks else -inf
        needed = arithmetic.lack if attacks else arithmetic.lead
        return needed(result.power["attacker"], result.power["target"])

    def _best_reply(self, table: Table, most: int) -> Reply | None:
        """It stops at the first that `most` more power would not beat."""
        if table.position.stack[:1] != ("offense",):
            return None
        defender, start = table.position.opponent(self.player), GAME.apply(table, PASS)
        best: Reply | None = None
        for moves, state in self._defenses((), start, defender, set()):
            if _may_stop(state.position, defender) and (end := self._end(state, (), decline_the_rest)):
                plain = [(power, move) for power, move in self._plain_combos(state, defender) if power > 0]
                short = self._shortfall(end.position, self.player) + _sum_of(plain)
                moves += tuple(move for _, move in plain)
                if best is None or (short, len(best.moves)) > (best.shortfall, len(moves)):
                    best = Reply(start, moves, short)
                if short > most:
                    break
        return best

    def _defenses(
        self, moves: Moves, table: Table, player: str, seen: set[Hashable]
    ) -> Iterator[tuple[Moves, Table]]:
        """Depth first, since a defense that holds is most often a long one."""
        yield moves, table
        if len(moves) > _LONGEST_REPLY:
            raise CutShort
        for more, after in self._next(table, player, seen, strongest=True):
            yield from self._defenses(moves + more, after, player, seen)

    def _spent(self, table: Table, combos: Moves) -> list[Piece]:
        before, now = self.start.position.players[self.player], table.position.players[self.player]
        kept = {*now.hand.cards, *(piece for piece in now.battle if piece in before.battle)}
        kept -= {move.card for move in combos if isinstance(move, Combo)}
        return [piece for piece in (*before.hand.known, *before.battle) if piece not in kept]

    def _outlay(self, table: Table, moves: Moves, combos: Moves) -> Outlay:
        spent = self._spent(table, combos)
        energy = sum(map(_printed_cost, moves))
        before, now = self.start.position.players[self.player], table.position.players[self.player]
        if before.energy is not None and now.energy is not None:
            energy = before.energy.total() + (before.markers or 0) - now.energy.total() - (now.markers or 0)
        from_play = sum(map(self.start.position.is_in_play, spent))
        return Outlay(from_play, len(spent), max(energy, 0), sum(m is not PASS for m in moves + combos))


def _may_stop(position: Position, player: str) -> bool:
    """Whether the player's step has begun, with no skill under way; or the battle is over."""
    due = GAME.decision(position)
    if due is None:
        return True
    step = "offense" if player == position.turn_player else "defense"
    return due.kind == (step if position.battle else "main")


def _sum_of(combos: list[tuple[int, Combo]]) -> int:
    return sum(max(power, 0) for power, _ in combos)


def _enough(
    position: Position, combos: list[tuple[int, Combo]], short: float, budget: Budget
) -> Iterator[Moves]:
    """Each set that makes up `short` with no card to spare. Of equal cards, those that cost least."""
    kinds: dict[tuple[int, Hashable], list[Combo]] = {}
    for power, move in sorted(combos, key=lambda each: (each[1].card.card.cost or 0, each[1].card.key)):
        kinds.setdefault((power, position.is_in_play(move.card)), []).append(move)
    for some in enough(kinds, short):
        budget.spend()
        yield tuple(move for _, move in some)


def actions_in(moves: Moves) -> list[Action]:
    return [move for move in moves if isinstance(move, Action)]


def text_of(move: Action) -> str:
    if isinstance(move, Block):
        return f"block with {move.card}"
    if isinstance(move, Awaken):
        return "awaken"
    if isinstance(move, Combo):
        return f"combo {move.card}"
    return f"{'play' if isinstance(move, Play) and move.card.stays else 'use'} {move.card}"


def _printed_cost(move: Move) -> int:
    """For a player whose energy is not tracked."""
    if not isinstance(move, Play | Activate):
        return 0
    skill = move.card.face.skills[move.skill].energy
    return skill + (move.card.card.cost or 0) if isinstance(move, Play) else skill
