"""What can be done in a position. Cards on the field are named as a player would name them."""

from dataclasses import dataclass

from referee.games.castles.engine.pieces import Piece


@dataclass(frozen=True, slots=True)
class Invoke:
    player: str
    card: Piece
    zone: str | None = None
    target: str | None = None
    owner: str | None = None
    """Whose card `target` is."""


@dataclass(frozen=True, slots=True)
class MoveUnit:
    player: str
    unit: str
    zone: str
    owner: str | None = None


@dataclass(frozen=True, slots=True)
class Dismiss:
    player: str
    card: str
    owner: str | None = None


@dataclass(frozen=True, slots=True)
class EndPhase:
    """The player has finished invoking."""

    player: str


@dataclass(frozen=True, slots=True)
class Target:
    """What a champion hits in one pass: a support, `CASTLE`, or `NONE`."""

    player: str
    name: str


@dataclass(frozen=True, slots=True)
class Coin:
    """Who is the attacker now."""

    player: str


@dataclass(frozen=True, slots=True)
class Draw:
    player: str
    cards: tuple[Piece | None, ...] | None = None
    """All that are drawn, with None for one that is not named. Left out, they all stay unseen."""


@dataclass(frozen=True, slots=True)
class Look:
    """How many copies of a card there turn out to be in each of a player's `unseen`."""

    player: str
    key: str
    copies: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Adjust:
    """What a card did that the referee cannot express. It is never listed as a legal move."""

    player: str
    because: str
    to: str | None
    damage: int
    attack: int
    defence: int
    destroy: bool
    magic: int
    hand: int
    at_end: bool
    more: bool = False
    """Whether another happens at the same moment, so that a fallen castle does not yet end the game."""


Play = Invoke | MoveUnit | Dismiss
Move = Play | EndPhase | Target | Coin | Draw | Look | Adjust
