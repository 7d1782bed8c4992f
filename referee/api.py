"""The functions behind `import referee`."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from referee.core.board import Board
from referee.core.loader import Loader
from referee.core.reading import Document
from referee.games import GAMES


def load(
    path: str | Path, *, cards: Iterable[str | Path] = (), rulings: Mapping[str, str] | None = None
) -> Board:
    """Read and validate a board file. `cards` and `rulings` work like `--cards` and `--ruling`."""
    return Loader(GAMES, cards, rulings).load(Document.read(path))


def loads(text: str, *, cards: Iterable[str | Path] = (), rulings: Mapping[str, str] | None = None) -> Board:
    """`load`, for TOML text. Its `libraries` are relative to the working folder."""
    return Loader(GAMES, cards, rulings).load(Document("<text>", text))
