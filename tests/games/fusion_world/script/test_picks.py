"""What the referee infers must cause no foul, and what it is told must not be ignored."""

import pytest

from tests.games.fusion_world.table import (
    attack,
    combo,
    error,
    fouls,
    not_counted,
    play,
    powers,
    put,
    rested,
    unchecked,
    use,
    verdict,
)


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


def test_the_super_combo_keyword_brings_its_skill():
    cards = {"Ace": {"combo": 10000, "keywords": ["Super Combo"]}}
    battle = attack(offense=[combo("Ace")], defense=[combo("Ace")])
    assert powers(play({}, {}, battle, cards=cards)) == (25000, 35000)
    assert powers(play({}, {}, battle, cards={"Ace": cards["Ace"] | {"skills": []}})) == (25000, 25000)


def test_a_battle_area_that_is_left_out_holds_the_cards_that_fight():
    found = verdict({}, {}, attack("FS01-08", defense=[combo("FS04-08", "battle")]))
    assert (powers(found.outcome), found.outcome["life"]["Bo"]) == ((35000, 25000), 6)
    assert {("in-play", "players.Ann.battle"), ("in-play", "players.Bo.battle")} <= unchecked(found)
    assert powers(play({}, {}, attack(blocker="FS04-05"))) == (15000, 20000)
    assert play({}, {}, attack(target="FS04-05"))["rested"]["Bo"] == ["FS04-05"]


def test_it_holds_no_card_twice_and_one_that_is_given_holds_no_more():
    assert fouls({}, {}, attack("FS01-08"), attack("FS01-08")) == ["attack"]
    assert fouls({}, {}, attack(blocker="FS04-10"), attack("FS01-08", blocker="FS04-10")) == ["in-play"]
    assert fouls({"battle": []}, {}, attack("FS01-08")) == ["in-play"]
    assert fouls({}, {}, attack("FS01-15")) == ["in-play"]
    assert fouls({"hand": ["FS01-08"]}, {}, attack("FS01-08")) == ["in-play"]
    assert "not on Bo's side" in error({"battle": ["FS01-08"]}, {}, attack(target="FS01-08"))


def test_a_pick_from_a_battle_area_that_is_left_out_is_asked_about():
    assert 'battle = ["FS04-07"]' in error({}, {}, put("FS01-02", "FS04-07"))
    assert fouls({}, {"battle": []}, put("FS01-02", "FS04-07")) == ["choice"]
    assert fouls({"battle": ["FS01-10"]}, {}, put("FS01-02", "FS01-10")) == ["choice"]
    assert fouls({}, {}, put("FS01-02", "leader")) == ["choice"]


def test_life_that_must_be_taken_may_be_among_the_picks():
    skill = {"when": "attacking", "pay": {"take": 1, "from": "life", "to": "hand"}, "do": {"damage": 1}}
    ann = {"battle": [{"id": "x", "power": 5000, "skills": [skill]}]}
    for picks in (["pay"], ["life"], ["pay", "life"]):
        assert play(ann, {}, attack("x", choose=picks))["life"] == {"Ann": 7, "Bo": 7}
    assert fouls(ann, {}, attack("x", choose=["life", "life"])) == ["choice"]
    skill["do"] = {"take": 1, "from": "life", "to": "hand", "optional": True}
    assert play(ann, {}, attack("x", choose=["pay", "life"]))["life"]["Ann"] == 8 - 1 - 1


def test_a_revealed_card_is_taken_from_the_picks_or_else_asked_for():
    ann, bo = {"leader": "FB06-095"}, {"deck": 10, "battle": ["FS04-06"]}
    assert play(ann, bo, use("FB06-118", "FS04-09", "FS04-06"))["battle"]["Bo"] == []  # Cost 7 against 4.
    assert fouls(ann, bo, use("FB06-118", "FS04-14", "FS04-06")) == ["choice"]  # Cost 1 against 4.
    assert "which cards are in Bo's deck" in error(ann, bo, use("FB06-118", "FS04-06"))


def test_naming_a_card_that_was_just_kod_does_not_say_whether_its_trigger_is_paid_for():
    ann, bo = {"hand": ["FB01-023", "FS01-10"]}, {"hand": 1, "battle": ["FP-019"]}
    assert "say whether the skill of FP-019" in error(ann, bo, put("FB01-023", "FS01-10", "FP-019"))
    for word, left in (("pay", ["FP-019"]), ("none", [])):
        assert verdict(ann, bo, put("FB01-023", "FS01-10", word, "FP-019")).outcome["battle"]["Bo"] == left


def test_a_combo_is_from_the_battle_area_where_the_hand_cannot_hold_it():
    battle = attack("FS01-08", offense=[combo("FS01-10")])
    for hand, left in ([], []), (["FS01-07"], []), (["FS01-10"], ["FS01-10"]), (["?"], ["FS01-10"]):
        found = play({"hand": hand, "battle": ["FS01-08", "FS01-10"]}, {}, battle)
        assert found["battle"]["Ann"] == ["FS01-08", *left]
        assert found["power"]["attacker"] == 35000 + 10000


def test_a_marker_among_the_picks_pays_for_the_card():
    ann = {"leader": "FB03-104", "energy": {"black": 2}, "markers": 1}
    found = play(ann, {"battle": ["FS04-13", "FS04-02"]}, use("FB03-137", "marker", "FS04-13", "FS04-02"))
    assert (found["battle"]["Bo"], found["energy"]["Ann"], found["markers"]["Ann"]) == ([], 2, 1 - 1)


def test_yes_and_no_answer_an_offer():
    dyspo = {"life": 6, "battle": [rested("FB03-014")]}
    for word, life, left in ("yes", 6 - 1, ["FB03-014"]), ("no", 6, []):
        found = play({"battle": ["FS01-08"]}, dyspo, attack("FS01-08", "FB03-014", choose=[word]))
        assert (found["life"]["Bo"], found["battle"]["Bo"]) == (life, left)
        assert play({"life": 6}, {}, put("FS01-04", word))["life"]["Ann"] == life


@pytest.mark.parametrize("picks", [("FS02-08", "FS02-05"), ("FB03-048", "FS02-05"), ("FS02-05", "FB03-048")])
def test_two_cards_that_are_chosen_at_once_may_be_named_in_either_order(picks):
    # Gotenks takes a Son Goten (FS02-05) and a Trunks (FS02-08). Mighty Mask (FB03-048) is both.
    found = play({"hand": ["FS02-03"], "drop": list(picks)}, {}, put("FS02-03", *picks))
    assert found["hand_cards"]["Ann"] == sorted(picks)


def test_a_skill_that_rests_some_energy_asks_which_only_if_energy_is_tracked():
    ann = {"leader": "FB04-077"}
    assert play(ann, {"battle": ["FS04-10"]}, put("SB01-039"))["rested"]["Bo"] == ["FS04-10"]
    assert "energy_cards" in error(ann, {"energy": {"yellow": 3}}, put("SB01-039"))


def test_a_revealed_card_that_has_gone_to_the_hand_is_asked_for_in_the_deck():
    message = error({"hand": 3, "battle": ["FS09-07"]}, {}, attack("FS09-07"))
    assert "which cards are in Ann's deck" in message


def test_a_repeated_skill_is_free_under_the_other_reading():
    ann, bo = {"hand": ["FB06-119", "FB06-046", "FS04-14"]}, {"battle": ["FS04-06", "FS04-13"]}
    moves = put("FB06-119"), use("FB06-046", "FS04-14", "FS04-06", "FS04-13")
    assert play(ann, bo, *moves, rulings={"repeated-skill-cost": "no"})["battle"]["Bo"] == []


def test_declining_what_is_not_optional_changes_nothing_and_is_shown():
    found = verdict({}, {}, put("FB01-124", "none"))  # Q167: the life must be taken.
    assert found.outcome["life"]["Ann"] == 8 - 1
    assert any(line.startswith('the pick "none"') for line in not_counted(found))
    optional = verdict({"battle": ["FS01-09"]}, {"battle": ["FS04-07"]}, attack("FS01-09", choose=["none"]))
    assert not any(line.startswith('the pick "none"') for line in not_counted(optional))


def test_the_pick_that_is_asked_for_replaces_a_none_that_cannot_stand():
    ann = {"battle": [rested("FB01-127"), rested("FS04-14")]}
    assert 'choose = ["FB01-127"]' in error(ann, {}, turn={"end": {"choose": ["none"]}})
