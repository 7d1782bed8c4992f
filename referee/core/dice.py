"""Rolls that a board leaves out: an error for `resolve`, a fork in the road for `odds`."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from referee.core.errors import BoardError, Key

T = TypeVar("T")

FUTURES = 50_000
DIGITS = 1_000
_TOO_FINE = 10**DIGITS


class Dice:
    """What the rules ask when the board gives no roll. This one has no answer."""

    def pick(self, weights: Callable[[], Mapping[T, int]], key: Key, missing: str) -> T:
        """One of the results that the missing roll could have.

        `weights` gives each result that the rules tell apart (hit or miss, not six faces) with its
        share of the ways to roll. `missing` names the roll and ends with the TOML to add.
        """
        raise BoardError(key, f"{missing}\nOr run `referee odds` on this board for the chances.")


class _Scripted(Dice):
    """Follows a script of picks, and past its end takes first options and adds them to it."""

    def __init__(self, script: list[tuple[int, int]]) -> None:
        self.script = script
        """For each pick: the option to take, and how many there are."""
        self.depth = 0
        self.ways = self.out_of = 1

    def pick(self, weights: Callable[[], Mapping[T, int]], key: Key, missing: str) -> T:
        options = [option for option in weights().items() if option[1]]
        if self.depth == len(self.script):
            self.script.append((0, len(options)))
        result, ways = options[self.script[self.depth][0]]
        self.depth += 1
        self.ways *= ways
        self.out_of *= sum(weight for _, weight in options)
        return result


def explore(play: Callable[[Dice], T]) -> Iterator[tuple[T, int, int]]:
    """Run `play` once for each way that its picks can fall. Yields its result, ways, and out of how many."""
    script: list[tuple[int, int]] = []
    while True:
        dice = _Scripted(script)
        result = play(dice)
        yield result, dice.ways, dice.out_of
        # Count on like an odometer: the last pick that has an option left moves to it.
        while script and script[-1][0] + 1 == script[-1][1]:
            script.pop()
        if not script:
            return
        script[-1] = (script[-1][0] + 1, script[-1][1])


def within_limits(futures: int, out_of: int) -> None:
    """Refuse odds that have grown past any use, before they take minutes."""
    if futures > FUTURES:
        problem = f"can fall in more than {FUTURES:,} ways that matter"
    elif out_of >= _TOO_FINE:
        problem = f"make fractions of more than {DIGITS:,} digits"
    else:
        return
    raise BoardError(("turn",), f"the missing rolls {problem}, which is the limit. Give more of the rolls")
