"""The keys of a Castles board."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from referee.core import limits
from referee.core.schema.common import BoardFile, CardList, Copy, Expect, Turn
from referee.core.schema.model import ByName, ByPlayer, Count, Many, Model, PlayerName, words
from referee.games.castles.schema.cards import CastlesCard

During = Literal["own-phase", "enemy-phase", "combat", "replenishment"]
ZoneName = Annotated[
    str,
    Field(min_length=1),
    BeforeValidator(lambda zone: str(zone) if type(zone) is int else zone, json_schema_input_type=str | int),
]


class Held(Copy):
    """A card with no state. With neither `card` nor figures, it is one that the board does not name."""

    figures: CastlesCard | None = Field(None, description="The card's own figures, written beside its state.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        return super().prepare(data if "card" in data else {"figures": {}} | data)


class Fielded(Held):
    """A castle or a unit in play."""

    spellings: ClassVar[Mapping[str, str]] = {"attached": "equipment", "equipped": "equipment"}

    health: Count | None = Field(None, description="The health that it has now, before bonuses.")
    max_health: Count | None = Field(None, description="Its full health: the card's, or else `health`.")
    damage: Count = Field(0, description="Damage still to be taken off `health`.")
    zone: ZoneName | None = Field(None, description="The unit zone in which a support stands.")
    equipment: CardList[Held] = Field([], description="What a champion wears.")

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.max_health is not None and (self.health or 0) > self.max_health:
            raise ValueError("`health` is above `max_health`")
        return self


class Gone(Held):
    """A card in the sepulchre or the Voidweb."""

    support: bool = Field(
        False, description="It left from a unit zone, so the outcome lists it with 0 health."
    )


class Named(Held):
    """A card that a turn names. It may be one whose figures are in the player's hand or grimoire."""

    card: str | None = Field(None, description="The card's name or id.")


def _unnamed(pile: Any) -> Any:
    if type(pile) is not int:
        return pile
    if pile < 0:
        raise ValueError("cannot be negative")
    return [{"copies": pile}] if pile else []


Cards = Annotated[CardList[Held], BeforeValidator(_unnamed, json_schema_input_type=CardList[Held] | Count)]
Drawn = Annotated[CardList[Named], BeforeValidator(_unnamed, json_schema_input_type=CardList[Named] | Count)]


class Player(Model):
    """One side of the table."""

    spellings: ClassVar[Mapping[str, str]] = {
        "supports": "units",
        "deck": "grimoire",
        "sepulcher": "sepulchre",
    }

    castle: Fielded | None = Field(None, description="The castle.")
    champion: Fielded | None = Field(None, description="The champion. Leave it out for an empty zone.")
    units: CardList[Fielded] = Field([], description="The supports in the unit zones.")
    equipment: CardList[Held] = Field([], description="What the champion wears, if not written on it.")
    magic: Count | None = Field(None, description="Magic in hand: the castle's number unless given.")
    hand: Cards | None = Field(None, description="The cards in hand, or how many there are.")
    grimoire: Cards | None = Field(None, description="The cards left to draw, in any order, or how many.")
    unseen: Count = Field(0, description="How many cards listed in `grimoire` are in hand, drawn unnamed.")
    sepulchre: CardList[Gone] = Field([], description="Slain, spent and dismissed cards.")
    voidweb: CardList[Gone] = Field([], description="Cards that are out of play.")

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if any(single and single.copies > 1 for single in (self.castle, self.champion)):
            raise ValueError("a player has one castle and one champion, not several copies")
        if any(single and single.zone for single in (self.castle, self.champion)):
            raise ValueError("only a support, under `units`, takes a `zone`")
        if self.unseen > sum(entry.copies for entry in self.grimoire or []):
            raise ValueError("`unseen` is more than the cards listed in `grimoire`")
        return self


class Zones(Model):
    """The layout of each player's side, which the rulebook's text does not give."""

    units: Count | None = Field(None, description="How many unit zones: those in `adjacent` unless given.")
    equipment: Count | None = Field(None, description="How many equipment/mystic zones.")
    adjacent: ByName[Many[ZoneName]] | None = Field(
        None,
        max_length=100,
        description="The neighbours of `champion` and of each unit zone. Each link works both ways.",
    )


class Action(Model):
    """One thing done while invoking. A bare name invokes that card."""

    shorthand = "invoke"
    takes_figures = True
    spellings: ClassVar[Mapping[str, str]] = {"card": "invoke", "zone": "to"}

    invoke: Named | None = Field(None, description="The card to invoke.")
    move: str | None = Field(None, description="The unit to move: its name or id, or `champion`.")
    dismiss: str | None = Field(None, description="The fielded card to send to the sepulchre.")
    to: ZoneName | None = Field(
        None, description="Where a unit goes: `champion`, `support` or a zone's name."
    )
    target: str | None = Field(None, description="The card that a power is aimed at, or that is equipped.")
    owner: PlayerName | None = Field(None, description="Whose card `target`, `move` or `dismiss` names.")
    during: Annotated[During, words(During, "time")] = Field("own-phase", description="When it is done.")

    @classmethod
    def stray(cls, table: dict[str, Any], strays: dict[str, Any]) -> dict[str, Any]:
        """A card's own figures stand for invoking it, as its name does."""
        if "name" in strays and not table.keys() & {"invoke", "move", "dismiss"}:
            return table | {"invoke": strays}
        return super().stray(table, strays)

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if [self.invoke, self.move, self.dismiss].count(None) != 2:
            raise ValueError("give exactly one of `invoke`, `move` and `dismiss`")
        if self.move is not None and self.to is None:
            raise ValueError('say where it moves: add to = "champion", "support" or the name of a zone')
        if self.invoke is None and self.target is not None:
            raise ValueError("only `invoke` takes a `target`")
        if self.invoke and self.owner and self.target is None:
            raise ValueError("`owner` says whose card the `target` is: give a `target` too")
        if self.dismiss is not None and self.to is not None:
            raise ValueError("a dismissed card goes to the sepulchre: leave out `to`")
        return self


def _few_enough(actions: list[Action]) -> list[Action]:
    if sum(action.invoke.copies if action.invoke else 1 for action in actions) > limits.ACTIONS_IN_TURN:
        raise ValueError(f"too many actions: the limit is {limits.ACTIONS_IN_TURN} in a turn")
    return actions


class Declared(Model):
    """The first attack of a combat, as a player announced it. A bare name is its target."""

    shorthand = "target"

    target: str | None = Field(None, description="What is attacked in the first pass.")
    by: str | None = Field(None, description="The unit that attacks.")


class CastlesExpect(Expect):
    """Any part of a Castles outcome."""

    spellings: ClassVar[Mapping[str, str]] = Player.spellings

    castle: ByPlayer[Count] | None = Field(None, description="Each castle's health.")
    champion: ByPlayer[Count] | None = Field(None, description="Each champion's health; 0 with none.")
    units: ByPlayer[ByName[Count]] | None = Field(None, description="Each support's health; 0 once lost.")
    equipment: ByPlayer[list[str]] | None = Field(None, description="What each champion wears.")
    sepulchre: ByPlayer[list[str]] | None = Field(None, description="The cards in each sepulchre.")
    voidweb: ByPlayer[list[str]] | None = Field(None, description="The cards in each Voidweb.")
    magic: ByPlayer[Count] | None = Field(None, description="Each player's magic.")
    hand: ByPlayer[Count] | None = Field(None, description="How many cards each player holds.")
    grimoire: ByPlayer[Count] | None = Field(None, description="How many cards are left to draw.")
    holds: ByPlayer[ByName[bool]] | None = Field(None, description="Whether a card is in a player's hand.")
    attacker: PlayerName | None = Field(None, description="Who is the attacker now.")


class CastlesTurn(Turn):
    """Invoking, then combat, then replenishment."""

    spellings: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("invoke", "invoking", "plays"), "play"),
        "target": "targets",
        "draw": "draws",
    }

    attacker: PlayerName | None = Field(None, description="Who acts as this turn's attacker.")
    play: ByPlayer[Annotated[Many[Action], AfterValidator(_few_enough)]] = Field(
        {}, description="What each player does while invoking, in order."
    )
    declare: ByPlayer[Declared] = Field({}, description="A first attack whose legality is in question.")
    targets: ByPlayer[Many[str]] = Field(
        {}, description="Picks once no enemy champion stands: supports, `castle` or `none`. Then the castle."
    )
    draws: ByPlayer[Drawn] = Field(
        {}, description="All the cards that a player draws this turn, or how many."
    )
    expect: CastlesExpect | None = Field(None, description="What must hold after this turn.")


def _two(players: dict[str, Player]) -> dict[str, Player]:
    if len(players) != 2:
        advice = ". Add the other, even if empty:\n[players.Opponent]" if len(players) == 1 else ""
        raise ValueError(f"Castles is for two players, not {len(players)}{advice}")
    return players


class CastlesBoard(BoardFile):
    """A game of Castles."""

    attacker: PlayerName | None = Field(None, description="The attacker in the first turn of this board.")
    opening: bool = Field(False, description="The game starts here: both players draw up to five cards.")
    zones: Zones = Field(default_factory=Zones.model_construct, description="The layout of each side.")
    players: Annotated[ByName[Player], AfterValidator(_two)] = Field(description="The two players, by name.")
    turn: list[CastlesTurn] = Field([], description="The turns to play, in order.")
    expect: CastlesExpect | None = Field(None, description="What must hold at the end.")
    expect_at_start: CastlesExpect | None = Field(None, description="What must hold before the first turn.")
