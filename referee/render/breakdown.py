"""The wording of a step's rows, shared by the text and Markdown formats."""

from itertools import groupby
from typing import NamedTuple

from referee.core.boards.verdict import Alternative, Decided, Verdict
from referee.core.engine.ledger import Line, NotChecked, Step


class Row(NamedTuple):
    label: str
    amount: str
    sources: list[str]
    section: str
    """Where the rulebook has this row's rule, if that is not where it has the step's."""


def signed(amount: int, plus: str = "+") -> str:
    return f"−{-amount}" if amount < 0 else f"{plus}{amount}"


def starred(text: str, inferred: bool) -> str:
    return f"{text}*" if inferred else text


def heading(step: Step) -> str:
    text = ": ".join(part for part in (step.actor, step.title) if part)
    return f"{text} → {step.target}" if step.target else text


def rows(step: Step) -> list[Row]:
    """A row for each run of counted lines of one group."""
    found: list[Row] = []
    for label, group in groupby((line for line in step.lines if line.counted), lambda line: line.group):
        lines = list(group)
        amount = signed(sum(line.amount for line in lines), "+" if found and step.label else "")
        sections = {line.rule.section for line in lines} - {step.rule.section}
        sources = [_source(line, alone=len(lines) == 1) for line in lines]
        found.append(Row(label, amount, sources, sections.pop() if len(sections) == 1 else ""))
    return found


def _source(line: Line, alone: bool) -> str:
    if alone:
        return starred(line.source, line.inferred) + (f": {line.reason}" if line.reason else "")
    text = starred(f"{line.source} {signed(line.amount, '')}", line.inferred)
    return f"{text} ({line.reason})" if line.reason else text


def not_counted(step: Step) -> list[str]:
    return [
        f"{line.source}{' ' + signed(line.amount) if line.amount else ''} ({line.reason})"
        for line in step.lines
        if not line.counted
    ]


def has_inferred(steps: list[Step]) -> bool:
    return any(line.inferred for step in steps for line in step.lines) or any(
        note.inferred for step in steps for note in step.notes
    )


def all_steps(verdict: Verdict) -> list[Step]:
    return [*verdict.setup, *(step for turn in verdict.turns for step in turn.steps)]


def other_reading(decided: Decided, other: Alternative) -> str:
    result = f"needs {other.needs}" if other.needs else f"gives {other.changes}"
    return f'{decided.ruling.id} = "{other.reading}" {result}'


def unchecked(not_checked: list[NotChecked]) -> str:
    """The rules that were not checked, each with the keys that would let it be."""
    needs: dict[str, list[str]] = {}
    for each in not_checked:
        needs.setdefault(each.rule.id, []).append(
            f"{each.lacks} in {each.needs}" if each.lacks else each.needs
        )
    return "; ".join(
        f"{rule} (needs {', '.join(keys)})" if any(keys) else f"{rule} (the rulebook sets none)"
        for rule, keys in needs.items()
    )


INFERRED = "* inferred, not printed: `referee cards NAME` says from what"
