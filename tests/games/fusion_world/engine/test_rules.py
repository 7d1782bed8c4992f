"""Turns, costs, battles and partial boards."""

import pytest

from tests.games.fusion_world.table import (
    VEGETA,
    attack,
    awakened,
    board,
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
from tests.helpers import refusal, rule

each = pytest.mark.parametrize
FIELD = {
    "kind": "extra",
    "cost": 1,
    "keywords": ["field"],
    "skills": [
        {"when": "battle", "pay": {"do": "rest"}, "do": {"on": "fighter", "power": 5000, "for": "battle"}}
    ],
}


@each(
    ("ann", "bo", "action", "rule_id"),
    [
        ({"battle": [rested("FS01-10")]}, {}, attack("FS01-10"), "attack"),
        ({"battle": []}, {}, attack("FS01-10"), "in-play"),
        ({}, {"battle": ["FS04-07"]}, attack(target="FS04-07"), "target"),
        ({}, {"battle": ["FS04-07"]}, attack(blocker="FS04-07"), "blocker"),
        ({}, {"battle": [rested("FS04-10")]}, attack(blocker="FS04-10"), "blocker"),
        ({}, {"battle": ["2x FS04-10"]}, attack(blocker=["FS04-10", "FS04-10"]), "blocker"),
        ({}, {"battle": [rested("FS04-08")]}, attack(defense=[combo("FS04-08", "battle")]), "combo"),
        ({}, {}, attack(defense=[combo("FS04-16")]), "combo"),
        ({}, {}, combo("FS01-10"), "combo"),
        ({}, {"hand": ["FS04-14"]}, attack(defense=[combo("FS04-14")] * 2), "in-hand"),
        ({}, {}, attack(offense=[put("FS01-10")]), "play"),
        ({}, {}, attack(offense=[use("FS01-16")]), "skill-timing"),
        ({}, {}, use("FS01-15"), "skill-timing"),
        ({"hand": []}, {}, put("FS01-10"), "in-hand"),
        ({}, {}, put("FS01-10", "leader"), "choice"),
        ({"leader": awakened(VEGETA), "life": 2}, {}, {"awaken": True}, "awaken"),
        ({"energy": {"red": 4}}, {}, put("FS01-08"), "cost"),
        ({"energy": {"red": 1, "blue": 4}}, {}, put("FS01-08"), "specified-cost"),
        ({"energy": {}, "markers": 1}, {}, put("FS02-05"), "specified-cost"),
        ({"battle": ["FS01-15"]}, {}, attack(), "areas"),
        ({"leader": "FS01-08"}, {}, attack(), "areas"),
    ],
)
def test_fouls(ann, bo, action, rule_id):
    assert fouls(ann, bo, action) == [rule_id]


@each(
    ("defense", "hit", "margin"), [([], True, 5000), (["FS04-07"], False, 5000), (["FS04-09"], False, 20000)]
)
def test_ties_and_margins(defense, hit, margin):
    outcome = play({}, {}, attack(defense=[combo(card) for card in defense]))
    assert (outcome["hit"], outcome["margin"], outcome["life"]) == (hit, margin, {"Ann": 8, "Bo": 8 - hit})


def test_a_losing_attacker_suffers_nothing_and_combos_are_spent():
    ann = {"battle": ["FS01-02", "FS01-10"]}
    battle = attack("FS01-02", "FS04-06", offense=[combo("FS01-10", "battle")])
    assert play(ann, {"battle": [rested("FS04-06")]}, battle)["battle"] == {
        "Ann": ["FS01-02"],
        "Bo": ["FS04-06"],
    }


def test_a_card_falls_when_its_battle_bonus_ends():
    weaken = {"effect": {"power": -20000, "for": "turn"}, "choose": ["target"]}
    battle = attack("FS01-02", "FS04-08", defense=[use("FS04-16", "FS04-08"), weaken])
    outcome = play({"battle": ["FS01-02"]}, {"battle": [rested("FS04-08")]}, battle)
    assert (outcome["hit"], outcome["battle"]["Bo"]) == (False, [])


def test_awakening_in_defense_keeps_power_changes():
    battle = attack("FS01-08", defense=[use("FS04-16", "leader"), {"awaken": True}])
    assert powers(play({"battle": ["FS01-08"]}, {"life": 4}, battle)) == (35000, 35000)


def test_markers_pay_last_and_are_gone():
    ann = {"energy": {"red": 1, "blue": 3}, "markers": 2}
    outcome = play(ann, {}, put("FS01-08"), then=[[], []])
    assert (outcome["markers"]["Ann"], outcome["energy"]["Ann"]) == (1, 4)
    assert play(ann, {}, put("FS01-10"))["markers"]["Ann"] == 2
    chosen = play(ann, {}, put("FS01-10", pay={"markers": 1}))
    assert (chosen["markers"]["Ann"], chosen["energy"]["Ann"]) == (1, 4)


def test_other_colors_pay_the_plain_part_first():
    assert play({"energy": {"red": 2, "blue": 1}}, {}, put("FS01-07"), put("FS01-10"))["energy"]["Ann"] == 0


def test_energy_spent_in_your_turn_stays_rested_in_the_opponents():
    reply = [[attack(defense=[use("FS01-15", "leader")])]]
    assert fouls({"energy": {"red": 1}}, {}, put("FS01-10"), then=reply) == ["cost"]


def test_the_charge_phase():
    bo = {"hand": ["FS04-06"], "deck": ["FS04-08", "FS04-14"], "energy": {}, "rested_energy": {"yellow": 1}}
    outcome = play({}, bo, then=[{"charge": "FS04-06", "action": [put("FS04-08"), attack("FS04-08")]}])
    assert (outcome["hand"]["Bo"], outcome["energy"]["Bo"], outcome["life"]["Ann"]) == (0, 0, 7)


def test_the_first_turn():
    assert fouls({}, {}, attack(), turn={"number": 1}) == ["first-turn"]
    assert play({}, {}, turn={"number": 1}, then=[[attack()]])["hit"]
    assert ("first-turn", "turn[1].number") in unchecked(verdict({}, {}, attack()))


def test_the_first_draw_is_a_ruling():
    found = verdict({"hand": 6}, {}, turn={"number": 1, "phase": "charge"})
    (decided,) = found.rulings
    assert (found.outcome["hand"]["Ann"], decided.alternatives[0].outcome["hand"]["Ann"]) == (7, 6)


def test_activating_without_the_condition_is_a_ruling():
    text = board({"leader": awakened(VEGETA), "hand": 8}, {}, use("leader"), attack())
    assert powers(rule(text, activate_unmet_condition="yes").outcome)[0] == 20000


def test_turns_alternate():
    assert fouls({}, {}, then=[{"player": "Ann"}]) == ["turn-order"]
    assert "after 3 is 4" in error({}, {}, turn={"number": 3}, then=[{"number": 5}])


def test_losing():
    assert play({"deck": 1}, {}, attack())["winners"] == ["Bo"]
    assert play({}, {"deck": 1}, then=[[]])["winners"] == ["Ann"]
    assert "winners" not in play({"deck": 2}, {}, attack())
    assert fouls({}, {"life": 1}, attack(), put("FS01-10")) == ["game-over"]
    assert fouls({}, {"life": 1}, attack(), then=[[]]) == ["game-over"]
    assert verdict({"life": 0}, {"life": 0}).outcome["winners"] == ["Ann", "Bo"]


def test_a_field_stays_until_the_next():
    cards, boost = {"Arena": FIELD, "Lab": FIELD}, [use("Arena")]
    assert powers(play({}, {}, put("Arena"), attack(offense=boost), cards=cards))[0] == 20000
    assert fouls({}, {}, put("Arena"), attack(offense=boost * 2), cards=cards) == ["skill-cost"]
    assert play({}, {}, put("Arena"), put("Lab"), cards=cards)["battle"]["Ann"] == ["Lab"]
    assert fouls({"battle": ["Arena", "Lab"]}, {}, cards=cards) == ["field"]
    assert fouls({"battle": ["Arena"]}, {}, attack("Arena"), cards=cards) == ["attack"]


def _dying(id, effect):
    return {"id": id, "power": 5000, "skills": [{"when": "ko", "do": effect}]}


def test_the_turn_players_triggers_go_first_in_their_order():
    wipe = {"effect": {"each": {"whose": "any"}, "do": "ko"}}
    ann, bo = (
        {"life": 1, "battle": [_dying("a", {"damage": 1})]},
        {"life": 1, "battle": [_dying("b", {"damage": 1})]},
    )
    assert play(ann, bo, wipe | {"order": ["b"]})["winners"] == ["Ann"]
    ann = {
        "life": 1,
        "battle": [_dying("hurt", {"suffer": 1}), _dying("heal", {"take": 1, "from": "deck", "to": "life"})],
    }
    assert play(ann, {}, wipe | {"order": ["hurt"]})["winners"] == ["Bo"]
    assert play(ann, {}, wipe | {"order": ["heal"]})["life"]["Ann"] == 1


def test_a_triggered_cost_is_optional():
    skill = {"when": "attacking", "energy": 1, "do": {"power": 5000, "for": "battle"}}
    ann = {"battle": [{"id": "x", "power": 10000, "skills": [skill]}], "energy": {"red": 1}}
    assert powers(play(ann, {}, attack("x")))[0] == 10000
    paid = play(ann, {}, attack("x", choose=["pay"]))
    assert (powers(paid)[0], paid["energy"]["Ann"]) == (15000, 0)


def test_endless_skills_are_refused():
    loop = [{"when": "ko", "do": {"to": "battle"}}, {"when": "on-play", "do": {"do": "ko"}}]
    assert "trigger each other" in error(
        {}, {}, put("Phoenix"), cards={"Phoenix": {"power": 1, "skills": loop}}
    )
    flicker = {"when": "permanent", "if": {"this": {"max_power": 5000}}, "do": {"power": 5000}}
    assert "on and off" in error({"battle": [{"power": 5000, "skills": [flicker]}]}, {})


def test_an_unknown_card_counts_and_may_be_any_one_card():
    found = verdict({"hand": []}, {}, attack(offense=[combo("FS01-10")]))
    assert found.legal
    assert ("in-hand", "players.Ann.hand") in unchecked(found)
    assert fouls({"hand": []}, {}, attack(offense=[combo("FS01-10")] * 2)) == ["in-hand"]
    assert powers(play({"hand": 7, "battle": ["FS02-07"]}, {}, attack(), attack("FS02-07")))[0] == 20000


def test_a_missing_figure_is_an_error_only_where_it_matters():
    ann = {"battle": ["FS02-07", "FS02-05"]}
    assert play(ann, {}, attack("FS02-05", offense=[use("FS02-15", "FS02-05")]))["hit"]
    assert "hand = 5" in error(ann, {}, attack("FS02-07"))
    assert 'leader = "' in error({}, {"leader": None}, attack())
    assert "[cards.X]\ncombo = " in error({}, {}, attack(offense=[combo("X")]), cards={"X": {"power": 1}})
    assert 'battle = ["FS01-10"]' in error({}, {}, then=[[], [attack("FS01-10")]])
    assert play({}, {"life": None}, attack())["life"] == {"Ann": 8}


def test_what_did_not_count_is_explained():
    found = verdict({"battle": ["FS02-07"], "hand": 8}, {}, attack("FS02-07"))
    assert not_counted(found) == [
        "FS02-07 Son Gohan : Adolescence (Permanent): Ann's hand size is 8, not 7 or less"
    ]


def test_names_serve_where_one_card_fits():
    ann = {"leader": "son goku", "battle": ["whis", "fs01-08_p1"]}
    outcome = play(ann, {}, attack("FS01-08", offense=[combo("Tien-Shinhan")]), attack("Whis"))
    assert outcome["battle"]["Ann"] == ["FS01-02", "FS01-08"]
    assert "FS01-11, FS02-11 or FS06-10" in error({"battle": ["Piccolo"]}, {})
    assert 'Did you mean "Whis"' in error({}, {}, attack(), attack(), put("Whiss"))
    assert "unknown card" in error({}, {}, expect={"battle": {"Ann": ["FS01-99"]}})


def test_twins_that_differ_need_an_id():
    bo = {"battle": ["FS04-08", rested("FS04-08", id="tired")]}
    assert "id" in error({}, bo, use("FS01-16", "FS04-08"))
    assert play({}, bo, use("FS01-16", "tired"))["rested"]["Bo"] == []


@each(
    ("skill", "message"),
    [
        ({"when": "attacking", "do": {"power": 5000}}, "how long"),
        ({"when": "attacking", "do": {"choose": {}, "do": "ko"}}, "up_to"),
        ({"when": "permanent", "do": {"draw": 1}}, "permanent"),
        ({"when": "atacking", "do": {"draw": 1}}, '"attacking"'),
        ({"when": "main"}, "`do`"),
    ],
)
def test_a_senseless_skill_is_refused(skill, message):
    assert message in error({}, {}, cards={"X": {"skills": [skill]}})


def test_a_senseless_board_is_refused():
    assert "two players" in refusal('game = "fusion-world"\n[players.Ann]\n')
    assert "exactly one" in error({}, {}, {"play": "FS01-10", "attack": "leader"})
    assert "goes with" in error({}, {}, put("FS01-10", target="leader"))
    assert "limit" in error({"hand": 5000}, {})
