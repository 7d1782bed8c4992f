"""Phrases that describe cards, and the filters that they come to.

A description is a filter's keys, but for four: `areas` where it says where the cards are, `noun` where it
has the word "card", `options` for "A or B", and `one` where that is "A or up to 1 B".
"""

from referee.games.fusion_world.schema.filters import ORBS
from referee.games.fusion_world.tools.importing.grammar import Data, Rules, require

ORB_OF = {color: orb for orb, color in ORBS.items()} | dict(zip("赤青緑黄黒", ORBS, strict=True))
_KINDS = {"battle card": "battle", "extra": "extra", "extra card": "extra", "leader": "leader"}
_PLACE_KEYS = ("whose", "areas")
_IN_TRAITS = " in its special trait"


def bounds(number: int, bound: str | None, figure: str = "") -> Data:
    keys = {"more": ["min"], "less": ["max"], "fewer": ["max"]}.get(bound or "", ["min", "max"])
    return {key + figure: number for key in keys}


def joined(*parts: Data | None) -> Data:
    """The keys of all the parts, which must agree."""
    found: Data = {}
    for part in filter(None, parts):
        require(all(found.get(key, value) == value for key, value in part.items()))
        found |= part
    return found


def without(data: Data, *keys: str) -> Data:
    return {key: value for key, value in data.items() if key not in keys}


def place_of(description: Data) -> Data:
    return {key: description[key] for key in _PLACE_KEYS if key in description}


def qualities_of(description: Data) -> Data:
    """For a test of one card that is already known."""
    require("options" not in description and not place_of(description))
    return without(description, "noun")


def filter_of(description: Data, whose: str = "any") -> Data:
    """`whose` stands where the description does not say."""
    require("one" not in description)
    shared = without(description, "options")
    branches = [
        _branch(joined(shared, option), area, whose)
        for option in description.get("options", [{}])
        for area in option.get("areas") or shared.get("areas") or [""]
    ]
    common = {key: value for key, value in branches[0].items() if all(b.get(key) == value for b in branches)}
    rest = [without(branch, *common) for branch in branches]
    differing = next((key for key in ("name", "kind") if all(b.keys() == {key} for b in rest)), None)
    if differing:
        common[differing] = [each for branch in rest for each in branch[differing]]
    elif any(rest):
        common["any"] = rest
    defaults: list[tuple[str, object]] = [("whose", "you"), ("from", "battle")]
    if common.get("from") == "battle":
        defaults.append(("kind", ["battle"]))
    return {key: value for key, value in common.items() if (key, value) not in defaults}


def _branch(description: Data, area: str, whose: str) -> Data:
    found: Data = {"whose": whose, "from": area or "battle"} | without(description, "areas", "noun")
    if area == "leader":
        require(found.get("kind", ["leader"]) == ["leader"])
        found |= {"from": "battle", "kind": ["leader"]}
    elif found["from"] == "battle" and "kind" not in found:
        fights = found.keys() & {"min_power", "max_power", "battling"}
        # With no area, "your cards" may take in energy too.
        require(area or fights or "name" in found)
        found["kind"] = ["battle"] if area else ["leader", "battle"]
        if not fights:
            found["kind"].append("extra")
    return found


def _either(one: Data, again: str | None, other: Data, both: Data | None) -> Data:
    if not again:
        # In "A or B with a cost of 2" the cost could belong to both, unless B is just "card".
        require(without(one, "whose").keys() in ({"name"}, {"kind"}))
        require("name" not in one or "name" not in other)
        stands_apart = "noun" in other or ("whose" in one and "whose" in other)
        require(stands_apart or not without(other, *_PLACE_KEYS, "name", "kind", "keyword"))
    if "areas" not in one and one.get("kind") != ["leader"] and other.get("areas") != ["energy"]:
        one = joined(one, place_of(other))
    elif "whose" not in other:
        other = joined(other, without(place_of(one), "areas"))
    return joined({"options": [one, other]}, both, {"one": True} if again else None)


def _adjacent(low: int, high: int) -> Data:
    require(high == low + 1)
    return {"min_cost": low, "max_cost": high}


def _original(original: str | None, figures: Data) -> Data:
    return figures | {"original": True} if original else figures


def _described(before: Data | None, head: Data, after: Data | None) -> Data:
    found = joined(before, head, after)
    # `original` covers cost and power alike.
    require("original" not in found or len({key[4:] for key in found if key[:4] in ("min_", "max_")}) == 1)
    return found


RULES: Rules = {
    "n": {r"(\d{1,6})": int},
    "signed": {r"([+-]\d{1,6})": int},
    "bound": {" or (more|less|fewer)": str},
    "name": {"<([^<>]+)>": str.strip},
    "names": {"{name}": lambda name: [name], "{name}(?:,? or|,) {names}": lambda name, more: [name, *more]},
    "trait": {"《([^《》]+)》": str.strip},
    "traits": {"{trait}": lambda one: [one], "{trait}(?:,? or|,) {traits}": lambda one, more: [one, *more]},
    "keyword": {
        r"\[(barrier|blocker|critical|double strike|field|super combo)\]": lambda word: word.replace(" ", "-")
    },
    "whose": {"your opponent's": lambda: "opponent", "your": lambda: "you"},
    "area": {"(battle|combo|energy|leader) area": str, "(hand|drop|energy|deck)": str},
    "areas": {
        "{area}": lambda one: [one],
        "{area} (?:or|and/or|and) (?:your )?{area}": lambda one, other: [one, other],
    },
    "where": {
        "(?:in|from) {whose} {areas}": lambda whose, areas: {"whose": whose, "areas": areas},
        "(?:in|from) their {areas}": lambda areas: {"whose": "opponent", "areas": areas},
        "(?:in|from) (?:a|the) {areas}": lambda areas: {"areas": areas},
        "among your leader and battle card(?: in your battle area)?": lambda: {
            "whose": "you",
            "kind": ["leader", "battle"],
        },
    },
    "adjective": {
        "{whose}": lambda whose: {"whose": whose},
        "other": lambda: {"other": True},
        "(rest|active) mode": lambda mode: {"rested": mode == "rest"},
        f"({'|'.join(ORBS.values())})": lambda color: {"color": color},
        "skill-less": lambda: {"skill_less": True},
        "awakened": lambda: {"awakened": True},
        "non-{name}": lambda name: {"not_name": name},
        "non-{keyword}": lambda keyword: {"not": {"keyword": keyword}},
        "non-{trait}": lambda trait: {"not": {"trait": trait}},
        "{trait}": lambda trait: {"trait": [trait]},
        r"(?!\[field\]){keyword}": lambda keyword: {"keyword": keyword},
        "{trait}-only": lambda trait: {"only_trait": trait},
    },
    "adjectives": {"{adjective} {adjectives?}": joined},
    "kind": {"(battle card|extra card|extra|leader)(?!'s| area)": lambda kind: {"kind": [_KINDS[kind]]}},
    "head": {
        "{kind}": dict,
        "card": lambda: {"noun": True},
        "{names}(?: card)?": lambda names: {"name": names},
        "{names} {kind}": lambda names, kind: {"name": names} | kind,
        r"\[field\](?: card| extra)?": lambda: {"kind": ["extra"], "keyword": "field"},
        "energy(?! marker| area| cost)": lambda: {"areas": ["energy"]},
    },
    "cost": {
        "of {n}{bound?}": lambda number, bound: bounds(number, bound, "_cost"),
        "of {n} to {n}": lambda low, high: {"min_cost": low, "max_cost": high},
        "of {n} or {n}": _adjacent,
        "less than or equal to {amount}": lambda amount: {"cost_at_most": amount},
        "equal to {amount}": lambda amount: {"cost_is": amount},
        "of {n} greater than {amount}": lambda more, amount: {"cost_is": amount | {"plus": more}},
    },
    "amount": {
        "the number of {cards}": lambda cards: {"cards": filter_of(cards)},
        "your (energy|life)": lambda what: {"count": what},
        "(?:the (?:chosen|revealed) card|that card|the card chosen by this skill)(?:'s cost)?": lambda: {
            "chosen": "cost"
        },
    },
    "feature": {
        "(?:an? )?(original )?(?:energy )?cost {cost}": _original,
        "{n} power{bound?}": lambda number, bound: bounds(number, bound, "_power"),
        "{n}{bound} power": lambda number, bound: bounds(number, bound, "_power"),
        "(?:an? )?(original )?power of {n}(?: power)?{bound?}": lambda original, number, bound: _original(
            original, bounds(number, bound, "_power")
        ),
        "{n} combo power{bound?}": lambda number, bound: bounds(number, bound, "_combo"),
        "{traits}" + _IN_TRAITS: lambda traits: {"trait": traits},
        "both {trait} and {trait}" + _IN_TRAITS: lambda *traits: {"all_traits": [*traits]},
        "{name} in its card name": lambda words: {"name_has": words},
        "{keyword}": lambda keyword: {"keyword": keyword},
        "(?:a )?combo power of {n}{bound?}": lambda number, bound: bounds(number, bound, "_combo"),
        "only {trait}" + _IN_TRAITS: lambda trait: {"only_trait": trait},
        "different card (name|number)s?": lambda what: {"different": what},
        "a total (cost|power) of {n} or less": lambda figure, most: {f"total_{figure}": most},
    },
    "included": {
        "{traits}" + _IN_TRAITS: lambda traits: {"trait_has": traits},
        "{name} in its card name": lambda words: {"name_has": words},
    },
    "quality": {
        "(?:with|and with|and|that has|that have) {feature}": dict,
        "(?:that|and) include {included}": dict,
        "(?:and )?without {feature}": lambda feature: {"not": feature},
        "in (rest|active) mode(?= in | and | with )": lambda mode: {"rested": mode == "rest"},
        "that is in a battle with (?:an? )?your opponent's {kind}": lambda kind: {
            "battling": True,
            "foe": kind,
        },
        "other than this card": lambda: {"other": True},
        "other than {name}": lambda name: {"not_name": name},
        "that is in a battle": lambda: {"battling": True},
        "{where}": dict,
    },
    "qualities": {" {quality}{qualities?}": joined},
    "both": {
        "―both {quality}{qualities?}―{where?}": joined,
        "―both {quality}{qualities?}(?=―and )": joined,
    },
    "one_kind": {"{adjectives?}{head}{qualities?}": _described},
    "cards": {
        "{one_kind}{both?}": joined,
        "type of {one_kind}": lambda cards: cards | {"different": "number"},
        "{one_kind},? (?:or|and/or) (up to 1 (?:of )?|1 of )?{one_kind}{both?}": _either,
    },
}
