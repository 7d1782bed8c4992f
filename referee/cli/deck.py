from typing import Annotated

import typer

from referee.cli import console, options
from referee.cli.output import print_verdict
from referee.core.boards.verdict import Verdict
from referee.core.files.decklist import DeckList
from referee.core.files.reading import display_name, read_text
from referee.core.rules import Readings
from referee.games import tools_of

app = options.command()


@app.command(epilog="Example: referee deck my-deck.txt --game fusion-world")
def deck(
    path: Annotated[str, typer.Argument(metavar="LIST", help="A deck list file, or - for standard input.")],
    game: Annotated[str, options.game_option("The game that it is for.")],
    turn: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Fusion World: the chance of each card by your own Nth turn."),
    ] = None,
    format: options.Format = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Judge a deck list.

    Paste it as a client, a site or a chat gives it: a card to a line, such as "4 FS01-08" or "Knight x3",
    under any headings, such as "Items:".
    """
    with console.reporting(format):
        rules = options.game(game)
        library, readings = options.loader(cards, ruling).table(rules)
        listed = DeckList(display_name(path), read_text(path))
        tools = tools_of(rules)
        ledger = tools.judge_deck(listed, library, Readings(readings))
        figures = tools.deck_figures(listed, library, Readings(readings), ledger, turn)
    verdict = Verdict.of(rules.id, rules.name, listed.file, ledger, [])
    print_verdict(verdict, format, more=figures)
    raise typer.Exit(0 if verdict.legal else 1)
