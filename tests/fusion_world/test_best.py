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
    monkeypatch.setattr("referee.games.fusion_world.search.BUDGET", 6)
    bo = {"hand": ["4x FS04-07", "4x FS04-08", "4x FS04-09", "4x FS04-16"], "energy": {"yellow": 4}}
    found = best("Bo", {"battle": [{"id": "giant", "power": 100000}]}, bo, attack("giant"))
    assert not found.verdict.outcome["hit"]
    assert any("stopped" in note for note in found.notes)


def test_combos_that_shrink_the_hand_are_the_weakest_that_do():
    # 20000 + 15000 once the hand is down to 7, and two combos of 5000, against 45000.
    ann = {"leader": "FS02-01", "battle": ["FS02-07"], "hand": ["4x FS02-08", "5x FS02-05"]}
    battle = attack("FS02-07", defense=[combo("FS04-08")] * 3)
    assert best("Ann", ann, {}, battle).lines[0].spends == ["FS02-08"] * 2


def test_skills_are_tried_in_every_order():
    snipe = {
        "when": "battle",
        "do": {"choose": {"whose": "opponent", "max_power": 25000, "up_to": 1}, "do": "ko"},
    }
    cards = {"Snipe": {"kind": "extra", "cost": 0, "skills": [snipe]}}
    battle = attack("FS01-13", offense=[combo("FS01-10")] * 5)
    found = best("Bo", ANN, {"hand": ["Snipe", "FS01-15"]}, battle, cards=cards)
    assert found.lines[0].spends == ["FS01-15", "Snipe", "1 energy"]


def test_two_skills_may_add_up_to_remove_a_supporter():
    aura = {"when": "permanent", "do": {"on": "leader", "power": 40000}}
    ann = {"battle": [{"id": "aura", "power": 10000, "skills": [aura]}]}
    found = best("Bo", ann, {"hand": ["2x FS01-15"]}, attack())
    assert found.verdict.outcome["power"] == {"attacker": 15000, "target": 45000}


def test_a_card_is_kept_back_for_a_discard():
    discard = {"choose": {"from": "hand", "count": 1}, "to": "drop"}
    skill = {"when": "battle", "pay": discard, "do": {"on": "fighter", "power": 15000, "for": "battle"}}
    cards = {"Guard": {"kind": "extra", "cost": 0, "skills": [skill]}}
    found = best(
        "Bo", ANN, {"hand": ["Guard", "FS04-07"], "battle": ["FS04-10"]}, attack("FS01-13"), cards=cards
    )
    assert found.lines[0].spends == ["Guard", "another card", "FS04-10"]


def test_a_large_hand_is_searched_to_the_end_in_few_trials():
    # 15000 + 4 x 20000 + 4 x 15000 + 4 x 10000 is the fewest cards over 190000.
    bo = {
        "hand": ["4x FS04-07", "4x FS04-08", "4x FS04-09", "4x FS04-16"],
        "energy": {"yellow": 4},
        "battle": ["FS04-05", "FS04-06", "FS04-10"],
    }
    found = best("Bo", {"battle": [{"id": "giant", "power": 190000}]}, bo, attack("giant"))
    assert found.lines[0].facts["cards"] == 12
    assert found.searched < 100
    assert not any("stopped" in note for note in found.notes)
