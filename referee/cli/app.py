"""The Typer application. A command's module is imported only when it is called or listed."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee import __version__

COMMANDS = ("resolve", "calc", "best", "odds", "check", "deck", "cards", "rules", "new", "schema", "man")


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in COMMANDS and cmd_name not in self.commands:
            self.add_command(typer.main.get_command(import_module(f"referee.cli.{cmd_name}").app), cmd_name)
        return self.commands.get(cmd_name)


app = typer.Typer(cls=_LazyGroup, pretty_exceptions_enable=False)


def _version(asked: bool) -> None:
    if asked:
        print(f"referee {__version__}")
        raise typer.Exit


@app.callback()
def referee(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Rule on tabletop card games, and show every point of damage with its source and its rule."""
