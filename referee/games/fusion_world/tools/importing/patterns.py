"""Tables of phrases, and the one that describes cards.

Patterns are matched against text in lower case, but for names and traits. A pattern's groups are passed to
its meaning. In a pattern, NAME and TRAIT stand for a bracketed name or
trait, CARDS for a description of cards, and WHO for the cards that an effect falls on.
"""

import re
from collections.abc import Callable
from typing import Any

from referee.games.fusion_world.schema.filters import ORBS

Data = dict[str, Any]
Phrases = list[tuple[re.Pattern[str], Callable[..., Any]]]

GAP = "\x1f"
"""Stands for a space inside a name, so that no phrase can end there."""
ORB_OF = {color: orb for orb, color in ORBS.items()}
DURATIONS = {
    "for the battle": "battle",
    "for the turn": "turn",
    "during your opponent's next turn": "opponents-next-turn",
    "until the end of your opponent's next turn": "through-opponents-next-turn",
}
_SHORT = {
    "NAME": "<([^<>]+)>",
    "TRAIT": "《([^《》]+)》",
    "CARDS": "((?:<[^<>]+>|《[^《》]+》|[^,.:<《])+?)",
    "WHO": "(it|they|them|that card|those cards|the chosen card|this card(?: in a Battle Area)?"
    "|your (?:opponent's )?Leader|your cards? that (?:is|are) in a battle)",
    "OWNERS": "(?:your|its owner's|their owner's|their owners')",
    "LASTS": f"(?: ({'|'.join(DURATIONS)}))?",
    "COLOR": f"({'|'.join(ORB_OF)})",
    "NUM": r"(\d{1,6})",
    "SIGNED": r"([+-]\d{1,6})",
    "BOUND": "(?: or (more|less|fewer))?",
    "RESTED": "( in Rest Mode)?",
}


class NotUnderstood(Exception):
    """Some part of a skill is in no table, so all of it stays unread."""


def table(phrases: dict[str, Callable[..., Any]], ending: str) -> Phrases:
    def expand(pattern: str) -> re.Pattern[str]:
        full = re.sub("|".join(_SHORT), lambda found: _SHORT[found.group()], pattern)
        return re.compile(f"(?:{full})(?={ending})", re.IGNORECASE)

    return [(expand(pattern), meaning) for pattern, meaning in phrases.items()]


def unwrap(name: str) -> str:
    return name.replace(GAP, " ").strip()


def bounds(number: str, bound: str | None, figure: str = "") -> Data:
    keys = {"more": ["min"], "less": ["max"], "fewer": ["max"]}.get(bound or "", ["min", "max"])
    return {key + figure: int(number) for key in keys}


def traits(*names: str | None) -> Data:
    return {"trait": [unwrap(name) for name in names if name]}


def _adjacent_costs(low: str, high: str) -> Data:
    if int(high) != int(low) + 1:
        raise NotUnderstood
    return {"min_cost": int(low), "max_cost": int(high)}


_WITH = "(?:with|and) "
IN_TRAITS = " in (?:its|their) special traits"
QUALITIES = table(
    {
        "your opponent's|an opponent's": lambda: {"whose": "opponent"},
        "your": lambda: {"whose": "you"},
        "other": lambda: {"other": True},
        "(Rest|Active) Mode": lambda mode: {"rested": mode == "rest"},
        "COLOR": lambda color: {"color": color},
        "skill-less": lambda: {"skill_less": True},
        "non-NAME": lambda name: {"not_name": unwrap(name)},
        "NAME": lambda name: {"name": unwrap(name)},
        "Battle Cards?": lambda: {"kind": "battle"},
        "Extras?": lambda: {"kind": "extra"},
        "Leader": lambda: {"kind": "leader"},
        r"\[Field\]": lambda: {"kind": "extra", "keyword": "field"},
        "cards?": lambda: {"noun": True},
        f"{_WITH}(?:a cost|costs) of NUM to NUM": lambda low, high: {
            "min_cost": int(low),
            "max_cost": int(high),
        },
        f"{_WITH}(?:a cost|costs) of NUM or NUM": _adjacent_costs,
        f"{_WITH}(?:a cost|costs) of NUMBOUND": lambda number, bound: bounds(number, bound, "_cost"),
        f"{_WITH}NUM powerBOUND": lambda number, bound: bounds(number, bound, "_power"),
        f"{_WITH}TRAIT(?: or TRAIT)?{IN_TRAITS}": traits,
        "(?:with|and|that includes) NAME in (?:its|their) card names?": lambda part: {
            "name_has": unwrap(part)
        },
        "in your Battle Area": lambda: {"whose": "you", "placed": True},
        "in your opponent's Battle Area": lambda: {"whose": "opponent", "placed": True},
        "in (?:a|the) Battle Area": lambda: {"placed": True},
        "among your Leader and Battle Cards": lambda: {"whose": "you", "kind": ["leader", "battle"]},
    },
    " |$",
)
ALTERNATIVES = table(
    {
        "NAME or (?:up to 1 )?NAME": lambda one, other: {"name": [unwrap(one), unwrap(other)]},
        "NAME or (?:up to 1 )?Extra": lambda name: {"name": unwrap(name), "kind": "extra", "either": True},
        f"NAME or card with TRAIT{IN_TRAITS}": lambda name, trait: {
            "name": unwrap(name),
            "trait": [unwrap(trait)],
            "either": True,
        },
    },
    "$",
)


def cards(text: str, area: str = "battle", whose: str = "you") -> Data:
    """The filter for a description such as "your opponent's Battle Cards with a cost of 3 or less"."""
    found: Data = {}
    position = 0
    while position < len(text):
        quality, end = read(ALTERNATIVES + QUALITIES if position == 0 else QUALITIES, text, position)
        if any(found.get(key, value) != value for key, value in quality.items()):
            raise NotUnderstood
        found |= quality
        position = end + 1
    placed = found.pop("placed", False)
    found.pop("noun", None)
    if area != "battle":
        if placed or "whose" in found:
            raise NotUnderstood
        return {"from": area, **found}
    if "kind" not in found and not placed:
        # A bare name may or may not take in the Leader.
        raise NotUnderstood
    found = {"whose": whose, "kind": ["battle", "extra"]} | found
    return {key: value for key, value in found.items() if (key, value) not in _DEFAULTS}


_DEFAULTS = (("whose", "you"), ("kind", "battle"))


def read(phrases: Phrases, text: str, position: int) -> tuple[Any, int]:
    """The meaning of the first phrase that stands at `position`, and where it ends."""
    for pattern, meaning in phrases:
        if found := pattern.match(text, position):
            try:
                return meaning(*found.groups()), found.end()
            except NotUnderstood:
                continue
    raise NotUnderstood
