"""Options that several commands share."""

from typing import Annotated, Literal

import typer

from referee.core.errors import InputError, Problem
from referee.core.loader import AnyGame, Loader, find_game
from referee.games import GAMES

BoardPath = Annotated[str, typer.Argument(metavar="BOARD", help="A board file, or - for standard input.")]
Format = Annotated[
    Literal["text", "json", "toml", "markdown"],
    typer.Option("--format", "-f", case_sensitive=False, help="How to print the result."),
]
Cards = Annotated[
    list[str] | None,
    typer.Option("--cards", metavar="PATH", help="A card library, or a folder of them. Repeat for more."),
]
Rulings = Annotated[
    list[str] | None,
    typer.Option("--ruling", metavar="ID=READING", help="Switch a ruling. Repeat for more."),
]


def command() -> typer.Typer:
    """The `app` of a command's module."""
    return typer.Typer(add_completion=False)


def loader(cards: list[str] | None, rulings: list[str] | None = None, mixed: bool = False) -> Loader:
    readings = {}
    for typed in rulings or []:
        id, equals, reading = typed.partition("=")
        if not equals:
            raise InputError(
                [Problem("write it as ID=READING. See `referee rules`", key=f"--ruling {typed}")]
            )
        readings[id.strip()] = reading.strip()
    return Loader(GAMES, cards or [], readings, mixed)


def game(name: str) -> AnyGame:
    try:
        return find_game(GAMES, name)
    except ValueError as error:
        raise InputError(str(error)) from None
