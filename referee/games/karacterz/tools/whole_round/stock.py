"""What a player can spend in a round. It decides whether a move can be afforded, and nothing else."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace

from referee.core.engine.piles import Pile
from referee.core.engine.tally import Tally
from referee.games.karacterz import rules
from referee.games.karacterz.engine.fighters.build import Build
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.tools.asked import PLAYED, Asked
from referee.games.karacterz.tools.whole_round.discards import Discards

_HELD, _EARLY_HALF, _RECYCLE = "cards in hand", "early Half action", "recycle"
_MOST_USES = 10_000


class Stock:
    """The cards of the first hand, Stat cards, uses of powers, and what is allowed once in a round.

    What a card asks about is left out, and so is kept by the engine, as are cards that come to hand later.
    """

    def __init__(self, table: Table, own: Player, asked: Asked, discards: Discards) -> None:
        self._asked, self._discards = asked, discards
        self.has_hand = self._can_hold_hand(table, own)
        self._hand = own.hand.cards if self.has_hand else ()

        keeps_needs = table.readings.peek(rules.LOST_REQUIREMENTS) == "unequipped"
        equipment = own.build.equipped + own.build.wild
        odd = {item.name for item in equipment if keeps_needs or not self._is_plain_stat(own.build, item)}
        stats = [item for item in equipment if item.name not in odd]
        self._stats = list({item.key: item for item in stats}.values())
        self.spare_stats = [item for item in stats if item not in self._stats]
        """One copy of each stands for all."""

        counts: Counter[Hashable] = Counter(item.key for item in (*stats, *self._hand) if item)
        counts.update(self._uses_left(own))
        counts.update({_HELD: len(self._hand), _EARLY_HALF: int(not own.early_half)})
        counts.update({_RECYCLE: int(not own.recycled)} if discards.any_card_serves else {})
        self._tally: Tally[Hashable] = Tally(counts, bits=16)
        self.empty = self._tally.zero
        """A cost can be afforded if all of these bits are left in the stock less it."""
        self.full = self.empty + self._tally.pack(counts)
        self.held = self._tally.mask([_HELD]) & ~self.empty
        """The bits that count the cards in hand."""

    def _can_hold_hand(self, table: Table, own: Player) -> bool:
        asked, hand = self._asked, own.hand
        has_ids = len({item.key for item in hand.known}) > len({id(item.card) for item in hand.known})
        may_be_unknown = hand.has_unknown or (asked.draws and own.deck.has_unknown)
        needs_names = asked.payers or (self._discards.wants(own) and not self._discards.any_card_serves)
        if may_be_unknown and needs_names:
            return False
        return bool(hand.cards) and not (
            asked.hand or has_ids or hand.gone or table.position.turn.adjustments
        )

    def _is_plain_stat(self, build: Build, item: Item) -> bool:
        """Whether it is one of a heap of Stat cards, which give their bonuses until they are spent."""
        card, carrier = item.card, build.carrier.get(item)
        if card.kind != "stat" or card.hands is not None or card.hideable or item.named.id:
            return False
        if carrier and (carrier.card.all_powers or carrier.card.kind != "origin" or carrier in build.carrier):
            return False
        if card.roles or card.carries or card.chosen_bonus or self._asked.tells_apart(item):
            return False
        return all(power.cost == "this card" and not power.uses_a_round for power in card.all_powers)

    def _uses_left(self, own: Player) -> dict[Hashable, int]:
        """Of the powers that only the player's choice uses up. Twins are left to the engine."""
        items = own.build.equipped + own.build.wild
        names = Counter(item.name for item in items)
        return {
            (item, index): min(power.uses_a_round - own.round_uses.count((item, index)), _MOST_USES)
            for item in items
            for index, power in enumerate(item.card.all_powers)
            if power.uses_a_round and names[item.name] == 1 and PLAYED.issuperset(power.when)
            if self._discards.any_card_serves or not (power.recycle or power.take_back)
        }

    def affords(self, stock: int, cost: int) -> bool:
        return (stock - cost) & self.empty == self.empty

    def others_in_hand(self, own: Player) -> tuple[Item | None, ...]:
        """The cards in hand that are not of the stock. They lie in front, and so are spent first."""
        return own.hand.cards[: len(own.hand.cards) - len(self._hand)]

    def put_back(self, before: Player, own: Player) -> tuple[int, list[Item]]:
        """Undo what a move has spent. Returns its cost, and the Stat cards among that."""
        stats = self._put_stats_back(before, own) if own.build is not before.build else []
        spent: list[Hashable] = [item.key for item in stats]
        if own.early_half:
            own.early_half = False
            spent.append(_EARLY_HALF)
        if own.recycled and _RECYCLE in self._tally:
            own.recycled = False
            spent.append(_RECYCLE)
        if uses := own.round_uses:
            equipment = own.build.equipped + own.build.wild
            own.round_uses = tuple(use for use in uses if use not in self._tally and use[0] in equipment)
            spent += [use for use in uses if use in self._tally]
        if self.has_hand and own.hand is not before.hand:
            spent += self._put_hand_back(before, own)
        return self._tally.pack(Counter(spent)), stats

    def _put_stats_back(self, before: Player, own: Player) -> list[Item]:
        now, was = own.build, before.build
        gone = [item for item in self._stats if item not in now.equipped]
        is_same = (now.wild, now.revealed, now.disarmed) == (was.wild, was.revealed, was.disarmed)
        if is_same and len(now.equipped) + len(gone) == len(was.equipped):
            own.build = was
        elif gone:
            own.build = replace(now, equipped=(*now.equipped, *gone))
        return gone

    def _put_hand_back(self, before: Player, own: Player) -> Iterable[Hashable]:
        stocked = before.hand.cards[len(self.others_in_hand(before)) :]
        others, taken = list(own.hand.cards), []
        for item in stocked:
            if item in others:
                others.remove(item)
            else:
                taken.append(item)
        for _ in range(own.hand.gone):  # A card that is good for nothing else pays first.
            if None in others:
                others.remove(None)
            else:
                taken.append(None)
        # Copies, lest a card in hand be taken for its twin that is still at work.
        copies = (item and Item(item.printed, item.named, item.at) for item in self._hand)
        own.hand = Pile((*others, *copies))
        return [_HELD] * len(taken) + [item.key for item in taken if item]
