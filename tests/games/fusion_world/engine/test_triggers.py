"""The order of triggers, and events that happen at once."""

from itertools import permutations

from tests.games.fusion_world.table import attack, board, error, fouls, play, unchecked, use, verdict
from tests.helpers import rule

CARDS = {
    "Mourner": {"power": 10000, "skills": [{"when": "ko", "of": {"other": True}, "do": {"draw": 1}}]},
    "Sweep": {
        "kind": "extra",
        "cost": 0,
        "skills": [{"when": "main", "do": {"each": {"whose": "opponent", "max_power": 20000}, "do": "ko"}}],
    },
}


def test_cards_that_are_kod_at_once_trigger_a_watcher_once_in_any_order():
    for battle in permutations(["FS01-10", "Mourner", "FS01-07"]):
        found = verdict({}, {"hand": [], "battle": list(battle)}, use("Sweep"), cards=CARDS)
        (decided,) = found.rulings
        assert (found.outcome["hand"]["Bo"], decided.ruling.id) == (1, "leaving-together")
        assert decided.alternatives[0].outcome["hand"]["Bo"] == 0


def test_a_watcher_that_stays_needs_no_ruling():
    stays = {"card": "Mourner", "effects": [{"power": 20000}]}
    found = verdict({}, {"hand": [], "battle": [stays, "2x FS01-10"]}, use("Sweep"), cards=CARDS)
    assert (found.outcome["hand"]["Bo"], found.rulings) == (1, [])


def at_the_end(name, *effects):
    return {"name": name, "power": 5000, "skills": [{"when": "end-of-turn", "do": list(effects)}]}


DRAWER = at_the_end("Drawer", {"draw": 1})
MISER = at_the_end("Miser", {"if": {"count": "hand", "max": 0}, "damage": 1})


def test_an_order_that_is_not_given_is_a_ruling_and_not_that_of_the_list():
    for battle in ([DRAWER, MISER], [MISER, DRAWER]):
        found = verdict({"hand": [], "battle": battle}, {})
        (decided,) = found.rulings
        assert (found.outcome["life"]["Bo"], decided.alternatives[0].outcome["life"]["Bo"]) == (8, 7)
        ordered = verdict({"hand": [], "battle": battle}, {}, turn={"end": {"order": ["Miser"]}})
        assert (ordered.outcome["life"]["Bo"], ordered.rulings) == (7, [])


def test_picks_show_the_order_where_only_one_takes_them_all():
    rest = at_the_end("A", {"choose": {"whose": "opponent", "up_to": 1}, "do": "rest"})
    bounce = at_the_end("B", {"choose": {"up_to": 1}, "to": "hand"})
    outcome = play(
        {"battle": [rest, bounce]}, {"battle": ["FS04-07"]}, turn={"end": {"choose": ["B", "FS04-07"]}}
    )
    assert (outcome["battle"]["Ann"], outcome["rested"]["Bo"]) == (["A"], ["FS04-07"])


GAMBLER = {"power": 1, "skills": [{"when": "main", "if": {"count": "life", "max": 2}, "do": {"draw": 1}}]}


def test_a_board_may_still_forbid_a_skill_whose_condition_fails_and_is_told_so():
    keys = {"cards": {"Gambler": GAMBLER}}
    assert fouls({}, {}, use("Gambler"), **keys) == []
    found = verdict({}, {}, use("Gambler"), rulings={"activate-unmet-condition": "no"}, **keys)
    assert (found.outcome["fouls"], found.rulings) == (["condition"], [])
    assert "house rule" in found.setup[0].title
    assert rule(board({}, {}, use("Gambler"), **keys), activate_unmet_condition="yes").legal


def test_an_end_phase_that_cannot_be_judged_is_asked_about_only_if_play_goes_on():
    ann = {"battle": [MISER]}
    assert ("condition", "players.Ann.hand") in unchecked(verdict(ann, {}))
    assert "hand = 5" in error(ann, {}, then=[[attack()]])


def test_a_card_does_not_get_its_once_per_turn_skill_back_as_it_leaves():
    knock_out = {"choose": {"whose": "opponent", "count": 1}, "do": "ko"}

    def cards_drawn(second_victim, *effects):
        skill = {"when": "ko", "of": {}, "once": True, "do": [{"draw": 1}, *effects]}
        cards = {
            "Watcher": {"power": 5000, "skills": [skill]},
            "Shot": {"kind": "extra", "cost": 0, "skills": [{"when": "main", "do": knock_out}]},
            "Volley": {"kind": "extra", "cost": 0, "skills": [{"when": "main", "do": [knock_out] * 2}]},
        }
        shots = [use("Shot", "FS04-07"), use("Shot", "Watcher")]
        actions = shots if second_victim == "Watcher" else [use("Volley", "FS04-07", second_victim)]
        bo = {"hand": [], "battle": ["Watcher", "FS04-07", "FS04-08"]}
        return play({}, bo, *actions, cards=cards)["hand"]["Bo"]

    assert cards_drawn("Watcher") == 1
    assert cards_drawn("FS04-08", {"to": "drop"}) == 1
