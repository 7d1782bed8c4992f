"""The result of `referee best`, for any game."""

from typing import Any, NamedTuple

from referee.core import limits
from referee.core.boards.verdict import Verdict


class Choice(NamedTuple):
    """One legal line of play."""

    text: str
    """The line in words."""
    result: str
    """What it achieves, in a few words."""
    damage: int
    spends: list[str]
    play: Any
    """TOML data that can be pasted into a board."""
    paste: str
    """The same as lines of TOML, with their keys."""
    facts: dict[str, Any]
    """The game's further JSON keys."""
    against: list[tuple[str, int]] = []  # noqa: RUF012
    """Where the opponent's play is open: each reply, and the damage that the line deals against it."""


class Best(NamedTuple):
    player: str
    summary: str
    lines: list[Choice]
    """Best first."""
    searched: int
    verdict: Verdict | None
    """The verdict on the board with the best line played."""
    notes: list[str]
    """What the search left out, and why."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": limits.FORMAT,
            "player": self.player,
            "summary": self.summary,
            "searched": self.searched,
            "notes": self.notes,
            "lines": [
                {"text": line.text, "damage": line.damage, "spends": line.spends, "play": line.play}
                | line.facts
                | ({"against": dict(line.against)} if line.against else {})
                for line in self.lines
            ],
            "verdict": self.verdict.to_dict() if self.verdict else None,
        }
