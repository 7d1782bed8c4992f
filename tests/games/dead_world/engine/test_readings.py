"""Doubtful readings that change a number, and defaults that say what they took."""

from tests.games.dead_world.boards import (
    RIPOSTE,
    SLASH,
    board,
    fouls,
    guard,
    mat,
    ranger,
    result,
    swing,
    unchecked,
)
from tests.helpers import refusal, rule

MISS = swing(roll=6)


def test_whether_a_counter_stops_the_attack():
    (decided,) = rule(board(swing(defend={"roll": 1}), bo=mat(guard(moves=[RIPOSTE])))).rulings
    assert decided.ruling.id == "counter-stops-attack"
    assert decided.alternatives[0].outcome["health"] == {"Ann": {"Ranger": 5 - 2}, "Bo": {"Guard": 5}}


def test_whether_a_tapped_card_gives_change():
    ann = mat(ranger(), pool=[{"name": "Cell", "type": "light", "energy": 2}])
    kept = {"energy-change": "kept"}
    assert fouls(MISS, MISS, ann=ann) == fouls(MISS, MISS, MISS, ann=ann, rulings=kept) == ["energy"]
    assert fouls(MISS, MISS, ann=ann, rulings=kept) == []


def test_whether_free_attacks_are_limited():
    ann = mat(ranger(moves=[SLASH | {"cost": 0}]))
    assert fouls(MISS, MISS, ann=ann, rulings={"free-attacks": "unlimited"}) == []


def test_whether_a_knocked_out_characters_item_shields():
    bo = mat(guard(knocked_out=True, attached=[{"name": "Tower", "slot": "shield", "defensive": True}]))
    assert fouls(swing("leader"), bo=bo, rulings={"knocked-out-item-shields-leader": "yes"}) == [
        "leader-shielded"
    ]


def test_whether_targeting_wood_takes_a_roll():
    ann = mat(ranger(spot="north", attached=["Axe"]), north={"stock": ["Wood"]})
    chop = {"chop": "Ranger", "directly": True, "roll": 6}
    assert [
        result(chop, ann=ann, rulings={"targeting-wood": r})["gathered"] for r in ("speed-roll", "no-roll")
    ] == [0, 1]


def test_a_default_that_decides_says_so():
    costless = mat(ranger(moves=[{"name": "Slash", "damage": 3}]), energy=0)
    assert "its cost is not given" in rule(board(swing(), ann=costless)).summary
    assert "of a Quick game" in rule(board(swing(), number=3)).summary
    assert "truce" in unchecked(swing(), number=5) - unchecked(swing(), number=5, mode="quick")


def test_a_roll_may_be_given_by_its_result():
    hit = swing(roll=None, succeeds=True)
    assert result(hit | {"defend": {"succeeds": False}})["damage"] == 3
    assert result(hit | {"defend": {"succeeds": True}})["damage"] == 0
    assert fouls(hit | {"succeeds": False}, ann=mat(ranger(speed=6))) == ["speed"]
    assert "a roll of 5 fails" in refusal(board(hit | {"roll": 5}))


def test_health_that_is_not_tracked_is_listed():
    bo = mat({"name": "Guard", "track_health": False})
    assert result(swing(), bo=bo)["damage"] == 3
    assert "elimination" in unchecked(swing(), bo=bo)


def test_whether_any_weapon_chops():
    sword = {"name": "Sword", "slot": "weapon"}
    ann = mat(ranger(spot="north", attached=[sword]), north={"stock": ["2x Wood"]})
    chop = {"chop": "Ranger", "roll": 2}
    assert fouls(chop, ann=ann) == ["chopping"]
    assert result(chop, ann=ann, rulings={"chopping-weapon": "any"})["gathered"] == 1
    assert fouls(chop | {"directly": True}, ann=ann, rulings={"chopping-weapon": "any"}) == ["chopping"]


def test_a_defending_location_shows_who_has_the_odd_turns():
    bo = mat(guard(), setting={"name": "Fort"})
    assert fouls(swing(), bo=bo, number=6) == ["first-turn"]
    assert result(swing(), bo=bo, number=7)["attacker"] == "Ann"


def test_a_saved_turn_with_no_number_still_came_before_the_next():
    for last, number in (("Bo", 1), ("Ann", 2)):
        assert f"cannot be turn {number}" in refusal(
            board(swing(), number=number, last_turn={"player": last})
        )
    assert fouls(swing(), number=4, last_turn={"player": "Bo"}) == []
