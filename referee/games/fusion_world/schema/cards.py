"""A card's definition."""

from typing import Any, Self

from pydantic import Field, model_validator

from referee.core.names import fold
from referee.core.schema.common import Card
from referee.core.schema.model import Count, Many, Model
from referee.games.fusion_world.schema.filters import Color, Keyword, Kind, Orbs
from referee.games.fusion_world.schema.skills import Skill

SUPER_COMBO = {"when": "combo", "turn": "opponent", "from": "hand", "do": {"combo": 10000}}
"""The skill that every Super Combo card has."""


class Side(Model):
    """One face of a card."""

    power: Count | None = Field(None, description="The printed power.")
    keywords: Many[Keyword] = Field([], description="The printed keywords.")
    skills: Many[Skill] = Field([], description="The other skills.")


class AwakenedSide(Side):
    """A Leader's back."""

    name: str = Field("", description="Its name, if that differs from the front's.")
    traits: Many[str] | None = Field(None, description="Its special traits, if they differ from the front's.")


class FusionCard(Side, Card):
    """A Leader, Battle Card or Extra, under its number; or a list of card numbers for the deck check."""

    spellings = {  # noqa: RUF012
        "type": "kind",
        "colour": "color",
        "specified_cost": "specified",
        "combo_power": "combo",
        "skill": "skills",
    }

    kind: Kind = Field("battle", description="The card's type.")
    color: Color | None = Field(None, description="The card's color.")
    cost: Count | None = Field(None, description="The total cost.")
    specified: Orbs = Field("", description='The specified cost, such as "RR". Blue is U, and black is B.')
    combo: Count | None = Field(None, description="The combo power; 0 where none is printed.")
    traits: Many[str] = Field([], description="The special traits.")
    also_named: Many[str] = Field([], description="Further names by which skills find it.")
    awakened: AwakenedSide | None = Field(None, description="A Leader's other side.")
    date: str = Field("", description="For a list: when it was published.")
    banned: Many[str] = Field([], description="For a list: the numbers that no deck may have.")
    limited: Many[str] = Field([], description="For a list: the numbers limited to one copy.")
    unlimited: Many[str] = Field([], description="For a list: the numbers with no limit on copies.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Someone who writes only the keyword means its skill too."""
        keywords = data.get("keywords")
        typed = map(str, keywords if isinstance(keywords, list) else [keywords])
        return {"skills": [SUPER_COMBO]} | data if fold("super-combo") in map(fold, typed) else data

    @property
    def names(self) -> list[str]:
        return self.names_on(awakened=False)

    def names_on(self, awakened: bool) -> list[str]:
        """The names of one side. A card printed as "A/B" has both."""
        name = self.awakened.name if awakened and self.awakened and self.awakened.name else self.name
        return [name, *name.split("/"), *self.also_named]

    def traits_on(self, awakened: bool) -> list[str]:
        if awakened and self.awakened and self.awakened.traits is not None:
            return self.awakened.traits
        return self.traits

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.cost is not None and len(self.specified) > self.cost:
            raise ValueError("`specified` is a part of `cost`, so it cannot be larger")
        if self.kind != "list" and (self.banned or self.limited or self.unlimited):
            raise ValueError('banned, limited and unlimited belong to a card with kind = "list"')
        return self
