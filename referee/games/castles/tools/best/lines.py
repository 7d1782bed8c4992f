"""Each way to invoke, fought out with each order of targets."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from referee.core.boards.playing import follow
from referee.core.engine.dice import NO_DICE
from referee.core.engine.ledger import Outcome
from referee.core.engine.search import Budget, CutShort, shortest_lines
from referee.core.errors import BoardError
from referee.games.castles import GAME
from referee.games.castles.engine import legal
from referee.games.castles.engine.moves import Invoke, Move, Play, Target
from referee.games.castles.engine.pieces import NONE
from referee.games.castles.engine.position import Table
from referee.games.castles.script.turns import TurnScript
from referee.games.castles.tools.best.invoking import Invoked, Invokings
from referee.games.castles.tools.best.shortcuts import Shortcuts
from referee.games.castles.tools.best.turn import OpenTurn

_LINES = 10
"""How many are listed, where invoking is searched."""


class Line(NamedTuple):
    """One way to play the turn, and what comes of it."""

    plays: tuple[Play, ...]
    targets: tuple[str, ...]
    outcome: Outcome
    won: int
    """1 for a win, -1 for a loss, and 0 for a draw or a game that goes on."""
    lead: int
    """The player's castle's health less the enemy's."""
    damage: int
    """The health that the enemy castle loses."""
    slain: list[str]
    wounds: int
    """The damage to supports that are left standing."""
    strength: int
    """The health of the player's units less that of the enemy's."""

    def at_castles(self) -> tuple[int, ...]:
        return self.won, self.lead, self.damage

    def result(self) -> tuple[int, ...]:
        """Once the game is over, units no longer matter."""
        return *self.at_castles(), *(
            (0, 0) if "winners" in self.outcome else (len(self.slain), self.strength)
        )

    def worth(self) -> tuple[int, ...]:
        return *self.result(), -len(self.plays), -len(self.targets)


class Search:
    def __init__(self, turn: OpenTurn, budget: Budget, top: int | None) -> None:
        self.turn, self.budget, self.player, self.enemy = turn, budget, turn.player, turn.enemy
        self.top = min(top or _LINES, _LINES)
        self.cut_short = self.has_assumed = False
        self.lacking: dict[str, None] = {}
        self._found: dict[str, Line] = {}
        """The shortest line to each outcome."""
        self._written: Outcome | None = None
        """As combat begins, with the invoking as written."""

    def lines(self) -> list[Line]:
        """Best first."""
        turn = self.turn
        if turn.before.ledger.fouls:
            return []
        invokings = self._invokings() if turn.invokes else None
        if invokings is None:
            return self._ranked(None, False)
        # A unit can nearly always find its way to any zone, so that is left until the lines are known.
        if invokings.table.position.layout.links and invokings.shortcuts.are_sound and not turn.later:
            found = self._ranked(invokings, ignoring_zones=True)
            if (placed := self._in_zones(invokings, found)) is not None:
                return placed
        return self._ranked(invokings, ignoring_zones=False)

    def _invokings(self) -> Invokings | None:
        turn = self.turn
        if (table := turn.own_phase()) is None:
            return None
        is_foreseen = not turn.last.adjust and all(each.invoke for each in turn.later)
        shortcuts = Shortcuts(
            table, self.player, turn.cards_to_come(table), turn.named_by_enemy(), is_foreseen
        )
        invokings = Invokings(table, self.player, shortcuts, self.budget)
        self.lacking = invokings.lacking
        return invokings

    def _in_zones(self, invokings: Invokings, found: list[Line]) -> list[Line] | None:
        placed = []
        self.budget.allow(2)
        try:
            for line in found:
                if (plays := invokings.in_zones(line.plays)) is None:
                    self.budget.allow(1)
                    return None
                placed.append(line._replace(plays=plays))
        except CutShort:
            self.cut_short = self.cut_short or not placed
        return sorted(placed, key=Line.worth, reverse=True)

    def _ranked(self, invokings: Invokings | None, ignoring_zones: bool) -> list[Line]:
        self._found = {}
        try:
            self._fight((), *self.turn.replayed(()), every_target=True)
            if invokings:
                self._invoke(invokings, ignoring_zones)
        except CutShort:
            self.cut_short = True
        if invokings and any(line.plays for line in self._found.values()):
            return self._listed()
        return sorted(self._found.values(), key=Line.worth, reverse=True)

    def _invoke(self, invokings: Invokings, ignoring_zones: bool) -> None:
        """Supports with no powers are hit, and told apart, only in lines that could still be listed."""
        shortcuts, put_off = invokings.shortcuts, defaultdict[tuple[int, ...], list[Invoked]](list)
        known: dict[Hashable, tuple[int, ...]] = {}
        for invoked in invokings.each(ignoring_zones):
            position = invoked.table.position
            if (key := shortcuts.for_castles(position)) and key in known:
                put_off[known[key]].append(invoked)
                continue
            every_target = not shortcuts.can_put_off_supports(position.players[self.player])
            if lines := self._try(invoked, every_target):
                known[key] = max(map(Line.at_castles, lines))
                if not every_target and any(line.targets for line in lines):
                    put_off[known[key]].append(invoked)
        for most in sorted(put_off, reverse=True):
            if len(listed := self._listed()) == self.top and listed[-1].at_castles() > most:
                return
            for invoked in put_off[most]:
                self._try(invoked, every_target=True)

    def _try(self, invoked: Invoked, every_target: bool) -> list[Line]:
        try:
            return self._fight(invoked.plays, *self.turn.resumed(*invoked), every_target)
        except BoardError as error:
            if error.key[-1:] == ("attacker",):
                raise
            self.lacking[error.headline] = None
            return []

    def _fight(
        self, plays: tuple[Play, ...], script: TurnScript, table: Table, every_target: bool
    ) -> list[Line]:
        """The enemy picks as the board says."""
        before = self._written or GAME.outcome(table)
        if not table.ledger.fouls:
            follow(GAME, script.end_invoking, table, NO_DICE)
        if table.ledger.fouls:
            return []
        self._written = before

        def options(table: Table) -> Iterable[Move] | None:
            now, enemy = GAME.decision(table.position), table.position.players[self.enemy]
            if now is None or now.kind != "target":
                return None
            if self.enemy in now.players:
                self.has_assumed |= script.assumes_castle(enemy)
                move = script.target(table, enemy)
                return [move] if legal.may_hit(table, move) else []
            idle = [] if every_target else [NONE, *(unit.label for unit in enemy.units if not unit.lasting)]
            return [move for move in legal.targets(table, self.player) if move.name not in idle]

        lines = []
        for moves, end in shortest_lines(GAME, table, options, self.budget):
            follow(GAME, script.again().ending, end, NO_DICE)
            if not end.ledger.fouls:
                own = (move.name for move in moves if isinstance(move, Target) and move.player == self.player)
                lines.append(self._line(plays, tuple(own), before, GAME.outcome(end)))
                key = repr(lines[-1].outcome)
                self._found[key] = max(self._found.get(key, lines[-1]), lines[-1], key=Line.worth)
        return lines

    def _line(
        self, plays: tuple[Play, ...], targets: tuple[str, ...], before: Outcome, after: Outcome
    ) -> Line:
        player, enemy = self.player, self.enemy
        winners, castles = after.get("winners", ()), after.get("castle", {})
        had, have = before["units"][enemy], after["units"][enemy]
        aimed = [str(play.target) for play in plays if isinstance(play, Invoke) and play.owner == enemy]
        hit = dict.fromkeys((*aimed, *targets))
        armies = {
            name: after["champion"].get(name, 0) + sum(after["units"][name].values())
            for name in (player, enemy)
        }
        return Line(
            plays,
            targets,
            after,
            won=(player in winners) - (enemy in winners),
            lead=castles.get(player, 0) - castles.get(enemy, 0),
            damage=before.get("castle", {}).get(enemy, 0) - castles.get(enemy, 0),
            slain=[name for name in hit | had if have.get(name) == 0 and had.get(name) != 0],
            wounds=sum(max(had[name] - have[name], 0) for name in hit if have.get(name) and name in had),
            strength=armies[player] - armies[enemy],
        )

    def _listed(self) -> list[Line]:
        """The first of the lines, less each that only adds to an earlier one plays that gain nothing."""
        kept: list[tuple[Line, list[str]]] = []
        for line in sorted(self._found.values(), key=Line.worth, reverse=True):
            cards = [play.card.figures for play in line.plays if isinstance(play, Invoke)]
            if not any(
                len(rival.plays) < len(line.plays)
                and rival.result() == line.result()
                and all(theirs.count(card) <= cards.count(card) for card in theirs)
                for rival, theirs in kept
            ):
                kept.append((line, cards))
            if len(kept) == self.top:
                break
        return [line for line, _ in kept]
