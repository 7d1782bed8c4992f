from typing import Annotated

import typer

from referee.cli import completion, console, options
from referee.cli.output import print_result
from referee.core.analysis.lookup import find_rules, rules_data
from referee.render.lookup import rules_page

app = options.command()


@app.command(
    epilog="""Examples:
referee rules "half block"
referee rules ruling --game castles"""
)
def rules(
    query: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="QUERY",
            autocompletion=completion.rules,
            help="An id, or words from a rule. With none, every rule is listed.",
        ),
    ] = None,
    game: Annotated[str | None, options.game_option("Search only this game.")] = None,
    format: options.Format = "text",
) -> None:
    """Look up rules, and rulings on what a rulebook leaves open."""
    with console.reporting(format):
        found = find_rules(options.games(game), " ".join(query or []).strip())
    print_result(format, lambda: rules_data(found), lambda width: rules_page(found, width))
