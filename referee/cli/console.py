"""The one module that owns standard output and standard error."""

import codecs
import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import typer

from referee.core.errors import InputError, Problem
from referee.render.inert import inert
from referee.render.page import Page, safe

T = TypeVar("T")

_WIDEST = 120
_ASCII = {"→": "->", "−": "-", "≥": ">=", "≤": "<=", "÷": "/", "×": "x", "─": "-", "█": "#"}
_EMPHASES = ("bold", "dim", "italic")
_SECONDS_BEFORE_BAR = 0.5
_SECONDS_BETWEEN_FRAMES = 0.1


def prepare_streams() -> None:
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        show_errors(InputError("standard output is closed, so no result can be printed"))
        sys.exit(2)
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED, a write that a full disk cuts short would pass in silence.
        sys.stdout = open(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)  # noqa: SIM115
    codecs.register_error("referee", _transliterate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="referee")


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end]
    return "".join(_ASCII.get(each) or each.encode("unicode_escape").decode() for each in text), error.end


def discard_output() -> None:
    """Once a write has failed, keep Python from trying it again, noisily, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def typed_lines() -> Iterator[str]:
    """Standard input, each line as soon as it comes."""
    for number, line in enumerate(sys.stdin.buffer if sys.stdin else (), 1):
        try:
            yield line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError([Problem("this line is not UTF-8 text", "<stdin>", number)]) from None


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, _WIDEST))


def write(text: str) -> None:
    """Print a result that a program reads. Its formats all say UTF-8, whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))
    sys.stdout.buffer.flush()


def show(page: Page, error: bool = False) -> None:
    """Print a page, in colour on a terminal."""
    stream = sys.stderr if error else sys.stdout
    inert(page)
    if (stream.isatty() or os.environ.get("FORCE_COLOR")) and os.environ.get("TERM") != "dumb":
        # Importing rich would take longer than the ruling does.
        text = "".join("".join(_styled(*span) for span in line) + "\n" for line in page.lines)
        typer.echo(text, stream, nl=False, color=True)
    else:
        stream.write(page.plain())
    stream.flush()


def _styled(text: str, style: str) -> str:
    if not (text and style):
        return text
    words = style.split()
    bold, dim, italic = (word in words or None for word in _EMPHASES)
    colour = None if words[-1] in _EMPHASES or os.environ.get("NO_COLOR") else words[-1]
    return typer.style(text, colour, bold=bold, dim=dim, italic=italic)


def page_through(page: Page) -> None:
    """Print a long page, through the user's pager on a terminal."""
    if sys.stdout.isatty():
        import pydoc

        pydoc.pager(page.plain())
    else:
        show(page)


def tell(message: str) -> None:
    """Print a remark that is no part of the result."""
    page = Page(width())
    page.lines.append([(safe(message), "")])
    sys.stderr.write(inert(page).plain())


def show_errors(error: InputError) -> None:
    from referee.render.errors import write_problems

    page = Page(width())
    write_problems(page, error.problems)
    show(page, error=True)


@contextmanager
def reporting(format: str = "text") -> Iterator[None]:
    """Turn bad input into its message and exit status 2."""
    try:
        yield
    except InputError as error:
        if format == "json":
            from referee.render import json

            write(json.errors(error.problems))
        elif format == "github":
            from referee.render.github import annotation

            write("".join(map(annotation, error.problems)))
        else:
            show_errors(error)
        raise typer.Exit(2) from None


@contextmanager
def watching(doing: str) -> Iterator[Callable[[float], None] | None]:
    """For a search: a function that takes the share of its time that has gone, and draws it on a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    percents = progress(range(100), 100, lambda _: False, doing)
    shown = 0

    def watch(share: float) -> None:
        nonlocal shown
        while shown < min(share, 0.99) * 100:
            shown = next(percents) + 1

    try:
        yield watch
    finally:
        percents.close()


def progress(
    items: Iterable[T], total: int, prints: Callable[[T], bool], doing: str = "Checking"
) -> Generator[T]:
    """`items`, with a bar on a terminal once they prove slow. It makes way for each one that `prints`."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    # Drawn from this loop: a thread of its own would not be safe to fork workers beside.
    bar = Progress(
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task(doing, total=total)
    due = time.monotonic() + _SECONDS_BEFORE_BAR
    try:
        for done, item in enumerate(items, 1):
            if prints(item):
                bar.live.stop()
            elif time.monotonic() > due:
                bar.start()
                bar.update(task, completed=done, refresh=True)
                due = time.monotonic() + _SECONDS_BETWEEN_FRAMES
            yield item
    finally:
        bar.live.stop()
