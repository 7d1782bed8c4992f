"""A rules referee and damage calculator for tabletop card games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from referee.api import ExpectationError, check, load, loads, odds, position
    from referee.core.analysis.odds import Odds
    from referee.core.boards.board import Board, resolve
    from referee.core.boards.verdict import Verdict
    from referee.core.errors import InputError, Problem, RefereeError
    from referee.core.prompt.position import Position

__version__ = "0.5.0"
__all__ = [
    "Board",
    "ExpectationError",
    "InputError",
    "Odds",
    "Position",
    "Problem",
    "RefereeError",
    "Verdict",
    "check",
    "load",
    "loads",
    "odds",
    "position",
    "resolve",
]

if not TYPE_CHECKING:
    _HOMES = {
        "api": ("ExpectationError", "check", "load", "loads", "odds", "position"),
        "core.boards.board": ("Board", "resolve"),
        "core.prompt.position": ("Position",),
        "core.errors": ("InputError", "Problem", "RefereeError"),
        "core.analysis.odds": ("Odds",),
        "core.boards.verdict": ("Verdict",),
    }

    def __getattr__(name: str) -> Any:
        """Import each name on first use, since the command line starts through this package too."""
        for home, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"referee.{home}"), name))
        raise AttributeError(f"module 'referee' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
