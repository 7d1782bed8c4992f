"""The Typer application. A command's module is imported only when it is called or listed."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee import __version__
from referee.cli import console
from referee.cli.help import write_examples
from referee.core.errors import InputError
from referee.core.names import unknown

JOBS = {
    "Settle an argument": ("calc", "play", "resolve", "rules", "cards"),
    "Check a combo": ("compare", "best", "build", "odds", "deck"),
    "Script checks in CI": ("check", "diff", "record", "new", "schema"),
    "More": ("cards import", "man"),
}
COMMANDS = tuple(name for names in JOBS.values() for name in names)
_CLOSED_PIPE = 141

_START = """referee calc "fireball with magic 9 vs padded"
referee calc -g fusion-world "25k double strike vs 15k leader, 10k combo"
referee play tonight.toml
referee compare -a katana -t "each armor" "practiced strike"
referee new karacterz | referee check -"""


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [name for name in COMMANDS if not (ctx.resilient_parsing and " " in name)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in COMMANDS and cmd_name not in self.commands:
            module = import_module(f"referee.cli.{cmd_name.replace(' ', '_')}")
            self.add_command(typer.main.get_command(module.app), cmd_name)
        return self.commands.get(cmd_name)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] == "help" and not ctx.resilient_parsing:
            if len(args) == 1:
                typer.echo(ctx.get_help())
                raise typer.Exit
            args = [*args[1:], "--help"]
        # `cards` takes a query, so it cannot also be a Typer group with `import` under it.
        if " ".join(args[:2]) in COMMANDS:
            args = [" ".join(args[:2]), *args[2:]]
        name = args[0]
        if name not in COMMANDS and not name.startswith("-") and not ctx.resilient_parsing:
            # Typer would suggest only from the commands that have been imported.
            hint = "a board needs a command: referee resolve BOARD" if name.endswith(".toml") else ""
            ctx.fail(hint or unknown("command", name.encode("unicode_escape").decode(), COMMANDS))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for job, names in JOBS.items():
            with formatter.section(job):
                formatter.write_dl(
                    [(name, self.get_command(ctx, name).get_short_help_str()) for name in names]
                )

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        write_examples(formatter, self.epilog, "Start here")

    def make_context(self, *args: Any, **kwargs: Any) -> Any:
        # --help and --version print here, before `invoke`.
        with _failed_output():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: Any) -> Any:
        with _failed_output():
            return super().invoke(ctx)


@contextmanager
def _failed_output() -> Iterator[None]:
    """Typer would end a closed pipe with status 1, which means a foul, and a full disk with a traceback."""
    try:
        yield
    except BrokenPipeError:
        console.discard_output()
        raise typer.Exit(_CLOSED_PIPE) from None
    except OSError as error:
        console.show_errors(InputError(f"{error.filename or 'cannot go on'}: {error.strerror}"))
        console.discard_output()
        raise typer.Exit(2) from None


app = typer.Typer(
    cls=_LazyGroup,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    epilog=_START,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _version(asked: bool) -> None:
    if asked:
        typer.echo(f"referee {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def referee(
    ctx: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Rule on tabletop card games, and show every point of damage with its source and its rule.

    It knows Karacterz, Fusion World, Cards & Dragons, Dead World and Castles.
    """
    if ctx.invoked_subcommand is None:
        typer.echo(ctx.get_help())
