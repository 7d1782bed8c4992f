import json
from pathlib import Path

import pytest
import tomli

from tests.cli.boards import FOUL, board
from tests.helpers import run


@pytest.mark.parametrize("format", ["text", "json", "toml", "markdown"])
def test_no_format_changes_what_a_status_means(write, format):
    boards = [board(), board(castle=99), FOUL, "game = 1"]
    assert [run("resolve", "-", "-f", format, stdin=text).exit_code for text in boards] == [0, 0, 1, 2]


def test_toml_says_what_json_says(write):
    from_json = json.loads(
        run("resolve", "-", "-f", "json", stdin=board()).stdout,
        object_hook=lambda table: {key: value for key, value in table.items() if value is not None},
    )
    assert tomli.loads(run("resolve", "-", "-f", "TOML", stdin=board()).stdout) == from_json
    assert from_json["outcome"]["castle"] == {"Ann": 20, "Bo": 17}


def test_markdown_has_the_breakdown_and_no_table(write):
    text = run("resolve", "-", "-f", "markdown", stdin=board()).stdout
    assert text.startswith("**Breakthrough** (Castles)\n")
    assert "  - **Damage 10**\n" in text
    assert "|" not in text


def test_bad_input_as_json(write):
    result = run("resolve", write("a.toml", board().replace("attack = 5", "attack = -5")), "-f", "json")
    problem = {
        "file": "a.toml",
        "line": 8,
        "key": "players.Bo.champion.attack",
        "message": "cannot be negative",
    }
    assert json.loads(result.stdout) == {"format": 1, "errors": [problem]}


def test_a_saved_board_plays_on(write):
    assert run("resolve", write("a.toml", board()), "--save", "next.toml").stderr == "Saved next.toml\n"
    saved = json.loads(run("resolve", "next.toml", "-f", "json").stdout)
    assert (saved["outcome"]["castle"], saved["turns"]) == ({"Ann": 20, "Bo": 17}, [])


def test_save_replaces_no_file_unasked_and_saves_no_foul(write):
    assert run("resolve", write("a.toml", board()), "--save", "a.toml").exit_code == 2
    assert Path("a.toml").read_text() == board()
    assert run("resolve", write("foul.toml", FOUL), "--save", "next.toml").exit_code == 1
    assert not Path("next.toml").exists()


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (board(castle=99), "a.toml:11: expect.castle.Bo: expected 99, got 17"),
        (board().replace("[expect]", "[turn.expect]\nwinners = ['Bo']"), "turn[1].expect.winners: expected"),
        (board() + "units.Bo.Typo = 1", 'unknown name "Typo"'),
    ],
)
def test_text_says_what_was_expected_in_vain_and_keeps_its_status(write, text, remark):
    result = run("resolve", write("a.toml", text))
    assert result.exit_code == 0
    assert remark in result.stdout.partition("[expect] does not hold")[2]


def test_expectations_that_hold_go_unmentioned(write):
    assert "expect" not in run("resolve", write("a.toml", board())).stdout
