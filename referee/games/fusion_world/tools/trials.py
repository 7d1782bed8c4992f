"""Playing one line of a search through the resolver."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from referee.core.boards.board import Board
from referee.core.engine.dice import Dice
from referee.core.engine.ledger import Outcome
from referee.core.errors import BoardError
from referee.core.legacy import Table
from referee.core.rules import Readings
from referee.games.fusion_world.moves import combo_power
from referee.games.fusion_world.schema.board import FusionBoard, Move
from referee.games.fusion_world.setup import seat_of
from referee.games.fusion_world.state import Piece, Seat, State, Watcher
from referee.games.fusion_world.tools.options import Option
from referee.games.fusion_world.turns import play_board


class Line(NamedTuple):
    """A legal set of moves, and how the battle then ends."""

    options: tuple[Option, ...]
    succeeds: bool
    result: Outcome
    damage: int
    energy: int
    """All that the player has paid on the board."""
    combo: int
    """The player's combo power."""
    position: Hashable
    """The table as the player's step ends. None if the battle is over by then."""

    @property
    def spends(self) -> list[str]:
        return [card for option in self.options for card in option.spends]


class Trials:
    """A board's last battle, with one player's step left open."""

    def __init__(self, board: Board, player: str) -> None:
        assert isinstance(board.spec, FusionBoard)
        self.source, self.spec, self.player = board, board.spec, player
        last = len(self.spec.turn) - 1
        actions = self.spec.turn[last].action if self.spec.turn else []
        attacks = [index for index, action in enumerate(actions) if action.attack is not None]
        if not attacks:
            raise BoardError(
                ("turn", last) if self.spec.turn else (),
                'there is no battle to search. Add to the last turn:\n[[turn.action]]\nattack = "leader"\n'
                'target = "leader"',
            )
        self.at = ("turn", last, "action", attacks[-1])
        *self.before, self.attack = actions[: attacks[-1] + 1]
        self.attacking = self.spec.turn[last].player == player
        self.key = "offense" if self.attacking else "defense"
        self._moves: dict[str, Move] = {}

    def board(self, options: tuple[Option, ...]) -> Board:
        return self.source._replace(spec=self._spec(options))

    def _spec(self, options: tuple[Option, ...]) -> FusionBoard:
        """The board with these moves as the player's step, ending at that battle."""
        attack = self.attack.model_copy(
            update={self.key: [self._move(play) for option in options for play in option.plays]}
        )
        turn = self.spec.turn[-1].model_copy(update={"action": [*self.before, attack], "end": None})
        return self.spec.model_copy(update={"turn": [*self.spec.turn[:-1], turn]})

    def _move(self, play: dict[str, Any]) -> Move:
        if (text := repr(play)) not in self._moves:
            self._moves[text] = Move.model_validate(play)
        return self._moves[text]

    def play(self, options: tuple[Option, ...], watcher: Watcher) -> State:
        """`watcher` is told when the player's step ends."""

        def watch(state: State, seat: Seat) -> None:
            if seat.name == self.player and state.at == self.at:
                watcher(state, seat)

        table = Table(self.source.cards, Readings(self.source.readings), Dice())
        state: State = play_board(self._spec(options), table, watch).state
        return state

    def line(self, options: tuple[Option, ...]) -> Line | None:
        """None if the moves are a foul, or lose the game before the damage. Raises `BoardError`."""
        combo, position = 0, None

        def look(state: State, seat: Seat) -> None:
            nonlocal combo, position
            combo = sum(part for each in seat.areas["combo"].cards for part, _ in combo_power(state, each))
            position = combo, *_position(state)

        state = self.play(options, look)
        lost = bool(state.winners) and self.player not in state.winners
        if state.ledger.fouls or (lost and "power" not in state.result):
            return None
        # The resolver would let an unknown card stand in for one that the line has already spent.
        if any(at[: len(self.at) + 1] == (*self.at, self.key) for at in state.revealed):
            return None
        succeeds = not lost and (state.result["hit"] == self.attacking or bool(state.winners))
        energy = seat_of(state, self.player).energy_spent
        return Line(options, succeeds, state.result, state.last_damage, energy, combo, position)

    def shortfall(self, line: Line) -> int | None:
        """The power that a line lacks in the Damage Step, if it gets there. Below 0, it has some to spare."""
        if not (power := line.result.get("power")):
            return None
        lead: int = power["attacker"] - power["target"]
        return -lead if self.attacking else lead + 1


def _position(state: State) -> tuple[Hashable, ...]:
    seats = [
        (seat.life, seat.markers, seat.areas["hand"].size, *sorted((seat.energy or {}).items()))
        for seat in state.seats
    ]
    hands = [tuple(sorted(piece.key for piece in seat.areas["hand"].cards)) for seat in state.seats]
    return *seats, *hands, *map(_status, state.in_play)


def _status(piece: Piece) -> Hashable:
    power = sum(int(mod.value) for mod in piece.mods if mod.kind == "power")
    others = sorted((mod.kind, str(mod.value)) for mod in piece.mods if mod.kind != "power")
    return piece.key, piece.rested, piece.awakened, frozenset(piece.used), power, *others
