"""The sums of Combat, Half and Full actions, of combos and of Enhance."""

from tests.games.karacterz.boards import board, card, cases, has, result, totals, turn

ALL = has(magic=9, agility=6, physical=3, atk=2, half=3, full=5, combo=7)
TWENTY = has(magic=20, agility=20)
ATK, GUARD = card("Full Boost", choose="atk"), card("Full Boost", choose="defend")


@cases(
    {
        "Combat": (board(ALL, "Practiced Strike"), (0, 7)),  # 3 + 2 + 2
        "Full": (board(ALL, "Full Magic Attack"), (0, 16)),
        "Full, by `choose`": (board(ALL, card("Full Attack", choose="agility")), (0, 13)),
        "Half": (board(ALL, "Half Magic Attack"), (0, 8)),  # 11 / 2 + 3
        "a Full action's card has no power": (
            board(ALL, card("Full Magic Attack", discard="Rock Barrage"), "Zap"),
            (0, 27),
        ),
        "defence of the type, and general": (
            board(ALL, "Zap", bo=has(defend=1, magic_defend=2, agility_defend=4, physical_defend=8)),
            (0, 8),
        ),
        "Full Block": (board(ALL, turn("Full Magic Block", "Zap"), bo=TWENTY), (0, 0)),
        "Full Block of another type": (board(ALL, turn("Full Agility Block", "Zap"), bo=TWENTY), (20, 0)),
        "Half Block": (board(ALL, turn("Half Magic Block", "Jab"), bo=TWENTY), (15, 0)),  # 9 / 4 + 3, no Atk
        "Half Block rounds down": (board(ALL, turn("Half Physical Block", "Jab"), bo=TWENTY), (17, 0)),
        "Half Block lasts a turn": (board(ALL, "Half Magic Block", turn(None, "Jab"), bo=TWENTY), (20, 0)),
        "Full Boost of Atk": (board(ALL, ATK, "Zap", "Zap"), (0, 38)),  # 11 + 3 + 5, twice
        "Full Boost of Defend adds no Full": (
            board(ALL, turn(GUARD, "Zap"), turn(None, "Zap"), bo=TWENTY),
            (36, 0),
        ),
        "Half Boost": (board(ALL, "Half Magic Boost", "Zap", "Jab"), (0, 23)),  # 11 + 1 + 3, then 8
        "boosts add up": (board(ALL, ATK, ATK, "Half Magic Boost", "Zap"), (0, 31)),
        "boosts end with the round": (
            board(ALL, ATK, "Half Magic Boost", turn("Zap", new_round=True)),
            (0, 11),
        ),
        "boosts in force": (board(ALL | {"in_force": [ATK, "Half Magic Boost"]}, "Zap"), (0, 23)),
        "a boost keeps its amount after a swap": (  # 3 + Wand's Full 1
            board(has("Wand", hidden="Dagger"), ATK, turn("Zap", swap={"Ann": "Wand"})),
            (0, 4),
        ),
    }
)
def test_half_and_full_actions(text, expected):
    assert result(text) == expected


STATS = has("Agility Stat", "Physical Stat", magic=4, agility=3, physical=3, combo=2)


@cases(
    {
        "the first action gets nothing": (board(STATS, "Zap"), (0, 4)),
        "added before halving": (board(STATS, ["Zap", "Physical Stat"]), (0, 7)),  # 4, (3 + 1 + 2) / 2
        "the third action adds 2": (  # (3 + 1 + 2) / 2, (3 + 2 + 2) / 2
            board(STATS, ["Full Magic Block", "Agility Stat", "Physical Stat"]),
            (0, 6),
        ),
        "a boost is an action too": (board(STATS, ["Enhancement Spell", "Physical Stat"]), (0, 5)),  # 10 / 2
        "each hit meets defence": (board(STATS, ["Zap", "Physical Stat"], bo=has(defend=2)), (0, 3)),
        "the count starts again each turn": (board(STATS, "Zap", "Zap", ["Zap", "Physical Stat"]), (0, 15)),
        "needs a grant": (board(STATS, ["Zap", "Zap"]), "follow-up"),
        "a Half Attack too": (board(STATS, ["Full Magic Block", "Half Magic Attack"]), "follow-up"),
        "not after a block": (
            board(STATS, turn(["Zap", "Physical Stat"], "Full Magic Block")),
            "combo-broken",
        ),
        "not after no damage": (board(STATS, ["Zap", "Physical Stat"], bo=has(defend=4)), "combo-broken"),
        "one point is enough": (board(STATS, ["Zap", "Physical Stat"], bo=has(magic_defend=3)), (0, 4)),
        "a blocked second action breaks nothing": (
            board(STATS, turn(["Full Magic Block", "Agility Stat", "Physical Stat"], "Full Agility Block")),
            (0, 3),
        ),
        "Enhance alone is damage enough": (  # 0 + 5, then (2 + 1) / 2
            board(
                has("Magic Stat", "Physical Stat", physical=2),
                turn([card("Jab", with_="Magic Stat"), "Physical Stat"], "Jab"),
            ),
            (0, 6),
        ),
    }
)
def test_combos(text, expected):
    assert result(text) == expected


def enhanced(name, **defence):
    ann = has("Magic Stat", magic=8, agility=8)
    return board(ann, turn(card(name, with_="Magic Stat"), "Bash"), bo=has(**defence))


@cases(
    {
        "one type meets defence once": (enhanced("Zap", defend=2, magic_defend=1), (0, 10)),
        "two Enhances of that type too": (enhanced("Fireball", defend=2), (0, 12)),
        "the pool is one, so defence spills over": (enhanced("Zap", defend=10), (0, 3)),
        "two types meet Defend twice": (enhanced("Jab", defend=2), (0, 9)),
        "each pool stops at zero": (enhanced("Jab", magic_defend=9), (0, 8)),
        "the attack's pool too": (enhanced("Jab", agility_defend=20), (0, 5)),
        "it is not halved": (enhanced("Half Agility Attack"), (0, 9)),
        "it is blocked with its attack": (board(has(magic=8), turn("Fireball", "Full Magic Block")), (0, 0)),
        "it lands with a First Strike": (
            board(has("Bow", magic=8), turn("Fireball", "Dodge"), bo=has(agility=9)),
            (0, 9),
        ),
    }
)
def test_enhance(text, expected):
    assert result(text) == expected


def test_totals_keep_round_effects_and_lose_turn_effects():
    assert totals(board(has(agility=9), ATK, "Dodge")) == {"agility": 9, "atk": 3}
