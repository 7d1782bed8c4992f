"""The parts from which models are built."""

import pytest
from pydantic import Field, ValidationError

from referee.core import limits
from referee.core.schema.model import Count, Lazy, Many, Model, PlayerName, Scope

SCOPE = Scope({"ann": "Ann"}, str, (), set())


def models():
    class Gift(Model):
        to: PlayerName
        amount: Count = 0

    class Holder(Model):
        gifts: Many[Lazy[Gift]] = Field([], min_length=1)

    return Holder, Gift


def errors(data):
    with pytest.raises(ValidationError) as caught:
        models()[0].model_validate(data, context=SCOPE)
    return [(error["loc"], error["type"]) for error in caught.value.errors()]


def test_a_lazy_model_is_built_only_once_a_file_has_it():
    holder, gift = models()
    holder.model_validate({}, context=SCOPE)
    assert not gift.__pydantic_complete__
    assert holder.model_validate({"gifts": {"to": "ANN"}}, context=SCOPE).gifts[0].to == "Ann"
    assert gift.__pydantic_complete__


def test_each_error_in_a_lazy_model_has_its_whole_key():
    assert errors({"gifts": [{"to": "ann"}, {"to": "Bo", "amount": -1}]}) == [
        (("gifts", 1, "to"), "value_error"),
        (("gifts", 1, "amount"), "greater_than_equal"),
    ]


def test_many_keeps_both_its_own_limit_and_the_fields():
    assert errors({"gifts": []}) == [(("gifts",), "too_short")]
    assert errors({"gifts": [{"to": "ann"}] * (limits.ACTIONS_IN_TURN + 1)}) == [(("gifts",), "too_long")]
