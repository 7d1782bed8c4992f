"""The interface that games had before the engine. It goes once the last game has left it."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple

from referee.core.boards import game
from referee.core.boards.game import BoardT
from referee.core.engine.dice import Dice, explore
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.errors import BoardError, Key
from referee.core.files.library import CardT, Library
from referee.core.rules import Readings


def no_roll(key: Key, text: str) -> Callable[[], BoardError]:
    return lambda: BoardError(key, f"{text}\nOr run `referee odds` on this board for the chances.")


class Table(NamedTuple, Generic[CardT]):
    cards: Library[CardT]
    readings: Readings
    dice: Dice


class Played(NamedTuple):
    ledger: Ledger
    state: Any


class Future(NamedTuple):
    outcome: Outcome
    ways: int
    out_of: int


class Game(game.Game[BoardT, Any, Any, CardT]):
    def resolve(self, board: BoardT, table: Table[CardT]) -> Played:
        raise NotImplementedError

    def futures(self, board: BoardT, cards: Library[CardT], readings: Readings) -> Iterator[Future]:
        for played, ways, out_of in explore(lambda dice: self.resolve(board, Table(cards, readings, dice))):
            yield Future(played.ledger.outcome, ways, out_of)

    def _absent(self, *_: Any, **__: Any) -> Any:
        raise NotImplementedError

    decision = moves = advance = outcome = start = scripts = summary = _absent
