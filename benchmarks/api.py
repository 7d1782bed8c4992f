"""The Python API in process, against tomllib parsing the same text."""

import tomllib
from functools import partial

import referee
from benchmarks import boards
from benchmarks.measure import call, compare, heading


def _resolve(text: str) -> None:
    referee.resolve(referee.loads(text))


def _check(text: str) -> None:
    referee.check(referee.loads(text))


def _position(text: str) -> None:
    referee.position(referee.loads(text))


def main(seed: int) -> None:
    heading("Python API", "tomllib only")
    for turns, rounds in ((4, 200), (1_000, 3)):
        text = boards.fight(seed, turns)
        for name, work in (
            ("`loads`", referee.loads),
            ("`loads`, `resolve`", _resolve),
            ("`loads`, `check`", _check),
            ("`loads`, `position`", _position),
        ):
            parse = call(partial(tomllib.loads, text))
            compare(f"{name}: {turns:,} turns", call(partial(work, text)), parse, rounds)
        position = referee.position(referee.loads(text))
        play = call(partial(position.play, "ann half physical attack; bo half magic block"))
        compare(f"`play` on a position: turn {turns + 1:,}", play, parse, rounds)
