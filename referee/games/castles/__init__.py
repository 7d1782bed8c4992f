"""Castles TCG, rule-set 1."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from referee.core.boards.game import Game, Script
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.engine.position import Decision
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.games.castles.engine import legal, order
from referee.games.castles.engine.moves import Move
from referee.games.castles.engine.outcome import outcome_of, summary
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

    def decision(self, position: Position) -> Decision | None:
        return order.decision(position)

    def moves(self, table: Table, player: str) -> Iterable[Move]:
        return legal.moves(table, player)

    def rolls(self, table: Table) -> Mapping[Move, int]:
        return legal.rolls(table)

    def advance(self, table: Table, move: Move) -> None:
        order.advance(table, move)

    def outcome(self, table: Table) -> Outcome:
        return outcome_of(table.position)

    def summary(self, table: Table, outcome: Outcome) -> str:
        return summary(table, outcome)

    def headline(self, outcome: Outcome, has_turns: bool) -> Iterable[str]:
        return [key for key in ("winners", "castle", "champion", "damage") if key in outcome]

    def start(self, board: Board, cards: Library[Card], readings: Readings, ledger: Ledger) -> Table:
        return start(board, cards, readings, ledger)

    def opening(self, board: Board) -> Iterable[Script[Position, Card, Move]]:
        return [partial(chance.opening, board)]

    def scripts(self, board: Board, index: int) -> Iterable[Script[Position, Card, Move]]:
        turn = board.turn[index]
        yield lambda table: TurnScript(self, turn, index).moves(table)
        for expect in (turn.expect, board.expect if index == len(board.turn) - 1 else None):
            if expect and expect.holds:
                yield partial(chance.looks_for, expect)

    def save(self, board: Board, table: Table) -> dict[str, Any]:
        from referee.games.castles.script.saving import save

        return save(board, table.position)

    def describe(self, card: Card) -> list[str]:
        from referee.games.castles.text.describe import describe

        return describe(card)

    def powers(self, card: Card) -> list[tuple[object, str]]:
        from referee.games.castles.text.describe import in_words

        return [(power, in_words(power, card.kind)) for power in card.powers]


GAME = Castles()
