from collections.abc import Iterable
from typing import Annotated, Any

import typer

from referee.cli import batches, console, options
from referee.core.checks.batch import Batch, Done
from referee.core.checks.comparing import Diff, Difference, unused_cards
from referee.core.errors import InputError
from referee.core.names import plural
from referee.render import json
from referee.render.diff import difference_data, difference_page, differences_markdown, unused_note
from referee.render.page import Page

app = options.command()


@app.command(
    epilog="""Examples:
referee calc -a katana -t "half 2" -r "half magic block" "practiced strike" --board > block.toml
referee diff block.toml --ruling half-block-adds-half=no
referee diff block.toml --cards erratum.toml --format markdown"""
)
def diff(
    paths: batches.Paths,
    format: Annotated[str, options.formats("text", "json", "markdown")] = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Show which boards an erratum or a house rule would change.

    Plays each board without --cards and --ruling, and then with them. Status 1 if any ends differently.

    An erratum is a card library of your own, whose cards take the place of those with the same names.
    `referee man board` has its keys.
    """
    with console.reporting(format):
        if not (cards or ruling):
            raise InputError("say what changes, with --cards ERRATUM or --ruling ID=READING")
        batch = Batch(paths, Diff(options.loader(cards, ruling, mixed=True)))
        printed = ("error",) if format == "markdown" else ("changed", "error")
        with batches.running(batch, "Comparing", lambda done: done.status in printed) as results:
            _report(results, batch, format, [*(cards or []), *(ruling or [])])
    raise typer.Exit(batch.status("changed"))


def _summary(batch: Batch[Difference]) -> str:
    return batch.summary({f"{batch.counts['changed']} of {plural(batch.boards, 'board')} changed": True})


def _closing_data(batch: Batch[Difference], errors: list[Any]) -> dict[str, Any]:
    return {
        "boards": batch.boards,
        "unused": unused_cards(batch),
        "summary": _summary(batch),
        "errors": errors,
    }


def _report(
    results: Iterable[Done[Difference]], batch: Batch[Difference], format: str, under: list[str]
) -> None:
    errors: list[Any] = []
    found = batches.without_errors(results, errors if format == "json" else None)
    changed = ((done.file, difference) for done, difference in found)
    if format == "json":
        entries = (difference_data(*each) for each in changed)
        for text in json.streamed("changed", entries, lambda: _closing_data(batch, errors)):
            console.write(text)
    elif format == "markdown":
        console.write(differences_markdown(changed, under, lambda: (_summary(batch), unused_cards(batch))))
    else:
        width = console.width()
        for each in changed:
            console.show(difference_page(*each, width))
        if unused := unused_cards(batch):
            page = Page(width)
            page.write(unused_note(unused), "yellow", hang=2)
            console.show(page)
        batches.show_summary(_summary(batch), batch.status("changed"))
