"""A turn's attacks on a Leader as bare figures, which can be solved far faster than the cards can be played.

Power is counted in units of the smallest combo. What both sides hold is a point in a small grid, with an
axis for life and one for each kind of card. A set of such points is an `int` with a bit for each, so that
one shift spends a card in every hand at once. A solved race thus answers for every hand that a search meets.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from math import inf, prod
from typing import Literal, NamedTuple

from referee.core.engine.search import Budget
from referee.games.fusion_world.tools.best.bounds.race_attacker import Offense, Option, Strike, Way

LIFE, FRONT = "life", "front"
"""The axes for the defender's life, less one, and for a Leader that has yet to awaken."""
_MOST_BITS, _MOST_POINTS, _KEPT_BATTLES = 600_000_000, 1_000_000, 8


class Guard(NamedTuple):
    """A kind of card that the defender can spend."""

    combo: int
    blocks: bool = False
    stops: bool = False
    """Whether it ends a battle, whatever has been added."""
    only_exposed: bool = False
    """Whether it blocks or stops only an attacker that is exposed."""


Axis = Guard | int | str
"""A number stands for the attacker's combos of that power."""
Points = int
"""A set of points. Unless it says otherwise, it is of those at which the defender survives."""


Combos = Literal["split", "pairs", "cards"]
"""Whether the attacker's combos can be split at will, into singles and pairs, or not at all."""


class Awakening(NamedTuple):
    lives: range
    """With how much life the defender can do it."""
    power: int
    cards: tuple[int, ...]
    """The combo power of those that it draws."""
    cost: int
    """In life."""


class Terms(NamedTuple):
    unknown: int
    """The combo power of a card from the deck or from life."""
    awakening: Awakening | None
    combos: Combos
    thorough: bool
    """Whether the attacker tries everything. If not, a few orders are tried."""

    @property
    def may_waive_hits(self) -> bool:
        """A hit can help the defender, so only an attacker that is flattered may do without one."""
        return self.thorough and self.combos != "cards"


class TooLarge(Exception):
    """The race would take too much memory or time."""


def size(room: Mapping[Axis, int]) -> int:
    return prod([most + 1 for most in room.values()])


class Race:
    """Its public methods give the safe points at each decision of a turn."""

    def __init__(self, terms: Terms, room: Counter[Axis], budget: Budget) -> None:
        """`room` has the most that each axis can come to."""
        self.terms, self.room, self.budget, self.size = terms, +room, budget, size(room)
        if self.size > _MOST_POINTS:
            raise TooLarge
        self._all, self._stride, stride = (1 << self.size) - 1, Counter[Axis](), 1
        for axis, most in self.room.items():
            self._stride[axis], stride = stride, stride * (most + 1)
        self._with = cache(self._at_least)
        self._guards = sorted((axis for axis in self.room if isinstance(axis, Guard)), reverse=True)
        self._plain = [each for each in self._guards if each == Guard(each.combo)]
        self._blockers = [each for each in self._guards if each.blocks]
        self._goes_first = cache(lambda a, b: a.goes_first(b, bool(self._blockers), terms.combos == "split"))
        self.allowance: float = inf
        """How many more decisions it may solve. Those that it has are kept for the next question."""
        self._strikes: set[Strike] = set()
        self._solved: dict[object, Points] = {}
        self._defenses = lru_cache(_KEPT_BATTLES)(self._by_lead)

    @property
    def bits(self) -> int:
        return self.size * (len(self._solved) + 30 * _KEPT_BATTLES)

    def has(self, points: Points, stock: Mapping[Axis, int]) -> bool:
        return points >> sum([self._stride[axis] * count for axis, count in stock.items()]) & 1 == 1

    def main(self, offense: Offense) -> Points:
        if (safe := self._solved.get(offense)) is None:
            safe = self._all
            for way, rest in offense.ways(self._first(offense)):
                after = self.block(rest, way.strike, self.terms.thorough) if way.strike else self.main(rest)
                safe &= self.before(way, offense, after)
            self._keep(offense, safe)
        return safe

    def block(self, offense: Offense, strike: Strike, quick: bool = True) -> Points:
        """Without `quick`, the attacker does nothing in this battle but add the combos that it holds."""
        if not self._blockers:
            return self.offense(offense, strike, quick)
        if (safe := self._solved.get(key := ("block", offense, strike, quick))) is None:
            blocked = self._for_one_of(self._blockers, strike, self.main(offense))
            safe = self.offense(offense, strike, quick) | blocked
            for way, rest in (ways := self._quick_ways(offense) if self.terms.thorough else []):
                safe &= self.before(way, offense, self.block(rest, strike))
            if ways:
                self._keep(key, safe)
        return safe

    def offense(self, offense: Offense, strike: Strike, quick: bool = True) -> Points:
        if (safe := self._solved.get(key := ("offense", offense, strike, quick))) is None:
            if ("combos", offense, strike) not in self._solved:
                self._add_combos(offense, strike)
            safe = self._solved["combos", offense, strike]
            for way, rest in (ways := self._quick_ways(offense) if quick else []):
                safe &= self.before(way, offense, self.offense(rest, strike))
            if ways:
                self._keep(key, safe)
        return safe

    def defense(self, offense: Offense, strike: Strike) -> Points:
        by_lead = self._defenses(offense, strike._replace(lead=0))
        safe = by_lead[min(max(strike.lead, 0), len(by_lead) - 1)]
        return safe & self.main(offense) if self.terms.may_waive_hits else safe

    def before(self, way: Way, offense: Offense, safe: Points) -> Points:
        """From the points that are safe after what the attacker does, those that are safe before it."""
        for _ in range(way.discards):
            safe = self._less_the_best(self._plain, safe)
        for target in reversed(offense.targets[: way.removals]):
            # A Blocker and a better combo may both be within reach. This is no better than losing either.
            safe = self._less_the_best([each for each in self._plain if each.combo <= target.combo], safe)
            blockers = [each for each in self._blockers if target.blocks and each.combo <= target.combo]
            safe = self._less_the_best(blockers, safe, keeps_combo=True)
        if way.damage:
            safe = self._hit(safe, way.damage, 0)
        if self.terms.combos == "split":
            return self._paid(safe, 1, -way.combo) >> self._stride[1] * max(way.combo, 0)
        if self.terms.combos == "cards":
            return safe >> self._stride[way.combo]
        # Where the card that is due has been spent already, others stand in for it.
        for _ in range(-way.singles):
            safe = self._paid(safe, 1, 1, otherwise=self._paid(safe, 2, 1))
        for _ in range(-way.pairs):
            safe = self._paid(safe, 2, 1, otherwise=self._paid(safe, 1, 2))
        return safe >> self._stride[1] * max(way.singles, 0) + self._stride[2] * max(way.pairs, 0)

    def _paid(self, safe: Points, combo: int, count: int, otherwise: Points | None = None) -> Points:
        """Before the attacker gives up some combos. Without them it cannot go on, unless `otherwise`."""
        if count <= 0:
            return safe
        able = self._with(combo, count)
        unable = self._all ^ able if otherwise is None else otherwise & ~able
        return safe << self._stride[combo] * count & able | unable

    def _first(self, offense: Offense) -> Iterable[Option]:
        self._strikes |= offense.strikes()
        if not self.terms.thorough:
            return offense.likely_first()
        options = set(offense.options)
        return [option for option in options if not any(self._goes_first(each, option) for each in options)]

    def _quick_ways(self, offense: Offense) -> list[tuple[Way, Offense]]:
        options = {each for each in offense.options if each.is_quick}
        return [(way, rest) for way, rest in offense.ways(options) if way.quick] if options else []

    def _add_combos(self, offense: Offense, strike: Strike) -> None:
        """Solve the attacker's choice of combos, for each lead that such an attack has been seen to have."""
        by_lead = self._defenses(offense, strike._replace(lead=0))
        strikes = [strike, *(each for each in self._strikes if each[1:] == strike[1:])]
        top, least = len(by_lead) - 1, min(strikes).lead
        combos = [axis for axis in self.room if isinstance(axis, int)]
        cards = [(combo, self._stride[combo], self._all ^ self._with(combo, 1)) for combo in combos]
        found = dict.fromkeys(range(top, top + max(combos, default=0) + 1), by_lead[top])
        for lead in range(top - 1, least - 1, -1):
            safe = by_lead[lead if lead > 0 else 0]
            for combo, stride, has_none in cards:
                safe &= found[lead + combo] << stride | has_none
            found[lead] = safe
        if_it_fails = self.main(offense) if self.terms.may_waive_hits else self._all
        for each in strikes:
            self._keep(("combos", offense, each), found[min(each.lead, top)] & if_it_fails)

    def _by_lead(self, offense: Offense, strike: Strike) -> list[Points]:
        """The Defense Step, for each lead from 0. The last stands for all that are greater."""
        self.budget.check()
        after, awakening = self.main(offense), self.terms.awakening
        stoppers = [each for each in self._guards if each.stops]
        anyway = self._hit(after, strike.damage, strike.cards) | self._for_one_of(stoppers, strike, after)
        cards = [(each.combo, self._stride[each], self._with(each, 1)) for each in self._guards if each.combo]
        held = [after]
        while held[-1]:
            lead = len(held)
            safe = after & ~self._with(FRONT, 1) if awakening and lead <= awakening.power else 0
            for combo, stride, has_one in cards:
                safe |= held[lead - combo if lead > combo else 0] << stride & has_one
            held.append(safe)
        found = [anyway | each for each in held]
        if not awakening:
            return found
        shift = self._stride[FRONT] + self._shift(awakening.cost, awakening.cards)
        able = self._with(LIFE, awakening.lives.start - 1) & ~self._with(LIFE, awakening.lives.stop - 1)
        able &= self._with(FRONT, 1)
        return [each | _shifted(each, shift) & able for each in found]

    def _hit(self, safe: Points, damage: int, cards: int) -> Points:
        return _shifted(safe, self._shift(damage, [self.terms.unknown] * cards)) & self._with(LIFE, damage)

    def _shift(self, life: int, cards: Iterable[int]) -> int:
        """For life that the defender loses, and the combos that it gains."""
        return life * self._stride[LIFE] - sum([self._stride[Guard(each)] for each in cards])

    def _for_one_of(self, guards: list[Guard], strike: Strike, safe: Points) -> Points:
        found = 0
        for each in guards:
            if strike.exposed or not each.only_exposed:
                found |= safe << self._stride[each] & self._with(each, 1)
        return found

    def _less_the_best(self, guards: list[Guard], safe: Points, keeps_combo: bool = False) -> Points:
        found, others = 0, self._all
        for each in guards:
            shift = self._stride[each] - keeps_combo * self._stride[Guard(each.combo)]
            found |= _shifted(safe, shift) & self._with(each, 1) & others
            others &= ~self._with(each, 1)
        return found | safe & others

    def _at_least(self, axis: Axis, count: int) -> Points:
        """The points that have so much on an axis."""
        if not 0 < count <= self.room[axis]:
            return 0 if count > 0 else self._all
        period = self._stride[axis] * (self.room[axis] + 1)
        points = (1 << period) - (1 << self._stride[axis] * count)
        while period < self.size:
            points, period = points | points << period, 2 * period
        return points & self._all

    def _keep(self, key: object, points: Points) -> None:
        self._solved[key] = points
        self.allowance -= 1
        if self.allowance < 0:
            raise TooLarge
        if self.bits > _MOST_BITS:
            self._solved.clear()
            raise TooLarge


def _shifted(points: Points, shift: int) -> Points:
    return points << shift if shift >= 0 else points >> -shift
