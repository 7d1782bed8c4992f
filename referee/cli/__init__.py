"""The command line. Each command has a thin file here, and none holds a rule."""

from referee.cli.app import app
from referee.cli.console import prepare_streams


def main() -> None:
    prepare_streams()
    app(prog_name="referee")
