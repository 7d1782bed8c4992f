"""A card's figures as `referee calc` takes them: `Ice Lance: magic attack, +2, first strike`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from referee.core.errors import InputError, Problem
from referee.core.files.reading import Document
from referee.core.names import find, fold, quoted
from referee.games.karacterz.schema.terms import BONUSES, COMBAT_KINDS, KINDS, STATS

Table = dict[str, Any]

_NUMBER_LAST = re.compile(r"(?P<words>\D*?) ?[:=]? ?(?P<number>[+-]? ?\d{1,12})")
_NUMBER_FIRST = re.compile(r"(?P<number>[+-]?\d{1,12}) (?P<words>\D+)")
_THRESHOLD = re.compile(r" (?:at|if) ", re.IGNORECASE)
_SYNONYMS = {"attack": "atk", "def": "defend", "defense": "defend", "defence": "defend", "bonus": ""}
_FLAGS = ("first_strike", "unblockable", "ignores_defend", "bladed", "hideable")
_NUMBERS = {"": "plus", "plus": "plus", "heal": "heal", "hand": "hands", "hands": "hands"}
_FORMS = (
    '"magic attack", "+2", "first strike", "enhance magic 1 at magic 8", "blocks agility", "boost", '
    '"atk 4", "round", "heal 2", "weapon" or "2 hands"'
)


def parts(texts: Iterable[str]) -> Iterator[str]:
    """What commas set apart, with single spaces."""
    return (" ".join(part.split()) for text in texts for part in re.split("[,;]", text) if part.strip())


def figure(text: str) -> tuple[str, int] | None:
    """`physical 9`, `atk +2` or `9 physical`."""
    text = text.replace("−", "-")
    found = _NUMBER_LAST.fullmatch(text) or _NUMBER_FIRST.fullmatch(text)
    return (found["words"], int(found["number"].replace(" ", ""))) if found else None


def bonus_named(words: str) -> str | None:
    return find("".join(_SYNONYMS.get(fold(word), word) for word in words.split()), BONUSES)


def definition(text: str) -> tuple[str, Table]:
    """A name with its phrases, or with a TOML table after `=`."""
    found = re.fullmatch(r'"?([^:="]+)"?\s*(?::(.*)|=\s*(\{.*))', text.strip(), re.DOTALL)
    if not found:
        raise InputError([Problem('write it as "Ice Lance: magic attack, +2"', key="--card")])
    name, phrases, table = found[1].strip(), found[2], found[3]
    if table or phrases.lstrip().startswith("{"):
        return name, Document("--card", f"card = {table or phrases}").data["card"]
    card: Table = {}
    powers: list[Table] = []
    for phrase in parts(
        [re.sub(r"(?i)\b(magic|agility|physical)( +attack) *(?=[+-]|plus)", r"\1\2,", phrases)]
    ):
        effect, *thresholds = _THRESHOLD.split(phrase)
        if thresholds:
            powers.append({"if": {"at_least": dict(_threshold(each, phrase) for each in thresholds)}})
        if not _read(effect, card, powers[-1] if thresholds else card):
            raise _not_understood(phrase)
    if "gain" in card and card.get("kind") not in COMBAT_KINDS:
        card["bonuses"] = card.pop("gain")
    for power in powers:
        if "lasts" in card and ("gain" in power or card.get("kind") != "attack"):
            power["lasts"] = card["lasts"]
    return name, card | ({"powers": powers} if powers else {})


def _threshold(text: str, phrase: str) -> tuple[str, int]:
    words, least = figure(text) or ("", 0)
    if bonus := bonus_named(words):
        return bonus, least
    raise _not_understood(phrase)


def _not_understood(phrase: str) -> InputError:
    message = f"{quoted(phrase)} is not understood. Use phrases such as {_FORMS}"
    return InputError([Problem(message, key="--card")])


def _read(phrase: str, card: Table, power: Table) -> bool:
    """Write a phrase into `power`, which is the card itself unless a threshold applies."""
    text, amount = figure(phrase) or (phrase, None)
    words = [fold(word) for word in text.split() if fold(word) not in ("and", "combat")]
    stats = [word for word in words if word in STATS]
    rest = "".join(word for word in words if word not in STATS)
    if amount is not None:
        if words == ["attack"] and card.get("kind", "attack") == "attack":
            # Printed on an attack card, "Attack +2" is its own plus, which later attacks do not share.
            card["plus"] = amount
            return power is card
        if bonus := bonus_named(text):
            power.setdefault("gain", {})[bonus] = amount
        elif rest == "enhance" and len(stats) == 1:
            power.setdefault("enhance", {})[stats[0]] = amount
        elif rest in _NUMBERS and not stats and (power is card or rest == "heal"):
            power[_NUMBERS[rest]] = amount
        else:
            return False
    elif rest in ("block", "blocks") and stats:
        card.setdefault("kind", "block")
        power["blocks"] = power.get("blocks", []) + stats
    elif rest in KINDS and len(stats) < 2 and power is card:
        card |= {"kind": rest} | ({"type": stats[0]} if stats else {})
    elif not stats and (flag := find(rest, _FLAGS)):
        power[flag] = True
    elif power is card and (
        span := find(re.sub("^(lasts|this|forthe)", "", rest), ("turn", "next turn", "round"))
    ):
        card["lasts"] = span
    else:
        return False
    return True
