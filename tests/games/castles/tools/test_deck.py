import json

import pytest

from tests.games.castles.boards import EXAMPLES, LIBRARY
from tests.helpers import run


def judge(text, *options):
    return json.loads(run("deck", "-", "--game", "castles", "--format", "json", *options, stdin=text).stdout)


@pytest.mark.parametrize(
    ("text", "fouls"),
    [
        ("3 Wyrm (rare)\n1 Crown [unique]\n6 Imp (common)", []),
        ("4 Wyrm (rare)", ["rare-limit"]),
        ("2x Crown - Unique", ["unique-limit"]),
        ("Wyrm x4 (rare unit)", ["rare-limit"]),
        ("Wyrm, rare x4", ["rare-limit"]),
        ("2 Wyrm (rare)\n2 WYRM", ["rare-limit"]),
        ("Rares:\n4 Wyrm\nUnique: Crown\nUnique: Crown", ["rare-limit", "unique-limit"]),
        ("Zed: Reborn (unique)\nMab: Reborn (unique)", []),
        ("1 Imp (Red) (unique)\n1 Imp (Blue) (unique)", []),
        ("3 Wyrm (rare)\nSideboard:\n2 Wyrm", []),
        ("3 Wyrm (rare)\nSide deck:\nRare:\n2 Wyrm", []),
        ("Side deck\n1 Imp\nGrimoire\n4 Wyrm (rare)", ["rare-limit"]),
        ("Rare\n4 Wyrm\nCommons (6)\n6 Imp", ["rare-limit"]),
        ("## Uniques\n1 Crown\nOthers:\n6 Imp", []),
        ("Castle: Keep\nCastle: Tower\n3 Imp", ["one-castle"]),
        ("Grimoire:\n1 Keep (castle)", ["one-castle"]),
        ("1 Fog (realm)", ["no-realm-cards"]),
    ],
)
def test_rarities_from_the_list(text, fouls):
    assert judge(text)["outcome"]["fouls"] == fouls


def test_rarities_from_a_library():
    assert judge("4 dragon\n2 Lance", "--cards", LIBRARY)["outcome"]["fouls"] == [
        "rare-limit",
        "unique-limit",
    ]
    result = judge((EXAMPLES / "grimoire.txt").read_text(), "--cards", LIBRARY)["outcome"]
    assert (result["legal"], result["cards"]) == (True, 30)


def test_what_is_unknown_is_not_checked():
    verdict = judge("6 Imp (common)\n4 Wyrm\n1 Crown")
    needs = {each["rule"]: each["needs"] for each in verdict["not_checked"]}
    assert verdict["outcome"]["legal"]
    assert needs.keys() == {"common-limit", "grimoire-size", "factions", "rare-limit", "unique-limit"}
    assert needs["rare-limit"] == needs["unique-limit"] == "cards.Wyrm.rarity"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("3 Dragon\n1 Dragn", 2, 'Did you mean "Dragon"'),
        ("1 Squire\n4 Dragon (common)", 2, "common here, but rare"),
        ("4 Wyrm (rair)", 1, 'Did you mean "rare"'),
        ("# nothing", None, "no cards"),
    ],
)
def test_an_unclear_list_is_an_error(text, line, message):
    (problem,) = judge(text, "--cards", LIBRARY)["errors"]
    assert problem["line"] == line and message in problem["message"]
