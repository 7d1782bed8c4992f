"""Boards built from Python data."""

from fractions import Fraction

import tomli_w

import referee
from referee.core.analysis.odds import odds
from tests.helpers import rule

SLASH = {"name": "Slash", "cost": 1, "damage": 3}
PARRY = {"name": "Parry", "cost": 1, "shield": "block"}
RIPOSTE = {"name": "Riposte", "cost": 1, "shield": "counter", "damage": 2}


def ranger(**keys):
    return {"name": "Ranger", "health": 5, "speed": 4, "moves": [SLASH]} | keys


def guard(**keys):
    return {"name": "Guard", "health": 5, "speed": 6, "moves": [PARRY]} | keys


def mat(*characters, **keys):
    return {"characters": list(characters)} | keys


def swing(target="Guard", roll=1, **keys):
    return {"attack": "Ranger", "target": target} | ({"roll": roll} if roll else {}) | keys


def turn(*actions, player="Ann", **keys):
    return {"player": player, "action": list(actions)} | keys


def board(*actions, ann=None, bo=None, turns=None, number=None, **keys):
    players = {"Ann": mat(ranger()) if ann is None else ann, "Bo": mat(guard()) if bo is None else bo}
    if turns is None:
        turns = [turn(*actions) | ({"number": number} if number else {})] if actions else []
    return tomli_w.dumps({"game": "dead-world", "players": players, "turn": turns} | keys)


def result(*actions, **keys):
    return rule(board(*actions, **keys)).outcome


def fouls(*actions, **keys):
    return result(*actions, **keys)["fouls"]


def unchecked(*actions, **keys):
    return {each.rule.id for each in rule(board(*actions, **keys)).not_checked}


def chance(*actions, **keys) -> Fraction:
    return odds(referee.loads(board(*actions, **keys))).chance
