"""Piles of cards of which the referee may know all, some or nothing."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Pile(NamedTuple, Generic[T]):
    """A hand, a deck or a discard pile. It never changes, so that positions can share it."""

    cards: tuple[T | None, ...] = ()
    """Top first. None is a card that nobody has named."""
    counted: bool = True
    """False where the pile may hold any number of cards besides these."""
    gone: int = 0
    """How many of `cards` have left without anyone saying which."""

    @classmethod
    def of(cls, cards: Iterable[T | None] | int | None) -> "Pile[T]":
        """From what a board gives: the cards, their number, or nothing."""
        if cards is None:
            return cls((), counted=False)
        return cls((None,) * cards if isinstance(cards, int) else tuple(cards))

    @property
    def size(self) -> int | None:
        return len(self.cards) - self.gone if self.counted else None

    @property
    def known(self) -> list[T]:
        return [card for card in self.cards if card is not None]

    @property
    def has_unknown(self) -> bool:
        """Whether a card that is not among `known` could be here."""
        return not self.counted or None in self.cards

    def find(self, wanted: Callable[[T], object]) -> T | None:
        return next((card for card in self.cards if card is not None and wanted(card)), None)

    def on_top(self, *cards: T | None) -> "Pile[T]":
        return Pile((*cards, *self.cards), self.counted, self.gone)

    def at_bottom(self, *cards: T | None) -> "Pile[T]":
        return Pile((*self.cards, *cards), self.counted, self.gone)

    def without(self, card: T | None) -> "Pile[T]":
        """Less a known card, or for None, less one of the unknown ones."""
        if card is None and None not in self.cards:
            return self
        index = self.cards.index(card)
        return self._left(self.cards[:index] + self.cards[index + 1 :], self.gone)

    def without_any(self) -> "Pile[T]":
        """Less one card, where nobody says which."""
        if not self.known:
            return Pile(self.cards[1:], self.counted)
        return self._left(self.cards, self.gone + 1)

    def draw(self) -> tuple[T | None, "Pile[T]"]:
        """The top card, if it is known, and the rest."""
        return self.cards[0] if self.cards else None, self._left(self.cards[1:], self.gone)

    def _left(self, cards: tuple[T | None, ...], gone: int) -> "Pile[T]":
        if gone >= len(cards):
            return Pile((), self.counted)
        return Pile(cards, self.counted, gone)
