"""Rolls that a board leaves out: an error for `resolve`, a fork in the road for `odds`."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import TypeVar

from referee.core import limits
from referee.core.errors import BoardError, Key

T = TypeVar("T")

TOO_FINE = 10**limits.DIGITS
_SURVEY_PICKS = 400
"""How many picks `survey` spends on trying every combination: enough for any six rolls of hit or miss."""
_ROUNDS = 6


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
        options = _possible(weights())
        if self.depth == len(self.script):
            self.script.append((0, len(options)))
        result, ways = options[self.script[self.depth][0]]
        self.depth += 1
        self.ways *= ways
        self.out_of *= sum(weight for _, weight in options)
        return result


class _LeastTried(Dice):
    """Takes the result that the same roll has had least often, over all the runs that it serves."""

    def __init__(self) -> None:
        self.tried: Counter[tuple[Key, Hashable]] = Counter()

    def pick(self, weights: Callable[[], Mapping[T, int]], missing: Callable[[], BoardError]) -> T:
        key = missing().key
        result, _ = min(_possible(weights()), key=lambda option: self.tried[key, option[0]])
        self.tried[key, result] += 1
        return result


def _possible(weights: Mapping[T, int]) -> list[tuple[T, int]]:
    return [option for option in weights.items() if option[1]]


def _every_script() -> Iterator[_Scripted]:
    """Dice for each way that the picks can fall. Each must be played with before the next is asked for."""
    script: list[tuple[int, int]] = []
    while True:
        yield _Scripted(script)
        # Count on like an odometer: the last pick that has an option left moves to it.
        while script and script[-1][0] + 1 == script[-1][1]:
            script.pop()
        if not script:
            return
        script[-1] = (script[-1][0] + 1, script[-1][1])


def explore(play: Callable[[Dice], T]) -> Iterator[tuple[T, int, int]]:
    """Run `play` once for each way that its picks can fall. Yields its result, ways, and out of how many."""
    for dice in _every_script():
        result = play(dice)
        yield result, dice.ways, dice.out_of


def survey(play: Callable[[Dice], T]) -> Iterator[T]:
    """`explore` with no chances, in bounded time: past its limit, it goes round each roll's results."""
    picks = 0
    for dice in _every_script():
        if picks > _SURVEY_PICKS:
            rotating = _LeastTried()
            yield from (play(rotating) for _ in range(_ROUNDS))
            return
        yield play(dice)
        picks += dice.depth


def within_limits(futures: int, out_of: int, work: int = 0) -> None:
    """Refuse odds that have grown past any use, before they take minutes."""
    if futures > limits.FUTURES:
        problem = f"can fall in more than {limits.FUTURES:,} ways that matter"
    elif out_of >= TOO_FINE:
        problem = f"make fractions of more than {limits.DIGITS:,} digits"
    elif work > limits.WORK:
        problem = f"take more than {limits.WORK:,} steps to work out"
    else:
        return
    raise BoardError(("turn",), f"the missing rolls {problem}, which is the limit. Give more of the rolls")
