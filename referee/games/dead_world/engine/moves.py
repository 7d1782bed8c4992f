"""What the players and the dice can do. What a card prints is a `schema.cards.Move`."""

from typing import Literal, NamedTuple

from referee.games.dead_world.engine.pieces import Piece
from referee.games.dead_world.schema.cards import Energy

Ref = tuple[str, str]
"""A character or an animal: whose mat it is on, and its label there."""


class ChooseDice(NamedTuple):
    """How many dice a player takes for the Skirmish."""

    player: str
    dice: int


class SkirmishRoll(NamedTuple):
    attacker: str
    totals: tuple[tuple[int, int], ...] = ()
    """Those that are known, in the order of the seats: the ties, then the deciding pair."""


class StartTurn(NamedTuple):
    """The Reset and Draw phases. `player` is empty for the opponent of a board's only mat."""

    player: str
    number: int | None = None
    """Which turn it is, where the position does not know."""


class PlayCard(NamedTuple):
    piece: Piece
    on: str | None = None
    to: str | None = None
    label: str | None = None


class Attack(NamedTuple):
    actor: str
    target: Ref | None
    """None is the enemy Leader."""
    move: str | None = None


class Defend(NamedTuple):
    move: str | None = None


class Decline(NamedTuple):
    """The target neither blocks nor counters."""


class Use(NamedTuple):
    actor: str
    move: str | None = None
    target: str | None = None
    to: str | None = None
    cards: tuple[str, ...] | None = None


class ChangeSpot(NamedTuple):
    actor: str
    to: str


class Gather(NamedTuple):
    actor: str
    how: Literal["fish", "chop", "loot"]
    cost: Energy | None = None
    directly: bool = False


class Take(NamedTuple):
    """The card that gathering gains."""

    piece: Piece


class Build(NamedTuple):
    structure: str
    to: str | None
    cost: Energy | None = None


class Burn(NamedTuple):
    food: str
    target: str


class Roll(NamedTuple):
    """One die: its face, or with none, only whether it was low enough."""

    face: int | None
    success: bool = False


class EndTurn(NamedTuple):
    """The End phase."""


class Adjust(NamedTuple):
    """What a card did that the rules cannot express. It is never among the legal moves."""

    player: str
    unit: Ref | None
    because: str
    damage: int = 0
    heal: int = 0
    speed: int = 0
    bleeding: bool | None = None
    knocked_out: bool | None = None
    energy: Energy | None = None
    draw: int = 0
    gains: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()
    wins: bool = False


Action = Attack | Use | ChangeSpot | Gather | Build | Burn
Answer = Defend | Decline | Roll | Take
AnyMove = ChooseDice | SkirmishRoll | StartTurn | PlayCard | Action | Answer | EndTurn | Adjust
