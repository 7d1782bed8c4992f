"""Generated cards with powers. The schema sorts those that make sense from the rest."""

from pydantic import ValidationError

from referee.games.karacterz.schema.cards import Card
from tests.games.karacterz.boards import BONUSES, STATS

MOMENTS = [
    "always",
    "always",
    "automatic",
    "automatic",
    "hit",
    "blocked",
    "attacked",
    "stopped",
    "half block",
]


def _choices(rng):
    """A value for each key of a power."""
    stat, bonus = rng.choice(STATS), rng.choice([*STATS, *STATS, *BONUSES])
    conditions = [{"at_least": {stat: rng.randint(4, 9)}}] * 3 + [
        {"attack": stat},
        {"acted": True},
        {"after_block": True},
        {"every": 2},
        {"attack": stat, "at_least": {"magic": 7}},
    ]
    effects = [{"gain": {bonus: rng.randint(1, 3)}}] * 6 + [
        {"heal": 2},
        {"damage": {stat: 3}},
        {"enhance": {stat: 2}},
        {"first_strike": True},
        {"blocks": stat},
        {"attack": {"form": "half", "type": stat}, "limit": {"turn": 1}},
    ]
    extras = {
        "if": rng.choice(conditions),
        "per": rng.choice([{"stat": stat, "every": 3}, {"cards": {"kind": "mastery"}}]),
        "lasts": rng.choice(["round", "round", "next turn"]),
    }
    return rng.choice(effects) | {key: value for key, value in extras.items() if rng.random() < 0.5}


def _power(rng):
    when = rng.choice(MOMENTS)
    return _choices(rng) | ({} if when == "always" else {"when": when})


def generated(rng, kind):
    while True:
        card = {"kind": kind, "powers": [_power(rng) for _ in range(rng.randint(1, 2))]}
        card |= {"type": rng.choice(STATS)} if kind == "attack" else {}
        if is_valid(card):
            return card


def is_valid(card):
    try:
        Card.model_validate(card)
    except ValidationError:
        return False
    return True
