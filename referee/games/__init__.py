"""The games. Each is a package that exports `GAME`, and is imported only when a file names it."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from referee.core.boards.game import AnyGame, Catalogue

if TYPE_CHECKING:
    from referee.core.analysis.tools import Tools
    from referee.core.text.words import Words


def _export(id: str, module: str, name: str) -> Any:
    return getattr(import_module(f"{__name__}.{id.replace('-', '_')}{module}"), name)


@cache
def _game(id: str) -> AnyGame:
    game: AnyGame = _export(id, "", "GAME")
    return game


def words_of(game: AnyGame) -> "Words[Any, Any]":
    words: Words[Any, Any] = _export(game.id, ".text.words", "WORDS")
    return words


def tools_of(game: AnyGame) -> "Tools":
    tools: Tools = _export(game.id, ".tools", "TOOLS")
    return tools


GAMES = Catalogue(("karacterz", "fusion-world", "cards-and-dragons", "dead-world", "castles"), _game)
