"""The best order of targets in a board's last turn. Every line is played by the real rules.

Orders grow a support at a time. Those that leave the same position and the same excess have the same
future, so only one is carried on: the work follows the sets of supports, not their permutations.
"""

import json
from typing import NamedTuple

from referee.core.analysis.best import Best, Choice
from referee.core.boards.board import Board, resolve
from referee.core.engine.position import AnyTable
from referee.core.names import inline_toml, listed, plural, toml_key
from referee.games.castles.effects import PHASE
from referee.games.castles.schema.board import CastlesBoard, CastlesTurn
from referee.games.castles.state import CASTLE, NONE, Declined, Match

_ORDERS = 12_000
"""Divided by the square of the options, this is how many orders of one length are carried on."""
_WORK = 400_000
"""The steps and fielded cards that a whole search may go through: a few seconds' worth."""

Order = tuple[str, ...]


class Line(NamedTuple):
    order: Order
    verdict: int
    """1 for a win, -1 for a loss, and 0 for a draw or a game that goes on."""
    damage: int
    """The health that the enemy castle loses in combat."""
    slain: list[str]
    wounds: int
    """The damage to supports that are left standing."""
    castles: dict[str, int]
    winners: list[str]

    def worth(self) -> tuple[int, int, int, int]:
        if self.winners:  # Supports no longer matter, so the shortest line comes first.
            return self.verdict, self.damage, 0, 0
        return self.verdict, self.damage, len(self.slain), self.wounds


class _Search:
    def __init__(self, board: Board, player: str) -> None:
        self.board, self.player = board, player
        self.lines: dict[str, Line] = {}
        """The shortest line to each outcome."""
        self.searched = self.work = 0
        self.complete = True
        self.untouched: int | None = None
        """The enemy castle's health in the first line played, which picks no target."""
        self.assumed: set[str] = set()

    def with_order(self, order: Order) -> Board:
        spec = self.board.spec
        assert isinstance(spec, CastlesBoard)
        *earlier, last = spec.turn or [CastlesTurn.model_construct()]
        change = {
            "targets": last.targets | {self.player: list(order)},
            "declare": {name: each for name, each in last.declare.items() if name != self.player},
            "expect": None,
        }
        turns = [*earlier, last.model_copy(update=change)]
        return self.board._replace(spec=spec.model_copy(update={"turn": turns, "expect": None}))

    def attempt(self, order: Order) -> tuple[Line | None, Declined | None]:
        """Play an order. Returns it if it is legal, and the choice that was open where it stopped."""
        played = self.with_order(order).play()
        match: Match = played.position
        self.searched += 1
        self.work += sum(len(turn.steps) for turn in played.ledger.turns)
        self.work += sum(len(side.units) for side in match.sides) * len(order)
        self.assumed |= match.assumed
        declined = match.declined.get(self.player)
        line = self.line(order if declined or order[-1] != NONE else order[:-1], played)
        if played.ledger.fouls:
            return None, declined
        outcome = json.dumps(played.ledger.outcome, sort_keys=True)
        self.lines.setdefault(outcome, line)
        return line, declined

    def line(self, order: Order, played: AnyTable) -> Line:
        match: Match = played.position
        enemy = match.side(self.player).enemy
        hits = [hit for hit in match.hits if hit.side.name == self.player and hit.step.phase != PHASE]
        castles = played.ledger.outcome.get("castle", {})
        left = castles.get(enemy.name, 0)
        if self.untouched is None:
            self.untouched = left
        return Line(
            order,
            verdict=(self.player in match.winners) - (enemy.name in match.winners),
            damage=self.untouched - left,
            slain=[hit.target.label for hit in hits if hit.target.zone and hit.target not in enemy.units],
            wounds=sum(hit.step.total for hit in hits if hit.target in enemy.units),
            castles=castles,
            winners=match.winners,
        )

    def run(self) -> None:
        _, first = self.attempt((NONE,))
        if first is None:
            return
        width = max(2, _ORDERS // max(1, len(first.options)) ** 2)
        self.attempt((CASTLE,))
        level: list[tuple[Order, Declined]] = [((), first)]
        while level := self.extend(level):
            self.complete &= len(level) <= width
            del level[width:]

    def extend(self, level: list[tuple[Order, Declined]]) -> list[tuple[Order, Declined]]:
        """Add one support to each order. Returns those that have excess left, most promising first."""
        reached: dict[object, tuple[tuple[int, ...], Order, Declined]] = {}
        for order, choice in level:
            for support in choice.options:
                if self.work > _WORK:
                    self.complete = False
                    return []
                _, after = self.attempt((*order, support, NONE))
                if after and after.position not in reached:
                    line, _ = self.attempt((*order, support, CASTLE))
                    promise = (*(line.worth()[:2] if line else (-1, 0)), after.attack)
                    reached[after.position] = (promise, (*order, support), after)
        return [each[1:] for each in sorted(reached.values(), key=lambda each: each[0], reverse=True)]


def best(board: Board, player: str) -> Best:
    search = _Search(board, player)
    search.run()
    lines = sorted(search.lines.values(), key=lambda line: (line.worth(), -len(line.order)), reverse=True)
    verdict = resolve(search.with_order(lines[0].order if lines else (NONE,)))
    if not lines:
        return Best(player, verdict.summary, [], search.searched, verdict, ["No order of targets is legal."])
    choices = [_choice(line, player) for line in lines]
    summary = f"Best for {player}: {choices[0].text} ({choices[0].result})."
    notes = ["Ranked by the win, then damage to the castle, then supports slain. Invoking is as written."]
    if not lines[0].order:
        summary = f"{player} has no target to choose. {verdict.summary}"
    if not search.complete:
        notes.append("There are too many supports to try every order: a better line may exist.")
    for enemy in sorted(search.assumed - {player}):
        notes.append(
            f"{enemy} is taken to hit the castle. Give {toml_key('targets', enemy)} for another reply."
        )
    return Best(player, summary, choices, search.searched, verdict, notes)


def _choice(line: Line, player: str) -> Choice:
    words = ["the castle" if name == CASTLE else "no target" if name == NONE else name for name in line.order]
    results = [f"{line.damage} to the castle"]
    if line.slain:
        results.append(f"{plural(len(line.slain), 'support')} slain")
    if line.wounds:
        results.append(f"{line.wounds} to a support")
    end = {1: "wins, with ", 0: "draws, with ", -1: "loses, with "}[line.verdict] if line.winners else ""
    order = list(line.order)
    return Choice(
        text=", then ".join(words) or "no choice arises",
        result=end + listed(results),
        damage=line.damage,
        spends=[],
        play=order,
        paste=f"{toml_key('targets', player)} = {inline_toml(order)}",
        facts={"targets": order, "slain": line.slain, "castle": line.castles, "winners": line.winners},
    )
