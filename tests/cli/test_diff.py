import json

import pytest

from tests.cli.boards import board
from tests.helpers import run

NO_DEFENCE = ("--ruling", "defence-against-excess=no")


def changed(*args):
    return json.loads(run("diff", *args, "-f", "json").stdout)["changed"]


def test_a_change_has_old_new_and_the_line_responsible(write):
    (found,) = changed(write("a.toml", board(castle=1)), *NO_DEFENCE)
    assert found["changes"] == [{"key": "castle.Bo", "old": 20 - (6 - 3), "new": 20 - 6}]
    assert [(line["old"], line["new"]) for step in found["steps"] for line in step["lines"]] == [(-3, None)]


def test_the_status_says_whether_anything_changed(write):
    write("a.toml", board())
    assert run("diff", ".", *NO_DEFENCE).exit_code == 1
    same = run("diff", ".", "--ruling", "half-block-adds-half=no")
    assert (same.exit_code, same.stdout) == (0, "0 of 1 board changed\n")
    assert [run("diff", *call).exit_code for call in (["."], ["gone.toml", *NO_DEFENCE])] == [2, 2]


def test_a_verdict_on_one_side_only_is_a_change(write):
    write("a.toml", board().replace("{ attack = 12, defence = 2, health = 6 }", '"Ogre"'))
    (found,) = changed(
        "a.toml", "--cards", write("new.toml", "[cards.Ogre]\nattack = 1\ndefence = 9\nhealth = 1")
    )
    assert 'unknown card "Ogre"' in found["old"]


def test_unrolled_dice_are_compared_by_their_odds(write):
    text = 'game = "cards-and-dragons"\nlibraries = ["club.toml"]\nplayers.Ann.weapons = ["Club"]\n'
    text += 'turn = [{ player = "Ann", fight = { health = 3 } }]'
    write("club.toml", '[cards.Club]\nkind = "weapon"\nroll = "d4"')
    (found,) = changed(
        write("a.toml", text), "--cards", write("e.toml", '[cards.Club]\nlike = "Club"\nroll = "d6"')
    )
    assert {"key": "expected_damage", "old": "5/2", "new": "7/2"} in found["changes"]


def test_markdown_keeps_text_inert_and_fits_a_comment(write):
    for number in range(200):
        write(f"{number}.toml", board(title="*@all* see www.example.com/a_b or https://x.test <b>"))
    text = run("diff", ".", *NO_DEFENCE, "-f", "markdown").stdout
    assert text.startswith("## 200 of 200 boards changed\n") and len(text) < 65_536
    assert r"### \*`@all`\* see `www.example.com/a_b` or `https://x.test` \<b\>" in text


FIGHT = """game = "karacterz"
players = { Ann = { equipped = ["Katana"] }, Bo = {} }
turn = [{ play.Ann = "Practiced Strike" }]
expect.legal = true
"""


def test_a_card_that_no_board_uses_is_named(write):
    write("a.toml", FIGHT)
    cards = "".join(
        f'[cards.{name}]\nlike = "Katana"\nbonuses.physical = 7\n' for name in ("Katana", "Katanna")
    )
    call = ("diff", "a.toml", "--cards", write("e.toml", cards))
    assert json.loads(run(*call, "-f", "json").stdout)["unused"] == ["Katanna"]
    assert "No board uses the new Katanna.\n" in run(*call).stdout
    text = run(*call, "-f", "markdown").stdout
    assert "No board uses the new Katanna.\n" in text
    assert f"- damage for Bo: {8 + 2} → {7 + 2}\n" in text and "- physical for Ann: 8 → 7\n" in text


@pytest.mark.parametrize("command", ["diff", "check", "record"])
def test_an_erratum_that_lacks_its_like_is_not_taken_for_another_games(write, command):
    write("a.toml", FIGHT)
    erratum = '[cards."Practiced Strike"]\nplus = 1\n'
    result = run(command, "a.toml", "--cards", write("e.toml", erratum))
    assert result.exit_code == 2 and "no board could use this library" in result.stderr
    named = write("e.toml", f'game = "cards-and-dragons"\n{erratum}')
    assert run(command, "a.toml", "--cards", named).exit_code == 0


def test_a_librarys_error_is_shown_once(write):
    boards = [write(name, FIGHT) for name in ("a.toml", "b.toml")]
    result = run("diff", *boards, "--cards", write("e.toml", '[cards.Katana]\nlike = "Katanna"'))
    assert (result.exit_code, result.stderr.count("Katanna")) == (2, 1)


def test_odds_against_a_foul_show_only_what_both_sides_have(write):
    text = 'game = "cards-and-dragons"\nturn = [{ player = "Ann", fight = { health = 3 } }]\n'
    text += 'players.Ann.weapons = [{ roll = "d4", enchantments = ["critical", "double"] }]'
    (found,) = changed(write("a.toml", text), "--ruling", "enchantment-limit=one")
    assert {each["key"]: each["new"] for each in found["changes"]} == {
        "legal": False,
        "fouls": ["enchantments"],
    }


def test_an_erratum_does_not_change_which_card_a_name_means(write):
    text = 'game = "fusion-world"\nplayers.Ann = { leader = "FS01-01" }\n'
    text += 'players.Bo = { leader = "FS04-01", battle = ["Cui"] }'
    erratum = write("e.toml", '[cards.FB01-111]\nlike = "FB01-111"\npower = 5000')
    assert changed(write("a.toml", text), "--cards", erratum) == []
