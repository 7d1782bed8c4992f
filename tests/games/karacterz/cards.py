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
        {rng.choice(["acted", "after_block", "revealed_weapon", "both_attack"]): False},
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
        {"damage": 2, "limit": {rng.choice(["round", "game"]): 1}},
    ]
    extras = {
        "if": rng.choice(conditions),
        "per": rng.choice([{"stat": stat, "every": 3}, {"cards": {"kind": "mastery"}}]),
        "lasts": rng.choice(["round", "round", "next turn"]),
    }
    return rng.choice(effects) | {key: value for key, value in extras.items() if rng.random() < 0.5}


def _general(rng):
    """The same, from the parts that say whom, when and how much."""
    stat, bonus, gear = (
        rng.choice(STATS),
        rng.choice([*STATS, "atk", "defend"]),
        rng.choice(["weapon", "armor", "stat"]),
    )
    gains = [{"gain": {bonus: rng.choice([-2, -1, 1, 2])}}] * 4
    amounts = [{"damage": 2}, {"damage": {stat: 3}}, {"heal": 2}]
    effects = [
        *gains,
        *amounts,
        *(each | {"each_turn": True} for each in amounts),
        {"blocks": stat},
        {"guards": True},
        {"disarm": gear},
        {"bars": "attack"},
        {"cleanse": True},
        {"draw": 1},
        {"discard_from": {rng.choice(["hand", "deck"]): 1}},
        {"takes": rng.choice([{"half": True}, {"at_most": 4}])},
        {"ignores": rng.choice([{"defend": 1}, {"half": True}, {"cards": gear}])},
        {"hits_all": True},
        {"strikes": 2},
        {"multiplies": 2},
    ]
    fighter = rng.choice(
        [
            {"has": gear},
            {"lacks": gear},
            {"at_least": {stat: 6}},
            {"at_most": {stat: 6}},
            {"damage": {"at_least": 8}},
            {"hand": {"at_most": 3}},
            {"pile": rng.choice(["largest", "smallest", "larger", "smaller"])},
        ]
    )
    counted = rng.choice(
        [{"count": "damage dealt"}, {"count": "damage blocked"}, {"count": "damage"}, {"stat": stat}]
    )
    extras = {
        "to": (0.5, rng.choice(["self", "target", "ally", "opponents", "everyone", ["self", "ally"]])),
        "if": (
            0.4,
            rng.choice(
                [fighter, {"target": fighter}, {"target": {"revealed": "attack"}}, {"dealt": {"at_least": 5}}]
            ),
        ),
        "per": (
            0.3,
            counted | {"every": 4} | rng.choice([{}, {"of": "target"}, {"round_up": True}, {"at_most": 2}]),
        ),
        "lasts": (0.5, rng.choice(["round", "next turn", "game"])),
        "turns": (0.2, 2),
    }
    power = rng.choice(effects) | (rng.choice(effects) if rng.random() < 0.2 else {})
    return power | {key: value for key, (chance, value) in extras.items() if rng.random() < chance}


def _power(rng):
    when = rng.choice(MOMENTS)
    return rng.choice([_choices, _general, _general, _general])(rng) | (
        {} if when == "always" else {"when": when}
    )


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
