"""Plays, movement, building and gathering."""

import pytest

from tests.games.dead_world.boards import (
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

SWORD = {"name": "Sword", "slot": "weapon", "damage_bonus": 1}
LAKE = {"name": "Lake", "animal_icons": 3, "tree_icons": 2}
CARDS = {
    "Wall": {"built_from": {"Wood": 2, "Steel": 1}},
    "Ruin": {"kind": "location", "hides": ["Axe"], "animal_icons": 1},
    "Deer": {"health": 3, "rewards": ["Meat"]},
    "Meat": {"type": "food"},
}
ROW = [guard(name=name) for name in "ABC"]


def test_one_card_of_each_kind_a_turn_and_all_usable_at_once():
    plays = [ranger(), SWORD | {"on": "Ranger"}, "Light Energy"]
    assert result(ann=mat(energy={}), turns=[turn(swing(), play=plays)])["damage"] == 4
    for extra in (guard(), {"card": "Axe", "on": "Ranger"}, {"card": "Wood", "to": "north"}):
        assert fouls(ann=mat(), turns=[turn(play=[*plays, extra])]) == ["plays-per-turn"]
    assert fouls(turns=[turn(play="Wall")], cards=CARDS) == ["side-deck-play"]


def test_hand_and_deck():
    ann = {"hand": [], "deck": ["Light Energy", "Wood"]}
    assert result(ann=ann, turns=[turn(play="Light Energy"), turn(), turn()])["hand"] == {"Ann": ["Wood"]}
    assert fouls(ann=ann, turns=[turn(play="Dark Energy")]) == ["from-hand"]
    assert "from-hand" in unchecked(ann={"hand": []}, turns=[turn(play="Dark Energy")])
    assert fouls(ann={"hand": ["4x Wood"]}, turns=[turn(number=1)]) == ["opening-hand"]
    assert fouls(ann={"deck": ["Wall"], "side_deck": ["31x Wood"]}, cards=CARDS) == [
        "side-deck-only",
        "side-deck-size",
    ]


def test_spots():
    bare = {"north": {}, "south": {}}
    assert fouls(ann=mat(*ROW, **bare), turns=[turn(play=ranger())]) == ["spots"]
    assert fouls(ann=mat(*ROW, north=LAKE, south={}), turns=[turn(play=ranger(to="north"))]) == []
    assert fouls(ann=mat(ranger(spot="north"), guard(spot="north"), north=LAKE)) == ["spots"]
    assert unchecked(ann=mat(*ROW, ranger())) == {"spots"}


def test_movement():
    go = {"move": "Ranger", "to": "north"}
    ann = mat(ranger(moves=[SLASH | {"after_moving": 1}]), energy=2, north=LAKE)
    found = result(go, swing(), ann=ann)
    assert (found["north"]["Ann"], found["spent"], found["damage"]) == (["Lake", "Ranger"], 2, 4)
    assert result(ann=ann, turns=[turn(go), turn(swing())])["damage"] == 3
    assert fouls(go, go, ann=ann) == ["movement"]
    assert fouls(go, ann=mat(ranger(), north={})) == ["spots"]
    assert fouls(go, ann=mat(ranger(), energy=0)) == ["energy"]
    assert fouls(go, ann=mat(ranger(move_cost=0), energy=0)) == []


@pytest.mark.parametrize(
    ("ann", "keys", "expected"),
    [
        ({"north": {"materials": ["2x Wood", "Steel"]}}, {}, []),
        ({"north": {"materials": ["3x Wood"]}}, {}, ["building"]),
        ({"north": LAKE}, {}, ["plots"]),
        ({"side_deck": []}, {}, ["side-deck-play"]),
        ({}, {"mode": "quick"}, ["quick-game"]),
        ({}, {"mode": "quick", "side_decks": True}, []),
    ],
)
def test_building(ann, keys, expected):
    assert fouls({"build": "Wall", "to": "north"}, ann=ann, cards=CARDS, **keys) == expected


def test_a_move_discovers_and_stocks_a_location():
    explore = {"name": "Explore", "brings": ["Ruin", "Fish", "Fish", "Deer"]}
    ann = mat(
        ranger(moves=[explore]), hand=[], side_deck=["Ruin", "Axe", "2x Fish", "Deer", "Wood"], south={}
    )

    def bring(*cards):
        return {"use": "Ranger", "to": "south", "cards": list(cards)}

    loot = [{"move": "Ranger", "to": "south"}, {"loot": "Ranger", "roll": 1}]
    found = result(bring("Ruin", "Fish", "Deer"), *loot, ann=ann, cards=CARDS)
    assert (found["south"]["Ann"], found["hand"]["Ann"]) == (["Deer", "Ranger", "Ruin"], ["Axe"])
    assert fouls(bring("Wood"), ann=ann, cards=CARDS) == ["side-deck-play"]
    assert fouls(bring("Fish"), ann=ann, cards=CARDS) == ["plots"]
    assert fouls(bring("Ruin", "Fish", "Fish"), ann=ann, cards=CARDS) == ["location-icons"]


def at_lake(*attached, spot="north", stock=("3x Fish", "2x Wood")):
    return mat(ranger(spot=spot, attached=list(attached)), north=LAKE | {"stock": list(stock)}, hand=[])


@pytest.mark.parametrize(
    ("action", "gear", "highest", "card"),
    [
        ({"fish": "Ranger"}, "Fishing Rod", 3, "Fish"),
        ({"chop": "Ranger"}, "Axe", 2, "Wood"),
        ({"chop": "Ranger", "directly": True}, "Axe", 4, "Wood"),
    ],
)
def test_gathering_rolls(action, gear, highest, card):
    hands = [
        result(action | {"roll": roll}, ann=at_lake(gear))["hand"]["Ann"] for roll in (highest, highest + 1)
    ]
    assert hands == [[card], []]


def test_gathering_needs_gear_place_and_stock():
    cast = {"fish": "Ranger", "roll": 1}
    assert fouls(cast, ann=at_lake("Axe")) == ["fishing"]
    assert fouls(cast, ann=at_lake("Fishing Rod", spot="row")) == ["fishing"]
    assert fouls(cast, ann=at_lake("Fishing Rod", stock=[])) == ["fishing"]
    assert fouls(cast | {"cost": 1}, ann=at_lake("Fishing Rod") | {"energy": 0}) == ["energy"]
    assert fouls({"chop": "Ranger", "roll": 1}, ann=at_lake("Fishing Rod")) == ["chopping"]
    assert fouls(ann=at_lake(stock=["3x Wood"])) == ["location-icons"]


def test_looting_counts_the_knocked_out_but_not_the_eliminated():
    others = guard(knocked_out=True), guard(name="Ghost", health=0)
    ann = mat(ranger(spot="south"), *others, south={"loot": ["Axe", "Fishing Rod"]})
    gathered = [result({"loot": "Ranger", "roll": n, "takes": "Axe"}, ann=ann)["gathered"] for n in (2, 3)]
    assert gathered == [1, 0]
    assert 'takes = "Axe"  # or "Fishing Rod"' in refusal(board({"loot": "Ranger", "roll": 1}, ann=ann))


@pytest.mark.parametrize(("bonus", "meals"), [(0, [0, 0, 1, 1]), (1, [0, 1, 1, 2])])
def test_farming(bonus, meals):
    farm = {"name": "Pen", "farm": {"food": "Meat", "every": 3}}
    ann = mat(ranger(spot="north", farm_bonus=bonus), north=farm, hand=[])
    turns = rule(board(ann=ann, turns=[turn()] * 4, cards=CARDS)).turns
    assert [len(each.outcome["hand"]["Ann"]) for each in turns] == meals


@pytest.mark.parametrize(
    ("owner", "spot", "hand"),
    [("ann", "south", ["Meat"]), ("bo", "north", ["Meat"]), ("bo", "south", [])],
)
def test_hunting(owner, spot, hand):
    mats = {"ann": mat(ranger(), hand=[]), "bo": mat(guard(tank=True))}
    mats[owner]["animals"] = [{"card": "Deer", "spot": spot}]
    found = result(swing("Deer"), cards=CARDS, **mats)
    assert (found["hand"]["Ann"], found["fouls"]) == (hand, [] if hand else ["hunting"])
