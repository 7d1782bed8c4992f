"""Settling a position without playing it out: one side is flattered, and still loses the race."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from referee.core.engine.search import Budget
from referee.core.errors import Missing
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.tools.best.bounds.engine_queries import EngineQueries
from referee.games.fusion_world.tools.best.bounds.race import (
    LIFE,
    MOST_BITS,
    Axis,
    Guard,
    Race,
    Terms,
    TooLarge,
    size,
)
from referee.games.fusion_world.tools.best.bounds.race_attacker import Catalog, Offense, Way, all_of
from referee.games.fusion_world.tools.best.bounds.race_pooling import Pooling
from referee.games.fusion_world.tools.best.bounds.race_setup import Figures, Known, RaceSetup
from referee.games.fusion_world.tools.best.bounds.side_gains import Hope, SideGains
from referee.games.fusion_world.tools.best.condition_forecast import FAR, Forecast
from referee.games.fusion_world.tools.best.reachable_areas import reach_of

FAR_BEHIND = -30
"""The lowest margin that is told from those below it."""
_SOON = 3
"""How many more cards the attacker's Drop is likely to have when a skill counts them."""
_CLOSE = 4
"""The most that the attacker is likely to waste, because a combo cannot be split."""
_FIRST_RATION, _RATION_PER_RACE = 10_000, 6
"""In decisions of a race."""
_SMALL, _ROOMY = 30_000, 8
"""A race serves for a smaller one if it has so few points, or at most so many times as many."""


class Outlook(NamedTuple):
    """Margins against all that the defender can hope for, in combos that the attacker has to spare."""

    likely: int = 0
    """If the attacker's skills do what it hopes."""
    sure: int = FAR_BEHIND
    is_won: bool = False
    """Whether the win is proved."""


class Bounds:
    """It is asked at a player's decision in the Main Phase or a battle."""

    def __init__(self, position: Position, unknown_combo: int, budget: Budget) -> None:
        self.unknown_combo = unknown_combo
        self.attacker, self.defender = position.turn_player, position.opponent(position.turn_player)
        self._reach, self._engine, self._catalog = reach_of(position), EngineQueries(position), Catalog()
        self._gains: dict[Hashable, SideGains] = {}
        self._known: dict[Hashable, Known] = {}
        self._pooling = Pooling(self._catalog)
        self._races = Races(budget)

    def outlook(self, position: Position, likely: int | None = None) -> Outlook:
        """`likely` is worked out unless it is given."""
        try:
            hope = self.hope(position, self.defender)
            figures = self._figures(position, hope)
            sure = self._races.margin(figures)
            if sure >= 0 and not self._races.wins(figures, in_change=False, thorough=False):
                sure = -1
            if sure >= 0 and not hope.most.endless:
                return Outlook(sure, sure, is_won=True)
            if likely is None:
                figures = self._figures(position, self.hope(position, self.attacker, soon=True), hope)
                likely = self._races.margin(self._likely(figures))
            return Outlook(max(likely, sure), sure)
        except (Missing, TooLarge):
            return Outlook()

    def is_lost(self, position: Position, closely: bool = False) -> bool:
        """Whether it is proved that the attacker cannot force a win. `closely` is far slower."""
        try:
            hope = self.hope(position, self.attacker)
            if hope.most.endless:
                return False
            figures = self._figures(position, hope)
            margin = self._races.margin(self._likely(figures))
            if closely:
                return margin <= _CLOSE and not self._races.wins(figures, in_change=False, rationed=True)
            if margin >= 0:
                return False
            with suppress(TooLarge):
                if not self._races.wins(self._pooled(figures)):
                    return True
            return not self._races.wins(figures, rationed=True)
        except (Missing, TooLarge):
            return False

    def hope(self, position: Position, side: str, soon: bool = False) -> Hope:
        """A side's hope limits the attacker's life and hand, which may limit the hope in turn."""
        forecast, player = Forecast(self._reach, position), position.players[self.attacker]
        if side == self.defender:
            forecast.stays_asleep.add(self.attacker)
        if soon and player.drop.size is not None:
            forecast.limits[self.attacker, "drop"] = 0, player.drop.size + _SOON
        hope = self._gains_of(forecast, side).hope(position)
        if hope.most.endless and not soon:
            return hope
        forecast, most = forecast.copy(), hope.most
        lost = most.suffered if side == self.attacker else most.damage
        forecast.limits[self.attacker, "life"] = (player.life or 0) - lost, FAR
        if side == self.attacker and not hope.awakens:
            forecast.stays_asleep.add(side)
        if side == self.defender and player.hand.size is not None:
            gained = most.mill + most.filled + most.damage + hope.gains.others_draws(position)
            forecast.limits[self.attacker, "hand"] = 0, player.hand.size + gained
        gains = self._gains_of(forecast, side)
        return hope if gains is hope.gains else gains.hope(position)

    def _gains_of(self, forecast: Forecast, side: str) -> SideGains:
        if (key := (side, forecast.key())) not in self._gains:
            self._gains[key] = SideGains(forecast, self._engine, side)
        return self._gains[key]

    def _figures(self, position: Position, *hopes: Hope) -> Figures:
        return RaceSetup(position, hopes, self._catalog, self._known).figures(self.unknown_combo)

    def _pooled(self, figures: Figures) -> Figures:
        blockers = sum(n for axis, n in figures.stock.items() if isinstance(axis, Guard) and axis.blocks)
        return figures._replace(start=self._pooling.pooled(figures.start, len(figures.targets), blockers))

    def _likely(self, figures: Figures) -> Figures:
        """With one good way to spend the energy, and all its skills used at once."""
        start = figures.start
        plan = self._catalog.plan(Offense.of(start.then, start.energy, figures.targets))
        attackers = [
            self._catalog.option(
                Way(strike=way.strike), *[Way(combo=-way.combo, quick=True)] * (way.combo < 0)
            )
            for way in plan
            if way.strike
        ]
        whole = all_of([start, *plan])
        return figures._replace(
            start=whole._replace(combo=max(whole.combo, 0), energy=0, then=tuple(attackers))
        )


class Races:
    """The races of one search. One that is solved answers for many positions."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._ration: float = _FIRST_RATION
        self._races: dict[Terms, list[Race]] = {}

    def margin(self, figures: Figures) -> int:
        """A quick guess at the combos that the attacker has to spare."""
        holds, held = self._solve(figures, in_change=True, thorough=False, rationed=False)
        return max(held - holds.index(False), FAR_BEHIND) if False in holds else FAR_BEHIND

    def wins(
        self, figures: Figures, in_change: bool = True, thorough: bool = True, rationed: bool = False
    ) -> bool:
        """For the attacker. Races that are `rationed` share one allowance of work, as any could take all."""
        holds, held = self._solve(figures, in_change, thorough, rationed)
        return not holds[held]

    def _solve(
        self, figures: Figures, in_change: bool, thorough: bool, rationed: bool
    ) -> tuple[list[bool], int]:
        """Whether the defender holds against each number of the smallest combos, and the number there is."""
        start, now, targets = figures.start, figures.now, figures.targets
        offense = Offense.of(start.then, start.energy, targets[start.removals :])
        stock, room = figures.stock.copy(), _room(figures, offense)
        if in_change:
            stock[1] = start.combo
            room[1] = (
                start.combo + sum([each.combo for each in offense.options]) - FAR_BEHIND * (not thorough)
            )
        elif thorough:
            stock[1], stock[2] = start.singles, start.pairs
            room[1] = start.singles + sum([each.singles for each in offense.options])
            room[2] = start.pairs + sum([each.pairs for each in offense.options])
        else:
            stock.update(figures.combos)
            room.update([*figures.combos, *(each.combo for each in offense.options if each.combo)])
        race = self._race(Terms(figures.unknown, figures.awakening, in_change, thorough), room)
        self._ration += _RATION_PER_RACE
        race.allowance = self._ration if rationed else inf
        decisions = {"block": race.block, "offense": race.offense, "defense": race.defense}
        try:
            safe = decisions[figures.stage](offense, now) if now else race.main(offense)
        finally:
            self._ration = min(self._ration, race.allowance)
        safe = race.before(start._replace(combo=0, pairs=0), targets, safe)
        return race.along(safe, stock, 1), stock[1]

    def _race(self, terms: Terms, room: Counter[Axis]) -> Race:
        most = max(_SMALL * (not terms.thorough), _ROOMY * size(room))
        for race in self._races.get(terms, ()):
            if race.size <= most and room <= race.room:
                break
        else:
            race = Race(terms, room, self.budget)
            self._races.setdefault(terms, []).append(race)
        if (
            sum([each.bits for races in self._races.values() for each in races if each is not race])
            > MOST_BITS / 3
        ):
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
        room[Guard(figures.unknown)] += room[LIFE] * per_life + (
            figures.awakening.cards if figures.awakening else 0
        )
    return room
