import json
import os
import re
import shutil
from pathlib import Path

import pytest
import tomli
import tomli_w

from referee.core.checks.recording import Recording, save
from referee.core.errors import InputError
from referee.games import GAMES
from tests.cli.boards import FOUL, NO_EXPECTATION, board
from tests.helpers import ROOT, run


@pytest.fixture
def recorded(write):
    def recorded(text, *options, status=0):
        Path("a.toml").write_bytes(text.encode())
        result = run("record", "a.toml", *options)
        assert result.exit_code == status, result.output
        return Path("a.toml").read_bytes().decode()

    return recorded


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "tail",
    [
        "[expect]  # ours\ncastle.Bo   =  %s# 20 - 3\n\n\n",
        "[ Expect . castle ]\n'bo' = %s",
        "expect = { castle = { Ann = 0x14, Bo = %s } }\n",
        "[turn.expect]\ncastle.Bo = %s\n[expect]\ncastle.Bo = %s\n",
    ],
)
def test_only_the_failing_values_change(recorded, tail, newline):
    text = f"\ufeff# é\n{NO_EXPECTATION}{tail}".replace("\n", newline)
    assert recorded(text.replace("%s", "100")) == text.replace("%s", str(20 - 3))


def test_the_start_is_recorded_too(recorded):
    assert recorded(f"{board()}[expect_at_start]\ncastle.Bo = 1").endswith("castle.Bo = 20")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('["Imp"]', '["champion"]'),
        ('[ # gone\n    "Imp",\n    "Orc", # why\n]', '[ # gone\n    "champion",\n    # why\n]'),
        ('["Imp",\n "Champion" # stays\n]', '[\n "Champion" # stays\n]'),
    ],
)
def test_a_list_keeps_its_comments(recorded, old, new):
    head = f"{NO_EXPECTATION}[expect]\nsepulchre.Bo = "
    assert recorded(head + old) == head + new


@pytest.mark.parametrize("tail", ["", "# the end", "\n[expect]", "\n[expect] # to do\n\n[rulings]\n"])
def test_a_board_that_expects_nothing_gets_the_headline(recorded, tail):
    text = recorded((NO_EXPECTATION + tail).replace("\n", "\r\n"))
    assert "castle = { Ann = 20, Bo = 17 }\r\n" in text and text.count("\n") == text.count("\r\n")
    assert text.startswith(NO_EXPECTATION.replace("\n", "\r\n"))
    assert run("check", "a.toml").exit_code == 0


@pytest.mark.parametrize(
    "tail", ["", "[expect]\ndamage.Bo = 9", "[expect]\nlegal = true", "[expect]\nfouls = []"]
)
def test_a_foul_that_was_not_expected_is_never_recorded(recorded, tail):
    assert recorded(FOUL + tail, status=1) == FOUL + tail


def test_a_foul_that_is_gone_is_recorded(recorded):
    assert recorded(board() + "legal = false\n") == board() + "legal = true\n"


def test_a_chance_is_recorded(recorded):
    text = (ROOT / "examples/cards-and-dragons/critical-and-double-odds.toml").read_text()
    assert recorded(text.replace('"3/8"', '"1/9"')) == text


def test_a_dry_run_shows_the_diff_and_writes_nothing(recorded):
    assert recorded(board(18), "--dry-run") == board(18)
    (file,) = json.loads(run("record", "a.toml", "-f", "json").stdout)["files"]
    assert file["changes"] == [{"line": 11, "old": ['castle."Bo" = 18'], "new": ['castle."Bo" = 17']}]


def test_a_failed_write_leaves_the_file_whole(recorded, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert (recorded(board(18), status=2), os.listdir()) == (board(18), ["a.toml"])


def test_a_file_that_changed_meanwhile_is_kept(write):
    with pytest.raises(InputError, match="changed during the run"):
        save(write("a.toml", "theirs"), Recording("old", "new"))


@pytest.mark.parametrize("game", GAMES.ids)
def test_every_example_can_be_recorded_afresh(game, tmp_path):
    folder = shutil.copytree(ROOT / "examples" / game, tmp_path / game)
    for path in folder.glob("*.toml"):
        data = tomli.loads(path.read_text("utf-8"))
        tables = [holder.pop("expect", {}) for holder in (data, *data.get("turn", []))]
        if not any(table.keys() & {"chance", "fouls", "legal"} for table in tables):
            data.pop("expect_at_start", None)
            path.write_text(tomli_w.dumps(data), "utf-8")
    assert run("record", folder).exit_code == 0
    assert re.fullmatch(r"\d+ passed(, \d+ valid librar\w+)?\n", run("check", folder).stdout)


def spoilt(value):
    if isinstance(value, dict):
        return {
            key: each if key in ("legal", "fouls", "chance") else spoilt(each) for key, each in value.items()
        }
    if isinstance(value, list):
        return value[1:]
    return not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else value


@pytest.mark.parametrize("game", GAMES.ids)
def test_every_wrong_figure_in_the_examples_is_put_right(game, tmp_path):
    folder = shutil.copytree(ROOT / "examples" / game, tmp_path / game)
    for path in folder.glob("*.toml"):
        data = tomli.loads(path.read_text("utf-8"))
        for holder in (each for each in (data, *data.get("turn", [])) if "expect" in each):
            holder["expect"] = spoilt(holder["expect"])
        path.write_text(tomli_w.dumps(data), "utf-8")
    assert [run(command, folder).exit_code for command in ("check", "record", "check")] == [1, 0, 0]


def test_another_spelling_of_a_key_is_kept(recorded):
    text = (ROOT / "examples/cards-and-dragons/ice-boss.toml").read_text().partition("[expect]")[0]
    assert recorded(f"{text}[expect]\npenalised = []") == f'{text}[expect]\npenalised = ["Bo", "Cy"]'


def test_a_table_with_no_place_for_the_headline_is_refused(recorded):
    text = f"expect.castle = {{}}\n{NO_EXPECTATION}"
    assert recorded(text, status=2) == text
