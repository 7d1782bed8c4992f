"""Dragon Ball Super Card Game Fusion World."""

from typing import TYPE_CHECKING, Any

from referee.core.game import Game, Imported, Played, Table
from referee.core.ledger import Ledger
from referee.games.fusion_world.board import FusionBoard
from referee.games.fusion_world.cards import FusionCard
from referee.games.fusion_world.naming import Cards, number_of
from referee.games.fusion_world.rules import RULEBOOK
from referee.games.fusion_world.turns import play_board

if TYPE_CHECKING:
    from referee.core.board import Board
    from referee.core.decklist import DeckList
    from referee.core.search import Best


class FusionWorld(Game[FusionBoard, FusionCard]):
    id = "fusion-world"
    name = "Fusion World"
    rulebook = RULEBOOK
    board_model = FusionBoard
    card_model = FusionCard

    def resolve(self, board: FusionBoard, table: Table[FusionCard]) -> Played:
        return play_board(board, table)

    def find_card(self, cards: Cards, name: str) -> str:
        return number_of(cards, name)

    def save(self, board: FusionBoard, state: Any) -> dict[str, Any]:
        from referee.games.fusion_world.saving import saved

        return saved(board, state)

    def describe(self, card: FusionCard) -> list[str]:
        from referee.games.fusion_world.describe import describe

        return describe(card)

    def best(self, board: "Board", player: str) -> "Best":
        from referee.games.fusion_world.search import Search

        return Search(board, player).best()

    def judge_deck(self, deck: "DeckList", table: Table[FusionCard]) -> Ledger:
        from referee.games.fusion_world.deck import judge

        return judge(deck, table)

    def import_cards(self, files: list[tuple[str, str]]) -> Imported:
        from referee.games.fusion_world.importing import import_cards

        return import_cards(files, self.id, self.shipped_cards)


GAME = FusionWorld()
