"""The functions behind `import referee`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from referee.core.boards.board import Board
from referee.core.boards.loader import Loader
from referee.core.errors import InputError, RefereeError
from referee.core.files.reading import Document
from referee.games import GAMES, words_of

if TYPE_CHECKING:
    from referee.core.analysis.odds import Odds
    from referee.core.prompt.position import Position


class ExpectationError(RefereeError, AssertionError):
    """A board does not do what it expects. The message is what `referee check` would print."""


def load(
    path: str | Path, *, cards: Iterable[str | Path] = (), rulings: Mapping[str, str] | None = None
) -> Board:
    """Read and validate a board file. `cards` and `rulings` work like `--cards` and `--ruling`."""
    return Loader(GAMES, cards, rulings).load(Document.read(path))


def loads(text: str, *, cards: Iterable[str | Path] = (), rulings: Mapping[str, str] | None = None) -> Board:
    """`load`, for TOML text. Its `libraries` are relative to the working folder."""
    return Loader(GAMES, cards, rulings).load(Document("<text>", text))


def odds(board: Board) -> "Odds":
    """The exact chance of each result of a board that leaves dice unrolled, and of its `[expect]`."""
    from referee.core.analysis.odds import odds

    return odds(board)


def position(board: Board) -> "Position":
    """The game after a board's last turn, to play on from with lines as `referee play` takes them."""
    from referee.core.prompt.position import Position

    with board.located():
        return Position.of(board, words_of(board.game))


def check(board: Board) -> None:
    """Hold a board to its expectations, as `referee check` does. One that has none is an `InputError`."""
    from referee.core.checks.checking import check
    from referee.render.check import described

    __tracebackhide__ = True  # pytest then shows the caller's line, not this one.
    checked = check(board)
    if checked.status == "no expectation":
        raise InputError([board.document.problem((), "nothing to check: the board has no [expect] table")])
    if checked.failures:
        raise ExpectationError(described(checked).rstrip())
