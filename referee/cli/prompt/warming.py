"""What the first line of each kind would have to load, loaded while the user is still typing."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.phrasing import command_of
from referee.cli.prompt.questions import Unanswered
from referee.core.errors import RefereeError
from referee.core.files.reading import Document
from referee.core.prompt.board_file import BoardOnDisk
from referee.render.page import Page

_NONSENSE = "x takes y z"
_LOOK_UPS = ("moves", "why", "help", "rules", "cards x", "ruling x=y", _NONSENSE, "sorry, x", "nice one")
_MODULES = ("core.analysis.results", "core.analysis.chances", "core.analysis.best", "render.best")


class _NoFile(BoardOnDisk):
    def write(self, text: str) -> None:
        pass


def warm_up(prompt: Prompt) -> Iterator[None]:
    """Plays a short game that nobody sees. It yields between lines, so that keys are read meanwhile."""
    game, words = prompt.game, prompt.words
    unseen = Prompt(game, _NoFile(""), prompt.book.loader, Unanswered())
    unseen.book.open(Document("", f'game = "{game.id}"\n'), {})
    for line in (*words.sample_game, *_LOOK_UPS):
        with suppress(RefereeError):
            unseen.write_answer(line, Page(80))
        yield
    for module in _MODULES:
        import_module(f"referee.{module}")
        yield


def get_ready(prompt: Prompt) -> None:
    """Before each line. A new card has the names indexed again, and no line should pay for a collection."""
    with suppress(RefereeError):
        prompt.book.position().read(prompt.example_turn())
    with suppress(RefereeError):  # It tries every way to read a line.
        command_of(_NONSENSE, (), prompt.book)
        prompt.book.position().read(_NONSENSE)
    gc.collect()
    gc.freeze()  # The game so far is kept for `undo` anyway, so no later collection need look at it.
