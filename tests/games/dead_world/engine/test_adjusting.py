import pytest

from tests.games.dead_world.boards import board, fouls, guard, mat, ranger, result, swing, turn
from tests.helpers import refusal, rule


def adjusted(adjust, *actions, **keys):
    return result(turns=[turn(*actions, adjust=adjust)], **keys)


@pytest.mark.parametrize(
    "adjust",
    [{"Bo": {"damage": 1}}, {"guard": {"damage": 1}}, {"Bo": [{"character": "Guard", "damage": 1}]}],
)
def test_damage_to_a_character_or_to_a_players_only_one(adjust):
    found = adjusted(adjust, swing())
    assert (found["health"]["Bo"]["Guard"], found["damage"]) == (5 - 3 - 1, 3 + 1)


def test_it_is_a_step_with_its_reason():
    (step,) = rule(board(turns=[turn(adjust={"Bo": {"damage": 2, "because": "poison"}})])).turns[0].steps
    assert (step.rule.id, step.total, step.lines[0].source) == ("adjust", 2, "poison")


def test_it_comes_after_so_many_actions():
    assert fouls(turns=[turn(swing("leader"), adjust={"Bo": {"damage": 5}})]) == ["leader-shielded"]
    assert adjusted({"Bo": {"damage": 5, "after": 0}}, swing("leader"))["winners"] == ["Ann"]
    assert "more actions" in refusal(board(turns=[turn(adjust={"Bo": {"damage": 5, "after": 1}})]))


def test_healing_speed_and_statuses():
    ann = mat(ranger(health=2, max_health=5, bleeding=True))
    change = {"heal": 9, "speed": 1, "bleeding": False, "after": 0}
    found = adjusted({"Ann": change, "Bo": {"knocked_out": True}}, swing(roll=4 + 1), ann=ann)
    assert (found["health"]["Ann"]["Ranger"], found["damage"], found["knocked_out"]["Bo"]) == (
        5,
        3,
        ["Guard"],
    )


def test_extra_energy_lasts_one_turn():
    first = turn(swing(roll=6), adjust={"Ann": {"energy": 1, "after": 0}})
    assert fouls(ann=mat(ranger(), energy=0), turns=[first]) == []
    assert fouls(ann=mat(ranger(), energy=0), turns=[first, turn(swing())]) == ["energy"]


def test_cards_drawn_gained_and_lost():
    ann = mat(ranger(attached=["Axe"]), hand=[], deck=["Wood", "Steel", "Fish"])
    found = adjusted({"Ann": {"draw": 1, "gains": "Fish", "loses": "Axe"}}, ann=ann)
    assert (found["hand"]["Ann"], found["graveyard"]["Ann"]) == (["Fish", "Steel", "Wood"], ["Axe"])
    bo = mat(items=[{"name": "Fence", "defensive": True}])
    assert adjusted({"Bo": {"loses": "Fence", "after": 0}}, swing("leader"), bo=bo)["winners"] == ["Ann"]
    assert adjusted({"Bo": {"wins": True}})["winners"] == ["Bo"]


@pytest.mark.parametrize(
    ("adjust", "message"),
    [
        ({"Bo": {"damage": 1}}, 'character = "Guard"  # or "Scout"'),
        ({"Gaurd": {"damage": 1}}, 'Did you mean "Guard"'),
        ({"Bo": {"because": "poison"}}, "say what changes"),
        ({"Bo": {"loses": "Axe"}}, "Bo has no Axe"),
    ],
)
def test_what_is_unclear_is_refused(adjust, message):
    assert message in refusal(board(bo=mat(guard(), guard(name="Scout")), turns=[turn(adjust=adjust)]))


def test_the_order_of_keys_does_not_decide_what_comes_before_a_win():
    changes = [("Ann", {"wins": True}), ("Guard", {"damage": 2})]
    for order in (changes, changes[::-1]):
        ended = result(turns=[turn(adjust=dict(order))])
        assert (ended["fouls"], ended["winners"], ended["health"]["Bo"]) == ([], ["Ann"], {"Guard": 5 - 2})
    both = turn(adjust={"Ann": {"wins": True}, "Bo": {"wins": True}})
    assert "only one player can win" in refusal(board(turns=[both]))


def test_a_character_at_a_lost_location_returns_to_the_row():
    bo = mat(guard(spot="north"), north={"name": "Lake", "kind": "location"})
    assert result(bo=bo, turns=[turn(adjust={"Bo": {"loses": "Lake"}})])["north"]["Bo"] == []


@pytest.mark.parametrize(("standing", "expected"), [(3 + 1, []), (3 + 2, ["spots"])])
def test_a_row_may_hold_the_character_from_a_lost_location(standing, expected):
    row = [guard(name=f"Guard {n}") for n in range(standing)]
    bo = mat(*row, north={}, south={}, graveyard=[{"name": "Lake", "kind": "location"}])
    assert fouls(bo=bo, turns=[], mode="full") == expected


@pytest.mark.parametrize(
    ("change", "before", "after", "expected"),
    [
        ("lost", 1, 1, []),
        ("lost", 1, 2, ["energy"]),
        ("lost", 0, 1, []),
        ("lost", 0, 2, ["energy"]),
        ("kept", 1, 2, []),
        ("kept", 1, 3, ["energy"]),
        ("kept", 3, 1, []),
        ("kept", 3, 2, ["energy"]),
    ],
)
def test_of_two_like_pool_cards_the_one_lost_is_the_one_tapped(change, before, after, expected):
    ann = mat(ranger(), pool=[{"name": "Sun", "type": "light", "energy": 2, "copies": 2}])
    misses = turn(*[swing(roll=6)] * (before + after), adjust={"Ann": {"loses": "Sun", "after": before}})
    assert fouls(ann=ann, turns=[misses], rulings={"energy-change": change}) == expected


def test_a_card_is_lost_from_the_hand():
    ann = {"hand": ["Wood", "Fish"], "gained": ["Fish"], "deck": 0}
    outcome = result(ann=ann, turns=[turn(adjust={"Ann": {"loses": "Fish"}})])
    assert (outcome["hand"]["Ann"], outcome["graveyard"]["Ann"]) == (["Wood"], ["Fish"])
