"""Which card a name means, and which turn it is."""

from fractions import Fraction

import pytest

from tests.games.dead_world.boards import SLASH, board, chance, fouls, guard, mat, ranger, result, swing, turn
from tests.helpers import refusal, rule

CARDS = {"Zombie": {"kind": "character", "health": 3, "speed": 2, "moves": [SLASH]}}
BITE = {"attack": "Zombie", "target": "Guard", "roll": 1}


def test_a_name_means_the_twin_that_stands():
    bo = mat({"card": "Zombie", "copies": 2})
    found = result(swing("Zombie 1"), swing("Zombie"), bo=bo, cards=CARDS)
    assert (found["legal"], found["health"]["Bo"]) == (True, {"Zombie 1": 0, "Zombie 2": 0})
    assert fouls(swing("Zombie 1"), swing("Zombie 1"), bo=bo, cards=CARDS) == ["elimination"]


def test_a_second_copy_acts_under_the_name_of_the_fallen_first():
    ann = mat({"card": "Zombie", "health": 0})
    assert result(ann=ann, turns=[turn(BITE, play="Zombie")], cards=CARDS)["health"]["Bo"]["Guard"] == 2


@pytest.mark.parametrize("pile", ["hand", "deck", "graveyard", "burned"])
def test_a_card_off_the_battlefield_neither_attacks_nor_is_attacked(pile):
    away = {"hand": []} | {pile: [{"name": "Zombie"}]}
    assert fouls(BITE, ann=away) == ["action"]
    assert fouls(swing("Zombie"), bo=away) == ["attack"]


def test_the_enemys_character_does_not_act_for_you():
    assert fouls({"attack": "Guard", "target": "leader", "roll": 1}) == ["action"]


def test_a_defined_card_is_a_foul_only_where_the_characters_are_listed():
    assert fouls(BITE, cards=CARDS) == ["action"]
    assert "unknown character" in refusal(board(BITE, ann={}, cards=CARDS))


def test_a_plan_for_a_character_that_a_roll_may_bring():
    ann = mat(ranger(speed=3, moves=[{"name": "Raise", "brings": "Zombie", "roll": True}]))
    actions = [{"use": "Ranger"}, {"attack": "Zombie", "target": "leader"}]
    keys = {"ann": ann, "bo": mat(), "cards": CARDS}
    assert chance(*actions, expect={"winners": "Ann"}, **keys) == Fraction(3, 6) * Fraction(2, 6)
    assert chance(*actions, expect={"legal": True}, **keys) == 1


def test_a_card_written_out_in_the_hand_is_played_by_name():
    found = result(ann=mat(hand=[ranger()]), turns=[turn(swing(), play="ranger")])
    assert (found["health"]["Bo"]["Guard"], found["hand"]["Ann"]) == (2, [])


def test_an_illegal_play_changes_nothing():
    ann = mat(*(ranger(name=name) for name in "ABC"), north={}, south={}, hand=["Zombie"])
    found = result(ann=ann, turns=[turn(play="Zombie")], cards=CARDS)
    assert (found["fouls"], found["hand"]["Ann"]) == (["spots"], ["Zombie"])
    assert list(found["health"]["Ann"]) == ["A", "B", "C"]


def test_a_copy_of_a_defined_card_can_be_marked_as_a_tank():
    assert fouls(swing(), bo=mat(guard(), {"card": "Zombie", "tank": True}), cards=CARDS) == ["tank-first"]


def test_an_empty_list_of_moves_is_enforced():
    assert fouls(swing(defend={"move": "Parry", "roll": 1}), bo=mat(guard(moves=[]))) == ["defence"]
    assert fouls(swing(), ann=mat(ranger(moves=[]))) == ["attack"]


@pytest.mark.parametrize(
    ("bo", "message"),
    [
        (mat(guard(active=False)), 'unknown key "active"'),
        (mat(guard(attached=[{"card": "Axe", "active": False}])), 'unknown key "active"'),
        (mat(items=[{"name": "Wall", "defensive": True, "tapped": True}]), 'unknown key "tapped"'),
        (mat(guard(max_health=4)), "above `max_health`"),
    ],
)
def test_state_that_could_have_no_effect_is_refused(bo, message):
    assert message in refusal(board(bo=bo))


@pytest.mark.parametrize(
    ("player", "number", "expected"), [("Bo", 4, ["truce"]), ("Bo", 5, []), ("Ann", 5, ["truce"])]
)
def test_a_later_number_dates_the_first_turn(player, number, expected):
    assert fouls(turns=[turn(swing()), turn(player=player, number=number)]) == expected


def test_an_unknown_card_is_pointed_at_where_it_is_played():
    text = 'game = "dead-world"\n[players.Ann]\n[[turn]]\nplayer = "Ann"\nplay = ["Fishng Rod"]'
    assert refusal(text).startswith('<text>:5: turn[1].play[1]: unknown card "Fishng Rod". Did you mean')


def test_no_turn_comes_before_the_first():
    assert "cannot be turn 1" in refusal(board(turns=[turn(), turn(player="Bo", number=1)]))


def test_what_is_listed_after_the_win_is_shown_as_not_played():
    verdict = rule(board(swing("leader"), swing("leader"), bo=mat()))
    assert (verdict.outcome["legal"], verdict.outcome["damage"]) == (True, 3)
    assert verdict.summary == "Ann hits the Leader and wins. Not played: 1 action."
    later = turn(BITE | {"target": "leader"}, player="Bo", play=["Zombie", {"name": "Imp", "speed": 1}])
    del later["action"][0]["roll"]
    verdict = rule(board(turns=[turn(swing("leader")), later], bo=mat(), cards=CARDS))
    assert (verdict.outcome["legal"], verdict.outcome["health"]["Bo"]) == (True, {})
    assert verdict.summary == "Ann has already won. Not played: 2 cards and 1 action."


def test_a_roll_in_a_turn_after_the_win_is_a_foul():
    found = result(turns=[turn(swing("leader")), turn(swing("leader"))], bo=mat())
    assert (found["fouls"], found["winners"]) == (["win"], ["Ann"])
    assert fouls(swing("leader"), bo=mat(), winner="Bo") == ["win"]
    plan = turn(swing("leader", None))
    assert chance(turns=[plan, plan], bo=mat(), expect={"winners": "Ann"}) == 1 - Fraction(2, 6) ** 2
    assert chance(turns=[plan, turn(swing("leader"))], bo=mat(), expect={"fouls": "win"}) == Fraction(4, 6)


@pytest.mark.parametrize(
    ("target", "bo", "message"),
    [
        ("Fence", mat(items=[{"name": "Fence", "defensive": True}]), "no rule for an attack on Fence"),
        ("Wall", mat(north={"name": "Wall", "kind": "structure"}), "no rule for an attack on Wall"),
        ("Axe", mat(guard(attached=["Axe"])), "no rule for an attack on Axe"),
        ("Wood", mat(), "goes `directly`"),
    ],
)
def test_an_attack_on_a_thing_is_not_called_a_foul(target, bo, message):
    assert message in refusal(board(swing(target), bo=bo))
