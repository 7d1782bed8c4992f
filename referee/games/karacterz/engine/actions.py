"""An action on its way through a turn."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from referee.core.errors import Key
from referee.games.karacterz.engine.fighters.bonuses import Multiple, Part, Totals
from referee.games.karacterz.engine.moves import Play
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.powers.lasting import Effect, Slot
from referee.games.karacterz.schema.keywords import UNNAMED, Basic
from referee.games.karacterz.schema.parts import Attack
from referee.games.karacterz.schema.powers import Power


class Use(NamedTuple):
    """A power being used, with the play that holds its choices."""

    item: Item
    power: Power
    play: Play | None = None
    totals: Totals | None = None
    """Where several powers are set off at once: the holder's totals before any of them."""

    @property
    def at(self) -> Key:
        return self.play.at if self.play else self.item.at


class Due(NamedTuple):
    """One effect of a power, which waits for the end of the step."""

    what: str
    receiver: str
    giver: str
    use: Use
    phase: str
    effect: Effect | None = None
    times: Multiple = (1, "")


class Offer(NamedTuple):
    """A follow-up that a power has opened in this turn."""

    item: Item
    power: Power
    targets: tuple[str, ...]
    """The players whose attack or block opened it."""
    automatic: bool


@dataclass(eq=False, slots=True)
class Action:
    """It is filled in as it is declared and resolved, and never changes after that."""

    player: str
    number: int
    """Its place in its player's turn, from 1."""
    play: Play | None
    """None for one that happens by itself."""
    at: Key
    title: str = ""
    kind: str = "boost"
    """Or attack, or block. A power that neither attacks nor blocks goes with the boosts."""
    slot: Slot = ()
    is_activate: bool = False
    is_repeat: bool = False
    strikes_again: bool = False
    """Whether this is a later strike of an attack that lands more than once."""
    offer: Offer | None = None
    basic: Basic | None = None
    card: Item | None = None
    """The combat card played."""
    uses: tuple[Use, ...] = ()
    """The equipped cards' powers used, those added with `with` last."""
    paid: tuple[str, ...] = ()
    deals_damage: bool = False
    """Whether it deals damage that is no attack as it is played. A trigger finds its own target later."""
    performed: bool = False
    ally: str = ""

    form: str = ""
    type: str = ""
    target: str = ""
    attack: Attack | None = None
    modifiers: tuple[tuple[Item, Power], ...] = ()
    """Its own powers that shape it."""
    extras: tuple[Part, ...] = ()
    """Bonuses for this attack alone."""
    afterwards: tuple[Use, ...] = ()
    first_strike: str = ""
    """The card that gives it First Strike."""
    is_early: bool = True
    """Whether all that came before it in its combo came before ordinary blocks."""
    escapes_blocks: bool = False
    betrays: bool = False
    joins: str = ""
    """The teammate with whose attack it was combined."""
    struck: bool = False
    blocked_by: tuple[Effect, ...] = ()
    dealt: int = 0
    stopped: int = 0
    """The damage that blocks kept off."""
    hits_all: bool = False
    """Whether it is made on every opponent, so that no target was chosen for it."""
    aimed_at: str = ""
    """For one of the places where an attack lands: its target, were there no guard."""

    @property
    def powers(self) -> list[Power]:
        return [*(self.card.card.all_powers if self.card else ()), *(use.power for use in self.uses)]

    @property
    def is_unnamed(self) -> bool:
        return self.card is not None and self.card.named.card == UNNAMED

    def is_of(self, kinds: Collection[str]) -> bool:
        """Whether a card that speaks of attacks, blocks or boosts means this action."""
        if self.kind not in kinds or self.is_unnamed:
            return False
        is_power = self.kind == "boost" and not (self.card or self.basic)
        return not is_power or any(use.power.has_lasting_effect or use.power.heal for use in self.uses)

    def is_by(self, item: Item) -> bool:
        return item is self.card or any(use.item is item for use in self.uses)

    def key(self) -> Hashable:
        uses = tuple(sorted((use.item.key, id(use.power)) for use in self.uses))
        result = (self.slot, self.dealt, bool(self.blocked_by)) if self.performed else (self.play,)
        return (self.title, self.target, self.ally, uses, *result)
