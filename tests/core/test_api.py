import pytest

import referee
from tests.core.toy import HEAD, TURN, load


def test_every_public_name_exists_and_no_other():
    assert [getattr(referee, name).__name__ for name in referee.__all__] == referee.__all__
    assert not hasattr(referee, "Loader")


def test_check_raises_what_pytest_shows_as_a_failure():
    referee.check(load(HEAD + TURN + "[expect]\ndamage.Bo = 3"))
    with pytest.raises(AssertionError, match=r"(?s)board\.toml:11: .*expected 4, got 3.*Axe") as caught:
        referee.check(load(HEAD + TURN + "[expect]\ndamage.Bo = 4"))
    assert isinstance(caught.value, referee.RefereeError)


def test_check_does_not_pass_a_board_that_expects_nothing():
    with pytest.raises(referee.InputError, match="nothing to check"):
        referee.check(load(HEAD + TURN))


def test_odds():
    assert referee.odds(load(HEAD + TURN + "flip = true\n[expect]\ndamage.Bo = 4")).chance == 0.5


def test_bad_input_is_one_family_of_errors(tmp_path):
    with pytest.raises(referee.RefereeError) as caught:
        referee.load(tmp_path / "gone.toml")
    assert caught.value.problems[0].file == str(tmp_path / "gone.toml")
