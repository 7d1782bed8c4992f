from typing import Annotated

import typer

from referee import __version__
from referee.cli import console, options
from referee.cli.app import COMMANDS
from referee.core.errors import InputError
from referee.core.names import find, unknown

app = options.command()

_PAGES = ("referee", "board", "referee-board")
_DATE = "2027-01-04"


@app.command(
    epilog="""Examples:
referee man
referee man board"""
)
def man(
    page: Annotated[
        str,
        typer.Argument(
            metavar="PAGE",
            autocompletion=lambda: ["referee", "board"],
            help="referee for the commands, or board for boards and card libraries.",
        ),
    ] = "referee",
    roff: Annotated[bool, typer.Option("--roff", help="Print the page's source, for man(1).")] = False,
) -> None:
    """Show the manual, where an installer has not linked the man pages."""
    from referee.cli.manual import boards, commands
    from referee.render import manual

    with console.reporting():
        if (found := find(page, _PAGES)) is None:
            if page in COMMANDS:
                raise InputError(f"{page} has no page of its own. See `referee {page} --help`")
            raise InputError(unknown("page", page, _PAGES))
    content = commands.manual() if found == "referee" else boards.manual()
    if roff:
        console.write(manual.roff(content, __version__, _DATE))
    else:
        console.page_through(manual.manual_page(content, console.width()))
