"""Phrases for what a skill tests, and for what triggers it."""

from referee.games.fusion_world.tools.importing.descriptions import (
    bounds,
    filter_of,
    joined,
    qualities_of,
    without,
)
from referee.games.fusion_world.tools.importing.grammar import Data, Rules, require

_IN_BATTLE = {"this": {"battling": True}}


def _tally(what: str, whose: str, quantity: Data) -> Data:
    return {"count": what, **({"whose": whose} if whose != "you" else {}), **quantity}


def _held(whose: str, quantity: Data, cards: Data) -> list[Data]:
    """A test of how many such cards a player has, or with "any" of how many there are."""
    require(whose == "any" or cards.get("whose", whose) == whose)
    found = filter_of(cards, whose)
    owner, area = found.get("whose", "you"), found.get("from")
    if area and owner != "any" and found.keys() <= {"whose", "from"}:
        return [_tally(area, owner, quantity)]
    if area == "energy" and owner != "any" and without(found, "whose", "from") == {"rested": False}:
        return [_tally("active-energy", owner, quantity)]
    return [{"cards": found, **quantity}]


def _watched(cards: Data) -> Data:
    return {"of": filter_of(cards) or {"whose": "you"}}


def _origin(where: Data | None) -> Data:
    if not where:
        return {}
    require(where.get("whose", "you") == "you" and "areas" in where)
    return {"from": where["areas"]}


def _played(card: Data, where: Data | None, cause: Data | None) -> Data:
    if where and card.get("of", {}).get("whose") == "any":
        # A card that is played from your Drop is yours.
        card = {"of": card["of"] | {"whose": "you"}}
    return {"when": "on-play", **card, **_origin(where), **(cause or {})}


def _was_played(where: Data | None, cause: Data | None) -> list[Data]:
    require(where or cause)
    return [{"happened": _played({}, where, cause), "during": "on-play"}]


def _used(cards: Data) -> Data:
    return {"when": "used", "of": filter_of(joined(cards, {"whose": "you", "areas": ["hand"]}))}


def _your_combo(where: Data | None) -> Data:
    return {"when": "you-combo", **_origin(where)}


def _own_combo(where: Data | None) -> Data:
    return {"when": "combo", **_origin(where)}


def _energy_dropped(cause: Data | None) -> Data:
    return {"when": "moved", "of": {"from": "energy"}, "to": "drop", **(cause or {})}


def _with_cause(when: str, card: Data, cause: Data | None, **more: str) -> Data:
    return {"when": when, **card, **more, **(cause or {})}


def _any(*options: list[Data]) -> list[Data]:
    require(all(len(tests) == 1 for tests in options))
    return [{"any": [tests[0] for tests in options]}]


RULES: Rules = {
    "has": {
        "you have": lambda: "you",
        "your opponent has": lambda: "opponent",
        "there (?:is|are)": lambda: "any",
    },
    # "If you have 2 cards" could mean exactly or at least, so it is not here.
    "quantity": {
        "(?:a total of )?{n}{bound} ": bounds,
        "(?:less|fewer) than {n} ": lambda number: {"max": number - 1},
        "more than {n} ": lambda number: {"min": number + 1},
        "an? |(?=<)": dict,
        "no |0 ": lambda: {"max": 0},
    },
    "tested": {
        "this card": lambda: "this",
        "your leader": lambda: "leader",
        "(?:that|the chosen|the revealed) card": lambda: "chosen",
    },
    "state": {
        "has {feature}": dict,
        "has {feature} and {feature}": joined,
        "include {included}": dict,
        "is {names}": lambda names: {"name": names},
        "is an? {one_kind}": qualities_of,
        "(?:isn't|is not) awakened": lambda: {"not": {"awakened": True}},
        "(?:isn't|is not) {name}": lambda name: {"not_name": name},
        "is awakened": lambda: {"awakened": True},
        "is (red|blue|green|yellow|black)": lambda color: {"color": color},
        "is in (rest|active) mode": lambda mode: {"rested": mode == "rest"},
        "is in a battle": lambda: {"battling": True},
    },
    "test": {
        "{has} {quantity}{cards}": _held,
        "you have {n}{bound} life": lambda number, bound: [_tally("life", "you", bounds(number, bound))],
        "your opponent's leader {state}": lambda state: [
            {"cards": joined({"whose": "opponent", "kind": ["leader"]}, state)}
        ],
        "you don't have (?:an? |any )?{cards}": lambda cards: _held("you", {"max": 0}, cards),
        "you have (?:an? )?{name} and (?:an? )?{name} {where}": lambda one, other, where: [
            test for name in (one, other) for test in _held("you", {}, {"name": [name]} | where)
        ],
        "you have {n} energy": lambda number: [_tally("energy", "you", bounds(number, None))],
        "{whose} life is (?:at )?{n}{bound?}": lambda whose, number, bound: [
            _tally("life", whose, bounds(number, bound))
        ],
        "you have less energy than your opponent": lambda: [{"count": "energy-lead", "max": -1}],
        "you have more energy than your opponent": lambda: [{"count": "energy-lead", "min": 1}],
        "{has} {quantity}energy marker": lambda whose, quantity: [_tally("markers", whose, quantity)],
        "you or your opponent has an energy marker": lambda: [_tally("markers", "any", {})],
        "you don't have an energy marker": lambda: [_tally("markers", "you", {"max": 0})],
        "your opponent doesn't have an energy marker": lambda: [_tally("markers", "opponent", {"max": 0})],
        "you removed an energy marker (?:to use this card|for this skill)": lambda: [
            {"count": "markers-paid"}
        ],
        "{tested} {state}": lambda who, state: [{who: state}],
        "{tested} {state} and {state}": lambda who, one, other: [{who: one}, {who: other}],
        "{tested} {state} or {state}": lambda who, one, other: [{who: {"any": [one, other]}}],
        "{tested}'s cost is {n}{bound?}": lambda who, number, bound: [{who: bounds(number, bound, "_cost")}],
        "{tested}'s cost is {cost}": lambda who, cost: [{who: cost}],
        "(?:this card is )?attacking (?:an? )?{one_kind}": lambda cards: [
            {"foe": qualities_of(without(cards, "whose")), "during": "attacking"}
        ],
        "(?:it's|this card is) in a battle with (?:an? )?{one_kind}": lambda cards: [
            {"foe": qualities_of(without(cards, "whose"))}
        ],
        "you (?:returned|placed|ko'd) {n} or more card": lambda least: [{"count": "affected", "min": least}],
        "{event} (?:during )?this turn": lambda event: [{"happened": event}],
        "(?:this card is played|you played this card){origin?}{cause?}": _was_played,
    },
    "tests": {
        "{test}": list,
        "{test}(?:,? and (?:if )?|, (?=.*?, and )){tests}": lambda first, more: first + more,
    },
    "if": {
        "(?:if|while) {tests}": list,
        "if {alternatives}": list,
    },
    "alternatives": {"{test},? or (?:if )?{test}": _any},
    "watched": {
        "this card": dict,
        "(?:an? |(?:1|one) of )?{cards}": _watched,
    },
    "cause": {
        " in (?:a )?battle": lambda: {"by": "battle"},
        " by a skill": lambda: {"by": "skill"},
        " by (?:one of )?your skill": lambda: {"by": "your-skill"},
        " by (?:one of )?your opponent's skill": lambda: {"by": "opponents-skill"},
        " by this card's skill": lambda: {"by": "this-skill"},
        " by your opponent(?!')": lambda: {"by": "opponent"},
        " by your {one_kind}'s skill": lambda cards: {"by": "your-skill", "by_card": qualities_of(cards)},
        " by your {name} leader's skill": lambda name: {
            "by": "your-skill",
            "by_card": {"kind": "leader", "name": name},
        },
    },
    "origin": {
        " {where}": dict,
        " from its owner's (hand|drop)": lambda area: {"areas": [area]},
    },
    "event": {
        "{watched} is played{origin?}{cause?}": _played,
        "you play(?:ed)? (?:an? )?{cards}": lambda cards: {
            "when": "on-play",
            **_watched(joined(cards, {"whose": "you"})),
        },
        "your opponent plays (?:an? )?{cards}": lambda cards: {
            "when": "on-play",
            **_watched(joined(cards, {"whose": "opponent"})),
        },
        "{watched} attacks": lambda card: {"when": "attacking", **card},
        "(?:(?:1|one) of )?{whose} card attacks": lambda whose: {
            "when": "attacking",
            **_watched({"whose": whose, "kind": ["leader", "battle"]}),
        },
        "{watched} is ko'd{cause?}": lambda card, cause: _with_cause("ko", card, cause),
        "{watched} is switched to active mode{cause?}": lambda card, cause: _with_cause(
            "readied", card, cause
        ),
        "{watched} is removed from (?:the|a|your) battle area{cause?}": lambda card, cause: _with_cause(
            "moved", card, cause
        ),
        "{watched} is returned to (?:their|its owner's) hand{cause?}": lambda card, cause: _with_cause(
            "moved", card, cause, to="hand"
        ),
        "{watched} ko's your opponent's battle card in (?:a )?battle": lambda card: {
            "when": "defeats",
            **card,
        },
        "{watched}'s attack deals damage": lambda card: {"when": "hits", **card},
        "(?:you use this card|this card is used) in a combo{origin?}": _own_combo,
        "(?:you used? a card|your card is used) in a combo{origin?}": _your_combo,
        "a card is used in a combo (?=from your){where}": _your_combo,
        "you used? a card {where} in a combo": _your_combo,
        "you used? an (?=extra){cards}": _used,
        "{watched} (?:blocks|activates \\[blocker\\])": lambda card: {"when": "blocking", **card},
        "you (?:take|took) damage": lambda: {"when": "damaged"},
        "your energy marker is removed from the game": lambda: {"when": "marker-removed"},
        "(?:a card is placed in your drop from your energy|(?:your )?energy is placed in its owner's drop"
        "|you placed? a card from your energy in (?:your|its owner's) drop){cause?}": _energy_dropped,
    },
    "trigger": {
        "when {event}": dict,
        "when this card attacks (?:an? )?{one_kind}": lambda cards: {
            "when": "attacking",
            "if": [{"foe": qualities_of(without(cards, "whose"))}],
        },
        "when {event} while this card is in a battle": lambda event: event | {"if": [_IN_BATTLE]},
    },
    "triggers": {
        "{trigger}": lambda one: [one],
        "{trigger},? or {trigger}": lambda one, other: [one, other],
    },
}
