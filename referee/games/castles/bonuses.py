"""What equipment, supports, castles and mystics add to a card's figures."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.core.names import fold, quoted
from referee.games.castles.schema.cards import Power, Stat
from referee.games.castles.state import Match, Piece, Side


class Bonus(NamedTuple):
    source: str
    amount: int
    obstacle: str
    """Why it does not count. Empty if it does."""


class Aura(NamedTuple):
    """A lasting power, and the card in play that has it."""

    side: Side
    holder: Piece
    power: Power


def auras(match: Match, stat: Stat) -> list[Aura]:
    return [
        Aura(side, holder, power)
        for side in match.sides
        for holder in side.fielded()
        for power in holder.powers
        if getattr(power, stat) and power.time(holder.kind) != "invoked"
    ]


def reached(side: Side, holder: Piece, power: Power) -> list[Piece]:
    """The cards that a power of `side`'s reaches without a choice."""
    if power.reach == "self" and holder.kind in ("unit", "castle"):
        return [holder]
    owner = side.enemy if power.reach.startswith("enemy") else side
    if power.reach.endswith("castle"):
        return [owner.castle]
    if power.reach.endswith("supports"):
        return list(owner.units)
    return [owner.champion] if owner.champion else []


def wrong_faction(piece: Piece, power: Power, source: str) -> str:
    """Why a power passes `piece` by, if it does."""
    if power.faction and not piece.card.faction:
        raise piece.lacks("faction", f"{source} reaches {piece.label} only by faction", quoted(power.faction))
    if power.faction and fold(power.faction) != fold(piece.card.faction):
        return f"only for {power.faction}"
    return ""


def bonuses(piece: Piece, stat: Stat, lasting: list[Aura]) -> Iterator[Bonus]:
    for side, holder, power in lasting:
        if piece not in reached(side, holder, power):
            continue
        source = side.title(holder) if power.reach.startswith("enemy") else holder.label
        if power.when == "support" and holder not in side.units:
            obstacle = "works only from a unit zone"
        elif power.when == "champion" and holder in side.units:
            obstacle = "works only from the champion zone"
        else:
            obstacle = wrong_faction(piece, power, source)
        yield Bonus(source, getattr(power, stat), obstacle)
    for source, power in piece.boosts:
        if amount := getattr(power, stat):
            yield Bonus(source, amount, "")


def health(piece: Piece, lasting: list[Aura]) -> int | None:
    """Health with bonuses, below zero after an overkill. None if the board does not give it."""
    if piece.left is None or not lasting:
        return piece.left
    return piece.left + sum(each.amount for each in bonuses(piece, "health", lasting) if not each.obstacle)
