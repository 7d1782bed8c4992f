"""A game kept in a board file. Each change is played first, then written, and can be taken back."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from referee.core.boards.board import Board
from referee.core.boards.loader import Loader
from referee.core.errors import BoardError, Key, RefereeError
from referee.core.files.reading import Document
from referee.core.names import find, fold, listed, plural
from referee.core.prompt.amending import amended
from referee.core.prompt.board_file import BoardOnDisk
from referee.core.prompt.board_text import BoardText
from referee.core.prompt.drafts import Asker, Drafts, GameSoFar, checked
from referee.core.prompt.position import Position
from referee.core.prompt.table_talk import has_word, player_called, says_any
from referee.core.text.english import words
from referee.core.text.errors import Refused
from referee.core.text.lines import split_name
from referee.core.text.words import Data, Words

_SAME = ("the? same as P", "the? same O? as? P?")
_OF_ONE_SEAT = words("first starts attacker")


class Scorebook:
    def __init__(self, file: BoardOnDisk, loader: Loader, words: Words[Any, Any], asker: Asker) -> None:
        self.file, self.loader, self.words = file, loader, words
        self.drafts = Drafts(file, loader, words, asker)
        self._history: list[GameSoFar] = []
        self._undone: list[GameSoFar] = []
        self._figures: dict[str, tuple[str, Data]] = {}
        """The words with which each card was defined in this run, and what they came to."""
        self.speaker = ""
        """The player who types, once they have said so."""
        self._was_edited = False
        """Whether the file was changed from outside in this run. `undo` must leave such a change alone."""
        self._replaced: tuple[GameSoFar, Collection[str]] | None = None
        """While a line is put right: the game as it stood, and the players that the correction names."""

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
                self._was_edited = True
        except RefereeError:
            self.file.forget()
            raise
        return True

    def _start(self, document: Document) -> None:
        try:
            game = self.drafts.whole(BoardText.of(document))
        except BoardError:
            with self.loader.load(document).located():
                raise
        self._history, self._undone = [game], []

    def seat(self, line: str, adds: bool = False) -> str:
        """With `adds`, a player who is seated keeps what they were given."""
        name, text = split_name(line, self.words.examples["seat"])
        game = self.now
        seated = find(name, game.players)
        if seated and not adds and game.has_begun:
            raise Refused(f"{seated} is playing already. `adjust` changes what a card has changed")
        name = seated or name
        text = self._seat_words(name, text, adds)
        game, (text, added) = self.drafts.read(
            game, text, lambda game, text: (text, self.drafts.read_seat(game, name, text))
        )
        board = game.text
        for each, player in added["players"].items():
            if each == name or not (game.has_begun or player == game.seated.get(each)):
                board = board.with_value(("players", each), player)
        for key, value in added.items():
            board = board if key == "players" else board.with_value((key,), value)
        after = checked(game, self.drafts.whole(board, asks_about_turns=False))
        self._keep(after._replace(seats={**game.seats, name: text}))
        return name

    def read_seat(self, name: str, text: str, adds: bool = False) -> Data:
        """What `seat` would add to the board. It asks nothing."""
        name = find(name, self.now.players) or name
        return self.drafts.read_seat(self.now, name, self._seat_words(name, text, adds))

    def _seat_words(self, name: str, text: str, adds: bool) -> str:
        if same := says_any(_SAME, text, self.now.players):
            text = self._same_as(name, same["P"], same["O"]) or text
        if not (adds and name in self.now.players):
            return text
        if name not in self.now.seats:
            raise Refused(f"{name} is seated already. `seat {name}: ...` gives all that they have anew")
        return amended(self.now.seats[name], text) or f"{self.now.seats[name]}, {text}".strip(", ")

    def _same_as(self, name: str, other: str, thing: str) -> str:
        """The words with which another was seated, or those of them that are about one thing."""
        seats = {each: text for each, text in self.now.seats.items() if each != name}
        text = seats.get(player_called(other, self.now.players) or next(reversed(seats), ""), "")
        parts = [part for part in text.split(",") if not has_word(part, _OF_ONE_SEAT)]
        return ",".join(part for part in parts if thing.lower() in part.lower())

    def define(self, line: str) -> str:
        name, figures = split_name(line, self.words.examples["card"])
        game, card = self.drafts.read(self.now, figures, lambda _, text: self.drafts.read_card(name, text))
        self._keep(self.drafts.with_card(game, name, card))
        self._figures[fold(name)] = figures, card
        return name

    def amended_card(self, name: str, figures: str) -> str:
        """All of a card's figures, where these put one right that was typed in this run."""
        typed, card = self._figures.get(fold(name), ("", None))
        entry = self.now.cards.peek(name)
        return (entry and entry.data == card and amended(typed, figures)) or figures

    def set_values(self, values: dict[Key, Any]) -> None:
        text = self.now.text
        for key, value in values.items():
            text = text.with_value(key, value)
        is_house_rule = all(key[0] == "rulings" for key in values)
        self._keep(
            checked(
                self.now, self.drafts.with_head(self.now, text) if is_house_rule else self.drafts.whole(text)
            )
        )

    def play(self, line: str) -> list[Position]:
        """Returns the position after each turn that the line has a part of."""
        played = self.drafts.tried(self.now, line)
        if self._replaced and self._replaced[0] is not self.now:  # A line that was refused has no plays.
            _check_none_dropped(played.game, *self._replaced)
        if self._replaced or not played.is_restated:
            self._keep(played.game)
        elif str(played.game.text) != str(self.now.text):  # `undo` takes it back with the line before.
            self._keep(played.game)
            del self._history[-2]
        return played.positions

    @property
    def lines(self) -> int:
        """How many have changed the game, as `undo` counts them."""
        return len(self._history) - 1

    @contextmanager
    def in_place_of_last(self, before: GameSoFar, named: Collection[str]) -> Iterator[None]:
        """Lines go on from `before`, and `undo` then brings back the line that they replace.

        Only the players who are `named` may be left without their play.
        """
        place = len(self._history)
        self._replaced = self.now, named
        self._history.append(before)
        try:
            yield
        finally:
            del self._history[place]
            self._replaced = None

    def undo(self, lines: int) -> list[GameSoFar]:
        """Before this run's lines come the file's turns, each as one line. Returns the game after each."""
        typed, text = len(self._history) - 1, self._history[0].text
        earlier: list[BoardText] = []
        for undoable in range(typed, lines):
            if self._was_edited or not (shorter := text.without_last_turn()):
                raise Refused(_only(undoable, "undone") + self._why_not(text))
            text = shorter
            earlier.insert(0, text)
        self._history[:0] = map(self.drafts.whole, earlier)
        self.file.write(str(self._history[-1 - lines].text))
        self._undone += [self._history.pop() for _ in range(lines)]
        return self._undone[-lines:][::-1]

    def lines_since(self, game: GameSoFar) -> int:
        return next(count for count, each in enumerate(reversed(self._history)) if each is game)

    def _why_not(self, text: BoardText) -> str:
        if self._was_edited:
            return ", since the file was changed from outside"
        if len(text.pieces) > 1:
            return ", since a comment or an `expect` would be lost. Take that turn out in an editor"
        return ""

    def redo(self, lines: int) -> list[GameSoFar]:
        if lines > len(self._undone):
            raise Refused(_only(len(self._undone), "redone"))
        self.file.write(str(self._undone[-lines].text))
        self._history += [self._undone.pop() for _ in range(lines)]
        return self._history[-lines:]

    def position(self) -> Position:
        return self.drafts.position(self.now)

    def board(self) -> Board:
        """The board as `resolve` would read it from the file."""
        self.position()
        return self.loader.load(self.drafts.document(self.now.text))

    def _keep(self, game: GameSoFar) -> None:
        self.file.write(str(game.text))
        self._history.append(game._replace(seats=game.seats or self.now.seats))
        self._undone.clear()


def _check_none_dropped(new: GameSoFar, old: GameSoFar, named: Collection[str]) -> None:
    """A play may pass to another player, as after `I meant cy`."""
    dropped = [name for name in old.players if name in old.actors - new.actors and name not in named]
    is_same_turn = old.position and new.position and old.position.turn == new.position.turn
    if is_same_turn and len(dropped) > len(new.actors - old.actors):
        raise Refused(f"that would drop the play of {listed(dropped)}. `undo`, and type the whole turn anew")


def _only(lines: int, verb: str) -> str:
    return f"only {plural(lines, 'line')} can be {verb}" if lines else f"nothing can be {verb}"
