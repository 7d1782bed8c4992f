from fractions import Fraction

import pytest

from tests.games.cards_and_dragons.boards import (
    alternatives,
    armed,
    fight,
    fouls,
    odds,
    outcome,
    skipped,
    text,
    unchecked,
    verdict,
    weapon,
)
from tests.helpers import refusal

TWO_HANDS = {"Ann": {"weapons": [weapon("d6+1", "double"), weapon("d4")]}}


def damage(player, *faces, **rulings):
    return outcome({"Ann": player}, fight(1, *faces), rulings=rulings)["damage"]


def kill_chance(players, health, **rulings):
    return odds(players, fight(health), expect={"killed": True}, rulings=rulings).chance


@pytest.mark.parametrize(
    ("sides", "counts"),
    [
        (4, [1, 2, 3, 4]),
        (6, [1, 2, 3, 4, 6, 6]),
        (8, [1, 2, 3, 4, 5, 8, 8, 8]),
        (10, [1, 2, 3, 4, 5, 6, 10, 10, 10, 10]),
    ],
)
def test_the_critical_chart(sides, counts):
    assert [damage(armed(f"d{sides}", "critical"), face) for face in range(1, sides + 1)] == counts


@pytest.mark.parametrize(
    ("player", "faces", "dealt"),
    [
        (armed("d6+3", "critical"), [4], 7),
        (armed("2d6+1", "crit"), [5, 4], 11),
        (armed("d6+1", "Double Damage", {"plus": 2}, {"plus": 1}), [4], 12),
        (armed("d6", "double", spells=[{"plus": 3}], armor={"plus": 1}), [2], 8),
        (armed("d6", "2x double", "2x critical"), [5], 12),
        (armed("d12", {"effect": "critical", "critical_from": 9}), [9], 12),
        (armed("d12", "critical"), [12], 12),
        (armed("D8 − 1"), [5], 4),
        ({"weapons": ["d4-3", "d6"]}, [1, 5], 5),
        ({"weapons": [], "spells": [{"plus": 2}]}, [], 2),
    ],
)
def test_damage(player, faces, dealt):
    assert damage(player, *faces) == dealt


def test_critical_and_double_on_a_d8():
    both = armed("d8+1", "critical", "double")
    assert [damage(both, face) for face in range(1, 9)] == [3, 5, 7, 9, 11, 17, 17, 17]
    assert odds({"Ann": both}, fight(15)).expected_damage == Fraction(43, 4)
    assert kill_chance({"Ann": armed("d8+1", "double")}, 15) == Fraction(1, 4)
    assert kill_chance({"Ann": armed("d8+1", "critical")}, 15) == 0


def test_other_readings_of_critical_with_double():
    ruled = verdict({"Ann": armed("d8+1", "critical", "double")}, fight(15, 6))
    others = alternatives(ruled)
    assert others["critical-with-double", "double-first"]["damage"] == 9
    assert others["critical-with-double", "only-one"]["damage"] == 13
    assert others["enchantment-limit", "one"]["fouls"] == ["enchantments"]
    assert ("enchantments", "rulings.enchantment-limit") in unchecked(ruled)


def test_unlimited_enchantments_double_again():
    assert damage(armed("d6+1", "2x double"), 3, enchantment_limit="unlimited") == 13


def test_the_modifier_is_not_doubled():
    doubled = {"Ann": armed("d6+1", "double")}
    assert [outcome(doubled, fight(health, 4))["killed"] for health in (9, 10)] == [True, False]
    assert [kill_chance(doubled, health) for health in (9, 10)] == [Fraction(1, 2), Fraction(1, 3)]


def test_one_enchantment_and_two_hands():
    others = alternatives(verdict(TWO_HANDS, fight(12, 4, 2)))
    assert others["enchantment-scope", "whole-roll"]["damage"] == 13
    assert others["dual-wielding", "better"]["damage"] == 9
    assert kill_chance(TWO_HANDS, 12) == Fraction(5, 12)
    assert kill_chance(TWO_HANDS, 12, enchantment_scope="whole-roll") == Fraction(7, 12)
    assert kill_chance(TWO_HANDS, 12, dual_wielding="better") == Fraction(1, 6)


@pytest.mark.parametrize("faces", [[1], [1, 4]])
def test_the_chosen_weapon_is_the_first(faces):
    assert damage(TWO_HANDS["Ann"], *faces, dual_wielding="choose-one") == 3


def test_a_plain_roll_reports_no_ruling():
    assert verdict({"Ann": armed("d6", "double")}, fight(5, 3)).rulings == []


def test_what_did_not_count_is_named():
    pack = [
        {"name": "Spikes", "kind": "armor", "plus": 1},
        {"card": "Jar", "holds": {"name": "Fury", "plus": 3}},
    ]
    ruled = verdict({"Ann": armed("d4", "critical", backpack=pack)}, fight(5, 3))
    assert ruled.outcome["damage"] == 3
    assert skipped(ruled) == {
        "Critical": "no effect on a d4",
        "Spikes": "in the backpack",
        "Fury": "in the Jar",
    }


@pytest.mark.parametrize(
    ("player", "turn", "message"),
    [
        (armed("d12", "critical"), fight(5, 9), "critical_from = "),
        (armed("d6"), fight(5, 7), "a d6 shows 1 to 6"),
        (armed("d6"), fight(5, 0), "a d6 shows 1 to 6"),
        (armed("2d6"), fight(5, 3), "give 2 natural faces, not 1"),
        (armed("d6"), fight(5), "rolls.Ann = [1]\nOr run `referee odds`"),
        (armed("d6"), {"fight": {"name": "Imp"}}, "health = "),
        (armed("d6"), {"rolls": {"Ann": [3]}}, "no `fight`"),
        (armed("d6+d4"), fight(5, 1), 'such as "d6"'),
        (armed("101d6"), fight(5, 1), "limit of 100"),
        (armed("d6", "21x double"), fight(5, 1), "the limit is 20"),
        (armed("d0"), fight(5, 1), "limit of 100"),
        (armed("d6", "doubel"), fight(5, 1), "Did you mean"),
        (armed("d6", "Enchantment of Happiness"), fight(5, 1), '[cards."Enchantment of Happiness"]'),
        ({"weapons": ["Shiv"]}, fight(5, 1), "[cards.Shiv]\nroll = "),
        ({"weapons": ["Jar"]}, fight(5, 1), "Jar is a treasure"),
        ({"weapons": [{"roll": "d6", "kills": "ice"}]}, fight(5, 1), "`kills` is no figure of a weapon"),
        ({}, fight(5, 1), "weapons = ["),
        (armed("d6", {"plus": 1, "critical_from": 4}), fight(5, 1), 'needs effect = "critical"'),
        (armed(beaten="hard"), fight(5, 1), "are for rank 3"),
    ],
)
def test_it_never_guesses(player, turn, message):
    assert message in refusal(text({"Ann": player}, turn))


def test_a_named_weapons_threshold_is_asked_for_in_its_definition():
    players = {"Ann": {"weapons": [{"card": "Axe", "enchantments": "critical"}]}}
    message = refusal(text(players, fight(5, 9), cards={"Axe": {"roll": "d12"}}))
    assert '[cards.Axe]\ncritical_from = 12\nroll = "d12"' in message


def test_unknown_figures_that_nothing_needs_are_no_error():
    assert fouls({"Ann": armed(), "Bo": {"weapons": ["Shiv"]}, "Cy": {}}, fight(3, 3)) == []


@pytest.mark.parametrize("step", [1, -1])
def test_of_two_criticals_the_wider_counts_in_any_order(step):
    criticals = ["critical", {"effect": "critical", "critical_from": 3}][::step]
    assert damage(armed("d8", *criticals), 3) == 8
