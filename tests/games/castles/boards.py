"""Small ways to write Castles boards. Every card figure in these tests is invented."""

import tomli_w

import referee
from tests.helpers import ROOT, refusal, rule

EXAMPLES = ROOT / "examples" / "castles"
LIBRARY = EXAMPLES / "our-cards.toml"


def champion(attack, defence, health, **more):
    return {"attack": attack, "defence": defence, "health": health, **more}


def support(name, defence, health, **more):
    return {"name": name, "defence": defence, "health": health, **more}


def castle(defence, health, **more):
    return {"defence": defence, "health": health, **more}


def board(ann, bo, *turns, **top):
    """A board as TOML, with the example cards. With no turn given, it has one empty turn."""
    players = {"Ann": {"castle": castle(0, 20), **ann}, "Bo": {"castle": castle(0, 20), **bo}}
    data = {"game": "castles", "libraries": [str(LIBRARY)], "players": players, "turn": list(turns or [{}])}
    return tomli_w.dumps(data | top)


def outcome(*sides_and_turns, **top):
    return rule(board(*sides_and_turns, **top)).outcome


def fouls(*sides_and_turns, **top):
    return outcome(*sides_and_turns, **top)["fouls"]


def unchecked(*sides_and_turns, **top):
    return {(each.rule.id, each.needs) for each in rule(board(*sides_and_turns, **top)).not_checked}


def error(*sides_and_turns, **top):
    return refusal(board(*sides_and_turns, **top))


def plays(*actions, **more):
    """A turn in which Ann does these things."""
    return {"play": {"Ann": list(actions)}, **more}


def example(name, **rulings):
    return referee.resolve(referee.load(EXAMPLES / f"{name}.toml", rulings=rulings))
