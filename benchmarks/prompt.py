"""The prompt: a line early and late in a long game, saving included, and the wait for its first `>`."""

import io
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

import pexpect

from benchmarks.commands import BARE
from benchmarks.measure import ENVIRONMENT, REFEREE, Cost, compare, heading
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.questions import Unanswered
from referee.cli.prompt.warming import get_ready, warm_up


class Game(NamedTuple):
    seats: tuple[str, ...]
    turns: tuple[str, ...]
    """Lines that can be played round and round."""
    card: str
    """Figures, with a gap for a number."""
    play: str
    """A line that plays the card New, and may follow the last of `turns`."""
    adjust: str
    ruling: str
    """One that no turn asks about."""
    replaying: str = ""
    """A line that changes every turn so far, where the game has one."""


GAMES = {
    "karacterz": Game(
        (
            "seat Ann: katana, kozane, samurai, 3 physical stats, deck 900",
            "seat Bo: staff, mage, padded, 3 magic stats, deck 900",
            "seat Cy: bow, gi, 2 agility stats, deck 900",
        ),
        (
            "ann practiced strike at bo; bo fireball at cy; cy practiced strike at ann",
            "ann practiced strike at cy; bo rock barrage at ann; cy full physical block",
        ),
        "physical attack +{}",
        "ann new at bo; bo fireball at cy; cy dodge",
        "adjust Bo: damage +3, because poison",
        "half-block-adds-half=no",
        "card Fireball: magic attack +1",
    ),
    "fusion-world": Game(
        ("seat Ann: FS01-01, life 400, energy 5, hand 6", "seat Bo: FS04-01, life 400, energy 5, hand 6"),
        ("ann attacks leader with leader, bo combos 10k", "bo attacks leader with leader"),
        "red, cost 1, {}k, 5k combo",
        "ann plays new",
        "adjust Bo: life -1, because a skill",
        "dragon-ball-copies=no",
    ),
    "cards-and-dragons": Game(
        ("seat Ann: d8+1 with critical, +3 spell, ice armor", "seat Bo: two d6"),
        ("ann fights monster 9, rolls 6", "bo fights ice boss 6, rolls 3 2, ann rolls 4"),
        "monster {}, 2 treasures",
        "ann fights new, rolls 4",
        "adjust Bo: damage +3, because potion",
        "two-weapons=anyone",
        "ruling dual-wielding=better",
    ),
    "dead-world": Game(
        (
            "seat Ann: Ranger health 900, speed 4, slash 3 damage",
            "seat Bo: Guard health 900, speed 3, bash 2 damage",
        ),
        ("ann ranger attacks guard, rolls 3", "guard attacks ranger, rolls 5"),
        "health {}, speed 4, bite 1 damage cost 1",
        "ann plays new",
        "adjust Bo: guard damage 2, because infection",
        "chopping-weapon=any",
    ),
    "castles": Game(
        (
            "seat Ann: castle 2/20, magic 5, champion Knight 5/2/900, goes first",
            "seat Bo: castle 2/20, magic 5, champion Ogre 5/1/900",
        ),
        ("ann passes; bo passes", "fight"),
        "unit 2/1/{}, cost 1",
        "ann new to support; bo passes",
        "adjust Bo: damage 1 to castle, because poison",
        "opening-hand=none",
        "ruling damage-lasts=no",
    ),
}
_COPIED_IN = 20
"""Cards, by turn 200."""


def _seconds(prompt: Prompt, line: str, status: int = 0) -> float:
    """The terminal gets ready while the line is typed."""
    get_ready(prompt)
    start = process_time()
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as errors:
        assert prompt.answer(line) == status, (line, errors.getvalue())
    return process_time() - start


def _each_kind(prompt: Prompt, game: Game) -> dict[str, float]:
    """It leaves the game as it was."""
    lines = {
        "`if`": f"if {game.turns[0]}",
        "A new `card`": f"card New: {game.card.format(3)}",
        "A turn": game.play,
        "`card`, of one just played": f"card New: {game.card.format(4)}",
        "`adjust`": game.adjust,
        "`ruling`": f"ruling {game.ruling}",
        **{f"`{line}`": line for line in ("undo", "redo", "score", "why", "moves Ann", "moves", "cards new")},
        **{f"`{line}`": line for line in ("rules", "help")},
    }
    seconds = {kind: _seconds(prompt, line) for kind, line in lines.items()}
    seconds["A refused line"] = _seconds(prompt, "nobody does this", status=2)
    _seconds(prompt, "undo 5")
    return seconds


def _column(board: Path, id: str) -> dict[str, str]:
    game, prompt = GAMES[id], Prompt.opened(str(board), id, None, None, Unanswered())
    list(warm_up(prompt))
    seat = max(_seconds(prompt, line) for line in game.seats)
    first = _each_kind(prompt, game)
    for number in range(_COPIED_IN):
        _seconds(prompt, f"card Spare {chr(ord('A') + number)}: {game.card.format(number + 1)}")
    while prompt.book.position().turn < 200:
        for line in game.turns:
            _seconds(prompt, line)
    late = [_each_kind(prompt, game) for _ in range(9)]
    figures = {kind: (first[kind], median(each[kind] for each in late)) for kind in first}
    column = {kind: f"{early * 1000:.1f}, {later * 1000:.1f}" for kind, (early, later) in figures.items()}
    replay = f"{_seconds(prompt, game.replaying) * 1000:.1f}" if game.replaying else ""
    return {"`seat`": f"{seat * 1000:.1f}"} | column | {"A line that changes all 200 turns": replay}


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
    columns = [_column(folder / f"{id}.toml", id) for id in GAMES]
    print(
        "\n| Milliseconds of CPU: the run's first such line, and the median of 9 at turn 200 |"
        f" {' | '.join(GAMES)} |"
    )
    print(f"|---|{'--:|' * len(GAMES)}")
    for kind in columns[0]:
        print(f"| {kind} | {' | '.join(column[kind] for column in columns)} |")
    heading("Until the prompt appears", "Bare Typer")
    compare("A new game", _first_prompt(folder / "new.toml"), BARE, rounds=5)
    compare("A game of 200 turns", _first_prompt(folder / "karacterz.toml"), BARE, rounds=5)
