import pytest

from referee.core.text.lexicon import Lexicon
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
