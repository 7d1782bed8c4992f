from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from referee.cli import batches, console, options
from referee.core import limits
from referee.core.checks.batch import Batch, Done
from referee.core.checks.checking import Check, Checked, Status
from referee.core.errors import InputError
from referee.render import json
from referee.render.check import checked_data, checked_page, coverage_data, coverage_page

if TYPE_CHECKING:
    from referee.core.checks.coverage import Coverage

app = options.command()

_QUIET = ("passed", "library", "skipped")


@app.command(
    epilog="""Examples:
referee new karacterz | referee check -
referee calc "fireball with magic 9 vs padded" --board > fireball.toml
referee check fireball.toml --ruling half-block-adds-half=no --coverage
referee check fireball.toml --format junit"""
)
def check(
    paths: batches.Paths,
    format: Annotated[str, options.formats("text", "json", "junit", "github")] = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
    coverage: Annotated[
        bool,
        typer.Option("--coverage", help="List your cards, powers and house rules that no board exercised."),
    ] = False,
) -> None:
    """Hold boards to what they expect, for CI.

    Compares [expect], and each turn's expect, with the outcome. Card libraries are validated, not run.
    """
    with console.reporting(format):
        try:
            loader = options.loader(cards, ruling, mixed=True)
            batch = Batch(paths, Check(loader, coverage))
            covered = None
            if coverage:
                from referee.core.checks.coverage import Coverage

                covered = Coverage(loader)
            with batches.running(batch, "Checking", lambda done: done.status not in _QUIET) as results:
                _report(_checked(results, batch, covered), batch, covered, format)
        except InputError as error:
            if format == "junit":
                # A CI job reads the report whatever happened, and must find the failure in it.
                from referee.render import junit

                console.write(junit.report([Checked("", "error", errors=error.problems)]))
            raise
    raise typer.Exit(batch.status("failed"))


def _checked(
    results: Iterable[Done[Checked]], batch: Batch[Checked], coverage: "Coverage | None"
) -> Iterator[Checked]:
    for done in results:
        checked = Checked.of(done)
        if coverage and checked.exercised:
            coverage.add(checked.exercised, done.libraries)
        yield checked
    if coverage:
        coverage.close(batch.libraries)


def _summary(batch: Batch[Checked]) -> str:
    counts = batch.counts
    has_boards = batch.boards or batch.status("failed")
    parts = {f"{counts['passed']} passed": has_boards, f"{counts['failed']} failed": counts["failed"]}
    return batch.summary(parts, libraries=True)


def _report(
    results: Iterable[Checked], batch: Batch[Checked], coverage: "Coverage | None", format: str
) -> None:
    if format == "json":
        console.write(json.dumps(_data(results, batch, coverage)))
        return
    if format == "junit":
        from referee.render import junit

        console.write(junit.report(results))
    elif format == "github":
        from referee.render import github

        for text in github.report(results):
            console.write(text)
    else:
        for checked in results:
            if checked.status not in _QUIET:
                console.show(checked_page(checked, console.width()), error=checked.status == "error")
    if coverage:
        console.show(coverage_page(coverage, console.width()), error=format == "junit")
    if format == "junit":
        console.tell(_summary(batch))
    else:
        batches.show_summary(_summary(batch), batch.status("failed"))


def _data(results: Iterable[Checked], batch: Batch[Checked], coverage: "Coverage | None") -> dict[str, Any]:
    files, errors = [], []
    for checked in results:
        errors += [json.problem_data(problem) for problem in checked.errors]
        if checked.file:
            files.append(checked_data(checked))
    return {
        "format": limits.FORMAT,
        "ok": batch.status("failed") == 0,
        "summary": _summary(batch),
        "counts": {status: batch.counts[status] for status in get_args(Status)},
        "files": files,
        "errors": errors,
    } | ({"coverage": coverage_data(coverage)} if coverage else {})
