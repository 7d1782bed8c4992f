"""A deck's order, and a concession."""

import pytest

from tests.helpers import run

BOARD = """
game = "fusion-world"
[players.Ann]
leader = "FS02-01"
deck = ["FS02-05", "FS02-04", "5x ?"]
[players.Bo]
leader = "FS01-01"
deck = 9
[[turn]]
player = "Ann"
"""
TO_THE_BOTTOM = 'action = [{ play = "FS07-09", choose = ["bottom"] }]'


def check(tmp_path, turn, expect):
    path = tmp_path / "board.toml"
    path.write_text(BOARD.replace('"FS02-01"', '"FS02-01"\nlife = 8') + f"{turn}\n[expect]\n{expect}\n")
    return run("check", str(path)).exit_code, path


@pytest.mark.parametrize(
    ("order", "status"),
    [
        ('["FS02-04", "5x ?", "FS02-05"]', 0),
        ('["FS02-04", "?", "4x ?", "FS02-05"]', 0),
        ('["FS02-05", "5x ?", "FS02-04"]', 1),
        ('["FS02-04", "FS02-05", "5x ?"]', 1),
    ],
)
def test_a_deck_is_expected_in_order(tmp_path, order, status):
    found, path = check(tmp_path, TO_THE_BOTTOM, f"deck_order.Ann = {order}")
    assert found == status
    run("record", str(path))
    assert run("check", str(path)).exit_code == 0


@pytest.mark.parametrize(("loser", "winner"), [("Ann", "Bo"), ("Bo", "Ann")])
def test_either_player_may_concede(tmp_path, loser, winner):
    expect = f'winners = ["{winner}"]\nlost_by.{loser} = "concession"'
    assert check(tmp_path, f'concedes = "{loser}"', expect)[0] == 0


def test_a_turn_that_was_conceded_cannot_go_on(tmp_path):
    turns = f'concedes = "Bo"\n[[turn]]\nplayer = "Ann"\ncontinues = true\n{TO_THE_BOTTOM}'
    assert check(tmp_path, turns, 'fouls = ["game-over"]')[0] == 0
