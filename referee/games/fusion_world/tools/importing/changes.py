"""Phrases for what a skill changes for a while: power, keywords, costs and bans."""

from referee.games.fusion_world.tools.importing.descriptions import ORB_OF, filter_of, joined, qualities_of
from referee.games.fusion_world.tools.importing.grammar import Data, Effects, Rules, require

_DURATIONS = {
    "for the battle": "battle",
    "during this battle": "battle",
    "for the turn": "turn",
    "during this turn": "turn",
    "until the end of the turn": "turn",
    "during your opponent's next turn": "opponents-next-turn",
    "until the end of your opponent's next turn": "through-opponents-next-turn",
    "until the end of your next turn": "through-your-next-turn",
}
_BANS = {
    "attack": "attack",
    "attack your opponent's leader": "attack-leader",
    "be attacked": "be-attacked",
    r"(?:activate|use) \[blocker\]": "block",
    "(?:switch|be switched) to active mode": "ready",
    "(?:switch|be switched) to active mode during (?:your|a|the) charge phase": "ready-in-charge",
    "be ko'd": "be-ko",
    "be ko'd in (?:a )?battle": "be-ko-in-battle",
}
_SHIELDS = {"ko'd": "be-ko-by-opponent", None: "be-removed-by-opponent"}
_SHIELD = "can't be (?:(ko'd)|removed from (?:the|a|your) battle area) by "


def _changed(subjects: Effects, changes: list[Data], lasts: Data | None) -> Effects:
    return [joined(subject, change, lasts) for subject in subjects for change in changes]


def everyone(cards: Data) -> Effects:
    found = filter_of(cards)
    simple = {"leader": {"kind": ["leader"]}, "opposing-leader": {"whose": "opponent", "kind": ["leader"]}}
    simple["fighter"] = {"kind": ["leader", "battle"], "battling": True}
    return [next(({"on": word} for word, meant in simple.items() if found == meant), {"each": found})]


def _next(cards: Data, change: Data) -> Effects:
    return [{"next": filter_of(joined(cards, {"whose": "you", "areas": ["hand"]})), **change}]


def _cost(subjects: Effects, change: Data, lasts: Data | None) -> Effects:
    return _changed(subjects, [change], lasts)


def _rule(cards: Data, whose: str, ban: str, lasts: Data | None) -> Effects:
    """A ban on a player, which covers cards that come later."""
    if ban == "be-played" and "kind" not in cards:
        cards = joined(cards, {"areas": ["battle"]})
    found = filter_of(joined(cards, {"whose": whose}))
    return [{"each": found, "cannot": ban, **({"later": True, **lasts} if lasts else {})}]


def _combo_rested(cards: Data) -> Effects:
    require(cards.get("rested"))
    return [{"each": filter_of(joined(cards, {"whose": "you"})), "may": "combo-rested"}]


def _and_keyword(change: Data, keyword: str) -> list[Data]:
    require(change.keys() <= {"power", "gain"})
    return [change, {"gain": keyword}]


def _per(subjects: Effects, power: int, lasts: Data | None, counted: Data) -> Effects:
    return _changed(subjects, [{"power": power, "per": filter_of(counted)}], lasts)


RULES: Rules = {
    "lasts": {f"({'|'.join(_DURATIONS)})": lambda words: {"for": _DURATIONS[words]}},
    "for": {" {lasts}": dict},
    "subject": {
        "{named}": list,
        "this card and your leader": lambda: [{"on": "this"}, {"on": "leader"}],
        "(?:all (?:of )?)?{cards}": everyone,
    },
    "change": {
        r"(?:get )?([+-]\d{1,3}000)(?: power)?(?! combo)": lambda power: {"power": int(power)},
        "(?:get )?{signed} combo power": lambda combo: {"combo": combo},
        "gain {keyword}": lambda keyword: {"gain": keyword},
        **{f"can't {words}": lambda ban=ban: {"cannot": ban} for words, ban in _BANS.items()},
        "can't be ko'd once per turn": lambda: {"cannot": "be-ko", "once": True},
        _SHIELD + "your opponent's skill": lambda ko: {"cannot": _SHIELDS[ko]},
        _SHIELD + "the skill of your opponent's {one_kind}": lambda ko, cards: {
            "cannot": _SHIELDS[ko],
            "by_card": qualities_of(cards),
        },
        "can't be switched to active mode by (?:a )?skill": lambda: {"cannot": "ready-by-skill"},
        "can (?:also )?attack (?:your opponent's active mode battle card|active mode battle card"
        "(?: in your opponent's battle area)?)": lambda: {"may": "attack-active"},
        "must attack whenever possible": lambda: {"must": "attack"},
        "(?:is|are) played in rest mode": lambda: {"cannot": "be-played-active"},
    },
    "changes": {
        "{change}": lambda one: [one],
        "{change}(?:,? and|,) {changes}": lambda one, more: [one, *more],
        "{change} and {keyword}": _and_keyword,
        "can't be ko'd in battle or by your opponent's skill": lambda: [
            {"cannot": "be-ko-in-battle"},
            {"cannot": "be-ko-by-opponent"},
        ],
    },
    "and_it": {",? and (?:it|they) {changes}": list},
    "orbs": {
        rf"\(({'|'.join(ORB_OF)})\){{orbs?}}": lambda color, more: ORB_OF[color] + (more or ""),
    },
    "less": {
        "{n}": lambda amount: {"cost": -amount},
        r"\({n}\)": lambda amount: {"cost": -amount},
        "{orbs}": lambda orbs: {"cut": orbs},
        r"{orbs}\({n}\)": lambda orbs, amount: {"cut": orbs, "cost": -amount},
    },
    "priced": {
        "its cost": lambda: [{"on": "it"}],
        "the cost of {subject}": list,
        "the cost of this card in (?:your|a) {areas}": lambda areas: [{"on": "this", "works": areas}],
    },
    "discount": {
        "after activating the skill, activate that extra's skill again": lambda: {"repeat": True},
        "reduce (?:the|its) cost by {less}": dict,
        "you don't have to pay (?:the|its) cost": lambda: {"free": True},
    },
    "lasting": {
        "{subject} {changes}{for?}": _changed,
        "{lasts}, {subject} {changes}{and_it?}(?!,? and )": lambda lasts, cards, changes, more: _changed(
            cards, changes + (more or []), lasts
        ),
        "{subject} get {signed} power{for?} for (?:each|every) (?:of )?{cards}": _per,
        "reduce {priced} by {less}{for?}": _cost,
        "increase {priced} by {n}{for?}": lambda cards, more, lasts: _cost(cards, {"cost": more}, lasts),
        "add {n} to {priced}{for?}": lambda more, cards, lasts: _cost(cards, {"cost": more}, lasts),
        "you can also use {cards} in (?:combos|a combo)": _combo_rested,
        "you can (?:use|play|use and play) this card from your hand without paying its cost": lambda: [
            {"free": True, "works": ["hand"]}
        ],
        "during this turn, the next time you use (?:and play )?(?:an? )?{cards}, {discount}": _next,
        "(?:its|(this card)'s) original power becomes {n}{for?}": lambda this, power, lasts: _changed(
            [{"on": "this" if this else "it"}], [{"original_power": power}], lasts
        ),
        r"your opponent can't (?:activate|use) \[blocker\]{for?}": lambda lasts: _rule(
            {"kind": ["battle"]}, "opponent", "block", lasts
        ),
        "you can't play {cards}{for?}": lambda cards, lasts: _rule(cards, "you", "be-played", lasts),
        "your opponent can't play {cards}{for?}": lambda cards, lasts: _rule(
            cards, "opponent", "be-played", lasts
        ),
        "your opponent can't attack {cards}{for?}": lambda cards, lasts: _rule(
            cards, "you", "be-attacked", lasts
        ),
        "your opponent can't attack (?:using|with) {cards}{for?}": lambda cards, lasts: _rule(
            cards, "opponent", "attack", lasts
        ),
        "you only take up to {n} damage in each battle": lambda most: [{"on": "you", "max_damage": most}],
        "{lasts}, negate the next damage you take": lambda lasts: [
            {"on": "you", "cannot": "take-damage", "once": True, **lasts}
        ],
    },
}
