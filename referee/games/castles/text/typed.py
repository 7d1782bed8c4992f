"""The names that a line may use, and what it is found to say."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.core.text.words import Data


class Known(NamedTuple):
    """The names that one player's words may use."""

    fielded: Iterable[str] = ()
    others: Iterable[str] = ()
    """Cards that were written out on the board, wherever they are."""
    champion: Iterable[str] = ()
    supports: Iterable[str] = ()


@dataclass
class Typed:
    """What a line says."""

    play: dict[str, list[Any]] = field(default_factory=dict)
    targets: dict[str, list[str]] = field(default_factory=dict)
    declare: dict[str, Data] = field(default_factory=dict)
    draws: dict[str, list[Any]] = field(default_factory=dict)
    attacker: str | None = None
    passed: set[str] = field(default_factory=set)
    fights: bool = False
