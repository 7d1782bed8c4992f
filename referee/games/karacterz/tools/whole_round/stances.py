"""A position in three parts, so that what is learnt of one position serves for many.

- The *stock* is what the player can spend.
- The *gains* are the bonuses that have come for the round, less those of the Stat cards that have gone.
- The *stance* is all the rest: a table with the stock put back, the gains taken off, and whatever no card
  asks about forgotten.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cache

from referee.core import limits
from referee.core.engine.piles import Pile
from referee.core.engine.tally import Tally
from referee.games.karacterz.engine.combos import broken
from referee.games.karacterz.engine.order import begin_turn
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Position, Table
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.cards import Card, fits
from referee.games.karacterz.schema.keywords import BONUSES
from referee.games.karacterz.tools.asked import Asked, hastens, powers_of
from referee.games.karacterz.tools.whole_round.discards import Discards
from referee.games.karacterz.tools.whole_round.stock import Stock

GAINS: Tally[str] = Tally(BONUSES, bits=48)
_LARGEST_GAIN = limits.NUMBER * 4
_UNCOUNTED_DECK = 12


@dataclass(eq=False)
class Stance:
    table: Table
    own: Player
    is_quiet: bool
    """Whether the others have no part left to play, so that the order within a turn means nothing."""
    opens_turn: bool
    is_end: bool
    """Whatever the stock holds."""
    chain: int
    """Some of what this turn has cost: enough that cards cannot follow one another without end."""

    def with_gains(self, gains: int) -> Table:
        table = self.table.copy()
        if gains:  # With no source, so that it is told from the gains that a move brings.
            table.position.players[self.own.name].effects += (Effect("", "round", gain=GAINS.unpack(gains)),)
        return table


@dataclass(eq=False, slots=True)
class Change:
    """What a move costs and gains, and where it leads. Equal ones are one object."""

    cost: int
    gains: int
    stance: Stance


class Stances:
    def __init__(self, table: Table, player: str) -> None:
        position = table.position
        self.player, own = player, position.players[player]
        cards = _cards_at_hand(table, own)
        others = [each for each in position.players.values() if each is not own]
        self.asked = Asked(cards, [item.printed for each in others for item in _at_work(each)])
        has_no_name = any(item.named.card is None for item in _piled(position))
        self.searches_piles = any(power.search for power in powers_of(cards)) and (
            has_no_name or any(p.recycle or p.take_back or p.draw for p in powers_of(cards))
        )
        """Or else a search is as well made in the decks that are set aside, which hold every known card."""
        self.discards = Discards(own, cards, self.asked.draws, has_no_name and self.searches_piles)
        self.stock = Stock(table, own, self.asked, self.discards)
        self.any_idle_card_pays = self.stock.has_hand or not (self.asked.draws or self.discards.matter)
        """Whether a Full action can go unpaid until the plan is made, and then take a card that it leaves."""
        self._known: dict[Hashable, Stance] = {}
        self.change = cache(Change)

    def first(self, table: Table) -> Change:
        """The stance of a table from which the search starts."""
        table = table.copy()
        own, spare = table.position.players[self.player], self.stock.spare_stats
        build = own.build
        is_held = bool(build.wild) and build.wild[0].card.hands is not None
        own.build = replace(
            build,
            equipped=tuple(item for item in build.equipped if item not in spare),
            carrier={item: by for item, by in build.carrier.items() if item not in spare},
            revealed=build.revealed or (is_held and not self.asked.revealed_weapon),
        )
        if not own.deck.counted:  # Or else a draw would leave the hand uncounted.
            own.deck = Pile.of(_UNCOUNTED_DECK)
        change = self.after(own, table)
        return Change(0, change.gains + _bonuses_of(spare), change.stance)

    def after(self, before: Player, table: Table, chain: int = 0) -> Change:
        """Take apart the table that a move has led to. It becomes the stance's, where that is a new one."""
        position = table.position
        own = position.players[self.player]
        cost, stats = self.stock.put_back(before, own)
        opens_turn = not (position.in_turn and (own.turn.actions or own.turn.swapped))
        is_end = not position.in_turn and (own.exhausted or position.round_over or not position.waiting)
        if not position.in_turn:
            begin_turn(position)
        is_quiet = not self.asked.actions and all(
            each is own or _is_idle(each) for each in position.players.values()
        )
        gains = self._take_gains_off(own, is_quiet and not self.asked.defence) - _bonuses_of(stats)
        self._forget(position, before, own)
        actions = own.turn.actions
        if actions and any(power.grants for power in actions[-1].powers if not power.limit):
            chain += cost
        else:
            chain = chain + (cost & self.stock.held) if len(actions) > 1 else 0
        key = is_end or (_key(position, own, is_quiet), opens_turn, chain)
        if (stance := self._known.get(key)) is None:
            stance = self._known[key] = Stance(table, own, is_quiet, opens_turn, is_end, chain)
        return self.change(cost, gains, stance)

    def _take_gains_off(self, own: Player, forgets_defence: bool) -> int:
        gains, kept = 0, []
        for effect in own.effects:
            if not effect.source:
                continue
            gain = {
                bonus: n for bonus, n in effect.gain.items() if not (forgets_defence and "defend" in bonus)
            }
            keeps_card = effect.item in own.on_table and self.discards.wants(own, effect.item)
            if keeps_card or not only_gives(effect, forgets_defence):
                kept.append(effect)
            elif effect.lasts in ("round", "game") and all(abs(n) < _LARGEST_GAIN for n in gain.values()):
                gains += GAINS.pack(gain)
            elif gain:
                kept.append(effect)
        # Repeats keep their order, which is the order in which they are made.
        own.effects = tuple(sorted(kept, key=lambda each: each.source if each.target is None else ""))
        return gains

    def _forget(self, position: Position, before: Player, own: Player) -> None:
        asked, turn = self.asked, own.turn
        for player in position.players.values():
            player.turn.dealt = 0
            if not (asked.own_pile if player is own else asked.other_piles):
                player.damage = 0
        self.discards.forget(before, own)
        if not (asked.draws or asked.empties_deck):
            own.deck = before.deck
        own.acted = own.acted and asked.acted
        if turn.uses:
            limited = ((use, use[0].card.all_powers[use[1]].limit) for use in turn.uses)
            turn.uses = tuple(use for use, limit in limited if limit and limit.turn)


def _actions_so_far(own: Player) -> Hashable:
    """All that a player's actions mean for later ones, where the others take no part in the turn."""
    actions = own.turn.actions
    return len(actions), bool(broken(own, None)), tuple(each.ally for each in actions if each.ally)


def _key(position: Position, own: Player, is_quiet: bool) -> Hashable:
    turn, actions = own.turn, own.turn.actions
    retaliated = tuple(frozenset(each.turn.retaliated) for each in position.players.values())
    so_far = (_actions_so_far(own), frozenset(turn.stat_powers), retaliated)
    if is_quiet:
        turn.actions = ()
    key = position.key()
    turn.actions = actions
    return key, so_far


def _is_idle(player: Player) -> bool:
    if player.turn.actions or player.turn.offers:
        return False
    return not any(effect.blocks or effect.target is not None for effect in player.effects)


def only_gives(effect: Effect, forgets_defence: bool) -> bool:
    """Whether nothing about it matters but its bonuses, and those count for every attack."""
    power = effect.power
    if effect.states or effect.waiting or effect.by or effect.target is not None:
        return False
    if power and (power.asks_of_attack or power.one_attack):
        return False
    if power and power.outlasts_turn and effect.item and effect.item.card.hands is not None:
        return False  # It is lost with a swap.
    if effect.modifies and not (forgets_defence and power and hastens(power)):
        return False
    return forgets_defence or not effect.blocks


def _bonuses_of(items: Iterable[Item]) -> int:
    return sum(GAINS.pack(item.card.bonuses or {}) for item in items)


def _at_work(player: Player) -> list[Item]:
    return [*player.build.equipped, *player.build.wild, *filter(None, (each.item for each in player.effects))]


def _piled(position: Position) -> list[Item]:
    piles = (pile for each in position.players.values() for pile in (each.hand, each.deck, each.discard))
    return [item for pile in piles for item in pile.known]


def _cards_at_hand(table: Table, own: Player) -> list[Card]:
    """Every card that the player could come to use in this round."""
    cards = [item.printed for item in (*_at_work(own), *own.hand.known)]
    others = [
        item.printed for each in table.position.players.values() if each is not own for item in _at_work(each)
    ]
    count = 0
    while count < len(cards):
        count, powers = len(cards), list(powers_of(cards))
        found = []
        if any("draw" in each.own for each in powers) or any(
            "draw" in each.given for each in powers_of(others)
        ):
            found += [item.printed for item in own.deck.known]
        if any(power.recycle or power.take_back for power in powers):
            found += [item.printed for item in own.discard.known]
        if wanted := [power.search for power in powers if power.search]:
            everywhere = [entry.card for entry in table.cards.entries()]
            everywhere += [item.printed for item in _piled(table.position)]
            found += [card for card in everywhere if card.is_combat and any(fits(card, w) for w in wanted)]
        cards += [card for card in found if not any(card is each for each in cards)]
    return cards
