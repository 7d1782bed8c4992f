import pytest

import referee
from referee.core.analysis.lookup import find_cards, find_rules
from referee.core.boards.loader import Loader
from referee.games import karacterz
from tests.core.toy import GAMES

TOY = [GAMES.get("toy")]
LIBRARY = """
[cards]
"Great Axe" = { power = 5, aliases = ["Chopper"] }
Pick = { power = 2, note = "Lighter than an axe." }
Axe = { power = 3 }
"Ogre's Épée" = { power = 2 }
"""


@pytest.fixture
def search(tmp_path):
    (tmp_path / "cards.toml").write_text(LIBRARY, encoding="utf-8")
    return lambda query: [each.key for each in find_cards(TOY, Loader(GAMES, [tmp_path]), query)]


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ("", ["Great Axe", "Pick", "Axe", "Ogre's Épée"]),
        ("AXE", ["Axe", "Great Axe"]),
        ("ax", ["Great Axe", "Axe", "Pick"]),
        ("axe great", ["Great Axe"]),
        ("chopper", ["Great Axe"]),
        ("ogre’s epee", ["Ogre's Épée"]),
        ("power 2", ["Pick", "Ogre's Épée"]),
    ],
)
def test_cards_are_found_by_name_first_and_then_by_their_words(search, query, keys):
    assert search(query) == keys


@pytest.mark.parametrize(
    ("query", "message"), [("Grate Axe", 'Did you mean "Great Axe"'), ("?", "no card matches")]
)
def test_no_card_found_is_an_error(search, query, message):
    with pytest.raises(referee.InputError, match=message):
        search(query)


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("hit", ["hit", "no-self-hit", "hits-double"]),
        ("three cards", ["hand-size"]),
        ("rulings", ["hits-double"]),
    ],
)
def test_rules_are_found_by_their_words(query, ids):
    assert [each.rule.id for each in find_rules(TOY, query)] == ids


def test_a_mistyped_rule_gets_a_suggestion():
    with pytest.raises(referee.InputError, match='Did you mean "hand-size"'):
        find_rules(TOY, "hand-sise")


@pytest.mark.parametrize(
    ("question", "id"),
    [
        ("recycling", "recycle"),
        ("can I recycle twice", "recycle"),
        ("does defend apply to enhance", "enhance"),
    ],
)
def test_a_question_finds_the_rule_that_answers_it(question, id):
    found = find_rules([karacterz.GAME], question)
    assert id in [each.rule.id for each in found[:5]]
