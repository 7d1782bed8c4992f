from fractions import Fraction

import pytest

from tests.games.cards_and_dragons.boards import (
    alternatives,
    armed,
    duel,
    fight,
    fouls,
    odds,
    outcome,
    skipped,
    text,
    unchecked,
    verdict,
)
from tests.helpers import refusal

PAIR = {"Ann": armed(), "Bo": armed()}
TOP = {"Ann": armed(rank=3), "Bo": armed(rank=3)}
WIN, TIE, LOSS = (2, 1), (1, 1), (1, 2)
WON = duel("Bo", WIN, WIN)
EPIC = {"epic": {"health": 5}, "epic_rolls": {"Ann": [5]}}


@pytest.mark.parametrize(
    ("bouts", "rank"),
    [
        ([WIN, WIN], 2),
        ([WIN, TIE, LOSS, TIE, WIN], 2),
        ([WIN, LOSS, LOSS], 1),
        ([LOSS, LOSS, WIN, WIN, WIN], 1),
    ],
)
def test_two_bouts_win_and_only_the_challenger_can_rise(bouts, rank):
    assert outcome(PAIR, duel("Bo", *bouts))["rank"] == {"Ann": rank, "Bo": 1}


def test_an_unfinished_duel_names_the_bout():
    assert "the roll of Ann in bout 3 is missing" in refusal(text(PAIR, duel("Bo", WIN, TIE)))


def test_a_missing_bout_is_shown_as_the_key_to_retype():
    assert "Add:\nbouts = [{ Ann = [2], Bo = [1] }, { Ann = [1] }]" in refusal(text(PAIR, duel("Bo", WIN)))


def test_only_a_roll_that_matters_is_asked_for():
    half = {"duel": "Bo", "bouts": [{"Ann": [6]}]}
    assert "the roll of Bo in bout 1 is missing" in refusal(text(PAIR, half))
    stronger = PAIR | {"Ann": armed("d6+1")}
    assert "in bout 2 is missing" in refusal(text(stronger, half))
    assert outcome(stronger, half | {"bouts": [{"Ann": [6]}] * 2})["rank"]["Ann"] == 2


def test_a_duel_that_no_roll_can_change_needs_no_roll():
    assert outcome({"Ann": armed("d4+6"), "Bo": armed()}, duel("Bo"))["rank"]["Ann"] == 2


def test_a_duel_that_cannot_end_is_refused():
    assert "never end" in refusal(text({"Ann": {"weapons": []}, "Bo": {"weapons": []}}, duel("Bo")))


def test_a_bystander_cannot_roll():
    turn = {"duel": "Bo", "bouts": [{"Ann": [1], "Cy": [1]}]}
    assert "Cy is not in this duel" in refusal(text(PAIR | {"Cy": {}}, turn))


def test_spells_and_armor_add_nothing():
    players = {"Ann": armed(spells=[{"name": "Fury", "plus": 3}], armor={"plus": 2}), "Bo": armed()}
    ruled = verdict(players, duel("Bo", LOSS, LOSS))
    assert ruled.outcome["rank"]["Ann"] == 1
    assert skipped(ruled).keys() == {"Fury", "armor"}


@pytest.mark.parametrize(
    ("reading", "dealt"), [("all", 15), ("none", 6), ("critical-and-double", 13), ("flat", 8)]
)
def test_enchantments_in_a_duel(reading, dealt):
    players = {"Ann": armed("d6+1", "critical", "double", {"plus": 2}), "Bo": armed()}
    ruled = verdict(players, duel("Bo", (5, 1), (5, 1)), rulings={"duel-enchantments": reading})
    assert ruled.turns[0].steps[0].total == dealt


def test_the_enchanters_duel_without_enchantments():
    players = {"Ann": armed("d6+1", "double"), "Bo": armed("d8+2")}
    (swing,) = odds(players, duel("Bo"), expect={"rank": {"Ann": 2}}).rulings
    chances = {other.reading: other.odds.chance for other in swing.alternatives}
    assert chances == dict.fromkeys(["none", "flat"], Fraction(10900, 79507))


def test_a_duel_follows_a_kill():
    assert fouls(PAIR, fight(4, 3) | WON) == ["duel-after-kill"]
    assert fouls(PAIR, {"fight": []} | WON) == ["duel-after-kill"]
    assert ("duel-after-kill", "turn[1].fight") in unchecked(verdict(PAIR, WON))


def test_the_opponent_is_another_player_of_the_same_rank():
    assert fouls({"Ann": armed(), "Bo": armed(rank=2)}, WON) == ["duel-same-rank"]
    assert fouls(PAIR, {"duel": "Ann"}) == ["duel-same-rank"]


@pytest.mark.parametrize(
    ("ranks", "legal"),
    [((1, 2, 4), True), ((2, 3, 3), True), ((1, 1, 2), False), ((2, 1, 3), False), ((3, 4, 4), False)],
)
def test_who_gets_a_stand_in(ranks, legal):
    players = {name: armed("d6+20", rank=rank) for name, rank in zip(["Ann", "Bo", "Cy"], ranks, strict=True)}
    assert fouls(players, {"duel": "Stand In"}) == ([] if legal else ["stand-in"])
    assert fouls(players, {"duel": "imaginary opponent"}) == ([] if legal else ["stand-in"])


def test_a_lone_leader_has_a_stand_in_under_the_other_reading():
    ruled = verdict({"Ann": armed("d6+20", rank=2), "Bo": {}}, duel("stand-in"))
    assert alternatives(ruled)["last-in-rank", "alone"]["rank"]["Ann"] == 3


@pytest.mark.parametrize(("rank", "faces", "dealt"), [(1, [2], 5), (2, [3, 6], 11)])
def test_what_a_stand_in_deals_whoever_rolls_it(rank, faces, dealt):
    turn = {"duel": "stand-in", "bouts": [{"Ann": [1], "Bo": faces}] * 2}
    ruled = verdict({"Ann": armed(rank=rank), "Bo": {"rank": 3}}, turn)
    assert ruled.turns[0].steps[1].total == dealt


def test_two_d4_against_the_first_stand_in():
    players = {"Ann": {"weapons": ["d4", "d4"]}, "Bo": {"rank": 2}}
    assert odds(players, duel("stand-in"), expect={"rank": {"Ann": 2}}).chance == Fraction(725, 2197)


def test_hard_then_epic_then_a_duel_wins_the_game():
    result = outcome(TOP, fight(3, 3) | EPIC | WON)
    assert (result["winners"], result["place"]) == (["Ann"], {"Ann": 1, "Bo": 2})
    assert "winners" not in outcome(TOP, fight(3, 3) | EPIC)


@pytest.mark.parametrize(
    ("players", "turn"),
    [
        (TOP, fight(3, 3) | WON),
        (TOP, fight(3, 2) | EPIC),
        (TOP, fight(3, 3) | EPIC | {"epic_rolls": {"Ann": [4]}} | WON),
        (TOP, fight(3, boss=True) | {"rolls": {"Ann": [3], "Bo": [3]}} | WON),
        (PAIR, fight(3, 3) | EPIC),
    ],
)
def test_the_epic_comes_between_the_hard_kill_and_the_duel(players, turn):
    assert fouls(players, turn) == ["epic-first"]


@pytest.mark.parametrize(
    "turns",
    [[fight(3, 3), EPIC | WON], [fight(3, 3) | EPIC | duel("Bo", LOSS, LOSS), fight(3, 3) | WON]],
)
def test_earlier_kills_count_only_if_banked(turns):
    ruled = verdict(TOP, *turns)
    assert ruled.outcome["fouls"] == ["epic-first"]
    assert alternatives(ruled)["epic-timing", "banked"]["winners"] == ["Ann"]


def test_an_epic_lost_by_a_given_roll_is_no_plan():
    found = odds(TOP, fight(4) | EPIC | {"epic_rolls": {"Ann": [1]}} | WON, expect={"fouls": ["epic-first"]})
    assert found.chance == Fraction(1, 2)


def test_a_banked_hard_kill_outlasts_an_unrolled_miss():
    players = TOP | {"Ann": armed(rank=3, beaten="hard")}
    found = odds(
        players, fight(4) | EPIC | WON, expect={"winners": ["Ann"]}, rulings={"epic-timing": "banked"}
    )
    assert found.chance == 1


def test_the_rest_play_on_for_places():
    players = TOP | {"Cy": {"rank": 4}, "Di": {}}
    result = outcome(players, WON)
    assert (result["winners"], result["place"]) == (["Cy"], {"Ann": 2, "Bo": 0, "Cy": 1, "Di": 0})
    assert fouls(players, WON, fight(1, 1)) == ["victory"]


def test_two_finishers_need_their_places():
    players = {"Ann": {"rank": 4}, "Bo": {"rank": 4}}
    assert ("victory", "players.Ann.place") in unchecked(verdict(players))
    assert outcome(players | {"Ann": {"rank": 4, "place": 2}})["winners"] == ["Bo"]
    assert "one place each" in refusal(text({name: {"rank": 4, "place": 1} for name in players}))


def test_a_result_that_is_told_is_held_to_what_the_dice_allow():
    ruled = verdict(PAIR, fight(6) | {"killed": True, "duel": "Bo", "duel_won": True})
    assert ruled.outcome["rank"]["Ann"] == 2
    assert "damage" not in ruled.outcome
    assert {("kill", "turn[1].rolls"), ("duel", "turn[1].bouts")} <= unchecked(ruled)
    assert fouls(PAIR, fight(7) | {"killed": True}) == ["kill"]
    assert fouls(PAIR | {"Bo": armed("d4+6")}, {"duel": "Bo", "duel_won": True}) == ["duel"]
    assert "not both" in refusal(text(PAIR, fight(3, 3) | {"killed": True}))
