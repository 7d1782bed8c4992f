"""The games. Each is a package that exports `GAME`, and is imported only when a file names it."""

from functools import cache
from importlib import import_module
from typing import Any

from referee.core.game import Game
from referee.core.loader import Catalogue


@cache
def _game(id: str) -> Game[Any, Any]:
    game: Game[Any, Any] = import_module(f"{__name__}.{id.replace('-', '_')}").GAME
    return game


GAMES = Catalogue(("karacterz", "fusion-world", "cards-and-dragons", "dead-world", "castles"), _game)
