"""Castles TCG, rule-set 1."""

from typing import Any

from referee.core.game import Game, Played, Table
from referee.games.castles.board import CastlesBoard
from referee.games.castles.cards import CastlesCard
from referee.games.castles.play import play
from referee.games.castles.rules import RULEBOOK


class Castles(Game[CastlesBoard, CastlesCard]):
    id = "castles"
    name = "Castles"
    rulebook = RULEBOOK
    board_model = CastlesBoard
    card_model = CastlesCard

    def resolve(self, board: CastlesBoard, table: Table[CastlesCard]) -> Played:
        return play(board, table)

    def save(self, board: CastlesBoard, state: Any) -> dict[str, Any]:
        from referee.games.castles.saving import save

        return save(state)

    def describe(self, card: CastlesCard) -> list[str]:
        from referee.games.castles.describe import describe

        return describe(card)


GAME = Castles()
