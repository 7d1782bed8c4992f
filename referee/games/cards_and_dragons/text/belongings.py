"""Words for a card that changes hands during a game."""

import re
from collections.abc import Sequence

from referee.core.text.english import ARTICLES
from referee.core.text.reader import Reader, names
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.text import vocabulary
from referee.games.cards_and_dragons.text.items import Item, take_item

_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2}


def take_card(reader: Reader, table: Table, ends: tuple[str, ...] = ()) -> Item:
    """One that a player comes by. `ends` are words that cannot be part of an unknown card's name."""
    reader.skip(*ARTICLES)
    start = reader.at
    item = take_item(reader, table.cards)
    if item is None:
        known = vocabulary.card_names(table.cards, drawn=False)
        raise vocabulary.unknown_card(reader, {"kind": "spell", "plus": 2}, known, ends=ends)
    if item.kind is None:
        kinds = ("enchantment", "spell", "armor", "treasure")
        raise reader.ambiguous(start, [f"{reader.typed(start)} {kind}" for kind in kinds])
    return item


def _by_kind(reader: Reader, table: Table, player: str) -> tuple[str, int] | None:
    """`her weapon`, `the spell`, or `his d8` for a d8+1."""
    start, kit = reader.at, table.position.players[player].kit
    kind = "weapon" if reader.take(vocabulary.WEAPON_NOUNS) else reader.take(vocabulary.KINDS)
    held = [each for each in kit.every_card() if each.kind == kind]
    if not kind and (dice := reader.token("dice")):
        held = [each for each in kit.every_card() if re.split("[+-]", each.card.roll or "")[0] == dice.text]
    fitting = list(dict.fromkeys(each.name for each in held))
    if len(fitting) > 1:
        raise reader.ambiguous(start, fitting)
    if not fitting:
        reader.at = start
    return (fitting[0], 1) if fitting else None


def _bonuses(table: Table, player: str, name: str, acquired: Sequence[Item]) -> set[int | None]:
    """Of the player's cards with this name."""
    kit = table.position.players[player].kit
    entries = [item.entry for item in acquired if item.name == name]
    return {each.card.plus for each in kit.every_card() if each.name == name} | {
        table.cards[entry["card"]].plus if "card" in entry else entry.get("plus") for entry in entries
    }


def take_held(reader: Reader, table: Table, player: str, acquired: Sequence[Item] = ()) -> tuple[str, int]:
    """One that a player has, as a move calls it, and how many. All are known, so may be shortened."""
    own = [held.name for held in table.position.players[player].kit.every_card()]
    held = names(dict.fromkeys([*own, *(item.name for item in acquired)]), shorten=True, slips=True)
    known = vocabulary.card_names(table.cards, drawn=False)
    reader.skip(*ARTICLES)
    ordinal = None if reader.matches(held) else reader.skip(*_ORDINALS)
    plus = None if reader.matches(held, known) else vocabulary.amount(reader)
    found = reader.counted(held) or reader.counted(known) or _by_kind(reader, table, player)
    if not found:
        has = ", ".join(name.label for name in held.names) or "none"
        raise reader.unknown("card", held, known, advice=f"{player} has {has}. Loot or buy a card first.")
    name, copies = found
    if plus is not None and (bonuses := _bonuses(table, player, name, acquired)) != {plus}:
        if plus not in bonuses:
            raise reader.refusal(f"{player} has no {plus:+} {name}")
        raise reader.refusal(
            f"{player} has several cards called {name}: leave out the {plus:+}, to be asked which"
        )
    number = _ORDINALS[ordinal] if ordinal else None
    if reader.skip("#") and not (number := vocabulary.count(reader)):
        raise reader.refusal(f'a number follows the #, as in "{name} #2"')
    return f"{name} #{number}" if number else name, copies
