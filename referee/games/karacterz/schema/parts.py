"""The tables inside a power: which cards, if what, how often, how much."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from referee.core.caching import cached_property
from referee.core.schema.model import Count, Lazy, Many, Model, Positive, words
from referee.games.karacterz.schema.keywords import Bonus, Bonuses, Deck, Kind, Stat

_Form = Literal["combat", "half", "full"]
_Action = Literal["attack", "block", "boost"]
_Rank = Literal["largest", "smallest", "larger", "smaller"]
_Counted = Literal["damage dealt", "damage blocked", "damage", "hand"]
_Whose = Literal["self", "target"]

Form = Annotated[_Form, words(_Form, "form of attack")]
ActionKind = Annotated[_Action, words(_Action, "kind of action")]
Cards = Annotated[int, Field(ge=0, le=100)]


class _NotEmpty(Model):
    @model_validator(mode="after")
    def _says_something(self) -> Self:
        fields = type(self).model_fields
        if all(getattr(self, key) in (fields[key].default, [], {}) for key in fields):
            raise ValueError(f"this does nothing. Give one of: {', '.join(fields)}")
        return self


class Filter(Model):
    """Which cards qualify. Each key that is given must fit. A bare word is the `kind`."""

    shorthand = "kind"

    kind: Many[Kind] | None = Field(None, description='The card\'s kind. "combat" is any combat card.')
    type: Many[Stat] | None = Field(None, description="An attack card's stat type.")
    deck: Many[Deck] | None = Field(None, description="The deck that the card comes from.")
    bladed: bool = Field(False, description="Only bladed weapons.")

    def written(self) -> Any:
        """Only a single word reads back as the `kind`, and a list of them does not."""
        data = super().written()
        return data if isinstance(data, dict) else {"kind": data}


class Range(_NotEmpty):
    """Bounds on a number."""

    at_least: Positive | None = Field(None, description="The least that it may be.")
    at_most: Count | None = Field(None, description="The most that it may be.")

    @model_validator(mode="after")
    def _can_hold(self) -> Self:
        if self.at_most is not None and (self.at_least or 0) > self.at_most:
            raise ValueError("`at_least` is above `at_most`, so this never holds")
        return self

    def holds(self, number: int) -> bool:
        return number >= (self.at_least or 0) and (self.at_most is None or number <= self.at_most)


class Fighter(Model):
    """What must hold of one fighter."""

    at_least: Bonuses | None = Field(None, description="Totals to reach.")
    at_most: Bonuses | None = Field(None, description="Totals not to pass.")
    using: Many[str] | None = Field(None, description="Cards, of which one must be in use.")
    weapons: Count | None = Field(None, description="The fewest weapons in use. 0 is for none at all.")
    has: Lazy[Filter] | None = Field(None, description="Such a card must be in use.")
    lacks: Lazy[Filter] | None = Field(None, description="No such card may be in use.")
    damage: Lazy[Range] | None = Field(None, description="The Damage Pile.")
    pile: Annotated[_Rank, words(_Rank, "rank")] | None = Field(
        None, description="The Damage Pile against all others, or between the holder and the target."
    )
    hand: Lazy[Range] | None = Field(None, description="The number of combat cards in hand.")
    after_block: bool | None = Field(None, description="Whether the fighter has blocked in this turn.")
    acted: bool | None = Field(None, description="Whether the fighter has acted in this round.")
    revealed_weapon: bool | None = Field(None, description="Whether a hidden weapon has been revealed.")

    @cached_property
    def reads_equipment(self) -> bool:
        counts = self.weapons is not None or self.revealed_weapon is not None
        return counts or bool(self.using or self.has or self.lacks)

    @property
    def reads_actions(self) -> bool:
        return self.acted is not None or self.after_block is not None

    @cached_property
    def reads_piles(self) -> bool:
        return bool(self.damage or self.pile or self.hand)


class Target(Fighter, _NotEmpty):
    """What must hold of the other player: the target or, where the holder is attacked, the attacker."""

    revealed: Many[ActionKind] | None = Field(None, description="The kind of their first action this turn.")


class Condition(Fighter):
    """What must hold for a power to work. Each key that is given must hold, by default of the holder."""

    target: Lazy[Target] | None = Field(None, description="What must hold of the target, or of the attacker.")
    attack: Many[Stat] | None = Field(None, description="The stat types of attack that it works for.")
    form: Many[Form] | None = Field(None, description="The forms of attack that it works for.")
    dealt: Lazy[Range] | None = Field(None, description="For a trigger: the damage that the attack dealt.")
    this_card: bool = Field(False, description="For a trigger: only this card's own attack or block.")
    activated: bool | None = Field(None, description="Whether this card has been activated in this turn.")
    both_attack: bool | None = Field(None, description="Whether holder and target both revealed attacks.")
    every: Positive = Field(1, description="Only in rounds whose number is a multiple of this.")

    @cached_property
    def reads_attack(self) -> bool:
        return bool(self.attack or self.form) or self.both_attack is not None

    @cached_property
    def reads_target(self) -> bool:
        return bool(self.target) or self.pile in ("larger", "smaller")


class Limit(Model):
    """How often each copy's power may be used."""

    turn: Positive | None = Field(None, description="Uses in a turn.")
    round: Positive | None = Field(None, description="Uses in a round.")
    game: Annotated[int, Field(ge=1, le=1)] | None = Field(None, description="1, for once in a game.")


class Per(Model):
    """Multiplies a power's `gain` and `damage` or, where it has neither, its `heal` or else its `enhance`."""

    shorthand = "count"

    cards: Lazy[Filter] | None = Field(None, description="Count the equipped cards that fit.")
    stat: Bonus | None = Field(None, description="Count the points of this total.")
    count: Annotated[_Counted, words(_Counted, "thing to count", pile="damage")] | None = Field(
        None, description="Count an attack's damage, the Damage Pile, or the cards in hand."
    )
    of: Annotated[_Whose, words(_Whose, "player", attacker="target")] = Field(
        "self", description="Whose cards, total, pile or hand."
    )
    every: Positive = Field(1, description="How many of them count as one, rounding down.")
    round_up: bool = Field(False, description="Round up instead.")
    at_most: Positive | None = Field(None, description="The most times that it counts.")

    @property
    def reads_attack(self) -> bool:
        return self.count in ("damage dealt", "damage blocked")


class Attack(Model):
    """An attack that a power makes."""

    form: Form = Field(description="Which sum it uses.")
    type: Stat | None = Field(None, description="Its stat type. Left out, the player chooses.")
    adds_full: bool = Field(False, description="A Half Attack that adds Full bonuses too.")
    still_counts: Stat | None = Field(None, description="The discarded card's stat that still counts.")


class Ignores(_NotEmpty):
    """The part of a target's defence that an attack passes by."""

    cards: Lazy[Filter] | None = Field(None, description="The defend bonuses of such cards.")
    half: bool = Field(False, description="Half of it, rounded down.")
    defend: Count = Field(0, description="So many points.")


class Takes(_NotEmpty):
    """How much of each attack's damage a fighter takes."""

    half: bool = Field(False, description="Half, rounded down.")
    at_most: Positive | None = Field(None, description="No more than this.")


class DiscardFrom(_NotEmpty):
    """Combat cards that a player must discard."""

    hand: Cards = Field(0, description="So many from hand, of their own choice.")
    deck: Cards = Field(0, description="So many off the top of the Combat Deck.")
