"""Cards on the table: one copy, and all that a player holds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from referee.core.errors import BoardError, Key, Missing
from referee.core.names import listed
from referee.games.cards_and_dragons.schema.cards import Card, a

MAGIC = ("spell", "enchantment")
DRAWN = ("monster", "curse", "trap")
CARRIED = ("treasure", "weapon", "armor", *MAGIC)

_KIND_OF_FIGURE = {
    "roll": "weapon",
    "hands": "weapon",
    "effect": "enchantment",
    "spaces": "armor",
    "spell_slots": "armor",
    "jar": "treasure",
}


@dataclass(unsafe_hash=True, slots=True)
class Piece:
    """One copy of a card, never changed once made. Copies from one entry of the board are equal."""

    card: Card = field(compare=False)
    kind: str
    at: Key
    """Where the board has it, to ask there for a figure that it lacks."""
    key: str | None = None
    """Its name in the library, unless the board gives its figures in place."""
    id: str | None = None
    inside: "Pieces" = ()
    """A weapon's enchantments, or what a Jar holds."""

    @property
    def name(self) -> str:
        return self.id or self.card.name or self.card.roll or self.card.effect or self.kind

    def holding(self, inside: "Pieces") -> "Piece":
        return Piece(self.card, self.kind, self.at, self.key, self.id, inside)

    def missing(self, figure: str, example: Any, message: str, options: tuple[str, ...] = ()) -> Missing:
        """A named card's figure goes in its definition, which must then repeat the others."""
        if self.key is None:
            kind: Literal["number", "choice"] = "number" if isinstance(example, int) else "choice"
            return Missing((*self.at, figure), message, kind, options, example)
        known = {k: each for k, each in self.card.written().items() if k not in ("name", "source", "note")}
        return Missing(("cards", self.key), message, "figures", example={figure: example} | known)


Pieces = tuple[Piece, ...]


def piece_of(
    card: Card, kinds: tuple[str, ...], at: Key, key: str | None = None, id: str | None = None
) -> Piece:
    """A card in a place that takes only `kinds`. The first is the kind of a card that shows no other."""
    piece = Piece(card, card.kind or kinds[0], at, key, id)
    if card.kind is None:
        if len(kinds) > 1 and kinds is not DRAWN:
            piece.kind = _kind_by_figures(piece, kinds)
        if message := card.why_not(piece.kind):
            raise BoardError(at, message)
    if piece.kind not in kinds:
        wanted = listed(map(a, kinds), "or")
        raise BoardError(at, f"{card.name or 'this card'} is {a(piece.kind)}, and this place takes {wanted}")
    return piece


def _kind_by_figures(piece: Piece, kinds: tuple[str, ...]) -> str:
    for figure, kind in _KIND_OF_FIGURE.items():
        if figure in piece.card.model_fields_set:
            return kind
    if kinds is CARRIED and piece.card.has_power:
        message = f"whether {piece.card.name or 'this card'} works from a backpack depends on its kind"
        raise piece.missing("kind", "treasure", message, ("treasure", "armor", *MAGIC))
    return kinds[0]


class Drawn(NamedTuple):
    """A card turned over from a monster deck."""

    piece: Piece
    epic: bool
    at: Key
    """Its key as the board types it: a lone card has no list around it."""

    @property
    def card(self) -> Card:
        return self.piece.card

    @property
    def title(self) -> str:
        if name := self.piece.id or self.card.name:
            return name
        if self.piece.kind != "monster":
            return f"the {self.piece.kind}"
        element = f"{self.card.element.capitalize()} " if self.card.element else ""
        return f"the {element}{'Epic ' if self.epic else ''}{'boss' if self.card.boss else 'monster'}"


class Kit(NamedTuple):
    """A player's cards. None stands for a pile that the board leaves out."""

    weapons: Pieces | None
    spells: Pieces
    armor: Pieces | None
    backpack: Pieces | None
    loot: Pieces = ()
    """What has been received, bought or taken off, and not yet put away."""

    def with_pile(self, pile: str, cards: Pieces) -> "Kit":
        changes: dict[str, Any] = {pile: cards}
        return self._replace(**changes)

    def every_card(self) -> Iterator[Piece]:
        return (each for pile in self for outer in pile or () for each in (outer, *outer.inside))

    def working(self) -> Pieces:
        """The cards, weapons aside, whose powers apply."""
        treasures = [piece for piece in self.backpack if piece.kind == "treasure"] if self.backpack else ()
        return (*self.spells, *(self.armor or ()), *treasures)

    def powers(self) -> list[tuple[Piece, str]]:
        """The working cards, then those that are put away, each of these with the reason."""
        if not (self.spells or self.armor or self.backpack or self.loot):
            return []
        cards = [(piece, "") for piece in self.working()]
        waiting = "not equipped" if self.backpack is None else "not yet organized"
        for piece in self.loot:
            cards += [(each, waiting) for each in (piece, *(piece.inside if piece.card.jar else ()))]
        for piece in self.backpack or ():
            if piece.kind == "armor":
                cards.append((piece, "in the backpack"))
            elif piece.card.jar:
                cards += [(inner, f"in the {piece.name}") for inner in piece.inside]
        return cards
