"""Side-deck cards, the Quick game, a board's own deck and the Defending Location."""

from pathlib import Path

import pytest
import tomli

import referee
from referee.core.boards.board import rule_on
from referee.core.boards.saving import next_board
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
from tests.helpers import refusal

LAKE = {"name": "Lake", "animal_icons": 3, "tree_icons": 3, "stock": ["3x Fish", "3x Wood"]}
CAST = {"fish": "Ranger", "roll": 1}
FISH = {"card": "Fish", "on": "Ranger"}
CARDS = {
    "Club": {"slot": "weapon", "damage_bonus": 2},
    "Fence": {"kind": "item", "defensive": True},
    "Cell": {"type": "dark", "energy": 1},
    "Warlord": {"kind": "character", "stars": 3, "health": 5},
    "Scout": {"kind": "character", "stars": 0, "health": 3},
    "Fort": {"kind": "defending-location", "hides": ["Club"]},
}


def angler(**keys):
    return mat(ranger(spot="south", can=["fish", "chop"]), south=LAKE, **keys)


@pytest.mark.parametrize("piles", [{}, {"hand": ["Light Energy"], "deck": []}])
@pytest.mark.parametrize("order", [1, -1])
def test_a_caught_fish_is_none_of_the_three_plays(piles, order):
    keys = {"ann": angler(**piles), "turns": [turn(CAST), turn(play=["Light Energy", FISH][::order])]}
    assert fouls(**keys) == []
    assert fouls(**keys, rulings={"gained-cards": "counted"}) == ["plays-per-turn"]


def test_a_saved_board_knows_which_cards_were_gained():
    loaded = referee.loads(board(CAST, ann=angler(hand=["Light Energy"], deck=[])))
    ann = tomli.loads(next_board(loaded, rule_on(loaded)[1], Path()))["players"]["Ann"]
    assert fouls(ann=ann, turns=[turn(play=["Light Energy", FISH])]) == []
    assert "too few of Fish" in refusal(board(ann={"hand": [], "gained": ["Fish"]}))


def test_of_two_like_cards_the_main_decks_is_played_when_it_can_be():
    ann = mat(ranger(), guard(), hand=["2x Fish", "Light Energy"], gained=["Fish"], deck=[])
    later = turn(play=["Light Energy", FISH | {"on": "Guard"}])
    assert fouls(ann=ann, turns=[turn(play=FISH), later]) == []


def test_gained_materials_are_still_placed_one_a_turn():
    wood = {"card": "Wood", "to": "north"}
    assert fouls(ann={"gained": ["2x Wood"]}, turns=[turn(play=[wood, wood])]) == ["building"]


def smith(card, **keys):
    return ranger(moves=[SLASH, {"name": "Forge", "cost": 1, "brings": card}], **keys)


@pytest.mark.parametrize("target", [{}, {"target": "Ranger"}])
def test_a_brought_item_is_attached(target):
    forge = {"use": "Ranger"} | target
    assert result(forge, swing(), ann=mat(smith("Club")), cards=CARDS)["damage"] == 3 + 2
    assert fouls(forge, ann=mat(smith("Club", equip=False)), cards=CARDS) == ["equip"]


def test_brought_energy_can_be_tapped_and_a_brought_fence_shields():
    assert fouls({"use": "Ranger"}, swing(), ann=mat(smith("Cell"), energy=1), cards=CARDS) == []
    kill, rush = swing("Guard"), swing("leader")
    turns = [turn({"use": "Guard"}, player="Bo"), turn(kill, rush)]
    bo = mat(smith("Fence", name="Guard", health=3))
    assert fouls(bo=bo, turns=turns, cards=CARDS) == ["leader-shielded"]


def test_an_animal_shields_the_leader_only_once_active():
    bear = {"name": "Bear", "health": 9, "defensive": True, "spot": "north"}
    assert result(swing("leader"), bo=mat(animals=[bear]))["winners"] == ["Ann"]
    assert fouls(swing("Bear"), swing("leader"), bo=mat(animals=[bear])) == ["leader-shielded"]


@pytest.mark.parametrize(
    "shown",
    [
        {"south": LAKE},
        {"north": {"stock": ["Fish"]}},
        {"north": {"name": "Wall", "kind": "structure"}},
        {"animals": [{"name": "Boar", "spot": "south"}]},
        {"gained": ["Fish"]},
    ],
)
def test_a_quick_game_has_no_side_deck_cards_unless_agreed(shown):
    assert fouls(ann=shown, mode="quick") == ["quick-game"]
    assert fouls(ann=shown, mode="quick", side_decks=True) == []


@pytest.mark.parametrize(
    ("ann", "keys", "expected"),
    [
        ({"deck": ["4x Warlord", "6x Scout"]}, {}, []),
        ({"deck": ["5x Warlord"]}, {}, ["rare-characters"]),
        ({"deck": ["11x Scout"]}, {}, ["main-deck"]),
        ({"deck": ["4x Warlord"], "hand": ["Warlord"]}, {"mode": "full"}, []),
        ({"deck": ["4x Warlord"], "hand": ["Warlord"]}, {"mode": "quick"}, ["rare-characters"]),
        ({"graveyard": ["4x Warlord"], "characters": ["Warlord"]}, {"mode": "quick"}, ["rare-characters"]),
        ({"hand": ["5x Warlord"]}, {"mode": "full", "turns": [turn(number=1)]}, ["rare-characters"]),
        ({"hand": ["Scout"]}, {"turns": [turn(), turn(player="Bo", number=2)]}, ["opening-hand"]),
        (
            {"deck": ["10x Scout", "10x Club", "10x Cell"], "hand": [], "unseen": 1},
            {"mode": "quick"},
            ["main-deck"],
        ),
    ],
)
def test_the_cards_that_must_be_a_main_decks_obey_its_limits(ann, keys, expected):
    assert fouls(ann=ann, cards=CARDS, **keys) == expected


def test_what_a_partial_deck_leaves_open_is_listed():
    assert "main-deck" in unchecked(ann={"deck": ["Scout"]}, turns=[turn(number=1)], cards=CARDS)
    assert "rare-items" in unchecked(ann={"deck": ["3x Club"]}, cards=CARDS)


def test_the_defender_loots_the_defending_location():
    raid = {"move": "Ranger", "to": "setting"}, {"loot": "Ranger", "roll": 1}
    found = result(*raid, ann=mat(ranger(), setting="Fort", hand=[]), attacker="Bo", cards=CARDS)
    assert (found["hand"]["Ann"], found["setting"]["Ann"]) == (["Club"], ["Fort", "Ranger"])
    assert fouls(*raid, raid[1], ann=mat(ranger(), setting="Fort"), cards=CARDS) == ["looting"]
    assert fouls(raid[0], bo=mat(setting="Fort"), cards=CARDS) == ["spots"]


def test_only_the_defender_of_a_full_game_has_one():
    keys = {"ann": {"setting": "Fort"}, "cards": CARDS}
    assert fouls(attacker="Ann", **keys) == fouls(bo={"setting": "Fort"}, **keys) == ["setting"]
    assert fouls(skirmish={"Ann": {"dice": 1, "roll": 6}, "Bo": {"dice": 1, "roll": 1}}, **keys) == [
        "setting"
    ]
    assert fouls(mode="quick", **keys) == ["quick-game"]
    assert "goes under `setting`" in refusal(board(ann={"north": "Fort"}, cards=CARDS))


@pytest.mark.parametrize(
    ("ann", "message"),
    [
        ({"north": {"grown": 2}}, "has no farm"),
        (mat(ranger(knocked_out=False, wakes_in=1)), "is for one that is knocked out"),
        ({"north": {"stock": ["Steel"]}}, "neither Fish nor Wood"),
    ],
)
def test_what_cannot_be_true_is_refused(ann, message):
    assert message in refusal(board(ann=ann))
