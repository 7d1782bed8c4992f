import json

import pytest

from tests.helpers import run

LIBRARY = """game = "karacterz"
[rulings]
half-block-adds-half = "no"
[cards.Jab]
kind = "attack"
type = "magic"
powers = [{ gain = { atk = 1 } }, { if.at_least = { magic = 8 }, enhance = { magic = 1 } }]
[cards.Spare]
kind = "boost"
"""
BOARD = """game = "karacterz"
libraries = ["../cards.toml"]
cards.Own = {{ kind = "boost" }}
players = {{ Ann.bonuses.magic = {}, Bo.hand = [] }}
turn = [{{ play.Ann = "Jab" }}]
expect.legal = true
"""


@pytest.fixture
def unexercised(tmp_path, monkeypatch):
    def unexercised(*magics):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "cards.toml").write_text(LIBRARY)
        for magic in magics:
            (tmp_path / str(magic)).mkdir()
            (tmp_path / f"{magic}/a.toml").write_text(BOARD.format(magic))
        result = run("check", ".", "--coverage", "-f", "json")
        assert result.exit_code == 0
        found = json.loads(result.stdout)["coverage"]["unexercised"]
        return [(each["file"], each["line"], each["kind"], each["name"]) for each in found]

    return unexercised


def test_what_no_board_exercised_is_listed_with_its_place(unexercised):
    assert unexercised(7) == [
        ("7/a.toml", 3, "card", "Own"),
        ("cards.toml", 3, "ruling", "half-block-adds-half"),
        ("cards.toml", 4, "power", "Jab"),
        ("cards.toml", 8, "card", "Spare"),
    ]


def test_one_board_is_enough_from_any_folder(unexercised):
    assert [each for each in unexercised(7, 8) if "Jab" in each] == []
