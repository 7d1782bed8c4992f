"""`referee best`."""

import json
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from tests.fusion_world.table import BROLY, attack, board, combo, play
from tests.helpers import run

ANN = {"battle": ["FS01-13"]}
COMBO = {"FS04-03": 0, "FS04-07": 5000, "FS04-08": 10000, "FS04-14": 10000, "FS04-09": 20000}


def best(player, *args, **keys):
    loaded = referee.loads(board(*args, **keys))
    return loaded.game.best(loaded, player)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(sorted(COMBO)), max_size=6), st.sampled_from([0, 1, 2]))
def test_the_defender_spends_as_few_cards_as_arithmetic_allows(hand, pushes):
    need = 30000 + 10000 * pushes - 15000
    sizes = (n for n in range(7) for cards in combinations(hand, n) if sum(map(COMBO.get, cards)) > need)
    found = best("Bo", ANN, {"hand": hand}, attack("FS01-13", offense=[combo("FS01-10")] * pushes))
    assert (len(found.lines[0].spends) if found.lines else None) == next(sizes, None)


def test_the_line_can_be_pasted():
    bo = {"hand": ["FS04-16", "FS04-07"], "energy": {"yellow": 1}}
    line = best("Bo", ANN, bo, attack("FS01-13")).lines[0]
    assert line.spends == ["FS04-07", "FS04-16", "1 energy"]
    assert not play(ANN, bo, attack("FS01-13", **line.play))["hit"]
    assert not best("Bo", ANN, bo | {"energy": {}}, attack("FS01-13")).lines


def test_a_skill_may_remove_the_attacker():
    battle = attack("FS01-02", offense=[combo("FS01-10")] * 4)
    found = best("Bo", {"battle": ["FS01-02"]}, {"hand": ["FS01-15"]}, battle)
    assert found.verdict.outcome["battle"]["Ann"] == []


def test_awakening_is_free_unless_it_loses_the_game():
    bo = {"leader": BROLY, "life": 2, "hand": ["FS03-05"]}
    assert best("Bo", {}, bo, attack()).lines[0].play == {"defense": [{"awaken": True}]}
    assert best("Bo", {}, bo | {"life": 1}, attack()).lines[0].spends == ["FS03-05"]


def test_cards_in_play_are_the_last_resort():
    bo = {"hand": ["2x FS04-07"], "battle": ["FS04-08"]}
    assert best("Bo", {"battle": ["FS01-07"]}, bo, attack("FS01-07")).lines[0].spends == ["FS04-07"] * 2
    assert best("Bo", ANN, bo, attack("FS01-13")).lines[0].spends == ["FS04-07", "FS04-07", "FS04-08"]


def test_the_attacker_needs_only_a_tie():
    text = board({"hand": ["FS01-10", "FS01-03"]}, {}, attack(defense=[combo("FS04-07")]))
    result = run("best", "-", "--player", "ann", "--format", "json", stdin=text)
    assert [line["spends"] for line in json.loads(result.stdout)["lines"]] == [["FS01-03"], ["FS01-10"]]


def test_it_needs_a_battle_and_a_hand():
    for text, message in ((board({}, {}), "no battle"), (board({}, {}, attack()), "hand = 5")):
        result = run("best", "-", "--player", "Bo", stdin=text)
        assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_search_that_runs_out_still_finds_a_line(monkeypatch):
    monkeypatch.setattr("referee.games.fusion_world.search.BUDGET", 100)
    bo = {"hand": ["4x FS04-07", "4x FS04-08", "4x FS04-09", "4x FS04-16"], "energy": {"yellow": 4}}
    found = best("Bo", {"battle": [{"id": "giant", "power": 190000}]}, bo, attack("giant"))
    assert not found.verdict.outcome["hit"]
    assert any("stopped" in note for note in found.notes)
