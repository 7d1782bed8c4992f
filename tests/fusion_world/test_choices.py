"""What the referee infers must cause no foul, and what it is told must not be ignored."""

import pytest

from tests.fusion_world.table import attack, combo, error, fouls, play, powers, put, rested


def test_the_colors_that_paid_an_earlier_cost_are_left_open():
    ann = {"energy": {"red": 2, "blue": 1}}
    for second in ("FS02-05", "FS01-10"):
        assert play(ann, {}, put("FS01-07"), put(second))["energy"]["Ann"] == 0
    assert fouls(ann, {}, put("FS01-07", pay={"blue": 1}), put("FS02-05")) == ["specified-cost"]
    assert fouls({"energy": {"red": 10**9, "blue": 1}}, {}, put("FS01-07"), put("FS02-05")) == []
    assert fouls(ann, {}, put("FS02-05"), put("FS02-05")) == ["specified-cost"]


def test_a_card_in_an_untracked_area_may_have_a_twin_in_play():
    ann = {"battle": ["FS02-05"]}
    assert play(ann, {}, put("FS02-03", "FS02-05"))["battle"]["Ann"] == ["FS02-03", "FS02-05"]
    assert play(ann, {}, put("FS02-16", "FS02-05"))["battle"]["Ann"] == ["FS02-05"]
    assert play({}, ann, put("FS02-16", "FS02-05"))["battle"]["Bo"] == []


def test_an_attack_has_no_more_picks_than_its_skills_ask_for():
    ann, bo = {"battle": ["FS01-09"]}, {"battle": ["FS04-07", "FS04-10"]}
    assert fouls(ann, bo, attack("FS01-09", choose=["FS04-07", "FS04-10"])) == ["choice"]
    assert fouls(ann, bo, attack(choose=["FS04-07"])) == ["choice"]


def test_a_pick_for_a_ko_that_never_comes_is_no_foul():
    ann = {"battle": [rested("FS01-10")]}
    assert fouls(ann, {"battle": ["FS04-04"]}, attack(blocker="FS04-04", choose=["FS01-10"])) == []


def test_keys_that_nothing_would_use_are_errors():
    assert "remove `pay`" in error({}, {}, attack(offense=[combo("FS01-10") | {"pay": {"red": 1}}]))
    assert "`use`" in error({}, {}, put("FS03-06", skill=1))


@pytest.mark.parametrize(
    ("skill", "message"),
    [
        ({"if": {"cards": {}, "whose": "opponent"}}, "`whose` goes with"),
        ({"if": {"leader": {}, "min": 2}}, "`min` and `max`"),
        ({"if": {"cards": {"count": 2}}}, "only under `choose`"),
        ({"do": {"draw": 1, "optional": True}}, "`optional` goes with"),
        ({"do": {"draw": 1, "per": {}}}, "`per` goes with"),
        ({"do": {"do": "rest", "for": "turn"}}, "`for` goes with"),
        ({"do": {"to": "hand", "rested": True}}, "`rested` goes with"),
        ({"from": "drop"}, "`from` is for"),
        ({"when": "permanent", "from": "drop", "do": {"power": 5000}}, "`from` is for"),
        ({"when": "permanent", "do": {"combo": 5000}}, 'add from = "combo"'),
    ],
)
def test_so_are_parts_of_a_skill_that_would_do_nothing(skill, message):
    cards = {"Odd": {"skills": [{"when": "main", "do": {"draw": 1}} | skill]}}
    assert message in error({}, {}, cards=cards)


def test_a_permanent_skill_reaches_the_combo_area():
    skill = {"when": "permanent", "do": {"each": {"from": "combo", "trait": "Earthling"}, "combo": 5000}}
    ann = {"battle": [{"name": "Coach", "power": 5000, "skills": [skill]}]}
    assert powers(play(ann, {}, attack(offense=[combo("FS01-10"), combo("FS01-07")])))[0] == 40000
