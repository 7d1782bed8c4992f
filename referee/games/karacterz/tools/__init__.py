"""What this game offers beyond a verdict."""

from referee.core.analysis.best import Best
from referee.core.analysis.tools import Imported as Imported
from referee.core.analysis.tools import Tools
from referee.core.boards.board import Board
from referee.core.engine.dice import Dice as Dice
from referee.core.engine.ledger import Ledger as Ledger
from referee.core.files.decklist import DeckList as DeckList
from referee.core.files.library import Library as Library
from referee.core.legacy import Table as Table
from referee.core.rules import Readings as Readings
from referee.games.karacterz import GAME


class KaracterzTools(Tools):
    def best(self, board: Board, player: str) -> Best:
        from referee.games.karacterz.tools.search import best

        return best(board, player)


TOOLS = KaracterzTools(GAME)
