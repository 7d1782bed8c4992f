"""Settling a position without playing it out: one side is flattered, and still loses the race."""

from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from referee.core.engine.search import Budget
from referee.core.errors import Missing
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.tools.best.bounds.engine_queries import EngineQueries
from referee.games.fusion_world.tools.best.bounds.race import TooLarge
from referee.games.fusion_world.tools.best.bounds.race_attacker import Catalog, Offense, Way, all_of
from referee.games.fusion_world.tools.best.bounds.race_pooling import Pooling
from referee.games.fusion_world.tools.best.bounds.race_setup import Figures, Known, RaceSetup
from referee.games.fusion_world.tools.best.bounds.race_solver import Races
from referee.games.fusion_world.tools.best.bounds.side_gains import Hope, SideGains
from referee.games.fusion_world.tools.best.condition_forecast import FAR, Forecast
from referee.games.fusion_world.tools.best.reachable_areas import reach_of

_FAR = 5
"""In combos. With a margin beyond this, the other margin decides nothing."""
_CLOSE = 4
"""The most that a quick race is likely to be out by."""


class Outlook(NamedTuple):
    """Guesses at the combos that the attacker has to spare."""

    likely: int = 0
    """If its skills do what it hopes."""
    sure: int = -1
    """If the defender's do."""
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

    def outlook(self, position: Position, before: Outlook) -> Outlook:
        """A margin that would decide nothing is not worked out, but taken from the position `before`."""
        likely, sure = before.likely - 1, before.sure
        if before.likely < _FAR:
            with suppress(Missing, TooLarge):
                likely = self._races.margin(self._likely(self._figures(position, self.attacker)))
                if likely < -_FAR:
                    return Outlook(likely, min(sure, likely))
        with suppress(Missing, TooLarge):
            figures = self._figures(position, self.defender)
            sure = self._races.margin(figures)
            if sure >= -1 and figures.is_bound and self._races.wins(figures, "cards", thorough=False):
                return Outlook(sure, sure, is_won=True)
        return Outlook(max(likely, sure), min(sure, -1))

    def result(self, position: Position, outlook: Outlook) -> bool | None:
        """Whether the attacker can force a win, if a race with every order of attacks proves it."""
        if outlook.likely < 0 and self.is_lost(position):
            return False
        with suppress(Missing, TooLarge):
            if outlook.sure >= -_CLOSE and (figures := self._figures(position, self.defender)).is_bound:
                return self._races.wins(figures, "cards", rationed=True) or None
        return None

    def is_lost(self, position: Position, closely: bool = False) -> bool:
        """Whether it is proved that the attacker cannot force a win. `closely` is far slower."""
        with suppress(Missing, TooLarge):
            figures = self._figures(position, self.attacker)
            most = _CLOSE if closely else -1
            if not figures.is_bound or self._races.margin(self._likely(figures)) > most:
                return False
            with suppress(TooLarge):
                if not (closely or self._races.wins(self._pooling.pooled(figures))):
                    return True
            return not self._races.wins(figures, "pairs" if closely else "split", rationed=True)
        return False

    def hope(self, position: Position, side: str) -> Hope:
        """A side's hope limits what the attacker has, which may limit the hope in turn."""
        forecast, player = Forecast(self._reach, position), position.players[self.attacker]
        if side == self.defender:
            forecast.stays_asleep.add(self.attacker)
        hope = self._gains_of(forecast, side).hope(position)
        if hope.most.endless:
            return hope
        forecast, most = forecast.copy(), hope.most
        lost = most.suffered if side == self.attacker else most.damage
        forecast.limits[self.attacker, "life"] = (player.life or 0) - lost, FAR
        if side == self.attacker and player.markers is not None:
            forecast.limits[side, "markers"] = 0, player.markers + most.energy
        if side == self.attacker and player.total_energy is not None:
            forecast.limits[side, "energy"] = 0, player.total_energy + most.charged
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

    def _figures(self, position: Position, side: str) -> Figures:
        hope = self.hope(position, side)
        return RaceSetup(position, hope, self.unknown_combo, self._catalog, self._known).figures()

    def _likely(self, figures: Figures) -> Figures:
        """With one good way to spend the energy, and all its skills used at once."""
        start = figures.start
        plan = self._catalog.plan(Offense.of(start.then, start.energy, figures.targets))
        attackers = []
        for way in [each for each in plan if each.strike]:
            as_combo = [Way(combo=-way.combo, quick=True)] if way.combo < 0 else []
            attackers.append(self._catalog.option(Way(strike=way.strike), *as_combo))
        whole = all_of([start, *plan])
        return figures._replace(start=whole._replace(combo=max(whole.combo, 0), energy=0, then=(*attackers,)))
