"""Users' powers that feed, or take away, what another power reads."""

import pytest

from tests.games.karacterz.boards import board, card, cases, has, keys, result, turn
from tests.helpers import refusal, rule

FOURS = {"magic": 4, "agility": 4, "physical": 4}


def with_gear(*figures, shipped=()):
    """Ann, with 4 of each stat and these Wild and Origin cards, plays Zap twice."""
    cards = {f"X{n}": keys(kind=("origin", "wild", "wild")[n], **each) for n, each in enumerate(figures)}
    return board(has(*cards, *shipped, **FOURS), "Zap", "Zap", cards=cards)


def at_magic(least, **gain):
    return keys(if_={"at_least": {"magic": least}}, gain=gain)


MASTERY = card("Combat Mastery", choose="magic")
ON_MAGIC_ATTACKS = keys(if_={"attack": "magic"}, gain={"magic": 2})


@cases(
    {
        "a threshold that Combat Mastery reaches": (
            with_gear(at_magic(6, atk=3), shipped=[MASTERY]),
            (0, 2 * (4 + 2 + 3)),
        ),
        "a count that includes it": (
            with_gear(keys(per={"stat": "magic", "every": 3}, gain={"atk": 1}), shipped=[MASTERY]),
            (0, 2 * (6 + 6 // 3)),
        ),
        "a ceiling that it passes": (
            with_gear(keys(if_={"at_most": {"magic": 5}}, gain={"atk": 3}), shipped=[MASTERY]),
            (0, 2 * 6),
        ),
        "a chain, in any order": (
            with_gear(at_magic(5, atk=3), keys(if_={"at_least": {"agility": 4}}, gain={"magic": 1})),
            (0, 2 * (4 + 1 + 3)),
        ),
        "no power reaches its own threshold": (with_gear(at_magic(5, magic=1)), (0, 2 * 4)),
        "nor do two reach each other's": (with_gear(at_magic(5, magic=1), at_magic(5, magic=2)), (0, 2 * 4)),
        "a third reads both of those": (
            with_gear(at_magic(7, atk=3), at_magic(4, magic=1), at_magic(4, magic=2)),
            (0, 2 * (4 + 1 + 2 + 3)),
        ),
        "a threshold that a bonus for this attack reaches": (
            with_gear(at_magic(6, atk=3), ON_MAGIC_ATTACKS),
            (0, 2 * (4 + 2 + 3)),
        ),
        "an Enhance that it reaches": (
            with_gear(keys(if_={"at_least": {"magic": 6}}, enhance={"agility": 1}), ON_MAGIC_ATTACKS),
            (0, 2 * (4 + 2 + 1)),
        ),
        "a second strike that it reaches": (
            with_gear(keys(if_={"at_least": {"magic": 6}}, strikes=2), ON_MAGIC_ATTACKS),
            (0, 2 * 2 * (4 + 2)),
        ),
    }
)
def test_a_standing_power_reads_what_other_powers_give(text, expected):
    assert result(text) == expected


def test_a_bonus_that_counts_is_not_also_shown_as_missed():
    found = rule(with_gear(keys(if_={"at_most": {"magic": 4}}, gain={"magic": 2})))
    lines = [line for step in found.turns[0].steps for line in step.lines]
    assert [(line.amount, line.counted) for line in lines if "X0" in line.source] == [(2, True)]


def test_of_two_powers_with_strikes_the_lesser_is_shown_as_not_counted():
    found = rule(with_gear(keys(strikes=2), keys(strikes=3)))
    assert found.outcome["dealt"]["Ann"] == 3 * 4
    assert [line.source for line in found.turns[0].steps[0].lines if not line.counted] == ["X0's strikes"]


def pierced(defender, **origin):
    """Physical 9 that ignores Armor. Padded Armor has Defend 2."""
    cards = {"X": keys(kind="attack", type="physical", ignores={"cards": "armor"})}
    return board(has(physical=9), "X", bo=defender, cards=cards | {"Y": keys(kind="origin", **origin)})


@cases(
    {
        "the Armor's Defend is gone": (pierced(has("Padded Armor")), (0, 9)),
        "a power for the unarmored stays off": (
            pierced(has("Padded Armor", "Y"), if_={"lacks": "armor"}, gain={"defend": 3}),
            (0, 9),
        ),
        "one for the armored stays on": (
            pierced(has("Padded Armor", "Y"), if_={"has": "armor"}, gain={"defend": 3}),
            (0, 9 - 3),
        ),
        "a penalty is left": (pierced(has("Padded Armor", defend=-2)), (0, 9 + 2)),
    }
)
def test_ignored_cards_stay_in_use(text, expected):
    assert result(text) == expected


SWEEPING = {
    "Y": keys(kind="weapon", hands=2, hits_all=True),
    "W": keys(kind="origin", when="with", hits_all=True),
}


@cases(
    {
        "by a weapon": (board(has("Y", **FOURS), "Zap", cy={}, cards=SWEEPING), (0, 4, 4)),
        "by an added power": (
            board(has("W", **FOURS), card("Zap", with_="W"), cy={}, cards=SWEEPING),
            (0, 4, 4),
        ),
    }
)
def test_an_attack_on_all_needs_no_target(text, expected):
    assert result(text) == expected


def test_it_needs_one_once_the_weapon_is_disarmed():
    cards = SWEEPING | {"Z": keys(kind="boost", disarm="weapon")}
    text = board(has("Y", **FOURS), turn("Zap", card("Z", target="Ann")), cy={}, cards=cards)
    assert "Say whom it is aimed at" in refusal(text)


def lance(*powers):
    return keys(kind="attack", type="magic", powers=list(powers))


AT_SIX = {"at_least": {"magic": 6}}
TWO_MORE = {
    "an added power": ([keys(kind="origin", when="with", gain={"magic": 2})], [], {"with": "X0"}),
    "the card's own": ([], [keys(gain={"magic": 2}, lasts="attack")], {}),
    "equipment's": ([keys(kind="origin", **ON_MAGIC_ATTACKS)], [], {}),
}


@pytest.mark.parametrize(("gear", "own", "play"), TWO_MORE.values(), ids=list(TWO_MORE))
@pytest.mark.parametrize(
    ("power", "reply", "expected"),
    [
        (keys(if_=AT_SIX, first_strike=True), "Full Magic Block", (5, 4 + 2)),
        (keys(if_=AT_SIX, heal=3), None, (5 - 3, 4 + 2)),
        (keys(if_=AT_SIX, heal=3, when="hit"), None, (5 - 3, 4 + 2)),
        (keys(if_=AT_SIX, gain={"atk": 1}, lasts="attack"), None, (5, 4 + 2 + 1)),
        (keys(if_={"at_least": {"magic": 7}}, gain={"magic": 1}, lasts="attack", heal=3), None, (5, 4 + 2)),
    ],
)
def test_every_threshold_of_an_attack_counts_its_bonuses(gear, own, play, power, reply, expected):
    cards = {f"X{n}": each for n, each in enumerate(gear)}
    ann = has(*cards, damage=5, **FOURS)
    for powers in ([*own, power], [power, *own]):
        text = board(ann, turn(card("L", **play), reply), cards=cards | {"L": lance(*powers)})
        assert result(text) == expected


@pytest.mark.parametrize("added", [["A", "B"], ["B", "A"]])
@pytest.mark.parametrize(("least", "expected"), [(4, (0, 4 + 2 + 2)), (6, "power")])
def test_one_added_power_meets_the_threshold_of_another_but_not_in_a_circle(added, least, expected):
    cards = {
        "A": keys(kind="origin", when="with", **at_magic(least, magic=2)),
        "B": keys(kind="mastery", when="with", **at_magic(6, magic=2)),
    }
    assert result(board(has("A", "B", **FOURS), card("Zap", with_=added), cards=cards)) == expected


@pytest.mark.parametrize("step", [1, -1])
def test_a_cards_powers_read_the_hand_from_before_its_draw(step):
    empty = {"hand": {"at_most": 0}}
    powers = [keys(draw=1), keys(if_=empty, gain={"atk": 3}), keys(if_=empty, heal=2)][::step]
    cards = {"L": lance(*powers), "X": keys(kind="origin", if_=empty, gain={"magic": 1})}
    assert result(board(has("X", damage=5, hand=1, deck=2, **FOURS), "L", cards=cards)) == (5 - 2, 4 + 3 + 1)


@pytest.mark.parametrize(("changes", "expected"), [({}, (0, 6)), ({"powers": []}, (0, 0))])
def test_no_powers_takes_away_one_that_stands_in_the_card(changes, expected):
    cards = {"X": keys(like="Bow", **changes)}
    assert result(board(has("X"), turn("Full Agility Attack", "Full Agility Block"), cards=cards)) == expected
