"""A loaded board, and ruling on it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from referee.core.boards.game import AnyGame
from referee.core.boards.playing import play_board
from referee.core.boards.rulings import Decided, deciding_rulings
from referee.core.boards.verdict import Verdict
from referee.core.engine.dice import NO_DICE, Dice
from referee.core.engine.position import AnyTable
from referee.core.errors import BoardError, InputError, Missing, Problem
from referee.core.files.library import Library
from referee.core.files.reading import Document
from referee.core.files.validation import Problems
from referee.core.names import fold, with_stop
from referee.core.rules import Readings, Ruling
from referee.core.schema.common import BoardFile
from referee.core.schema.model import Scope, sought


class Board(NamedTuple):
    """A validated board with its cards and house rules."""

    game: AnyGame
    document: Document
    spec: BoardFile
    cards: Library[Any]
    readings: Mapping[str, str]
    """The reading in force for each ruling that a library, the board or the caller sets."""
    libraries: list[Path]
    """The users' libraries, weakest first."""

    def play(self, readings: Readings | None = None, dice: Dice = NO_DICE) -> AnyTable:
        """Run the rules once. Raises `BoardError`: see `located`."""
        return play_board(self.game, self.spec, self.cards, readings or Readings(self.readings), dice)

    def with_turn(self, kept: int, turn: dict[str, Any]) -> "Board":
        """The board's first `kept` turns and then another, with no `[expect]` of the end."""
        head = {key: each for key, each in self.document.data.items() if fold(key) not in ("turn", "expect")}
        problems, scope = Problems(), scope_of(self.game, self.spec.players, self.cards)
        short = problems.validate(self.game.board_model, head | {"turn": [turn]}, self.document, scope=scope)
        if short is None:  # The turn is in no file yet, so it has no line.
            raise InputError(Problem(problem.message) for problem in problems.found)
        turns = [*self.spec.turn[:kept], *short.turn]
        return self._replace(spec=self.spec.model_copy(update={"turn": turns, "expect": None}))

    def reading(self, ruling: Ruling) -> str:
        return self.readings.get(ruling.id, ruling.default)

    def under_other_readings(self, ruling: Ruling) -> Iterator[tuple[str, "Board"]]:
        for reading in ruling.readings:
            if reading != self.reading(ruling):
                yield reading, self._replace(readings={**self.readings, ruling.id: reading})

    @contextmanager
    def located(self) -> Iterator[None]:
        """Give a `BoardError` from the rules its file and line."""
        try:
            yield
        except BoardError as error:
            key = error.found_at if isinstance(error, Missing) else error.key
            raise InputError([self.document.problem(key, self._explained(error))]) from None

    def _explained(self, error: BoardError) -> str:
        if not isinstance(error, Missing):
            return error.message
        from referee.core.boards.missing import toml_to_add

        text = f"{with_stop(error.message)} Add:\n{toml_to_add(self.spec, error)}"
        return (
            f"{text}\nOr run `referee odds` on this board for the chances." if error.kind == "roll" else text
        )

    def verdict(self, played: AnyTable, rulings: list[Decided]) -> Verdict:
        return Verdict.of(self.game.id, self.game.name, self.spec.title, played.ledger, rulings)


def scope_of(game: AnyGame, players: Iterable[str], cards: Library[Any]) -> Scope:
    find_card = partial(sought, partial(game.find_card, cards))
    return Scope({fold(name): name for name in players}, find_card, game.rulebook.rules, set())


def resolve(board: Board) -> Verdict:
    """Rule on a board, and say which rulings decided it."""
    return rule_on(board)[0]


def rule_on(board: Board) -> tuple[Verdict, AnyTable]:
    """`resolve`, with the last table for saving."""
    with board.located():
        return judge(board)


def judge(board: Board) -> tuple[Verdict, AnyTable]:
    """`rule_on`, for a caller that words a `BoardError` itself."""
    table = board.play()
    rulings = deciding_rulings(table.readings, table.ledger, lambda readings: board.play(readings).ledger)
    return board.verdict(table, rulings), table
