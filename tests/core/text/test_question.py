"""Who is who, and what is only game, in a small game of bite and armor."""

import cProfile
import pstats
from contextlib import suppress

import pytest

from referee import InputError
from referee.core.text.english import check_name, is_claim, skip_asides, words
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon
from referee.core.text.lines import split_reason
from referee.core.text.question.marking import GameWords
from referee.core.text.question.players import sides
from referee.core.text.reader import Reader, names, synonyms
from referee.core.text.tokens import LONGEST_LINE
from referee.core.text.words import ATTACKER, TARGET
from tests.lines import ask, question

GAME_WORDS = GameWords(
    Lexicon(idioms={}),
    {
        synonyms({"might": "might", "armor": "armor"}): "figure",
        synonyms({"wall": "wall"}): "noun",
        synonyms({"brace": "brace", "roar": "roar"}): "verb",
        synonyms({"wet": "wet"}): "fact",
    },
    advice="give its effect",
    absent=words("wet brace roar"),
    offence=words("might"),
    defence=words("armor wall"),
    answers=words("brace"),
)


def read(line):
    return sides(question(line), GAME_WORDS, lambda _: 0)


def told(line):
    """The game's words of the attacker, and of the target."""
    found = read(line).stretches
    return tuple(
        " ".join(word.text for each in found if each.player == player for word in each.words if word.is_games)
        for player in (ATTACKER, TARGET)
    )


@pytest.mark.parametrize(
    "line",
    [
        "wolf 3 vs. bear 4",
        "wolf 3 bites the bear 4",
        "bear 4 is attacked by wolf 3",
        "bear 4 gets flattened by a wolf 3",
        "I've got 3, she's got 4",
        "he has 4, I have 3",
        "I have 4 and he attacks me with 3",
        "I attack his 4 with my 3",
        "Ann has 4, Bo has 3, and Bo attacks Ann",
        "defender: 4. attacker: 3",
        "my brother's 3 is coming at my 4. Do I survive?",
        "I'm defending with a 4 against a 3",
        "So we're arguing about this one: my 3 hits their 4. My friend says it's 7, I say 1",
        "I have 3, not 5, and he has 4 but isn't wet",
        "my 3 attacks his 4. Does he lose 2?",
        "my 3 attacks his 4, does my 3 survive?",
        "I have 3 including the +1 from my hat, he has 4",
        "I have 3 (2 + 1), he has 4",
        "my 3 attacks his 4. He has a 9 but doesn't use it",
    ],
)
def test_the_attacker_has_3_and_the_target_4(line):
    assert told(line) == ("3", "4")


@pytest.mark.parametrize(
    ("line", "attacker", "target"),
    [
        ("armor 2 vs might 5", "might 5", "armor 2"),
        ("my 3 attacks his 4 and roars", "3 roars", "4"),
        ("my 3 attacks his 4, who roars", "3", "4 roars"),
        ("3 attacks 4, they brace, I roar", "3 roar", "4 brace"),
        ("3 attacks 4, I brace, they roar", "3 roar", "4 brace"),
        ("I hit the wall with might 5, armor 2", "might 5", "wall armor 2"),
        ("we are both wet, my 3 attacks his 4", "wet 3", "wet 4"),
        ("might 5 | armor 2 | I roar | they brace", "might 5 roar", "armor 2 brace"),
    ],
)
def test_each_word_goes_to_its_player(line, attacker, target):
    assert told(line) == (attacker, target)


@pytest.mark.parametrize("line", ["3 vampiric vs 4", "3 with lifelink vs 4", "half of 3 vs 4"])
def test_a_word_that_claims_an_effect_is_refused(line):
    with pytest.raises(Refused, match="is no rule that is known"):
        read(line)


def test_an_unknown_word_that_is_no_name_is_listed():
    assert "is it 7" in read("3 vs 4, is it 7?").passed_over
    assert "flumph" in read("we were all at the flumph. 3 vs 4").passed_over


@pytest.mark.parametrize("game", ["fusion-world", "cards-and-dragons", "dead-world", "castles"])
@pytest.mark.parametrize("filler", ["well ", "zorp ", "he is ", "and so, ", "with 3 "])
def test_the_longest_line_takes_little_work(game, filler):
    profile = cProfile.Profile()
    with suppress(InputError):
        ask(game, filler)
    with profile, suppress(InputError):
        ask(game, filler * (LONGEST_LINE // 2 // len(filler)))
    assert pstats.Stats(profile).total_calls < 1_000_000  # A call for each pair of words would be more.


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
    assert all(map(is_name, ["Flying Dutchman", "viking", "lightning", "Mordred", "black steed", "cleric"]))
    assert not any(map(is_name, ["flying knight", "Poisoned", "orc enchanted", "Double Strike", "vampiric"]))
    assert is_claim("venomous")
