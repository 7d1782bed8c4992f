"""The vocabulary refuses what would mean nothing."""

import pytest
from pydantic import ValidationError

from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill

ONE = {"up_to": 1}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"do": {"draw": 1, "else": {"draw": 2}}}, "`else` goes with `if`"),
        ({"do": {"one_of": [{"draw": 1}]}}, "two or more options"),
        ({"do": {"one_of": [{"draw": 1}, {"power": 5000}]}}, "how long"),
        ({"do": {"one_of": [{"draw": 1}, {"draw": 2}], "draw": 1}}, "does one thing"),
        ({"do": {"choose": ONE, "to": "hand", "others": "drop"}}, "`others` goes with"),
        ({"do": {"to": "hand", "shuffled": True}}, "`shuffled` goes with"),
        ({"do": {"do": "ko", "or_to": "hand"}}, "`or_to` goes with"),
        ({"do": {"cannot": "attack", "for": "turn", "later": True}}, "`later` goes with"),
        ({"do": {"cannot": "attack", "for": "turn", "once": True}}, "`once` goes with"),
        ({"do": {"cannot": "take-damage", "for": "turn"}}, 'on = "you"'),
        ({"do": {"on": "you", "power": 5000, "for": "turn"}}, 'on = "you"'),
        ({"do": {"repeat": True, "for": "turn"}}, "`repeat` goes with"),
        ({"do": {"each": {"total_cost": 3}, "do": "ko"}}, "only under `choose`"),
        ({"do": {"choose": {"any": [ONE], **ONE}, "do": "ko"}}, "outside `any`"),
        ({"do": {"choose": {"not": {"from": "hand"}, **ONE}, "do": "ko"}}, "no `whose` or `from`"),
        ({"do": {"choose": {"bottom": 1, **ONE}, "to": "hand"}}, "`bottom` goes with"),
        ({"do": {"choose": {"cost_is": {"plus": 1}, **ONE}, "do": "ko"}}, "exactly one of count"),
        ({"if": {"happened": {"when": "main"}}}, "what can have happened"),
        ({"to": "drop"}, "`to` goes with"),
        ({"by": "skill"}, "`by` and `by_card` go with"),
        ({"when": "leaving"}, "the cost that is paid instead"),
        ({"when": "permanent", "do": {"power": 5000, "at": "end-of-turn"}}, "only changes cards"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(ValidationError, match=message):
        Skill.model_validate({"when": "main", "do": {"draw": 1}} | keys)


def branches(data):
    return [(each.whose, each.area, each.kind, each.name) for each in Filter.model_validate(data).branches]


def test_an_alternative_takes_the_keys_that_it_lacks():
    wanted = {"whose": "opponent", "name": "A", "any": [{"from": "hand"}, {"kind": "leader", "name": "B"}]}
    assert branches(wanted) == [("opponent", "hand", [], ["A"]), ("opponent", "battle", ["leader"], ["B"])]


def test_either_is_a_kind_of_alternative():
    assert branches({"from": "deck", "kind": "extra", "name": "A", "either": True}) == [
        ("you", "deck", ["extra"], []),
        ("you", "deck", ["leader", "battle", "extra"], ["A"]),
    ]
