"""What `check`, `diff` and `record` share: their paths, the progress bar, and the closing count."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Annotated, Any, TypeVar

import typer

from referee.cli import console
from referee.core.checks.batch import Batch, Done
from referee.core.errors import InputError, Problem
from referee.render import json
from referee.render.page import Page

T = TypeVar("T")

Paths = Annotated[
    list[str], typer.Argument(metavar="PATH", help="Boards, card libraries, or folders to search for *.toml.")
]


@contextmanager
def running(batch: Batch[T], doing: str, prints: Callable[[Done[T]], bool]) -> Iterator[Iterator[Done[T]]]:
    """The batch's results, behind a bar that makes way for each one that `prints`."""
    # Each board leaves some garbage, which start-up's setting would let pile up.
    gc.freeze()
    gc.set_threshold(2_000, 5, 2)
    with (
        closing(batch.results()) as results,
        closing(console.progress(results, len(batch.files), prints, doing)) as shown,
    ):
        yield shown


def without_errors(results: Iterable[Done[T]], kept: list[Any] | None = None) -> Iterator[tuple[Done[T], T]]:
    """Each file that has a result. Errors are shown as they come, or `kept` for JSON."""
    shown: tuple[Problem, ...] = ()
    for done in results:
        if done.errors and kept is not None:
            kept += map(json.problem_data, done.errors)
        elif done.errors and done.errors != shown:  # A library's error is the same for each of its boards.
            console.show_errors(InputError(shown := done.errors))
        elif done.result:
            yield done, done.result


def show_summary(summary: str, status: int) -> None:
    page = Page(console.width())
    page.lines.append([(summary, "bold red" if status else "bold green")])
    console.show(page)
