"""The vocabulary in which cards' powers are written: when, if, cost, limit, effect, duration."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import Field

from referee.core.schema.model import Count, Many, Model, Number, Positive, words
from referee.games.karacterz.schema.terms import Bonuses, ByStat, Deck, Kind, Stat

_Played = Literal["activate", "action", "follow-up"]
_Trigger = Literal["hit", "blocked", "stopped", "attacked", "half block"]
_When = Literal["always", "automatic", _Played, "with", _Trigger]
_Lasts = Literal["attack", "turn", "next turn", "round", "game"]
_Form = Literal["combat", "half", "full"]
_Cost = Literal["this card", "combat card"]

Form = Annotated[_Form, words(_Form, "form of attack")]


def _always() -> list[_When]:
    return ["always"]


class Filter(Model):
    """Which cards qualify. Each key that is given must fit."""

    kind: Many[Kind] | None = Field(None, description='The card\'s kind. "combat" is any combat card.')
    type: Many[Stat] | None = Field(None, description="An attack card's stat type.")
    deck: Many[Deck] | None = Field(None, description="The deck that the card comes from.")
    bladed: bool = Field(False, description="Only bladed weapons.")


class Condition(Model):
    """What must hold for a power to work. Each key that is given must hold."""

    at_least: Bonuses | None = Field(None, description="Totals that the holder must reach.")
    using: Many[str] | None = Field(None, description="Cards, of which one must be in use.")
    weapons: Count = Field(0, description="How many weapons must be in use.")
    attack: Many[Stat] | None = Field(None, description="The stat types of attack that it works for.")
    form: Many[Form] | None = Field(None, description="The forms of attack that it works for.")
    this_card: bool = Field(False, description="For a trigger: only this card's own attack or block.")
    both_attack: bool = Field(False, description="The holder and the target both revealed attacks.")
    after_block: bool = Field(False, description="The holder has blocked earlier in this turn.")
    acted: bool = Field(False, description="The holder has taken an action in this round.")
    revealed_weapon: bool = Field(False, description="The holder has revealed a weapon in the Wild spot.")
    every: Positive = Field(1, description="Only in rounds whose number is a multiple of this.")


class Limit(Model):
    """How often each copy's power may be used."""

    turn: Positive | None = Field(None, description="Uses in a turn.")
    round: Positive | None = Field(None, description="Uses in a round.")


class Per(Model):
    """Multiplies a power's `gain` and `damage`."""

    cards: Filter | None = Field(None, description="Count the equipped cards that fit.")
    stat: Stat | None = Field(None, description="Count the points of this stat.")
    every: Positive = Field(1, description="How many of them count as one, rounding down.")


class Attack(Model):
    """An attack that a power makes."""

    form: Form = Field(description="Which sum it uses.")
    type: Stat | None = Field(None, description="Its stat type. Left out, the player chooses.")
    adds_full: bool = Field(False, description="A Half Attack that adds Full bonuses too.")
    still_counts: Stat | None = Field(None, description="The discarded card's stat that still counts.")


class Power(Model):
    """One power. It may have several effects."""

    when: Many[Annotated[_When, words(_When, "moment")]] = Field(
        default_factory=_always,
        description='When it works. "always" is while equipped or, on a combat card, when played.',
    )
    condition: Condition | None = Field(None, alias="if", description="What must hold.")
    cost: Annotated[_Cost, words(_Cost, "cost")] | None = Field(None, description="What is discarded for it.")
    discards: Filter | None = Field(None, description='Which cards pay a cost of "combat card".')
    optional: bool = Field(False, description="An extra of the card's main power, had by paying its cost.")
    limit: Limit | None = Field(None, description="How often. Activate is once a round unless this says.")
    from_wild: bool = Field(False, description="It may be played while the card is in the Wild spot.")
    lasts: Annotated[_Lasts, words(_Lasts, "duration")] | None = Field(
        None, description='How long its effects last. "turn" unless given.'
    )
    per: Per | None = Field(None, description="Multiplies `gain` and `damage`.")
    inferred: str = Field("", description="What about it is inferred, not printed. Breakdowns mark it.")

    gain: Bonuses | None = Field(None, description="Bonuses for the holder.")
    gain_chosen: Number = Field(0, description="A bonus to the stat that the holder names with `choose`.")
    convert: Stat | None = Field(None, description="One stat bonus of one weapon may count as this stat.")
    heal: Count = Field(0, description="Damage taken off the holder's pile.")
    damage: ByStat | None = Field(None, description="Damage that is no attack. Defend bonuses reduce it.")
    blocks: Many[Stat] | None = Field(None, description="The stat types of attack that it stops.")
    attack: Attack | None = Field(None, description="An attack that it makes.")
    grants: Filter | None = Field(None, description="A combat card from hand that may follow up.")
    same_target: bool = Field(False, description="The follow-up must keep the target.")
    even_if_blocked: bool = Field(False, description="It may follow up a first attack that dealt nothing.")
    repeats: bool = Field(False, description="This attack card is its player's action next turn too.")

    first_strike: bool = Field(False, description="The attack comes before blocks.")
    enhance: ByStat | None = Field(None, description="Extra damage on the attack, by stat type.")
    unblockable: bool = Field(False, description="No block stops the attack.")
    ignores_defend: bool = Field(False, description="No defend bonus reduces the attack.")
    unhalved: bool = Field(False, description="A Half Attack is not halved.")
    larger_bonus: bool = Field(False, description="Half and Full Attacks add the larger of Half and Full.")

    draw: Count = Field(0, description="Cards drawn from the holder's Combat Deck.")
    recycle: Filter | None = Field(None, description="A discarded card goes under the Combat Deck.")
    recycles_itself: bool = Field(False, description="This combat card goes under the deck, not to discard.")
    unknown_terms: bool = Field(False, description="When it recycles itself is not known, so it never does.")
    take_back: Filter | None = Field(None, description="The latest such discarded card returns to hand.")
    search: Filter | None = Field(None, description="Find such a card in one deck or pile, and play it.")
    draw_and_play: Filter | None = Field(
        None, description="Draw such a card and play it. `attack` is made only if it is no combat card."
    )

    @cached_property
    def modifies_attacks(self) -> bool:
        return bool(
            self.first_strike
            or self.enhance
            or self.unblockable
            or self.ignores_defend
            or self.unhalved
            or self.larger_bonus
        )

    @cached_property
    def has_lasting_effect(self) -> bool:
        return bool(self.gain or self.blocks or self.gain_chosen or self.modifies_attacks)

    @cached_property
    def acts_at_once(self) -> bool:
        """Whether it has an effect that is over as soon as it fires."""
        return not _AT_ONCE.isdisjoint(self.model_fields_set)

    @cached_property
    def stands(self) -> bool:
        """Whether, on equipment, it adds to the totals for as long as its condition holds."""
        is_passive = "always" in self.when or self.lasts == "game"
        return is_passive and bool(self.gain or self.gain_chosen) and not self.asks_of_attack

    @cached_property
    def uses_a_round(self) -> int | None:
        if self.limit:
            return self.limit.round
        return 1 if "activate" in self.when and not self.optional else None

    @cached_property
    def marker(self) -> object:
        """Stands for the power in `Ledger.exercise`, since a card and its power can be the one object."""
        return object()

    @cached_property
    def asks_of_attack(self) -> bool:
        """Whether its condition can be judged only once there is an attack."""
        condition = self.condition
        return condition is not None and bool(condition.attack or condition.form or condition.both_attack)


TRIGGERS = frozenset(get_args(_Trigger))
MODIFIERS = {"first_strike", "enhance", "unblockable", "ignores_defend", "unhalved", "larger_bonus"}
LASTING = MODIFIERS | {"gain", "gain_chosen", "blocks"}
_AT_ONCE = {"repeats", "grants", "heal", "damage", "draw", "recycle", "recycles_itself", "take_back"}
_ANY_TIME = LASTING | {"heal", "draw"}
_ACTION = _ANY_TIME | {"damage", "attack", "grants", "recycle", "take_back", "search", "draw_and_play"}
EFFECTS = _ACTION | {"convert", "repeats", "recycles_itself"}

EFFECTS_AT = {
    "equipped": MODIFIERS | {"gain", "gain_chosen"},
    "played": _ANY_TIME | {"damage", "grants", "recycle", "take_back", "repeats", "recycles_itself"},
    "automatic": _ANY_TIME | {"convert"},
    "with": _ANY_TIME | {"damage", "grants"},
    "half block": _ANY_TIME | {"grants"},
    **dict.fromkeys(("activate", "action", "follow-up"), _ACTION),
    **dict.fromkeys(TRIGGERS - {"half block"}, _ANY_TIME | {"damage", "attack", "grants"}),
}
"""The effects that the rules carry out at each moment. Any other would be ignored, so it is refused."""
