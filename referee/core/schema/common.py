"""The keys that the boards, cards and libraries of all games share."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated, Any, TypeVar

from pydantic import Field, GetCoreSchemaHandler, ValidatorFunctionWrapHandler
from pydantic_core import core_schema

from referee.core import limits
from referee.core.names import fold
from referee.core.schema.model import (
    After,
    Before,
    CardName,
    Many,
    Model,
    PlayerName,
    RuleId,
    ShortForm,
    UnknownKey,
)

_COPIES = re.compile(r"\s*(\d+)\s*[xX×]\s+(\S.*)|\s*(\d+)[x×](\S.*)", re.DOTALL)


class Card(Model):
    """A card's definition. Each game adds its figures and powers."""

    name: str = Field("", description="The printed name, where it differs from the card's key.")
    aliases: list[str] = Field([], description="Other names that find this card.")
    source: str = Field("", description="Where the figures come from.")
    note: str = Field("", description="A remark for `referee cards`. It changes no rule.")

    @classmethod
    def kept_under(cls, changes: dict[str, Any], start: dict[str, Any]) -> dict[str, Any]:
        """What a card with `like` and these changes takes from the definition that it starts from."""
        return start


class Like(Model):
    """What is read of a definition with `like` before the card that it names is known."""

    like: str = Field(min_length=1, description="The card that this one starts from, or that it replaces.")
    aliases: list[str] = Field([])


class Copy(Model):
    """One card on a board: its name, or a table with `card` and its state, or a table of its own figures.

    A game's subclass adds the state's keys. To allow the third form it declares
    `figures: ItsCard | None`, which gathers the keys that are not state.
    """

    shorthand = "card"

    card: CardName | None = Field(None, description='The card\'s name. "3x Name" is three copies.')
    id: str | None = Field(None, description="A label by which plays tell this copy from its twin.")
    copies: int = Field(1, ge=1, le=limits.CARDS_IN_PILE, description="How many copies this entry is.")

    @classmethod
    def stray(cls, table: dict[str, Any], strays: dict[str, Any]) -> dict[str, Any]:
        if "card" not in table and "figures" in cls.model_fields:
            return table | {"figures": strays}
        return super().stray(table, strays)

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        name = data.get("card")
        if name is None and "figures" not in data:
            if any(isinstance(value, UnknownKey) for value in data.values()):
                return data
            raise ValueError('say which card this is, with card = "NAME"')
        if name is not None and "figures" in data:
            raise ValueError("give either `card` or the card's own figures, not both")
        if type(name) is str and name.lstrip()[:1].isdigit() and (found := _COPIES.fullmatch(name)):
            count, name = filter(None, found.groups())
            if len(count) > 9 or int(count) > limits.CARDS_IN_PILE:
                raise ValueError(limits.TOO_MANY_CARDS)
            if "copies" in data:
                raise ValueError("the number of copies is given twice")
            return data | {"card": name, "copies": int(count)}
        return data

    def written(self) -> Any:
        table = super().written()
        if isinstance(table, dict) and "figures" in table:
            return table.pop("figures") | table
        if isinstance(table, dict) and table.keys() == {"card", "copies"}:
            return copy_data({"card": self.card}, self.copies)
        return table


def copy_data(table: dict[str, Any], copies: int = 1) -> Any:
    """So many copies of a card in their shortest form, which for a card with no state is `3x Name`."""
    if table.keys() == {"card"}:
        return f"{copies}x {table['card']}" if copies > 1 else table["card"]
    return table | {"copies": copies} if copies > 1 else table


def pile_data(tables: Iterable[dict[str, Any]]) -> list[Any]:
    """A pile to save, from a table for each card. Equal neighbours make one entry."""
    return [copy_data(table, len(list(run))) for table, run in groupby(tables)]


C = TypeVar("C", bound=Copy)


def _within_limit(pile: list[C]) -> list[C]:
    if sum([entry.copies for entry in pile]) > limits.CARDS_IN_PILE:
        raise ValueError(limits.TOO_MANY_CARDS)
    return pile


CardList = Annotated[list[C], Field(max_length=limits.CARDS_IN_PILE), After(_within_limit)]
"""Cards in one place. Read it with `each_copy`."""


class OrCount(ShortForm):
    """Lets a `CardList` be given as just a number of cards.

    That becomes so many copies of `unnamed`, the game's entry for a card that nobody has named.
    Where the game has none, it stays a number.
    """

    def __init__(self, unnamed: dict[str, Any] | None = None) -> None:
        super().__init__(type="integer", minimum=0, maximum=limits.CARDS_IN_PILE)
        self.unnamed = unnamed

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler, /) -> Any:
        return core_schema.no_info_wrap_validator_function(self._read, handler(source))

    def _read(self, pile: Any, as_list: ValidatorFunctionWrapHandler) -> Any:
        if type(pile) is not int:
            return as_list(pile)
        if not 0 <= pile <= limits.CARDS_IN_PILE:
            raise ValueError("cannot be negative" if pile < 0 else limits.TOO_MANY_CARDS)
        if self.unnamed is None:
            return pile
        return as_list([self.unnamed | {"copies": pile}] if pile else [])


def each_copy(pile: Iterable[C]) -> Iterator[tuple[int, C]]:
    """Every single card of a pile, with the index of the entry that it came from."""
    for index, entry in enumerate(pile):
        for _ in range(entry.copies):
            yield index, entry


def _fraction(value: Any) -> Any:
    text = str(value) if type(value) is int and value in (0, 1) else value
    found = isinstance(text, str) and re.fullmatch(r"\s*(\d{1,2000})\s*(?:/\s*(\d{1,2000})\s*)?", text)
    if not found or (out_of := int(found[2] or 1)) == 0 or int(found[1]) > out_of:
        raise ValueError('must be an exact fraction from 0 to 1 in quotes, such as "3/8"')
    return text


class Expect(Model):
    """Any part of an outcome. Each game adds the keys of its own."""

    legal: bool | None = Field(None, description="Whether there is no foul. True unless `fouls` is given.")
    fouls: Many[RuleId] | None = Field(None, description="The ids of all the rules broken.")
    winners: Many[PlayerName] | None = Field(None, description="Who has won; [] while the game goes on.")
    chance: Annotated[str, Before(_fraction)] | None = Field(
        None, description='The chance that the rest of this table holds, such as "3/8".'
    )


class Turn(Model):
    """One turn. Each game adds what is played, and narrows `expect`."""

    expect: Expect | None = Field(None, description="What must hold after this turn.")


class LibraryFile(Model):
    """Cards and house rules that several boards share."""

    game: str | None = Field(None, description="The game's id.")
    format: int = Field(limits.FORMAT, ge=1, description="The version of the file format.")
    title: str = Field("", description="What this file is about.")
    rulings: dict[str, Any] = Field({}, description="House rules: a reading for each ruling's id.")
    cards: dict[str, Any] = Field({}, description="Card definitions, by name.")


class BoardFile(LibraryFile):
    """A state and the turns played from it. Each game narrows `players`, `turn` and `expect`."""

    game: str = Field(description="The game's id.")
    libraries: Many[str] = Field([], description="Card library files, relative to this file.")
    players: dict[str, Any]
    turn: list[Any] = Field([])
    expect: Expect | None = Field(None, description="What must hold at the end.")
    expect_at_start: Expect | None = Field(None, description="What must hold before the first turn.")


def two_players(players: dict[str, Any]) -> dict[str, Any]:
    if len(players) != 2:
        advice = ". Add the other, even if empty:\n[players.Opponent]" if len(players) == 1 else ""
        raise ValueError(f"the game is for two players, not {len(players)}{advice}")
    return players


def is_library(data: dict[str, Any]) -> bool:
    """Whether a file holds only definitions, with nothing to play or to check."""
    keys = set(map(fold, data))
    return keys <= LibraryFile.model_fields.keys() and bool(keys & {"cards", "rulings"})
