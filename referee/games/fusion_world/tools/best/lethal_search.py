"""Whether a player can force a win this turn: a search of the engine's moves, cut short by `bounds`.

It always works on what is left of the cheapest proof of a win, as far as `bounds` lets it guess the cost.
A turn that is not lethal is shown to be so on the way, as one hope after another fails.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from math import inf

from referee.core.engine.search import Budget, CutShort
from referee.core.errors import BoardError
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine.moves import PASS, Attack
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.tools.best.bounds.won_or_lost import Bounds, Outlook
from referee.games.fusion_world.tools.best.lethal_move_order import MoveOrder, promise
from referee.games.fusion_world.tools.best.move_steps import Step, Walk, decline_the_rest
from referee.games.fusion_world.tools.best.plain_cards import PlainCards

_LONGEST_LINE = 120
_STAGES = ("main", "block", "offense", "defense")
_UNPROVABLE = 1e12
_EVEN = Outlook()
_ENOUGH_TO_SPARE = 2
"""In combos. With fewer than this to spare, each one makes a proof look `_PER_COMBO` times as long."""
_PER_COMBO, _PER_UNSURE_COMBO = 2.2, 1.8
_SLOW_START = 15
"""After so many positions, the first moves in a Main Phase no longer go ahead of those not yet seen."""
_LAST_RESORT = 30
"""How much longer a proof looks if it must begin with an attack on a Battle Card."""
_LONG = 100
"""After so many positions, one that is still open is worth a closer bound."""
_PATIENCE = 1.3
"""How much worse than the next a move may come to look before the search turns to that."""


@dataclass(eq=False, slots=True)
class _Node:
    table: Table
    attacker_moves: bool = True
    outlook: Outlook = _EVEN
    guess: float = 1
    """The work that a proof of a win would take, before any is done."""
    work: float = 1
    is_settled: bool = False
    result: bool | None = None
    """None where it is not settled, or hangs on what the board does not say."""
    steps: Iterator[Step] | None = None
    tried: int = 0
    size: int = 0
    has_more: bool = True
    is_past_its_best: bool = False
    """Whether only attacks on Battle Cards are left to try."""
    has_gap: bool = False
    """Whether some move's result cannot be known."""
    children: list[tuple[Step, "_Node"]] = field(default_factory=list)
    """Those that are not settled."""

    def settle(self, result: bool | None) -> None:
        self.is_settled, self.result, self.steps, self.children = True, result, None, []


class Lethal:
    def __init__(self, start: Table, player: str, unknown_combo: int, budget: Budget) -> None:
        self.start, self.player, self.budget, self.unknown_combo = start, player, budget, unknown_combo
        position = start.position
        self.defender, self.clock = position.opponent(player), position.clock
        self.walk = Walk(budget, PlainCards(position, whole_turn=True))
        self.options = MoveOrder(self.walk, unknown_combo)
        self._nodes: dict[Hashable, _Node] = {}
        self._path: set[_Node] = set()

    @cached_property
    def _bounds(self) -> Bounds:
        table = self.start
        if table.position.stack[0] == "start":
            table = GAME.apply(table, GAME.moves(table, self.player)[0])
        return Bounds(table.position, self.unknown_combo, self.budget)

    def answer(self) -> bool | None:
        """None where it hangs on what the board does not say. Raises `CutShort`."""
        self.budget.check()
        root = self._node(self.start, self.start.position.key(), _EVEN)
        if not root.is_settled:
            self._work(root, inf)
        return root.result

    def _node(self, table: Table, key: Hashable, outlook: Outlook) -> _Node:
        """`outlook` is that of the position before, and serves while a skill resolves."""
        if node := self._nodes.get(key):
            return node
        position = table.position
        node = self._nodes[key] = _Node(table)
        if (due := GAME.decision(position)) is None:
            node.settle(position.winners == [self.player])
        elif position.clock > self.clock:
            node.settle(None if position.blocked_by else False)
        else:
            node.attacker_moves = due.players[0] == self.player
            node.outlook = self._bounds.outlook(position, outlook) if _is_calm(position) else outlook
            energy = position.players[self.player].energy
            node.guess = node.work = _guess(node.outlook, energy.total() if energy else 0)
            if node.outlook.is_won:
                node.settle(True)
        return node

    def _work(self, node: _Node, limit: float) -> None:
        """Until the node is settled, or its proof looks like more work than `limit`."""
        position = node.table.position
        if not node.steps:
            if _is_calm(position) and (result := self._bounds.result(position, node.outlook)) is not None:
                node.settle(result)
                return
            if len(self._path) >= _LONGEST_LINE:
                node.settle(None)
                return
            node.steps = self.options.steps(node.table)
        self._path.add(node)
        has_worked = False
        while self._review(node) and (node.work <= limit or not has_worked):
            has_worked = True
            self.budget.check()
            before = len(self._nodes)
            children = sorted([child for _, child in node.children], key=lambda child: child.work)
            if node.attacker_moves:
                works = sorted([child.work for child in children] + [_work_of_more(node)])
                if not children or works[0] < children[0].work:
                    self._add_child(node)
                else:
                    self._work(children[0], min(limit / _scale(node), works[1] * _PATIENCE))
            elif node.has_more:
                self._add_child(node)
            else:
                self._work(children[-1], limit / _scale(node))
            grown = node.size + len(self._nodes) - before
            is_due, node.size = node.size < _LONG <= grown, grown
            if is_due and _is_calm(position) and self._bounds.is_lost(position, closely=True):
                node.settle(False)
                break
        self._path.remove(node)

    def _review(self, node: _Node) -> bool:
        """Take in what has been found of a node's children. Returns whether it is still to be settled."""
        wanted, children = node.attacker_moves, []
        for step, child in node.children:
            if child.result == wanted and step.is_sure:
                node.settle(wanted)
                return False
            if child.is_settled or child in self._path:
                node.has_gap |= child.result != (not wanted)
            else:
                children.append((step, child))
        node.children = children
        if not (children or node.has_more):
            node.settle(None if node.has_gap else not wanted)
            return False
        works = [child.work for _, child in children]
        if wanted:
            node.work = min([*works, _work_of_more(node)]) * _scale(node)
        else:
            node.work = max([*works, node.guess * node.has_more]) * _scale(node) + _UNPROVABLE * node.has_gap
        return True

    def _add_child(self, node: _Node) -> None:
        assert node.steps
        skipped = self.walk.skipped
        step = next(node.steps, None)
        node.has_gap |= self.walk.skipped > skipped
        if step is None:
            node.has_more = False
        elif (child := self._node(step.table, step.key, node.outlook)) is not node:
            node.tried += 1
            node.is_past_its_best |= node.table.position.stack[0] == "main" and step.moves[0] is PASS
            node.children.append((step, child))

    def line(self) -> list[Step]:
        """After a yes: the win against a stubborn defense, or as many battles of it as can be followed."""
        steps: list[Step] = []
        table, seen = self.start, {self.start.position.key()}
        self.walk.lacks.clear()
        with suppress(CutShort):
            while due := GAME.decision(table.position):
                step = (self._winning if due.players[0] == self.player else self._stubborn)(table, seen)
                if step is None:
                    break
                steps.append(step)
                table = step.table
                seen.add(step.key)
        while steps and steps[-1].table.position.stack[:1] not in ((), ("main",)):
            steps.pop()
        return steps

    def _winning(self, table: Table, seen: set[Hashable]) -> Step | None:
        """A move that gets on with it comes first, and an attack that cannot be followed last."""
        moves = sorted(self.walk.moves(table, self.player), key=promise)
        direct = [each for each in moves if each is PASS or isinstance(each, Attack)]
        steps = chain(self.walk.steps(table, self.player, direct), self.options.steps(table))
        children, last = [], []
        for step in steps:
            if step.is_sure and step.key not in seen:
                child = self._node(step.table, step.key, _EVEN)
                if isinstance(step.moves[0], Attack) and not self._can_be_followed(step.table):
                    last.append((step, child))
                elif child.result:
                    return step
                else:
                    children.append((step, child))
        for some in (children, last):
            self._work(_Node(table, steps=iter(()), children=some), inf)
            if found := next((step for step, child in some if child.result), None):
                return found
        return None

    def _can_be_followed(self, table: Table) -> bool:
        try:
            decline_the_rest(table.copy())
        except BoardError as error:
            self.walk.skip(error)
            return False
        return True

    def _stubborn(self, table: Table, seen: set[Hashable]) -> Step | None:
        """The defense that leaves the attacker least to spare."""

        def margin(step: Step) -> tuple[bool, int]:
            return not step.table.position.stack, self._node(step.table, step.key, _EVEN).outlook.sure

        return min((s for s in self.options.steps(table) if s.key not in seen), key=margin, default=None)


def _is_calm(position: Position) -> bool:
    return position.stack[0] in _STAGES and not position.triggers


def _guess(outlook: Outlook, energy: int) -> float:
    """Energy that is still unspent may make the attacker surer."""
    sure = min(outlook.sure + energy / 4, outlook.likely)
    return float(_PER_COMBO ** max(_ENOUGH_TO_SPARE - outlook.likely, 0) * _PER_UNSURE_COMBO ** max(-sure, 0))


def _scale(node: _Node) -> float:
    """Work that has led nowhere counts against a move, as do many defenses."""
    return 1 + (0.02 * node.size if node.attacker_moves else 0.05 * len(node.children))


def _work_of_more(node: _Node) -> float:
    """Each move that is tried makes it less likely that a better one is to come."""
    if not node.has_more:
        return inf
    stage = node.table.position.stack[0]
    if node.is_past_its_best:
        return node.guess * _LAST_RESORT
    if stage == "main" and node.size > _SLOW_START:
        return 0  # One play can change the whole race, so each gets a look.
    return node.guess * (1 + (0.5 if stage == "offense" else 0.15) * node.tried)
