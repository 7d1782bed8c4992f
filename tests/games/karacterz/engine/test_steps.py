"""What happens in one step happens at once, and nobody's name decides anything."""

import pytest

from tests.games.karacterz.boards import at, board, card, cases, has, keys, result, turn, unchecked
from tests.helpers import refusal

ZAP = {"kind": "attack", "type": "magic"}
HALF = {"form": "half", "type": "magic"}
CARDS = {
    "Aura": {"kind": "armor", "gain": {"defend": 1}, "per": {"stat": "magic"}},
    "Veil": keys(kind="armor", if_={"at_least": {"magic": 4}}, takes={"half": True}),
    "Hoard": {"kind": "armor", "gain": {"defend": 1}, "per": "hand"},
    "Surge": ZAP | {"gain": {"magic": 4}},
    "Study": ZAP | {"draw": 2},
    "Rage": {"kind": "class", "when": "attacked", "gain": {"magic": 2}},
    "Burn": {"kind": "origin", "when": "hit", "damage": 1, "per": {"stat": "magic"}},
    "Alert": {"kind": "class", "when": "hit", "draw": 2},
    "Throw": {"kind": "origin", "when": "hit", "damage": 1, "per": "hand"},
    "Parry": keys(kind="armor", if_={"target": {"has": "weapon"}}, takes={"at_most": 4}),
    "Shove": {"kind": "block", "blocks": "magic", "powers": [{"attack": HALF}]},
    "Counter": {"kind": "class", "when": "attacked", "attack": HALF},
    "Storm": ZAP | {"hits_all": True, "grants": "attack", "same_target": True},
    "Quake": ZAP | {"hits_all": True, "powers": [{"attack": HALF}]},
    "Guard": {"kind": "block", "guards": True},
    "Hush": {"kind": "boost", "bars": "boost", "lasts": "round"},
    "Mend": {"kind": "armor", "when": "attacked", "heal": 2},
    "Barbs": {"kind": "origin", "when": "attacked", "damage": 3},
    "Flash": ZAP | {"hits_all": True, "first_strike": True},
    "Blaze": ZAP | {"enhance": {"physical": 1}, "per": {"stat": "magic", "every": 4}},
}
TEN, TEAM = has(magic=10), [{"players": ["Ann", "Bo"], "target": "Cy"}]


def fight(*given, **more):
    named = repr((given, more))
    return board(*given, cards={name: each for name, each in CARDS.items() if name in named}, **more)


BURNS = has("Rage", "Burn", magic=6)


@cases(
    {
        "a defence that counts a stat": (fight(has("Aura"), turn("Surge", "Zap"), bo=TEN), (10, 4)),
        "or asks for one": (fight(has("Veil"), turn("Surge", "Zap"), bo=TEN), (10, 4)),
        "or counts the hand": (
            fight(has("Hoard", hand=2, deck=2), turn("Study", "Zap"), bo=TEN),
            (10 - 1, 0),
        ),
        "a trigger, for Ann": (fight(BURNS, turn("Zap", "Zap")), (0, 6 + 6)),
        "as for Bo": (fight(has(), turn("Zap", "Zap"), bo=BURNS), (6 + 6, 0)),
        "nor a trigger's draw": (fight(has("Alert", "Throw", magic=5, hand=2, deck=2), "Zap"), (0, 5 + 1)),
        "the next step does": (
            fight(has("Alert", "Throw", magic=5, hand=2, deck=2), "Zap", "Zap"),
            (0, (5 + 1) + (5 + 2)),
        ),
    }
)
def test_no_power_sees_what_another_does_in_its_step(text, expected):
    assert result(text) == expected


def team(ann, bo, cy, *plays):
    return fight(ann, turn(*plays, teams=TEAM), bo=bo, cy=cy)


@cases(
    {
        "a limit that Ann sets off": (
            team(has("Stick", magic=9), TEN, has("Parry"), "Zap", "Zap"),
            (0, 0, 4),
        ),
        "or Bo": (team(TEN, has("Stick", magic=9), has("Parry"), "Zap", "Zap"), (0, 0, 4)),
        "or neither": (team(TEN, TEN, has("Parry", "Stick"), "Zap", "Zap"), (0, 0, 10 + 10)),
        "it sets its target's power off once": (
            team(TEN, has(magic=4), has("Mend", damage=20), "Zap", "Zap"),
            (0, 0, 20 - 2 + (10 + 4)),
        ),
        "but one that strikes back reaches both": (
            team(TEN, has(magic=4), has("Barbs"), "Zap", "Zap"),
            (3, 3, 10 + 4),
        ),
        "an attack on all is a part of it, whomever it names": (
            team(TEN, TEN, has(), at("Bo", "Flash"), "Zap", "Full Magic Block"),
            (0, 10, 0),
        ),
        "it waits for the attack that follows a block": (
            team(has("Samurai", magic=2), has(magic=9), has(defend=4), ["Zap", "Bash"], "Shove"),
            (0, 0, 2 + (9 + 1) // 2 - 4),
        ),
        "but not for one aimed elsewhere": (
            team(has("Samurai", magic=2), has(magic=9), has(defend=4), ["Zap", "Bash"], at("Ann", "Shove")),
            "combo-broken",
        ),
        "a defence below zero counts once": (
            team(TEN, has("Buckler", agility=5, magic=5), has(defend=-2), "Jab", "Buckler", at("Bo", "Jab")),
            (0, 0, 0 + (5 + 1) // 2 + 2),
        ),
    }
)
def test_a_combined_attack_is_one_attack(text, expected):
    assert result(text) == expected


def counters(*targets):
    plays = ["Full Atk Boost", *(at(each, "Counter") for each in targets)]
    return fight(has("Counter", magic=5), turn(plays, at("Ann", "Zap"), at("Ann", "Zap")), cy=has())


@cases(
    {
        "anyone, after an attack on all": (
            fight(TEN, ["Storm", at("Cy", "Zap")], cy=has()),
            (0, 10, 10 + 11),
        ),
        "the one who was guarded": (
            fight(
                has("Samurai", magic=10),
                turn([at("Bo", "Zap"), at("Bo", "Bash")], None, at("Bo", "Guard")),
                cy=has(),
            ),
            (0, 0, 10 + (1 + 1)),
        ),
        "two that are set off": (counters("Bo", "Cy"), (0, (5 + 3 + 1) // 2, (5 + 3 + 2) // 2)),
        "come as listed": (counters("Cy", "Bo"), (0, (5 + 3 + 2) // 2, (5 + 3 + 1) // 2)),
        "and none is lost": (counters("Cy"), (0, (5 + 3 + 2) // 2, (5 + 3 + 1) // 2)),
        "from two cards too": (
            fight(
                has("Buckler", "Counter", magic=7, agility=2), turn(["Buckler", "Counter", "Buckler"], "Jab")
            ),
            (0, (7 + 1) // 2 + (2 + 2) // 2),
        ),
    }
)
def test_whom_a_follow_up_strikes(text, expected):
    assert result(text) == expected


@pytest.mark.parametrize("plays", [["Storm", "Zap"], "Quake", "Shove"])
def test_a_follow_up_with_no_target_to_keep_asks_for_one(plays):
    message = refusal(fight(TEN, plays, cy=has()))
    assert "target = " in message
    assert ("Zap" if "Zap" in plays else plays) in message


def test_a_card_that_is_drawn_against_a_bar_does_nothing_and_is_no_foul():
    plays = (turn(None, "Hush"), card("Duelist", draws="Enhancement Spell"), "Zap")
    assert result(fight(has("Duelist", magic=3), *plays)) == (0, 3)


def test_an_enhance_that_comes_to_nothing_meets_no_defence():
    assert result(fight(has(magic=3), "Blaze", bo=has(defend=-2))) == (0, 3 + 2)


def test_the_order_of_attacks_that_are_set_off_is_listed_as_not_checked_unless_given():
    need = ("combo", "turn[1].play.Ann")
    assert need in unchecked(counters())
    assert need not in unchecked(counters("Cy"))
