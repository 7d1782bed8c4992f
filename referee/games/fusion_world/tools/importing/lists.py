"""The entries of a public card list, in JSON."""

import json
import re
from pathlib import PurePath
from typing import Any, NamedTuple

from referee.core.errors import InputError, Problem
from referee.core.names import fold
from referee.games.fusion_world.schema.naming import ART_SUFFIX

_FIELDS = ("name", "cardType", "color", "cost", "specifiedCost", "power", "comboPower", "features", "effect")
_LONGEST = 5000


class Printing(NamedTuple):
    """One entry of a list. A card has one for each of its arts, in each set that prints it."""

    number: str
    fields: dict[str, str]
    file: str
    reprint: bool
    """Whether this is not the card's own set."""
    other_art: bool


def read_list(file: str, text: str) -> list[Printing]:
    def refuse(message: str, line: int | None = None) -> InputError:
        return InputError([Problem(message, file, line)])

    try:
        data: Any = json.loads(text)
    except json.JSONDecodeError as error:
        raise refuse(f"not valid JSON: {error.msg} (column {error.colno})", error.lineno) from None
    except (RecursionError, ValueError):
        raise refuse("this JSON is nested too deep, or has a huge number") from None
    if isinstance(data, dict):
        data = data.get("data", data.get("cards"))
    if not isinstance(data, list):
        raise refuse('a card list is a JSON list of cards, each with "code", "name" and "cardType"', 1)
    printings = []
    for place, entry in enumerate(data, 1):
        code = entry.get("code") or entry.get("id") if isinstance(entry, dict) else None
        if not isinstance(code, str) or not re.fullmatch(r"[A-Za-z0-9][\w-]{0,40}", code.strip()):
            raise refuse(f'entry {place} has no card number under "code"')
        fields = {}
        for key in _FIELDS:
            value = entry.get(key)
            if type(value) in (str, int) and len(str(value)) <= _LONGEST:
                fields[key] = str(value).strip().encode(errors="replace").decode()
            elif value is not None:
                raise refuse(f'{code}: "{key}" must be text of at most {_LONGEST} characters')
        if "cardType" not in fields:
            raise refuse(f'{code} has no "cardType"')
        number = ART_SUFFIX.sub("", code.strip())
        listed_in = entry["set"].get("id") if isinstance(entry.get("set"), dict) else None
        reprint = fold(str(listed_in or PurePath(file).stem)) not in _set_names(number)
        printings.append(Printing(number.upper(), fields, file, reprint, number != code.strip()))
    return printings


def _set_names(number: str) -> tuple[str, ...]:
    """What the lists call the set to which a number belongs."""
    prefix = fold(number.partition("-")[0])
    return (prefix, "promotion") if prefix == "fp" else (prefix,)
