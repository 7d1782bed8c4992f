"""Results as one page that needs no other file and runs no script."""

import html
from collections.abc import Iterator

from referee.core.boards.verdict import Verdict
from referee.core.engine.ledger import Step
from referee.render import breakdown
from referee.render.page import Page, safe

_STYLE = """
:root { color-scheme: light dark; --dim: light-dark(#595959, #aaa); --line: light-dark(#ddd, #444); }
body { font: 1rem/1.4 system-ui, sans-serif; max-width: 44rem; margin: 0 auto; padding: 1rem;
  overflow-wrap: anywhere; }
h1 { font-size: 1.3rem; margin: 0; }
h2 { font-size: 1.1rem; margin: 1.5rem 0 0; border-bottom: 2px solid var(--line); }
h3 { font-size: 1rem; margin: 1rem 0 0; }
p, ul { margin: .4rem 0; }
ul { padding-left: 1.2rem; }
small, .dim { color: var(--dim); font-size: .875rem; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: .1rem .5rem .1rem 0; text-align: left; vertical-align: top; font-weight: inherit; }
th { width: 7.5rem; }
.amount { width: 3.5rem; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.total { font-weight: bold; border-top: 1px solid var(--line); }
.summary, .foul, .ruling { padding: .5rem .75rem; margin: .75rem 0; border-left: 4px solid #2a8;
  background: #8882; }
.foul { border-color: #d33; }
.ruling { border-color: #d90; }
pre { overflow-x: auto; }
"""


def _escape(text: str) -> str:
    return html.escape(safe(text))


def _document(title: str, body: list[str]) -> str:
    head = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_escape(title)}</title>",
        f"<style>{_STYLE}</style>",
    ]
    return "\n".join([*head, *body, "</html>\n"])


def preformatted(page: Page) -> str:
    """Any page, as it would be printed."""
    text = page.plain()
    return _document(text.strip().partition("  ")[0], [f"<pre>{html.escape(text)}</pre>"])


def verdict_html(verdict: Verdict, brief: bool) -> str:
    """The answer comes first, since a phone shows little more."""
    body = [f"<h1>{_escape(verdict.title or verdict.game_name)}</h1>"]
    if verdict.title:
        body.append(f"<small>{verdict.game_name}</small>")
    body.append(f'<p class="{"summary" if verdict.legal else "foul"}">{_escape(verdict.summary)}</p>')
    for label, steps in breakdown.sections(verdict):
        if label:
            body.append(f"<h2>{label}</h2>")
        for step in steps:
            body += _action(step) if brief else _step(step)
    for foul in verdict.fouls:
        rule = f"<small>{_escape(foul.rule.statement)}</small>"
        body.append(f'<p class="foul"><b>Foul:</b> {_escape(breakdown.cited(foul))}<br>{rule}</p>')
    for decided in verdict.rulings:
        text = _escape(breakdown.ruling_in_words(decided, verdict.is_numbered))
        body.append(f'<p class="ruling"><b>Ruling:</b> {text}</p>')
    if verdict.not_checked:
        body.append(
            f'<p class="dim">Not checked: {_escape(breakdown.unchecked_ids(verdict.not_checked))}</p>'
        )
    if not brief and breakdown.has_inferred(breakdown.all_steps(verdict)):
        body.append('<p class="dim">* inferred, not printed</p>')
    return _document(verdict.title or verdict.game_name, body)


def _action(step: Step) -> Iterator[str]:
    details = "; ".join(", ".join(part) for part in breakdown.details(step))
    heading = f"{_escape(breakdown.heading(step))} <b>{breakdown.total(step)}</b>"
    yield f"<p>{heading}<br><small>{_escape(details)}</small></p>"


def _step(step: Step) -> Iterator[str]:
    yield f"<h3>{_escape(breakdown.heading(step))}</h3>"
    yield f"<small>{_escape(f'{step.phase.capitalize()}; {step.rule.section}')}</small>"
    if step.lines:
        yield "<table>"
        for row in breakdown.rows(step):
            sources = ", ".join(row.sources) + (f" ({row.section})" if row.section else "")
            yield f'<tr><th>{_escape(row.label)}<td class="amount">{row.amount}<td>{_escape(sources)}'
        if total := breakdown.total(step):
            yield f'<tr class="total"><th>{_escape(step.label)}<td class="amount">{total}<td>'
        yield "</table>"
    remarks = [f"<li>{_escape(breakdown.starred(note.text, note.inferred))}" for note in step.notes]
    remarks += [f'<li class="dim">not counted: {_escape(each)}' for each in breakdown.not_counted(step)]
    if remarks:
        yield from ("<ul>", *remarks, "</ul>")
