"""The cards that a player holds, as plain objects."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.core.errors import BoardError, Key
from referee.core.files.library import Library
from referee.core.names import listed
from referee.games.cards_and_dragons.schema.board import Item, Plain, Player
from referee.games.cards_and_dragons.schema.cards import Card, a

MAGIC = ("spell", "enchantment")
DRAWN = ("monster", "curse", "trap")
CARRIED = ("treasure", "weapon", "armor", *MAGIC)
_JARRED = (*MAGIC, "treasure", "weapon", "armor")
"""Any card can be written into a Jar, so that the wrong one is a foul and no error."""

_TELLING = {
    "roll": "weapon",
    "hands": "weapon",
    "effect": "enchantment",
    "spaces": "armor",
    "spell_slots": "armor",
    "jar": "treasure",
}


class Held:
    """One copy of a card. `inside` is a weapon's enchantments, or what a Jar holds."""

    __slots__ = ("at", "card", "entry", "inside", "kind")

    def __init__(self, card: Card, kind: str, entry: Plain, at: Key, inside: "Cards") -> None:
        self.card = card
        self.kind = kind
        self.entry = entry
        self.at = at
        self.inside = inside

    @property
    def name(self) -> str:
        return self.entry.id or self.card.name or self.card.roll or self.card.effect or self.kind

    def holding(self, inside: "Cards") -> "Held":
        return Held(self.card, self.kind, self.entry, self.at, inside)

    # Copies from one entry of the board are alike, which lets `odds` merge the states that hold them.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Held) and (self.at, self.inside) == (other.at, other.inside)

    def __hash__(self) -> int:
        return hash(self.at)


Cards = tuple[Held, ...]


class Kit(NamedTuple):
    """A player's cards. None stands for a place that the board leaves out."""

    weapons: Cards | None
    spells: Cards
    armor: Cards | None
    backpack: Cards | None
    loot: Cards = ()

    def working(self) -> Cards:
        """The cards, weapons aside, whose powers apply."""
        treasures = [held for held in self.backpack if held.kind == "treasure"] if self.backpack else ()
        return (*self.spells, *(self.armor or ()), *treasures)

    def powers(self) -> list[tuple[Held, str]]:
        """The working cards, then those that are put away, each of these with the reason."""
        if not (self.spells or self.armor or self.backpack or self.loot):
            return []
        cards = [(held, "") for held in self.working()]
        waiting = "not equipped" if self.backpack is None else "not yet organized"
        for held in self.loot:
            cards += [(each, waiting) for each in (held, *(held.inside if held.card.jar else ()))]
        for held in self.backpack or ():
            if held.kind == "armor":
                cards.append((held, "in the backpack"))
            elif held.card.jar:
                cards += [(inner, f"in the {held.name}") for inner in held.inside]
        return cards


def kit_of(name: str, player: Player, cards: Library[Card]) -> Kit:
    weapons, armor, backpack = player.weapons, player.armor, player.backpack
    return Kit(
        None if weapons is None else take_up(weapons, ("weapon",), ("players", name, "weapons"), cards),
        take_up(player.spells, ("spell",), ("players", name, "spells"), cards) if player.spells else (),
        None if armor is None else take_up(armor, ("armor",), ("players", name, "armor"), cards),
        None if backpack is None else take_up(backpack, CARRIED, ("players", name, "backpack"), cards),
        take_up(player.loot, CARRIED, ("players", name, "loot"), cards) if player.loot else (),
    )


def take_up(entries: Sequence[Plain], kinds: tuple[str, ...], at: Key, cards: Library[Card]) -> Cards:
    """The cards of a place that takes only `kinds`. The first is the kind of a card that names none."""
    pile: list[Held] = []
    for index, entry in enumerate(entries):
        here = (*at, index)
        card = _card(entry, cards)
        kind: str | None = card.kind
        if kind is None:
            kind = kinds[0] if len(kinds) == 1 else _evident_kind(card, kinds, here)
            if message := card.misfit(kind):
                raise BoardError(here, message)
        if kind not in kinds:
            wanted = listed(map(a, kinds), "or")
            raise BoardError(here, f"{card.name or 'this card'} is {a(kind)}, and this place takes {wanted}")
        inside = _inside(entry, card, kind, here, cards) if type(entry) is Item else ()
        pile += [Held(card, kind, entry, here, inside)] * entry.copies
    return tuple(pile)


def _card(entry: Plain, cards: Library[Card]) -> Card:
    card = entry.figures
    if card is None:
        return cards[entry.card or ""]
    # A known card written as { name = "..." } must not lose its powers.
    if card.name and card.model_fields_set <= {"name", "kind"} and (known := cards.find(card.name)):
        return known.card if card.kind in (None, known.card.kind) else card
    return card


def _evident_kind(card: Card, kinds: tuple[str, ...], at: Key) -> str:
    if kinds is DRAWN:
        return kinds[0]
    if told := next((kind for figure, kind in _TELLING.items() if figure in card.model_fields_set), None):
        return told
    if kinds is CARRIED and card.has_power:
        raise BoardError(
            at,
            "whether this card works from a backpack depends on its kind. Add one of these to it:\n"
            'kind = "treasure"\nkind = "armor"\nkind = "spell"\nkind = "enchantment"',
        )
    return kinds[0]


def _inside(entry: Item, card: Card, kind: str, at: Key, cards: Library[Card]) -> Cards:
    if entry.holds and not card.jar:
        raise BoardError((*at, "holds"), "only a card with jar = true holds another")
    if entry.enchantments:
        if kind != "weapon":
            raise BoardError((*at, "enchantments"), "only a weapon has enchantments")
        return take_up(entry.enchantments, ("enchantment",), (*at, "enchantments"), cards)
    return take_up(entry.holds, _JARRED, (*at, "holds"), cards) if entry.holds else ()
