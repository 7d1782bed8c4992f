"""What `referee check` found in one file, as text."""

from itertools import groupby

from referee.core.checks.checking import Checked
from referee.render.errors import write_problems
from referee.render.inert import inert
from referee.render.page import Page, safe
from referee.render.text import write_steps

_REPORT_WIDTH = 100


def checked_page(checked: Checked, width: int) -> Page:
    """Empty for a pass and for a valid library."""
    page = Page(width)
    if checked.status == "error":
        write_problems(page, checked.errors)
    elif checked.status == "no expectation":
        page.lines.append([(safe(f"{checked.file}: {unexpected(checked)}"), "dim")])
    elif checked.status == "failed":
        page.row([("FAILED  ", "bold red")], safe(checked.title or checked.file), "bold")
        write_problems(page, checked.problems, label="")
        _write_breakdown(page, checked)
        page.blank()
    return page


def unexpected(checked: Checked) -> str:
    """The remark on a board that expects nothing."""
    fouls = ", ".join(sorted({foul.rule.id for foul in checked.fouls}))
    return f"no expectation, and a foul ({fouls})" if fouls else "no expectation"


def explanation(checked: Checked) -> str:
    """The fouls and steps behind a failure, as plain lines for a report."""
    page = Page(_REPORT_WIDTH)
    _write_breakdown(page, checked)
    return inert(page).plain()


def described(checked: Checked) -> str:
    """All that is wrong with a file, as plain lines for a report."""
    page = Page(_REPORT_WIDTH)
    write_problems(page, checked.problems, label="")
    return inert(page).plain() + explanation(checked)


def _write_breakdown(page: Page, checked: Checked) -> None:
    inner = Page(page.width - 2)
    for turn, steps in groupby(checked.steps, lambda each: each[0]):
        inner.write(f"Turn {turn}" if turn else "Set-up", "dim")
        write_steps(inner, [step for _, step in steps])
    for foul in checked.fouls:
        inner.row([("Foul  ", "bold red")], safe(f"{foul.message} ({foul.rule.id})"), "red")
    page.lines += [[("  ", ""), *line] for line in inner.lines]
