"""The plays that a search tries. It lists too many on purpose: the resolver says which are legal."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from referee.games.karacterz.actions import Action
from referee.games.karacterz.combos import broken
from referee.games.karacterz.conditions import spent, unfit
from referee.games.karacterz.schema.board import Copy, Named, Play
from referee.games.karacterz.schema.cards import Card, fits
from referee.games.karacterz.schema.powers import EFFECTS, Power
from referee.games.karacterz.schema.terms import BASIC_ACTIONS, STATS
from referee.games.karacterz.state import Fight, Fighter, Item
from referee.games.karacterz.turn import is_early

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


class Addable(NamedTuple):
    """A power that can be added to an attack."""

    play: Play
    item: Item
    power: Power

    @property
    def only_hastens(self) -> bool:
        return self.power.model_fields_set & EFFECTS == {"first_strike"}

    def may_join(self, fight: Fight, attack: Action) -> bool:
        return not (unfit(fight, self.power.condition, attack) or _is_used_up(attack.fighter, self.item))

    def to(self, play: Play) -> Play:
        return changed(play, added=[*(play.added or ()), self.play])


def is_contested(fight: Fight, attack: Action) -> bool:
    """Whether an opponent does anything in this turn that an earlier attack could get ahead of."""
    if not is_early(attack):
        return False
    others = (action for each in fight.active if each is not attack.fighter for action in each.actions)
    return any(action.kind != "attack" or any(_guards(power) for power in action.powers) for action in others)


def _guards(power: Power) -> bool:
    return bool(power.blocks or any("defend" in bonus for bonus in power.gain or ()))


def _holds(played: Fighter, play: Play) -> bool:
    return any(item.is_named(play) for item in (*(played.hand or ()), *played.equipped))


def _is_used_up(played: Fighter, item: Item) -> bool:
    return item.card.kind == "stat" and any(
        use.item.card is item.card for action in played.actions for use in action.uses
    )


class Candidates:
    def __init__(self, fight: Fight, fighter: Fighter, hand: list[Item]) -> None:
        self.fight, self.fighter = fight, fighter
        self.hand = distinct([*hand, *(item for item in fighter.equipped if item.card.is_combat)])
        self.gear = distinct(item for item in fighter.equipped + fighter.wild if not item.card.is_combat)
        self.luck: list[str] = []
        """The cards whose power draws at random, which no choice can settle."""
        self.cards = [Play.model_construct(**keys) for item in self.hand for keys in self._card(item)]
        self.added = [Addable(*each) for each in self._powers({"with"})]
        self.follow_ups = list(self._powers({"follow-up"}))

    def first_actions(self) -> list[Play]:
        if self.fighter.repeats:
            return [
                Play.model_construct(**naming(item))
                for force in self.fighter.repeats[:1]
                if (item := force.item)
            ]
        basics = [Play.model_construct(card=name) for name, basic in BASIC_ACTIONS.items() if basic.choice]
        return [*self.cards, *(play for play, _, _ in self._powers({"activate", "action"})), *basics]

    def after(self, played: Fighter) -> list[Play]:
        """What might follow a line that left its player as `played`."""
        has_blocked = any(action.kind == "block" for action in played.actions)
        found = [
            play
            for play, item, power in self.follow_ups
            if not (broken(played, power) or _is_used_up(played, item))
            if has_blocked or not (power.condition and power.condition.after_block)
        ]
        # An attack that was set off unlisted can be listed, so as to add powers to it.
        unlisted = [action.offer for action in played.actions if action.offer and not action.play]
        offers = [offer for offer in played.offers if not spent(played, offer.item, offer.power)] + unlisted
        if any(offer.power.grants for offer in offers):
            found += [play for play in self.cards if played.hand is None or _holds(played, play)]
        for item, power, _, _ in {(offer.item, id(offer.power)): offer for offer in offers}.values():
            if not power.grants:
                found += [Play.model_construct(**naming(item), **keys) for keys in self._choices(item, power)]
        return found

    def reveal_matters(self) -> bool:
        fighter = self.fighter
        conditions = (power.condition for item in self.gear + self.hand for power in item.card.all_powers)
        asked = any(condition and condition.revealed_weapon for condition in conditions)
        return bool(fighter.wild) and not fighter.revealed and (asked or fighter.wild[0].card.hands is None)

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

    def _powers(self, moments: set[str]) -> Iterator[tuple[Play, Item, Power]]:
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
                which: Keys = {"power": index + 1} if len(open_to) > 1 else {}
                for place in places:
                    for keys in self._choices(item, powers[index]):
                        yield (
                            Play.model_construct(**naming(item), **which, **place, **keys),
                            item,
                            powers[index],
                        )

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
