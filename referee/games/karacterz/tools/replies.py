"""Where an opponent's play is hidden: what their best whole reply leaves of each line."""

from collections.abc import Hashable, Iterator
from heapq import heapreplace
from itertools import chain, tee
from math import inf
from operator import add, sub
from typing import NamedTuple

from referee.core.analysis.best import Reply
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import Budget
from referee.core.errors import BoardError
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.moves import Announce, Play, Reveal, Swap
from referee.games.karacterz.engine.position import Position, Table
from referee.games.karacterz.script.turns import Plays
from referee.games.karacterz.script.writing import plays_in
from referee.games.karacterz.tools import guards
from referee.games.karacterz.tools.against import Against
from referee.games.karacterz.tools.lines import Figures, Found, figures_of, without_dominated
from referee.games.karacterz.tools.rival import Hardest, Legal, Moves, Rival

_LEADING = 8
"""Lines tried against every reply, besides the best of each way to open, and the safest."""


class _Answer(NamedTuple):
    reply: Reply
    name: str
    moves: Moves
    leaves_open: bool
    """Whether a line does as much against it as against no play."""

    def rank(self) -> tuple[int, ...]:
        return self.reply.lead, self.reply.damage, len(self.moves)


class Replies:
    def __init__(self, engine: Against, table: Table, opponents: list[str], budget: Budget) -> None:
        self.engine, self.player, self.opponents, self.budget = engine, engine.player, opponents, budget
        self.weighed: list[Found] = []
        """The lines so far that have met every reply."""
        self._strongest: list[_Answer] = []
        """The replies that have shown some line at its worst."""
        self._has_guards = guards.have_guards(table) and not any(engine.others.values())
        self._idle = {name: guards.guard_of(table.position.players[name]) for name in opponents}
        self._by_guard: dict[Hashable, Iterator[Hardest]] = {}
        self._changes: dict[Hashable, Figures] = {}
        self._legal: Legal = {}

    def weigh(self, found: list[Found], top: int | None) -> None:
        """The lines are best first. One that is not among the `top` is kept only if it is the safest."""
        leads = {}
        for place in _leading(found):
            line = found[place]
            ahead = [each for each in self.weighed if each.damage > line.damage]
            if top and len(without_dominated(sorted(ahead, key=Found.by_damage))) >= top:
                break
            answers = sorted(self._answers(line), key=_Answer.rank)
            self._note([each for each in answers if each.leaves_open][:1] + answers[:1])
            self.weighed.append(self._weighed(line, answers))
            leads[place] = self.weighed[-1].lead
        self._seek_safest(found, leads)

    def _seek_safest(self, found: list[Found], leads: dict[int, int]) -> None:
        """A line's lead is at most what any one reply leaves. The line with most hope meets one more."""
        trials = {place: self._trial(line) for place, line in enumerate(found) if place not in leads}
        hopes = sorted((-leads.get(place, inf), place) for place in range(len(found)))
        while (place := hopes[0][1]) not in leads:
            if (lead := next(trials[place], None)) is None:
                return
            heapreplace(hopes, (-lead, place))

    def _trial(self, line: Found) -> Iterator[float]:
        """The least lead so far, as a line meets each reply. If it comes to the end, it is weighed."""
        answers, met, least, untried = [], 0, inf, self._answers(line)
        while True:
            for strong in self._strongest[met:]:
                met += 1
                if figures := self._against(line, strong):
                    yield (least := min(least, *figures[1:]))
            if (answer := next(untried, None)) is None:
                break
            answers.append(answer)
            if answer.reply.lead < least:
                least = answer.reply.lead
                self._note([answer])
                yield least
        self.weighed.append(self._weighed(line, sorted(answers, key=_Answer.rank)))

    def _note(self, answers: list[_Answer]) -> None:
        for answer in answers:
            if all(answer.moves != each.moves for each in self._strongest):
                self._strongest.append(answer)

    def _against(self, line: Found, answer: _Answer) -> Figures | None:
        """A reply that leaves its player open takes as much from every line with the same guard."""
        key = answer.leaves_open and (guard := self._guard(line)) and (answer.moves, guard)
        if key and key in self._changes:
            return tuple(map(add, line.figures, self._changes[key]))
        if (after := self._played(line, answer.moves)) is None:
            return None
        figures = figures_of(after, self.player)
        if key:
            self._changes[key] = tuple(map(sub, figures, line.figures))
        return figures

    def _weighed(self, line: Found, answers: list[_Answer]) -> Found:
        """The answers are worst first."""
        if not answers:
            return line
        worst, by_title = answers[0], {each.reply.title: each.reply for each in reversed(answers)}
        position = self._played(line, worst.moves)
        return line._replace(
            against=sorted(by_title.values()),
            lead=worst.reply.lead,
            worst_reply=(worst.name, worst.moves, position) if position else None,
        )

    def _guard(self, line: Found) -> guards.Guard | None:
        if self._has_guards and line.acted and guards.keeps_guard(line.player):
            return guards.guard_of(line.acted)
        return None

    def _answers(self, line: Found) -> Iterator[_Answer]:
        table, plays = self._ready(line)
        rivals = {name: self._rival(name, plays, None) for name in self.opponents}
        if (guard := self._guard(line)) is None:
            for rival in rivals.values():
                yield from map(self._answer, rival.hardest(table, likely=self._likely()))
            return
        # Of the replies with one guard, one is played. The rest differ from it only in what they deal.
        weakens, changes = guards.weakens(line.player), dict[Hashable, Figures]()
        for each in self._against_guard(line, guard, weakens):
            likeness = self._likeness(each, weakens)
            if likeness and likeness not in changes and (after := self._played(line, each.first + each.rest)):
                changes[likeness] = tuple(map(sub, figures_of(after, self.player), each.figures))
            if likeness in changes:
                yield self._answer(each._replace(figures=tuple(map(add, each.figures, changes[likeness]))))
            else:
                yield from map(self._answer, rivals[each.name].hardest(table, each.first))

    def _against_guard(self, line: Found, guard: guards.Guard, weakens: bool) -> Iterator[Hardest]:
        """The replies to the line's first action, which serve for every line with its guard."""
        key = guard, weakens and len(self.engine.others) > 1
        if key not in self._by_guard:
            table, plays = self._ready(line)
            plays[self.player] = plays[self.player][:1]
            self._by_guard[key] = chain.from_iterable(
                self._rival(name, plays, guard).hardest(table, likely=self._likely())
                for name in self.opponents
            )
        self._by_guard[key], replies = tee(self._by_guard[key])
        return replies

    def _likeness(self, reply: Hardest, weakens: bool) -> Hashable:
        """All about a reply that a line can feel. None where some line might meet a harder follow-up."""
        moves = reply.first + reply.rest if weakens else reply.rest
        strays = any(isinstance(move, Play) and move.target not in (None, self.player) for move in moves)
        if strays or not reply.guard:
            return None
        first = reply.acted.turn.actions[0]
        weakened = guards.weakens(reply.acted) and first.target != self.player and (first.target, first.title)
        return reply.name, reply.guard, weakened

    def _likely(self) -> Moves:
        return tuple(move for each in self._strongest for move in each.moves)

    def _rival(self, name: str, plays: Plays, guard: guards.Guard | None) -> Rival:
        return Rival(name, self.engine, plays, self.budget, guard, self._legal)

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

    def _answer(self, turn: Hardest) -> _Answer:
        title, (damage, *leads) = turn.acted.turn.actions[0].title, turn.figures
        title = f"{turn.name}'s {title}" if len(self.engine.others) > 1 else title
        is_open = (
            self._likeness(turn, True)
            and turn.guard
            and turn.guard._replace(attacks=False) == self._idle[turn.name]
        )
        return _Answer(Reply(title, damage, min(leads)), turn.name, turn.first + turn.rest, bool(is_open))


def _leading(found: list[Found]) -> list[int]:
    """Their places. What a reply can stop depends on how a line opens, so the best of each way is one."""
    ways: dict[object, Found] = {}
    for line in found:
        first = line.first
        if line.damage:
            stat = first.kind == "attack" and first.type
            ways.setdefault((first.kind, stat, first.is_activate, first.target, first.first_strike), line)
    leading = set(map(id, (*without_dominated(found)[:_LEADING], *ways.values())))
    return [place for place, line in enumerate(found) if id(line) in leading]
