import pytest

from tests.games.cards_and_dragons.boards import (
    armed,
    duel,
    fight,
    fouls,
    outcome,
    skipped,
    text,
    unchecked,
    verdict,
)
from tests.helpers import refusal

THAW = {"name": "Thaw", "kills": "ice"}
HEX = {"name": "Hex", "kind": "curse"}
CHARM = {"name": "Charm", "kind": "treasure", "protects": "curse"}
REDRAW = {"fight": [HEX, {"health": 3}], "rolls": {"Ann": [3]}}
PAIR = {"Ann": armed(), "Bo": armed()}


def boss(health, rolls, **figures):
    return {"fight": {"health": health, "boss": True, **figures}, "rolls": rolls}


@pytest.mark.parametrize(
    ("keys", "element", "killed"),
    [
        ({"spells": [THAW]}, "ice", True),
        ({"armor": THAW}, "ice", True),
        ({"spells": [THAW]}, "fire", False),
        ({"armor": "Ice Armor"}, "ice", False),
        ({"backpack": [THAW | {"kind": "armor"}]}, "ice", False),
        ({"backpack": [{"card": "Jar", "holds": THAW}]}, "ice", False),
    ],
)
def test_instant_kills(keys, element, killed):
    assert outcome({"Ann": armed(**keys)}, fight(20, 1, element=element))["killed"] is killed


def test_an_instant_kill_needs_no_weapon_roll_or_health():
    assert outcome({"Ann": {"spells": [THAW]}}, {"fight": {"element": "ice"}})["killed"] is True


def test_only_the_drawer_fights_a_plain_monster():
    players = {"Ann": armed(), "Bo": armed(spells=[THAW])}
    ruled = verdict(players, fight(7, element="ice") | {"rolls": {"Ann": [6], "Bo": [6]}})
    assert (ruled.outcome["damage"], ruled.outcome["penalized"]) == (6, ["Ann"])
    assert "Bo's roll" in skipped(ruled)


def test_a_boss_counts_those_still_playing_of_any_rank():
    players = {"Ann": armed(), "Bo": armed(rank=3, spells=[{"plus": 1}]), "Cy": armed(rank=4)}
    result = outcome(players, boss(5, {"Ann": [4], "Bo": [5]}, treasures=2))
    assert (result["health"], result["damage"], result["killed"]) == (10, 10, True)
    assert result["treasures"] == {"Ann": 2, "Bo": 2, "Cy": 0}
    assert result["weapons"] == {"Ann": 1, "Bo": 0, "Cy": 0}


@pytest.mark.parametrize(
    ("keys", "figures", "penalized"),
    [
        ({"armor": "Ice Armor"}, {"element": "ice"}, ["Ann"]),
        ({"armor": {"name": "ice armor"}}, {"element": "ice"}, ["Ann"]),
        ({"armor": "Ice Armor"}, {"element": "fire"}, ["Ann", "Bo"]),
        ({"backpack": ["Ice Armor"]}, {"element": "ice"}, ["Ann", "Bo"]),
        ({}, {"penalizes": "drawer"}, ["Ann"]),
    ],
)
def test_who_suffers_from_a_lost_boss_fight(keys, figures, penalized):
    players = {"Ann": armed(), "Bo": armed(**keys)}
    assert outcome(players, boss(9, {"Ann": [1], "Bo": [1]}, **figures))["penalized"] == penalized


@pytest.mark.parametrize(
    ("keys", "broken"),
    [
        ({"backpack": [CHARM]}, []),
        ({"spells": [{"blocks": "hex"}]}, []),
        ({"spells": [{"blocks": "Pit"}]}, ["one-draw"]),
        ({"armor": {"protects": "trap"}}, ["one-draw"]),
        ({"backpack": [CHARM | {"kind": "armor"}]}, ["one-draw"]),
    ],
)
def test_only_the_protected_draw_again(keys, broken):
    assert fouls({"Ann": armed(armor=[], backpack=[]) | keys}, REDRAW) == broken


def test_a_card_that_the_board_leaves_out_might_protect():
    ruled = verdict({"Ann": armed(armor=[])}, REDRAW)
    assert (ruled.outcome["fouls"], ruled.outcome["killed"]) == ([], True)
    assert ("curse-or-trap", "players.Ann.backpack") in unchecked(ruled)


def test_a_ward_against_one_curse_needs_the_curses_name():
    players = {"Ann": {"spells": [{"blocks": "Hex"}]}}
    assert 'name = "Hex"' in refusal(text(players, {"fight": {"kind": "curse"}}))


def test_an_instant_kill_that_does_not_count_says_why():
    players = {"Ann": armed(), "Bo": armed(spells=[THAW])}
    ruled = verdict(players, boss(1, {"Ann": [1], "Bo": [1]}, element="ice"))
    assert skipped(ruled) == {"Thaw's instant kill": "never against a boss"}
    ruled = verdict({"Ann": armed(spells=[THAW])}, fight(5, 1, element="fire"))
    assert skipped(ruled) == {"Thaw's instant kill": "only against Ice"}


def test_a_curse_strikes_at_once_and_allows_no_duel():
    ruled = verdict(PAIR, {"fight": HEX})
    assert (ruled.outcome["penalized"], ruled.outcome["killed"]) == (["Ann"], False)
    assert ("curse-or-trap", "turn[1].fight.penalty") in unchecked(ruled)
    assert fouls(PAIR, {"fight": HEX, "duel": "Bo"}) == ["duel-after-kill"]


def test_one_monster_a_turn():
    assert fouls(PAIR, {"fight": [{"health": 1}, {"health": 1}]}) == ["one-draw"]


@pytest.mark.parametrize(
    ("rank", "deck", "pays"), [(1, "easy", "Cheap"), (2, "medium", "Quality"), (3, "hard", "Rare")]
)
def test_each_rank_has_its_decks(rank, deck, pays):
    players = {"Ann": armed(rank=rank)}
    ruled = verdict(players, fight(3, 3, deck=deck, treasures=2, weapons=1))
    assert ruled.turns[0].steps[-1].title == f"2 treasures and 1 {pays} weapon"
    assert fouls(players, fight(3, 3, deck="epic")) == ["monster-deck"]


@pytest.mark.parametrize(
    ("face", "challenge", "treasures"),
    [
        (2, {}, {"Ann": 0, "Bo": 0}),
        (3, {}, {"Ann": 2, "Bo": 0}),
        (3, duel("Bo", (2, 1), (2, 1)), {"Ann": 0, "Bo": 0}),
        (3, duel("Bo", (1, 2), (1, 2)), {"Ann": 0, "Bo": 2}),
    ],
)
def test_where_the_spoils_go(face, challenge, treasures):
    assert outcome(PAIR, fight(3, face, treasures=2) | challenge)["treasures"] == treasures


def test_a_stand_in_that_wins_takes_the_spoils_out_of_the_game():
    players = {"Ann": armed(), "Bo": {"rank": 2}}
    turn = fight(3, 3, treasures=2) | duel("stand-in", (1, 1), (1, 1))
    assert outcome(players, turn)["treasures"] == {"Ann": 0, "Bo": 0}


@pytest.mark.parametrize(
    ("face", "challenge", "treasures"),
    [(1, {}, {"Ann": 2, "Bo": 0}), (6, duel("Bo", (1, 2), (1, 2)), {"Ann": 0, "Bo": 5})],
)
def test_the_hard_spoils_survive_a_failed_epic_but_not_a_lost_duel(face, challenge, treasures):
    players = {"Ann": armed(rank=3), "Bo": armed(rank=3)}
    epic = {"epic": {"health": 6, "treasures": 3}, "epic_rolls": {"Ann": face}}
    assert outcome(players, fight(3, 3, treasures=2) | epic | challenge)["treasures"] == treasures


def test_a_monster_that_is_not_killed_needs_no_spoils():
    turn = fight(3, 3, treasures=2) | {"epic": {"health": 6}, "epic_rolls": {"Ann": 1}}
    assert outcome({"Ann": armed(rank=3)}, turn)["treasures"] == {"Ann": 2}


def test_spoils_that_the_board_leaves_out_are_not_counted():
    ruled = verdict(PAIR, fight(3, 3))
    assert "treasures" not in ruled.outcome
    assert ("spoils", "turn[1].fight.treasures") in unchecked(ruled)


@pytest.mark.parametrize(("deck", "broken"), [("cheap", []), ("rare", ["weapon-deck"])])
def test_a_monster_pays_from_the_deck_of_its_rank(deck, broken):
    assert fouls(PAIR, fight(3, 3, weapons=1, weapon_deck=deck)) == broken


@pytest.mark.parametrize(
    ("more", "taker", "cards", "expected"),
    [
        ({}, "Ann", ["Jar", "2x Shiv"], []),
        ({}, "Bo", ["Jar"], ["spoils"]),
        ({"duel": "Bo", "duel_won": True}, "Ann", ["Jar"], ["spoils"]),
        ({"duel": "Bo", "duel_won": False}, "Ann", ["Jar"], ["spoils"]),
        ({"duel": "Bo", "duel_won": False}, "Bo", ["Jar"], []),
        ({"fight": {"health": 1, "boss": True}}, "Bo", ["Jar"], []),
        ({"fight": {"health": 1, "boss": True}}, "Bo", ["Shiv"], ["spoils"]),
        ({"fight": {"health": 1, "boss": True}}, "Ann", ["Shiv"], []),
        ({"fight": {"health": 1, "boss": True}}, "Ann", ["2x Shiv"], ["spoils"]),
    ],
)
def test_who_is_paid_is_checked_even_where_the_amounts_are_not_given(more, taker, cards, expected):
    turn = {"fight": {"health": 1}, "killed": True, "loot": {taker: cards}} | more
    assert fouls({"Ann": armed(), "Bo": armed()}, turn) == expected
