"""Adding up dice that are left unrolled. They are convolved, never enumerated."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import prod

from referee.core.engine.spread import Spread
from referee.core.errors import BoardError

PACKED_BYTES = 250_000
"""The limit on one sum, which then takes well under a second: 50 d100, or 250 d10."""
LARGEST_SUMS = 4
"""How many sums of that size one board may cost."""


@cache
def die(sides: int) -> Spread:
    return Spread(dict.fromkeys(range(1, sides + 1), 1))


def highest(spreads: Sequence[Spread]) -> Spread:
    """The highest of independent rolls."""
    ways: dict[int, int] = {}
    at_most = [0] * len(spreads)
    below = 0
    for total in sorted({total for spread in spreads for total in spread.ways}):
        at_most = [count + spread.ways.get(total, 0) for count, spread in zip(at_most, spreads, strict=True)]
        if (reached := prod(at_most)) > below:
            ways[total], below = reached - below, reached
    return Spread(ways)


def added(spreads: Sequence[Spread]) -> Spread:
    """The sum of independent rolls.

    Each is packed into one integer, with a field of bytes for each total (Kronecker substitution).
    Multiplying those integers convolves them, at the speed of C.
    """
    if len(spreads) == 1:
        return spreads[0]
    field = prod([spread.out_of for spread in spreads]).bit_length() // 8 + 1
    if field * sum([max(spread.ways) - min(spread.ways) for spread in spreads]) > PACKED_BYTES:
        message = "too many dice are left out of one roll: the limit is about 50 d100. Give some of them"
        raise BoardError(("turn",), message)
    least = 0
    factors: Counter[int] = Counter()
    for spread in spreads:
        low = min(spread.ways)
        least += low
        factors[sum([ways << 8 * field * (total - low) for total, ways in spread.ways.items()])] += 1
    product = prod([factor**times for factor, times in factors.items()])
    packed = product.to_bytes(product.bit_length() // 8 + 1, "little")
    counts = (int.from_bytes(packed[at : at + field], "little") for at in range(0, len(packed), field))
    return Spread({total: ways for total, ways in enumerate(counts, least) if ways})


class Sums:
    """Adds the dice of one board, and refuses it once they have cost too much in all."""

    __slots__ = ("effort",)

    def __init__(self) -> None:
        self.effort = 0

    def added(self, spreads: Sequence[Spread]) -> Spread:
        if len(spreads) == 1:
            return spreads[0]
        if self.effort > LARGEST_SUMS * PACKED_BYTES**2:
            raise BoardError(("turn",), "too many large rolls are left out of this board. Give some of them")
        total = added(spreads)
        self.effort += (len(total.ways) * total.out_of.bit_length() // 8) ** 2
        return total
