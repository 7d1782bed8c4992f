"""A changed card or ruling is played again from the first turn that it touches, and no earlier."""

from pathlib import Path

import pytest

import referee
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.questions import Unanswered

SEATS = ("seat Ann: physical 12", "seat Bo: physical 8, half 2, defend 1")
STRIKE = 12 + 2 - 1


@pytest.fixture
def prompt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    prompt = Prompt.opened("g.toml", None, None, None, Unanswered())
    assert [prompt.answer(line) for line in SEATS] == [0, 0]
    return prompt


def played_again(prompt, *lines):
    """The turns that the last of these lines has had played again. The set-up is turn 0."""
    assert all(prompt.answer(line) == 0 for line in lines[:-1])
    before = prompt.book.position().history()
    assert prompt.answer(lines[-1]) == 0
    position = prompt.book.position()
    assert position.outcome == referee.resolve(referee.load("g.toml")).outcome
    pairs = zip(before, position.history(), strict=True)
    return [new.turn for old, new in pairs if new.table.position is not old.table.position]


def test_a_card_that_no_turn_has_played_touches_none(prompt):
    lines = ("ann practiced strike", "card Cleave: physical attack +3", "if ann cleave", "moves")
    assert played_again(prompt, *lines, "card Cleave: physical attack +5") == []
    assert played_again(prompt, "card Fireball: magic attack +9") == []


def test_a_card_touches_the_turns_from_its_first_play(prompt):
    lines = ("card Cleave: physical attack +3", "ann practiced strike", "ann cleave", "ann practiced strike")
    assert played_again(prompt, *lines, "card Cleave: physical attack +5") == [2, 3]
    assert prompt.book.position().outcome["damage"]["Bo"] == 2 * STRIKE + 12 + 5 - 1


def test_a_card_that_is_like_the_changed_one_touches_its_turns_too(prompt):
    assert prompt.answer("card Cleave: physical attack +3") == 0
    file = Path("g.toml")
    file.write_text(file.read_text() + '\n[cards.Chop]\nlike = "Cleave"\n')
    assert played_again(prompt, "ann practiced strike", "ann chop", "card Cleave: physical attack +5") == [2]
    assert prompt.book.position().outcome["damage"]["Bo"] == STRIKE + 12 + 5 - 1


def test_a_ruling_touches_the_turns_from_the_first_that_asked(prompt):
    assert played_again(prompt, "ann practiced strike", "ruling half-block-adds-half=no") == []
    lines = ("ann practiced strike; bo half physical block", "ann practiced strike")
    assert played_again(prompt, *lines, "ruling half-block-adds-half=yes") == [2, 3]
    assert prompt.book.position().outcome["damage"]["Bo"] == 3 * STRIKE - (8 // 4 + 2)


def test_an_expectation_that_has_moved_into_its_turn_still_holds_a_card(prompt):
    assert [prompt.answer(line) for line in ("card Jab: physical attack +1", "ann jab")] == [0, 0]
    file = Path("g.toml")
    file.write_text(file.read_text() + f"\n[expect]\ndamage.Bo = {12 + 1 - 1}  # agreed\n")
    assert [prompt.answer(line) for line in ("ann jab", "card Jab: physical attack +2")] == [0, 2]
    assert "# agreed" in file.read_text()
    referee.check(referee.load(file))


def test_a_late_seat_that_would_change_an_earlier_turn_is_refused(prompt, capsys):
    assert [prompt.answer(line) for line in ("ann practiced strike", "seat Cy: magic 3")] == [0, 2]
    assert "would change turn 1" in capsys.readouterr().err
