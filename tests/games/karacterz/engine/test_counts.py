"""What a scorekeeper knows: numbers of cards, changes by hand, and that a round or the game is over."""

import pytest
import tomli
import tomli_w

from tests.games.karacterz.boards import Turn, board, card, cases, has, legal, result, totals, turn, unchecked
from tests.helpers import refusal, rule, run

HALF, FULL = "Half Magic Attack", "Full Magic Attack"
SPELL = "Enhancement Spell"


def counted(hand, deck=0, *equipped, **given):
    return has(*equipped, magic=4, hand=hand, deck=deck, **given)


def adjust(name="Ann", **changes):
    """A turn that holds nothing else."""
    return Turn(adjust={name: changes})


def saved(text, tmp_path):
    assert run("resolve", "-", "--save", tmp_path / "next.toml", "--force", stdin=text).exit_code == 0
    return tomli.loads((tmp_path / "next.toml").read_text())


DONE = counted(0)


@cases(
    {
        "any card may come from a counted hand": (board(counted(2), "Zap", "Zap", bo=DONE), (0, 4 + 4)),
        "but no more than it holds": (board(counted(1), "Zap", "Zap", bo=counted(3)), "hand"),
        "a Full action takes one": (board(counted(1), FULL, FULL, bo=counted(3)), "full-action"),
        "a combo takes one for each card": (
            board(counted(2, 0, "Samurai"), ["Bash", "Jab"], "Zap", bo=counted(3)),
            "hand",
        ),
        "one early Half action": (board(counted(1), HALF, HALF), "exhaustion"),
        "any number when exhausted": (board(counted(1), "Zap", HALF, HALF, bo=counted(1)), (0, 4 + 2 + 2)),
        "the next round draws four": (board(counted(1, 9), *["Zap"] * 5, HALF, HALF, bo=DONE), "exhaustion"),
        "a named card is used before a ?": (board(counted(["Zap", "?"]), "Zap", "Jab", bo=DONE), (0, 4)),
        "a ? is used once": (board(counted(["Zap", "?"]), "Jab", "Jab", bo=DONE), "hand"),
        "a draw may name a counted deck's cards": (
            board(counted(0, 2), turn("Zap", new_round=True, draw={"Ann": ["Jab", "Bash"]}), bo=DONE),
            "hand",
        ),
        "or count an untracked deck's": (
            board(has(), turn(FULL, new_round=True, draw={"Ann": 0}), bo={}),
            "full-action",
        ),
        "no new round while a card is held": (board(counted(1), Turn(new_round=True)), "round"),
        "a recycled card is one more in the deck": (
            board(
                counted(1, 1, "Academy Graduate"), "Academy Graduate", "Zap", "Zap", "Zap", bo=counted(0, 1)
            ),
            (0, 3 * 4),
        ),
        "an unnamed play leaves the hand": (board(counted(1), "?", "Zap", bo=counted(1)), "hand"),
        "and any card may follow it": (board(counted(2), ["?", "Zap"], bo=DONE), (0, 4 + 1)),
        "it may be any of a named hand": (board(counted(["Zap", "Tornado"]), "?", "Zap", bo=DONE), (0, 4)),
    }
)
def test_counted_cards(text, expected):
    assert result(text) == expected


def test_a_counted_game_ends_by_itself_with_nothing_left_unchecked():
    text = board(counted(4, 1), *[turn("Zap", "Jab")] * 5, bo=counted(4, 1))
    assert (legal(text)["winners"], legal(text)["damage"], unchecked(text)) == (
        ["Ann"],
        {"Ann": 0, "Bo": 5 * 4},
        set(),
    )


def test_counts_are_saved_as_counts(tmp_path):
    players = saved(board(counted(4, 4), turn("Zap", "Jab"), bo=counted(["Zap", "2x ?"])), tmp_path)[
        "players"
    ]
    assert [(each["hand"], each["deck"]) for each in players.values()] == [(3, 4), (["Zap", "?"], [])]


@cases(
    {
        "two Half actions show exhaustion": (board(has(), HALF, HALF, "Zap"), "new_round = true"),
        "so a Full action is no way round": (board(has(), HALF, HALF, FULL), "new_round = true"),
        "a round brings four cards": (
            board(has(), turn(new_round=True), SPELL, *["Zap"] * 4),
            "new_round = true",
        ),
        "so does the board's first": (board(has(), SPELL, *["Zap"] * 4), "new_round = true"),
        "a Half action after four cards shows exhaustion": (
            board(has(), *["Zap"] * 4, HALF, "Zap"),
            "new_round = true",
        ),
        "a choice is asked for whatever the first turn holds": (
            board(has("Combat Mastery"), adjust(damage=1), "Zap"),
            "choose = ",
        ),
        "a count below zero": (board(has(hand=-1)), "cannot be negative"),
        "an unnamed card cannot be equipped": (board(has("?")), "Name this one"),
        "an adjustment must change something": (board(has(), adjust(because="luck")), "say what changes"),
        "and cannot take cards that are not there": (board(counted(1), adjust(hand=-2)), "only 1 card"),
    }
)
def test_what_cannot_be_true_is_refused(text, expected):
    assert expected in refusal(text)


GAIN = {"gain": {"atk": 2}}


@cases(
    {
        "rounds that change nothing need no telling": (board(has(magic=1), *["Zap"] * 9), (0, 9)),
        "one Half action shows nothing": (board(has(magic=4), HALF, "Zap"), (0, 2 + 4)),
        "a round that is under way may have brought more": (
            board(has(magic=1, acted=True), *["Zap"] * 5),
            (0, 5),
        ),
        "so may an Automatic power": (
            board(
                has("Tome", magic=1),
                *["Zap"] * 5,
                cards={"Tome": {"kind": "wild", "when": "automatic", "draw": 1}},
            ),
            (0, 5),
        ),
        "a new round brings cards": (
            board(has(magic=4), HALF, HALF, turn("Zap", new_round=True)),
            (0, 2 + 2 + 4),
        ),
        "so does a card taken back": (
            board(has("Elementalist", magic=3), HALF, HALF, "Elementalist", "Zap"),
            (0, 8),
        ),
        "damage": (board(has(), adjust("Bo", damage=3, because="poison"), bo=has(defend=5)), (0, 3)),
        "healing stops at zero": (board(has(damage=2), adjust(damage=-5)), (0, 0)),
        "it comes after the plays": (
            board(has(magic=4), turn("Zap", adjust={"Bo": {"damage": -3}})),
            (0, 4 - 3),
        ),
        "a bonus for the round": (
            board(has(), adjust(**GAIN), "Zap", "Zap", turn("Zap", new_round=True)),
            (0, 2 + 2),
        ),
        "for the next turn": (board(has(), adjust(**GAIN, lasts="next turn"), "Zap", "Zap"), (0, 2)),
        "after plays too": (
            board(has(), turn("Zap", adjust={"Ann": GAIN | {"lasts": "next turn"}}), "Zap", "Zap"),
            (0, 2),
        ),
        "for the game": (board(has(), adjust(**GAIN, lasts="game"), turn("Zap", new_round=True)), (0, 2)),
        "a card drawn keeps the round open": (
            board(counted(1), turn("?", adjust={"Ann": {"hand": 1}}), "Zap", bo=DONE),
            (0, 4),
        ),
        "a card lost is gone": (board(counted(1), adjust(hand=-1), "Zap", bo=counted(1)), "hand"),
        "no time passes in an adjustment": (
            board(has(), "Rock Barrage", adjust(damage=1), "Zap"),
            (1, 2 + 3),
        ),
        "nothing repeats in it": (board(has(), "Rapid Strikes", adjust(damage=1)), (1, 1)),
        "nor in a new round alone": (board(has(), "Rock Barrage", Turn(new_round=True), "Zap"), (0, 2 + 3)),
        "no end while a card is held": (board(counted(1), Turn(game_over=True)), "game-end"),
        "no play after the end": (board(has(), Turn(game_over=True), "Zap"), "game-end"),
    }
)
def test_keeping_score(text, expected):
    assert result(text) == expected


@cases(
    {
        "alone": (board(has(damage=3), Turn(game_over=True)), ["Bo"]),
        "after its turn's plays": (board(has(magic=4, damage=3), turn("Zap", game_over=True)), ["Ann"]),
        "a late adjustment counts": (
            board(has(damage=3), Turn(game_over=True), adjust("Bo", damage=4)),
            ["Ann"],
        ),
        "the last card lost": (board(counted(1), adjust(hand=-1), bo=DONE | {"damage": 1}), ["Ann"]),
    }
)
def test_the_end_of_the_game(text, expected):
    assert legal(text)["winners"] == expected


def test_an_adjustment_is_a_step_with_its_reason():
    (step,) = rule(board(has(), adjust("Bo", damage=3, because="poison"))).turns[0].steps
    assert (step.target, step.total, step.lines[0].source) == ("Bo", 3, "poison")


@pytest.mark.parametrize(
    "turns",
    [
        [
            adjust(**GAIN),
            adjust(gain={"magic": 1}, lasts="next turn"),
            adjust(gain={"defend": 1}, lasts="game"),
        ],
        [turn("Zap", game_over=True)],
        [turn(new_round=True), turn("Zap"), turn(card(FULL))],
    ],
)
def test_what_a_scorekeeper_enters_is_saved(turns, tmp_path):
    text = board(has(magic=2), *turns)
    data = saved(text, tmp_path)
    assert totals(tomli_w.dumps(data)) == totals(text)
    assert legal(tomli_w.dumps(data)).get("winners") == legal(text).get("winners")
    assert saved(tomli_w.dumps(data), tmp_path) == data
