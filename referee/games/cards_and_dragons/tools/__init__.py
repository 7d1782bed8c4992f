"""What this game offers beyond a verdict: nothing, since it has no deck lists and its plays are dice."""

from referee.core.analysis.tools import Tools
from referee.games.cards_and_dragons import GAME

TOOLS = Tools(GAME)
