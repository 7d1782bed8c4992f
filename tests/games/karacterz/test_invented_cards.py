"""Thirty cards that were written as printed text before the vocabulary was, each with its arithmetic."""

from pathlib import Path

import pytest
import tomli

from tests.games.karacterz.boards import at, board, has, result, turn

CARDS = tomli.loads(Path(__file__).with_name("invented.toml").read_text(encoding="utf-8"))["cards"]
TENS = has(magic=10, agility=10, physical=10)
WAIT, NEW_ROUND = turn(), turn(new_round=True)
HALF = "Half Magic Attack"


def play(piles, *given, **more):
    return piles, given, more


PLAYS = {
    "Whirlwind": play((2, 10 - 1 - 2, 10 - 1), TENS, "Whirlwind", bo=has(defend=2), cy={}),
    "Warding Circle": play(
        (0, 0, 0, 0),
        has(),
        turn(at("Bo", "Warding Circle"), None, at("Ann", "Zap"), at("Bo", "Zap")),
        cy=TENS,
        di=TENS,
    ),
    "Sunder": play(
        (0, (10 + 1 - 3) + (10 - 3 + 2) + (10 - 3)), TENS, "Sunder", "Zap", NEW_ROUND, "Zap", bo=has(defend=3)
    ),
    # With their one card gone, both may take two Half actions.
    "Howling Gale": play(
        (4 * (10 // 2), 0, 0),
        has(),
        "Howling Gale",
        *[turn(None, at("Ann", HALF), at("Ann", HALF))] * 2,
        bo=has(magic=10, hand=1),
        cy=has(magic=10, hand=["Zap"]),
    ),
    "Shield Breaker": play((0, (10 + 1 + 3 - 1) + 10), TENS, "Shield Breaker", "Bash", bo=has("Rondache")),
    "Ignite": play((0, (10 + 1 - 1) + 2 * (3 - 1)), TENS, "Ignite", WAIT, WAIT, WAIT, bo=has(magic_defend=1)),
    "Blood Pact": play((4, 10 + 5), has(magic=10, defend=2), "Blood Pact", "Zap"),
    "Vampire Fang": play((5 - 1, 3), has("Vampire Fang", damage=5), "Jab", "Zap"),
    "Spiked Mail": play(((9 + 1) // 2, (10 - 1) + (10 - 1)), TENS, "Bash", "Zap", bo=has("Spiked Mail")),
    "Estoc": play(
        (0, (5 - 1) + (6 - 2 - 1)), has("Estoc", magic=6), "Jab", "Zap", bo=has("Padded Armor", "Rondache")
    ),
    "Execute": play((0, 9 + (10 + 1) + (10 + 1 + 5)), TENS, "Execute", "Execute", bo=has(damage=9)),
    "Cheap Shot": play(
        (0, 10, 10 + 4), TENS, at("Bo", "Cheap Shot"), at("Cy", "Cheap Shot"), bo=has(hand=1), cy=has(hand=0)
    ),
    "Second Wind": play((20 - 8 - 4, 15), has(damage=20), "Second Wind", "Second Wind", bo=has(damage=15)),
    "Earthquake": play((4 - 1, 4, 0), has(defend=1), "Earthquake", cy=has(physical_defend=5)),
    "Smoke Bomb": play(
        ((10 - 3) + (10 - 3) + 10, 0),
        has(),
        turn("Smoke Bomb", "Zap"),
        turn(None, "Zap"),
        turn(None, "Zap"),
        bo=TENS,
    ),
    "Feint": play((0, 10), TENS, turn("Feint", "Full Agility Block")),
    "Healing Hands": play(
        (9 - 2, 9, 9 - 5), has(damage=9), at("Cy", "Healing Hands"), bo=has(damage=9), cy=has(damage=9)
    ),
    "Cursed Blade": play((2 + 2, 6), has("Cursed Blade"), NEW_ROUND, "Bash", NEW_ROUND),
    "Riposte": play((0, 0 + 1 + (1 + 4)), has("Sword", physical=1), turn("Bash", "Riposte"), "Bash", "Bash"),
    "Witch Hunter": play(
        (0, 2 + 3, 2), has("Witch Hunter"), at("Bo", "Jab"), at("Cy", "Jab"), bo=has(magic=8), cy=has(magic=7)
    ),
    "Plague Cloud": play((0, 3, 3), has(), "Plague Cloud", WAIT, NEW_ROUND, WAIT, bo=has(defend=2), cy={}),
    "Desperate Gambit": play(
        (0, (10 + 7) + 2 * (10 // 2)), has(magic=10, hand=2), "Desperate Gambit", HALF, HALF
    ),
    "Assassin": play((0, 4), has("Assassin"), "Assassin", bo=has("Padded Armor")),
    "Shield Bash": play((0, 10 + 2 + 1), has("Padded Armor", "Rondache", physical=10), "Shield Bash"),
    "Soul Harvest": play(
        (9 - 2 * 2, 10 - 2, 10 - 2, 0), has(magic=10, damage=9), "Soul Harvest", cy={}, di=has(defend=8)
    ),
    "Frost Brand": play(
        (10 + (10 - 2) + 10, (8 + 2) + 2),
        has("Frost Brand", magic=8),
        turn("Zap", "Jab"),
        turn("Bash", "Jab"),
        turn(None, "Jab"),
        bo=TENS,
    ),
    "Opportunist": play(
        (0, (10 + 2) + 10),
        has("Opportunist", magic=10),
        turn("Zap", "Zap"),
        turn("Zap", "Full Agility Block"),
    ),
    "Crushing Blow": play(
        (0, (10 + 2) * 2 - 1, 10 + 2 - 2),
        TENS,
        at("Bo", "Crushing Blow"),
        at("Cy", "Crushing Blow"),
        bo=has("Rondache"),
        cy=has("Padded Armor"),
    ),
    "Lunge": play((10 - (3 - 2), 10 + 3), has(agility=10, defend=3), turn("Lunge", "Zap"), bo=TENS),
    "Martyr": play(
        (5 - 1 + 10 + 10, 0, 0),
        has("Martyr", damage=5),
        turn(at("Bo", "Martyr"), None, at("Bo", "Zap")),
        turn(None, None, at("Ann", "Zap")),
        cy=TENS,
    ),
}


def test_each_card_is_played():
    assert PLAYS.keys() == CARDS.keys()
    assert len(CARDS) == 30


@pytest.mark.parametrize("name", PLAYS)
def test_a_card_does_what_it_says(name):
    piles, given, more = PLAYS[name]
    assert result(board(*given, cards={name: CARDS[name]}, **more)) == piles
