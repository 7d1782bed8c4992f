"""Hold an outcome to an `[expect]` table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.core.envelope import Expect
from referee.core.errors import BoardError, Key
from referee.core.ledger import Outcome
from referee.core.model import Model
from referee.core.names import find, unknown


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
    for key, wanted in _given(expect):
        if key == "fouls":
            wanted = list(set(wanted))
        if key != "chance":
            found.extend(_compare(wanted, outcome.get(key, [] if key == "winners" else None), (*at, key)))
    return found


def _given(model: Model) -> Iterator[tuple[str, Any]]:
    return ((key, value) for key, value in vars(model).items() if value is not None)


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
        if actual is None or sorted(wanted) != sorted(actual):
            yield Mismatch(at, sorted(wanted), actual)
    elif wanted != actual:
        yield Mismatch(at, wanted, actual)
