from typing import Annotated

import typer

from referee.cli import completion, console, options
from referee.cli.output import print_result
from referee.core.analysis.lookup import cards_data, find_cards
from referee.render.lookup import found_page

app = options.command()


@app.command(
    epilog="""Examples:
referee cards fireball
referee cards --game karacterz
referee cards "yellow blocker cost 1"
referee cards first strike --game karacterz"""
)
def cards(
    query: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="QUERY",
            autocompletion=completion.cards,
            help="A card's name, its figures, or words from its powers. With none, every card is listed.",
        ),
    ] = None,
    game: Annotated[str | None, options.game_option("Search only this game.")] = None,
    format: options.Format = "text",
    cards: options.Cards = None,
) -> None:
    """Look up cards: their figures, powers and source.

    To convert a public card list, see `referee cards import --help`.
    """
    words = " ".join(query or []).strip()
    with console.reporting(format):
        found = find_cards(options.games(game), options.loader(cards, mixed=game is None), words)
    print_result(format, lambda: cards_data(found), lambda width: found_page(found, width, words))
