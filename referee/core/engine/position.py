"""A game as positions, and the moves that lead from one to the next."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from referee.core.engine.counts import Counts
from referee.core.engine.ledger import FoulPlay, Ledger, Outcome
from referee.core.errors import BoardError, Key
from referee.core.files.library import CardT, Library
from referee.core.rules import Readings


class Position(Protocol):
    """The state of play and nothing else: no place in a board, no prose, no callback."""

    def copy(self) -> Self:
        """A position that no change to this one can reach."""

    def key(self) -> Hashable:
        """Equal for positions from which play goes on alike."""


class Decision(NamedTuple):
    """Who chooses next, and about what."""

    kind: str
    """The game's own word for it, such as "follow-up" or "block"."""
    players: tuple[str, ...]
    """Several choose at once: each one's move lies face down until the last is in. With none, dice decide."""


PositionT = TypeVar("PositionT", bound=Position)
MoveT = TypeVar("MoveT")


class Table(Generic[PositionT, CardT]):
    """What the rules work on: a position, the cards and readings that they consult, and their ledger."""

    __slots__ = ("at", "cards", "ledger", "position", "readings")

    def __init__(
        self, position: PositionT, cards: Library[CardT], readings: Readings, ledger: Ledger, at: Key = ()
    ) -> None:
        self.position = position
        self.cards = cards
        self.readings = readings
        self.ledger = ledger
        self.at = at
        """Where the board gives the move in hand. Only errors read it."""

    def copy(self) -> "Table[PositionT, CardT]":
        """A table on which to try something, with a ledger that goes on from a clean page."""
        return Table(self.position.copy(), self.cards, self.readings, self.ledger.continued(), self.at)


AnyTable = Table[Any, Any]


class Engine(ABC, Generic[PositionT, MoveT, CardT]):
    """A game's rules. They are pure: no I/O, no randomness, and no sight of a board's later turns."""

    move_work = 20
    """What one move costs against `limits.WORK`, so that each game meets that limit as soon."""

    @abstractmethod
    def decision(self, position: PositionT) -> Decision | None:
        """What is to be chosen next. None once the game is over."""

    @abstractmethod
    def moves(self, table: Table[PositionT, CardT], player: str) -> Iterable[MoveT]:
        """The legal moves of a player whose decision it is, as far as the position's known cards go."""

    def rolls(self, table: Table[PositionT, CardT]) -> Mapping[MoveT, int]:
        """Where dice decide: each result that the rules tell apart, with its ways to be rolled."""
        return {}

    def counts(self, position: PositionT) -> Counts | None:
        """The position's `Counts`, where it keeps any. They make `odds` faster, and change no answer."""
        return None

    @abstractmethod
    def advance(self, table: Table[PositionT, CardT], move: MoveT) -> None:
        """Make a move in place, and play on to the next decision.

        Raises `FoulPlay` for an illegal move, and `Missing` where the result depends on what is not known.
        """

    @abstractmethod
    def outcome(self, table: Table[PositionT, CardT]) -> Outcome:
        """The game's keys of the outcome, as they stand."""

    def apply(self, table: Table[PositionT, CardT], move: MoveT) -> Table[PositionT, CardT]:
        """The table after a move. The given one stays as it was."""
        after = table.copy()
        self.advance(after, move)
        return after


def is_legal(advance: Callable[[AnyTable, MoveT], None], table: AnyTable, move: MoveT) -> bool:
    """Try a move on a copy of the table. One that turns on a missing figure is not known to be legal."""
    try:
        advance(table.copy(), move)
    except (FoulPlay, BoardError):
        return False
    return True
