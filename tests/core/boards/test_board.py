import pytest

import referee
from referee.core.boards.board import rule_on
from referee.core.boards.saving import next_board
from referee.core.files.writing import write_file
from tests.core.toy import HEAD, TURN, load


def test_a_ruling_is_reported_only_where_it_changes_the_outcome():
    (ruling,) = referee.resolve(load(HEAD + TURN)).to_dict()["rulings"]
    other = {"legal": True, "fouls": [], "damage": {"Ann": 0, "Bo": 6}}
    assert ruling == {
        "id": "hits-double",
        "reading": "no",
        "turn": 1,
        "alternatives": [{"reading": "yes", "outcome": other}],
    }
    assert referee.resolve(load(HEAD.replace("3", "0") + TURN)).rulings == []


def test_a_total_is_the_sum_of_the_lines_that_count():
    cards = '["2x Axe", { card = "Axe", worn = true }, { might = 4 }]'
    (step,) = referee.resolve(load(HEAD + TURN.replace('"Axe"', cards))).to_dict()["turns"][0]["steps"]
    lines = [(line["amount"], line["counted"], line["reason"]) for line in step["lines"]]
    assert lines == [(3, True, ""), (3, True, ""), (3, False, "worn"), (4, True, "")]
    assert step["total"] == 10


def test_what_a_board_leaves_out_is_not_checked_and_what_it_gives_is():
    verdict = referee.resolve(load(HEAD + 'hand = ["4x Axe"]\n' + TURN)).to_dict()
    assert verdict["not_checked"] == [{"rule": "hand-size", "needs": "players.Ann.hand"}]
    assert (verdict["outcome"]["fouls"], verdict["turns"]) == (["hand-size"], [])


def test_a_missing_roll_is_an_error_at_its_line():
    with pytest.raises(referee.InputError, match=r"board\.toml:6: turn\[1\]: no coin"):
        referee.resolve(load(HEAD + TURN + "flip = true"))


def test_a_saved_board_keeps_its_cards_and_house_rules(tmp_path):
    board = load(HEAD + 'hand = ["2x axe", { power = 1 }]\n' + TURN, rulings={"hits-double": "yes"})
    saved = next_board(board, rule_on(board)[1], tmp_path)
    assert 'hand = ["2x Axe", { power = 1 }]' in saved
    assert referee.resolve(load(saved + TURN)).outcome["damage"]["Bo"] == 12


def test_a_file_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "next.toml"
    write_file(path, "first", force=False)
    with pytest.raises(referee.InputError, match="--force"):
        write_file(path, "second", force=False)
    assert path.read_text() == "first"
    write_file(path, "second", force=True)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("next.toml", "second")]
