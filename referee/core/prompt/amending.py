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
    elif figure := says_any(("A is|of|:? N", "N A"), new):
        name, new = re.escape(figure["A"]), f"{figure['A']} {figure['N']}"
        found = places(rf"{name}(?: is| of|:)? \d+", old)
        if not found:
            counted = rf"\d+ {name.removesuffix('s')}s?(?: cards?)?(?= *(?:,|$|and\b))"
            found, new = places(counted, old), f"{figure['N']} {figure['A']}"
    else:
        return None
    return old[: found[0][0]] + new + old[found[0][1] :] if len(found) == 1 else None
