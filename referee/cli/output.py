"""Print a result in the format asked for."""

from collections.abc import Callable
from typing import Any

from referee.cli import console
from referee.core.boards.verdict import Verdict
from referee.render.page import Page


def print_result(format: str, data: Callable[[], dict[str, Any]], page: Callable[[int], Page]) -> None:
    if format == "json":
        from referee.render import json

        console.write(json.dumps(data()))
    elif format == "toml":
        from referee.render import toml

        console.write(toml.dumps(data()))
    elif format == "markdown":
        from referee.render import markdown

        console.write(markdown.fenced(page(markdown.WIDTH)))
    else:
        console.show(page(console.width()))


def print_verdict(verdict: Verdict, format: str) -> None:
    if format == "markdown":
        from referee.render.markdown import verdict_markdown

        console.write(verdict_markdown(verdict))
    else:
        from referee.render.text import verdict_page

        print_result(format, verdict.to_dict, lambda width: verdict_page(verdict, width))
