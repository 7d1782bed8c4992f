"""`referee best --whole-round`: the turns, until the player is exhausted, that deal most to idle opponents.

Play reaches the same position by many orders, so positions form a graph, and a plan is its longest path.
The graph grows from the greedy plan outwards, so that a search which is cut short has still found a good one.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from referee.core.analysis.best import Best, Choice, Request
from referee.core.boards import board as loaded
from referee.core.boards.saving import board_toml
from referee.core.engine.piles import Pile
from referee.core.engine.search import CutShort
from referee.core.errors import Missing
from referee.core.names import plural
from referee.games.karacterz.engine.moves import Chosen, Play, Swap
from referee.games.karacterz.engine.order import begin_turn
from referee.games.karacterz.engine.position import ACTION, ADD, Table
from referee.games.karacterz.schema.terms import BASIC_ACTIONS
from referee.games.karacterz.script.writing import turn_data
from referee.games.karacterz.text.moves import typed_lines
from referee.games.karacterz.tools import shortcuts
from referee.games.karacterz.tools.against import Against, names_payer
from referee.games.karacterz.tools.best import CUT_SHORT
from referee.games.karacterz.tools.lines import lead_of, spent_by, turn_text, with_payers
from referee.games.karacterz.tools.opening import Opening

SECONDS = 0.65
"""A rich fighter has too many plans to try them all, and is still answered within a second."""
_LONGEST = 100
"""Steps in a plan. Only a power with no cost and no limit can go on for longer."""
_PLANS = 8


@dataclass(eq=False)
class _Node:
    table: Table
    depth: int
    is_end: bool = False
    steps: "list[_Step]" = field(default_factory=list)
    is_explored: bool = False


class _Step(NamedTuple):
    """An action or a swap, with the moves that finish it."""

    moves: tuple[Chosen, ...]
    dealt: int
    to: _Node


class _Plan(NamedTuple):
    dealt: int
    steps: tuple[_Step, ...]

    def worth(self) -> tuple[int, bool, int]:
        return self.dealt, bool(self.steps) and self.steps[-1].to.is_end, -len(self.steps)


def whole_round(given: loaded.Board, request: Request) -> Best:
    opening, player = Opening(given, request), request.player
    if opening.obstacle:
        return Best(player, opening.obstacle, [], 0, loaded.resolve(given), [])
    if not opening.is_counted:
        key = ("players", player, "hand")
        if opening.before.position.players[player].hand.counted:  # It was lost in a draw.
            key = ("players", player, "deck")
        raise Missing(key, f"to plan the round, {player}'s cards must be known", example=["Fireball", "..."])
    search = _Search(opening, request)
    choices = [search.choice(plan) for plan in search.plans()]
    notes = [
        *opening.notes,
        "The others are taken to do nothing, and the plan ends with the last card in hand.",
    ]
    notes += search.engine.notes(search.own)
    notes += [CUT_SHORT] if search.cut_short else []
    if choices:
        which = "best plan so far" if search.cut_short else "best plan"
        turns = plural(len(choices[0].turns), "turn")
        summary = f"{player}'s {which} deals {choices[0].damage} in {turns}: {choices[0].text}."
        given = opening.board_with([dict(turn) for turn in choices[0].turns])
    else:
        summary = f"No plan was found for {player}{' in the time' if search.cut_short else ''}."
    return Best(
        player, summary, choices, search.budget.searched, loaded.resolve(given), notes, search.cut_short
    )


class _Search:
    def __init__(self, opening: Opening, request: Request) -> None:
        self.opening, self.player = opening, request.player
        self.budget, self.cut_short = request.budget(SECONDS), False
        self.engine = Against(self.player, opening.others)
        self.own = opening.table.position.players[self.player]
        cards = shortcuts.cards_in(opening.table.position)
        self.piles_matter = not shortcuts.are_familiar(cards)
        self.payers_matter = shortcuts.moves_cards(cards)
        self.defence_matters = shortcuts.rewards_defence(cards) or self.payers_matter
        self.nodes: dict[Hashable, _Node] = {}
        self.roots = [_Step(start.moves, 0, self._node(start.table, 0)) for start in opening.starts]

    def plans(self) -> list[_Plan]:
        """The best plan for each way to begin."""
        try:
            self._explore()
        except CutShort:
            self.cut_short = True
        known: dict[_Node, _Plan | None] = {}
        plans = [
            _Plan(plan.dealt, (root, *plan.steps))
            for root in self.roots
            for plan in self._plans_from(root.to, known, {root.to: 0}, 0)
        ]
        return sorted(plans, key=_Plan.worth, reverse=True)[:_PLANS]

    def _explore(self) -> None:
        """Play greedily to the end, from the positions that depart least, and earliest, from greedy play."""
        serials = count()
        waiting = [(0, 0, next(serials), root.to) for root in self.roots]
        while waiting:
            departures, _, _, node = heappop(waiting)
            while not (node.is_explored or node.is_end):
                if node.depth >= _LONGEST:
                    self.cut_short = True
                    break
                node.steps = sorted(self._steps(node, (), node.table), key=partial(self._promise, node))
                node.is_explored = True
                for step in node.steps[1:]:
                    cost = departures + self._departure(node, step)
                    heappush(waiting, (cost, node.depth, next(serials), step.to))
                node = node.steps[0].to if node.steps else node

    def _promise(self, node: _Node, step: _Step) -> tuple[int, ...]:
        """Most damage first. The last card waits, since it ends the plan."""
        before, after = (each.table.position.players[self.player].hand for each in (node, step.to))
        return not step.dealt, bool(before.cards) and not after.cards, -step.dealt

    def _departure(self, node: _Node, step: _Step) -> int:
        """Greedy play overlooks what pays off later, so that is tried first, and the sooner the better."""
        if isinstance(step.moves[0], Swap) or self._lasts(node, step):
            return max(node.depth, 1)
        return 4 if _is_basic(step.moves[0]) else 3

    def _lasts(self, node: _Node, step: _Step) -> bool:
        """Whether a step leaves something at work for the round."""
        players = (each.table.position.players[self.player] for each in (node, step.to))
        before, after = (sum(effect.lasts == "round" for effect in each.effects) for each in players)
        return after > before

    def _steps(self, node: _Node, moves: tuple[Chosen, ...], table: Table) -> Iterator[_Step]:
        position = table.position
        if moves and position.in_turn and not position.waiting:
            return
        if not moves or (position.in_turn and position.decides != ACTION):
            options = self._options(table)
            if not moves or position.decides == ADD or len(options) == 1:
                for move in options:
                    self.budget.spend()
                    yield from self._steps(node, (*moves, move), self.engine.apply(table, move))
                return
        earlier = node.table.position.players[self.player].turn.dealt if node.table.position.in_turn else 0
        yield _Step(
            moves, position.players[self.player].turn.dealt - earlier, self._node(table, node.depth + 1)
        )

    def _options(self, table: Table) -> list[Chosen]:
        moves = list(self.engine.moves(table, self.player))
        if not self.defence_matters:
            moves = [move for move in moves if not _only_defends(move)]
        if not self.payers_matter:
            # A card that pays unnamed can be any that the plan leaves idle.
            return [move for move in moves if not names_payer(move)]
        if table.position.players[self.player].hand.has_unknown:
            return moves
        named = {
            move._replace(discard=None) for move in moves if isinstance(move, Play) and names_payer(move)
        }
        return [move for move in moves if move not in named]

    def _node(self, table: Table, depth: int) -> _Node:
        """One for all the tables that differ only in what has been dealt, and how."""
        position = table.position.copy()
        own = position.players[self.player]
        is_end = not position.in_turn and (own.exhausted or position.round_over or not position.waiting)
        if is_end:
            return _Node(table, depth, is_end=True)
        if not position.in_turn:
            begin_turn(position)
        for player in position.players.values() if not self.piles_matter else ():
            player.damage = 0
        if not self.payers_matter:
            own.discard = Pile()
        return self.nodes.setdefault(position.key(), _Node(table, depth))

    def _plans_from(
        self, node: _Node, known: dict[_Node, _Plan | None], path: dict[_Node, int], dealt: int
    ) -> Iterator[_Plan]:
        """The best plan after each step. `path` has what had been dealt at each position on the way here."""
        for step in node.steps:
            to, so_far = step.to, dealt + step.dealt
            if to in path:
                self.cut_short |= so_far > path[to]  # It could go round without end.
                continue
            if to not in known:
                plans = self._plans_from(to, known, path | {to: so_far}, so_far)
                stop = None if to.table.position.in_turn else _Plan(0, ())
                known[to] = max(plans, key=_Plan.worth, default=stop)
            if rest := known[to]:
                yield _Plan(step.dealt + rest.dealt, (step, *rest.steps))

    def _turns(self, plan: _Plan) -> list[list[Chosen]]:
        """The plan's moves, turn by turn."""
        root, *steps = plan.steps
        named = iter(with_payers([move for step in steps for move in step.moves], self.own))
        turns, table = [list(root.moves)], root.to.table
        for move in named:
            turns[-1].append(move)
            table = self.engine.apply(table, move)
            if not table.position.in_turn:
                turns.append([])
        return turns[:-1]

    def choice(self, plan: _Plan) -> Choice:
        opening, before = self.opening, self.own
        moves = self._turns(plan)
        turns = [opening.turn_with(moves[0]), *map(turn_data, moves[1:])]
        texts, spends, dealt, lead = [], [], [], 0
        for own_moves, table in zip(moves, opening.replayed(turns), strict=True):
            after = table.position.copy().players[self.player]
            texts.append(turn_text(own_moves, after, with_targets=len(opening.others) > 1))
            spends += spent_by(own_moves, before, after)
            dealt.append(after.turn.dealt)
            before, lead = after, lead_of(table.position, self.player)
        return Choice(
            text="; ".join(f"{text} ({amount})" for text, amount in zip(texts, dealt, strict=True)),
            result=f"{sum(dealt)} damage",
            damage=sum(dealt),
            spends=spends,
            play=turns[0].get("play", {}).get(self.player, []),
            paste=board_toml({"turn": turns}).strip(),
            facts={"dealt": dealt},
            lead=lead,
            turns=turns,
            typed=_typed(moves),
        )


def _typed(turns: Sequence[Sequence[Chosen]]) -> list[str]:
    return [line for moves in turns for line in typed_lines(moves)]


def _is_basic(move: Chosen) -> bool:
    return isinstance(move, Play) and move.name.card in BASIC_ACTIONS


def _only_defends(move: Chosen) -> bool:
    basic = BASIC_ACTIONS.get(move.name.card or "") if isinstance(move, Play) else None
    return basic is not None and (basic.kind == "block" or basic.choice == "defend")
