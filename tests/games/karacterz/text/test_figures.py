import pytest

from referee.core.text.errors import Refused
from referee.games.karacterz.text.figures import definition

CLEAVE = {"kind": "attack", "type": "physical", "plus": 3}
AT_EIGHT = {"if": {"at_least": {"magic": 8}}, "enhance": {"magic": 1}}


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        (
            CLEAVE,
            "physical attack +3|+3 phys attack|attack, physical, +3|physical attack, plus 3 damage|"
            "attack physical +3",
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
        "physical +3",
        "physical attack +3, +2",
        "magic attack, physical attack",
        "magic attack, enhance 2",
        "magic attack, first strike and enhance magic 1 at magic 8",
        "boost, atk 4, sparkly",
    ],
)
def test_figures_that_leave_a_doubt_are_refused(figures):
    with pytest.raises(Refused):
        definition(figures)
