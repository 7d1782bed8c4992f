"""How a command's `--help` is printed. Help texts are plain text, which the man page shares."""

import re
from typing import Any

import typer
from typer.core import TyperCommand


def examples(epilog: str | None) -> list[str]:
    """The lines of an epilog, less its "Examples:" label."""
    text = re.sub(r"^\s*Examples?:", "", epilog or "")
    return [line.strip() for line in text.splitlines() if line.strip()]


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        from rich.markup import escape

        # Typer reads help as rich markup, which would drop "[expect]", and keeps the source's line ends.
        self.help = escape(re.sub(r"(?<!\n)\n(?!\n)", " ", self.help or ""))
        for parameter in self.params:
            vars(parameter)["help"] = escape(vars(parameter).get("help") or "")
        lines, self.epilog = examples(self.epilog), None
        super().format_help(ctx, formatter)
        # Not wrapped, so that they can be pasted.
        typer.echo("\n".join([" Examples:", *(f"   {line}" for line in lines)]))


class Commands(typer.Typer):
    def command(self, *args: Any, **kwargs: Any) -> Any:
        return super().command(*args, cls=_Command, **kwargs)
