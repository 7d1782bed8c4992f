from collections.abc import Iterable
from contextlib import closing
from typing import Annotated

import typer

from referee.cli import console, options
from referee.core.checks.batch import Batch
from referee.core.checks.checking import Checked
from referee.core.errors import InputError
from referee.render.check import checked_page
from referee.render.page import Page

app = options.command()

_QUIET = ("passed", "library")


@app.command(
    epilog="""Examples:
referee new karacterz | referee check -
referee check examples
referee check examples --ruling half-block-adds-half=no
referee check examples --format junit"""
)
def check(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH", help="Boards, card libraries, or folders to search for *.toml."),
    ],
    format: Annotated[str, options.formats("text", "json", "junit", "github")] = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Hold boards to what they expect, for CI.

    Compares [expect], and each turn's expect, with the outcome. Card libraries are validated, not run.
    With --cards or --ruling, it shows what an erratum or a house rule would change.
    """
    with console.reporting(format):
        try:
            batch = Batch(paths, options.loader(cards, ruling, mixed=True))
            with closing(batch.results()) as results:
                shown = console.progress(results, len(batch.files), lambda each: each.status not in _QUIET)
                with closing(shown):
                    _report(shown, batch, format)
        except InputError as error:
            if format == "junit":
                # A CI job reads the report whatever happened, and must find the failure in it.
                from referee.render import junit

                console.write(junit.report([Checked("", "error", errors=error.problems)]))
            raise
    raise typer.Exit(batch.status)


def _report(results: Iterable[Checked], batch: Batch, format: str) -> None:
    if format == "json":
        from referee.render import json

        console.write(json.check_report(results, batch))
    elif format == "junit":
        from referee.render import junit

        console.write(junit.report(results))
        console.tell(batch.summary)
    elif format == "github":
        from referee.render import github

        for checked in results:
            if checked.status not in _QUIET:
                console.write(github.annotations(checked))
        console.write(f"{batch.summary}\n")
    else:
        for checked in results:
            if checked.status not in _QUIET:
                console.show(checked_page(checked, console.width()), error=checked.status == "error")
        page = Page(console.width())
        page.lines.append([(batch.summary, "bold red" if batch.status else "bold green")])
        console.show(page)
