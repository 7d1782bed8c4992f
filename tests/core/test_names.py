import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from referee.core.names import fold, inline_toml, toml_key, unknown


@pytest.mark.parametrize("typed", ["ogre's cafe", "OGRE’S  CAFÉ", "ogres-cafe\u0301", " Ogre`s_Café "])
def test_spellings_of_one_name_match(typed):
    assert fold(typed) == fold("Ogre's Café")


@pytest.mark.parametrize(("one", "other"), [("Axe +1", "Axe 1"), ("か", "が"), ("-", "_")])
def test_different_names_stay_apart(one, other):
    assert fold(one) != fold(other)


def test_a_near_miss_gets_a_suggestion_and_a_far_one_the_choices():
    assert unknown("word", "magik", ["magic", "agility"]).endswith('Did you mean "magic"?')
    assert unknown("word", "zzz", ["magic", "agility"]).endswith("Choose from: magic, agility.")


_values = st.recursive(
    st.text() | st.integers(-9, 9) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@given(st.text(), _values)
def test_the_toml_that_messages_show_reads_back(key, value):
    assert tomli.loads(f"{toml_key(key)} = {inline_toml(value)}") == {key: value}
