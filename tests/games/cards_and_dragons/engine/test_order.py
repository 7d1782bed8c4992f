import pytest

from tests.games.cards_and_dragons.boards import armed, duel, fight, fouls, text, unchecked, verdict
from tests.helpers import refusal, rule, run

THREE = {"Ann": armed(), "Bo": armed(), "Cy": armed()}
ORDER = ["Ann", "Bo", "Cy"]


def turns(*names):
    return [{"player": name, "fight": {"health": 1}, "rolls": {name: [1]}} for name in names]


def test_a_turn_cannot_skip_its_monster():
    assert fouls(THREE, {"fight": []}) == ["monster-challenge"]


def test_a_draw_that_the_board_leaves_out_is_not_checked():
    warded = {"Ann": armed(spells=[{"protects": "trap"}])}
    for ruled in (verdict(THREE, {}), verdict(warded, {"fight": {"kind": "trap"}})):
        assert ruled.legal
        assert ("monster-challenge", "turn[1].fight") in unchecked(ruled)


def test_only_the_opening_turn_of_a_new_game_has_no_monster():
    opening = [{"player": name, "fight": []} for name in ORDER]
    assert fouls(THREE, *opening, *turns("Ann", "Bo"), new_game=True, order=ORDER) == []
    assert fouls(THREE, *opening, opening[0], new_game=True) == ["monster-challenge"]
    assert fouls(THREE, *turns("Ann"), opening[1], new_game=True) == ["monster-challenge"]
    assert fouls(THREE, *turns("Bo"), new_game=True, order=ORDER) == ["turn-order"]


@pytest.mark.parametrize(
    ("names", "broken"),
    [
        ("Ann Bo Cy Ann", []),
        ("Ann Bo Ann", ["turn-order"]),
        ("Ann Ann", ["turn-order"]),
        ("Bo", ["turn-order"]),
    ],
)
def test_turns_follow_the_order(names, broken):
    assert fouls(THREE, *turns(*names.split()), order=ORDER) == broken


def test_with_no_order_it_is_not_checked():
    ruled = verdict(THREE, *turns("Ann", "Bo", "Ann", "Ann"))
    assert ruled.legal
    assert ("turn-order", "order") in unchecked(ruled)
    assert ("turn-order", "order") not in unchecked(verdict(THREE, *turns("Bo")))


def test_the_order_passes_over_those_who_have_finished_or_miss_a_turn():
    assert fouls(THREE | {"Bo": {"rank": 4}}, *turns("Ann", "Cy", "Ann"), order=ORDER) == []
    resting = THREE | {"Bo": armed(misses_turns=1)}
    assert fouls(resting, *turns("Ann", "Cy", "Ann", "Bo"), order=ORDER) == []
    assert fouls(resting, *turns("Ann", "Bo"), order=ORDER) == ["turn-order"]


@pytest.mark.parametrize(
    ("order", "why"), [(["Ann", "Bo"], "leaves out Cy"), ([*ORDER, "Bo"], "Bo more than once")]
)
def test_an_order_names_everyone_once(order, why):
    assert why in refusal(text(THREE, order=order))


def test_a_last_fight_that_cannot_be_true_is_refused():
    assert "does not agree" in refusal(text(THREE, last_fight={"damage": 3, "health": 5, "killed": True}))


def test_prices_are_not_checked():
    assert ("shop", "") in unchecked(verdict(THREE, fight(1, 1) | {"organize": {"buy": "Jar"}}))


def test_no_duel_without_a_monster():
    assert fouls(THREE, {"fight": []} | duel("Bo")) == ["duel-after-kill"]


def test_a_game_saved_among_the_opening_turns_goes_on_with_them(tmp_path):
    board = tmp_path / "new.toml"
    board.write_text(text(THREE | {"Ann": {}}, {}, new_game=True, order=ORDER))
    saved = run("resolve", board, "--save", "-").stdout
    first_draw = '[[turn]]\nplayer = "Ann"\nfight = { health = 9 }\nkilled = false\n'
    assert rule(f'{saved}[[turn]]\nplayer = "Bo"\n[[turn]]\nplayer = "Cy"\n{first_draw}').legal
