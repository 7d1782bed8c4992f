from typing import Annotated

import typer

from referee.cli import completion, console, options
from referee.core.errors import InputError
from referee.games import GAMES

app = options.command()


@app.command(epilog="Example: referee new karacterz > board.toml")
def new(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", autocompletion=completion.games, help=f"{', '.join(GAMES.ids)}."),
    ] = None,
) -> None:
    """Print a short commented board to start from."""
    from importlib.resources import files

    with console.reporting():
        if game is None:
            raise InputError(f"say which game: {', '.join(GAMES.ids)}")
        package = f"referee.games.{options.game(game).id.replace('-', '_')}"
    console.write(files(package).joinpath("starter.toml").read_text(encoding="utf-8"))
