"""The keys of a Dead World board."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from referee.core import limits
from referee.core.names import listed
from referee.core.schema import common
from referee.core.schema.common import CardList, OrCount
from referee.core.schema.model import (
    ByName,
    ByPlayer,
    Count,
    Many,
    Model,
    Number,
    PlayerName,
    Positive,
    words,
)
from referee.games.dead_world.rules import SIDES
from referee.games.dead_world.schema.cards import Amount, Card, Cost, Few

Mode = Literal["quick", "full"]
Spot = Literal["row", "north", "south", "setting"]
SpotWord = Annotated[Spot, words(Spot, "spot")]
Place = Literal[Spot, "pool"]
Roll = Annotated[int, Field(ge=1, le=SIDES)]
TurnNumber = Annotated[int, Field(ge=1, le=2 * limits.TURNS)]

# Each kind of action, with the other keys that it takes. `move` alone is movement, so it comes last.
VERBS = {
    "attack": {"move", "target", "roll", "succeeds", "defend"},
    "use": {"move", "target", "roll", "succeeds", "to", "cards"},
    "fish": {"roll", "succeeds", "cost", "takes"},
    "chop": {"roll", "succeeds", "cost", "takes", "directly"},
    "loot": {"roll", "succeeds", "cost", "takes"},
    "build": {"to", "cost"},
    "burn": {"target"},
    "move": {"to"},
}


class Copy(common.Copy):
    """A card: its name, or a table of its own figures."""

    figures: Card | None = Field(None, description="The card's own figures, in place of `card`.")


class Held(Copy):
    """A card in the pool or on a character."""

    tapped: bool = Field(False, description="Whether this energy is spent until its owner's next turn.")


class Standing(Copy):
    """A Defensive Item that stands on the mat."""

    active: bool = Field(True, description="Whether this Defensive Item is active.")


class Fighter(Copy):
    """A character or a wild animal on the battlefield."""

    health: Count | None = Field(None, description="Its health now; 0 once eliminated.")
    track_health: bool = Field(True, description="False to rule on hits without knowing its health.")
    max_health: Positive | None = Field(None, description="The most it can be healed to, if not its card's.")
    spot: SpotWord = Field("row", description="Where it stands: the row, a plot or the Setting.")
    bleeding: bool = Field(False, description="Whether it is Bleeding.")
    knocked_out: bool = Field(False, description="Whether it is knocked out.")
    wakes_in: Positive | None = Field(None, description="Its owner's Reset phases until the knock-out ends.")
    speed_change: Number = Field(0, description="What an `adjust` has added to its Speed.")

    @model_validator(mode="after")
    def _can_be_true(self) -> Self:
        if self.health is not None and not self.track_health:
            raise ValueError("`health` is given, so it is tracked")
        if self.wakes_in and not self.knocked_out and "knocked_out" in self.model_fields_set:
            raise ValueError("`wakes_in` is for one that is knocked out")
        if self.max_health and (self.health or 0) > self.max_health:
            raise ValueError("`health` is above `max_health`")
        return self


class Character(Fighter):
    """A character on the battlefield."""

    spellings = {"items": "attached", "attachments": "attached"}  # noqa: RUF012

    tank: bool | None = Field(None, description="Whether it is a Tank, whatever its card says.")
    attached: CardList[Held] = Field([], description="Its items and its Resource.")


class Animal(Fighter):
    """A wild animal on a plot."""

    active: bool = Field(False, description="Whether it has been roused.")


class Plot(Copy):
    """The North, the South or the Setting: its card, if any, and what lies there."""

    stock: CardList[Copy] = Field([], description="The Fish and Wood to be gathered.")
    loot: CardList[Copy] = Field([], description="The cards face down under it, in any order.")
    materials: CardList[Copy] = Field([], description="The materials placed for a Structure.")
    grown: Count = Field(0, description="The turns since its farm last yielded.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        return super().prepare(data) if data.keys() & {"card", "figures"} else data


if TYPE_CHECKING:
    Cards = list[Copy] | int
else:  # A union would report the errors of both its branches.
    Cards = Annotated[CardList[Copy], OrCount()]


class BoardPlayer(Model):
    """One mat. A pool, hand, deck or plot that is left out is not tracked."""

    spellings = {"defending_location": "setting"}  # noqa: RUF012

    characters: CardList[Character] | None = Field(None, description="The characters on the battlefield.")
    animals: CardList[Animal] = Field([], description="The wild animals on this mat's plots.")
    items: CardList[Standing] | None = Field(
        None, description="Defensive Items that stand on the mat, unattached."
    )
    energy: Amount | None = Field(None, description="The untapped energy in the pool: { light = 3 }.")
    pool: CardList[Held] | None = Field(None, description="Pool cards one by one, on top of `energy`.")
    north: Plot | None = Field(None, description="The North plot; {} if empty.")
    south: Plot | None = Field(None, description="The South plot; {} if empty.")
    setting: Plot | None = Field(None, description="The Defender's Defending Location, with its loot.")
    hand: Cards | None = Field(None, description="The hand before the turn's draw: its cards, or how many.")
    unseen: Few = Field(0, description="How many more cards the hand holds, unnamed.")
    gained: CardList[Copy] = Field([], description="Which cards in hand came from the side deck.")
    deck: Cards | None = Field(None, description="The main deck's cards, top first, or how many are left.")
    side_deck: CardList[Copy] | None = Field(None, description="What is left of the side deck.")
    graveyard: CardList[Copy] = Field(
        [], description="The graveyard, apart from characters listed at 0 health."
    )
    burned: CardList[Copy] = Field([], description="The cards burned.")


class Play(Copy):
    """A card played from the hand."""

    card: str | None = Field(None, description="The card's name, in the hand or in a library.")
    on: str | None = Field(None, description="The character that it is attached to.")
    to: Annotated[Place, words(Place, "place")] | None = Field(
        None, description="A character's spot, a material's plot, or the pool."
    )


class Defend(Model):
    """The target's block or counter."""

    shorthand = "move"

    move: str | None = Field(None, description="The shield move. Optional where there is one.")
    roll: Roll | None = Field(None, description="The defender's die. Leave it out for `referee odds`.")
    succeeds: bool | None = Field(None, description="How the roll went, where its face is not known.")

    @property
    def is_rolled(self) -> bool:
        return self.roll is not None or self.succeeds is not None


class Action(Model):
    """One action: attack, use, move, fish, chop, loot, build or burn."""

    spellings = {"defense": "defend", "defence": "defend", "hunt": "attack", "at": "to"}  # noqa: RUF012

    attack: str | None = Field(None, description="The character that attacks or hunts.")
    use: str | None = Field(None, description="The character that uses a move other than an attack.")
    move: str | None = Field(
        None, description="The move used; or, alone with `to`, the character that moves."
    )
    fish: str | None = Field(None, description="The character that fishes where it stands.")
    chop: str | None = Field(None, description="The character that chops Wood where it stands.")
    loot: str | None = Field(None, description="The character that loots where it stands.")
    build: str | None = Field(None, description="The Structure to build.")
    burn: str | None = Field(None, description="The Food to burn for healing.")
    target: str | None = Field(None, description='A character, an animal or "leader".')
    to: SpotWord | None = Field(None, description="The spot moved to, or the plot acted on.")
    roll: Roll | None = Field(None, description="The die. Leave it out for `referee odds`.")
    succeeds: bool | None = Field(None, description="How the roll went, where its face is not known.")
    defend: Defend | None = Field(None, description="The target's block or counter.")
    cost: Cost | None = Field(None, description="The energy that gathering or building costs.")
    cards: Many[str] | None = Field(None, description="The side-deck cards brought, if not all the move's.")
    takes: str | None = Field(None, description="The card gained, where those on offer differ.")
    directly: bool = Field(False, description="Whether the Wood is targeted with a Speed roll.")

    @property
    def is_rolled(self) -> bool:
        return self.roll is not None or self.succeeds is not None

    @cached_property
    def verb(self) -> str:
        return next((verb for verb in VERBS if verb in self.model_fields_set), "")

    @model_validator(mode="after")
    def _one_verb(self) -> Self:
        verb, given = self.verb, self.model_fields_set
        if not verb or (verb == "move" and "to" not in given):
            raise ValueError('say who acts, as in attack = "NAME", or move = "NAME" with to = "north"')
        if extra := sorted(given - VERBS[verb] - {verb}):
            raise ValueError(f"`{verb}` does not go with {listed((f'`{key}`' for key in extra), 'or')}")
        if verb in ("attack", "burn") and self.target is None:
            raise ValueError('`target` is missing. Add: target = "NAME"')
        return self


class Adjustment(Model):
    """What a card did that the referee cannot express."""

    because: str = Field("Adjustment", min_length=1, description="The card or the reason.")
    character: str | None = Field(None, description="The character or animal, where the player has several.")
    damage: Number = Field(0, description="The damage that it takes. Below 0, it heals.")
    heal: Count = Field(0, description="The health that it regains.")
    speed: Number = Field(0, description="A lasting change to its Speed.")
    bleeding: bool | None = Field(None, description="Whether it is now Bleeding.")
    knocked_out: bool | None = Field(None, description="Whether it is now knocked out.")
    energy: Cost | None = Field(None, description="Extra energy in the pool, until it next untaps.")
    draw: Few = Field(0, description="Cards that the player draws.")
    gains: Many[str] = Field([], description="Cards that come to the hand, to be played beyond the limit.")
    loses: Many[str] = Field([], description="Cards that go to the graveyard, from the mat or the hand.")
    wins: bool = Field(False, description="Whether the player wins.")
    after: Few | None = Field(None, description="How many of the turn's actions come first; all if left out.")

    @property
    def needs_character(self) -> bool:
        has_status = self.bleeding is not None or self.knocked_out is not None
        return has_status or bool(self.damage or self.heal or self.speed)

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.model_fields_set <= {"because", "character", "after"}:
            raise ValueError("say what changes, such as `damage` or `heal`")
        return self


class Expect(common.Expect):
    """Any part of the outcome."""

    health: ByPlayer[ByName[Count]] | None = Field(None, description="Each character's and animal's health.")
    damage: Count | None = Field(None, description="The damage that the turn's player dealt in it.")
    spent: Count | None = Field(
        None, description="The costs that the turn's player paid, if energy is given."
    )
    gathered: Count | None = Field(None, description="How many cards were gathered or won in the turn.")
    bleeding: ByPlayer[Many[str]] | None = Field(None, description="Who is Bleeding.")
    knocked_out: ByPlayer[Many[str]] | None = Field(None, description="Who is knocked out.")
    north: ByPlayer[Many[str]] | None = Field(None, description="The North's card, and who stands there.")
    south: ByPlayer[Many[str]] | None = Field(None, description="The South's card, and who stands there.")
    setting: ByPlayer[Many[str]] | None = Field(None, description="The Defending Location, and who is there.")
    hand: ByPlayer[Many[str]] | None = Field(None, description="The named cards in each tracked hand.")
    graveyard: ByPlayer[Many[str]] | None = Field(None, description="The cards in each graveyard.")
    burned: ByPlayer[Many[str]] | None = Field(None, description="The cards that each has burned.")
    attacker: PlayerName | None = Field(None, description="The Attacker of a Full game.")


class TurnMark(Model):
    """Whose turn it is, and which."""

    player: PlayerName = Field(description="Whose turn it is.")
    number: TurnNumber | None = Field(None, description="Which turn of the game, counting both players'.")


class Turn(TurnMark, common.Turn):
    """One player's turn."""

    spellings = {"actions": "action", "plays": "play"}  # noqa: RUF012

    play: Many[Play] = Field([], description="The cards played, in order.")
    action: Many[Action] = Field([], description="The actions, in order.")
    adjust: ByName[Many[Adjustment]] = Field(
        {}, description="What cards did that the referee cannot express, by player or character."
    )
    expect: Expect | None = Field(None, description="What must hold after this turn.")

    @model_validator(mode="after")
    def _adjusts_in_time(self) -> Self:
        if any((each.after or 0) > len(self.action) for given in self.adjust.values() for each in given):
            raise ValueError("an adjustment comes `after` more actions than the turn has")
        return self


class Skirmish(Model):
    """One player's Skirmish roll."""

    dice: int = Field(ge=1, le=limits.DICE, description="How many dice the player chose: 1 or 2.")
    roll: Many[Positive] = Field([], description="The total, then that of each reroll after a tie.")


class Board(common.BoardFile):
    """A Dead World board."""

    mode: Annotated[Mode, words(Mode, "mode")] | None = Field(
        None, description="Quick, unless the board has `skirmish`, `attacker`, `conditions` or a `setting`."
    )
    side_decks: bool = Field(False, description='Whether both agreed to side decks under mode = "quick".')
    skirmish: ByPlayer[Skirmish] | None = Field(None, description="The Skirmish roll, by player.")
    attacker: PlayerName | None = Field(None, description="Who won the Skirmish, in place of `skirmish`.")
    conditions: Copy | None = Field(None, description="The Attacker's Battlefield Conditions card.")
    last_turn: TurnMark | None = Field(None, description="The turn before this board's first.")
    winner: PlayerName | None = Field(None, description="Who has already won.")
    players: ByName[BoardPlayer] = Field(min_length=1, description="The two mats, by player's name.")
    turn: list[Turn] = Field([], description="The turns played.")
    expect: Expect | None = Field(None, description="What must hold at the end.")
    expect_at_start: Expect | None = Field(None, description="What must hold before the first turn.")

    @property
    def shows_skirmish(self) -> bool:
        settings = [player.setting for player in self.players.values() if player.setting]
        return bool(self.skirmish or self.attacker or self.conditions or settings)

    @property
    def full(self) -> bool:
        return self.mode == "full" if self.mode else self.shows_skirmish
