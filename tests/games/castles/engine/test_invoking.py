import pytest

from referee.games.castles import GAME
from referee.games.castles.schema.cards import Card
from tests.games.castles.boards import castle, champion, error, fouls, outcome, plays, support, unchecked

KEEP = {"castle": "Old Keep"}
KNIGHT = KEEP | {"champion": "Knight"}
WEDGE = {"adjacent": {"champion": ["left", "right"], "left": "far left"}}


def mystic(*powers, **more):
    return {"invoke": {"name": "Spell", "kind": "mystic", "cost": 0, "powers": list(powers)}, **more}


def test_a_new_champion_fights_at_once_with_its_equipment():
    result = outcome(KEEP, {}, plays({"invoke": "Squire", "to": "champion"}, "Lance"))
    assert (result["castle"]["Bo"], result["equipment"]["Ann"]) == (14, ["Lance"])


@pytest.mark.parametrize(
    ("ann", "actions", "foul"),
    [
        (KNIGHT, ["3x Squire"], "magic-cost"),
        (KNIGHT | {"magic": 3}, [{"dismiss": "Knight"}], "magic-cost"),
        (KNIGHT | {"hand": []}, ["Squire"], "in-hand"),
        (KNIGHT | {"hand": ["Squire"]}, ["Squire", "Squire"], "in-hand"),
        (KNIGHT, ["Lance", "Lance"], "unique-limit"),
        (KNIGHT, ["Old Keep"], "one-castle"),
        (KNIGHT, [{"invoke": {"name": "Fog", "kind": "realm"}}], "no-realm-cards"),
        (KNIGHT, [{"invoke": "Squire", "to": "champion"}], "empty-zone"),
        (KNIGHT, [{"invoke": "Squire", "to": 1}, {"invoke": "Squire", "to": 1}], "empty-zone"),
        (KNIGHT, [{"invoke": "Firebolt", "to": "support"}], "card-types"),
        (KNIGHT, [{"invoke": "Squire", "during": "enemy-phase"}], "own-phase"),
        (KNIGHT, [{"invoke": "Firebolt", "during": "combat"}], "own-phase"),
        (KEEP, ["Lance"], "equipment"),
        (KNIGHT, ["Squire", {"invoke": "Lance", "target": "Squire"}], "equipment"),
        (KNIGHT, [{"dismiss": "castle"}], "dismiss"),
        (KNIGHT, [{"dismiss": "Dragon"}], "dismiss"),
        (KNIGHT, [{"dismiss": "champion", "owner": "Bo"}], "dismiss"),
        (KNIGHT, [{"move": "Dragon", "to": "support"}], "move"),
        (KNIGHT, ["Squire", {"move": "Squire", "to": "champion"}], "empty-zone"),
        (KNIGHT, [mystic({"destroy": True}, target="castle", owner="Bo")], "ability"),
        (KNIGHT, [{"invoke": "Firebolt", "target": "Mason"}], "ability"),
    ],
)
def test_fouls_while_invoking(ann, actions, foul):
    result = outcome(ann, {"champion": "Dragon"}, plays(*actions))
    assert (result["fouls"], result["champion"]["Bo"]) == ([foul], 9)


@pytest.mark.parametrize(
    ("ann", "expected"),
    [
        ({"champion": "Lance"}, ["card-types"]),
        ({"champion": {"card": "Knight", "equipment": ["Firebolt"]}}, ["card-types"]),
        ({"equipment": ["Lance"]}, ["equipment"]),
        ({"units": [{"card": "Squire", "attached": ["Lance"]}]}, ["equipment"]),
        ({"units": ["4x Squire"]}, ["empty-zone"]),
        ({"units": [{"card": "Squire", "zone": "left", "copies": 2}]}, ["empty-zone"]),
        ({"grimoire": ["Old Keep"]}, ["one-castle"]),
        ({"champion": "Dragon", "hand": ["Dragon"], "grimoire": ["Dragon"]}, []),
        (
            {"champion": "Dragon", "hand": ["3x Dragon", "Lance"], "voidweb": ["Lance"]},
            ["rare-limit", "unique-limit"],
        ),
    ],
)
def test_set_up_fouls(ann, expected):
    assert fouls(ann, {}, zones=WEDGE) == expected


def test_the_opening():
    result = outcome(KEEP | {"grimoire": 30}, {}, opening=True, turn=[])
    assert (result["magic"]["Ann"], result["hand"]["Ann"], result["grimoire"]["Ann"]) == (5, 5, 25)
    for wrong in ({"magic": 6}, {"hand": 6}, {"champion": "Knight"}):
        assert fouls(KEEP | wrong, {}, opening=True) == ["opening"]


@pytest.mark.parametrize("action", [{"dismiss": "champion"}, {"move": "Knight", "to": "support"}])
def test_equipment_is_destroyed_when_the_champion_leaves(action):
    result = outcome(KNIGHT | {"equipment": ["Lance"]}, {}, plays(action))
    assert "Lance" in result["sepulchre"]["Ann"]
    assert (result["equipment"]["Ann"], result["castle"]["Bo"]) == ([], 20)


def test_moves_follow_the_layout():
    far, left = {"card": "Squire", "zone": "far left"}, {"card": "Mason", "zone": "left"}
    step_up = plays({"move": "Squire", "to": "champion"})
    assert outcome({"units": [far]}, {}, step_up, zones=WEDGE)["castle"]["Bo"] == 17
    blocked = outcome({"units": [far, left]}, {}, step_up, zones=WEDGE)
    assert (blocked["fouls"], blocked["units"]["Ann"]) == (["move"], {"Squire": 2, "Mason": 1})
    assert (
        fouls(KNIGHT | {"units": [left]}, {}, plays({"move": "Knight", "to": "far left"}), zones=WEDGE) == []
    )
    assert ("move", "zones.adjacent") in unchecked({"units": [far, left]}, {}, step_up)
    assert "unknown zone" in error(KNIGHT, {}, plays({"move": "Knight", "to": "lfet"}), zones=WEDGE)


def test_full_zones_take_no_card():
    ann = KNIGHT | {"units": ["Squire"], "equipment": ["Lance"]}
    for action in ("Squire", {"move": "champion", "to": "support"}, mystic({"magic": 1})):
        assert fouls(ann, {}, plays(action), zones={"units": 1, "equipment": 1}) == ["empty-zone"]


def test_a_mystics_bonus_lasts_one_turn():
    result = outcome(
        KNIGHT, {}, plays({"invoke": {"name": "Rage", "kind": "mystic", "cost": 1, "attack": 4}}), {}
    )
    assert (result["castle"]["Bo"], result["sepulchre"]["Ann"]) == (20 - 9 - 5, ["Rage"])


def test_effects():
    bo = {"champion": champion(0, 9, 3, equipment=["Lance"]), "units": [support("Imp", 5, 2)]}
    bolt = outcome(KNIGHT, bo, plays({"invoke": "Firebolt", "target": "champion", "owner": "Bo"}))
    assert (bolt["champion"]["Bo"], bolt["castle"]["Bo"]) == (0, 15)
    banished = outcome(KEEP, bo, plays(mystic({"void": True, "to": "enemy-champion"})))
    assert (banished["voidweb"]["Bo"], banished["sepulchre"]["Bo"]) == (["champion"], ["Lance"])
    assert outcome(KEEP, bo, plays(mystic({"destroy": True}, target="Lance")))["equipment"]["Bo"] == []
    assert outcome(KEEP, bo, plays(mystic({"damage": 1, "to": "enemy-supports"})))["units"]["Bo"] == {
        "Imp": 1
    }
    hurt = KEEP | {"champion": {"card": "Knight", "damage": 2}}
    assert outcome(hurt, {}, plays(mystic({"heal": 5})))["champion"]["Ann"] == 6
    rich = outcome(KEEP | {"hand": 5}, {}, plays(mystic({"magic": 2, "draw": 3})))
    assert (rich["magic"]["Ann"], rich["hand"]["Ann"]) == (7, 7)


def test_an_effect_that_fells_the_castle_wins_before_combat():
    result = outcome(
        KNIGHT,
        {"castle": castle(9, 3), "champion": "Dragon"},
        plays(mystic({"damage": 3, "to": "enemy-castle"})),
    )
    assert (result["winners"], result["champion"]["Ann"]) == (["Ann"], 6)


def test_the_attacker_is_asked_for_only_when_it_matters():
    race = {"play": {"Ann": {"invoke": "Firebolt", "target": "Squire"}, "Bo": {"dismiss": "Squire"}}}
    bo = {"champion": "Squire"}
    assert fouls(KEEP, bo, race, attacker="Ann") == ["dismiss"]
    assert fouls(KEEP, bo, race, attacker="Bo") == ["ability"]
    assert 'attacker = "Ann"' in error(KEEP, bo, race)
    apart = {"play": {"Ann": {"invoke": "Firebolt", "target": "Squire"}, "Bo": "Mason"}}
    assert "say where Mason goes" in error(KEEP, bo, apart)
    apart["play"]["Bo"] = {"invoke": "Mason", "to": "support"}
    assert "attacker" not in outcome(KEEP, bo, apart)


def test_the_attacker_swaps_once_a_turn():
    assert outcome(KNIGHT, {}, {}, {}, {}, attacker="Bo")["attacker"] == "Ann"
    assert outcome(KNIGHT, {}, {}, {"attacker": "Bo"})["attacker"] == "Ann"
    assert fouls(KNIGHT, {}, {"attacker": "Ann"}, {"attacker": "Ann"}) == ["attacker"]


def test_what_is_left_out_is_not_checked():
    found = unchecked({"champion": "Knight"}, {}, plays("3x Dragon"))
    assert {("magic-cost", "players.Ann.magic"), ("in-hand", "players.Ann.hand")} <= found


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("Knigt", 'Did you mean "Knight"'),
        ("Firebolt", "say what Firebolt is aimed at"),
        ({"invoke": "Firebolt", "target": "castle"}, "say whose castle"),
        ({"invoke": {"name": "Imp", "kind": "unit"}}, "its cost is needed"),
        ({"invoke": {"name": "Imp", "cost": 1}}, 'kind = "unit"'),
        ({"move": "Knight"}, "say where it moves"),
        ({"move": "Knight", "dismiss": "Knight"}, "exactly one"),
        ("501x Squire", "the limit is 500"),
    ],
)
def test_an_unclear_play_is_an_error(action, message):
    assert message in error(KNIGHT, {}, plays(action))


def test_a_card_written_out_in_the_hand_is_invoked_by_name():
    ann = KEEP | {"hand": [champion(4, 0, 2, name="Élan", cost=5)]}
    assert outcome(ann, {}, plays({"invoke": "elan", "to": "champion"}))["castle"]["Bo"] == 16


def test_cards_in_words():
    card = {
        "kind": "mystic",
        "cost": 2,
        "attack": 1,
        "powers": {"damage": 2, "to": "enemy-supports", "draw": 1},
    }
    assert GAME.describe(Card.model_validate(card)) == [
        "Mystic, cost 2",
        "When invoked: your champion has +1 attack for the turn.",
        "When invoked: each enemy support takes 2 damage; draw 1 card.",
    ]


def test_a_card_written_out_is_invoked_like_a_name():
    ogre = {"name": "Ogre", "attack": 7, "health": 3, "to": "champion"}
    assert outcome(KEEP, {}, plays(ogre | {"cost": 5}))["castle"]["Bo"] == 13
    assert fouls(KEEP, {}, plays(ogre | {"cost": 6})) == ["magic-cost"]


def test_an_owner_needs_a_target():
    assert "give a `target`" in error(KNIGHT, {}, plays({"invoke": "Lance", "owner": "Bo"}))
