"""A question in typed words, made into a board and ruled on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.core import limits
from referee.core.boards.board import Board, judge
from referee.core.boards.expectation import headline
from referee.core.boards.game import AnyGame
from referee.core.boards.loader import Loader
from referee.core.boards.saving import board_toml
from referee.core.boards.verdict import Verdict
from referee.core.errors import BoardError, InputError, Missing, Problem
from referee.core.files.library import Library
from referee.core.files.reading import Document
from referee.core.names import fold, listed
from referee.core.text.errors import Refused
from referee.core.text.lines import split_name
from referee.core.text.words import Data, Question, Words

if TYPE_CHECKING:
    from referee.core.analysis.odds import Odds

_NAME = "<typed>"
_OPTIONS = {"players.Attacker": "--attacker", "players.Target": "--target", "cards": "--card"}


class Answer(NamedTuple):
    board: Board
    result: "Verdict | Odds"
    """The odds, where a roll was left out."""

    def board_toml(self) -> str:
        """A board that stands alone, and expects this answer."""
        board, result = self
        data = board.spec.written()
        # Its own cards, as `like` left them, and those of `--cards` that it has looked up.
        shipped = Library([board.game.shipped_cards])
        own = (entry for entry in board.cards.looked_up() if shipped.find(entry.key) is not entry)
        cards = {entry.key: entry.card.written() for entry in own}
        head = {
            "game": board.game.id,
            "format": limits.FORMAT,
            "rulings": dict(board.readings),
            "cards": cards,
        }
        if isinstance(result, Verdict):
            expect = headline(board.game, result.outcome, bool(result.turns))
        else:
            expect = data.get("expect", {}) | {"chance": str(1 if result.chance is None else result.chance)}
        whole = {key: value for key, value in head.items() if value}
        return board_toml(whole | {key: data[key] for key in data if key not in head} | {"expect": expect})


class Calculator:
    """Answers questions about one game, with one set of cards and rulings."""

    def __init__(
        self, game: AnyGame, words: Words[Any, Any], loader: Loader, own_cards: Sequence[str] = ()
    ) -> None:
        """`own_cards` are definitions, typed as "NAME: FIGURES"."""
        self.game, self.words, self.loader = game, words, loader
        self._head: Data = {"game": game.id}
        with self.explained({}, "--card"):
            cards: Data = {}
            for typed in own_cards:
                name, figures = split_name(typed, words.examples["card"].removeprefix("card "))
                if fold(name) in map(fold, cards):
                    raise Refused(f"{name} is defined twice")
                cards[name] = words.card(name, figures)
            self._head |= {"cards": cards} if cards else {}
            self.cards = loader.cards_of(Document(_NAME, board_toml(self._head)))

    def answer(self, question: Question) -> Answer:
        """Raises `InputError`, in terms of what was typed."""
        return self.ruled(self.read(question))

    def ruled(self, data: Data) -> Answer:
        with self.explained(data):
            board = self.load(data)
            try:
                return Answer(board, judge(board)[0]._replace(is_typed=True))
            except Missing as missing:
                if missing.kind != "roll":
                    raise
            from referee.core.analysis.odds import Odds

            return Answer(board, Odds(board, words=self.words))

    def read(self, question: Question) -> Data:
        if unread := [option for option in question.extras if option not in self.words.extras]:
            raise InputError(f"{self.game.name} has no use for {listed(unread)}")
        with self.explained({}):
            try:
                return self.words.board(question, self.cards)
            except Refused as error:
                extras = (text for texts in question.extras.values() for text in texts)
                raise error.quoting(" ".join((*question.texts, *extras))) from None

    def load(self, data: Data) -> Board:
        cards = self._head.get("cards", {}) | data.get("cards", {})
        whole = self._head | data | ({"cards": cards} if cards else {})
        return self.loader.load(Document(_NAME, board_toml(whole)))

    @contextmanager
    def explained(self, data: Data, option: str = "") -> Iterator[None]:
        """The user typed options, and has never seen the board that an error points into."""
        try:
            yield
        except Refused as error:
            raise InputError([Problem(error.message, key=error.option or option)]) from None
        except Missing as missing:
            raise InputError(f"{missing.message.rstrip('.')}. {self.words.advice(missing, data)}") from None
        except BoardError as error:
            raise InputError(error.message) from None
        except InputError as error:
            raise InputError(map(_as_typed, error.problems)) from None


def _as_typed(problem: Problem) -> Problem:
    if problem.file != _NAME:
        return problem
    option = next((option for key, option in _OPTIONS.items() if problem.key.startswith(key)), "")
    return Problem(problem.message, key=": ".join(filter(None, [option, problem.key.rpartition(".")[2]])))
