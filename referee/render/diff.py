"""What `referee diff` found, as text, JSON, and Markdown for a pull request or a patch note."""

from collections.abc import Callable, Iterable
from typing import Any

from referee.core.boards.changes import Change
from referee.core.boards.figures import figure_name, plain
from referee.core.checks.comparing import Difference, StepChange
from referee.core.names import inline_toml, listed, plural, toml_key
from referee.render.breakdown import signed
from referee.render.markdown import escape
from referee.render.page import Page, safe

_FIGURES_SHOWN = 8
_CARDS_SHOWN = 8
_COMMENT_LENGTH = 60_000
"""GitHub refuses a comment of more than 65,536 characters."""


def difference_page(file: str, difference: Difference, width: int) -> Page:
    page = Page(width)
    page.lines.append([("CHANGED  ", "bold yellow"), (safe(file), "bold")])
    if difference.title:
        page.write(difference.title, indent=2)
    if difference.old != difference.new:
        page.row([("  Old  ", "dim")], safe(difference.old), "red")
        page.row([("  New  ", "dim")], safe(difference.new), "green")
    for change in difference.changes[:_FIGURES_SHOWN]:
        page.write(f"{toml_key(*change.key)}: {_figure(change)}", "bold", indent=2, hang=2)
    if (more := len(difference.changes) - _FIGURES_SHOWN) > 0:
        page.write(f"and {plural(more, 'more figure')}", "dim", indent=2)
    for step in difference.steps:
        page.write(_heading(step), indent=2, hang=2)
        for line in _causes(step):
            page.write(line, "cyan", indent=6, hang=2)
    if difference.more_steps:
        page.write(f"and {plural(difference.more_steps, 'more step')}", "dim", indent=2)
    page.blank()
    return page


def differences_markdown(
    changed: Iterable[tuple[str, Difference]], under: list[str], closing: Callable[[], tuple[str, list[str]]]
) -> str:
    """As many boards in full as one comment holds. `closing` then gives the summary and the unused cards."""
    blocks, length, left_out = [], 0, 0
    for each in changed:
        if length < _COMMENT_LENGTH:
            block = _board_markdown(*each)
            length += len(block) + 2
        if length < _COMMENT_LENGTH:
            blocks.append(block)
        else:
            left_out += 1
    if left_out:
        blocks.append(f"And {plural(left_out, 'more board')}. `--format text` or `json` gives them all.")
    summary, unused = closing()
    notes = [escape(unused_note(unused))] if unused else []
    return "\n\n".join([f"## {summary}", f"With {listed(map(escape, under))}.", *notes, *blocks]) + "\n"


def unused_note(cards: list[str]) -> str:
    more = [f"{len(cards) - _CARDS_SHOWN} more"] if len(cards) > _CARDS_SHOWN else []
    return f"No board uses the new {listed([*cards[:_CARDS_SHOWN], *more], 'or')}."


def _board_markdown(file: str, difference: Difference) -> str:
    lines = [f"### {escape(difference.title or file)}", ""]
    if difference.title:
        lines += [escape(file), ""]
    if difference.old != difference.new:
        lines += [f"- Old: {escape(difference.old)}", f"- New: **{escape(difference.new)}**"]
    shown = difference.changes[:_FIGURES_SHOWN]
    lines += [
        f"- {escape(f'{_in_words(change)}: {plain(change.old)} → {plain(change.new)}')}" for change in shown
    ]
    if (more := len(difference.changes) - _FIGURES_SHOWN) > 0:
        lines.append(f"- and {plural(more, 'more figure')}")
    for step in difference.steps:
        lines += [f"- {escape(_heading(step))}", *(f"  - {escape(line)}" for line in _causes(step))]
    if difference.more_steps:
        lines.append(f"- and {plural(difference.more_steps, 'more step')}")
    return "\n".join(lines)


def difference_data(file: str, difference: Difference) -> dict[str, Any]:
    return {
        "file": file,
        "title": difference.title,
        "old": difference.old,
        "new": difference.new,
        "changes": [{"key": toml_key(*key), "old": old, "new": new} for key, old, new in difference.changes],
        "fouls": [foul.to_dict() for foul in difference.fouls],
        "steps": [
            step._asdict()
            | {
                "lines": [{"source": source, "old": old, "new": new} for source, old, new in step.lines],
                "notes": [{"text": text, "side": "new" if is_new else "old"} for text, is_new in step.notes],
            }
            for step in difference.steps
        ],
        "more_steps": difference.more_steps,
    }


def _in_words(change: Change) -> str:
    match change.key:
        case ("turn", int(index), "expect", *key):
            return f"after turn {index + 1}, {''.join(figure_name(key))}"
        case ("expect_at_start", *key):
            return f"at the start, {''.join(figure_name(key))}"
        case ("results", result):
            return f"chance of {result}"
        case ("chance_of_damage", amount):
            return f"chance of {amount} damage"
    return "".join(figure_name(change.key))


def _figure(change: Change) -> str:
    return " → ".join("none" if value is None else inline_toml(value) for value in (change.old, change.new))


def _amounts(old: int | None, new: int | None) -> str:
    return " → ".join("none" if amount is None else signed(amount, "") for amount in (old, new))


def _heading(step: StepChange) -> str:
    action = f"{step.title} at {step.target}" if step.target else step.title
    text = ", ".join(filter(None, (f"Turn {step.turn}" if step.turn else "Set-up", step.actor, action)))
    if step.label:
        return f"{text}: {step.label} {_amounts(step.old, step.new)}"
    return text + (" (new)" if step.old is None else " (no longer)" if step.new is None else "")


def _causes(step: StepChange) -> list[str]:
    lines = [f"{source}: {_amounts(old, new)}" for source, old, new in step.lines]
    return lines + [f"{'now' if is_new else 'was'}: {text}" for text, is_new in step.notes]
