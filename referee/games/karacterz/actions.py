"""An action on its way through a turn."""

from typing import NamedTuple

from referee.core.errors import Key
from referee.core.ledger import Step
from referee.games.karacterz.board import Play
from referee.games.karacterz.powers import Attack, Power
from referee.games.karacterz.state import Fighter, Force, Item, Part, Slot
from referee.games.karacterz.terms import Basic


class Use(NamedTuple):
    """A power being used, with the play that holds its choices."""

    item: Item
    power: Power
    play: Play | None = None
    at: Key = ()


class Offer(NamedTuple):
    """A follow-up that a power has opened in this turn."""

    item: Item
    power: Power
    targets: list[str]
    """The players whose attack or block opened it."""
    automatic: bool


class Action:
    def __init__(self, fighter: Fighter, play: Play | None, at: Key) -> None:
        self.fighter = fighter
        self.play = play
        self.at = at
        self.number = len(fighter.actions) + 1
        self.title = ""
        self.kind = "boost"
        """"attack", "block" or "boost". A power that neither attacks nor blocks goes with the boosts."""
        self.slot: Slot = ()
        self.step: Step | None = None
        self.is_activate = False
        self.is_repeat = False
        self.offer: Offer | None = None

        self.basic: Basic | None = None
        self.card: Item | None = None
        """The combat card played."""
        self.uses: list[Use] = []
        """The equipped cards' powers used, those added with `with` last."""
        self.paid: list[str] = []

        self.form = self.type = self.target = ""
        self.attack: Attack | None = None
        self.modifiers: list[tuple[Item, Power]] = []
        """Its own powers that shape it."""
        self.extras: list[Part] = []
        """Bonuses for this attack alone."""
        self.afterwards: list[Use] = []
        self.first_strike = ""
        """The card that gives it First Strike."""
        self.escapes_blocks = False
        self.betrays = False
        self.struck = False
        self.blocked_by: list[Force] = []
        self.dealt = 0

    @property
    def powers(self) -> list[Power]:
        powers = list(self.card.card.all_powers) if self.card else []
        return powers + [use.power for use in self.uses] if self.uses else powers

    @property
    def deals_damage(self) -> bool:
        """Whether it deals damage as it is played. A trigger finds its own target later."""
        used = [use.power for use in self.uses]
        return any(power.damage and ("always" in power.when or power in used) for power in self.powers)

    def is_by(self, item: Item) -> bool:
        return item is self.card or any(use.item is item for use in self.uses)
