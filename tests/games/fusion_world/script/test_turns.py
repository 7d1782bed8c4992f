"""Turns in several tables, adjustments, and the words for cards."""

from pathlib import Path

import pytest

import referee
from referee.core.boards.board import rule_on
from referee.core.boards.saving import board_toml, next_board
from tests.games.fusion_world.table import (
    attack,
    board,
    combo,
    error,
    fouls,
    play,
    powers,
    put,
    rested,
    use,
    verdict,
)
from tests.helpers import rule

CLOSER = {"name": "Closer", "power": 5000, "skills": [{"when": "end-of-turn", "do": {"draw": 1}}]}
BOOST = {"effect": {"on": "leader", "power": 5000, "for": "turn"}}


def test_a_turn_that_continues_takes_its_end_phase_back():
    more = {"player": "Ann", "continues": True, "action": [attack()]}
    found = verdict({"hand": 0, "battle": [CLOSER]}, {}, BOOST, then=[more])
    # The End Phase draws one card, and the Leader's attack another.
    assert [turn.outcome["hand"]["Ann"] for turn in found.turns] == [1, 1 + 1]
    assert powers(found.outcome)[0] == 15000 + 5000
    assert "no turn of Bo's" in error({}, {}, then=[{"continues": True}])
    assert "no turn of Ann's" in error({}, {}, turn={"continues": True})


def test_an_unfinished_turn_ends_when_the_other_player_begins():
    ann, open_turn = {"hand": 0, "battle": [CLOSER]}, {"unfinished": True}
    then = [{"player": "Ann", "action": [attack()], **open_turn}, {"player": "Bo"}]
    found = verdict(ann, {}, BOOST, turn=open_turn, then=then)
    assert [turn.outcome["hand"]["Ann"] for turn in found.turns] == [0, 1, 1 + 1]
    assert powers(found.outcome)[0] == 15000 + 5000
    assert "has had its Charge Phase" in error(
        {}, {}, turn=open_turn, then=[{"player": "Ann", "charge": "?"}]
    )


def saved(text):
    loaded = referee.loads(text)
    return next_board(loaded, rule_on(loaded)[1], Path())


def test_saving_finishes_a_turn():
    ann = {"hand": 0, "battle": [CLOSER]}
    assert saved(board(ann, {}, BOOST, turn={"unfinished": True})) == saved(board(ann, {}, BOOST))


def test_a_lasting_rule_and_a_shield_survive_saving():
    lasts = {"for": "through-opponents-next-turn"}
    ban = {"each": {"whose": "opponent", "max_cost": 2}, "later": True, "cannot": "attack", **lasts}
    shield = {"on": "you", "cannot": "take-damage", "once": True, **lasts}
    text = saved(board({}, {"battle": ["FS01-08"]}, {"effect": [ban, shield]}))

    def resumed(*actions):
        return rule(text + board_toml({"turn": [{"player": "Bo", "action": list(actions)}]})).outcome

    assert resumed(put("FS01-10"), attack("FS01-10"))["fouls"] == ["attack"]
    assert resumed(attack("FS01-08"), attack())["life"]["Ann"] == 8 - 0 - 1


def test_adjustments_come_before_the_actions_or_among_them():
    change = {"life": -2, "hand": 1, "deck": -3, "energy": 1, "markers": 2, "because": "a wish"}
    ann = {"hand": 2, "deck": 10, "energy": {"red": 1}}
    found = verdict(ann, {}, turn={"adjust": {"Ann": change}})
    keys = ("life", "hand", "deck", "energy", "markers")
    assert [found.outcome[key]["Ann"] for key in keys] == [8 - 2, 2 + 1, 10 - 3, 1 + 1, 2]
    assert "a wish" in found.turns[0].steps[0].title
    assert powers(play({}, {}, attack(), turn={"adjust": {"Ann": {"power": 5000}}}))[0] == 15000 + 5000
    assert powers(play({}, {}, attack(defense=[{"adjust": {"Bo": {"power": 5000}}}])))[1] == 15000 + 5000
    assert play({}, {}, {"adjust": {"Bo": {"life": -8}}})["lost_by"] == {"Bo": "life"}


def test_an_adjusted_card_is_kod_like_any_other():
    bo = {"hand": 0, "battle": ["FS04-02", "FS04-07", rested("FS04-08")]}
    outcome = play({}, bo, {"adjust": {"Bo": {"ko": "FS04-02", "rest": "FS04-07", "ready": "FS04-08"}}})
    assert (outcome["battle"]["Bo"], outcome["rested"]["Bo"]) == (["FS04-07", "FS04-08"], ["FS04-07"])
    assert outcome["hand"]["Bo"] == 1  # Its When KO'd skill draws.


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": 1}, "hand = 5"),
        ({"life": -9}, "cannot lose 9"),
        ({}, "say what changes"),
        ({"ko": "leader"}, "Leader"),
    ],
)
def test_an_adjustment_that_cannot_be_made_is_refused(change, message):
    assert message in error({}, {}, {"adjust": {"Bo": change}})


def test_twins_that_differ_are_numbered():
    bo = {"battle": [rested("FS04-08"), "FS04-08"]}
    assert "FS04-08#1 is Bo's in Active Mode" in error({}, bo, use("FS01-16", "FS04-08"))
    assert play({}, bo, use("FS01-16", "FS04-08#2"))["rested"]["Bo"] == []
    assert fouls({}, bo, use("FS01-16", "FS04-08#3")) == ["choice"]


def test_the_outcome_tells_of_every_area():
    ann = {"hand": ["FS01-10", "?"], "drop": 1, "deck": ["FS01-07", "2x ?"], "rested_energy": {"red": 2}}
    outcome = play(ann, {}, attack(offense=[combo("FS01-10")]))
    keys = ("hand", "hand_cards", "drop", "drop_size", "deck", "deck_cards", "total_energy", "leader_rested")
    assert [outcome[key]["Ann"] for key in keys] == [2, ["FS01-07"], ["FS01-10"], 2, 2, [], 2, True]
    assert play({"deck": 1}, {}, attack())["lost_by"] == {"Ann": "deck"}


def test_keys_that_can_do_nothing_are_named():
    card = {"card": "FS01-10", "used": True, "effects": [{"free": True}]}
    found = verdict({"battle": [card]}, {}, attack(order=["leader"]), stated={"FS01-08": "none"})
    assert len(found.setup[0].lines) == 3
    assert any(line.source == "the order leader" for step in found.turns[0].steps for line in step.lines)


def test_combo_power_that_a_card_in_play_was_given_counts():
    ann = {"battle": [{"card": "FS01-10", "effects": [{"combo": 5000}]}]}
    assert powers(play(ann, {}, attack(offense=[combo("FS01-10", "battle")])))[0] == 15000 + 10000 + 5000


def test_paying_more_than_a_cost_is_a_foul():
    assert fouls({"energy": {"red": 3}}, {}, put("FS01-10", pay={"red": 2})) == ["cost"]
