"""The prompt: a line early and late in a long game, saving included, and the wait for its first `>`."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

import pexpect

from benchmarks.commands import BARE
from benchmarks.measure import ENVIRONMENT, REFEREE, Cost, compare, heading
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.questions import Unanswered

SEATS = (
    "seat Ann: katana, kozane, samurai, 3 physical stats, deck 900",
    "seat Bo: staff, mage, padded, 3 magic stats, deck 900",
    "seat Cy: bow, gi, 2 agility stats, deck 900",
)
TURNS = (
    "ann practiced strike at bo; bo fireball at cy; cy practiced strike at ann",
    "ann practiced strike at cy; bo rock barrage at ann; cy full physical block",
)


def _seconds(prompt: Prompt, line: str) -> float:
    start = perf_counter()
    with redirect_stdout(io.StringIO()):
        status = prompt.answer(line)
    assert status == 0, line
    return perf_counter() - start


def _first_prompt(board: Path) -> Callable[[], Cost]:
    def wait() -> Cost:
        start = perf_counter()
        child = pexpect.spawn(REFEREE, ["play", str(board)], env=ENVIRONMENT)
        child.expect_exact("\x1b[?2004h")
        seconds = perf_counter() - start
        child.close(force=True)
        return Cost(seconds)

    return wait


def main(folder: Path) -> None:
    board = folder / "game.toml"
    prompt, turns = Prompt.opened(str(board), None, None, None, Unanswered()), cycle(TURNS)
    for line in SEATS:
        _seconds(prompt, line)
    print("\n| A line at the prompt, median of 9 | A turn | `if` | `card` | `undo` | `why` |")
    print("|---|--:|--:|--:|--:|--:|")
    for played in (0, 200):
        while prompt.book.position().turn < played:
            _seconds(prompt, next(turns))
        lines = (TURNS[0], f"if {TURNS[1]}", "card Cleave: physical attack +3", "undo", "why", "undo")
        times = [[_seconds(prompt, line) for line in lines] for _ in range(9)]
        figures = [f"{median(column) * 1000:.1f} ms" for column in zip(*times, strict=True)]
        print(f"| At turn {played + 1} | {' | '.join(figures[:-1])} |")
    heading("Until the prompt appears", "Bare Typer")
    compare("A new game", _first_prompt(folder / "new.toml"), BARE, rounds=5)
    compare("A game of 200 turns", _first_prompt(board), BARE, rounds=5)
