"""The most that skills could do for one side of this turn's attacks, and how such gains add up."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate, zip_longest
from operator import add
from typing import Any, NamedTuple

from referee.games.fusion_world.engine.pieces import Piece

ANY_NUMBER = 99
_ENERGIES = 13
_PRICED = ("depth", "taken", "suffered", "energy")
"""The fields that open the way to other gains, and so are worth an exact sum for each amount of energy."""
_RUN_OUT = ("removals", "leavers", "depth", "suffered", "healed", "relief", "filled", "buried", "taken")
_TOO_MANY = 2000
"""Cards that fetch one another can multiply the gains beyond what is worth listing."""


class Change(NamedTuple):
    """What a card gets for good. Cards go by their serial numbers, which a Leader keeps when it awakens."""

    serial: int
    kind: str
    value: int | str
    origin: Hashable = None
    """Given where a card can have the change only once at a time."""


class Gain(NamedTuple):
    endless: int = 0
    """Above 0 where no limit can be put on it."""
    boosts: tuple[int, ...] = ()
    """Amounts of power that each help in one battle."""
    changes: tuple[Change, ...] = ()
    removals: int = 0
    """How many of the other side's cards are put out of action."""
    removable: tuple[int, ...] = ()
    weakened: tuple[int, ...] = ()
    """The cards that are removable if `weakening` takes all their power."""
    weakening: int = 0
    leavers: int = 0
    """How many of the removals could take a card out of a battle."""
    discards: int = 0
    """How many cards of the other side's hand are lost, or cannot be paid for."""
    blocks: int = 0
    shields: int = 0
    """How many hits do no damage."""
    damage: int = 0
    relief: int = 0
    """Life that the other side loses, and gains."""
    suffered: int = 0
    healed: int = 0
    """The same for this side."""
    cards: int = 0
    """Unknown cards for the defender, apart from those that are `taken`."""
    energy: int = 0
    charged: int = 0
    """How many cards come to this side's energy."""
    depth: int = 0
    mill: int = 0
    """How many cards are taken or looked at, of this side's deck and of the other's."""
    taken: int = 0
    """How many of the cards within `depth` this side gets to use."""
    filled: int = 0
    """How many cards come to the other side's hand, apart from those that it draws."""
    buried: int = 0
    """Above 0 where a known card of this side's goes under its deck."""
    readied: int = 0
    """How many attackers attack again."""
    per_attack: tuple["Gain", ...] = ()
    """What is gained once more whenever one does."""
    choices: tuple[tuple["Use", ...], ...] = ()
    """For each further thing that the side may do: the ways of which it can take one."""

    def without_limit(self) -> "Gain":
        """What can be had any number of times has a limit only if it is of a kind that runs out."""
        most: dict[str, Any] = {n: ANY_NUMBER * bool(getattr(self, n)) for n in (*_RUN_OUT, "charged")}
        most.update(removable=self.removable, weakened=self.weakened, weakening=self.weakening * 10**6)
        limited = Gain(changes=tuple(each for each in self.changes if each.origin), **most)
        return limited if self._replace(**most) == limited else ENDLESS


class Use(NamedTuple):
    gain: Gain
    cost: int = 0
    """In energy."""
    quick: bool = False
    """Whether it can be done within a battle."""
    attacker: Piece | None = None
    """The card that attacks."""
    spends: int = 0
    """The combo power of the cards that are given up for it."""


NOTHING, ENDLESS = Gain(), Gain(endless=1)


def total(gains: Iterable[Gain]) -> Gain:
    some = [gain for gain in gains if gain is not NOTHING]
    if len(some) < 2:
        return some[0] if some else NOTHING
    fields: Iterable[Any] = zip(*some, strict=True)
    return Gain._make([sum(each, each[0] * 0) for each in fields])


def one_of(*uses: Use) -> Gain:
    """A choice among those that are worth anything."""
    worthwhile = tuple(use for use in uses if use.attacker or use.gain != NOTHING)
    if len(worthwhile) == 1 and not (worthwhile[0].cost or worthwhile[0].attacker or worthwhile[0].spends):
        return worthwhile[0].gain
    return Gain(choices=(worthwhile,)) if worthwhile else NOTHING


def best_of(gains: Sequence[Gain], count: int) -> Gain:
    """At least as much, in every field, as any `count` of these. None may have `choices`."""
    if count >= len(gains) or not count:
        return total(gains) if count else NOTHING
    whole = total(gains)
    fields: dict[str, Any] = {
        name: sum(sorted(values)[-count:])
        for name, values in zip(Gain._fields, zip(*gains, strict=True), strict=True)
        if isinstance(values[0], int)
    }
    by_rank = zip_longest(*(sorted(gain.boosts, reverse=True) for gain in gains), fillvalue=0)
    boosts = tuple(boost for rank in by_rank for boost in sorted(rank)[-count:] if boost)
    return whole._replace(boosts=boosts, **fields)


@lru_cache(2000)
def _shared(some: tuple[int, ...], others: tuple[int, ...]) -> tuple[int, ...]:
    """The most that two things give together, from what each gives for each amount of energy."""
    return tuple(max(map(add, some[: energy + 1], others[energy::-1])) for energy in range(_ENERGIES))


class Totals:
    """Gains with their choices made, so that each field has the most that any choices could give."""

    def __init__(self) -> None:
        self._found: dict[int, tuple[object, Gain, dict[str, tuple[int, ...]]]] = {}

    def within(self, gain: Gain, energy: int) -> Gain:
        if not gain.choices:
            return gain
        found, priced, costs = [gain._replace(choices=())], [], []
        for uses in gain.choices:
            if not (cost := min(use.cost for use in uses)):
                found.append(self._chosen(uses)[1])
            elif cost <= energy:
                priced.append(self._chosen(uses)[1])
                costs.append(cost)
        most = total([*found, best_of(priced, sum(spent <= energy for spent in accumulate(sorted(costs))))])
        names = [name for name in _PRICED if energy < _ENERGIES and getattr(most, name)]
        exact: dict[str, Any] = {name: self._by_energy(gain, name)[energy] for name in names}
        if len(most.boosts) + len(most.changes) + len(most.per_attack) > _TOO_MANY:
            return ENDLESS
        return most._replace(removable=tuple({*most.removable}), weakened=tuple({*most.weakened}), **exact)

    def depth(self, gain: Gain, energy: int) -> int:
        if energy < _ENERGIES:
            return self._by_energy(gain, "depth")[energy]
        return self.within(gain, energy).depth

    def _by_energy(self, gain: Gain, name: str) -> tuple[int, ...]:
        parts = filter(None, [self._chosen(uses)[2].get(name) for uses in gain.choices])
        return reduce(_shared, parts, (getattr(gain, name),) * _ENERGIES)

    def _chosen(self, uses: tuple[Use, ...]) -> tuple[object, Gain, dict[str, tuple[int, ...]]]:
        if id(uses) not in self._found:
            best, priced = best_of([self.within(use.gain, ANY_NUMBER) for use in uses], 1), {}
            for name in [each for each in _PRICED if getattr(best, each)]:
                ways = [(0,) * use.cost + self._by_energy(use.gain, name) for use in uses]
                priced[name] = tuple(max(way[energy] for way in ways) for energy in range(_ENERGIES))
            self._found[id(uses)] = uses, best, priced
        return self._found[id(uses)]
