"""What this game offers beyond a verdict."""

from typing import Any

from referee.core.analysis.best import Best, Request
from referee.core.analysis.tools import Imported, Tools
from referee.core.boards.board import Board
from referee.core.engine.ledger import Ledger
from referee.core.files.decklist import DeckList
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.games.fusion_world import GAME


class FusionWorldTools(Tools):
    best_options = ("--next", "--lethal", "--unknown-combo")

    def best(self, board: Board, request: Request) -> Best:
        from referee.games.fusion_world.tools.best import best

        return best(board, request)

    def judge_deck(self, deck: DeckList, cards: Library[Any], readings: Readings) -> Ledger:
        from referee.games.fusion_world.tools.deck import judge

        return judge(deck, cards, readings)

    def deck_figures(
        self, deck: DeckList, cards: Library[Any], readings: Readings, ledger: Ledger, turn: int | None
    ) -> dict[str, Any]:
        from referee.games.fusion_world.tools.deck import main_deck
        from referee.games.fusion_world.tools.deck_figures import figures

        return figures(ledger, main_deck(deck, cards, readings), cards, readings, turn or 1)

    def import_cards(self, files: list[tuple[str, str]]) -> Imported:
        from referee.games.fusion_world.tools.importing import import_cards

        return import_cards(files, self.game.id, self.game.shipped_cards)


TOOLS = FusionWorldTools(GAME)
