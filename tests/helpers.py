"""What the tests of every game share."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

import referee
from referee.cli.app import app
from referee.core.boards.loader import Loader
from referee.core.checks.checking import Check, Checked
from referee.games import GAMES

ROOT = Path(__file__).parent.parent


def rule(text, **rulings):
    """The verdict on a board given as TOML. Rulings are keywords, with _ for -."""
    return referee.resolve(referee.loads(text, rulings=rulings))


def refusal(text):
    """The error message that a board gets."""
    with pytest.raises(referee.InputError) as caught:
        rule(text)
    return str(caught.value)


def run(*args, stdin=None):
    """Call the CLI in this process."""
    return CliRunner().invoke(app, [str(arg) for arg in args], input=stdin, catch_exceptions=False)


def check_file(path):
    """Check a board, or validate a card library. Bad input is a result."""
    return Checked.of(Check(Loader(GAMES)).file(str(path)))
