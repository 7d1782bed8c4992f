"""Card libraries, and the layers in which a board sees them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, Generic, TypeVar

from referee.core.caching import cached_property
from referee.core.files.reading import Document
from referee.core.files.validation import Problems
from referee.core.names import fold, quoted
from referee.core.schema.common import Card, Like
from referee.core.schema.model import UnknownNameError

CardT = TypeVar("CardT", bound=Card)

_CARDS_KEPT = 500
_LONGEST_KEPT = 2_000
_VALIDATED: dict[tuple[type[Card], str], Any] = {}
_HEADER = re.compile(r"\n\[cards\.([\w-]+)\]")
_NAME = re.compile(r'\nname = "(.*)"')


class Entry(Generic[CardT]):
    """One definition. It is validated when first asked for, so that unused shipped cards cost nothing."""

    _card: CardT | None = None
    shipped_set = ""
    """For a card of a set that ships with referee: its file's name, without the suffix."""
    is_users = False
    like = ""
    """The card that it starts from, until `with_likes` has made a whole definition of it."""
    base: "Entry[CardT] | None" = None
    """That card, afterwards."""

    def __init__(self, key: str, data: Any, document: Document, model: type[CardT]) -> None:
        self.key, self.data, self.document, self.model = key, data, document, model

    @property
    def names(self) -> list[str]:
        """Its printed name, then those of its other sides, without the cost of validating it."""
        table = self.data if type(self.data) is dict else {}
        own, *sides = (
            [str(value) for key, value in each.items() if fold(key) == "name"]
            for each in (table, *table.values())
            if type(each) is dict
        )
        return (own or [self.key]) + [name for side in sides for name in side]

    @property
    def lineage(self) -> list["Entry[CardT]"]:
        """This definition, the one that it is like, and so on."""
        return [self, *self.base.lineage] if self.base else [self]

    @property
    def is_valid(self) -> bool:
        """A user's definition is validated as it is read."""
        return self._card is not None or not self.is_users

    @cached_property
    def card(self) -> CardT:
        if self._card is None:
            problems = Problems()
            self.validate(problems)
            problems.raise_any()
        assert self._card is not None
        return self._card

    def validate(self, problems: Problems) -> CardT | None:
        data = self.data
        if type(data) is dict and "name" not in map(fold, data):
            data = {"name": self.key, **data}
        # The boards of a folder often repeat a definition. A card is frozen, and depends on nothing else.
        seen = (self.model, repr(data))
        self._card = _VALIDATED.get(seen)
        if self._card is None:
            self._card = problems.validate(self.model, data, self.document, ("cards", self.key))
            if self._card and len(seen[1]) < _LONGEST_KEPT:
                if len(_VALIDATED) >= _CARDS_KEPT:
                    _VALIDATED.clear()
                _VALIDATED[seen] = self._card
        return self._card


class _Excerpt(Entry[CardT]):
    """One card's tables in a shipped set. Even their TOML is parsed only when the card is asked for."""

    def __init__(self, key: str, text: str, shipped_set: str, model: type[CardT]) -> None:
        self.key, self.text, self.shipped_set, self.model = key, text, shipped_set, model

    @cached_property
    def document(self) -> Document:  # type: ignore[override]
        return Document(f"{self.shipped_set}.toml", f"[cards.{self.key}]{self.text}")

    @cached_property
    def data(self) -> Any:
        return self.document.data["cards"][self.key]

    @cached_property
    def names(self) -> list[str]:
        return _NAME.findall(self.text) or [self.key]


class Shelf(Generic[CardT]):
    """The cards of one file or folder."""

    def __init__(self, model: type[CardT]) -> None:
        self.model = model
        self.entries: dict[str, Entry[CardT]] = {}
        self.aliases: dict[str, tuple[str, str]] = {}
        """For each folded alias: its own spelling, and its card's folded key."""
        self.likes: list[Entry[CardT]] = []
        """The definitions that are whole only beside the cards that they are `like`."""

    @cached_property
    def by_name(self) -> dict[str, list[Entry[CardT]]]:
        """The definitions under each folded printed name. Ask only once the shelf is filled."""
        index: dict[str, list[Entry[CardT]]] = {}
        for entry in self.entries.values():
            for name in {fold(name) for name in entry.names}:
                index.setdefault(name, []).append(entry)
        return index

    def read(self, document: Document, cards: dict[str, Any], problems: Problems) -> None:
        """Add a user's definitions, checking each one."""
        for key, data in cards.items():
            if problems.flooded:
                break
            if twin := self.entries.get(fold(key)):
                problems.add(document, ("cards", key), f'"{twin.key}" and "{key}" are the same name')
            entry = Entry(key, data, document, self.model)
            entry.is_users = True
            if type(data) is dict and "like" in map(fold, data):
                self._add_like(entry, problems)
            else:
                card = entry.validate(problems)
                self.add(entry, card.aliases if card else [])

    def _add_like(self, entry: Entry[CardT], problems: Problems) -> None:
        head = {key: value for key, value in entry.data.items() if fold(key) in ("like", "aliases")}
        found = problems.validate(Like, head, entry.document, ("cards", entry.key))
        self.add(entry, found.aliases if found else [])
        if found:
            entry.like = found.like
            self.likes.append(entry)

    def add(self, entry: Entry[CardT], aliases: list[str]) -> None:
        self.entries[fold(entry.key)] = entry
        for alias in aliases:
            self.aliases[fold(alias)] = (alias, fold(entry.key))


class Library(Generic[CardT]):
    """The cards that a board can name. An earlier shelf's definition beats a later one's, whole."""

    def __init__(self, shelves: list[Shelf[CardT]]) -> None:
        self.shelves = [shelf for shelf in shelves if shelf.entries]
        self._found: dict[str, Entry[CardT] | None] = {}

    def find(self, name: str) -> Entry[CardT] | None:
        if name not in self._found:
            self._found[name] = self._search(fold(name))
        return self._found[name]

    def peek(self, name: str) -> Entry[CardT] | None:
        """`find`, without its counting as `looked_up`."""
        return self._search(fold(name))

    def named(self, name: str) -> list[Entry[CardT]]:
        """The cards with this printed name, on any side."""
        found = (entry for shelf in reversed(self.shelves) for entry in shelf.by_name.get(fold(name), ()))
        return [entry for entry in found if self.peek(entry.key) is entry]

    def _search(self, folded: str) -> Entry[CardT] | None:
        for shelf in self.shelves:
            if entry := shelf.entries.get(folded):
                return entry
        for shelf in self.shelves:
            if folded in shelf.aliases:
                _, key = shelf.aliases[folded]
                return next(each.entries[key] for each in self.shelves if key in each.entries)
        return None

    def __getitem__(self, name: str) -> CardT:
        entry = self._found.get(name) or self.find(name)
        if entry is None:
            raise KeyError(name)
        return entry.card

    def looked_up(self) -> list[Entry[CardT]]:
        """The definitions that some name has found so far."""
        return list(dict.fromkeys(filter(None, self._found.values())))

    @contextmanager
    def noting(self) -> Iterator[Iterable[str]]:
        """The names that are looked up within the block, whether or not they find a card."""
        earlier, self._found = self._found, {}
        try:
            yield self._found
        finally:
            earlier.update(self._found)
            self._found = earlier

    def entries(self) -> list[Entry[CardT]]:
        merged = {key: entry for shelf in reversed(self.shelves) for key, entry in shelf.entries.items()}
        return list(merged.values())

    def __iter__(self) -> Iterator[str]:
        """Every name that finds a card: keys, then aliases."""
        yield from (entry.key for entry in self.entries())
        yield from (alias for shelf in self.shelves for alias, _ in shelf.aliases.values())

    def unknown(self, name: str, *others: str) -> UnknownNameError:
        """The error for a name that finds no card. `others` are further names that would have served."""
        advice = f"A card of your own is defined under [cards.{quoted(name[:80])}]."
        return UnknownNameError("card", name, chain(self, others), advice)


def data_folder(name: str) -> Path:
    """A top-level folder of the project. A wheel has it inside the package."""
    package = Path(__file__).parents[2]
    return package / f"_{name}" if (package / f"_{name}").is_dir() else package.parent / name


def shipped(game: str, model: type[CardT]) -> Shelf[CardT]:
    """The cards in `cards/<game>/`.

    A game may ship a thousand, and a board names a few. So a set, which is a file of `[cards.NUMBER]` tables
    with no aliases, is only cut into cards here.
    """
    shelf = Shelf(model)
    for path in sorted((data_folder("cards") / game).glob("*.toml")):
        stem, text = path.stem, path.read_text(encoding="utf-8")
        _, *pieces = _HEADER.split(text)
        if pieces and '[cards."' not in text and "aliases" not in text:
            for key, tables in zip(pieces[::2], pieces[1::2], strict=True):
                shelf.add(_Excerpt(key, tables, stem, model), [])
            continue
        document = Document(str(path), text)
        for key, data in document.data.get("cards", {}).items():
            shelf.add(Entry(key, data, document, model), data.get("aliases", []))
    return shelf
