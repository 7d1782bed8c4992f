import json
import re
from pathlib import Path

import pytest
import tomli

from tests.cli.boards import FOUL, board
from tests.helpers import ROOT, run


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


DEMONSTRATION = ROOT / "examples/karacterz/demonstration.toml"


def test_brief_markdown_fits_a_chat_message_and_names_no_key():
    text = run("resolve", DEMONSTRATION, "--brief", "-f", "markdown").stdout
    assert len(text) <= 2000
    assert "Matt: Fireball → Alandra **14**" in text  # The rulebook's figure.
    assert "players." not in text


def test_one_turn_alone():
    shown = json.loads(run("resolve", DEMONSTRATION, "--turn", 3, "-f", "json").stdout)
    assert [turn["number"] for turn in shown["turns"]] == [3]
    assert shown["outcome"]["damage"] == {"Alandra": 17 + 14, "Matt": 7}
    assert "Rapid Strikes" not in run("resolve", DEMONSTRATION, "--turn", 3).stdout
    beyond = run("resolve", DEMONSTRATION, "--turn", 6)
    assert (beyond.exit_code, "only 5 turns were played" in beyond.stderr) == (2, True)


@pytest.mark.parametrize("brief", [[], ["--brief"]])
def test_a_page_stands_alone_and_keeps_users_text_as_text(brief):
    hostile = board(title="<script>alert(1)</script>", defender='<img src="x">')
    page = run("resolve", "-", "-f", "html", *brief, stdin=hostile).stdout
    assert "&lt;script&gt;" in page
    assert not {"script", "img", "link", "a"} & set(re.findall(r"<(\w+)", page))


def test_a_ruling_names_its_turn_and_only_the_figure_in_dispute(write):
    text = """game = "karacterz"
players.Ann.bonuses = { physical = 12 }
players.Bo.bonuses = { physical = 8, half = 2 }
[[turn]]
play.Ann = "Practiced Strike"
[[turn]]
play.Ann = "Practiced Strike"
play.Bo = "Half Physical Block"
"""
    rulings = json.loads(run("resolve", "-", "-f", "json", stdin=text).stdout)["rulings"]
    assert {"id": "half-block-adds-half", "turn": 2}.items() <= rulings[0].items()
    shown = " ".join(run("resolve", "-", stdin=text).stdout.split())
    # 12 + 2 in each turn; the block is 8 ÷ 4, and 2 more if Half counts.
    assert f'in turn 2. half-block-adds-half = "no" gives damage.Bo = {28 - 2}, not {28 - 4}' in shown
    assert "dealt." not in shown
    assert "Ruling" not in run("resolve", "-", "--turn", 1, stdin=text).stdout
