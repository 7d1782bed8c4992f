"""What a player can do. The comment on each names the decisions that take it.

A card that a move names may be new to the position: it then turns out to be one of an area's unknown cards.
"""

from dataclasses import dataclass

from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect

Payment = tuple[tuple[str, int], ...]
"""Colors of energy, or "markers", that must be part of a payment."""


@dataclass(frozen=True, slots=True)
class Pass:
    """Any decision that may be declined: no charge, no more actions, no block, no more picks."""


@dataclass(frozen=True, slots=True)
class StartTurn:
    """At "start"."""

    number: int | None = None
    charge_phase: bool = True
    """False for a board that starts in the Main Phase."""


@dataclass(frozen=True, slots=True)
class Charge:
    """At "charge": put a card from the hand in energy."""

    card: Piece


@dataclass(frozen=True, slots=True)
class Play:
    """At "main", "offense" or "defense": a card from the hand. An Extra says which skill."""

    card: Piece
    skill: int = 0
    pay: Payment = ()


@dataclass(frozen=True, slots=True)
class Activate:
    """At "main", "offense" or "defense": a skill of a card in play."""

    card: Piece
    skill: int
    pay: Payment = ()


@dataclass(frozen=True, slots=True)
class Awaken:
    """At "main", "offense" or "defense"."""

    pay: Payment = ()


@dataclass(frozen=True, slots=True)
class Attack:
    """At "main"."""

    card: Piece
    target: Piece


@dataclass(frozen=True, slots=True)
class Block:
    """At "block"."""

    card: Piece


@dataclass(frozen=True, slots=True)
class Combo:
    """At "offense" or "defense": a card from the hand or the Battle Area."""

    card: Piece


@dataclass(frozen=True, slots=True)
class Resolve:
    """At "order": the card whose trigger goes next."""

    card: Piece


@dataclass(frozen=True, slots=True)
class Pay:
    """At "pay": pay a triggered skill's cost."""

    pay: Payment = ()


@dataclass(frozen=True, slots=True)
class Pick:
    """At "pick" or "arrange": one card. An `Unseen` one stands for a card of life or energy."""

    card: Piece
    area: str = ""
    """Where a card that is new to the position is."""


@dataclass(frozen=True, slots=True)
class Select:
    """At "option", the number of one, from "1". At "place", a place."""

    word: str


@dataclass(frozen=True, slots=True)
class Unsaid:
    """At "option", "place" or "arrange": the board does not say. No player has this move."""


@dataclass(frozen=True, slots=True)
class State:
    """Effects that the players state: at "unread" for that skill, or else between other moves."""

    player: str
    effects: tuple[Effect, ...]
    source: Piece | None = None


@dataclass(frozen=True, slots=True)
class Adjust:
    """Between other moves: what a card did that the referee cannot express."""

    player: str
    because: str
    amounts: tuple[tuple[str, int], ...] = ()
    """Changes to "life", "hand", "deck", "energy" and "markers"."""
    power: tuple[Piece, int] | None = None
    cards: tuple[tuple[str, Piece], ...] = ()
    """Cards in play, each after "ko", "rest" or "ready"."""


Move = (
    Pass | StartTurn | Charge | Play | Activate | Awaken | Attack | Block | Combo
    | Resolve | Pay | Pick | Select | Unsaid | State | Adjust
)  # fmt: skip
PASS, UNSAID = Pass(), Unsaid()
