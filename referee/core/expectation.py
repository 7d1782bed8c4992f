"""Hold an outcome to an `[expect]` table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.core.envelope import Expect
from referee.core.errors import BoardError, Key
from referee.core.ledger import Outcome
from referee.core.model import Model
from referee.core.names import find, fold, unknown


class Mismatch(NamedTuple):
    key: Key
    expected: Any
    actual: Any
    """None where the outcome has no such value."""


def mismatches(expect: Expect, outcome: Outcome, at: Key = ("expect",)) -> list[Mismatch]:
    """Where `outcome` differs from `expect`, leaving `chance` aside. Lists match in any order.

    A name that the outcome's table lacks raises `BoardError`: a typo must never pass.
    """
    found = []
    if expect.legal is None and expect.fouls is None and not outcome["legal"]:
        found.append(Mismatch((*at, "legal"), True, False))
    for key, value in _given(expect):
        if key == "fouls":
            value = list(set(value))
        if key != "chance":
            found.extend(_compare(value, outcome.get(key, [] if key == "winners" else None), (*at, key)))
    return found


def asked(table: Model | dict[str, Any], *at: str) -> Iterator[tuple[Key, Any]]:
    """Each value that an `expect` table asks for, with its key, leaving `chance` aside."""
    for key, value in _given(table) if isinstance(table, Model) else table.items():
        if isinstance(value, Model | dict):
            yield from asked(value, *at, key)
        elif at or key != "chance":
            yield (*at, key), value


def _given(model: Model) -> list[tuple[str, Any]]:
    return [pair for pair in vars(model).items() if pair[1] is not None]


def _unordered(values: list[Any]) -> list[Any]:
    return sorted(fold(each) if isinstance(each, str) else each for each in values)


def _compare(wanted: Any, actual: Any, at: Key) -> Iterator[Mismatch]:
    if isinstance(wanted, Model):
        for key, each in _given(wanted):
            yield from _compare(each, actual.get(key) if actual else None, (*at, key))
    elif isinstance(wanted, dict):
        for key, each in wanted.items():
            name = key if actual is None or key in actual else find(key, actual)
            if name is None:
                raise BoardError((*at, key), unknown("name", key, actual))
            yield from _compare(each, None if actual is None else actual[name], (*at, key))
    elif isinstance(wanted, list):
        if actual is None or _unordered(wanted) != _unordered(actual):
            yield Mismatch(at, sorted(wanted), actual)
    elif wanted != actual:
        yield Mismatch(at, wanted, actual)
