"""What this game offers beyond a verdict."""

from typing import Any

from referee.core.analysis.best import Best, Request
from referee.core.analysis.tools import Tools
from referee.core.boards.board import Board
from referee.core.engine.ledger import Ledger
from referee.core.files.decklist import DeckList
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.games.castles import GAME


class CastlesTools(Tools):
    best_options = ("--next",)

    def best(self, board: Board, request: Request) -> Best:
        from referee.games.castles.tools.best.answer import best

        return best(board, request)

    def judge_deck(self, deck: DeckList, cards: Library[Any], readings: Readings) -> Ledger:
        from referee.games.castles.tools.deck import judge

        return judge(deck, cards)


TOOLS = CastlesTools(GAME)
