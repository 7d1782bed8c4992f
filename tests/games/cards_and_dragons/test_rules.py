"""The rulings that no one rule's tests cover, each with what its other reading gives."""

from tests.games.cards_and_dragons.boards import alternatives, armed, duel, fight, verdict

PAIR = {"Ann": armed(), "Bo": armed()}
LOST = ((1, 2), (1, 2))


def other(players, turn, ruling, reading):
    ruled = verdict(players, turn)
    return ruled.outcome, alternatives(ruled)[ruling, reading]


def boss(health, **rolls):
    return {"fight": {"health": health, "boss": True}, "rolls": rolls}


def test_finished_players_and_a_boss():
    ours, theirs = other(PAIR | {"Cy": armed(rank=4)}, boss(4, Ann=4, Bo=4, Cy=1), "boss-players", "everyone")
    assert (ours["damage"], ours["health"]) == (4 + 4, 4 * 2)
    assert (theirs["damage"], theirs["health"]) == (4 + 4 + 1, 4 * 3)


def test_who_pays_for_a_lost_boss():
    ours, theirs = other(PAIR, boss(4, Ann=1, Bo=1), "boss-penalty", "drawer")
    assert (ours["penalized"], theirs["penalized"]) == (["Ann", "Bo"], ["Ann"])


def test_drawing_again_after_a_curse():
    turn = {"fight": [{"kind": "curse"}, {"health": 3}], "rolls": {"Ann": 3}}
    ours, theirs = other({"Ann": armed(armor=[], backpack=[])}, turn, "after-curse", "draw-again")
    assert (ours["fouls"], theirs["killed"], theirs["penalized"]) == (["one-draw"], True, ["Ann"])


def test_the_stake_for_rank_4():
    turn = fight(3, 3, treasures=2) | {"epic": {"health": 1, "treasures": 3}, "epic_rolls": {"Ann": 1}}
    top = {name: armed(rank=3) for name in PAIR}
    ours, theirs = other(top, turn | duel("Bo", *LOST), "epic-stake", "epic-only")
    assert (ours["treasures"], theirs["treasures"]) == ({"Ann": 0, "Bo": 2 + 3}, {"Ann": 2, "Bo": 3})


def test_spoils_lost_to_a_stand_in():
    turn = fight(3, 3, treasures=2) | duel("stand-in", *LOST)
    ours, theirs = other(PAIR | {"Bo": {"rank": 2}}, turn, "stand-in-spoils", "kept")
    assert (ours["treasures"]["Ann"], theirs["treasures"]["Ann"]) == (0, 2)


def test_a_spare_weapon_in_a_full_backpack():
    players = {"Ann": armed(armor=[], backpack=["4x Treasure", "Shiv"])}
    ours, theirs = other(players, fight(1, 1), "spare-weapons", "free")
    assert (ours["fouls"], theirs["fouls"]) == (["backpack-limit"], [])


def test_an_enchanter_with_two_weapons():
    players = {"Ann": {"class": "enchanter", "weapons": ["d4", "d4"]}}
    ours, theirs = other(players, fight(1, 2, 3), "two-weapons", "anyone")
    assert (ours["fouls"], theirs["damage"]) == (["weapon-limit"], 2 + 3)
