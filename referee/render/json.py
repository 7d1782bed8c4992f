"""Results and errors as JSON."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from referee.core import limits
from referee.core.errors import Problem

if TYPE_CHECKING:
    from referee.core.checks.batch import Batch
    from referee.core.checks.checking import Checked


def dumps(data: Any) -> str:
    # ASCII, so that no output encoding can damage a name.
    return json.dumps(data, indent=2) + "\n"


def problem_data(problem: Problem) -> dict[str, Any]:
    return {"file": problem.file, "line": problem.line, "key": problem.key, "message": problem.message}


def errors(problems: Iterable[Problem]) -> str:
    return dumps({"format": limits.FORMAT, "errors": [problem_data(problem) for problem in problems]})


def check_report(results: Iterable["Checked"], batch: "Batch") -> str:
    files, problems = [], []
    for checked in results:
        problems += [problem_data(problem) for problem in checked.errors]
        if checked.file:
            files.append(_checked_data(checked))
    head = {"format": limits.FORMAT, "ok": batch.status == 0, "summary": batch.summary}
    return dumps(head | {"counts": batch.counts, "files": files, "errors": problems})


def _checked_data(checked: "Checked") -> dict[str, Any]:
    from referee.render.check import explanation

    data: dict[str, Any] = {"file": checked.file, "title": checked.title, "status": checked.status}
    if checked.failures:
        data["failures"] = [
            problem_data(problem) | {"expected": expected, "actual": actual}
            for problem, expected, actual in checked.failures
        ]
        data["breakdown"] = explanation(checked)
    return data
