"""A rules referee and damage calculator for tabletop card games."""

from referee.api import load, loads
from referee.core.board import Board, resolve
from referee.core.errors import InputError, Problem, RefereeError
from referee.core.verdict import Verdict

__version__ = "0.1.0"
__all__ = ["Board", "InputError", "Problem", "RefereeError", "Verdict", "load", "loads", "resolve"]
