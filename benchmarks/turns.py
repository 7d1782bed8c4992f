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


def _turns(text: str) -> list[Callable[[], object]]:
    """For each turn of a board, a call that plays it on a copy of the position before it."""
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

    table, calls = set_up(board.game, board.spec, board.cards, Readings({})), []
    for index in range(len(board.spec.turn)):
        calls.append(partial(played, table, index))
        table = played(table, index)
    return list(calls)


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


def _rate(seed: int) -> float:
    calls = [call for number in range(_BOARDS) for call in _turns(boards.fight(seed + number))]
    best = float("inf")
    for _ in range(4 * _ROUNDS):
        start = process_time()
        for call in calls:
            call()
        best = min(best, process_time() - start)
    return len(calls) / best


def _rate_of(source: Path, seed: int) -> float:
    script = f"import sys; sys.path[:0] = {[str(ROOT), str(source)]!r}; from benchmarks import turns; "
    script += f"del sys.path[0]; print(turns._rate({seed}))"
    return float(subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, check=True).stdout)


def main(seed: int) -> None:
    archive = subprocess.run(["git", "archive", RELEASE, "referee", "cards"], cwd=ROOT, capture_output=True)
    with TemporaryDirectory() as folder:
        sources = [ROOT]
        if archive.returncode == 0:
            tarfile.open(fileobj=io.BytesIO(archive.stdout)).extractall(folder, filter="data")  # noqa: SIM115
            sources.append(Path(folder))
        runs = [[_rate_of(source, seed) for source in sources] for _ in range(_ROUNDS)]
    ours, *released = map(max, zip(*runs, strict=True))
    beside = f"{released[0]:,.0f} | {ours / released[0]:.2f}" if released else "not in this checkout | "
    print("\n| Karacterz | A second | The release | Times as fast |\n|---|--:|--:|--:|")
    print(f"| Turns, copy included | {ours:,.0f} | {beside} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
