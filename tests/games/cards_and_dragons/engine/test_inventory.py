import pytest

from tests.games.cards_and_dragons.boards import (
    armed,
    fight,
    fouls,
    outcome,
    text,
    unchecked,
    verdict,
    weapon,
)
from tests.helpers import refusal

FURY, THAW = {"name": "Fury", "plus": 3}, {"name": "Thaw", "kills": "ice"}
TUNIC = {"armor": "Leather Tunic", "spells": [FURY, THAW], "backpack": ["Side Pack Pro", "3x Treasure"]}
SWAP = {"equip": "side pack pro"}


@pytest.mark.parametrize(
    ("player", "broken"),
    [
        (TUNIC, []),
        ({"backpack": ["5x Treasure"]}, ["backpack-limit"]),
        ({"backpack": ["4x Treasure", "Shiv"]}, ["backpack-limit"]),
        ({"backpack": ["4x Treasure", "Side Pack Pro"], "armor": "Chainmail"}, ["backpack-limit"]),
        ({"backpack": ["7x Treasure"], "armor": "Side Pack Pro"}, []),
        ({"backpack": ["8x Treasure"], "armor": "Side Pack Pro"}, ["backpack-limit"]),
        ({"backpack": ["4x Treasure"], "loot": ["3x Treasure"]}, []),
        ({"backpack": ["Critical"]}, ["jar"]),
        ({"backpack": ["3x Treasure", {"card": "Jar", "holds": "Critical"}]}, []),
        ({"backpack": [{"card": "Jar", "holds": ["Critical", FURY]}]}, ["jar"]),
        ({"backpack": [{"card": "Jar", "holds": "Chainmail"}]}, ["jar"]),
        ({"armor": ["Chainmail", "Ice Armor"]}, ["armor-limit"]),
        ({"spells": [FURY, THAW], "backpack": ["Leather Tunic"]}, ["spell-limit"]),
        (TUNIC | {"spells": [FURY, THAW, FURY]}, ["spell-limit"]),
        ({"class": "Two Handed", "weapons": ["Shiv"]}, ["two-handed"]),
        ({"class": "two-handed", "weapons": ["Broadsword"], "backpack": ["Shiv"]}, []),
        ({"class": "enchanter", "weapons": ["Broadsword"]}, []),
        ({"class": "enchanter", "weapons": ["2x Shiv"]}, ["weapon-limit"]),
        ({"class": "dual-wielder", "weapons": ["2x Shiv"]}, []),
        ({"class": "dual-wielder", "weapons": ["Shiv", "Broadsword"]}, ["weapon-limit"]),
        ({"weapons": ["3x Shiv"]}, ["weapon-limit"]),
    ],
)
def test_limits_at_the_set_up(player, broken):
    assert fouls({"Ann": {"armor": []} | player}) == broken


def test_armor_that_the_board_leaves_out_might_make_room():
    ruled = verdict({"Ann": {"spells": [FURY, THAW], "backpack": ["7x Treasure"]}})
    assert unchecked(ruled) == {("spell-limit", "players.Ann.armor"), ("backpack-limit", "players.Ann.armor")}
    beyond = {"spells": [FURY, THAW, FURY], "backpack": ["8x Treasure"]}
    assert fouls({"Ann": beyond}) == ["backpack-limit", "spell-limit"]


def test_set_up_fouls_are_all_listed_and_no_turn_is_played():
    ruled = verdict({name: armed(**{"class": "enchanter"}) for name in ["Ann", *"BCDEFG"]}, fight(1, 1))
    assert (ruled.outcome["fouls"], ruled.turns) == (["class-limit", "player-limit"], [])


def test_six_players_in_pairs_are_legal():
    classes = ["enchanter", "two-handed", "dual-wielder"] * 2
    assert fouls({name: {"class": each} for name, each in zip("ABCDEF", classes, strict=True)}) == []


def test_unknown_hands_are_not_checked():
    ruled = verdict({"Ann": armed(**{"class": "two-handed"})})
    assert unchecked(ruled) == {("two-handed", "players.Ann.weapons[1].hands")}


@pytest.mark.parametrize(
    ("class_", "keys", "legal"),
    [
        ("two-handed", {"weapons": ["Broadsword"]}, True),
        ("dual-wielder", {"weapons": ["2x Shiv"], "loot": ["3x Treasure", "Critical"]}, True),
        ("dual-wielder", {"weapons": ["Shiv"]}, False),
        ("enchanter", {"weapons": [{"card": "Shiv", "enchantments": "Enchantment of Happiness"}]}, True),
        ("enchanter", {"weapons": ["Shiv"]}, False),
        ("two-handed", {"weapons": ["Broadsword"], "loot": ["3x Treasure"]}, False),
        ("two-handed", {"weapons": ["Broadsword"], "loot": ["5x Treasure"]}, False),
        ("two-handed", {"weapons": ["Broadsword"], "rank": 2}, False),
        ("dual-wielder", {"weapons": ["d4", "d4"], "loot": ["4x Treasure"]}, True),
        ("dual-wielder", {"weapons": ["d4"], "loot": ["4x Treasure"]}, False),
        ("enchanter", {"weapons": [weapon("d4", {"plus": 1})]}, True),
    ],
)
def test_a_new_game(class_, keys, legal):
    assert fouls({"Ann": {"class": class_, **keys}}, new_game=True) == ([] if legal else ["starting-cards"])


@pytest.mark.parametrize(
    ("moves", "broken"),
    [
        ([{"buy": "Treasure"}], ["backpack-limit"]),
        ([{"buy": "Treasure"}, {"sell": "Treasure"}], []),
        ([SWAP], ["spell-limit"]),
        ([SWAP, {"store": "Thaw"}], ["jar"]),
        ([SWAP, {"sell": "Thaw"}, {"buy": "3x Treasure"}], []),
        ([SWAP, {"sell": "Fury"}, {"buy": "4x Treasure"}], ["backpack-limit"]),
        ([SWAP, {"store": "Thaw"}, {"buy": "Jar"}], []),
    ],
)
def test_taking_off_the_tunic(moves, broken):
    assert fouls({"Bo": TUNIC}, {"organize": moves}) == broken


def test_a_backpack_that_the_board_leaves_out_is_not_checked():
    players = {"Ann": armed(spells=[FURY], armor="Chainmail")}
    ruled = verdict(players, fight(9, 3) | {"organize": [SWAP, {"store": "Fury"}]})
    assert (ruled.outcome["fouls"], ruled.outcome["damage"]) == ([], 3)
    assert {(rule, "players.Ann.backpack") for rule in ("organize", "backpack-limit", "jar")} <= unchecked(
        ruled
    )
    back = fight(9, 3) | {"organize": {"equip": "Fury"}}
    assert outcome(players, {"organize": {"store": "Fury"}}, back)["damage"] == 6


@pytest.mark.parametrize(("bought", "broken"), [("4x Treasure", []), ("5x Treasure", ["backpack-limit"])])
def test_what_no_backpack_could_hold_is_a_foul(bought, broken):
    assert fouls({"Ann": {"armor": []}}, {"organize": {"buy": bought}}) == broken


def test_only_moves_before_the_draw_help_in_the_fight():
    players = {"Ann": armed(backpack=[{"card": "Jar", "holds": "Double"}])}
    assert outcome(players, fight(6, 3) | {"organise": {"equip": "double"}})["damage"] == 6
    assert outcome(players, fight(6, 3) | {"organize_after": {"equip": "double"}})["damage"] == 3


def test_twins_are_told_apart_by_id():
    twins = [weapon("d4", "double", id="left"), weapon("d4", id="right")]
    turn = fight(1, 3) | {"organize": {"sell": "left"}}
    assert outcome({"Ann": {"weapons": twins}}, turn)["damage"] == 3
    nameless = {"Ann": {"weapons": [weapon("d4", "double"), weapon("d4")]}}
    assert "d4 #1 is equipped, with Double" in refusal(text(nameless, {"organize": {"sell": "d4"}}))
    assert outcome(nameless, fight(1, 3) | {"organize": {"sell": "d4 #2"}})["damage"] == 3 * 2


def test_loot_overflows_only_at_its_owners_next_organizing_step():
    players = {"Ann": armed(), "Bo": armed(armour=[], backpack=["4x Treasure"])}
    turn = fight(1, boss=True, treasures=1) | {"rolls": {"Ann": 1, "Bo": 1}, "loot": {"Bo": ["Jar"]}}
    assert fouls(players, turn) == []
    assert fouls(players, turn, {"player": "Bo"}) == ["backpack-limit"]
    assert fouls(players, turn, {"player": "Bo", "organize": {"sell": "Jar"}}) == []


@pytest.mark.parametrize("turn", [fight(3, 3, treasures=1), fight(3, 2, treasures=2), fight(3, 2)])
def test_nobody_takes_more_than_the_spoils(turn):
    assert fouls({"Ann": armed(backpack=[])}, turn | {"loot": {"Ann": ["2x Treasure"]}}) == ["spoils"]


@pytest.mark.parametrize(
    ("player", "move", "message"),
    [
        (TUNIC, {"sell": "Furry"}, 'Did you mean "Fury"'),
        (TUNIC, {"sell": "Fury", "buy": "Jar"}, "give one of"),
        (TUNIC, {"equip": "Treasure"}, "has no slot"),
        ({}, {"buy": {"kind": "treasure", "plus": 1}}, "backpack = []"),
        ({"backpack": ["Shiv"]}, {"equip": "Shiv"}, "weapons = []"),
        ({"backpack": []}, {"equip": "Chainmail"}, "no such card"),
        (armed("d6", "20x double", loot=["Double"]), {"equip": "Double"}, "the limit is 20"),
        ({"weapons": ["d4", "d6"], "loot": ["Critical"]}, {"equip": "Critical"}, "on = "),
        ({"backpack": [FURY]}, {"sell": "Fury"}, "depends on its kind"),
    ],
)
def test_an_unclear_move_is_refused(player, move, message):
    assert message in refusal(text({"Bo": player}, {"organize": move}))


@pytest.mark.parametrize(("held", "expected"), [(3, []), (4, ["backpack-limit"])])
def test_loot_can_be_stored(held, expected):
    ann = {"armor": [], "backpack": [f"{held}x Treasure"], "loot": ["Jar"]}
    assert fouls({"Ann": ann}, {"organize": [{"store": "Jar"}]}) == expected


def test_a_jar_in_the_loot_holds_one_card_too():
    assert fouls({"Ann": {"loot": [{"card": "Jar", "holds": ["Critical", "Double"]}]}}) == ["jar"]
