"""A board may name any file. What is not ours is never quoted, waited on or replaced."""

import json
import os
from pathlib import Path

import pytest

import referee
from referee.core import limits
from tests.cli.boards import board
from tests.helpers import refusal, run

posix = pytest.mark.skipif(os.name != "posix", reason="uses links and pipes")
DUMMIES = [
    "TOKEN=zebra123", 'zebra = "zebra"', 'title = ["zebra"]', 'format = "zebra"',
    'game = "zebra"', "game=zebra",
    'cards = "zebra"', '[cards]\nvisa = "zebra"', "[zebra]\n[zebra]", "a = { zebra = 1, zebra = 2 }",
    "zebra = []\n[[zebra]]", "zebra = {}\nzebra.b = 1", "PIN=20,417", 'rulings = "zebra"', "zebra: zebra",
    "[zebra]\n" + "".join(f"k{n} = 1\n" for n in range(5001)),
]  # fmt: skip


@posix
@pytest.mark.parametrize("text", DUMMIES, ids=range(len(DUMMIES)))
def test_no_message_quotes_a_file_that_is_not_ours(write, text):
    write("a.env", text)
    write("plain.toml", board())
    write("lists.toml", f'libraries = ["a.env"]\n{board()}')
    os.symlink("a.env", "link.toml")
    for call in (
        ["resolve", "lists.toml"],
        ["resolve", "plain.toml", "--cards", "a.env"],
        ["cards", "--cards", "link.toml"],
        ["check", ".", "-f", "github"],
        ["diff", "link.toml", "lists.toml", "--ruling", "defence-against-excess=no"],
        ["record", ".", "-f", "json"],
    ):
        result = run(*call)
        assert result.exit_code == 2
        assert "zebra" not in result.output and "417" not in result.output


@posix
def test_a_pipe_is_refused_and_never_waited_on(write):
    os.mkfifo("pipe.toml")
    write("a.toml", f'libraries = ["pipe.toml"]\n{board()}')
    for call in (["check", "."], ["resolve", "a.toml"], ["cards", "--cards", os.devnull]):
        assert "a pipe or a device" in run(*call).stderr
    assert len(json.loads(run("check", ".", "-f", "json").stdout)["errors"]) == 2


@posix
@pytest.mark.parametrize("name", ["cards.toml", "./cards.toml", "link.toml"])
def test_force_never_replaces_a_library_that_was_read(write, name):
    write("cards.toml", "[cards.Ogre]")
    os.symlink("cards.toml", "link.toml")
    result = run("resolve", write("a.toml", board()), "--cards", "cards.toml", "--save", name, "--force")
    assert (result.exit_code, Path("cards.toml").read_text()) == (2, "[cards.Ogre]")


def test_an_import_replaces_no_list_and_writes_nothing_too_large_to_read(write, monkeypatch):
    listed = json.dumps(
        [{"code": "ZZ01-001", "name": "A", "cardType": "BATTLE", "color": "Red", "cost": "1"}]
    )
    call = ("cards", "import", write("list.json", listed), "-g", "fusion-world", "--force", "-o")
    assert (run(*call, "list.json").exit_code, Path("list.json").read_text()) == (2, listed)
    assert run(*call, "small.toml").exit_code == 0
    monkeypatch.setattr(limits, "VALUES", 5)
    assert (run(*call, "large.toml").exit_code, Path("large.toml").exists()) == (2, False)


def test_saving_to_a_dash_prints_the_board(write):
    result = run("resolve", write("a.toml", board()), "--save", "-")
    assert referee.resolve(referee.loads(f"\ufeff{result.stdout}")).outcome["castle"]["Bo"] == 20 - 3
    assert os.listdir() == ["a.toml"]


@pytest.mark.parametrize("typed", ["20,000", "20k", "20 000", '"20,000"', '"20k"'])
def test_a_number_with_a_comma_or_a_k_gets_its_digits(typed):
    assert "write 20000" in refusal(board().replace("health = 20", f"health = {typed}"))
    assert "write 20000" in refusal(board(castle=typed))
