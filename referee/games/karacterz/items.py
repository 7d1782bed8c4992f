"""From a board's entries to cards, and the errors for cards and choices that are not known."""

from collections.abc import Iterable, Sequence

from referee.core.errors import BoardError, Key
from referee.core.names import find, inline_toml, listed, quoted, toml_key, unknown
from referee.games.karacterz.schema.board import Copy
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.terms import BASIC_ACTIONS
from referee.games.karacterz.state import Fight, Item

_BLANKS = {
    "attack": ['type = "..."  # magic, agility or physical', "plus = ...  # its own bonus to damage, or 0"],
    "block": [
        'blocks = ["..."]  # magic, agility, physical',
        "gain = { ... }  # any bonuses, such as defend = 2",
    ],
    "boost": [
        "gain = { ... }  # any bonuses, such as atk = 2",
        'lasts = "..."  # turn or round',
        "heal = ...",
    ],
}


def label(entry: Copy) -> str:
    return entry.card or entry.id or (entry.figures and entry.figures.name) or "that card"


def card_of(fight: Fight, entry: Copy, at: Key) -> Card:
    if entry.figures:
        return entry.figures
    if entry.card is None:
        raise BoardError(at, f"this player has no card with the id {quoted(label(entry))}")
    if entry.card in BASIC_ACTIONS:
        raise BoardError(at, f"{entry.card} is an action that every player has, not a card to list here")
    return fight.cards[entry.card]


def item_of(fight: Fight, entry: Copy, at: Key) -> Item:
    return Item(card_of(fight, entry, at), entry, at)


def items_of(fight: Fight, pile: Iterable[Copy], at: Key) -> list[Item]:
    items = []
    for index, entry in enumerate(pile):
        card = card_of(fight, entry, here := (*at, index))
        for _ in range(entry.copies):
            items.append(Item(card, entry, here))
    return items


def chosen(typed: str | None, known: Sequence[str], name: str, at: Key) -> str:
    """The word that `choose` gives."""
    if typed is None:
        example = inline_toml({"card": name, "choose": known[0]})
        raise BoardError(
            at, f"{name} needs a choice of {listed(map(quoted, known), 'or')}. Write:\n{example}"
        )
    if found := find(typed, known):
        return found
    raise BoardError((*at, "choose"), unknown("choice", typed, known))


def with_option(item: Item, typed: str | None, at: Key) -> Item:
    """The card as it is under one of its options."""
    option = chosen(typed, list(item.printed.options or ()), item.name, at)
    return Item(item.printed, item.entry, item.at, option)


def missing_figures(item: Item, at: Key, when: str = "") -> BoardError:
    card = item.card
    lines = [f"[{toml_key('cards', item.name)}]"]
    if card.kind == "combat":
        lines += ['kind = "..."  # attack, block or boost', *_BLANKS["attack"]]
    else:
        lines += [f"kind = {quoted(card.kind)}", *_BLANKS.get(card.kind, ["bonuses = { ... }"])]
    if card.type:
        lines[2] = f"type = {quoted(card.type)}"
    if card.deck:
        lines.append(f"deck = {inline_toml(card.deck[0] if len(card.deck) == 1 else card.deck)}")
    what = f"{item.name}'s figures" + (f" for {quoted(item.option)}" if item.option else "")
    return BoardError(at, "\n".join([f"{what} are not known{when}. Copy them from the card:", *lines]))
