"""Dragon Ball Super Card Game Fusion World."""

from typing import Any

from referee.core.engine.ledger import Ledger as Ledger
from referee.core.legacy import Game, Played, Table
from referee.games.fusion_world.naming import Cards, only_card
from referee.games.fusion_world.rules import RULEBOOK
from referee.games.fusion_world.schema.board import FusionBoard
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.turns import play_board


class FusionWorld(Game[FusionBoard, FusionCard]):
    id = "fusion-world"
    name = "Fusion World"
    rulebook = RULEBOOK
    board_model = FusionBoard
    card_model = FusionCard

    def resolve(self, board: FusionBoard, table: Table[FusionCard]) -> Played:
        return play_board(board, table)

    def find_card(self, cards: Cards, name: str) -> str:
        return only_card(cards, name)

    def save(self, board: FusionBoard, table: Any) -> dict[str, Any]:
        from referee.games.fusion_world.saving import saved

        return saved(board, table.position)

    def describe(self, card: FusionCard) -> list[str]:
        from referee.games.fusion_world.text.describe import describe

        return describe(card)


GAME = FusionWorld()
