"""Adding up dice that are left unrolled. They are convolved, never enumerated."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod

from referee.core.engine.spread import Spread
from referee.core.errors import BoardError

PACKED_BYTES = 250_000
"""The limit on one sum, which then takes well under a second: 50 d100, or 250 d10."""
WORK_LIMIT = 4 * PACKED_BYTES**2
"""One board may cost about four sums of that size."""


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
    """The sum of independent rolls."""
    return spreads[0] if len(spreads) == 1 else _convolved(tuple(spreads))


@lru_cache(maxsize=16)  # Every branch of the odds asks for the same few sums.
def _convolved(spreads: tuple[Spread, ...]) -> Spread:
    """Each is packed into one integer, with a field of bytes for each total (Kronecker substitution).

    Multiplying those integers convolves them, at the speed of C.
    """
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


def work_of(total: Spread) -> int:
    """Roughly what a sum cost, to hold against `WORK_LIMIT`."""
    return (len(total.ways) * total.out_of.bit_length() // 8) ** 2
