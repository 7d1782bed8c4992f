from fractions import Fraction

from tests.games.cards_and_dragons.boards import armed, duel, fight, odds, outcome, skipped, text, verdict
from tests.helpers import refusal

PAIR = {"Ann": armed(), "Bo": armed()}


def adjusted(name="Ann", **changes):
    return {"adjust": {name: {"because": "a potion", **changes}}}


def test_damage_is_a_line_of_the_fight_and_is_not_doubled():
    ruled = verdict({"Ann": armed("d6", "double")}, fight(9, 3) | adjusted(damage=3))
    assert (ruled.outcome["damage"], ruled.outcome["killed"]) == (3 * 2 + 3, True)
    assert ruled.turns[0].steps[0].lines[-1].source == "a potion"


def test_nobody_deals_less_than_nothing():
    turn = {"fight": {"health": 2, "boss": True}, "rolls": {"Ann": 1, "Bo": 4}} | adjusted(damage=-3)
    assert outcome(PAIR, turn)["damage"] == 0 + 4
    found = odds(PAIR, fight(1) | adjusted(damage=-3))
    assert found.damage == {0: Fraction(3, 6), 1: Fraction(1, 6), 2: Fraction(1, 6), 3: Fraction(1, 6)}


def test_each_kind_of_damage_goes_to_its_own_roll():
    top = {name: armed(rank=3) for name in PAIR}
    turn = fight(3, 3) | {"epic": {"health": 5}, "epic_rolls": {"Ann": 1}} | duel("Bo", (1, 2), (1, 2))
    result = outcome(top, turn | adjusted(epic_damage=4, duel_damage=2))
    assert (result["damage"], result["winners"]) == (1 + 4, ["Ann"])


def test_damage_for_a_player_who_does_not_roll_is_not_counted():
    ruled = verdict(PAIR, fight(3, 2) | adjusted("Bo", damage=3))
    assert (ruled.outcome["damage"], skipped(ruled)) == (2, {"a potion": "Bo has not rolled in a fight"})


def test_a_penalty_takes_a_rank_and_a_card():
    players = {"Ann": armed(rank=2, spells=[{"name": "Fury", "plus": 3}])}
    result = outcome(players, fight(9, 1) | adjusted(rank=-1, loses="Fury"), fight(9, 2))
    assert (result["rank"]["Ann"], result["damage"]) == (2 - 1, 2)


def test_a_card_that_is_gained_can_be_equipped():
    first = fight(1, 1) | adjusted(gains="Double") | {"organize_after": {"equip": "Double"}}
    assert outcome({"Ann": armed(backpack=[])}, first, fight(1, 4))["damage"] == 4 * 2


def test_what_cannot_be_is_refused():
    assert "from rank 1 to 0" in refusal(text(PAIR, fight(1, 1) | adjusted(rank=-1)))
    assert "say what changes" in refusal(text(PAIR, fight(1, 1) | adjusted()))


def test_the_order_of_keys_does_not_pick_the_winner():
    players = {name: {"rank": 3} for name in ("Ann", "Bo", "Cy")}
    both = {"adjust": {"Bo": {"rank": 1}, "Ann": {"rank": 1}}}
    assert "Ann and Bo reach rank 4 at once" in refusal(text(players, both))
