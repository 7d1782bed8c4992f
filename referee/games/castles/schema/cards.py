"""A Castles card: its figures and its powers."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from referee.core.schema import common
from referee.core.schema.model import Count, Many, Model, Number, words

Kind = Literal["unit", "castle", "mystic", "equipment", "realm"]
Rarity = Literal["common", "uncommon", "rare", "unique"]
When = Literal["fielded", "support", "champion", "invoked"]
Reach = Literal[
    "champion", "supports", "castle", "enemy-champion", "enemy-supports", "enemy-castle", "self", "target"
]
Stat = Literal["attack", "defence", "health"]
STATS: tuple[Stat, ...] = ("attack", "defence", "health")


class Power(Model):
    """One ability: a bonus that lasts, or effects that happen as the card is invoked."""

    spellings: ClassVar[Mapping[str, str]] = {"defense": "defence"}

    when: Annotated[When, words(When, "time")] | None = Field(
        None,
        description="While the card is `fielded`, a `support` or the `champion`; or once, when `invoked`. "
        "A mystic's powers and all effects are `invoked`; other bonuses are `fielded` unless given.",
    )
    to: Annotated[Reach, words(Reach, "reach", units="supports", enemyunits="enemy-supports")] | None = Field(
        None,
        description="Whom it reaches: the play's `target` for damage, destroy and void, "
        "else the champion, unless given.",
    )
    faction: str = Field("", description="It reaches only cards of this faction.")
    attack: Number = Field(0, description="A bonus to attack. An invoked one lasts for the turn.")
    defence: Number = Field(0, description="A bonus to defence. An invoked one lasts for the turn.")
    health: Number = Field(0, description="A bonus to health, while the card is in play.")
    damage: Count = Field(0, description="Effect: health lost, with no defence and no excess.")
    heal: Count = Field(0, description="Effect: health regained, up to the full figure.")
    destroy: bool = Field(False, description="Effect: the card goes to the sepulchre.")
    void: bool = Field(False, description="Effect: the card goes to the Voidweb.")
    magic: Count = Field(0, description="Effect: the owner gains this much magic.")
    draw: Annotated[int, Field(ge=0, le=100)] = Field(0, description="Effect: the owner draws cards.")

    @property
    def harms(self) -> bool:
        return bool(self.damage or self.destroy or self.void)

    @property
    def touches_cards(self) -> bool:
        return bool(self.harms or self.heal or self.attack or self.defence or self.health)

    @property
    def reach(self) -> Reach:
        return self.to or ("target" if self.harms else "champion")

    def time(self, kind: Kind | None) -> When:
        once = (
            kind == "mystic" or self.reach == "target" or self.harms or self.heal or self.magic or self.draw
        )
        return "invoked" if once else self.when or "fielded"

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if not (self.touches_cards or self.magic or self.draw):
            raise ValueError("this power does nothing: give it a bonus or an effect, such as attack = 1")
        if self.when and self.when != self.time(None):
            raise ValueError('effects and chosen targets work only with when = "invoked"')
        if self.health and self.time(None) == "invoked":
            raise ValueError("a `health` bonus lasts while its card is in play. For an effect, use `heal`")
        if (self.destroy or self.void) and self.reach.endswith("castle"):
            raise ValueError("a castle cannot leave play")
        return self


class Card(common.Card):
    """A card's figures. Those that no turn needs may be left out."""

    spellings: ClassVar[Mapping[str, str]] = {
        "defense": "defence",
        "type": "kind",
        "magic cost": "cost",
        **dict.fromkeys(("power", "bonus", "ability", "abilities", "effect"), "powers"),
    }

    kind: Annotated[Kind, words(Kind, "kind")] | None = Field(
        None, description="The card's type. A card on the field takes that of its zone unless given."
    )
    rarity: Annotated[Rarity, words(Rarity, "rarity")] | None = Field(
        None, description="It limits the copies in a grimoire."
    )
    faction: str = Field("", description="The card's faction.")
    cost: Count | None = Field(None, description="The magic that it takes to invoke or dismiss the card.")
    magic: Count | None = Field(None, description="A castle's magic number: the same icon as `cost`.")
    attack: Count | None = Field(None, description="A unit's attack; on equipment or a mystic, a bonus.")
    defence: Count | None = Field(None, description="Defence, 0 unless given; or a bonus, like `attack`.")
    health: Count | None = Field(None, description="Full health; on equipment, a bonus.")
    powers: Many[Power] = Field([], description="The card's abilities.")

    @property
    def number(self) -> int | None:
        """The figure in the magic icon."""
        return self.magic if self.cost is None else self.cost

    def all_powers(self, kind: Kind | None) -> list[Power]:
        """Its powers, with the figures of equipment or a mystic as a bonus to the champion."""
        if kind in ("equipment", "mystic") and (self.attack or self.defence or self.health):
            bonus = Power.model_construct(
                attack=self.attack or 0, defence=self.defence or 0, health=self.health or 0
            )
            return [bonus, *self.powers]
        return self.powers

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.cost is not None and self.magic is not None:
            raise ValueError("`cost` and `magic` are one figure: give one of them")
        if self.kind == "mystic" and any(
            power.health or power.when not in (None, "invoked") for power in self.all_powers("mystic")
        ):
            raise ValueError("a mystic does not stay in play, so it can have no `health` or lasting power")
        if self.kind == "castle" and any(power.time("castle") != "fielded" for power in self.powers):
            raise ValueError("a castle is never invoked or moved, so its powers can only be lasting bonuses")
        return self
