"""A board played as far as it goes, from which typed lines lead on."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.core import limits
from referee.core.boards import figures
from referee.core.boards.board import Board
from referee.core.boards.playing import play_turn, set_up
from referee.core.boards.rulings import deciding_rulings
from referee.core.boards.verdict import Verdict
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.engine.position import AnyTable, Table
from referee.core.errors import BoardError, InputError, Missing
from referee.core.names import find, fold, inline_toml, listed, toml_key, unknown
from referee.core.prompt.reading import LineReader
from referee.core.rules import Readings
from referee.core.text.errors import Refused, Repeated, Told
from referee.core.text.words import Data, Entry, Replay, Words

if TYPE_CHECKING:
    from referee.core.analysis.results import Result


class Move(NamedTuple):
    """Something that a player may do."""

    text: str
    """A line that `play` accepts."""


class _Asked(Mapping[str, str]):
    """House rules that note which of them are read. The rules may read one that they do not report."""

    def __init__(self, readings: Mapping[str, str]) -> None:
        self.readings = readings
        self.ids: set[str] = set()

    def __getitem__(self, id: str) -> str:
        self.ids.add(id)
        return self.readings[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self.readings)

    def __len__(self) -> int:
        return len(self.readings)


class Position:
    """A game after some turn. It never changes: `play` gives a new one."""

    def __init__(self, board: Board, words: Words[Any, Any], before: "Position | None" = None) -> None:
        """Play the set-up, or the turn after `before`. Raises `BoardError`."""
        self.board, self.words, self.before = board, words, before
        self.turn: int = before.turn + 1 if before else 0
        """How many of the board's turns have been played."""
        asked = _Asked(board.readings)
        with board.cards.noting() as names:
            self.table = self._played(Readings(asked))
        self.table.readings.chosen = board.readings
        self.asked_cards, self.asked_rulings = set(map(fold, names)), asked.ids
        """What the turn looked up. No change to any other card or ruling can touch it."""

    @classmethod
    def of(cls, board: Board, words: Words[Any, Any], start: "Position | None" = None) -> "Position":
        """After a board's last turn, or at its first foul. `start` has some of its turns played already."""
        position = start or cls(board, words)
        while position.legal and position.turn < len(board.spec.turn):
            position = cls(board, words, position)
        return position

    def history(self) -> list["Position"]:
        """The position after the set-up, and after each turn up to this one."""
        positions = [self]
        while before := positions[-1].before:
            positions.append(before)
        return positions[::-1]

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
            entry = self.read(line)
            after = self.after(entry)
            with suppress(Repeated):  # `ann cleave, so bo takes 14`
                while entry.rest and after.legal:
                    entry = after.read(entry.rest)
                    after = after.after(entry)
        return after

    def each_move(self, player: str) -> Iterator[Move]:
        if not self.legal:
            return
        table, last = self.table, self.open_turn
        if self.before and last is not None:
            turn = self.board.spec.turn[self.turn - 1]
            table = self.words.reopened(self.before.table, turn, self.turn == 1) or table
        lines = self.words.moves(table, player, last)
        if last is not None:
            lines = chain(lines, self.words.additions(self._replay(), player, last))
        yield from map(Move, lines)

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
        return _reader_at(self).read(line)

    def is_plain(self, line: str) -> bool:
        """Whether a turn is understood as it is typed, with nothing passed over and nothing to ask."""
        try:
            return bool(self.words.turn(line, self.table, self.open_turn))
        except (Refused, Missing):
            return False

    def after(self, entry: Entry) -> "Position":
        try:
            return self.on(self.board_with(entry), entry.continues)
        except Missing as missing:
            if missing.kind != "roll" or entry.waiting is None:
                raise
            return self.after(Entry(entry.waiting, entry.continues))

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

    def under(self, board: Board, before: "Position | None") -> "Position":
        """The same position, on a board whose other cards and rulings do not touch this turn."""
        same, table, readings = copy(self), self.table, Readings(board.readings)
        vars(same).pop("verdict", None)
        readings.touched = table.readings.touched
        same.board, same.before = board, before
        same.table = Table(table.position, board.cards, readings, table.ledger, table.at)
        return same

    def chances(self, board: Board, continues: bool) -> list["Result"]:
        """How the last turn of `board` can end, where it leaves a roll out. The arguments are `on`'s."""
        from referee.core.analysis.futures import futures, futures_of_turn
        from referee.core.analysis.results import results_of

        before, readings = self.before if continues else self, Readings(board.readings)
        if before is None or before.turn == 0:
            found = futures(board.game, board.spec, board.cards, readings)
        else:
            found = futures_of_turn(board.game, board.spec, before._next_table(board, readings))
        return results_of(list(found), figures.in_words)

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
        table = self.before._next_table(self.board, readings)
        play_turn(game, spec, self.turn - 1, table)
        return table

    def _next_table(self, board: Board, readings: Readings) -> AnyTable:
        table = self.table.copy()
        table.cards, table.readings = board.cards, readings
        return table

    def _replay(self) -> Replay:
        assert self.before
        game, table = self.board.game, self.before._next_table(self.board, Readings(self.board.readings))
        table.ledger.open_turn(self.turn)
        table.at = ("turn", self.turn - 1)
        for script in game.scripts(self.board.spec, self.turn - 1):
            for move in script(table):
                yield table, move
                game.advance(table, self.words.open_ended(move))

    def _ledger(self, readings: Readings) -> Ledger:
        return self._played(readings).ledger


@lru_cache(maxsize=2)
def _reader_at(position: Position) -> LineReader:
    """A line is read once to see whether it is a turn, and again to be played."""
    return LineReader(position.words, position.table, position.open_turn, position.board.spec.players)


def in_words(error: BoardError, words: Words[Any, Any]) -> str:
    """Why a line cannot be played, for someone who has no file before them."""
    message = error.message.rstrip(".")
    if not isinstance(error, Missing):
        return message
    if isinstance(error, Told):
        return f"{message}. Add them to the board: {toml_key(*error.key)} = {inline_toml(error.example)}"
    if error.is_unknown_card:
        example = words.example_figures(error)
        stop = "" if message.endswith("?") else "."
        return f"{message}{stop} Give its figures first, in this form: card {error.card_name}: {example}"
    if error.options:
        return f"{message}. Say which: {listed(map(option_in_words, error.options), 'or')}"
    return message


def option_in_words(option: object) -> str:
    if isinstance(option, list):
        return listed(map(option_in_words, option)) or "none"
    if isinstance(option, bool):
        return "yes" if option else "no"
    return option if isinstance(option, str) else inline_toml(option)
