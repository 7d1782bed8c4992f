"""Run a model over TOML data, and put pydantic's errors in a player's words."""

from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from referee.core import limits
from referee.core.errors import InputError, Key, Problem
from referee.core.files.reading import Document
from referee.core.names import unknown
from referee.core.schema.model import Model, Scope, UnknownKey, UnknownNameError, wrong_names

M = TypeVar("M", bound=Model)

_WANTED = {
    "int_type": "a whole number, without quotes",
    "bool_type": "true or false, without quotes",
    "string_type": "text in quotes",
    "list_type": "a list in [square brackets]",
    "dict_type": "a table, such as { key = value }",
    "model_type": "a table, such as { key = value }",
}


class Problems:
    """Collects what is wrong with a file, so that one run reports it all."""

    def __init__(self) -> None:
        self.found: list[Problem] = []
        self.more = 0
        self._gave_up = False

    @property
    def flooded(self) -> bool:
        """Whether there are so many that looking for more would only waste time."""
        return self._gave_up or self.more >= limits.ERRORS_COUNTED

    def add(self, document: Document, key: Key, message: str) -> None:
        if self._has_room():
            self.found.append(document.problem(key, message))

    def validate(
        self, model: type[M], data: Any, document: Document, at: Key = (), scope: Scope | None = None
    ) -> M | None:
        """`data` as a `model`, or None with its errors noted."""
        names: list[str] = []
        counting = wrong_names.set(names)
        try:
            valid = model.model_validate(data, context=scope)
            if len(names) >= limits.WRONG_NAMES:
                # A game's validators forgave them all, so none may have been let through.
                names.clear()
                wrong_names.set(None)
                valid = model.model_validate(data, context=scope)
            return valid
        except ValidationError as failure:
            self._gave_up |= len(names) >= limits.WRONG_NAMES
            if failure.error_count() > limits.ERRORS_COUNTED:
                key, message = _first_of_many(failure)
                self.add(document, (*at, *key), message)
                self.more += failure.error_count() - 1
                return None
            for error in failure.errors(include_url=False):
                if self._has_room():
                    self.found.append(document.problem((*at, *error["loc"]), _message(error)))
            return None
        finally:
            wrong_names.reset(counting)

    def raise_any(self) -> None:
        if self.found:
            found = sorted(dict.fromkeys(self.found), key=lambda problem: (problem.file, problem.line or 0))
            if self.more:
                more = (
                    f"at least {min(self.more, limits.ERRORS_COUNTED):,}"
                    if self.flooded
                    else f"{self.more:,}"
                )
                found.append(Problem(f"and {more} more errors", found[-1].file))
            raise InputError(found)

    def _has_room(self) -> bool:
        if len(self.found) < limits.ERRORS_SHOWN:
            return True
        self.more += 1
        return False


def explain(error: ValueError) -> str:
    """The message of an error that a validator raised."""
    if isinstance(error, UnknownNameError):
        return f"{unknown(error.what, error.name, error.known)} {error.advice}".strip()
    return str(error)


def _first_of_many(failure: ValidationError) -> tuple[Key, str]:
    """pydantic gives all its errors or none. As objects, they would take hundreds of megabytes."""
    import json

    listed = failure.json(include_url=False, include_context=False, include_input=False)
    first, _ = json.JSONDecoder().raw_decode(listed, 1)
    return tuple(first["loc"]), "unknown key" if first["type"] == "extra_forbidden" else "wrong name or value"


def _message(error: ErrorDetails) -> str:
    from referee.core.files.syntax import plain_number

    value, facts = error["input"], error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return explain(facts["error"])
        case "extra_forbidden" if isinstance(value, UnknownKey):
            return unknown("key", str(error["loc"][-1]), _typable(list(value.known), error["loc"]))
        case "missing":
            return f"`{error['loc'][-1]}` is missing"
        case "greater_than_equal" if facts["ge"] == 0:
            return "cannot be negative"
        case "greater_than_equal":
            return f"must be at least {facts['ge']:,}"
        case "less_than_equal":
            return f"is too large: the limit is {facts['le']:,}"
        case "too_long":
            return f"has too many entries: the limit is {facts['max_length']:,}"
        case "too_short" | "string_too_short":
            least = facts["min_length"]
            return "cannot be empty" if least == 1 else f"needs at least {least} entries"
        case "list_type" if type(value) is dict and error["loc"] == ("turn",):
            return "each turn starts with [[turn]], in double brackets"
        case "int_type" if isinstance(value, str) and (number := plain_number(value)) is not None:
            return f'a number is written in plain digits: write {number}, not "{value}"'
        case kind if kind in _WANTED:
            return f"must be {_WANTED[kind]}, not {_shown(value)}"
    return error["msg"].replace("Input should", "must")


def _typable(known: list[str], at: Key) -> list[str]:
    """A copy keeps a card's own figures under `figures`, which no file says. They stand in for `card`."""
    if at[-2:-1] == ("figures",):
        return ["card", *known]
    return [key for key in known if key != "figures" or "copies" not in known]


def _shown(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f'the text "{value[:40]}"'
        case int() if abs(value) > limits.NUMBER:
            return "a huge number"
        case int() | float():
            return f"the number {value}"
        case list():
            return "a list"
        case dict():
            return "a table"
    return "a date or time"
