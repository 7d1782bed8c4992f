"""Cards that leave a hand, and cards drawn into it. A hand may be named, only counted, or not tracked."""

from collections.abc import Sequence

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.piles import Pile
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import listed, plural
from referee.core.rules import Rule
from referee.games.karacterz import rules
from referee.games.karacterz.engine.piles.cards import Item, Name, item_of, missing_figures
from referee.games.karacterz.engine.piles.unnamed import SOME_CARD, require_named
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.schema.cards import fits
from referee.games.karacterz.schema.descriptions import filter_text
from referee.games.karacterz.schema.keywords import UNNAMED
from referee.games.karacterz.schema.parts import Filter

UNTRACKED: Pile[Item] = Pile((), counted=False)


def take(table: Table, player: Player, wanted: Name, at: Key) -> Item:
    """The named combat card, out of the hand or from under the card that carries it."""
    hand = player.hand
    for item in hand.cards:
        if item and item.is_named(wanted):
            _remove(player, item)
            return item
    for item in _carried(player) if player.build.carrier else ():
        if item.is_named(wanted) and table.readings[rules.CARRIED_COMBAT_CARDS] == "as-from-hand":
            player.build = player.build.without(item)
            return item
    if not hand.counted:
        item = item_of(table.cards, wanted, at)
        _leaves_untracked_hand(table, player, rules.HAND, item)
        return item
    if None in hand.cards:
        _remove(player, None)
    else:
        require_named(player, hand.cards)
        holds = listed(each.name for each in hand.known[:8]) or "nothing"
        raise FoulPlay(rules.HAND, player.name, f"{wanted} is not in {player.name}'s hand ({holds})")
    return item_of(table.cards, wanted, at)


def _carried(player: Player) -> list[Item]:
    return [item for item in player.build.carrier if item.card.is_combat and item in player.build.equipped]


def _remove(player: Player, item: Item | None) -> None:
    cards, _, gone = player.hand
    index = cards.index(item)
    _keep(player, cards[:index] + cards[index + 1 :], gone)


def _keep(player: Player, cards: tuple[Item | None, ...], gone: int) -> None:
    """Once the cards that left unnamed are all that is listed, they are known."""
    if gone and gone == len(cards):
        player.discard = UNTRACKED if None in cards else player.discard.on_top(*reversed(cards))
        cards, gone = (), 0
    player.hand = Pile(cards, True, gone)


def _leaves_untracked_hand(table: Table, player: Player, rule: Rule, item: Item | None = None) -> None:
    if player.hand_at_most == 0:
        if (item and _asks_of_round(item)) or any(map(_feels_a_new_round, table.position.playing())):
            message = f"{player.name} was exhausted, so another card from hand needs a new round"
            raise Missing((*table.at, "new_round"), message, "choice", [True])
        table.ledger.unchecked(rules.ROUND, "players", player.name, "hand")
    if player.hand_at_most:
        player.hand_at_most -= 1
    table.ledger.unchecked(rule, "players", player.name, "hand")


def _feels_a_new_round(player: Player) -> bool:
    """Where a round's end would change nothing, a board that tracks no hands need not say when it came."""
    if player.hand.counted or player.early_half or player.recycled:
        return True
    if not all(item.card.all_powers[index].is_once_a_game for item, index in player.round_uses):
        return True
    if player.build.automatic or any(effect.lasts == "round" for effect in player.effects):
        return True
    return any(map(_asks_of_round, player.build.in_use))


def _asks_of_round(item: Item) -> bool:
    conditions = (power.condition for power in item.card.all_powers)
    return any(each and (each.every > 1 or each.acted is not None) for each in conditions)


def pay(
    table: Table, player: Player, named: Name | None, wanted: Filter | None, rule: Rule, what: str, key: Key
) -> str:
    """Discard a combat card from hand, which `key` names or could. Returns its name, if that is known."""
    if named and named.card != UNNAMED:
        item = take(table, player, named, key)
    elif only := _take_unnamed(table, player, wanted, rule, what, key):
        item = only
    else:
        return SOME_CARD
    fit = item.card.is_combat and (wanted is None or fits(item.card, wanted))
    if fit is None:
        raise missing_figures(item, key)
    if not fit:
        message = f"{player.name}'s {item.name} cannot pay for {what}: it is no {filter_text(wanted)}"
        raise FoulPlay(rule, player.name, message)
    player.on_table += (item,)
    return item.name


def _take_unnamed(
    table: Table, player: Player, wanted: Filter | None, rule: Rule, what: str, key: Key
) -> Item | None:
    """Returns the card where only one could have been meant."""
    name, hand = player.name, player.hand
    if not hand.counted:
        _leaves_untracked_hand(table, player, rule)
        player.discard = UNTRACKED
        return None
    payers = hand.cards
    if wanted:
        require_named(player, payers)
        payers = tuple(item for item in payers if item is None or fits(item.card, wanted) is not False)
        if None in payers:
            table.ledger.unchecked(rule, *player.at, "hand", lacks="the cards' names")
    if not payers:
        carried = {item.name for item in _carried(player) if not wanted or fits(item.card, wanted)}
        if carried and table.readings[rules.CARRIED_COMBAT_CARDS] == "as-from-hand":
            raise Missing(key, f"say which carried card pays for {what}", "card", sorted(carried))
        raise FoulPlay(rule, name, f"{name} has no {filter_text(wanted)} in hand to discard for {what}")
    if _are_alike(payers):
        _remove(player, payers[0])
        if payers[0] is None:
            player.discard = UNTRACKED
        return payers[0]
    if wanted and not all(fits(item.card, wanted) for item in hand.known):
        options = sorted({item.name for item in payers if item})
        raise Missing(key, f"say which card pays for {what}", "card", options)
    player.paid_at = key
    _keep(player, hand.cards, hand.gone + 1)
    return None


def discard(table: Table, player: Player, count: int) -> str:
    """Give up cards from hand for a power, and say what. They need naming only once play depends on it."""
    names, key = [], (*table.at, "discard", player.name)
    for _ in range(count):
        if player.hand.size == 0 or (player.hand.size is None and player.hand_at_most == 0):
            break
        named, player.turn.discards = next(iter(player.turn.discards), None), player.turn.discards[1:]
        names.append(pay(table, player, named, None, rules.HAND, "a discard", key))
    unnamed = names.count(SOME_CARD)
    names = [name for name in names if name != SOME_CARD] + ([plural(unnamed, "card")] if unnamed else [])
    return listed(names) or "nothing: the hand is empty"


def discard_from_deck(table: Table, player: Player, count: int) -> str:
    deck = player.deck
    if not deck.counted:
        table.ledger.unchecked(rules.GAME_END, *player.at, "deck")
        player.discard = UNTRACKED
        return f"{plural(count, 'card')} off the deck"
    cards = deck.cards
    if player.shuffled and count < len(cards) and not _are_alike(cards):
        cards = (None,) * len(cards)  # Nobody can then say which cards are left.
    top, player.deck = cards[:count], Pile(cards[count:])
    if None in top:
        player.discard = UNTRACKED
        return f"{plural(len(top), 'card')} off the deck"
    player.discard = player.discard.on_top(*reversed(top))
    return f"{listed(item.name for item in top if item) or 'nothing'} off the deck"


def _are_alike(cards: Sequence[Item | None]) -> bool:
    first = cards[0] and cards[0].card
    return all((item and item.card) is first for item in cards)


def require_exhaustion(table: Table, player: Player) -> None:
    """A Half action is for the exhausted, but for one in a round."""
    name, hand = player.name, player.hand
    if not hand.counted:
        table.ledger.unchecked(rules.EXHAUSTION, "players", name, "hand")
        if player.early_half or table.readings.peek(rules.EARLY_HALF_ACTION) == "never":
            player.hand_at_most = 0
        player.early_half = True
    elif hand.cards:
        if player.early_half or table.readings[rules.EARLY_HALF_ACTION] == "never":
            again = " again this round" if player.early_half else ""
            message = f"{name} still holds a combat card, so cannot take a Half action{again}"
            raise FoulPlay(rules.EXHAUSTION, name, message)
        player.early_half = True


def add(player: Player, cards: Sequence[Item | None]) -> None:
    if player.hand.counted:
        player.hand = player.hand.at_bottom(*cards)
    elif cards:
        _untracked_grows(player, len(cards))


def _untracked_grows(player: Player, count: int) -> None:
    if player.hand.counted:
        player.hand, player.hand_at_most = UNTRACKED, player.hand.size
    else:  # An earlier Half action may have been for want of cards.
        player.early_half = False
    if player.hand_at_most is not None:
        player.hand_at_most += count


def draw(table: Table, player: Player, count: int, named: Sequence[Name] | None, key: Key | None) -> str:
    """Draw from the Combat Deck, and say what. `key` names the cards, or could, where the deck does not."""
    name = player.name
    drawn = None
    if named is not None:
        drawn = [None if each.card == UNNAMED else item_of(table.cards, each, key or ()) for each in named]
    if player.deck.counted:
        count = min(count, len(player.deck.cards))
        drawn = _off_the_deck(player, count, drawn, key)
    if drawn is None:
        if player.hand.gone:
            player.discard = UNTRACKED
        _untracked_grows(player, count)
        return ""
    if len(drawn) > count or (player.deck.counted and len(drawn) < count):
        raise FoulPlay(rules.ROUND, name, f"{name} draws {plural(len(drawn), 'card')}, not {count}")
    if stray := next((item for item in drawn if item and not item.card.is_combat), None):
        raise FoulPlay(rules.EQUIPPING, name, f"{name} cannot draw {stray.name}: it is no combat card")
    add(player, drawn)
    names = [item.name for item in drawn if item]
    if None in drawn:
        names.append(plural(drawn.count(None), "more card" if names else "card"))
    return listed(names) or "nothing: the deck is empty"


def _off_the_deck(
    player: Player, count: int, named: list[Item | None] | None, key: Key | None
) -> list[Item | None]:
    name, deck = player.name, list(player.deck.cards)
    reach = count
    if player.shuffled and count < len(deck) and not _are_alike(deck):
        if named is None:
            message = f"{name}'s deck was shuffled, so say what is drawn"
            if key is None:
                raise BoardError((*player.at, "shuffled"), message)
            raise Missing(
                key, message, "card", example=[item.name if item else UNNAMED for item in deck[:count]]
            )
        reach = len(deck)
        if None in named:  # Nobody can then say which cards are left.
            deck = [None] * len(deck)
    offered, drawn = deck[:reach], []
    for each in filter(None, named or ()):
        item = next((card for card in offered if card and card.is_named(each.named)), None)
        if item is None and None not in offered:
            require_named(player, offered)
            raise FoulPlay(rules.ROUND, name, f"{name} cannot draw {each.name}: the deck does not offer it")
        offered.remove(item)
        drawn.append(item or each)
    rest = count if named is None else named.count(None)
    player.deck = Pile((*offered[rest:], *deck[reach:]))
    return [*drawn, *offered[:rest], *[None] * (rest - len(offered))]
