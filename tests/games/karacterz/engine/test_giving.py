"""Whom a power reaches, when and how much, where those parts meet the rest of the rules."""

import json

import pytest
import tomli

import referee
from referee.games.karacterz.schema.cards import Card
from tests.games.karacterz.boards import at, board, card, cases, has, keys, legal, result, turn, unchecked
from tests.helpers import refusal, rule, run

ZAP = {"kind": "attack", "type": "magic"}
CARDS = {
    "Storm": ZAP | {"hits_all": True},
    "Flurry": ZAP | {"strikes": 2},
    "Drain": ZAP | {"when": "hit", "heal": 1, "per": {"count": "damage dealt", "every": 2}},
    "Spike": ZAP | {"when": "hit", "discard_from": {"hand": 1}},
    "Dart": ZAP | {"when": "hit", "damage": 2, "each_turn": True},
    "Stun": ZAP | {"first_strike": True, "bars": "attack", "lasts": "turn", "turns": 2},
    "Pierce": ZAP | {"ignores": {"half": True, "defend": 1}},
    "Burn": ZAP | {"gain": {"atk": 1}, "per": {"count": "hand", "of": "target"}},
    "Siphon": ZAP | {"to": "target", "gain": {"magic": -2}, "lasts": "round"},
    "Guard": {"kind": "block", "guards": True, "gain": {"defend": 2}},
    "Mirror": {
        "kind": "block",
        "powers": [{"blocks": "magic"}, {"when": "stopped", "damage": 1, "per": "damage blocked"}],
    },
    "Hex": {"kind": "boost", "to": "target", "gain": {"atk": -2}, "lasts": "round"},
    "Rust": {"kind": "boost", "disarm": {"kind": ["weapon", "shield"]}, "lasts": "round"},
    "Bomb": {"kind": "boost", "damage": 8, "each_turn": True, "lasts": "next turn"},
    "Charge": {"kind": "boost", "gain": {"atk": 4}, "lasts": "round", "one_attack": True},
    "Daze": ZAP | {"to": "target", "gain": {"atk": -3}, "lasts": "game", "one_attack": True},
    "Rally": ZAP | {"when": "hit", "gain": {"atk": 2}, "lasts": "round", "one_attack": True},
    "Purify": {"kind": "boost", "cleanse": True},
    "Mill": {"kind": "boost", "discard_from": {"deck": 2}},
    "Mark": keys(kind="boost", if_={"target": {"has": "armor"}}, gain={"atk": 3}, lasts="round"),
    "Rage": {"kind": "class", "gain": {"atk": 1}, "per": {"count": "damage", "every": 10, "at_most": 2}},
    "Will": {"kind": "mastery", "takes": {"at_most": 6}},
    "Troll": {"kind": "origin", "heal": 1, "each_turn": True},
    "Dread": {
        "kind": "origin",
        "when": "automatic",
        "to": "opponents",
        "gain": {"atk": -1},
        "lasts": "round",
    },
}
TEN = has(magic=10)
WAIT, TEAM = turn(), [{"players": ["Ann", "Bo"], "target": "Cy"}]
GUARDS_BO = at("Bo", "Guard")


def fight(*given, **more):
    named = repr((given, more))
    return board(*given, cards={name: each for name, each in CARDS.items() if name in named}, **more)


@cases(
    {
        "each opponent blocks for themselves": (
            fight(TEN, turn("Storm", "Full Magic Block"), cy={}),
            (0, 0, 10),
        ),
        "a combo goes on if any of it got through": (
            fight(
                has("Physical Stat", magic=10),
                turn(["Storm", at("Cy", "Physical Stat")], "Full Magic Block"),
                cy={},
            ),
            (0, 0, 10 + 1 // 2),
        ),
        "and not if none did": (
            fight(has("Physical Stat", magic=10), turn(["Storm", "Physical Stat"], "Full Magic Block")),
            "combo-broken",
        ),
        "an attack on all joins the team's": (
            fight(TEN, turn("Storm", "Zap", teams=TEAM), bo=TEN, cy=has(defend=3)),
            (0, 10, 10 + 10 - 3),
        ),
        "each strike meets the defence": (fight(TEN, "Flurry", bo=has(defend=3)), (0, 2 * (10 - 3))),
        "healing by damage rounds down": (fight(has(magic=9, damage=9), "Drain"), (9 - 9 // 2, 9)),
        "and needs some": (fight(has(magic=9, damage=9), "Drain", bo=has(defend=9)), (9, 0)),
        "a block reflects what it stopped": (fight(TEN, turn("Fireball", "Mirror")), (10 + 1, 0)),
        "half is ignored before points": (fight(TEN, "Pierce", bo=has(defend=5)), (0, 10 - (5 - 5 // 2 - 1))),
        "no more is ignored than there is": (fight(TEN, "Pierce"), (0, 10)),
        "a guard meets the attack": (
            fight(has(), turn(GUARDS_BO, None, at("Bo", "Zap")), cy=TEN),
            (10 - 2, 0, 0),
        ),
        "but not a First Strike": (
            fight(has(), turn(GUARDS_BO, None, at("Bo", "Jab")), cy=has("Bow")),
            (0, 6, 0),
        ),
        "and meets a team as one": (
            fight(TEN, turn("Zap", "Zap", None, at("Cy", "Guard"), teams=TEAM), bo=TEN, cy={}, di={}),
            (0, 0, 0, 10 + 10 - 2),
        ),
        "a teammate is the ally": (
            fight(has(), turn("Guard", None, at("Bo", "Zap"), teams=TEAM), cy=TEN),
            (10 - 2, 0, 0),
        ),
        "two players have none": (fight(has(), turn("Guard", "Zap"), bo=TEN), (10 - 2, 0)),
        "a boost lowers this turn's attack": (fight(has(), turn("Hex", "Zap"), bo=TEN), (10 - 2, 0)),
        "an attack lowers only later ones": (
            fight(TEN, turn("Siphon", "Zap"), turn(None, "Zap"), bo=TEN),
            (10 + (10 - 2), 10),
        ),
        "two copies both count": (fight(has(), "Hex", turn("Hex", "Zap"), bo=TEN), (10 - 2 - 2, 0)),
        "a disarmed Bow has no First Strike": (
            fight(has(), "Rust", turn("Full Agility Block", "Jab"), bo=has("Bow", agility=3)),
            (0, 0),
        ),
        "a disarmed card cannot be activated": (
            fight(has(), "Rust", turn(None, "Buckler"), bo=has("Buckler")),
            "power",
        ),
        "a weapon that is swapped in is disarmed too": (
            fight(
                has(),
                "Rust",
                turn(None, "Zap", swap={"Bo": "Sword"}),
                bo=has("Sword", hidden="Wand", magic=1),
            ),
            (1, 0),
        ),
        "it comes back with the round": (
            fight(has(), "Rust", turn(None, "Zap", new_round=True), bo=has("Wand")),
            (4, 0),
        ),
        "poison ends with the round": (fight(TEN, "Dart", WAIT, WAIT, turn(new_round=True)), (0, 10 + 2 + 2)),
        "two poisons add up": (fight(TEN, "Dart", "Dart", WAIT), (0, 10 + (10 + 2) + (2 + 2))),
        "damage may wait a turn": (fight(has(), "Bomb", WAIT, WAIT), (0, 8)),
        "equipment may heal in each turn": (fight(has("Troll", damage=5), WAIT, WAIT), (5 - 1 - 1, 0)),
        "a cleansing ends them all": (
            fight(TEN, "Dart", "Rust", turn(None, "Purify"), turn(None, "Zap"), bo=has("Wand")),
            (4, 10 + 2),
        ),
        "a revealed attack comes to nothing": (fight(TEN, turn("Stun", "Zap"), bo=TEN), (0, 10)),
        "and to choose one is a foul": (fight(TEN, "Stun", turn(None, "Zap"), bo=TEN), "golden-rule"),
        "until that lapses": (fight(TEN, "Stun", WAIT, turn(None, "Zap"), bo=TEN), (10, 10)),
        "a boost asks about each later target": (
            fight(TEN, "Mark", "Storm", bo=has("Padded Armor"), cy=has("Sword")),
            (0, 10 + 3 - 2, 10),
        ),
        "a standing bonus follows the pile": (
            fight(has("Rage", damage=5), *[turn("Zap", "Zap")] * 4, bo=TEN),
            (5 + 4 * 10, 0 + 1 + 2 + 2),
        ),
        "a hand is counted after its card is revealed": (
            fight(TEN, turn("Burn", "Zap"), bo=has(hand=4)),
            (0, 10 + 3),
        ),
        "a limit comes after defence": (fight(TEN, "Zap", bo=has("Will", defend=1)), (0, 6)),
        "an opponent's Automatic power is at work as a board starts": (
            fight(TEN, "Zap", bo=has("Dread")),
            (0, 10 - 1),
        ),
        "and in later rounds": (fight(TEN, turn("Zap", new_round=True), bo=has("Dread")), (0, 10 - 1)),
        "a board may start with another's card at work": (
            fight(has(magic=10, in_force=[card("Hex", by="Bo"), card("Dart", by="Bo")]), "Zap"),
            (2, 10 - 2),
        ),
        "a discarded card is gone": (
            fight(
                TEN, turn("Spike", discard={"Bo": ["Zap"]}), turn(None, "Zap"), bo=has(hand=["Zap", "Jab"])
            ),
            "hand",
        ),
        "left unnamed, it was the other": (
            fight(TEN, "Spike", turn(None, "Zap"), bo=has(hand=["Zap", "Jab"])),
            (0, 10),
        ),
        "an empty hand loses nothing": (fight(TEN, "Spike", bo=has(hand=0)), (0, 10)),
    }
)
def test_the_parts_meet_the_rules(text, expected):
    assert result(text) == expected


def test_discards_can_end_the_game():
    done = {"hand": 1, "deck": 0}
    assert legal(fight(has(magic=1, **done), "Spike", bo=has(**done)))["winners"] == ["Ann"]
    assert legal(fight(has(**done), "Mill", bo=has(hand=0, deck=2, damage=1)))["winners"] == ["Ann"]


def test_dealt_counts_all_opponents_and_later_damage_but_none_to_oneself():
    assert legal(fight(TEN, at("Bo", "Dart"), "Storm", cy={}))["dealt"]["Ann"] == 10 + 10 + 2
    recoil = {"Zip": ZAP | {"damage": 3, "to": "self"}}
    assert legal(board(TEN, "Zip", cards=recoil))["dealt"]["Ann"] == 10


@cases(
    {
        "a target": (fight(has(), "Hex", cy={}), "target = "),
        "an ally": (fight(has(), "Guard", cy={}), "ally"),
        "the target after an attack on all": (
            fight(has("Physical Stat", magic=1), ["Storm", "Physical Stat"], cy={}),
            "target = ",
        ),
        "which of two guards": (
            fight(has(), turn(GUARDS_BO, None, GUARDS_BO, at("Bo", "Zap")), cy={}, di=TEN),
            "priority = ",
        ),
        "a hand that is counted": (fight(TEN, "Burn"), "hand = "),
        "whose card it is": (fight(has(in_force=["Hex"])), "by = "),
        "a discard that nothing asks for": (
            fight(TEN, turn("Zap", discard={"Bo": ["Jab"]})),
            "nothing makes Bo discard",
        ),
    }
)
def test_what_the_board_lacks_is_asked_for(text, expected):
    assert expected in refusal(text)


def test_a_fighter_given_only_by_totals_leaves_its_gear_unchecked():
    assert ("power", "players.Bo.equipped") in unchecked(fight(TEN, "Mark", "Zap"))


def test_what_did_not_count_is_listed():
    verdict = rule(fight(has(), turn("Rust", "Zap"), bo=has("Wand")))
    skipped = [line for line in verdict.turns[0].steps[-1].lines if not line.counted]
    assert [(line.source, line.amount, line.reason) for line in skipped] == [("Wand", 4, "disarmed by Rust")]


def test_a_saved_board_says_whose_card_is_at_work(tmp_path):
    text = fight(TEN, "Dart", "Stun")
    assert run("resolve", "-", "--save", tmp_path / "next.toml", stdin=text).exit_code == 0
    assert tomli.loads((tmp_path / "next.toml").read_text())["players"]["Bo"]["in_force"] == [
        {"card": "Dart", "by": "Ann"},
        {"card": "Stun", "by": "Ann", "turns_left": 1},
    ]


def test_moves_name_a_player_only_where_one_is_chosen():
    position = referee.position(referee.loads(fight(has(hand=["Storm", "Hex", "Guard"]), cy={})))
    texts = {
        move.text for move in position.moves("Ann") if "Full" not in move.text and "Half" not in move.text
    }
    assert {text for text in texts if "team" not in text and "pass" not in text} == {
        "Ann Storm",
        *(f"Ann {name} at {whom}" for name in ("Hex", "Guard") for whom in ("Bo", "Cy")),
    }


def test_best_counts_every_opponent():
    text = fight(
        has(magic=10, hand=["Fireball", "Storm"]),
        turn(None, "Full Agility Block", "Full Agility Block"),
        cy={},
    )
    first = json.loads(run("best", "-", "-p", "Ann", "--format", "json", stdin=text).stdout)["lines"][0]
    assert (first["play"], first["damage"]) == ("Storm", 10 + 10)


@pytest.mark.parametrize(("armor", "is_listed"), [("Padded Armor", False), ("Sword", True)])
def test_coverage_lists_a_power_whose_target_never_fitted(tmp_path, armor, is_listed):
    (tmp_path / "board.toml").write_text(
        fight(TEN, "Mark", "Fireball", bo=has(armor), expect={"legal": True})
    )
    assert ("uses an Armor" in run("check", tmp_path, "--coverage").stdout) == is_listed


BOOST, GEAR = {"kind": "boost"}, {"kind": "mastery"}


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        (ZAP | {"to": "opponents"}, "hits_all"),
        (ZAP | {"to": "target", "first_strike": True}, "own modifiers"),
        (ZAP | {"heal": 1, "per": "damage dealt"}, 'when = "hit"'),
        (ZAP | {"when": "hit", "damage": 1, "per": "damage blocked"}, '"stopped"'),
        (ZAP | {"ignores": {}}, "does nothing"),
        (ZAP | {"ignores": {"defend": 1}, "ignores_defend": True}, "leaves nothing"),
        (BOOST | {"to": "target", "grants": "attack"}, "`to` needs"),
        (BOOST | {"gain": {"atk": 1}, "each_turn": True}, "`each_turn` repeats"),
        (BOOST | {"damage": 1, "each_turn": True, "lasts": "turn"}, "later turns"),
        (BOOST | {"damage": 0}, "1 or more"),
        (BOOST | {"heal": 1, "turns": 2}, "`turns`"),
        (BOOST | {"gain": {"atk": 1}, "lasts": "round", "turns": 2}, "`turns`"),
        (BOOST | {"guards": True, "to": "self"}, "for an ally"),
        (BOOST | {"disarm": "attack"}, "for equipment"),
        (BOOST | {"discard_from": {"hand": 0}}, "does nothing"),
        (BOOST | {"heal": 1, "if": {"dealt": {"at_least": 1}}}, "`if.dealt`"),
        (BOOST | {"heal": 1, "if": {"damage": {"at_least": 5, "at_most": 2}}}, "never holds"),
        (GEAR | {"to": "opponents", "gain": {"atk": -1}}, '"automatic"'),
        (GEAR | {"when": "automatic", "damage": 1}, "no target"),
        (GEAR | {"heal": 1}, "need a moment"),
        (GEAR | {"gain": {"defend": 1}, "if": {"target": {"has": "weapon"}}}, "no target"),
        (GEAR | {"when": "hit", "heal": 1, "if": {"activated": True}}, "`if.activated`"),
    ],
)
def test_parts_that_would_do_nothing_together_are_refused(figures, cause):
    with pytest.raises(ValueError, match=cause):
        Card.model_validate(figures)


WALL = has(defend=3)


@cases(
    {
        "each strike meets defence where the teammate does not attack": (
            fight(TEN, turn("Flurry", teams=TEAM), cy=WALL),
            (0, 0, 2 * (10 - 3)),
        ),
        "a teammate joins only the first strike": (
            fight(TEN, turn("Flurry", "Zap", teams=TEAM), bo=TEN, cy=WALL),
            (0, 0, (10 + 10 - 3) + (10 - 3)),
        ),
        "strikes combine in pairs": (
            fight(TEN, turn("Flurry", "Flurry", teams=TEAM), bo=TEN, cy=WALL),
            (0, 0, 2 * (10 + 10 - 3)),
        ),
        "where all attacks combine, defence counts once": (
            fight(
                TEN, turn("Flurry", "Zap", teams=TEAM), bo=TEN, cy=WALL, rulings={"teamwork-combines": "all"}
            ),
            (0, 0, 3 * 10 - 3),
        ),
        "but one player's attacks are no teamwork": (
            fight(TEN, turn("Flurry", teams=TEAM), cy=WALL, rulings={"teamwork-combines": "all"}),
            (0, 0, 2 * (10 - 3)),
        ),
        "a guard takes what comes with the attack": (
            fight(
                TEN,
                turn(at("Bo", "Siphon"), None, GUARDS_BO),
                turn(None, *[at("Ann", "Zap")] * 2),
                bo=has(magic=1),
                cy=TEN,
            ),
            (1 + (10 - 2), 0, 10 - 2),
        ),
    }
)
def test_an_attack_that_is_shared_or_guarded(text, expected):
    assert result(text) == expected


@cases(
    {
        "it waits, and is spent": (fight(TEN, "Charge", WAIT, "Zap", "Zap"), (0, (10 + 4) + 10)),
        "even by a blocked attack": (fight(TEN, "Charge", turn("Zap", "Full Magic Block"), "Zap"), (0, 10)),
        "it lapses unspent": (fight(TEN, "Charge", turn("Zap", new_round=True)), (0, 10)),
        "the first strike spends it": (fight(TEN, "Charge", "Flurry"), (0, (10 + 4) + 10)),
        "on every opponent": (fight(TEN, "Charge", "Storm", cy=has()), (0, 10 + 4, 10 + 4)),
        "a hit earns it for the next": (fight(TEN, "Rally", "Zap", "Zap"), (0, 10 + (10 + 2) + 10)),
        "on a target, it spares the same step": (
            fight(TEN, turn("Daze", "Zap"), turn(None, "Zap"), turn(None, "Zap"), bo=TEN),
            (10 + (10 - 3) + 10, 10),
        ),
    }
)
def test_an_effect_for_one_attack(text, expected):
    assert result(text) == expected
