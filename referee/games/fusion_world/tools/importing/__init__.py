"""From a public card list, in JSON, to a card library."""

import json
import re
from typing import Any, NamedTuple

from referee.core import limits
from referee.core.analysis.tools import Imported
from referee.core.boards.saving import board_toml
from referee.core.errors import InputError, Problem
from referee.core.files.library import Shelf
from referee.core.names import fold, listed, plural
from referee.games.fusion_world.naming import ART_SUFFIX
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.filters import ORBS
from referee.games.fusion_world.tools.importing.compiler import compile_text
from referee.games.fusion_world.tools.importing.grammar import Data
from referee.games.fusion_world.tools.importing.printed import clean

_KINDS = ("leader", "battle", "extra")
_FIELDS = ("name", "cardType", "color", "cost", "specifiedCost", "power", "comboPower", "features", "effect")
_NONE = ("-", "")
_LONGEST = 5000
_SHOWN = 6


class Printing(NamedTuple):
    """One entry of a list. A card has one for each of its arts."""

    number: str
    fields: dict[str, str]
    file: str
    reprint: bool


def import_cards(files: list[tuple[str, str]], game: str, shipped: Shelf[FusionCard]) -> Imported:
    printings = [printing for name, text in files for printing in _read(name, text)]
    by_number: dict[str, list[Printing]] = {}
    for printing in sorted(printings, key=lambda each: (each.reprint, each.file)):
        if printing.fields.get("cardType", "").lower() in _KINDS:
            by_number.setdefault(printing.number, []).append(printing)
    if not by_number:
        raise InputError(
            [Problem("this list has no Leader, Battle Card or Extra", files[0][0] if files else "")]
        )
    vague = _vague_traits(printings)
    cards: dict[str, Data] = {}
    gaps = []
    for number, arts in sorted(by_number.items()):
        own = shipped.entries.get(fold(number))
        cards[number] = own.data if own else _card(arts, vague)
        if missing := _gaps(cards[number]):
            gaps.append(f"{number} ({listed(missing)})")

    whole = {number for number, card in cards.items() if not _unread(card)}
    report = [f"Imported {_share(set(cards), whole)}."]
    for name, _ in files if len(files) > 1 else []:
        numbers = {each.number for each in printings if each.file == name and each.number in cards}
        report.append(f"{name}: {_share(numbers, whole)}.")
    if unread := sum(map(_unread, cards.values())):
        report.append(
            f"{plural(unread, 'skill')} marked unread: the referee asks about each when it matters."
        )
    if leaders := sum(card["kind"] == "leader" and "awakened" not in card for card in cards.values()):
        report.append(
            f"{plural(leaders, 'Leader')} without the awakened side, which is asked for when needed."
        )
    if kept := sum(fold(number) in shipped.entries for number in cards):
        report.append(f"{plural(kept, 'card')} copied from the referee's own library, not from the list.")
    if gaps:
        report.append(f"Figures missing: {listed(gaps[:_SHOWN] + ['more'] * (len(gaps) > _SHOWN))}.")
    if others := len({each.number for each in printings} - cards.keys()):
        report.append(
            f"Left out {plural(others, 'entry', 'entries')} of other types, such as energy markers."
        )
    return Imported(board_toml({"game": game, "format": limits.FORMAT, "cards": cards}), report)


def _share(numbers: set[str], whole: set[str]) -> str:
    count = len(numbers & whole)
    return (
        f"{plural(len(numbers), 'card')}, {count} understood in full ({100 * count // (len(numbers) or 1)}%)"
    )


def _unread(card: Data) -> int:
    return sum("unread" in skill for skill in card.get("skills", []))


def _gaps(card: Data) -> list[str]:
    needed = {"leader": ["power"], "battle": ["cost", "power", "combo"], "extra": ["cost"]}[card["kind"]]
    return [figure for figure in ["color", *needed] if figure not in card]


def _read(file: str, text: str) -> list[Printing]:
    def refuse(message: str, line: int | None = None) -> InputError:
        return InputError([Problem(message, file, line)])

    try:
        data: Any = json.loads(text)
    except json.JSONDecodeError as error:
        raise refuse(f"not valid JSON: {error.msg} (column {error.colno})", error.lineno) from None
    except (RecursionError, ValueError):
        raise refuse("this JSON is nested too deep, or has a huge number") from None
    if isinstance(data, dict):
        data = data.get("data", data.get("cards"))
    if not isinstance(data, list):
        raise refuse('a card list is a JSON list of cards, each with "code", "name" and "cardType"', 1)
    printings = []
    for place, entry in enumerate(data, 1):
        code = entry.get("code") or entry.get("id") if isinstance(entry, dict) else None
        if not isinstance(code, str) or not re.fullmatch(r"[A-Za-z0-9][\w-]{0,40}", code.strip()):
            raise refuse(f'entry {place} has no card number under "code"')
        fields = {}
        for key in _FIELDS:
            value = entry.get(key)
            if type(value) in (str, int) and len(str(value)) <= _LONGEST:
                fields[key] = str(value).strip().encode(errors="replace").decode()
            elif value is not None:
                raise refuse(f'{code}: "{key}" must be text of at most {_LONGEST} characters')
        if "cardType" not in fields:
            raise refuse(f'{code} has no "cardType"')
        number = ART_SUFFIX.sub("", code.strip())
        printings.append(Printing(number.upper(), fields, file, number != code.strip()))
    return printings


def _traits(features: str) -> list[str]:
    # A Leader's traits come once for each side, on two lines.
    traits = (clean(trait) for trait in features.partition("\n")[0].split("/"))
    return [trait for trait in traits if trait not in _NONE]


def _vague_traits(printings: list[Printing]) -> set[str]:
    """Traits that skills name and no card has, but that are a part of one that some card has."""
    traits = {trait for each in printings for trait in _traits(each.fields.get("features", ""))}
    asked = {
        name
        for each in printings
        for name in re.findall("《([^《》]+)》", clean(each.fields.get("effect", "")))
    }
    return {name for name in asked - traits if any(name in trait for trait in traits)}


def _card(arts: list[Printing], vague: set[str]) -> Data:
    fields = arts[0].fields
    kind = fields["cardType"].lower()
    orbs = fields.get("specifiedCost", "").upper()
    orbs = orbs if re.fullmatch("[RUGYB]{1,20}", orbs) else ""
    # One art may lack the color that another has.
    colors = (art.fields.get("color", "").lower() for art in arts)
    color = next((each for each in colors if each not in _NONE), "")
    if not color and len(set(orbs)) == 1:
        color = ORBS[orbs[0]]
    cost = None if kind == "leader" else _figure(fields.get("cost"), 0)
    keywords, skills, names = compile_text(
        fields.get("effect", "The list does not give this card's text."), vague
    )
    card = {
        "name": clean(fields.get("name", "")),
        "kind": kind,
        "color": color if color in ORBS.values() else None,
        "cost": cost if len(orbs) <= (cost or 0) else None,
        "specified": orbs,
        "power": None if kind == "extra" else _figure(fields.get("power"), None),
        "combo": _figure(fields.get("comboPower"), 0) if kind == "battle" else None,
        "traits": _traits(fields.get("features", "")),
        "also_named": names,
        "keywords": list(dict.fromkeys(keywords)),
        "skills": skills,
    }
    return {key: value for key, value in card.items() if value not in (None, "", [])}


def _figure(text: str | None, dash: int | None) -> int | None:
    if text == "-":
        return dash
    return (
        int(text.replace(",", "")) if text and re.fullmatch(r"\+?[0-9]{1,3}(?:,?[0-9]{3})?", text) else None
    )
