"""Castles TCG, rule-set 1."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from referee.core.boards.game import Game, Script
from referee.core.engine.ledger import Outcome
from referee.games.castles.engine import legal, order
from referee.games.castles.engine.moves import Move
from referee.games.castles.engine.outcome import outcome, summary
from referee.games.castles.engine.position import Position, Table
from referee.games.castles.rules import RULEBOOK
from referee.games.castles.schema.board import Board
from referee.games.castles.schema.cards import Card
from referee.games.castles.script import chance
from referee.games.castles.script.start import start
from referee.games.castles.script.turns import TurnScript


class Castles(Game[Board, Position, Move, Card]):
    id = "castles"
    name = "Castles"
    rulebook = RULEBOOK
    board_model = Board
    card_model = Card
    move_work = 70

    decision = staticmethod(order.decision)
    moves = staticmethod(legal.legal_moves)
    rolls = staticmethod(legal.possible_rolls)
    advance = staticmethod(order.advance)
    start = staticmethod(start)
    summary = staticmethod(summary)

    def outcome(self, table: Table) -> Outcome:
        return outcome(table.position)

    def headline(self, outcome: Outcome, has_turns: bool) -> Iterable[str]:
        return [key for key in ("winners", "castle", "champion", "damage") if key in outcome]

    def opening(self, board: Board) -> Iterable[Script[Position, Card, Move]]:
        return [partial(chance.opening, board)]

    def scripts(self, board: Board, index: int) -> Iterable[Script[Position, Card, Move]]:
        turn = board.turn[index]
        yield lambda table: TurnScript(self, turn, index).moves(table)
        for expect in (turn.expect, board.expect if index == len(board.turn) - 1 else None):
            if expect and expect.holds:
                yield partial(chance.looks_for, expect)

    def save(self, board: Board, table: Table) -> dict[str, Any]:
        from referee.games.castles.script.saving import saved

        return saved(board, table.position)

    def describe(self, card: Card) -> list[str]:
        from referee.games.castles.text.describe import describe

        return describe(card)

    def powers(self, card: Card) -> list[tuple[object, str]]:
        from referee.games.castles.text.describe import in_words

        return [(power, in_words(power, card.kind)) for power in card.powers]


GAME = Castles()
