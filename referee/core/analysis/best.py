"""What `referee best` is asked, and its result, for any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from referee.core import limits
from referee.core.boards.verdict import Verdict
from referee.core.engine.search import Budget

UNKNOWN_COMBO = 10_000
CUT_SHORT = "The search was cut short, so a better line may exist. --seconds gives it longer."


class Request(NamedTuple):
    player: str
    next_turn: bool = False
    """Start from the position after the board's last turn, and not within that turn."""
    whole_round: bool = False
    lethal: bool = False
    unknown_combo: int | None = None
    """The combo power of each card that the defender holds unseen, where `UNKNOWN_COMBO` is not wanted."""
    seconds: float | None = None
    """How long the search may take, where the game's own limit is not wanted."""
    watch: Callable[[float], None] | None = None
    top: int | None = None
    """How many lines are to be shown. A search may save itself the rest."""

    def budget(self, usual_seconds: float) -> Budget:
        return Budget(usual_seconds if self.seconds is None else self.seconds, self.watch)


class Reply(NamedTuple):
    """What a line deals against the best reply that opens in one way, and the lead that it leaves."""

    title: str
    damage: int
    lead: int


class WorstReply(NamedTuple):
    """The opponent's whole turn that leaves the least lead."""

    player: str
    text: str
    turns: Sequence[Mapping[str, Any]]
    """As a line's, with the reply in them."""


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
    against: Sequence[Reply] = ()
    """Where the opponent's play is open: how the line fares against each reply."""
    lead: int | None = None
    """How far ahead the player stands after it, at the least."""
    turns: Sequence[Mapping[str, Any]] = ()
    """The `[[turn]]` tables that replace the board's last, or follow it."""
    typed: Sequence[str] = ()
    """The lines that play it at the prompt."""
    worst_reply: WorstReply | None = None

    def to_dict(self) -> dict[str, Any]:
        data = {"text": self.text, "damage": self.damage, "spends": self.spends, "play": self.play}
        if self.lead is not None:
            data["lead"] = self.lead
        if self.turns:
            data["turns"] = list(self.turns)
        if self.against:
            data["against"] = {reply.title: reply.damage for reply in self.against}
            data["lead_against"] = {reply.title: reply.lead for reply in self.against}
        if self.worst_reply:
            data["worst_reply"] = self.worst_reply._asdict()
        return data | self.facts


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
    cut_short: bool = False
    """Whether the search reached its limit, so that a better line may exist."""
    safest: Choice | None = None
    """Where the opponent's play is open: the one of `lines` that can go least wrong."""
    facts: Mapping[str, Any] = {}
    """The game's further JSON keys, such as `lethal`: true, false, or None where the search was cut short."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": limits.FORMAT,
            "player": self.player,
            "summary": self.summary,
            "searched": self.searched,
            "cut_short": self.cut_short,
            **self.facts,
            "notes": self.notes,
            "lines": [line.to_dict() for line in self.lines],
            **({"safest": self.safest.to_dict()} if self.safest else {}),
            "verdict": self.verdict.to_dict() if self.verdict else None,
        }
