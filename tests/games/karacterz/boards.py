"""Short ways to write a Karacterz board and to read its verdict. The players are Ann, Bo, Cy and Di."""

import pytest
import tomli_w

from tests.helpers import rule

NAMES = ("Ann", "Bo", "Cy", "Di")
STATS = ("magic", "agility", "physical")
BONUSES = (*STATS, "atk", "defend", *(f"{stat}_defend" for stat in STATS), "half", "full", "combo")

# Invented cards. A board defines those that it names.
PLAIN = {
    "Zap": {"kind": "attack", "type": "magic"},
    "Jab": {"kind": "attack", "type": "agility"},
    "Bash": {"kind": "attack", "type": "physical"},
    "Stick": {"kind": "weapon", "hands": 1},
    "Blank Core": {"kind": "core"},
}


class Turn(dict):
    pass


def keys(**given):
    """A table. Python's reserved words are written `with_`, `if_` and `from_`."""
    return {key.rstrip("_"): value for key, value in given.items()}


def card(name, **given):
    return keys(card=name, **given)


def at(target, name, **given):
    return card(name, target=target, **given)


def has(*equipped, **given):
    """A player. Keywords that name a bonus go into `bonuses`."""
    bonuses = {key: given.pop(key) for key in BONUSES if key in given}
    return {"equipped": list(equipped), "bonuses": bonuses, **given}


def whole(*equipped, **given):
    """A fighter to whom all of Phase 1 applies, with a Core that gives nothing."""
    return has("Blank Core", *equipped, **given)


def turn(*plays, **given):
    """Plays in seat order, with None for a player who does nothing."""
    return Turn(play={name: play for name, play in zip(NAMES, plays, strict=False) if play}, **given)


def board(ann, *turns, bo=None, cy=None, di=None, cards=None, **top):
    """A board as TOML. A bare play stands for a turn in which only Ann plays."""
    seats = zip(NAMES, (ann, bo or {}, cy, di), strict=True)
    data = {
        "game": "karacterz",
        "players": {name: player for name, player in seats if player is not None},
        "turn": [dict(each if isinstance(each, Turn) else turn(each)) for each in turns],
        **top,
    }
    text = repr((data, cards))
    data["cards"] = {name: figures for name, figures in PLAIN.items() if name in text} | (cards or {})
    return tomli_w.dumps(data)


def legal(text, **rulings):
    """The outcome of a board that must have no foul."""
    verdict = rule(text, **rulings)
    assert verdict.legal, verdict.summary
    return verdict.outcome


def piles(text, **rulings):
    """The Damage Piles, in seat order."""
    return tuple(legal(text, **rulings)["damage"].values())


def fouls(text, **rulings):
    return rule(text, **rulings).outcome["fouls"]


def result(text, **rulings):
    """The piles of a legal board, or else the one rule that was broken."""
    outcome = rule(text, **rulings).outcome
    return " ".join(outcome["fouls"]) or tuple(outcome["damage"].values())


def totals(text, name="Ann", **rulings):
    """The bonuses that are not zero."""
    bonuses = rule(text, **rulings).outcome["bonuses"][name]
    return {bonus: amount for bonus, amount in bonuses.items() if amount}


def unchecked(text):
    return {(each.rule.id, each.needs) for each in rule(text).not_checked}


def cases(table):
    """Parametrise a test of `text` and `expected` from {what is claimed: (board, expected)}."""
    return pytest.mark.parametrize(("text", "expected"), table.values(), ids=list(table))
