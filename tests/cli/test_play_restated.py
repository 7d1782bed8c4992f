"""Lines that tell again what is counted, and corrections that could be about more than one thing."""

import pytest

from tests.cli.playing import TURN, outcome, played

AFTER_TURN = {"Ann": 5, "Bo": 0, "Cy": 12}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(write):
    pass


def damage(*lines):
    return outcome("karacterz", *lines)["damage"]


@pytest.mark.parametrize(
    "line", ["cy takes 12 from practiced strike", "ann takes 5 from cy's fireball", "!cy takes 3 from ann"]
)
def test_damage_with_its_source_is_held_against_that_attack(line):
    assert damage(TURN, line) == AFTER_TURN


def test_what_a_card_did_once_it_may_do_again():
    assert damage("bo takes 2 from poison", "bo takes 2 again")["Bo"] == 2 + 2


def test_a_card_with_no_player_may_be_for_either_play():
    lines = ("ann full attack at cy; cy fireball at ann", "?no, practiced strike", "?2")
    assert damage(*lines) == AFTER_TURN


def test_a_correction_after_undo_could_be_about_either_line():
    assert damage(TURN, TURN, "undo", "!no, cy fireball at bo") == AFTER_TURN


def test_same_again_reaches_past_an_adjustment():
    assert damage(TURN, "bo takes 2 from poison", "same again") == {"Ann": 10, "Bo": 2, "Cy": 24}


def test_same_turn_joins_the_last_two_lines():
    board = played("karacterz", "ann practiced strike at cy", "cy fireball at ann", "actually same turn")
    assert [set(turn.play) for turn in board.spec.turn] == [{"Ann", "Cy"}]


def test_figures_that_are_known_only_on_a_condition_are_asked_for_once():
    assert damage("ann practiced strike at bo; bo dodge", "?blocks agility, defend 2")["Bo"] == 10 + 2 - 2


@pytest.mark.parametrize("line", ["ann fights monster 4 and 6", "ann fights two monsters, rolls 5"])
def test_two_monsters_are_no_roll_and_no_health(line):
    assert not played("cards-and-dragons", f"!{line}").spec.turn


@pytest.mark.parametrize(
    ("line", "hits"), [("!guard hits", 1), ("!guard hits ranger for 2", 1), ("guard hits again", 2)]
)
def test_a_rolled_attack_is_not_told_again(line, hits):
    found = outcome("dead-world", "guard attacks ranger, rolls 2", line)
    assert found["health"]["Ann"]["Ranger"] == 6 - 2 * hits


def test_a_name_after_an_answer_may_be_about_the_answer():
    lines = ("card Wolf: health 6, speed 5, bite 1", "ann plays wolf", "guard attacks", "?ranger", "?2")
    assert outcome("dead-world", *lines, "!no, wolf")["health"]["Ann"] == {"Ranger": 6 - 2, "Wolf": 6}


def test_a_combat_that_followed_at_once_is_not_told_again():
    lines = ("ann passes; bo ogre to champion", "!ogre hits ann for 3")
    assert len(played("castles", *lines).spec.turn) == 1


def test_one_bout_is_not_told_without_its_rolls():
    lines = ("ann kills monster 4 and duels bo", "ann 5 vs bo 1", "!bo wins that one")
    assert played("cards-and-dragons", *lines).spec.turn[-1].written()["bouts"] == [{"Ann": [5], "Bo": [1]}]


def test_a_roll_that_is_put_right_may_be_the_blocks():
    lines = (
        "card Wall: health 6, speed 4, block",
        "ann plays wall",
        "guard attacks wall rolls 1, wall blocks with a 4",
    )
    assert outcome("dead-world", *lines, "no wait he rolled a 6", "?2")["health"]["Ann"]["Wall"] == 6 - 2


def test_a_kind_of_damage_is_its_reason():
    assert damage(TURN, "cy takes 2 poison damage")["Cy"] == 12 + 2


def test_a_combo_by_its_figure_may_be_from_hand():
    found = outcome("fusion-world", "ann attacks with leader", "bo combos 10k from hand")
    assert found["power"]["target"] == 15000 + 10000
