"""The Hidden Item."""

from tests.games.karacterz.boards import board, card, cases, has, result, totals, turn

ARMED = has("Sword", "Scimitar", hidden="Wand")
CHARM = {"Charm": {"kind": "wild", "bonuses": {"magic": 2}, "when": "activate", "heal": 1}}


def swap(name, play=None):
    return turn(play, swap={"Ann": name})


@cases(
    {
        "gives nothing in the Wild spot": (board(ARMED, "Zap"), (0, 0)),
        "nor once revealed": (board(ARMED, turn("Zap", reveal="Ann")), (0, 0)),
        "counts in the turn of the swap, and after": (board(ARMED, swap("Sword", "Zap"), "Zap"), (0, 8)),
        "the replaced card does not": (board(ARMED, swap("Sword", "Bash")), (0, 3)),
        "the swap lasts into the next round": (
            board(ARMED, swap("Sword"), turn("Zap", new_round=True)),
            (0, 4),
        ),
        "swapped back": (board(ARMED, swap("Sword"), swap("Wand", "Bash")), (0, 7)),
        "swapped on": (board(ARMED, swap("Sword"), swap("Scimitar", "Bash")), (0, 4)),
        "for a two-handed weapon, and back": (
            board(has("Katana", hidden="Wand"), swap("Katana", "Bash"), swap("Wand", "Bash")),
            (0, 8),
        ),
        "for a shield, whose power goes idle": (
            board(has("Sword", "Buckler", hidden="Wand"), swap("Buckler", "Buckler")),
            "hidden-item",
        ),
        "a swap does not refresh a power": (
            board(has("Buckler", hidden="Wand"), "Buckler", swap("Buckler"), swap("Wand", "Buckler")),
            "activate",
        ),
        "into a free hand": (board(has("Sword", hidden="Wand"), swap("Wand", "Zap"), "Bash"), (0, 8)),
        "never a third hand": (board(ARMED, swap("Wand")), "hands"),
        "not for Armor": (board(has("Gi", hidden="Wand"), swap("Gi")), "hidden-item"),
        "not for a card that is not there": (board(ARMED, swap("Katana")), "hidden-item"),
        "not with nothing hidden": (board(has("Sword"), swap("Sword")), "hidden-item"),
        "a thrown Dagger leaves nothing to swap": (
            board(has("Sword", hidden="Dagger"), "Dagger", swap("Sword")),
            "hidden-item",
        ),
        "a Dagger swapped in and thrown leaves a free hand": (  # 3, then the Sword's 4
            board(has("Sword", hidden="Dagger"), swap("Sword", "Dagger"), swap("Sword", "Bash")),
            (0, 7),
        ),
        "the hidden one of two Daggers": (
            board(has("Dagger", hidden="Dagger"), card("Dagger", hidden=True)),
            (0, 6),
        ),
        "an item that is no weapon counts once revealed": (
            board(has(hidden="Charm"), "Zap", turn("Zap", reveal="Ann"), cards=CHARM),
            (0, 2),
        ),
        "and its power works": (
            board(has(hidden="Charm", damage=3), turn("Charm", reveal="Ann"), cards=CHARM),
            (2, 0),
        ),
        "but not before": (board(has(hidden="Charm"), "Charm", cards=CHARM), "hidden-item"),
    }
)
def test_hidden_items(text, expected):
    assert result(text) == expected


def test_the_rulebook_example_adds_scimitar_and_wand_but_not_sword():
    assert totals(board(ARMED, swap("Sword"))) == {"agility": 4, "physical": 3, "magic": 4, "full": 1}
