"""Print a result in the format asked for."""

from collections.abc import Callable
from typing import Any

from referee.cli import console
from referee.core.verdict import Verdict
from referee.render.page import Page


def print_result(format: str, data: Callable[[], dict[str, Any]], page: Callable[[int], Page]) -> None:
    if format == "json":
        from referee.render import json

        console.write(json.dumps(data()))
    else:
        console.show(page(console.width()))


def print_verdict(verdict: Verdict, format: str) -> None:
    from referee.render.text import verdict_page

    print_result(format, verdict.to_dict, lambda width: verdict_page(verdict, width))
