"""What the attacker can still do in a race, and the orders in which it is tried."""

from collections.abc import Iterable, Iterator
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

_FEW = 3
"""So many attackers are tried in every order."""


class Strike(NamedTuple):
    """An attack on the Leader."""

    lead: int
    """What the defender must add to hold it."""
    damage: int
    cards: int
    """How many cards its hit puts in the defender's hand."""
    exposed: bool = False
    """Whether a skill of the defender's could put the attacker out of action."""


class Target(NamedTuple):
    """The most that one removal takes from the defender."""

    combo: int
    blocks: bool


class Way(NamedTuple):
    """One thing that the attacker can do."""

    cost: int = 0
    strike: Strike | None = None
    combo: int = 0
    """The combo power that it gives, or below 0, that it takes."""
    removals: int = 0
    discards: int = 0
    damage: int = 0
    energy: int = 0
    then: tuple["Option", ...] = ()
    quick: bool = False
    """Whether it can be done within a battle."""
    pairs: int = 0
    """How many pairs of units `combo` has that cannot be split between battles."""

    @property
    def singles(self) -> int:
        return self.combo - 2 * self.pairs


class Option:
    """Ways of which one can be taken, and the most that can come of them. `Catalog` makes them."""

    def __init__(self, ways: tuple[Way, ...], serial: int) -> None:
        self.ways = ways
        self.least_cost = min(way.cost for way in ways)
        self.cost, self.energy, self.removals, self.combo, self.singles, self.pairs = (
            self._most(figure) for figure in ("cost", "energy", "removals", "combo", "singles", "pairs")
        )
        self.strikes: set[Strike] = {way.strike for way in ways if way.strike}
        self.strikes.update(*(each.strikes for way in ways for each in way.then))
        self.worths: list[float] = [_worth(way) for way in ways]
        self.is_quick = any(way.quick for way in ways)
        strike = ways[0].strike or Strike(0, 0, 0)
        self.rank = (not strike.exposed, strike.damage, strike.cards, strike.lead, serial)

    def goes_first(self, other: "Option", can_be_blocked: bool, can_split: bool) -> bool:
        """Whether it does what another does, and is no dearer. The other may then as well come later.

        An attack that does not hit unaided is one that just hits, at the price of what it lacks. But that is
        not paid if it is blocked, or is made only for the sake of a skill.
        """
        way, rival = self.ways[0], other.ways[0]
        if len(self.ways) > 1 or len(other.ways) > 1 or not (way.strike and rival.strike):
            return False
        is_like = way.strike[1:] == rival.strike[1:] and way.damage == rival.damage
        is_like &= way.discards == rival.discards and rival.then in (way.then, ())
        does_as_much = way.removals >= rival.removals and way.energy >= rival.energy
        if not (is_like and does_as_much and way.cost <= rival.cost):
            return False
        only_pay = all(each.pairs <= 0 and each.singles in (0, -1) for each in (way, rival))
        if not (can_split or only_pay or (way.combo, way.pairs) == (rival.combo, rival.pairs)):
            return False
        if way.strike.lead != rival.strike.lead:
            is_bare = rival == Way(rival.cost, rival.strike, min(rival.combo, 0), pairs=rival.pairs)
            if can_be_blocked or not can_split or max(way.strike.lead, rival.strike.lead) > 1 or not is_bare:
                return False
        own, others = (
            (-each.combo - strike.lead, each.cost, -each.removals, -len(each.then), rank)
            for each, strike, rank in ((way, way.strike, self.rank), (rival, rival.strike, other.rank))
        )
        return own < others

    def _most(self, figure: str) -> int:
        of = attrgetter(figure)
        return int(max([max(of(way), 0) + sum(map(of, way.then)) for way in self.ways]))


class Offense(NamedTuple):
    options: tuple[Option, ...]
    energy: int
    targets: tuple[Target, ...]
    """What the removals that are still to come will take, in their order."""

    @classmethod
    def of(cls, options: Iterable[Option], energy: int, targets: tuple[Target, ...]) -> "Offense":
        """Without what can no longer matter, so that more of them are equal."""
        options = sorted(options, key=attrgetter("rank"))
        most = energy + sum([each.energy for each in options])
        kept = tuple([each for each in options if each.least_cost <= most])
        energy = energy and min(energy, sum([each.cost for each in kept]))
        return cls(kept, energy, targets and targets[: sum([each.removals for each in kept])])

    def strikes(self) -> set[Strike]:
        return set[Strike]().union(*(each.strikes for each in self.options))

    def ways(self, options: Iterable[Option]) -> Iterator[tuple[Way, "Offense"]]:
        """Each way to take one of these, with what is then left."""
        for option in options:
            place = self.options.index(option)
            others = self.options[:place] + self.options[place + 1 :]
            for way in option.ways:
                if way.cost <= self.energy:
                    energy = self.energy - way.cost + way.energy
                    yield way, Offense.of(others + way.then, energy, self.targets[way.removals :])

    def likely_first(self) -> set[Option]:
        """The weakest attack is most often the one to make first, and else the strongest."""
        return set(self.options if len(self.options) <= _FEW else (self.options[0], self.options[-1]))

    def likely_plan(self) -> list[Way]:
        """The ways that give most for their energy, as far as that goes."""
        plan, options, energy = [], list(self.options), self.energy
        while found := [
            (worth / (way.cost + 0.5), way, option)
            for option in options
            for way, worth in zip(option.ways, option.worths, strict=True)
            if way.cost <= energy and worth > 0
        ]:
            _, way, option = max(found, key=itemgetter(0))
            plan.append(way)
            options.remove(option)
            options += way.then
            energy += way.energy - way.cost
        return plan


class Catalog:
    """The options of one search. Equal ones are one object, so that they are quick to compare."""

    def __init__(self) -> None:
        self._options: dict[tuple[Way, ...], Option] = {}
        self.plan = cache(Offense.likely_plan)

    def option(self, *ways: Way) -> Option:
        if ways not in self._options:
            self._options[ways] = Option(ways, len(self._options))
        return self._options[ways]


def all_of(ways: list[Way]) -> Way:
    """What they give together, but for attacks and further options."""
    names = ("combo", "removals", "discards", "damage", "energy")
    figures: dict[str, Any] = {name: sum(map(attrgetter(name), ways)) for name in names}
    return Way(**figures)


def _worth(way: Way) -> float:
    """Roughly, in units of combo power. It only decides what is tried first."""
    worth: float = way.combo + 2 * (way.removals + way.discards + way.energy) + 5 * way.damage
    worth += sum(max(each.worths) / (1 + each.least_cost) for each in way.then)
    if strike := way.strike:
        return max(worth + strike.lead + 2 * strike.damage - strike.cards / 2, 0.2)
    return worth
