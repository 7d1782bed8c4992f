"""The record that a game's rules write as they go. The breakdown is the calculation."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from referee.core.errors import Key
from referee.core.names import toml_key
from referee.core.rules import Rule

Outcome = dict[str, Any]
"""Plain JSON data: what `[expect]` is matched against."""

_new = tuple.__new__  # A third of the cost of a named tuple's own constructor, and rules write many lines.


class Line(NamedTuple):
    """One amount, with its source."""

    group: str
    """What kind of amount it is ("Magic", "Defend"). Neighbours of one group print as one row."""
    amount: int
    source: str
    rule: Rule
    reason: str = ""
    """Why it did not count, or how a counted amount came about."""
    inferred: bool = False
    counted: bool = True


def total_of(lines: Iterable[Line]) -> int:
    total = 0
    for line in lines:
        if line.counted:
            total += line.amount
    return total


class Step:
    """One thing that happened. Its total is the sum of its counted lines, and is never set."""

    __slots__ = ("actor", "label", "lines", "notes", "phase", "rule", "target", "title")

    def __init__(
        self, phase: str, actor: str, title: str, rule: Rule, target: str = "", label: str = "Damage"
    ) -> None:
        self.phase = phase
        self.actor = actor
        self.title = title
        self.rule = rule
        self.target = target
        self.label = label
        """What the total is called. With none, the total is not printed."""
        self.lines: list[Line] = []
        self.notes: list[Note] = []

    @property
    def total(self) -> int:
        return total_of(self.lines)

    def add(
        self,
        group: str,
        amount: int,
        source: str,
        rule: Rule | None = None,
        reason: str = "",
        inferred: bool = False,
    ) -> None:
        self.lines.append(_new(Line, (group, amount, source, rule or self.rule, reason, inferred, True)))

    def skip(self, source: str, reason: str, amount: int = 0, rule: Rule | None = None) -> None:
        """Record something that did not count, and why."""
        self.lines.append(_new(Line, ("", amount, source, rule or self.rule, reason, False, False)))

    def note(self, text: str, inferred: bool = False) -> None:
        """Record an effect that is no amount."""
        self.notes.append(_new(Note, (text, inferred)))


class Note(NamedTuple):
    text: str
    inferred: bool = False


class TurnRecord(NamedTuple):
    number: int
    steps: list[Step]
    outcome: Outcome
    summary: str


class Foul(NamedTuple):
    rule: Rule
    player: str
    message: str
    turn: int | None = None
    """Counted from 1. None for the set-up."""

    def to_dict(self) -> dict[str, Any]:
        return {"rule": self.rule.id, "player": self.player, "turn": self.turn, "message": self.message}


class FoulPlay(Exception):
    """Raised inside a game's rules to stop play at a foul. The loop that plays a board records it."""

    def __init__(self, rule: Rule, player: str, message: str) -> None:
        self.rule, self.player, self.message = rule, player, message


class NotChecked(NamedTuple):
    rule: Rule
    needs: str
    """The key that would let it be checked. Empty where none could."""
    lacks: str = ""
    """What that key must hold, where giving the key is not enough."""

    def to_dict(self) -> dict[str, Any]:
        return {"rule": self.rule.id, "needs": self.needs}


class Ledger:
    """Steps go to the set-up until the first turn opens.

    Set-up ends with `close(...)`; so does each turn.
    """

    def __init__(self) -> None:
        self.setup: list[Step] = []
        self.turns: list[TurnRecord] = []
        self.fouls: list[Foul] = []
        self.outcome: Outcome = {}
        self.outcome_at_start: Outcome = {}
        self.summary = ""
        self.steps = self.setup
        self.events: list[str] = []
        """What this turn's summary tells of."""
        self.exercised: set[int] = set()
        self.turn: int | None = None
        self._unchecked: dict[tuple[Rule, Key], str] = {}

    def continued(self) -> "Ledger":
        """An empty ledger for the same turn."""
        ledger = Ledger()
        ledger.turn, ledger.outcome = self.turn, self.outcome
        return ledger

    def gather(self, other: "Ledger") -> None:
        """Take in what no outcome tells of another way that play could go: fouls, rules and cards."""
        self.fouls += other.fouls
        self._unchecked |= other._unchecked
        self.exercised |= other.exercised

    def open_turn(self, number: int) -> None:
        self.turn = number
        self.steps, self.events = [], []

    def exercise(self, definition: object) -> None:
        """Note, for `check --coverage`, that a card or one of its powers took part in the game."""
        self.exercised.add(id(definition))

    def step(
        self, phase: str, actor: str, title: str, rule: Rule, target: str = "", label: str = "Damage"
    ) -> Step:
        step = Step(phase, actor, title, rule, target, label)
        self.steps.append(step)
        return step

    def foul(self, rule: Rule, player: str, message: str) -> None:
        self.fouls.append(Foul(rule, player, message, self.turn))

    def record(self, foul: FoulPlay) -> None:
        self.foul(foul.rule, foul.player, foul.message)

    def unchecked(self, rule: Rule, *needs: str | int, lacks: str = "") -> None:
        """Note that a rule went unchecked, and the key that the board would need for it."""
        self._unchecked[rule, needs] = lacks

    @property
    def not_checked(self) -> list[NotChecked]:
        return [NotChecked(rule, toml_key(*key), lacks) for (rule, key), lacks in self._unchecked.items()]

    def close(self, outcome: Outcome, summary: str) -> None:
        """End the set-up or a turn with the game's part of the outcome, and one sentence on it."""
        fouls = sorted({foul.rule.id for foul in self.fouls}) if self.fouls else []
        self.outcome = {"legal": not fouls, "fouls": fouls, **outcome}
        if fouls:
            more = f" (and {len(self.fouls) - 1} more)" if len(self.fouls) > 1 else ""
            summary = f"Foul: {self.fouls[0].message.rstrip('.')}{more}."
        self.summary = summary
        if self.turn:
            self.turns.append(TurnRecord(self.turn, self.steps, self.outcome, summary))
        else:
            self.outcome_at_start = self.outcome
