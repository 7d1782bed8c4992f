"""From what people type to a card's number."""

import re
from functools import lru_cache

from referee.core.files.library import Entry, Library
from referee.core.names import fold, listed, quoted
from referee.core.schema.model import UnknownNameError
from referee.games.fusion_world.schema.cards import FusionCard

Cards = Library[FusionCard]

UNKNOWN = "?"
"""A card that nobody has seen."""
ART_SUFFIX = re.compile(r"(?<=\d)[-_]p\d+$", re.IGNORECASE)
_SHOWN = 8


class SharedNameError(ValueError):
    """Several cards have this name. Where it stands may still tell them apart."""

    def __init__(self, name: str, fits: list[Entry[FusionCard]]) -> None:
        numbers = [entry.key for entry in fits[:_SHOWN]] + ["others"] * (len(fits) > _SHOWN)
        super().__init__(f'"{name}" could be {listed(numbers, "or")}. Write the card\'s number')
        self.fits = fits


def fitting(cards: Cards, typed: str) -> list[Entry[FusionCard]]:
    """The card with this number, or else all those with this name."""
    if entry := cards.find(typed) or cards.find(ART_SUFFIX.sub("", typed.strip())):
        return [entry]
    return _by_name(cards).get(fold(typed), [])


def number_of(cards: Cards, typed: str) -> str:
    """The key of the one card that fits. Raises ValueError."""
    fits = fitting(cards, typed)
    if len(fits) > 1:
        raise SharedNameError(typed, fits)
    if not fits:
        raise no_such_card(cards, typed)
    return fits[0].key


def no_such_card(cards: Cards, typed: str, *others: str) -> UnknownNameError:
    names = [_printed_name(entry) for entry in cards.entries()]
    advice = f"Define it under [cards.{quoted(typed[:80])}], or bring in its set with `referee cards import`."
    return UnknownNameError("card", typed, [*cards, *names, *others], advice)


@lru_cache(maxsize=2)
def _by_name(cards: Cards) -> dict[str, list[Entry[FusionCard]]]:
    index: dict[str, list[Entry[FusionCard]]] = {}
    for entry in cards.entries():
        index.setdefault(fold(_printed_name(entry)), []).append(entry)
    return index


def _printed_name(entry: Entry[FusionCard]) -> str:
    # From the raw table, so that a search by name does not validate every shipped card.
    table = entry.data if isinstance(entry.data, dict) else {}
    return next((str(value) for key, value in table.items() if fold(key) == "name"), entry.key)
