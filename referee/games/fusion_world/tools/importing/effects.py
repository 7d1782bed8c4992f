"""Phrases for what a skill does to cards and players. Each comes to a list of effects.

Until `sentences` has tied them together, `on = "it"` is a pronoun, a `choose` may lack its action, `yours`
marks a move to your own area, and `works` says from where a permanent skill works.
"""

from referee.games.fusion_world.tools.importing.changes import everyone
from referee.games.fusion_world.tools.importing.descriptions import (
    filter_of,
    joined,
    place_of,
    without,
)
from referee.games.fusion_world.tools.importing.grammar import Data, Effects, Rules, require

_THEIR = "(?:their|its owner's)"
_OWN = "(?:(your)|its owner's)"


def _each(subjects: Effects, *actions: Data | None) -> Effects:
    return [joined(subject, *actions) for subject in subjects]


def _choice(number: Data, cards: Data, whose: str = "any") -> Data:
    require("one" not in cards or 1 in (number.get("up_to"), number.get("count")))
    return {"choose": filter_of(without(cards, "one"), whose) | number}


def _two_choices(number: Data, cards: Data, other_number: Data, other: Data, both: Data | None) -> Effects:
    """In "1 A and 1 B from your Drop", the place is that of both."""
    if not place_of(cards):
        cards = cards | place_of(other)
    choices = [_choice(number, joined(cards, both)), _choice(other_number, joined(other, both))]
    one, two = (each["choose"] for each in choices)
    in_play = not (one.keys() | two.keys()) & {"from", "any"}
    if in_play and one.get("whose") == two.get("whose") and "up_to" in one:
        return [{"choose": _as_one_choice(one, two)}]
    return choices


def _as_one_choice(one: Data, two: Data) -> Data:
    """Taken in turn, a protected card could be picked twice, or lose its protector to the first pick."""
    require(without(one, "max_cost") == without(two, "max_cost") and one["up_to"] == 1)
    require("max_cost" in one and "max_cost" in two)
    low, high = sorted((one["max_cost"], two["max_cost"]))
    # With limits further apart, a total would let in two cards that are both above the lower one.
    require(high - low <= 1)
    return one | {"max_cost": high, "total_cost": low + high, "up_to": 2}


def _leader_or(leader: Data, cards: Data) -> Effects:
    require(leader.get("kind") == ["leader"])
    return [_choice({"up_to": 1}, {"options": [leader, cards]})]


def _move(subjects: Effects, place: Data) -> Effects:
    return [_unseen(each, place) or joined(each, place) for each in subjects]


def _unseen(subject: Data, place: Data) -> Data | None:
    """Which life, energy or top card moves is no pick."""
    wanted = subject.get("choose", {})
    if wanted.keys() == {"from", "count"} and wanted["from"] == "energy" and place.get("to") == "drop":
        return {"take": wanted["count"], "from": "energy", **place}
    return None


def _switch(subjects: Effects, mode: str) -> Effects:
    found = []
    for subject in subjects:
        wanted = without(subject.get("choose", {}), "rested" if mode == "active" else "")
        if (
            mode == "active"
            and wanted.get("from") == "energy"
            and wanted.keys() <= {"from", "count", "up_to"}
        ):
            optional = {"optional": True} if "up_to" in wanted else {}
            found.append({"ready_energy": wanted.get("up_to") or wanted["count"], **optional})
        else:
            found.append(subject | {"do": "rest" if mode == "rest" else "ready"})
    return found


def _out_of_play(wanted: Data) -> bool:
    """Whether these are cards of yours, none of them in the Battle Area."""
    branches = [wanted | option for option in wanted.get("any", [{}])]
    return all(each.get("from", "battle") != "battle" and "whose" not in each for each in branches)


def _play(subjects: Effects, where: Data | None, place: Data) -> Effects:
    """Bring cards from out of play to the Battle Area or the Combo Area."""
    for subject in subjects:
        if "choose" in subject:
            require(not where and _out_of_play(subject["choose"]))
        else:
            require(subject == {"on": "this"} and where)
            place = place | {"works": where["areas"] if where else []}
    return _each(subjects, place)


def _to(yours: str | None, place: str, rested: Data | None = None) -> Data:
    return {"to": place, **(rested or {}), **({"yours": True} if yours else {})}


def _order(random: str | None) -> Data:
    return {"shuffled": True} if random else {}


def _either_place(one: Data, other: Data) -> Data:
    require("or_to" not in one and "or_to" not in other)
    return one | without(other, "to") | {"or_to": other["to"]}


def _search(looked: Data, action: Data, rest: Data) -> Effects:
    require("whose" not in looked and "rested" not in rest)
    places = [rest[key] for key in ("to", "or_to") if key in rest]
    require(places == ["deck-bottom"] or "shuffled" not in rest)
    others = {} if "shuffled" in rest else {"others": places}
    return [action | {"choose": looked | action["choose"]} | others]


def _among(number: Data, cards: Data, place: Data) -> Data:
    require(not place_of(cards))
    return _choice(number, cards | {"areas": ["deck"]}, "you") | place


def _play_among(number: Data, cards: Data, rested: Data | None) -> Data:
    return _among(number, cards, _to(None, "battle", rested))


def _discard(number: Data, cards: Data, whose: str) -> Data:
    return _choice(number, joined(cards, {"whose": whose, "areas": ["hand"]})) | {"to": "drop"}


def _show(number: Data, cards: Data) -> Effects:
    require(cards.get("areas") == ["hand"] and cards.get("whose") == "you")
    return [_choice(number, cards) | {"do": "reveal"}]


def delayed(moment: str, effects: Effects) -> Effects:
    require(len(effects) == 1)
    return _each(effects, {"at": f"end-of-{moment}"})


RULES: Rules = {
    "number": {
        "up to (?!0){n} (?:total )?(?:of )?": lambda most: {"up_to": most},
        "(?!0){n} (?:of )?": lambda count: {"count": count},
        "all (?:of )?": lambda: {"all": True},
        "any number of ": lambda: {"any_number": True},
    },
    "selection": {
        "{number}{cards}": lambda number, cards: [_choice(number, cards)],
        "{number}{one_kind} and {number}{one_kind}{both?}": _two_choices,
        "(?=your){one_kind} or up to 1 (?:of )?{one_kind}": _leader_or,
        "{number}{cards} that add up to (?=a total ){feature}": lambda number, cards, total: [
            _choice(number, joined(cards, total))
        ],
    },
    "named": {
        "this card(?!')": lambda: [{"on": "this"}],
        "(?:it|them|they)(?![a-z'])": lambda: [{"on": "it"}],
        "(?:that|those|the chosen) card": lambda: [{"on": "chosen"}],
    },
    "object": {
        "{named}": list,
        "{selection}": list,
        "this card and {selection}": lambda chosen: [{"on": "this"}, *chosen],
        "{number}{one_kind} and this card (?:from|in) your battle area": lambda number, cards: [
            _choice(number, joined(cards, {"whose": "you", "areas": ["battle"], "other": True})),
            {"on": "this"},
        ],
        "(?=your (?:opponent's )?(?:leader|card that is in a battle)){cards}": everyone,
    },
    "stock": {
        "(up to )?{n} (?:card from|of) your life": lambda up_to, count: (
            {"take": count, "from": "life"} | ({"optional": True} if up_to else {})
        ),
        "(up to )?{n} card from the top of your deck": lambda up_to, count: (
            {"take": count, "from": "deck"} | ({"optional": True} if up_to else {})
        ),
        "the top card of your deck": lambda: {"take": 1, "from": "deck"},
        "the top {n} card of your deck": lambda count: {"take": count, "from": "deck"},
    },
    "rested": {" in rest mode": lambda: {"rested": True}},
    "order": {" in (?:any|a (random)) order": _order},
    "place": {
        f"(?:to|in) {_OWN} (hand|drop|life)": _to,
        f"(?:to|in) {_OWN} (energy){{rested?}}": _to,
        "in (?:your|the) battle area{rested?}": lambda rested: _to("your", "battle", rested),
        "in its owner's combo area": lambda: {"to": "combo"},
        f"at the (top|bottom) of {_OWN} deck{{order?}}": lambda end, yours, order: _to(
            yours, f"deck-{end}", order
        ),
        f"at the top or bottom of {_OWN} deck(?: in any order)?": lambda yours: (
            _to(yours, "deck-top") | {"or_to": "deck-bottom"}
        ),
    },
    "places": {"{place}": dict, "{place} or (?:(?:add|place) (?:it|them) )?{place}": _either_place},
    "deck": {"{whose} deck": lambda whose: {"whose": whose} if whose != "you" else {}},
    "looked": {
        "the (top|bottom) card of {deck}": lambda end, deck: deck | {"from": "deck", end: 1},
        "the (top|bottom) {n} card of {deck}": lambda end, count, deck: deck | {"from": "deck", end: count},
        "{n} card from the (top|bottom) of {deck}": lambda count, end, deck: (
            deck | {"from": "deck", end: count}
        ),
    },
    "found": {
        "(?:reveal|choose) {number}{cards},? and (?:add|place) (?:it|them) {place}": _among,
        "(?:add|place) {number}{cards} {place}": _among,
        "play {number}{cards}{rested?}": _play_among,
        "(?:reveal|choose) {number}{cards},? and play (?:it|them){rested?}": _play_among,
        "use {number}{cards} in a combo": lambda number, cards: _among(number, cards, {"to": "combo"}),
    },
    "their_action": {
        "ko'?s (?:it|them)": lambda: {"do": "ko"},
        "switches (?:it|them) to rest mode": lambda: {"do": "rest"},
        "(?:places|returns|adds) (?:it|them) (?!(?:to|in) your){place}": dict,
    },
    "effect": {
        "{lasting}": list,
        "choose {selection}": list,
        "choose your leader(?= and it )": lambda: [{"choose": {"kind": "leader", "count": 1}}],
        "choose {selection},? and play (?:it|them){rested?}": lambda cards, rested: _play(
            cards, None, _to(None, "battle", rested)
        ),
        "(?:add|return) this card from (?:your|its owner's) drop {place}": lambda place: [
            {"on": "this", "works": ["drop"], **place}
        ],
        "reveal {number}{cards}": _show,
        f"place the top {{n}} card of your opponent's deck in {_THEIR} drop": lambda count: [
            {"by": "opponent", "take": count, "from": "deck", "to": "drop"}
        ],
        f"your opponent places {{n}} (?:of|card from) their energy in {_THEIR} drop": lambda count: [
            {"by": "opponent", "take": count, "from": "energy", "to": "drop"}
        ],
        "ko {object}": lambda cards: _each(cards, {"do": "ko"}),
        "switch {object} to (rest|active) mode": _switch,
        "(?:add|place|return) {object} {places}": _move,
        "(?:add|place) {stock} {place}": lambda stock, place: [stock | place],
        "place {number}{cards} in the battle area {where}{rested?}": lambda number, cards, where, rested: (
            _play([_choice(number, joined(cards, where))], None, _to(None, "battle", rested))
        ),
        "play {object}{origin?}{rested?}": lambda cards, where, rested: _play(
            cards, where, _to(None, "battle", rested)
        ),
        "use {selection} in a combo": lambda cards: _play(cards, None, {"to": "combo"}),
        "use {number}{cards} in a combo {where}": lambda number, cards, where: _play(
            [_choice(number, joined(cards, where))], None, {"to": "combo"}
        ),
        "discard {number}{cards}": lambda number, cards: [_discard(number, cards, "you")],
        "your opponent discards {number}card from their hand": lambda number: [
            {"by": "opponent"} | _discard(number, {}, "opponent")
        ],
        "your opponent (?:places|returns) {number}card from their hand at the (top|bottom) of "
        f"{_THEIR} deck": lambda number, end: [
            {"by": "opponent"} | _discard(number, {}, "opponent") | {"to": f"deck-{end}"}
        ],
        "your opponent chooses {number}(?:their |(?=[^.]* (?:in|from) their )){one_kind} "
        "and {their_action}": lambda number, cards, action: [
            {"by": "opponent"} | _choice(number, joined(cards, {"whose": "opponent"})) | action
        ],
        r"(?:look at|reveal) {looked}(?:,? and|, then|,) {found}\. (?:then, )?"
        "place (?:the rest|any remaining card) {places}": _search,
        "look at {looked},? and (?:add|place) (?:it|them) {places}": lambda looked, place: [
            {"each": looked} | place
        ],
        "reveal {looked}": lambda looked: [{"each": looked, "do": "reveal"}],
        "reveal {named}": lambda cards: _each(cards, {"do": "reveal"}),
        "at the end of (?:the|this) (turn|battle), {effect}": delayed,
        "(?:you )?draw {n} card": lambda count: [{"draw": count}],
        "your opponent draws {n} card": lambda count: [{"by": "opponent", "draw": count}],
        "(?:you )?place {n} energy marker": lambda count: [{"markers": count}],
        "your opponent places {n} energy marker": lambda count: [{"by": "opponent", "markers": count}],
        "remove {n} (?:of your )?energy marker(?: from the game)?": lambda count: [{"remove_markers": count}],
        "deal {n} damage to your opponent": lambda damage: [{"damage": damage}],
        "you take {n} damage": lambda damage: [{"suffer": damage}],
    },
}
