"""What a skill does."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from referee.core.schema.model import Count, Lazy, Many, Model, Number, words
from referee.games.fusion_world.schema.conditions import Condition
from referee.games.fusion_world.schema.filters import Amount, Few, Filter, Keyword, Orbs, Place, no_choice

_Ban = Literal[
    "attack", "attack-leader", "be-attacked", "block", "ready", "ready-in-charge", "ready-by-skill",
    "be-ko", "be-ko-in-battle", "be-ko-by-opponent", "be-removed-by-opponent",
    "be-played", "be-played-active", "take-damage", "lose-by-deck",
]  # fmt: skip
_Permission = Literal["attack-active", "combo-rested"]
_Duty = Literal["attack"]
_Stock = Literal["life", "deck", "energy"]
_Duration = Literal[
    "battle", "turn", "opponents-next-turn", "through-opponents-next-turn", "through-your-next-turn"
]
_Moment = Literal["end-of-battle", "end-of-turn"]
_Subject = Literal["this", "leader", "opposing-leader", "chosen", "fighter", "you"]
_Doer = Literal["you", "opponent"]
_Verb = Literal["ko", "rest", "ready", "reveal"]

READY_BANS = ("ready", "ready-in-charge", "ready-by-skill")

_CHANGES = (
    "power", "original_power", "combo", "cost", "cut", "free", "repeat", "gain", "cannot", "may", "must",
    "max_damage",
)  # fmt: skip
_OF_NEXT = frozenset({"cost", "cut", "free", "repeat"})


class Change(Model):
    """What can be different about a card, or a player, for a while."""

    power: Number = Field(0, description="Power gained or lost.")
    original_power: Count = Field(0, description="What counts as the printed power.")
    combo: Number = Field(0, description="Combo power gained or lost.")
    cost: Number = Field(0, description="A change to the total cost.")
    cut: Orbs = Field("", description='A cut in the specified cost, such as "R".')
    free: bool = Field(False, description="Whether the cost need not be paid.")
    repeat: bool = Field(False, description="With `next`: the Extra's skill is activated a second time.")
    gain: Keyword | None = Field(None, description="A keyword gained.")
    cannot: Annotated[_Ban, words(_Ban)] | None = Field(None, description="What the card cannot do.")
    once: bool = Field(
        False, description="`cannot` is spent when it first stops something. A permanent one, for that turn."
    )
    by_card: Lazy[Filter] | None = Field(None, description="`cannot` stops only the skills of such cards.")
    may: Annotated[_Permission, words(_Permission)] | None = Field(
        None, description="It may attack Active Battle Cards, or be used in a combo from Rest Mode."
    )
    must: Annotated[_Duty, words(_Duty)] | None = Field(
        None, description="What it must do whenever it can, before any other action."
    )
    max_damage: Few = Field(0, description='With on = "you": the most damage that you take in one battle.')

    @property
    def changes(self) -> list[tuple[str, int | str]]:
        figures = vars(self)
        return [(kind, figures[kind]) for kind in _CHANGES if figures[kind]]


class Effect(Change):
    """One thing that a skill does, to this card unless `on`, `choose`, `each` or `next` names others."""

    conditions: Many[Condition] = Field([], alias="if", description="Unless all hold, the skill stops here.")
    otherwise: "Many[Effect]" = Field(
        [], alias="else", description="Done instead where `if` fails. The skill then goes on."
    )
    one_of: "Many[Many[Effect]]" = Field([], description="Lists of effects, of which the player picks one.")
    at: Annotated[_Moment, words(_Moment)] | None = Field(
        None, description="Put off until then. Its `if` is tested now; a card that has moved since is spared."
    )
    by: Annotated[_Doer, words(_Doer)] = Field(
        "you", description="Who makes its picks, and who draws, takes or gains. Filters are not affected."
    )
    on: Annotated[_Subject, words(_Subject, self="this")] | None = Field(
        None, description="This card, a Leader, the cards last chosen, your card in the battle, or you."
    )
    choose: Lazy[Filter] | None = Field(None, description="Cards that the player picks.")
    each: Lazy[Filter] | None = Field(None, description="Every card that fits. This is no choice.")
    later: bool = Field(False, description="With `each`: the change covers whatever fits while it lasts.")
    next: Lazy[Filter] | None = Field(
        None, description="The next such card that you use from hand this turn."
    )
    lasts: Annotated[_Duration, words(_Duration, "duration")] | None = Field(
        None, alias="for", description="How long a change lasts."
    )
    per: Lazy[Filter] | None = Field(None, description="Multiply `power` by the number of these cards.")
    original_power_is: Lazy[Amount] | None = Field(None, description="`original_power`, worked out now.")
    do: Annotated[_Verb, words(_Verb)] | None = Field(None, description="KO, rest, ready or reveal them.")
    to: Place | None = Field(
        None, description='Where the cards go: to "battle" is to play one, to "combo" to use it in a combo.'
    )
    or_to: Place | None = Field(None, description="A place that the player may pick instead, for them all.")
    rested: bool = Field(False, description="Whether they arrive in Rest Mode.")
    shuffled: bool = Field(False, description="They enter a deck in random order, not in one picked.")
    others: Many[Place] = Field(
        [],
        description="Where the cards looked at and not chosen go, in an order picked. Of two places, the "
        "player picks one. By default they go under the deck in random order.",
    )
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
    remove_markers: Few = Field(0, description="Energy markers removed from the game.")
    rearrange: bool = Field(False, description="Whether your deck's order changes, in a way not tracked.")

    @property
    def is_change(self) -> bool:
        return bool(self.changes or self.original_power_is)

    @property
    def on_cards(self) -> bool:
        """Whether it has a subject. A change with on = "you" counts."""
        return bool(self.is_change or self.do or self.choose or (self.to and not self.take))

    @property
    def on_player(self) -> bool:
        amounts = (self.take, self.ready_energy, self.draw, self.damage, self.suffer, self.markers)
        return any(amounts) or bool(self.remove_markers) or self.rearrange

    @property
    def parts(self) -> list["Effect"]:
        """This effect and every one inside it."""
        inner = self.otherwise + [effect for option in self.one_of for effect in option]
        return [self, *(part for effect in inner for part in effect.parts)]

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        subjects = sum(each is not None for each in (self.on, self.choose, self.each, self.next))
        if self.on_cards + self.on_player + bool(self.one_of) != 1:
            raise ValueError("an effect does one thing: to cards (power, do, to...) or to a player (draw...)")
        if subjects > self.on_cards:
            raise ValueError("give at most one of on, choose, each and next, and only to act on cards")
        if bool(self.take) != bool(self.stock) or (self.take and self.to in (None, "battle", "combo")):
            raise ValueError('write it as { take = 1, from = "life", to = "hand" }')
        if (how := self.choose) and sum(map(bool, (how.up_to, how.count, how.all, how.any_number))) != 1:
            raise ValueError("`choose` needs one of up_to = N, count = N, all = true and any_number = true")
        if self.next and (self.do or self.to or not _OF_NEXT.issuperset(dict(self.changes))):
            raise ValueError("`next` changes only a cost: cost, cut or free; or it has `repeat`")
        if self.one_of and (len(self.one_of) < 2 or not all(self.one_of)):
            raise ValueError("`one_of` needs two or more options, none of them empty")
        self._check_player_changes()
        self._check_companions()
        no_choice(self.each, self.next, self.per, self.by_card)
        return self

    def _check_player_changes(self) -> None:
        own = bool(self.max_damage) + (self.cannot in ("take-damage", "lose-by-deck"))
        alone = own == len(self.changes) and not (self.do or self.to or self.original_power_is)
        if (own or self.on == "you") and not (self.on == "you" and alone):
            raise ValueError('on = "you" goes with max_damage, "take-damage" and "lose-by-deck", and no more')

    def _check_companions(self) -> None:
        places = {self.to, self.or_to}
        looks = self.choose and (self.choose.top or self.choose.bottom)
        shields = self.cannot and self.cannot.startswith(("be-ko", "be-removed", "take-damage"))
        for key, given, needs, present in (
            ("per", self.per, "`power`", self.power),
            ("for", self.lasts, "a change, such as `power`", self.is_change),
            ("rested", self.rested, 'to = "battle" or "energy"', places & {"battle", "energy"}),
            ("optional", self.optional, "`take` or `ready_energy`", self.take or self.ready_energy),
            ("else", self.otherwise, "`if`", self.conditions),
            ("later", self.later, "`each` and `for`", self.each and self.lasts and not (self.do or self.to)),
            ("repeat", self.repeat, "`next`", self.next),
            ("once", self.once, "a `cannot` against a KO, removal or damage", shields),
            ("by_card", self.by_card, "a `cannot` against a KO, removal or damage", shields),
            ("or_to", self.or_to, "`to`, and not with `take`", self.to and not self.take),
            ("shuffled", self.shuffled, "a move to the deck", places & {"deck-top", "deck-bottom"}),
            ("others", self.others, "a `choose` that has `top` or `bottom`", looks),
        ):
            if given and not present:
                raise ValueError(f"`{key}` goes with {needs}")


def timed(effects: list[Effect]) -> list[Effect]:
    """Refuse a change that does not say when it ends."""
    for effect in (part for each in effects for part in each.parts):
        lasting = effect.original_power_is or any(kind != "combo" for kind, _ in effect.changes)
        if lasting and not (effect.lasts or effect.next):
            raise ValueError('say how long the change lasts: add for = "turn" or for = "battle"')
    return effects
