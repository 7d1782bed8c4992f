"""A card's power, cost and keywords as they stand."""

from typing import NamedTuple

from referee.core.engine.ledger import Step
from referee.games.fusion_world import rules
from referee.games.fusion_world.state import Doubt, Mod, Objection, Piece, State

_FAR = 10**18


class Span(NamedTuple):
    """The least and the most that a figure can be. They differ only where there is a doubt."""

    low: int
    high: int
    doubt: Doubt | None = None

    @classmethod
    def open(cls, doubt: Doubt, low: int = 0) -> "Span":
        return cls(low, _FAR, doubt)

    def exact(self) -> int:
        if self.doubt and self.low != self.high:
            raise self.doubt.error()
        return self.low

    def outside(self, least: int | None, most: int | None, what: str) -> Objection:
        if least is not None and self.high < least:
            return f"{what} is {self.high}, not {least} or more"
        if most is not None and self.low > most:
            return f"{what} is {self.low}, " + (f"not {most} or less" if most else "not 0")
        if self.doubt and (
            (least is not None and self.low < least) or (most is not None and self.high > most)
        ):
            return self.doubt
        return ""


def mods(state: State, piece: Piece, *kinds: str) -> list[Mod]:
    return [mod for mod in piece.standing + piece.mods if mod.kind in kinds and mod.first <= state.clock]


def _span(piece: Piece, figure: str, printed: int | None, changes: list[Mod]) -> Span:
    low, high, doubt = Span.open(piece.lacks(figure), 1) if printed is None else Span(printed, printed)
    for mod in changes:
        amount = int(mod.value)
        low += min(amount, 0) if mod.doubt else amount
        high += max(amount, 0) if mod.doubt else amount
        doubt = doubt or mod.doubt
    return Span(low, high, doubt)


def power(state: State, piece: Piece) -> Span:
    return _span(piece, "power", piece.side.power, mods(state, piece, "power", "combined"))


def cost(state: State, piece: Piece) -> Span:
    if piece.card.cost is None:
        return Span.open(piece.lacks("cost"))
    low, high, doubt = _span(piece, "cost", piece.card.cost, mods(state, piece, "cost"))
    return Span(max(low, 0), max(high, 0), doubt)


def write_power(state: State, piece: Piece, step: Step) -> int:
    """Put each source of a card's power on a line of `step`, and return their total."""
    power(state, piece).exact()
    step.add("Printed", piece.side.power or 0, f"{piece}, awakened" if piece.awakened else str(piece))
    for mod in mods(state, piece, "power"):
        step.add("Skills", int(mod.value), mod.source)
    for mod in mods(state, piece, "combined"):
        step.add("Combos", int(mod.value), mod.source, rules.POWER)
    for mod, reason in piece.idle:
        step.skip(mod.source, reason, int(mod.value), rules.CONDITION)
    return step.total


def _granted(state: State, piece: Piece, kind: str, values: tuple[str, ...]) -> str:
    found = [mod for mod in mods(state, piece, kind) if mod.value in values]
    for mod in found:
        if not mod.doubt:
            return mod.source
    if found and found[0].doubt:
        raise found[0].doubt.error()
    return ""


def has(state: State, piece: Piece, keyword: str) -> bool:
    return keyword in piece.side.keywords or bool(_granted(state, piece, "gain", (keyword,)))


def forbidden(state: State, piece: Piece, *bans: str) -> str:
    """The skill that forbids any of these to a card, if one does."""
    return _granted(state, piece, "cannot", bans)
