"""Where a search starts: the board played up to a player's choice of action, and the way back to a board."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from referee.core.analysis.best import Request
from referee.core.boards import board as loaded
from referee.core.boards.playing import follow, play_turn, set_up
from referee.core.engine.dice import NO_DICE
from referee.core.engine.piles import Pile
from referee.core.names import plural
from referee.core.rules import Readings
from referee.core.text.words import Data
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.moves import BeginTurn, Chosen, Draw, Move, Together
from referee.games.karacterz.engine.piles.cards import item_of
from referee.games.karacterz.engine.position import Table
from referee.games.karacterz.schema.board import Board, Turn
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, UNNAMED
from referee.games.karacterz.script.turns import Plays, listed_plays, opening_moves, preparations
from referee.games.karacterz.script.writing import turn_data
from referee.games.karacterz.text.turns import is_open

_SPARE_CARDS = 2
"""A hand that is not counted is taken to hold so many besides those that the turn names."""


class Start(NamedTuple):
    """A table at which the player chooses an action, and the aims of Automatic powers that led to it."""

    moves: tuple[Chosen, ...]
    table: Table


class Opening:
    def __init__(self, given: loaded.Board, request: Request) -> None:
        board, player = given.spec, request.player
        assert isinstance(board, Board)
        self.given, self.player = given, player
        self.notes: list[str] = []
        last = board.turn[-1].written() if board.turn else {}
        self.is_new = not board.turn or (request.next_turn and not is_open(last))
        self.index = len(board.turn) - (0 if self.is_new else 1)
        self._written = Turn.model_construct() if self.is_new else board.turn[-1]
        self._kept = self._set_aside({} if self.is_new else last, request)
        """The turn's keys, but for what is searched."""

        self.before: Table = set_up(GAME, board, given.cards, Readings(given.readings))
        for index in range(self.index):
            if not self.before.ledger.fouls:
                play_turn(GAME, board, index, self.before)
        self.turn: Turn = self.board_with([self._kept]).spec.turn[-1]
        self.others: Plays = {}
        self._aims: list[Draw] = []
        self.table = self.before if self.before.ledger.fouls else self._opened(None)
        self.is_counted = self.table.position.players[player].hand.counted
        self.starts = [Start((), self.table), *(Start((draw,), self._opened(draw)) for draw in self._aims)]
        self._note_unseen_cards()
        if not self.table.ledger.fouls:
            for start in self.starts:
                self._show_named_cards(start.table)

    def _set_aside(self, turn: Data, request: Request) -> Data:
        player = self.player
        turn = {key: value for key, value in turn.items() if key != "expect"}
        if request.next_turn:
            return turn
        if any(turn.get(key, {}).get(player) for key in ("play", "swap")):
            self.notes.append(
                f"{player}'s play on the board is set aside. For the turn after it, add --next."
            )
        turn.pop("discard", None)  # Another line may make nobody discard.
        if request.whole_round:
            if any(plays for name, plays in turn.get("play", {}).items() if name != player):
                self.notes.append("The others' plays in that turn are set aside.")
            turn = {key: value for key, value in turn.items() if key not in ("play", "teams", "game_over")}
        own: Data = {
            key: {name: each for name, each in turn.get(key, {}).items() if name != player}
            for key in ("play", "swap")
        }
        own["reveal"] = [name for name in turn.get("reveal", ()) if name != player]
        return {key: value for key, value in (turn | own).items() if value}

    def _opened(self, aimed: Draw | None) -> Table:
        table = self.before.copy()
        table.at = ("turn", self.index)
        follow(GAME, partial(self._opening, aimed), table, NO_DICE)
        return table

    def _opening(self, aimed: Draw | None, table: Table) -> Iterator[Move]:
        yield BeginTurn()
        for move in opening_moves(self.turn, self.index == 0, table):
            if isinstance(move, Together):
                move = Together(tuple(self._with_aims(each, aimed, table) for each in move.moves))
            yield move
        if table.position.winners is None:
            plays = listed_plays(self.turn, table, table.position.active)
            yield from preparations(self.turn, table, plays)
            self.others = {name: listed for name, listed in plays.items() if name != self.player}

    def _with_aims(self, move: Move, aimed: Draw | None, table: Table) -> Move:
        """Where a round opens and the board does not aim the player's Automatic powers, each way is tried."""
        if not isinstance(move, Draw) or move.player != self.player or move.aims:
            return move
        if aimed:
            return move._replace(aims=aimed.aims)
        self._aims = [each for each in GAME.moves(table, self.player) if isinstance(each, Draw) and each.aims]
        return move

    def _note_unseen_cards(self) -> None:
        hand = self.table.position.players[self.player].hand
        if not hand.counted:
            self.notes.append(
                f"{self.player}'s hand is not given, so only cards that the turn names are tried."
            )
        elif unseen := hand.cards.count(None):
            cards = plural(unseen, "card that is", "cards that are")
            self.notes.append(f"{self.player} holds {cards} not named, and so tried only to pay a cost.")

    def _show_named_cards(self, table: Table) -> None:
        """A hand that is not known holds at least the combat cards that the turn has the player play."""
        player = table.position.players[self.player]
        if not player.hand.has_unknown:
            return
        (plays,) = listed_plays(self._written, table, [self.player]).values()
        names = [play.name for play in plays if play.name.card not in (*BASIC_ACTIONS, UNNAMED)]
        items = [item_of(table.cards, name, ()) for name in names if name.card or name.figures]
        cards = list(player.hand.cards if player.hand.counted else [None] * (len(items) + _SPARE_CARDS))
        if player.hand_at_most is not None:
            del cards[player.hand_at_most :]
        if not (player.hand.counted or items):
            player.early_half = False  # For all that the board shows, the player is exhausted.
        held = list(player.hand.known)
        for item in items:
            if twin := next((each for each in held if each.key == item.key), None):
                held.remove(twin)
            elif item.card.is_combat and None in cards:
                cards[cards.index(None)] = item
        player.hand = Pile(tuple(cards), gone=player.hand.gone)

    @property
    def obstacle(self) -> str:
        """Why the player has no action to choose, if so."""
        position = self.table.position
        if fouls := self.table.ledger.fouls:
            return f"No line can be played. Foul: {fouls[0].message}."
        if position.winners is not None:
            return "The game is over."
        return "" if self.player in position.active else f"{self.player} has dropped out."

    def turn_with(self, moves: Sequence[Chosen]) -> Data:
        """The turn's table, with these moves in it."""
        turn = dict(self._kept)
        for key, value in turn_data(moves).items():
            turn[key] = [*turn.get(key, ()), *value] if isinstance(value, list) else turn.get(key, {}) | value
        return turn

    def board_with(self, turns: Sequence[Data]) -> loaded.Board:
        board = self.given
        for index, turn in enumerate(turns, self.index):
            board = board.with_turn(index, turn)
        return board

    def replayed(self, turns: Sequence[Data]) -> Iterator[Table]:
        """The table after each of these turns, played as `resolve` would."""
        spec, table = self.board_with(turns).spec, self.before.copy()
        for index in range(self.index, len(spec.turn)):
            play_turn(GAME, spec, index, table)
            yield table
