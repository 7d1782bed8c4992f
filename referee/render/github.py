"""Checks as GitHub Actions workflow commands, which annotate the lines of a pull request."""

from referee.core.checks.checking import Checked
from referee.core.errors import Problem
from referee.render.check import explanation, unexpected
from referee.render.page import safe

_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def annotations(checked: Checked) -> str:
    if checked.status == "no expectation":
        return annotation(Problem(unexpected(checked), checked.file), level="notice")
    lines: list[str] = []
    for problem in checked.problems:
        detail = "" if lines else explanation(checked)
        lines.append(annotation(problem, checked.title, detail))
    return "".join(lines)


def annotation(problem: Problem, title: str = "", detail: str = "", level: str = "error") -> str:
    named = {"file": problem.file, "line": problem.line, "title": title}
    properties = ",".join(
        f"{name}={safe(str(value)).translate(_IN_PROPERTY)}" for name, value in named.items() if value
    )
    # The job's log shows only the message, so that names the place too.
    message = "\n".join(map(safe, f"{problem}\n{detail}".rstrip().split("\n")))
    return f"::{f'{level} {properties}'.rstrip()}::{message.translate(_IN_MESSAGE)}\n"
