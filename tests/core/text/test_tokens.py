import pytest

from referee.core.text.errors import Refused
from referee.core.text.reader import Reader
from referee.core.text.tokens import tokens

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d"


def read(text):
    return [token.value if token.kind == "number" else token.text for token in tokens(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("M11 P4", ["m", 11, "p", 4]),
        ("\uff2d\uff11\uff11", ["m", 11]),
        ("Épée, Full-Plate", ["epee", ",", "full", "plate"]),
        ("Ann\u2019s “Sword”", ["anns", "sword"]),
        ("20,000 20k 2.5k five thousand", [20000, 20000, 2500, 5000]),
        ("magic 9,2 swords", ["magic", 9, ",", 2, "swords"]),
        ("two twenty-one minus 3 + 4 someone tension", [2, 21, -3, 4, "someone", "tension"]),
        ("3x a x3 b \u00d7 2 c 2 x d", ["3x", "a", "x3", "b", "x2", "c", "2x", "d"]),
        ("a + 4x b", ["a", "+", "4x", "b"]),
        ("2 xena 2xsword", [2, "xena", "2x", "sword"]),
        ("2d6+1 d8 d8+1d6", ["2d6+1", "d8", "d8", "+", "1d6"]),
        ("FS01-08 fb02-139", ["fs01-08", "fb02-139"]),
        ("hit-one 2-handed 2nd", ["hit", 1, 2, "handed", "2nd"]),
        ("a - b -> c", ["a", "-", "b", "->", "c"]),
        ("fire\u200bball", ["fireball"]),
    ],
)
def test_text_is_read_as_people_type_it(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("dash", DASHES)
@pytest.mark.parametrize("form", ["atk {}2", "atk{}2", "atk {} 2"])
def test_every_dash_before_a_number_is_its_sign(dash, form):
    assert read(form.format(dash)) == ["atk", -2]


def test_a_token_knows_its_place_in_what_was_typed():
    text = "\ufb01re  E\u0301pe\u0301e\u0301 +2"
    assert [text[each.start : each.end] for each in tokens(text)] == text.split()


@pytest.mark.parametrize("text", ["2.5", "20.000", "1.2345k", "9" * 30, "9" * 30 + "x", "a" * 5000])
def test_what_is_no_whole_number_or_past_a_limit_is_refused(text):
    with pytest.raises(Refused):
        Reader(text).number()
