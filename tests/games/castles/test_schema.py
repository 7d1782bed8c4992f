import pytest
import tomli
from jsonschema import Draft202012Validator

import referee
from referee.core.analysis.json_schema import file_schema
from referee.games.castles import GAME

SCHEMA = Draft202012Validator(file_schema([GAME]))


def loads(text):
    try:
        return bool(referee.loads(text))
    except referee.InputError:
        return False


@pytest.mark.parametrize(
    ("play", "valid"),
    [
        ('{ name = "Imp", kind = "unit", cost = 1, to = "support", id = "a" }', True),
        ('["Lance", { name = "Zap", kind = "mystic", powers = { damage = 1 }, target = "castle" }]', True),
        ('{ invoke = { name = "Imp", cost = 1 }, to = "support" }', True),
        ('{ kind = "unit", cost = 1 }', False),
        ('{ name = "Imp", cots = 1 }', False),
        ('{ invoke = "Lance", name = "Imp" }', False),
    ],
)
def test_the_schema_and_the_referee_agree_on_a_play_by_its_figures(play, valid):
    text = f'game = "castles"\n[players.Ann]\n[players.Bo]\n[[turn]]\nplay.Ann = {play}'
    assert (loads(text), SCHEMA.is_valid(tomli.loads(text))) == (valid, valid)
