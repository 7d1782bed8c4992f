"""The game's fixed words."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, get_args

from referee.core.names import listed
from referee.core.schema.model import Before, Count, Number, ShortForm, distinct_keys, words

_Stat = Literal["magic", "agility", "physical"]
_Bonus = Literal[
    _Stat, "atk", "defend", "magic_defend", "agility_defend", "physical_defend", "half", "full", "combo"
]
_DamageType = Literal[_Stat, "untyped"]
_Deck = Literal[_Stat, "support"]
_Combat = Literal["attack", "block", "boost", "combat"]
_Kind = Literal["core", "stat", "weapon", "shield", "armor", "mastery", "origin", "class", "wild", _Combat]

STATS: tuple[str, ...] = get_args(_Stat)
BONUSES: tuple[str, ...] = get_args(_Bonus)
KINDS: tuple[str, ...] = get_args(_Kind)
COMBAT_KINDS: tuple[str, ...] = get_args(_Combat)

if TYPE_CHECKING:
    # The rules build such words too (f"{stat}_defend"), so to them they are plain strings.
    Stat = str
    Deck = str
    Kind = str
    Bonus = str
    DamageType = str
else:
    Stat = Annotated[_Stat, words(_Stat, "stat type")]
    Deck = Annotated[_Deck, words(_Deck, "deck")]
    Kind = Annotated[_Kind, words(_Kind, "kind", armour="armor")]
    Bonus = Annotated[_Bonus, words(_Bonus, "bonus")]
    DamageType = Annotated[_DamageType, words(_DamageType, "stat type")]
Bonuses = Annotated[dict[Bonus, Number], Before(distinct_keys)]
ByStat = Annotated[dict[Stat, Count], Before(distinct_keys)]
UNTYPED = "untyped"


def _by_type(value: Any) -> Any:
    if type(value) is int and value < 1:
        raise ValueError("damage is 1 or more")
    return {UNTYPED: value} if type(value) is int else distinct_keys(value)


Damage = Annotated[dict[DamageType, Count], Before(_by_type), ShortForm(type="integer", minimum=1)]

UNNAMED = "?"
"""Stands for a combat card that nobody has named."""

LABELS = {bonus: bonus.replace("_", " ").capitalize() for bonus in (*BONUSES, UNTYPED)}


class Basic(NamedTuple):
    """A Half or Full action, which every player has."""

    form: str
    kind: str
    choice: str | None


def choices_of(form: str, kind: str) -> tuple[str, ...]:
    return ("atk", "defend") if (form, kind) == ("full", "boost") else STATS


@cache
def basic_name(form: str, kind: str, choice: str | None) -> str:
    return " ".join(filter(None, (form, choice, kind))).title()


BASIC_ACTIONS = {
    basic_name(form, kind, choice): Basic(form, kind, choice)
    for form in ("full", "half")
    for kind in ("attack", "block", "boost")
    for choice in (*choices_of(form, kind), None)
}


def bonuses_text(bonuses: Mapping[str, int]) -> str:
    """`Atk +4, Defend +2`."""
    return ", ".join([f"{LABELS[bonus]} {amount:+}" for bonus, amount in bonuses.items()])


def titled(words: Iterable[str], joiner: str = "and") -> str:
    """`Magic and Physical`."""
    return listed(map(str.capitalize, words), joiner)


def figures_text(figures: Mapping[str, int], joiner: str = "and") -> str:
    """`Agility 6 and Physical 10`."""
    return listed((f"{LABELS[bonus]} {amount}" for bonus, amount in figures.items()), joiner)


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
