"""Options that several commands share."""

from typing import Annotated, Any

import typer

from referee.cli import completion
from referee.cli.help import Commands
from referee.core.boards.game import AnyGame
from referee.core.boards.loader import Loader
from referee.core.errors import InputError, Problem
from referee.core.names import find, listed, unknown
from referee.games import GAMES


def formats(*known: str) -> Any:
    """A `--format` option. Typer's own choices would refuse a near miss with no suggestion."""

    def read(typed: str) -> str:
        if found := find(typed, known):
            return found
        raise typer.BadParameter(unknown("format", typed, known))

    help = f"How to print the result: {listed(known, 'or')}."
    return typer.Option(
        "--format", "-f", metavar="FORMAT", callback=read, autocompletion=lambda: known, help=help
    )


def game_option(help: str) -> Any:
    return typer.Option("--game", "-g", metavar="GAME", autocompletion=completion.games, help=help)


BoardPath = Annotated[str, typer.Argument(metavar="BOARD", help="A board file, or - for standard input.")]
Format = Annotated[str, formats("text", "json", "toml", "markdown")]
VerdictFormat = Annotated[str, formats("text", "json", "toml", "markdown", "html")]
Brief = Annotated[bool, typer.Option("--brief", help="A line for each action, in text, Markdown or HTML.")]
Cards = Annotated[
    list[str] | None,
    typer.Option("--cards", metavar="PATH", help="A card library, or a folder of them. Repeat for more."),
]
Seconds = Annotated[
    float | None,
    typer.Option(min=0.1, max=3600, metavar="N", help="How long the search may run before it is cut short."),
]
Rulings = Annotated[
    list[str] | None,
    typer.Option(
        "--ruling",
        metavar="ID=READING",
        autocompletion=completion.readings,
        help="Switch a ruling. Repeat for more.",
    ),
]


def command() -> typer.Typer:
    """The `app` of a command's module."""
    return Commands(add_completion=False, rich_markup_mode=None)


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
        return GAMES.find(name)
    except ValueError as error:
        raise InputError(str(error)) from None


def games(name: str | None) -> list[AnyGame]:
    """The game that `--game` names, or else all of them."""
    return [GAMES.get(id) for id in GAMES.ids] if name is None else [game(name)]
