"""A card as the rules hold it, and asking for what its definition leaves out."""

from collections.abc import Iterable, Sequence
from typing import Any

from referee.core.errors import BoardError, Key, Missing
from referee.core.names import fold, listed
from referee.games.dead_world.schema.cards import Card, Move


class Piece:
    """Copies of one definition share one Piece."""

    __slots__ = ("at", "card", "key", "moves", "name", "names", "shield")

    def __init__(self, card: Card, at: Key = (), key: str | None = None, label: str = "") -> None:
        self.card = card
        self.at = at
        """Where the board defines it. Empty for a library's card."""
        self.key = key
        """Its key under `[cards]`. None for a card written out where it lies."""
        self.name = card.name or label
        self.names = {fold(name) for name in (self.name, key or self.name, *card.aliases)}
        self.moves = [CardMove(self, place, move) for place, move in enumerate(card.moves)]
        self.shield = next((move.name for move in card.moves if move.shield), None)
        """The name of its first shield move."""

    def is_called(self, name: str) -> bool:
        return fold(name) in self.names

    def lacks(self, what: str, figure: str, example: Any = None, options: Sequence[Any] = ()) -> Missing:
        """The error for a figure that the answer depends on."""
        message = f"the answer depends on {what} of {self.name}"
        example = options[0] if example is None else example
        if not self.at:
            figures = {"like": self.key, figure: example}
            return Missing(("cards", self.key or self.name), message, "figures", example=figures)
        if self.key and not options and type(example) is not int:
            return Missing(self.at, message, "figures", example=self.card.written() | {figure: example})
        if type(example) is int:
            return Missing((*self.at, figure), message, "number", example=example)
        return Missing((*self.at, figure), message, "choice" if options else "figures", options, example)

    def figure_key(self, figure: str) -> Key:
        """Where a figure would be given, for the list of what went unchecked."""
        return (*(self.at or ("cards", self.key or self.name)), figure)


class CardMove:
    """One of the moves that a card prints."""

    __slots__ = ("move", "piece", "place")

    def __init__(self, piece: Piece, place: int, move: Move) -> None:
        self.piece, self.place, self.move = piece, place, move

    def lacks_damage(self) -> Missing:
        piece, what = self.piece, f"the damage of {self.move.name}, a move"
        if not piece.at:
            moves = [move.written() for move in piece.card.moves]
            moves[self.place]["damage"] = 3
            return piece.lacks(what, "moves", moves)
        key = (*piece.at, "moves", self.place, "damage")
        return Missing(key, f"the answer depends on {what} of {piece.name}", "number", example=3)


Pieces = tuple[Piece, ...]


def named(pieces: Iterable[Piece], name: str) -> Piece | None:
    return next((piece for piece in pieces if piece.is_called(name)), None)


def without(pieces: Pieces, piece: Piece) -> Pieces:
    index = pieces.index(piece)
    return pieces[:index] + pieces[index + 1 :]


def kind_of(piece: Piece, wanted: Iterable[str]) -> str:
    """Which of the `wanted` kinds a card is. If it is none of them, the kind that it is."""
    fitting = [kind for kind in wanted if kind in piece.card.kinds]
    if len(fitting) > 1:
        raise piece.lacks("the kind", "kind", options=fitting)
    return (fitting or piece.card.kinds)[0]


def require_kind(piece: Piece, wanted: Sequence[str], at: Key) -> str:
    kind = kind_of(piece, wanted)
    if kind not in wanted:
        raise BoardError(at, f"{piece.name} is of kind {kind}: only {listed(wanted, 'or')} cards go here")
    return kind
