"""The game as a line would leave it, with whatever the line lacks asked for. Nothing here is saved."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from referee.core.boards.board import Board
from referee.core.boards.loader import Loader
from referee.core.boards.missing import filled
from referee.core.engine.ledger import Foul
from referee.core.errors import BoardError, InputError, Missing, RefereeError
from referee.core.files.library import Library
from referee.core.files.reading import Document
from referee.core.names import find, fold, listed, with_stop
from referee.core.prompt.board_file import BoardOnDisk
from referee.core.prompt.board_text import BoardText
from referee.core.prompt.position import Position
from referee.core.prompt.reading import first_that_reads, remembering
from referee.core.prompt.revising import check_expectations, revised
from referee.core.prompt.table_talk import passing_over, plainer
from referee.core.text.errors import Ambiguous, Refused, Repeated, Told, Unsaid
from referee.core.text.words import Count, Data, Entry, Words

if TYPE_CHECKING:
    from referee.core.analysis.results import Result

T = TypeVar("T")


class Asker(Protocol):
    """Puts a question to whoever types. Where nobody can answer, each method raises its argument."""

    def which(self, error: Ambiguous) -> str: ...

    def words(self, error: Unsaid) -> str: ...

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
    def has_begun(self) -> bool:
        return bool(self.position and self.position.turn)

    @property
    def actors(self) -> set[str]:
        """Who has a play in the last turn, in a game whose turns list those by player."""
        plays = (self.position.open_turn or {}).get("play") if self.position else None
        return set(plays) if isinstance(plays, dict) else set()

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
    is_restated: bool = False
    """Whether the line only says what has happened already."""


class Drafts:
    def __init__(self, file: BoardOnDisk, loader: Loader, words: Words[Any, Any], asker: Asker) -> None:
        self.file, self.loader, self.words, self.asker = file, loader, words, asker
        self.read_card = remembering(self._read_card)
        self._seating: tuple[GameSoFar, Callable[[str, str], Data]] | None = None

    def read_seat(self, game: GameSoFar, name: str, text: str) -> Data:
        """Words are read once to see whether they are a seat, and again to be kept."""
        if not (self._seating and self._seating[0] is game):
            self._seating = game, remembering(partial(self._read_seat, game))
        return self._seating[1](name, text)

    def _read_seat(self, game: GameSoFar, name: str, text: str) -> Data:
        return self._in_any_words(
            "seat", text, lambda text: self.words.seat(name, text, game.cards, game.data)
        )

    def _read_card(self, name: str, figures: str) -> Data:
        try:
            return self._in_any_words("card", figures, partial(self.words.card, name))
        except Ambiguous:
            raise
        except Refused as error:
            advice = "Leave out a power that has no words here, and `adjust` when it acts"
            raise Refused(f"{with_stop(error.message)} {advice}") from None

    def _in_any_words(self, command: str, text: str, read: Callable[[str], Data]) -> Data:
        attempts = (
            lambda: read(text),
            lambda: passing_over(read, plainer(text, (), self.words.idioms(command))),
        )
        return first_that_reads(iter(attempts))

    def tried(self, game: GameSoFar, line: str, weighs_rolls: bool = False) -> Tried:
        """What a line would lead to. A roll that it leaves out is asked for, or else weighed."""
        positions: list[Position] = []
        start, is_restated = game, True
        while line:
            try:
                game, entry = self.read(game, line, lambda game, text: self.position(game).read(text))
            except Repeated:
                if positions:  # `ann cleave, so bo takes 14`
                    break
                raise
            if entry.joined and not (positions or weighs_rolls) and self._is_joined(game, entry, line):
                entry = entry._replace(turn=entry.joined, continues=True)
            game, chances = self._after(game, entry, weighs_rolls and not entry.rest)
            if chances:
                return Tried(game, positions, chances)
            positions.append(self.position(game))
            line, is_restated = entry.rest, is_restated and entry.is_restated
        return Tried(game, positions, [], is_restated or str(game.text) == str(start.text))

    def _is_joined(self, game: GameSoFar, entry: Entry, line: str) -> bool:
        """Whether a line is the rest of the last turn. That is asked only where the score hangs on it."""
        position = self.position(game)

        def counts(entry: Entry) -> list[Count] | None:
            with suppress(BoardError):
                after = position.after(entry)
                return list(self.words.counts(after.table)) if after.legal else None
            return None

        together = counts(Entry(entry.joined or {}, continues=True))
        if together is None or together == counts(entry):
            return False
        turns = (f"the same turn as the play of {listed(sorted(game.actors))}", "the next turn")
        with suppress(Ambiguous):  # Where nobody can answer, a line is a whole turn.
            return self.asker.which(Ambiguous(line, turns)) == turns[0]
        return False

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
            if position.board.spec.expect:  # It has moved into its turn, which must be read again.
                return self.whole(text), []
            return game._replace(text=text, position=after), []

    def position(self, game: GameSoFar) -> Position:
        if game.position is None or len(game.players) < self.words.players:
            who = "another player" if game.players else "the players"
            raise Refused(f"seat {who} first, as in: {self.words.examples['seat']}")
        return game.position

    def read(self, game: GameSoFar, text: str, read: Callable[[GameSoFar, str], T]) -> tuple[GameSoFar, T]:
        """Read words, asking about any that have several meanings or name an unknown card."""
        while True:
            try:
                return game, read(game, text)
            except Ambiguous as error:
                if not (place := error.place_in(text)):
                    raise
                gap = " " if error.typed.startswith(",") else ""
                text = text[: place[0]] + gap + self.asker.which(error) + text[place[1] :]
            except Unsaid as error:
                if error.text != text:
                    raise
                text = f"{error.head} {self.asker.words(error)} {error.tail}".strip()
            except Missing as missing:
                if missing.is_unknown_card:
                    card = self._asked_card(game.cards, missing, line=text)
                    if isinstance(card, str):
                        text = card
                        continue
                    answered = self.with_card(game, missing.card_name, card)
                elif isinstance(missing, Told):
                    answered = self._answered(game, self.position(game).board, missing)
                else:
                    raise
                if answered.text == game.text and isinstance(missing, Told):
                    raise
                game = answered

    def _answered(self, game: GameSoFar, board: Board, missing: Missing) -> GameSoFar:
        text = self._with_answer(game.text, board, missing)
        return checked(game, self.with_head(game, text) if missing.key[0] == "cards" else self.whole(text))

    def _with_answer(self, text: BoardText, board: Board, missing: Missing) -> BoardText:
        """Only the one key of the player, turn or card is written anew."""
        if missing.is_unknown_card:
            return text.with_value(missing.key, self._asked_card(board.cards, missing))
        if missing.key[0] == "players" and len(missing.key) == 3 and len(board.spec.turn) > 1:
            missing.message = f"{missing.message.rstrip('.')}. Answer for the time when they were seated"
        answer = missing.example if isinstance(missing, Told) else self.asker.value(missing, board.cards)
        value = filled(board.spec, missing.key, answer)
        key = missing.key[: 3 if missing.key[0] in ("players", "turn", "cards") else 1]
        for part in key:
            value = value[part]
        return text.with_value(key, value)

    def _asked_card(self, cards: Library[Any], missing: Missing, line: str = "") -> Data | str:
        """The answer adds to a card that lacks a figure. One that names a card mends the `line`."""

        def read(answer: str) -> Data | str:
            typed = re.search(rf"(?<!\w){re.escape(missing.card_name)}", line, re.IGNORECASE)
            known = cards.peek(answer)
            if typed and (known or answer in missing.near):
                return line[: typed.start()] + (known.key if known else answer) + line[typed.end() :]
            if answer in missing.near:
                raise Refused(f"drop the line, and type it again with {answer}")
            return self.read_card(missing.card_name, answer)

        is_told = isinstance(missing, Told)
        card: Data | str = (
            missing.example
            if is_told
            else self.asker.figures(missing, self.words.example_figures(missing), read)
        )
        known = cards.peek(missing.card_name)
        # The figures of a card that are known only on a condition are given anew, for every case.
        if known is None or isinstance(card, str) or ("known_if" in known.data and not is_told):
            return card
        is_own = known.document.name == self.file.name
        now_known = {"unknown": False} if known.data.get("unknown") else {}
        return (dict(known.data) if is_own else {"like": known.key}) | now_known | card

    def with_card(self, game: GameSoFar, name: str, card: Data) -> GameSoFar:
        known = game.cards.peek(name)
        text = game.text.with_value(("cards", known.key if known else name), card)
        return checked(game, self.with_head(game, text))

    def with_head(self, game: GameSoFar, text: BoardText) -> GameSoFar:
        """The game with other cards or rulings. Only the turns that those touch are played again."""
        if game.position and len(text.pieces) > 1:
            head = self.loader.load(Document(self.file.name, text.pieces[0], self.file.folder))
            with suppress(BoardError):  # Playing it whole will ask about that, or explain it.
                if position := revised(game.position, head):
                    return GameSoFar(text, head.document.data, head.cards, position)
        return self.whole(text)

    def whole(self, text: BoardText, asks_about_turns: bool = True) -> GameSoFar:
        """Read a text from its start, and play it."""
        document = self.document(text)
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
            return self.whole(self._with_answer(text, board, missing), asks_about_turns)

    def document(self, text: BoardText) -> Document:
        return Document(self.file.name, str(text), self.file.folder)


def checked(before: GameSoFar, game: GameSoFar) -> GameSoFar:
    """A change that earlier turns may feel must leave them legal, and as they are expected."""
    if game.position and not game.position.legal:
        raise Fouled(game.position.table.ledger.fouls)
    if game.position and before.position:
        check_expectations(before.position, game.position)
    return game


def _with_entry(game: GameSoFar, position: Position, entry: Entry) -> BoardText:
    if entry.continues:
        return game.text.with_last_turn(position.turn - 1, position.open_turn or {}, entry.turn, game.players)
    text = game.text.with_expect_fixed(position.turn) if position.board.spec.expect else game.text
    return text.with_turn(position.turn, entry.turn, game.players)
