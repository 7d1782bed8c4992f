"""What this game offers beyond a verdict."""

from referee.core.analysis.best import Best, Request
from referee.core.analysis.builds import BuildRequest, Builds
from referee.core.analysis.calc import Calculator
from referee.core.analysis.tools import Tools
from referee.core.boards.board import Board
from referee.games.karacterz import GAME


class KaracterzTools(Tools):
    best_options = ("--next", "--whole-round")

    def best(self, board: Board, request: Request) -> Best:
        from referee.games.karacterz.tools.best import best
        from referee.games.karacterz.tools.whole_round.answer import whole_round

        return whole_round(board, request) if request.whole_round else best(board, request)

    def build(self, calculator: Calculator, request: BuildRequest) -> Builds:
        from referee.games.karacterz.tools.build import build

        return build(calculator, request)


TOOLS = KaracterzTools(GAME)
