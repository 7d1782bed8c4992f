"""Karacterz. `turn.py` has the order of resolution, and `rules.py` every rule and ruling."""

from typing import Any

from referee.core.files.library import Library
from referee.core.legacy import Game, Played, Table
from referee.core.names import fold
from referee.games.karacterz.play import play_board
from referee.games.karacterz.rules import RULEBOOK
from referee.games.karacterz.schema.board import Board
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.terms import BASIC_ACTIONS, UNNAMED

_BASIC_NAMES = {fold(name): name for name in (*BASIC_ACTIONS, UNNAMED)}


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

    def save(self, board: Board, table: Any) -> dict[str, Any]:
        from referee.games.karacterz.saving import saved

        return saved(table.position)

    def describe(self, card: Card) -> list[str]:
        from referee.games.karacterz.text.describe import describe

        return describe(card)


GAME = Karacterz()
