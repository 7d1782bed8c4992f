"""Castles TCG, rule-set 1."""

from typing import Any

from referee.core.engine.ledger import Ledger as Ledger
from referee.core.legacy import Game, Played, Table
from referee.games.castles.play import play
from referee.games.castles.rules import RULEBOOK
from referee.games.castles.schema.board import CastlesBoard
from referee.games.castles.schema.cards import CastlesCard


class Castles(Game[CastlesBoard, CastlesCard]):
    id = "castles"
    name = "Castles"
    rulebook = RULEBOOK
    board_model = CastlesBoard
    card_model = CastlesCard

    def resolve(self, board: CastlesBoard, table: Table[CastlesCard]) -> Played:
        return play(board, table)

    def save(self, board: CastlesBoard, table: Any) -> dict[str, Any]:
        from referee.games.castles.saving import save

        return save(table.position)

    def describe(self, card: CastlesCard) -> list[str]:
        from referee.games.castles.text.describe import describe

        return describe(card)


GAME = Castles()
