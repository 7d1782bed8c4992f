"""Adjustments, and turns that stop before combat."""

import pytest

from tests.games.castles.boards import champion, error, fouls, outcome, plays, unchecked

KNIGHT = {"castle": "Old Keep", "champion": "Knight"}


@pytest.mark.parametrize(
    ("adjust", "key", "expected"),
    [
        ({"Bo": {"damage": 3, "because": "poison"}}, "castle", {"Ann": 20, "Bo": 20 - 3 - 5}),
        ({"Ann": {"attack": 2}}, "castle", {"Ann": 20, "Bo": 20 - (5 + 2)}),
        ({"Bo": {"defence": 4, "to": "castle"}}, "castle", {"Ann": 20, "Bo": 20 - (5 - 4)}),
        ({"Ann": {"destroy": True}}, "castle", {"Ann": 20, "Bo": 20}),
        ({"Ann": {"destroy": True, "at_end": True}}, "castle", {"Ann": 20, "Bo": 20 - 5}),
        (
            {"Ann": [{"damage": 4, "to": "Knight"}, {"damage": -1, "to": "Knight"}]},
            "champion",
            {"Ann": 3, "Bo": 0},
        ),
        ({"Ann": {"magic": -2, "at_end": True}}, "magic", {"Ann": 5 - 2}),
        ({"Bo": {"damage": 15, "at_end": True}}, "winners", ["Ann"]),
    ],
)
def test_an_adjustment(adjust, key, expected):
    assert outcome(KNIGHT, {}, {"adjust": adjust})[key] == expected


def test_an_adjustment_comes_after_the_plays_unless_it_says_otherwise():
    assert fouls(KNIGHT, {}, plays("Dragon", "Lance", adjust={"Ann": {"magic": 2}})) == ["magic-cost"]
    assert fouls(KNIGHT, {}, plays("Dragon", "Lance", adjust={"Ann": {"magic": 2, "after": 1}})) == []


def test_a_discard_is_drawn_again():
    result = outcome({"hand": 5, "grimoire": 9}, {}, {"adjust": {"Ann": {"hand": -2}}})
    assert (result["hand"]["Ann"], result["grimoire"]["Ann"]) == (5, 9 - 2)


@pytest.mark.parametrize(
    ("adjust", "message"),
    [({}, "adjusts nothing"), ({"magic": -6}, "cannot fall"), ({"damage": 1, "to": "Imp"}, "has no Imp")],
)
def test_an_adjustment_that_cannot_be_true(adjust, message):
    assert message in error(KNIGHT, {}, {"adjust": {"Ann": adjust}})


def test_the_next_turn_goes_on_from_one_without_combat():
    first = plays("Lance", combat=False)
    assert outcome(KNIGHT, {}, first)["magic"]["Ann"] == 5 - 2
    assert outcome(KNIGHT, {}, first, plays("Herald"))["castle"]["Bo"] == 20 - (5 + 3 + 1)
    assert fouls(KNIGHT, {}, first, plays("Dragon")) == ["magic-cost"]


def test_excess_is_counted_once_as_damage():
    result = outcome({"champion": champion(12, 2, 6)}, {"champion": champion(5, 2, 4)}, count_damage=True)
    assert result["damage"] == {"Ann": 5 - 2, "Bo": 4 + (12 - 2 - 4)}


def test_adjustments_of_one_moment_happen_together():
    assert outcome({}, {}, {"adjust": {"Ann": {"damage": 20}, "Bo": {"damage": 20}}}, attacker="Ann")[
        "winners"
    ] == ["Ann", "Bo"]
    for loser, winner in (("Ann", "Bo"), ("Bo", "Ann")):
        ended = outcome({}, {}, {"adjust": {loser: {"damage": 20}, winner: {"damage": 3}}})
        assert (ended["fouls"], ended["winners"]) == ([], [winner])
        assert ended["castle"] == {loser: 0, winner: 20 - 3}


@pytest.mark.parametrize(("more", "is_listed"), [({}, True), ({"max_health": 99}, False)])
def test_health_above_the_printed_figure(more, is_listed):
    listed = unchecked({"champion": {"card": "Knight", "health": 99, **more}}, {})
    assert (("health", "players.Ann.champion.max_health") in listed) == is_listed
