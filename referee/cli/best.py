from typing import Annotated

import typer

from referee.cli import console, options
from referee.cli.output import print_result
from referee.core.errors import InputError, Problem
from referee.core.files.reading import Document
from referee.core.names import find, unknown
from referee.games import tools_of
from referee.render.best import best_page

app = options.command()


_EXAMPLES = """\
Examples:
referee best examples/karacterz/samurai-combo.toml --player Brian
referee new karacterz | referee best - --player Ann
"""


@app.command(epilog=_EXAMPLES)
def best(
    path: options.BoardPath,
    player: Annotated[str, typer.Option("--player", "-p", metavar="NAME", help="Whose lines to search.")],
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many lines to show.")] = 5,
    format: options.Format = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Find a player's strongest legal lines in a board's last turn."""
    with console.reporting(format):
        board = options.loader(cards, ruling).load(Document.read(path))
        name = find(player, board.spec.players)
        if name is None:
            raise InputError([Problem(unknown("player", player, board.spec.players), key="--player")])
        with board.located():
            found = tools_of(board.game).best(board, name)
    shown = found._replace(lines=found.lines[:top])
    print_result(format, shown.to_dict, lambda width: best_page(found, width, top))
    raise typer.Exit(0 if found.verdict is None or found.verdict.legal else 1)
