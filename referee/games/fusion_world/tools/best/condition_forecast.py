"""Which conditions are sure to hold, or to fail, for the rest of a turn."""

from collections.abc import Hashable, Iterable

from referee.games.fusion_world.engine.filters import has_tests, players, tally
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position
from referee.games.fusion_world.engine.tasks import Context
from referee.games.fusion_world.schema.conditions import Condition
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.tools.best.reachable_areas import Reach, faces

FAR = 10**6


class Forecast:
    def __init__(self, reach: Reach, position: Position) -> None:
        self.reach, self.position = reach, position
        self.limits: dict[tuple[str, str], tuple[int, int]] = {}
        """What is known of the least and the most that a player's count could be, apart from `reach`."""
        self.stays_asleep: set[str] = set()
        """The players who will not awaken."""

    def copy(self) -> "Forecast":
        twin = Forecast(self.reach, self.position)
        twin.limits, twin.stays_asleep = dict(self.limits), set(self.stays_asleep)
        return twin

    def key(self) -> Hashable:
        """Equal for forecasts of one search that say the same."""
        return tuple([self.holds(test, source) for source, test in self.reach.changing_tests])

    def all_hold(self, tests: Iterable[Condition], source: Piece) -> bool | None:
        """None if they could do either."""
        found = {self.holds(test, source) for test in tests}
        return False if False in found else None if None in found else True

    def holds(self, test: Condition, source: Piece) -> bool | None:
        if test.alternatives:
            found = {self.holds(each, source) for each in test.alternatives}
            return True if True in found else None if None in found else False
        if test.leader and (leader := self.position.players[source.owner].leader):
            return self.reach.is_such(
                [leader] if source.owner in self.stays_asleep else faces(leader), test.leader, source
            )
        if test.this:
            return self.reach.is_such(faces(source), test.this, source)
        if test.count and test.whose != "any":
            low, high = self._span(
                test.count, players(self.position, test.whose, source.owner)[0].name, source
            )
        elif test.cards and all(self._sees_only_known_cards(each, source) for each in test.cards.branches):
            low, high = 0, len(self.reach.of(test.cards, source))
        else:
            return None
        least, most = test.bounds
        if (least is not None and high < least) or (most is not None and low > most):
            return False
        return True if (least is None or low >= least) and (most is None or high <= most) else None

    def _sees_only_known_cards(self, branch: Filter, source: Piece) -> bool:
        """For the attacker, an unknown card fits no description."""
        is_attackers = branch.whose == "you" and source.owner == self.position.turn_player
        return branch.area == "battle" or (is_attackers and has_tests(branch))

    def _span(self, count: str, name: str, source: Piece) -> tuple[int, int]:
        position, reach = self.position, self.reach
        if count == "energy-lead":
            own, other = (self._span("energy", each, source) for each in (name, position.opponent(name)))
            return own[0] - other[1], own[1] - other[0]
        if count == "markers-paid" and not any(position.markers_paid.values()):
            return 0, self._span("markers", source.owner, source)[1] and FAR
        least, most = self.limits.get((name, count), (0, FAR))
        if count not in ("life", "energy", "markers", "drop") or "charge" in position.stack:
            return least, most
        now = tally(position, count, position.players[name], Context(source))
        is_spent = count == "markers" or (count == "life" and name != position.turn_player)
        if not (is_spent or reach.can_fall(name, count)):
            least = now.low
        if not (count == "drop" or reach.can_rise(name, count)):
            most = min(now.high, FAR)
        return least, most
