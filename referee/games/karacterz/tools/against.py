"""A turn as one player's choices: everyone else plays as the board lists."""

from collections.abc import Iterable

from referee.core.engine.ledger import FoulPlay, Outcome
from referee.core.engine.position import Decision, Engine
from referee.core.errors import BoardError
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.moves import Move, Play
from referee.games.karacterz.engine.position import ACTION, Position, Table
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.terms import BASIC_ACTIONS
from referee.games.karacterz.script.turns import Plays, next_move


class Against(Engine[Position, Move, Card]):
    """The game's own engine, with the others' moves made as they fall due."""

    def __init__(self, player: str, others: Plays) -> None:
        self.player, self.others = player, others
        self.left_out: dict[str, None] = {}
        """Why lines could not be played to the end."""

    def decision(self, position: Position) -> Decision | None:
        """None once the turn is over, or has been given up."""
        is_open = position.in_turn and self.player in position.waiting
        return Decision(position.decides, (self.player,)) if is_open else None

    def moves(self, table: Table, player: str) -> Iterable[Move]:
        return GAME.moves(table, player)

    def outcome(self, table: Table) -> Outcome:
        return GAME.outcome(table)

    def advance(self, table: Table, move: Move) -> None:
        """A line that cannot go on is left with its turn unfinished, and nobody to move."""
        try:
            GAME.advance(table, move)
            self._others_move(table)
        except FoulPlay as foul:
            table.position.waiting = ()
            if foul.player != self.player:
                self.left_out[f"lines after which {foul.player}'s listed plays are a foul"] = None
        except BoardError as error:
            table.position.waiting = ()
            self.left_out[error.headline.split(". ")[0].rstrip(".")] = None

    def _others_move(self, table: Table) -> None:
        position = table.position
        while position.in_turn and self.player not in position.waiting:
            name = position.waiting[0]
            GAME.advance(table, next_move(table, position.players[name], self.others[name]))


def opens_with(table: Table, name: str) -> list[Play]:
    """A player's legal first actions, with no card named to pay for a Full action."""
    assert table.position.decides == ACTION
    return [move for move in GAME.moves(table, name) if isinstance(move, Play) and not names_payer(move)]


def names_payer(play: Play) -> bool:
    return play.discard is not None and play.name.card in BASIC_ACTIONS
