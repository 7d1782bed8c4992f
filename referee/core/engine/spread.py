"""The totals that unrolled dice can make, as a future hands them to `odds`."""

from collections.abc import Callable


class Spread:
    """Each total, with the number of ways to roll it. It is never changed once made."""

    __slots__ = ("out_of", "ways")

    def __init__(self, ways: dict[int, int]) -> None:
        self.ways = ways
        self.out_of = sum(ways.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spread) and self.ways == other.ways

    def __hash__(self) -> int:
        return hash(self.out_of)

    def __repr__(self) -> str:
        return f"Spread({self.ways})"

    def plus(self, amount: int) -> "Spread":
        return Spread({total + amount: ways for total, ways in self.ways.items()}) if amount else self

    def map(self, change: Callable[[int], int]) -> "Spread":
        changed: dict[int, int] = {}
        for total, ways in self.ways.items():
            new = change(total)
            changed[new] = changed.get(new, 0) + ways
        return Spread(changed)

    def split(self, test: Callable[[int], bool]) -> dict[bool, "Spread"]:
        """The totals that pass `test` and those that fail it. An empty side is left out."""
        passed: dict[int, int] = {}
        failed: dict[int, int] = {}
        for total, ways in self.ways.items():
            (passed if test(total) else failed)[total] = ways
        if passed and failed:
            return {True: Spread(passed), False: Spread(failed)}
        return {bool(passed): self}

    def against(self, other: "Spread") -> tuple[int, int]:
        """In how many ways this is the higher, and in how many the lower. The rest are ties."""
        higher = lower = mine_below = theirs_below = 0
        for total in sorted(self.ways.keys() | other.ways.keys()):
            mine, theirs = self.ways.get(total, 0), other.ways.get(total, 0)
            higher += mine * theirs_below
            lower += theirs * mine_below
            mine_below += mine
            theirs_below += theirs
        return higher, lower
