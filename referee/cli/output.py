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
    elif format == "html":
        from referee.render import html

        console.write(html.preformatted(page(console.width())))
    else:
        console.show(page(console.width()))


def print_verdict(
    verdict: Verdict, format: str, brief: bool = False, more: dict[str, Any] | None = None
) -> None:
    """`more` are further keys for its JSON."""

    def data() -> dict[str, Any]:
        return verdict.to_dict() | (more or {})

    if format == "markdown":
        from referee.render.markdown import brief_markdown, verdict_markdown

        console.write(brief_markdown(verdict) if brief else verdict_markdown(verdict))
    elif format == "html":
        from referee.render.html import verdict_html

        console.write(verdict_html(verdict, brief))
    elif brief:
        from referee.render.brief import brief_page

        print_result(format, data, lambda width: brief_page(verdict, width))
    else:
        from referee.render.text import verdict_page

        print_result(format, data, lambda width: verdict_page(verdict, width))
