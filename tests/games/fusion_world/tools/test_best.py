"""`referee best`."""

import json
from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.core.analysis.best import Request
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.search import CutShort
from referee.core.errors import BoardError
from referee.games import tools_of
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine.moves import Attack
from tests.games.fusion_world.table import BROLY, attack, board, combo, play, powers
from tests.games.fusion_world.tools.brute_force import can_turn_battle, loaded, main_phase, small_players
from tests.games.fusion_world.tools.invented import invented
from tests.helpers import run

ANN = {"battle": ["FS01-13"]}
COMBO = {"FS04-03": 0, "FS04-07": 5000, "FS04-08": 10000, "FS04-14": 10000, "FS04-09": 20000}


def best(player, *args, **keys):
    loaded = referee.loads(board(*args, **keys))
    return tools_of(loaded.game).best(loaded, Request(player))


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


def test_a_search_that_runs_out_claims_nothing(monkeypatch):
    monkeypatch.setattr("referee.games.fusion_world.tools.best.battle_answers.SECONDS", 1e-9)
    bo = {"hand": ["4x FS04-07", "4x FS04-08", "4x FS04-09", "4x FS01-15"], "energy": {"red": 4}}
    found = best("Bo", {"battle": ["FS01-13", {"id": "giant", "power": 900000}]}, bo, attack("giant"))
    assert found.summary.startswith("No way was found")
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
    assert found.verdict.outcome["power"]["attacker"] == 55000 - 40000


def test_a_card_is_kept_back_for_a_discard():
    discard = {"choose": {"from": "hand", "count": 1}, "to": "drop"}
    skill = {"when": "battle", "pay": discard, "do": {"on": "fighter", "power": 15000, "for": "battle"}}
    cards = {"Guard": {"kind": "extra", "cost": 0, "skills": [skill]}}
    found = best(
        "Bo", ANN, {"hand": ["Guard", "FS04-07"], "battle": ["FS04-10"]}, attack("FS01-13"), cards=cards
    )
    assert found.lines[0].spends == ["FS04-07", "FS04-10", "Guard"]


def test_a_large_hand_is_searched_to_the_end():
    # 15000 + 4 x 20000 + 4 x 15000 + 4 x 10000 is the fewest cards over 190000.
    bo = {
        "hand": ["4x FS04-07", "4x FS04-08", "4x FS04-09", "4x FS04-16"],
        "energy": {"yellow": 4},
        "battle": ["FS04-05", "FS04-06", "FS04-10"],
    }
    found = best("Bo", {"battle": [{"id": "giant", "power": 190000}]}, bo, attack("giant"))
    assert found.lines[0].facts["cards"] == 12
    assert not any("stopped" in note for note in found.notes)


def extra(*effects, **skill):
    return {"kind": "extra", "cost": 0, "skills": [{"when": "battle", "do": list(effects), **skill}]}


def fetch(area, to="hand", **wanted):
    return {"choose": {"from": area, "up_to": 1, **wanted}, "to": to}


def holds(bo, cards):
    """The cheapest line with which Bo's 15000 holds against 30000, once it is seen to hold."""
    lines = best("Bo", ANN, bo, attack("FS01-13"), cards=cards).lines
    if lines:
        assert not play(ANN, bo, attack("FS01-13", **lines[0].play), cards=cards)["hit"]
    return lines[0].spends if lines else None


def test_an_optional_cost_is_paid_only_if_it_is_needed():
    def cards(printed, **cost):
        return {"Ace": {"combo": printed, "skills": [{"when": "combo", "do": {"combo": 15000}, **cost}]}}

    bo = {"hand": ["Ace", "FS04-03"], "energy": {"yellow": 1}}
    assert holds(bo, cards(5000, energy=1)) == ["Ace", "1 energy"]
    assert holds(bo, cards(20000, energy=1)) == ["Ace"]
    assert holds(bo, cards(5000, energy=2)) is None
    discard = {"choose": {"from": "hand", "count": 1}, "to": "drop"}
    assert holds(bo, cards(5000, pay=discard)) == ["Ace", "FS04-03"]


def test_a_card_is_fetched_and_then_used():
    pile = ["FS04-07", "FS04-08", "FS04-09", "FS04-03"]
    for area in ("drop", "deck"):
        assert holds({"hand": ["Call"], area: pile}, {"Call": extra(fetch(area))}) == ["Call"]
    assert holds({"hand": ["Call"], "deck": pile}, {"Call": extra(fetch("deck", top=2))}) is None
    bo = {"hand": ["Call", "FS04-07"], "drop": ["FS04-16"]}
    assert holds(bo, {"Call": extra(fetch("drop"))}) == ["Call", "FS04-07", "1 energy"]
    bo = {"hand": ["Call"], "drop": ["FS04-08", "FS04-14"]}
    for to in ("hand", "battle"):
        assert holds(bo, {"Call": extra(fetch("drop", to, up_to=2, kind="battle"))}) == ["Call"]


def test_no_card_is_fetched_twice_though_an_unknown_one_could_be_its_twin():
    bo = {"hand": ["2x Call"], "drop": ["FS04-08", "3x ?"]}
    assert holds(bo, {"Call": extra(fetch("drop", kind="battle"))}) is None


def test_a_card_is_played_from_the_hand_for_its_skill():
    # FS03-10's On Play KOs the attacker.
    bo = {"hand": ["Call", "FS03-10"]}
    assert holds(bo, {"Call": extra(fetch("hand", "battle"))}) == ["Call", "FS03-10"]


def test_a_card_is_readied_and_then_comboed():
    bo = {"hand": ["Rouse", "FS04-08"], "battle": [{"card": "FS04-14", "rested": True}]}
    cards = {"Rouse": extra({"choose": {"up_to": 1}, "do": "ready"})}
    assert holds(bo, cards) == ["FS04-08", "FS04-14", "Rouse"]


def test_a_cost_that_needs_a_certain_card_names_it():
    cost = {"choose": {"from": "hand", "min_cost": 4, "count": 1}, "to": "drop"}
    cards = {"Guard": extra({"on": "fighter", "power": 10000, "for": "battle"}, pay=cost)}
    bo = {"hand": ["Guard", "FS04-06", "FS04-03", "FS04-07"]}
    assert sorted(holds(bo, cards)) == ["FS04-03", "FS04-06", "Guard"]


def test_optional_life_is_taken_to_awaken():
    tap = extra({"take": 1, "from": "life", "to": "hand", "optional": True})
    found = best("Bo", {}, {"life": 5, "hand": ["Tap"]}, attack(), cards={"Tap": tap})
    assert found.lines[0].play == {"defense": [{"use": "Tap", "choose": ["life"]}, {"awaken": True}]}
    assert found.verdict.outcome["power"] == {"attacker": 15000, "target": 20000}


def test_the_attacker_allows_for_the_best_known_reply():
    # 15000 against 15000 + 20000 for a Super Combo takes two combos of 10000.
    ann, bo = {"hand": ["3x FS01-10"]}, {"hand": ["FS04-09"]}
    line = best("Ann", ann, bo, attack()).lines[0]
    assert (line.spends, line.facts["reply"]) == (["FS01-10"] * 2, [combo("FS04-09")])
    assert powers(play(ann, bo, attack(**line.play, defense=line.facts["reply"]))) == (35000, 35000)


def test_a_reply_that_always_holds_is_told():
    found = best("Ann", {"hand": ["FS01-10"]}, {"hand": ["FS04-09"]}, attack())
    assert found.summary.startswith("Bo can hold against every line")
    assert found.lines[0].result.startswith("Wins if Bo does nothing")


def test_a_written_defense_is_the_reply():
    bo = {"hand": ["FS04-09", "FS04-07"]}
    found = best("Ann", {"hand": ["3x FS01-10"]}, bo, attack(defense=[combo("FS04-07")]))
    assert found.lines[0].spends == ["FS01-10"]


def test_no_way_says_what_was_not_tried():
    found = best(
        "Bo",
        ANN,
        {"hand": 1, "battle": [{"power": 5000, "combo": 0, "keywords": "blocker"}]},
        attack("FS01-13"),
    )
    assert found.summary.startswith(
        "There is no way for Bo to hold this battle with the known cards without a block."
    )


def test_a_permanent_skill_sees_combo_power_in_the_damage_step():
    # 20000 + 10000 switches on another 20000, against 15000 + 30000.
    surge = {"when": "permanent", "if": {"this": {"min_power": 30000}}, "do": {"power": 20000}}
    ann = {"hand": ["FS01-10"], "battle": [{"id": "hero", "power": 20000, "skills": [surge]}]}
    found = best("Ann", ann, {}, attack("hero", defense=[combo("FS04-08")] * 3))
    assert found.lines[0].facts["power"] == {"attacker": 50000, "target": 45000}


@pytest.mark.parametrize("player", ["Ann", "Bo"])
@pytest.mark.parametrize(
    "deal", [lambda seed: (small_players(seed, hand=3), {}), invented], ids=["shipped", "invented"]
)
def test_it_agrees_with_brute_force(player, deal):
    compared = 0
    for seed in range(40):
        players, cards = deal(seed)
        board = loaded(players, attack(players["Ann"]["battle"][0]["card"]), cards=cards)
        with suppress(CutShort, BoardError, FoulPlay, referee.InputError):
            table = main_phase(board)
            ann, bo = table.position.players.values()
            attacker = next(each for each in ann.battle if each.key == board.spec.turn[0].action[0].attack)
            can = can_turn_battle(GAME.apply(table, Attack(attacker, bo.leader)), player, 1500)
            found = tools_of(GAME).best(board, Request(player))
            assert found.summary.startswith(player) == can, seed
            assert not can or found.verdict.outcome.get("power") == found.lines[0].facts.get("power"), seed
            compared += 1
    assert compared >= 20


def after(player, *args, **keys):
    loaded = referee.loads(board(*args, **keys))
    return tools_of(GAME).best(loaded, Request(player, next_turn=True))


def test_next_holds_an_attack_that_is_still_open():
    found = after("Bo", {}, {"hand": ["FS04-07"]}, attack(), turn={"unfinished": True})
    assert found.lines[0].play == {"defense": [combo("FS04-07")]}


def test_next_ranks_a_block_among_the_ways_to_hold():
    # 25000 attacks. The Leader's 15000 needs over 10000 more, and the Blocker's 20000 over 5000.
    wall = {"id": "wall", "power": 20000, "combo": 0, "keywords": "blocker"}
    ann, bo = {"battle": [{"id": "hero", "power": 25000}]}, {"hand": ["FS04-08", "FS04-07"], "battle": [wall]}
    found = after("Bo", ann, bo, attack("hero"), turn={"unfinished": True})
    assert [line.play for line in found.lines] == [
        {"blocker": "wall", "defense": [combo("FS04-08")]},
        {"defense": [combo("FS04-08"), combo("FS04-07")]},
        {"blocker": "wall", "defense": []},
    ]
    assert found.lines[0].typed == ["Bo blocks with wall", "Bo combos FS04-08 from hand"]
    assert powers(found.verdict.outcome) == (25000, 30000)
    assert all(play(ann, bo, attack("hero", **line.play))["life"]["Bo"] == 8 for line in found.lines)


def test_next_gives_up_a_blocker_to_save_the_last_life():
    bo = {"life": 1, "hand": [], "battle": [{"id": "wall", "power": 5000, "combo": 0, "keywords": "blocker"}]}
    found = after("Bo", ANN, bo, attack("FS01-13"), turn={"unfinished": True})
    assert found.lines[0].result == "The Blocker takes the hit"
    assert (found.verdict.outcome["life"]["Bo"], found.verdict.outcome["battle"]["Bo"]) == (1, [])


def test_a_block_that_needs_more_of_the_board_is_left_out_and_named():
    bo = {"hand": ["FS04-09"], "battle": ["FB05-042"]}  # Its skill counts the Drop, which is not given.
    found = after("Bo", ANN, bo, attack("FS01-13"), turn={"unfinished": True})
    assert found.lines[0].play == {"defense": [combo("FS04-09")]}
    assert any(note.startswith("Left out a line: the skill of FB05-042") for note in found.notes)


def test_a_blockers_skill_may_remove_the_attacker():
    # Cooler KOs a card of cost 2 or less as he blocks.
    ann, bo = {"battle": [{"id": "hero", "cost": 2, "power": 90000}]}, {"hand": [], "battle": ["FB01-113"]}
    line = after("Bo", ann, bo, attack("hero"), turn={"unfinished": True}).lines[0]
    assert (line.spends, line.typed) == ([], ["Bo blocks with FB01-113 choosing hero"])
    assert play(ann, bo, attack("hero", **line.play))["battle"] == {"Ann": [], "Bo": ["FB01-113"]}


def test_a_blockers_pick_is_not_taken_by_the_attackers_skill():
    rest = {"when": "attacking", "do": {"choose": {"up_to": 1}, "do": "rest"}}
    ann = {"battle": [{"id": "hero", "cost": 2, "power": 90000, "skills": [rest]}]}
    found = after("Bo", ann, {"hand": [], "battle": ["FB01-113"]}, attack("hero"), turn={"unfinished": True})
    assert (found.lines[0].play["choose"], found.verdict.outcome["battle"]["Ann"]) == (["none", "hero"], [])


def test_a_card_that_is_not_ko_d_in_battle_takes_the_hit_for_nothing():
    bo = {"hand": ["2x FS04-09"], "battle": ["FB05-009"]}
    line = after("Bo", ANN, bo, attack("FS01-13"), turn={"unfinished": True}).lines[0]
    assert (line.play["blocker"], line.spends) == ("FB05-009", [])
    bo["battle"] = [{"card": "FB05-009", "rested": True}]
    line = after("Bo", ANN, bo, attack("FS01-13", "FB05-009"), turn={"unfinished": True}).lines[0]
    assert (line.result, line.spends) == ("The hit does no harm", [])


@pytest.mark.parametrize(
    "blocker", [{"card": "FS04-05", "id": "z2"}, {"power": 20000, "keywords": "blocker"}]
)
def test_the_prompt_takes_the_lines_for_a_card_that_only_the_board_names(blocker):
    text = board(
        ANN, {"life": 1, "hand": [], "battle": [blocker]}, attack("FS01-13"), turn={"unfinished": True}
    )
    (line,) = tools_of(GAME).best(referee.loads(text), Request("Bo", next_turn=True)).lines
    assert (
        referee.position(referee.loads(text.replace("life = 1", "life = 2")))
        .play(*line.typed)
        .outcome["life"]["Bo"]
        == 2
    )


@pytest.mark.parametrize("player", ["Ann", "Bo"])
def test_there_is_no_battle_to_search_once_the_attacker_has_decked_out(player):
    found = best(player, {"hand": [], "deck": 1}, {"hand": []}, attack())  # The Leader draws as it attacks.
    assert (found.lines, found.verdict.outcome["winners"]) == ([], ["Bo"])


def test_next_offers_no_block_once_the_attacker_has_comboed():
    bo = {"hand": [], "battle": [{"id": "wall", "power": 90000, "combo": 0, "keywords": "blocker"}]}
    found = after("Bo", ANN, bo, attack("FS01-13", offense=[combo("FS01-10")]), turn={"unfinished": True})
    assert not found.lines


def test_next_goes_on_with_the_players_own_turn_or_starts_their_next():
    ann, bo = ANN | {"hand": []}, {"hand": []}
    line = after("Ann", ann, bo, attack()).lines[0]
    assert line.turns == [
        {"player": "Ann", "continues": True, "action": [attack("FS01-13")], "unfinished": True}
    ]
    assert after("Bo", {}, bo, attack()).verdict.outcome["life"] == {"Ann": 8 - 1, "Bo": 8 - 1}


@pytest.mark.parametrize("player", ["Ann", "Bo"])
@pytest.mark.parametrize("next_turn", [False, True])
@pytest.mark.parametrize("unfinished", [False, True])
def test_there_is_no_advice_after_a_concession(player, next_turn, unfinished):
    turn = {"concedes": "Bo", "unfinished": unfinished}
    conceded = referee.loads(board(ANN, {"hand": ["FS04-09"]}, attack("FS01-13"), turn=turn))
    found = tools_of(conceded.game).best(conceded, Request(player, next_turn=next_turn))
    assert not found.lines
    assert "Bo concedes." in found.summary


ASLEEP = {"leader": {"card": "FS04-01", "awakened": False}, "life": 1, "hand": []}
"""It awakens to 20000, and draws a card."""


def attacks(ann, bo, attacker="FS01-13", **request):
    loaded = referee.loads(board(ANN | {"hand": []} | ann, bo, attack(attacker)))
    return tools_of(GAME).best(loaded, Request("Ann", **request))


def test_an_unknown_card_that_the_defender_draws_is_a_combo():
    # 30000 ties with 20000 + 10000, and needs 5000 more against 20000 + 15000.
    found = attacks({}, ASLEEP)
    assert found.summary == "Ann wins with no move."
    assert found.lines[0].facts["reply"] == [{"awaken": True}, {"combo": "?", "power": 10000}]
    assert found.notes == ["An unknown card that Bo draws in the battle counts as 10000 combo power."]
    assert powers(play(ANN, ASLEEP, attack("FS01-13", defense=found.lines[0].facts["reply"]))) == (30000,) * 2
    assert attacks({}, ASLEEP, unknown_combo=15000).summary.startswith("Bo can hold against every line")
    assert attacks({"hand": ["FS01-03"]}, ASLEEP, unknown_combo=15000).lines[0].spends == ["FS01-03"]


@pytest.mark.parametrize("hand", [[], 3, None])
def test_a_drawn_card_counts_however_the_hand_is_given(hand):
    # 20000 needs one combo of 10000 against 20000 + 10000.
    ann = {"battle": ["FS01-07"], "hand": ["3x FS01-10"]}
    found = attacks(ann, ASLEEP | {"hand": hand}, "FS01-07")
    assert found.lines[0].spends == ["FS01-10"]
    assert ("against Bo's known cards" in found.summary) == (hand != [])


@pytest.mark.parametrize(("top", "spends"), [("FS04-03", []), ("FS04-09", ["FS01-10"])])
def test_a_known_card_that_the_defender_draws_is_itself(top, spends):
    # 30000 against 20000 + 0, and against 20000 + 20000 for a Super Combo.
    found = attacks({"hand": ["FS01-10"]}, ASLEEP | {"deck": [top, "9x ?"]})
    assert (found.lines[0].spends, found.notes) == (spends, [])


def test_unknown_cards_in_the_hand_count_once_their_power_is_given():
    # 30000 against 15000 + 3 * 10000.
    ann, bo = {"hand": ["3x FS01-10"]}, {"hand": 3}
    assert attacks(ann, bo).summary == "Ann wins with no move against Bo's known cards."
    found = attacks(ann, bo, unknown_combo=10000)
    assert (found.lines[0].spends, "known cards" in found.summary) == (["FS01-10"] * 2, False)


def test_an_unknown_combo_that_changes_nothing_is_told():
    loaded = referee.loads(board({}, {"hand": []}, attack()))
    assert "changes nothing" in tools_of(GAME).best(loaded, Request("Bo", unknown_combo=5000)).notes[0]
