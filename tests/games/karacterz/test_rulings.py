"""Each ruling under both readings, and that a verdict reports it only where it changes the outcome."""

import pytest

from referee.games.karacterz.rules import RULEBOOK
from tests.games.karacterz.boards import at, board, card, has, result, turn, whole
from tests.helpers import rule

TEAM = [{"players": ["Ann", "Bo"], "target": "Cy"}]
ENHANCED = card("Jab", with_="Magic Stat")
HALF = "Half Magic Attack"
DONE = has(hand=[], deck=[], damage=5)
SPARK = {"Spark": {"kind": "attack", "type": "agility", "enhance": {"magic": 3}}}
DUAL = ("Dual-Wield Mastery", "2x Stick", "Physical Stat")

# Ruling: the other reading, then (board, result by default, result under the other), then a near miss.
LEECH = {"Leech": {"kind": "mastery", "when": "hit", "heal": 2}}
ZAP = {"kind": "attack", "type": "magic"}
POISON = {"kind": "boost", "damage": {"magic": 3}, "each_turn": True}
DRAIN = ZAP | {"when": "hit", "heal": 1, "per": "damage dealt"}
BEHIND = {"kind": "mastery", "if": {"pile": "largest"}, "gain": {"atk": 2}}
PIERCE = ZAP | {"ignores": {"defend": 2}, "enhance": {"agility": 3}}
TOUGH = {"kind": "armor", "takes": {"half": True}}


def mine(figures, *given, **more):
    return board(*given, cards={"Mine": figures}, **more)


FLURRY = ZAP | {"strikes": 3}
KINDLE = {
    "kind": "boost",
    "if": {"attack": "magic"},
    "gain": {"atk": 4},
    "lasts": "round",
    "one_attack": True,
}
BLESSED = {"kind": "weapon", "hands": 1, "when": "automatic", "gain": {"atk": 2}, "lasts": "round"}
TARGE = {"kind": "shield", "hands": 1, "hideable": True, "bonuses": {"defend": 2}}
RULINGS = {
    "idle-card-effects": (
        "yes",
        (mine(BLESSED, has("Mine", hidden="Wand"), turn("Zap", swap={"Ann": "Mine"})), (0, 4), (0, 4 + 2)),
        mine(BLESSED, has("Mine", "Stick", hidden="Wand"), turn("Zap", swap={"Ann": "Stick"})),
    ),
    "revealed-shield-counts": (
        "yes",
        (mine(TARGE, has(magic=5), turn("Zap", reveal="Bo"), bo=has(hidden="Mine")), (0, 5), (0, 5 - 2)),
        mine(TARGE, has(magic=5), "Zap", bo=has(hidden="Mine")),
    ),
    "one-use-strikes": (
        "all",
        (
            mine(FLURRY, has("Magic Stat", magic=2), turn(card("Mine", with_="Magic Stat"), "Zap")),
            (0, 3 * 2 + 5),
            (0, 3 * (2 + 5)),
        ),
        mine(FLURRY, has("Elemental Mastery"), card("Mine", with_="Elemental Mastery")),
    ),
    "one-attack-waits": (
        "yes",
        (mine(KINDLE, has(magic=2), "Mine", "Bash", "Zap"), (0, 2), (0, 2 + 4)),
        mine(KINDLE, has(magic=2), "Mine", "Zap", "Zap"),
    ),
    "untyped-damage-is-defended": (
        "yes",
        (mine({"kind": "boost", "damage": 5}, has(), "Mine", bo=has(defend=2)), (0, 5), (0, 5 - 2)),
        mine({"kind": "boost", "damage": 5}, has(), "Mine", bo=has(magic_defend=2)),
    ),
    "defend-below-zero": (
        "no",
        (board(has(magic=5), "Zap", bo=has(defend=-2)), (0, 5 + 2), (0, 5)),
        board(has(magic=5), "Zap", bo=has(defend=-2, magic_defend=2)),
    ),
    "each-turn-timing": (
        "start",
        (mine(POISON, has(), "Mine", turn(None, "Half Magic Block"), bo=has(magic=8)), (0, 3 - 2), (0, 3)),
        mine(POISON, has(), "Mine", "Zap"),
    ),
    "healing-in-a-step": (
        "yes",
        (mine(DRAIN, has(magic=4), turn("Mine", "Zap"), bo=has(magic=6)), (6, 4), (6 - 4, 4)),
        mine(DRAIN, has(magic=4, damage=4), turn("Mine", "Zap"), bo=has(magic=6)),
    ),
    "pile-when-tied": (
        "yes",
        (mine(BEHIND, has("Mine"), "Zap"), (0, 0), (0, 2)),
        mine(BEHIND, has("Mine", damage=9), "Zap"),
    ),
    "attack-on-all-betrays": (
        "yes",
        (
            mine(ZAP | {"hits_all": True}, has(magic=4), turn("Mine", teams=TEAM), cy={}),
            (0, 4, 4),
            (0, 4 + 1, 4),
        ),
        mine(ZAP | {"hits_all": True}, has(magic=4), "Mine", cy={}),
    ),
    "ignoring-covers-enhance": (
        "no",
        (mine(PIERCE, has(magic=5), "Mine", bo=has(defend=2)), (0, 5 + 3), (0, 5 + 3 - 2)),
        mine(PIERCE, has(magic=5), "Mine", bo=has(magic_defend=2)),
    ),
    "enhance-is-multiplied": (
        "no",
        (
            mine(ZAP | {"multiplies": 2, "enhance": {"magic": 1}}, has(magic=5), "Mine"),
            (0, (5 + 1) * 2),
            (0, 5 * 2 + 1),
        ),
        mine(ZAP | {"multiplies": 2}, has(magic=5), "Mine"),
    ),
    "half-damage-timing": (
        "before",
        (mine(TOUGH, has(magic=10), "Zap", bo=has("Mine", defend=2)), (0, (10 - 2) // 2), (0, 10 // 2 - 2)),
        mine(TOUGH, has(magic=10), "Zap", bo=has("Mine")),
    ),
    "half-block-adds-half": (
        "no",
        (board(has(magic=4, half=2), turn("Half Magic Block", "Zap"), bo=has(magic=9)), (6, 0), (8, 0)),
        board(has(magic=4, half=2), turn("Half Magic Block", "Zap"), bo=has(magic=1)),
    ),
    "half-block-defends": (
        "chosen",
        (board(has(magic=8), turn("Half Magic Block", "Jab"), bo=has(agility=9)), (7, 0), (9, 0)),
        board(has(magic=8), turn("Half Magic Block", "Zap"), bo=has(magic=9)),
    ),
    "discarded-stat-counts": (
        "yes",  # 7 / 2 + 1, or 8 / 2 + 2
        (board(has("Physical Stat", physical=7), "Physical Stat"), (0, 4), (0, 6)),
        board(has("Physical Stat", physical=8), "Physical Stat"),
    ),
    "blocked-attack-enhances": (
        "yes",
        (board(has(agility=4), turn("Spark", "Full Agility Block"), cards=SPARK), (0, 0), (0, 3)),
        board(has(magic=9), turn("Fireball", "Full Magic Block")),
    ),
    "block-stops-enhance": (
        "yes",
        (board(has(agility=4), turn("Spark", "Full Magic Block"), cards=SPARK), (0, 7), (0, 4)),
        board(has(agility=4), turn("Spark", "Full Physical Block"), cards=SPARK),
    ),
    "thresholds": (
        "more-than",
        (board(has(magic=8), "Fireball"), (0, 9), (0, 8)),
        board(whole("Katana", "Half-Plate Armor", magic=9), "Fireball"),
    ),
    "follow-up-timing": (
        "immediately",  # 4, then (3 + 1) / 2, before or after Bo's block
        (
            board(
                has("Combatant", "Physical Stat", physical=2),
                turn(["Combatant", "Physical Stat"], "Full Physical Block"),
            ),
            (0, 4),
            (0, 6),
        ),
        board(has("Physical Stat", physical=2), turn(["Bash", "Physical Stat"], "Full Magic Block")),
    ),
    "follow-up-first-strike": (
        "no",  # 6, then (4 + 1) / 2 + 1
        (
            board(has("Bow", "Physical Stat"), turn(["Jab", "Physical Stat"], "Full Physical Block")),
            (0, 9),
            (0, 6),
        ),
        board(has("Bow", "Agility Stat"), turn(["Full Magic Block", "Agility Stat"], "Full Agility Block")),
    ),
    "activate-order": (
        "attacks-first",
        (
            board(has("Enforcer"), turn("Enforcer", "Spellwrought Shield"), bo=has("Spellwrought Shield")),
            (0, 0),
            (0, 1),
        ),
        board(has("Enforcer"), turn("Enforcer", "Buckler"), bo=has("Buckler")),
    ),
    "early-half-action": (
        "never",
        (board(has(magic=4, hand=["Zap"]), HALF), (0, 2), "exhaustion"),
        board(has(magic=4, hand=[]), HALF),
    ),
    "teamwork-combines": (
        "all",  # 3 + 6 - 4, then (2 + 1) / 2, less 4 or not
        (
            board(
                has("Physical Stat", physical=2),
                turn([at("Cy", "Bash"), "Physical Stat"], at("Cy", "Bash"), teams=TEAM),
                bo=has(physical=6),
                cy=has(defend=4),
            ),
            (0, 0, 5),
            (0, 0, 6),
        ),
        board(has(magic=6), turn(at("Cy", "Zap"), at("Cy", "Zap"), teams=TEAM), cy=has(defend=4)),
    ),
    "lost-requirements": (
        "unequipped",
        (
            board(
                whole("Katana", "Chain Mail", hidden="Wand"),
                turn(None, "Jab", swap={"Ann": "Katana"}),
                bo=has(agility=5),
            ),
            (3, 0),
            (5, 0),
        ),
        board(whole("Katana", "Chain Mail", "Physical Stat"), "Physical Stat"),
    ),
    "attached-armor-takes-spot": (
        "yes",
        (board(has("Gi", card("Armor Mastery", attached=["Chain Mail"]))), (0, 0), "spots"),
        board(has(card("Armor Mastery", attached=["Chain Mail"]))),
    ),
    "attached-cards-are-drawn": (
        "no",
        (
            board(whole("Wand", "Mage", card("Independently Studied", attached=["Weapon Mastery"]))),
            "decks-drawn",
            (0, 0),
        ),
        board(whole("Wand", "Mage", card("Independently Studied", attached=["Stamina Mastery"]))),
    ),
    "hidden-weapon-is-equipped": (
        "yes",
        (board(has("Weapon Mastery", "Sword", hidden="Wand"), "Bash"), (0, 5), (0, 6)),
        board(whole("Sword", hidden="Wand"), "Bash"),
    ),
    "revealed-weapon-lasts": (
        "no",  # 3, then (2 + 1 + Combo 1 or 0) / 2
        (
            board(
                has("Weapon Mastery", "Physical Stat", physical=2, hidden="Dagger"),
                ["Dagger", "Physical Stat"],
            ),
            (0, 5),
            (0, 4),
        ),
        board(has("Weapon Mastery", hidden="Dagger"), turn(reveal="Ann")),
    ),
    "revealed-attack": (
        "any-action",  # (0 + 1) / 2 + 5
        (
            board(
                has("Magic Stat", "Agility Stat"),
                turn(["Full Magic Block", card("Agility Stat", with_="Magic Stat")], "Jab"),
            ),
            "power",
            (0, 5),
        ),
        board(has("Magic Stat"), turn(ENHANCED, "Jab")),
    ),
    "hit-needs-damage": (
        "no",  # The 2 meets Defend 2, and yet heals.
        (board(has("Leech", magic=2, damage=5), "Zap", bo=has(defend=2), cards=LEECH), (5, 0), (5 - 2, 0)),
        board(has("Leech", magic=3, damage=5), "Zap", bo=has(defend=2), cards=LEECH),
    ),
    "power-damage-is-defended": (
        "no",
        (board(has(defend=2), turn("Jab", "Elemental Shield")), (5 - 2, 0), (5, 0)),
        board(has(agility_defend=2), turn("Jab", "Elemental Shield")),
    ),
    "power-counts-its-card": (
        "no",
        (board(has("Wand", "Magic Item Mastery"), "Zap", round=2), (0, 4 + 2), (0, 4 + 1)),
        board(has("Wand", "Weapon Mastery"), "Zap"),
    ),
    "automatic-bonus-piles-up": (
        "yes",
        (board(has(card("Combat Mastery", choose="magic")), "Zap", round=3), (0, 2), (0, 3 * 2)),
        board(has(card("Combat Mastery", choose="magic")), "Zap", round=1),
    ),
    "round-not-given": (
        "even",
        (board(has("Magic Staff", "Magic Item Mastery"), "Fireball"), (0, 7), (0, 7 + 2)),
        board(has("Magic Staff", "Magic Item Mastery"), "Fireball", round=1),
    ),
    "larger-bonus-extras": (
        "on-top",  # 8 + 1, then the larger of 2 and 3, or 3 + 2
        (board(has(*DUAL, physical=8, full=3), "Physical Stat"), (0, 12), (0, 14)),
        board(has(*DUAL, physical=8, half=3), "Physical Stat"),
    ),
    "strike-back-combos": (
        "no",
        (board(has("Buckler", agility=7), turn("Buckler", "Jab")), (0, 4), (0, 3)),
        board(has("Buckler", agility=6), turn("Buckler", "Jab")),
    ),
    "retaliation": (
        "once",  # 1, then (0 + 1) / 2
        (board(has("Physical Stat"), turn(["Bash", "Physical Stat"], "Elemental Shield")), (10, 1), (5, 1)),
        board(has(), turn("Bash", "Elemental Shield")),
    ),
    "blocked-attack-effects": (
        "no",
        (board(has(), turn("Rock Barrage", "Full Magic Block"), "Zap"), (0, 3), (0, 0)),
        board(has(), turn("Fireball", "Full Magic Block"), "Zap"),
    ),
    "optional-cost-first": (
        "no",  # 5 / 2 + 2, or 2
        (board(has("Enforcer"), card("Enforcer", discard="Zap")), (0, 4), (0, 2)),
        board(has("Enforcer"), "Enforcer"),
    ),
    "carried-combat-cards": (
        "never",
        (
            board(has(card("Battle Mage", attached=["Practiced Strike"]), hand=["Zap"]), "Practiced Strike"),
            (0, 2),
            "hand",
        ),
        board(has(card("Battle Mage", attached=["Practiced Strike"]), hand=["Zap"]), "Zap"),
    ),
    "mercy-when-tied": (
        "no",
        (board(DONE, turn(mercy="Ann"), bo=has(damage=5)), (5, 5), "mercy"),
        board(DONE, turn(mercy="Ann"), bo=has(damage=4)),
    ),
}


def reported(text, **rulings):
    return {each.ruling.id: each for each in rule(text, **rulings).rulings}


def test_every_ruling_is_in_the_table():
    assert set(RULINGS) == set(RULEBOOK.rulings)


@pytest.mark.parametrize("ruling", RULINGS)
def test_each_reading(ruling):
    other, (text, by_default, by_other), _ = RULINGS[ruling]
    assert result(text) == by_default
    assert result(text, **{ruling: other}) == by_other


@pytest.mark.parametrize("ruling", RULINGS)
def test_the_verdict_gives_the_outcome_under_the_reading_not_in_force(ruling):
    other, (text, _, _), _ = RULINGS[ruling]
    (alternative,) = reported(text)[ruling].alternatives
    assert (alternative.reading, alternative.outcome) == (other, rule(text, **{ruling: other}).outcome)


@pytest.mark.parametrize("ruling", RULINGS)
def test_the_verdict_is_quiet_where_the_reading_changes_nothing(ruling):
    assert ruling not in reported(RULINGS[ruling][2])


def test_a_board_sets_its_own_house_rule():
    text = board(has(magic=8), "Fireball", rulings={"thresholds": "more-than"})
    assert result(text) == (0, 8)


def test_a_reading_that_needs_unknown_figures_says_so():
    (alternative,) = reported(board(has(agility=9), turn("Dodge", "Jab")))["thresholds"].alternatives
    assert alternative.outcome is None
    assert "Dodge" in alternative.needs
