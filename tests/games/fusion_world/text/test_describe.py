"""A card in words."""

import copy

from pydantic import ValidationError

from referee.games.fusion_world import GAME
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.conditions import Condition
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Amount, Filter
from referee.games.fusion_world.schema.skills import Skill

RARE = {
    "kind": "battle",
    "skills": [
        {"when": "main", "do": [{"original_power": 20000, "for": "turn"}, {"rearrange": True}]},
        {
            "when": "main",
            "do": {"choose": {"name": "A", "trait": "B", "either": True, "count": 1}, "do": "ko"},
        },
        {"when": "attacking", "unread": "Something that no key can say."},
    ],
}
"""The keys that no shipped card has."""
DEFINITIONS = [RARE, *(entry.data for entry in GAME.shipped_cards.entries.values())]


def describe(data):
    return GAME.describe(FusionCard.model_validate(data))


def paths(value, path=()):
    """Where each key stands."""
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        if isinstance(key, str):
            yield (*path, key)
        yield from paths(child, (*path, key))


def without(data, path):
    table = data = copy.deepcopy(data)
    for key in path[:-1]:
        table = table[key]
    return data, table.pop(path[-1])


def test_a_leader():
    assert describe(GAME.shipped_cards.entries["fb03078"].data)[:5] == [
        "Yellow Leader, power 15000, Evil Wizard",
        "[When Attacking] draw 1",
        "[Awaken] if your life is 4 or less, draw 1; then flip",
        "Awakened: named Majin Buu, power 20000, Majin",
        "Awakened: [When Attacking] draw 1",
    ]


def test_the_definitions_use_every_key():
    used = {path[-1] for data in DEFINITIONS for path in paths(data)}
    models = (Skill, Effect, Condition, Filter, Amount)
    assert {field.alias or name for model in models for name, field in model.model_fields.items()} <= used


def test_no_key_is_left_out():
    """Wherever a key can stand, the description changes when it is taken away."""
    said, unsaid = set(), {}
    for data in DEFINITIONS:
        for path in paths(data):
            shape = tuple(key for key in path if isinstance(key, str))
            if shape in said or shape in (("name",), ("note",), ("source",)):
                continue
            shorter, value = without(data, path)
            try:
                changed = describe(shorter) != describe(data)
            except ValidationError:
                continue
            if changed:
                said.add(shape)
            elif value not in ("you", "battle"):  # A default that is spelt out.
                unsaid[shape] = data.get("name")
    assert unsaid == {}
