"""Every key and word of the skill vocabulary has an effect in the engine."""

import tomllib
from copy import deepcopy
from typing import Literal, get_args, get_origin

import pytest

import referee
from referee.core.boards.expectation import mismatches
from referee.core.boards.saving import board_toml
from referee.core.errors import BoardError
from referee.core.schema.model import Model
from referee.games.fusion_world.schema.conditions import Event
from referee.games.fusion_world.schema.effects import Change
from referee.games.fusion_world.schema.filters import Amount
from referee.games.fusion_world.schema.skills import Skill
from tests.games.fusion_world.engine.vocabulary_cases import ANN, BO, CARDS, CASES


def toml(text):
    return tomllib.loads(f"value = {text}")["value"]


def played(case, skills):
    """The outcome of a case with these skills, and what the case expects."""
    turns = [
        {"player": ("Ann", "Bo")[number % 2], "action": toml(f"[{actions}]")}
        for number, actions in enumerate(case.actions.split("|"))
    ]
    board = {
        "game": "fusion-world",
        "cards": CARDS | {"X": CARDS["X"] | {"skills": skills}},
        "players": {"Ann": ANN | case.ann, "Bo": BO | case.bo},
        "turn": turns,
        "expect": toml(f"{{{case.expect}}}"),
    }
    loaded = referee.loads(board_toml(board))
    return loaded.play().ledger.outcome, loaded.spec.expect


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.skills)
def test_case(case):
    outcome, expect = played(case, toml(f"[{case.skills}]"))
    assert mismatches(expect, outcome) == []


def inside(annotation):
    """The models and the sets of words that a field's type is made of."""
    if get_origin(annotation) is Literal or (isinstance(annotation, type) and issubclass(annotation, Model)):
        return [annotation]
    return [each for part in get_args(annotation) for each in inside(part)]


def fields(model):
    """Each key of a model, with the name of the model that declares it and what it holds."""
    for name, field in model.model_fields.items():
        owner = next(
            (base for base in (Event, Change) if name in base.model_fields and issubclass(model, base)), model
        )
        yield field.alias or name, owner.__name__, next(iter(inside(field.annotation)), None)


def vocabulary(model, seen):
    for key, owner, holds in fields(model):
        yield owner, key
        if get_origin(holds) is Literal:
            yield from ((get_args(holds), word) for word in get_args(holds))
        elif holds and holds not in seen:
            seen.add(holds)
            yield from vocabulary(holds, seen)


SWAPPED = object()
"""An amount must have a source, so it gets another."""
NOTHING = object()
"""An effect must do something, so its only change is swapped for a cut in black, which no card here has."""


def changes(value, model, path=(), above=()):
    """Each small change to a skill: the keys and the word that it puts to the test, where, and to what."""
    if isinstance(value, list) and all(isinstance(each, dict | list) for each in value):
        for index, each in enumerate(value):
            yield from changes(each, model, (*path, index), above)
        return
    known = {key: (owner, holds) for key, owner, holds in fields(model)}
    for key, given in value.items():
        (owner, holds), here = known[key], (*path, key)
        tested = {*above, (owner, key)}
        yield tested, here, None
        if owner in ("Change", "Effect"):
            yield tested | {(get_args(holds), given)} if isinstance(given, str) else tested, here, NOTHING
        if owner == "Amount":
            yield tested, here, SWAPPED
        if get_origin(holds) is Literal:
            words = get_args(holds)
            if isinstance(given, str):
                yield from ((tested | {(words, given)}, here, other) for other in words if other != given)
        elif holds:
            yield from changes(given, holds, here, tested)
        elif type(given) is int:
            yield tested, here, given + 1


def changed(skills, path, value):
    skills = holder = deepcopy(skills)
    for part in path[:-1]:
        holder = holder[part]
    if value is None:
        del holder[path[-1]]
    elif value is NOTHING:
        del holder[path[-1]]
        holder["cut"] = "B"
        if "next" not in holder and skills[0]["when"] != "permanent":
            holder["for"] = "turn"
    elif value is SWAPPED:
        del holder[path[-1]]
        holder["count"] = "life"
    else:
        holder[path[-1]] = value
    return skills


TESTED_ELSEWHERE = {
    # They only compare with what a card has printed.
    "red", "green", "yellow", "black", "field", "super-combo", "dragon-ball", "unlimited", "list",
    "every-name", "every-color",
    # The defaults, and what cannot be swapped for another word: their cases above hold them.
    "you", "permanent", "awaken", "all", "any_number",
    # See test_unread.py.
    "auto", "unread",
}  # fmt: skip


def test_changing_any_key_or_word_changes_some_outcome():
    for model in (Skill, Amount):
        model.model_rebuild(force=True)
    idle = {each for each in vocabulary(Skill, set()) if each[1] not in TESTED_ELSEWHERE}
    for case in CASES:
        skills = toml(f"[{case.skills}]")
        outcome, _ = played(case, skills)
        for tested, path, value in changes(skills, Skill):
            if tested & idle:
                try:
                    other, _ = played(case, changed(skills, path, value))
                except (referee.InputError, BoardError):
                    continue
                if other != outcome:
                    idle -= tested
    assert not idle
