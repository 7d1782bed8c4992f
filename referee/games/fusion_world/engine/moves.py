"""What a player can do. The comment on each names the decisions that take it.

A card that a move names may be new to the position: it then turns out to be one of an area's unknown cards.
"""

from dataclasses import dataclass
from typing import dataclass_transform

from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect

Payment = tuple[tuple[str, int], ...]
"""Colors of energy, or "markers", that must be part of a payment."""


@dataclass_transform(frozen_default=True)
class _Move:
    """Its subclasses are dataclasses that share these methods. Generating them for each slows start-up."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


class Pass(_Move):
    """Any decision that may be declined: no charge, no more actions, no block, no more picks."""


class StartTurn(_Move):
    """At "start"."""

    number: int | None = None
    charge_phase: bool = True
    """False for a board that starts in the Main Phase."""


class Charge(_Move):
    """At "charge": put a card from the hand in energy."""

    card: Piece


class Play(_Move):
    """At "main", "offense" or "defense": a card from the hand. An Extra says which skill."""

    card: Piece
    skill: int = 0
    pay: Payment = ()


class Activate(_Move):
    """At "main", "offense" or "defense": a skill of a card in play."""

    card: Piece
    skill: int
    pay: Payment = ()


class Awaken(_Move):
    """At "main", "offense" or "defense"."""

    pay: Payment = ()


class Attack(_Move):
    """At "main"."""

    card: Piece
    target: Piece


class Block(_Move):
    """At "block"."""

    card: Piece


class Combo(_Move):
    """At "offense" or "defense": a card from the hand or the Battle Area."""

    card: Piece


class Resolve(_Move):
    """At "order": the card whose trigger goes next."""

    card: Piece


class Pay(_Move):
    """At "pay": pay a triggered skill's cost."""

    pay: Payment = ()


class Pick(_Move):
    """At "pick" or "arrange": one card. An `Unseen` one stands for a card of life or energy."""

    card: Piece
    area: str = ""
    """Where a card that is new to the position is."""


class Select(_Move):
    """At "option", the number of one, from "1". At "place", a place."""

    word: str


class Unsaid(_Move):
    """At "option", "place" or "arrange": the board does not say. No player has this move."""


class State(_Move):
    """Effects that the players state: at "unread" for that skill, or else between other moves."""

    player: str
    effects: tuple[Effect, ...]
    source: Piece | None = None


class Adjust(_Move):
    """Between other moves: what a card did that the referee cannot express."""

    player: str
    because: str
    amounts: tuple[tuple[str, int], ...] = ()
    """Changes to "life", "hand", "deck", "energy" and "markers"."""
    power: tuple[Piece, int] | None = None
    cards: tuple[tuple[str, Piece], ...] = ()
    """Cards in play, each after "ko", "rest" or "ready"."""


@dataclass(frozen=True, slots=True)
class Concede:
    """Between other moves, by either player. It is never listed."""

    player: str


Move = (
    Pass | StartTurn | Charge | Play | Activate | Awaken | Attack | Block | Combo
    | Resolve | Pay | Pick | Select | Unsaid | State | Adjust | Concede
)  # fmt: skip
PASS, UNSAID = Pass(), Unsaid()
