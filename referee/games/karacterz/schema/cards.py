"""A card: its figures, and powers from the vocabulary in `powers.py`."""

from typing import Annotated, Any, Self

from pydantic import Field, WithJsonSchema, model_validator

from referee.core.caching import cached_property
from referee.core.names import fold, listed
from referee.core.schema import common
from referee.core.schema.model import Count, Lazy, Many, Model, Number, Positive
from referee.games.karacterz.schema.checks import check_parts
from referee.games.karacterz.schema.parts import Condition, Filter
from referee.games.karacterz.schema.powers import (
    EFFECTS,
    EFFECTS_AT,
    LASTING,
    MODIFIERS,
    TRIGGERS,
    Power,
)
from referee.games.karacterz.schema.terms import COMBAT_KINDS, Bonuses, ByStat, Deck, Kind, Stat

_COMBAT_ONLY = {"plus", "type", "known_if"}
_EQUIPMENT_ONLY = {"bonuses", "chosen_bonus", "hands", "bladed", "hideable", "needs", "carries"}
_POWER_KEYS = set(Power.model_fields) - {"inferred"}
_PERMANENT = MODIFIERS | {"gain", "gain_chosen", "takes"}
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

    @cached_property
    def is_combat(self) -> bool:
        return self.kind in COMBAT_KINDS

    @cached_property
    def all_powers(self) -> tuple[Power, ...]:
        own = (self,) if self.model_fields_set & _POWER_KEYS else ()
        return (*own, *(self.powers or ()))

    @cached_property
    def moments(self) -> frozenset[str]:
        return frozenset(when for power in self.all_powers for when in power.when)

    @cached_property
    def own_modifiers(self) -> list[Power]:
        """A combat card's powers that shape its own attack."""
        played = [power for power in self.all_powers if "always" in power.when]
        return [
            power
            for power in played
            if (power.modifies_attacks or only_shapes(self, power)) and for_one_attack(self, power)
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
        played = {"activate", "action", "follow-up", "with"}
        listed_ = any(power.cost or power.attack or played & set(power.when) for power in self.all_powers)
        return bool(self.all_powers) and not (self.is_combat or listed_)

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
                "reads totals": stands
                and (
                    (condition and (condition.at_least or condition.at_most))
                    or (power.per and power.per.stat)
                ),
                "reads actions": stands and condition and (condition.acted or condition.after_block),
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
            raise ValueError(f"a card of kind {self.kind} has no {_keys(misplaced)}.{advice}")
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
            _check_power(self, power)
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
    return power.model_fields_set & EFFECTS <= MODIFIERS


def lasting_powers(card: Card) -> list[Power]:
    """The powers that can still be at work in a later turn."""
    return [
        power
        for power in card.all_powers
        if power.repeats or (power.outlasts_turn and (card.is_combat or "always" not in power.when))
    ]


def _check_power(card: Card, power: Power) -> None:
    """Refuse whatever the rules would otherwise pass over in silence."""
    given = power.model_fields_set
    effects = given & EFFECTS
    if not effects and power.to and card.kind == "attack":
        raise ValueError("`to` is for effects. For an attack on every opponent, write hits_all = true")
    if not effects and not (power is card and given & _POWER_KEYS == {"lasts"}):
        raise ValueError("a power needs an effect, such as `gain`, `heal` or `blocks`")
    if not power.when:
        raise ValueError("`when` cannot be empty")
    for when in power.when:
        moment = when if when != "always" else "played" if card.is_combat else "equipped"
        if card.is_combat and moment != "played" and moment not in TRIGGERS:
            raise ValueError(f'a combat card has no "{when}" powers')
        if refused := effects - EFFECTS_AT[moment]:
            raise ValueError(f'{_keys(refused)} cannot work at when = "{when}". Give another `when`')
        if power.cost and (card.is_combat or moment in ("equipped", "automatic")):
            raise ValueError(f"{'a combat card' if card.is_combat else 'such a power'} has no `cost`")
        if moment == "played" and power.limit:
            raise ValueError("a combat card is played once, so only its triggers have a `limit`")
        if moment == "equipped" and given & {"limit", "lasts"}:
            raise ValueError("a power that always works has no `limit` or `lasts`. Give it a `when`")
        if power.is_passive_for_game and (moment != "automatic" or effects - _PERMANENT):
            raise ValueError('only the bonuses of an "automatic" power can have lasts = "game"')
        if power.lasts == "attack" and not (moment == "with" or power.attack or card.kind == "attack"):
            raise ValueError(
                'lasts = "attack" needs an attack to last for. '
                'For the next attack, write lasts = "round" and one_attack = true'
            )
        if power.one_attack:
            _check_one_attack(card, power, moment)
        _check_fits_moment(card, power, moment)
        check_parts(power, moment)
    if card.is_combat and power.limit and power.limit.round:
        raise ValueError("a combat card's trigger can be limited only in a turn: use `limit.turn`")
    if power.unknown_terms and not power.recycles_itself:
        raise ValueError("`unknown_terms` goes with `recycles_itself`")
    if power.recycles_itself and lasting_powers(card):
        raise ValueError("a card that `recycles_itself` cannot also stay in play for a later turn")
    if power.repeats and power.lasts:
        raise ValueError("`repeats` has no `lasts`. Give the repeat a power of its own, in `powers`")
    if power.repeats and card.kind != "attack":
        raise ValueError("only an attack card `repeats`")
    if (power.discards or power.optional) and power.cost != "combat card":
        raise ValueError('`discards` and `optional` go with cost = "combat card"')
    _check_keys_are_read(card, power)


def _check_one_attack(card: Card, power: Power, moment: str) -> None:
    if not (power.has_lasting_effect and power.lasts) or power.lasts == "attack" or moment == "automatic":
        raise ValueError('`one_attack` cuts short an effect that has `lasts`, and is not "automatic"')
    if power.own and (moment == "with" or power.attack or (moment == "played" and card.kind == "attack")):
        raise ValueError('`one_attack` would be spent on this very attack. Give the power when = "hit"')


def _check_keys_are_read(card: Card, power: Power) -> None:
    """Refuse a key that has nothing to work on."""
    is_trigger = not TRIGGERS.isdisjoint(power.when)
    has_own_effects = bool(power.model_fields_set & EFFECTS)
    can_last = (
        power.model_fields_set & LASTING
        or power.each_turn
        or power.convert
        or (card.is_combat and is_trigger)
    )
    if power.lasts in ("round", "next turn", "game") and not can_last:
        if has_own_effects:
            raise ValueError("`lasts` is for bonuses, blocks and modifiers, and this power has none")
        if card.powers:
            raise ValueError("`lasts` does not reach the powers in `powers`. Give each its own")
    follows_up = is_trigger or "follow-up" in power.when
    if power.same_target and not (power.grants or (is_trigger and (power.attack or power.cost))):
        raise ValueError("`same_target` goes with `grants`, or with an `attack` that is set off")
    if power.even_if_blocked and not (power.grants or follows_up):
        raise ValueError("`even_if_blocked` goes with `grants`, or with a power that follows up")
    if power.from_wild and {"activate", "action", "follow-up", "with"}.isdisjoint(power.when):
        raise ValueError("`from_wild` is for a power that is played")
    if power.condition and power.condition.this_card and not is_trigger:
        raise ValueError('`if.this_card` is for a trigger, such as when = "hit"')
    if power.condition and power.condition.activated:
        comes_later = (TRIGGERS | {"follow-up", "with"}).issuperset(power.when)
        if not comes_later or "activate" not in card.moments:
            raise ValueError(
                '`if.activated` is for a trigger or a follow-up on a card with when = "activate"'
            )
    if power.attack and power.attack.adds_full and power.attack.form != "half":
        raise ValueError('`adds_full` is for form = "half"')
    if power.attack and power.attack.still_counts and power.cost != "this card":
        raise ValueError('`still_counts` goes with cost = "this card"')
    others = (each for each in card.all_powers if not each.optional)
    if power.optional and not any(set(each.when) & set(power.when) - {"with"} for each in others):
        raise ValueError("an `optional` power is an extra of an action's power with the same `when`")


def _check_fits_moment(card: Card, power: Power, moment: str) -> None:
    """Refuse what would wait for an attack that never comes."""
    effects = power.model_fields_set & EFFECTS
    has_attack = moment == "with" or power.attack or (moment == "played" and card.kind == "attack")
    answers_attack = moment in TRIGGERS and moment != "half block"
    if answers_attack and not power.attack and (late := effects & MODIFIERS) and not power.lasts:
        raise ValueError(f"{_keys(late)} comes too late for that attack. For later ones, give `lasts`")
    if power is card and card.kind == "attack" and power.lasts and not effects - MODIFIERS:
        raise ValueError("`lasts` does not reach an attack's own modifiers. Put those that last in `powers`")
    if power.to and (has_attack and for_one_attack(card, power)) and effects <= MODIFIERS:
        raise ValueError(
            "`to` does not reach an attack's own modifiers. For every opponent, write `hits_all`"
        )
    if power.condition and power.condition.reads_attack and not (has_attack or answers_attack):
        if moment == "half block" or power.to or effects - MODIFIERS - {"gain", "gain_chosen"}:
            raise ValueError("`if.attack`, `if.form` and `if.both_attack` need an attack to ask about")
        if any("defend" in bonus for bonus in power.gain or ()):
            raise ValueError(
                "`if` asks about your own attack. To defend one type, gain magic_defend or the like"
            )


def _keys(keys: set[str]) -> str:
    return listed((f"`{key}`" for key in sorted(keys)), "or")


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
