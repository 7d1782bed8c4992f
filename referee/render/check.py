"""What `referee check` found in one file, as text."""

from collections import Counter
from itertools import groupby
from typing import TYPE_CHECKING, Any

from referee.core.checks.checking import Checked
from referee.core.errors import Problem
from referee.core.names import listed, plural
from referee.render.errors import write_problems
from referee.render.inert import inert
from referee.render.json import problem_data
from referee.render.page import Page, safe
from referee.render.text import write_steps

if TYPE_CHECKING:
    from referee.core.checks.coverage import Coverage

_REPORT_WIDTH = 100
_KINDS = {"card": "card", "power": "power", "ruling": "house rule"}


def checked_page(checked: Checked, width: int, label: str = "FAILED") -> Page:
    """Empty for a pass and for a valid library."""
    page = Page(width)
    if checked.status == "error":
        write_problems(page, checked.errors)
    elif checked.status == "no expectation":
        page.lines.append([(safe(f"{checked.file}: no expectation"), "dim")])
    elif checked.status == "failed":
        page.row([(f"{label}  ", "bold red")], safe(checked.title or checked.file), "bold")
        write_problems(page, checked.problems, label="")
        _write_breakdown(page, checked)
        page.blank()
    return page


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


def coverage_page(coverage: "Coverage", width: int) -> Page:
    page = Page(width)
    if coverage.unexercised:
        page.write("No board exercised:", "bold yellow")
    for item, line in coverage.unexercised:
        what = f"{item.name}: {item.text}" if item.text else item.name
        write_problems(page, [Problem(f"{_KINDS[item.kind]} {what}", item.file or "--ruling", line)], "  ")
    missed = Counter(item.kind for item, _ in coverage.unexercised)
    counts = [
        f"{total - missed[kind]} of {plural(total, _KINDS[kind])}"
        for kind, total in sorted(coverage.defined.items())
    ]
    page.write(
        f"Exercised: {listed(counts)}" if counts else "There is no card or house rule of your own to exercise"
    )
    return page


def checked_data(checked: Checked) -> dict[str, Any]:
    data: dict[str, Any] = {"file": checked.file, "title": checked.title, "status": checked.status}
    if checked.failures:
        data["failures"] = [
            problem_data(problem) | {"expected": expected, "actual": actual}
            for problem, expected, actual in checked.failures
        ]
        data["breakdown"] = explanation(checked)
    return data


def coverage_data(coverage: "Coverage") -> dict[str, Any]:
    unexercised = [
        {
            "kind": item.kind,
            "name": item.name,
            "power": item.text or None,
            "file": item.file or None,
            "line": line,
        }
        for item, line in coverage.unexercised
    ]
    return {"defined": dict.fromkeys(_KINDS, 0) | dict(coverage.defined.items()), "unexercised": unexercised}


def _write_breakdown(page: Page, checked: Checked) -> None:
    inner = Page(page.width - 2)
    for turn, steps in groupby(checked.steps, lambda each: each[0]):
        inner.write(f"Turn {turn}" if turn else "Set-up", "dim")
        write_steps(inner, [step for _, step in steps])
    for foul in checked.fouls:
        inner.row([("Foul  ", "bold red")], safe(f"{foul.message} ({foul.rule.id})"), "red")
    page.lines += [[("  ", ""), *line] for line in inner.lines]
