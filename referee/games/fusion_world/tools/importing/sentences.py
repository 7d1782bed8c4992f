"""How phrases make up a skill, and what ties its effects together."""

from typing import Any

from referee.games.fusion_world.tools.importing.descriptions import without
from referee.games.fusion_world.tools.importing.effects import delayed
from referee.games.fusion_world.tools.importing.grammar import Data, Effects, Rules, require

OWN_EVENTS = ("on-play", "attacking", "ko", "combo")
"""The triggers that find their own card wherever it is."""
_SUBJECTS = {"on", "choose", "each", "next"}
_NOT_COSTS = {"ready_energy", "optional", "if", "one_of", "at", "for"}


def _tested(tests: list[Data], effects: Effects) -> Effects:
    first, *rest = effects
    require("else" not in first)
    return [first | {"if": tests + first.get("if", [])}, *rest]


def _and(effects: Effects, more: Effects) -> Effects:
    # What follows a delayed effect or a list of options belongs to it, or might.
    require(not effects[-1].keys() & {"at", "one_of"})
    return effects + more


def _and_if(effects: Effects, more: Effects) -> Effects:
    # In "if X, A, and if Y, B" it is not clear whether B needs X.
    require("if" not in effects[0] or effects[-1].get("do") == "reveal")
    return _and(effects, more)


def _if_done(effects: Effects, more: Effects) -> Effects:
    require(effects[-1].get("on") == "it" or "choose" in effects[-1])
    return _and(effects, _tested([{"count": "affected"}], more))


def _instead(usual: Effects, tests: list[Data], other: Effects) -> Effects:
    last = usual[-1]
    if len(other) == 1 and other[0].get("on") == "it" and "power" in last and "per" not in last:
        # The card is chosen either way, so the larger bonus is the smaller one and the difference.
        require(
            other[0].keys() <= {"on", "power", "for"}
            and other[0].get("for", last.get("for")) == last.get("for")
        )
        more = other[0]["power"] - last["power"]
        require(more and "for" in last)
        return [*usual, {"if": tests, "on": "it", "power": more, "for": last["for"]}]
    usual, other = _tied(usual, {}), _tied(other, {})
    require(len(usual) == len(other) == 1 and "if" not in usual[0] and not _has_key([usual, other], "works"))
    return [other[0] | {"if": tests, "else": usual}]


def _is_bare_choice(effect: Data) -> bool:
    return "choose" in effect and effect.keys() <= {"if", "choose"}


def _has_key(value: Any, key: str) -> bool:
    if isinstance(value, dict):
        return key in value or _has_key(list(value.values()), key)
    return isinstance(value, list) and any(_has_key(each, key) for each in value)


def _tied(effects: Effects, last: Data) -> Effects:
    """Give each pronoun its meaning, and each choice its action. `last` is the choice that paid for them."""
    done: Effects = []
    for effect in effects:
        if "one_of" in effect:
            done.append(effect | {"one_of": [_tied(option, {}) for option in effect["one_of"]]})
            last = {}
            continue
        pronoun = effect.get("on") in ("it", "chosen")
        if effect.get("on") == "it" and last.get("on") in ("this", "leader", "opposing-leader"):
            effect = effect | {"on": last["on"]}
        elif pronoun or _has_key(effect, "chosen"):
            require("choose" in last or "each" in last or last.get("on") == "fighter")
            effect = effect | {"on": "chosen"} if pronoun else effect
        waiting = [each for each in done if _is_bare_choice(each)]
        if waiting and not _is_bare_choice(effect):
            require(pronoun and "if" not in effect and "at" not in effect)
            done[-len(waiting) :] = [each | without(effect, "on") for each in waiting]
            # After two choices, "they" are more than the cards last chosen.
            last = last if len(waiting) == 1 else {}
        elif effect.get("on") == "chosen" and done and done[-1].get("do") == "reveal" and "if" not in effect:
            done[-1] = done[-1] | without(effect, "on")
        else:
            done.append(effect)
            last = effect if not pronoun and effect.keys() & _SUBJECTS else last
    require(not any(map(_is_bare_choice, done)))
    return [_checked(effect, last) for effect in done]


def _checked(effect: Data, last: Data) -> Data:
    subject = last if effect.get("on") == "chosen" else effect
    wanted = subject.get("choose") or subject.get("each") or {}
    # A card goes only to its owner's areas.
    require("yours" not in effect or not _has_key(wanted, "whose"))
    # A ban for a while on cards that are not chosen might cover later ones.
    require(not ("each" in effect and "for" in effect and "cannot" in effect) or "later" in effect)
    return without(effect, "yours", "on" if effect.get("on") == "this" else "")


def _skill(price: Data | None, effects: Effects) -> Data:
    skill = dict(price or {})
    paid = [cost for cost in skill.get("pay", []) if "choose" in cost]
    return skill | {"do": _tied(effects, paid[0] if len(paid) == 1 else {})}


def _triggered(price: Data | None, triggers: list[Data], effects: Effects) -> list[Data]:
    return [_skill(price, effects) | trigger | {"when": [trigger["when"]]} for trigger in triggers]


def _price(energy: Data | None, costs: Effects | None) -> Data:
    pay = _tied(costs or [], {})
    for cost in pay:
        wanted = cost.get("choose", {"count": 1})
        require("count" in wanted and not _has_key(wanted, "whose") and not cost.keys() & _NOT_COSTS)
    return (energy or {}) | {"pay": pay}


def _rescue(card: Data, cause: Data | None, costs: Effects) -> list[Data]:
    return [{"when": ["leaving"], **card, **(cause or {}), **_price(None, costs)}]


def _energy(orbs: str | None, more: int = 0) -> Data:
    return {"energy": len(orbs or "") + more} | ({"specified": orbs} if orbs else {})


def placed(skill: Data) -> Data:
    """Some phrases say where their card is, or mean what the grammar says only under one timing."""
    when, effects = skill["when"], skill.get("do", [])
    places = [effect.get("works") for effect in effects]
    if when == ["permanent"]:
        require(all(each == places[0] for each in places))
        skill = skill | ({"from": places[0]} if places and places[0] else {})
    elif any(places):
        require(when == ["ko"] and "of" not in skill and all(each in (None, ["drop"]) for each in places))
    require(
        not any(_has_key(effect.get("one_of"), mark) for effect in effects for mark in ("works", "during"))
    )
    require(when == ["combo"] or not _has_key(effects, "combo"))
    for test in skill.get("if", []) + [test for effect in effects for test in effect.get("if", [])]:
        require(when == [test["during"]] if "during" in test else not _has_key(test, "during"))
    return dict(_bare(_with_own_condition(skill)))


def _with_own_condition(skill: Data) -> Data:
    """The first effect's `if` reads better as the skill's own.

    But a triggered skill whose own `if` fails has not been used, which matters if it is once per turn.
    """
    first, *rest = skill.get("do") or [{}]
    spent_anyway = skill.get("once") and not {"main", "battle", "awaken"}.intersection(skill["when"])
    if (
        "if" not in first
        or "else" in first
        or (spent_anyway and not (skill.get("pay") or skill.get("energy")))
    ):
        return skill
    return skill | {"if": skill.get("if", []) + first["if"], "do": [without(first, "if"), *rest]}


def _bare(value: Any) -> Any:
    """Without the marks that only the importer reads."""
    if isinstance(value, dict):
        return {key: _bare(each) for key, each in without(value, "works", "during").items()}
    return [_bare(each) for each in value] if isinstance(value, list) else value


RULES: Rules = {
    "clauses": {
        "{effect}": list,
        "(?=[a-z]+ this card (?!and)){effect} at the end of (?:the|this) (turn|battle)": (
            lambda effects, moment: delayed(moment, effects)
        ),
        "{effect}(?:,? and|―and|, then|,) {clauses}": _and,
        "choose one―{options}": lambda options: [{"one_of": options}],
    },
    "options": {
        r"・{sentences}\.・{sentences}": lambda one, other: [one, other],
        r"・{sentences}\.{options}": lambda one, more: [one, *more],
    },
    "sentence": {"{clauses}": list, "{if}, {clauses}": _tested},
    "sentences": {
        "{sentence}": list,
        r"{sentence}\. then, {sentences}": _and,
        r"{sentence}(?:, and|, then) (?=if ){sentences}": _and_if,
        r"{sentence}\. (?=if ){sentences}": _and_if,
        r"{sentence}\. if you do, {sentences}": _if_done,
        r"{sentence}\. {if}, {clauses} instead$": _instead,
    },
    "energy": {r"{orbs?}\({n}\)": _energy, "{orbs}": _energy},
    "price": {
        "{energy} ?: ": lambda energy: _price(energy, None),
        "{energy}, {clauses} ?: ": _price,
        "{clauses} ?: ": lambda costs: _price(None, costs),
    },
    "opening": {
        "{triggers}, ": list,
        "{if}, {triggers}, ": lambda tests, triggers: [
            each | {"if": tests + each.get("if", [])} for each in triggers
        ],
    },
    "skill": {
        "{price?}(?:then, )?{sentences}": lambda price, effects: [_skill(price, effects)],
        r"you may {clauses}\. if you do, {sentences}": lambda costs, effects: [
            _skill(_price(None, costs), effects)
        ],
    },
    "auto": {"{price?}{opening}{sentences}": _triggered},
    "needs": {"{tests}": list, "{alternatives}": list},
    "awaken": {
        "{price?}when {needs}, flip this card over": lambda price, tests: [(price or {}) | {"if": tests}],
        r"{price?}when {needs}, (?!if ){sentences}\. then, flip this card over": (
            lambda price, tests, effects: [_skill(price, _tested(tests, effects))]
        ),
    },
    "permanent": {
        "{sentences}": lambda effects: [_skill(None, effects)],
        "{sentence} (?=while ){if}": lambda effects, tests: [_skill(None, _tested(tests, effects))],
        "if {watched} would be removed from (?:the|a|your) battle area{cause?}, "
        "you may {clauses} instead": _rescue,
    },
}
