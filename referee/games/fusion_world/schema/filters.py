"""How a skill says which cards it means."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from referee.core import limits
from referee.core.caching import cached_property
from referee.core.schema.model import Count, Many, Model, Number, words

_Color = Literal["red", "blue", "green", "yellow", "black"]
_Kind = Literal["leader", "battle", "extra", "list"]
_Keyword = Literal[
    "barrier", "blocker", "critical", "double-strike", "field", "super-combo", "dragon-ball", "unlimited",
    "every-name", "every-color",
]  # fmt: skip
_Whose = Literal["you", "opponent", "any"]
_Area = Literal["battle", "hand", "drop", "deck", "combo", "energy"]
_Place = Literal["battle", "hand", "drop", "energy", "life", "deck-top", "deck-bottom", "combo"]
_Tally = Literal[
    "life", "hand", "deck", "drop", "combo", "energy", "active-energy", "energy-lead",
    "markers", "markers-paid", "affected",
]  # fmt: skip
_Figure = Literal["cost", "power"]
_Identity = Literal["name", "number"]

Color = Annotated[_Color, words(_Color, "color")]
Kind = Annotated[_Kind, words(_Kind, "kind")]
Keyword = Annotated[_Keyword, words(_Keyword, "keyword")]
Whose = Annotated[_Whose, words(_Whose, your="you", opponents="opponent")]
Area = Annotated[_Area, words(_Area, "area")]
Place = Annotated[_Place, words(_Place, "place")]
Tally = Annotated[_Tally, words(_Tally)]
Few = Annotated[int, Field(ge=0, le=limits.CARDS_IN_PILE)]
Orbs = Annotated[str, Field(pattern=r"^[RUGYB]{0,20}$")]

ORBS = {"R": "red", "U": "blue", "G": "green", "Y": "yellow", "B": "black"}

_NUMBER_KEYS = frozenset({"up_to", "count", "all", "any_number", "total_cost", "total_power"})
_GROUP_KEYS = _NUMBER_KEYS | {"top", "bottom", "different"}


class Amount(Model):
    """A number that is worked out as the skill resolves. Give one of `count`, `cards` and `chosen`."""

    count: Tally | None = Field(None, description="A count of yours, as in a condition.")
    cards: "Filter | None" = Field(None, description="The number of cards that fit.")
    chosen: Annotated[_Figure, words(_Figure)] | None = Field(
        None, description="This figure of the card last chosen, as it stood then. Without one, no number."
    )
    plus: Number = Field(0, description="Added to it.")

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if sum(each is not None for each in (self.count, self.cards, self.chosen)) != 1:
            raise ValueError("give exactly one of count, cards and chosen")
        no_choice(self.cards)
        return self


class Filter(Model):
    """Which cards a skill means and, under `choose`, how many. A card must fit every key."""

    spellings = {"colour": "color"}  # noqa: RUF012

    whose: Whose = Field("you", description="Whose cards, as the skill's owner sees it.")
    area: Area = Field("battle", alias="from", description="Where the cards are.")
    kind: Many[Kind] = Field([], description='Any of these kinds. In play, the default is "battle".')
    name: Many[str] = Field([], description="Any of these names.")
    trait: Many[str] = Field([], description="Any of these special traits.")
    either: bool = Field(False, description="Whether one of `kind`, `name` and `trait` is enough.")
    not_name: str = Field("", description="Any name but this.")
    name_has: str = Field("", description="Whole words in the name.")
    all_traits: Many[str] = Field([], description="Every one of these special traits.")
    only_trait: str = Field("", description="This special trait and no other.")
    trait_has: Many[str] = Field([], description="Any of these, as whole words in a special trait.")
    shares_trait: bool = Field(False, description="A special trait in common with the card last chosen.")
    color: Color | None = Field(None, description="The card's color.")
    keyword: Keyword | None = Field(None, description="A keyword that the card has.")
    min_cost: Count | None = Field(None, description="The lowest cost, as it stands.")
    max_cost: Count | None = Field(None, description="The highest cost, as it stands.")
    cost_is: Amount | None = Field(None, description="A cost that equals this number.")
    cost_at_most: Amount | None = Field(None, description="A cost that is no more than this number.")
    min_power: Number | None = Field(None, description="The lowest power, as it stands.")
    max_power: Number | None = Field(None, description="The highest power, as it stands.")
    original: bool = Field(False, description="Whether cost and power are tested before any gain or loss.")
    min_combo: Count | None = Field(None, description="The lowest printed combo power.")
    max_combo: Count | None = Field(None, description="The highest printed combo power.")
    rested: bool | None = Field(None, description="In Rest Mode, or with false in Active Mode.")
    battling: bool = Field(False, description="Only the attacker or the target.")
    foe: "Filter | None" = Field(None, description="Only a card that is in a battle with such a card.")
    awakened: bool = Field(False, description="Only an awakened Leader.")
    skill_less: bool = Field(False, description="Only cards with no skill, keyword or `also_named`.")
    other: bool = Field(False, description="Not the card that has this skill.")
    excluded: "Filter | None" = Field(None, alias="not", description="What the card must not be.")
    alternatives: "Many[Filter]" = Field(
        [], alias="any", description="One of these must fit. Each takes the keys that it lacks from here."
    )
    top: Few = Field(0, description="In a deck: only this many from the top. See the effect's `others`.")
    bottom: Few = Field(0, description="In a deck: only this many from the bottom.")
    different: Annotated[_Identity, words(_Identity)] | None = Field(
        None, description="Count or choose only one card of each name, or of each card number."
    )
    up_to: Few = Field(0, description="Choose at most this many.")
    count: Few = Field(0, description="Choose exactly this many, or all that fit if they are fewer.")
    all: bool = Field(False, description="Choose every card that fits.")
    any_number: bool = Field(False, description="Choose as many as you like.")
    total_cost: Count | None = Field(None, description="The most that the chosen cards' costs add up to.")
    total_power: Count | None = Field(None, description="The most that the chosen cards' powers add up to.")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.bottom and (self.top or self.area != "deck"):
            raise ValueError('`bottom` goes with from = "deck", and not with `top`')
        for inner in (*self.alternatives, self.excluded, self.foe):
            if inner and inner.model_fields_set & _GROUP_KEYS:
                raise ValueError("say how many cards outside `any`, `not` and `foe`")
        for inner in (self.excluded, self.foe):
            if inner and inner.model_fields_set & {"whose", "area"}:
                raise ValueError("`not` and `foe` test one card, so they take no `whose` or `from`")
        return self

    @property
    def branches(self) -> list["Filter"]:
        """The same filter without `any` and `either`: a card fits if it fits one of these."""
        return self._spread or [self]

    @cached_property
    def _spread(self) -> list["Filter"]:
        # A filter that kept itself here could not be compared with another.
        if self.alternatives:
            changes = [{key: getattr(one, key) for key in one.model_fields_set} for one in self.alternatives]
            merged = [self.model_copy(update={"alternatives": []} | change) for change in changes]
        elif self.either:
            blank = {"either": False, "kind": ["leader", "battle", "extra"], "name": [], "trait": []}
            keys = [key for key in ("kind", "name", "trait") if getattr(self, key)] or ["name"]
            merged = [self.model_copy(update=blank | {key: getattr(self, key)}) for key in keys]
        else:
            return []
        return [branch for each in merged for branch in each.branches]

    @property
    def parts(self) -> list["Filter"]:
        """This filter and every one inside it."""
        counted = [amount.cards for amount in (self.cost_is, self.cost_at_most) if amount]
        inner = [*self.alternatives, self.excluded, self.foe, *counted]
        return [self, *(part for each in inner if each for part in each.parts)]


def no_choice(*filters: Filter | None) -> None:
    if any(each and any(getattr(each, key) for key in _NUMBER_KEYS) for each in filters):
        raise ValueError("up_to, count and all go only under `choose`, as do any_number and the totals")
