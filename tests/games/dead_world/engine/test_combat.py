import pytest

from tests.games.dead_world.boards import (
    PARRY,
    RIPOSTE,
    SLASH,
    board,
    fouls,
    guard,
    mat,
    ranger,
    result,
    swing,
    turn,
    unchecked,
)
from tests.helpers import refusal, rule


def left(*actions, **keys):
    return result(*actions, **keys)["health"]["Bo"]["Guard"]


@pytest.mark.parametrize(
    ("keys", "reading", "highest_hit"),
    [
        ({"speed": 4}, None, 4),
        ({"speed": 6}, None, 6),
        ({"speed": 4, "bleeding": True}, None, 3),
        ({"speed": 1, "bleeding": True}, None, 1),
        ({"speed": 1, "bleeding": True, "speed_floor": 0}, None, 0),
        ({"speed": 6, "moves": [SLASH, PARRY]}, None, 5),
        ({"speed": 3, "moves": [SLASH, PARRY]}, None, 3),
        ({"speed": 6, "moves": [SLASH, PARRY], "bleeding": True}, None, 5),
        ({"speed": 6, "moves": [SLASH, PARRY], "bleeding": True}, "cap-first", 4),
        ({"speed": 5, "moves": [SLASH, PARRY], "bleeding": True}, None, 4),
        ({"speed": 5, "moves": [SLASH, PARRY], "bleeding": True}, "cap-first", 4),
        ({"speed": 4, "attached": [{"name": "Horse", "speed_bonus": 2}]}, None, 6),
        ({"speed": 6, "attached": [{"name": "Buckler", "moves": [PARRY]}]}, None, 5),
    ],
)
def test_speed(keys, reading, highest_hit):
    rulings = {"bleeding-and-cap": reading} if reading else {}
    dealt = [result(swing(roll=n), ann=mat(ranger(**keys)), rulings=rulings)["damage"] for n in range(1, 7)]
    assert dealt == [3] * highest_hit + [0] * (6 - highest_hit)


def test_a_ruling_is_reported_only_where_it_decides():
    ann = mat(ranger(speed=6, moves=[SLASH, PARRY], bleeding=True))
    (decided,) = rule(board(swing(roll=5), ann=ann)).rulings
    assert decided.ruling.id == "bleeding-and-cap"
    assert decided.alternatives[0].outcome["health"]["Bo"]["Guard"] == 5
    assert rule(board(swing(roll=4, defend={"roll": 6}), ann=ann)).rulings == []


def test_a_block_stops_damage_and_effects():
    ann = mat(ranger(moves=[SLASH | {"bleeding": True, "knock_out": 1}]))
    blocked, landed = (result(swing(defend={"roll": roll}), ann=ann) for roll in (5, 6))
    assert (blocked["damage"], blocked["bleeding"]["Bo"], blocked["knocked_out"]["Bo"]) == (0, [], [])
    assert (landed["damage"], landed["bleeding"]["Bo"], landed["knocked_out"]["Bo"]) == (
        3,
        ["Guard"],
        ["Guard"],
    )


@pytest.mark.parametrize(
    ("shield", "roll", "health"),
    [("counter", 5, (3, 2)), ("counter", 6, (5, 2)), ("block and counter", 1, (3, 5))],
)
def test_counters(shield, roll, health):
    found = result(swing(defend={"roll": roll}), bo=mat(guard(moves=[RIPOSTE | {"shield": shield}])))
    assert (found["health"]["Ann"]["Ranger"], found["health"]["Bo"]["Guard"]) == health


@pytest.mark.parametrize(
    ("reading", "energy", "expected"),
    [("after-hit", 1, []), ("after-hit", 0, ["energy"]), ("when-targeted", 1, ["energy"]), ("free", 0, [])],
)
def test_a_miss_then_a_block(reading, energy, expected):
    actions = swing(roll=6, defend="Parry"), swing(defend={"roll": 1})
    bo = mat(guard(), energy={"dark": energy})
    assert fouls(*actions, bo=bo, rulings={"defence-cost": reading}) == expected


def test_only_the_target_defends_and_only_with_a_shield_move():
    bo = mat(guard(), ranger(name="Scout"))
    assert fouls(swing("Scout", defend={"move": "Parry", "roll": 1}), bo=bo) == ["defence"]
    assert fouls(swing("Scout", defend={"move": "Slash", "roll": 1}), bo=bo) == ["defence"]
    assert fouls(swing("leader", defend={"roll": 1}), bo=mat()) == ["defence"]


def test_knocked_out():
    assert left(swing(roll=6, defend={"roll": 1}), bo=mat(guard(knocked_out=True))) == 2
    assert fouls(swing(roll=None), ann=mat(ranger(knocked_out=True))) == ["knocked-out"]


def test_a_knock_out_ends_at_the_reset_that_the_card_names():
    ann = mat(ranger(moves=[{"name": "Stun", "knock_out": 2}]))
    turns = [turn(swing()), turn(player="Bo"), turn(), turn(player="Bo")]
    down = [each.outcome["knocked_out"]["Bo"] for each in rule(board(ann=ann, turns=turns)).turns]
    assert down == [["Guard"]] * 3 + [[]]


def test_health_and_damage_stop_at_zero():
    assert left(swing(), swing()) == 0
    assert left(swing(), bo=mat(guard(armor=7))) == 5


def test_an_attack_on_the_eliminated_is_a_foul_if_rolled_and_dropped_if_not():
    bo = mat(guard(health=3))
    assert fouls(swing(), swing(), bo=bo) == ["elimination"]
    verdict = rule(board(swing(), swing(roll=None), ann=mat(ranger(), energy=2), bo=bo))
    assert (verdict.legal, verdict.outcome["spent"]) == (True, 1)
    assert "Not played: 1 action (Guard is already eliminated)" in verdict.summary


def test_nothing_is_played_after_the_win():
    turns = [turn(swing("leader"), swing("leader", 6)), turn(player="Bo", play=["2x Wood"])]
    found = result(bo=mat(), turns=turns)
    assert (found["legal"], found["winners"]) == (True, ["Ann"])


def test_the_winning_hit():
    harmless = mat(ranger(moves=[SLASH | {"damage": 0}]))
    assert "winners" not in result(swing("leader", 5), bo=mat())
    assert "winners" not in result(swing("leader"), ann=harmless, bo=mat())
    assert result(swing("Bo"), ann=harmless, bo=mat(), rulings={"winning-hit": "any"})["winners"] == ["Ann"]


@pytest.mark.parametrize(("reading", "legal"), [("energy", 3), ("one-plus-item", 2), ("one", 1)])
def test_attacks_per_character(reading, legal):
    ann = mat(ranger(attached=[{"name": "Bow", "moves": [{"name": "Shoot", "damage": 1}]}]))
    actions = [swing(roll=6, move=move) for move in ("Slash", "Bow", "Shoot")]
    found = [fouls(*actions[:n], ann=ann, rulings={"attacks-per-character": reading}) for n in (1, 2, 3)]
    assert found == [[]] * legal + [["attack-limit"]] * (3 - legal)


def test_a_free_attack_is_once_a_turn_for_each_copy():
    ann = mat(ranger(moves=[SLASH | {"cost": 0}], copies=2))
    first, second = (swing(roll=6, attack=f"ranger-{n}") for n in (1, 2))
    assert fouls(first, first, ann=ann) == ["attack-limit"]
    assert fouls(ann=ann, turns=[turn(first, second), turn(first)]) == []
    assert 'could be Ann\'s "Ranger 1" or Ann\'s "Ranger 2"' in refusal(board(swing(), ann=ann))


def test_names_match_loosely():
    bo = mat(guard(name="Zoë’s Guard"))
    assert result(swing("zoe's guard", move="SLASH"), bo=bo)["health"]["Bo"] == {"Zoë’s Guard": 2}


@pytest.mark.parametrize(
    ("action", "keys", "message"),
    [
        (swing(roll=None), {}, "roll = 1  # or 2"),
        (swing(defend="Parry"), {}, '{ move = "Parry", roll = 1 }'),
        (swing(roll=7), {}, "the limit is 6"),
        (swing("Gaurd"), {}, 'Did you mean "Guard"'),
        (swing(move="Slosh"), {}, 'Did you mean "Slash"'),
        (swing(to="north"), {}, "`attack` does not go with `to`"),
        ({"attack": "Ranger"}, {}, "`target` is missing"),
        ({"target": "Guard"}, {}, "say who acts"),
        (
            swing(),
            {"ann": mat(ranger(moves=[SLASH, SLASH | {"name": "Stab"}]))},
            'move = "Slash"  # or "Stab"',
        ),
        (swing(), {"ann": mat(ranger(moves=[{"name": "Slash"}]))}, "Add:\ndamage = "),
        (swing(roll=2), {"ann": mat({"name": "Ranger", "moves": [SLASH]})}, "the Speed of Ranger"),
        (swing(), {"bo": mat({"name": "Guard"})}, "the health of Guard"),
        (swing(), {"ann": mat(ranger(slot="helmet"))}, "no one kind of card has"),
        (swing(), {"ann": mat(ranger(bleding=True))}, 'unknown key "bleding"'),
    ],
)
def test_what_is_missing_or_mistyped_is_named(action, keys, message):
    assert message in refusal(board(action, **keys))


def test_what_the_answer_does_not_depend_on_may_be_left_out():
    assert left(swing(roll=None), ann=mat(ranger(speed=6))) == 2
    assert left(swing(), ann=mat({"name": "Ranger", "moves": [SLASH]})) == 2
    assert left(swing(roll=None), ann=mat(ranger(moves=[SLASH | {"roll": False}]))) == 2
    assert fouls(swing(roll=6, defend="Parry"), bo=mat({"name": "Guard", "moves": [PARRY]})) == []
    assert unchecked(swing()) == {"energy", "truce"}
