"""A card's definition, from its figures in words: `magic attack, +2, first strike`."""

from referee.core.files.reading import Document
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.karacterz.schema.powers import MODIFIERS
from referee.games.karacterz.schema.terms import COMBAT_KINDS, KINDS
from referee.games.karacterz.schema.terms import STATS as STAT_NAMES
from referee.games.karacterz.text.totals import read_figure
from referee.games.karacterz.text.vocabulary import STATS

PHRASES = (
    *("magic attack", "+2", "first strike", "enhance magic 1 at magic 8", "blocks agility", "boost"),
    *("atk 4", "round", "heal 2", "weapon", "2 hands"),
)

_KINDS = synonyms({kind: kind for kind in KINDS if kind != "combat"} | {"attack": "attack, combat attack"})
_KINDS.add("combat block", "block").add("combat boost", "boost").add("buff", "boost")
_FLAGS = synonyms(
    {
        "first_strike": "first strike, strikes first, fs",
        "unblockable": "unblockable, cant be blocked, cannot be blocked",
        "ignores_defend": "ignores defend, ignores defense, ignores def, ignores armor, ignoring defend",
        "repeats": "repeats, repeats next turn",
    },
    slips=True,
)
_TRAITS = synonyms({"bladed": "bladed", "hideable": "hideable, may be hidden, can be hidden"}, slips=True)
_AMOUNTS = synonyms({"heal": "heal, healing, restores", "draw": "draw"})
_HANDS = synonyms({"hands": "hand, handed, h"})
_SPANS = synonyms({"turn": "turn, one turn", "next turn": "next turn", "round": "round, whole round"})
_BEFORE_SPAN = ("lasts", "lasting", "for", "this", "the", "a", "until", "end of", "rest of")
_FILLERS = ("a", "an", "with", "it", "its", "is", "has", "that", "card", "gives", "grants", "gain", "gains")
_THRESHOLD = ("at", "if", "when")
_OWN_KEYS = ("kind", "type", "plus", "hands", "lasts", "bladed", "hideable")


def definition(figures: str) -> Data:
    """A TOML table is taken as it stands."""
    if figures.lstrip().startswith("{"):
        table: Data = Document("--card", f"card = {figures}").data["card"]
        return table
    card: Data = {}
    powers: list[Data] = []
    for part in Reader(figures, "--card").split(",", ";"):
        if power := _read_part(part, card):
            powers.append(power)
    if "kind" not in card and "type" not in card and card.keys() & {"heal", "lasts"}:
        card["kind"] = "boost"
    if "kind" not in card:
        raise Refused(
            'say what kind of card it is: "physical attack +3", "block", "boost" or "weapon"', "--card"
        )
    if "gain" in card and card["kind"] not in COMBAT_KINDS:
        card["bonuses"] = card.pop("gain")
    for power in powers:
        if "lasts" in card and ("gain" in power or card["kind"] != "attack"):
            power["lasts"] = card["lasts"]
    if any("lasts" in power for power in powers) and not card.keys() & {"gain", "blocks", *MODIFIERS}:
        del card["lasts"]
    return card | ({"powers": powers} if powers else {})


def _read_part(reader: Reader, card: Data) -> Data | None:
    """What commas set apart. Its one effect is a power of its own if it has a threshold."""
    effects: list[tuple[str, object]] = []
    least: Data = {}
    while reader.more(":", "(", ")"):
        if reader.skip(*_THRESHOLD):
            least |= _thresholds(reader)
        elif found := _effect(reader, card):
            effects += found
            card |= {key: value for key, value in found if key == "kind" and key not in card}
        elif not reader.skip(*_FILLERS):
            raise _not_understood(reader)
    conditional = [each for each in effects if each[0] not in _OWN_KEYS] if least else []
    if least and len(conditional) != 1:
        raise _not_understood(reader)
    for key, value in effects:
        if (key, value) not in conditional:
            _write(reader, card, key, value)
    return {"if": {"at_least": least}, conditional[0][0]: conditional[0][1]} if least else None


def _thresholds(reader: Reader) -> Data:
    least = {}
    while True:
        reader.skip("you have", "at least", "you have at least")
        if not (total := read_figure(reader)):
            raise _not_understood(reader)
        least[total[0]] = total[1]
        reader.skip("+", "or more", "or higher")
        start = reader.at
        follows = reader.skip("and") and (total := read_figure(reader)) and total[0] in STAT_NAMES
        reader.at = start + 1 if follows else start
        if not follows:
            return least


def _effect(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    start = reader.at
    for read in (_blocks, _attack, _enhance, _gain, _other):
        if found := read(reader, card):
            return found
        reader.at = start
    return None


def _blocks(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    opens = reader.skip("blocks", "block", "stops")
    stats = list(STAT_NAMES) if opens and reader.skip("all", "everything", "all attacks") else []
    end = reader.at
    while not read_figure(reader) and not reader.sees("a") and (stat := reader.take(STATS)):
        stats.append(stat)
        end = reader.at
        reader.skip("and", "&", "/", "or", "+")
    reader.at = end
    if not stats or not (opens or reader.skip("block")):
        return None
    reader.skip("attacks")
    return [("kind", card.get("kind", "block")), ("blocks", stats)]


def _attack(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    """`+3 physical attack`. Printed on an attack card, `attack +2` is its own plus, and no Atk bonus."""
    plus = reader.number()
    stat = None if reader.sees("a") else reader.take(STATS)
    word = reader.skip("attack", "combat attack", "atk" if stat else "attack")
    if not word or card.get("kind", "attack") != "attack":
        return None
    if plus is None and not _starts_total(reader, card):
        reader.skip("plus")
        plus = reader.number()
    if plus is not None and not stat:
        return [("plus", plus)]
    found: list[tuple[str, object]] = [("kind", "attack"), ("type", stat), ("plus", plus)]
    return [each for each in found if each[1] is not None]


def _starts_total(reader: Reader, card: Data) -> bool:
    """The number of `magic attack +3 atk next turn` is not the attack's."""
    start = reader.at
    found = read_figure(reader) and not reader.token("number")
    reader.at = start
    return bool(found)


def _enhance(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    if reader.skip("enhance", "enhances", "enh") and (figure := reader.figure(STATS)):
        return [("enhance", dict([figure]))]
    return None


def _gain(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    if not (total := read_figure(reader)):
        return None
    if card.get("kind") == "attack" and "type" not in card and total[0] in STAT_NAMES:
        return [("type", total[0]), ("plus", total[1])]
    return [("gain", dict([total]))]


def _other(reader: Reader, card: Data) -> list[tuple[str, object]] | None:
    if figure := reader.figure(_AMOUNTS, _HANDS):
        reader.skip("damage", "card", "cards")
        return [figure]
    if reader.skip("draw a card", "draws a card"):
        return [("draw", 1)]
    if flag := reader.take(_FLAGS, _TRAITS):
        return [(flag, True)]
    if kind := reader.take(_KINDS):
        return [("kind", kind)]
    if not reader.sees("a") and (stat := reader.take(STATS)):
        return [("type", stat)]
    start = reader.at
    while reader.skip(*_BEFORE_SPAN):
        pass
    if span := reader.take(_SPANS):
        return [("lasts", span)]
    reader.at = start
    if (plus := reader.number()) is None:
        return None
    reader.skip("damage", "dmg")
    return [("plus", plus)]


def _write(reader: Reader, card: Data, key: str, value: object) -> None:
    known = card.get(key)
    if isinstance(known, list) and isinstance(value, list):
        card[key] = known + value
    elif isinstance(known, dict) and isinstance(value, dict) and not known.keys() & value.keys():
        card[key] = known | value
    elif known is None or (known == value and isinstance(value, str | bool)):
        card[key] = value
    else:
        raise reader.refusal(f'"{reader.typed(0, len(reader.tokens))}" gives the card\'s {key} a second time')


def _not_understood(reader: Reader) -> Refused:
    forms = ", ".join(f'"{phrase}"' for phrase in PHRASES)
    typed = reader.typed(0, len(reader.tokens))[:80]
    return reader.refusal(f'"{typed}" is not understood. Use phrases such as {forms}')
