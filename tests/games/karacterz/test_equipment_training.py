"""The powers of Masteries, Origins and Classes: where each applies, and where it must not.

What cards carry is in test_building.py; recycling and searching are in test_piles.py.
"""

from tests.games.karacterz.boards import at, board, card, cases, has, result, totals, turn

MASTER = card("Combat Mastery", choose="agility")
RETRY = ["Jab", card("Combat Mastery", choose="magic")]
EIGHTS = has(magic=8, agility=8, physical=8)
NEW_ROUND = turn(new_round=True)


@cases(
    {
        "adds 2": (board(has(MASTER), "Jab"), (0, 2)),
        "only to the named stat": (board(has(MASTER), "Zap"), (0, 0)),
        "does not pile up": (board(has(MASTER), NEW_ROUND, NEW_ROUND, "Jab"), (0, 2)),
        "may name another stat next round": (
            board(
                has(MASTER), turn("Zap", new_round=True, choose={"Ann": MASTER | {"choose": "magic"}}), "Jab"
            ),
            (0, 2),
        ),
        "answers a block": (
            board(has(MASTER, magic=7), turn(RETRY, "Full Agility Block")),
            (0, 4),
        ),  # (7 + 1) / 2
        "may be written as the attack": (
            board(has(MASTER, magic=7), turn(["Jab", "Half Magic Attack"], "Full Agility Block")),
            (0, 4),
        ),
        "meets the same block": (
            board(has(MASTER), turn(["Jab", "Half Agility Attack"], "Full Agility Block")),
            (0, 0),
        ),
        "`with` may name it as the grant": (  # (7 + 1) / 2
            board(
                has(MASTER, magic=7),
                turn(["Jab", card("Half Magic Attack", with_="Combat Mastery")], "Full Agility Block"),
            ),
            (0, 4),
        ),
        "is idle unless listed": (board(has(MASTER, magic=7), turn("Jab", "Full Agility Block")), (0, 0)),
        "not after a hit": (board(has(MASTER), RETRY), "follow-up"),
        "not after mere defence": (board(has(MASTER), RETRY, bo=has(defend=9)), "combo-broken"),
        "once a round": (board(has(MASTER), *[turn(RETRY, "Full Agility Block")] * 2), "power-limit"),
        "keeps the target": (
            board(
                has(MASTER),
                turn([at("Bo", "Jab"), at("Cy", "Half Magic Attack")], "Full Agility Block"),
                cy={},
            ),
            "follow-up",
        ),
        "opens no further follow-up": (
            board(has(MASTER, "Physical Stat"), turn([*RETRY, "Physical Stat"], "Full Agility Block")),
            "combo-broken",
        ),
    }
)
def test_combat_mastery(text, expected):
    assert result(text) == expected


def dual(*equipped, **given):
    return has("Dual-Wield Mastery", *equipped, **given)


@cases(
    {
        "no halving": (board(dual("2x Sword"), "Half Physical Attack"), (0, 11)),  # 8 + 1 + 2
        "a Half Attack adds a larger Full": (
            board(dual("2x Sword", full=5), "Half Physical Attack"),
            (0, 14),
        ),
        "a Full Attack adds a larger Half": (
            board(dual("2x Sword", full=1), "Full Physical Attack"),
            (0, 11),
        ),
        "a Combat Attack adds neither": (board(dual("2x Sword", full=1), "Bash"), (0, 9)),
        "a Stat card's attack": (  # 8 + 1, Half 2 + 8 / 4
            board(dual("2x Sword", "Physical Stat"), "Physical Stat"),
            (0, 13),
        ),
        "Agility Stat still adds both": (  # 4 + 1, combo 1 + 1, Half 2, Full 1
            board(dual("2x Sword", "Agility Stat", full=1), ["Full Magic Block", "Agility Stat"]),
            (0, 10),
        ),
        "not with a shield": (board(dual("Sword", "Buckler"), "Half Physical Attack"), (0, 3)),  # 5 / 2 + 1
        "not with one weapon in two hands": (board(dual("Katana"), "Half Physical Attack"), (0, 5)),
        "not with a hidden weapon": (board(dual("Sword", hidden="Dagger"), "Half Physical Attack"), (0, 3)),
        "not once the Dagger is thrown": (board(dual("Sword", "Dagger"), "Dagger"), (0, 6)),  # 2 + 3 + 1
    }
)
def test_dual_wield_mastery(text, expected):
    assert result(text) == expected


QUICK = card("Zap", with_="Elemental Mastery")
ITEMS = has("Magic Item Mastery", "Wand", "Magic Robe", "Sword", "Magic Stat", "Mage")
STAFF = "Quarterstaff Mastery"


@cases(
    {
        "Boost Mastery plays a boost": (
            board(has("Boost Mastery"), card("Boost Mastery", draws="Enhancement Spell"), "Zap"),
            (0, 4),
        ),
        "Boost Mastery finds no attack": (
            board(has("Boost Mastery"), card("Boost Mastery", draws="Fireball")),
            "search",
        ),
        "Elemental strikes first": (board(has("Elemental Mastery"), turn(QUICK, "Full Magic Block")), (0, 2)),
        "Elemental is idle unless listed": (
            board(has("Elemental Mastery"), turn("Zap", "Full Magic Block")),
            (0, 0),
        ),
        "Elemental is for Magic": (board(has("Elemental Mastery"), QUICK | {"card": "Jab"}), "power"),
        "Elemental once a round": (board(has("Elemental Mastery"), QUICK, QUICK), "power-limit"),
        "Magic Item counts itself, Wand and Robe": (board(ITEMS, "Jab", round=2), (0, 5)),
        "Magic Item not in round 1": (board(ITEMS, "Jab"), (0, 2)),
        "Magic Item as round 2 opens": (board(ITEMS, turn("Jab", new_round=True), "Jab"), (0, 10)),
        "Magic Item ends with round 2": (board(ITEMS, turn("Jab", new_round=True), round=2), (0, 2)),
        "Magic Item in round 4": (board(ITEMS, "Jab", round=4), (0, 5)),
        "Quarterstaff blocks Agility": (
            board(has(STAFF, "Quarterstaff"), turn(STAFF, "Jab"), bo=EIGHTS),
            (0, 0),
        ),
        "Quarterstaff blocks Physical": (
            board(has(STAFF, "Quarterstaff"), turn(STAFF, "Bash"), bo=EIGHTS),
            (0, 0),
        ),
        "Quarterstaff not Magic": (board(has(STAFF, "Quarterstaff"), turn(STAFF, "Zap"), bo=EIGHTS), (8, 0)),
        "Quarterstaff needs its weapon": (board(has(STAFF, "Magic Staff"), STAFF), "power"),
        "Stamina heals as a round opens": (board(has("Stamina Mastery", damage=12), NEW_ROUND), (7, 0)),
        "Stamina has healed already in the board's round": (
            board(has("Stamina Mastery", damage=12), "Zap"),
            (12, 0),
        ),
        "Stamina heals before the turn": (
            board(has("Stamina Mastery", damage=2), turn(None, "Zap", new_round=True), bo=EIGHTS),
            (8, 0),
        ),
        "Stamina is no action": (board(has("Stamina Mastery"), "Stamina Mastery"), "action"),
    }
)
def test_other_masteries(text, expected):
    assert result(text) == expected


@cases(
    {
        "one weapon": (board(has("Weapon Mastery", "Katana")), (1, 0)),
        "two weapons": (board(has("Weapon Mastery", "2x Sword")), (2, 0)),
        "a shield is none": (board(has("Weapon Mastery", "Sword", "Buckler")), (1, 0)),
        "a weapon still hidden": (board(has("Weapon Mastery", "Sword", hidden="Wand")), (1, 0)),
        "revealed": (board(has("Weapon Mastery", "Sword", hidden="Wand"), turn(reveal="Ann")), (1, 1)),
        "swapped in": (
            board(has("Weapon Mastery", "Sword", hidden="Wand"), turn(swap={"Ann": "Sword"})),
            (1, 1),
        ),
        "a thrown Dagger": (board(has("Weapon Mastery", "Sword", "Dagger"), "Dagger"), (1, 0)),
    }
)
def test_weapon_mastery_atk_and_combo(text, expected):
    found = totals(text)
    assert (found.get("atk", 0), found.get("combo", 0)) == expected


DANCER = has("Blade Dancer", "Sword", "Scimitar")
ENFORCER = has("Enforcer", magic=7)
PAID = card("Enforcer", discard="Dodge")


def duel(drawn):
    return card("Duelist", draws=drawn)


@cases(
    {
        "Blade Dancer, two blades": (board(DANCER, turn("Bash", "Full Physical Block")), (0, 10)),
        "Blade Dancer, one blade": (
            board(has("Blade Dancer", "Sword", "Wand", hidden="Dagger"), turn("Zap", "Full Magic Block")),
            (0, 5),
        ),
        "Blade Dancer meets defence once": (
            board(DANCER, turn("Bash", "Full Physical Block"), bo=has(defend=1, agility_defend=2)),
            (0, 7),
        ),
        "Blade Dancer's damage is no attack": (board(DANCER, turn("Jab", "Full Agility Block")), (0, 10)),
        "Blade Dancer not on a hit": (board(DANCER, "Bash"), (0, 7)),
        "Blade Dancer not against a Half Block": (
            board(DANCER, turn("Bash", "Half Magic Block"), bo=has(magic=40)),
            (0, 0),
        ),
        "Combatant": (board(has("Combatant", physical=4, full=2, hand=[]), "Combatant"), (0, 7)),
        "Combatant beats a block": (
            board(has("Combatant"), turn("Combatant", "Full Physical Block")),
            (0, 1),
        ),
        "Combatant once a round": (board(has("Combatant"), "Combatant", "Combatant"), "activate"),
        "Duelist's attack beats a block": (
            board(has("Duelist", magic=6, hand=[]), turn(duel("Fireball"), "Full Magic Block")),
            (0, 6),
        ),
        "Duelist's block beats First Strike": (
            board(has("Duelist", agility=8), turn(duel("Dodge"), "Jab"), bo=has("Bow")),
            (0, 0),
        ),
        "Duelist's boost": (board(has("Duelist"), duel("Enhancement Spell"), "Zap"), (0, 4)),
        "Duelist's Rapid Strikes repeats, at the ordinary step": (
            board(has("Duelist"), duel("Rapid Strikes"), turn(None, "Full Agility Block"), turn()),
            (0, 2),
        ),
        "Duelist draws equipment": (board(has("Duelist", agility=6), duel("Katana")), (0, 4)),  # 7 / 2 + 1
        "Duelist not from Support": (board(has("Duelist"), duel("Prodigy")), "power"),
        "Enforcer": (board(ENFORCER, "Enforcer", "Zap"), (0, 12)),  # 7 / 2 + 2, then 7
        "Enforcer paid": (board(ENFORCER, PAID, "Zap"), (0, 20)),  # 12 / 2 + 2, then 12
        "Enforcer's Atk ends with the round": (board(ENFORCER, PAID, turn("Zap", new_round=True)), (0, 15)),
        "Enforcer pays from hand": (board(has("Enforcer", hand=["Zap"]), PAID), "hand"),
        "Enforcer in force": (board(ENFORCER | {"in_force": ["Enforcer"]}, "Zap"), (0, 12)),
        "Enforcer in force was activated": (
            board(ENFORCER | {"in_force": ["Enforcer"]}, "Enforcer"),
            "activate",
        ),
        "Enforcer once a round": (board(ENFORCER, "Enforcer", PAID), "activate"),
    }
)
def test_classes(text, expected):
    assert result(text) == expected


SAMURAI = has("Samurai", agility=4, physical=5)


@cases(
    {
        "Agility follows": (board(SAMURAI, ["Bash", "Jab"]), (0, 12)),  # 6, then 5 + 1
        "Physical follows a Magic hit": (board(SAMURAI, ["Rock Barrage", "Bash"]), (0, 9)),  # 2, then 6 + 1
        "again next turn": (board(SAMURAI, ["Bash", "Jab"], ["Bash", "Jab"]), (0, 24)),
        "after a repeat": (board(SAMURAI, "Rapid Strikes", "Bash"), (0, 19)),  # 6; 6, then 6 + 1
        "not Magic": (board(SAMURAI, ["Bash", "Zap"]), "follow-up"),
        "not a block": (board(SAMURAI, ["Bash", "Elemental Shield"]), "follow-up"),
        "not a Full Attack": (board(SAMURAI, ["Bash", "Full Physical Attack"]), "follow-up"),
        "not after a Full Attack": (board(SAMURAI, ["Full Physical Attack", "Jab"]), "follow-up"),
        "not after a block": (board(SAMURAI, turn(["Bash", "Jab"], "Full Physical Block")), "combo-broken"),
        "not after no damage": (board(SAMURAI, ["Bash", "Jab"], bo=has(defend=6)), "combo-broken"),
        "not on last turn's hit": (board(SAMURAI, "Bash", ["Full Physical Attack", "Jab"]), "follow-up"),
        "once a turn": (board(SAMURAI, ["Bash", "Jab", "Jab"]), "power-limit"),
        "from hand": (board(SAMURAI | {"hand": ["Bash", "Zap"]}, ["Bash", "Jab"]), "hand"),
        "same target": (board(SAMURAI, [at("Bo", "Bash"), at("Cy", "Jab")], cy={}), "follow-up"),
    }
)
def test_samurai(text, expected):
    assert result(text) == expected


CONVERTS = card("Sorcerer", choose="physical")
WARD = card("Warder", discard="Fireball")


@cases(
    {
        "Sorcerer adds 1": (board(has("Sorcerer", "Katana"), "Zap"), (0, 2)),
        "Sorcerer does not pile up": (board(has("Sorcerer"), NEW_ROUND, NEW_ROUND, "Zap"), (0, 2)),
        "Sorcerer converts": (board(has(CONVERTS, "Katana"), "Zap"), (0, 10)),
        "a converted stat is lost": (board(has(CONVERTS, "Katana"), "Bash"), (0, 0)),
        "the other stat stays": (board(has(CONVERTS, "Katana"), "Jab"), (0, 6)),
        "one weapon of two": (
            board(has(CONVERTS | {"weapon": "Scimitar"}, "Sword", "Scimitar"), "Zap"),
            (0, 5),
        ),
        "one of twins": (board(has(CONVERTS, "2x Sword"), "Zap"), (0, 6)),
        "not a weapon swapped away": (
            board(has(CONVERTS, "Katana", hidden="Wand"), turn("Zap", swap={"Ann": "Katana"})),
            (0, 6),
        ),
        "Warder blocks twice": (
            board(has("Warder"), turn(WARD, "Jab"), turn(WARD, "Zap"), bo=EIGHTS),
            (0, 0),
        ),
        "Warder by a Physical card": (
            board(has("Warder"), turn(card("Warder", discard="Practiced Strike"), "Bash"), bo=EIGHTS),
            (0, 0),
        ),
        "Warder's card has no power": (
            board(has("Warder"), card("Warder", discard="Rock Barrage"), "Zap"),
            (0, 0),
        ),
        "Warder is late for First Strike": (board(has("Warder"), turn(WARD, "Jab"), bo=has("Bow")), (5, 0)),
        "Warder not three times": (board(has("Warder"), WARD, WARD, WARD), "power-limit"),
        "Warder, used once already": (board(has("Warder", used=["Warder"]), WARD, WARD), "power-limit"),
        "Warder not by an Agility card": (
            board(has("Warder"), card("Warder", discard="Rapid Strikes")),
            "power",
        ),
        "Warder not by a block": (board(has("Warder"), card("Warder", discard="Elemental Shield")), "power"),
        "Warder with no card to pay": (board(has("Warder", hand=["Dodge"]), "Warder"), "power"),
    }
)
def test_sorcerer_and_warder(text, expected):
    assert result(text) == expected
