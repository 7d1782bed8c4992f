"""A card: its figures, and powers from the vocabulary in `powers.py`."""

from typing import Annotated, Any, Self

from pydantic import Field, WithJsonSchema, model_validator

from referee.core.caching import cached_property
from referee.core.names import fold
from referee.core.schema import common
from referee.core.schema.model import Count, Lazy, Many, Model, Number, Positive
from referee.games.karacterz.schema.card_checks import check_power, keys_text
from referee.games.karacterz.schema.keywords import COMBAT_KINDS, Bonuses, ByStat, Deck, Kind, Stat
from referee.games.karacterz.schema.parts import Condition, Filter
from referee.games.karacterz.schema.powers import LASTING, MODIFIERS, PLAYED, POWER_KEYS, TRIGGERS, Power

_COMBAT_ONLY = {"plus", "type", "known_if"}
_EQUIPMENT_ONLY = {"bonuses", "chosen_bonus", "hands", "bladed", "hideable", "needs", "carries"}
_CAN_LAST = {fold(key) for key in (*LASTING, "when", "each_turn")}


class Needs(Model):
    """What a card requires of the cards equipped before it."""

    stats: ByStat | None = Field(None, description="Stats that must all be reached.")
    any_stat: ByStat | None = Field(None, description="Stats of which one must be reached.")
    any_card: Many[str] | None = Field(None, description="Cards of which one must be equipped.")
    bladed: bool = Field(False, description="A bladed weapon.")
    drew_only: Many[Deck] | None = Field(None, description="The only decks that the player may draw from.")


class Carries(Filter):
    """Cards that may be attached."""

    count: Positive = Field(1, description="How many.")
    skips_stats: bool = Field(False, description="They need not meet their stat requirements.")
    skips_needs: bool = Field(False, description="They need not meet any requirement.")
    takes_spot: bool = Field(False, description="They count as the fighter's one card of their kind.")


def _variant(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A card under one option. A `lasts` that the options share skips one that has nothing to last."""
    table = base | changes
    if "lasts" in base and "lasts" not in changes and not {fold(key) for key in table} & _CAN_LAST:
        del table["lasts"]
    return table


class Card(common.Card, Power):
    """A card. The keys of one power may stand right in it; `powers` holds any more."""

    kind: Kind = Field(description='What it is. "combat" is a combat card of unknown kind.')
    deck: Many[Deck] | None = Field(None, description="The deck, or decks, that it comes from.")
    type: Stat | None = Field(None, description="An attack's stat type.")
    plus: Number = Field(0, description="An attack's own bonus to damage.")
    bonuses: Bonuses | None = Field(None, description="Its permanent bonuses.")
    chosen_bonus: Number = Field(0, description="A permanent bonus to a named stat, if nothing is attached.")
    hands: Count | None = Field(None, description="How many hands a weapon or shield takes.")
    bladed: bool = Field(False, description="Whether it is a bladed weapon.")
    hideable: bool = Field(False, description="Whether it may be the Hidden Item.")
    needs: Lazy[Needs] | None = Field(None, description="Its requirements.")
    carries: Many[Lazy[Carries]] | None = Field(None, description="What may be attached to it.")
    powers: Many[Lazy[Power]] | None = Field(None, description="Its powers.")
    options: Annotated[dict[str, "Card"], WithJsonSchema({"type": "object"})] | None = Field(
        None, description="For each word that `choose` may give, the keys that then change."
    )
    unknown: bool = Field(False, description="Its figures are not known: it can be held, but not played.")
    known_if: Lazy[Condition] | None = Field(None, description="Its figures are known only while this holds.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        if type(options := data.get("options")) is not dict:
            return data
        base = {key: value for key, value in data.items() if key != "options"}
        return data | {
            "options": {k: _variant(base, v) if type(v) is dict else v for k, v in options.items()}
        }

    @classmethod
    def kept_under(cls, changes: dict[str, Any], start: dict[str, Any]) -> dict[str, Any]:
        if not any(cls.spelt(key) == "powers" and value == [] for key, value in changes.items()):
            return start
        power_keys = {Power.model_fields[key].alias or key for key in POWER_KEYS}
        return {key: value for key, value in start.items() if key not in power_keys}

    @cached_property
    def is_combat(self) -> bool:
        return self.kind in COMBAT_KINDS

    @cached_property
    def all_powers(self) -> tuple[Power, ...]:
        own = (self,) if self.model_fields_set & POWER_KEYS else ()
        return (*own, *(self.powers or ()))

    @cached_property
    def moments(self) -> frozenset[str]:
        return frozenset(when for power in self.all_powers for when in power.when)

    @cached_property
    def own_modifiers(self) -> list[Power]:
        """A combat card's powers that shape its own attack."""
        played = [power for power in self.all_powers if "always" in power.when and not power.attack]
        return [
            power
            for power in played
            if (power.modifies_attacks or power.gains_briefly or only_shapes(self, power))
            and for_one_attack(self, power)
        ]

    @cached_property
    def on_play(self) -> list[Power]:
        """A combat card's powers, but for those that only shape its own attack."""
        shaping = [id(power) for power in self.own_modifiers if only_shapes(self, power)]
        return [power for power in self.all_powers if id(power) not in shaping]

    @cached_property
    def reaching(self) -> list[Power]:
        """A combat card's powers that, as it is played, concern another player or deal damage."""
        return [power for power in self.on_play if "always" in power.when and power.reaches]

    @cached_property
    def is_watched(self) -> bool:
        reads_piles = self.known_if is not None and self.known_if.reads_piles
        return reads_piles or any(power.needs_watching for power in self.all_powers)

    @cached_property
    def concerns_others(self) -> bool:
        """Whether to play it takes more than to aim its attack."""
        return self.is_watched or bool(self.reaching)

    @cached_property
    def always_hits_all(self) -> bool:
        return any(power.hits_all and not power.condition for power in self.own_modifiers)

    @cached_property
    def works_by_itself(self) -> bool:
        """Whether it is equipment with powers, of which none is played."""
        if self.is_combat or not self.all_powers or self.moments & PLAYED:
            return False
        return not any(power.cost or power.attack for power in self.all_powers)

    @cached_property
    def roles(self) -> list[tuple[str, Power]]:
        """The powers that work by themselves while it is equipped, each under its list in a `Build`."""
        found = []
        for power in self.all_powers:
            passive = "always" in power.when or power.is_passive_for_game
            stands, condition = power.stands or power.convert, power.condition
            automatic = "automatic" in power.when and not passive
            roles = {
                "standing": stands,
                "reads totals": stands and power.totals_read,
                "reads actions": stands and condition and condition.reads_actions,
                "reads piles": stands
                and ((condition and condition.reads_piles) or (power.per and power.per.count)),
                "lessening": passive and power.takes,
                "each turn": "always" in power.when and power.each_turn,
                "shaping": passive and (power.modifies_attacks or power.asks_of_attack),
                "triggered": not TRIGGERS.isdisjoint(power.when),
                "automatic": automatic,
                "conditional": (stands or automatic)
                and power.gain
                and condition
                and "gain" in power.own
                and not power.asks_of_attack,
            }
            found += [(role, power) for role, plays in roles.items() if plays]
        return found

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        misplaced = self.model_fields_set & (_EQUIPMENT_ONLY if self.is_combat else _COMBAT_ONLY)
        if self.kind in ("block", "boost"):
            misplaced |= self.model_fields_set & {"plus"}
        if misplaced:
            advice = " For bonuses while it is in play, use `gain`" if "bonuses" in misplaced else ""
            raise ValueError(f"a card of kind {self.kind} has no {keys_text(misplaced)}.{advice}")
        if self.known_if and (self.known_if.reads_target or self.known_if.dealt):
            raise ValueError("`known_if` asks only about the card's holder")
        if self.unknown or (self.options and self.is_combat):
            return self
        if self.kind == "combat":
            raise ValueError('say whether it is an "attack", a "block" or a "boost", or add unknown = true')
        if self.kind == "attack" and not self.type:
            raise ValueError('an attack needs its stat type: add type = "magic", "agility" or "physical"')
        if self.kind == "block" and self.type and not any(power.blocks for power in self.all_powers):
            raise ValueError(f'a block says what it stops with blocks = "{self.type}", not with `type`')
        if self.kind in ("weapon", "shield") and self.hands is None:
            raise ValueError(f"a {self.kind} needs hands = 1 or hands = 2")
        for power in self.all_powers:
            check_power(self, power)
        return self


def for_one_attack(card: Card, power: Power) -> bool:
    """Whether a power's modifiers belong to the attack that it comes with, and do not last."""
    if power is card and card.kind == "attack":
        return True
    with_attack = card.kind == "attack" or power.attack or "with" in power.when
    return bool(with_attack) and power.lasts in (None, "attack")


def only_shapes(card: Card, power: Power) -> bool:
    """Whether a power does nothing but add to an attack, and so is weighed when that lands."""
    if power.against_target and card.kind == "attack" and power.lasts in (None, "attack"):
        return True
    return power.effects <= MODIFIERS


def lasting_powers(card: Card) -> list[Power]:
    """The powers that can still be at work in a later turn."""
    return [
        power
        for power in card.all_powers
        if power.repeats or (power.outlasts_turn and (card.is_combat or "always" not in power.when))
    ]


def fits(card: Card, wanted: Filter) -> bool | None:
    """Whether a card passes a filter. None where its data does not say."""
    known = True
    if wanted.kind and card.kind not in wanted.kind and not (card.is_combat and "combat" in wanted.kind):
        if card.kind != "combat" or not set(wanted.kind) & set(COMBAT_KINDS):
            return False
        known = False
    if wanted.type and card.type not in wanted.type:
        if card.type or not card.unknown:
            return False
        known = False
    if wanted.deck:
        decks = card.deck or ([card.type] if card.type else [])
        if not set(decks) & set(wanted.deck):
            if decks or card.kind in ("core", "class"):
                return False
            known = False
    if wanted.bladed and not card.bladed:
        return False
    return known or None
