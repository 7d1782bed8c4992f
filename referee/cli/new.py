from typing import Annotated

import typer

from referee.cli import completion, console, options
from referee.games import GAMES

app = options.command()


@app.command(epilog="Example: referee new karacterz > board.toml")
def new(
    game: Annotated[
        str,
        typer.Argument(metavar="GAME", autocompletion=completion.games, help=f"{', '.join(GAMES.ids)}."),
    ],
) -> None:
    """Print a short commented board to start from."""
    from importlib.resources import files

    with console.reporting():
        package = f"referee.games.{options.game(game).id.replace('-', '_')}"
    console.write(files(package).joinpath("starter.toml").read_text(encoding="utf-8"))
