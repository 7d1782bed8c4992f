"""Change values in TOML text, and leave every other byte alone.

tomlkit could do it, but parsing a board takes it several times as long as the whole of `referee check`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from referee.core.errors import Key
from referee.core.files.locate import as_written
from referee.core.files.reading import Document
from referee.core.names import fold, inline_toml, toml_key


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Hunk(NamedTuple):
    """Whole lines that changed. `old_line` and `new_line` are the numbers of the first."""

    old_line: int
    old: list[str]
    new_line: int
    new: list[str]


def replacing(document: Document, key: Key, old: Any, new: Any) -> list[Edit]:
    """The edits that give a key of the file a new value."""
    key = as_written(document.data, key)
    start, end = document.scanner.span_of(key)
    if isinstance(old, list) and isinstance(new, list) and "\n" in document.text[start:end]:
        return list(_in_place(document, key, old, new))
    return [Edit(start, end, inline_toml(new))]


def _in_place(document: Document, key: Key, old: list[Any], new: list[Any]) -> Iterator[Edit]:
    """A list on several lines may hold comments, so its entries go and come one by one."""
    text, scanner = document.text, document.scanner
    wanted = {_same(each): each for each in new}
    lacking = Counter(map(_same, new))
    for index, entry in enumerate(old):
        if lacking[_same(entry)]:
            lacking[_same(entry)] -= 1
            continue
        start, end = scanner.span_of((*key, index))
        after = re.compile(r"(?:(?P<gap>(?:\s|#[^\n]*\n)*),)?[ \t]*(?P<end>\r?\n)?").match(text, end)
        assert after
        line_start = text.rfind("\n", 0, start) + 1
        if "#" in (after["gap"] or ""):
            yield Edit(start, after.end("gap") + 1, after["gap"])
        elif after["end"] and not text[line_start:start].strip():
            yield Edit(line_start, after.end(), "")
        else:
            yield Edit(start, after.start("end") if after["end"] else after.end(), "")
    opening = scanner.span_of(key)[0] + 1
    added = [inline_toml(wanted[each]) for each in lacking.elements()]
    if below := re.compile(r"[ \t]*(?:#[^\n]*)?\r?\n(?=([ \t]*))").match(text, opening):
        lines = "".join(f"{below[1] or '  '}{each},{newline_of(text)}" for each in added)
        yield Edit(below.end(), below.end(), lines)
    else:
        yield Edit(opening, opening, "".join(f"{each}, " for each in added))


def _same(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else value


def adding(document: Document, name: str, table: dict[str, Any]) -> list[Edit]:
    """The edits that fill a top-level table which the file lacks, or has with no key."""
    text, newline = document.text, newline_of(document.text)
    pairs = "".join(f"{toml_key(key)} = {inline_toml(value)}{newline}" for key, value in table.items())
    if not (written := as_written(document.data, (name,))):
        gap = "" if re.search(r"\n\r?\n\Z", text[-4:]) else newline if text.endswith("\n") else newline * 2
        return [Edit(len(text), len(text), f"{gap}[{name}]{newline}{pairs}")]
    start, end = document.scanner.span_of(written)
    if text[start] == "{":
        return [Edit(start, end, inline_toml(table))]
    below = text.find("\n", end) + 1
    return [Edit(below, below, pairs) if below else Edit(len(text), len(text), newline + pairs)]


def newline_of(text: str) -> str:
    return "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"


def edited(text: str, edits: list[Edit], start: int = 0, end: int | None = None) -> str:
    pieces = []
    for edit in sorted(edits):
        pieces += [text[start : edit.start], edit.text]
        start = edit.end
    return "".join(pieces) + text[start:end]


def hunks(text: str, edits: list[Edit]) -> list[Hunk]:
    """The edits as a diff shows them."""
    found, line, counted_to, grown = [], 1, 0, 0
    real = sorted(edit for edit in edits if edit.text != text[edit.start : edit.end])
    for start, run in groupby(real, lambda edit: text.rfind("\n", 0, edit.start) + 1):
        together = list(run)
        end = text.find("\n", max(together[-1].start, together[-1].end - 1)) + 1 or len(text)
        old, new = _lines(text[start:end]), _lines(edited(text, together, start, end))
        line, counted_to = line + text.count("\n", counted_to, start), start
        kept = 0
        while old and new and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        while old and new and old[0] == new[0]:
            old, new, kept = old[1:], new[1:], kept + 1
        found.append(Hunk(line + kept, old, line + kept + grown, new))
        grown += len(new) - len(old)
    return found


def _lines(text: str) -> list[str]:
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")] if text else []
