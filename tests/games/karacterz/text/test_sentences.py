"""However a question is put, it is read as it was meant or refused. It is never read as another."""

import random
from collections import Counter

from referee.core.errors import InputError
from referee.core.text.words import Question
from tests.games.karacterz.text.phrasings import ATTACKS, case
from tests.games.karacterz.text.test_questions import CALCULATOR


def held(player):
    cards = [
        each["card"] if type(each) is dict else each
        for key in player.keys() - {"bonuses", "acted"}
        for each in player[key]
    ]
    return sorted(cards + [f"{bonus} {amount}" for bonus, amount in player.get("bonuses", {}).items()])


def reading(line):
    board = CALCULATOR.read(Question([line]))
    plays = board.get("turn", [{}])[0].get("play", {})
    return [
        (held(player), [" ".join(map(str, play.values())) for play in plays.get(name, [])])
        for name, player in board["players"].items()
    ]


def is_as_meant(found, meant):
    """Where both attack, either may be called the attacker."""
    both_attack = any(name in attacks for name in meant[1][1] for attacks in ATTACKS.values())
    return found == meant or (both_attack and found == meant[::-1])


def test_nine_in_ten_are_read_and_none_is_misread():
    rng, results = random.Random(1), Counter()
    for _ in range(1000):
        line, meant = case(rng)
        try:
            assert is_as_meant(reading(line), meant), line
            results["read"] += 1
        except InputError:
            results["refused"] += 1
    assert results["read"] > 9 * results["refused"]
