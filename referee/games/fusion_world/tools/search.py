"""`referee best`: the cheapest way to win, or to hold, a board's last battle.

Sets of moves are played out cheapest first. Each that falls short is extended by one skill, and also
topped up with just enough plain combos. Every line that is reported has been through the resolver.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

from referee.core.analysis.best import Best, Choice
from referee.core.boards.board import Board, resolve
from referee.core.errors import BoardError
from referee.core.names import inline_toml, listed, plural
from referee.games.fusion_world.state import Seat, State
from referee.games.fusion_world.tools.options import DISCARD, Option, Resource, Survey
from referee.games.fusion_world.tools.trials import Line, Trials

BUDGET = 4000
"""The most lines that one search plays out. A long board, which is slower to replay, gets fewer."""
TOP_UPS = 300
"""The most sets of plain combos that one line is topped up with."""
SPARE_CARDS, SPARE_TRIALS = 2, 60
"""How far the search goes past the cheapest lines, for others to list beside them."""

Picked = tuple[tuple[int, Option], ...]
"""Moves, each with the index of the resource that it uses."""


class Candidate(NamedTuple):
    outlay: tuple[int, int]
    effort: int
    serial: int
    picked: Picked
    final: bool
    """Whether it is expected to win, and so is not built on."""


def _outlay(options: tuple[Option, ...]) -> tuple[int, int]:
    """Cards in play are dearer than any number in hand."""
    return sum(option.from_play for option in options), sum(len(option.spends) for option in options)


def _effort(options: tuple[Option, ...]) -> int:
    return sum(option.effort for option in options)


def _options(picked: Picked) -> tuple[Option, ...]:
    return tuple(option for _, option in picked)


class Search:
    def __init__(self, board: Board, player: str) -> None:
        self.trials, self.player = Trials(board, player), player
        length = sum(len(turn.action) + 1 for turn in self.trials.spec.turn)
        self.budget = BUDGET // min(1 + length // 10, 40)
        self.searched = 0
        self.exact = True
        self.notes: dict[str, None] = {}
        self.resources: list[Resource] = []
        self.gains: dict[int, int] = {}
        """The combo power of each plain resource, highest first."""
        self.paid_before = 0
        self.queue: list[Candidate] = []
        self.serials = count()
        self.won: list[Counter[int]] = []
        """The resources that each winning line uses."""
        self.cheapest: tuple[int, int] | None = None

    def best(self) -> Best:
        trials, player = self.trials, self.player
        if getattr(trials.attack, trials.key):
            self._note(f"The board's own {trials.key} is set aside, and the search starts from none.")
        start = trials.play((), self._survey)
        if start.ledger.fouls:
            summary = f"There is no legal line. {start.ledger.summary}"
            return Best(player, summary, [], 1, resolve(trials.board(())), [])
        self._weigh_combos()
        # Last, the least power wasted.
        lines = sorted(
            self._winning(),
            key=lambda line: (
                _outlay(line.options),
                line.energy,
                _effort(line.options),
                line.result.get("margin", 0),
            ),
        )
        if not self.exact:
            self._note("The search stopped at its limit, and may have missed the best.")
        goal = "win" if trials.attacking else "hold"
        if not lines:
            sure = "There is no way" if self.exact else "No way was found"
            summary = f"{sure} for {player} to {goal} this battle."
            if margin := start.result.get("margin"):
                summary += f" It takes {margin} more power."
            return Best(player, summary, [], self.searched, None, list(self.notes))
        choices = [self._choice(line) for line in lines]
        summary = f"{player}'s cheapest way {'' if self.exact else 'found '}to {goal}: {choices[0].text}."
        if not lines[0].options:
            summary = f"{player} {goal}s with no move."
        verdict = resolve(trials.board(lines[0].options))
        return Best(player, summary, choices, self.searched, verdict, list(self.notes))

    def _note(self, text: str) -> None:
        self.notes[text] = None

    def _survey(self, state: State, seat: Seat) -> None:
        hand = seat.areas["hand"]
        if not hand.tracked:
            raise seat.untracked("hand", "the search").error()
        survey = Survey(state, seat)
        self.resources, self.exact = survey.resources(), survey.complete
        self.paid_before = seat.energy_spent
        if unknown := len(hand.cards) - len(survey.held):
            self._note(f"Left out {plural(unknown, 'unknown card')} in {seat.name}'s hand.")
        if seat.energy is None and any(piece.kind == "extra" for piece in hand.cards):
            self._note(f"{seat.name}'s energy is not given, so every cost is taken as payable.")
        if seat.life is None and seat.leader and not seat.leader.awakened:
            self._note(f"Left out Awaken, since {seat.name}'s life is not given.")

    def _weigh_combos(self) -> None:
        plain = ((index, each) for index, each in enumerate(self.resources) if each.family)
        lines = {index: self._try((each.copies[0][-1],)) for index, each in plain}
        gains = Counter({index: line.combo for index, line in lines.items() if line})
        self.gains = dict(gains.most_common())

    def _winning(self) -> Iterator[Line]:
        """The winning lines that have no move to spare, cheapest first."""
        seen: set[Hashable] = set()
        self._enqueue((), final=False)
        for picked, used, final in self._candidates():
            if not (line := self._try(_options(picked))):
                continue
            shortfall = self.trials.shortfall(line) or 0
            if line.succeeds:
                self.won.append(used)
                self.cheapest = self.cheapest or _outlay(line.options)
                self._economize(picked, used, -shortfall)
                yield line
            elif (
                line.position and not final and (key := (frozenset(used.items()), line.position)) not in seen
            ):
                seen.add(key)
                self._extend(picked, used)
                self._top_up(picked, used, shortfall)

    def _candidates(self) -> Iterator[tuple[Picked, Counter[int], bool]]:
        """The queue, for as long as it is worth playing out."""
        spare = SPARE_TRIALS
        while self.queue:
            outlay, _, _, picked, final = heappop(self.queue)
            used = Counter(index for index, _ in picked)
            if any(earlier <= used for earlier in self.won):
                continue
            if self.cheapest and outlay > self.cheapest:
                spare -= 1
                if spare < 0 or outlay > (self.cheapest[0], self.cheapest[1] + SPARE_CARDS):
                    return
            elif self.searched >= self.budget:
                # A topped-up line is all but sure to win, so those are still tried.
                self.exact = False
                if self.won or self.searched >= 2 * self.budget:
                    return
                if not final:
                    continue
            yield picked, used, final

    def _enqueue(self, picked: Picked, final: bool) -> None:
        options = _options(picked)
        heappush(self.queue, Candidate(_outlay(options), _effort(options), next(self.serials), picked, final))

    def _extend(self, picked: Picked, used: Counter[int]) -> None:
        """Skills are tried in every order. Of a family of plain combos, only the strongest left is tried."""
        left = [index for index, each in enumerate(self.resources) if used[index] < len(each.copies)]
        indexes = [index for index in left if not self.resources[index].family]
        # Skills ask for few cards in hand, or many combos, so plain combos go before them.
        if not any("use" in option.play for _, option in picked):
            weakest_first = (index for index in reversed(self.gains) if index in left)
            indexes += {self.resources[index].family: index for index in weakest_first}.values()
        for index in indexes:
            if self.resources[index].watched:
                for option in self.resources[index].copies[used[index]]:
                    self._enqueue((*picked, (index, option)), final=False)

    def _economize(self, picked: Picked, used: Counter[int], lead: int) -> None:
        """Try a winning line again with a weaker card for one of its plain combos."""
        for place, (index, option) in enumerate(picked):
            for other, gain in self.gains.items() if index in self.gains else ():
                copies, family, _ = self.resources[other]
                alike = family == self.resources[index].family and used[other] < len(copies)
                if alike and 0 < self.gains[index] - gain <= lead:
                    ways = copies[used[other]]
                    same = (way for way in ways if way.play.get("choose") == option.play.get("choose"))
                    swap = (other, next(same, ways[-1]))
                    self._enqueue((*picked[:place], swap, *picked[place + 1 :]), final=True)

    def _top_up(self, picked: Picked, used: Counter[int], shortfall: int) -> None:
        if shortfall <= 0:
            return
        spare = [
            (index, ways[-1])
            for index, gain in self.gains.items()
            if gain > 0
            for ways in self.resources[index].copies[used[index] :]
        ]
        in_hand = [(index, option) for index, option in spare if not option.from_play]
        sets = list(islice(self._covers(in_hand, shortfall), TOP_UPS))
        if not sets or any(DISCARD in option.spends for _, option in picked):
            sets = list(islice(self._covers(spare, shortfall), TOP_UPS))
        self.exact &= len(sets) < TOP_UPS
        for combos in sets:
            # Cards leave the hand before a skill can discard them, and leave play after it has used them.
            first = tuple(each for each in combos if not each[1].from_play)
            last = tuple(each for each in combos if each[1].from_play)
            self._enqueue(first + picked + last, final=True)

    def _covers(self, spare: list[tuple[int, Option]], need: int) -> Iterator[Picked]:
        """Each set of these combos, which come strongest first, that meets a need with none to spare."""
        gains = [self.gains[index] for index, _ in spare]
        stack: list[tuple[Picked, int, int]] = [((), 0, need)]
        while stack:
            taken, start, lacking = stack.pop()
            if lacking <= 0:
                yield taken
            elif sum(gains[start:]) >= lacking:
                stack += [
                    ((*taken, spare[place]), place + 1, lacking - gains[place])
                    for place in reversed(range(start, len(spare)))
                    if place == start or spare[place][0] != spare[place - 1][0]
                ]

    def _try(self, options: tuple[Option, ...]) -> Line | None:
        self.searched += 1
        try:
            return self.trials.line(options)
        except BoardError as error:
            what = options[-1].text if options else "no move"
            self._note(f'Left out "{what}": {error.headline}')
            return None

    def _choice(self, line: Line) -> Choice:
        key, plays = self.trials.key, [play for option in line.options for play in option.plays]
        power, energy = line.result.get("power"), line.energy - self.paid_before
        score = f"{power['attacker']} against {power['target']}" if power else "no Damage Step"
        return Choice(
            text=listed(option.text for option in line.options) or "no move",
            result=f"{'Wins' if self.trials.attacking else 'Holds'}, {score}",
            damage=line.damage,
            spends=line.spends + [f"{energy} energy"] * bool(energy),
            play={key: plays},
            paste=f"{key} = {inline_toml(plays)}",
            facts={"cards": len(line.spends), "energy": energy, **line.result},
        )
