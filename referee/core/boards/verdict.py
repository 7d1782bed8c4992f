"""The verdict: the one value from which every format is rendered."""

from typing import Any, NamedTuple

from referee.core import limits
from referee.core.boards.rulings import Decided
from referee.core.engine.ledger import Foul, Ledger, NotChecked, Outcome, Step, TurnRecord


class Verdict(NamedTuple):
    game: str
    game_name: str
    title: str
    summary: str
    outcome: Outcome
    setup: list[Step]
    turns: list[TurnRecord]
    fouls: list[Foul]
    not_checked: list[NotChecked]
    rulings: list[Decided]
    is_typed: bool = False
    """Whether it answers typed words, whose asker has no board to add a key to."""

    @classmethod
    def of(cls, game: str, game_name: str, title: str, ledger: Ledger, rulings: list[Decided]) -> "Verdict":
        record = (ledger.setup, ledger.turns, ledger.fouls, ledger.not_checked)
        return cls(game, game_name, title, ledger.summary, ledger.outcome, *record, rulings)

    @property
    def legal(self) -> bool:
        return not self.fouls

    @property
    def is_numbered(self) -> bool:
        """Whether a reader needs telling which turn is meant."""
        return any(turn.number > 1 for turn in self.turns)

    def of_turn(self, number: int) -> "Verdict":
        """The part about one turn that was played."""
        (turn,) = (turn for turn in self.turns if turn.number == number)
        rulings = [decided.in_turn(number) for decided in self.rulings]
        return self._replace(
            summary=turn.summary,
            outcome=turn.outcome,
            setup=[],
            turns=[turn],
            fouls=[foul for foul in self.fouls if foul.turn == number],
            rulings=[decided for decided in rulings if decided.alternatives],
        )

    def to_dict(self) -> dict[str, Any]:
        """The verdict as JSON data."""
        return {
            "format": limits.FORMAT,
            "game": self.game,
            "title": self.title,
            "summary": self.summary,
            "outcome": self.outcome,
            "setup": [_step(step) for step in self.setup],
            "turns": [
                {
                    "number": turn.number,
                    "summary": turn.summary,
                    "outcome": turn.outcome,
                    "steps": [_step(s) for s in turn.steps],
                }
                for turn in self.turns
            ],
            "fouls": [foul.to_dict() for foul in self.fouls],
            "rulings": [_decided(decided) for decided in self.rulings],
            "not_checked": [each.to_dict() for each in self.not_checked],
        }


def _decided(decided: Decided) -> dict[str, Any]:
    return {
        "id": decided.ruling.id,
        "reading": decided.reading,
        "turn": decided.turn or None,
        "alternatives": [
            {"reading": other.reading, "needs": other.needs}
            if other.outcome is None
            else {"reading": other.reading, "outcome": other.outcome}
            for other in decided.alternatives
        ],
    }


def _step(step: Step) -> dict[str, Any]:
    return {
        "phase": step.phase,
        "actor": step.actor,
        "target": step.target or None,
        "title": step.title,
        "rule": step.rule.id,
        "label": step.label,
        "total": step.total,
        "lines": [line._asdict() | {"rule": line.rule.id} for line in step.lines],
        "notes": [note._asdict() for note in step.notes],
    }
