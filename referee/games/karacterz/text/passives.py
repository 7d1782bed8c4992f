"""`I hit with fireball` and `I am hit with fireball` differ by one word, which turns the sides round."""

from itertools import pairwise

from referee.games.karacterz.text.mentions import Mention

_BEING = ("has", "gets")
_SUBJECTS = ("I", "they", "attacker", "who")
_OBJECTS = ("me", "them", "they", "target")


def mark_passives(mentions: list[Mention]) -> None:
    """Turns each `hit` into `attacks` or `from`, and `got fireballed` into `takes fireball`."""
    for at, mention in enumerate(mentions):
        while "hit" in mention.before:
            _settle_hit(mention.before, is_players=at > 0 and mentions[at - 1].kind == "player")
    for mention, following in pairwise(mentions):
        if mention.kind == "attack" and _is_suffered(mention, following):
            mention.before = [role for role in mention.before if role not in _BEING] + ["takes"]
    for mention in mentions:
        mention.before = [role for role in mention.before if role != "gets"]


def _settle_hit(roles: list[str], is_players: bool) -> None:
    at = roles.index("hit")
    previous, following = roles[at - 1] if at else "", "".join(roles[at + 1 : at + 2])
    has_subject = previous in _SUBJECTS or (is_players and not previous)
    if following == "from" or (following == "with" and not has_subject):
        roles[at - (previous in _BEING) : at + 2] = ["from"]
    else:
        roles[at] = "attacks"


def _is_suffered(attack: Mention, following: Mention) -> bool:
    verb = "".join(attack.before[-1:])
    if not attack.typed.lower().endswith("ed") or following.before[:1] in ([each] for each in _OBJECTS):
        return verb == "gets" and following.follows("from")
    return verb in _BEING or following.before[:1] == ["from"]
