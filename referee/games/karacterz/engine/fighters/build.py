"""A fighter's equipment, with all that follows from it alone."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from referee.core.caching import cached_property
from referee.games.karacterz.engine.fighters.bonuses import STATED, Part, Totals, totals_of
from referee.games.karacterz.engine.piles.cards import Item, Name
from referee.games.karacterz.engine.powers.ordering import Powers
from referee.games.karacterz.schema.cards import Carries, fits, lasting_powers
from referee.games.karacterz.schema.parts import Filter
from referee.games.karacterz.schema.powers import Power


class Choice(NamedTuple):
    stat: str
    weapon: str | None = None


@dataclass(eq=False)
class Build:
    """It never changes, so positions share it and its totals are worked out once. A swap makes a new one."""

    equipped: tuple[Item, ...]
    """Attached cards too."""
    wild: tuple[Item, ...]
    """The Hidden Item, then what it carries."""
    revealed: bool
    carrier: Mapping[Item, Item]
    choices: Mapping[Item, Choice]
    stated: Mapping[str, int]
    """Totals that the board gives besides the cards'."""
    disarmed: tuple[tuple[str, Filter], ...] = ()
    """The equipment that gives nothing for now, with the card that says so."""
    wild_shield_counts: bool = False

    def __post_init__(self) -> None:
        self.in_use = [item for item in self.equipped if not item.card.is_combat]
        """The cards whose bonuses and powers count."""
        if self.revealed and self.wild:
            card = self.wild[0].card
            if card.hands is None or (self.wild_shield_counts and card.hideable and card.kind == "shield"):
                self.in_use += self.wild
        if self.disarmed:
            self.in_use = [item for item in self.in_use if not self.disarmed_by(item)]
        self.idle = [item for item in self.equipped if self.disarmed_by(item)] if self.disarmed else []
        """The equipment that is disarmed, or is in the Wild spot and may have left something at work."""
        if self.revealed:
            self.idle += [item for item in self.wild if item not in self.in_use and lasting_powers(item.card)]
        self.totals = totals_of(self._parts())
        roles = self._roles()
        self.standing: Powers = roles.get("standing", ())
        """Powers that add to the totals."""
        self.shaping: Powers = roles.get("shaping", ())
        """Powers that are weighed for each attack."""
        self.triggered: Powers = roles.get("triggered", ())
        self.automatic: Powers = roles.get("automatic", ())
        self.lessening: Powers = roles.get("lessening", ())
        self.each_turn: Powers = roles.get("each turn", ())
        self.conditional: Powers = roles.get("conditional", ())
        """Powers whose bonuses an attack may miss."""
        self.standing_reads_totals = "reads totals" in roles
        self.defence_reads_totals = self.standing_reads_totals or bool(self.lessening)
        self.standing_reads_piles = "reads piles" in roles
        self.standing_reads_play = self.standing_reads_piles or "reads actions" in roles
        self.is_watched = any(item.card.is_watched for item in self.equipped + self.wild)
        self.with_standing: dict[Hashable, Totals] = {}
        """The totals with the standing powers, under each state of play that those have been asked about."""
        self._with_moments: dict[tuple[str, ...], list[Item]] = {}
        self._copies: dict[tuple[Name, bool | None], list[Item]] = {}
        self._without: dict[Item, Build] = {}

    def disarmed_by(self, item: Item) -> str:
        return min((source for source, wanted in self.disarmed if fits(item.card, wanted)), default="")

    def _parts(self) -> list[Part]:
        parts = [Part(bonus, amount, STATED) for bonus, amount in self.stated.items()]
        alike: dict[object, list[Item]] = {}
        for item in self.in_use:
            alike.setdefault(item if item in self.choices else id(item.card), []).append(item)
        for items in alike.values():
            item, copies = items[0], len(items)
            source = f"{copies}x {item.name}" if copies > 1 else item.name
            for bonus, amount in self.printed_bonuses(item).items():
                parts.append(Part(bonus, amount * copies, source, "", bool(item.card.inferred), item))
        return parts

    def _roles(self) -> dict[str, list[tuple[Item, Power]]]:
        items = [item for item in self.in_use if item.card.roles]
        if len(items) > 1:
            items.sort(key=self.description)  # So that the order of `equipped` never decides anything.
        roles: dict[str, list[tuple[Item, Power]]] = {}
        for item in items:
            for role, power in item.card.roles:
                roles.setdefault(role, []).append((item, power))
        return roles

    def description(self, item: Item) -> tuple[Any, ...]:
        """Equal for two cards that can stand in for each other."""
        stat, weapon = self.choices.get(item, ("", ""))
        load = sorted(each.key for each in self.with_load(item)[1:]) if item.card.carries else ()
        return (item.name, item.option or "", stat, weapon or "", *load)

    @cached_property
    def key(self) -> Hashable:
        places = (
            sorted((item.key, self.description(item)) for item in each) for each in (self.equipped, self.wild)
        )
        return (*map(tuple, places), self.revealed, frozenset(self.stated.items()))

    @cached_property
    def can_add(self) -> bool:
        """Whether any card has a power that is added to an attack."""
        return any("with" in item.card.moments for item in self.equipped + self.wild)

    @cached_property
    def weapons(self) -> int:
        """How many are in use."""
        return sum(item.card.kind == "weapon" for item in self.in_use)

    @cached_property
    def is_whole(self) -> bool:
        return any(item.card.kind == "core" for item in self.equipped)

    def printed_bonuses(self, item: Item) -> dict[str, int]:
        """A card's permanent bonuses: all that counts towards requirements."""
        card = item.card
        bonuses = card.bonuses or {}
        if card.chosen_bonus and (choice := self.choices.get(item)):
            return bonuses | {choice.stat: bonuses.get(choice.stat, 0) + card.chosen_bonus}
        return bonuses

    def copies_of(self, name: Name, hidden: bool | None = None) -> list[Item]:
        """The equipment that a name may mean, the Wild spot's last."""
        if (found := self._copies.get((name, hidden))) is None:
            items = self.equipped + self.wild if hidden is None else self.wild if hidden else self.equipped
            found = self._copies[name, hidden] = [item for item in items if item.is_named(name)]
        return found

    def with_moments(self, moments: tuple[str, ...]) -> list[Item]:
        """The equipment that has a power for one of these moments."""
        if (found := self._with_moments.get(moments)) is None:
            items = self.equipped + self.wild
            found = self._with_moments[moments] = [i for i in items if not i.card.moments.isdisjoint(moments)]
        return found

    def works_by_itself(self, name: Name) -> bool:
        """Whether a play only points at a card in use that needs no playing. That is no action."""
        return any(item.card.works_by_itself and item in self.in_use for item in self.copies_of(name))

    def slot_of(self, item: Item) -> Carries | None:
        """The terms on which an attached card is carried."""
        return self._slots.get(item) if self.carrier else None

    @cached_property
    def _slots(self) -> dict[Item, Carries]:
        """Where a card fits several of its carrier's terms, it leaves room for those that fit fewer."""
        fitting = {
            item: [slot for slot in carrier.card.carries or () if fits(item.card, slot) is not False]
            for item, carrier in self.carrier.items()
        }
        filled: Counter[tuple[Item, int]] = Counter()
        slots = {}
        for item in sorted(filter(fitting.get, fitting), key=lambda each: (len(fitting[each]), each.name)):
            carrier = self.carrier[item]
            slots[item] = slot = min(fitting[item], key=lambda each: filled[carrier, id(each)] >= each.count)
            filled[carrier, id(slot)] += 1
        return slots

    def with_load(self, item: Item) -> tuple[Item, ...]:
        """A card, and all that it carries."""
        carried = [each for each, carrier in self.carrier.items() if carrier is item]
        return (item, *(part for each in carried for part in self.with_load(each)))

    def without(self, item: Item) -> "Build":
        """Less a card and its load. To discard the Hidden Item is to reveal it."""
        if item in self._without:
            return self._without[item]
        gone = self.with_load(item)
        self._without[item] = replace(
            self,
            equipped=tuple(each for each in self.equipped if each not in gone),
            wild=tuple(each for each in self.wild if each not in gone),
            revealed=self.revealed or item in self.wild,
            carrier={each: carrier for each, carrier in self.carrier.items() if each not in gone},
        )
        return self._without[item]
