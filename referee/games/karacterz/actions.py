"""An action on its way through a turn."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.core.engine.ledger import Step
from referee.core.errors import Key
from referee.games.karacterz.schema.board import Play
from referee.games.karacterz.schema.powers import Attack, Power
from referee.games.karacterz.schema.terms import Basic
from referee.games.karacterz.state import Fighter, Force, Item, Part, Slot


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
    title = ""
    kind = "boost"
    """Or attack, or block. A power that neither attacks nor blocks goes with the boosts."""
    slot: Slot = ()
    step: Step | None = None
    is_activate = False
    is_repeat = False
    offer: Offer | None = None
    basic: Basic | None = None
    card: Item | None = None
    """The combat card played."""

    form = type = target = ""
    attack: Attack | None = None
    modifiers: Sequence[tuple[Item, Power]] = ()
    """Its own powers that shape it."""
    first_strike = ""
    """The card that gives it First Strike."""
    delayed = ""
    """Why its First Strike does not count."""
    escapes_blocks = False
    betrays = False
    struck = False
    blocked_by: Sequence[Force] = ()
    dealt = 0

    def __init__(self, fighter: Fighter, play: Play | None, at: Key) -> None:
        self.fighter = fighter
        self.play = play
        self.at = at
        self.number = len(fighter.actions) + 1
        self.uses: list[Use] = []
        """The equipped cards' powers used, those added with `with` last."""
        self.paid: list[str] = []
        self.extras: list[Part] = []
        """Bonuses for this attack alone."""
        self.afterwards: list[Use] = []

    @property
    def powers(self) -> list[Power]:
        powers = list(self.card.card.all_powers) if self.card else []
        return powers + [use.power for use in self.uses] if self.uses else powers

    @property
    def deals_damage(self) -> bool:
        """Whether it deals damage as it is played. A trigger finds its own target later."""
        on_card = self.card.card.all_powers if self.card else ()
        return any(
            [power.damage for power in on_card if "always" in power.when]
            + [use.power.damage for use in self.uses]
        )

    def is_by(self, item: Item) -> bool:
        return item is self.card or any(use.item is item for use in self.uses)
