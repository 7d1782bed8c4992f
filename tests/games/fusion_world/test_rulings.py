"""The publisher's card rulings, each as a board under rulings/ that is named by its Q numbers.

The expected values are the publisher's answers, except in by-analogy.toml. A board is kept short: `Ann` and
`Bo` add to the players that `table.board` seats, `turn` has the later turns, and the rest is Ann's first
turn. Play must be legal unless `expect` has `fouls`.

No board can pose these:
- Q171 is about building a deck, so it is a test of `referee deck` below.
- Q194 and Q259 say that a card is chosen from a hand face down. A board gives the pick, not how it was made.
- Q195, Q250, Q254, Q260 and Q269 hide a revealed card again, and Q230 says how to shuffle. Their boards
  show only where the cards end up.
"""

import tomllib
from pathlib import Path

import pytest

from tests.games.fusion_world.table import verdict
from tests.helpers import run

BOARDS = {
    title: board
    for file in sorted((Path(__file__).parent / "rulings").glob("*.toml"))
    for title, board in tomllib.loads(file.read_text(encoding="utf-8")).items()
}


def part(outcome, expected):
    """As much of an outcome as is expected. Unlike in a board's `expect`, the order of a list counts."""
    if not isinstance(expected, dict) or outcome is None:
        return outcome
    return {key: part(outcome.get(key), each) for key, each in expected.items()}


@pytest.mark.parametrize("title", BOARDS)
def test_a_board_gets_the_answer_of_its_ruling(title):
    turn = dict(BOARDS[title])
    ann, bo = ({"battle": [], **turn.pop(name, {})} for name in ("Ann", "Bo"))
    expected = {"fouls": [], "winners": [], **turn.pop("expect")}
    found = verdict(ann, bo, then=turn.pop("turn", ()), turn=turn)
    assert part({"winners": [], **found.outcome}, expected) == expected, found.summary


def test_q171_a_deck_may_have_any_number_of_meta_coolers_within_its_size(tmp_path):
    for copies, status in ((60, 0), (61, 1)):
        (tmp_path / "deck.txt").write_text(f"1 FB01-105\n{copies} FB01-131\n")
        assert run("deck", tmp_path / "deck.txt", "--game", "fusion-world").exit_code == status


def test_a_leader_of_every_color_may_have_a_deck_of_any(tmp_path):
    (tmp_path / "deck.txt").write_text("1 FP-030\n46 FB01-131\n4 FS01-10\n")
    result = run("deck", tmp_path / "deck.txt", "--game", "fusion-world")
    assert result.exit_code == 0 and "not checked" not in result.output.lower()
