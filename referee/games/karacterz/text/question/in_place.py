"""`compare "fireball with magic 9 vs padded" --or "rock barrage"`: the fighters stay for the other play."""

import re

from referee.core.text.english import words
from referee.core.text.errors import Refused
from referee.core.text.words import ATTACKER, Data, Read

_OF_A_PLAY = words("a an the then and full half magic agility physical attack block play cast use")


def in_place(other: Read, first: Read) -> Data:
    has_fighters = _plays(first) and not _is_only_a_play(first)
    if not (has_fighters and _is_only_a_play(other)) or _plays(other) == _plays(first):
        return other.board
    if any(card not in _held(first) for card in _held(other)):
        raise Refused(f'say what the attacker has for "{other.typed}", or give the attacker with -a')
    (turn,) = first.board["turn"]
    return first.board | {
        "title": "",
        "cards": first.board.get("cards", {}) | other.board.get("cards", {}),
        "turn": [turn | {"play": turn["play"] | {ATTACKER: _plays(other)}}],
    }


def _plays(read: Read) -> list[Data]:
    plays: list[Data] = read.board.get("turn", [{}])[0].get("play", {}).get(ATTACKER, [])
    return plays


def _held(read: Read) -> list[object]:
    held: list[object] = read.board["players"][ATTACKER].get("equipped", [])
    return held


def _is_only_a_play(read: Read) -> bool:
    named = _words(" ".join(str(play.get("card", "")) for play in _plays(read)))
    return bool(_plays(read)) and _words(read.typed) <= named | _OF_A_PLAY


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]+", text.lower()))
