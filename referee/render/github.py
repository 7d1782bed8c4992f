"""Checks as GitHub Actions workflow commands, which annotate the lines of a pull request."""

from collections.abc import Iterable, Iterator

from referee.core.checks.checking import Checked
from referee.core.errors import Problem
from referee.render.check import described, explanation
from referee.render.page import safe

_SHOWN = 10
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def report(results: Iterable[Checked]) -> Iterator[str]:
    """GitHub shows only so many annotations of a kind for a step. Past that, the log has every problem."""
    annotated: list[Checked] = []
    errors = notices = 0
    for checked in results:
        if checked.status == "no expectation":
            notices += 1
            remark = Problem("no expectation", checked.file)
            as_text = described(checked._replace(errors=[remark]))
            yield annotation(remark, level="notice") if notices <= _SHOWN else as_text
        for index, problem in enumerate(checked.problems[: max(0, _SHOWN - errors)]):
            yield annotation(problem, checked.title, "" if index else explanation(checked))
        if checked.problems:
            annotated.append(checked)
            if errors <= _SHOWN < errors + len(checked.problems):
                yield f"GitHub shows only {_SHOWN} annotations. These are all the problems:\n"
            errors += len(checked.problems)
            if errors > _SHOWN:
                yield "".join(map(described, annotated))
                annotated.clear()


def annotation(problem: Problem, title: str = "", detail: str = "", level: str = "error") -> str:
    named = {"file": problem.file, "line": problem.line, "title": title}
    properties = ",".join(
        f"{name}={safe(str(value)).translate(_IN_PROPERTY)}" for name, value in named.items() if value
    )
    # The job's log shows only the message, so that names the place too.
    message = "\n".join(map(safe, f"{problem}\n{detail}".rstrip().split("\n")))
    return f"::{f'{level} {properties}'.rstrip()}::{message.translate(_IN_MESSAGE)}\n"
