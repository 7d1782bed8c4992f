"""Castles TCG, rule-set 1."""

from typing import TYPE_CHECKING, Any

from referee.core.game import Game, Played, Table
from referee.core.ledger import Ledger
from referee.games.castles.board import CastlesBoard
from referee.games.castles.cards import CastlesCard
from referee.games.castles.play import play
from referee.games.castles.rules import RULEBOOK

if TYPE_CHECKING:
    from referee.core.board import Board
    from referee.core.decklist import DeckList
    from referee.core.search import Best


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

    def best(self, board: "Board", player: str) -> "Best":
        from referee.games.castles.best import best

        return best(board, player)

    def judge_deck(self, deck: "DeckList", table: Table[CastlesCard]) -> Ledger:
        from referee.games.castles.deck import judge

        return judge(deck, table.cards)


GAME = Castles()
