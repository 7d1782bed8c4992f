"""The keys of a Cards & Dragons board."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from referee.core import limits
from referee.core.names import fold
from referee.core.schema import common
from referee.core.schema.common import BoardFile, CardList, Copy
from referee.core.schema.model import (
    ByName,
    ByPlayer,
    Count,
    Many,
    Model,
    Number,
    PlayerName,
    Scope,
    distinct_keys,
    one_of,
    words,
)
from referee.games.cards_and_dragons.rules import STAND_IN_NAME, TOP_RANK
from referee.games.cards_and_dragons.schema.cards import CARDS_INSIDE, ROLL, Card

CONTESTS = {
    "fight": ("rolls", "killed"),
    "epic": ("epic_rolls", "epic_killed"),
    "duel": ("bouts", "duel_won"),
}
"""The keys of a turn that dice decide, each with the key of its dice and the key that can replace them."""

Class = Literal["two-handed", "dual-wielder", "enchanter"]
Beaten = Literal["hard", "epic"]


def _duelist(name: str, info: ValidationInfo) -> str:
    assert isinstance(info.context, Scope)
    known = {**info.context.players, fold(STAND_IN_NAME): STAND_IN_NAME}
    if fold(name) not in known and fold(name) in ("imaginary", "imaginaryopponent"):  # The rule sheet's word.
        return STAND_IN_NAME
    return one_of("player", known, name)


def _real_players(players: dict[str, Any]) -> dict[str, Any]:
    if fold(STAND_IN_NAME) in map(fold, players):
        raise ValueError(
            f'"{STAND_IN_NAME}" is the imaginary opponent, and needs no table. Rename this player'
        )
    return players


Duelist = Annotated[str, AfterValidator(_duelist)]
Faces = Many[int]
Bout = Annotated[dict[Duelist, Faces], BeforeValidator(distinct_keys)]


class Plain(Copy):
    """A card with nothing on it or in it: its name, or its own figures."""

    figures: Card | None = Field(None, description="The card's own figures, written in its table.")


class Item(Plain):
    """A card that a player holds."""

    spellings = {"enchantment": "enchantments"}  # noqa: RUF012

    enchantments: Many[Plain] = Field([], description="The enchantments on a weapon.")
    holds: Many[Plain] = Field([], description="The spell or enchantment in a Jar.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        name = data.get("card")
        if type(name) is str and "figures" not in data and ROLL.fullmatch(name):
            data = {key: each for key, each in data.items() if key != "card"} | {"figures": {"roll": name}}
        return super().prepare(data)

    @model_validator(mode="after")
    def _is_within_the_limit(self) -> Self:
        if sum(entry.copies for entry in self.enchantments + self.holds) > CARDS_INSIDE:
            raise ValueError(f"too many cards on or in this one: the limit is {CARDS_INSIDE}")
        return self


class BoardPlayer(Model):
    """One player's rank and cards."""

    spellings = {"armour": "armor"}  # noqa: RUF012

    class_: Annotated[Class, words(Class, "class")] | None = Field(
        None, alias="class", description="The player's class."
    )
    rank: int = Field(1, ge=1, le=TOP_RANK, description="From 1 to 4. A player at rank 4 has finished.")
    place: Annotated[int, Field(ge=1, le=limits.PLAYERS)] | None = Field(
        None, description="For a player at rank 4: 1 for the first to get there, and so on."
    )
    beaten: Annotated[Beaten, words(Beaten, "monster")] | None = Field(
        None, description='How far earlier turns at rank 3 got, for the ruling epic-timing = "banked".'
    )
    misses_turns: Count = Field(0, description="How many turns the player has yet to sit out.")
    weapons: CardList[Item] | None = Field(None, description="The equipped weapons. [] is unarmed.")
    spells: CardList[Item] = Field([], description="The equipped spells.")
    armor: Many[Item] | None = Field(None, description="The armor worn. [] is none.")
    backpack: CardList[Item] | None = Field(None, description="The cards in the backpack.")
    loot: CardList[Item] = Field([], description="Cards received since the player last organized.")


class Action(Model):
    """One move while organizing. A card is called by its name, its `id` or its roll."""

    equip: str | None = Field(None, description="Equip this card. Armor replaces the armor worn.")
    on: str | None = Field(None, description="With `equip`: the weapon that takes an enchantment.")
    store: str | None = Field(None, description="Put this card away in the backpack, or in a Jar there.")
    sell: str | None = Field(None, description="Sell this card, with all that is on it or in it.")
    buy: Item | None = Field(None, description="Buy this card.")

    @model_validator(mode="after")
    def _is_one_move(self) -> Self:
        if len(self.model_fields_set - {"on"}) != 1:
            raise ValueError("give one of equip, store, sell and buy. List further moves as further tables")
        if self.on is not None and self.equip is None:
            raise ValueError("`on` goes with `equip`")
        return self


class Adjustment(Model):
    """What a card did that the referee cannot express."""

    damage: Number = Field(0, description="Added to the player's roll in this turn's fight.")
    epic_damage: Number = Field(0, description="Added to the player's roll against the Epic monster.")
    duel_damage: Number = Field(0, description="Added to the player's roll in each bout.")
    rank: int = Field(0, ge=-3, le=3, description="Ranks gained, or lost if negative.")
    misses_turns: Count = Field(0, description="How many turns the player must sit out.")
    loses: Many[str] = Field([], description="The cards that the player gives up.")
    gains: Many[Item] = Field([], description="The cards that the player receives, as loot.")
    because: str = Field("", description="The card or the reason, for the breakdown.")

    @property
    def changes_damage(self) -> bool:
        return bool(self.damage or self.epic_damage or self.duel_damage)

    @property
    def changes_player(self) -> bool:
        return bool(self.rank or self.misses_turns or self.loses or self.gains)

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.changes_damage or self.changes_player):
            raise ValueError("say what changes, such as damage = 2 or rank = -1")
        return self


class Expect(common.Expect):
    """Any part of an outcome."""

    spellings = {"penalised": "penalized"}  # noqa: RUF012

    rank: ByPlayer[int] | None = Field(None, description="Each player's rank.")
    place: ByPlayer[int] | None = Field(
        None, description="Once there is a winner: each place, or 0 for none."
    )
    damage: int | None = Field(None, description="The damage dealt in the last fight.")
    health: int | None = Field(None, description="The damage that the last fight needed.")
    killed: bool | None = Field(None, description="Whether the last fight was won.")
    penalized: Many[PlayerName] | None = Field(None, description="Who took a penalty in the last turn.")
    treasures: ByPlayer[int] | None = Field(None, description="The treasures each gained in the last turn.")
    weapons: ByPlayer[int] | None = Field(None, description="The weapons each gained in the last turn.")


class Turn(common.Turn):
    """One player's turn. Its keys are played in this order."""

    spellings = {"organise": "organize", "organise_after": "organize_after"}  # noqa: RUF012

    player: PlayerName | None = Field(None, description="Whose turn it is. Only a lone `adjust` needs none.")
    organize: Many[Action] = Field([], description="The moves made before the draw.")
    fight: Many[Plain] | None = Field(
        None, description="The card drawn. A list has the curses and traps warded off, then the last card."
    )
    rolls: ByPlayer[Faces] = Field(
        {}, description="Natural faces, in the order of the weapons. Leave them out for odds."
    )
    killed: bool | None = Field(None, description="In place of `rolls`: whether the monster was killed.")
    epic: Many[Plain] | None = Field(None, description="At rank 3, what is then drawn from the Epic deck.")
    epic_rolls: ByPlayer[Faces] = Field({}, description="The faces rolled against the Epic monster.")
    epic_killed: bool | None = Field(None, description="In place of `epic_rolls`: whether it was killed.")
    duel: Duelist | None = Field(None, description='The player challenged, or "stand-in".')
    bouts: Many[Bout] = Field([], description="Both sides' faces in each bout. Leave them out for odds.")
    duel_won: bool | None = Field(None, description="In place of `bouts`: whether the challenger won.")
    loot: ByPlayer[CardList[Item]] = Field({}, description="What each player's spoils turned out to be.")
    adjust: ByPlayer[Many[Adjustment]] = Field(
        {}, description="What cards did that the referee cannot express. Damage counts in its roll."
    )
    organize_after: Many[Action] = Field([], description="The moves made at the end of the turn.")
    unfinished: bool = Field(
        False, description="For the last turn: it stops at a roll that is yet to be made."
    )
    expect: Expect | None = Field(None, description="What must hold after this turn.")

    @model_validator(mode="after")
    def _keys_have_a_purpose(self) -> Self:
        if self.player is None and self.model_fields_set - {"expect"} != {"adjust"}:
            raise ValueError('say whose turn it is, with player = "NAME"')
        for purpose, (rolls, result) in CONTESTS.items():
            has_rolls, has_result = getattr(self, rolls), getattr(self, result) is not None
            if has_rolls and has_result:
                raise ValueError(f"give `{rolls}` or `{result}`, not both: the dice decide")
            if (has_rolls or has_result) and not getattr(self, purpose):
                raise ValueError(f"this turn has `{rolls if has_rolls else result}` but no `{purpose}`")
        return self


class LastFight(Model):
    """The last fight before this board, as `--save` writes it."""

    damage: Annotated[int, Field(ge=0)] | None = Field(None, description="The damage dealt.")
    health: Annotated[int, Field(ge=0)] | None = Field(None, description="The damage needed.")
    killed: bool = Field(description="Whether it was won.")

    @model_validator(mode="after")
    def _can_be_true(self) -> Self:
        if self.damage is None or self.health is None or (self.killed and self.damage == 0):
            return self
        if self.killed != (self.damage >= self.health):
            raise ValueError(f"{self.damage} damage against {self.health} does not agree with `killed`")
        return self


class Board(BoardFile):
    """A Cards & Dragons board."""

    new_game: bool = Field(False, description="Hold each player to the cards dealt at the start.")
    order: Many[PlayerName] = Field(
        [], description="The order of play, from the player whose turn is the board's first."
    )
    yet_to_open: Many[PlayerName] = Field(
        [], description="Who may still take the opening turn of a new game."
    )
    last_fight: LastFight | None = Field(None, description="The last fight before this board.")
    players: Annotated[ByName[BoardPlayer], Field(min_length=1), AfterValidator(_real_players)] = Field(
        description="Everyone in the game, by name."
    )
    turn: list[Turn] = Field([], description="The turns to play.")
    expect: Expect | None = Field(None, description="What must hold at the end.")
    expect_at_start: Expect | None = Field(None, description="What must hold before the first turn.")
