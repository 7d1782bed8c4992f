"""A card as a board names it, and as a move does."""

from typing import Any

from referee.core.schema.common import each_copy
from referee.games.karacterz.engine.piles.cards import Name
from referee.games.karacterz.schema.board import Copy


def name_of(entry: Copy) -> Name:
    return Name(entry.card, entry.id, entry.figures)


def names_of(entries: list[Copy] | None) -> tuple[Name, ...] | None:
    return None if entries is None else tuple(name_of(entry) for _, entry in each_copy(entries))


def name_data(name: Name, **more: Any) -> dict[str, Any]:
    """The table that names a card, with those of the further keys that are not None."""
    table = name.figures.written() if name.figures else {}
    keys = {"card": name.card, "id": name.id, **more}
    return table | {key: value for key, value in keys.items() if value is not None}
