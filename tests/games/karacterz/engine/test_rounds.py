"""Hands and decks, rounds, the end of the game and the Mercy Rule."""

from tests.games.karacterz.boards import at, board, card, cases, has, legal, result, turn, unchecked
from tests.helpers import refusal, rule

HALF, FULL = "Half Magic Attack", "Full Magic Attack"


def holding(*hand, **given):
    return has(hand=list(hand), **({"magic": 4} | given))


EMPTY = holding()
DONE = holding(deck=[])


@cases(
    {
        "a card in hand": (board(holding("Zap"), "Zap"), (0, 4)),
        "a card not in hand": (board(holding("Jab"), "Zap"), "hand"),
        "a card is played once": (board(holding("Zap", "Jab"), "Zap", "Zap"), "hand"),
        "two copies twice": (board(holding("2x Zap"), "Zap", "Zap"), (0, 8)),
        "a Full action needs a card": (board(EMPTY, FULL), "full-action"),
        "the card that it names": (board(holding("Zap"), card(FULL, discard="Jab")), "hand"),
        "a combat card": (board(has("Sword"), card(FULL, discard="Sword")), "full-action"),
        "which is then gone": (board(holding("Zap", "Jab"), card(FULL, discard="Zap"), "Zap"), "hand"),
        "an unnamed card may be either": (board(holding("Zap", "Jab"), FULL, "Zap"), (0, 8)),
        "but is gone too": (board(holding("Zap", "Jab"), FULL, "Zap", "Jab"), "hand"),
        "Half actions when exhausted": (board(holding("Zap"), "Zap", HALF, HALF), (0, 8)),
        "one early Half action": (board(holding("Zap"), HALF, "Zap"), (0, 6)),
        "not two": (board(holding("Zap"), "Half Magic Block", HALF), "exhaustion"),
        "one more next round": (board(holding("Zap", deck=["Zap"]), HALF, "Zap", HALF, bo=DONE), (0, 8)),
        "Activate keeps the hand": (board(has("Combatant", hand=["Bash"]), "Combatant", "Bash"), (0, 2)),
    }
)
def test_hands(text, expected):
    assert result(text) == expected


LONG = holding("Zap", deck=["3x Jab", "Zap", "Bash"])


@cases(
    {
        "the next round draws four": (board(LONG, "Zap", "Zap", bo=DONE), (0, 8)),
        "and not five": (board(LONG, "Zap", "Bash", bo=DONE), "hand"),
        "`new_round` may say so too": (board(LONG, "Zap", turn("Zap", new_round=True), bo=DONE), (0, 8)),
        "not while someone holds a card": (board(LONG, "Zap", "Zap", bo=holding("Jab")), "hand"),
        "not even by `new_round`": (board(LONG, "Zap", turn(new_round=True), bo=holding("Jab")), "round"),
        "a repeat keeps it open": (
            board(
                holding("Rapid Strikes", deck=["Zap"]),
                "Rapid Strikes",
                turn(None, "Zap"),
                bo=holding(deck=["Zap"]),
            ),
            "hand",
        ),
        "and then it closes": (
            board(holding("Rapid Strikes", deck=["Zap"]), "Rapid Strikes", turn(), "Zap", bo=DONE),
            (0, 6),
        ),
        "boosts end with it": (
            board(holding("Enhancement Spell", deck=["Zap"]), "Enhancement Spell", "Zap", bo=DONE),
            (0, 4),
        ),
        "Automatic powers fire once": (
            board(
                has("Stamina Mastery", damage=20, hand=["Jab"], deck=["2x Jab"]),
                "Jab",
                turn("Jab", new_round=True),
                "Jab",
                bo=DONE,
            ),
            (15, 0),
        ),
        "a board where all are exhausted starts the next round": (
            board(holding(deck=["Zap"]), "Zap", bo=holding(deck=["Jab"])),
            (0, 4),
        ),
        "hands named by `draw`": (
            board(has(magic=4), turn("Zap", new_round=True, draw={"Ann": ["Jab"]})),
            "hand",
        ),
        "five cannot be drawn": (board(has(), turn(new_round=True, draw={"Ann": ["5x Jab"]})), "round"),
        "a hand with no deck is not tracked next round": (
            board(holding("Zap"), "Zap", "Zap", bo=EMPTY),
            (0, 8),
        ),
        "a power listed as used": (board(has("Buckler", used=["Buckler"]), "Buckler"), "activate"),
        "is fresh next round": (
            board(has("Buckler", used=["Buckler"]), turn("Buckler", new_round=True)),
            (0, 0),
        ),
    }
)
def test_rounds(text, expected):
    assert result(text) == expected


LAST = holding("Zap", deck=[])
LOSING = DONE | {"damage": 9}
MERCY = turn(mercy="Ann")


@cases(
    {
        "the smallest pile wins": (board(LAST, "Zap", bo=DONE), ["Ann"]),
        "not the last to strike": (board(LAST | {"damage": 5}, "Zap", bo=DONE), ["Bo"]),
        "a draw names both": (board(LAST, turn("Zap", "Zap"), bo=LAST), ["Ann", "Bo"]),
        "the exhausted strike in the last turn": (
            board(LAST, turn("Zap", HALF), bo=DONE | {"bonuses": {"magic": 10}}),
            ["Bo"],
        ),
        "two of three": (board(LAST, at("Bo", "Zap"), bo=DONE, cy=DONE), ["Ann", "Cy"]),
        "a game that is over already": (board(LOSING, bo=DONE), ["Bo"]),
        "not with a card in a deck": (board(LAST, "Zap", bo=holding(deck=["Zap"])), None),
        "not with a deck untracked": (board(LAST, "Zap", bo=EMPTY), None),
        "not before a repeat": (board(holding("Rapid Strikes", deck=[]), "Rapid Strikes", bo=DONE), None),
        "but after it": (board(holding("Rapid Strikes", deck=[]), "Rapid Strikes", turn(), bo=DONE), ["Ann"]),
        "Mercy between two": (board(LOSING, MERCY, bo=LAST), ["Bo"]),
        "Mercy among three": (board(LOSING, MERCY, bo=LAST, cy=LAST), None),
        "one who dropped out cannot win": (
            board(LOSING, MERCY, turn(None, "Zap", "Zap"), bo=LAST | {"damage": 8}, cy=LAST | {"damage": 7}),
            ["Cy"],
        ),
    }
)
def test_winners(text, expected):
    assert legal(text).get("winners") == expected


@cases(
    {
        "a play after the end": (board(LAST, "Zap", HALF, bo=DONE), "game-end"),
        "Mercy with a card in hand": (board(LAST | {"damage": 9}, MERCY, bo=LAST), "mercy"),
        "Mercy with a card in the deck": (board(LOSING | {"deck": ["Zap"]}, MERCY, bo=LAST), "mercy"),
        "Mercy with a smaller pile": (board(LOSING, MERCY, bo=LAST, cy=LAST | {"damage": 10}), "mercy"),
        "a play after dropping out": (board(LOSING, MERCY, at("Bo", HALF), bo=LAST, cy=LAST), "mercy"),
        "an attack on one who has": (
            board(LOSING, MERCY, turn(None, at("Ann", "Zap")), bo=LAST, cy=LAST),
            "target",
        ),
    }
)
def test_fouls_at_the_end(text, expected):
    assert result(text) == expected


def test_what_is_not_tracked_is_listed_as_not_checked():
    for play, rule_id in (("Zap", "hand"), (FULL, "full-action"), (HALF, "exhaustion")):
        assert (rule_id, "players.Ann.hand") in unchecked(board(has(), play))
    assert unchecked(board(LAST, "Zap", bo=DONE)) == set()


def test_the_summary_names_the_winner():
    assert "Ann wins" in rule(board(LAST, "Zap", bo=DONE)).summary


def out_of_cards(damage):
    return has(hand=0, deck=0, damage=damage)


@cases(
    {
        "the largest pile first": (
            board(out_of_cards(5), turn(mercy=["Ann", "Bo"]), bo=out_of_cards(9), cy=has()),
            (5, 9, 0),
        ),
        "not past one who stays": (
            board(out_of_cards(5), turn(mercy=["Ann", "Bo"]), bo=out_of_cards(9), cy=has(damage=7)),
            "mercy",
        ),
        "nor the winner": (board(has(damage=5), turn(mercy=["Ann", "Bo"]), bo=has(damage=9)), "mercy"),
    }
)
def test_several_players_drop_out_before_one_turn(text, expected):
    assert result(text) == expected


def test_a_first_play_that_is_paid_from_hand_opens_the_round():
    ann = has("Warder", hand=[], deck=["Zap"])
    assert result(board(ann, turn("Warder", "Half Magic Attack"), bo=has(magic=8, hand=[], deck=[]))) == (
        0,
        0,
    )


def test_the_round_closes_when_all_who_stay_are_exhausted():
    plays = (turn(at("Bo", "Zap"), "Full Atk Boost"), turn(at("Bo", "Zap"), at("Ann", "Zap"), mercy="Cy"))
    text = board(has(magic=10, hand=1, deck=2), *plays, bo=has(hand=1, deck=2), cy=has(damage=50))
    assert result(text) == (0, 10 + 10, 50)  # Bo's boost has lapsed.


def test_a_carried_card_can_pay_where_the_hand_is_empty():
    ann = has({"card": "Battle Mage", "attached": ["Fireball"]}, hand=0, deck=0)
    assert 'discard = "Fireball"' in refusal(board(ann, "Full Magic Attack", bo=has(hand=1)))
    assert result(board(ann, {"card": "Full Magic Attack", "discard": "Fireball"}, bo=has(hand=1))) == (0, 1)
