"""Which of the users' own cards, powers and house rules the boards of a run exercise."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from referee.core.boards.board import Board
from referee.core.boards.game import AnyGame
from referee.core.boards.loader import Loader
from referee.core.engine.position import AnyTable
from referee.core.errors import InputError
from referee.core.files.library import Entry
from referee.core.files.like import with_likes
from referee.core.files.reading import Document
from referee.core.files.validation import Problems
from referee.core.names import find
from referee.core.rules import Ruling

Kind = Literal["card", "power", "ruling"]


class Item(NamedTuple):
    """One thing that a user has defined."""

    file: str
    """Empty for `--ruling`."""
    kind: Kind
    name: str
    """The card's key, or the ruling's id."""
    text: str = ""
    """The power in words, or the reading."""


class Exercised(NamedTuple):
    """One board's part in the coverage."""

    game: str
    shared: frozenset[Item]
    """What it exercised in libraries and options."""
    own: dict[Item, int | None]
    """The board's own definitions that it did not exercise, with their lines."""
    own_count: dict[Kind, int]


def exercised_by(board: Board, table: AnyTable | None, loader: Loader) -> Exercised:
    """`table` is the board's last, or None where it leaves dice unrolled."""
    game, file = board.game, board.document.name
    ids, asked = (table.ledger.exercised, table.readings.touched) if table else _in_any_future(board)
    used = {
        item for entry in board.cards.looked_up() for part, item in _parts(game, entry) if id(part) in ids
    }

    # Weakest first, so that each ruling ends with the place that decides it.
    places = [(str(path), loader.read_library(path, game).readings) for path in board.libraries]
    own_rulings = [game.rulebook.find_ruling(typed).id for typed in board.spec.rulings]
    options = [found for typed in loader.rulings if (found := find(typed, game.rulebook.rulings))]
    deciding = {id: place for place, named in [*places, (file, own_rulings), ("", options)] for id in named}
    used |= {Item(deciding[id], "ruling", id) for id in asked if id in deciding}

    entries = filter(None, map(board.cards.find, board.spec.cards))
    own = {item for entry in entries for _, item in _parts(game, entry) if item.file == file}
    own |= {Item(file, "ruling", id) for id in own_rulings}
    unused = {item: _line(board.document, item) for item in own - used}
    return Exercised(game.id, frozenset(used - own), unused, Counter(item.kind for item in own))


def _in_any_future(board: Board) -> tuple[set[int], dict[str, Ruling]]:
    from referee.core.analysis.odds import odds

    try:
        found = odds(board)
    except InputError:  # Turns after the last `chance` may be past working out. That must fail no check.
        return set(), {}
    return found.exercised, found.asked


def _parts(game: AnyGame, entry: Entry[Any]) -> Iterator[tuple[object, Item]]:
    """A card and its powers, as the ledger knows them, each with the user's definition that it comes from."""
    lineage = entry.lineage
    yield from ((entry.card, Item(e.document.name, "card", e.key)) for e in lineage if e.is_users)
    seen: Counter[str] = Counter()
    for power, text in game.powers(entry.card) if entry.is_users else ():
        author = entry
        while author.base and text in (each for _, each in game.powers(author.base.card)):
            author = author.base
        seen[text] += 1
        if author.is_users:
            told = text if seen[text] == 1 else f"{text} ({seen[text]})"
            yield power, Item(author.document.name, "power", author.key, told)


def _line(document: Document, item: Item) -> int | None:
    table = "rulings" if item.kind == "ruling" else "cards"
    return document.problem((table, item.name), "").line


class Coverage:
    """Gathers the boards' parts, and holds the libraries of the run to them."""

    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        self.defined: Counter[Kind] = Counter()
        self.unexercised: list[tuple[Item, int | None]] = []
        self._used: set[Item] = set()
        self._game_of: dict[Path, str] = {}

    def add(self, part: Exercised, libraries: Iterable[Path]) -> None:
        self._used |= part.shared
        self._game_of |= dict.fromkeys(libraries, part.game)
        self.defined.update(part.own_count)
        self.unexercised += part.own.items()

    def close(self, libraries: Iterable[Path]) -> None:
        """Boards in several folders spell one library's path in several ways."""
        used = {item._replace(file=item.file and os.path.realpath(item.file)) for item in self._used}
        games = {path.resolve(): self.loader.games.get(id) for path, id in self._game_of.items()}
        layers = {}
        for real, path in {path.resolve(): Path(os.path.normpath(path)) for path in libraries}.items():
            with suppress(InputError):  # The run has reported it.
                layers[real, str(path)] = self.loader.read_library(real, games.get(real))
        for (real, shown), layer in layers.items():
            game, shelf = layer.game, layer.shelf
            if shelf.likes:
                others = [each.shelf for each in layers.values() if each.game is game and each is not layer]
                shelf = with_likes([shelf, *others], [game.shipped_cards], Problems())[0]
            entries = (entry for entry in shelf.entries.values() if entry.is_valid)
            items = {item: None for e in entries for _, item in _parts(game, e) if item.file == str(real)}
            items |= {Item(str(real), "ruling", id): None for id in layer.readings}
            self.defined.update(item.kind for item in items)
            if missed := [item for item in items if item not in used]:
                document = Document.read_library(real)
                self.unexercised += [(item._replace(file=shown), _line(document, item)) for item in missed]
        for typed in self.loader.rulings:
            self.defined["ruling"] += 1
            if not find(typed, (item.name for item in used if not item.file)):
                self.unexercised.append((Item("", "ruling", typed), None))
        self.unexercised.sort(key=lambda each: (each[0].file, each[1] or 0, each[0]))
