import pytest

from referee.core.text.errors import Ambiguous, Refused
from referee.games.karacterz.text.figures import definition

CLEAVE = {"kind": "attack", "type": "physical", "plus": 3}
AT_EIGHT = {"if": {"at_least": {"magic": 8}}, "enhance": {"magic": 1}}


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        (
            CLEAVE,
            "physical attack +3|+3 phys attack|attack, physical, +3|physical attack, plus 3 damage|"
            "attack physical +3|physical +3",
        ),
        (CLEAVE | {"plus": -3}, "physical attack \u20133|physical attack, minus 3"),
        (
            CLEAVE | {"first_strike": True},
            "physical attack +3 first strike|physical attack +3 with first-strike",
        ),
        (
            CLEAVE | {"powers": [AT_EIGHT]},
            "physical attack +3, enhance magic 1 at magic 8|physical attack +3, if 8 magic: enhance 1 magic",
        ),
        (CLEAVE | {"gain": {"atk": 2}, "lasts": "next turn"}, "physical attack +3, +2 atk next turn"),
        (
            {"kind": "block", "blocks": ["physical", "magic"], "gain": {"defend": 2}},
            "blocks physical and magic, def 2|block phys/magic and 2 defence|"
            "block, blocks physical, blocks magic, defend 2",
        ),
        (
            {"kind": "boost", "gain": {"atk": 4}, "lasts": "round"},
            "boost, atk 4, round|+4 atk for the round|boost attack +4 this round",
        ),
        ({"kind": "boost", "heal": 5}, "heals 5|boost, heal 5 damage"),
        (
            {"kind": "weapon", "hands": 2, "bonuses": {"physical": 9}},
            "weapon, 2 hands, physical 9|two-handed weapon P9",
        ),
    ],
)
def test_figures_are_read_as_people_copy_them(card, spellings):
    for spelling in spellings.split("|"):
        assert definition(spelling) == card, spelling


@pytest.mark.parametrize(
    "figures",
    [
        "physical 3",
        "physical attack +3, +2",
        "magic attack, physical attack",
        "magic attack, enhance 2",
        "magic attack, first strike and enhance magic 1 at magic 8",
        "boost, atk 4, sparkly",
        "physical attack +3 if the target has armor",
        "blocks magic and target gets atk -2 next turn",
        "magic attack, target gets atk -2",
        "magic attack, ignores 2 magic defend",
        "magic attack, recoil 2 and heal 1 if it hits",
        "magic attack, recoil 2, if it hits",
        "magic attack, deals 3 damage",
        "magic attack, on hit: poison 2, target discards 1",
    ],
)
def test_figures_that_leave_a_doubt_are_refused(figures):
    with pytest.raises(Refused):
        definition(figures)


HALF_DEALT = {"count": "damage dealt", "every": 2}
POISON = {"damage": 2, "each_turn": True}


@pytest.mark.parametrize(
    ("power", "spellings"),
    [
        ({"hits_all": True}, "hits all opponents|against every opponent"),
        ({"ignores": {"defend": 2}}, "ignores 2 defend|pierces 2|ignoring 2 points of defence"),
        ({"ignores": {"cards": "armor"}}, "ignores armor cards"),
        (
            {"when": "hit", "heal": 1, "per": HALF_DEALT},
            "heal half the damage dealt|heals for half of the damage dealt",
        ),
        (POISON, "poison 2 a turn|poison 2|2 damage each turn"),
        (POISON | {"turns": 3}, "poison 2 a turn for 3 turns|poison 2, for 3 turns"),
        (POISON | {"when": "hit"}, "on hit: poison 2|if it deals damage, poison 2|poison 2 if it hits"),
        ({"discard_from": {"hand": 1}, "to": "target"}, "target discards 1|your opponent discards a card"),
        ({"damage": 2, "to": "self"}, "recoil 2|2 recoil|you take 2 damage"),
        (
            {"disarm": "weapon", "lasts": "next turn"},
            "disarms next turn|disarm the target's weapon, next turn",
        ),
        (
            {"gain": {"atk": -2}, "to": "target", "lasts": "round"},
            "target gets atk -2 this round|target loses 2 atk, round|-2 atk to the target for the round",
        ),
        ({"bars": "attack", "to": "target", "lasts": "next turn"}, "target can't attack next turn"),
        (
            {"if": {"target": {"has": "armor"}}, "gain": {"atk": 2}, "lasts": "attack"},
            "+2 if the target has armor|if your opponent wears armor, +2|+2 vs armor",
        ),
        (
            {"if": {"target": {"damage": {"at_least": 20}}}, "multiplies": 2},
            "double damage if the target has 20 or more damage",
        ),
    ],
)
def test_common_powers_are_read(power, spellings):
    for spelling in spellings.split("|"):
        assert definition(f"physical attack +3, {spelling}") == CLEAVE | {"powers": [power]}, spelling


def test_armor_may_be_the_card_or_the_bonus():
    with pytest.raises(Ambiguous):
        definition("magic attack, ignores armor")
