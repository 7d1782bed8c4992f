"""From what people type to a card's number."""

import re
from collections.abc import Iterable
from itertools import groupby

from referee.core.files.library import Entry, Library
from referee.core.names import fold, listed, quoted
from referee.core.schema.model import UnknownNameError
from referee.games.fusion_world.schema.cards import FusionCard

Cards = Library[FusionCard]
Entries = list[Entry[FusionCard]]

UNKNOWN = "?"
"""A card that nobody has seen."""
ART_SUFFIX = re.compile(r"(?<=\d)[-_]p\d+$", re.IGNORECASE)
_FIRST_SETS = ("fs01", "fs02", "fs03", "fs04")


class SharedNameError(ValueError):
    """Several cards have this name. Where it stands may still tell them apart."""

    def __init__(self, name: str, fits: Entries) -> None:
        numbers = listed((entry.key for entry in fits), "or")
        super().__init__(f'"{name}" could be {numbers}. Write the card\'s number')
        self.fits = fits


def in_runs(cards: Iterable[str]) -> list[str]:
    """A pile in order, with each run of unknown cards as one entry: "8x ?"."""
    entries: list[str] = []
    for card, run in groupby(cards):
        count = len(list(run))
        entries += [f"{count}x {card}"] if card == UNKNOWN and count > 1 else [card] * count
    return entries


def fitting(cards: Cards, typed: str) -> Entries:
    """The card with this number, or else all those with this name on either side."""
    if entry := cards.find(typed) or cards.find(ART_SUFFIX.sub("", typed.strip())):
        return [entry]
    return cards.named(typed)


def the_one(typed: str, fits: Entries) -> Entry[FusionCard]:
    """The card that a name means in a file, of those that could stand there. Raises SharedNameError.

    So that a name keeps its meaning as more sets ship, the user's cards and the first four decks go first.
    """
    first = [entry for entry in fits if _set_of(entry) in ("", *_FIRST_SETS)] or fits
    if len(first) > 1:
        raise SharedNameError(typed, fits)
    return first[0]


def _set_of(entry: Entry[FusionCard]) -> str:
    """Empty for a user's card. An erratum stays in the set of the card that it mends."""
    if entry.base and fold(entry.base.key) == fold(entry.key):
        return _set_of(entry.base)
    return entry.shipped_set


def is_later_set(cards: Cards, key: str) -> bool:
    """Whether a card of this number ships, in a set after the first four decks."""
    shipped = (shelf.entries.get(fold(key)) for shelf in cards.shelves)
    return any(entry and entry.shipped_set not in ("", *_FIRST_SETS) for entry in shipped)


def only_card(cards: Cards, typed: str) -> str:
    """The key of the only card that fits. Raises ValueError, for the caller to narrow a shared name."""
    fits = fitting(cards, typed)
    if len(fits) > 1:
        raise SharedNameError(typed, fits)
    return number_of(cards, typed)


def number_of(cards: Cards, typed: str) -> str:
    """The key of the card that is meant, where any kind could stand. Raises ValueError."""
    if fits := fitting(cards, typed):
        return the_one(typed, fits).key
    raise no_such_card(cards, typed)


def no_such_card(cards: Cards, typed: str, *others: str) -> UnknownNameError:
    names = [name for entry in cards.entries() for name in entry.names]
    advice = f"Define it under [cards.{quoted(typed[:80])}], or bring in its set with `referee cards import`."
    return UnknownNameError("card", typed, [*cards, *names, *others], advice)
