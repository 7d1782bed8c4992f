"""Hold an outcome to an `[expect]` table."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.core.boards.game import AnyGame
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.errors import BoardError, Key
from referee.core.names import find, fold, inline_toml, plural, unknown
from referee.core.schema.common import BoardFile, Expect
from referee.core.schema.model import InOrder, Model


class Mismatch(NamedTuple):
    key: Key
    expected: Any
    actual: Any
    """None where the outcome has no such value."""


def expect_tables(spec: BoardFile) -> dict[Key, Expect]:
    """A board's expectations in the order of play, by key. A table that asks for nothing is none."""
    tables: dict[Key, Expect | None] = {("expect_at_start",): spec.expect_at_start}
    tables |= {("turn", index, "expect"): turn.expect for index, turn in enumerate(spec.turn) if turn.expect}
    tables["expect",] = spec.expect
    return {at: expect for at, expect in tables.items() if expect and (expect.chance or any(asked(expect)))}


def turn_of(at: Key) -> int | None:
    """The number of the turn that a key is about: 0 for the start, and None for the end."""
    if at[0] == "expect_at_start":
        return 0
    return int(at[1]) + 1 if at[0] == "turn" else None


def missed_in(ledger: Ledger, expect: Expect, at: Key) -> list[Mismatch]:
    """`mismatches` with the outcome that the table at `at` is about."""
    if (turn := turn_of(at)) is None:
        return mismatches(expect, ledger.outcome, at)
    if turn == 0:
        return mismatches(expect, ledger.outcome_at_start, at)
    if turn <= len(ledger.turns):
        return mismatches(expect, ledger.turns[turn - 1].outcome, at)
    return [Mismatch(at, expect.written(), None)]


def in_words(mismatch: Mismatch, ledger: Ledger) -> str:
    key, expected, actual = mismatch
    if key[0] == "turn" and key[2:] == ("expect",):
        played = plural(len(ledger.turns), "turn") if ledger.turns else "the set-up"
        return f"this turn was never played: play stopped after {played}"
    if key[-1] == "legal" and expected:
        return f"expected legal play, got fouls = {inline_toml(ledger.outcome['fouls'])}"
    return f"expected {inline_toml(expected)}, got {'none' if actual is None else inline_toml(actual)}"


def failed_expectations(spec: BoardFile, ledger: Ledger) -> Iterator[tuple[Key, str]]:
    """What a played board expects in vain, in words. A table with a `chance` is for `check` alone."""
    for at, expect in expect_tables(spec).items():
        if expect.chance is None:
            try:
                yield from ((each.key, in_words(each, ledger)) for each in missed_in(ledger, expect, at))
            except BoardError as error:
                yield error.key, error.message


def mismatches(expect: Expect, outcome: Outcome, at: Key = ("expect",)) -> list[Mismatch]:
    """Where `outcome` differs from `expect`, leaving `chance` aside.

    Lists match in any order, unless they are `InOrder`.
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
            if name is None and not actual and str(at[-2]).startswith("expect"):
                raise BoardError(
                    (*at, key), f"the outcome gives `{at[-1]}` for nobody: the board does not track it"
                )
            if name is None:
                raise BoardError((*at, key), unknown("name", key, actual))
            yield from _compare(each, None if actual is None else actual[name], (*at, key))
    elif isinstance(wanted, InOrder):
        if actual is None or list(map(fold, wanted)) != list(map(fold, actual)):
            yield Mismatch(at, list(wanted), actual)
    elif isinstance(wanted, list):
        if actual is None or _unordered(wanted) != _unordered(actual):
            yield Mismatch(at, sorted(wanted), actual)
    elif wanted != actual:
        yield Mismatch(at, wanted, actual)


def headline(game: AnyGame, outcome: Outcome, has_turns: bool) -> Outcome:
    """An `[expect]` table for what matters most in an outcome."""
    keys = [*game.headline(outcome, has_turns), "winners"] if outcome["legal"] else ["legal", "fouls"]
    return {key: outcome[key] for key in keys if key in outcome}
