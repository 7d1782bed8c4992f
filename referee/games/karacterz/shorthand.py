"""`referee calc`'s words, turned into an ordinary board."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.core.errors import InputError, Problem
from referee.core.library import Library
from referee.core.names import find, fold, quoted, unknown
from referee.core.reading import Document
from referee.games.karacterz.cards import Card
from referee.games.karacterz.terms import BASIC_ACTIONS, BONUSES, COMBAT_KINDS, KINDS, STATS

ATTACKER, TARGET = "Attacker", "Target"
Table = dict[str, Any]

_NUMBER_LAST = re.compile(r"(?P<words>\D*?)\s*[:=]?\s*(?P<number>[+-]?\s*\d{1,12})")
_NUMBER_FIRST = re.compile(r"(?P<number>[+-]?\d{1,12})\s+(?P<words>\D+)")
_CHOICE = re.compile(r"(.+?)\s*(?::\s*(.+)|\((.+)\))")
_PLUS = re.compile(r"\s*\+\s*(?!\d)|\s+with\s+", re.IGNORECASE)


class Side(NamedTuple):
    """What the command line says of one player."""

    fighter: list[str]
    plays: list[str]
    in_force: list[str]
    swap: str | None = None


def board_of(
    attacker: Side, target: Side, added: list[str], cards: list[str], round: int, library: Library[Card]
) -> Table:
    board: Table = {"game": "karacterz"}
    if round != 1:
        board["round"] = round
    if cards:
        board["cards"] = dict(map(_definition, cards))
    board["players"] = {}
    turn: Table = {}
    for name, side in ((ATTACKER, attacker), (TARGET, target)):
        board["players"][name] = _player(side, library)
        if side.swap:
            turn.setdefault("swap", {})[name] = side.swap
        if plays := [_play(text, library) for text in _parts(side.plays)]:
            turn.setdefault("play", {})[name] = plays
    if added:
        plays = turn.get("play", {}).get(ATTACKER)
        if not plays:
            raise InputError([Problem("there is no play to add it to", key="--with")])
        attack = next((play for play in plays if _may_attack(play["card"], library)), plays[0])
        attack["with"] = [*attack.get("with", ()), *(_play(text, library) for text in _parts(added))]
    return board | ({"turn": [turn]} if turn else {})


def _parts(texts: list[str]) -> Iterator[str]:
    return (" ".join(part.split()) for text in texts for part in re.split("[,;]", text) if part.strip())


def _figure(text: str) -> tuple[str, int] | None:
    """`physical 9`, `atk +2` or `9 physical`."""
    text = text.replace("−", "-")
    found = _NUMBER_LAST.fullmatch(text) or _NUMBER_FIRST.fullmatch(text)
    return (found["words"], int(found["number"].replace(" ", ""))) if found else None


def _player(side: Side, library: Library[Card]) -> Table:
    player: Table = {}
    for text in _parts(side.fighter):
        words, amount = _figure(text) or ("", 0)
        if bonus := find(words, BONUSES):
            bonuses = player.setdefault("bonuses", {})
            bonuses[bonus] = bonuses.get(bonus, 0) + amount
        elif fold(words) in ("damage", "pile"):
            player["damage"] = amount
        elif text.lower().startswith("hidden ") and not library.find(text):
            player.setdefault("hidden", []).append(_equipped(text[len("hidden ") :], library))
        elif words and text[0].isdigit() and library.find(words):
            player.setdefault("equipped", []).append(f"{amount}x {words}")
        elif words and not text[0].isdigit() and not library.find(text):
            raise InputError(unknown("total", words, (*BONUSES, "damage")))
        else:
            player.setdefault("equipped", []).append(_equipped(text, library))
    if side.in_force:
        player["in_force"] = [_card(text, library) for text in _parts(side.in_force)]
    return player


def _card(text: str, library: Library[Card]) -> Table:
    """`NAME`, or `NAME: CHOICE`."""
    found = None if library.find(text) else _CHOICE.fullmatch(text)
    return {"card": found[1], "choose": found[2] or found[3]} if found else {"card": text}


def _equipped(text: str, library: Library[Card]) -> Table:
    card, *attached = (_card(part, library) for part in _split(text, library))
    return card | ({"attached": attached} if attached else {})


def _split(text: str, library: Library[Card]) -> list[str]:
    return [text] if library.find(text) else _PLUS.split(text)


def _play(text: str, library: Library[Card]) -> Table:
    play, *added = (_card(part, library) for part in _split(text, library))
    entry = library.find(play["card"])
    if entry and "choose" in play and not entry.card.options:
        powers = entry.card.all_powers
        if any(power.search or power.draw_and_play for power in powers):
            drawn = _card(play.pop("choose"), library)
            play |= drawn | {"card": play["card"], "draws": drawn["card"]}
        elif any(power.cost == "combat card" for power in powers):
            play["discard"] = play.pop("choose")
    return play | ({"with": added} if added else {})


def _may_attack(name: str, library: Library[Card]) -> bool:
    if basic := find(name, BASIC_ACTIONS):
        return BASIC_ACTIONS[basic].kind == "attack"
    entry = library.find(name)
    return entry is None or entry.card.kind == "attack" or any(each.attack for each in entry.card.all_powers)


def _definition(text: str) -> tuple[str, Table]:
    """`Ice Lance: magic attack, +2, first strike`, or the same as a TOML table after `=`."""
    found = re.fullmatch(r'\s*"?([^:="]+?)"?\s*(?::(.*)|=\s*(\{.*))', text, re.DOTALL)
    if not found:
        raise InputError([Problem('write it as "Ice Lance: magic attack, +2"', key="--card")])
    name, phrases, table = found.groups()
    if table or phrases.lstrip().startswith("{"):
        return name, Document("--card", f"card = {table or phrases}").data["card"]
    card: Table = {}
    for phrase in _parts([re.sub(r"(?i)(attack)\s*(?=\+|plus)", r"\1,", phrases)]):
        _read_phrase(phrase, card)
    if "gain" in card and card.get("kind") not in COMBAT_KINDS:
        card["bonuses"] = card.pop("gain")
    return name, card


def _read_phrase(phrase: str, card: Table) -> None:
    text, amount = _figure(phrase) or (phrase, None)
    words = [fold(word) for word in text.split() if fold(word) not in ("and", "combat")]
    stats = [word for word in words if word in STATS]
    rest = "".join(word for word in words if word not in STATS)
    if amount is None and rest in ("block", "blocks") and stats:
        card.setdefault("kind", "block")
        card["blocks"] = card.get("blocks", []) + stats
    elif amount is None and rest in KINDS and len(stats) < 2:
        card |= {"kind": rest} | ({"type": stats[0]} if stats else {})
    elif (
        amount is None
        and not stats
        and (flag := find(rest, ("first_strike", "unblockable", "bladed", "hideable")))
    ):
        card[flag] = True
    elif amount is None and (
        span := find(re.sub("^(lasts|this|forthe)", "", rest), ("turn", "next turn", "round"))
    ):
        card["lasts"] = span
    elif amount is not None and (bonus := find(text, BONUSES)):
        card.setdefault("gain", {})[bonus] = amount
    elif amount is not None and rest == "enhance" and len(stats) == 1:
        card.setdefault("enhance", {})[stats[0]] = amount
    elif amount is not None and not stats and rest in ("", "plus", "heal", "hand", "hands"):
        card[{"": "plus", "hand": "hands"}.get(rest, rest)] = amount
    else:
        forms = '"magic attack", "+2", "enhance magic 1", "blocks agility", "boost", "atk 4", "round"'
        raise InputError(
            [Problem(f"{quoted(phrase)} is not understood. Use phrases such as {forms}", key="--card")]
        )
