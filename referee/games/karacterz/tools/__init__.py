"""What this game offers beyond a verdict."""

from referee.core.analysis.best import Best, Request
from referee.core.analysis.tools import Tools
from referee.core.boards.board import Board
from referee.games.karacterz import GAME


class KaracterzTools(Tools):
    def best(self, board: Board, request: Request) -> Best:
        from referee.games.karacterz.tools.best import best

        return best(board, request.player)


TOOLS = KaracterzTools(GAME)
