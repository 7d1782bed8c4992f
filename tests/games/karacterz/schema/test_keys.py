"""A key either does something, and is described, or is refused."""

import random

import pytest

from referee.games.karacterz import GAME
from referee.games.karacterz.schema.cards import Card
from tests.games.karacterz.boards import board, card, cases, has, result, turn
from tests.games.karacterz.cards import generated, is_valid
from tests.helpers import refusal


def own(**figures):
    return board(has(), cards={"Mine": figures})


HALF = {"form": "half", "type": "magic"}


@cases(
    {
        "healing cannot last": (own(kind="boost", heal=2, lasts="round"), "`lasts` is for"),
        "nor damage": (
            own(kind="attack", type="magic", damage={"magic": 1}, lasts="round"),
            "`lasts` is for",
        ),
        "a card's is not its powers'": (
            own(kind="boost", lasts="round", powers=[{"gain": {"atk": 1}}]),
            "its own",
        ),
        "no follow-up to aim": (own(kind="boost", heal=1, same_target=True), "`same_target`"),
        "or to allow": (own(kind="boost", heal=1, even_if_blocked=True), "`even_if_blocked`"),
        "a standing power is not played": (own(kind="wild", gain={"atk": 1}, from_wild=True), "`from_wild`"),
        "nor set off": (own(kind="wild", gain={"atk": 1}, **{"if": {"this_card": True}}), "`if.this_card`"),
        "Full is added anyway": (
            own(kind="class", when="activate", attack={"form": "full", "adds_full": True}),
            "`adds_full`",
        ),
        "nothing is discarded": (
            own(kind="class", when="activate", attack=HALF | {"still_counts": "magic"}),
            "`still_counts`",
        ),
        "an extra of nothing": (
            own(kind="class", when="activate", optional=True, cost="combat card", heal=1),
            "`optional`",
        ),
        "a combat card has no second copy to pick": (board(has(), card("Zap", hidden=True)), "`hidden`"),
        "nothing to choose": (board(has(in_force=[card("Rock Barrage", choose="magic")])), "no such choice"),
    }
)
def test_a_key_with_nothing_to_work_on_is_refused(text, expected):
    assert expected in refusal(text)


VENOM = {"kind": "attack", "type": "agility", "when": "hit", "damage": {"agility": 2}}
CHOICE = {"kind": "boost", "lasts": "round", "options": {"rest": {"heal": 1}, "rage": {"gain": {"atk": 1}}}}
SHIFT = {"kind": "class", "when": "automatic", "convert": "magic", "if": {"weapons": 2}}
RING = {"kind": "wild", "when": "with", "enhance": {"magic": 1}}
TENS = has(agility=10, physical=10)


@cases(
    {
        "an attack's trigger is for its own hit": (
            board(TENS, "V", "Bash", cards={"V": VENOM}),
            (0, 10 + 2 + 10),
        ),
        "unless it lasts": (
            board(TENS, "V", "Bash", turn("Bash", new_round=True), cards={"V": VENOM | {"lasts": "round"}}),
            (0, 10 + 2 + 10 + 2 + 10),
        ),
        "options may share a `lasts`": (
            board(has(), card("C", choose="rage"), "Zap", cards={"C": CHOICE}),
            (0, 1),
        ),
        "a conversion has its `if`": (
            board(has("Sword", card("Shift", choose="physical")), "Zap", cards={"Shift": SHIFT}),
            (0, 0),
        ),
        "one copy is added once": (
            board(has("Ring"), card("Zap", with_=["Ring", "Ring"]), cards={"Ring": RING}),
            "power-limit",
        ),
        "and two twice": (
            board(has("2x Ring"), card("Zap", with_="2x Ring"), cards={"Ring": RING}),
            (0, 1 + 1),
        ),
        "there are two Wild spots": (board(has("2x Ring", hidden="Wand"), cards={"Ring": RING}), "spots"),
    }
)
def test_a_key_that_is_accepted_works(text, expected):
    assert result(text) == expected


def less_one_key(value):
    """The value without each one of its keys, at any depth."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield key, {other: kept for other, kept in value.items() if other != key}
            yield from ((lost, value | {key: less}) for lost, less in less_one_key(each))
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from (
                (lost, [*value[:index], less, *value[index + 1 :]]) for lost, less in less_one_key(each)
            )


def described(data):
    return GAME.describe(Card.model_validate(data))


def whom_and_how_long(data):
    return [(power.own, power.whom, power.span) for power in Card.model_validate(data).all_powers]


def assert_every_key_is_described(data):
    for key, less in less_one_key(data):
        if key not in ("source", "note", "aliases") and is_valid(less):
            if key in ("to", "lasts") and whom_and_how_long(less) == whom_and_how_long(data):
                continue  # It only spelt out what holds anyway.
            assert described(less) != described(data), (key, data)


@pytest.mark.parametrize("kind", ["attack", "block", "boost", "mastery"])
def test_a_description_omits_no_key_of_a_generated_card(kind):
    rng = random.Random(kind)
    for _ in range(60):
        assert_every_key_is_described(generated(rng, kind))


def test_nor_of_a_shipped_one():
    for entry in GAME.shipped_cards.entries.values():
        assert_every_key_is_described(entry.data)


@pytest.mark.parametrize("kind", ["attack", "block", "boost", "mastery"])
def test_a_card_that_is_written_out_reads_back_the_same(kind):
    rng = random.Random(kind)
    for data in (*(generated(rng, kind) for _ in range(40)), {"kind": "class", "carries": "armor"}):
        model = Card.model_validate(data)
        assert Card.model_validate(model.written()).model_dump() == model.model_dump()
