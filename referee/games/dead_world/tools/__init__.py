"""What this game offers beyond a verdict."""

from typing import Any

from referee.core.analysis.tools import Tools
from referee.core.engine.ledger import Ledger
from referee.core.files.decklist import DeckList
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.games.dead_world import GAME


class DeadWorldTools(Tools):
    def judge_deck(self, deck: DeckList, cards: Library[Any], readings: Readings) -> Ledger:
        from referee.games.dead_world.tools.deck import judge_deck

        return judge_deck(deck, cards)


TOOLS = DeadWorldTools(GAME)
