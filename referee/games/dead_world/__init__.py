"""Dead World TCG."""

from collections.abc import Iterator
from typing import Any

from referee.core.engine.dice import Dice
from referee.core.engine.ledger import Ledger as Ledger
from referee.core.files.library import Library
from referee.core.legacy import Future, Game, Played, Table
from referee.core.rules import Readings
from referee.games.dead_world.match import Match
from referee.games.dead_world.rules import RULEBOOK
from referee.games.dead_world.schema.board import Board
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.turns import play_board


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

    def save(self, board: Board, table: Any) -> dict[str, Any]:
        from referee.games.dead_world.saving import saved

        return saved(board, table.position)

    def describe(self, card: Card) -> list[str]:
        from referee.games.dead_world.text.describe import describe

        return describe(card)


GAME = DeadWorld()
