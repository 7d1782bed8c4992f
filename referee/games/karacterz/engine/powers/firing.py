"""A power at the moment when it fires."""

from dataclasses import dataclass

from referee.core.engine.ledger import Step
from referee.games.karacterz.engine.actions import Action, Use
from referee.games.karacterz.engine.fighters.bonuses import Multiple
from referee.games.karacterz.engine.fighters.totals import multiple, totals
from referee.games.karacterz.engine.position import Player, Table


@dataclass(slots=True)
class Firing:
    table: Table
    holder: Player
    use: Use
    step: Step
    """Where the breakdown tells of it."""
    action: Action | None = None
    """The holder's own, if the power is a part of one."""
    other: str = ""
    """The opponent concerned."""
    cause: Action | None = None
    """The attack that set it off."""

    def times(self, other: str) -> Multiple:
        """What its `per` comes to, with that player as its target."""
        item, power, _, has = self.use
        has = has or totals(self.table, self.holder)
        return multiple(self.table, self.holder, item, power, has, other, self.cause)
