"""cards, rules, new, schema, help and completion."""

import json
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import referee
from referee.cli.app import COMMANDS, app
from referee.cli.completion import readings_for_bash
from referee.core.analysis.tools import Imported
from referee.games import GAMES, tools_of
from tests.helpers import run


@pytest.mark.parametrize("game", GAMES.ids)
def test_a_new_board_resolves_and_holds_as_it_stands(game):
    starter = run("new", game).stdout
    assert "#" in starter
    assert run("resolve", "-", stdin=starter).exit_code == 0
    assert run("check", "-", stdin=starter).stdout == "1 passed\n"


def test_a_card_is_shown_with_its_source(write):
    text = run("cards", "magic", "staff").stdout
    assert text.startswith("Magic Staff")
    assert "Source: " in text
    first = json.loads(run("cards", "MAGIC-STAFF", "-g", "Karacterz", "-f", "json").stdout)["cards"][0]
    assert (first["game"], first["name"], first["file"]) == ("karacterz", "Magic Staff", None)


def test_a_users_card_is_found_and_placed(write):
    write("ours.toml", '[cards."Ice Lance"]\nkind = "attack"\ntype = "magic"\nplus = 2')
    assert "Defined in: ours.toml" in run("cards", "ice lance", "--cards", "ours.toml").stdout


@pytest.mark.parametrize("command", ["cards", "rules"])
def test_everything_can_be_listed_within_the_width(write, command):
    text = run(command).stdout
    assert "Karacterz" in text
    assert max(map(len, text.splitlines())) <= 80


def test_a_ruling_is_found_by_words_and_shows_its_readings(write):
    assert '"yes" (default)' in run("rules", "half block").stdout
    rulings = json.loads(run("rules", "half", "block", "-f", "json").stdout)["rulings"]
    ruling = next(each for each in rulings if each["id"] == "half-block-adds-half")
    assert ruling["readings"].keys() == {"yes", "no"}
    assert ruling["reason"]


def test_import_sends_the_library_and_the_report_apart(write, monkeypatch):
    def convert(files):
        return Imported("".join(text for _, text in files), [f"{len(files)} lists read"])

    monkeypatch.setattr(tools_of(GAMES.get("castles")), "import_cards", convert, raising=False)
    call = ["cards", "import", write("a.json", "a"), write("b.json", "b"), "--game", "castles"]
    assert (run(*call).stdout, run(*call).stderr) == ("ab", "2 lists read\n")
    assert run(*call, "--output", write("out.toml", "mine")).exit_code == 2
    assert Path("out.toml").read_text() == "mine"
    assert run(*call, "--output", "out.toml", "--force").stdout == ""
    assert Path("out.toml").read_text() == "ab"


def test_schema_narrows_to_a_game():
    assert json.loads(run("schema").stdout)["properties"]["game"]["enum"] == list(GAMES.ids)
    assert json.loads(run("schema", "--game", "Castles").stdout)["properties"]["game"]["enum"] == ["castles"]


@pytest.mark.parametrize(
    ("args", "suggestion"),
    [
        (["reslove"], '"resolve"'),
        (["board.toml"], "referee resolve BOARD"),
        (["resolve", "-", "--format", "jsno"], '"json"'),
        (["check", ".", "--format", "toml"], "text, json, junit, github"),
        (["resolve", "-", "--ruling", "x"], "ID=READING"),
        (["new", "castle"], '"castles"'),
        (["schema", "--game", "karakterz"], '"karacterz"'),
        (["cards", "firebal1"], '"Fireball"'),
        (["cards", "import", "-", "--game", "castles"], "no public card list"),
        (["man", "bord"], '"board"'),
    ],
)
def test_a_wrong_call_is_status_2_with_a_way_on(args, suggestion):
    result = run(*args, stdin="[]")
    assert (result.exit_code, result.stdout) == (2, "")
    assert suggestion in result.stderr


def test_bare_referee_shows_where_to_start():
    result = run()
    assert result.exit_code == 0
    assert "referee new karacterz" in result.stdout.partition("Start here")[2]
    assert all(f"\n  {name} " in result.stdout for name in COMMANDS)
    assert "..." not in result.stdout.partition("Commands:")[2]


def test_version():
    assert run("--version").stdout == f"referee {referee.__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_has_an_example_and_every_option(name):
    text = run(*name.split(), "--help").stdout
    assert re.search(rf"(?s)Examples:\n  .*referee {name}", text)
    for parameter in typer.main.get_command(app).get_command(None, name).params:
        assert "".join(parameter.help.split()) in "".join(text.split())


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("c", ["calc", "cards", "compare", "check"]),
        ("new ca", ["cards-and-dragons", "castles"]),
        ("deck x --game fu", ["fusion-world"]),
        ("check --format j", ["json", "junit"]),
        ("cards --game karacterz Fireb", ["Fireball"]),
        ("cards --game castles imp", ["import"]),
        ("rules half-block-adds-h", ["half-block-adds-half"]),
        ("resolve --ruling half-block-adds-half=n", ["half-block-adds-half=no"]),
    ],
)
def test_the_shell_completes(line, offered):
    env = {"_REFEREE_COMPLETE": "complete_bash", "COMP_WORDS": f"referee {line}"}
    env["COMP_CWORD"] = str(len(line.split()))
    assert CliRunner().invoke(app, env=env, prog_name="referee").stdout.split() == offered


@pytest.mark.parametrize(("end", "offered"), [("=", ["yes", "no"]), ("= n", ["no"]), ("= no x", None)])
def test_bash_completes_a_reading_after_its_equals_sign(end, offered):
    words = f"referee check --ruling half-block-adds-half {end}".split()
    assert readings_for_bash(words, len(words) - 1) == offered


@pytest.mark.parametrize(
    "place", ['champion = "Bonecruncer"', '[[turn]]\nplay.Bo = "Bonecruncer"'], ids=["state", "play"]
)
def test_a_near_miss_of_an_alias_is_suggested(write, place):
    write("ours.toml", '[cards.Ogre]\nkind = "unit"\naliases = ["Bonecruncher"]')
    text = f'game = "castles"\n[players.Ann]\n[players.Bo]\n{place}'
    for call in (("resolve", "-"), ("cards", "Bonecruncer", "--game", "castles")):
        assert 'Did you mean "Bonecruncher"?' in run(*call, "--cards", "ours.toml", stdin=text).stderr
