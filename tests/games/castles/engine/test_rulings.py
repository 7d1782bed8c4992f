"""The readings of the invoking round, and boards that cannot be true."""

import time

import pytest

from tests.games.castles.boards import (
    board,
    castle,
    champion,
    error,
    fouls,
    outcome,
    plays,
    support,
    unchecked,
)
from tests.helpers import rule

ARMED = {"champion": "Knight", "equipment": ["Lance"], "units": ["Squire"]}
BACK = {"move": "champion", "to": "support"}


@pytest.mark.parametrize(
    ("reading", "next_champion", "attack"),
    [
        ("destroyed", "Knight", 5),
        ("stays", "Knight", 5 + 3),
        ("stays", "Squire", 3 + 3),
        ("follows", "Knight", 5 + 3),
        ("follows", "Squire", 3),
    ],
)
def test_equipment_when_a_champion_steps_back(reading, next_champion, attack):
    turn = plays(BACK, {"move": next_champion, "to": "champion"})
    assert outcome(ARMED, {}, turn, rulings={"equipment-on-retreat": reading})["castle"]["Bo"] == 20 - attack


def test_a_doubtful_reading_of_a_move_is_reported():
    turn = plays(BACK, {"move": "Knight", "to": "champion"})
    decided = {each.ruling.id for each in rule(board(ARMED, {}, turn, attacker="Bo")).rulings}
    assert decided == {"equipment-on-retreat", "defender-moves", "steps-in-a-turn"}


def test_one_step_reaches_only_a_neighbour():
    zones = {"adjacent": {"champion": "left", "left": "rear"}}
    far, turn = {"units": [{"card": "Squire", "zone": "rear"}]}, plays({"move": "Squire", "to": "champion"})
    assert fouls(far, {}, turn, zones=zones) == []
    assert fouls(far, {}, turn, zones=zones, rulings={"steps-in-a-turn": "one"}) == ["move"]


def test_the_opening():
    start = {"opening": True, "turn": []}
    assert outcome({"grimoire": 9}, {}, rulings={"opening-hand": "none"}, **start)["hand"]["Ann"] == 0
    assert fouls({"castle": {"card": "Old Keep", "health": 19}}, {}, **start) == ["opening"]


def test_a_rule_that_cannot_be_checked_is_listed():
    found = unchecked({"units": [support("Imp", 0, 1, copies=2)]}, {})
    assert {("empty-zone", "zones.units"), ("unique-limit", "players.Ann.units[1].rarity")} <= found


@pytest.mark.parametrize("order", [1, -1])
def test_the_strictest_rarity_holds_in_any_order(order):
    imps = [support("Imp", 0, 1, rarity="unique"), support("Imp", 0, 1, rarity="common")]
    assert fouls({"units": imps[::order]}, {}) == ["unique-limit"]


def test_an_invoked_card_cannot_take_an_id_that_is_in_play():
    ann = {"champion": {"card": "Knight", "id": "a"}}
    assert "have the id" in error(ann, {}, plays({"invoke": {"card": "Squire", "id": "a"}}))


def test_draws_that_nothing_counts_are_shown():
    steps = rule(board({}, {}, {"draws": {"Ann": 2}})).turns[0].steps
    assert "the hand is not counted" in [line.reason for step in steps for line in step.lines]


def test_a_card_written_on_the_field_keeps_its_health_when_it_is_invoked_again():
    ann = {"champion": "Knight", "units": [support("Imp", 0, 4)]}
    assert outcome(ann, {}, plays({"invoke": "Imp", "to": "support"}))["units"]["Ann"] == {
        "Imp 1": 4,
        "Imp 2": 4,
    }


def test_time_grows_with_the_square_of_the_auras_at_most():
    def seconds(count):
        units = [support(f"U{n}", 0, 1, bonus={"to": "supports", "health": 1}) for n in range(count)]
        turn = {"targets": {"Ann": [unit["name"] for unit in units]}}
        text = board({"champion": champion(10**6, 0, 1)}, {"castle": castle(0, 10**8), "units": units}, turn)
        start = time.process_time()
        rule(text)
        return time.process_time() - start

    assert seconds(160) < 4**2.5 * seconds(40)
