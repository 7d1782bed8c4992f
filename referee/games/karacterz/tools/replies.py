"""Where an opponent's play is hidden: lines against each first action that they could take."""

from collections.abc import Iterator

from referee.core.analysis.best import Reply
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import Budget
from referee.core.errors import BoardError
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.moves import Announce, Play, Reveal, Swap
from referee.games.karacterz.engine.position import Table
from referee.games.karacterz.script.writing import plays_in
from referee.games.karacterz.tools import shortcuts
from referee.games.karacterz.tools.against import Against, names_payer
from referee.games.karacterz.tools.lines import Found, lead_of, without_dominated

_LEADING = 8
"""Lines tried against every reply, besides the best of each way to open, and the safest."""


class Replies:
    def __init__(self, engine: Against, budget: Budget) -> None:
        self.engine, self.budget = engine, budget
        self.plays: list[Play] = []
        """The one that last showed a line to be unsafe is in front."""
        self.weighed: list[Found] = []
        """The lines so far that have met every reply."""

    def gather(self, table: Table, opponents: list[str]) -> None:
        """What is aimed at a third player only adds to the lead, unless a card can help an ally."""
        targets = [None, self.engine.player]
        if not shortcuts.are_familiar(shortcuts.cards_in(table.position)):
            targets += table.position.active
        for name in opponents:
            for move in GAME.moves(table, name):
                self.budget.spend()
                if (
                    isinstance(move, Play)
                    and not names_payer(move, table.position.players[name])
                    and move.target in targets
                ):
                    self.plays.append(move)

    def weigh(self, lines: list[Found]) -> None:
        """`lines` are best first. One that does not lead is kept only if it is the safest so far."""
        # What a reply can stop depends on how a line opens, so the best of each way is weighed too.
        ways: dict[object, Found] = {}
        for line in lines:
            first = line.first
            if line.damage:
                ways.setdefault(
                    (first.kind, first.type, first.is_activate, first.target, first.first_strike), line
                )
        leading = {id(line): line for line in (*without_dominated(lines)[:_LEADING], *ways.values())}
        for line in leading.values():
            self.weighed.append(self._against_all(line))
        safest, lead = None, max(line.lead for line in self.weighed)
        try:
            # A line that deals little has few follow-ups, so it is quick to try, and often a block.
            for line in reversed(lines):
                if id(line) not in leading and self._keeps(line, lead + (safest is None)):
                    safest = self._against_all(line)
                    lead = safest.lead
        finally:
            self.weighed += [safest] if safest else []

    def _against_all(self, line: Found) -> Found:
        worst: dict[str, Reply] = {}
        for _, reply in self._results(line):
            if reply.title not in worst or reply.lead < worst[reply.title].lead:
                worst[reply.title] = reply
        lead = min((reply.lead for reply in worst.values()), default=line.lead)
        return line._replace(against=sorted(worst.values()), lead=lead)

    def _keeps(self, line: Found, lead: int) -> bool:
        """Whether no reply brings the line below this lead."""
        for play, reply in self._results(line):
            if reply.lead < lead:
                self.plays = [play, *(each for each in self.plays if each is not play)]
                return False
        return True

    def _results(self, line: Found) -> Iterator[tuple[Play, Reply]]:
        engine, player = self.engine, self.engine.player
        ready = line.start
        for move in line.moves:
            if isinstance(move, Swap | Reveal | Announce):
                ready = GAME.apply(ready, move)
        plays = engine.others | {player: plays_in(line.moves).get(player, [])}
        for play in self.plays:
            self.budget.spend()
            try:
                position = engine.played(ready, (), plays | {play.player: [play]}).position
            except FoulPlay:
                continue
            except BoardError as error:
                engine.leave_out(error)
                continue
            whose = f"{play.player}'s " if len(engine.others) > 1 else ""
            title = whose + position.players[play.player].turn.actions[0].title
            yield play, Reply(title, position.players[player].turn.dealt, lead_of(position, player))
