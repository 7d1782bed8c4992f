"""The wording of a step's rows, shared by the text and Markdown formats."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from referee.core.boards.changes import Change
from referee.core.boards.figures import figure_name, plain
from referee.core.boards.rulings import Alternative, Decided
from referee.core.boards.verdict import Verdict
from referee.core.engine.ledger import Foul, Line, NotChecked, Step, total_of
from referee.core.names import inline_toml, toml_key

_FIGURES = 3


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
    return ": ".join(part for part in (step.actor, action(step)) if part)


def action(step: Step) -> str:
    return f"{step.title} → {step.target}" if step.target else step.title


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


def title(verdict: Verdict) -> str:
    return f"{verdict.title} ({verdict.game_name})" if verdict.title else verdict.game_name


def sections(verdict: Verdict) -> list[tuple[str, list[Step]]]:
    """The set-up's steps and each turn's, with a label where one is needed."""
    turns = [(f"Turn {turn.number}" if verdict.is_numbered else "", turn.steps) for turn in verdict.turns]
    return [("", verdict.setup), *turns]


def total(step: Step) -> str:
    return signed(step.total, "") if step.lines and step.label else ""


def details(step: Step) -> list[list[str]]:
    """A step in brief: its amounts by group, why nothing counted if so, and each note."""
    amounts = []
    for label, group in groupby((line for line in step.lines if line.counted), lambda line: line.group):
        if amount := total_of(group):
            amounts.append(f"{label} {signed(amount, '')}")
    if amounts and step.label not in ("", "Damage"):
        amounts[0] = f"{step.label}: {amounts[0]}"
    if not amounts and (amounts := not_counted(step)):
        amounts[0] = f"not counted: {amounts[0]}"
    parts = [amounts, *([note.text] for note in step.notes)]
    return [part for part in parts if part]


def cited(foul: Foul) -> str:
    return f"{foul.message.rstrip('.')} ({foul.rule.section})."


def ruling_taken(decided: Decided, several_turns: bool) -> str:
    where = f" in turn {decided.turn}" if several_turns and decided.turn else ""
    return f'{decided.ruling.question} Read as "{decided.reading}"{where}.'


def other_reading(decided: Decided, other: Alternative) -> str:
    """As a board would set it, and with the outcome's own keys."""
    result = f"needs {other.needs}" if other.needs else f"gives {_dispute(decided, other, _as_key)}"
    return f'{decided.ruling.id} = "{other.reading}" {result}'


def ruling_in_words(decided: Decided, several_turns: bool) -> str:
    """A ruling with all its readings, for someone who will never see the board."""
    others = []
    for other in decided.alternatives:
        result = "no answer without more facts" if other.needs else _dispute(decided, other, _as_words)
        others.append(f'"{other.reading}" gives {result}.')
    return " ".join([ruling_taken(decided, several_turns), *others])


def _dispute(decided: Decided, other: Alternative, word: Callable[[Change], str]) -> str:
    turn, changes = next(iter(other.disputes.items()))
    if other.foul:
        text = f"a foul ({other.foul.message.rstrip('.')})"
    else:
        text = "; ".join(map(word, changes[:_FIGURES])) or "no such foul"
    if turn != decided.turn:
        text += f", in turn {turn}"
    if other.at_the_end and list(other.at_the_end) != changes:
        text += f"; at the end, {'; '.join(map(word, other.at_the_end[:_FIGURES]))}"
    return text


def _as_key(change: Change) -> str:
    key = toml_key(*change.key)
    given = f"no {key}" if change.new is None else f"{key} = {inline_toml(change.new)}"
    return given if change.old is None else f"{given}, not {inline_toml(change.old)}"


def _as_words(change: Change) -> str:
    what, owner = figure_name(change.key)
    given = f"no {what}" if change.new in (None, []) else f"{what} {plain(change.new)}"
    return f"{given}{owner}, not {plain(change.old)}"


def unchecked_ids(not_checked: list[NotChecked]) -> str:
    return ", ".join(dict.fromkeys(each.rule.id for each in not_checked))


def unchecked(not_checked: list[NotChecked], is_typed: bool) -> str:
    """The rules that were not checked. On a board, each comes with the keys that would let it be."""
    if is_typed:
        return unchecked_ids(not_checked)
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
