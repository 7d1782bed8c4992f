"""Results and errors as JSON."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from referee.core import limits
from referee.core.errors import Problem


def dumps(data: Any) -> str:
    # ASCII, so that no output encoding can damage a name. `json.dumps` would first list every token.
    text = io.StringIO()
    json.dump(data, text, indent=2)
    return text.getvalue() + "\n"


def problem_data(problem: Problem) -> dict[str, Any]:
    return {"file": problem.file, "line": problem.line, "key": problem.key, "message": problem.message}


def errors(problems: Iterable[Problem]) -> str:
    return dumps({"format": limits.FORMAT, "errors": [problem_data(problem) for problem in problems]})


def streamed(key: str, entries: Iterable[Any], rest: Callable[[], dict[str, Any]]) -> Iterator[str]:
    """An object with one long list, in pieces as its entries come. `rest` then gives the other keys."""
    lead = f'{{\n  "format": {limits.FORMAT},\n  "{key}": ['
    started = False
    for entry in entries:
        yield f"{',' if started else lead}\n    {json.dumps(entry)}"
        started = True
    yield ("\n  ]," if started else f"{lead}],") + dumps(rest())[1:]
