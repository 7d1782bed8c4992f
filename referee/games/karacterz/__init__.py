"""Karacterz. `turn.py` has the order of resolution, and `rules.py` every rule and ruling."""

from typing import TYPE_CHECKING, Any

from referee.core.game import Game, Played, Table
from referee.core.library import Library
from referee.core.names import fold
from referee.games.karacterz.board import Board
from referee.games.karacterz.cards import Card
from referee.games.karacterz.play import play_board
from referee.games.karacterz.rules import RULEBOOK
from referee.games.karacterz.terms import BASIC_ACTIONS

if TYPE_CHECKING:
    from referee.core.board import Board as Loaded
    from referee.core.search import Best

_BASIC_NAMES = {fold(name): name for name in BASIC_ACTIONS}


class Karacterz(Game[Board, Card]):
    id = "karacterz"
    name = "Karacterz"
    rulebook = RULEBOOK
    board_model = Board
    card_model = Card

    def resolve(self, board: Board, table: Table[Card]) -> Played:
        fight = play_board(board, table)
        return Played(fight.ledger, fight)

    def find_card(self, cards: Library[Card], name: str) -> str:
        if basic := _BASIC_NAMES.get(fold(name)):
            return basic
        if entry := cards.find(name):
            return entry.key
        raise cards.unknown(name, *BASIC_ACTIONS)

    def save(self, board: Board, state: Any) -> dict[str, Any]:
        from referee.games.karacterz.saving import saved

        return saved(state)

    def describe(self, card: Card) -> list[str]:
        from referee.games.karacterz.describe import describe

        return describe(card)

    def best(self, board: "Loaded", player: str) -> "Best":
        from referee.games.karacterz.search import best

        return best(board, player)


GAME = Karacterz()
