import pytest

import referee
from referee.core.files.decklist import DeckList


def lines(text):
    return [tuple(line) for line in DeckList("deck.txt", text).lines()]


@pytest.mark.parametrize(
    "text",
    ["4 Ice Lance", "4x Ice Lance", "4xIce Lance", "4 × Ice Lance", "Ice Lance x4", " 4\tIce  Lance # best"],
)
def test_a_count_is_read_however_it_is_written(text):
    assert lines(text) == [(4, "Ice Lance", "", 1)]


def test_a_name_may_start_with_x():
    assert lines("2 Xorn") == [(2, "Xorn", "", 1)]


def test_headings_labels_and_comments():
    text = "// mine\r\nLeader: Queen\r\n\r\nMain (2):\r\n2 Pawn\r\n[Side]\r\nRook\r\n"
    assert lines(text) == [(1, "Queen", "Leader", 2), (2, "Pawn", "Main", 5), (1, "Rook", "Side", 7)]


def test_too_many_copies_are_refused():
    with pytest.raises(referee.InputError, match=r"deck\.txt:2: too many copies"):
        lines("1 Pawn\n" + "9" * 5000 + " Pawn")


def test_a_colour_code_is_refused_and_never_counted_as_a_card():
    with pytest.raises(referee.InputError, match="deck:2: this line holds a colour code"):
        list(DeckList("deck", "4 Wolf\n\x1b[32m# Units\x1b[0m").lines())
