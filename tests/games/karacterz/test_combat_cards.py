"""The combat cards that the rulebook reveals, and those that it only names."""

import pytest

from tests.games.karacterz.boards import at, board, card, cases, has, legal, result, turn
from tests.helpers import refusal, rule

EIGHTS = has(magic=8, agility=8, physical=8)
NIMBLE = has(agility=9)
TACTICS = card("Offensive Tactics", choose="first strike")
UNKNOWN = [
    "Tornado",
    "Healing Potion",
    "Defensive Tactics",
    "Focus",
    "Penetrating Attack",
    "Sweeping Strike",
    "Spinning Jump Kick",
]


@cases(
    {
        "Practiced Strike": (board(EIGHTS, "Practiced Strike"), (0, 10)),
        "Rapid Strikes repeats once": (board(EIGHTS, "Rapid Strikes", turn(), turn()), (0, 18)),
        "the repeat may be written": (board(EIGHTS, "Rapid Strikes", "Rapid Strikes", turn()), (0, 18)),
        "the repeat takes the action": (board(EIGHTS, "Rapid Strikes", "Zap"), "follow-up"),
        "the repeat can be blocked": (
            board(EIGHTS, "Rapid Strikes", turn(None, "Full Agility Block")),
            (0, 9),
        ),
        "the repeat keeps its target": (board(EIGHTS, at("Cy", "Rapid Strikes"), turn(), cy={}), (0, 0, 18)),
        "the repeat takes an added power": (  # 9, then 9 + 5
            board(
                has("Magic Stat", agility=8),
                "Rapid Strikes",
                turn(card("Rapid Strikes", with_="Magic Stat"), "Jab"),
            ),
            (0, 23),
        ),
        "the repeat keeps the round open": (board(EIGHTS, "Rapid Strikes", turn(new_round=True)), "round"),
        "Rock Barrage": (board(EIGHTS, "Rock Barrage"), (0, 10)),
        "Rock Barrage's Atk is for one turn": (
            board(EIGHTS, "Rock Barrage", "Jab", "Jab"),
            (0, 29),
        ),  # 10, 11, 8
        "Rock Barrage twice": (board(EIGHTS, "Rock Barrage", "Rock Barrage", "Jab"), (0, 34)),  # 10, 13, 11
        "Rock Barrage outlasts the round": (
            board(EIGHTS, "Rock Barrage", turn("Jab", new_round=True)),
            (0, 21),
        ),
        "Rock Barrage not in its own turn": (  # 2, then (1 + 1) / 2
            board(has("Physical Stat", physical=1), ["Rock Barrage", "Physical Stat"]),
            (0, 3),
        ),
        "Fireball at 8": (board(EIGHTS, "Fireball"), (0, 9)),
        "Fireball at 7": (board(has(magic=7, atk=3), "Fireball"), (0, 10)),
        "Fireball at 7 once Magic Stat is paid": (
            board(has("Magic Stat", magic=7), turn(card("Fireball", with_="Magic Stat"), "Jab")),
            (0, 12),
        ),
        "Fireball's Combo": (  # 1, then (2 + 1 + 1) / 2
            board(has("Physical Stat", magic=1, physical=2), ["Fireball", "Physical Stat"]),
            (0, 3),
        ),
        "Fireball's Combo is for its turn": (  # 1; 1, then (2 + 1) / 2
            board(has("Physical Stat", magic=1, physical=2), "Fireball", ["Zap", "Physical Stat"]),
            (0, 3),
        ),
        "Enhancement Spell": (
            board(has(), "Enhancement Spell", "Zap", "Jab", turn("Zap", new_round=True)),
            (0, 8),
        ),
        "two Enhancement Spells": (board(has(), "Enhancement Spell", "Enhancement Spell", "Zap"), (0, 8)),
        "Offensive Tactics": (board(EIGHTS, TACTICS, *[turn("Zap", "Full Magic Block")] * 2), (0, 16)),
        "Offensive Tactics ends with the round": (
            board(EIGHTS, TACTICS, turn("Zap", "Full Magic Block", new_round=True)),
            (0, 0),
        ),
        "Offensive Tactics in force": (
            board(EIGHTS | {"in_force": [TACTICS]}, turn("Zap", "Full Magic Block")),
            (0, 8),
        ),
    }
)
def test_attacks_and_boosts(text, expected):
    assert result(text) == expected


@cases(
    {
        "Dodge blocks Agility": (board(NIMBLE, turn("Dodge", "Jab"), bo=EIGHTS), (0, 0)),
        "Dodge defends Magic": (board(NIMBLE, turn("Dodge", "Zap"), bo=EIGHTS), (3, 0)),
        "Dodge defends Physical": (board(NIMBLE, turn("Dodge", "Bash"), bo=EIGHTS), (3, 0)),
        "Dodge is for one turn": (board(NIMBLE, "Dodge", turn(None, "Bash"), bo=EIGHTS), (8, 0)),
        "Shield blocks Magic, with no answer": (
            board(has(), turn("Elemental Shield", "Zap"), bo=EIGHTS),
            (0, 0),
        ),
        "Shield answers Agility": (board(has(), turn("Elemental Shield", "Jab"), bo=EIGHTS), (8, 5)),
        "Shield answers Physical, less defence": (
            board(has(atk=3), turn("Elemental Shield", "Bash"), bo=has(defend=1, magic_defend=2)),
            (0, 2),
        ),
        "Shield is late for First Strike": (
            board(has(), turn("Elemental Shield", "Jab"), bo=has("Bow")),
            (6, 0),
        ),
        "Shield is for one turn": (board(has(), "Elemental Shield", turn(None, "Jab"), bo=EIGHTS), (8, 0)),
        "Shield answers each attacker": (
            board(has(), turn("Elemental Shield", at("Ann", "Jab"), at("Ann", "Bash")), cy={}),
            (0, 5, 5),
        ),
        "Shield ignores attacks on others": (
            board(has(), turn("Elemental Shield", at("Cy", "Jab")), cy={}),
            (0, 0, 0),
        ),
    }
)
def test_blocks(text, expected):
    assert result(text) == expected


def test_damage_that_is_no_attack_counts_as_dealt():
    assert legal(board(has(), turn("Elemental Shield", "Jab"), bo=EIGHTS))["dealt"] == {"Ann": 5, "Bo": 8}


def test_inferred_figures_are_marked_and_printed_ones_are_not():
    step = (
        rule(board(has(in_force=["Rock Barrage", "Enhancement Spell"]), "Practiced Strike")).turns[0].steps[0]
    )
    marks = {line.source: line.inferred for line in step.lines if line.amount}
    assert marks == {"Rock Barrage": True, "Enhancement Spell": False, "Practiced Strike": False}


@pytest.mark.parametrize("name", UNKNOWN)
def test_a_card_with_unknown_figures_can_be_held_and_paid_but_not_played(name):
    assert result(board(has(magic=3, hand=[name]), card("Full Magic Attack", discard=name))) == (0, 3)
    message = refusal(board(has(hand=[name]), name))
    assert "not known" in message
    assert "[cards." in message


@cases(
    {
        "Dodge below 9": (board(has(agility=8), turn("Dodge", "Jab")), "not known"),
        "the other tactic": (board(has(), TACTICS | {"choose": "other"}), "not known"),
        "no tactic": (board(has(), "Offensive Tactics"), 'choose = "first strike"'),
        "no type for a Full Attack": (board(has(), "Full Attack"), "choose = "),
        "no stat for Combat Mastery": (board(has("Combat Mastery"), "Zap"), "choose = "),
        "no stat for Independently Studied": (board(has("Independently Studied")), "choose = "),
        "no card for Duelist": (board(has("Duelist"), "Duelist"), "draws = "),
        "no card for Boost Mastery": (board(has("Boost Mastery"), "Boost Mastery"), "draws = "),
        "no weapon for Sorcerer": (
            board(has(card("Sorcerer", choose="agility"), "Sword", "Dagger")),
            "weapon = ",
        ),
        "no target": (board(has(), "Zap", cy={}), "target = "),
        "Magic Stat as an action": (board(has("Magic Stat"), ["Zap", "Magic Stat"]), "with = "),
    }
)
def test_what_is_not_known_is_asked_for(text, expected):
    assert expected in refusal(text)


def test_a_board_supplies_missing_figures():
    figures = {"Tornado": {"kind": "attack", "type": "magic", "plus": 3}}
    assert result(board(EIGHTS, "Tornado", cards=figures)) == (0, 11)
