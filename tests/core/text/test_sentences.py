import pytest

from referee.core.text.english import check_name, skip_asides
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader, names
from referee.core.text.sentences import halves, in_words, plainly, split_reason


def cut(text):
    reader = Reader(plainly(text))
    sides = halves(reader)
    return sides and tuple(in_words(reader, half) for half in sides)


@pytest.mark.parametrize(
    ("text", "attacker", "target"),
    [
        ("wolf 3 vs. bear 4", "wolf 3", "bear 4"),
        ("wolf 3 bites the bear 4", "wolf 3", "the bear 4"),
        ("wolf hits for 3 against bear 4", "wolf hits for 3", "bear 4"),
        ("bear 4 is attacked by wolf 3", "wolf 3", "bear 4"),
        ("I've got 3, she's got 4", "I has 3", "she has 4"),
        ("he has 4, I have 3", "I have 3", "he has 4"),
        ("he has 4, I throw 3 at his wall", "I throw 3", "he has 4, his wall"),
    ],
)
def test_a_sentence_is_cut_into_attacker_and_target(text, attacker, target):
    assert cut(text) == (attacker, target)


@pytest.mark.parametrize("text", ["the wolf has 3, the wolf has 4", "speed 3, my wolf has 4", "hit on a 4"])
def test_a_sentence_about_one_side_is_not_cut(text):
    assert cut(text) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [("+2 since it rains", "it rains"), ("+2 because of rain", "rain"), ("+2 (rain)", "rain")],
)
def test_a_reason_is_set_apart(text, reason):
    assert split_reason(text, "(") == ("+2 ", {"because": reason})


def test_asides_are_passed_over_up_to_a_name():
    reader = Reader("ok, so yo passes")
    skip_asides(reader, names(["Yo"]))
    assert reader.rest() == "yo passes"


def is_name(text):
    reader = Reader(text)
    reader.rest()
    try:
        check_name(reader, 0, "")
    except Refused:
        return False
    return True


def test_a_name_claims_no_effect():
    assert all(map(is_name, ["Flying Dutchman", "viking", "lightning", "Mordred", "black steed"]))
    assert not any(map(is_name, ["flying knight", "Poisoned", "orc enchanted", "Double Strike", "down to"]))
