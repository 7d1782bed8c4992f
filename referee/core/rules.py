"""A game's rules and rulings, each written once."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.core.names import find
from referee.core.schema.model import UnknownNameError


class Rule(NamedTuple):
    id: str
    statement: str
    """One line, in our words."""
    section: str
    """Where the rulebook has it. Short, since breakdowns print it in the margin."""


class Ruling(NamedTuple):
    """A point that the rulebook leaves open."""

    id: str
    question: str
    readings: Mapping[str, str]
    """Each reading and what it means. The first is the default."""
    reason: str
    """Why the default is the default."""

    @property
    def default(self) -> str:
        return next(iter(self.readings))

    def reading(self, typed: object) -> str:
        """The reading that a user's word names. TOML's true and false serve for yes and no."""
        word = {True: "yes", False: "no"}[typed] if isinstance(typed, bool) else typed
        if not isinstance(word, str):
            raise ValueError(f"must be a word in quotes, one of: {', '.join(self.readings)}")
        if found := find(word, self.readings):
            return found
        raise UnknownNameError("reading", word, self.readings)


class Rulebook:
    """Filled once, as a game's `rules` module is imported."""

    def __init__(self) -> None:
        self.rules: dict[str, Rule] = {}
        self.rulings: dict[str, Ruling] = {}
        self.settled: dict[str, Ruling] = {}
        """Points that the publisher has since decided. A file may still set one, as a house rule."""

    @property
    def settable(self) -> dict[str, Ruling]:
        return self.rulings | self.settled

    def rule(self, id: str, statement: str, section: str) -> Rule:
        self.rules[id] = Rule(id, statement, section)
        return self.rules[id]

    def ruling(self, id: str, question: str, readings: Mapping[str, str], reason: str) -> Ruling:
        self.rulings[id] = Ruling(id, question, readings, reason)
        return self.rulings[id]

    def settle(self, id: str, question: str, readings: Mapping[str, str], reason: str) -> Ruling:
        self.settled[id] = Ruling(id, question, readings, reason)
        return self.settled[id]

    def find_ruling(self, typed: str) -> Ruling:
        if found := find(typed, self.settable):
            return self.settable[found]
        raise UnknownNameError("ruling", typed, self.rulings)


class Readings:
    """The readings in force for one run of the rules. It notes which rulings the run asked about.

    Ask only at the point where the answer can matter: each ruling asked about costs a replay.
    """

    __slots__ = ("chosen", "touched")

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.chosen = chosen
        self.touched: dict[str, Ruling] = {}

    def __getitem__(self, ruling: Ruling) -> str:
        self.touched[ruling.id] = ruling
        return self.chosen.get(ruling.id) or ruling.default

    def peek(self, ruling: Ruling) -> str:
        """The reading, where it must be known before it can matter. `note` the ruling once it does."""
        return self.chosen.get(ruling.id) or ruling.default

    def note(self, ruling: Ruling) -> None:
        self.touched[ruling.id] = ruling
