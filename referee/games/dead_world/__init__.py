"""Dead World TCG."""

from collections.abc import Iterable, Mapping
from typing import Any

from referee.core.boards.game import Game
from referee.core.engine.counts import Counts
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.engine.position import Decision
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.games.dead_world.engine import legal, order
from referee.games.dead_world.engine.moves import AnyMove
from referee.games.dead_world.engine.outcome import outcome
from referee.games.dead_world.engine.position import Position, Table
from referee.games.dead_world.rules import RULEBOOK
from referee.games.dead_world.schema.board import Board
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.script import turns
from referee.games.dead_world.script.start import start
from referee.games.dead_world.text.summary import summary


class DeadWorld(Game[Board, Position, AnyMove, Card]):
    id = "dead-world"
    name = "Dead World"
    rulebook = RULEBOOK
    board_model = Board
    card_model = Card

    def decision(self, position: Position) -> Decision | None:
        return order.decision(position)

    def moves(self, table: Table, player: str) -> Iterable[AnyMove]:
        return legal.legal_moves(table, player)

    def rolls(self, table: Table) -> Mapping[AnyMove, int]:
        return legal.possible_rolls(table)

    def counts(self, position: Position) -> Counts:
        return position.counts

    def advance(self, table: Table, move: AnyMove) -> None:
        order.advance(table, move)

    def outcome(self, table: Table) -> Outcome:
        return outcome(table.position)

    def start(self, board: Board, cards: Library[Card], readings: Readings, ledger: Ledger) -> Table:
        return start(board, cards, readings, ledger)

    def opening(self, board: Board) -> Iterable[turns.Script]:
        return turns.opening(board)

    def scripts(self, board: Board, index: int) -> Iterable[turns.Script]:
        return turns.scripts(board, index)

    def summary(self, table: Table, outcome: Outcome) -> str:
        return summary(table, outcome)

    def headline(self, outcome: Outcome, has_turns: bool) -> Iterable[str]:
        return [key for key in ("damage", "health", "attacker") if key in outcome]

    def save(self, board: Board, table: Table) -> dict[str, Any]:
        from referee.games.dead_world.script.saving import saved

        return saved(board, table)

    def describe(self, card: Card) -> list[str]:
        from referee.games.dead_world.text.describe import describe

        return describe(card)

    def powers(self, card: Card) -> list[tuple[object, str]]:
        from referee.games.dead_world.text.describe import powers

        return powers(card)


GAME = DeadWorld()
