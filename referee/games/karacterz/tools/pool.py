"""A pool's cards in groups that compete for a place, with each way to take and to use them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import TypeVar

from referee.core.files.library import Library
from referee.games.karacterz.engine.fighters.build import Choice
from referee.games.karacterz.engine.piles.cards import Item, Name, missing_figures
from referee.games.karacterz.schema.cards import Card, Carries, fits
from referee.games.karacterz.schema.keywords import BONUSES, STATS
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.tools.shortcuts import have_penalties

PowerT = TypeVar("PowerT", bound=Power)

HELD, HIDDEN = "held", "hidden"
_ORDER = (HELD, "class", "origin", "mastery", "armor", "core")
"""The groups that settle most come first. The bound counts on the weapons being settled before the rest."""


@dataclass(eq=False)
class Piece:
    """One copy of a card, used in one way."""

    item: Item
    choice: Choice | None = None
    is_hidden: bool = False
    is_revealed: bool = False
    gave_way_to: "Piece | None" = None
    """For one that was held in Phase 1: the Hidden Item that has been swapped for it."""

    @property
    def key(self) -> str:
        return self.item.named.card or ""

    @property
    def card(self) -> Card:
        return self.item.card

    @cached_property
    def counts(self) -> bool:
        """Whether its bonuses and powers are at work."""
        return not self.is_hidden or (self.is_revealed and self.card.hands is None)

    @cached_property
    def bonuses(self) -> dict[str, int]:
        bonuses = dict(self.card.bonuses or {})
        if self.choice and self.card.chosen_bonus:
            bonuses[self.choice.stat] = bonuses.get(self.choice.stat, 0) + self.card.chosen_bonus
        return bonuses if self.counts else {}

    @cached_property
    def slots(self) -> Sequence[Carries]:
        """What it can carry. A card that gives a chosen stat does so instead."""
        return () if not self.counts or (self.choice and self.card.chosen_bonus) else self.card.carries or ()

    @cached_property
    def at_best(self) -> "Piece":
        """With no penalty that hangs on the rest of the fighter."""
        return self._as(_unpenalised(self.card)) if have_penalties([self.card], even_fixed=False) else self

    @cached_property
    def excused(self) -> "Piece":
        """At its best, and with no requirement."""
        return self._as(_changed(self.at_best.card, needs=None))

    @cached_property
    def powers_only(self) -> "Piece":
        """With no requirement, penalty or bonus. It is in the open, since only one hidden card counts."""
        card = _unpenalised(self.excused.card)
        if not self.counts:
            return self._as(card)
        card = _changed(card, bonuses=None, chosen_bonus=0)
        return Piece(Item(card, self.item.named, ()), self.choice)

    def _as(self, card: Card) -> "Piece":
        return replace(self, item=Item(card, self.item.named, ()))

    @cached_property
    def moved(self) -> "Piece":
        """From a hand to the Wild spot, or back."""
        return Piece(self.item, self.choice, not self.is_hidden)


def _changed(power: PowerT, **changes: object) -> PowerT:
    """`model_copy` would keep what the cached properties had worked out."""
    values = {key: getattr(power, key) for key in power.model_fields_set}
    return power.model_construct(power.model_fields_set, **(values | changes))


def _unpenalised(card: Card) -> Card:
    if not have_penalties([card]):
        return card
    return _changed(_without_penalty(card), powers=[_without_penalty(each) for each in card.powers or ()])


def _without_penalty(power: PowerT) -> PowerT:
    gain = {bonus: amount for bonus, amount in (power.gain or {}).items() if amount > 0}
    return _changed(power, gain=gain, gain_chosen=max(power.gain_chosen, 0))


Option = tuple[Piece, ...]


def swaps(held: Option, others: Iterable[Piece]) -> Iterator[Option]:
    """These cards in hand, where one of them was the Hidden Item and has replaced one of the others."""
    for coming, going in product([piece for piece in held if piece.card.hideable], others):
        if going.key != coming.key:
            item = Item(going.item.printed, going.item.named, (), going.item.option)
            yield (*held, Piece(item, going.choice, True, True, coming))


def before_swap(pieces: Sequence[Piece]) -> Option:
    """The fighter of Phase 1."""
    going = next((piece for piece in pieces if piece.gave_way_to), None)
    if not (going and going.gave_way_to):
        return tuple(pieces)
    coming = next(piece for piece in pieces if piece.key == going.gave_way_to.key and not piece.is_hidden)
    return tuple(piece.moved if piece in (going, coming) else piece for piece in pieces)


class Offer:
    """The ways to take a group's cards, and the most that any of them gives."""

    def __init__(self, options: list[Option]) -> None:
        self.options = options
        self.most = {
            bonus: max([0, *(sum(piece.bonuses.get(bonus, 0) for piece in option) for option in options)])
            for bonus in BONUSES
        }
        pieces = dict.fromkeys(piece for option in options for piece in option)
        self.pieces = [piece for piece in pieces if not piece.choice or _aims_a_gain(piece.card)]
        """Between them they have every power that an option has."""


class Group:
    def __init__(self, name: str, copies: list[list[Piece]]) -> None:
        """`copies` has the ways to use each copy. Twins stand side by side."""
        self.name, self.copies = name, copies
        self.pieces = [piece for ways in copies for piece in ways]
        self.slots = [slot for ways in copies for slot in max((piece.slots for piece in ways), key=len)]
        self._offers: dict[int, Offer] = {}
        self._holds: dict[int, bool] = {}

    def offer(self, slots: Iterable[Carries], fit_together: Callable[[Option], bool]) -> Offer:
        """With these slots of other cards. It may hold too many options, but never too few."""
        spare = 0 if self.name in (HELD, HIDDEN) else sum(slot.count for slot in slots if self._is_for(slot))
        if spare not in self._offers:
            if self.name == HIDDEN:
                options = [*((piece,) for piece in self.pieces), ()]
            else:
                options = list(self._options((), 0, 0, spare, fit_together))
            self._offers[spare] = Offer([each for each in options if each or self.name != "core"])
        return self._offers[spare]

    def _is_for(self, slot: Carries) -> bool:
        if id(slot) not in self._holds:
            self._holds[id(slot)] = any(fits(piece.card, slot) is not False for piece in self.pieces)
        return self._holds[id(slot)] and not slot.takes_spot

    def _options(
        self, taken: Option, start: int, first_way: int, spare: int, fit_together: Callable[[Option], bool]
    ) -> Iterator[Option]:
        """`taken`, with each selection from the copies that follow. Twins are taken in order."""
        for index in range(start, len(self.copies)):
            ways = self.copies[index]
            is_twin = index > 0 and self.copies[index - 1][0].key == ways[0].key
            if is_twin and index != start:
                continue
            for way in range(first_way if is_twin else 0, len(ways)):
                more = (*taken, ways[way])
                if any(map(fit_together, combinations(more, max(len(more) - spare, 0)))):
                    yield from self._options(more, index + 1, way, spare, fit_together)
        yield taken


def groups_of(
    pool: Sequence[str], cards: Library[Card], reveals: bool, fit_together: Callable[[Option], bool]
) -> list[Group]:
    """`reveals` is whether revealing a held card can change anything."""
    weapons = {key: cards[key] for key in pool if cards[key].kind == "weapon"}
    by_place: dict[str, list[list[Piece]]] = {}
    for key in sorted(pool):
        ways = list(_ways(key, cards[key], weapons))
        is_held = any(piece.card.hands is not None for piece in ways)
        by_place.setdefault(HELD if is_held else cards[key].kind, []).append(ways)
    groups = [Group(name, by_place.pop(name)) for name in _ORDER if name in by_place]
    for name, copies in by_place.items():
        if fit_together(tuple(ways[0] for ways in copies)):  # They do not compete, so each is its own choice.
            keys = dict.fromkeys(ways[0].key for ways in copies)
            groups += [Group(name, [ways for ways in copies if ways[0].key == key]) for key in keys]
        else:
            groups.append(Group(name, copies))
    hidden = [
        Piece(piece.item, piece.choice, True, is_revealed)
        for key in sorted(set(pool))
        for piece in _ways(key, cards[key], weapons)
        if piece.card.hideable or piece.card.kind == "wild"
        for is_revealed in ((False, True) if reveals or piece.card.hands is None else (False,))
    ]
    return [*groups, Group(HIDDEN, [hidden])] if hidden else groups


def _ways(key: str, card: Card, weapons: dict[str, Card]) -> Iterator[Piece]:
    """As it is printed, and with each word that `choose` can give."""
    name = Name(key)
    if card.unknown:
        raise missing_figures(Item(card, name, ()), ())
    if not (_aims_a_gain(card) or (card.chosen_bonus and not card.carries)):
        yield Piece(Item(card, name, ()))
    if card.options:
        plain = card.model_dump(exclude={"options"})
        for option, form in card.options.items():
            if not form.unknown and form.model_dump(exclude={"options"}) != plain:
                yield Piece(Item(card, name, (), option))
    elif converts := [power.convert for power in card.all_powers if power.convert]:
        for stat, (weapon, figures) in product(STATS, weapons.items()):
            if [stat] != converts:
                yield Piece(Item(card, name, ()), Choice(stat, figures.name or weapon))
    elif card.chosen_bonus or _aims_a_gain(card):
        yield from (Piece(Item(card, name, ()), Choice(stat)) for stat in STATS)


def _aims_a_gain(card: Card) -> bool:
    return any(power.gain_chosen for _, power in card.roles)


def attachments(pieces: Sequence[Piece], may_need: Callable[[Piece], bool]) -> Iterator[dict[Item, Item]]:
    """Each way to attach the cards that `may_need` it to others, as a card's carrier. None comes first."""
    hosts = [piece for piece in pieces if piece.slots]
    places: dict[Item, list[Item | None]] = {}
    for piece in pieces:
        fitting = [
            host.item
            for host in hosts
            if host is not piece and any(fits(piece.card, slot) is not False for slot in host.slots)
        ]
        if fitting and not piece.is_hidden and may_need(piece):
            places[piece.item] = [None, *fitting]
    for carriers in product(*places.values()):
        attached = {item: carrier for item, carrier in zip(places, carriers, strict=True) if carrier}
        if not any(_carries_itself(item, attached) for item in attached):
            yield attached


def _carries_itself(item: Item, attached: dict[Item, Item]) -> bool:
    above: Item | None = item
    for _ in attached:
        if above is None or (above := attached.get(above)) is item:
            return above is item
    return False
