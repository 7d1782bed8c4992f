"""From public card lists to a card library."""

import re

from referee.core import limits
from referee.core.analysis.tools import Imported
from referee.core.boards.saving import board_toml
from referee.core.errors import InputError, Problem
from referee.core.files.library import Shelf
from referee.core.names import fold, listed, plural
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.filters import ORBS
from referee.games.fusion_world.tools.importing.compiler import compile_text
from referee.games.fusion_world.tools.importing.grammar import Data
from referee.games.fusion_world.tools.importing.lists import Printing, read_list
from referee.games.fusion_world.tools.importing.printed import clean

_KINDS = ("leader", "battle", "extra")
_NONE = ("-", "")
_SHOWN = 6


def import_cards(files: list[tuple[str, str]], game: str, shipped: Shelf[FusionCard]) -> Imported:
    printings = [printing for name, text in files for printing in read_list(name, text)]
    by_number: dict[str, list[Printing]] = {}
    # A reprint can be faulty, so a card's own set goes first.
    for printing in sorted(printings, key=lambda each: (each.reprint, each.other_art, each.file)):
        if printing.fields.get("cardType", "").lower() in _KINDS:
            by_number.setdefault(printing.number, []).append(printing)
    if not by_number:
        raise InputError(
            [Problem("this list has no Leader, Battle Card or Extra", files[0][0] if files else "")]
        )
    vague = _vague_traits(printings, shipped)
    copied = {number: own.data for number in by_number if (own := shipped.entries.get(fold(number)))}
    read = {number: _card(arts, vague) for number, arts in sorted(by_number.items()) if number not in copied}
    cards = dict(sorted((copied | read).items()))

    report = [f"Imported {_share(cards)}."]
    for name, _ in files if len(files) > 1 else []:
        numbers = {each.number for each in printings if each.file == name} & cards.keys()
        report.append(f"{name}: {_share({number: cards[number] for number in numbers})}.")
    if copied:
        report.append(
            f"{plural(len(copied), 'card')} copied from the referee's own library, not from the list."
        )
    if copied and read:
        report.append(f"Read from the list itself: {_share(read)}.")
    report += _shortfalls(cards, list(read))
    if others := len({each.number for each in printings} - cards.keys()):
        report.append(
            f"Left out {plural(others, 'entry', 'entries')} of other types, such as energy markers."
        )
    return Imported(board_toml({"game": game, "format": limits.FORMAT, "cards": cards}), report)


def _share(cards: dict[str, Data]) -> str:
    whole = sum(not _unread(card) for card in cards.values())
    return f"{plural(len(cards), 'card')}, {whole} understood in full ({100 * whole // (len(cards) or 1)}%)"


def _shortfalls(cards: dict[str, Data], read: list[str]) -> list[str]:
    lines = []
    if unread := {number: count for number, card in cards.items() if (count := _unread(card))}:
        lines.append(
            f"{plural(sum(unread.values()), 'skill')} marked unread, on {_some(list(unread))}: "
            "the referee asks about each when it matters."
        )
    if leaders := sum(card["kind"] == "leader" and "awakened" not in card for card in cards.values()):
        lines.append(
            f"{plural(leaders, 'Leader')} without the awakened side, which is asked for when needed."
        )
    if fronts := [number for number in read if cards[number]["kind"] == "leader"]:
        lines.append(f"A list may give a Leader's front the name of its back. Check {_some(fronts)}.")
    if gaps := [f"{number} ({listed(gap)})" for number, card in cards.items() if (gap := _gaps(card))]:
        lines.append(f"Figures missing: {_some(gaps)}.")
    return lines


def _some(items: list[str]) -> str:
    return listed(items if len(items) <= _SHOWN else [*items[:_SHOWN], f"{len(items) - _SHOWN} more"])


def _unread(card: Data) -> int:
    return sum(
        "unread" in skill for side in (card, card.get("awakened", {})) for skill in side.get("skills", [])
    )


def _gaps(card: Data) -> list[str]:
    needed = {"leader": ["power"], "battle": ["cost", "power", "combo"], "extra": ["cost"]}[card["kind"]]
    return [figure for figure in ["color", *needed] if figure not in card]


def _traits(features: str) -> list[str]:
    # A Leader's traits come once for each side, on two lines.
    traits = (clean(trait) for trait in features.partition("\n")[0].split("/"))
    return [trait for trait in traits if trait not in _NONE]


def _vague_traits(printings: list[Printing], shipped: Shelf[FusionCard]) -> set[str]:
    """Traits that skills name and no card has, but that are a part of one that some card has."""
    traits = {trait for each in printings for trait in _traits(each.fields.get("features", ""))}
    traits |= {trait for entry in shipped.entries.values() for trait in entry.data.get("traits", [])}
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
