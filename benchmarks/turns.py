"""Karacterz turns in a second, a copy of the position included, beside the released commit's.

Each side runs this file in a process of its own, with its own source first on the path.
"""

import io
import subprocess
import sys
import tarfile
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from benchmarks import boards

ROOT = Path(__file__).parent.parent
RELEASE = "a636415"
_BOARDS, _ROUNDS = 50, 5


def _turns(text: str, as_moves: bool = False) -> list[Callable[[], object]]:
    """For each turn of a board, a call that plays it on a copy of the position before it.

    `as_moves` is how a search plays one: the moves are at hand, and no outcome or summary is written.
    """
    import referee

    board = referee.loads(text)
    if not (Path(referee.__file__).parent / "core/engine").is_dir():
        return _released_turns(board)

    from referee.core.boards.playing import play_turn, set_up
    from referee.core.engine.position import AnyTable
    from referee.core.rules import Readings

    def played(table: AnyTable, index: int) -> AnyTable:
        table = table.copy()
        play_turn(board.game, board.spec, index, table)
        return table

    def moved(table: AnyTable, moves: list[Any]) -> None:
        table = table.copy()
        for move in moves:
            board.game.advance(table, move)

    def moves_of(table: AnyTable, index: int) -> list[Any]:
        table, moves = table.copy(), []
        for script in board.game.scripts(board.spec, index):
            for move in script(table):
                board.game.advance(table, move)
                moves.append(move)
        return moves

    table = set_up(board.game, board.spec, board.cards, Readings({}))
    calls: list[Callable[[], object]] = []
    for index in range(len(board.spec.turn)):
        calls.append(
            partial(moved, table, moves_of(table, index)) if as_moves else partial(played, table, index)
        )
        table = played(table, index)
    return calls


def _released_turns(board: Any) -> list[Callable[[], object]]:
    play = import_module("referee.games.karacterz.play")
    readings = import_module("referee.core.rules").Readings({})
    table = import_module("referee.core.game").Table(board.cards, readings, None)

    def played(fight: Any, index: int) -> Any:
        fight = fight.copy()
        fight.ledger.open_turn()
        play.play_turn(fight, board.spec.turn[index], index)
        return fight

    return [partial(played, play.play_board(board.spec, table, n), n) for n in range(len(board.spec.turn))]


def _rate(seed: int, as_moves: bool) -> float:
    calls = [call for number in range(_BOARDS) for call in _turns(boards.fight(seed + number), as_moves)]
    best = float("inf")
    for _ in range(4 * _ROUNDS):
        start = process_time()
        for call in calls:
            call()
        best = min(best, process_time() - start)
    return len(calls) / best


def _rate_of(source: Path, seed: int, as_moves: bool) -> float:
    script = f"import sys; sys.path[:0] = {[str(ROOT), str(source)]!r}; from benchmarks import turns; "
    script += f"del sys.path[0]; print(turns._rate({seed}, {as_moves}))"
    return float(subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, check=True).stdout)


def main(seed: int) -> None:
    archive = subprocess.run(["git", "archive", RELEASE, "referee", "cards"], cwd=ROOT, capture_output=True)
    with TemporaryDirectory() as folder:
        sources = [(ROOT, False), (ROOT, True)]
        if archive.returncode == 0:
            tarfile.open(fileobj=io.BytesIO(archive.stdout)).extractall(folder, filter="data")  # noqa: SIM115
            sources.append((Path(folder), False))
        runs = [[_rate_of(source, seed, as_moves) for source, as_moves in sources] for _ in range(_ROUNDS)]
    whole, as_moves, *released = map(max, zip(*runs, strict=True))
    print("\n| Karacterz turns, copy included | A second | Released, whole | Ratio |\n|---|--:|--:|--:|")
    for name, rate in (
        ("From a board, with outcome and summary", whole),
        ("As a search makes them", as_moves),
    ):
        beside = f"{released[0]:,.0f} | {rate / released[0]:.2f}" if released else "not in this checkout | "
        print(f"| {name} | {rate:,.0f} | {beside} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
