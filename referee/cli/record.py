from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import typer

from referee.cli import batches, console, options
from referee.core.checks.batch import Batch, Done
from referee.core.checks.recording import Record, Recording, save
from referee.core.errors import InputError
from referee.render import json
from referee.render.record import recording_data, recording_page

app = options.command()


@app.command(
    epilog="""Examples:
referee calc -a katana -t "half 2" -r "half magic block" "practiced strike" --board > block.toml
referee record block.toml --ruling half-block-adds-half=no --dry-run"""
)
def record(
    paths: batches.Paths,
    format: Annotated[str, options.formats("text", "json")] = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the diff, and write nothing.")] = False,
) -> None:
    """Write what boards now give into their expectations.

    Keys that fail get their new values, and a board that expects nothing gets the main ones. All else in a
    file stays as it is. A board with a foul that it did not expect is left alone, and the status is 1.
    """
    with console.reporting(format):
        if "-" in paths:
            raise InputError("standard input cannot be written to: name the board's file")
        batch = Batch(paths, Record(options.loader(cards, ruling, mixed=True)))
        with batches.running(batch, "Recording", lambda done: bool(done.result or done.errors)) as results:
            _report(results if dry_run else _saved(results, batch), batch, format, dry_run)
    raise typer.Exit(batch.status("left"))


def _saved(results: Iterable[Done[Recording]], batch: Batch[Recording]) -> Iterator[Done[Recording]]:
    """Files are written here, not by the workers, so that a run that is stopped has shown its changes."""
    for done in results:
        try:
            if done.result and not done.result.left:
                save(done.file, done.result)
        except InputError as error:
            batch.counts.update({done.status: -1, "error": 1})
            done = Done(done.file, "error", errors=error.problems)
        yield done


def _summary(batch: Batch[Recording], dry_run: bool) -> str:
    counts = batch.counts
    return batch.summary(
        {
            f"{counts['recorded']} {'to record' if dry_run else 'recorded'}": True,
            f"{counts['unchanged']} unchanged": counts["unchanged"],
            f"{counts['left']} left failing": counts["left"],
        }
    )


def _report(results: Iterable[Done[Recording]], batch: Batch[Recording], format: str, dry_run: bool) -> None:
    if format == "json":
        errors: list[Any] = []
        entries = (recording_data(done.file, each) for done, each in batches.without_errors(results, errors))
        for text in json.streamed(
            "files", entries, lambda: {"summary": _summary(batch, dry_run), "errors": errors}
        ):
            console.write(text)
    else:
        width = console.width()
        for done, recording in batches.without_errors(results):
            console.show(recording_page(done.file, recording, width))
        batches.show_summary(_summary(batch, dry_run), batch.status("left"))
