"""The one module that owns standard output and standard error."""

import codecs
import io
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

import typer

from referee.core.errors import InputError
from referee.render.page import Page, safe

_WIDEST = 120
_ASCII = {"→": "->", "−": "-", "≥": ">=", "≤": "<=", "÷": "/", "×": "x", "─": "-", "█": "#"}


def prepare_streams() -> None:
    codecs.register_error("referee", _transliterate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="referee")
    if hasattr(signal, "SIGPIPE"):
        # A closed pipe then ends the process quietly, and with no status that means a verdict.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end]
    return "".join(_ASCII.get(each) or each.encode("unicode_escape").decode() for each in text), error.end


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, _WIDEST))


def write(text: str) -> None:
    """Print a result that a program reads. Its formats all say UTF-8, whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode("utf-8", "backslashreplace"))
    sys.stdout.buffer.flush()


def show(page: Page, stream: TextIO | None = None) -> None:
    """Print a page, in colour on a terminal."""
    stream = stream or sys.stdout
    if not (stream.isatty() or os.environ.get("FORCE_COLOR")):
        stream.write(page.plain())
        return
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    spans = (span for line in page.lines for span in (*line, ("\n", "")))
    segments = (Segment(text, Style.parse(style) if style else None) for text, style in spans)
    Console(file=stream).print(Segments(segments), crop=False)


def tell(message: str) -> None:
    """Print a remark that is no part of the result."""
    print(safe(message), file=sys.stderr)


def show_errors(error: InputError) -> None:
    page = Page(width())
    for problem in error.problems:
        place = safe(str(problem._replace(message="")))
        first, *rest = map(safe, problem.message.split("\n"))
        page.lines.append([("error: ", "bold red"), (f"{place}: " if place else "", "bold"), (first, "")])
        page.lines += [[("  | ", "dim"), (line, "")] for line in rest]
    show(page, sys.stderr)


@contextmanager
def reporting(format: str = "text") -> Iterator[None]:
    """Turn bad input into its message and exit status 2."""
    try:
        yield
    except InputError as error:
        if format == "json":
            from referee.render import json

            write(json.errors(error.problems))
        else:
            show_errors(error)
        raise typer.Exit(2) from None
