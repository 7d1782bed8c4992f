"""Words for one card that a player holds: its name, or its figures."""

from dataclasses import dataclass
from typing import Any

from referee.core.text.english import ARTICLES, GRAMMAR, check_name, phrases, put, take_name
from referee.core.text.reader import Reader
from referee.core.text.words import Data
from referee.games.cards_and_dragons.engine.pieces import CARRIED, piece_of
from referee.games.cards_and_dragons.schema.cards import read_roll
from referee.games.cards_and_dragons.text import vocabulary
from referee.games.cards_and_dragons.text.vocabulary import (
    DANGERS,
    ELEMENTS,
    HANDS,
    KINDS,
    WEAPON_NOUNS,
    Cards,
)

_KILLS = ("kills", "kill", "killing", "instantly kills", "instant kill", "slays")
_PROTECTS = ("protects", "protection", "protect", "protecting", "immune", "blocks", "wards off")
_NO_NAMES = (
    *ARTICLES,
    *GRAMMAR,
    *phrases("and, with, no, plus, double, doubled, crit, critical, wearing, wears, using, without"),
    *phrases("unequipped, spare, stored, jarred, monster, boss, roll, rolls, rolled, because, from"),
)


@dataclass
class Item:
    kind: str | None
    """None for a power with no word on what kind of card has it."""
    entry: Data
    """As a board has it: `card`, or the figures."""
    copies: int = 1

    @property
    def name(self) -> str:
        """What a move calls it."""
        entry = self.entry
        return str(entry.get("card") or entry.get("name") or entry.get("roll") or self.kind)

    def written(self, with_kind: bool = False) -> Any:
        if self.entry.keys() == {"card"}:
            return self.entry["card"]
        if with_kind and "card" not in self.entry:
            return self.entry | {"kind": self.kind}
        return self.entry["roll"] if self.entry.keys() == {"roll"} else self.entry


def take_item(reader: Reader, cards: Cards) -> Item | None:
    """One card, or several copies: `two shivs`, `d8+1 sword`, `+3 spell`, `armor that kills ice`."""
    start = reader.at
    copies = None
    if not reader.matches(HANDS, vocabulary.card_names(cards, drawn=False)):
        times = reader.token("times")
        copies = times.value if times else 2 if reader.skip("pair of", "twin") else vocabulary.count(reader)
    counted = reader.at
    item = _weapon(reader, cards) or _named(reader, cards) or _described(reader)
    if item is None:
        reader.at = start
        return None
    if copies is not None:
        if reader.tokens[start].text.isdigit() and reader.tokens[counted].kind == "dice" and copies > 1:
            _check_not_one_weapon(reader, start, counted)
        item.copies = reader.count(copies, start)
    elif item.kind != "enchantment" and (times_after := reader.times_after()):
        if "roll" in item.entry:
            two = f"{times_after}x {item.name}"
            raise reader.refusal(
                f'"{reader.typed(start)}" is unclear: type "{two}" for that many, or "double"'
            )
        item.copies = reader.count(times_after, start)
    return item


def _check_not_one_weapon(reader: Reader, start: int, at: int) -> None:
    """`2 d6+1` may be 2d6+1, which has its modifier once."""
    count, dice = reader.tokens[start].text, reader.tokens[at].text
    if dice.startswith("d") and not dice[1:].isdigit():
        reader.at = at + 1
        raise reader.ambiguous(start, [f"{count}{dice}", f"{count}x {dice}"])


def _weapon(reader: Reader, cards: Cards) -> Item | None:
    """Dice, with any name and number of hands on either side of them."""
    start, known = reader.at, vocabulary.card_names(cards, drawn=False)
    entry: Data = {}
    plural = False
    while True:
        found = reader.matches(known)
        if "roll" not in entry and take_roll(reader, entry):
            plural = bool(reader.skip("s"))
        elif "hands" not in entry and (hands := reader.take(HANDS)):
            entry["hands"] = hands
        elif found and "name" not in entry:
            card = cards[found[0].name.meaning]
            if card.kind != "weapon" or card.roll:
                break
            reader.take(known)
            entry = ({"hands": card.hands} if card.hands else {}) | entry | {"name": card.name}
        elif not found and (noun := reader.take(WEAPON_NOUNS)):
            if noun not in ("weapon", "die", "dice"):
                entry.setdefault("name", noun.title())
        elif not entry and (name := _weapon_name(reader)):
            entry["name"] = name
        elif not (reader.at > start and reader.skip("(", ")", ":", "=")):
            break
    if "roll" not in entry:
        reader.at = start
        return None
    _take_modifier(reader, entry)
    return Item("weapon", entry, 2 if plural else 1)


def _weapon_name(reader: Reader) -> str:
    """Words with capitals that end in a kind of weapon: `Rusty Dagger`."""
    start = reader.at

    def is_over() -> object:
        return (
            reader.matches(WEAPON_NOUNS)
            or not reader.typed(reader.at, reader.at + 1).istitle()
            or reader.sees(*_NO_NAMES)
        )

    if take_name(reader, is_over) and reader.take(WEAPON_NOUNS) and reader.typed(start).istitle():
        check_name(reader, start, 'Give its effect, as in "d6+1"')
        return reader.typed(start)
    reader.at = start
    return ""


def take_roll(reader: Reader, entry: Data) -> bool:
    if not (dice := reader.token("dice")):
        return False
    try:
        read_roll(dice.text)
    except ValueError as error:
        raise reader.refusal(f"{dice.text}: {error}") from None
    put(reader, entry, "roll", dice.text)
    _take_modifier(reader, entry)
    return True


def _take_modifier(reader: Reader, entry: Data) -> None:
    """The +1 of `d8 + 1`, but not the +3 of `d8 +3 spell`."""
    start = reader.at
    modifier = vocabulary.amount(reader)
    reader.skip("damage", "dmg", "modifier")
    if modifier is None or reader.matches(KINDS) or read_roll(entry["roll"]).modifier:
        reader.at = start
    elif modifier:
        entry["roll"] += f"{modifier:+}"


def _named(reader: Reader, cards: Cards) -> Item | None:
    start = reader.at
    if not reader.matches(vocabulary.card_names(cards, drawn=False)):
        reader.skip("enchantment", "enchantments", "enchanted with", "spell", "armor")
        reader.skip(":")
    key = reader.take(vocabulary.card_names(cards, drawn=False))
    if key is None or (key == "Treasure" and take_power(reader, {})):
        reader.at = start
        return None
    card = cards[key]
    item = Item(piece_of(card, CARRIED, ("cards", key), key).kind, {"card": key})
    if [match.name.meaning for match in reader.matches(KINDS)] == [item.kind]:
        reader.take(KINDS)
    is_unknown = item.kind == "enchantment" and not card.effect and card.plus is None
    if card.effect == "critical" and (face := take_critical_from(reader)):
        item.entry = {"name": card.name, "effect": "critical", "critical_from": face}
    elif is_unknown and (plus := vocabulary.amount(reader)) is not None:
        item.entry = {"name": card.name, "plus": plus}
    return item


def take_critical_from(reader: Reader) -> int | None:
    """`from 9` or `on 9+`. A bare `on 9` may be the face rolled."""
    start = reader.at
    word = reader.skip("from", "on", "at")
    face = vocabulary.count(reader) if word else None
    if face and (reader.skip("+", "and up", "or more", "or higher") or word == "from"):
        return face
    reader.at = start
    return None


def _described(reader: Reader) -> Item | None:
    """A kind and powers, in any order. A word beside the kind is a name: `fury spell +3`."""
    start = reader.at
    entry: Data = {}
    kind = None
    while True:
        here = reader.at
        if kind is None and (kind := reader.take(KINDS)):
            continue
        if kind:
            reader.skip("that", "which", "of", "with", ":", "gives", "giving", "that gives", "that adds")
        if not ("plus" in entry and vocabulary.amount(reader) is not None) and take_power(reader, entry):
            continue
        reader.at = here
        if "name" in entry or not _take_name(reader, entry, after_kind=kind is not None):
            break
    if kind and kind != "treasure" and not entry and (plus := vocabulary.count(reader)) is not None:
        entry["plus"] = plus
    if entry.keys() <= {"name"}:
        if kind == "treasure" and not entry:
            return Item(kind, {"card": "Treasure"})
        if kind:
            raise reader.refusal(f'say what the {kind} does, as in "+2 {kind}"')
        reader.at = start
        return None
    return Item(kind, entry)


def _take_name(reader: Reader, entry: Data, after_kind: bool) -> bool:
    """One word between a power and the kind, or before either."""
    start = reader.at
    word = reader.token("word")
    if word and word.text not in _NO_NAMES:
        follows = reader.peek()
        has_plus = follows is not None and follows.signed and "plus" not in entry
        opens_item = (before := reader.peek(-2)) is not None and before.text in (",", "and", "with")
        ends_item = (
            entry.keys() == {"plus"} and before and before.signed and (reader.done or reader.sees(","))
        )
        if has_plus if after_kind else reader.matches(KINDS) or (has_plus and opens_item) or ends_item:
            check_name(reader, start, 'Give its effect, as in "+2 spell"')
            entry["name"] = reader.typed(start).title()
            return True
    reader.at = start
    return False


def take_power(reader: Reader, entry: Data) -> bool:
    start = reader.at
    if (plus := vocabulary.amount(reader)) is not None:
        if plus < 0:
            raise reader.refusal(f'"{reader.typed(start)}": only a weapon has a minus, as in "d6-1"')
        key = _room(reader) or "plus"
        reader.skip("damage", "dmg", "bonus")
        put(reader, entry, key, plus)
        return True
    if reader.skip(*_KILLS):
        key, found = "kills", _several(reader, ELEMENTS)
    elif reader.skip(*_PROTECTS):
        reader.skip("from", "against", "to")
        key, found = "protects", _several(reader, DANGERS)
    else:
        found = _several(reader, DANGERS)
        killing = {*found} <= {"fire", "ice"} and reader.skip("killing", "kill", "killer", "slaying")
        key = "kills" if killing else "protects" if reader.skip("protection", "ward") else ""
    reader.skip("monsters")
    # In `kills ice monster 9` and `kills ice 9`, that is the monster being fought.
    if not (key and found) or reader.sees("monster", "boss") or vocabulary.count(reader) is not None:
        reader.at = start
        return False
    entry[key] = [*entry.get(key, ()), *found]
    return True


def _room(reader: Reader) -> str | None:
    if reader.skip("spaces", "space", "backpack spaces", "backpack space"):
        return "spaces"
    return "spell_slots" if reader.skip("spell slot", "spell slots") else None


def _several(reader: Reader, words: Any) -> list[str]:
    found: list[str] = []
    end = reader.at
    while each := reader.take(words):
        found.append(each)
        end = reader.at
        reader.skip("and", "or", "&")
    reader.at = end
    return found
