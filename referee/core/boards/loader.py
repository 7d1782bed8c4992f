"""From a file to a validated `Board`: its game, libraries, cards and house rules."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from referee.core import limits
from referee.core.boards.board import Board, scope_of
from referee.core.boards.game import AnyGame, Catalogue
from referee.core.errors import InputError, Problem
from referee.core.files.kinds import refuse_all_but_a_library
from referee.core.files.library import Library, Shelf
from referee.core.files.like import with_likes
from referee.core.files.reading import Document
from referee.core.files.validation import Problems, explain
from referee.core.names import find, fold, unknown
from referee.core.rules import Rulebook
from referee.core.schema.common import LibraryFile, is_library


class Definitions(NamedTuple):
    """The cards and house rules of one file."""

    game: AnyGame
    shelf: Shelf[Any]
    readings: dict[str, str]


class Loader:
    """Loads boards under one caller's `--cards` and `--ruling`. It reads each library once.

    With `mixed`, boards may be of several games, and each takes only its own game's cards and rulings.
    """

    def __init__(
        self,
        games: Catalogue,
        cards: Iterable[str | Path] = (),
        rulings: Mapping[str, str] | None = None,
        mixed: bool = False,
    ) -> None:
        self.games = games
        self.cards = [
            file
            for path in map(Path, [cards] if isinstance(cards, str | Path) else cards)
            for file in _library_files(path)
        ]
        self.rulings = dict(rulings or {})
        self.mixed = mixed
        self._libraries: dict[tuple[Path, str], Definitions] = {}
        self._callers: dict[str, list[tuple[Path, Definitions]]] = {}
        self._stacks: dict[tuple[Shelf[Any], ...], list[Shelf[Any]]] = {}
        if mixed:
            self._refuse_what_fits_no_game()

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker process gets the options, and reads the libraries for itself.
        return Loader, (self.games, self.cards, self.rulings, self.mixed)

    def load(self, document: Document) -> Board:
        data = _top_keys(document)
        game = self.game_of(document)
        if is_library(data):
            raise InputError([document.problem((), "this is a card library: a board has [players.NAME]")])
        _refuse_past_limits(document, data)

        problems = Problems()
        paths, listed = self._listed_libraries(document, data, game, problems)
        unread = bool(problems.found)
        paths += [path for path, _ in self._callers_libraries(game)]
        cards, readings = self._stack(game, listed, _definitions(document, data, game, problems), problems)

        players = data.get("players")
        scope = scope_of(game, players if isinstance(players, dict) else (), cards)
        if unread:  # Once a library has failed, its cards would each be reported as unknown.
            scope = scope._replace(find_card=str)
        spec = problems.validate(game.board_model, document.data, document, scope=scope)
        problems.raise_any()
        assert spec is not None
        return Board(game, document, spec, cards, readings, paths)

    def game_of(self, document: Document) -> AnyGame:
        if game := self._game_of(document, _top_keys(document)):
            return game
        known = ", ".join(self.games.ids)
        message = f'say which game this is: add game = "NAME" on the first line ({known})'
        raise InputError([document.problem((), message)])

    def cards_of(self, document: Document) -> Library[Any]:
        """The cards that a board can name, though it may have no players yet."""
        data, game, problems = _top_keys(document), self.game_of(document), Problems()
        _, listed = self._listed_libraries(document, data, game, problems)
        cards, _ = self._stack(game, listed, _definitions(document, data, game, problems), problems)
        problems.raise_any()
        return cards

    def table(self, game: AnyGame) -> tuple[Library[Any], dict[str, str]]:
        """The cards and house rules of a game where there is no board."""
        problems = Problems()
        found = self._stack(game, [], Definitions(game, Shelf(game.card_model), {}), problems)
        problems.raise_any()
        return found

    def library(self, document: Document, game: AnyGame | None = None) -> Definitions:
        """Validate a card library. One that names no game is read as `game`'s, or as the game it fits."""
        refuse_all_but_a_library(document, self.games.ids)
        data = _top_keys(document)
        named = self._game_of(document, data) or game
        failures = []
        for candidate in [named] if named else map(self.games.get, self.games.ids):
            problems = Problems()
            problems.validate(LibraryFile, document.data, document)
            definitions = _definitions(document, data, candidate, problems)
            if not problems.found:
                return definitions
            failures.append(problems)
        min(failures, key=lambda problems: len(problems.found)).raise_any()
        raise AssertionError

    def check_likes(self, path: Path, others: list[Path]) -> None:
        """Validate a library's cards that are `like` others, which ship with referee or are in `others`."""
        document = Document.read_library(path)
        named = self._game_of(document, _top_keys(document))
        failures = []
        for game in [named] if named else map(self.games.get, self.games.ids):
            shelves: list[Shelf[Any]] = []
            problems = Problems()
            for other in others:
                with suppress(InputError):
                    if (layer := self.read_library(other, game)).game is game:
                        shelves.insert(0, layer.shelf)
            below = [*with_likes(shelves, [game.shipped_cards], Problems(), shelves), game.shipped_cards]
            with_likes([_definitions(document, _top_keys(document), game, problems).shelf], below, problems)
            if not problems.found:
                return
            failures.append(problems)
        # Where no game is named, the one that knows the cards is the one meant.
        min(failures, key=lambda each: sum(p.key.endswith(".like") for p in each.found)).raise_any()

    def read_library(self, path: Path, game: AnyGame | None) -> Definitions:
        key = (path, game.id if game else "")
        if key not in self._libraries:
            if len(self._libraries) > limits.LIBRARIES:  # Keeps memory flat where each board has its own.
                del self._libraries[next(iter(self._libraries))]
            self._libraries[key] = self.library(Document.read_library(path), game)
        return self._libraries[key]

    def _game_of(self, document: Document, data: dict[str, Any]) -> AnyGame | None:
        version = data.get("format")
        if type(version) is int and version > limits.FORMAT:
            message = (
                f"this file is in a newer format than this referee reads ({limits.FORMAT}). Upgrade referee"
            )
            raise InputError([document.problem(("format",), message)])
        if "game" not in data:
            return None
        name = data["game"] if isinstance(data["game"], str) else ""
        try:
            return self.games.find(name)
        except ValueError as error:
            is_ours = data.keys() & {"players", "turn", "cards", "rulings"}
            message = str(error) if is_ours else f"unknown game. Choose from: {', '.join(self.games.ids)}."
            raise InputError([document.problem(("game",), message)]) from None

    def _listed_libraries(
        self, document: Document, data: dict[str, Any], game: AnyGame, problems: Problems
    ) -> tuple[list[Path], list[Definitions]]:
        paths, layers = [], []
        names = data.get("libraries", [])
        for index, name in enumerate(names if isinstance(names, list) else [names]):
            if not isinstance(name, str):
                continue
            path = Path(document.folder, name.replace("\\", "/"))
            try:
                layer = self.read_library(path, game)
            except InputError as error:
                first = error.problems[0]
                if first.line is None:
                    problems.add(document, ("libraries", index), f"library {path}: {first.message}")
                else:
                    problems.found.extend(error.problems)
                continue
            if layer.game is not game:
                problems.add(document, ("libraries", index), f"{name} is a library for {layer.game.name}")
            else:
                paths.append(path)
                layers.append(layer)
        return paths, layers

    def _callers_libraries(self, game: AnyGame) -> list[tuple[Path, Definitions]]:
        if game.id not in self._callers:
            self._callers[game.id] = [
                (path, layer) for path in self.cards if (layer := self._callers_library(path, game))
            ]
        return self._callers[game.id]

    def _callers_library(self, path: Path, game: AnyGame) -> Definitions | None:
        try:
            layer = self.read_library(path, game)
        except InputError:
            if self.mixed:  # It is known to fit some game, so it is another game's.
                return None
            raise
        if layer.game is not game and not self.mixed:
            raise InputError([Problem(f"a library for {layer.game.name}, not {game.name}", str(path))])
        return layer if layer.game is game else None

    def _refuse_what_fits_no_game(self) -> None:
        """In a mixed run no one board refuses a mistyped option, and it must not go unnoticed."""
        for path in self.cards:
            self.read_library(path, None)
        for typed, reading in self.rulings.items():
            books = (self.games.get(id).rulebook for id in self.games.ids)
            known: list[str] = []
            for book in books:
                known += book.rulings
                if find(typed, book.settable):
                    _callers_reading(book, typed, reading)
                    break
            else:
                raise InputError([Problem(unknown("ruling", typed, known), key=f"--ruling {typed}")])

    def _stack(
        self, game: AnyGame, listed: list[Definitions], own: Definitions, problems: Problems
    ) -> tuple[Library[Any], dict[str, str]]:
        """The cards and house rules in force: a board's libraries, the caller's, and then its own."""
        callers = [layer for _, layer in self._callers_libraries(game)]
        readings = {id: each for layer in (*listed, *callers, own) for id, each in layer.readings.items()}
        for typed, reading in self.rulings.items():
            if not self.mixed or find(typed, game.rulebook.settable):
                readings |= _callers_reading(game.rulebook, typed, reading)

        shelves = tuple(layer.shelf for layer in reversed([*listed, *callers]))
        if (filled := self._stacks.get(shelves)) is None:
            # An erratum for a whole folder may be about a library that only some of its boards list.
            optional, before = [layer.shelf for layer in callers if self.mixed], len(problems.found)
            filled = with_likes(list(shelves), [game.shipped_cards], problems, optional)
            if len(self._stacks) > limits.LIBRARIES:
                self._stacks.clear()
            if len(problems.found) == before < limits.ERRORS_SHOWN:
                self._stacks[shelves] = filled
        below = [*filled, game.shipped_cards]
        return Library([*with_likes([own.shelf], below, problems), *below]), readings


def _top_keys(document: Document) -> dict[str, Any]:
    """The file's keys, folded, for what must be read before a model can validate it."""
    return {fold(key): value for key, value in document.data.items()}


def _callers_reading(book: Rulebook, typed: str, reading: str) -> dict[str, str]:
    try:
        ruling = book.find_ruling(typed)
        return {ruling.id: ruling.reading(reading)}
    except ValueError as error:
        raise InputError([Problem(explain(error), key=f"--ruling {typed}")]) from None


def _library_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if files := sorted(path.glob("*.toml")):
        return files
    raise InputError([Problem("this folder holds no card library (*.toml)", str(path))])


def _refuse_past_limits(document: Document, data: dict[str, Any]) -> None:
    for key, limit in (("players", limits.PLAYERS), ("turn", limits.TURNS), ("libraries", limits.LIBRARIES)):
        value = data.get(key)
        if isinstance(value, list | dict) and len(value) > limit:
            raise InputError(
                [document.problem((key,), f"has {len(value):,} entries: the limit is {limit:,}")]
            )


def _definitions(document: Document, data: dict[str, Any], game: AnyGame, problems: Problems) -> Definitions:
    """Read `[cards]` and `[rulings]`. If either is no table, the file's model reports that."""
    shelf = Shelf(game.card_model)
    if isinstance(cards := data.get("cards"), dict):
        shelf.read(document, cards, problems)
    readings = {}
    if isinstance(rulings := data.get("rulings"), dict):
        for typed, reading in rulings.items():
            try:
                ruling = game.rulebook.find_ruling(typed)
                if ruling.id in readings:
                    raise ValueError("this ruling is given twice, in two spellings")
                readings[ruling.id] = ruling.reading(reading)
            except ValueError as error:
                problems.add(document, ("rulings", typed), explain(error))
    return Definitions(game, shelf, readings)
