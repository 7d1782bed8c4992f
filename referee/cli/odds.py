import typer

from referee.cli import console, options
from referee.cli.output import print_result
from referee.core.analysis.odds import odds as work_out
from referee.core.files.reading import Document
from referee.render.odds import odds_page

app = options.command()


@app.command(
    epilog="""Examples:
referee calc -g cards-and-dragons "d8+1 with critical vs monster 7" --board > fight.toml
referee odds fight.toml"""
)
def odds(
    path: options.BoardPath,
    format: options.Format = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Give the exact chance of each result, where a board leaves rolls out."""
    with console.reporting(format):
        found = work_out(options.loader(cards, ruling).load(Document.read(path)))
        print_result(format, found.to_dict, lambda width: odds_page(found, width))
    raise typer.Exit(0 if found.legal else 1)
