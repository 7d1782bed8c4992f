"""Rows from a spreadsheet or a Markdown table."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from referee.core.files.decklist.counts import SIZE_OF_A_DECK, number
from referee.core.files.decklist.lines import UnclearLineError, Vocabulary
from referee.core.names import fold

_GAP = "  "
_DELIMITERS = ("\t", "|", ";", ",", _GAP)
_COUNT_CELL = re.compile(r"[x×]? ?(\d+)(?:[.,]00?)? ?[x×枚]?", re.IGNORECASE)
_ROLES = {
    "count": "count qty quantity copies amount cnt ct qnty x howmany numberofcopies noofcopies ofcopies "
    "indeck anzahl menge cantidad quantite quantita quantidade 枚数",
    "foils": "foil foils foilqty foilcount foilquantity altart altarts",
    "number": "# number no num nr n",
    "name": "name names card cards title id code カード名 番号",
    "stars": "stars star starrating starcount starlevel ★ ⭐",
    "rare": "rare israre starred",
    "unique": "unique isunique",
    "tag": "rarity raritylevel kind type category section board part zone deck group",
}
_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}
_TICKS = {"yes": True, "y": True, "true": True, "x": True, "1": True, "✓": True, "✔": True, "✅": True}
_TICKS |= dict.fromkeys(("no", "n", "false", "0", "-", "n/a"), False)
_TOTAL = re.compile(r"(?:grand |sub)?total[es]?(?: cards)?:?|sum(?:me|a)?|gesamt|合計", re.IGNORECASE)
RARITY = re.compile(r"(?:un)?common|rare|unique|[*★⭐]+|[1-3] stars?", re.IGNORECASE)


@dataclass
class Cells:
    count: int | None
    text: str
    tags: tuple[str, ...] = ()
    is_name: bool = False
    """Whether a header says that the text is one card's name."""


def _split(text: str, delimiter: str) -> list[str]:
    if delimiter == _GAP:
        return re.split(r" {2,}", text.strip())
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [" ".join(cell.split()) for cell in cells]


def _count(cell: str) -> int | None:
    found = _COUNT_CELL.fullmatch(cell)
    return number(found[1]) if found else None


@lru_cache
def _role(title: str) -> str:
    # A spreadsheet tells its second "Qty" from the first by a digit.
    word = fold(re.sub(r"\(.*\)|[.:*?]|(?<=[a-z])\d$", "", title))
    role = _ROLE_OF.get(word) or _ROLE_OF.get(word.removeprefix("card"), "")
    return "name" if role == "number" and word.startswith("card") else role


@dataclass
class Table:
    """What a header row says of the rows below it."""

    delimiter: str
    lists: list["Columns"]
    """Several stand side by side, as in `Items, Qty, Resources, Qty`."""
    width: int
    merged: dict[int, str] = field(default_factory=dict)
    """The columns whose blank cells repeat the one above, each with its latest value."""

    @classmethod
    def of(cls, text: str, words: Vocabulary) -> "Table | None":
        """The table that this line heads, if it is a header row."""
        for delimiter in (each for each in _DELIMITERS if each in text):
            titles = _split(text, delimiter)
            if any(map(_COUNT_CELL.fullmatch, titles)) or sum(map(bool, titles)) < 2:
                continue
            whole = Columns.of(titles, 0, words)
            if whole.roles.count("count") > 1:
                return cls(delimiter, _side_by_side(titles, words), len(titles))
            known = [role for role in whole.roles if role]
            if "name" in known and (len(known) > 1 or not text.lstrip().startswith("#")):
                return cls(delimiter, [whole], len(titles))
        return None

    @property
    def heading(self) -> str:
        return self.lists[0].heading if len(self.lists) == 1 else ""

    def find_merged(self, below: Iterable[str]) -> None:
        """A sheet may give each group's kind once, in its first row."""
        columns = [at for at, role in enumerate(self.lists[0].roles) if role == "tag"]
        split = (_split(line, self.delimiter) for line in below if line.strip("|:- "))
        rows = list(takewhile(lambda row: sum(map(bool, map(_role, row))) < 2, split)) if columns else []
        for at in columns:
            values = [
                row[at].lower() for row in rows if len(row) > at and any(map(_COUNT_CELL.fullmatch, row))
            ]
            repeats = any(value and value == after for value, after in pairwise(values))
            blank_may_be_common = any(map(RARITY.fullmatch, values)) and "common" not in values
            groups = sum(bool(value and not after) for value, after in pairwise(values))
            if groups > 1 and values[0] and not (repeats or blank_may_be_common):
                self.merged[at] = ""

    def ends_inside_cell(self, text: str) -> bool:
        opens = text.startswith('"') or f'{self.delimiter}"' in text
        return opens and text.count('"') % 2 == 1

    def read(self, text: str, words: Vocabulary) -> Iterator[Cells]:
        cells = _split(text, self.delimiter)
        if self.delimiter == _GAP and len(cells) not in (1, self.width):
            yield without_header(text, words)
            return
        if any(cells[self.width :]):
            raise UnclearLineError(
                "this row has more cells than the header. Put a name with a comma in quotes"
            )
        for at in (at for at in self.merged if at < len(cells)):
            self.merged[at] = cells[at] or self.merged[at]
            cells[at] = self.merged[at] if any(map(_COUNT_CELL.fullmatch, cells)) else cells[at]
        for each in self.lists:
            own = (each.heading,) if len(self.lists) > 1 else ()
            for found in each.read(cells[each.start : each.start + len(each.roles)], words):
                yield replace(found, tags=(*own, *found.tags))


def _side_by_side(titles: list[str], words: Vocabulary) -> list["Columns"]:
    """Each list is headed by its kind of card, and has the same columns in the same order."""
    heads = [at for at, title in enumerate(titles) if words.is_heading(title) and not _role(title)]
    starts = [at - heads[0] for at in heads]
    lists = [Columns.of(titles[start:end], start, words) for start, end in pairwise([*starts, len(titles)])]
    if not lists or not all(each.heading and each.roles.count("count") == 1 for each in lists):
        raise UnclearLineError("this table has several columns of counts. Keep one")
    return lists


class Columns(NamedTuple):
    """What each column of one list holds."""

    start: int
    titles: list[str]
    roles: list[str]
    heading: str
    """Where the names stand under a kind of card, as in `Items, Qty`."""

    @classmethod
    def of(cls, titles: list[str], start: int, words: Vocabulary) -> "Columns":
        roles, heading = [_role(title) for title in titles], ""
        unnamed = [at for at, title in enumerate(titles) if title and not roles[at]]
        if unnamed and "name" not in roles and "count" in roles:
            at = unnamed.pop(0)
            roles[at], heading = "name", titles[at] if words.is_heading(titles[at]) else ""
        for at, title in enumerate(titles):
            if fold(title) == "cards" and "count" not in roles and roles.count("name") > 1:
                roles[at] = "count"
            elif at in unnamed and words.is_heading(title):
                roles[at] = "part"
            elif roles[at] == "number" and title != "#" and (words.by_number or "count" in roles):
                roles[at] = "name" if words.by_number else ""
        return cls(start, titles, roles, heading)

    def read(self, cells: list[str], words: Vocabulary) -> Iterator[Cells]:
        filled, name = [cell for cell in cells if cell], self._name(cells, words)
        if not filled or _TOTAL.fullmatch(name) or (not name and fold(filled[0]).startswith("total")):
            return
        # A name alone in its row is a card with its count left blank, unless it is a heading.
        if len(filled) == 1 and (len(cells) == 1 or not name or words.is_heading(name.rstrip(":"))):
            yield Cells(None, "" if filled[0].isdecimal() else filled[0])
            return
        tags = tuple(self._tags(cells))
        parts = [(title, cell) for title, role, cell in self._zipped(cells) if role == "part" and cell]
        if "count" not in self.roles and parts and all(_COUNT_CELL.fullmatch(cell) for _, cell in parts):
            # "Main" and "Side" each have a column of counts.
            yield from (Cells(_count(cell), name, (*tags, title), True) for title, cell in parts if name)
            return
        for title, role, cell in self._zipped(cells):
            if role in ("part", "foils") and cell.isdecimal() and cell not in _TICKS:
                raise UnclearLineError(f'the copies under "{title}" may be more, or counted already')
        ticked = [title for title, cell in parts if _TICKS.get(cell.lower())]
        copies = self._copies(cells)
        if name or (copies or 0) < SIZE_OF_A_DECK:
            yield Cells(copies, name, (*tags, *ticked), True)

    def _name(self, cells: list[str], words: Vocabulary) -> str:
        names = self._under("name", cells)
        name = " ".join(cell for cell in names if not cell.isdecimal())
        if not (words.by_number and words.marks) or words.is_marked(name):
            return name
        # The card's number may stand under any header, or in two cells: its set, and its place in that.
        joined = [f"{cell}-{place}" for place in names if place.isdecimal() for cell in cells]
        return " ".join([*filter(words.marks.fullmatch, [*cells, *joined]), name]).strip()

    def _tags(self, cells: list[str]) -> Iterator[str]:
        for cell in self._under("tag", cells):
            yield from re.split(r" [-–—/] ", cell)
        for role in ("rare", "unique", "stars"):
            for cell in (each.removesuffix(".0") for each in self._under(role, cells)):
                ticked = _TICKS.get(cell.lower())
                if ticked is None or (role == "stars" and cell.isdecimal()):
                    yield f"{cell} stars" if cell.isdecimal() else cell
                elif ticked:
                    yield "unique" if role == "unique" else "rare"
        # A rarity counts under any header, such as "Notes" or one in another language.
        yield from filter(RARITY.fullmatch, self._under("", cells))

    def _zipped(self, cells: list[str]) -> Iterator[tuple[str, str, str]]:
        return zip(self.titles, self.roles, cells, strict=False)

    def _under(self, role: str, cells: list[str]) -> list[str]:
        return [cell for _, each, cell in self._zipped(cells) if each == role and cell]

    def _copies(self, cells: list[str]) -> int | None:
        role = next((role for role in ("count", "number") if role in self.roles), None)
        if role is None:
            if any(map(_COUNT_CELL.fullmatch, self._under("", cells) + self._under("foils", cells))):
                raise UnclearLineError('no column is headed "Count", so the count is unclear')
            return None
        cell = "".join(self._under(role, cells)[:1])
        if (count := _count(cell)) is None:
            raise UnclearLineError(
                f'the count "{cell}" is no whole number' if cell else "this row has no count"
            )
        return count


def without_header(text: str, words: Vocabulary) -> Cells:
    """A line with no header above it. It is a row of cells where one of them is a count."""
    for delimiter in (each for each in _DELIMITERS if each in text.strip(" ")):
        cells = [cell for cell in _split(text, delimiter) if cell]
        numbers = [cell for cell in cells if _COUNT_CELL.fullmatch(cell)]
        if len(numbers) > 1:
            raise UnclearLineError('this row has several numbers. Add a header row that names one "Count"')
        if len(cells) < 2:
            return Cells(None, "" if numbers else "".join(cells))
        if numbers:
            rest = [cell for cell in cells if cell not in numbers]
            tags = [cell for cell in rest if len(rest) > 1 and words.is_heading(cell)]
            names = [cell for cell in rest if cell not in tags] or [tags.pop(0)]
            return Cells(_count(numbers[0]), (" " if delimiter == _GAP else ", ").join(names), tuple(tags))
    return Cells(None, " ".join(text.strip(" |").split()))
