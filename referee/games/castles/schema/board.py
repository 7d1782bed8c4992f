"""The keys of a Castles board."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from referee.core import limits
from referee.core.schema import common
from referee.core.schema.common import BoardFile, CardList, Copy, OrCount
from referee.core.schema.model import After, ByName, ByPlayer, Count, Many, Model, Number, PlayerName, words
from referee.games.castles.schema.cards import Card

During = Literal["own-phase", "enemy-phase", "combat", "replenishment"]
ZoneName = Annotated[
    str,
    Field(min_length=1),
    BeforeValidator(lambda zone: str(zone) if type(zone) is int else zone, json_schema_input_type=str | int),
]


class Held(Copy):
    """A card with no state. With neither `card` nor figures, it is one that the board does not name."""

    figures: Card | None = Field(None, description="The card's own figures, written beside its state.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        return super().prepare(data if "card" in data else {"figures": {}} | data)


class Fielded(Held):
    """A castle or a unit in play."""

    spellings: ClassVar[Mapping[str, str]] = {"attached": "equipment", "equipped": "equipment"}

    health: Count | None = Field(None, description="The health that it has now, before bonuses.")
    max_health: Count | None = Field(None, description="Its full health: the card's, or else `health`.")
    damage: Count = Field(0, description="Damage still to be taken off `health`.")
    survives: bool = Field(False, description="Its health is not known, and it is taken to outlast any hit.")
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


Cards = Annotated[CardList[Held], OrCount({})]
Drawn = Annotated[CardList[Named], OrCount({})]


class BoardPlayer(Model):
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
    draws: Drawn | None = Field(None, description="All the cards drawn before the first turn, by name.")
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


class Adjustment(Model):
    """What a card did to one player that the referee cannot express."""

    spellings: ClassVar[Mapping[str, str]] = {"defense": "defence", "target": "to"}

    damage: Number = Field(0, description="Health lost, or regained if negative: the castle's, or `to`'s.")
    attack: Number = Field(0, description="A bonus for this turn: to the champion, or to `to`.")
    defence: Number = Field(0, description="A bonus for this turn: to the champion, or to `to`.")
    destroy: bool = Field(False, description="The champion, or `to`, goes to the sepulchre.")
    to: str | None = Field(None, description="The player's fielded card that is affected.")
    magic: Number = Field(0, description="Magic gained, or lost if negative.")
    hand: Number = Field(0, description="Cards that join the hand from outside the grimoire, or leave it.")
    after: Count | None = Field(
        None, description="How many of the turn's plays came first: all, unless given."
    )
    at_end: bool = Field(False, description="It happens after combat and replenishment.")
    because: str = Field("", description="The card or the reason, for the breakdown.")

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        on_card = self.damage or self.attack or self.defence or self.destroy
        if not (on_card or self.magic or self.hand):
            raise ValueError("this adjusts nothing: give an amount, such as damage = 3")
        if self.to is not None and not on_card:
            raise ValueError("`magic` and `hand` are the player's, not a card's: leave out `to`")
        if self.at_end and (self.after is not None or self.attack or self.defence):
            raise ValueError("`after`, `attack` and `defence` belong before combat: leave out `at_end`")
        return self


class Expect(common.Expect):
    """Any part of a Castles outcome."""

    spellings: ClassVar[Mapping[str, str]] = BoardPlayer.spellings

    castle: ByPlayer[Count] | None = Field(None, description="Each castle's health.")
    champion: ByPlayer[Count] | None = Field(None, description="Each champion's health; 0 with none.")
    units: ByPlayer[ByName[Count]] | None = Field(None, description="Each support's health; 0 once lost.")
    damage: ByPlayer[Count] | None = Field(None, description="All the damage that a player's cards took.")
    equipment: ByPlayer[list[str]] | None = Field(None, description="What each champion wears.")
    sepulchre: ByPlayer[list[str]] | None = Field(None, description="The cards in each sepulchre.")
    voidweb: ByPlayer[list[str]] | None = Field(None, description="The cards in each Voidweb.")
    magic: ByPlayer[Count] | None = Field(None, description="Each player's magic.")
    hand: ByPlayer[Count] | None = Field(None, description="How many cards each player holds.")
    grimoire: ByPlayer[Count] | None = Field(None, description="How many cards are left to draw.")
    holds: ByPlayer[ByName[bool]] | None = Field(None, description="Whether a card is in a player's hand.")
    attacker: PlayerName | None = Field(None, description="Who is the attacker now.")


class Turn(common.Turn):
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
    adjust: ByPlayer[Many[Adjustment]] = Field({}, description="What cards did that no power can express.")
    combat: bool = Field(True, description="False while the players are still invoking: play stops there.")
    expect: Expect | None = Field(None, description="What must hold after this turn.")

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        late = any(each.at_end for adjustments in self.adjust.values() for each in adjustments)
        if not self.combat and (self.declare or late):
            raise ValueError("`declare` and `at_end` need the combat: leave out `combat = false`")
        return self


class Board(BoardFile):
    """A game of Castles."""

    attacker: PlayerName | None = Field(None, description="The attacker in the first turn of this board.")
    opening: bool = Field(False, description="The game starts here: both players draw up to five cards.")
    count_damage: bool = Field(False, description="Put `damage` in the outcome, as an `expect` of it does.")
    zones: Zones = Field(default_factory=Zones.model_construct, description="The layout of each side.")
    players: Annotated[ByName[BoardPlayer], After(common.two_players)] = Field(
        description="The two players, by name."
    )
    turn: list[Turn] = Field([], description="The turns to play, in order.")
    expect: Expect | None = Field(None, description="What must hold at the end.")
    expect_at_start: Expect | None = Field(None, description="What must hold before the first turn.")
