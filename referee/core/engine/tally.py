"""Several named counts in one whole number, for a search that adds and compares millions of them."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, TypeVar

Name = TypeVar("Name", bound=Hashable)


class Tally(Generic[Name]):
    """Each name has a field of `bits`. To add or subtract two packed numbers is to do so in every field."""

    def __init__(self, names: Iterable[Name], bits: int) -> None:
        self._shifts = {name: bits * index for index, name in enumerate(dict.fromkeys(names))}
        self._size = 1 << bits
        self.zero = self.pack(dict.fromkeys(self._shifts, self._size // 2))
        """The top bit of each field. In `zero + packed`, a count below 0 clears its own and no other's."""

    def __contains__(self, name: Hashable) -> bool:
        return name in self._shifts

    def pack(self, counts: Mapping[Name, int]) -> int:
        return sum(count << self._shifts[name] for name, count in counts.items())

    def unpack(self, packed: int) -> dict[Name, int]:
        """Those that are not 0."""
        packed += self.zero
        return {name: count for name in self._shifts if (count := self.count(packed, name))}

    def count(self, from_zero: int, name: Name) -> int:
        return (from_zero >> self._shifts[name] & self._size - 1) - self._size // 2

    def mask(self, names: Iterable[Name]) -> int:
        """`(zero + packed) & mask` is equal wherever these counts are."""
        return self.pack(dict.fromkeys(names, self._size - 1))
