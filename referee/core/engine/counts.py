"""Numbers of a position that rules mostly add to, and seldom look at: health, or a turn's damage."""

from collections.abc import Hashable
from math import inf


class Counts:
    """Named whole numbers, none below 0. Every look at one goes through here, and can be noted.

    So `odds` runs the rules once for all the positions that differ only in what was not looked at.
    """

    __slots__ = ("leeway", "replaced", "values")

    def __init__(self) -> None:
        self.values: dict[Hashable, int] = {}
        """For outcomes, prose and keys. A rule that reads these directly makes the odds wrong."""
        self.replaced: frozenset[Hashable] = frozenset()
        """Those that no longer depend on what they were when `watch` was called."""
        self.leeway: dict[Hashable, tuple[float, float]] | None = None

    def copy(self) -> "Counts":
        twin = Counts.__new__(Counts)
        twin.values, twin.replaced, twin.leeway = self.values.copy(), self.replaced, self.leeway
        return twin

    def watch(self) -> dict[Hashable, tuple[float, float]]:
        """From now on, note how much lower or higher each count could be with every answer the same."""
        self.replaced, self.leeway = frozenset(), {}
        return self.leeway

    def __contains__(self, name: Hashable) -> bool:
        return name in self.values

    def __getitem__(self, name: Hashable) -> int:
        self._narrow(name, 0, 0)
        return self.values[name]

    def __setitem__(self, name: Hashable, value: int) -> None:
        self.values[name] = value
        if self.leeway is not None:
            self.replaced |= {name}

    def add(self, name: Hashable, amount: int) -> None:
        """Where `amount` is negative, `exceeds` must have shown that there is enough."""
        self.values[name] += amount

    def exceeds(self, name: Hashable, amount: int) -> bool:
        margin = self.values[name] - amount
        if margin > 0:
            self._narrow(name, margin - 1, inf)
        else:
            self._narrow(name, inf, -margin)
        return margin > 0

    def _narrow(self, name: Hashable, lower: float, higher: float) -> None:
        if self.leeway is not None and name not in self.replaced:
            down, up = self.leeway.get(name, (inf, inf))
            self.leeway[name] = min(down, lower), min(up, higher)
