"""The vocabulary in which cards' powers are written: when, if, cost, limit, effect, whom, duration."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from referee.core.caching import cached_property
from referee.core.schema.model import Count, Lazy, Many, Model, Number, Positive, words
from referee.games.karacterz.schema.keywords import STATS, Bonuses, ByStat, Damage, Stat
from referee.games.karacterz.schema.parts import (
    ActionKind,
    Attack,
    Condition,
    DiscardFrom,
    Filter,
    Ignores,
    Limit,
    Per,
    Takes,
)

_Played = Literal["activate", "action", "follow-up"]
_Trigger = Literal["hit", "blocked", "stopped", "attacked", "half block"]
_When = Literal["always", "automatic", _Played, "with", _Trigger]
_Lasts = Literal["attack", "turn", "next turn", "round", "game"]
_Whom = Literal["self", "target", "ally", "opponents", "everyone"]
_Cost = Literal["this card", "combat card"]

Whom = Annotated[_Whom, words(_Whom, "player", you="self", attacker="target", teammate="ally")]
Times = Annotated[int, Field(ge=2, le=10)]


def _always() -> list[_When]:
    return ["always"]


class Power(Model):
    """One power. It may have several effects."""

    when: Many[Annotated[_When, words(_When, "moment")]] = Field(
        default_factory=_always,
        description='When it works. "always" is while equipped or, on a combat card, when played.',
    )
    condition: Lazy[Condition] | None = Field(None, alias="if", description="What must hold.")
    cost: Annotated[_Cost, words(_Cost, "cost")] | None = Field(None, description="What is discarded for it.")
    discards: Lazy[Filter] | None = Field(None, description='Which cards pay a cost of "combat card".')
    optional: bool = Field(False, description="An extra of the card's main power, had by paying its cost.")
    limit: Lazy[Limit] | None = Field(
        None, description="How often. Activate is once a round unless this says."
    )
    from_wild: bool = Field(False, description="It may be played while the card is in the Wild spot.")
    lasts: Annotated[_Lasts, words(_Lasts, "duration")] | None = Field(
        None, description='How long its effects last. "turn" unless given.'
    )
    turns: Positive | None = Field(None, description="How many turns they last, from the one in `lasts`.")
    each_turn: bool = Field(False, description="`damage` and `heal` come in each later turn, and not now.")
    to: Many[Whom] | None = Field(None, description="Who gets its effects. Else harm goes to the target.")
    per: Lazy[Per] | None = Field(
        None, description="Multiplies `gain` and `damage`, or else `heal` or `enhance`."
    )
    inferred: str = Field("", description="What about it is inferred, not printed. Breakdowns mark it.")
    one_attack: bool = Field(False, description="What lasts ends once its fighter has made an attack.")

    gain: Bonuses | None = Field(None, description="Bonuses. Below zero, they lower a total.")
    gain_chosen: Number = Field(0, description="A bonus to the stat that the holder names with `choose`.")
    convert: Stat | None = Field(None, description="One stat bonus of one weapon may count as this stat.")
    heal: Count = Field(0, description="Damage taken off a pile.")
    damage: Damage | None = Field(None, description="Damage that is no attack: by stat type, or a number.")
    blocks: Many[Stat] | None = Field(None, description="The stat types of attack that it stops.")
    attack: Lazy[Attack] | None = Field(None, description="An attack that it makes.")
    grants: Lazy[Filter] | None = Field(None, description="A combat card from hand that may follow up.")
    same_target: bool = Field(False, description="The follow-up must keep the target.")
    even_if_blocked: bool = Field(False, description="It may follow up a first attack that dealt nothing.")
    repeats: bool = Field(False, description="This attack card is its player's action next turn too.")
    guards: bool = Field(False, description="Attacks on an ally meet the holder instead.")
    takes: Lazy[Takes] | None = Field(
        None, description="Lessens the damage that each attack deals the fighter."
    )
    disarm: Lazy[Filter] | None = Field(None, description="Such equipment gives no bonuses and no powers.")
    bars: Many[ActionKind] | None = Field(None, description="Kinds of action that cannot be taken.")
    cleanse: bool = Field(False, description="Ends what opponents have left at work on the fighter.")
    discard_from: Lazy[DiscardFrom] | None = Field(None, description="Combat cards that must be discarded.")

    first_strike: bool = Field(False, description="The attack comes before blocks.")
    enhance: ByStat | None = Field(None, description="Extra damage on the attack, by stat type.")
    unblockable: bool = Field(False, description="No block stops the attack.")
    ignores_defend: bool = Field(False, description="No defend bonus reduces the attack.")
    ignores: Lazy[Ignores] | None = Field(
        None, description="A part of the defence does not reduce the attack."
    )
    hits_all: bool = Field(False, description="The attack is made on every opponent.")
    strikes: Times | None = Field(None, description="The attack lands so many times, each against defence.")
    multiplies: Times | None = Field(None, description="The attack's damage, before defence, times this.")
    unhalved: bool = Field(False, description="A Half Attack is not halved.")
    larger_bonus: bool = Field(False, description="Half and Full Attacks add the larger of Half and Full.")

    draw: Count = Field(0, description="Cards drawn from the Combat Deck.")
    recycle: Lazy[Filter] | None = Field(None, description="A discarded card goes under the Combat Deck.")
    recycles_itself: bool = Field(False, description="This combat card goes under the deck, not to discard.")
    unknown_terms: bool = Field(False, description="When it recycles itself is not known, so it never does.")
    take_back: Lazy[Filter] | None = Field(
        None, description="The latest such discarded card returns to hand."
    )
    search: Lazy[Filter] | None = Field(
        None, description="Find such a card in one deck or pile, and play it."
    )
    draw_and_play: Lazy[Filter] | None = Field(
        None, description="Draw such a card and play it. `attack` is made only if it is no combat card."
    )

    @cached_property
    def effects(self) -> set[str]:
        """Its keys that do something, as against those that say when, whom or how much."""
        return self.model_fields_set & EFFECTS

    @cached_property
    def modifies_attacks(self) -> bool:
        return bool(
            self.first_strike
            or self.enhance
            or self.unblockable
            or self.ignores_defend
            or self.unhalved
            or self.larger_bonus
            or self.ignores
            or self.multiplies
            or self.spreads
        )

    @cached_property
    def counts_enhance(self) -> bool:
        """Whether its `per` is for its Enhance, having nothing else to multiply."""
        return bool(self.per and self.enhance) and not (self.gain or self.damage or self.heal)

    @cached_property
    def spreads(self) -> bool:
        """Whether it makes one attack land more than once."""
        return bool(self.hits_all or self.strikes)

    @cached_property
    def aimable(self) -> frozenset[str]:
        """Its effects that `to` can give to another player."""
        return frozenset(filter(vars(self).get, self.model_fields_set & AIMED))

    @cached_property
    def whom(self) -> tuple[str, ...]:
        """Who gets any of its effects, besides the holder."""
        if self.to:
            others = {"opponents" if each == "everyone" else each for each in self.to}
            return tuple(sorted(others - {"self"}))
        if self.aimable.isdisjoint(_FOR_OTHERS):
            return ()
        return ("ally",) if self.guards else ("target",)

    @property
    def given(self) -> frozenset[str]:
        """The effects that those others get."""
        if not self.whom:
            return frozenset()
        return self.aimable if self.to else self.aimable & _FOR_OTHERS

    @cached_property
    def own(self) -> frozenset[str]:
        """Of the effects that `to` can aim, those that the holder gets."""
        if not self.to:
            return self.aimable - _FOR_OTHERS
        return self.aimable if "self" in self.to or "everyone" in self.to else frozenset()

    @cached_property
    def states(self) -> frozenset[str]:
        """What it leaves at work that is no bonus, block or modifier."""
        return self.aimable & (STATES | {"damage", "heal"} if self.each_turn else STATES)

    @cached_property
    def span(self) -> str:
        """`lasts`, or what stands for it where it is left out."""
        if self.each_turn and not self.lasts:
            return "next turn" if self.turns else "round"
        return self.lasts or "turn"

    @cached_property
    def outlasts_turn(self) -> bool:
        return not self.is_passive_for_game and (
            self.span in ("round", "next turn", "game") or (self.turns or 1) > 1
        )

    @property
    def is_brief(self) -> bool:
        """Whether its bonuses are for the one attack that it comes with."""
        if self.lasts:
            return self.lasts == "attack"
        return bool(self.attack or "with" in self.when) and not self.each_turn

    @cached_property
    def gains_briefly(self) -> bool:
        """Whether it gives its holder a bonus for the one attack that it comes with."""
        return self.is_brief and not self.own.isdisjoint(("gain", "gain_chosen"))

    @property
    def is_passive_for_game(self) -> bool:
        """Whether it is an Automatic power that, once it has fired, is as good as permanent."""
        return self.lasts == "game" and "automatic" in self.when

    @cached_property
    def has_lasting_effect(self) -> bool:
        return bool(self.gain or self.blocks or self.gain_chosen or self.modifies_attacks or self.states)

    @cached_property
    def acts_at_once(self) -> bool:
        """Whether it has an effect that is over as soon as it fires."""
        return not _AT_ONCE.isdisjoint(self.model_fields_set)

    @cached_property
    def stands(self) -> bool:
        """Whether, on equipment, it adds to the totals for as long as its condition holds."""
        is_passive = "always" in self.when or self.is_passive_for_game
        return is_passive and bool(self.gain or self.gain_chosen) and not self.asks_of_attack

    @cached_property
    def totals_read(self) -> set[str]:
        """The holder's totals on which it depends."""
        condition, counted = self.condition, self.per and self.per.stat
        compared = (*(condition.at_least or ()), *(condition.at_most or ())) if condition else ()
        return {*compared, counted} if counted else set(compared)

    @cached_property
    def totals_changed(self) -> set[str]:
        return {*(self.gain or ()), *(STATS if self.gain_chosen or self.convert else ())}

    @cached_property
    def uses_a_round(self) -> int | None:
        if self.limit:
            return self.limit.game or self.limit.round
        return 1 if "activate" in self.when and not self.optional else None

    @property
    def is_once_a_game(self) -> bool:
        return bool(self.limit and self.limit.game)

    @cached_property
    def marker(self) -> object:
        """Stands for the power in `Ledger.exercise`, since a card and its power can be the one object."""
        return object()

    @cached_property
    def asks_of_attack(self) -> bool:
        """Whether its condition can be judged only once there is an attack."""
        reads_attack = self.condition is not None and self.condition.reads_attack
        return (reads_attack and not self.to) or self.against_target

    @cached_property
    def adds_to_attacks(self) -> bool:
        """Whether it gives a bonus that is weighed for each attack."""
        return self.asks_of_attack and bool(self.totals_changed)

    @cached_property
    def reads_target(self) -> bool:
        return bool(
            (self.condition and self.condition.reads_target) or (self.per and self.per.of == "target")
        )

    @cached_property
    def needs_target(self) -> bool:
        """Whether whoever uses it must name a target for it."""
        asks = self.reads_target and not self.against_target and "opponents" not in self.whom
        return asks or "target" in self.whom

    @cached_property
    def reaches(self) -> bool:
        """Whether it concerns another player, or deals damage."""
        return bool(self.whom or self.damage or self.needs_target)

    @property
    def needs_watching(self) -> bool:
        """Whether, once it is in play, each step must look out for it. Most games have no such power."""
        reads_piles = (self.condition and self.condition.reads_piles) or (self.per and self.per.count)
        return bool(
            self.to or self.states or self.spreads or self.reads_target or reads_piles or self.one_attack
        )

    @cached_property
    def against_target(self) -> bool:
        """Whether it only adds to the holder's attacks, by what holds of each one's target."""
        if not self.reads_target or self.whom or not {"always", "automatic"}.issuperset(self.when):
            return False
        defends = any("defend" in bonus for bonus in self.gain or ())
        return not defends and self.effects <= MODIFIERS | {"gain"}


POWER_KEYS = set(Power.model_fields) - {"inferred"}
PLAYED = frozenset((*get_args(_Played), "with"))
"""The moments at which a power works only where the board lists it."""
TRIGGERS = frozenset(get_args(_Trigger))
MODIFIERS = {
    *("first_strike", "enhance", "unblockable", "ignores_defend", "ignores", "unhalved", "larger_bonus"),
    *("hits_all", "strikes", "multiplies"),
}
STATES = {"guards", "takes", "disarm", "bars"}
LASTING = MODIFIERS | STATES | {"gain", "gain_chosen", "blocks"}
HOSTILE = {"damage", "disarm", "bars", "discard_from"}
"""The effects that go to the target unless `to` says otherwise."""
_FOR_OTHERS = HOSTILE | {"guards"}
AIMED = LASTING | HOSTILE | {"heal", "draw", "cleanse"}
"""The effects that `to` can give to another player."""
_AT_ONCE = {"repeats", "grants", "draw", "recycle", "recycles_itself", "take_back"}
_AT_ONCE |= {"heal", "damage", "cleanse", "discard_from"}
_ACTION = AIMED | {"attack", "grants", "recycle", "take_back", "search", "draw_and_play"}
EFFECTS = _ACTION | {"convert", "repeats", "recycles_itself"}

EFFECTS_AT = {
    "equipped": MODIFIERS | {"gain", "gain_chosen", "takes", "damage", "heal"},
    "played": AIMED | {"attack", "grants", "recycle", "take_back", "repeats", "recycles_itself"},
    "automatic": (AIMED | {"convert"}) - {"guards", "disarm", "bars"},
    "with": AIMED | {"grants"},
    "half block": AIMED | {"grants"},
    **dict.fromkeys(("activate", "action", "follow-up"), _ACTION),
    **dict.fromkeys(TRIGGERS - {"half block"}, AIMED | {"attack", "grants"}),
}
"""The effects that the rules carry out at each moment. Any other would be ignored, so it is refused."""
