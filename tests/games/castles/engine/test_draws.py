from fractions import Fraction
from itertools import permutations

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.core.analysis.odds import odds
from tests.games.castles.boards import EXAMPLES, board, error, fouls, outcome, plays


def chance(*sides_and_turns, **top):
    return odds(referee.loads(board(*sides_and_turns, **top))).chance


def holding(**cards):
    return {"holds": {"Ann": cards}}


def test_three_rares_in_the_opening_five():
    assert odds(referee.load(EXAMPLES / "opening-hand-odds.toml")).chance == Fraction(88, 203)
    ann = {"grimoire": ["3x Dragon", "37x Squire"]}
    assert chance(ann, {}, opening=True, turn=[], expect=holding(Dragon=True)) == Fraction(667, 1976)


@settings(max_examples=25)
@given(st.integers(1, 3), st.integers(1, 6), st.integers(0, 30), st.integers(0, 4))
def test_two_cards_at_once_agree_with_icepool(dragons, knights, others, held):
    ann = {
        "hand": ["Squire"] * held,
        "grimoire": [f"{dragons}x Dragon", f"{knights}x Knight"] + ["Squire"] * others,
    }
    deck = icepool.Deck({"dragon": dragons, "knight": knights, "other": others})
    hands = deck.deal(min(5 - held, dragons + knights + others)).expand()
    wanted = hands.map(lambda hand: "dragon" in hand and "knight" not in hand, star=False).probability(True)
    assert chance(ann, {}, expect=holding(Dragon=True, Knight=False)) == wanted


def test_odds_over_two_turns_agree_with_every_shuffle_played_out():
    grimoire = ["Knight", "Herald", "Squire", "Squire", "Mason"]
    ann = {"champion": "Squire", "hand": ["3x Mason"], "grimoire": grimoire}
    shuffles = list(permutations(grimoire, 3))
    results = [
        outcome(ann, {}, {"draws": {"Ann": list(cards[:2])}}, plays("Knight", draws={"Ann": [cards[2]]}))
        for cards in shuffles
    ]
    wins = sum(result["legal"] and "Herald" in cards for result, cards in zip(results, shuffles, strict=True))
    assert chance(ann, {}, {}, plays("Knight"), expect=holding(Herald=True)) == Fraction(wins, len(shuffles))
    assert wins == 12  # Knight in one of two places, Herald in one of the other two, and any third card.


def test_the_coin():
    assert chance({}, {}, expect={"attacker": "Bo"}) == Fraction(1, 2)
    race = {"play": {"Ann": {"invoke": "Firebolt", "target": "Squire"}, "Bo": {"dismiss": "Squire"}}}
    assert chance({}, {"champion": "Squire"}, race, expect={"fouls": ["dismiss"]}) == Fraction(1, 2)


def test_a_draw_is_asked_for_only_when_it_matters():
    ann = {"champion": "Squire", "hand": ["Squire"], "grimoire": ["3x Dragon", "9x Squire"]}
    result = outcome(ann, {}, {}, plays("Squire"))
    assert (result["hand"]["Ann"], result["grimoire"]["Ann"]) == (5, 7)
    message = error(ann, {}, {}, plays("Dragon"))
    assert 'draws.Ann = ["Dragon", { copies = 3 }]' in message and "referee odds" in message
    assert fouls(ann | {"grimoire": ["Dragon", "Squire"]}, {}, {}, plays("Dragon")) == []


@pytest.mark.parametrize(
    ("draws", "expected"),
    [
        (3, []),
        (["Dragon", "2x Squire"], []),
        (2, ["draw"]),
        (4, ["draw"]),
        (["2x Dragon", "Squire"], ["draw"]),
    ],
)
def test_named_draws_are_enforced(draws, expected):
    assert fouls({"hand": 2, "grimoire": ["Dragon", "9x Squire"]}, {}, {"draws": {"Ann": draws}}) == expected


def test_unnamed_cards_are_not_taken_to_be_anything():
    assert "does not name" in error({"hand": 5}, {}, expect=holding(Dragon=False))


def test_looks_after_several_draws_agree_with_every_shuffle():
    """Ann draws two, invokes a Herald, draws one, and is then asked about two more cards."""
    grimoire = ["Herald", "Herald", "Dragon", "Knight", "Knight", "Squire"]
    ann = {"champion": "Squire", "hand": ["3x Mason"], "grimoire": grimoire}
    shuffles = list(permutations(grimoire, 3))
    wins = sum("Herald" in top[:2] and "Knight" in top and "Dragon" not in top for top in shuffles)
    found = chance(ann, {}, {}, plays("Herald"), expect=holding(Knight=True, Dragon=False))
    assert found == Fraction(wins, len(shuffles))


def test_the_opening_hand_can_be_named():
    ann = {"grimoire": ["3x Dragon", "9x Squire"]}
    start = {"opening": True, "turn": [], "expect": holding(Dragon=True)}
    assert 'draws = ["Dragon", { copies = 4 }]' in error(ann, {}, **start)
    assert outcome(ann | {"draws": ["Dragon", {"copies": 4}]}, {}, **start)["holds"]["Ann"] == {
        "Dragon": True
    }


def test_a_mystic_draws_a_card_and_gives_the_magic_to_invoke_it():
    omen = {"name": "Omen", "kind": "mystic", "cost": 1, "powers": [{"magic": 2}, {"draw": 1}]}
    ogre = {"name": "Ogre", "kind": "unit", "cost": 4, "attack": 5, "health": 6}
    ann = {"magic": 3, "hand": [omen], "grimoire": [ogre, {"copies": 3}]}
    turn = plays("Omen", {"invoke": "Ogre", "to": "champion"})
    assert chance(ann, {}, turn, expect={"castle": {"Bo": 15}}) == Fraction(1, 4)


def test_a_last_card_that_was_drawn_unseen_cannot_be_drawn_again():
    ann = {"hand": ["4x Squire"], "grimoire": ["Knight"]}
    second = plays({"invoke": "Squire", "to": "champion"}, draws={"Ann": ["Knight"]})
    assert fouls(ann, {}, {}, second) == ["draw"]
