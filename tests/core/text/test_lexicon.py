import pytest

from referee.core.text.lexicon import Lexicon, fit
from referee.core.text.reader import Reader

IDIOMS = Lexicon(
    idioms={
        "speed N": "speed N",
        "N out? of M hp|health": "health N max M",
        "N W=attacks|swings !at": "N times",
        "^ so": "",
        "got a? N $": "rolls N",
        "D with S": "D S",
    }
)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("a Troll, three of 6 HP", "a Troll, health three max 6"),
        ("2 out of 5 health", "health 2 max 5"),
        ("2 attacks", "2 times"),
        ("2 attacks at it", "2 attacks at it"),
        ("speed 2 attacks", "speed 2 attacks"),
        ("so it is so", "it is so"),
        ("I got a 4, he got 3 hp", "I rolls 4 , he got 3 hp"),
        ("d6 with +1, d6 with 1", "d6 +1 , d6 with 1"),
    ],
)
def test_the_first_pattern_that_fits_is_put_in_plain_words(text, plain):
    assert IDIOMS.plainly(Reader(text)).split() == plain.split()


def test_a_name_stays_as_it_is():
    assert IDIOMS.plainly(Reader("So Long"), lambda reader: 2 if reader.at == 0 else 0) == "So Long"


@pytest.mark.parametrize(
    ("pattern", "text", "gaps"),
    [
        ("swaps A for B", "swaps Big Axe for a bow for now", {"A": "Big Axe", "B": "a bow for now"}),
        ("swaps A for B", "swaps axe, bow for wand", None),
        ("swaps R for O", "swaps axe, bow for wand", {"R": "axe, bow", "O": "wand"}),
        ("W=take_back|undo that|last|turn* N?", "Take back that last turn", {"W": "Take back", "N": ""}),
        ("it's T $|,", "its 20k", {"T": "20k"}),
        ("it's T", "it's 20", None),
    ],
)
def test_a_whole_line_fills_the_gaps_of_a_pattern(pattern, text, gaps):
    found = fit(pattern, Reader(text))
    assert (found and {gap: found[gap] for gap in gaps or ()}) == gaps
