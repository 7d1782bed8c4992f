"""Putting one figure right among words that were typed earlier."""

import re

from referee.core.prompt.table_talk import says_any

Span = tuple[int, int]

_SHAPES = (r"\d+(?:/\d+)+", r"\d*d\d+(?:[+-]\d+)?", r"\d+k|\d+000", r"[+-]\d+", r"\d+")


def shape_of(figure: str) -> str | None:
    """A pattern for the figures of its kind, whose place it could take."""
    return next((each for each in _SHAPES if re.fullmatch(each, figure, re.IGNORECASE)), None)


def places(pattern: str, line: str) -> list[Span]:
    return [found.span() for found in re.finditer(rf"(?i)(?<![\w/+-])(?:{pattern})(?![\w/+-])", line)]


def amended(old: str, new: str) -> str | None:
    """`old` with `physical 12` in place of `physical 10`, or `+4` in place of its only such figure."""
    new = re.sub(r"(?i),? (?:actually|really|not \S+)$", "", new)
    if shape := shape_of(new):
        found = places(shape, old)
    elif figure := says_any(("O is|of|:? N", "N O"), new):
        name, new = re.escape(figure["O"]), f"{figure['O']} {figure['N']}"
        found = places(rf"{name}(?: is| of|:)? \d+", old)
        if not found and not name.endswith("s"):  # `2 swords` may be two more.
            found, new = places(rf"\d+ {name}(?= *(?:,|$|and\b))", old), f"{figure['N']} {figure['O']}"
    else:
        return None
    return old[: found[0][0]] + new + old[found[0][1] :] if len(found) == 1 else None
