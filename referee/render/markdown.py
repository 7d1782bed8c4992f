"""Results as Markdown to paste into Discord or a forum. It has no tables, since Discord shows none."""

import re
from collections.abc import Iterator

from referee.core.boards.verdict import Verdict
from referee.core.engine.ledger import Step
from referee.render import breakdown
from referee.render.inert import inert
from referee.render.page import Page, safe

WIDTH = 72
"""For a page in a code block, where a chat window would break longer lines."""

_MARKUP = re.compile(
    # Chats and GitHub expand these even after a backslash: links, addresses, mentions and emoji.
    r"(?P<code>(?:(?<![\w.+-])[\w.+/-]{1,200}(?:://|@|\.(?=[^\W\d_]{2}))[^\s`\[]*[\w/]|@\w+|:[\w+-]+:)+)"
    r"|[\\`*_\[\]<>|~#&$]|:(?=:|//)|^[-+=]"
)


def escape(text: str) -> str:
    """`text` as it must be typed to be shown as it is."""
    text = _MARKUP.sub(
        lambda found: f"`{found[0]}`" if found["code"] else f"\\{found[0]}", safe(text).strip()
    )
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", text)


def fenced(page: Page) -> str:
    """Any page, as a code block. Discord ends one at any three backticks, so those are parted."""
    text = re.sub("`(?=``)", "`\u200b", inert(page).plain())
    return f"```\n{text}```\n"


def verdict_markdown(verdict: Verdict) -> str:
    title = escape(verdict.title)
    blocks = [f"**{title}** ({verdict.game_name})" if title else f"**{verdict.game_name}**"]
    blocks.append(_steps(verdict.setup))
    for turn in verdict.turns:
        if verdict.is_numbered:
            blocks.append(f"**Turn {turn.number}**")
        blocks.append(_steps(turn.steps))
        if turn is not verdict.turns[-1]:
            blocks.append(escape(turn.summary))
    for foul in verdict.fouls:
        rule = escape(f"{foul.rule.statement} ({foul.rule.section})")
        blocks.append(f"**Foul:** {escape(foul.message)}\n- `{foul.rule.id}`: {rule}")
    for decided in verdict.rulings:
        others = "".join(f"\n- {escape(breakdown.other_reading(decided, o))}" for o in decided.alternatives)
        blocks.append(f"**Ruling:** {escape(breakdown.ruling_taken(decided, verdict.is_numbered))}{others}")
    if verdict.not_checked:
        blocks.append(f"Not checked: {escape(breakdown.unchecked(verdict.not_checked, verdict.is_typed))}")
    if breakdown.has_inferred(breakdown.all_steps(verdict)):
        blocks.append(f"\\{breakdown.INFERRED}")
    blocks.append(f"**{escape(verdict.summary)}**")
    return "\n\n".join(filter(None, blocks)) + "\n"


def brief_markdown(verdict: Verdict) -> str:
    blocks = [f"**{escape(breakdown.title(verdict))}**"]
    for label, steps in breakdown.sections(verdict):
        blocks.append("\n".join([*([f"**{label}**"] if label else []), *map(_action, steps)]))
    blocks += [f"**Foul:** {escape(breakdown.cited(foul))}" for foul in verdict.fouls]
    for decided in verdict.rulings:
        blocks.append(f"**Ruling:** {escape(breakdown.ruling_in_words(decided, verdict.is_numbered))}")
    if verdict.not_checked:
        blocks.append(f"Not checked: {escape(breakdown.unchecked_ids(verdict.not_checked))}")
    blocks.append(f"**{escape(verdict.summary)}**")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _action(step: Step) -> str:
    parts = [escape(breakdown.heading(step))]
    if total := breakdown.total(step):
        parts.append(f"**{total}**")
    if details := "; ".join(", ".join(part) for part in breakdown.details(step)):
        parts.append(f"({escape(details)})")
    return f"- {' '.join(parts)}"


def _steps(steps: list[Step]) -> str:
    lines = []
    for step in steps:
        heading = escape(breakdown.heading(step))
        place = escape(f"{step.phase}; {step.rule.section}")
        lines.append(f"- **{heading}** ({place})" if heading else f"- {place}")
        lines += [f"  - {line}" for line in _body(step)]
    return "\n".join(lines)


def _body(step: Step) -> Iterator[str]:
    for row in breakdown.rows(step):
        section = f" ({row.section})" if row.section else ""
        yield escape(f"{row.label} {row.amount}: {', '.join(row.sources)}{section}")
    if step.lines and step.label:
        yield f"**{escape(step.label)} {breakdown.signed(step.total, '')}**"
    for note in step.notes:
        yield escape(breakdown.starred(note.text, note.inferred))
    if skipped := breakdown.not_counted(step):
        yield f"not counted: {escape(', '.join(skipped))}"
