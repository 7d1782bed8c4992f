import pytest

from tests.games.dead_world.boards import board, fouls, guard, mat, ranger, result, swing, turn, unchecked
from tests.helpers import refusal

SCOUT, TANK, MEDIC = guard(name="Scout", spot="north"), guard(name="Tank", tank=True), guard(name="Medic")
ASLEEP = {"knocked_out": True}


def targets(*defenders, ann=None, **rulings):
    names = [each["name"] for each in defenders] + ["leader"]
    return " ".join(n for n in names if not fouls(swing(n), ann=ann, bo=mat(*defenders), rulings=rulings))


def test_tank_then_north_then_anyone():
    assert targets(SCOUT, TANK, MEDIC) == "Tank"
    assert targets(SCOUT, TANK | {"health": 0}, MEDIC) == "Scout"
    assert targets(SCOUT | ASLEEP, MEDIC) == "Scout Medic"
    assert targets(SCOUT, TANK | ASLEEP, MEDIC) == "Scout"
    assert targets(TANK, MEDIC | {"tank": True}) == "Tank Medic"
    assert targets(SCOUT, MEDIC, ann=mat(ranger(tank=True))) == "Scout"
    assert fouls(swing("Scout"), bo=mat(SCOUT, TANK)) == ["tank-first"]


def test_other_readings_of_tank():
    assert targets(SCOUT, TANK, MEDIC, tank_and_north="tank-frees") == "Scout Tank Medic"
    assert targets(SCOUT, TANK, MEDIC, tank_and_north="either") == "Scout Tank"
    assert targets(SCOUT, TANK, MEDIC, tank_and_north="attackers-tank") == "Scout"
    assert targets(SCOUT, MEDIC, ann=mat(ranger(tank=True)), tank_and_north="attackers-tank") == "Scout Medic"
    assert targets(SCOUT | ASLEEP, MEDIC, knocked_out_draws_attacks=True) == "Scout"


def test_what_shields_the_leader():
    assert targets(MEDIC | {"spot": "south"}) == "Medic"
    assert targets(MEDIC | ASLEEP) == "Medic leader"
    assert targets(MEDIC | ASLEEP, knocked_out_shields_leader=True) == "Medic"
    barricade = {"name": "Barricade", "defensive": True}
    deer = {"name": "Deer", "spot": "north"}
    for bo, expected in [
        (mat(MEDIC | ASLEEP, items=[barricade]), ["leader-shielded"]),
        (mat(items=[barricade | {"active": False}]), []),
        (mat(MEDIC | ASLEEP | {"attached": [barricade]}), []),
        (mat(north=barricade), ["leader-shielded"]),
        (mat(north={"name": "Shed", "kind": "structure"}), []),
        (mat(animals=[deer]), []),
    ]:
        assert fouls(swing("leader"), bo=bo) == expected


def test_the_last_defender_falls_and_then_the_leader():
    assert result(swing(), swing("leader"), bo=mat(guard(health=3)))["winners"] == ["Ann"]


def test_ones_own_character_is_no_target():
    assert fouls(swing("Ranger")) == ["attack"]


def first_strike(target, **keys):
    bo = mat() if target == "leader" else None
    return [n for n in range(1, 9) if not fouls(swing(target), bo=bo, number=n, **keys)]


def test_the_truce():
    assert first_strike("Guard", mode="quick") == first_strike("leader") == [4, 5, 6, 7, 8]
    assert first_strike("Guard", rulings={"turn-count": "each-player"}) == [7, 8]
    assert first_strike("leader", rulings={"truce-covers-leader": False})[0] == 1
    assert first_strike("Guard", rulings={"truce-covers-leader": False})[0] == 4


def test_conditions_set_the_truce_of_a_full_game():
    fog = {"name": "Fog", "attacker_from": 3, "defender_from": 6}
    assert first_strike("Guard", conditions=fog) == [3, 5, 6, 7, 8]
    assert "truce" in unchecked(swing(), number=1, mode="full")


def test_turns_are_counted_on_and_may_be_left_out():
    assert fouls(turns=[turn(number=1), turn(swing())]) == ["truce"]
    assert fouls(turns=[turn(number=1), turn(), turn(swing())]) == []
    assert fouls(turns=[turn(player="Bo", number=3), turn(swing())]) == []
    assert "cannot be Ann's next" in refusal(board(turns=[turn(number=1), turn(number=4)]))


def skirmish(ann, bo, dice=2):
    return {"Ann": {"dice": dice, "roll": ann}, "Bo": {"dice": 1, "roll": bo}}


@pytest.mark.parametrize(("ann", "bo", "attacker"), [(5, 4, "Ann"), ([4, 2], [4, 3], "Bo"), (9, [], "Ann")])
def test_the_skirmish(ann, bo, attacker):
    assert result(skirmish=skirmish(ann, bo))["attacker"] == attacker


def test_skirmish_fouls_and_errors():
    assert fouls(skirmish=skirmish(2, 6), turns=[turn()]) == ["first-turn"]
    assert fouls(attacker="Ann", turns=[turn(number=2)]) == ["first-turn"]
    assert fouls(skirmish=skirmish(9, 1, dice=3)) == ["skirmish"]
    assert fouls(skirmish=skirmish(9, 1), mode="quick") == ["quick-game"]
    assert "total is missing" in refusal(board(skirmish=skirmish(4, 4)))
    assert "cannot total 7" in refusal(board(skirmish=skirmish(4, 7)))
    assert "not each die" in refusal(board(skirmish=skirmish([2, 3], 4)))


def test_two_players():
    assert fouls(players={"Ann": {}, "Bo": {}, "Cy": {}}) == ["two-players"]
    assert "needs an opponent" in refusal(board(swing("leader"), players={"Ann": mat(ranger())}))
