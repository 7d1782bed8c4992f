"""A rules referee and damage calculator for tabletop card games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from referee.api import ExpectationError, check, load, loads, odds
    from referee.core.board import Board, resolve
    from referee.core.errors import InputError, Problem, RefereeError
    from referee.core.odds import Odds
    from referee.core.verdict import Verdict

__version__ = "0.1.0"
__all__ = [
    "Board",
    "ExpectationError",
    "InputError",
    "Odds",
    "Problem",
    "RefereeError",
    "Verdict",
    "check",
    "load",
    "loads",
    "odds",
    "resolve",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Import each name on first use, since the command line starts through this package too."""
        if name in __all__:
            for home in ("core.errors", "core.board", "api", "core.odds"):
                if found := getattr(import_module(f"referee.{home}"), name, None):
                    return globals().setdefault(name, found)
        raise AttributeError(f"module 'referee' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
