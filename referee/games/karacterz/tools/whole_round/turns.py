"""The turns that are worth taking: each chain of steps, less those that another turn betters."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from referee.games.karacterz.engine.moves import Chosen
from referee.games.karacterz.tools.whole_round.stances import GAINS, Change, Stance
from referee.games.karacterz.tools.whole_round.steps import Steps


@dataclass(eq=False, slots=True)
class Footing:
    """The stances between turns from which a swap leads to the same `openings`."""

    openings: tuple[Stance, ...]
    plays_on: bool
    """Whether there is another turn, even once the stock has no card."""
    fighters: "dict[int, Fighter]" = field(default_factory=dict)

    def fighter(self, gains: int) -> "Fighter":
        gains = gains if self.openings else 0
        if (found := self.fighters.get(gains)) is None:
            found = self.fighters[gains] = Fighter(self, gains)
        return found


@dataclass(eq=False, slots=True)
class Fighter:
    """The player between turns, but for the stock."""

    footing: Footing
    gains: int
    turns: "list[Turn] | None" = None
    values: dict[int, int] = field(default_factory=dict)
    """For each stock, what the rest of the round is worth."""


@dataclass(eq=False, slots=True)
class Turn:
    cost: int
    worth: int
    to: Fighter


@dataclass(eq=False, slots=True)
class _Ending:
    """What the rest of a turn changes. Equal ones are one object."""

    cost: int
    gains: int
    footing: Footing


Endings = dict[_Ending, int]
"""Each with the most that the rest of the turn is then worth."""


@dataclass(slots=True)
class _Known:
    """Endings, under those of the gains that the steps on the way have read."""

    reads: int = 0
    endings: dict[int, Endings] = field(default_factory=dict)

    def keep(self, gains: int, reads: int, endings: Endings) -> None:
        if reads & ~self.reads:
            self.reads, self.endings = self.reads | reads, {}
        self.endings[(GAINS.zero + gains) & self.reads] = endings


class Turns:
    def __init__(self, steps: Steps) -> None:
        self.steps, self.stock = steps, steps.stances.stock
        self.footings: dict[Stance | frozenset[Stance], Footing] = {}
        self._ending = cache(_Ending)
        self._joined: dict[Change, dict[_Ending, _Ending]] = {}
        """A step's change and then the rest of a turn, as one."""
        self._known: dict[Stance, _Known] = {}
        self._betters: dict[tuple[_Ending, ...], dict[_Ending, list[_Ending]]] = {}

    def footing(self, stance: Stance) -> Footing:
        if stance not in self.footings:
            openings = () if stance.is_end else tuple(self.steps.openings(stance))
            plays_on = bool(openings and (stance.own.repeats or self.stock.others_in_hand(stance.own)))
            self.footings[stance] = self.footings.setdefault(frozenset(openings), Footing(openings, plays_on))
        return self.footings[stance]

    def of(self, fighter: Fighter) -> list[Turn]:
        if fighter.turns is None:
            gains = fighter.gains
            endings = _best_of([self._after(opening, gains) for opening in fighter.footing.openings])
            betters, turns = self._betters_of(tuple(endings)), []
            for ending, its_betters in betters.items():
                worth = endings[ending]
                for better in its_betters:
                    if endings[better] >= worth:
                        break
                else:
                    turns.append(Turn(ending.cost, worth, ending.footing.fighter(gains + ending.gains)))
            fighter.turns = turns
        return fighter.turns

    def _betters_of(self, endings: tuple[_Ending, ...]) -> dict[_Ending, list[_Ending]]:
        """For each that the whole stock could pay for."""
        if endings not in self._betters:
            self.steps.budget.check()
            self._betters[endings] = {
                each: [other for other in endings if other is not each and self._is_as_good(other, each)]
                for each in endings
                if self.stock.affords(self.stock.full, each.cost)
            }
        return self._betters[endings]

    def _is_as_good(self, ending: _Ending, other: _Ending) -> bool:
        """Whether it costs no more, and leaves the player every choice and total that the other does."""
        if not self.stock.affords(self.stock.empty + other.cost, ending.cost):
            return False
        if ending.footing is not other.footing and not (
            other.footing.openings and set(ending.footing.openings) > set(other.footing.openings)
        ):
            return False
        has_more = (GAINS.zero + ending.gains - other.gains) & GAINS.zero == GAINS.zero
        return ending.gains == other.gains or (has_more and self.steps.stances.asked.more_is_better)

    def _after(self, stance: Stance, gains: int) -> Endings:
        """Each way to end the turn from here."""
        known = self._known.get(stance) or self._known.setdefault(stance, _Known())
        if (endings := known.endings.get((GAINS.zero + gains) & known.reads)) is not None:
            return endings
        if stance.opens_turn:
            endings, reads = {self._ending(0, 0, self.footing(stance)): 0}, 0
        else:
            endings, (changes, reads) = {}, self.steps.best(stance, gains)
            for change, worth in changes.items():
                after = self._joined.get(change) or self._joined.setdefault(change, {})
                for later, rest in self._after(change.stance, gains + change.gains).items():
                    if not (ending := after.get(later)):
                        ending = after[later] = self._ending(
                            change.cost + later.cost, change.gains + later.gains, later.footing
                        )
                    if ending not in endings or worth + rest > endings[ending]:
                        endings[ending] = worth + rest
                reads |= self._known[change.stance].reads
        known.keep(gains, reads, endings)
        return endings

    def moves(self, stance: Stance, gains: int, turns: list[Turn]) -> Iterator[tuple[Chosen, ...]]:
        """The moves of each turn. Of equal ways to take one, a way with no swap comes first."""
        for turn in turns:
            moves, stance, gains = next(
                ((*swap, *moves), end, total)
                for opening, swap in self.steps.openings(stance).items()
                for moves, end, total in self._ways(opening, gains, turn)
            )
            yield moves

    def _ways(
        self, stance: Stance, gains: int, turn: Turn
    ) -> Iterator[tuple[tuple[Chosen, ...], Stance, int]]:
        if not any(
            (ending.cost, worth) == (turn.cost, turn.worth)
            and ending.footing.fighter(gains + ending.gains) is turn.to
            for ending, worth in self._after(stance, gains).items()
        ):
            return
        if stance.opens_turn:
            yield (), stance, gains
            return
        for step in self.steps.of(stance, gains):
            if result := self.steps.result(step, gains):
                worth, change = result.worth, result.change
                rest = Turn(turn.cost - change.cost, turn.worth - worth, turn.to)
                for moves, end, total in self._ways(change.stance, gains + change.gains, rest):
                    yield (*step.moves, *moves), end, total


def _best_of(each_way: list[Endings]) -> Endings:
    if len(each_way) == 1:
        return each_way[0]
    best: Endings = {}
    for endings in each_way:
        for ending, worth in endings.items():
            if ending not in best or worth > best[ending]:
                best[ending] = worth
    return best
