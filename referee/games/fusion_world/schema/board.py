"""A board's keys."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from referee.core import limits
from referee.core.names import fold
from referee.core.schema import common
from referee.core.schema.common import BoardFile, CardList
from referee.core.schema.model import (
    After,
    Before,
    ByName,
    ByPlayer,
    Count,
    InOrder,
    InScope,
    Lazy,
    Many,
    Model,
    Number,
    PlayerName,
    Positive,
    ShortForm,
    distinct_keys,
    words,
)
from referee.games.fusion_world.schema.cards import AwakenedSide
from referee.games.fusion_world.schema.effects import Effect, timed
from referee.games.fusion_world.schema.naming import UNKNOWN, in_runs
from referee.games.fusion_world.schema.players import BoardPlayer, Copy, card_in_outcome
from referee.games.fusion_world.schema.skills import Skill

_Payer = Literal["red", "blue", "green", "yellow", "black", "markers"]
_Origin = Literal["hand", "battle"]
_Phase = Literal["charge", "main"]
_Loss = Literal["life", "deck", "concession"]


def _nothing(value: Any) -> Any:
    return [] if type(value) is str and fold(value) == "none" else value


Shift = Annotated[int, Field(ge=-limits.CARDS_IN_PILE, le=limits.CARDS_IN_PILE)]


class Adjustment(Model):
    """What a card did that the referee cannot express."""

    because: str = Field("an adjustment", min_length=1, description="The card or the reason.")
    life: Shift = Field(0, description="Life gained, or lost if negative. No card changes hands.")
    hand: Shift = Field(0, description="Unknown cards added to the hand, or cards taken from it.")
    deck: Shift = Field(0, description="Unknown cards put under the deck, or cards taken from its top.")
    energy: Shift = Field(0, description="Active energy gained, or energy lost.")
    markers: Shift = Field(0, description="Energy markers gained or lost.")
    power: Number = Field(0, description="Power that `card` gains or loses for the turn.")
    card: str = Field("leader", description="The player's card whose `power` changes.")
    ko: Many[str] = Field([], description="The player's cards that are KO'd.")
    rest: Many[str] = Field([], description="The player's cards that switch to Rest Mode.")
    ready: Many[str] = Field([], description="The player's cards that switch to Active Mode.")

    @property
    def amounts(self) -> tuple[tuple[str, int], ...]:
        keys = ("life", "hand", "deck", "energy", "markers")
        return tuple((key, getattr(self, key)) for key in keys if getattr(self, key))

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.amounts or self.power or self.ko or self.rest or self.ready):
            raise ValueError("say what changes: life, hand, deck, energy, markers, power, ko, rest or ready")
        if "card" in self.model_fields_set and not self.power:
            raise ValueError("`card` goes with `power`")
        return self


PickWord = Annotated[
    str, Before(lambda value: str(value) if type(value) is int else value), ShortForm(type="integer")
]
"""The number of an effect needs no quotes."""


class Choices(Model):
    """What the players decide for the skills that resolve."""

    choose: Many[PickWord] = Field([], description="The skills' picks, in the order in which they ask.")
    order: Many[str] = Field([], description="Cards whose triggers go first, where a player has several.")


class BoardMove(Choices):
    """One thing that a player does."""

    play: str | None = Field(None, description="A card played from the hand.")
    use: str | None = Field(None, description="An Extra from the hand, or a card in play with a skill.")
    combo: str | None = Field(None, description="A Battle Card used in a combo.")
    power: Count | None = Field(None, description='With combo = "?": the combo power of that unknown card.')
    awaken: Literal[True] | None = Field(None, description="Flip the Leader.")
    adjust: ByPlayer[Lazy[Adjustment]] | None = Field(
        None, description="What a card does to each player, now."
    )
    blocker: Many[str] = Field([], description="The defender's Blocker, given beside `attack`.")
    origin: Annotated[_Origin, words(_Origin, "area")] | None = Field(
        None, alias="from", description="Where the card is. A combo is from the hand if it could be."
    )
    skill: Positive | None = Field(None, description="Which of the card's skills, counted from 1.")
    id: str | None = Field(None, description="A label for the card played, to tell it from its twin.")
    pay: Annotated[dict[Annotated[_Payer, words(_Payer, "color")], Count], Before(distinct_keys)] = Field(
        {}, description="Energy and markers that must be part of the payment."
    )
    effect: Annotated[Many[Lazy[Effect]], After(timed), Before(_nothing), ShortForm(const="none")] | None = (
        Field(None, description='An effect stated by hand: alone, or as the card\'s unread skill. Or "none".')
    )

    @property
    def verbs(self) -> list[str]:
        return [verb for verb in _VERBS if getattr(self, verb, None) is not None]

    @model_validator(mode="after")
    def _one_verb(self) -> Self:
        verbs = self.verbs
        if len(verbs) > 1 or not (verbs or self.blocker or self.effect is not None):
            known = [verb for verb in _VERBS if verb in type(self).model_fields]
            raise ValueError(f"give exactly one of {', '.join(known)}, or an effect")
        for key, needs in _COMPANIONS.items():
            if key in self.model_fields_set and not (verbs and verbs[0] in needs):
                raise ValueError(f"`{'from' if key == 'origin' else key}` goes with `{'` or `'.join(needs)}`")
        if self.power is not None and (self.combo != "?" or self.origin == "battle"):
            raise ValueError('`power` goes with combo = "?", from the hand')
        if self.blocker and verbs not in ([], ["attack"]):
            raise ValueError("`blocker` goes with `attack`")
        return self


_VERBS = ("play", "use", "combo", "awaken", "attack", "adjust")
_COMPANIONS = {
    "origin": ("combo", "use"),
    "skill": ("use", "play"),
    "id": ("play",),
    "target": ("attack",),
    "offense": ("attack",),
    "defense": ("attack",),
}


class Action(BoardMove):
    """One thing that the turn player does in the Main Phase."""

    spellings = {"offence": "offense", "defence": "defense", "block": "blocker"}  # noqa: RUF012

    attack: str | None = Field(None, description='The attacker: a Battle Card, or "leader".')
    target: str | None = Field(None, description='What it attacks: a Battle Card, or "leader".')
    offense: Many[BoardMove] = Field([], description="What the attacker does in the Offense Step.")
    defense: Many[BoardMove] = Field([], description="What the defender does in the Defense Step.")


class Powers(Model):
    """The powers that the Damage Step compared."""

    attacker: Number | None = Field(None, description="The attacking card's power.")
    target: Number | None = Field(None, description="The attacked card's power.")


class Result(Model):
    """How the last battle ended."""

    hit: bool | None = Field(None, description="Whether the attacker won the last battle.")
    power: Powers | None = Field(None, description="The powers in its Damage Step.")
    margin: Count | None = Field(None, description="The further combo power that would have turned it.")


Numbers = Annotated[list[Annotated[str, InScope(card_in_outcome)]], Field(max_length=limits.CARDS_IN_PILE)]


def _from_the_top(cards: list[Copy]) -> InOrder[str]:
    if any(each.model_fields_set - {"card", "copies"} for each in cards):
        raise ValueError('name each card, or write "?"')
    return InOrder(in_runs(each.card or UNKNOWN for each in cards for _ in range(each.copies)))


class Expect(Result, common.Expect):
    """Any part of an outcome."""

    life: ByPlayer[Count] | None = Field(None, description="Each player's life.")
    battle: ByPlayer[Numbers] | None = Field(None, description="The cards in each Battle Area.")
    rested: ByPlayer[Numbers] | None = Field(None, description="Those of them in Rest Mode.")
    awakened: ByPlayer[bool] | None = Field(None, description="Whether each Leader has flipped.")
    hand: ByPlayer[Count] | None = Field(None, description="How many cards each player holds.")
    energy: ByPlayer[Count] | None = Field(None, description="Each player's Active energy.")
    markers: ByPlayer[Count] | None = Field(None, description="Each player's energy markers.")
    total_energy: ByPlayer[Count] | None = Field(None, description="Each player's energy, in either mode.")
    leader_rested: ByPlayer[bool] | None = Field(None, description="Whether each Leader is in Rest Mode.")
    hand_cards: ByPlayer[Numbers] | None = Field(None, description="The known cards in each hand.")
    deck: ByPlayer[Count] | None = Field(None, description="How many cards each deck has.")
    deck_cards: ByPlayer[Numbers] | None = Field(None, description="The known cards in each deck.")
    deck_order: ByPlayer[Annotated[CardList[Copy], After(_from_the_top)]] | None = Field(
        None, description='Each deck from the top, with "?" for a card that is not known there.'
    )
    drop: ByPlayer[Numbers] | None = Field(None, description="The known cards in each Drop.")
    drop_size: ByPlayer[Count] | None = Field(None, description="How many cards each Drop has.")
    lost_by: ByPlayer[Annotated[_Loss, words(_Loss)]] | None = Field(
        None, description="For a player who has lost: what ran out, or a concession."
    )


class Turn(common.Turn):
    """One player's turn."""

    spellings = {"actions": "action"}  # noqa: RUF012

    player: PlayerName = Field(description="Whose turn it is.")
    number: Positive | None = Field(
        None, description="Which turn of the game this is, counting both players'."
    )
    phase: Annotated[_Phase, words(_Phase, "phase")] | None = Field(
        None, description='Where a board\'s first turn starts: "main", unless it has `charge`.'
    )
    charge: str | None = Field(None, description='The card put in energy in the Charge Phase, or "?".')
    continues: bool = Field(False, description="Whether it goes on with the turn before, in its Main Phase.")
    adjust: ByPlayer[Lazy[Adjustment]] = Field(
        {}, description="What a card does to each player, before `action`."
    )
    action: Many[Action] = Field([], description="What is done in the Main Phase, in order.")
    end: Lazy[Choices] | None = Field(None, description="Choices for end-of-turn skills.")
    unfinished: bool = Field(False, description="Whether it stops in the Main Phase, with more to come.")
    concedes: PlayerName | None = Field(
        None, description="A player who gives up, after all else in this table."
    )
    expect: Lazy[Expect] | None = Field(None, description="What must hold after this turn.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        if "choose" in data:
            raise ValueError("`choose` goes with a move, or for the End Phase in `end = { choose = [...] }`")
        return super().prepare(data)

    @model_validator(mode="after")
    def _starts_once(self) -> Self:
        if self.continues and (self.charge is not None or self.phase == "charge"):
            raise ValueError("a turn that `continues` has had its Charge Phase")
        return self


class Previous(Result):
    """The turn that has just ended. With it, the board's first turn starts in its Charge Phase."""

    player: PlayerName = Field(description="Whose turn it was.")
    number: Positive | None = Field(None, description="Which turn of the game it was.")


class Stated(Model):
    """What an imported card lacks."""

    shorthand = "skills"

    skills: Annotated[Many[Lazy[Skill]], Before(_nothing), ShortForm(const="none")] | None = Field(
        None, description='Skills that stand in for all its unread ones, or "none".'
    )
    awakened: AwakenedSide | None = Field(None, description="A Leader's awakened side.")

    def written(self) -> Any:
        table = super().written()
        return table if isinstance(table, dict) else {"skills": table} if table else "none"


class Board(BoardFile):
    """A game of Fusion World."""

    players: Annotated[ByName[BoardPlayer], After(common.two_players)] = Field(
        description="The two players, by name."
    )
    stated: ByName[Lazy[Stated]] = Field(
        {}, description="Answers for what imported cards lack, by card number."
    )
    previous: Lazy[Previous] | None = Field(None, description="The turn before the board's first.")
    turn: list[Turn] = Field([], description="The turns played.")
    expect: Lazy[Expect] | None = Field(None, description="What must hold at the end.")
    expect_at_start: Lazy[Expect] | None = Field(None, description="What must hold before the first turn.")
