"""Dead World TCG."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from referee.core.dice import Dice
from referee.core.game import Future, Game, Played, Table
from referee.core.ledger import Ledger
from referee.core.library import Library
from referee.core.rules import Readings
from referee.games.dead_world.board import Board
from referee.games.dead_world.cards import Card
from referee.games.dead_world.match import Match
from referee.games.dead_world.rules import RULEBOOK
from referee.games.dead_world.turns import play_board

if TYPE_CHECKING:
    from referee.core.decklist import DeckList


class DeadWorld(Game[Board, Card]):
    id = "dead-world"
    name = "Dead World"
    rulebook = RULEBOOK
    board_model = Board
    card_model = Card

    def resolve(self, board: Board, table: Table[Card]) -> Played:
        match = Match(board, table)
        play_board(match)
        return Played(match.ledger, match.state)

    def futures(self, board: Board, cards: Library[Card], readings: Readings) -> Iterator[Future]:
        from referee.games.dead_world.futures import Futures

        return iter(Futures(Match(board, Table(cards, readings, Dice()))))

    def save(self, board: Board, state: Any) -> dict[str, Any]:
        from referee.games.dead_world.saving import saved

        return saved(board, state)

    def describe(self, card: Card) -> list[str]:
        from referee.games.dead_world.describe import describe

        return describe(card)

    def judge_deck(self, deck: "DeckList", table: Table[Card]) -> Ledger:
        from referee.games.dead_world.deck import judge_deck

        return judge_deck(deck, table.cards)


GAME = DeadWorld()
