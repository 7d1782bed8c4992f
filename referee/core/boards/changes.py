"""The figures in which two outcomes, or two tables of amounts, differ."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.core.errors import Key


class Change(NamedTuple):
    """One figure. A value is None where that side lacks it."""

    key: Key
    old: Any
    new: Any


def changes_between(old: Any, new: Any, *at: str | int) -> Iterator[Change]:
    """Tables are compared key by key, and lists in any order."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from changes_between(old.get(key), new.get(key), *at, key)
    elif isinstance(old, list) and isinstance(new, list):
        if sorted(map(repr, old)) != sorted(map(repr, new)):
            yield Change(at, old, new)
    elif old != new:
        yield Change(at, old, new)
