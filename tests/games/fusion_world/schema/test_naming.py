"""Names of cards on a board, where most are shared."""

import pytest

import referee
from referee.core.files.library import Library
from referee.games.fusion_world import GAME
from referee.games.fusion_world.schema.naming import fitting
from tests.games.fusion_world.table import attack, board, combo, error, play, powers, put

SHIPPED = Library([GAME.shipped_cards])


def numbers(typed):
    return [entry.key for entry in fitting(SHIPPED, typed)]


@pytest.mark.parametrize("typed", ["FB03-078", "fb03 078", "FB03-078_p1", "babidi", "Majin Buu"])
def test_a_leader_is_found_by_its_number_and_by_either_side(typed):
    assert "FB03-078" in numbers(typed)


def test_a_name_from_the_first_decks_keeps_its_card():
    assert len(numbers("Whis")) > 1
    assert play({"battle": ["Whis"]}, {})["battle"]["Ann"] == ["FS01-02"]
    assert play({}, {}, put("Whis"))["battle"]["Ann"] == ["FS01-02"]
    assert powers(play({}, {}, attack(offense=[combo("Whis")])))[0] == 15000 + 10000


def test_so_does_a_users_own_card():
    cards = {"HOME-01": {"name": "Yamcha", "power": 1000}}
    assert play({"battle": ["Yamcha"]}, {}, cards=cards)["battle"]["Ann"] == ["HOME-01"]


def test_where_a_name_stands_counts_first():
    # The only Beerus of the first decks is a Battle Card; the Leader has +5000 in its player's turn.
    assert powers(play({"leader": "Beerus"}, {}, attack()))[0] == 15000 + 5000


def test_any_other_shared_name_is_refused_with_all_its_cards():
    message = error({"battle": ["Yamcha"]}, {})
    assert len(numbers("Yamcha")) > 1
    assert all(number in message for number in numbers("Yamcha"))


def test_a_card_that_acts_from_an_unlisted_battle_area_keeps_its_name_too():
    assert play({}, {}, attack("Whis"))["battle"]["Ann"] == ["FS01-02"]


@pytest.mark.parametrize("key", ["name", "id"])
@pytest.mark.parametrize("name", ["Yamcha", "Luud"])
def test_a_card_given_by_its_figures_is_expected_by_its_own_name(key, name):
    text = board({"battle": [{key: name, "power": 1000}]}, {}, expect={"battle": {"Ann": [name]}})
    assert referee.loads(text).spec.expect.battle == {"Ann": [name]}
