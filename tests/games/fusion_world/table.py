"""Boards for tests, written as data. Ann has the first turn."""

from referee.core.boards.saving import board_toml
from tests.helpers import refusal, rule

GOKU, VEGETA, BROLY, FRIEZA = "FS01-01", "FS02-01", "FS03-01", "FS04-01"


def board(ann, bo, *actions, then=(), turn=None, **top):
    """`then` has the later turns: each a list of actions, or a table."""
    players = {"Ann": {"leader": GOKU, "life": 8, **ann}, "Bo": {"leader": FRIEZA, "life": 8, **bo}}
    players = {name: {k: v for k, v in keys.items() if v is not None} for name, keys in players.items()}
    turns = [{"player": "Ann", "action": list(actions), **(turn or {})}]
    for later in then:
        player = "Bo" if len(turns) % 2 else "Ann"
        turns.append({"player": player, **(later if isinstance(later, dict) else {"action": later})})
    return board_toml({"game": "fusion-world", "players": players, "turn": turns, **top})


def verdict(*args, **keys):
    return rule(board(*args, **keys))


def play(*args, **keys):
    """The outcome of a board that must be legal."""
    found = verdict(*args, **keys)
    assert found.legal, found.summary
    return found.outcome


def fouls(*args, **keys):
    return verdict(*args, **keys).outcome["fouls"]


def error(*args, **keys):
    return refusal(board(*args, **keys))


def attack(attacker="leader", target="leader", **keys):
    return {"attack": attacker, "target": target, **keys}


def use(card, *picks, **keys):
    return {"use": card, "choose": list(picks), **keys}


def put(card, *picks, **keys):
    return {"play": card, "choose": list(picks), **keys}


def combo(card, origin=None):
    return {"combo": card, **({"from": origin} if origin else {})}


def rested(card, **keys):
    return {"card": card, "rested": True, **keys}


def awakened(card):
    return {"card": card, "awakened": True}


def powers(outcome):
    return outcome["power"]["attacker"], outcome["power"]["target"]


def not_counted(found):
    lines = (line for turn in found.turns for step in turn.steps for line in step.lines)
    return [f"{line.source}: {line.reason}" for line in lines if not line.counted]


def unchecked(found):
    return {(each.rule.id, each.needs) for each in found.not_checked}
