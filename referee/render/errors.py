"""Problems with the input, as text."""

from collections.abc import Iterable

from referee.core.errors import Problem
from referee.render.page import Page, safe


def write_problems(page: Page, problems: Iterable[Problem], label: str = "error: ") -> None:
    """Never wrapped, so that editors can follow `file:line` and the TOML to add can be pasted."""
    for problem in problems:
        place = safe(str(problem._replace(message="")))
        first, *rest = map(safe, problem.message.split("\n"))
        page.lines.append([(label, "bold red"), (f"{place}: " if place else "", "bold"), (first, "")])
        page.lines += [[("    ", ""), (line, "cyan")] for line in rest]


def failed_expectations_page(problems: Iterable[Problem], width: int) -> Page:
    """What follows a verdict whose board expected something else."""
    page = Page(width)
    page.lines += [[], [("The board's [expect] does not hold:", "bold yellow")]]
    write_problems(page, problems, label="  ")
    return page
