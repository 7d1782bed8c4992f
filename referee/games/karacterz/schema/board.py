"""The keys of a Karacterz board."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from referee.core.names import fold
from referee.core.schema import common
from referee.core.schema.common import CardList, OrCount
from referee.core.schema.model import (
    ByName,
    ByPlayer,
    Count,
    Lazy,
    Many,
    Model,
    Number,
    PlayerName,
    Positive,
    words,
)
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import STATS, UNNAMED, Bonuses, Deck

_Place = Literal["magic", "agility", "physical", "support", "deck", "discard"]
_Lasts = Literal["next turn", "round", "game"]
Lasts = Annotated[_Lasts, words(_Lasts, "duration", turn="next turn")]


class Copy(common.Copy):
    """A card: its name, a table with `card`, or a table of its own figures."""

    figures: Lazy[Card] | None = None


Cards = Annotated[CardList[Copy], OrCount({"card": UNNAMED})]
"""A list of cards, in which "?" is one that nobody has named, or just their number."""


class Equipped(Copy):
    """An equipped card, with its choices and attachments."""

    choose: str | None = Field(None, description='A stat, or one of the card\'s options: "one hand".')
    weapon: str | None = Field(None, description="The weapon whose chosen stat this card converts.")
    attached: "CardList[Equipped] | None" = Field(None, description="The cards that it carries.")


class NewChoice(Equipped):
    """A card with a new `choose` or, where only one card has such a choice, just the stat."""

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        if data.keys() == {"card"} and type(data["card"]) is str and fold(data["card"]) in (*STATS, "none"):
            return {"choose": data["card"]}
        return data if data.keys() == {"choose"} else super().prepare(data)


class InForce(Copy):
    """A card or boost played earlier that is still at work."""

    choose: str | None = Field(None, description="What was chosen when it was played.")
    target: PlayerName | None = Field(None, description="Whom a repeating attack is aimed at.")
    power: Positive | None = Field(
        None, description="Which of its powers, counted from 1. Else all that last."
    )
    gain: Bonuses | None = Field(None, description="What it gives, where that was fixed when it was played.")
    lasts: Lasts | None = Field(None, description='How long the `gain` of a "?" lasts. Else the round.')
    by: PlayerName | None = Field(None, description="The other player who put it on this one.")
    turns_left: Count | None = Field(None, description="For a power with `turns`: how many are to come.")
    hidden: bool | None = Field(None, description="Of two copies: whether it is the one in the Wild spot.")
    asleep: bool = Field(False, description="What it gives next turn is for the board's second turn.")
    times: Count | None = Field(None, description="What its `per` came to when it was played.")


class Named(Copy):
    """One of a player's cards, by its name or its `id`."""

    power: Positive | None = Field(None, description="Which of its powers, counted from 1.")
    hidden: bool | None = Field(None, description="Whether it is the copy in the Wild spot, or one in use.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        return data if "id" in data and "card" not in data else super().prepare(data)


class Play(Named):
    """One action, or one power added to an attack."""

    spellings = {"recycle": "choose", "recycles": "choose", "finds": "draws"}  # noqa: RUF012

    target: PlayerName | None = Field(None, description="Whom it attacks. Needed with three or more players.")
    choose: str | None = Field(None, description="A stat, one of the card's options, or the card to recycle.")
    discard: Lazy[Named] | None = Field(None, description="The combat card from hand that pays for it.")
    added: "Many[Play] | None" = Field(None, alias="with", description="Powers added to this attack.")
    draws: Many[Copy] | None = Field(None, description="The card that it draws or finds.")
    place: Annotated[_Place, words(_Place, "place")] | None = Field(
        None, alias="from", description='Where a search looks: one of the four decks, "deck" or "discard".'
    )
    owner: PlayerName | None = Field(None, description="Whose deck or discard pile a search looks in.")


class BoardPlayer(Model):
    """A fighter and its cards. What is left out is not tracked."""

    equipped: CardList[Equipped] | None = Field(None, description="The cards in use, in any order.")
    bonuses: Bonuses | None = Field(None, description="Totals that are added to those of the cards.")
    hidden: Many[Equipped] | None = Field(None, description="The card in the Wild spot.")
    revealed: bool = Field(False, description="Whether the Hidden Item has been revealed.")
    drew_from: Many[Deck] | None = Field(None, description="The decks drawn from in Phase 1.")
    hand: Cards | None = Field(None, description='The combat cards in hand ("?" for any), or their number.')
    hand_at_most: Count | None = Field(None, description="The most that a hand which is not given can hold.")
    deck: Cards | None = Field(None, description="The Combat Deck, top first, or its number of cards.")
    shuffled: bool = Field(False, description="The order of `deck` is not known.")
    discard: CardList[Copy] | None = Field(None, description="The whole discard pile, latest last.")
    discarded: CardList[Copy] | None = Field(
        None, description="The top of a discard pile that is not tracked."
    )
    unnamed_discards: Count = Field(0, description="How many cards of `hand` have paid a cost, unnamed.")
    damage: Count = Field(0, description="The Damage Pile.")
    in_force: CardList[Lazy[InForce]] | None = Field(None, description="Played earlier, and still at work.")
    used: CardList[Lazy[Named]] | None = Field(
        None, description="Limited powers spent this round, or for the game, once for each use."
    )
    acted: bool = Field(False, description="Whether the player has taken an action this round.")
    early_half: bool = Field(False, description="This round's Half action before exhaustion is spent.")
    recycled: bool = Field(False, description="This round's recycle by an equipped card is spent.")
    dropped_out: bool = Field(False, description="The player has invoked the Mercy Rule.")


class Team(Model):
    """Two players who agree to attack a third."""

    players: list[PlayerName] = Field(description="The two teammates.")
    target: PlayerName = Field(description="Whom they agree to attack.")


class Adjust(Model):
    """What a card did that the referee cannot express."""

    damage: Number = Field(0, description="Onto the Damage Pile or, below zero, off it.")
    hand: int = Field(0, ge=-100, le=100, description="So many cards more, or fewer, in hand.")
    deck: int = Field(0, ge=-100, le=100, description="So many cards more, or fewer, in the Combat Deck.")
    gain: Bonuses | None = Field(None, description="Bonuses, from the next actions on.")
    lasts: Lasts | None = Field(None, description="How long `gain` lasts. The round unless given.")
    because: str = Field("", description="The card or the reason, for the breakdown.")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.model_fields_set & {"damage", "hand", "deck", "gain"}:
            raise ValueError("say what changes: `damage`, `hand`, `deck` or `gain`")
        if self.lasts and not self.gain:
            raise ValueError("`lasts` is for `gain`")
        return self


class Expect(common.Expect):
    """Any part of the outcome."""

    damage: ByPlayer[Count] | None = Field(None, description="Each Damage Pile.")
    dealt: ByPlayer[Count] | None = Field(None, description="What each player dealt in the last turn.")
    bonuses: ByPlayer[Bonuses] | None = Field(None, description="Each fighter's totals, as they then stand.")


class Turn(common.Turn):
    """One turn. A player with no play does nothing."""

    new_round: bool = Field(False, description="A round opens before this turn.")
    draw: ByPlayer[Cards] | None = Field(None, description="The new hands, where decks do not say.")
    choose: ByPlayer[Many[Lazy[NewChoice]]] | None = Field(
        None, description="New choices for Automatic powers."
    )
    mercy: Many[PlayerName] | None = Field(None, description="Who drops out before the turn.")
    reveal: Many[PlayerName] | None = Field(None, description="Who reveals the Hidden Item, with no swap.")
    swap: ByPlayer[Lazy[Named]] | None = Field(
        None, description="The card in use to trade for the Hidden Item."
    )
    teams: Many[Lazy[Team]] | None = Field(None, description="Agreements to attack together.")
    priority: Many[PlayerName] | None = Field(None, description="Who comes first, where only one can.")
    discard: ByPlayer[CardList[Copy]] | None = Field(
        None, description="The cards that a power makes each player discard from hand, in order."
    )
    play: ByPlayer[Many[Play]] | None = Field(
        None, description="Each player's action, or a list for a combo."
    )
    adjust: ByPlayer[Many[Lazy[Adjust]]] | None = Field(None, description="Changes by hand, after the plays.")
    game_over: bool = Field(False, description="The game ends with this turn, where cards are not counted.")
    expect: Lazy[Expect] | None = Field(None, description="What must hold after this turn.")


class Board(common.BoardFile):
    """A Karacterz board."""

    round: Positive = Field(1, description="The round. Play starts after its draw and Automatic powers.")
    round_over: bool = Field(False, description="That round has closed, so the first turn opens the next.")
    game_over: bool = Field(False, description="The game has been ended, with cards that were not counted.")
    phase: int = Field(1, ge=1, le=2, description="2: Phase 1 was judged before, and cards have gone since.")
    players: ByName[BoardPlayer] = Field(min_length=1, description="The fighters, by name.")
    turn: list[Turn] = Field([], description="The turns, in order.")
    expect: Lazy[Expect] | None = Field(None, description="What must hold at the end.")
    expect_at_start: Lazy[Expect] | None = Field(None, description="What must hold before the first turn.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Where a card is asked for, an `id` may stand in place of its name."""
        players = data.get("players")
        if type(players) is not dict or not (ids := set(_ids(list(players.values())))):
            return data
        return data | {key: _by_id(data[key], ids, False) for key in ("players", "turn") if key in data}


def _ids(entries: list[Any]) -> Iterator[str]:
    for entry in entries:
        if type(entry) is dict:
            for key, value in entry.items():
                if type(value) is list:
                    yield from _ids(value)
                elif type(value) is dict:
                    yield from _ids([value])
                elif type(value) is str and key in ("id", "name"):
                    yield fold(value)


def _by_id(value: Any, ids: set[str], names_card: bool, by_player: bool = False) -> Any:
    if type(value) is str and names_card and fold(value) in ids:
        return {"id": value}
    if type(value) is list:
        return [_by_id(each, ids, names_card) for each in value]
    if type(value) is not dict:
        return value
    if by_player:
        return {name: _by_id(each, ids, True) for name, each in value.items()}
    if names_card and type(card := value.get("card")) is str and fold(card) in ids:
        value = {"id" if key == "card" else key: each for key, each in value.items()}
    return {
        key: _by_id(
            each, ids, key in ("used", "with") or (names_card and key == "discard"), key in ("play", "swap")
        )
        for key, each in value.items()
    }
