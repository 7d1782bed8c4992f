"""Users' own cards, across the vocabulary of powers. In each table the card is called X."""

import pytest

from tests.games.karacterz.boards import at, board, card, cases, has, keys, result, turn, whole
from tests.helpers import refusal

FOURS = {"magic": 4, "agility": 4, "physical": 4}
PLAYER, WEARER = has(**FOURS), has("X", **FOURS)
BLOCKED = "Full Magic Block"


def attack(**given):
    return keys(kind="attack", type="magic", **given)


def boost(**given):
    return keys(kind="boost", **given)


def block(**given):
    return keys(kind="block", **given)


def gear(**given):
    return keys(kind="mastery", **given)


def using(figures, *turns, ann=None, bo=PLAYER, **top):
    """Both players have 4 of each stat, and Ann has X equipped unless it is a combat card."""
    ann = (PLAYER if figures["kind"] in ("attack", "block", "boost") else WEARER) | (ann or {})
    return board(ann, *turns, bo=bo, cards={"X": figures}, **top)


LANCE = attack(plus=2, first_strike=True, enhance={"magic": 1})
WALL = block(blocks=["physical", "agility"], gain={"magic_defend": 3})
CRY = boost(gain={"atk": 4}, lasts="round", heal=2)
EITHER = boost(options={"sword": {"gain": {"atk": 2}, "lasts": "round"}, "salve": {"heal": 3}})
HURT = {"damage": 9}


@cases(
    {
        "plus, First Strike and Enhance": (using(LANCE, turn("X", BLOCKED)), (0, 7)),
        "they are for that attack alone": (using(LANCE, "X", turn("Zap", BLOCKED)), (0, 7)),
        "a block of two types": (using(WALL, turn("X", "Jab"), turn("X", "Bash"), turn("X", "Zap")), (1, 0)),
        "a boost that heals once": (using(CRY, "X", "Zap", "Zap", ann=HURT), (7, 16)),
        "a boost in force does not heal again": (using(CRY, "Zap", ann=HURT | {"in_force": ["X"]}), (9, 8)),
        "a boost lasts a turn unless it says": (
            using(boost(gain={"defend": 3}), turn("X", "Zap"), turn(None, "Zap")),
            (5, 0),
        ),
        "next turn only": (
            using(boost(gain={"defend": 3}, lasts="next turn"), turn("X", "Zap"), *[turn(None, "Zap")] * 2),
            (9, 0),
        ),
        "a block for the round": (
            using(
                block(blocks="magic", lasts="round"),
                "X",
                turn(None, "Zap"),
                turn(None, "Zap", new_round=True),
            ),
            (4, 0),
        ),
        "an attack with a later bonus": (
            using(attack(first_strike=True, gain={"atk": 2}, lasts="next turn"), "X", turn("Zap", BLOCKED)),
            (0, 4),
        ),
        "unblockable": (using(attack(unblockable=True), turn("X", BLOCKED), bo=has(defend=1)), (0, 3)),
        "ignores defence": (using(attack(ignores_defend=True), "X", bo=has(defend=3)), (0, 4)),
        "but not blocks": (using(attack(ignores_defend=True), turn("X", BLOCKED)), (0, 0)),
        "Enhance for the round": (
            using(boost(enhance={"agility": 2}, lasts="round"), "X", "Zap", "Zap"),
            (0, 12),
        ),
        "a bonus for one type of attack": (
            using(boost(gain={"atk": 2}, if_={"attack": "magic"}, lasts="round"), "X", "Zap", "Jab"),
            (0, 10),
        ),
        "a chosen stat": (
            using(boost(gain_chosen=3, lasts="round"), card("X", choose="agility"), "Jab", "Zap"),
            (0, 11),
        ),
        "one option": (using(EITHER, card("X", choose="sword"), "Zap", ann=HURT), (9, 6)),
        "the other option": (using(EITHER, card("X", choose="salve"), "Zap", ann=HURT), (6, 4)),
        "damage that is no attack": (
            using(boost(damage={"magic": 3}), turn("X", BLOCKED), bo=has(defend=1)),
            (0, 2),
        ),
        "per stat": (using(attack(gain={"atk": 1}, per={"stat": "agility", "every": 3}), "X"), (0, 5)),
        "repeats": (using(attack(repeats=True), "X", turn(), turn()), (0, 8)),
        "draws": (using(boost(draw=1), "X", "Jab", ann={"hand": ["X"], "deck": ["Jab", "Zap"]}), (0, 4)),
        "draws only so many": (
            using(boost(draw=1), "X", "Zap", ann={"hand": ["X"], "deck": ["Jab", "Zap"]}),
            "hand",
        ),
        "a threshold that fails": (
            using(boost(heal=3, if_={"at_least": {"magic": 5}}), "X", ann=HURT),
            (9, 0),
        ),
        "figures written in the play": (board(PLAYER, attack(plus=3)), (0, 7)),
    }
)
def test_combat_cards(text, expected):
    assert result(text) == expected


CHAIN = attack(grants={"kind": "attack"})


@cases(
    {
        "grants an attack": (using(CHAIN, ["X", "Jab"]), (0, 9)),
        "grants one only": (using(CHAIN, ["X", "Jab", "Jab"]), "follow-up"),
        "each copy grants its own": (using(CHAIN, ["X", "X", "Jab"]), (0, 15)),  # 4, 5, 6
        "not when blocked": (using(CHAIN, turn(["X", "Jab"], BLOCKED)), "combo-broken"),
        "unless the card says so": (
            using(CHAIN | {"even_if_blocked": True}, turn(["X", "Jab"], BLOCKED)),
            (0, 5),
        ),
        "on another target": (using(CHAIN, [at("Bo", "X"), at("Cy", "Jab")], cy={}), (0, 4, 5)),
        "or on the same": (
            using(CHAIN | {"same_target": True}, [at("Bo", "X"), at("Cy", "Jab")], cy={}),
            "follow-up",
        ),
        "a boost grants an attack": (
            using(boost(gain={"atk": 2}, grants={"kind": "attack"}), ["X", "Jab"]),
            (0, 7),
        ),
        "a granted block is late for first actions": (
            using(attack(grants={"kind": "block"}), turn(["X", "Elemental Shield"], "Zap")),
            (4, 4),
        ),
        "on a hit": (using(attack(when="hit", heal=2), "X", ann=HURT), (7, 4)),
        "only on its own hit": (  # 4, then 4 + 1
            using(
                attack(powers=[{"when": "hit", "heal": 2}, {"grants": {"kind": "attack"}}]),
                ["X", "Jab"],
                ann=HURT,
            ),
            (7, 9),
        ),
        "no hit when blocked": (using(attack(when="hit", heal=2), turn("X", BLOCKED), ann=HURT), (9, 0)),
        "a hit gives a bonus next turn": (  # 4, 4 + 3
            using(attack(when="hit", gain={"atk": 3}, lasts="next turn"), "X", "Jab"),
            (0, 11),
        ),
        "a hit gives a bonus for the round, once": (  # 4, 5, 5
            using(attack(when="hit", gain={"atk": 1}, lasts="round"), "X", "Jab", "Jab"),
            (0, 14),
        ),
        "a block that stops an attack gives a bonus next turn": (
            using(
                block(
                    powers=[
                        {"blocks": "magic"},
                        {"when": "stopped", "gain": {"atk": 3}, "lasts": "next turn"},
                    ]
                ),
                turn("X", "Zap"),
                "Jab",
            ),
            (0, 7),
        ),
        "a block that strikes back": (  # (4 + 1) / 2
            using(
                block(
                    powers=[
                        {"blocks": "magic"},
                        {"when": "stopped", "attack": {"form": "half", "type": "magic"}},
                    ]
                ),
                turn("X", "Zap"),
            ),
            (0, 2),
        ),
        "when blocked": (using(attack(when="blocked", damage={"physical": 2}), turn("X", BLOCKED)), (0, 2)),
    }
)
def test_follow_ups_and_triggers_on_combat_cards(text, expected):
    assert result(text) == expected


SWING = {"form": "full", "type": "physical"}
ADDED = card("Zap", with_="X")
NEW_ROUND = turn(new_round=True)


@cases(
    {
        "a weapon": (using(keys(kind="weapon", hands=2, bonuses={"physical": 9}), "Bash"), (0, 13)),
        "standing Enhance": (
            using(gear(enhance={"magic": 2}, if_={"attack": "agility"}), "Jab", "Bash"),
            (0, 10),
        ),
        "a bonus for one form": (
            using(gear(gain={"atk": 3}, if_={"form": "full"}), "Full Magic Attack", "Zap"),
            (0, 11),
        ),
        "a threshold reached by a boost": (  # 4; 5 + 3
            using(gear(gain={"atk": 3}, if_={"at_least": {"magic": 5}}), "Zap", "Half Magic Boost", "Zap"),
            (0, 12),
        ),
        "unhalved": (using(gear(unhalved=True), "Half Magic Attack"), (0, 4)),
        "Activate twice a round": (
            using(gear(when="activate", attack=SWING, limit={"round": 2}), "X", "X"),
            (0, 8),
        ),
        "but not three times": (
            using(gear(when="activate", attack=SWING, limit={"round": 2}), "X", "X", "X"),
            "power-limit",
        ),
        "Activate, of a chosen type": (
            using(gear(when="activate", attack={"form": "half"}), card("X", choose="magic")),
            (0, 2),
        ),
        "Activate to heal": (using(gear(when="activate", heal=4, cost="this card"), "X", ann=HURT), (5, 0)),
        "Activate for damage": (using(gear(when="activate", damage={"magic": 3}), "X"), (0, 3)),
        "an attack that also defends for the turn": (
            using(gear(when="activate", attack=SWING, gain={"defend": 3}), turn("X", "Zap")),
            (1, 4),
        ),
        "an action meets blocks": (
            using(gear(when="action", attack=SWING), turn("X", "Full Physical Block")),
            (0, 0),
        ),
        "a follow-up": (using(gear(when="follow-up", attack=SWING, limit={"turn": 1}), ["Zap", "X"]), (0, 9)),
        "a follow-up's limit": (
            using(gear(when="follow-up", attack=SWING, limit={"turn": 1}), ["Zap", "X", "X"]),
            "power-limit",
        ),
        "added to an attack": (using(gear(when="with", gain={"atk": 2}), ADDED, "Zap"), (0, 10)),
        "added for a card": (
            using(
                gear(when="with", unblockable=True, cost="combat card"),
                turn(ADDED, BLOCKED),
                "Jab",
                ann={"hand": ["Zap", "Jab"]},
            ),
            "hand",
        ),
        "Automatic each round": (
            using(gear(when="automatic", heal=1), NEW_ROUND, NEW_ROUND, ann=HURT),
            (7, 0),
        ),
        "Automatic every third round": (
            using(gear(when="automatic", heal=1, if_={"every": 3}), *[NEW_ROUND] * 4, ann=HURT),
            (8, 0),
        ),
        "on each hit": (using(gear(when="hit", heal=1), "Zap", "Zap", ann=HURT), (7, 8)),
        "on one hit a round": (
            using(gear(when="hit", heal=1, limit={"round": 1}), "Zap", "Zap", ann=HURT),
            (8, 8),
        ),
        "a hit gives a bonus next turn": (
            using(gear(when="hit", gain={"atk": 1}, lasts="next turn"), "Zap", "Zap", "Zap"),
            (0, 14),
        ),
        "when attacked": (using(gear(when="attacked", damage={"physical": 2}), turn(None, "Zap")), (4, 2)),
        "when a block stops an attack": (
            using(gear(when="stopped", damage={"magic": 2}), turn(BLOCKED, "Zap")),
            (0, 2),
        ),
        "not when it stops none": (
            using(gear(when="stopped", damage={"magic": 2}), turn(BLOCKED, "Jab")),
            (4, 0),
        ),
        "one of two powers": (
            using(
                gear(powers=[{"when": "activate", "heal": 2}, {"when": "activate", "attack": SWING}]),
                card("X", power=2),
                card("X", power=1),
                ann=HURT,
            ),
            (7, 4),
        ),
        "negative defence adds damage": (using(gear(bonuses={"defend": -2}), turn(None, "Zap")), (6, 0)),
    }
)
def test_equipment(text, expected):
    assert result(text) == expected


@cases(
    {
        "a card that lowers a stat goes on last": (
            board(whole("Stick", "X", "Chain Mail", physical=7), cards={"X": gear(bonuses={"physical": -3})}),
            (0, 0),
        ),
        "needs a card": (
            board(whole("Stick", "X"), cards={"X": gear(needs={"any_card": "Bow"})}),
            "requirements",
        ),
        "carries": (
            board(has(card("X", attached=["Gi"])), cards={"X": gear(carries={"kind": "armor"})}),
            (0, 0),
        ),
    }
)
def test_requirements_and_attachments(text, expected):
    assert result(text) == expected


def test_a_definition_in_the_board_replaces_the_shipped_card_whole():
    assert result(board(has(magic=8), "Fireball", cards={"Fireball": attack()})) == (0, 8)


def test_a_cost_on_a_combat_card_is_refused():
    text = using(attack(cost="combat card", enhance={"magic": 5}), "X", ann={"hand": ["X"]})
    assert "cost" in refusal(text)


@pytest.mark.parametrize(
    ("figures", "named"),
    [
        ({"kind": "attack"}, "type"),
        ({"kind": "weapon"}, "hands"),
        ({"kind": "combat"}, "attack"),
        (attack(pluss=2), "plus"),
        (attack(bonuses={"atk": 1}), "gain"),
        (attack(when="activate", heal=1), "activate"),
        (attack(enhance={"fire": 1}), "fire"),
        (attack(limit={"round": 1}, heal=1), "limit"),
        (attack(when="hit", enhance={"magic": 3}), "enhance"),
        (attack(first_strike=True, lasts="round"), "lasts"),
        (boost(if_={"both_attack": True}, heal=3), "both_attack"),
        (gear(if_={"attack": "magic"}, gain={"defend": 3}), "magic_defend"),
        (gear(when="half block", if_={"both_attack": True}, gain={"atk": 1}), "both_attack"),
        (block(type="magic"), "blocks"),
        (boost(plus=2), "plus"),
        (boost(repeats=True), "repeats"),
        (boost(heal=1, lasts="game"), "lasts"),
        (boost(draw=1, per={"stat": "magic"}), "per"),
        (gear(heal=1), "when"),
        (gear(blocks="magic"), "when"),
        (gear(when="activate"), "effect"),
        (gear(gain={"atk": 1}, lasts="round"), "lasts"),
        (gear(gain={"atk": 1}, if_={"using": "Swrod"}), "Sword"),
    ],
)
def test_a_card_that_the_rules_would_pass_over_is_refused(figures, named):
    assert named in refusal(using(figures, "Zap"))
