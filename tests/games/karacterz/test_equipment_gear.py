"""The powers of Stat cards, weapons, shields and Armor: where each applies, and where it must not."""

from tests.games.karacterz.boards import at, board, card, cases, has, result, totals, turn, whole

ENHANCED = card("Bash", with_="Magic Stat")
QUICK = card("Jab", with_="Wakizashi")
ONE_HAND = card("Magic Staff", choose="one hand")


@cases(
    {
        "enhances when both attack": (board(has("Magic Stat", physical=4), turn(ENHANCED, "Jab")), (0, 9)),
        "is gone before a Magic sum": (  # 4 + 5
            board(has("Magic Stat", magic=4), turn(card("Zap", with_="Magic Stat"), "Jab")),
            (0, 9),
        ),
        "is idle unless listed": (board(has("Magic Stat", physical=4), turn("Bash", "Jab")), (0, 4)),
        "not against a blocker": (board(has("Magic Stat"), turn(ENHANCED, "Full Agility Block")), "power"),
        "not against an idle player": (board(has("Magic Stat"), ENHANCED), "power"),
        "not on a block": (
            board(has("Magic Stat"), turn(card("Full Magic Block", with_="Magic Stat"), "Jab")),
            "power",
        ),
        "the target may attack someone else": (
            board(has("Magic Stat"), turn(ENHANCED | {"target": "Bo"}, at("Cy", "Jab")), cy={}),
            (0, 5, 0),
        ),
        "a third player's attack will not do": (
            board(has("Magic Stat"), turn(ENHANCED | {"target": "Bo"}, None, at("Ann", "Jab")), cy={}),
            "power",
        ),
        "a repeat is a revealed attack": (
            board(has("Magic Stat"), turn(ENHANCED), bo=has(in_force=["Rapid Strikes"])),
            (1, 5),
        ),
        "is spent for good": (
            board(has("Magic Stat"), turn(ENHANCED, "Jab"), turn(ENHANCED, "Jab")),
            "power",
        ),
        "a second copy works next turn": (
            board(has("2x Magic Stat"), turn(ENHANCED, "Jab"), turn(ENHANCED, "Jab")),
            (0, 10),
        ),
        "not two in a turn": (
            board(has("2x Magic Stat"), turn(card("Bash", with_="2x Magic Stat"), "Jab")),
            "stat-power",
        ),
        "is no action, so a follow-up is still the second": (  # 4 + 5, then (3 + 1) / 2
            board(
                has("Magic Stat", "Physical Stat", physical=3),
                turn([ENHANCED, "Physical Stat"], "Jab"),
            ),
            (0, 11),
        ),
    }
)
def test_magic_stat(text, expected):
    assert result(text) == expected


@cases(
    {
        "adds Full as well as Half": (  # (8 + 1) / 2 + 1 + 2
            board(has("Agility Stat", agility=8, half=1, full=2), ["Full Magic Block", "Agility Stat"]),
            (0, 7),
        ),
        "after a Half Block": (
            board(has("Agility Stat", agility=7), ["Half Magic Block", "Agility Stat"]),
            (0, 4),
        ),
        "after an Activate block": (
            board(
                has("Agility Stat", "Spellwrought Shield", agility=7), ["Spellwrought Shield", "Agility Stat"]
            ),
            (0, 4),
        ),
        "not first": (board(has("Agility Stat"), "Agility Stat"), "action"),
        "not after an attack": (board(has("Agility Stat"), ["Jab", "Agility Stat"]), "power"),
        "not after a boost": (board(has("Agility Stat"), ["Enhancement Spell", "Agility Stat"]), "power"),
        "not after the opponent's block": (
            board(has("Agility Stat"), turn(["Jab", "Agility Stat"], "Full Magic Block")),
            "power",
        ),
        "not after last turn's block": (
            board(has("Agility Stat"), "Full Magic Block", ["Jab", "Agility Stat"]),
            "power",
        ),
        "not two in a turn": (
            board(has("2x Agility Stat"), ["Full Magic Block", "Agility Stat", "Agility Stat"]),
            "stat-power",
        ),
    }
)
def test_agility_stat(text, expected):
    assert result(text) == expected


@cases(
    {
        "as a first action": (
            board(has("Physical Stat", physical=8, half=1), "Physical Stat"),
            (0, 7),
        ),  # 4+1+2
        "counts fours without itself": (
            board(has("Physical Stat", physical=7), "Physical Stat"),
            (0, 4),
        ),  # 3+1
        "adds no Full": (board(has("Physical Stat", physical=2, full=5), "Physical Stat"), (0, 1)),
        "needs no exhaustion": (
            board(has("Physical Stat", physical=2, hand=["Zap"], early_half=True), "Physical Stat"),
            (0, 1),
        ),
        "its Half is for that attack only": (  # 4 + 2, then 4
            board(has("Physical Stat", physical=8), "Physical Stat", "Half Physical Attack"),
            (0, 10),
        ),
        "is an ordinary attack, so a block stops it": (
            board(has("Physical Stat", physical=8), turn("Physical Stat", "Full Physical Block")),
            (0, 0),
        ),
        "not two in a turn": (
            board(has("2x Physical Stat", physical=8), ["Physical Stat"] * 2),
            "stat-power",
        ),
        "not without the card": (board(has(physical=8), "Physical Stat"), "power"),
    }
)
def test_physical_stat(text, expected):
    assert result(text) == expected


@cases(
    {
        "Bow beats a block": (board(has("Bow"), turn("Bash", "Full Physical Block")), (0, 4)),
        "Bow covers Half Attacks": (
            board(has("Bow"), turn("Half Agility Attack", "Full Agility Block")),
            (0, 3),
        ),
        "Bow does not beat an Activate block": (
            board(has("Bow"), turn("Jab", "Spellwrought Shield"), bo=has("Spellwrought Shield")),
            (0, 1),
        ),
        "Bow swapped away is idle": (
            board(has("Bow", hidden="Wand"), turn("Zap", "Full Magic Block", swap={"Ann": "Bow"})),
            (0, 0),
        ),
        "Dagger counts its Agility": (board(has("Dagger", agility=2, full=1), "Dagger"), (0, 6)),
        "Dagger from the Wild spot": (board(has("Katana", hidden="Dagger"), "Dagger"), (0, 9)),
        "Dagger beats a block": (board(has("Dagger"), turn("Dagger", "Full Agility Block")), (0, 3)),
        "Dagger costs no combat card": (board(has("Dagger", hand=[]), "Dagger"), (0, 3)),
        "Dagger is gone afterwards": (board(has("Dagger", agility=2), "Dagger", "Jab"), (0, 7)),
        "Dagger's Physical and Combo are gone for a follow-up": (  # 3, then (2 + 1) / 2
            board(has("Dagger", "Physical Stat", physical=2), ["Dagger", "Physical Stat"]),
            (0, 4),
        ),
        "Dagger is no follow-up": (board(has("Dagger"), ["Jab", "Dagger"]), "follow-up"),
        "two Daggers in one round": (board(has("2x Dagger"), "Dagger", "Dagger"), (0, 9)),
        "Staff in one hand": (board(whole(ONE_HAND, "Wand", "3x Magic Stat"), "Zap"), (0, 11)),
        "Staff in one hand needs Magic 7 from others": (
            board(whole(ONE_HAND, "Wand", "2x Magic Stat")),
            "requirements",
        ),
        "Staff takes two hands unless chosen": (
            board(whole("Magic Staff", "Wand", "3x Magic Stat")),
            "hands",
        ),
        "Staff in two hands": (board(has(ONE_HAND | {"choose": "two hands"}), "Zap"), (0, 7)),
        "naming a power that works by itself changes nothing": (
            board(has("Bow"), card("Jab", with_="Bow")),
            (0, 6),
        ),
        "but the card must be there": (board(has(), card("Jab", with_="Bow")), "power"),
        "Wakizashi strikes first": (board(has("Wakizashi"), turn(QUICK, "Full Agility Block")), (0, 4)),
        "Wakizashi is idle unless listed": (
            board(has("Wakizashi"), turn("Jab", "Full Agility Block")),
            (0, 0),
        ),
        "Wakizashi is for Agility": (board(has("Wakizashi"), card("Bash", with_="Wakizashi")), "power"),
        "Wakizashi once a round": (board(has("Wakizashi"), QUICK, QUICK), "power-limit"),
        "a Sword has no power": (board(has("Sword"), "Sword"), "action"),
    }
)
def test_weapons(text, expected):
    assert result(text) == expected


BUCKLER = has("Buckler", agility=7, half=1)
WARDED = has("Spellwrought Shield")
EIGHTS = has(magic=8, agility=8, physical=8)


@cases(
    {
        "Buckler strikes back": (
            board(BUCKLER, turn("Buckler", "Bash"), bo=EIGHTS),
            (0, 5),
        ),  # (7 + 1) / 2 + 1
        "Buckler stops First Strike": (board(BUCKLER, turn("Buckler", "Jab"), bo=has("Bow")), (0, 5)),
        "Buckler's strike may be spelled out": (
            board(BUCKLER, turn(["Buckler", "Half Agility Attack"], "Bash"), bo=EIGHTS),
            (0, 5),
        ),
        "Buckler lets Magic through": (board(BUCKLER, turn("Buckler", "Zap"), bo=EIGHTS), (8, 0)),
        "Buckler with nothing to stop": (board(BUCKLER, "Buckler"), (0, 0)),
        "Buckler cannot claim a strike": (board(BUCKLER, ["Buckler", "Half Agility Attack"]), "follow-up"),
        "Buckler ignores other blocks": (
            board(BUCKLER, turn("Full Physical Block", "Bash"), bo=EIGHTS),
            (0, 0),
        ),
        "Buckler is idle unless played": (board(BUCKLER, turn(None, "Jab"), bo=EIGHTS), (7, 0)),
        "Buckler once a round": (board(BUCKLER, "Buckler", "Buckler"), "activate"),
        "Buckler, then Agility Stat third": (  # (8 + 1) / 2, then (7 + 2) / 2
            board(has("Buckler", "Agility Stat", agility=7), turn(["Buckler", "Agility Stat"], "Bash")),
            (0, 8),
        ),
        "Rondache with a Half Block": (  # 8 - 1 - 1 - 2
            board(has("Rondache", magic=4), turn("Half Magic Block", "Bash"), bo=EIGHTS),
            (4, 0),
        ),
        "Rondache not with a Full Block": (
            board(has("Rondache"), turn("Full Magic Block", "Bash"), bo=EIGHTS),
            (7, 0),
        ),
        "Rondache not next turn": (
            board(has("Rondache"), "Half Magic Block", turn(None, "Bash"), bo=EIGHTS),
            (7, 0),
        ),
        "Rondache is late for First Strike": (
            board(has("Rondache"), turn("Half Magic Block", "Jab"), bo=has("Bow")),
            (5, 0),
        ),
        "Spellwrought blocks Magic": (board(WARDED, turn("Spellwrought Shield", "Zap"), bo=EIGHTS), (0, 0)),
        "Spellwrought defends Agility": (
            board(WARDED, turn("Spellwrought Shield", "Jab"), bo=EIGHTS),
            (3, 0),
        ),
        "Spellwrought defends Physical": (
            board(WARDED, turn("Spellwrought Shield", "Bash"), bo=EIGHTS),
            (3, 0),
        ),
        "Spellwrought lasts one turn": (
            board(WARDED, "Spellwrought Shield", turn(None, "Jab"), bo=EIGHTS),
            (8, 0),
        ),
    }
)
def test_shields(text, expected):
    assert result(text) == expected


@cases(
    {
        "Gi not on the first action": (board(has("Gi"), "Jab"), (0, 1)),
        "Gi after it, without piling up": (board(has("Gi"), "Jab", "Jab", "Jab"), (0, 5)),
        "Gi in the same turn": (  # (6 + Gi 1 + 1, second action 1, Combo 1) / 2
            board(has("Gi", "Agility Stat", agility=6), ["Full Magic Block", "Agility Stat"]),
            (0, 5),
        ),
        "Gi not after a turn of doing nothing": (board(has("Gi"), turn(None, "Jab"), "Jab"), (0, 1)),
        "Gi in mid-round": (board(has("Gi", acted=True), "Jab"), (0, 2)),
        "Gi after a card that is still in force": (
            board(has("Gi", in_force=["Rock Barrage"]), "Jab"),
            (0, 5),
        ),
        "Gi for a repeat": (board(has("Gi", in_force=["Rapid Strikes"]), turn(), round=2), (0, 3)),
        "Gi ends with the round": (board(has("Gi"), "Jab", turn("Jab", new_round=True)), (0, 2)),
        "Kozane with Katana": (board(has("Kozane Armor", "Katana"), "Zap"), (0, 1)),
        "Kozane with Wakizashi": (board(has("Kozane Armor", "Wakizashi"), "Zap"), (0, 1)),
        "Kozane with Samurai": (board(has("Kozane Armor", "Samurai"), "Zap"), (0, 1)),
        "Kozane gives 1 for all of them": (
            board(has("Kozane Armor", "2x Wakizashi", "Samurai"), "Zap"),
            (0, 1),
        ),
        "Kozane not with a Sword": (board(has("Kozane Armor", "Sword"), "Zap"), (0, 0)),
        "Kozane not once the Katana is swapped away": (
            board(has("Kozane Armor", "Katana", hidden="Wand"), turn("Zap", swap={"Ann": "Katana"})),
            (0, 4),
        ),
    }
)
def test_armor(text, expected):
    assert result(text) == expected


def test_a_staff_in_one_hand_has_smaller_bonuses():
    assert totals(board(has(ONE_HAND))) == {"magic": 4, "physical": 2}
