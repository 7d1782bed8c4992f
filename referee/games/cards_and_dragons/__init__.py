"""Cards & Dragons: roll weapons against monsters, and duel up to the fourth rank."""

from collections.abc import Iterator
from typing import Any

from referee.core.game import Future, Game, Played, Table
from referee.core.library import Library
from referee.core.rules import Readings
from referee.games.cards_and_dragons import turns
from referee.games.cards_and_dragons.board import Board
from referee.games.cards_and_dragons.cards import Card
from referee.games.cards_and_dragons.rules import RULEBOOK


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

    def save(self, board: Board, state: Any) -> dict[str, Any]:
        from referee.games.cards_and_dragons.saving import saved

        return saved(board, state)

    def describe(self, card: Card) -> list[str]:
        from referee.games.cards_and_dragons.describe import describe

        return describe(card)


GAME = CardsAndDragons()
