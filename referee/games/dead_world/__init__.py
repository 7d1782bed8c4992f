"""Dead World TCG."""

from collections.abc import Iterable
from typing import Any

from referee.core.boards.game import Game
from referee.core.engine.counts import Counts
from referee.core.engine.ledger import Outcome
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

    decision = staticmethod(order.decision)
    moves = staticmethod(legal.legal_moves)
    rolls = staticmethod(legal.possible_rolls)
    advance = staticmethod(order.advance)
    start = staticmethod(start)
    opening = staticmethod(turns.opening)
    scripts = staticmethod(turns.scripts)
    summary = staticmethod(summary)

    def counts(self, position: Position) -> Counts:
        return position.counts

    def outcome(self, table: Table) -> Outcome:
        return outcome(table.position)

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
