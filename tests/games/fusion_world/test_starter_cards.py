"""Every skill of the 64 starter cards. Expected values are worked out from the printed cards."""

import pytest

from tests.games.fusion_world.table import (
    BROLY,
    FRIEZA,
    GOKU,
    VEGETA,
    attack,
    awakened,
    combo,
    error,
    fouls,
    play,
    powers,
    put,
    rested,
    use,
)

each = pytest.mark.parametrize
AWAKEN = {"awaken": True}
VANILLA = {
    "FS01-07": 20000, "FS01-10": 15000, "FS01-11": 25000, "FS01-13": 30000,
    "FS02-02": 25000, "FS02-04": 30000, "FS02-05": 15000, "FS02-14": 20000,
    "FS03-05": 20000, "FS03-08": 30000, "FS03-09": 40000, "FS03-14": 15000,
    "FS04-06": 30000, "FS04-08": 20000, "FS04-13": 25000, "FS04-14": 15000,
}  # fmt: skip


@each(("card", "power"), VANILLA.items())
def test_cards_with_no_skill(card, power):
    outcome = play({"battle": [card]}, {}, attack(card, defense=[combo(card)]))
    assert powers(outcome) == (power, 25000)


@each("leader", [GOKU, VEGETA, BROLY, FRIEZA])
def test_leaders_draw_on_attacking(leader):
    outcome = play({"leader": leader, "hand": 2}, {}, attack())
    assert (outcome["hand"]["Ann"], powers(outcome)) == (3, (15000, 15000))


@each("leader", [GOKU, VEGETA, FRIEZA])
def test_awakening_draws_and_so_does_the_awakened_attack(leader):
    outcome = play({"leader": leader, "life": 4, "hand": 0}, {}, AWAKEN, attack())
    assert (outcome["hand"]["Ann"], powers(outcome)[0]) == (2, 20000)


@each("leader", [GOKU, VEGETA, BROLY, FRIEZA])
def test_no_awakening_at_five_life(leader):
    assert fouls({"leader": leader, "life": 5}, {}, AWAKEN) == ["awaken"]


def test_broly_awakens_for_a_life_and_then_draws_nothing():
    ann = {"leader": BROLY, "life": 4, "hand": 0, "energy": {"green": 5}, "battle": ["FS03-11"]}
    outcome = play(ann, {}, AWAKEN, attack())
    assert (outcome["life"]["Ann"], outcome["hand"]["Ann"], outcome["energy"]["Ann"]) == (3, 0, 5)
    assert powers(outcome)[0] == 25000
    assert powers(play(ann, {}, AWAKEN, attack("FS03-11")))[0] == 25000


def test_awakened_goku_helps_a_battle_card_once_a_turn():
    ann, boost = {"leader": awakened(GOKU), "battle": ["FS01-07", "FS01-10"]}, [use("leader", "attacker")]
    assert powers(play(ann, {}, attack("FS01-07", offense=boost)))[0] == 25000
    assert fouls(ann, {}, attack("FS01-07", offense=boost), attack("FS01-10", offense=boost)) == [
        "once-per-turn"
    ]
    assert fouls(ann, {}, attack(offense=[use("leader", "leader")])) == ["choice"]
    assert fouls(ann, {}, use("leader", "FS01-07")) == ["skill-timing"]


def test_awakened_vegeta_keeps_his_bonus_past_seven_cards():
    ann = {"leader": awakened(VEGETA), "hand": 7}
    outcome = play(ann, {}, use("leader"), attack())
    assert (powers(outcome)[0], outcome["hand"]["Ann"]) == (35000, 8)
    assert powers(play(ann | {"hand": 8}, {}, use("leader"), attack()))[0] == 20000
    assert fouls(ann, {}, use("leader"), use("leader")) == ["once-per-turn"]


def test_awakened_broly_trades_an_energy():
    ann = {"leader": awakened(BROLY), "hand": 0, "energy": {"green": 2}}
    outcome = play(ann, {}, use("leader"), attack())
    assert (powers(outcome)[0], outcome["hand"]["Ann"], outcome["energy"]["Ann"]) == (30000, 1, 1)
    assert fouls(ann | {"energy": {}}, {}, use("leader")) == ["skill-cost"]


def test_awakened_frieza_readies_two_cards():
    ann = {"leader": awakened(FRIEZA), "battle": [rested("FS04-06"), rested("FS04-08"), rested("FS04-13")]}
    assert play(ann, {}, turn={"end": {"choose": ["FS04-06", "FS04-13"]}})["rested"]["Ann"] == ["FS04-08"]
    assert fouls(ann, {}, turn={"end": {"choose": ["FS04-06", "FS04-13", "FS04-08"]}}) == ["choice"]


@each("card", ["FS01-03", "FS02-08", "FS03-10", "FS04-07"])
def test_on_play_draw(card):
    outcome = play({"hand": [card], "deck": ["FS01-07", "FS01-10"]}, {}, put(card), put("FS01-07"))
    assert outcome["battle"]["Ann"] == sorted([card, "FS01-07"])


@each("card", ["FS01-04", "FS01-06", "FS02-09", "FS03-07", "FS04-05"])
def test_on_play_take_up_to_one_life(card):
    taken = play({"hand": [card]}, {}, put(card, "life"))
    assert (taken["life"]["Ann"], taken["hand"]["Ann"]) == (7, 1)
    assert play({"hand": [card]}, {}, put(card))["life"]["Ann"] == 8


@each("card", ["FS01-05", "FS02-10", "FS03-12", "FS04-09"])
def test_super_combo(card):
    assert powers(play({}, {}, attack(offense=[combo(card)], defense=[combo(card)]))) == (25000, 35000)


@each("card", ["FS01-09", "FS01-12", "FS01-14", "FS03-02", "FS03-04", "FS03-11"])
def test_critical(card):
    outcome = play({"battle": [card], "energy": {}}, {"hand": []}, attack(card))
    assert (outcome["life"]["Bo"], outcome["hand"]["Bo"]) == (7, 0)


@each("card", ["FS01-08", "FS02-13", "FS04-03"])
def test_double_strike(card):
    outcome = play({"battle": [card]}, {"hand": []}, attack(card))
    assert (outcome["life"]["Bo"], outcome["hand"]["Bo"]) == (6, 2)


@each(
    ("card", "power"),
    {
        "FS02-12": 5000,
        "FS03-03": 5000,
        "FS04-02": 20000,
        "FS04-04": 25000,
        "FS04-05": 20000,
        "FS04-10": 10000,
    }.items(),
)
def test_blocker(card, power):
    outcome = play({}, {"battle": [card]}, attack(blocker=card))
    assert (outcome["life"]["Bo"], powers(outcome)[1]) == (8, power)


@each(("card", "left"), [("FS01-02", 25000), ("FS01-08", 10000)])
def test_on_play_weakening_lasts_the_turn(card, left):
    bo, weaken = {"battle": [rested("FS04-06")]}, put(card, "FS04-06")
    assert powers(play({}, bo, weaken, attack(target="FS04-06")))[1] == left
    assert powers(play({}, bo, weaken, then=[[attack("FS04-06")]]))[0] == 30000


@each(("card", "own_turn", "their_turn"), [("FS01-04", 20000, 15000), ("FS01-06", 20000, 25000)])
def test_power_by_turn(card, own_turn, their_turn):
    assert powers(play({"battle": [card]}, {"battle": [rested(card)]}, attack(card, card))) == (
        own_turn,
        their_turn,
    )


@each(("card", "small", "large"), [("FS02-07", 35000, 20000), ("FS02-09", 25000, 15000)])
def test_power_with_a_small_hand_in_its_own_turn(card, small, large):
    bo = {"battle": [rested(card)], "hand": 0}
    assert powers(play({"battle": [card], "hand": 7}, bo, attack(card, card))) == (small, large)
    assert powers(play({"battle": [card], "hand": 8}, bo, attack(card)))[0] == large


def test_gohan_weakens_on_attacking():
    outcome = play(
        {"battle": ["FS01-09"]},
        {"battle": [rested("FS04-06")]},
        attack("FS01-09", "FS04-06", choose=["FS04-06"]),
    )
    assert (powers(outcome), outcome["battle"]["Bo"]) == ((25000, 20000), [])


def test_beerus_helps_another_card():
    ann = {"battle": ["FS01-12", "FS01-10"]}
    assert powers(play(ann, {}, attack("FS01-12", choose=["FS01-10"]), attack("FS01-10")))[0] == 20000
    assert fouls(ann, {}, attack("FS01-12", choose=["FS01-12"])) == ["choice"]


def test_kamehameha():
    first = attack("FS01-13", defense=[use("FS01-15", "leader", "FS01-13")])
    assert powers(play({"battle": ["FS01-13"]}, {}, first)) == (25000, 30000)
    assert powers(play({"battle": ["FS01-13"]}, {}, first, attack())) == (15000, 15000)


def test_god_kamehameha():
    bo, shot = {"battle": ["FS04-06", "FS04-03"]}, use("FS01-16", "FS04-06")
    assert play({"energy": {"red": 1}, "battle": []}, bo, shot)["battle"]["Bo"] == ["FS04-03"]
    assert fouls({"energy": {"red": 1}, "battle": ["FS01-10"]}, bo, shot) == ["cost"]
    assert fouls({}, bo, use("FS01-16", "FS04-03")) == ["choice"]
    assert play({}, bo, put("FS01-02", "FS04-03"), use("FS01-16", "FS04-03"))["battle"]["Bo"] == ["FS04-06"]


def test_gotenks_fetches_both_boys():
    ann = {"hand": ["FS02-03", "7x FS02-14"], "drop": ["FS02-05", "FS02-06", "FS02-09"]}
    assert play(ann, {}, put("FS02-03", "FS02-05", "FS02-09"))["hand"]["Ann"] == 9
    assert fouls(ann, {}, put("FS02-03", "FS02-05", "FS02-06")) == ["choice"]
    assert fouls(ann | {"hand": ["FS02-03", "8x ?"]}, {}, put("FS02-03", "FS02-05")) == ["condition"]


def test_goten_counts_the_hand_after_taking_life():
    ann, bo = {"battle": ["FS02-06"], "hand": 7}, {"battle": ["FS04-08", "FS04-13"], "hand": 0}
    outcome = play(ann, bo, attack("FS02-06", choose=["FS04-08"]))
    assert (outcome["battle"]["Bo"], outcome["hand"]["Bo"]) == (["FS04-13"], 2)
    assert fouls(ann, bo, attack("FS02-06", choose=["life", "FS04-08"])) == ["condition"]
    assert fouls(ann, bo, attack("FS02-06", choose=["FS04-13"])) == ["choice"]


def test_piccolo_fetches_an_extra():
    ann = {"hand": ["FS02-11"], "drop": ["FS02-15", "FS02-05"]}
    assert play(ann, {}, put("FS02-11", "FS02-15"))["hand"]["Ann"] == 1
    assert fouls(ann, {}, put("FS02-11", "FS02-05")) == ["choice"]


def test_vegeta_buries_a_card_which_is_no_ko():
    bo = {"battle": ["FS04-02", "FS04-03"], "hand": 0}
    outcome = play({}, bo, put("FS02-13", "FS04-02"))
    assert (outcome["battle"]["Bo"], outcome["hand"]["Bo"]) == (["FS04-03"], 0)
    assert fouls({}, bo, put("FS02-13", "FS04-03")) == ["choice"]


@each(("others", "after"), [(7, 8), (8, 8)])
def test_galick_gun_counts_the_hand_without_itself(others, after):
    outcome = play({}, {"hand": ["FS02-15", f"{others}x ?"]}, attack(defense=[use("FS02-15", "leader")]))
    assert (powers(outcome)[1], outcome["hand"]["Bo"]) == (30000, after)


def test_final_flash():
    ann, bo = {"hand": ["FS02-16", "6x FS02-05"], "energy": {"blue": 1}}, {"battle": ["FS04-03", "FS03-09"]}
    outcome = play(ann, bo, use("FS02-16", "FS02-05", "FS04-03"))
    assert (outcome["battle"]["Bo"], outcome["hand"]["Ann"]) == (["FS03-09"], 5)
    assert fouls(ann, bo, use("FS02-16", "FS02-05", "FS03-09")) == ["choice"]
    assert fouls(ann | {"hand": ["FS02-16", "7x FS02-05"]}, bo, use("FS02-16")) == ["cost"]
    assert fouls(ann | {"hand": ["FS02-16"]}, bo, use("FS02-16", "FS04-03")) == ["skill-cost"]


@each("hand", [None, ["FS02-16", "FS02-05", "FS02-14"], ["FS02-16", "2x ?"]])
def test_final_flash_need_not_name_its_discard(hand):
    outcome = play({"hand": hand}, {"battle": ["FS04-03"]}, use("FS02-16", "FS04-03"))
    assert (outcome["battle"]["Bo"], outcome["hand"].get("Ann")) == ([], hand and 1)


def test_turles_charges_from_the_drop():
    ann = {"energy": {"green": 5}, "drop": ["FS03-08", "FS03-05"]}
    assert play(ann, {}, put("FS03-04", "FS03-08"))["energy"]["Ann"] == 1
    assert fouls(ann, {}, put("FS03-04", "FS03-05")) == ["choice"]


@each(
    ("card", "action"),
    [("FS03-06", use("FS03-06", "Shamoian")), ("FS03-07", attack("FS03-07", choose=["Shamoian"]))],
)
def test_paragus_calls_a_shamoian(card, action):
    ann = {"leader": BROLY, "battle": [card], "drop": ["FS03-03"]}
    assert play(ann, {}, action)["battle"]["Ann"] == ["FS03-03", card]
    assert fouls(ann | {"leader": GOKU}, {}, action) == ["condition"]
    assert fouls(ann | {"battle": [card, "FS03-03"]}, {}, action) == ["condition"]
    assert fouls(ann | {"drop": []}, {}, action) == ["choice"]


def test_broly_br_kos_and_attacks_twice():
    actions = put("FS03-10", "FS04-03"), attack("FS03-10"), attack("FS03-10")
    outcome = play({}, {"battle": ["FS04-03"]}, *actions)
    assert (outcome["battle"]["Bo"], outcome["life"]["Bo"]) == ([], 6)
    assert fouls({}, {"battle": ["FS04-03"]}, *actions, attack("FS03-10")) == ["attack"]


@each(("spent", "power"), [(3, 20000), (4, 25000)])
def test_vegeta_counts_rested_energy_but_not_markers(spent, power):
    ann = {"battle": ["FS03-11"], "energy": {"green": 2}, "rested_energy": {"green": spent}, "markers": 1}
    assert powers(play(ann, {}, attack("FS03-11")))[0] == power


def test_moah_searches_five_cards():
    ann = {"hand": ["FS03-13"], "deck": ["FS03-05", "FS03-06", "FS03-15", "2x FS03-14", "FS03-16", "FS03-08"]}
    for pick in ("FS03-06", "FS03-15"):
        assert play(ann, {}, put("FS03-13", pick))["hand"]["Ann"] == 1
    for pick in ("FS03-05", "FS03-16"):
        assert fouls(ann, {}, put("FS03-13", pick)) == ["choice"]
    # The five go under the deck, so the Leader draws the sixth.
    assert play(ann, {}, put("FS03-13"), attack(), use("FS03-16"))["hand"]["Ann"] == 0


@each(("energy", "power"), [(5, 30000), (6, 40000)])
def test_gigantic_meteor(energy, power):
    meteor = attack(defense=[use("FS03-15", "leader")])
    assert powers(play({}, {"energy": {"green": energy}}, meteor))[1] == power
    assert "energy = {" in error({}, {}, meteor)


def test_destructive_strength_adds_active_energy():
    outcome = play({"leader": BROLY, "energy": {"green": 3}, "deck": 9}, {}, use("FS03-16"), put("FS03-14"))
    assert (outcome["energy"]["Ann"], outcome["battle"]["Ann"]) == (0, ["FS03-14"])


def test_cui_draws_when_kod():
    outcome = play(
        {"battle": ["FS01-13"]}, {"battle": ["FS04-02"], "hand": 0}, attack("FS01-13", blocker="FS04-02")
    )
    assert outcome["hand"]["Bo"] == 1


def test_golden_frieza_keeps_a_card_rested_for_one_turn():
    ann, bo = {"battle": ["FS04-03"]}, {"battle": [rested("FS01-13"), "FS01-07"]}
    lock = attack("FS04-03", choose=["FS01-13"])
    assert fouls(ann, bo, lock, then=[[attack("FS01-13")]]) == ["attack"]
    assert play(ann, bo, lock, then=[[], [], [attack("FS01-13")]])["hit"]
    assert fouls(ann, bo, attack("FS04-03", choose=["FS01-07"])) == ["choice"]


def test_king_cold_takes_his_attacker_with_him():
    bo = {"battle": ["FS04-04"]}
    outcome = play({"battle": ["FS01-13"]}, bo, attack("FS01-13", blocker="FS04-04", choose=["FS01-13"]))
    assert outcome["battle"] == {"Ann": [], "Bo": []}
    assert fouls({"battle": ["FS01-08"]}, bo, attack("FS01-08", blocker="FS04-04", choose=["FS01-08"])) == [
        "choice"
    ]


def test_small_frieza_rests_a_card_to_be_attacked():
    outcome = play({}, {"battle": ["FS01-10"]}, put("FS04-11", "FS01-10"), attack(target="FS01-10"))
    assert outcome["battle"]["Bo"] == []


def test_frieza_rests_a_blocker_before_it_can_block():
    ann, bo = {"battle": ["FS04-12"]}, {"battle": ["FS04-02", "FS04-04"]}
    outcome = play(ann, bo, attack("FS04-12", choose=["life", "FS04-02"]))
    assert (outcome["life"]["Ann"], outcome["rested"]["Bo"]) == (7, ["FS04-02"])
    assert fouls(ann, bo, attack("FS04-12", choose=["FS04-02"], blocker="FS04-02")) == ["blocker"]
    assert fouls(ann, bo, attack("FS04-12", choose=["FS04-04"])) == ["choice"]


def test_golden_death_beam():
    bo = {"battle": [rested("FS01-11"), rested("FS01-13"), "FS01-07"]}
    assert play({}, bo, use("FS04-15", "FS01-11"))["battle"]["Bo"] == ["FS01-07", "FS01-13"]
    for pick in ("FS01-13", "FS01-07"):
        assert fouls({}, bo, use("FS04-15", pick)) == ["choice"]


def test_death_ball():
    ann = {"battle": ["FS01-11", "FS01-13"]}
    outcome = play(ann, {}, attack(defense=[use("FS04-16", "leader", "FS01-11")]))
    assert (powers(outcome)[1], outcome["rested"]["Ann"]) == (30000, ["FS01-11"])
    assert fouls(ann, {}, attack(defense=[use("FS04-16", "leader", "FS01-13")])) == ["choice"]
