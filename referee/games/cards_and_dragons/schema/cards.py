"""A card's figures. One model serves every kind, and `FIGURES` says which kind has which."""

import re
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from referee.core import limits
from referee.core.schema import common
from referee.core.schema.model import Count, Many, Positive, words

Kind = Literal["weapon", "enchantment", "spell", "armor", "treasure", "monster", "curse", "trap", "class"]
Effect = Literal["critical", "double"]
Element = Literal["fire", "ice"]
Danger = Literal["fire", "ice", "curse", "trap"]
Deck = Literal["easy", "medium", "hard", "epic"]
WeaponDeck = Literal["cheap", "quality", "rare"]
Victims = Literal["drawer", "everyone"]

_ANY = {"name", "aliases", "source", "note", "kind"}
_POWERS = _ANY | {"plus", "kills", "protects", "blocks"}
_DRAWN = _ANY | {"deck", "penalty", "penalizes"}
FIGURES: dict[str, set[str]] = {
    "weapon": _ANY | {"roll", "hands", "critical_from"},
    "enchantment": _ANY | {"effect", "plus", "critical_from"},
    "spell": _POWERS,
    "armor": _POWERS | {"spaces", "spell_slots"},
    "treasure": _POWERS | {"jar"},
    "monster": _DRAWN | {"health", "boss", "element", "treasures", "weapons", "weapon_deck"},
    "curse": _DRAWN,
    "trap": _DRAWN,
    "class": _ANY | {"starts_with"},
}

CARDS_INSIDE = 20
"""The limit on one weapon's enchantments."""

ROLL = re.compile(r"\s*(\d{0,9})\s*[dD]\s*(\d{1,9})\s*(?:([-+−–])\s*(\d{1,9})\s*)?")


class Roll(NamedTuple):
    dice: int
    sides: int
    modifier: int


@lru_cache(maxsize=256)
def read_roll(text: str) -> Roll:
    found = ROLL.fullmatch(text)
    if not found:
        raise ValueError('must be dice of one size and a modifier, such as "d6", "d8+1" or "2d6+2"')
    roll = Roll(int(found[1] or 1), int(found[2]), int(found[4] or 0) * (1 if found[3] == "+" else -1))
    if not 1 <= roll.dice <= limits.DICE:
        raise ValueError(f"a weapon rolls from 1 die up to the limit of {limits.DICE}")
    if not 1 <= roll.sides <= limits.SIDES:
        raise ValueError(f"a die has from 1 side up to the limit of {limits.SIDES}")
    return roll


def _roll(text: str) -> str:
    read_roll(text)
    return text


class Card(common.Card):
    """A card of any kind."""

    spellings = {"penalises": "penalizes", "treasure": "treasures", "weapon": "weapons"}  # noqa: RUF012

    kind: Annotated[Kind, words(Kind, "kind", armour="armor", item="treasure")] | None = Field(
        None, description="What the card is. Where it is left out, the card's place on the board says."
    )
    roll: Annotated[str, AfterValidator(_roll)] | None = Field(
        None, description='A weapon\'s dice and modifier, such as "d8+1".'
    )
    hands: Annotated[int, Field(ge=1, le=2)] | None = Field(None, description="The hands a weapon takes.")
    effect: Annotated[Effect, words(Effect, "effect", crit="critical")] | None = Field(
        None, description="What an enchantment does to its weapon's dice."
    )
    critical_from: Positive | None = Field(
        None, description="The lowest face that is a critical, for a die that the chart lacks."
    )
    plus: Count | None = Field(None, description="Damage added to the total.")
    kills: Many[Annotated[Element, words(Element, "element")]] = Field(
        [], description="The elements whose monsters it kills outright."
    )
    protects: Many[Annotated[Danger, words(Danger, "danger", curses="curse", traps="trap")]] = Field(
        [], description="What it protects from: an element's penalty, all curses or all traps."
    )
    blocks: Many[str] = Field([], description="The curses and traps that it protects from, by name.")
    spaces: Count = Field(0, description="Backpack spaces that this armor adds while worn.")
    spell_slots: Count = Field(0, description="Further spells that can be equipped while this armor is worn.")
    jar: bool = Field(False, description="Whether it holds one spell or enchantment in the backpack.")
    health: Count | None = Field(None, description="The number printed on a monster.")
    boss: bool = Field(False, description="Whether the monster is a boss.")
    element: Annotated[Element, words(Element, "element")] | None = Field(
        None, description="The monster's element."
    )
    deck: Annotated[Deck, words(Deck, "deck")] | None = Field(None, description="The deck it is drawn from.")
    treasures: Count | None = Field(None, description="The treasures that a kill pays.")
    weapons: Count | None = Field(None, description="The weapons that a kill pays. A boss pays one.")
    weapon_deck: Annotated[WeaponDeck, words(WeaponDeck, "weapon deck")] | None = Field(
        None, description="The deck that those weapons come from. Only an Epic monster's is not fixed."
    )
    penalty: str | None = Field(None, description="What a curse, a trap or a lost fight does, in words.")
    penalizes: Annotated[Victims, words(Victims)] | None = Field(
        None,
        description="Who takes the penalty. Everyone for a boss, and otherwise the drawer, unless given.",
    )
    starts_with: list[str] = Field([], description="The cards that a class is dealt.")

    @model_validator(mode="after")
    def _has_only_its_kinds_figures(self) -> Self:
        if self.kind and (message := self.why_not(self.kind)):
            raise ValueError(message)
        if self.boss and self.weapons not in (None, 1):
            raise ValueError("a boss pays exactly one weapon, to the drawer: leave `weapons` out")
        return self

    @property
    def has_power(self) -> bool:
        """Whether it acts in a fight or on a draw, other than as a weapon."""
        return bool(self.plus or self.kills or self.protects or self.blocks)

    def why_not(self, kind: str) -> str:
        """Why this cannot be a card of `kind`, if it cannot. A figure must never be ignored in silence."""
        if kind == "enchantment" and self.critical_from and self.effect != "critical":
            return '`critical_from` needs effect = "critical"'
        if self.model_fields_set <= FIGURES[kind]:
            return ""
        stray = min(self.model_fields_set - FIGURES[kind])
        return f"`{stray}` is no figure of {a(kind)}. It has: {', '.join(sorted(FIGURES[kind] - _ANY))}"


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"
