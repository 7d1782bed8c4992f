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
