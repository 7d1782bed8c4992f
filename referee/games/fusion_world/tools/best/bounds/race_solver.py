"""Putting a position's figures to a race that has room for them, and reading the answer off it."""

from collections import Counter
from math import inf

from referee.core.engine.search import Budget
from referee.games.fusion_world.tools.best.bounds.race import LIFE, Axis, Combos, Guard, Race, Terms, size
from referee.games.fusion_world.tools.best.bounds.race_attacker import Offense
from referee.games.fusion_world.tools.best.bounds.race_setup import Figures

_LIFE_IN_COMBOS = 4
_FIRST_RATION, _RATION_PER_RACE = 40_000, 10
"""In decisions of a race."""
_SMALL, _ROOMY = 30_000, 8
"""A race serves for a smaller one if it has so few points, or at most so many times as many."""
_KEPT_BITS = 150_000_000


class Races:
    """The races of one search. One that is solved answers for many positions."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._ration: float = _FIRST_RATION
        self._races: dict[Terms, list[Race]] = {}

    def margin(self, figures: Figures) -> int:
        """A quick guess at the combos that the attacker has to spare, or below 0, that the defender has."""
        stock = figures.stock.copy()
        for axis in figures.stock:  # Fewer kinds of card make a far smaller race.
            if isinstance(axis, Guard) and axis == Guard(axis.combo) and axis.combo > max(figures.unknown, 2):
                count = stock.pop(axis)
                stock.update({Guard(2): axis.combo // 2 * count, Guard(1): axis.combo % 2 * count})
        race, safe, stock = self._solve(figures._replace(stock=stock), "split", False, rationed=False)
        margin = -1
        while stock[1] >= 0 and not race.has(safe, stock):
            stock[1], margin = stock[1] - 1, margin + 1
        if margin >= 0:
            return margin
        guards = sorted(axis for axis in stock.elements() if isinstance(axis, Guard))
        losses: list[Axis] = [*guards, *[LIFE] * stock[LIFE]]
        for axis in losses:
            if not race.has(safe, {**stock, 1: stock[1] + 1}):
                return margin
            stock[axis] -= 1
            margin -= (axis.combo or 2) if isinstance(axis, Guard) else _LIFE_IN_COMBOS
            if not race.has(safe, stock):
                return margin + 1
        return margin - _LIFE_IN_COMBOS

    def wins(
        self, figures: Figures, combos: Combos = "split", thorough: bool = True, rationed: bool = False
    ) -> bool:
        """For the attacker. Races that are `rationed` share one allowance of work, as any could take all."""
        race, safe, stock = self._solve(figures, combos, thorough, rationed)
        return not race.has(safe, stock)

    def _solve(
        self, figures: Figures, combos: Combos, thorough: bool, rationed: bool
    ) -> tuple[Race, int, Counter[Axis]]:
        """A race, the points at which the defender holds, and the point that these figures are."""
        start, now, targets = figures.start, figures.now, figures.targets
        offense = Offense.of(start.then, start.energy, targets[start.removals :])
        stock, room = figures.stock.copy(), _room(figures, offense)
        if combos == "split":
            stock[1] = start.combo
            room[1] = start.combo + sum([each.combo for each in offense.options]) + (not thorough)
        elif combos == "pairs":
            stock[1], stock[2] = start.singles, start.pairs
            room[1] = start.singles + sum([each.singles for each in offense.options])
            room[2] = start.pairs + sum([each.pairs for each in offense.options])
        else:
            stock.update(figures.combos)
            room.update([*figures.combos, *(each.combo for each in offense.options if each.combo)])
        race = self._race(Terms(figures.unknown, figures.awakening, combos, thorough), room)
        self._ration += _RATION_PER_RACE
        race.allowance = self._ration if rationed else inf
        decisions = {"block": race.block, "offense": race.offense, "defense": race.defense}
        try:
            safe = decisions[figures.stage](offense, now) if now else race.main(offense)
        finally:
            self._ration = min(self._ration, race.allowance)
        return race, race.before(start._replace(combo=0, pairs=0), Offense((), 0, targets), safe), stock

    def _race(self, terms: Terms, room: Counter[Axis]) -> Race:
        most = max(_SMALL * (not terms.thorough), _ROOMY * size(room))
        for race in self._races.get(terms, ()):
            if race.size <= most and room <= race.room:
                break
        else:
            race = Race(terms, room, self.budget)
            self._races.setdefault(terms, []).append(race)
        if sum([each.bits for some in self._races.values() for each in some]) - race.bits > _KEPT_BITS:
            self._races = {terms: [race]}
        return race


def _room(figures: Figures, offense: Offense) -> Counter[Axis]:
    """The most that each of the defender's axes can come to."""
    room = figures.stock.copy()
    if any(each.blocks for each in figures.targets):
        for axis, count in figures.stock.items():
            if isinstance(axis, Guard) and axis.blocks and axis.combo:
                room[Guard(axis.combo)] += count
    if figures.unknown:
        strikes = offense.strikes() | {figures.now} if figures.now else offense.strikes()
        per_life = max([1, *(each.cards for each in strikes if each.cards > each.damage)])
        room[Guard(figures.unknown)] += room[LIFE] * per_life
    room.update(map(Guard, figures.awakening.cards if figures.awakening else ()))
    return room
