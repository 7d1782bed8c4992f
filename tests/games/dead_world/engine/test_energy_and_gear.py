from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.dead_world.boards import (
    SLASH,
    board,
    fouls,
    guard,
    mat,
    ranger,
    result,
    swing,
    turn,
    unchecked,
)
from tests.helpers import refusal

MISS = swing(roll=6)
FISH = {"name": "Trout", "type": "fish", "energy": 1, "heal": 2}
SWORD, HELMET, MOUNT = ({"name": slot.title(), "slot": slot} for slot in ("weapon", "helmet", "mount"))


def cell(amount, type="light", **keys):
    return {"name": f"{type} {amount}", "type": type, "energy": amount} | keys


def costing(*costs, **keys):
    """Ann's mat, and an attack that misses for each cost."""
    moves = [SLASH | {"name": f"M{n}", "cost": cost} for n, cost in enumerate(costs)]
    attached = keys.pop("attached", [])
    ann = mat(ranger(moves=moves, attached=attached), **keys)
    return {"ann": ann, "turns": [turn(*(MISS | {"move": move["name"]} for move in moves))]}


def test_a_miss_is_paid_for_and_the_pool_refreshes():
    ann = mat(ranger(), energy={"light": 2})
    assert fouls(MISS, MISS, MISS, ann=ann) == ["energy"]
    assert result(ann=ann, turns=[turn(MISS, MISS)] * 2)["spent"] == 2
    assert fouls(MISS, ann=mat(ranger(), energy={})) == ["energy"]


def test_energy_spent_on_attack_is_back_for_defence():
    bo = mat(guard(moves=[SLASH, *guard()["moves"]], attached=[FISH]), energy=1)
    strike = {"attack": "Guard", "target": "Ranger", "roll": 6}
    block = swing(defend={"roll": 1})
    turns = [turn(strike, strike, player="Bo"), turn(block, block)]
    assert fouls(bo=bo, turns=turns * 2) == []
    assert fouls(bo=bo, turns=[turn(block, block, block)]) == ["energy"]


def test_a_tapped_card_cannot_defend_but_untaps_on_its_owners_turn():
    pool = [cell(1, tapped=True)]
    assert fouls(swing(defend={"roll": 1}), bo=mat(guard(), pool=pool)) == ["energy"]
    assert fouls(MISS, ann=mat(ranger(), pool=pool)) == []


def test_attached_energy_is_its_bearers_alone():
    ann = mat(ranger(), ranger(name="Scout", attached=[cell(2)]), energy={})
    assert fouls(MISS, ann=ann) == ["energy"]
    assert fouls(MISS | {"attack": "Scout"}, ann=ann) == []


def test_a_card_taps_whole():
    assert fouls(**costing(1, 1, pool=[cell(2)])) == ["energy"]
    assert fouls(**costing(1, 2, pool=[cell(1)], attached=[cell(2)])) == []


def test_typed_costs():
    assert fouls(**costing({"dark": 1}, energy={"light": 3})) == ["energy"]
    assert fouls(**costing({"dark": 1}, energy={}, attached=[FISH])) == []
    assert fouls(**costing(1, {"light": 1}, energy={"light": 1, "dark": 1})) == []
    assert fouls(**costing({"dark": 1}, pool=[cell(1, "special", pays="dark")])) == []
    assert fouls(**costing(1, energy={"special": 1})) == []
    assert 'pays = ["dark"]' in refusal(board(**costing({"dark": 1}, energy={"special": 1})))


def test_an_unprinted_amount_is_asked_for_only_when_it_matters():
    assert fouls(**costing(1, pool=["Light Energy"])) == []
    assert 'like = "Light Energy"\nenergy = ' in refusal(board(**costing(2, pool=["Light Energy"])))


@given(
    st.lists(st.tuples(st.integers(1, 3), st.sampled_from(["light", "dark"])), max_size=4),
    st.lists(st.tuples(st.integers(1, 3), st.sampled_from(["light", "dark", "any"])), min_size=1, max_size=3),
)
def test_costs_are_payable_if_any_sharing_out_of_the_cards_pays_them(cards, costs):
    def pays(sharing):
        return all(
            sum(n for (n, has), to in zip(cards, sharing, strict=True) if to == i and type in (has, "any"))
            >= cost
            for i, (cost, type) in enumerate(costs)
        )

    held = [cell(*card) for card in cards]
    found = result(**costing(*({type: n} for n, type in costs), pool=held[1:], attached=held[:1]))
    assert found["legal"] == any(map(pays, product(range(len(costs)), repeat=len(cards))))


def test_the_pool_holds_six_energy_cards():
    assert fouls(ann={"pool": [cell(3, copies=6)]}) == []
    assert fouls(ann={"pool": ["4x Light Energy", "3x Dark Energy"]}) == ["energy-pool"]
    assert unchecked(ann={"energy": {"light": 4, "dark": 3}}) == {"energy-pool"}
    assert result(*[MISS] * 30, ann=mat(ranger(), energy={"light": 20, "dark": 20}))["spent"] == 30
    assert "the limit is 20" in refusal(board(**costing(21)))
    assert fouls(ann={"pool": ["Fish"]}) == ["energy-pool"]
    assert fouls(ann={"pool": ["6x Light Energy"]}, turns=[turn(play="Dark Energy")]) == ["energy-pool"]
    assert fouls(turns=[turn(play={"card": "Fish", "to": "pool"})]) == ["energy-pool"]


@pytest.mark.parametrize(
    ("attached", "keys", "expected"),
    [
        ([SWORD, HELMET, "Fish"], {}, []),
        ([SWORD, "Fishing Rod"], {}, ["item-slots"]),
        ([SWORD, "Fishing Rod"], {"extra_slots": "weapon"}, []),
        ([SWORD, SWORD], {"extra_slots": "weapon"}, ["two-items"]),
        ([SWORD, HELMET, MOUNT], {}, ["two-items"]),
        (["Fish", "Light Energy"], {}, ["one-resource"]),
        ([SWORD], {"equip": False}, ["equip"]),
        (["Wood"], {"equip": False}, []),
    ],
)
def test_attachments_in_any_order_at_set_up_and_when_played(attached, keys, expected):
    keys = {"equip": True} | keys
    for order in (attached, attached[::-1]):
        assert fouls(ann=mat(ranger(attached=order, **keys))) == expected
        last = {"card": order[-1]} if isinstance(order[-1], str) else order[-1]
        ann = mat(ranger(attached=order[:-1], **keys))
        assert fouls(ann=ann, turns=[turn(play=last | {"on": "Ranger"})]) == expected


def test_every_set_up_foul_is_listed_and_no_turn_is_played():
    found = result(swing(), ann=mat(ranger(equip=False, attached=[SWORD, "2x Fish"])))
    assert (found["fouls"], found["health"]["Bo"]) == (["equip", "one-resource"], {"Guard": 5})
    assert unchecked(ann=mat(ranger(attached=[SWORD]))) == {"equip"}


def test_burning_food_heals_up_to_full_and_takes_its_energy():
    ann = mat(ranger(health=4, max_health=5, attached=[FISH]), energy={})
    burn = {"burn": "Trout", "target": "Ranger"}
    found = result(burn, ann=ann)
    assert (found["health"]["Ann"], found["burned"]["Ann"]) == ({"Ranger": 5}, ["Trout"])
    assert found["graveyard"]["Ann"] == []
    assert fouls(burn, MISS, ann=ann) == ["energy"]
    assert fouls(burn | {"burn": "Wood"}) == ["burn"]


def test_a_move_that_heals_and_cures():
    patch = {"name": "Patch", "heal": 2, "cures": ["bleeding", "knocked out"]}
    ann = mat(ranger(bleeding=True, knocked_out=True), ranger(name="Medic", moves=[patch]))
    found = result({"use": "Medic", "target": "Ranger"}, swing(roll=4), ann=ann)
    assert (found["health"]["Ann"]["Ranger"], found["damage"]) == (7, 3)
