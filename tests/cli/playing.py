"""Seated players for each game, and lines typed to them at the prompt."""

import referee
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.questions import Questions

SEATS = {
    "karacterz": [
        "seat Ann: physical 10, deck 8",
        "seat Bo: magic 7, deck 8",
        "seat Cy: magic 5, physical 3, deck 8",
    ],
    "fusion-world": ["seat Ann: FS01-01, life 5", "seat Bo: FS04-01, life 5"],
    "cards-and-dragons": ["seat Ann: d8+1", "seat Bo: d6"],
    "dead-world": ["seat Ann: Ranger health 6 speed 4 slash 3", "seat Bo: Guard health 9 speed 3 bite 2"],
    "castles": [
        "seat Ann: champion 8/2/9, castle 2/15",
        "seat Bo: castle 1/12",
        "card Ogre: 5/1/6",
        "card Imp: 1/0/2",
    ],
}
TURN = "ann practiced strike at cy; cy fireball at ann"
"""Cy takes 10 + 2, and Ann 5."""
FIGHT = "ann fights monster 9, rolls 4"


def played(game, *lines):
    """The board after these lines. One that starts with `?` answers a question, and `!` marks a failure."""
    left = [*SEATS[game], *lines]

    def answer(_):
        assert left and left[0].startswith("?"), "a question was asked"
        return left.pop(0)[1:]

    prompt = Prompt.opened("g.toml", game, None, None, Questions(answer))
    while left:
        line = left.pop(0)
        assert not line.startswith("?"), "no question was asked"
        assert bool(prompt.answer(line.removeprefix("!"))) == line.startswith("!"), line
    return referee.load("g.toml")


def outcome(game, *lines):
    return referee.resolve(played(game, *lines)).outcome
