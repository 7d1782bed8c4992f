"""What a board does not say. It is an error only once the answer depends on it."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from referee.core.errors import Key, Missing
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.terms import EXAMPLE_CARD, EXAMPLE_LEADER

_FAR = 10**18
_EXAMPLES: dict[str, tuple[Literal["card", "figures", "number"], Any]] = {
    "leader": ("card", EXAMPLE_LEADER),
    "life": ("number", 8),
    "energy": ("figures", {"red": 4}),
    "energy_cards": ("card", [EXAMPLE_CARD]),
    "markers": ("number", 0),
    "hand": ("number", 5),
    "drop": ("number", 10),
    "deck": ("number", 30),
}


class Doubt(NamedTuple):
    """The makings of a `Missing`."""

    key: Key
    message: str
    kind: Literal["choice", "card", "figures", "number"]
    example: Any

    def missing(self) -> Missing:
        return Missing(self.key, self.message, self.kind, example=self.example)

    def __hash__(self) -> int:
        return hash(self.key)


Objection = str | Doubt
"""Why a test fails, or why it cannot be made. Empty when it passes."""


def untracked(player: str, key: str, what: str) -> Doubt:
    """For one of a player's keys that the board leaves out."""
    return Doubt(("players", player, key), f"{what} depends on {player}'s {key}", *_EXAMPLES[key])


def unseen(player: str, area: str, what: str) -> Doubt:
    """For an area whose cards matter, and not just their number."""
    key = "energy_cards" if area == "energy" else area
    message = f"{what} depends on which cards are in {player}'s {area}"
    return Doubt(("players", player, key), message, "card", [EXAMPLE_CARD, "4x ?"])


def lacking(piece: Piece, figure: str) -> Doubt:
    """For a figure that a card's definition leaves out."""
    side = ("awakened",) if piece.awakened and figure == "power" and not piece.inline else ()
    key = (*(piece.inline or ("cards", piece.key)), *side, figure)
    message = f"the {figure} of {piece} matters here"
    if figure == "color":
        return Doubt(key, message, "choice", "red")
    return Doubt(key, message, "number", 1 if figure == "cost" else 10000)


def first(objections: Iterable[Objection]) -> Objection:
    """The first test that fails. One that cannot be made matters only if none does."""
    doubt: Objection = ""
    for objection in objections:
        if isinstance(objection, Doubt):
            doubt = doubt or objection
        elif objection:
            return objection
    return doubt


def either(objections: Iterable[Objection]) -> Objection:
    """Passes if any test does."""
    return min(objections, key=lambda each: (bool(each), isinstance(each, str)))


def passes(objection: Objection) -> bool:
    """Whether a test passed, where the answer is needed now."""
    if isinstance(objection, Doubt):
        raise objection.missing()
    return not objection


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
            raise self.doubt.missing()
        return self.low

    def outside(self, least: int | None, most: int | None, what: str) -> Objection:
        if least is not None and self.high < least:
            return f"{what} is {self.high}, not {least} or more"
        if most is not None and self.low > most:
            return f"{what} is {self.low}, " + (f"not {most} or less" if most else "not 0")
        may_fail = (least is not None and self.low < least) or (most is not None and self.high > most)
        return self.doubt if self.doubt and may_fail else ""
