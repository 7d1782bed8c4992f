"""A board's entries as cards on the table."""

from collections.abc import Sequence

from referee.core.errors import BoardError, Key
from referee.core.files.library import Library
from referee.games.cards_and_dragons.engine.pieces import MAGIC, Piece, Pieces, piece_of
from referee.games.cards_and_dragons.schema.board import Item, Plain
from referee.games.cards_and_dragons.schema.cards import Card

_JARRED = (*MAGIC, "treasure", "weapon", "armor")
"""Any card can be written into a Jar, so that the wrong one is a foul and no error."""


def take_up(entries: Sequence[Plain], kinds: tuple[str, ...], at: Key, cards: Library[Card]) -> Pieces:
    """The cards of a list that takes only `kinds`."""
    pile: list[Piece] = []
    for index, entry in enumerate(entries):
        pile += copies_of(entry, kinds, (*at, index), cards)
    return tuple(pile)


def copies_of(entry: Plain, kinds: tuple[str, ...], at: Key, cards: Library[Card]) -> Pieces:
    key = entry.card or _known_key(entry.figures, cards)
    card = cards[key] if key else entry.figures
    assert card
    piece = piece_of(card, kinds, at, key, entry.id)
    if isinstance(entry, Item) and (entry.holds or entry.enchantments):
        piece = piece.holding(_inside(entry, piece, cards))
    return (piece,) * entry.copies


def _known_key(card: Card | None, cards: Library[Card]) -> str | None:
    """A known card written as { name = "..." } must not lose its powers."""
    if card and card.name and card.model_fields_set <= {"name", "kind"}:
        known = cards.find(card.name)
        if known and card.kind in (None, known.card.kind):
            return known.key
    return None


def _inside(entry: Item, piece: Piece, cards: Library[Card]) -> Pieces:
    if entry.holds and not piece.card.jar:
        raise BoardError((*piece.at, "holds"), "only a card with jar = true holds another")
    if not entry.enchantments:
        return take_up(entry.holds, _JARRED, (*piece.at, "holds"), cards)
    if piece.kind != "weapon":
        raise BoardError((*piece.at, "enchantments"), "only a weapon has enchantments")
    return take_up(entry.enchantments, ("enchantment",), (*piece.at, "enchantments"), cards)
