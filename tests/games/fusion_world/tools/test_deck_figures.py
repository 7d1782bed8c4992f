"""A deck's curve, combo power and chances."""

from fractions import Fraction
from math import prod

import pytest

from tests.games.fusion_world.test_deck import judge, listing
from tests.helpers import run


def missed(copies, size, seen):
    return prod(Fraction(size - copies - drawn, size - drawn) for drawn in range(seen))


def test_curve_and_combo_power():
    _, data = judge(listing({"FS01-15": 2, "FB09-012": 3}))
    # Four each of FS01-02 to FS01-14. The Extra costs 1, and has no combo power.
    assert data["curve"] == {"1": 12 + 2, "2": 12, "3": 12, "4": 8, "5": 4, "7": 4, "unknown": 3}
    assert data["combo"] == {
        "total": 3 * 4 * 5000 + 9 * 4 * 10000,
        "cards": {"0": 4, "5000": 3 * 4, "10000": 9 * 4, "unknown": 3},
    }


@pytest.mark.parametrize(("reading", "first"), [("yes", 6 + 3), ("no", 6 + 2)])
def test_chances_are_exact(reading, first):
    _, data = judge(listing({"FS01-15": 1}), "--turn", "3", "--ruling", f"first-player-draws={reading}")
    chance = data["draws"]["chance"]
    assert chance["FS01-15"] == {"first": f"{first}/53", "second": "9/53"}
    assert Fraction(chance["FS01-08"]["first"]) == 1 - missed(4, 53, first)


def test_a_turn_after_the_deck_has_run_out_is_refused():
    result = run("deck", "-", "-g", "fusion-world", "--turn", "39", stdin=listing())
    assert result.exit_code == 2
    assert f"turn {52 - 6 - 8}" in result.stderr
