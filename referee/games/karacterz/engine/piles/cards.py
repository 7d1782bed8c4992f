"""Physical cards, the names by which moves mean them, and what is asked about those that are not known."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from referee.core.errors import BoardError, Key, Missing
from referee.core.files.library import Library
from referee.core.names import find, fold, listed, quoted, unknown
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, UNNAMED

_EXAMPLES: dict[str, dict[str, Any]] = {
    "attack": {"type": "...", "plus": 0},
    "block": {"blocks": ["..."], "gain": {}},
    "boost": {"gain": {"atk": 0}, "lasts": "...", "heal": 0},
}


class Name(NamedTuple):
    """How a card is meant: by its key in the library, by the `id` of one copy, or by figures of its own."""

    card: str | None = None
    id: str | None = None
    figures: Card | None = None

    def __hash__(self) -> int:
        return hash((self.card, self.id))

    def __str__(self) -> str:
        return self.card or self.id or (self.figures and self.figures.name) or "that card"


class Item:
    """One physical card. It never changes: its state is its player's."""

    __slots__ = ("at", "card", "key", "name", "named", "option", "printed")

    def __init__(self, card: Card, named: Name, at: Key, option: str | None = None) -> None:
        self.printed = card
        self.card = card.options[option] if option and card.options else card
        """The card under the option chosen for it."""
        self.named = named
        self.at = at
        """Where the board gives it. Only errors read it."""
        self.option = option
        self.name = card.name or named.id or card.kind.capitalize()
        self.key = (self.name, option or "", named.id or "", id(card))
        """Equal for twins. Sorting by it gives an order that does not depend on the board's."""

    def with_option(self, typed: str | None, at: Key) -> "Item":
        option = chosen(typed, list(self.printed.options or ()), self.name, at)
        return Item(self.printed, self.named, self.at, option)

    def unchosen(self) -> "Item":
        return Item(self.printed, self.named, self.at) if self.option else self

    def is_named(self, wanted: Name) -> bool:
        card, id, figures = wanted
        if id and fold(id) not in (fold(self.named.id or ""), fold(self.name)):
            return False
        return card == self.named.card if card else figures in (None, self.named.figures)

    def is_called(self, name: str) -> bool:
        return fold(name) in map(fold, (self.name, self.named.id or "", *self.card.aliases))


def card_of(cards: Library[Card], name: Name, at: Key) -> Card:
    if name.figures:
        return name.figures
    if name.card is None:
        raise BoardError(at, f"this player has no card with the id {quoted(str(name))}")
    if name.card in BASIC_ACTIONS:
        raise BoardError(at, f"{name.card} is an action that every player has, not a card to list here")
    if name.card == UNNAMED:
        raise BoardError(at, f"{quoted(UNNAMED)} is for a combat card in a hand or a deck. Name this one")
    return cards[name.card]


def item_of(cards: Library[Card], name: Name, at: Key) -> Item:
    return Item(card_of(cards, name, at), name, at)


def chosen(typed: str | None, known: Sequence[str], name: str, at: Key) -> str:
    """The word that `choose` gives."""
    if typed is None:
        message = f"{name} needs a choice of {listed(map(quoted, known), 'or')}"
        raise Missing((*at, "choose"), message, "choice", known)
    if found := find(typed, known):
        return found
    raise BoardError((*at, "choose"), unknown("choice", typed, known))


def missing_figures(item: Item, at: Key, when: str = "") -> Missing:
    card = item.card
    if card.kind == "combat":
        example = {"kind": "...", **_EXAMPLES["attack"]}
    else:
        example = {"kind": card.kind, **_EXAMPLES.get(card.kind, {"bonuses": {}})}
    if card.type:
        example["type"] = card.type
    if card.deck:
        example["deck"] = card.deck[0] if len(card.deck) == 1 else card.deck
    what = f"{item.name}'s figures" + (f" for {quoted(item.option)}" if item.option else "")
    message = f"{what} are not known{when}. Copy them from the card"
    return Missing(("cards", item.name), message, "figures", example=example, found_at=at)
