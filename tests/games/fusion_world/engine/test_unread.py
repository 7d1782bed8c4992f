"""A skill that is unread is asked about wherever it could matter."""

import pytest

from tests.games.fusion_world.table import attack, error, not_counted, play, put, unchecked, verdict


def cards(when):
    return {"Odd": {"power": 5000, "skills": [{"when": when, "unread": "Hums."}]}}


@pytest.mark.parametrize("when", ["permanent", "auto"])
def test_at_a_defeat_and_in_the_charge_and_end_phases(when):
    ann = {"battle": ["Odd"]}
    assert "Hums." in error(ann | {"deck": 0}, {}, cards=cards(when))
    assert "Hums." in error(ann, {}, turn={"phase": "charge"}, cards=cards(when))
    assert ("unread-skill", "stated.Odd") in unchecked(verdict(ann, {}, cards=cards(when)))


def test_as_soon_as_its_card_arrives():
    assert "Hums." in error({}, {}, put("Odd"), cards=cards("permanent"))


def test_a_stated_skill_does_not_add_to_the_same_one_that_is_read():
    # FB01-055 draws 2 and discards 2, and FB03-011 draws 1 with a card of 30000 power in play.
    stated = {"FB01-055": {"skills": [{"when": "on-play", "do": {"draw": 1}}]}}
    assert play({"hand": 5}, {}, put("FB01-055"), stated=stated)["hand"]["Ann"] == 5 - 1 + 1
    found = verdict(
        {"hand": 5, "battle": ["FB03-011", "FS01-08"]}, {}, attack("FB03-011", effect={"draw": 1})
    )
    assert found.outcome["hand"]["Ann"] == 5 + 1
    assert any(line.startswith("the stated effect") for line in not_counted(found))
    assert play({"hand": 5}, {}, attack(effect={"draw": 1}))["hand"]["Ann"] == 5 + 1 + 1
