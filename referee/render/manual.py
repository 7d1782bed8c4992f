"""A manual page, as roff for `man` or as text."""

import re
import textwrap
from typing import NamedTuple

from referee.render.page import Page


class Heading(NamedTuple):
    text: str
    minor: bool = False


class Item(NamedTuple):
    term: str
    text: str


class Code(NamedTuple):
    lines: list[str]


Block = Heading | Item | Code | str
"""A string is a paragraph."""


class Manual(NamedTuple):
    name: str
    section: int
    purpose: str
    blocks: list[Block]


def roff(manual: Manual, version: str, date: str) -> str:
    lines = [
        '.\\" Made by `referee man --roff`. Change the help texts or the models, not this file.',
        f'.TH {_escape(manual.name.upper())} {manual.section} {date} "referee {version}"',
        ".SH NAME",
        f"{manual.name} \\- {manual.purpose}",
    ]
    for block in manual.blocks:
        # A paragraph break straight after a heading is an error in roff.
        gap = [] if lines[-1].startswith((".SH", ".SS")) else [".PP"]
        if isinstance(block, Heading):
            lines.append(f".{'SS' if block.minor else 'SH'} {_escape(block.text)}")
        elif isinstance(block, Item):
            lines += [".TP", f"\\fB{_escape(block.term)}\\fR", *_filled(block.text)]
        elif isinstance(block, Code):
            lines += [*gap, ".RS 4", ".nf", *map(_line, block.lines), ".fi", ".RE"]
        else:
            lines += [*gap, *_filled(block)]
    return "\n".join(lines) + "\n"


def _filled(text: str) -> list[str]:
    words = _escape(" ".join(text.split()))
    lines = textwrap.wrap(words, 76, break_long_words=False, break_on_hyphens=False)
    return [f"\\&{line}" if line.startswith(".") else line for line in lines]


def _line(text: str) -> str:
    return f"\\&{_escape(text)}"


def _escape(text: str) -> str:
    """Keep quotes and hyphens plain, so that what is copied from the page can be typed."""
    plain = {"\\": "\\e", "-": "\\-", "'": "\\(aq", "`": "\\(ga", '"': "\\(dq"}
    return re.sub(r"""[\\\-'`"]|[^ -~]""", lambda it: plain.get(it[0], f"\\[u{ord(it[0]):04X}]"), text)


def manual_page(manual: Manual, width: int) -> Page:
    page = Page(width)
    for block in [Heading("NAME"), f"{manual.name} - {manual.purpose}", *manual.blocks]:
        if isinstance(block, Heading):
            page.blank()
            page.write(block.text, "bold", indent=2 * block.minor)
            continue
        if isinstance(block, Item):
            page.write(block.term, "bold", indent=4, hang=2)
            page.write(" ".join(block.text.split()), indent=8)
        elif isinstance(block, Code):
            page.lines += [[(f"        {line}", "cyan")] for line in block.lines]
        else:
            page.write(" ".join(block.split()), indent=4)
        page.blank()
    return page
