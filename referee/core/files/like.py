"""Cards that start from another's definition: `like = "Katana"`."""

from collections.abc import Collection
from typing import Any, Generic

from referee.core import limits
from referee.core.files.library import CardT, Entry, Library, Shelf
from referee.core.files.validation import Problems
from referee.core.names import fold, quoted, unknown
from referee.core.schema.model import Model

_OF_ONE_CARD = ("name", "aliases", "note")


def with_likes(
    shelves: list[Shelf[CardT]],
    below: list[Shelf[CardT]],
    problems: Problems,
    optional: Collection[Shelf[CardT]] = (),
) -> list[Shelf[CardT]]:
    """`shelves`, strongest first, with each `like` filled in from them or from those `below`.

    The shelves themselves are left alone, since other boards may stack them on other cards.
    An `optional` shelf's card is left out where neither it nor the card that it is like is known.
    """
    if not any(shelf.likes for shelf in shelves):
        return shelves
    filler = _Filler(shelves, below, problems, optional)
    return [filler.filled_shelf(shelf) if shelf.likes else shelf for shelf in shelves]


class _Filler(Generic[CardT]):
    def __init__(
        self,
        shelves: list[Shelf[CardT]],
        below: list[Shelf[CardT]],
        problems: Problems,
        optional: Collection[Shelf[CardT]],
    ) -> None:
        self.problems = problems
        self.cards = Library([*shelves, *below])
        self.beneath: dict[Entry[CardT], Library[CardT]] = {}
        for level, shelf in enumerate(shelves):
            self.beneath |= dict.fromkeys(shelf.likes, Library([*shelves[level + 1 :], *below]))
        self.optional = {entry for shelf in optional for entry in shelf.likes}
        self.filled: dict[Entry[CardT], Entry[CardT] | None] = {}
        self.left_out: set[Entry[CardT]] = set()

    def filled_shelf(self, shelf: Shelf[CardT]) -> Shelf[CardT]:
        copy = Shelf(shelf.model)
        copy.entries = dict(shelf.entries)
        for entry in shelf.likes:
            # One that is wrong stays, so that a board's uses of it are not each reported too.
            copy.entries[fold(entry.key)] = self._filled(entry, ()) or entry
            if entry in self.left_out:
                del copy.entries[fold(entry.key)]
        copy.aliases = {alias: found for alias, found in shelf.aliases.items() if found[1] in copy.entries}
        return copy

    def _filled(self, entry: Entry[CardT], path: tuple[Entry[CardT], ...]) -> Entry[CardT] | None:
        if entry not in self.beneath:
            return entry if entry.is_valid else None
        if entry in path:
            circle = " is like ".join(quoted(each.key) for each in (*path[path.index(entry) :], entry))
            self._refuse(entry, f"these cards go round in a circle: {circle}")
            return None
        if entry not in self.filled:
            self.filled[entry] = None if self.problems.flooded else self._fill(entry, (*path, entry))
        return self.filled[entry]

    def _fill(self, entry: Entry[CardT], path: tuple[Entry[CardT], ...]) -> Entry[CardT] | None:
        too_long = f"more than {limits.NESTING} cards in a row are each like the next, which is the limit"
        cards = self.cards
        if (named := cards.find(entry.like)) and fold(named.key) == fold(entry.key):
            cards = self.beneath[entry]
            named = cards.find(entry.key)
        if len(path) > limits.NESTING:
            self._refuse(entry, too_long)
            return None
        base = self._filled(named, path) if named else None
        if named is None or named in self.left_out:
            if entry in self.optional and not self.beneath[entry].find(entry.key):
                self.left_out.add(entry)
            else:
                known = cards if len(self.problems.found) < limits.ERRORS_SHOWN else ()
                self._refuse(entry, unknown("card", entry.like, known))
        if base is None:
            return None
        if len(base.lineage) > limits.NESTING:
            self._refuse(entry, too_long)
            return None
        filled = Entry(entry.key, _definition(entry, base), entry.document, entry.model)
        filled.base, filled.is_users = base, True
        return filled if filled.validate(self.problems) else None

    def _refuse(self, entry: Entry[CardT], message: str) -> None:
        self.problems.add(entry.document, ("cards", entry.key, "like"), message)


def _definition(entry: Entry[CardT], base: Entry[CardT]) -> dict[str, Any]:
    start = {entry.model.spelt(key): value for key, value in base.data.items()}
    if fold(entry.key) != fold(base.key):
        start = {key: value for key, value in start.items() if key not in _OF_ONE_CARD}
    elif entry.key != base.key:
        start.setdefault("name", base.key)
    start["source"] = f"like {base.key}" + (f" ({base.card.source})" if base.card.source else "")
    changes = {key: value for key, value in entry.data.items() if fold(key) != "like"}
    merged: dict[str, Any] = _merged(entry.model.kept_under(changes, start), changes, base.card)
    return merged


def _merged(start: Any, changes: Any, read: Any) -> Any:
    """Tables merge key by key, and anything else is replaced. `read` is `start` as it was validated."""
    if isinstance(read, Model) and read.shorthand and isinstance(start, str) and isinstance(changes, dict):
        start = {read.shorthand: start}
    if not (isinstance(start, dict) and isinstance(changes, dict)) or isinstance(read, list):
        return changes
    spelt = read.spelt if isinstance(read, Model) else fold
    written = {spelt(key): key for key in start}
    merged = dict(start)
    for key, value in changes.items():
        # Popped, so that a key given in two spellings stays so, and is refused.
        if (old := written.pop(spelt(key), None)) is not None:
            value = _merged(merged.pop(old), value, _part(read, spelt(key)))
        merged[key] = value
    return merged


def _part(read: Any, key: str) -> Any:
    if not isinstance(read, Model):
        return (
            next((each for name, each in read.items() if fold(name) == key), None)
            if type(read) is dict
            else None
        )
    fields = type(read).model_fields.items()
    return next((getattr(read, name) for name, field in fields if (field.alias or name) == key), None)
