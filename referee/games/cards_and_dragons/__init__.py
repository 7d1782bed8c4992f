"""Cards & Dragons: roll weapons against monsters, and duel up to the fourth rank."""

from collections.abc import Iterable
from typing import Any

from referee.core.boards.game import Game, Script
from referee.core.engine.ledger import Outcome
from referee.games.cards_and_dragons.engine import legal, order
from referee.games.cards_and_dragons.engine.moves import Move
from referee.games.cards_and_dragons.engine.outcome import outcome
from referee.games.cards_and_dragons.engine.position import Position, Table
from referee.games.cards_and_dragons.rules import RULEBOOK
from referee.games.cards_and_dragons.schema.board import Board
from referee.games.cards_and_dragons.schema.cards import Card
from referee.games.cards_and_dragons.script import saving, start, turns
from referee.games.cards_and_dragons.text.describe import describe, powers
from referee.games.cards_and_dragons.text.summary import summary


class CardsAndDragons(Game[Board, Position, Move, Card]):
    id = "cards-and-dragons"
    name = "Cards & Dragons"
    rulebook = RULEBOOK
    board_model = Board
    card_model = Card

    decision = staticmethod(order.decision)
    moves = staticmethod(legal.legal_moves)
    rolls = staticmethod(legal.possible_rolls)
    advance = staticmethod(order.advance)
    start = staticmethod(start.start)
    describe = staticmethod(describe)
    powers = staticmethod(powers)

    def outcome(self, table: Table) -> Outcome:
        return outcome(table.position)

    def scripts(self, board: Board, index: int) -> Iterable[Script[Position, Card, Move]]:
        return turns.scripts(board.turn[index], index)

    def summary(self, table: Table, outcome: Outcome) -> str:
        return summary(table)

    def save(self, board: Board, table: Table) -> dict[str, Any]:
        turns.require_finished(table)
        return saving.saved(table.position)

    def headline(self, outcome: Outcome, has_turns: bool) -> Iterable[str]:
        return [key for key in ("damage", "killed", "rank", "winners") if key in outcome]


GAME = CardsAndDragons()
