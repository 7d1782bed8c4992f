"""The vocabulary in which skills are written: when, if, pay, do."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from referee.core import limits
from referee.core.schema.model import Count, Many, Model, Number, words

_Color = Literal["red", "blue", "green", "yellow", "black"]
_Kind = Literal["leader", "battle", "extra", "list"]
_Keyword = Literal[
    "barrier", "blocker", "critical", "double-strike", "field", "super-combo", "dragon-ball", "unlimited"
]
_When = Literal[
    "on-play", "attacking", "blocking", "ko", "defeats", "combo", "you-combo", "end-of-turn",
    "auto", "leaving", "permanent", "main", "battle", "awaken",
]  # fmt: skip
_Ban = Literal[
    "attack", "attack-leader", "be-attacked", "block", "ready", "ready-in-charge",
    "be-ko", "be-ko-in-battle", "be-ko-by-opponent", "be-removed-by-opponent",
]  # fmt: skip
_Whose = Literal["you", "opponent", "any"]
_Area = Literal["battle", "hand", "drop", "deck", "combo"]
_Stock = Literal["life", "deck", "energy"]
_Place = Literal["battle", "hand", "drop", "energy", "life", "deck-top", "deck-bottom"]
_Duration = Literal["battle", "turn", "opponents-next-turn", "through-opponents-next-turn"]
_Subject = Literal["this", "leader", "opposing-leader", "chosen", "fighter"]
_Verb = Literal["ko", "rest", "ready"]
_Tally = Literal["life", "hand", "deck", "drop", "combo", "energy", "energy-lead", "markers", "markers-paid"]

Color = Annotated[_Color, words(_Color, "color")]
Kind = Annotated[_Kind, words(_Kind, "kind")]
Keyword = Annotated[_Keyword, words(_Keyword, "keyword")]
When = Annotated[_When, words(_When, "timing", when_attacking="attacking", when_blocking="blocking")]
Whose = Annotated[_Whose, words(_Whose, your="you", opponents="opponent")]
Area = Annotated[_Area, words(_Area, "area")]
Few = Annotated[int, Field(ge=0, le=limits.CARDS_IN_PILE)]
Orbs = Annotated[str, Field(pattern=r"^[RUGYB]{0,20}$")]

ORBS = {"R": "red", "U": "blue", "G": "green", "Y": "yellow", "B": "black"}

WATCHED = frozenset({"on-play", "attacking", "blocking", "ko"})
"""The events of one card that can trigger another's skill."""


class Filter(Model):
    """Which cards a skill means and, under `choose`, how many."""

    spellings = {"colour": "color"}  # noqa: RUF012

    whose: Whose = Field("you", description="Whose cards, as the skill's owner sees it.")
    area: Area = Field("battle", alias="from", description="Where the cards are.")
    kind: Many[Kind] = Field([], description='Any of these kinds. In play, the default is "battle".')
    name: Many[str] = Field([], description="Any of these names.")
    trait: Many[str] = Field([], description="Any of these special traits.")
    either: bool = Field(False, description="Whether one of `kind`, `name` and `trait` is enough.")
    not_name: str = Field("", description="Any name but this.")
    name_has: str = Field("", description="Words in the name.")
    color: Color | None = Field(None, description="The card's color.")
    keyword: Keyword | None = Field(None, description="A keyword that the card has.")
    min_cost: Count | None = Field(None, description="The lowest cost.")
    max_cost: Count | None = Field(None, description="The highest cost.")
    min_power: Number | None = Field(None, description="The lowest power, as it stands.")
    max_power: Number | None = Field(None, description="The highest power, as it stands.")
    rested: bool | None = Field(None, description="In Rest Mode, or with false in Active Mode.")
    battling: bool = Field(False, description="Only the attacker or the target.")
    awakened: bool = Field(False, description="Only an awakened Leader.")
    skill_less: bool = Field(False, description="Only cards with no skill or keyword.")
    other: bool = Field(False, description="Not the card that has this skill.")
    top: Few = Field(0, description="In a deck: look at this many. Those not chosen go to the bottom.")
    up_to: Few = Field(0, description="Choose at most this many.")
    count: Few = Field(0, description="Choose exactly this many.")
    all: bool = Field(False, description="Choose every card that fits.")


def _no_choice(*filters: Filter | None) -> None:
    if any(each and (each.up_to or each.count or each.all) for each in filters):
        raise ValueError("up_to, count and all go only under `choose`")


class Condition(Model):
    """One test. Give one of `count`, `cards`, `this`, `leader`, `chosen` and `foe`."""

    count: Annotated[_Tally, words(_Tally)] | None = Field(None, description="What to count.")
    whose: Whose = Field("you", description="Whose `count` it is.")
    cards: Filter | None = Field(None, description="Count the cards that fit.")
    min: Number | None = Field(None, description="The lowest count. 1 if there is no `max` either.")
    max: Number | None = Field(None, description="The highest count.")
    this: Filter | None = Field(None, description="What this card must be.")
    leader: Filter | None = Field(None, description="What your Leader must be.")
    chosen: Filter | None = Field(None, description="What the card last chosen must be.")
    foe: Filter | None = Field(None, description="What this card must be in a battle with.")

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        filters = (self.cards, self.this, self.leader, self.chosen, self.foe)
        if sum(test is not None for test in (self.count, *filters)) != 1:
            raise ValueError("give exactly one of count, cards, this, leader, chosen and foe")
        if self.whose != "you" and not self.count:
            raise ValueError("`whose` goes with `count`, or inside the filter")
        if (self.min, self.max) != (None, None) and not (self.count or self.cards):
            raise ValueError("`min` and `max` go with `count` or `cards`")
        _no_choice(*filters)
        return self

    @property
    def bounds(self) -> tuple[int | None, int | None]:
        return (1, None) if self.min is None and self.max is None else (self.min, self.max)


class Change(Model):
    """What can be different about a card for a while."""

    power: Number = Field(0, description="Power gained or lost.")
    combo: Number = Field(0, description="Combo power gained or lost.")
    cost: Number = Field(0, description="A change to the total cost.")
    cut: Orbs = Field("", description='A cut in the specified cost, such as "R".')
    free: bool = Field(False, description="Whether the cost need not be paid.")
    gain: Keyword | None = Field(None, description="A keyword gained.")
    cannot: Annotated[_Ban, words(_Ban)] | None = Field(None, description="What the card cannot do.")

    @property
    def changes(self) -> list[tuple[str, int | str]]:
        figures = vars(self)
        return [(kind, figures[kind]) for kind in _CHANGES if figures[kind]]


_CHANGES = tuple(Change.model_fields)


class Effect(Change):
    """One thing that a skill does, to this card unless `on`, `choose`, `each` or `next` names others."""

    conditions: Many[Condition] = Field([], alias="if", description="Unless all hold, the skill stops here.")
    on: Annotated[_Subject, words(_Subject, self="this")] | None = Field(
        None, description="This card, a Leader, the cards last chosen, or your card in the battle."
    )
    choose: Filter | None = Field(None, description="Cards that the player picks.")
    each: Filter | None = Field(None, description="Every card that fits. This is no choice.")
    next: Filter | None = Field(None, description="The next such card that you use from hand this turn.")
    lasts: Annotated[_Duration, words(_Duration, "duration")] | None = Field(
        None, alias="for", description="How long a change lasts."
    )
    per: Filter | None = Field(None, description="Multiply `power` by the number of these cards.")
    do: Annotated[_Verb, words(_Verb)] | None = Field(None, description="KO, rest or ready the cards.")
    to: Annotated[_Place, words(_Place, "place")] | None = Field(
        None, description='Where the cards go. To send one to "battle" is to play it.'
    )
    rested: bool = Field(False, description="Whether they arrive in Rest Mode.")
    take: Few = Field(0, description="Move this many unseen cards: see `from` and `to`.")
    stock: Annotated[_Stock, words(_Stock)] | None = Field(
        None, alias="from", description="What `take` takes from. A deck gives its top cards."
    )
    ready_energy: Few = Field(0, description="Switch this many energy to Active Mode.")
    optional: bool = Field(False, description='Whether `take` or `ready_energy` is "up to".')
    draw: Few = Field(0, description="Cards drawn.")
    damage: Few = Field(0, description="Damage dealt to the opponent.")
    suffer: Few = Field(0, description="Damage that you take.")
    markers: Few = Field(0, description="Energy markers gained.")
    rearrange: bool = Field(False, description="Whether your deck's order changes, in a way not tracked.")

    @property
    def on_cards(self) -> bool:
        return bool(self.changes or self.do or (self.to and not self.take))

    @property
    def on_player(self) -> bool:
        amounts = (self.take, self.ready_energy, self.draw, self.damage, self.suffer, self.markers)
        return any(amounts) or self.rearrange

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        subjects = sum(each is not None for each in (self.on, self.choose, self.each, self.next))
        if self.on_cards == self.on_player:
            raise ValueError("an effect does one thing: to cards (power, do, to...) or to a player (draw...)")
        if subjects > self.on_cards:
            raise ValueError("give at most one of on, choose, each and next, and only to act on cards")
        if bool(self.take) != bool(self.stock) or (self.take and self.to in (None, "battle")):
            raise ValueError('write it as { take = 1, from = "life", to = "hand" }')
        if self.choose and sum(map(bool, (self.choose.up_to, self.choose.count, self.choose.all))) != 1:
            raise ValueError("`choose` needs one of up_to = N, count = N and all = true")
        if self.next and (self.do or self.to or self.power or self.combo or self.gain or self.cannot):
            raise ValueError("`next` changes only a cost: cost, cut or free")
        for key, given, needs, present in (
            ("per", self.per, "`power`", self.power),
            ("for", self.lasts, "a change, such as `power`", self.changes),
            ("rested", self.rested, 'to = "battle" or "energy"', self.to in ("battle", "energy")),
            ("optional", self.optional, "`take` or `ready_energy`", self.take or self.ready_energy),
        ):
            if given and not present:
                raise ValueError(f"`{key}` goes with {needs}")
        _no_choice(self.each, self.next, self.per)
        return self


def timed(effects: list[Effect]) -> list[Effect]:
    """Refuse a change that does not say when it ends."""
    for effect in effects:
        if not (effect.lasts or effect.next) and any(kind != "combo" for kind, _ in effect.changes):
            raise ValueError('say how long the change lasts: add for = "turn" or for = "battle"')
    return effects


class Skill(Model):
    """One skill of a card."""

    when: Many[When] = Field(min_length=1, description="What triggers it, or when it may be activated.")
    of: Filter | None = Field(None, description="The cards whose event triggers it, if not just this one.")
    turn: Whose = Field("any", description="In whose turn it works.")
    once: bool = Field(False, description="Whether it is once per turn.")
    areas: Many[Area] = Field(
        [], alias="from", description="Where a comboed card must come from, or where a permanent skill works."
    )
    energy: Count = Field(0, description="The energy that it costs.")
    specified: Orbs = Field("", description='The colored part of `energy`, such as "G".')
    pay: Many[Effect] = Field([], description="Its other costs.")
    conditions: Many[Condition] = Field([], alias="if", description="What must hold, once it is paid for.")
    do: Many[Effect] = Field([], description="Its effects, in order.")
    unread: str = Field("", description="The text of a skill that is not written in this vocabulary.")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.unread and self.do:
            raise ValueError("a skill with `do` is no longer `unread`: remove one of them")
        if self.of and not WATCHED.issuperset(self.when):
            raise ValueError("`of` goes with on-play, attacking, blocking and ko")
        _no_choice(self.of)
        if self.unread:
            return self
        if not self.do and "awaken" not in self.when:
            raise ValueError("say what the skill does, with `do`")
        for when in {"auto", "leaving"}.intersection(self.when):
            raise ValueError(f'"{when}" is only for unread skills: name the trigger, such as "attacking"')
        if len(self.specified) > self.energy:
            raise ValueError("`specified` is a part of `energy`, so it cannot be larger")
        if "permanent" not in self.when:
            timed(self.pay + self.do)
        elif len(self.when) > 1 or self.pay or self.energy or self.once or not all(map(_standing, self.do)):
            raise ValueError("a permanent skill only changes cards: it has no cost, choice, move or duration")
        self._check_areas()
        return self

    def _check_areas(self) -> None:
        permanent = "permanent" in self.when
        allowed = {"battle", "hand", "combo"} if permanent else set()
        if "combo" in self.when:
            allowed = {"battle", "hand", "drop", "deck"}
        if not allowed.issuperset(self.areas):
            raise ValueError("`from` is for a combo skill, or a permanent one in play, hand or Combo Area")
        if permanent and "combo" not in self.areas and any(each.combo and not each.each for each in self.do):
            raise ValueError('combo power counts only in the Combo Area: add from = "combo"')

    @cached_property
    def filters(self) -> list[Filter]:
        """Every description of cards that it tests, counts or acts on without a choice."""
        effects = self.pay + self.do
        tests = self.conditions + [test for effect in effects for test in effect.conditions]
        found = [each for test in tests for each in (test.cards, test.this, test.leader, test.foe)]
        found += [each for effect in effects for each in (effect.each, effect.per)]
        return [each for each in found if each]

    @cached_property
    def reads_changes(self) -> bool:
        """Whether it tests a figure or keyword that another skill could change."""
        return any(each.model_fields_set & _CHANGEABLE for each in self.filters)

    def works_from(self, area: str) -> bool:
        """For a permanent or unread skill."""
        return area in (self.areas or ("battle",))


_CHANGEABLE = {"keyword", "min_cost", "max_cost", "min_power", "max_power"}


def _standing(effect: Effect) -> bool:
    others = (effect.choose, effect.next, effect.do, effect.to, effect.lasts, effect.on == "chosen")
    return effect.on_cards and not any(others)
