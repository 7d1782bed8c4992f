"""Boards with shipped cards that were once judged wrongly. Each holds its right answer."""

from pathlib import Path

from tests.helpers import run


def test_every_board_gets_what_it_expects():
    folder = Path(__file__).parent / "boards"
    result = run("check", folder)
    assert (result.exit_code, f"{len(list(folder.iterdir()))} passed" in result.stdout) == (0, True)
