"""What a game must provide. `docs/architecture.md` walks through adding one."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from referee.core.dice import Dice, explore
from referee.core.envelope import BoardFile
from referee.core.errors import InputError
from referee.core.ledger import Ledger, Outcome
from referee.core.library import CardT, Library, Shelf, shipped
from referee.core.rules import Readings, Rulebook

if TYPE_CHECKING:
    from referee.core.board import Board
    from referee.core.decklist import DeckList
    from referee.core.search import Best

BoardT = TypeVar("BoardT", bound=BoardFile)


class Table(NamedTuple, Generic[CardT]):
    """Everything besides the board that one run of the rules may consult."""

    cards: Library[CardT]
    readings: Readings
    dice: Dice


class Played(NamedTuple):
    ledger: Ledger
    state: Any
    """The game's own final state, for its `save`."""


class Future(NamedTuple):
    """One way in which a board with missing rolls can go, and its chance: `ways` in `out_of`."""

    outcome: Outcome
    ways: int
    out_of: int


class Imported(NamedTuple):
    """A public card list, converted."""

    library: str
    """The TOML of a card library."""
    report: list[str]
    """How much was understood, a sentence to a line."""


class Game(ABC, Generic[BoardT, CardT]):
    id: ClassVar[str]
    name: ClassVar[str]
    rulebook: ClassVar[Rulebook]
    board_model: type[BoardT]
    card_model: type[CardT]

    @cached_property
    def shipped_cards(self) -> Shelf[CardT]:
        return shipped(self.id, self.card_model)

    @abstractmethod
    def resolve(self, board: BoardT, table: Table[CardT]) -> Played:
        """Judge the set-up and play the turns. Pure: no I/O, no randomness, no change to `board`."""

    @abstractmethod
    def save(self, board: BoardT, state: Any) -> dict[str, Any]:
        """The game's own keys (`players`, ...) for a board that resumes from `state`."""

    @abstractmethod
    def describe(self, card: CardT) -> list[str]:
        """A card in words, made from its data: first its kind and figures, then a line for each power."""

    def find_card(self, cards: Library[CardT], name: str) -> str:
        """The key of the card that a board names. Raises ValueError."""
        if entry := cards.find(name):
            return entry.key
        raise cards.unknown(name)

    def futures(self, board: BoardT, cards: Library[CardT], readings: Readings) -> Iterator[Future]:
        """Every way that the missing rolls can fall. Override it to merge equal states on the way."""
        for played, ways, out_of in explore(lambda dice: self.resolve(board, Table(cards, readings, dice))):
            yield Future(played.ledger.outcome, ways, out_of)

    def best(self, board: "Board", player: str) -> "Best":
        """The strongest lines open to `player` in the board's last turn."""
        raise InputError(f"`referee best` has nothing to search in {self.name}")

    def judge_deck(self, deck: "DeckList", table: Table[CardT]) -> Ledger:
        raise InputError(f"{self.name} has no deck lists to judge")

    def import_cards(self, files: list[tuple[str, str]]) -> Imported:
        """Convert public card lists, each given as its name and its text."""
        raise InputError(f"{self.name} has no public card list to import")
