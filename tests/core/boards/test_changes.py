import pytest

from referee.core.boards.changes import changes_between
from referee.render.breakdown import figure_name


def test_tables_differ_by_key_and_lists_in_any_order():
    old = {"winners": ["Ann", "Bo"], "health": {"Bo": {"Scout": 2, "Guard": 5}}}
    new = {"winners": ["Bo", "Ann"], "health": {"Bo": {"Guard": 4}}}
    assert list(changes_between(old, new)) == [
        (("health", "Bo", "Scout"), 2, None),
        (("health", "Bo", "Guard"), 5, 4),
    ]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        (["killed"], "killed"),
        (["damage", "bo"], "damage for bo"),
        (["health", "Bo", "Scout"], "health for Bo's Scout"),
        (["bonuses", "Bo", "magic_defend"], "magic defend for Bo"),
    ],
)
def test_a_figure_in_words(key, words):
    assert "".join(figure_name(key)) == words
