"""A board played as far as it goes, from which typed lines lead on."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

from referee.core import limits
from referee.core.boards.board import Board
from referee.core.boards.playing import play_turn, set_up
from referee.core.boards.rulings import deciding_rulings
from referee.core.boards.verdict import Verdict
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.engine.position import AnyTable, Table
from referee.core.errors import BoardError, InputError, Missing
from referee.core.files.library import Library
from referee.core.names import find, inline_toml, listed, unknown
from referee.core.rules import Readings
from referee.core.text.errors import Refused
from referee.core.text.lines import split_command, split_player
from referee.core.text.words import Data, Entry, Words


class Move(NamedTuple):
    """Something that a player may do."""

    text: str
    """A line that `play` accepts."""


class Position:
    """A game after some turn. It never changes: `play` gives a new one."""

    def __init__(self, board: Board, words: Words[Any, Any], before: "Position | None" = None) -> None:
        """Play the set-up, or the turn after `before`. Raises `BoardError`."""
        self.board, self.words, self.before = board, words, before
        self.turn: int = before.turn + 1 if before else 0
        """How many of the board's turns have been played."""
        self.table = self._played(Readings(board.readings))

    @classmethod
    def of(cls, board: Board, words: Words[Any, Any]) -> "Position":
        """After a board's last turn, or at its first foul."""
        position = cls(board, words)
        while position.legal and position.turn < len(board.spec.turn):
            position = cls(board, words, position)
        return position

    @property
    def outcome(self) -> Outcome:
        return self.table.ledger.outcome

    @property
    def summary(self) -> str:
        return self.table.ledger.summary

    @property
    def legal(self) -> bool:
        return not self.table.ledger.fouls

    @cached_property
    def verdict(self) -> Verdict:
        """The breakdown of the last turn alone, with the rulings that decided it."""
        table = self.table
        rulings = deciding_rulings(table.readings, table.ledger, self._ledger)
        return self.board.verdict(table, rulings)

    def moves(self, player: str) -> list[Move]:
        """What a player may do next, as far as their cards are known."""
        with self._as_input_error():
            return list(self.each_move(self.player(player)))

    def play(self, line: str) -> "Position":
        """The position after a turn or an `adjust`, typed as at the prompt. A foul is no exception."""
        with self._as_input_error():
            return self.after(self.read(line))

    def each_move(self, player: str) -> Iterator[Move]:
        if not self.legal:
            return
        table, last = self.table, self.open_turn
        if self.before and last is not None:
            turn = self.board.spec.turn[self.turn - 1]
            table = self.words.reopened(self.before.table, turn, self.turn == 1) or table
        yield from map(Move, self.words.moves(table, player, last))

    def player(self, typed: str) -> str:
        if found := find(typed, self.board.spec.players):
            return found
        raise Refused(unknown("player", typed, self.board.spec.players))

    @property
    def open_turn(self) -> Data | None:
        """The last turn, unless something is expected of it as it stands."""
        spec = self.board.spec
        if not self.turn or spec.expect or spec.turn[self.turn - 1].expect:
            return None
        written: Data = spec.turn[self.turn - 1].written()
        return written

    def read(self, line: str) -> Entry:
        if not self.legal:
            raise Refused(f"play has stopped. {self.summary}")
        command, rest = split_command(line)
        if command == "adjust":
            player, text = split_player(rest, self.board.spec.players, self.words.examples["adjust"])
            return self.words.adjust(player, text, self.table, self.open_turn)
        return self.words.turn(line, self.table, self.open_turn)

    def after(self, entry: Entry) -> "Position":
        return self.on(self.board_with(entry), entry.continues)

    def board_with(self, entry: Entry) -> Board:
        kept = self.turn - 1 if entry.continues else self.turn
        if kept >= limits.TURNS:
            raise Refused(f"a board has at most {limits.TURNS:,} turns. Go on from `referee resolve --save`")
        return self.board.with_turn(kept, entry.turn)

    def on(self, board: Board, continues: bool) -> "Position":
        """The position after the last turn of `board`, which is this one's board with a line added."""
        before = self.before if continues else self
        if before is None or before.turn == 0:  # A set-up may ask for more once there is a turn to play.
            return Position.of(board, self.words)
        return Position(board, self.words, before)

    def with_cards(self, cards: Library[Any]) -> "Position":
        """The same position, with more cards that later turns can name."""
        same, table = copy(self), self.table
        same.board = self.board._replace(cards=cards)
        same.table = Table(table.position, cards, table.readings, table.ledger)
        return same

    @contextmanager
    def _as_input_error(self) -> Iterator[None]:
        try:
            yield
        except Refused as error:
            raise InputError(error.message) from None
        except BoardError as error:
            raise InputError(in_words(error, self.words)) from None

    def _played(self, readings: Readings) -> AnyTable:
        game, spec, cards = self.board.game, self.board.spec, self.board.cards
        if self.before is None:
            return set_up(game, spec, cards, readings)
        table = self.before.table.copy()
        table.cards, table.readings = cards, readings
        play_turn(game, spec, self.turn - 1, table)
        return table

    def _ledger(self, readings: Readings) -> Ledger:
        return self._played(readings).ledger


def in_words(error: BoardError, words: Words[Any, Any]) -> str:
    """Why a line cannot be played, for someone who has no file before them."""
    message = error.message.rstrip(".")
    if not isinstance(error, Missing):
        return message
    if error.is_unknown_card:
        figures = words.example_figures(error)
        stop = "" if message.endswith("?") else "."
        return f"{message}{stop} Give its figures first, in this form: card {error.card_name}: {figures}"
    if error.options:
        return f"{message}. Say which: {listed(map(option_in_words, error.options), 'or')}"
    return message


def option_in_words(option: object) -> str:
    if isinstance(option, list):
        return listed(map(option_in_words, option)) or "none"
    if isinstance(option, bool):
        return "yes" if option else "no"
    return option if isinstance(option, str) else inline_toml(option)
