import pytest

from referee.core.text.errors import Refused
from referee.games.karacterz.text.words import WORDS
from tests.games.karacterz.text.test_questions import CALCULATOR


def seat(text):
    return WORDS.seat("Ann", text, CALCULATOR.cards, {"round": 2})["players"]["Ann"]


@pytest.mark.parametrize(
    ("text", "player"),
    [
        ("deck 9", {"hand": 4, "deck": 9 - 4}),
        ("a 3 card deck", {"hand": 3, "deck": 0}),
        ("hand 3, deck of 5, 10 damage", {"hand": 3, "deck": 5, "damage": 10}),
        ("hand dodge fireball + ? + ?", {"hand": ["Dodge", "Fireball", "?", "?"]}),
        ("deck: dodge, enhancement spell", {"deck": ["Dodge", "Enhancement Spell"]}),
        (
            "sword hidden wand, enhancement spell",
            {"equipped": ["Sword"], "hidden": ["Wand"], "in_force": ["Enhancement Spell"]},
        ),
        ("", {}),
    ],
)
def test_a_seat_is_read_as_a_player(text, player):
    assert seat(text) == player


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 cards", "deck 4 or hand 4"),
        ("hand dodge, enhancement spell", "if it is in hand"),
        ("hand 2, hand dodge", "not both"),
        ("buckler activated", "Play cards in a turn"),
        ("katana, fireball", "is not equipment"),
    ],
)
def test_a_seat_that_leaves_a_doubt_is_refused(text, message):
    with pytest.raises(Refused, match=message):
        seat(text)
