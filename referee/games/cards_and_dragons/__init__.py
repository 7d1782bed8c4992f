"""Cards & Dragons: roll weapons against monsters, and duel up to the fourth rank."""

from collections.abc import Iterator
from typing import Any

from referee.core.files.library import Library
from referee.core.legacy import Future, Game, Played, Table
from referee.core.rules import Readings
from referee.games.cards_and_dragons import turns
from referee.games.cards_and_dragons.rules import RULEBOOK
from referee.games.cards_and_dragons.schema.board import Board
from referee.games.cards_and_dragons.schema.cards import Card


class CardsAndDragons(Game[Board, Card]):
    id = "cards-and-dragons"
    name = "Cards & Dragons"
    rulebook = RULEBOOK
    board_model = Board
    card_model = Card

    def resolve(self, board: Board, table: Table[Card]) -> Played:
        return turns.resolve(board, table)

    def futures(self, board: Board, cards: Library[Card], readings: Readings) -> Iterator[Future]:
        return turns.futures(board, cards, readings)

    def save(self, board: Board, table: Any) -> dict[str, Any]:
        from referee.games.cards_and_dragons.saving import saved

        return saved(board, table.position)

    def describe(self, card: Card) -> list[str]:
        from referee.games.cards_and_dragons.text.describe import describe

        return describe(card)


GAME = CardsAndDragons()
