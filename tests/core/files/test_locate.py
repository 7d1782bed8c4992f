import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from referee.core.files.reading import Document

TEXT = '''# [not.a.table]
title = """two
[lines] = "x" \\""" """
'a.b' = 'c # d'
when = 1979-05-27 07:32:00.5
[players."Mary Ann"]
hand = [
  "one", # ]
  { card = "two", attached = [
    "three" ] },
]
[[turn]]
[[turn.action]]
[[turn]]
[[turn.action]]
[[turn.action]]
x.y = 1.5
'''


@pytest.mark.parametrize(
    ("key", "line", "shown"),
    [
        (("a.b",), 4, '"a.b"'),
        (("when",), 5, "when"),
        (("players", "mary ann"), 6, 'players."Mary Ann"'),
        (("players", "Mary Ann", "hand", 1, "attached", 0), 10, 'players."Mary Ann".hand[2].attached[1]'),
        (("players", "Mary Ann", "hand", 0, "card"), 8, 'players."Mary Ann".hand[1]'),
        (("turn", 1, "action", 1, "x", "y"), 17, "turn[2].action[2].x.y"),
        (("turn", 1, "absent"), 14, "turn[2]"),
        (("absent",), 1, ""),
    ],
)
def test_a_problem_is_placed_at_the_nearest_key_that_the_file_has(key, line, shown):
    problem = Document("f", TEXT).problem(key, "")
    assert (problem.line, problem.key) == (line, shown)


_text = st.text("a.\"'\\#[]{}=,\n é", max_size=6)
_values = st.recursive(
    _text | st.integers(-9, 9) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_text, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(_text, _values, max_size=4), st.booleans())
def test_no_toml_before_a_key_moves_its_line(data, multiline):
    before = tomli_w.dumps(data, multiline_strings=multiline)
    document = Document("f", before + "[last]\nkey = 1\n")
    assert document.problem(("last", "key"), "").line == before.count("\n") + 2
