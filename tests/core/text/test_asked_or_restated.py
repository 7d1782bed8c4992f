"""What a question only asks about, or says twice, must not change its answer."""

from fractions import Fraction

import pytest

from referee import InputError
from referee.cli.questions import calculator
from referee.core.text.words import Question


def ask(game, line):
    return calculator(game, None, None, None).answer(Question([line])).result


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("cards-and-dragons", "d8+1 rolled 7 vs monster 9, is that a crit?"),
        ("cards-and-dragons", "d8+1 rolled 4 vs monster 9, does it do double damage?"),
        ("fusion-world", "25k vs 15k leader, is it double strike?"),
        ("fusion-world", "FB01-001 vs FB01-002, is he awakened?"),
        ("fusion-world", "20k vs 15k leader, does he need a 10k combo?"),
        ("dead-world", "speed 4, damage 3 vs health 5, do I have to roll a 5?"),
        ("castles", "6/2/6 vs 5/2/7, does that leave him with 3 health?"),
        ("castles", "12/2/6 vs 5/2/4, castle 3/20, is the castle at 17?"),
    ],
)
def test_what_is_only_asked_about_is_not_taken_as_given(game, line):
    with pytest.raises(InputError, match="only asked about"):
        ask(game, line)


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("castles", "6/2/6 vs 5/2/7, would +3 attack kill him?"),
        ("castles", "his castle is 3/20, 12/2/6 vs 5/2/4"),
        ("castles", "12/2/6 vs castle 3/20, his 5/2/4 is already dead"),
        ("castles", "12/2/6 vs castle 3/20, I already killed his 5/2/4"),
        ("fusion-world", "15k vs 20k leader, would a 5k combo matter?"),
        ("cards-and-dragons", "d8 vs d6, rolled 5 and 2"),
        ("cards-and-dragons", "d8 vs d6, I lost the first bout"),
        ("cards-and-dragons", "d8 and d6 both with critical, rolled 6 and 5 vs monster 14"),
        ("cards-and-dragons", "d8 and d6 rolled 3 and 4 with +1 each vs monster 9"),
        ("dead-world", "speed 4, damage 3 vs health 5, rolled 1, so he took 3 damage"),
        ("dead-world", "speed 4, damage 1 vs health 5, he took 2 damage and 2 damage, rolled 1"),
    ],
)
def test_what_could_be_either_sides_or_over_already_is_refused(game, line):
    with pytest.raises(InputError, match="is not clear"):
        ask(game, line)


@pytest.mark.parametrize(
    "rest",
    [
        "castle 3/20, does it hit the castle?",
        "castle 3/20, does it reach the castle?",
        "the excess hits the castle 3/20",
    ],
)
def test_it_is_the_attack_that_goes_on_to_the_castle(rest):
    assert ask("castles", f"12/2/6 vs 5/2/4, {rest}").outcome["castle"]["Target"] == 20 - (12 - 2 - 4 - 3)


@pytest.mark.parametrize(
    "line",
    [
        "25k vs 15k leader, he combos 10k to 25k",
        "25k vs 15k leader, he combos 10k so he is at 25k",
        "25k vs 15k leader, 10k combo (25k)",
        "15k with 10k combo for 25k vs 25k leader",
    ],
)
def test_a_total_is_no_further_combo(line):
    assert ask("fusion-world", line).outcome["power"] == {"attacker": 25000, "target": 25000}


@pytest.mark.parametrize(("roll", "damage"), [("6+1", 6 + 1), ("6 plus 1", 6 + 1), ("6 +1 spell", 6 + 1 + 1)])
def test_a_weapons_own_modifier_counts_once(roll, damage):
    assert ask("cards-and-dragons", f"d8+1, rolled {roll} vs monster 8").outcome["damage"] == damage


def test_a_roll_of_both_is_a_tied_bout():
    bout = Fraction(27, 27 + 15)  # Of 48 pairs of faces, a d8 beats a d6 in 27, and loses in 15.
    assert ask("cards-and-dragons", "d8 vs d6, we both rolled 4").chance == bout**2 * (3 - 2 * bout)


@pytest.mark.parametrize("told", ["he already took 12 damage", "he took 12 damage earlier"])
def test_damage_that_was_taken_is_on_the_pile(told):
    outcome = ask("karacterz", f"fireball with magic 9 vs padded, {told}").outcome
    assert outcome["damage"]["Target"] == 12 + 9 + 1 - 2


def test_a_state_of_the_one_who_is_being_attacked_is_the_targets():
    line = "The zombie I'm attacking is bleeding, my speed is 4 and I rolled a 4, do I hit?"
    assert ask("dead-world", line).outcome["damage"] == 1
