"""The plays that a search tries. It lists too many on purpose: the resolver says which are legal."""

from collections.abc import Iterable, Iterator
from typing import Any

from referee.games.karacterz.board import Copy, Named, Play
from referee.games.karacterz.cards import Card, fits
from referee.games.karacterz.powers import Power
from referee.games.karacterz.state import Fight, Fighter, Item
from referee.games.karacterz.terms import BASIC_ACTIONS, STATS

Keys = dict[str, Any]


def naming(item: Item) -> Keys:
    entry = item.entry
    if entry.id:
        return {"card": entry.card, "id": entry.id} if entry.card else {"id": entry.id}
    return {"card": entry.card} if entry.card else {"figures": entry.figures}


def distinct(items: Iterable[Item]) -> list[Item]:
    """One of each card, in an order that does not depend on the board's."""
    found = {(item.name, item.entry.id, id(item.printed)): item for item in items}
    return sorted(found.values(), key=lambda item: item.name)


def changed(play: Play, **keys: Any) -> Play:
    return play.model_copy(update=keys)


class Candidates:
    def __init__(self, fight: Fight, fighter: Fighter, hand: list[Item]) -> None:
        self.fight, self.fighter = fight, fighter
        self.hand = distinct([*hand, *(item for item in fighter.equipped if item.card.is_combat)])
        self.gear = distinct(item for item in fighter.equipped + fighter.wild if not item.card.is_combat)
        self.luck: list[str] = []
        """The cards whose power draws at random, which no choice can settle."""
        self.cards = [Play.model_construct(**keys) for item in self.hand for keys in self._card(item)]
        self.added = list(self._powers({"with"}))
        self.follow_ups = list(self._powers({"follow-up"}))

    def first_actions(self) -> list[Play]:
        if self.fighter.repeats:
            return [
                Play.model_construct(**naming(item))
                for force in self.fighter.repeats[:1]
                if (item := force.item)
            ]
        basics = [Play.model_construct(card=name) for name, basic in BASIC_ACTIONS.items() if basic.choice]
        return [*self.cards, *self._powers({"activate", "action"}), *basics]

    def after(self, played: Fighter) -> list[Play]:
        """What might follow a line that left its player as `played`."""
        found = list(self.follow_ups)
        if any(offer.power.grants for offer in played.offers):
            found += self.cards
        offers = [
            *played.offers,
            *(action.offer for action in played.actions if action.offer and not action.play),
        ]
        for item, power in {
            (offer.item, id(offer.power)): (offer.item, offer.power) for offer in offers
        }.values():
            if not power.grants:
                found += [Play.model_construct(**naming(item), **keys) for keys in self._choices(item, power)]
        return found

    def swaps(self) -> list[Named]:
        wild = self.fighter.wild[:1]
        held = [item for item in self.fighter.equipped + wild if wild and item.card.hands is not None]
        return [Named.model_construct(**naming(item)) for item in distinct(held)]

    def _card(self, item: Item) -> Iterator[Keys]:
        for keys in self._options(item.card):
            yield naming(item) | keys

    def _options(self, card: Card) -> list[Keys]:
        if card.options:
            return [{"choose": option} for option in card.options]
        return next(
            (self._words(power) for power in card.all_powers if power.gain_chosen or power.recycle), [{}]
        )

    def _words(self, power: Power) -> list[Keys]:
        if power.gain_chosen or (power.attack and not power.attack.type):
            return [{"choose": stat} for stat in STATS]
        if power.recycle and self.fighter.discard:
            return [{"choose": item.name} for item in distinct(self.fighter.discard)]
        return [{}]

    def _powers(self, moments: set[str]) -> Iterator[Play]:
        for item in self.gear:
            powers = item.card.all_powers
            open_to = [
                n for n, power in enumerate(powers) if moments & set(power.when) and not power.optional
            ]
            places: list[Keys] = [{}]
            if all(
                any(i.card is item.card for i in place)
                for place in (self.fighter.equipped, self.fighter.wild)
            ):
                places = [{"hidden": False}, {"hidden": True}]
            for index in open_to:
                which = {"power": index + 1} if len(open_to) > 1 else {}
                for place in places:
                    for keys in self._choices(item, powers[index]):
                        yield Play.model_construct(**naming(item), **which, **place, **keys)

    def _choices(self, item: Item, power: Power) -> list[Keys]:
        if power.draw_and_play:
            self.luck.append(item.name)
            return []
        found = self._words(power)
        if power.search:
            found = [
                {"draws": [Copy.model_construct(card=entry.key)], **keys}
                for entry in self.fight.cards.entries()
                if entry.card.is_combat and not entry.card.unknown and fits(entry.card, power.search)
                for keys in self._options(entry.card)
            ]
        paid = [
            keys | {"discard": Named.model_construct(**naming(card))} for keys in found for card in self.hand
        ]
        if power.cost == "combat card":
            return paid or found
        return found + paid if any(each.optional for each in item.card.all_powers) else found
