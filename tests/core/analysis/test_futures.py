"""The walker's reuse of runs, and its limits."""

import time
from fractions import Fraction

import pytest

import referee
from referee.core import limits
from referee.core.engine.counts import Counts
from tests.games.dead_world.boards import board, guard, mat, ranger, swing, turn

PLAN = swing(roll=None)


def test_counts_note_how_far_each_could_differ_with_the_same_answers():
    counts = Counts()
    counts.values = {"health": 9, "damage": 0, "fixed": 4}
    leeway = counts.watch()
    counts.add("damage", 3)
    assert counts.exceeds("health", 3)
    counts.add("health", -3)
    assert not counts.copy().exceeds("health", 8)
    counts["fixed"] = 1
    assert counts["fixed"] == 1
    assert leeway == {"health": (9 - 4, 8 - 6)}


def test_healing_to_full_and_elimination_keep_the_odds_exact():
    medic = guard(health=4, max_health=5, moves=[{"name": "Patch", "heal": 2}])
    turns = [turn(PLAN), turn({"use": "Guard"}, player="Bo"), turn(PLAN)]
    found = referee.odds(referee.loads(board(bo=mat(medic), turns=turns)))
    hit, miss = Fraction(4, 6), Fraction(2, 6)
    assert {each.outcome["health"]["Bo"]["Guard"]: each.chance for each in found.results} == {
        4 - 3 + 2 - 3: hit * hit,
        4 - 3 + 2: hit * miss,
        5 - 3: miss * hit,
        5: miss * miss,
    }


def test_what_only_the_rarest_future_meets_is_listed():
    turns = [turn(*[PLAN] * 30), turn(swing("leader", None))]
    found = referee.odds(referee.loads(board(bo=mat(guard(health=30 * 3)), turns=turns)))
    assert "players.Bo.items" in [each.needs for each in found.not_checked]
    assert [foul.rule.id for foul in found.fouls] == ["leader-shielded"]


def duel_of_400_turns():
    blow = {"attack": "Guard", "target": "Ranger"}
    bo = mat(ranger(name="Guard", health=100_000))
    return board(ann=mat(ranger(health=100_000)), bo=bo, turns=[turn(PLAN), turn(blow, player="Bo")] * 200)


def thirty_targets(health):
    return board(*[swing(f"Guard {n + 1}", None) for n in range(30)], bo=mat(guard(health=health, copies=30)))


@pytest.mark.parametrize("text", [duel_of_400_turns(), thirty_targets(3), thirty_targets(9)], ids=range(3))
def test_too_much_is_refused_soon(text):
    loaded, start = referee.loads(text), time.process_time()
    with pytest.raises(referee.InputError, match="which is the limit"):
        referee.odds(loaded)
    assert time.process_time() - start < 5


def test_a_board_with_every_roll_is_never_too_much(monkeypatch):
    monkeypatch.setattr(limits, "WORK", 0)
    found = referee.odds(referee.loads(board(bo=mat(guard(health=200)), turns=[turn(swing())] * 50)))
    assert found.results[0].outcome["health"]["Bo"]["Guard"] == 200 - 50 * 3
