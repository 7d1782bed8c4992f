"""Karacterz. `engine/order.py` has the order of resolution, and `rules.py` every rule and ruling."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from referee.core.boards.game import Game, Script
from referee.core.engine.ledger import Outcome
from referee.core.files.library import Library
from referee.core.names import fold
from referee.games.karacterz.engine import order
from referee.games.karacterz.engine.moves import Move
from referee.games.karacterz.engine.outcome import outcome, summary
from referee.games.karacterz.engine.position import Position, Table
from referee.games.karacterz.rules import RULEBOOK
from referee.games.karacterz.schema.board import Board
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.descriptions import power_text
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, UNNAMED
from referee.games.karacterz.script.start import start
from referee.games.karacterz.script.turns import turn_moves

_FIXED_NAMES = {fold(name): name for name in (*BASIC_ACTIONS, UNNAMED)}


class Karacterz(Game[Board, Position, Move, Card]):
    id = "karacterz"
    name = "Karacterz"
    rulebook = RULEBOOK
    board_model = Board
    card_model = Card

    decision = staticmethod(order.decision)
    advance = staticmethod(order.advance)
    outcome = staticmethod(outcome)
    summary = staticmethod(summary)
    start = staticmethod(start)

    def moves(self, table: Table, player: str) -> Iterable[Move]:
        from referee.games.karacterz.engine.legal import legal_moves

        return legal_moves(table, player)

    def scripts(self, board: Board, index: int) -> Iterable[Script[Position, Card, Move]]:
        return (partial(turn_moves, board.turn[index], index == 0),)

    def save(self, board: Board, table: Table) -> dict[str, Any]:
        from referee.games.karacterz.script.saving import saved

        return saved(board, table)

    def find_card(self, cards: Library[Card], name: str) -> str:
        if fixed := _FIXED_NAMES.get(fold(name)):
            return fixed
        if entry := cards.find(name):
            return entry.key
        raise cards.unknown(name, *BASIC_ACTIONS)

    def describe(self, card: Card) -> list[str]:
        from referee.games.karacterz.text.describe import describe

        return describe(card)

    def headline(self, outcome: Outcome, has_turns: bool) -> Iterable[str]:
        return ("damage", "dealt") if has_turns else ("bonuses",)

    def powers(self, card: Card) -> list[tuple[object, str]]:
        forms = list(card.options.values()) if card.options and card.is_combat else [card]
        texts = [(power.marker, power_text(form, power)) for form in forms for power in form.all_powers]
        return [(marker, text) for marker, text in texts if text]


GAME = Karacterz()
