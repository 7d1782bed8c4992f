"""What only some games can do. A game's `tools` package exports them as `TOOLS`."""

from typing import Any, ClassVar, NamedTuple

from referee.core.analysis.best import Best, Request
from referee.core.analysis.builds import BuildRequest, Builds
from referee.core.analysis.calc import Calculator
from referee.core.boards.board import Board
from referee.core.boards.game import AnyGame
from referee.core.engine.ledger import Ledger
from referee.core.errors import InputError
from referee.core.files.decklist import DeckList
from referee.core.files.library import Library
from referee.core.rules import Readings


class Imported(NamedTuple):
    """A public card list, converted."""

    library: str
    """The TOML of a card library."""
    report: list[str]
    """How much was understood, a sentence to a line."""


class Tools:
    best_options: ClassVar[tuple[str, ...]] = ()
    """Which of --next, --whole-round, --lethal and --unknown-combo `best` reads. The others are refused."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def best(self, board: Board, request: Request) -> Best:
        """A player's strongest lines: in the board's last turn, in place of their own, or in the next."""
        raise InputError(f"`referee best` has nothing to search in {self.game.name}")

    def build(self, calculator: Calculator, request: BuildRequest) -> Builds:
        raise InputError(f"{self.game.name} has no fighters to build")

    def judge_deck(self, deck: DeckList, cards: Library[Any], readings: Readings) -> Ledger:
        raise InputError(f"{self.game.name} has no deck lists to judge")

    def deck_figures(
        self, deck: DeckList, cards: Library[Any], readings: Readings, ledger: Ledger, turn: int | None
    ) -> dict[str, Any]:
        """What a judged deck is like to play: as steps added to its ledger, and as keys for its JSON."""
        if turn:
            raise InputError(f"{self.game.name} has no use for --turn")
        return {}

    def import_cards(self, files: list[tuple[str, str]]) -> Imported:
        """Convert public card lists, each given as its name and its text."""
        raise InputError(f"{self.game.name} has no public card list to import")
