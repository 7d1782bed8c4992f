"""A game kept in a board file. Each change is played first, then written, and can be taken back."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from referee.core.boards.board import Board
from referee.core.boards.loader import Loader
from referee.core.boards.missing import filled
from referee.core.engine.ledger import Foul
from referee.core.errors import BoardError, InputError, Key, Missing, RefereeError
from referee.core.files.library import Library
from referee.core.files.reading import Document
from referee.core.names import find, fold, plural
from referee.core.prompt.board_file import BoardOnDisk
from referee.core.prompt.board_text import BoardText
from referee.core.prompt.position import Position
from referee.core.prompt.reading import first_that_reads
from referee.core.prompt.revising import check_expectations, revised
from referee.core.prompt.table_talk import passing_over, plainer
from referee.core.text.errors import Ambiguous, Refused, Told
from referee.core.text.lines import split_name
from referee.core.text.words import Data, Entry, Words

if TYPE_CHECKING:
    from referee.core.analysis.results import Result

T = TypeVar("T")


class Asker(Protocol):
    """Puts a question to whoever types. Where nobody can answer, each method raises its argument."""

    def which(self, error: Ambiguous) -> str: ...

    def value(self, missing: Missing, cards: Library[Any]) -> Any:
        """What to set the key to."""

    def figures(self, missing: Missing, example: str, read: Callable[[str], T]) -> T:
        """Of a card that is not known. `read` takes the words that are typed, or refuses them."""


class Fouled(RefereeError):
    """A line that breaks a rule, and so changes nothing."""

    def __init__(self, fouls: list[Foul]) -> None:
        self.fouls = fouls


class GameSoFar(NamedTuple):
    """The game after some line."""

    text: BoardText
    data: Data
    """The board's keys but for its turns."""
    cards: Library[Any]
    position: Position | None
    """None until there are enough players to make a board."""
    seats: Mapping[str, str] = {}
    """The words with which each player was seated in this run."""

    @property
    def players(self) -> list[str]:
        return list(self.seated)

    @property
    def seated(self) -> Data:
        players = self.data.get(find("players", self.data) or "")
        return players if isinstance(players, dict) else {}


class Tried(NamedTuple):
    game: GameSoFar
    positions: list[Position]
    """After each turn that the line has a part of."""
    chances: list["Result"]
    """How it can then end, where a roll is left out."""


class Scorebook:
    def __init__(self, file: BoardOnDisk, loader: Loader, words: Words[Any, Any], asker: Asker) -> None:
        self.file, self.loader, self.words, self.asker = file, loader, words, asker
        self._history: list[GameSoFar] = []
        self._undone: list[GameSoFar] = []

    @property
    def now(self) -> GameSoFar:
        return self._history[-1]

    def open(self, document: Document, values: dict[Key, Any]) -> None:
        """Start from a file's text, and set these keys in it. Nothing before that can be taken back."""
        self._start(document)
        if values:
            self.set_values(values)
            del self._history[0]

    def catch_up(self) -> bool:
        """Read the file again if someone else has changed it, and say whether they had."""
        if not self.file.has_changed():
            return False
        try:
            if document := self.file.read():
                self._start(document)
        except RefereeError:
            self.file.forget()
            raise
        return True

    def _start(self, document: Document) -> None:
        try:
            game = self._whole(BoardText.of(document))
        except BoardError:
            with self.loader.load(document).located():
                raise
        self._history, self._undone = [game], []

    def seat(self, line: str, adds: bool = False) -> str:
        """With `adds`, a player who is seated keeps what they were given."""
        name, text = split_name(line, self.words.examples["seat"])
        game = self.now
        seated = find(name, game.players)
        if seated and game.position and game.position.turn:
            raise Refused(f"{seated} is playing already. `adjust` changes what a card has changed")
        name = seated or name
        text = self._seat_words(name, text, adds)
        game, (text, added) = self._read(game, text, lambda game, text: (text, self._seat(game, name, text)))
        board = game.text.with_value(("players", name), added.pop("players")[name])
        for key, value in added.items():
            board = board.with_value((key,), value)
        after = self._checked(self._whole(board, asks_about_turns=False))
        self._keep(after._replace(seats={**game.seats, name: text}))
        return name

    def read_seat(self, name: str, text: str, adds: bool = False) -> Data:
        """What `seat` would add to the board. It asks nothing."""
        name = find(name, self.now.players) or name
        return self._seat(self.now, name, self._seat_words(name, text, adds))

    def _seat_words(self, name: str, text: str, adds: bool) -> str:
        if not (adds and name in self.now.players):
            return text
        if name not in self.now.seats:
            raise Refused(f"{name} is seated already. `seat {name}: ...` gives all that they have anew")
        return f"{self.now.seats[name]}, {text}".strip(", ")

    def _seat(self, game: GameSoFar, name: str, text: str) -> Data:
        return self._in_any_words(
            "seat", text, lambda text: self.words.seat(name, text, game.cards, game.data)
        )

    def read_card(self, name: str, figures: str) -> Data:
        try:
            return self._in_any_words("card", figures, partial(self.words.card, name))
        except Ambiguous:
            raise
        except Refused as error:
            advice = "Leave out a power that has no words here, and `adjust` when it acts"
            raise Refused(f"{error.message.rstrip('.')}. {advice}") from None

    def _in_any_words(self, command: str, text: str, read: Callable[[str], Data]) -> Data:
        attempts = (
            lambda: read(text),
            lambda: passing_over(read, plainer(text, (), self.words.idioms(command))),
        )
        return first_that_reads(iter(attempts))

    def define(self, line: str) -> str:
        name, figures = split_name(line, self.words.examples["card"])
        game, card = self._read(self.now, figures, lambda _, text: self.read_card(name, text))
        self._keep(self._with_card(game, name, card))
        return name

    def set_values(self, values: dict[Key, Any]) -> None:
        text = self.now.text
        for key, value in values.items():
            text = text.with_value(key, value)
        is_house_rule = all(key[0] == "rulings" for key in values)
        self._keep(self._checked(self._revised(self.now, text) if is_house_rule else self._whole(text)))

    def play(self, line: str) -> list[Position]:
        """Returns the position after each turn that the line has a part of."""
        played = self.tried(line)
        self._keep(played.game)
        return played.positions

    def tried(self, line: str, weighs_rolls: bool = False) -> Tried:
        """What a line would lead to. A roll that it leaves out is asked for, or else weighed."""
        game = self.now
        positions: list[Position] = []
        while line:
            game, entry = self._read(game, line, lambda game, text: self.position(game).read(text))
            game, chances = self._after(game, entry, weighs_rolls and not entry.rest)
            if chances:
                return Tried(game, positions, chances)
            positions.append(self.position(game))
            line = entry.rest
        return Tried(game, positions, [])

    def _after(self, game: GameSoFar, entry: Entry, weighs_rolls: bool) -> tuple[GameSoFar, list["Result"]]:
        lacks_a_roll = False
        while True:
            position = self.position(game)
            board = position.board_with(entry)
            try:
                if lacks_a_roll:
                    return game, position.chances(board, entry.continues)
                after = position.on(board, entry.continues)
            except Missing as missing:
                if weighs_rolls and missing.kind == "roll" and not lacks_a_roll:
                    lacks_a_roll = True
                elif missing.kind == "roll" and entry.waiting and not lacks_a_roll:
                    entry = entry._replace(turn=entry.waiting, waiting=None)
                elif missing.key[:2] == ("turn", len(board.spec.turn) - 1):
                    value = self.asker.value(missing, game.cards)
                    turn = filled(board.spec.turn[-1], missing.key[2:], value)
                    entry = entry._replace(turn=turn, waiting=entry.waiting and entry.waiting | turn)
                else:
                    game = self._answered(game, board, missing)
                continue
            if not after.legal:
                raise Fouled(after.table.ledger.fouls)
            entry = entry._replace(turn=board.spec.turn[-1].written())
            text = _with_entry(game, position, entry)
            # An `[expect]` has moved into its turn, which is so read again.
            return self._whole(text) if position.board.spec.expect else game._replace(
                text=text, position=after
            ), []

    def undo(self, lines: int) -> None:
        if lines >= len(self._history):
            raise Refused(_only(len(self._history) - 1, "undone"))
        self.file.write(str(self._history[-1 - lines].text))
        self._undone += [self._history.pop() for _ in range(lines)]

    def redo(self, lines: int) -> None:
        if lines > len(self._undone):
            raise Refused(_only(len(self._undone), "redone"))
        self.file.write(str(self._undone[-lines].text))
        self._history += [self._undone.pop() for _ in range(lines)]

    def position(self, game: GameSoFar | None = None) -> Position:
        game = game or self.now
        if game.position is None or len(game.players) < self.words.players:
            who = "another player" if game.players else "the players"
            raise Refused(f"seat {who} first, as in: {self.words.examples['seat']}")
        return game.position

    def board(self) -> Board:
        """The board as `resolve` would read it from the file."""
        self.position()
        return self.loader.load(self._document(self.now.text))

    def _keep(self, game: GameSoFar) -> None:
        self.file.write(str(game.text))
        self._history.append(game._replace(seats=game.seats or self.now.seats))
        self._undone.clear()

    def _read(self, game: GameSoFar, text: str, read: Callable[[GameSoFar, str], T]) -> tuple[GameSoFar, T]:
        """Read words, asking about any that have several meanings or name an unknown card."""
        while True:
            try:
                return game, read(game, text)
            except Ambiguous as error:
                if not (place := error.place_in(text)):
                    raise
                text = text[: place[0]] + self.asker.which(error) + text[place[1] :]
            except Missing as missing:
                if missing.is_unknown_card:
                    card = self._asked_card(game.cards, missing, line=text)
                    if isinstance(card, str):
                        text = card
                        continue
                    answered = self._with_card(game, missing.card_name, card)
                elif isinstance(missing, Told):
                    answered = self._answered(game, self.position(game).board, missing)
                else:
                    raise
                if answered.text == game.text and isinstance(missing, Told):
                    raise
                game = answered

    def _answered(self, game: GameSoFar, board: Board, missing: Missing) -> GameSoFar:
        text = self._with_answer(game.text, board, missing)
        return self._checked(self._revised(game, text) if missing.key[0] == "cards" else self._whole(text))

    def _with_answer(self, text: BoardText, board: Board, missing: Missing) -> BoardText:
        """Only the one key of the player, turn or card is written anew."""
        if missing.is_unknown_card:
            return text.with_value(missing.key, self._asked_card(board.cards, missing))
        answer = missing.example if isinstance(missing, Told) else self.asker.value(missing, board.cards)
        value = filled(board.spec, missing.key, answer)
        key = missing.key[: 3 if missing.key[0] in ("players", "turn", "cards") else 1]
        for part in key:
            value = value[part]
        return text.with_value(key, value)

    def _asked_card(self, cards: Library[Any], missing: Missing, line: str = "") -> Data | str:
        """The answer adds to a card that lacks a figure. One that names a card mends the `line`."""

        def read(answer: str) -> Data | str:
            typed, meant = re.search(re.escape(missing.card_name), line, re.IGNORECASE), cards.peek(answer)
            if typed and meant:
                return line[: typed.start()] + meant.key + line[typed.end() :]
            return self.read_card(missing.card_name, answer)

        is_told = isinstance(missing, Told)
        card: Data | str = (
            missing.example
            if is_told
            else self.asker.figures(missing, self.words.example_figures(missing), read)
        )
        known = cards.peek(missing.card_name)
        if known is None or isinstance(card, str):
            return card
        is_own = known.document.name == self.file.name
        return (dict(known.data) if is_own else {"like": known.key}) | card

    def _with_card(self, game: GameSoFar, name: str, card: Data) -> GameSoFar:
        known = game.cards.peek(name)
        text = game.text.with_value(("cards", known.key if known else name), card)
        return self._checked(self._revised(game, text))

    def _revised(self, game: GameSoFar, text: BoardText) -> GameSoFar:
        """The game with other cards or rulings. Only the turns that those touch are played again."""
        if game.position and len(text.pieces) > 1:
            head = self.loader.load(Document(self.file.name, text.pieces[0], self.file.folder))
            with suppress(BoardError):  # Playing it whole will ask about that, or explain it.
                if position := revised(game.position, head):
                    return GameSoFar(text, head.document.data, head.cards, position)
        return self._whole(text)

    def _checked(self, game: GameSoFar) -> GameSoFar:
        """A change that earlier turns may feel must leave them legal, and as they are expected."""
        if game.position and not game.position.legal:
            raise Fouled(game.position.table.ledger.fouls)
        if game.position and self.now.position:
            check_expectations(self.now.position, game.position)
        return game

    def _whole(self, text: BoardText, asks_about_turns: bool = True) -> GameSoFar:
        """Read a text from its start, and play it."""
        document = self._document(text)
        data = {key: value for key, value in document.data.items() if key != text.turn_key}
        if find("players", data) is None:
            return GameSoFar(text, data, self.loader.cards_of(document), None)
        try:
            board = self.loader.load(document)
        except InputError as error:
            unseated = GameSoFar(text, data, self.loader.cards_of(document), None)
            if len(unseated.players) >= self.words.players:
                raise
            if others := [problem for problem in error.problems if fold(problem.key) != "players"]:
                raise InputError(others) from None
            return unseated
        try:
            return GameSoFar(text, data, board.cards, Position.of(board, self.words))
        except Missing as missing:
            if missing.key[0] == "turn" and not asks_about_turns:
                turn = int(missing.key[1]) + 1
                raise Refused(f"it is too late for that, as it would change turn {turn}") from None
            return self._whole(self._with_answer(text, board, missing), asks_about_turns)

    def _document(self, text: BoardText) -> Document:
        return Document(self.file.name, str(text), self.file.folder)


def _with_entry(game: GameSoFar, position: Position, entry: Entry) -> BoardText:
    if entry.continues:
        return game.text.with_last_turn(position.turn - 1, position.open_turn or {}, entry.turn, game.players)
    text = game.text.with_expect_fixed(position.turn) if position.board.spec.expect else game.text
    return text.with_turn(position.turn, entry.turn, game.players)


def _only(lines: int, verb: str) -> str:
    return f"only {plural(lines, 'line')} can be {verb}" if lines else f"nothing can be {verb}"
