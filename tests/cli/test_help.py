"""The examples in `--help` must work for someone who has only installed the package."""

import json
import shlex

import pytest
import typer

from referee.cli.app import COMMANDS, app
from referee.cli.help import examples
from tests.games.fusion_world.tools.test_import import entry
from tests.helpers import run

GROUP = typer.main.get_command(app)
OWN_FILES = {
    "my-deck.txt": "1 FS01-01\n" + "".join(f"4 FS01-{number:02}\n" for number in range(2, 15)),
    "erratum.toml": '[cards.Katana]\nlike = "Katana"\nbonuses = { physical = 7 }',
    "fb01.json": json.dumps([entry()]),
}
"""What an example may leave to its reader. Any other file must come from an example before it."""


def run_as_a_shell_would(line, write):
    line, _, file = line.partition(" > ")
    stdout = ""
    for part in line.split(" | "):
        program, *words = shlex.split(part)
        result = run(*words, stdin=stdout)
        assert (program, result.exit_code) == ("referee", words[0] == "diff"), result.output
        stdout = result.stdout
    if file:
        write(file, stdout)


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_a_commands_examples_run_in_order_outside_the_checkout(name, write):
    for file, text in OWN_FILES.items():
        write(file, text)
    lines = examples((GROUP.get_command(None, name) if name else GROUP).epilog)
    assert lines
    for line in lines:
        run_as_a_shell_would(line, write)


@pytest.mark.parametrize("words", [[], ["calc"], ["cards", "import"]])
def test_help_may_be_asked_for_as_a_command(words):
    result = run("help", *words)
    assert (result.exit_code, result.stdout) == (0, run(*words, "--help").stdout)


def test_the_manual_points_to_a_commands_help():
    assert "referee calc --help" in run("man", "calc").stderr


@pytest.mark.parametrize(
    ("question", "game"),
    [
        ("FS01-08 attacks FS04-01", "fusion-world"),
        ("d8+1 vs monster 5", "cards-and-dragons"),
        ("speed 4, damage 3 vs health 5", "dead-world"),
        ("12/2/6 vs 5/2/4", "castles"),
    ],
)
def test_a_forgotten_game_is_named_and_never_assumed(question, game):
    result = run("calc", question)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"add -g {game}" in result.stderr


@pytest.mark.parametrize(
    "question",
    [
        "cleave with warhammer vs full plate",
        "katana vs dodge",
        "xyzzy",
        "does dodge stop rapid strikes? I have agility 8, he has agility 9",
    ],
)
def test_no_game_is_suggested_for_other_mistakes(question):
    result = run("calc", question)
    assert result.exit_code == 2
    assert "add -g" not in result.stderr


def test_a_name_of_very_many_cards_gets_a_short_message():
    message = run("calc", "-g", "fusion-world", "goku attacks 20k leader").stderr
    assert message.count("Son Goku") == 6
    assert message.endswith(" others\n")
