"""The kinds of fault that other calculators shipped, each on a board that would show it."""

from itertools import permutations

import pytest
import tomli
import tomli_w

from tests.games.karacterz.boards import at, board, card, cases, has, legal, result, turn
from tests.helpers import refusal, rule, run

BRAWL = board(
    has("Katana", "Samurai", "Physical Stat", "Magic Stat", "Padded Armor"),
    turn(
        [at("Bo", "Bash", with_="Magic Stat"), "Jab", "Physical Stat"],
        at("Cy", "Half Magic Attack"),
        ["Elemental Shield", at("Ann", "Agility Stat")],
    ),
    bo=has("Wand", "Kite Shield", defend=4),
    cy=has("Agility Stat", agility=9),
)
# Ann: 10 - 6 and 5 - 6; 7 + 1 - 5; (9 + 2) / 2 + 2 + 2 - 6. Bo is blocked. Cy: (9 + 1) / 2 - 2.
BRAWL_PILES = {"Ann": 3, "Bo": 10, "Cy": 0}


def test_the_lines_add_up_and_each_has_a_source():
    (played,) = rule(BRAWL).to_dict()["turns"]
    landed = dict.fromkeys(BRAWL_PILES, 0)
    for step in played["steps"]:
        assert all(line["source"] for line in step["lines"])
        assert step["total"] == sum(line["amount"] for line in step["lines"] if line["counted"])
        if step["target"]:
            landed[step["target"]] += step["total"]
    assert landed == BRAWL_PILES


@pytest.mark.parametrize("seats", list(permutations(BRAWL_PILES)))
def test_seats_and_the_order_of_cards_change_nothing(seats):
    data = tomli.loads(BRAWL)
    data["players"] = {name: data["players"][name] for name in seats}
    data["players"][seats[0]]["equipped"].reverse()
    assert legal(tomli_w.dumps(data))["damage"] == BRAWL_PILES


LEECH = {"Leech": {"kind": "mastery", "when": "hit", "heal": 2}}
QUICK = card("Jab", with_="Wakizashi")
LAST = has(magic=3, hand=["Zap"], deck=[])


@cases(
    {
        "stat and Atk are halved together": (board(has(magic=3, atk=3), "Half Magic Attack"), (0, 3)),
        "Half and defence come after": (
            board(has(magic=7, half=1), "Half Magic Attack", bo=has(defend=1)),
            (0, 3),
        ),
        "damage below zero does not heal": (board(has(magic=1), "Zap", bo=has(defend=5, damage=3)), (0, 3)),
        "nor does a negative attack": (board(has(atk=-5), "Half Magic Attack", bo=has(damage=3)), (0, 3)),
        "healing stops at zero": (board(has("Stamina Mastery", damage=2), turn(new_round=True)), (0, 0)),
        "no hit without damage": (
            board(has("Leech", magic=2, damage=5), "Zap", bo=has(defend=2), cards=LEECH),
            (5, 0),
        ),
        "one use is for one hit": (
            board(has("Wakizashi", "Physical Stat"), turn([QUICK, "Physical Stat"], "Full Physical Block")),
            (0, 4),
        ),
        "one Enhance is for one hit": (  # 1 + 5, then 1 + 1
            board(has("Samurai", "Magic Stat"), turn([card("Bash", with_="Magic Stat"), "Jab"], "Jab")),
            (0, 8),
        ),
        "each copy has its own limit": (board(has("2x Wakizashi"), QUICK, QUICK), (0, 16)),
        "and no more": (board(has("2x Wakizashi"), QUICK, QUICK, QUICK), "power-limit"),
        "each player too": (
            board(has("Combatant"), "Combatant", turn(None, "Combatant"), bo=has("Combatant")),
            (1, 1),
        ),
        "a limit resets": (board(has("Wakizashi"), QUICK, turn(QUICK, new_round=True)), (0, 8)),
        "a round lasts for all of three players": (  # the boost still meets Cy's second card
            board(
                has(hand=["Zap"]),
                turn(card("Full Boost", choose="defend"), at("Ann", "Zap"), at("Ann", "Zap")),
                turn(None, None, at("Ann", "Zap")),
                bo=LAST,
                cy=LAST | {"hand": ["2x Zap"]},
            ),
            (3, 0, 0),
        ),
        "next turn is next turn for all of three": (
            board(
                has(),
                turn(at("Bo", "Rock Barrage"), at("Cy", "Rock Barrage")),
                turn(at("Cy", "Zap"), at("Ann", "Zap")),
                cy={},
            ),
            (3, 2, 5),
        ),
        "twins are told apart by id": (
            board(has(card("Buckler", id="left"), card("Buckler", id="right"), used=["left"]), "right"),
            (0, 0),
        ),
        "and the spent twin is refused": (
            board(has(card("Buckler", id="left"), card("Buckler", id="right"), used=["left"]), "left"),
            "activate",
        ),
        "names match however they are typed": (
            board(
                has("dual wield mastery", "KATANA"),
                "epee’s edge",
                cards={"Épée's Edge": {"kind": "attack", "type": "Physical"}},
            ),
            (0, 9),
        ),
    }
)
def test_fault(text, expected):
    assert result(text) == expected


def test_a_tie_in_the_last_turn_is_a_draw():
    assert legal(board(LAST, turn("Zap", "Zap"), bo=LAST))["winners"] == ["Ann", "Bo"]


def test_one_board_does_not_leak_into_the_next(tmp_path):
    own = {
        "cards": {"Practiced Strike": {"kind": "attack", "type": "magic"}},
        "rulings": {"thresholds": "more-than"},
    }
    for name, top, dealt in (("a", own, 16), ("b", {}, 11)):  # 8 + 8, and 2 + 9
        text = board(has(magic=8), "Practiced Strike", "Fireball", expect={"damage": {"Bo": dealt}}, **top)
        (tmp_path / f"{name}.toml").write_text(text, "utf-8")
    assert run("check", tmp_path).exit_code == 0


@cases(
    {
        "a card": (board(has("Katanna")), "Katana"),
        "an action": (board(has(), "Full Magic Atack"), "Full Magic Attack"),
        "a player": (board(has(), at("Bob", "Zap")), "Bo"),
        "an outcome key": (board(has(), "Zap", expect={"damge": {"Bo": 0}}), "damage"),
        "a bonus in an expectation": (board(has(), expect={"bonuses": {"Ann": {"agilty": 0}}}), "agility"),
        "a key that nothing reads": (board(has(), card("Zap", discard="Jab")), "discard"),
    }
)
def test_a_slip_is_an_error_that_names_it(text, expected):
    assert expected in refusal(text)


def test_powers_that_set_each_other_off_end_in_an_error():
    thorns = {"Thorns": {"kind": "armor", "when": "attacked", "attack": {"form": "half", "type": "magic"}}}
    text = board(has("Thorns", magic=2), "Zap", bo=has("Thorns", magic=2), cards=thorns)
    assert "limit" in refusal(text)


def test_damage_that_is_no_attack_sets_nothing_off():
    spikes = {"Spikes": {"kind": "armor", "when": "attacked", "damage": {"physical": 1}}}
    assert result(board(has("Spikes", magic=2), "Zap", bo=has("Spikes"), cards=spikes)) == (1, 2)
