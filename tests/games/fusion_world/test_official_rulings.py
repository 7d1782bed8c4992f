"""The publisher's card rulings, by Q number. Cards outside the starter decks are stand-ins."""

from tests.games.fusion_world.table import (
    BROLY,
    attack,
    combo,
    fouls,
    not_counted,
    play,
    powers,
    put,
    rested,
    use,
    verdict,
)


def test_q122_cutting_the_specified_cost_stops_when_none_is_left():
    cut = {"effect": {"next": {"from": "hand", "kind": "extra"}, "cut": "R"}}
    cards = {
        "Beam": {
            "kind": "extra",
            "cost": 3,
            "specified": "R",
            "skills": [{"when": "main", "do": {"draw": 1}}],
        }
    }
    for cuts, left in ((0, 0), (1, 1), (2, 1)):
        assert (
            play({"energy": {"red": 3}}, {}, *[cut] * cuts, use("Beam"), cards=cards)["energy"]["Ann"] == left
        )
    assert play({"energy": {"blue": 2}}, {}, cut, use("Beam"), cards=cards)["energy"]["Ann"] == 0
    assert fouls({"energy": {"red": 4}}, {}, cut, use("Beam"), use("Beam"), cards=cards) == ["cost"]


def test_q147_once_per_turn_counts_for_each_copy():
    ann = {"battle": ["2x FS03-10"]}
    assert play(ann, {}, *[attack("FS03-10")] * 4)["life"]["Bo"] == 4
    assert fouls(ann, {}, *[attack("FS03-10")] * 5) == ["attack"]
    assert play(ann, {}, *[attack("FS03-10")] * 2, then=[[], [attack("FS03-10")] * 4])["life"]["Bo"] == 2


def test_q203_the_chance_to_block_passes_before_the_offense_step():
    late = attack(defense=[{"blocker": "FS04-10"}])
    assert fouls({}, {"battle": ["FS04-10"]}, late) == ["blocker"]


def test_q208_super_combo_only_from_hand_in_the_opponents_turn():
    found = verdict(
        {}, {"battle": ["FS04-09"]}, attack(offense=[combo("FS01-05")], defense=[combo("FS04-09", "battle")])
    )
    assert powers(found.outcome) == (25000, 25000)
    assert not_counted(found) == ["its skill: only in Bo's turn", "its skill: only from the hand"]


def test_q210_a_card_with_no_combo_power_may_be_used():
    outcome = play(
        {"hand": ["FS01-08"], "battle": ["FS01-10"]}, {}, attack("FS01-10", offense=[combo("FS01-08")])
    )
    assert (powers(outcome)[0], outcome["hand"]["Ann"]) == (15000, 0)


def test_q212_the_battle_ends_when_the_attacker_falls_despite_its_combos():
    battle = attack(
        "FS01-02", offense=[combo("FS01-10")], defense=[use("FS01-15", "leader", "FS01-02"), combo("FS04-14")]
    )
    outcome = play({"battle": ["FS01-02"]}, {"hand": ["FS01-15", "FS04-14"]}, battle)
    assert (outcome["hit"], outcome["battle"]["Ann"], outcome["hand"]["Bo"]) == (False, [], 1)
    assert "power" not in outcome


def test_q212_the_battle_ends_when_the_target_leaves():
    battle = attack("FS01-09", "FS04-10", choose=["FS04-10"])
    outcome = play({"battle": ["FS01-09"]}, {"battle": [rested("FS04-10")]}, battle)
    assert (outcome["hit"], outcome["battle"]["Bo"], outcome["life"]["Bo"]) == (False, [], 8)


def test_q224_a_player_loses_while_paying_for_awaken():
    battle = attack(defense=[{"awaken": True}])
    for bo in ({"leader": BROLY, "life": 1}, {"life": 4, "deck": 1}):
        outcome = play({}, bo, battle)
        assert (outcome["winners"], outcome["awakened"]["Bo"], outcome["hit"]) == (["Ann"], False, False)


def test_q232_zero_power_is_no_ko():
    outcome = play({}, {"battle": ["FS04-02"], "hand": 0}, put("FS01-08", "FS04-02"))
    assert (outcome["battle"]["Bo"], outcome["hand"]["Bo"]) == ([], 0)


def test_q291_a_permanent_condition_is_tested_all_the_time():
    ann = {"battle": ["FS02-07"], "hand": ["8x FS02-05"]}
    assert powers(play(ann, {}, attack("FS02-07", offense=[combo("FS02-05")])))[0] == 45000


def test_q291_a_triggered_condition_is_tested_once():
    skill = {
        "when": "attacking",
        "if": {"count": "hand", "max": 1},
        "do": [{"power": 5000, "for": "battle"}, {"draw": 3}],
    }
    ann = {"battle": [{"id": "x", "power": 10000, "skills": [skill]}], "hand": 1}
    assert powers(play(ann, {}, attack("x")))[0] == 15000


def test_q300_combo_power_counts_for_permanent_skills_in_the_damage_step():
    skill = {"when": "permanent", "if": {"this": {"min_power": 30000}}, "do": {"gain": "double-strike"}}
    ann = {"battle": [{"id": "x", "power": 20000, "skills": [skill]}]}
    assert play(ann, {}, attack("x"))["life"]["Bo"] == 7
    assert play(ann, {}, attack("x", offense=[combo("FS01-10")]))["life"]["Bo"] == 6


def test_q302_double_strike_is_one_event():
    found = verdict({"battle": ["FS01-08"]}, {"life": 1}, attack("FS01-08"))
    assert [step.total for step in found.turns[0].steps if step.label == "Damage"] == [2]
    assert (found.outcome["life"]["Bo"], found.outcome["winners"]) == (0, ["Ann"])


def test_q317_a_leaders_power_may_go_negative():
    weaken = {"effect": {"power": -20000, "for": "turn"}, "choose": ["opposing-leader"]}
    assert powers(play({}, {}, weaken, attack(defense=[combo("FS04-14")]))) == (15000, 5000)
    assert powers(play({}, {}, weaken, attack())) == (15000, -5000)


def test_q340_combo_power_does_not_lift_a_card_out_of_a_skills_reach():
    shot = {
        "when": "battle",
        "do": {"choose": {"whose": "opponent", "max_power": 20000, "up_to": 1}, "do": "ko"},
    }
    battle = attack("FS01-07", offense=[combo("FS01-10")], defense=[use("Shot", "FS01-07")])
    outcome = play({"battle": ["FS01-07"]}, {}, battle, cards={"Shot": {"kind": "extra", "skills": [shot]}})
    assert (outcome["hit"], outcome["battle"]["Ann"]) == (False, [])


def test_q341_a_card_in_the_battle_cannot_be_used_in_a_combo():
    battle = attack("FS03-10", offense=[combo("FS03-10", "battle")])
    assert fouls({"battle": ["FS03-10"]}, {}, battle) == ["combo"]
    assert play({"battle": ["2x FS03-10"]}, {}, battle)["battle"]["Ann"] == ["FS03-10"]


def test_q590_barrier_stops_choosing_only():
    bo = {"battle": [{"id": "wall", "power": 5000, "keywords": ["barrier"]}, "FS04-07"]}
    assert fouls({}, bo, put("FS01-02", "wall")) == ["barrier"]
    for subject, left in (
        ({"each": {"whose": "opponent"}}, []),
        ({"choose": {"whose": "opponent", "all": True}}, ["wall"]),
    ):
        assert play({}, bo, {"effect": {**subject, "power": -5000, "for": "turn"}})["battle"]["Bo"] == left
    assert powers(play({}, bo, then=[[attack("wall", offense=[use("FS01-15", "wall")])]]))[0] == 20000
