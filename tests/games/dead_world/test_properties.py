"""What must hold on any board."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.core.analysis.futures import futures
from referee.core.boards.board import rule_on
from referee.core.boards.saving import next_board
from referee.core.engine.dice import explore
from referee.core.errors import Missing
from referee.core.rules import Readings
from tests.games.dead_world.boards import board
from tests.games.dead_world.generated import load, random_board
from tests.helpers import rule

SEEDS = st.integers(0, 10**6)


def chances(weighed):
    found = Counter()
    for outcome, ways, out_of in weighed:
        found[json.dumps(outcome, sort_keys=True)] += Fraction(ways, out_of)
    return found


def with_roll(spec, key, face):
    """`spec` with the roll that an error's key points at."""
    turns = list(spec.turn)
    actions = list(turns[key[1]].action)
    action = actions[key[3]]
    update = {"roll": face}
    if "defend" in key:
        update = {"defend": action.defend.model_copy(update=update)}
    actions[key[3]] = action.model_copy(update=update)
    turns[key[1]] = turns[key[1]].model_copy(update={"action": actions})
    return spec.model_copy(update={"turn": turns})


def every_face(loaded, out_of=1):
    """Brute force: wherever `resolve` asks for a roll, try all six."""
    try:
        yield loaded.play().ledger.outcome, 1, out_of
    except Missing as error:
        assert error.kind == "roll"
        for face in range(1, 7):
            yield from every_face(loaded._replace(spec=with_roll(loaded.spec, error.key, face)), out_of * 6)


def merged(loaded):
    return chances(futures(loaded.game, loaded.spec, loaded.cards, Readings({})))


@settings(max_examples=20)
@given(SEEDS)
def test_odds_agree_with_every_face_through_resolve(seed):
    data = random_board(seed, turns=1, actions=2, rolled=False)
    del data["turn"][0]["action"][2:]
    loaded = load(data)
    assert merged(loaded) == chances(every_face(loaded))


@settings(max_examples=60)
@given(SEEDS)
def test_merging_states_changes_no_chance(seed):
    loaded = load(random_board(seed, turns=2, actions=2, rolled=False))
    runs = list(explore(lambda dice: loaded.play(dice=dice).ledger))
    assert merged(loaded) == chances((ledger.outcome, *weight) for ledger, *weight in runs)
    found = referee.odds(loaded)
    assert set(found.not_checked) == {each for ledger, *_ in runs for each in ledger.not_checked}
    assert set(found.fouls) == {each for ledger, *_ in runs for each in ledger.fouls}
    assert found.exercised == set().union(*(ledger.exercised for ledger, *_ in runs))


@settings(max_examples=60)
@given(SEEDS)
def test_saving_after_any_turn_and_playing_on_changes_nothing(seed):
    data = random_board(seed, turns=5, actions=1, rolled=True)
    straight = referee.resolve(load(data))
    for cut in range(len(straight.turns)):
        first = load(data | {"turn": data["turn"][:cut]})
        saved = tomli.loads(next_board(first, rule_on(first)[1], Path()))
        resumed = referee.resolve(load(saved | {"turn": data["turn"][cut:]}))
        assert [each.outcome for each in resumed.turns] == [each.outcome for each in straight.turns[cut:]]


def reordered(mat):
    characters = [each | {"attached": each["attached"][::-1]} for each in mat["characters"][::-1]]
    return dict(reversed((mat | {"characters": characters}).items()))


@settings(max_examples=30)
@given(SEEDS)
def test_seating_is_irrelevant_and_damage_comes_from_the_lines(seed):
    data = random_board(seed, turns=3, actions=2, rolled=True)
    verdict = referee.resolve(load(data))
    players = {name: reordered(mat) for name, mat in data["players"].items()}
    assert (
        referee.resolve(load(data | {"players": dict(reversed(players.items()))})).outcome == verdict.outcome
    )
    for turn in verdict.turns:
        hits = [step for step in turn.steps if step.title == "Hit lands"]
        assert turn.outcome["damage"] == sum(line.amount for s in hits for line in s.lines if line.counted)
        assert all(line.source for step in turn.steps for line in step.lines)


def test_a_saved_board_keeps_the_win_and_the_truce():
    for keys in (
        {"winner": "Bo"},
        {"skirmish": {"Ann": {"dice": 1, "roll": [6]}, "Bo": {"dice": 1, "roll": [1]}}},
        {"conditions": {"name": "Fog", "attacker_from": 5}, "last_turn": {"player": "Bo", "number": 2}},
    ):
        loaded = referee.loads(board(**keys))
        saved = next_board(loaded, rule_on(loaded)[1], Path())
        assert tomli.loads(saved).items() >= keys.items()
        assert rule(saved).outcome == referee.resolve(loaded).outcome
