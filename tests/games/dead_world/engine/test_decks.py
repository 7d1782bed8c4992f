"""What a mat shows of its player's deck, and of the turns before the board."""

import tomllib

import pytest
import tomli_w

from tests.games.dead_world.boards import board, fouls, guard, mat, ranger, result, swing, turn, unchecked
from tests.helpers import rule, run

each = pytest.mark.parametrize
CARDS = {
    "Ogre": {"kind": "character", "health": 6, "stars": 2},
    "Club": {"kind": "item"},
    "Ruin": {"kind": "location", "hides": ["Club", "Ogre"]},
}


def resumed(text, *turns):
    saved = tomllib.loads(run("resolve", "-", "--save", "-", stdin=text).stdout)
    return rule(tomli_w.dumps(saved | {"turn": list(turns)}))


# Before turn 4 Ann has had turn 2 alone, and before turn 5 turns 1 and 3.
@each(("number", "is_listed"), [(4, True), (5, False)])
@each("ann", [mat(ranger(), guard()), mat(pool=["2x Light Energy"]), mat(energy={"light": 3, "dark": 1})])
def test_two_cards_of_a_kind_take_two_turns(ann, number, is_listed):
    keys = {"ann": ann, "bo": {}, "turns": [turn(number=number)], "mode": "quick"}
    assert fouls(**keys) == []
    assert ("plays-per-turn" in unchecked(**keys)) == is_listed


@each(("player", "is_listed"), [("Ann", False), ("Bo", True)])
def test_the_last_turn_tells_how_many_each_has_had(player, is_listed):
    listed = unchecked(ann=mat(ranger(), guard()), bo={}, last_turn={"player": player, "number": 3})
    assert ("plays-per-turn" in listed) == is_listed


@each(
    ("state", "is_listed"),
    [({"health": 6}, False), ({"health": 7}, True), ({"health": 7, "max_health": 8}, False)],
)
def test_health_above_the_printed_figure(state, is_listed):
    assert ("health" in unchecked(ann=mat({"card": "Ogre"} | state), cards=CARDS)) == is_listed


@each(("loot", "expected"), [("Club", []), ("Fish", []), ("Ogre", ["looting"])])
def test_loot_is_items(loot, expected):
    assert fouls(ann=mat(north={"loot": [loot]}), cards=CARDS) == expected


def test_a_location_hides_no_character():
    scout = ranger(moves=[{"name": "Explore", "brings": "Ruin"}])
    assert fouls({"use": "Ranger", "to": "north"}, ann=mat(scout), cards=CARDS) == ["looting"]


@each(("buried", "mode", "expected"), [(3, "quick", []), (4, "quick", ["rare-characters"]), (4, "full", [])])
def test_a_fifth_rare_from_a_hand_that_is_not_tracked(buried, mode, expected):
    ann = {"graveyard": [f"{buried}x Ogre"]}
    assert fouls(ann=ann, turns=[turn(play=["Ogre"])], mode=mode, cards=CARDS) == expected


def test_a_hand_and_a_deck_by_their_size():
    text = board(ann={"hand": 0, "deck": 2}, turns=[turn(play=["Ogre"])], cards=CARDS)
    assert resumed(text, turn(play=["Ogre"])).legal
    assert resumed(text, turn(play=["Ogre"]), turn(play=["Ogre"])).outcome["fouls"] == ["from-hand"]
    assert fouls(ann={"hand": 4, "deck": 26}, bo={}, turns=[turn(number=1)]) == ["opening-hand"]


def test_a_quick_game_resumes_with_a_card_that_an_adjustment_gave():
    text = board(turns=[turn(adjust={"Ann": {"gains": "Club"}})], mode="quick", cards=CARDS)
    assert resumed(text).legal


def test_the_leader_by_the_name_that_a_verdict_gives_it():
    assert result(swing("Bo's Leader"), bo=mat())["winners"] == ["Ann"]


def starred(count, **keys):
    return [{"name": f"Card {number}", "stars": 1} | keys for number in range(count)]


@each(
    ("ann", "expected"),
    [
        (mat(*starred(3, health=1), graveyard=["Ogre"]), []),
        (mat(*starred(3, health=1), graveyard=["2x Ogre"]), ["rare-characters"]),
        (mat(pool=starred(1)), []),
        (mat(pool=starred(2)), ["rare-resources"]),
    ],
)
def test_a_card_s_place_shows_which_rare_limit_it_counts_toward(ann, expected):
    assert fouls(ann=ann, mode="quick", cards=CARDS) == expected


def test_rare_cards_of_no_known_kind_leave_the_limits_that_they_could_break_unchecked():
    listed = unchecked(ann={"deck": starred(3)})
    assert {"rare-items", "rare-resources"} <= listed
    assert "rare-characters" not in listed


@each(("side_decks", "expected"), [(False, ["spots"]), (True, [])])
def test_a_fourth_character_needs_a_location_and_so_a_side_deck(side_decks, expected):
    keys = {"mode": "quick", "side_decks": side_decks, "cards": CARDS}
    assert fouls(ann=mat("3x Ogre"), turns=[turn(play=["Ogre"])], **keys) == expected
