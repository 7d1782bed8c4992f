"""Whether a TOML file is ours at all. Until that is proved, no message may quote it: it may be secret."""

import os
from collections.abc import Iterable
from typing import Any

from referee.core.errors import InputError, Problem
from referee.core.files.reading import Document
from referee.core.names import find, fold
from referee.core.schema.common import BoardFile, LibraryFile

TOOLS_FILES = ("pyproject.toml", "ruff.toml")
"""Other tools' files that may well be empty, so that only their names tell."""

_COMMON_KEYS = ("format", "title")
_TELLING_KEYS = [fold(key) for key in BoardFile.model_fields if key not in _COMMON_KEYS]


def is_another_tools(document: Document) -> bool:
    """Whether a file has keys, and none of them is a board's or a library's, even mistyped."""
    keys = [fold(key[:40]) for key in document.data]
    if any(key in _TELLING_KEYS for key in keys):
        return False
    if os.path.basename(document.name) in TOOLS_FILES:
        return True
    if set(keys) <= set(_COMMON_KEYS) and not any(type(each) is dict for each in document.data.values()):
        return False
    from difflib import get_close_matches

    return not any(
        get_close_matches(key, _TELLING_KEYS, cutoff=0.78) or sorted(key) == sorted("game") for key in keys
    )


def refuse_all_but_a_library(document: Document, games: Iterable[str]) -> None:
    """Raises an InputError that gives a line, and nothing of what the file holds."""

    def refusal(key: str, reason: str) -> InputError:
        line = document.problem((key,), "").line
        return InputError([Problem(f"this is not a card library: {reason}", document.name, line)])

    data: dict[str, Any] = {fold(key): value for key, value in document.data.items()}
    for key in document.data:
        if fold(key) not in LibraryFile.model_fields:
            raise refusal(key, "its keys can only be game, format, title, [cards] and [rulings]")
    if isinstance(game := data.get("game"), str) and find(game.replace("&", "and"), games):
        return
    cards, rulings = data.get("cards", {}), data.get("rulings", {})
    if type(rulings) is not dict:
        raise refusal("rulings", "[rulings] must be a table")
    if type(cards) is not dict or any(type(each) is not dict for each in cards.values()):
        raise refusal("cards", "each card must be a table, such as [cards.NAME]")
    if not (cards or rulings):
        for key, kind in (("game", None), ("format", int), ("title", str)):
            if key in data and type(data[key]) is not kind:
                raise refusal(key, "it has no [cards] or [rulings], and names none of the games")
