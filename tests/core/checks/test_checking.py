import pytest

import referee
from referee.core.checks.checking import check
from tests.core.toy import HEAD, TURN, load

SELF_HIT = '[[turn]]\nplayer = "Ann"\ntarget = "Ann"\n'
FLIP = TURN + "flip = true\n"
BIG_HAND = HEAD + 'hand = ["4x Axe"]\n'


def failures(text):
    checked = check(load(text))
    assert checked.status == ("failed" if checked.failures else "passed")
    return [(each.problem.key, each.expected, each.actual) for each in checked.failures]


def test_a_board_that_does_what_it_expects_passes():
    assert failures(HEAD + TURN + "expect.damage.Bo = 3\n" + TURN + "[expect]\ndamage.bo = 6") == []


def test_a_failure_has_its_line_and_both_values():
    (failure,) = check(load(HEAD + TURN + "[expect]\ndamage.Ann = 0\ndamage.bo = 4")).failures
    assert str(failure.problem) == "board.toml:12: expect.damage.bo: expected 4, got 3"


def test_each_turn_is_held_to_its_own_outcome():
    text = HEAD + TURN + "expect.damage.Bo = 6\n" + TURN + "expect.damage.Bo = 6\n"
    assert failures(text) == [("turn[1].expect.damage.Bo", 6, 3)]


def test_a_board_with_no_expectation_is_no_pass_and_is_still_played():
    assert check(load(HEAD + TURN)).status == "no expectation"
    with pytest.raises(referee.InputError, match="no coin"):
        check(load(HEAD + FLIP))


@pytest.mark.parametrize("empty", ["", "[expect]", "[expect]\ndamage = {}", "expect = {}"])
def test_an_empty_expect_is_none_and_excuses_no_foul(empty):
    assert check(load(HEAD + TURN + empty)).status == "no expectation"
    assert failures(HEAD + SELF_HIT + empty) == [("turn[1]", True, False)]


def test_a_foul_in_the_set_up_may_be_expected_at_the_start():
    assert failures(BIG_HAND + '[expect_at_start]\nfouls = ["hand-size"]') == []


@pytest.mark.parametrize("named", ['fouls = ["no-self-hit"]', "legal = false"])
def test_a_foul_that_is_expected_passes(named):
    assert failures(f"{HEAD}{SELF_HIT}[expect]\n{named}") == []
    assert failures(f"{HEAD}{SELF_HIT}expect.{named}") == []
    assert failures(f"{HEAD}{TURN}[expect]\n{named}") != []


def test_a_turn_that_was_never_played_fails():
    text = HEAD + SELF_HIT + TURN + "expect.damage.Bo = 0\n[expect]\nlegal = false"
    (failure,) = check(load(text)).failures
    assert failure.problem.key == "turn[2].expect"
    assert "never played" in failure.problem.message


def test_a_foul_after_the_last_expectation_fails():
    assert failures(HEAD + TURN + "expect.damage.Bo = 3\n" + SELF_HIT) == [("turn[2]", True, False)]


def test_a_turn_cannot_excuse_a_foul_in_the_set_up():
    keys = [key for key, *_ in failures(BIG_HAND + TURN + 'expect.fouls = ["hand-size"]')]
    assert keys == ["turn[1].expect", "players.Bo"]


@pytest.mark.parametrize("typed", ["1/2", "2/4", " 1 / 2 "])
def test_chance_is_compared_as_a_fraction(typed):
    assert failures(f'{HEAD}{FLIP}[expect]\ndamage.Bo = 4\nchance = "{typed}"') == []


def test_a_wrong_chance_fails():
    text = HEAD + FLIP + FLIP + '[expect]\ndamage.Bo = 8\nchance = "1/2"'
    assert failures(text) == [("expect.chance", "1/2", "1/4")]


def test_turns_are_checked_on_a_board_with_a_chance():
    text = HEAD + TURN + "expect.damage.Bo = 9\n" + FLIP + 'expect = { damage.Bo = 7, chance = "1/3" }'
    assert failures(text) == [("turn[1].expect.damage.Bo", 9, 3), ("turn[2].expect.chance", "1/3", "1/2")]


def test_a_foul_after_the_last_chance_fails():
    text = HEAD + FLIP + 'expect = { damage.Bo = 4, chance = "1/2" }\n'
    assert failures(text) == []
    assert failures(text + SELF_HIT) == [("turn", True, False)]


def test_the_breakdown_is_that_of_the_turn_and_player_that_failed():
    other = '[[turn]]\nplayer = "Ann"\ntarget = "Cy"\ncards = "Axe"\n'
    text = HEAD + "[players.Cy]\n" + TURN + "expect.damage.Bo = 3\n" + other + TURN + "expect.damage.Bo = 7"
    assert [(turn, step.target) for turn, step in check(load(text)).steps] == [(3, "Bo")]


def test_the_breakdown_of_a_long_board_stays_short():
    assert len(check(load(HEAD + (TURN + "expect.damage.Bo = 0\n") * 200)).steps) == 12
