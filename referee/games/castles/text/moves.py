"""Moves as a board writes them, and as a player types them."""

from typing import Any

from referee.games.castles.engine.moves import Dismiss, Invoke, MoveUnit, Play
from referee.games.castles.engine.pieces import CASTLE, NONE


def as_action(move: Play) -> Any:
    """An entry of `play.NAME`."""
    if isinstance(move, MoveUnit):
        return {"move": move.unit, "to": move.zone}
    if isinstance(move, Dismiss):
        return {"dismiss": move.card}
    card = move.card.id or move.card.card.name or move.card.card.written()
    action = {"invoke": card, "to": move.zone, "target": move.target, "owner": move.owner}
    given = {key: value for key, value in action.items() if value is not None}
    return card if len(given) == 1 and isinstance(card, str) else given


def play_in_words(move: Play) -> str:
    if isinstance(move, Invoke):
        zone = f" to {move.zone}" if move.zone else ""
        return f"invoke {move.card.label}{zone}" + (
            f" at {move.owner}'s {move.target}" if move.target else ""
        )
    return f"move {move.unit} to {move.zone}" if isinstance(move, MoveUnit) else f"dismiss {move.card}"


def target_in_words(name: str) -> str:
    return {CASTLE: "the castle", NONE: "no target"}.get(name, name)
