"""Asking `calc` in this process, for the tables of typed lines."""

from functools import cache

from referee.cli.questions import calculator
from referee.core.text.words import Question


@cache
def _calculator(game):
    return calculator(game, None, None, None)


def question(line):
    """One sentence, or `ATTACKER | TARGET | PLAY | REPLY`."""
    if "|" not in line:
        return Question([line])
    attacker, target, play, reply = ([part] if part.strip() else [] for part in f"{line}||".split("|")[:4])
    return Question(play, attacker, target, reply)


def ask(game, line):
    """The verdict, or the odds."""
    return _calculator(game).answer(question(line)).result
