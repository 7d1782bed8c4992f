"""What this game offers beyond a verdict."""

from referee.core.analysis.best import Best
from referee.core.analysis.tools import Tools
from referee.core.boards.board import Board
from referee.games.karacterz import GAME


class KaracterzTools(Tools):
    def best(self, board: Board, player: str) -> Best:
        from referee.games.karacterz.tools.best import best

        return best(board, player)


TOOLS = KaracterzTools(GAME)
