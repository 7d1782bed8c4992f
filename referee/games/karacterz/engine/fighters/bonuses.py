"""A fighter's totals, each with its sources."""

from collections.abc import Iterable
from typing import NamedTuple

from referee.core.engine.ledger import Line
from referee.core.rules import Rule
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.keywords import BONUSES, LABELS

STATED = "stated total"

Multiple = tuple[int, str]
"""How many times a power's amounts count, and why."""


class Part(NamedTuple):
    """One source's share of one total."""

    bonus: str
    amount: int
    source: str
    reason: str = ""
    inferred: bool = False
    item: Item | None = None
    """The fighter's own card that gives it."""
    effect: Effect | None = None


class Totals:
    """All eleven. They never change, so the lines that show one are made once."""

    __slots__ = ("_lines", "parts", "sums")

    def __init__(
        self,
        parts: dict[str, tuple[Part, ...]],
        sums: dict[str, int],
        lines: dict[str, tuple[Rule, list[Line]]],
    ) -> None:
        self.parts, self.sums, self._lines = parts, sums, lines

    def plus(self, more: Iterable[Part]) -> "Totals":
        if not more:
            return self
        parts, sums, lines = self.parts.copy(), self.sums.copy(), self._lines.copy()
        for part in more:
            bonus = part.bonus
            parts[bonus] += (part,)
            sums[bonus] += part.amount
            if bonus in lines:
                del lines[bonus]
        return Totals(parts, sums, lines)

    def lines(self, bonus: str, rule: Rule) -> list[Line]:
        """A line for each part of a total. A defend bonus counts against the damage. The list is shared."""
        known = self._lines.get(bonus)
        if known and known[0] is rule:
            return known[1]
        label, sign, lines = LABELS[bonus], -1 if "defend" in bonus else 1, []
        for _, amount, source, reason, inferred, _, _ in self.parts[bonus]:
            lines.append(Line(label, sign * amount, source, rule, reason, inferred))
        self._lines[bonus] = (rule, lines)
        return lines


_NO_PARTS: dict[str, tuple[Part, ...]] = dict.fromkeys(BONUSES, ())
_ZEROS = dict.fromkeys(BONUSES, 0)


def totals_of(parts: Iterable[Part]) -> Totals:
    return Totals(_NO_PARTS, _ZEROS, {}).plus(parts)
