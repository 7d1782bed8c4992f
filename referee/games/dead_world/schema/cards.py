"""What a card can say. Which keys suit which kind is in `FIGURES`."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from referee.core import limits
from referee.core.names import fold, listed
from referee.core.schema import common
from referee.core.schema.model import ByName, Count, Many, Model, Number, Positive, words

Kind = Literal[
    "character", "item", "resource", "structure", "location", "animal", "defending-location", "conditions"
]
Type = Literal["light", "dark", "special", "food", "fish", "wood", "material"]
EnergyType = Literal["light", "dark", "special"]
Slot = Literal["mount", "weapon", "tool", "shield", "armor", "helmet"]
Shield = Literal["block", "counter", "block-and-counter"]
Skill = Literal["fish", "chop", "target-wood"]
Status = Literal["bleeding", "knocked-out"]

MAIN_KINDS = ("character", "item", "resource")
MATERIAL_TYPES = ("wood", "material")
ENERGY_TYPES = ("light", "dark", "special")
COST_LIMIT = 20
Few = Annotated[int, Field(ge=0, le=limits.CARDS_IN_PILE)]
SlotWord = Annotated[Slot, words(Slot, "slot", armour="armor")]

_POWERS = {"moves", "damage_bonus", "armor", "speed_floor"}
_GEAR = _POWERS | {"can", "move_cost", "extra_slots", "farm_bonus", "tank"}
_LAND = {"spots", "defensive", "farm", "tree_icons", "animal_icons", "hides"}
FIGURES: dict[str, set[str]] = {
    "character": _GEAR | {"health", "speed", "equip"},
    "item": _GEAR | {"slot", "speed_bonus", "defensive"},
    "resource": {"type", "energy", "pays", "heal", "speed_bonus", "damage_bonus"},
    "structure": _LAND | {"built_from"},
    "location": _LAND,
    "animal": _POWERS | {"health", "speed", "rewards", "defensive"},
    "defending-location": _LAND,
    "conditions": {"attacker_from", "defender_from"},
}
_ALL_FIGURES = set().union(*FIGURES.values())


class Energy(Model):
    """Amounts of energy by type. A bare number is energy of no stated type."""

    light: Few = Field(0, description="Light energy.")
    dark: Few = Field(0, description="Dark energy.")
    special: Few = Field(0, description="Special energy.")
    any: Few = Field(0, description="Energy of no stated type.")

    @cached_property
    def total(self) -> int:
        return self.light + self.dark + self.special + self.any

    def __str__(self) -> str:
        if self.any == self.total:
            return str(self.any)
        typed = [f"{amount} {type.title()}" for type in ENERGY_TYPES if (amount := getattr(self, type))]
        return listed([*typed, f"{self.any} of any"] if self.any else typed)

    def written(self) -> Any:
        return self.any if self.any == self.total else super().written()


def _amount(value: Any) -> Any:
    if type(value) not in (int, dict):
        raise ValueError("must be a whole number without quotes, or a table such as { light = 2 }")
    return {"any": value} if type(value) is int else value


Amount = Annotated[Energy, BeforeValidator(_amount, json_schema_input_type=Few | Energy)]


def _payable(cost: Energy) -> Energy:
    if cost.total > COST_LIMIT:
        raise ValueError(f"is too large: the limit is {COST_LIMIT}")
    return cost


Cost = Annotated[Amount, AfterValidator(_payable)]
ONE_ENERGY = Energy.model_construct(any=1)


class Move(Model):
    """An attack, a shield move or another printed action."""

    name: str = Field(min_length=1, description="The move's name.")
    cost: Cost = Field(default_factory=lambda: ONE_ENERGY, description="Its energy cost; 1 if left out.")
    damage: Count | None = Field(None, description="The damage of a hit, or of a counter.")
    shield: Annotated[Shield, words(Shield, "shield")] | None = Field(
        None, description="What the move does in defence, if it has the shield icon."
    )
    roll: bool | None = Field(
        None, description="Whether it takes a Speed roll. If left out: yes to attack or defend, no to `use`."
    )
    after_moving: Count = Field(0, description="Extra damage if the character has moved this turn.")
    bleeding: bool = Field(False, description="Whether a hit leaves the target Bleeding.")
    knock_out: Positive | None = Field(
        None, description="A hit knocks the target out until this many of its owner's Reset phases."
    )
    heal: Count = Field(0, description="The health that it restores.")
    cures: Many[Annotated[Status, words(Status, "status")]] = Field([], description="What it removes.")
    brings: Many[str] = Field([], description="The side-deck cards that it puts in play, one entry a copy.")

    @cached_property
    def harms(self) -> bool:
        return self.damage is not None or self.bleeding or self.knock_out is not None

    @cached_property
    def helps(self) -> bool:
        return bool(self.heal or self.cures or self.brings)

    @model_validator(mode="after")
    def _one_job(self) -> Self:
        if self.helps and (self.harms or self.shield):
            raise ValueError("a move with `heal`, `cures` or `brings` cannot also attack or defend")
        return self


class Farm(Model):
    """What a Location grows."""

    food: str = Field(description="The side-deck card that it yields.")
    every: Positive = Field(description="How many of its owner's turns one yield takes.")


class Card(common.Card):
    """A Dead World card. A figure that is left out is unknown; a power that is left out is absent."""

    spellings = {"armour": "armor"}  # noqa: RUF012

    kind: Annotated[Kind, words(Kind, "kind", wild_animal="animal")] | None = Field(
        None, description="The card type. Needed only where the other keys do not show it."
    )
    stars: int | None = Field(None, ge=0, le=3, description="Its stars. Any star makes it Rare.")
    health: Count | None = Field(None, description="Its printed health.")
    speed: Positive | None = Field(None, description="Its printed Speed.")
    moves: Many[Move] = Field([], description="Its moves. An item lends them to its bearer.")
    tank: bool = Field(False, description="Whether it is a Tank, or makes its bearer one.")
    equip: bool | None = Field(None, description="Whether it has the EQUIP icon.")
    slot: SlotWord | None = Field(None, description="The sort of item. A weapon and a tool share a slot.")
    extra_slots: Many[SlotWord] = Field([], description="Slots in which a second item is allowed.")
    speed_bonus: Number = Field(0, description="Added to its bearer's Speed.")
    speed_floor: int = Field(1, ge=0, le=1, description="0 if the card lets Speed fall below 1.")
    damage_bonus: Number = Field(0, description="Added to the damage of the character's hits.")
    armor: Count = Field(0, description="Taken off the damage of each hit on the character.")
    defensive: bool = Field(False, description="Whether it shields the Leader, as a Defensive Item does.")
    can: Many[Annotated[Skill, words(Skill, "skill")]] = Field([], description="How it can gather.")
    move_cost: int | None = Field(
        None, ge=0, le=COST_LIMIT, description="What the character pays to change spots, if not 1."
    )
    farm_bonus: Count = Field(0, description="Turns taken off the interval of a farm where it stands.")
    type: Annotated[Type, words(Type, "type")] | None = Field(None, description="The sort of Resource.")
    energy: Few | None = Field(None, description="The energy that it supplies when tapped.")
    pays: Many[Annotated[EnergyType, words(EnergyType, "energy type")]] | None = Field(
        None, description="The typed costs that a Special or Food card can pay."
    )
    heal: Count | None = Field(None, description="The health that it restores when burned.")
    built_from: ByName[Few] | None = Field(None, description="A Structure's materials: { Wood = 2 }.")
    spots: Few | None = Field(None, description="The character spots it adds: 1 for a Location if left out.")
    tree_icons: Few | None = Field(None, description="How much Wood it can stock.")
    animal_icons: Few | None = Field(None, description="How many Fish, and how many animals, it can stock.")
    farm: Farm | None = Field(None, description="The food that it grows.")
    hides: Many[str] = Field([], description="Side-deck items that go under it as loot when it enters play.")
    rewards: Many[str] = Field([], description="The side-deck cards gained by eliminating this animal.")
    attacker_from: Positive | None = Field(None, description="The turn from which the Attacker may target.")
    defender_from: Positive | None = Field(None, description="The turn from which the Defender may target.")

    @cached_property
    def kinds(self) -> list[str]:
        """The kinds that it may be, going by `kind` and the keys given."""
        given = self.model_fields_set & _ALL_FIGURES
        kinds = [kind for kind, keys in FIGURES.items() if self.kind in (kind, None) and given <= keys]
        if given and "item" in kinds and "resource" in kinds:
            kinds.remove("resource")  # Bonuses alone make an item: a Resource has a `type`.
        if given and self.kind is None and "defending-location" in kinds:
            kinds.remove("defending-location")  # It has a Location's keys, so only `kind` tells it.
        return kinds

    def may_be(self, types: tuple[str, ...]) -> bool:
        """Whether it can be a Resource of one of these types."""
        return "resource" in self.kinds and self.type in (*types, None)

    @cached_property
    def powers(self) -> dict[str, object]:
        """For each key that it gives, what stands for that power in `Ledger.exercise`."""
        return {key: object() for key in self.model_fields_set}

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        if not self.kinds:
            given = sorted(self.model_fields_set & _ALL_FIGURES - FIGURES.get(self.kind or "", set()))
            keys = listed(f"`{key}`" for key in given)
            raise ValueError(f"no {self.kind} has {keys}" if self.kind else f"no one kind of card has {keys}")
        if len({fold(move.name) for move in self.moves}) < len(self.moves):
            raise ValueError("two of its moves have the same name")
        return self
