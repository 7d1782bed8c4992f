from contextlib import suppress
from typing import Annotated

import typer

from referee.cli import console, options
from referee.cli.output import print_result
from referee.core.analysis.best import UNKNOWN_COMBO, Request
from referee.core.errors import InputError, Problem
from referee.core.files.reading import Document
from referee.core.limits import NUMBER
from referee.core.names import find, unknown
from referee.core.text.errors import Refused
from referee.core.text.tokens import tokens
from referee.games import tools_of
from referee.render.best import best_page

app = options.command()


_EXAMPLES = """\
Examples:
referee new karacterz | referee best - --player Ann
referee new karacterz | referee best - --player Ann --whole-round
referee new fusion-world | referee best - --player Ann --lethal
"""


def _power(typed: str) -> int:
    """As in typed words, so that `20k` and `20,000` serve."""
    with suppress(Refused):
        match tokens(typed):
            case [number] if number.kind == "number" and number.value >= 0:
                return number.value
    raise typer.BadParameter(f"give a power from 0 to {NUMBER:,}, such as 10000 or 10k")


@app.command(epilog=_EXAMPLES)
def best(
    path: options.BoardPath,
    player: Annotated[str, typer.Option("--player", "-p", metavar="NAME", help="Whose lines to search.")],
    next_turn: Annotated[
        bool, typer.Option("--next", help="Start from the position after the board's last turn.")
    ] = False,
    whole_round: Annotated[
        bool, typer.Option("--whole-round", help="Karacterz: plan the hand over the rest of the round.")
    ] = False,
    lethal: Annotated[
        bool, typer.Option("--lethal", help="Fusion World: can the player force a win this turn?")
    ] = False,
    unknown_combo: Annotated[
        int | None,
        typer.Option(
            parser=_power,
            metavar="POWER",
            help=f"Fusion World: the combo power of a defender's unknown card. Default: {UNKNOWN_COMBO}.",
        ),
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many lines to show.")] = 5,
    seconds: options.Seconds = None,
    format: options.Format = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Find a player's strongest legal lines in a board's last turn, or in the next."""
    given = {
        "--next": next_turn,
        "--whole-round": whole_round,
        "--lethal": lethal,
        "--unknown-combo": unknown_combo is not None,
    }
    with console.reporting(format):
        board = options.loader(cards, ruling).load(Document.read(path))
        name, tools = find(player, board.spec.players), tools_of(board.game)
        if name is None:
            raise InputError([Problem(unknown("player", player, board.spec.players), key="--player")])
        if unused := [key for key, is_given in given.items() if is_given and key not in tools.best_options]:
            raise InputError([Problem(f"{board.game.name} has no use for it", key=key) for key in unused])
        with board.located(), console.watching("Searching") as watch:
            request = Request(name, next_turn, whole_round, lethal, unknown_combo, seconds, watch, top)
            found = tools.best(board, request)
    shown = found._replace(lines=found.lines[:top])
    print_result(format, shown.to_dict, lambda width: best_page(found, width, top))
    raise typer.Exit(0 if found.verdict is None or found.verdict.legal else 1)
