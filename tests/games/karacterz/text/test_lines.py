"""Everyday phrasings are read, and a word that takes a fact back is never passed over."""

from pathlib import Path

import pytest

from referee.core.errors import InputError
from referee.games.karacterz.text.words import WORDS
from tests.games.karacterz.text.test_questions import ask


def labelled(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line.split(" | ", 1) for line in lines if not line.startswith("#")]


def damage(line):
    outcome = ask(line).outcome
    return str(WORDS.damage(outcome)) if outcome["legal"] else "a foul"


@pytest.mark.parametrize(("figure", "line"), labelled("lines_to_read.txt"))
def test_a_line_is_read(figure, line):
    assert damage(line) == figure


@pytest.mark.parametrize(("figure", "line"), labelled("lines_to_doubt.txt"))
def test_a_doubtful_line_is_refused_or_right(figure, line):
    try:
        found = damage(line)
    except InputError:
        return
    assert found == figure


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("fireball with magic 9, he wants padded", '"wants"'),
        ("fireball with a wand, enhancement spell is over", '"over"'),
        ("fireball with magic 9 vs padded, what about chain mail?", '"what about" asks a second question'),
        ("fireball with magic 9 at Bo and Cy", '"Bo and Cy"'),
        ("fireball 10 magic plus magic stat enhance vs half plate", "Say what the target plays"),
        ("-a bow -t padded -r dodge 'rapid strikes'", "the target's Agility"),
        ("rapid strikes with 10 agility gets dodged", "the target's Agility"),
        ("PS with katana vs padded", '"Physical Stat" or "Practiced Strike"'),
        ("fb 10 mag vs padded", '"Fireball"'),
    ],
)
def test_the_refusal_names_the_word(line, word):
    with pytest.raises(InputError) as error:
        ask(line)
    assert word in str(error.value)


def test_totals_that_an_option_adds_to_cards_are_pointed_out():
    result = ask('-a "staff, 9 magic" fireball')
    assert WORDS.damage(result.outcome) == 7 + 9 + 1
    assert '"9 magic" is added to what the cards give' in result.to_dict()["title"]
