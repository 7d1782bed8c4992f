"""What this game offers beyond a verdict."""

from referee.core.analysis.best import Best as Best
from referee.core.analysis.tools import Imported as Imported
from referee.core.analysis.tools import Tools
from referee.core.boards.board import Board as Board
from referee.core.engine.dice import Dice as Dice
from referee.core.engine.ledger import Ledger as Ledger
from referee.core.files.decklist import DeckList as DeckList
from referee.core.files.library import Library as Library
from referee.core.legacy import Table as Table
from referee.core.rules import Readings as Readings
from referee.games.cards_and_dragons import GAME

TOOLS = Tools(GAME)
