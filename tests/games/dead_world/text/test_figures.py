import pytest

from referee.core.text.errors import Refused
from referee.games.dead_world.text.words import WORDS

RANGER = {"kind": "character", "health": 5, "speed": 4, "moves": [{"name": "Slash", "damage": 3, "cost": 1}]}


@pytest.mark.parametrize(
    "text",
    [
        "health 5, speed 4, slash 3 damage cost 1",
        "5 hp, 4 speed, Slash: 3 dmg, 1 energy",
        "5hp 4spd slash 3 cost 1",
        "Health: 5, Speed: 4, Slash - 3 damage - costs 1",
        "speed 4 health 5 slash (1 energy) deals 3",
    ],
)
def test_one_character_in_many_words(text):
    assert WORDS.card("Ranger", text) == RANGER


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("weapon, +1 damage", {"slot": "weapon", "damage_bonus": 1}),
        ("helmet, armor 1", {"slot": "helmet", "armor": 1}),
        (
            "shield, block, free",
            {"slot": "shield", "moves": [{"name": "Block", "shield": "block", "cost": 0}]},
        ),
        ("heals 2", {"type": "food", "heal": 2}),
        ("2 dark energy", {"type": "dark", "energy": 2}),
        ("structure, 2 wood and 1 steel", {"kind": "structure", "built_from": {"Wood": 2, "Steel": 1}}),
        ("location, 3 fish, 2 trees", {"kind": "location", "animal_icons": 3, "tree_icons": 2}),
        ("location, grows apple every 2 turns", {"kind": "location", "farm": {"food": "Apple", "every": 2}}),
        ("animal, 3 health, rewards meat", {"kind": "animal", "health": 3, "rewards": ["Meat"]}),
        (
            "weapon, smash: 2 light and 1 dark, 4 damage, knocks out for 2 turns",
            {
                "slot": "weapon",
                "moves": [{"name": "Smash", "cost": {"light": 2, "dark": 1}, "damage": 4, "knock_out": 2}],
            },
        ),
    ],
)
def test_other_kinds(text, card):
    assert WORDS.card("Thing", text) == card


def test_a_shipped_card_keeps_what_is_not_typed():
    assert WORDS.card("fish", "heal 2") == {"like": "Fish", "heal": 2}


@pytest.mark.parametrize("text", ["", "health 5, flying", "health 5, health 6", "speed 4, slash +2 damage"])
def test_no_word_is_dropped(text):
    with pytest.raises(Refused):
        WORDS.card("Thing", text)
