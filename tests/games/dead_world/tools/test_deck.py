import json

import pytest

from referee.games.dead_world import GAME
from referee.games.dead_world.schema.cards import FIGURES, Card
from tests.games.dead_world.boards import PARRY, SLASH
from tests.helpers import ROOT, run

EXAMPLES = ROOT / "examples" / "dead-world"
LEGAL = "Characters:\n4 Warlord ***\n6 Scout\nItems:\n2 Sword *\n8 Cap\nResources:\n1 Gem (2 stars)\n9 Wood\n"
SKIRMISH = "Defending Location: Fort\nBattlefield Conditions: Fog\n"


def judge(text, *options):
    return json.loads(run("deck", "-", "-g", "dead-world", "--format", "json", *options, stdin=text).stdout)


def test_the_worked_deck_has_one_foul():
    verdict = judge((EXAMPLES / "three-rare-items.txt").read_text())
    assert [foul["rule"] for foul in verdict["fouls"]] == ["rare-items"]
    assert "2584/39585" in verdict["setup"][0]["notes"][0]["text"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LEGAL, []),
        (LEGAL.replace(":", " (10)"), []),
        (LEGAL.replace("Items:", "## ITEMS"), []),
        (LEGAL.replace("4 W", "5 W").replace("6 S", "5 S"), ["rare-characters"]),
        (LEGAL.replace("9 Wood", "8 Wood\nRuby ★"), ["rare-resources"]),
        (LEGAL.replace("6 S", "7 S").replace("8 C", "7 C"), ["main-deck"]),
        (LEGAL + "Wood", ["main-deck"]),
        (LEGAL + "Structures:\nWall", ["main-deck", "side-deck-only"]),
        (LEGAL + "Side deck:\nStructures:\n20 Wall\nItems:\n10 Sword ***\n" + SKIRMISH, []),
        (LEGAL + "Side Deck\n31 Fish", ["side-deck-size"]),
        (SKIRMISH + LEGAL, []),
        (LEGAL + "Defending Location: Fort", ["skirmish-cards"]),
        (LEGAL + "Defending Locations:\nFort\nKeep", ["skirmish-cards"]),
    ],
)
def test_lists(text, expected):
    verdict = judge(text)
    assert (verdict["outcome"]["fouls"], verdict["not_checked"]) == (expected, [])


def test_what_is_unknown_is_not_checked():
    verdict = judge("10 Scout\n10 Sword\n10 Wood")
    assert verdict["outcome"]["legal"]
    assert {each["rule"] for each in verdict["not_checked"]} == {
        "main-deck",
        "side-deck-only",
        "rare-characters",
        "rare-items",
        "rare-resources",
    }
    assert judge("19 Scout\n11 Wood")["outcome"]["fouls"] == ["main-deck"]


def test_cards_of_unknown_kind_are_not_counted_as_missing():
    assert (
        "at most 7 Characters, at most 7 Items and at most 9"
        in judge("7 Scout\n2 Wood")["fouls"][1]["message"]
    )


def test_a_library_gives_kinds_and_stars(tmp_path):
    library = tmp_path / "cards.toml"
    library.write_text("[cards]\nScout = { speed = 2, stars = 1 }\nWall = { built_from = { Wood = 1 } }")
    verdict = judge("10 scout\n10 Axe\n9 Wood\nWall", "--cards", library)
    assert verdict["outcome"]["fouls"] == ["main-deck", "rare-characters", "side-deck-only"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Items:", "no cards"),
        ("Itmes:\n3 Axe", "Did you mean"),
        ("Items:\nWood", "kind resource"),
        ("Axe ****", "4 stars"),
    ],
)
def test_bad_lists(text, message):
    assert message in judge(text)["errors"][0]["message"]


def test_the_examples_and_the_starter_hold():
    assert run("check", EXAMPLES, ROOT / "referee/games/dead_world/starter.toml").exit_code == 0


def test_every_figure_shows_in_a_description():
    values = {
        "moves": [SLASH, PARRY],
        "slot": "tool",
        "extra_slots": "tool",
        "can": "fish",
        "type": "fish",
        "pays": "dark",
        "built_from": {"Wood": 2},
        "farm": {"food": "Corn", "every": 2},
        "hides": "Axe",
        "rewards": "Meat",
        "tank": True,
        "equip": True,
        "defensive": True,
        "speed_floor": 0,
    }
    for kind, keys in FIGURES.items():
        bare = GAME.describe(Card.model_validate({"kind": kind}))
        for key in keys:
            assert GAME.describe(Card.model_validate({"kind": kind, key: values.get(key, 2)})) != bare, key
    assert GAME.describe(Card.model_validate({"kind": "character", "speed": 4, "moves": SLASH})) == [
        "Character, Speed 4",
        "Slash (1 energy): 3 damage.",
    ]
