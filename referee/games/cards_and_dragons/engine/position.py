"""The game as it stands, and how far the turn has got."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from referee.core.engine import position
from referee.core.engine.spread import Spread
from referee.games.cards_and_dragons.engine.moves import AdjustDamage
from referee.games.cards_and_dragons.engine.pieces import Drawn, Kit
from referee.games.cards_and_dragons.rules import TOP_RANK
from referee.games.cards_and_dragons.schema.cards import Card

Stage = Literal["turn", "organize", "draw", "fight", "spoils", "duel", "organize-again"]
"""What is awaited. At "spoils" the player takes them, or first goes on to an Epic monster or a duel."""


class Player(NamedTuple):
    class_: str | None
    rank: int
    kit: Kit
    place: int = 0
    """At rank 4, the finishing place. It is 0 where the board does not say."""
    beaten: str | None = None
    misses_turns: int = 0


class Fight(NamedTuple):
    damage: int | Spread | None
    """Where the dice are left out, the totals that lead to this result. None if only the result was told."""
    health: int | None
    killed: bool


@dataclass
class CurrentTurn:
    """The turn in progress or, between turns, the one just played. Every value is immutable."""

    player: str = ""
    rank: int = 0
    """The rank at which the player began the turn."""
    organized: bool = False
    """Whether this organizing step has had a move."""
    has_drawn: bool = False
    drawn: tuple[Drawn, ...] = ()
    kills: tuple[Drawn, ...] = ()
    stopped_by: Drawn | None = None
    """The curse or trap that struck, or the monster that survived."""
    opponent: str | None = None
    bouts: int = 0
    score: tuple[int, int] = (0, 0)
    """The bouts that the challenger has won and lost."""
    duel_won: bool | None = None
    penalized: frozenset[str] | None = None
    gains: frozenset[tuple[str, str, int]] = frozenset()
    """Each player's count of "treasures" and of "weapons", where the monsters say what they pay."""
    adjustments: tuple[AdjustDamage, ...] = ()
    adjustments_used: frozenset[AdjustDamage] = frozenset()


@dataclass
class Position:
    players: dict[str, Player]
    order: tuple[str, ...] = ()
    """The order of play, from the player whose turn comes next. Empty where it is not known."""
    yet_to_open: frozenset[str] = frozenset()
    """In a new game, those who may still take the opening turn, in which nobody draws."""
    last_fight: Fight | None = None
    stage: Stage = "turn"
    turn: CurrentTurn = field(default_factory=CurrentTurn)
    dice_work: int = 0
    """What adding up unrolled dice has cost so far. It only bounds `odds`, and so is no part of the key."""

    def copy(self) -> "Position":
        turn = CurrentTurn(**vars(self.turn))
        return Position(
            dict(self.players),
            self.order,
            self.yet_to_open,
            self.last_fight,
            self.stage,
            turn,
            self.dice_work,
        )

    def key(self) -> Hashable:
        players = frozenset(self.players.items())
        return (players, self.order, self.yet_to_open, self.last_fight, self.stage, *vars(self.turn).values())

    def playing(self) -> list[str]:
        return [name for name, player in self.players.items() if player.rank < TOP_RANK]

    def places(self) -> dict[str, int]:
        return {name: player.place for name, player in self.players.items() if player.rank == TOP_RANK}

    def set_kit(self, name: str, kit: Kit) -> None:
        self.players[name] = self.players[name]._replace(kit=kit)

    def set_rank(self, name: str, rank: int) -> None:
        """For a player who has not finished."""
        player = self.players[name]
        place = len(self.places()) + 1 if rank == TOP_RANK else 0
        beaten = player.beaten if rank >= player.rank else None
        self.players[name] = player._replace(rank=rank, place=place, beaten=beaten)


Table = position.Table[Position, Card]


def turn_key(table: Table, *keys: str | int) -> tuple[str | int, ...]:
    """A key in the `[[turn]]` that is being played, for saying what the board lacks."""
    return (*table.at[:2], *keys)
