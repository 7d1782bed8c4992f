"""What a game must provide. `docs/architecture.md` walks through adding one."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from referee.core.engine.ledger import Ledger, Outcome
from referee.core.engine.position import Engine, MoveT, PositionT, Table
from referee.core.errors import Missing
from referee.core.files.library import CardT, Entry, Library, Shelf, shipped
from referee.core.names import find, unknown
from referee.core.rules import Readings, Rulebook
from referee.core.schema.common import BoardFile

BoardT = TypeVar("BoardT", bound=BoardFile)


class Unrolled(NamedTuple, Generic[MoveT]):
    """Stands in for a roll that the board leaves out: an error for `resolve`, and a fork for `odds`."""

    missing: Callable[[], Missing]
    rolls: Callable[[], Mapping[MoveT, int]] | None = None
    """What the roll can still be, where the board gives a part of it. Else the engine's `rolls`."""
    rest: "Script[Any, Any, MoveT] | None" = None
    """What its script does after the roll. With it, `odds` forks here, and need not replay the start."""


Script = Callable[[Table[PositionT, CardT]], Iterator[MoveT | Unrolled[MoveT]]]
"""A stretch of a board, read as moves. Each move is made on the table before the next is asked for.

Scripts of one turn that compare equal must do the same, and `odds` runs only the first on each position.
"""


class Game(Engine[PositionT, MoveT, CardT], Generic[BoardT, PositionT, MoveT, CardT]):
    """An engine, with the way from a board to its positions and back."""

    id: ClassVar[str]
    name: ClassVar[str]
    rulebook: ClassVar[Rulebook]
    board_model: type[BoardT]
    card_model: type[CardT]

    @cached_property
    def shipped_cards(self) -> Shelf[CardT]:
        return shipped(self.id, self.card_model)

    @abstractmethod
    def start(
        self, board: BoardT, cards: Library[CardT], readings: Readings, ledger: Ledger
    ) -> Table[PositionT, CardT]:
        """Lay out a board's first position, and write every foul of its set-up to the ledger."""

    def opening(self, board: BoardT) -> Iterable[Script[PositionT, CardT, MoveT]]:
        """The moves before the first turn, such as a roll for who starts."""
        return ()

    @abstractmethod
    def scripts(self, board: BoardT, index: int) -> Iterable[Script[PositionT, CardT, MoveT]]:
        """One `[[turn]]` as moves. Between one script and the next, `odds` merges equal positions."""

    @abstractmethod
    def summary(self, table: Table[PositionT, CardT], outcome: Outcome) -> str:
        """One sentence on the set-up or turn that ends with `outcome`. The ledger has the one before."""

    @abstractmethod
    def save(self, board: BoardT, table: Table[PositionT, CardT]) -> dict[str, Any]:
        """The game's own keys (`players`, ...) for a board that starts from the table's position."""

    @abstractmethod
    def describe(self, card: CardT) -> list[str]:
        """A card in words, made from its data: first its kind and figures, then a line for each power."""

    def headline(self, outcome: Outcome, has_turns: bool) -> Iterable[str]:
        """The keys of an outcome that a board is made to expect, where it is written for the user."""
        return [key for key in outcome if key not in ("legal", "fouls")][:1]

    def powers(self, card: CardT) -> list[tuple[object, str]]:
        """Each of a card's powers, as the rules pass it to `Ledger.exercise`, and in words."""
        return []

    def card_row(self, card: CardT) -> dict[str, str]:
        """A card's figures by their headings, for a table of many. With none, `describe` serves."""
        return {}

    def cards_with_figures(self, cards: Library[CardT], query: str) -> tuple[list[Entry[CardT]], str] | None:
        """The cards that have the figures in a query, and its other words. None if it names no figure."""
        return None

    def find_card(self, cards: Library[CardT], name: str) -> str:
        """The key of the card that a board names. Raises ValueError."""
        if entry := cards.find(name):
            return entry.key
        raise cards.unknown(name)


AnyGame = Game[Any, Any, Any, Any]


class Catalogue(NamedTuple):
    """The games there are. The core imports none of them, so the caller says."""

    ids: tuple[str, ...]
    get: Callable[[str], AnyGame]

    def find(self, name: str) -> AnyGame:
        """The game that `name` spells. Raises ValueError."""
        if found := find(name.replace("&", "and"), self.ids):
            return self.get(found)
        raise ValueError(unknown("game", name, self.ids))
