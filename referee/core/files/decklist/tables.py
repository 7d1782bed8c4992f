"""Rows from a spreadsheet or a Markdown table."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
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
_TOTAL = re.compile(r"(?:grand |sub)?totals?(?: cards)?:?|sum|合計", re.IGNORECASE)
RARITY = re.compile(r"(?:un)?common|rare|unique|[*★⭐]+|[1-3] stars?", re.IGNORECASE)


@dataclass
class Cells:
    count: int | None
    text: str
    tags: tuple[str, ...] = ()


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
    word = fold(re.sub(r"\(.*\)|[.:*?]", "", title))
    role = _ROLE_OF.get(word) or _ROLE_OF.get(word.removeprefix("card"), "")
    return "name" if role == "number" and word.startswith("card") else role


class Columns(NamedTuple):
    """What a header row says that each column holds."""

    delimiter: str
    roles: list[str]
    heading: str = ""
    """Where the names stand under a kind of card, as in `Items, Qty`."""

    @classmethod
    def of(cls, text: str, words: Vocabulary) -> "Columns | None":
        """The columns, if this line is a header row."""
        for delimiter in (each for each in _DELIMITERS if each in text):
            titles = _split(text, delimiter)
            roles = [_role(title) for title in titles]
            if any(_COUNT_CELL.fullmatch(title) for title in titles) or sum(map(bool, titles)) < 2:
                continue
            heading = ""
            if "name" not in roles and "count" in roles:
                unnamed = [at for at, title in enumerate(titles) if title and not roles[at]]
                roles = ["name" if at in unnamed[:1] else role for at, role in enumerate(roles)]
                heading = next((titles[at] for at in unnamed[:1] if words.is_heading(titles[at])), "")
            if words.by_number or "count" in roles:
                roles = [("name" if words.by_number else "") if r == "number" and t != "#" else r
                         for r, t in zip(roles, titles, strict=True)]  # fmt: skip
            # A spreadsheet tells its second "Qty" from the first by a digit.
            if "count" in roles and sum(_role(title.rstrip("0123456789")) == "count" for title in titles) > 1:
                raise UnclearLineError("this table has several columns of counts. Keep one")
            if "name" in roles and (sum(map(bool, roles)) > 1 or not text.lstrip().startswith("#")):
                return cls(delimiter, roles, heading)
        return None

    def ends_inside_cell(self, text: str) -> bool:
        opens = text.startswith('"') or f'{self.delimiter}"' in text
        return opens and text.count('"') % 2 == 1

    def read(self, text: str, words: Vocabulary) -> Cells:
        cells = _split(text, self.delimiter)
        filled = [cell for cell in cells if cell]
        if len(filled) < 2 and not self._lacks_count(cells, words):
            return Cells(None, "" if not filled or filled[0].isdecimal() else filled[0])
        if self.delimiter == _GAP and len(cells) != len(self.roles):
            return without_header(text, words)
        if any(cells[len(self.roles) :]):
            raise UnclearLineError(
                "this row has more cells than the header. Put a name with a comma in quotes"
            )
        name = " ".join(cell for cell in self._under("name", cells) if not cell.isdecimal())
        if _TOTAL.fullmatch(name) or (not name and fold(filled[0]).startswith("total")):
            return Cells(None, "")
        copies = self._copies(cells)
        if not name and (copies or 0) >= SIZE_OF_A_DECK:
            return Cells(None, "")
        return Cells(copies, name, tuple(self._tags(cells)))

    def _tags(self, cells: list[str]) -> Iterator[str]:
        yield from self._under("tag", cells)
        for role in ("rare", "unique", "stars"):
            for cell in (each.removesuffix(".0") for each in self._under(role, cells)):
                ticked = _TICKS.get(cell.lower())
                if ticked is None or (role == "stars" and cell.isdecimal()):
                    yield f"{cell} stars" if cell.isdecimal() else cell
                elif ticked:
                    yield "unique" if role == "unique" else "rare"
        # A rarity counts under any header, such as "Notes" or one in another language.
        yield from filter(RARITY.fullmatch, self._under("", cells))

    def _under(self, role: str, cells: list[str]) -> list[str]:
        return [cell for each, cell in zip(self.roles, cells, strict=False) if each == role and cell]

    def _lacks_count(self, cells: list[str], words: Vocabulary) -> bool:
        """Whether a row with one filled cell is a card with its count left blank, and no heading."""
        names = self._under("name", cells)
        return len(cells) > 1 and bool(names) and not words.is_heading(names[0].rstrip(":"))

    def _copies(self, cells: list[str]) -> int | None:
        role = next((role for role in ("count", "number") if role in self.roles), None)
        if role is None:
            if any(_COUNT_CELL.fullmatch(cell) for cell in self._under("", cells)):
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
        every = _split(text, delimiter)
        cells = [cell for cell in every if cell]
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
