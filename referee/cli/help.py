"""What `--help` prints. Help texts are plain text, not markup, and the man page shares them."""

import re
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

_EXAMPLES = re.compile(r"(?m)^\s*Examples?:")


def remarks(epilog: str | None) -> list[str]:
    """The paragraphs of an epilog before its "Examples:" label."""
    *before, _ = _EXAMPLES.split(epilog or "")
    return [paragraph for text in before for paragraph in text.split("\n\n") if paragraph.strip()]


def examples(epilog: str | None) -> list[str]:
    """The lines of an epilog after that label."""
    return [line.strip() for line in _EXAMPLES.split(epilog or "")[-1].splitlines() if line.strip()]


def usage(command: Any) -> list[str]:
    """What follows a command's name: its arguments, then the options that it needs."""
    words = []
    for each in command.params:
        if not isinstance(each, TyperOption):
            word = _value(each) + ("..." if each.nargs == -1 else "")
            words.append(word if each.required else f"[{word}]")
    options = [each for each in command.params if isinstance(each, TyperOption)]
    words += [f"{each.opts[0]} {_value(each)}" for each in options if each.required]
    return words if all(each.required for each in options) else [*words, "[OPTIONS]"]


def described(parameter: Any) -> tuple[str, str]:
    """An argument or option as it is typed, and what it does. Typer would add Python's name for its type."""
    term = _value(parameter)
    if isinstance(parameter, TyperOption):
        flags = ", ".join(sorted([*parameter.opts, *parameter.secondary_opts], key=len))
        term = flags if parameter.is_flag else f"{flags} {term}"
    default = f" Default: {parameter.default}." if parameter.default else ""
    return term, f"{parameter.help}{default}"


def write_examples(formatter: Any, epilog: str | None, heading: str = "Examples") -> None:
    """Not wrapped, so that they can be pasted."""
    with formatter.section(heading):
        formatter.write("".join(f"  {line}\n" for line in examples(epilog)))


def _value(parameter: Any) -> str:
    return str(parameter.metavar or parameter.name.upper()).strip("[].")


class _Command(TyperCommand):
    def get_short_help_str(self, limit: int = 45) -> str:
        """The whole first sentence, which the list of commands wraps, where Typer would cut it short."""
        return (self.help or "").partition("\n\n")[0]

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return usage(self)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        parameters: list[Any] = self.get_params(ctx)
        for each in parameters:
            heading = each.rich_help_panel or ("Options" if isinstance(each, TyperOption) else "Arguments")
            if not each.hidden:
                sections.setdefault(heading, []).append(described(each))
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        for paragraph in remarks(self.epilog):
            formatter.write_paragraph()
            formatter.write_text(paragraph)
        write_examples(formatter, self.epilog)


class Commands(typer.Typer):
    def command(self, *args: Any, **kwargs: Any) -> Any:
        return super().command(*args, cls=_Command, **kwargs)
