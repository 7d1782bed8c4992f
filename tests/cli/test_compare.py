import json

import pytest

from tests.helpers import run


def rows(*arguments, status=0):
    result = run("compare", *arguments, "-f", "json")
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)["rows"]


def test_each_attacker_meets_each_target_with_each_play():
    plays = ("rock barrage", "--or", "magic attack +5")
    found = rows("-a", "magic 9", "-a", "magic 11", "-t", "padded", "-t", "no armor", *plays)
    expected = [magic + plus - defend for magic in (9, 11) for defend in (2, 0) for plus in (2, 5)]
    assert [row["damage"] for row in found] == expected
    assert [row["difference"] for row in found] == [damage - expected[0] for damage in expected]
    assert (found[-1]["attacker"], found[-1]["target"], found[-1]["play"]) == (
        "magic 11",
        "no armor",
        plays[2],
    )


def test_the_lines_that_differ_add_up_to_the_difference():
    found = rows("-a", "katana", "-a", "each weapon", "-t", "each armor", "practiced strike")
    legal = [row for row in found if row["legal"]]
    assert len(legal) > 50
    assert all(sum(line["amount"] for line in row["lines"]) == row["difference"] for row in legal)


def test_an_illegal_row_says_why_and_the_rest_go_on():
    illegal, legal = rows("-a", "katana, quarterstaff", "-a", "katana", "practiced strike")
    assert (illegal["damage"], illegal["reason"].startswith("Foul")) == (None, True)
    assert (legal["damage"], legal["difference"]) == (8 + 2, 0)
    assert rows("-a", "katana, quarterstaff", "practiced strike", status=1)[0]["legal"] is False


def test_dice_give_chances():
    plain, better = rows("-g", "cards-and-dragons", "-a", "d8", "-a", "d8+2", "-t", "monster 7")
    assert (plain["chance"], plain["damage"]) == ("1/4", 4.5)
    assert (better["chance"], better["difference"]) == ("1/2", 2)


def test_a_slip_stops_the_call_and_so_does_a_grid_past_the_limit():
    assert run("compare", "-a", "katana", "-a", "zzz", "fireball").exit_code == 2
    flood = run("compare", "-a", "each weapon, each armor, each class", "-t", "each weapon", "fireball")
    assert (flood.exit_code, "the limit is" in flood.stderr) == (2, True)


def test_a_narrow_table_fits(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    text = run("compare", "-a", "katana", "-a", "2 swords", "-t", "each armor", "practiced strike").stdout
    assert "█" in text
    assert max(map(len, text.splitlines())) <= 40


def test_each_reply_has_a_row():
    replies = ["-r", "dodge", "-r", "elemental shield"]
    found = rows("-a", "magic 11", "-t", "agility 10", *replies, "fireball")
    assert [(row["reply"], row["damage"]) for row in found] == [
        ("dodge", 11 + 1 - 5),
        ("elemental shield", 0),
    ]


@pytest.mark.parametrize(
    "first",
    [
        ["fireball with magic 9 vs padded"],
        ["fireball vs padded", "-a", "magic 9"],
        ["fireball with magic 9", "-t", "padded"],
    ],
)
def test_another_play_keeps_the_fighters_of_a_sentence(first):
    found = rows(*first, "--or", "rock barrage", "--or", "magic attack +5")
    assert [row["damage"] for row in found] == [9 + plus - 2 for plus in (1, 2, 5)]


@pytest.mark.parametrize(
    ("first", "other", "damage"),
    [
        ("fireball", "rock barrage with magic 3 vs no armor", 3 + 2),
        ("fireball", "rock barrage magic 11", 11 + 2 - 2),
        ("fireball", "magic attack +5, magic 5", 5 + 5 - 2),
        ("fireball", "rock barrage, he plays full physical block", 9 + 2 - 2),
        ("fireball", "enhancement spell then fireball", 9 + 4 + 1 - 2),
        ("enhancement spell then fireball", "fireball", 9 + 1 - 2),
        ("enhancement spell then fireball", "rock barrage", 9 + 2 - 2),
    ],
)
def test_another_play_keeps_only_the_fighters_that_it_leaves_out(first, other, damage):
    assert rows(f"{first} with magic 9 vs padded", "--or", other)[1]["damage"] == damage


@pytest.mark.parametrize(
    "arguments",
    [
        ["practiced strike with katana", "-t", "padded", "--or", "practiced strike with atk 2"],
        ["-g", "cards-and-dragons", "d8+1 rolled 5", "-t", "monster 15", "--or", "rolled 7"],
        ["practiced strike with katana", "--or", "dagger"],
        ["-g", "cards-and-dragons", "d8+1 vs monster 9", "--or", "d6+3"],
        ["-g", "dead-world", "speed 4 damage 3 vs speed 6 block", "--or", "speed 5 damage 4"],
    ],
)
def test_another_play_whose_fighters_are_in_doubt_is_refused(arguments):
    result = run("compare", *arguments)
    assert (result.exit_code, "--or" in result.stderr) == (2, True)


def test_what_calc_would_assume_is_said():
    given, assumed = rows("-a", "magic 9", "-a", "katana", "fireball")
    assert (given["note"], "no Magic" in assumed["note"]) == (None, True)
    assert "katana: " in run("compare", "-a", "magic 9", "-a", "katana", "fireball").stdout


def test_a_combat_attack_is_an_attack():
    assert rows("-a", "magic 9", "each combat attack") == rows("-a", "magic 9", "each attack")


def test_the_hidden_item_named_as_the_play_is_no_second_one():
    found = rows("-a", "2 daggers, hidden dagger", "hidden dagger", "--or", "throw my hidden dagger")
    assert [row["damage"] for row in found] == [3 * 3] * 2  # The thrown Dagger's Agility still counts.
    assert run("calc", "-a", "sword, hidden dagger", "practiced strike with hidden dagger").exit_code == 2


def test_an_or_meets_each_target_that_the_sentence_stands_for():
    found = rows("fireball with magic 9 vs each armor", "--or", "rock barrage")
    by_options = rows("-a", "magic 9", "-t", "each armor", "rock barrage")
    assert [row["damage"] for row in found[len(by_options) :]] == [row["damage"] for row in by_options]
    padded = next(row for row in found if row["play"].startswith("rock") and "Padded" in row["play"])
    assert padded["damage"] == 9 + 2 - 2


def test_an_or_keeps_what_is_in_force_for_the_attacker():
    found = rows("fireball with magic 9 after enhancement spell vs padded", "--or", "rock barrage")
    assert found[1]["damage"] == 9 + 4 + 2 - 2


def test_an_or_is_refused_where_the_place_in_a_combo_may_be_meant_for_it():
    result = run("compare", "fireball with magic 9 as my second action vs padded", "--or", "rock barrage")
    assert (result.exit_code, "--or" in result.stderr) == (2, True)


def test_each_ends_at_the_word_for_the_target():
    found = rows("practiced strike with each weapon vs padded")
    assert next(row["damage"] for row in found if "Katana" in row["play"]) == 8 + 2 - 2
