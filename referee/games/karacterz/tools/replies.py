"""Where an opponent's play is hidden: what their best whole reply leaves of each line."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from referee.core.analysis.best import Reply
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import Budget
from referee.core.errors import BoardError
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.moves import Announce, Draw, Reveal, Swap
from referee.games.karacterz.engine.position import FOLLOW_UP, Position, Table
from referee.games.karacterz.script.turns import Plays
from referee.games.karacterz.script.writing import plays_in
from referee.games.karacterz.tools import guards
from referee.games.karacterz.tools.against import Against
from referee.games.karacterz.tools.lines import Found, lead_of, without_dominated
from referee.games.karacterz.tools.rival import Hardest, Moves, Rival

_LEADING = 8
"""Lines tried against every reply, besides the best of each way to open, and the safest."""


class _Answer(NamedTuple):
    reply: Reply
    name: str
    moves: Moves


class Replies:
    def __init__(self, engine: Against, table: Table, opponents: list[str], budget: Budget) -> None:
        self.engine, self.player, self.opponents, self.budget = engine, engine.player, opponents, budget
        self.weighed: list[Found] = []
        """The lines so far that have met every reply."""
        self._strongest: list[Moves] = []
        """Their worst replies. The one that last showed a line to be unsafe is in front."""
        self._has_guards = guards.have_guards(table) and not any(engine.others.values())
        self._by_guard: dict[guards.Guard, list[Hardest]] = {}

    def weigh(self, found: list[Found]) -> None:
        """The lines are best first. One that does not lead is kept only if it is the safest."""
        # What a reply can stop depends on how a line opens, so the best of each way is weighed too.
        ways: dict[object, Found] = {}
        for line in found:
            first = line.first
            if line.damage:
                stat = first.kind == "attack" and first.type
                ways.setdefault((first.kind, stat, first.is_activate, first.target, first.first_strike), line)
        leading = {id(line): line for line in (*without_dominated(found)[:_LEADING], *ways.values())}
        for line in leading.values():
            self.weighed.append(self._against_all(line))
        count = len(self.weighed)
        for safer in self._safer([line for line in found if id(line) not in leading]):
            self.weighed[count:] = [safer]

    def _safer(self, found: list[Found]) -> Iterator[Found]:
        """Each is safer than all before it. Only a line that the known replies leave ahead meets the rest."""
        lead = max(line.lead for line in self.weighed)
        ahead: list[tuple[int, int, int]] = []
        for index, line in enumerate(found):
            if (most := self._at_most(line, lead)) > lead:
                heappush(ahead, (-most, index, len(self._strongest)))
        while ahead and -ahead[0][0] > lead:
            _, index, replies_met = heappop(ahead)
            if replies_met < len(self._strongest):
                heappush(ahead, (-self._at_most(found[index], lead), index, len(self._strongest)))
            elif (line := self._against_all(found[index])).lead > lead:
                lead = line.lead
                yield line

    def _at_most(self, line: Found, floor: int) -> int:
        """The least lead that the strongest replies leave, or the first that is down to `floor`."""
        leads = []
        for moves in self._strongest:
            if position := self._played(line, moves):
                leads.append(lead_of(position, self.player))
                if leads[-1] <= floor:
                    self._strongest.sort(key=lambda each: each is not moves)
                    break
        return min(leads, default=max(line.lead, floor + 1))

    def _against_all(self, line: Found) -> Found:
        if guard := self._guard(line):
            answers = list(self._by_guards(line, guard))
        else:
            answers = [each for name in self.opponents for each in self._searched(line, name, ())]
        if not answers:
            return line
        answers = sorted(answers, key=lambda each: (each.reply.lead, each.reply.damage, len(each.moves)))
        worst = answers[0]
        if worst.moves not in self._strongest:
            self._strongest.insert(0, worst.moves)
        by_title = {each.reply.title: each.reply for each in reversed(answers)}
        position = self._played(line, worst.moves)
        return line._replace(
            against=sorted(by_title.values()),
            lead=worst.reply.lead,
            worst_reply=(worst.name, worst.moves, position) if position else None,
        )

    def _guard(self, line: Found) -> guards.Guard | None:
        if not (self._has_guards and guards.keeps_guard(line.player)):
            return None
        table = line.start
        for move in (move for move in line.moves if not isinstance(move, Draw)):
            if (table := self.engine.apply(table, move)).position.decides == FOLLOW_UP:
                return guards.guard_of(table.position.players[self.player])
        return None

    def _by_guards(self, line: Found, guard: guards.Guard) -> Iterator[_Answer]:
        """Of the replies with one guard, one is played. The rest differ from it only in what they deal."""
        if guard not in self._by_guard:
            table, plays = self._ready(line)
            plays[self.player] = plays[self.player][:1]
            rivals = [self._rival(name, plays) for name in self.opponents]
            self._by_guard[guard] = [
                each for rival in rivals for each in rival.hardest(table, self.player, guard)
            ]
        played: dict[object, tuple[int, int]] = {}
        for name, title, first, rest, pile, likeness in self._by_guard[guard]:
            if likeness and likeness not in played and (after := self._played(line, (*first, *rest))):
                played[likeness] = (
                    after.players[self.player].turn.dealt,
                    lead_of(after, self.player) + pile,
                )
            if likeness in played:
                damage, lead = played[likeness]
                yield _Answer(self._reply(name, title, damage, lead - pile), name, (*first, *rest))
            else:
                yield from self._searched(line, name, first)

    def _searched(self, line: Found, name: str, begun: Moves) -> Iterator[_Answer]:
        table, plays = self._ready(line)
        for moves, end in self._rival(name, plays).every_turn(table, begun):
            players, lead = end.position.players, lead_of(end.position, self.player)
            reply = self._reply(
                name, players[name].turn.actions[0].title, players[self.player].turn.dealt, lead
            )
            yield _Answer(reply, name, moves)

    def _rival(self, name: str, plays: Plays) -> Rival:
        rival = Rival(name, plays, self.budget)
        rival.unplayable = self.engine.unplayable
        return rival

    def _ready(self, line: Found, reply: Moves = ()) -> tuple[Table, Plays]:
        """The table after whatever comes before the actions, and the plays that follow."""
        table = line.start
        for move in (*line.moves, *reply):
            if isinstance(move, Swap | Reveal | Announce):
                table = GAME.apply(table, move)
        return table, self.engine.others | {self.player: []} | plays_in((*line.moves, *reply))

    def _played(self, line: Found, reply: Moves) -> Position | None:
        self.budget.spend()
        try:
            table, plays = self._ready(line, reply)
            return self.engine.played(table, (), plays).position
        except FoulPlay:
            return None
        except BoardError as error:
            self.engine.leave_out(error)
            return None

    def _reply(self, name: str, title: str, damage: int, lead: int) -> Reply:
        return Reply(f"{name}'s {title}" if len(self.engine.others) > 1 else title, damage, lead)
