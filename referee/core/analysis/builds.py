"""What `referee build` is asked, and its result."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from referee.core import limits
from referee.core.boards.verdict import Verdict
from referee.core.text.words import Data, Question


class BuildRequest(NamedTuple):
    pool: str
    """The cards, as typed."""
    question: Question
    """The play and its target."""
    top: int = 5
    drew_from: Sequence[str] = ()
    seconds: float | None = None
    watch: Callable[[float], None] | None = None


class Fighter(NamedTuple):
    keys: Data
    """Its table on a board: `equipped`, and any other key."""
    text: str
    damage: int
    defence: int
    unused: list[str]
    """Each copy."""
    notes: list[str]
    play: list[Data] | None = None
    """As on a board, where it must say which copy of a card it means."""


class Builds(NamedTuple):
    summary: str
    fighters: list[Fighter]
    """Best first."""
    searched: int
    cut_short: bool
    """Whether the search reached its limit before it was sure of the best."""
    verdict: Verdict | None
    """On the best fighter's play."""
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": limits.FORMAT,
            "summary": self.summary,
            "searched": self.searched,
            "cut_short": self.cut_short,
            "notes": self.notes,
            "builds": [
                each.keys
                | {"damage": each.damage, "defence": each.defence, "unused": each.unused, "notes": each.notes}
                | ({"play": each.play} if each.play else {})
                for each in self.fighters
            ],
            "verdict": self.verdict.to_dict() if self.verdict else None,
        }
