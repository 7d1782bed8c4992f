"""Recycling, searching and taking back, with the cards that do them."""

from referee.games.karacterz.rules import FULL_COST
from tests.games.karacterz.boards import board, card, cases, has, result, turn
from tests.helpers import refusal, run

GRADUATE, ARTIST, SPELL = "Academy Graduate", "Martial Artist", "Enhancement Spell"
STOCKED = has(hand=[], deck=["9x Bash"])
PILES = {"magic": 4, "hand": ["Jab"], "deck": ["Jab"], "discard": ["Fireball", "Dodge"]}


def recycler(*equipped, **given):
    return has(*equipped, **(PILES | given))


def recycle(by, name):
    return card(by, choose=name)


FIREBALL = recycle(GRADUATE, "Fireball")
TAKER = has("Elementalist", magic=3, hand=["Zap"])
NEW = {"new_round": True}
SALVAGE = {"Salvage": {"kind": "boost", "recycle": {"kind": "combat"}}}


@cases(
    {
        "the card is drawn next round": (
            board(recycler(GRADUATE), FIREBALL, "Jab", "Fireball", bo=STOCKED),
            (0, 4),
        ),
        "it goes to the bottom": (
            board(recycler(GRADUATE, deck=["4x Jab"]), FIREBALL, "Jab", "Fireball", bo=STOCKED),
            "hand",
        ),
        "not to the hand": (board(recycler(GRADUATE), FIREBALL, "Fireball", bo=STOCKED), "hand"),
        "a card played earlier": (
            board(
                recycler(GRADUATE, hand=["Zap", "Jab"], discard=[]), "Zap", GRADUATE, "Jab", "Zap", bo=STOCKED
            ),
            (0, 8),
        ),
        "not a boost still at work": (
            board(recycler(GRADUATE, hand=[SPELL, "Jab"]), SPELL, recycle(GRADUATE, SPELL)),
            "recycle",
        ),
        "not a card outside the pile": (board(recycler(GRADUATE), recycle(GRADUATE, "Tornado")), "recycle"),
        "not equipment": (
            board(recycler(GRADUATE, discard=["Sword"]), recycle(GRADUATE, "Sword")),
            "recycle",
        ),
        "not with one's own deck empty": (board(recycler(GRADUATE, deck=[]), FIREBALL), "recycle"),
        "nor with anyone's": (board(recycler(GRADUATE), FIREBALL, bo=has(deck=[])), "recycle"),
        "nor once a player with no cards has dropped out": (
            board(
                recycler(GRADUATE), turn(mercy="Cy"), FIREBALL, bo=STOCKED, cy=has(hand=[], deck=[], damage=9)
            ),
            "recycle",
        ),
        "nor then by a combat card": (
            board(recycler(hand=["Salvage"]), recycle("Salvage", "Dodge"), bo=has(deck=[]), cards=SALVAGE),
            "recycle",
        ),
        "which may still be played": (
            board(recycler(hand=["Salvage"]), "Salvage", bo=has(deck=[]), cards=SALVAGE),
            (0, 0),
        ),
        "Martial Artist, an Agility card": (board(recycler(ARTIST), recycle(ARTIST, "Dodge")), (0, 0)),
        "Martial Artist, no other": (board(recycler(ARTIST), recycle(ARTIST, "Fireball")), "recycle"),
        "one a round by equipped cards": (
            board(recycler(GRADUATE, ARTIST), FIREBALL, recycle(ARTIST, "Dodge")),
            "recycle",
        ),
        "`used` spends it": (board(recycler(GRADUATE, ARTIST, used=[ARTIST]), FIREBALL), "recycle"),
        "a combat card's is extra": (
            board(recycler(GRADUATE, hand=["Salvage"]), FIREBALL, "Salvage", cards=SALVAGE),
            (0, 0),
        ),
        "each player has one": (
            board(recycler(GRADUATE), turn(FIREBALL, FIREBALL), bo=recycler(GRADUATE)),
            (0, 0),
        ),
        "and one more next round": (board(has(GRADUATE), GRADUATE, turn(GRADUATE, new_round=True)), (0, 0)),
    }
)
def test_recycling(text, expected):
    assert result(text) == expected


def elementalist(*discard, hand=("Jab",)):
    return has("Elementalist", magic=3, hand=list(hand), discard=list(discard))


@cases(
    {
        "the latest Magic card": (
            board(
                elementalist("Fireball", "Rock Barrage", "Dodge", "Magic Stat"),
                "Elementalist",
                "Rock Barrage",
            ),
            (0, 6),
        ),
        "no earlier one": (
            board(elementalist("Fireball", "Rock Barrage"), "Elementalist", "Fireball"),
            "hand",
        ),
        "one just played": (
            board(elementalist(hand=["Fireball", "Jab"]), "Fireball", "Elementalist", "Fireball"),
            (0, 8),
        ),
        "one that paid for a Full action": (
            board(
                has("Elementalist", hand=["Fireball", "Jab"]),
                card("Full Magic Attack", discard="Fireball"),
                "Elementalist",
                "Fireball",
            ),
            (0, 2),
        ),
        "it is no recycling": (
            board(elementalist("Fireball") | {"deck": []}, "Elementalist", "Fireball", bo=has(deck=[])),
            (0, 4),
        ),
        "none to take": (board(elementalist("Dodge"), "Elementalist"), "power"),
    }
)
def test_elementalist(text, expected):
    assert result(text) == expected


SEEKER = has("Boost Mastery")
TONIC = {"Tonic": {"kind": "boost", "deck": "support", "heal": 1}}


def seek(name=SPELL, **given):
    return card("Boost Mastery", draws=name, **given)


LOOT = seek(from_="discard", owner="Cy")
SPENT = has(discard=[SPELL])


@cases(
    {
        "in one of the four decks": (board(SEEKER, seek(from_="magic"), "Zap"), (0, 4)),
        "the card must be of that deck": (board(SEEKER, seek(from_="agility")), "search"),
        "a card that it finds may draw": (
            board(
                SEEKER | {"hand": [], "deck": ["Jab"]},
                seek("Study"),
                "Jab",
                bo=has(hand=1),
                cards={"Study": {"kind": "boost", "deck": "magic", "draw": 1}},
            ),
            (0, 0),
        ),
        "not a boost from Support": (board(SEEKER, seek("Tonic"), cards=TONIC), "search"),
        "with a choice": (
            board(
                SEEKER,
                seek("Offensive Tactics", choose="first strike"),
                turn("Full Magic Attack", "Full Magic Block"),
            ),
            (0, 1),
        ),
        "in another's discard pile": (
            board(SEEKER, seek(from_="discard", owner="Bo"), "Zap", bo=SPENT),
            (0, 4),
        ),
        "which must hold it": (
            board(SEEKER, seek(from_="discard", owner="Bo"), bo=has(discard=[])),
            "search",
        ),
        "it leaves the pile": (board(SEEKER, LOOT, turn(None, LOOT), bo=SEEKER, cy=SPENT), "search"),
        "finding nothing spends the power": (board(SEEKER, seek([]), seek()), "activate"),
        "`priority` settles who gets one card": (
            board(
                SEEKER,
                turn(LOOT, LOOT, priority="Bo"),
                turn(card("Zap", target="Bo"), card("Zap", target="Ann")),
                bo=SEEKER,
                cy=SPENT,
            ),
            (4, 0, 0),
        ),
    }
)
def test_searching(text, expected):
    assert result(text) == expected


@cases(
    {
        "two want one card": (board(SEEKER, turn(LOOT, LOOT), bo=SEEKER, cy=SPENT), "priority = "),
        "an unnamed recycle that is played later": (
            board(recycler(GRADUATE), GRADUATE, "Jab", "Fireball", bo=STOCKED),
            "choose = ",
        ),
        "or that may be the card taken back": (
            board(recycler(GRADUATE, "Elementalist"), GRADUATE, "Elementalist"),
            "choose = ",
        ),
        "or the last that the next recycle could take": (
            board(has(GRADUATE, ARTIST, discard=["Fireball", "Dodge"]), GRADUATE, turn(ARTIST, **NEW)),
            "choose = ",
        ),
        "an unnamed card taken back and played": (board(TAKER, "Elementalist", "Fireball"), "draws = "),
        "a draw from a searched deck": (
            board(
                SEEKER | {"hand": ["Jab"], "deck": [SPELL, "4x Zap", "Jab"]},
                seek(from_="deck"),
                "Jab",
                "Zap",
                bo=STOCKED,
            ),
            "shuffled",
        ),
    }
)
def test_nothing_is_guessed(text, expected):
    assert expected in refusal(text)


@cases(
    {
        "one of two discards": (board(recycler(GRADUATE), GRADUATE), (0, 0)),
        "into a deck, from a pile not given": (board(has(GRADUATE, deck=["Jab"]), GRADUATE), (0, 0)),
        "drawn but never played": (board(recycler(GRADUATE), GRADUATE, "Jab", "Jab", bo=STOCKED), (0, 0)),
        "twice in a round": (board(recycler(GRADUATE, ARTIST), GRADUATE, ARTIST), "recycle"),
        "in each of two rounds": (
            board(has(GRADUATE, discard=["Fireball", "Dodge"]), GRADUATE, turn(GRADUATE, **NEW)),
            (0, 0),
        ),
        "with nothing that fits left": (
            board(has(GRADUATE, ARTIST, discard=["Fireball", "Zap"]), GRADUATE, turn(ARTIST, **NEW)),
            "recycle",
        ),
        "taken back, while another is played": (board(TAKER, "Elementalist", "Zap"), (0, 4)),
        "taken back, it pays for a Full action": (
            board(TAKER, "Elementalist", "Zap", "Full Magic Attack"),
            (0, 8),
        ),
        "and for only one": (
            board(TAKER, "Elementalist", "Zap", "Full Magic Attack", "Full Magic Attack"),
            FULL_COST.id,
        ),
    }
)
def test_a_card_needs_no_name_until_play_depends_on_it(text, expected):
    assert result(text) == expected


def test_saving_asks_for_the_name(tmp_path):
    saved = tmp_path / "next.toml"
    done = run("resolve", "-", "--save", str(saved), stdin=board(recycler(GRADUATE), GRADUATE))
    assert (done.exit_code, saved.exists()) == (2, False)
    assert "choose = " in done.stderr
