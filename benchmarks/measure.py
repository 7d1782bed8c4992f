"""Time two things side by side, taking turns, so that a busy machine slows both alike."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

REFEREE = str(Path(sys.executable).with_name("referee"))
# An installed package has its bytecode, so let the first run write it.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
ENVIRONMENT["TERM"] = "xterm"
# A child's peak memory starts from its parent's, so a small parent does the measuring.
_TIMER = """
import contextlib, os, subprocess, sys, time
ours, theirs = os.openpty() if sys.argv[1] == "terminal" else os.pipe()
start = time.perf_counter()
child = subprocess.Popen(sys.argv[2:], stdout=theirs)
os.close(theirs)
with contextlib.suppress(OSError):
    while os.read(ours, 65536):
        pass
_, status, usage = os.wait4(child.pid, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


def process(*command: object, status: int = 0, terminal: bool = False) -> Callable[[], Cost]:
    return partial(_run, list(map(str, command)), status, "terminal" if terminal else "pipe")


def _run(command: list[str], expected: int, output: str) -> Cost:
    done = subprocess.run(
        [sys.executable, "-S", "-c", _TIMER, output, *command],
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
    )
    status, seconds, peak = done.stdout.split()
    if os.waitstatus_to_exitcode(int(status)) != expected:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    return Cost(float(seconds), int(peak) / (1024**2 if sys.platform == "darwin" else 1024))


def call(work: Callable[[], object]) -> Callable[[], Cost]:
    def timed() -> Cost:
        start = perf_counter()
        work()
        return Cost(perf_counter() - start)

    return timed


def heading(title: str, baseline: str) -> None:
    print(f"\n| {title} | Time | Memory | {baseline} | Ratio |\n|---|--:|--:|--:|--:|")


def compare(name: str, ours: Callable[[], Cost], baseline: Callable[[], Cost], rounds: int) -> None:
    """Print a row with the best of `rounds` for each."""
    mine, theirs = map(min, zip(*((ours(), baseline()) for _ in range(rounds)), strict=True))
    memory = f"{mine.megabytes:.0f} MB" if mine.megabytes else ""
    ratio = mine.seconds / theirs.seconds
    print(f"| {name} | {_ms(mine)} | {memory} | {_ms(theirs)} | {ratio:.2f} |", flush=True)


def _ms(cost: Cost) -> str:
    return f"{cost.seconds * 1000:,.{0 if cost.seconds > 0.01 else 2}f} ms"
