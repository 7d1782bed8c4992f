"""Deck lists as people share them: a count and a card to a line."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from referee.core import limits
from referee.core.errors import InputError, Problem

_COMMENT = re.compile(r"(?<!:)//.*|#.*")
_DECORATION = re.compile(r"\(\d+\)|[\[\]:#/=*]")
_HEADING = re.compile(r"\[([^\W\d][\w -]{0,30})\]$|([^\W\d][\w -]{0,30}?)\s*(?:\(\d+\))?\s*:(?!//)\s*(.*)")
_COUNT_FIRST = re.compile(r"(?P<count>\d+)(?:\s*[xX×]\s+|[xX×]|\s+)(?P<name>\S.*)")
_COUNT_LAST = re.compile(r"(?P<name>.*\S)\s[xX×]\s?(?P<count>\d+)")


class DeckLine(NamedTuple):
    copies: int
    name: str
    section: str
    """A heading (`Side deck:`) or a label (`Leader: ...`), as typed. May be empty."""
    line: int


class DeckList(NamedTuple):
    file: str
    text: str

    def error(self, line: int | None, message: str) -> InputError:
        return InputError([Problem(message, self.file, line)])

    def lines(self) -> Iterator[DeckLine]:
        """The card lines, each under its own label or else the heading above it."""
        heading = ""
        for row in self.rows(lambda text: False):
            if row.name:
                yield row._replace(section=row.section or heading)
            else:
                heading = row.section

    def rows(self, is_heading: Callable[[str], bool]) -> Iterator[DeckLine]:
        """Reads `4 Name`, `4xName`, `Name x4`, `Name`, labels, and comments after // or #.

        A heading is a row with no name. One that the game knows needs no colon: `## Items (10)`.
        """
        for number, raw in enumerate(self.text.splitlines(), 1):
            if "\x1b" in raw:
                raise self.error(number, "this line holds a colour code. Copy the list as plain text")
            if is_heading(bare := _DECORATION.sub("", raw).strip()):
                yield DeckLine(0, "", bare, number)
                continue
            text, section = " ".join(_COMMENT.sub("", raw).split()), ""
            if found := _HEADING.fullmatch(text):
                section, text = found[1] or found[2], found[3] or ""
            if not (text or section):
                continue
            counted = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
            count, name = (counted["count"], counted["name"]) if counted else ("1", text)
            if len(count) > 9 or int(count) > limits.CARDS_IN_PILE:
                raise self.error(number, f"too many copies: the limit is {limits.CARDS_IN_PILE:,}")
            yield DeckLine(int(count) if name else 0, name, section, number)
