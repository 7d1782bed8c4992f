"""A card's power, cost and keywords as they stand."""

from collections.abc import Iterable
from typing import NamedTuple

from referee.games.fusion_world.engine.doubts import Doubt, Span, lacking
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Change

FOR_THE_BATTLE = -1
"""As a modifier's last turn: it ends with the battle."""


class Modifier(NamedTuple):
    """One change to a card or a player."""

    kind: str
    """A key of `Change`, or "combined" for combo power that has arrived."""
    value: int | str
    source: str
    first: int = 0
    last: int = FOR_THE_BATTLE
    doubt: Doubt | None = None
    terms: Change | None = None
    """Where it was written, for a ban's `once` and `by_card`, and for coverage."""


class Status(NamedTuple):
    """A card as it stands, or as it stood when it was chosen or left play."""

    piece: Piece
    modifiers: tuple[Modifier, ...] = ()
    rested: bool = False
    foe: Piece | None = None
    """The card that it is in a battle with."""


def _changed(printed: Span, modifiers: Iterable[Modifier], *kinds: str) -> Span:
    low, high, doubt = printed
    for each in modifiers:
        if each.kind in kinds:
            amount = int(each.value)
            low += min(amount, 0) if each.doubt else amount
            high += max(amount, 0) if each.doubt else amount
            doubt = doubt or each.doubt
    return Span(low, high, doubt)


def original_power(status: Status) -> Span:
    printed = status.piece.face.power
    span = Span.open(lacking(status.piece, "power"), 1) if printed is None else Span(printed, printed)
    for each in status.modifiers:
        if each.kind == "original_power":
            power = int(each.value)
            perhaps = Span(min(span.low, power), max(span.high, power), each.doubt)
            span = perhaps if each.doubt else Span(power, power)
    return span


def power(status: Status) -> Span:
    original = original_power(status)
    return _changed(original, status.modifiers, "power", "combined") if status.modifiers else original


def original_cost(status: Status) -> Span:
    printed = status.piece.card.cost
    return Span.open(lacking(status.piece, "cost")) if printed is None else Span(printed, printed)


def cost(status: Status) -> Span:
    original = original_cost(status)
    if original.doubt or not status.modifiers:
        return original
    orbs, modifiers = list(status.piece.card.specified), list(status.modifiers)
    for each in status.modifiers:
        for orb in str(each.value) if each.kind == "cut" else "":
            if orb in orbs:
                orbs.remove(orb)
                modifiers.append(each._replace(kind="cost", value=-1))
    low, high, doubt = _changed(original, modifiers, "cost")
    return Span(max(low, 0), max(high, 0), doubt)


def granted(modifiers: Iterable[Modifier], kind: str, *values: str) -> Modifier | None:
    """A modifier that gives one of these keywords, bans or permissions."""
    doubt = None
    for each in modifiers:
        if each.kind == kind and each.value in values:
            if not each.doubt:
                return each
            doubt = each.doubt
    if doubt:
        raise doubt.missing()
    return None


def has(status: Status, keyword: str) -> bool:
    return keyword in status.piece.face.keywords or granted(status.modifiers, "gain", keyword) is not None
