from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6

import referee
from referee.core.analysis.odds import odds
from tests.games.dead_world.boards import PARRY, SLASH, board, chance, guard, mat, ranger, swing

PLAN = swing(roll=None)
BLOCKED = swing(roll=None, defend="Parry")
DEAD = {"health": {"Bo": {"Guard": 0}}}


@pytest.mark.parametrize(("reading", "expected"), [("subtract-first", "5/6"), ("cap-first", "2/3")])
def test_the_bleeding_shield_bearer(reading, expected):
    ann = mat(ranger(speed=6, bleeding=True, moves=[SLASH, PARRY]))
    assert str(chance(PLAN, ann=ann, expect={"damage": 3}, rulings={"bleeding-and-cap": reading})) == expected


def test_the_floor():
    assert chance(PLAN, ann=mat(ranger(speed=1, bleeding=True)), expect={"damage": 3}) == Fraction(1, 6)


@pytest.mark.parametrize(("energy", "expected"), [(0, "8/9"), (1, "14/27"), (2, "17/81")])
def test_two_attacks_into_blocks(energy, expected):
    assert str(chance(BLOCKED, BLOCKED, bo=mat(guard(health=3), energy=energy), expect=DEAD)) == expected
    unhurt = {"health": {"Bo": {"Guard": 9}}}
    assert 1 - chance(BLOCKED, BLOCKED, bo=mat(guard(health=9), energy=energy), expect=unhurt) == Fraction(
        expected
    )


def test_the_early_rush():
    found = [chance(swing("leader", None), bo=mat(), number=n, expect={"winners": "Ann"}) for n in (1, 3, 5)]
    assert found == [0, 0, Fraction(2, 3)]


@pytest.mark.parametrize("dice", [(1, 1), (1, 2), (2, 1), (2, 2)])
def test_the_skirmish_agrees_with_icepool(dice):
    margin = ((dice[0] @ d6) - (dice[1] @ d6)).reroll([0], depth="inf")
    skirmish = {"Ann": {"dice": dice[0]}, "Bo": {"dice": dice[1]}}
    assert chance(skirmish=skirmish, expect={"attacker": "Ann"}) == margin.probability(">", 0)


def test_half_a_skirmish():
    # Bo's 6 beats 10 of Ann's 36 rolls and ties with 5, and he takes 20/201 of the ties.
    skirmish = {"Ann": {"dice": 2}, "Bo": {"dice": 1, "roll": 6}}
    assert chance(skirmish=skirmish, expect={"attacker": "Bo"}) == (10 + 5 * Fraction(20, 201)) / 36


def test_the_stock_falls_between_casts():
    ann = mat(ranger(spot="north", can="fish"), north={"stock": ["3x Fish"]})
    found = [str(chance(*[{"fish": "Ranger"}] * 2, ann=ann, expect={"gathered": n})) for n in range(3)]
    assert found == ["1/4", "7/12", "1/6"]


def test_loot_is_shuffled():
    ann = mat(ranger(spot="north"), guard(), north={"loot": ["Axe", "3x Fishing Rod"]}, hand=[])
    assert chance({"loot": "Ranger"}, ann=ann, expect={"hand": {"Ann": "Axe"}}) == Fraction(2, 6 * 4)


def test_twenty_attacks_merge_into_twenty_one_futures():
    loaded = referee.loads(board(*[PLAN] * 20, bo=mat(guard(health=100))))
    found = odds(loaded)
    assert len(found.results) == 21
    expected = 20 @ ((d6 <= 4) * 3)
    assert found.damage == {amount: expected.probability(amount) for amount in expected}


@given(
    attacks=st.lists(st.tuples(st.integers(1, 6), st.integers(0, 4), st.booleans()), min_size=1, max_size=3),
    repeat=st.integers(1, 5),
    health=st.integers(1, 20),
    speed=st.integers(1, 6),
    energy=st.integers(0, 4),
)
def test_attacks_agree_with_icepool(attacks, repeat, health, speed, energy):
    state = icepool.Die([(health, energy)])
    for need, damage, defended in attacks * repeat:

        def step(before, hit, block, damage=damage, defended=defended):
            left, purse = before
            if not hit or not left:
                return before
            pays = defended and purse > 0
            return left if pays and block else max(0, left - damage), purse - pays

        state = state.map(step, d6 <= need, d6 <= min(speed, 5), star=False)

    ann = mat(
        *(ranger(name=f"R{n}", speed=a[0], moves=[SLASH | {"damage": a[1]}]) for n, a in enumerate(attacks))
    )
    actions = [(BLOCKED if a[2] else PLAN) | {"attack": f"R{n}"} for n, a in enumerate(attacks)] * repeat
    text = board(*actions, ann=ann, bo=mat(guard(health=health, speed=speed), energy=energy))
    found = Counter()
    for each in odds(referee.loads(text)).results:
        found[each.outcome["health"]["Bo"]["Guard"]] += each.chance
    expected = state.marginals[0]
    assert found == {left: expected.probability(left) for left in expected if expected.probability(left)}
