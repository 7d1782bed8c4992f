"""The moves, in the order in which a turn makes them."""

from dataclasses import dataclass
from typing import Literal

from referee.core.engine.spread import Spread
from referee.games.cards_and_dragons.engine.pieces import Drawn, Pieces

Faces = tuple[tuple[str, tuple[int, ...]], ...]
"""Each roller's name, and the natural faces in the order of the weapons."""


@dataclass(frozen=True)
class StartTurn:
    player: str


@dataclass(frozen=True)
class Equip:
    card: str
    on: str | None = None
    """The weapon that takes an enchantment."""


@dataclass(frozen=True)
class Store:
    card: str


@dataclass(frozen=True)
class Sell:
    card: str


@dataclass(frozen=True)
class Buy:
    cards: Pieces


@dataclass(frozen=True)
class Draw:
    card: Drawn | None = None
    """None for a draw that nobody has told the referee about."""
    claims_protection: bool = False
    """Whether the player draws again, on the strength of a card that the board may have left out."""


@dataclass(frozen=True)
class FightRoll:
    faces: Faces
    damage: Spread | None = None
    """Where some dice are not given: the totals that this roll stands for, which all kill or all fail."""


@dataclass(frozen=True)
class Challenge:
    opponent: str


@dataclass(frozen=True)
class BoutRoll:
    faces: Faces


@dataclass(frozen=True)
class DuelResult:
    """The rest of a duel at once, where its dice are not all given."""

    won: bool
    bouts: tuple[Faces, ...] = ()
    """What is known of the coming bouts."""


@dataclass(frozen=True)
class ToldResult:
    """How a fight or a duel ended, from players who have not kept its dice."""

    won: bool


@dataclass(frozen=True)
class TakeSpoils:
    loot: tuple[tuple[str, Pieces], ...] = ()
    """What each player's share turns out to be, where that is told."""


@dataclass(frozen=True)
class EndTurn:
    pass


# The last two are for cards that the referee cannot express. They are always accepted, and never listed.


@dataclass(frozen=True)
class AdjustDamage:
    player: str
    roll: Literal["fight", "epic", "duel"]
    amount: int
    because: str


@dataclass(frozen=True)
class AdjustPlayer:
    player: str
    because: str
    rank: int = 0
    misses_turns: int = 0
    loses: tuple[str, ...] = ()
    gains: Pieces = ()


Organize = Equip | Store | Sell | Buy
Roll = FightRoll | BoutRoll | DuelResult | ToldResult
Move = StartTurn | Organize | Draw | Roll | Challenge | TakeSpoils | EndTurn | AdjustDamage | AdjustPlayer
