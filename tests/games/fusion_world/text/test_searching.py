"""`referee cards` by figures, within the starter decks FS01 and FS04."""

import json

import pytest

from tests.helpers import run


def found(query):
    result = run("cards", query, "-g", "fusion-world", "-f", "json")
    return [card["key"] for card in json.loads(result.stdout)["cards"]]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("FS01 cost 4", ["09", "13"]),
        ("4-cost fs01", ["09", "13"]),
        ("FS01 cost 4-5", ["08", "09", "13"]),
        ("FS01 cost 5 or more", ["05", "08"]),
        ("FS01 cost >= 5", ["05", "08"]),
        ("FS01 over 25k", ["08", "13"]),
        ("FS01 25k+ 5k combo", ["09"]),
        ("FS01 power 25-30k", ["09", "11", "13"]),
        ("FS01 under 15000 power", ["02", "03"]),
        ("FS01 no combo", ["08"]),
        ("red extras from FS01", ["15", "16"]),
        ("FS01 leader 20k", ["01"]),
        ("FS01 double strike", ["08"]),
        ("FS01 super combo", ["05"]),
        ("FS01 trait android", ["06", "07"]),
        ("FS01 earthling cost 1", ["03", "10"]),
        ("vanilla FS01", ["07", "10", "11", "13"]),
        ("FS01 goku", ["01", "08"]),
        ("android 17 FS01", ["06"]),
        ("FS01 cost 1 draw", ["03"]),
    ],
)
def test_figures_choose_cards(query, numbers):
    assert found(query) == [f"FS01-{number}" for number in numbers]


def test_super_combo_is_a_keyword_and_not_two_words():
    cards = found("super combo")
    assert "FS01-05" in cards
    assert "FB05-098" not in cards  # Super Baby 2, whose skill speaks of a combo.


def test_figures_that_no_card_has_are_an_error():
    assert "no card matches" in run("cards", "FS01 yellow", "-g", "fusion-world").stderr


def test_a_long_result_is_a_table():
    lines = run("cards", "red FS01").stdout.splitlines()
    assert lines[1].split() == ["Color", "Cost", "Power", "Combo"]
    assert lines[9].split() == ["FS01-08", "Son", "Goku", "red", "5", "RR", "35k", "0", "double-strike"]
