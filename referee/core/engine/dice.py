"""Rolls that a board leaves out: an error for `resolve`, a fork for `odds`."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from referee.core import limits
from referee.core.errors import BoardError

T = TypeVar("T")

TOO_FINE = 10**limits.DIGITS


class Dice:
    """What the rules ask when the board gives no roll. This one has no answer."""

    def pick(self, weights: Callable[[], Mapping[T, int]], missing: Callable[[], BoardError]) -> T:
        """One of the results that the missing roll could have.

        `weights` gives each result that the rules tell apart (hit or miss, not six faces) with its
        share of the ways to roll. `missing` names the roll.
        """
        raise missing()


NO_DICE = Dice()


class _Scripted(Dice):
    """Follows a script of picks, and past its end takes first options and adds them to it."""

    def __init__(self, script: list[tuple[int, int]]) -> None:
        self.script = script
        """For each pick: the option to take, and how many there are."""
        self.depth = 0
        self.ways = self.out_of = 1

    def pick(self, weights: Callable[[], Mapping[T, int]], missing: Callable[[], BoardError]) -> T:
        shares = weights()
        options = [option for option in shares.items() if option[1]]
        if self.depth == len(self.script):
            self.script.append((0, len(options)))
        result, ways = options[self.script[self.depth][0]]
        self.depth += 1
        self.ways *= ways
        self.out_of *= sum(shares.values())
        return result


def explore(play: Callable[[Dice], T]) -> Iterator[tuple[T, int, int]]:
    """Run `play` once for each way that its picks can fall. Yields its result, ways, and out of how many."""
    script: list[tuple[int, int]] = []
    while True:
        dice = _Scripted(script)
        yield play(dice), dice.ways, dice.out_of
        # Count on like an odometer: the last pick that has an option left moves to it.
        while script and script[-1][0] + 1 == script[-1][1]:
            script.pop()
        if not script:
            return
        script[-1] = (script[-1][0] + 1, script[-1][1])


def within_limits(futures: int, out_of: int) -> None:
    """Refuse odds that have grown past any use."""
    if futures > limits.FUTURES:
        raise too_much(f"can fall in more than {limits.FUTURES:,} ways that matter")
    if out_of >= TOO_FINE:
        raise too_much(f"make fractions of more than {limits.DIGITS:,} digits")


def too_much(problem: str) -> BoardError:
    return BoardError(("turn",), f"the missing rolls {problem}, which is the limit. Give more of the rolls")
