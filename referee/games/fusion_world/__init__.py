"""Dragon Ball Super Card Game Fusion World."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from referee.core.boards.game import Game, Script
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.engine.position import Decision
from referee.core.rules import Readings
from referee.games.fusion_world.engine import order, outcome
from referee.games.fusion_world.engine.moves import Move
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.rules import RULEBOOK
from referee.games.fusion_world.schema.board import Board
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.naming import Cards, Entries, only_card
from referee.games.fusion_world.script.start import start
from referee.games.fusion_world.script.turns import turn_moves


class FusionWorld(Game[Board, Position, Move, FusionCard]):
    id = "fusion-world"
    name = "Fusion World"
    rulebook = RULEBOOK
    board_model = Board
    card_model = FusionCard

    def decision(self, position: Position) -> Decision | None:
        return order.decision(position)

    def moves(self, table: Table, player: str) -> list[Move]:
        from referee.games.fusion_world.engine import legal

        return legal.moves(table, player)

    def advance(self, table: Table, move: Move) -> None:
        order.advance(table, move)

    def outcome(self, table: Table) -> Outcome:
        return outcome.outcome(table.position)

    def start(self, board: Board, cards: Cards, readings: Readings, ledger: Ledger) -> Table:
        return start(board, cards, readings, ledger)

    def scripts(self, board: Board, index: int) -> Iterable[Script[Position, FusionCard, Move]]:
        return [partial(turn_moves, board, index)]

    def summary(self, table: Table, _: Outcome) -> str:
        return outcome.summary(table)

    def headline(self, outcome: Outcome, has_turns: bool) -> Iterable[str]:
        return [
            key for key in ("hit", "power", "life", "battle", "winners") if outcome.get(key) not in (None, {})
        ]

    def find_card(self, cards: Cards, name: str) -> str:
        return only_card(cards, name)

    def save(self, board: Board, table: Table) -> dict[str, Any]:
        from referee.games.fusion_world.script.saving import saved

        return saved(board, table)

    def describe(self, card: FusionCard) -> list[str]:
        from referee.games.fusion_world.text.describe import describe

        return describe(card)

    def card_row(self, card: FusionCard) -> dict[str, str]:
        from referee.games.fusion_world.text.searching import row

        return row(card)

    def cards_with_figures(self, cards: Cards, query: str) -> tuple[Entries, str] | None:
        from referee.games.fusion_world.text.searching import sifted

        return sifted(query, cards)

    def powers(self, card: FusionCard) -> list[tuple[object, str]]:
        from referee.games.fusion_world.text.describe import skill_text

        skills = card.skills + (card.awakened.skills if card.awakened else [])
        return [(skill, skill_text(skill)) for skill in skills]


GAME = FusionWorld()
