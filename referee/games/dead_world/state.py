"""A game in progress. Its parts are immutable, so that `futures` can copy and compare states cheaply."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from referee.core.errors import Key
from referee.core.names import fold
from referee.games.dead_world.schema.cards import Card, Move


class Piece:
    """A card as the rules hold it. Copies of one definition share one Piece."""

    __slots__ = ("card", "key", "name", "names")

    def __init__(self, card: Card, key: str | None = None) -> None:
        self.card = card
        self.key = key
        """Its key in a library. None for a card written out in the board."""
        self.name = card.name
        self.names = {fold(name) for name in (card.name, key or card.name, *card.aliases)}

    def is_called(self, name: str) -> bool:
        return fold(name) in self.names


Pieces = tuple[Piece, ...]


def named(pieces: Iterable[Piece], name: str) -> Piece | None:
    return next((piece for piece in pieces if piece.is_called(name)), None)


def without(pieces: Pieces, piece: Piece) -> Pieces:
    index = pieces.index(piece)
    return pieces[:index] + pieces[index + 1 :]


class Unit(NamedTuple):
    """A character or a wild animal, apart from its health."""

    owner: str
    name: str
    piece: Piece
    at: Key
    """Where the board brought it in, for errors."""
    max_health: int | None
    wild: bool = False
    own_tank: bool = False
    """Whether it is a Tank without its items."""
    spot: str = "row"
    attached: Pieces = ()
    bleeding: bool = False
    knocked_out: bool = False
    wakes_in: int | None = None
    active: bool = False
    eliminated: bool = False
    moved: bool = False
    countered: bool = False
    """Whether a counter has knocked it out this turn."""
    attacks: frozenset[tuple[Piece, str]] = frozenset()
    """The moves that it has attacked with this turn, each with the card that prints it."""

    @property
    def ref(self) -> tuple[str, str]:
        return self.owner, self.name

    @property
    def pieces(self) -> Pieces:
        return (self.piece, *self.attached)

    @property
    def moves(self) -> list[tuple[Piece, Move]]:
        return [(piece, move) for piece in self.pieces for move in piece.card.moves]

    @property
    def tank(self) -> bool:
        return self.own_tank or any(piece.card.tank for piece in self.attached)

    def fallen(self) -> "Unit":
        """As it lies in the graveyard, with no status and nothing attached."""
        return Unit(self.owner, self.name, self.piece, self.at, self.max_health, self.wild, eliminated=True)


class Plot(NamedTuple):
    piece: Piece | None = None
    stock: Pieces = ()
    loot: Pieces = ()
    materials: Pieces = ()
    grown: int = 0


class Source(NamedTuple):
    """An untapped card that supplies energy."""

    bearer: str
    """The character that it is attached to; empty for the pool."""
    piece: Piece


class Purse(NamedTuple):
    """What is left untapped after one way of paying the costs so far."""

    sources: tuple[Source, ...]
    doubt: Piece | None = None
    """A card that this way needs to do more than the board says it can."""


class Mat(NamedTuple):
    """One player's cards, apart from units. None stands for what the board does not track."""

    pool: Pieces | None
    items: tuple[tuple[Piece, bool], ...] | None
    """Each unattached item, and whether it is active."""
    north: Plot | None
    south: Plot | None
    hand: Pieces | None
    unseen: int
    deck: Pieces | None
    side_deck: Pieces | None
    graveyard: Pieces
    burned: Pieces
    purses: frozenset[Purse] | None = None
    """None while nothing is tapped."""
    played: tuple[tuple[str, str], ...] = ()
    """The kind and name of each card played this turn."""

    def plot(self, spot: str) -> Plot | None:
        return self.north if spot == "north" else self.south if spot == "south" else None


TALLIES = 3
DAMAGE, GATHERED, SPENT = range(TALLIES)
"""Places in `State.tally`."""


class State:
    __slots__ = ("attacker", "health", "mats", "number", "over", "player", "tally", "units", "winner")

    def __init__(self) -> None:
        self.mats: dict[str, Mat] = {}
        self.units: dict[tuple[str, str], Unit] = {}
        self.health: dict[tuple[str, str], int] = {}
        """Only for the units whose health the board gives."""
        self.tally = [0] * TALLIES
        """The totals of the turn's player. Rules add to them, and never read them."""
        self.player = ""
        self.number: int | None = None
        self.attacker: str | None = None
        self.winner: str | None = None
        self.over = False
        """Whether the game was won before this turn began."""

    def copy(self) -> "State":
        twin = State.__new__(State)
        twin.mats, twin.units = self.mats.copy(), self.units.copy()
        twin.health, twin.tally = self.health.copy(), self.tally.copy()
        twin.player, twin.number = self.player, self.number
        twin.attacker, twin.winner, twin.over = self.attacker, self.winner, self.over
        return twin

    def position(self) -> tuple[object, ...]:
        """Everything but health and tallies, in a form that can be compared."""
        return (
            *self.mats.values(),
            *self.units.values(),
            self.player,
            self.number,
            self.attacker,
            self.winner,
            self.over,
        )

    def clear_tally(self) -> None:
        self.tally = [0] * TALLIES

    def opponent(self, player: str) -> str:
        """Empty on a board with one mat."""
        for other in self.mats:
            if other != player:
                return other
        return ""

    def standing(self, player: str, wild: bool = False) -> list[Unit]:
        """A player's characters on the battlefield, or else the animals on that mat."""
        return [u for u in self.units.values() if u.owner == player and u.wild == wild and not u.eliminated]

    def change(self, unit: Unit, **changes: Any) -> Unit:
        ref = unit.ref
        changed = self.units[ref] = self.units[ref]._replace(**changes)
        return changed

    def change_mat(self, player: str, **changes: Any) -> None:
        self.mats[player] = self.mats[player]._replace(**changes)

    def change_plot(self, player: str, spot: str, **changes: Any) -> None:
        self.change_mat(player, **{spot: (self.mats[player].plot(spot) or Plot())._replace(**changes)})
