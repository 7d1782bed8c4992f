import json

import pytest
import tomli
from jsonschema import Draft202012Validator

from referee.core.analysis.json_schema import file_schema
from tests.core.toy import GAMES, HEAD, TURN

BOTH = file_schema([GAMES.get(id) for id in GAMES.ids])
ONE = file_schema([GAMES.get("toy")])


def accepts(schema, text):
    return Draft202012Validator(schema).is_valid(tomli.loads(text))


@pytest.mark.parametrize("schema", [BOTH, ONE], ids=["both", "one"])
class TestEitherSchema:
    def test_it_is_a_schema_with_no_internal_key_and_no_null(self, schema):
        Draft202012Validator.check_schema(schema)
        assert 'figures"' not in json.dumps(schema)
        assert "null" not in json.dumps(schema)

    @pytest.mark.parametrize(
        "text",
        [
            HEAD + TURN,
            HEAD + 'hand = ["2x Axe", { card = "Axe", worn = true }, { power = 1, id = "a" }, { might = 1 }]',
            HEAD + TURN.replace('"Axe"', '["Axe", "Axe"]') + 'expect.fouls = "hit"',
            HEAD + "[rulings]\nhits-double = true",
            'game = "toy"\n[cards.Axe]\nmight = 1',
            "[cards.Axe]\npower = 1",
            '[rulings]\nhits-double = "yes"',
        ],
    )
    def test_it_accepts_every_form(self, schema, text):
        assert accepts(schema, text)

    @pytest.mark.parametrize(
        "text",
        [
            "",
            'game = "toy"',
            "format = 2\n" + HEAD,
            HEAD.replace("toy", "chess"),
            HEAD.replace('game = "toy"', ""),
            HEAD + "hnd = []",
            HEAD + 'damage = "1"',
            HEAD + 'hand = [{ card = "Axe", power = 1 }]',
            HEAD + "hand = [{ worn = true }]",
            HEAD + "hand = [{ figures = { power = 1 } }]",
            HEAD + "[expect]\ndamge.Bo = 1",
            HEAD + '[rulings]\nhits-double = "maybe"',
            HEAD + '[rulings]\nother = "yes"',
            "[cards.Axe]",
            "[cards.Axe]\npower = 1\ncolour = 1",
        ],
    )
    def test_it_rejects_a_slip(self, schema, text):
        assert not accepts(schema, text)


def test_each_game_has_its_own_rulings():
    twin = HEAD.replace("toy", "twin")
    assert accepts(BOTH, twin)
    assert not accepts(ONE, twin)
    assert not accepts(BOTH, twin + "[rulings]\nhits-double = true")
