from pathlib import Path
from typing import Annotated

import typer

from referee.cli import console, options
from referee.core.files.reading import display_name, read_text, refuse_too_large
from referee.core.files.writing import refuse_to_replace, write_file
from referee.games import tools_of

app = options.command()


@app.command(
    "cards import", epilog="Example: referee cards import fb01.json --game fusion-world -o fb01.toml"
)
def cards_import(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="A public card list, or - for standard input.")
    ],
    game: Annotated[str, options.game_option("The game that the cards are for.")],
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="Write the library here, not to standard output."
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --output replace a file.")] = False,
) -> None:
    """Convert public card lists into a card library.

    A report of how much was understood goes to standard error.
    """
    with console.reporting():
        rules = options.game(game)
        imported = tools_of(rules).import_cards([(display_name(file), read_text(file)) for file in files])
        refuse_too_large(output or "", imported.library)
        if output is None or output == "-":
            console.write(imported.library)
        else:
            refuse_to_replace(output, files)
            write_file(Path(output), imported.library, force)
            console.tell(f"Saved {output}")
    for line in imported.report:
        console.tell(line)
