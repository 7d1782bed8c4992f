"""The attacker's options as one pool of combo power, from which each attack, removal or discard is bought.

For each basket of such things, a knapsack gives the most power that the energy could leave beside it. One
more thing costs what it takes off that figure. That is no worse for the attacker than its cards are, and
leaves dozens of orders to try where they would leave millions.
"""

from functools import cache

from referee.games.fusion_world.tools.best.bounds.race import Guard, TooLarge
from referee.games.fusion_world.tools.best.bounds.race_attacker import Catalog, Option, Way
from referee.games.fusion_world.tools.best.bounds.race_setup import Figures

_MOST_BASKETS, _MOST_THINGS = 400, 50
_BASE = 2**16
_Basket = int
"""How many there are of each thing, as one digit each in `_BASE`, so that adding two joins them."""
_Plans = dict[_Basket, dict[int, int]]
"""For each basket, and each net cost in energy: the most combo power that can go with it."""
_REMOVAL, _DISCARD, _DAMAGE = 1, _BASE, _BASE**2


class Pooling:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        ways = Way(removals=1, quick=True), Way(discards=1, quick=True), Way(damage=1, quick=True)
        self._things: dict[Way, _Basket] = dict(zip(ways, (_REMOVAL, _DISCARD, _DAMAGE), strict=True))
        self._pool, self._plans = cache(self._pool_of), cache(self._plans_of)

    def pooled(self, figures: Figures) -> Figures:
        start, targets = figures.start, len(figures.targets)
        blockers = sum(n for axis, n in figures.stock.items() if isinstance(axis, Guard) and axis.blocks)
        # Every attack pays here for what it lacks of a hit, which one that is blocked need not.
        lacks = max([0, *(1 - strike.lead for option in start.then for strike in option.strikes)])
        options = tuple(sorted(start.then, key=lambda option: (option.cost > 0, -option.energy, option.rank)))
        combo, purchases = self._pool(options, start.energy, max(targets - start.removals, 0))
        combo += start.combo + blockers * lacks
        return figures._replace(start=start._replace(combo=combo, energy=0, pairs=0, then=purchases))

    def _pool_of(
        self, options: tuple[Option, ...], energy: int, targets: int
    ) -> tuple[int, tuple[Option, ...]]:
        """The power that there is with nothing bought, and what can be bought first."""
        plans: _Plans = {0: {0: 0}}
        most = limit = energy + sum(each.energy for each in options)
        for option in options:
            limit -= option.energy
            plans = _joined(plans, self._plans(option, most, targets), limit, targets)
        pools: dict[_Basket, int] = {}
        for basket, by_cost in plans.items():
            self._spread(pools, basket, max(by_cost.values()))

        @cache
        def purchases(basket: _Basket) -> tuple[Option, ...]:
            if sum(basket // thing % _BASE for thing in self._things.values()) > _MOST_THINGS:
                raise TooLarge  # The race goes a level deeper for each.
            ways = [
                way._replace(combo=pools[basket + thing] - pools[basket], then=purchases(basket + thing))
                for way, thing in self._things.items()
                if basket + thing in pools
            ]
            return (self.catalog.option(*ways),) if ways else ()

        return pools[0], purchases(0)

    def _spread(self, pools: dict[_Basket, int], basket: _Basket, combo: int) -> None:
        """What can go with a basket can go with any part of it."""
        waiting = [basket]
        while waiting:
            if (part := waiting.pop()) not in pools or pools[part] < combo:
                pools[part] = combo
                waiting += [part - thing for thing in self._things.values() if part // thing % _BASE]
            if len(pools) > _MOST_BASKETS:
                raise TooLarge

    def _plans_of(self, option: Option, energy: int, targets: int) -> _Plans:
        plans: _Plans = {0: {0: 0}}
        for way in option.ways:
            for basket, by_cost in self._plans_with(way, energy, targets).items():
                known = plans.setdefault(basket, {})
                known.update({cost: max(combo, known.get(cost, combo)) for cost, combo in by_cost.items()})
        return plans

    def _plans_with(self, way: Way, energy: int, targets: int) -> _Plans:
        basket = min(way.removals, targets) * _REMOVAL + way.discards * _DISCARD + way.damage * _DAMAGE
        cost = way.cost - way.energy
        plans = {basket: {cost: way.combo}}
        if strike := way.strike:
            # An attack is one that just hits. What it has beyond that can go to any other.
            thing = self._things.setdefault(Way(strike=strike._replace(lead=1)), _BASE ** len(self._things))
            plans[basket + thing] = {cost: way.combo + strike.lead - 1}
        for option in way.then:
            plans = _joined(plans, self._plans(option, energy, targets), energy, targets)
        return plans


def _joined(some: _Plans, others: _Plans, energy: int, targets: int) -> _Plans:
    """Each plan of the one with each of the other, as far as the energy goes."""
    plans: _Plans = {}
    for more, extras in others.items():
        for basket, by_cost in some.items():
            wasted = max((basket + more) % _BASE - targets, 0)
            found = plans.setdefault(basket + more - wasted * _REMOVAL, {})
            for extra_cost, extra in extras.items():
                for cost, combo in by_cost.items():
                    due = cost + extra_cost
                    if due <= energy and (due not in found or found[due] < combo + extra):
                        found[due] = combo + extra
    plans = {basket: by_cost for basket, by_cost in plans.items() if by_cost}
    if len(plans) > _MOST_BASKETS:
        raise TooLarge
    return plans
