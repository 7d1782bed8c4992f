"""A discard pile, cut down to the cards that a power could still fetch in this round."""

from math import inf

from referee.core.engine.piles import Pile
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player
from referee.games.karacterz.schema.cards import Card, fits
from referee.games.karacterz.schema.parts import Filter
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.tools.asked import powers_of


class Discards:
    def __init__(self, own: Player, cards: list[Card], draws: bool, is_searched: bool) -> None:
        """`cards` are all that the player may come to use."""
        self._is_searched = is_searched
        by_cards = [power for power in powers_of(card for card in cards if card.is_combat) if _wants(power)]
        powers = [power for power in powers_of(cards) if _wants(power)]
        self._filters = list(filter(None, map(_wants, powers)))
        comes_back = draws and any(power.recycle for power in powers) and _may_run_out(own, cards)
        self._is_endless = bool(by_cards) or comes_back
        self.matter = bool(powers) or is_searched
        self.any_card_serves = (
            len(powers) == 1 and bool(powers[0].recycle) and not (self._is_endless or is_searched)
        )
        """Whether all that counts is that there is a card for the round's one recycle by equipment."""
        self._stand_in: Item | None = None

    def wants(self, own: Player, item: Item | None = None) -> bool:
        """Whether it can still matter that this card is discarded or, without one, which card is."""
        filters = self._live(own)[0]
        if self._is_searched or item is None:
            return self._is_searched or bool(filters)
        return any(fits(item.card, wanted) is not False for wanted in filters)

    def _live(self, own: Player) -> tuple[list[Filter], float]:
        """What may yet be fetched, and how many times."""
        if self._is_endless or not self.matter:
            return self._filters, inf
        if self.any_card_serves:
            return ([] if own.discard.cards or not own.discard.counted else self._filters), 1
        filters, times = [], 0.0
        for item in own.build.equipped + own.build.wild:
            for index, power in enumerate(item.card.all_powers):
                left = (power.uses_a_round or inf) - own.round_uses.count((item, index))
                if (wanted := _wants(power)) and left > 0:
                    filters.append(wanted)
                    times += left
        return filters, times

    def forget(self, before: Player, own: Player) -> None:
        if self._is_searched:
            return
        if self.any_card_serves:
            self._leave_one(before, own)
        elif not self._is_endless:
            filters, times = self._live(own)
            kept: list[Item] = []
            for wanted in filters:
                fitting = [item for item in own.discard.known if fits(item.card, wanted) is not False]
                kept += fitting if times == inf else fitting[: int(times)]
            cards = tuple(item for item in own.discard.cards if item in kept)
            own.discard = Pile(cards, own.discard.counted and bool(filters))
            own.fetched = own.fetched if filters else ()
        own.on_table = tuple(item for item in own.on_table if self.wants(own, item))

    def _leave_one(self, before: Player, own: Player) -> None:
        (wanted,) = self._filters
        at_work = [effect.item for effect in own.effects]

        def alike(item: Item) -> Item:
            self._stand_in = self._stand_in or item
            return self._stand_in

        def serves(item: Item) -> bool:
            return item.card.is_combat and fits(item.card, wanted) is not False

        cards = [alike(item) for item in (*before.discard.known, *own.discard.known) if serves(item)]
        own.discard, own.fetched = Pile(tuple(cards[:1]), before.discard.counted), ()
        table = (item if item in at_work else alike(item) for item in own.on_table if serves(item))
        own.on_table = tuple(dict.fromkeys(table))


def _may_run_out(own: Player, cards: list[Card]) -> bool:
    """Whether this round's draws could reach a card that is put under the deck."""
    if any(power.take_back or power.search for power in powers_of(cards)):
        return True
    drawing = [card for card in cards if any(power.draw for power in powers_of([card]))]
    if not drawing or not all(card.is_combat and card.moments == {"always"} for card in drawing):
        return True
    draws = sum(power.draw for power in powers_of(item.printed for item in own.hand.known + own.deck.known))
    return own.deck.counted and (own.shuffled or draws > len(own.deck.cards))


def _wants(power: Power) -> Filter | None:
    return power.recycle or power.take_back
