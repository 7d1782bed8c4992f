"""Files in format 1 must go on loading, with the same results. When one fails, fix the code, not the file."""

import pytest

from referee.games import GAMES
from tests.helpers import ROOT, check_file

FOLDER = ROOT / "tests/format-1"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*.toml")), ids=lambda p: f"{p.parent.name}/{p.name}")
def test_a_frozen_file_still_holds(path):
    checked = check_file(path)
    assert list(map(str, checked.problems)) == []
    assert checked.status == ("library" if path.name.endswith("cards.toml") else "passed")


@pytest.mark.parametrize("game", GAMES.ids)
def test_each_game_has_a_library_a_typed_board_and_a_saved_one(game):
    assert {"cards", "typed", "saved"} <= {path.stem for path in (FOLDER / game).glob("*.toml")}
