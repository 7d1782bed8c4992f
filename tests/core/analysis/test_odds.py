"""Odds against two oracles: icepool, and every roll put through `resolve`."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import referee
from referee.core.analysis.chances import percent
from referee.core.analysis.odds import chance
from referee.core.engine.dice import explore
from referee.core.engine.spread import Spread
from referee.games.cards_and_dragons.engine.dice import added, highest
from tests.games.cards_and_dragons.boards import armed, duel, fight, odds, outcome, text, weapon
from tests.helpers import ROOT, run

EXAMPLES = ROOT / "examples/cards-and-dragons"
PAIR = {"Ann": armed(), "Bo": armed()}
RISES = {"rank": {"Ann": 2}}
CHART = {6: {5: 6}, 8: {6: 8, 7: 8}, 10: {7: 10, 8: 10, 9: 10}}


def hands(sides=(4, 6, 8, 10), dice=2):
    """Dice, sides, modifier, critical, double and a flat bonus, for one or two weapons."""
    figures = (st.integers(1, dice), st.sampled_from(sides), st.integers(-3, 3))
    return st.lists(
        st.tuples(*figures, st.booleans(), st.booleans(), st.integers(0, 2)), min_size=1, max_size=2
    )


def player(weapons):
    return {
        "weapons": [
            weapon(
                f"{dice}d{sides}{modifier:+}", *["critical"] * critical, *["double"] * double, {"plus": plus}
            )
            for dice, sides, modifier, critical, double, plus in weapons
        ]
    }


def die_of(weapons):
    total = icepool.Die([0])
    for dice, sides, modifier, critical, double, plus in weapons:
        one = icepool.d(sides).map(CHART.get(sides, {}) if critical else {}) * (2 if double else 1)
        total += (dice @ one + modifier + plus).map(lambda dealt: max(0, dealt))
    return total


def every_roll(weapons):
    return [list(faces) for faces in product(*(range(1, w[1] + 1) for w in weapons for _ in range(w[0])))]


def chances(die):
    return {total: die.probability(total) for total in die.outcomes()}


def best_of_three(p):
    return p * p * (3 - 2 * p)


READINGS = st.fixed_dictionaries(
    {
        "critical-with-double": st.sampled_from(["critical-first", "double-first", "only-one"]),
        "dual-wielding": st.sampled_from(["sum", "better", "choose-one"]),
        "enchantment-scope": st.sampled_from(["own-weapon", "whole-roll"]),
        "duel-enchantments": st.sampled_from(["all", "none", "critical-and-double", "flat"]),
    }
)


@settings(max_examples=40)
@given(st.lists(hands(), min_size=1, max_size=6), st.integers(1, 25))
def test_a_boss_agrees_with_icepool(seats, health):
    found = odds(
        {f"P{seat}": player(each) for seat, each in enumerate(seats)},
        fight(health, boss=True),
        expect={"killed": True},
    )
    pooled = sum(map(die_of, seats))
    assert found.chance == pooled.probability(">=", health * len(seats))
    assert found.damage == chances(pooled)
    assert found.expected_damage == pooled.mean()


@settings(max_examples=40)
@given(hands(), hands(), st.integers(1, 15))
def test_a_fight_and_a_duel_agree_with_icepool(ours, theirs, health):
    margin = die_of(ours) - die_of(theirs)
    assume(margin.probability(0) < 1)
    bouts_won = 3 @ (margin.reroll([0], depth="inf") > 0)
    found = odds({"Ann": player(ours), "Bo": player(theirs)}, fight(health) | duel("Bo"), expect=RISES)
    assert found.chance == die_of(ours).probability(">=", health) * bouts_won.probability(">=", 2)
    assert sum(result.chance for result in found.results) == 1


@settings(max_examples=25)
@given(hands((4, 6), 1), st.integers(1, 15), READINGS)
def test_a_fight_agrees_with_resolve_under_every_reading(weapons, health, rulings):
    players, rolls = {"Ann": player(weapons)}, every_roll(weapons)
    outcomes = [outcome(players, fight(health, *faces), rulings=rulings) for faces in rolls]
    found = odds(players, fight(health), expect={"killed": True}, rulings=rulings)
    assert found.chance == Fraction(sum(each["killed"] for each in outcomes), len(rolls))
    counts = Counter(each["damage"] for each in outcomes)
    assert found.damage == {damage: Fraction(count, len(rolls)) for damage, count in counts.items()}


@settings(max_examples=12)
@given(hands((4, 6), 1), READINGS)
def test_a_duel_agrees_with_resolve_under_every_reading(weapons, rulings):
    players = {"Ann": player(weapons), "Bo": armed("d2+3")}
    ranks = Counter()
    for bout in product(every_roll(weapons), [1, 2]):
        board = referee.loads(text(players, duel("Bo", bout, bout), rulings=rulings))
        ours, theirs = (step.total for step in first_bout(board))
        if ours != theirs:
            ranks[referee.resolve(board).outcome["rank"]["Ann"]] += 1
    found = odds(players, duel("Bo"), expect=RISES, rulings=rulings)
    assert found.chance == best_of_three(Fraction(ranks[2], ranks.total()))


def first_bout(board):
    return referee.odds(board).first.turns[0].steps[:2]


@given(
    st.lists(st.dictionaries(st.integers(-9, 30), st.integers(1, 300), min_size=1), min_size=1, max_size=4)
)
def test_spreads_agree_with_icepool(tables):
    spreads, dice = [Spread(table) for table in tables], [icepool.Die(table) for table in tables]
    assert added(spreads).ways == dict(sum(dice).items())
    assert highest(spreads).ways == dict(icepool.map(lambda *each: max(each), *dice[:4]).items())


def test_explore_follows_every_pick():
    def play(dice):
        hit = dice.pick(lambda: {True: 2, False: 4, None: 0}, None)
        return hit and dice.pick(lambda: {"landed": 1, "blocked": 5}, None)

    found = {result: Fraction(ways, out_of) for result, ways, out_of in explore(play)}
    assert found == {False: Fraction(2, 3), "landed": Fraction(1, 18), "blocked": Fraction(5, 18)}


@pytest.mark.parametrize("later", [0, 40])
def test_what_any_future_leaves_unchecked_is_listed(later):
    found = odds(PAIR, fight(4), *[fight(2, deck="easy")] * later)
    listed = {(each["rule"], each["needs"]) for each in found.to_dict()["not_checked"]}
    assert {("spoils", "turn[1].fight.treasures"), ("penalty", "turn[1].fight.penalty")} <= listed


def test_a_foul_that_some_rolls_lead_to_is_explained():
    board = text(PAIR, duel("Bo"), duel("Bo"))
    assert "On some rolls, in turn 2: Ann is at rank 2" in run("odds", "-", stdin=board).stdout
    (foul,) = json.loads(run("odds", "-", "-f", "json", stdin=board).stdout)["fouls"]
    assert (foul["rule"], foul["turn"]) == ("duel-same-rank", 2)


def test_another_reading_shows_a_result_that_it_changes():
    # The likeliest result, a miss, is 5/6 under both readings.
    board = text({"Ann": armed("d6", {"plus": 1}), "Bo": armed()}, fight(7) | duel("Bo"))
    assert '"none" gives 1/12 (8.3%) for rank.Ann = 1' in run("odds", "-", stdin=board).stdout


@pytest.mark.parametrize(
    ("bouts", "expected"),
    [
        ([{"Ann": 2, "Bo": 1}], Fraction(3, 4)),
        ([{"Ann": 1, "Bo": 1}], Fraction(1, 2)),
        ([{"Ann": 6}], Fraction(17, 24)),
    ],
)
def test_a_duel_in_progress(bouts, expected):
    assert odds(PAIR, {"duel": "Bo", "bouts": bouts}, expect=RISES).chance == expected


def test_some_players_have_rolled():
    assert odds(PAIR, fight(5, 6, boss=True), expect={"killed": True}).chance == Fraction(1, 2)


def test_the_chance_of_an_exact_damage():
    assert odds(PAIR, fight(4, boss=True), expect={"damage": 7}).chance == Fraction(1, 6)
    assert odds(PAIR, fight(4, boss=True), expect={"damage": 7, "killed": True}).chance == 0


def test_a_duel_after_an_unrolled_fight_is_a_plan():
    found = odds(PAIR, fight(5) | duel("Bo"), expect={"rank": {"Ann": 1}})
    assert found.chance == Fraction(5, 6)
    assert all(result.outcome["legal"] for result in found.results)


def test_a_foul_is_a_result_and_ends_its_future():
    found = odds(PAIR, duel("Bo"), duel("Bo"), expect={"fouls": ["duel-same-rank"]})
    assert found.chance == Fraction(1, 2)
    assert found.results[0].text == "a foul (duel-same-rank), rank.Ann = 2"


def test_results_that_share_nothing_are_still_told_apart():
    players = {name: armed(rank=3) for name in ["Ann", "Bo"]}
    paying = fight(4, treasures=1, weapons=1) | {"player": "Bo"}
    found = odds(players, duel("Bo"), paying | {"epic": {"health": 4}, "duel": "Ann"}, {"player": "Bo"})
    texts = [result.text for result in found.results]
    assert len(set(texts)) == len(texts) > 4
    assert all("rank.Ann = " in each for each in texts)


def test_a_turns_expect_has_its_own_chance_and_is_no_condition():
    first = fight(5) | {"expect": {"killed": True}}
    board = referee.loads(text(PAIR, first, fight(4), expect={"killed": True}))
    assert (chance(board, 1), chance(board)) == (Fraction(1, 3), Fraction(1, 2))


def test_roads_that_meet_are_merged():
    buying = fight(4) | {"organize": [{"buy": "Jar"}, {"sell": "Jar"}]}
    assert odds(PAIR, *[buying] * 200, expect={"killed": True}).chance == Fraction(1, 2)


def test_a_board_with_every_roll_has_one_result():
    found = odds(PAIR, fight(4, 5))
    assert [(result.chance, result.outcome) for result in found.results] == [(1, outcome(PAIR, fight(4, 5)))]
    assert found.chance is None


def test_a_reading_is_reported_only_if_it_changes_the_chance():
    players = {"Ann": {"weapons": ["d4", "d4"]}}
    assert odds(players, fight(1), expect={"killed": True}).rulings == []
    assert [swing.ruling.id for swing in odds(players, fight(1)).rulings] == ["dual-wielding"]


def test_fractions_past_any_use_are_refused():
    with pytest.raises(referee.InputError, match="1,000 digits"):
        odds({"Ann": armed("d100"), "Bo": armed("d100")}, {"duel": "Bo", "bouts": [{}] * 500})


def test_too_many_dice_are_refused():
    with pytest.raises(referee.InputError, match="too many dice"):
        odds({"Ann": armed("100d100")}, fight(5))


@pytest.mark.parametrize("roll", ["12d10", "12d10-1"])
def test_too_many_large_rolls_are_refused(roll, monkeypatch):
    monkeypatch.setattr("referee.games.cards_and_dragons.engine.damage.WORK_LIMIT", 4 * 1_000**2)
    with pytest.raises(referee.InputError, match="too many large rolls"):
        odds({"Ann": armed(roll)}, *[fight(66)] * 100)


@pytest.mark.parametrize(
    ("fraction", "shown"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("3/8", "37.5%"),
        ("1/16", "6.3%"),
        ("1/2001", "<0.1%"),
        ("1999/2000", ">99.9%"),
    ],
)
def test_only_certainty_prints_as_0_or_100(fraction, shown):
    assert percent(Fraction(fraction)) == shown


def test_json():
    data = json.loads(run("odds", EXAMPLES / "critical-and-double-odds.toml", "-f", "json").stdout)
    assert (data["game"], data["chance"], data["expected_damage"]) == ("cards-and-dragons", "3/8", "43/4")
    assert data["damage"][-1] == {"amount": 17, "chance": "3/8", "percent": "37.5%"}
    assert [(each["outcome"]["killed"], each["chance"]) for each in data["results"]] == [
        (False, "5/8"),
        (True, "3/8"),
    ]


@pytest.mark.parametrize("width", [40, 60, 80])
def test_a_big_chart_fits_the_terminal(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    players = {name: {"weapons": ["d10", "d10"]} for name in "ABCDEF"}
    lines = run("odds", "-", stdin=text(players, fight(11, boss=True))).stdout.splitlines()
    assert max(map(len, lines)) <= width
    assert "Expected damage 66" in lines
    assert 10 < sum("█" in line for line in lines) <= 30


@pytest.mark.parametrize("format", ["text", "json", "toml", "markdown"])
@pytest.mark.parametrize(
    ("name", "status"), [("duel-odds", 0), ("epic-comes-first", 1), ("no-such-board", 2)]
)
def test_exit_status(name, status, format):
    assert run("odds", EXAMPLES / f"{name}.toml", "-f", format).exit_code == status


RAISED = """
game = "dead-world"
cards.Zombie = { kind = "character", health = 2, speed = 2 }
players.Ann.characters = [
  { name = "Witch", speed = 3, health = 2, moves = [{ name = "Raise", brings = "Zombie", roll = true }] },
]
turn = [{ player = "Ann", action = [{ use = "Witch" }] }]
"""


def test_a_card_that_only_some_futures_have_can_be_expected():
    assert referee.odds(referee.loads(RAISED + "expect.health.Ann.Zombie = 2")).chance == Fraction(3, 6)


def test_a_name_that_no_future_has_is_an_error():
    with pytest.raises(referee.InputError, match='unknown name "Zomby"'):
        referee.odds(referee.loads(RAISED + "expect.health.Ann.Zomby = 2"))
