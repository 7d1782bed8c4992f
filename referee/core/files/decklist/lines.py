"""A deck list, one of its lines, and what a game tells the reader."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from referee.core.errors import InputError, Problem

_SIGN = re.compile(r"[\d*]")


class DeckList(NamedTuple):
    file: str
    text: str

    def error(self, line: int | None, message: str) -> InputError:
        return InputError([Problem(message, self.file, line)])


class UnclearLineError(ValueError):
    """A line can be read in several ways, or in none."""


@dataclass
class DeckLine:
    """Copies of a card, or a heading."""

    line: int
    name: str
    count: int | None = None
    """As the list writes it, if it does."""
    tags: tuple[str, ...] = ()
    """What the line itself says of its card: `Leader: ...`, `... (rare)`, or a cell under `Rarity`."""
    is_heading: bool = False
    is_outer: bool = False
    """A heading with another right below it, as `Rare` above `Units`. It holds for those that follow too."""
    label: str = ""
    """The tag that opens the line, if one does. It takes the place of a heading."""

    @property
    def copies(self) -> int:
        return 1 if self.count is None else self.count


@dataclass(frozen=True)
class Vocabulary:
    """What a game knows of the words in its lists."""

    is_heading: Callable[[str], bool]
    """Whether these words name a part of a deck or a kind of card. They also serve as tags."""
    is_card: Callable[[str], bool]
    """Whether this text, whole, is a card that is known."""
    marks: re.Pattern[str] | None = None
    """What only a card's line holds, such as a card number or stars. Nothing inside a mark is a count."""
    by_number: bool = False
    """Whether the mark says which card it is, so that the name beside it is only a remark."""
    playset: int | None = None
    """The copies in "a playset", where one limit holds for all cards."""

    def is_marked(self, text: str) -> bool:
        return bool(self.marks and self.marks.search(text))

    def masked(self, text: str) -> str:
        """`text` with blanks (`_`) in place of the digits and asterisks in its marks."""
        return self.marks.sub(lambda mark: _SIGN.sub("_", mark[0]), text) if self.marks else text
