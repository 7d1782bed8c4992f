"""Cards on the table: one copy, and all that a player holds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from referee.core.errors import BoardError, Key, Missing
from referee.core.names import listed
from referee.games.cards_and_dragons.schema.cards import Card, a

MAGIC = ("spell", "enchantment")
DRAWN = ("monster", "curse", "trap")
CARRIED = ("treasure", "weapon", "armor", *MAGIC)

_KIND_OF_FIGURE = {
    "roll": "weapon",
    "hands": "weapon",
    "effect": "enchantment",
    "spaces": "armor",
    "spell_slots": "armor",
    "jar": "treasure",
}


@dataclass(unsafe_hash=True, slots=True)
class Held:
    """One copy of a card, never changed once made. Copies from one entry of the board are equal."""

    card: Card = field(compare=False)
    kind: str
    at: Key
    """Where the board has it, to ask there for a figure that it lacks."""
    key: str | None = None
    """Its name in the library, unless the board gives its figures in place."""
    id: str | None = None
    inside: "Cards" = ()
    """A weapon's enchantments, or what a Jar holds."""

    @property
    def name(self) -> str:
        return self.id or self.card.name or self.card.roll or self.card.effect or self.kind

    def holding(self, inside: "Cards") -> "Held":
        return Held(self.card, self.kind, self.at, self.key, self.id, inside)

    def missing(self, figure: str, example: Any, message: str, options: tuple[str, ...] = ()) -> Missing:
        """A named card's figure goes in its definition, which must then repeat the others."""
        if self.key is None:
            kind: Literal["number", "choice"] = "number" if isinstance(example, int) else "choice"
            return Missing((*self.at, figure), message, kind, options, example)
        known = {k: each for k, each in self.card.written().items() if k not in ("name", "source", "note")}
        return Missing(("cards", self.key), message, "figures", example={figure: example} | known)


Cards = tuple[Held, ...]


def hold(card: Card, kinds: tuple[str, ...], at: Key, key: str | None = None, id: str | None = None) -> Held:
    """A card in a place that takes only `kinds`. The first is the kind of a card that shows no other."""
    held = Held(card, card.kind or kinds[0], at, key, id)
    if card.kind is None:
        if len(kinds) > 1 and kinds is not DRAWN:
            held.kind = _kind_by_figures(held, kinds)
        if message := card.why_not(held.kind):
            raise BoardError(at, message)
    if held.kind not in kinds:
        wanted = listed(map(a, kinds), "or")
        raise BoardError(at, f"{card.name or 'this card'} is {a(held.kind)}, and this place takes {wanted}")
    return held


def _kind_by_figures(held: Held, kinds: tuple[str, ...]) -> str:
    for figure, kind in _KIND_OF_FIGURE.items():
        if figure in held.card.model_fields_set:
            return kind
    if kinds is CARRIED and held.card.has_power:
        message = f"whether {held.card.name or 'this card'} works from a backpack depends on its kind"
        raise held.missing("kind", "treasure", message, ("treasure", "armor", *MAGIC))
    return kinds[0]


class Drawn(NamedTuple):
    """A card turned over from a monster deck."""

    held: Held
    epic: bool
    at: Key
    """Its key as the board types it: a lone card has no list around it."""

    @property
    def card(self) -> Card:
        return self.held.card

    @property
    def title(self) -> str:
        if name := self.held.id or self.card.name:
            return name
        if self.held.kind != "monster":
            return f"the {self.held.kind}"
        element = f"{self.card.element.capitalize()} " if self.card.element else ""
        return f"the {element}{'Epic ' if self.epic else ''}{'boss' if self.card.boss else 'monster'}"


class Kit(NamedTuple):
    """A player's cards. None stands for a pile that the board leaves out."""

    weapons: Cards | None
    spells: Cards
    armor: Cards | None
    backpack: Cards | None
    loot: Cards = ()
    """What has been received, bought or taken off, and not yet put away."""

    def with_pile(self, pile: str, cards: Cards) -> "Kit":
        changes: dict[str, Any] = {pile: cards}
        return self._replace(**changes)

    def every_card(self) -> Iterator[Held]:
        return (each for pile in self for outer in pile or () for each in (outer, *outer.inside))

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
