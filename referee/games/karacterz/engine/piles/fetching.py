"""Powers that fetch a card: recycling, taking back and searching."""

from collections.abc import Iterable

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Missing
from referee.core.names import listed, unknown
from referee.core.rules import Rule
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Use
from referee.games.karacterz.engine.piles import hands
from referee.games.karacterz.engine.piles.cards import Item, Name, item_of
from referee.games.karacterz.engine.piles.unnamed import (
    question,
    require_named,
    require_named_discards,
    require_whole_pile,
    stand_in,
)
from referee.games.karacterz.engine.position import Fetched, Player, Table
from referee.games.karacterz.schema.cards import fits
from referee.games.karacterz.schema.descriptions import filter_text, one
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.schema.parts import Filter


def _claim(table: Table, taker: Player, owner: Player, place: str, item: Item) -> None:
    if place == "deck":
        owner.deck = owner.deck.without(item)
    else:
        owner.discard = owner.discard.without(item)
    table.position.turn.taken += ((taker.name, owner.name, item),)


def _taken_from(table: Table, owner: Player) -> list[Item]:
    return [item for _, whose, item in table.position.turn.taken if whose == owner.name]


def _lost_to(table: Table, taker: Player, owner: Player, name: str) -> str:
    """Who took the named card from the same player in this turn, if anyone did."""
    for rival, whose, item in table.position.turn.taken:
        if whose == owner.name and rival != taker.name and item.is_called(name):
            if rival not in table.position.turn.priority:
                both = sorted((rival, taker.name))
                message = f"{listed(both)} both want {item.name}. Say who gets it"
                raise Missing((*table.at, "priority"), message, "choice", both)
            return rival
    return ""


def recycle(table: Table, player: Player, use: Use, wanted: Filter) -> str:
    name, item = player.name, use.item
    if empty := table.position.turn.empty_deck:
        raise FoulPlay(
            rules.RECYCLE, name, f"{name}'s {item.name} cannot recycle: {empty}'s Combat Deck is empty"
        )
    _note_unseen_decks(table)
    if not item.card.is_combat:
        if player.recycled:
            raise FoulPlay(rules.RECYCLE, name, f"{name} has recycled by an equipped card this round already")
        player.recycled = True
    typed = use.play.choose if use.play and not item.option else None
    typed = typed or _only_candidate(table, player, use, wanted)
    if typed is None:
        return f"recycles {one(wanted)}"
    require_whole_pile(player)
    if card := player.discard.find(lambda each: each.is_called(typed)):
        _claim(table, player, player, "discard", card)
    elif rival := _lost_to(table, player, player, typed):
        return f"recycles nothing: {rival} got {typed}"
    else:
        card = _unseen_discard(table, player, use, typed)
    _require_fit(table, player, card, wanted, rules.RECYCLE, f"{item.name} cannot recycle")
    _put_under_deck(player, card)
    return f"recycles {card.name} to the bottom of the deck"


def _put_under_deck(player: Player, item: Item | None) -> None:
    if player.deck.counted:
        player.deck = player.deck.at_bottom(item)


def _only_candidate(table: Table, player: Player, use: Use, wanted: Filter) -> str | None:
    """The one card that a recycle can mean. Where there may be several, one is recycled unnamed."""

    def fitting(items: Iterable[Item]) -> list[str]:
        return sorted(i.name for i in items if i.card.is_combat and fits(i.card, wanted) is not False)

    name, tracked = player.name, player.discard.counted
    left, contested = fitting(player.discard.known), fitting(_taken_from(table, player))
    names = tuple(dict.fromkeys(left + contested))
    if len(names) == 1 and tracked and not (player.hand.gone or player.fetched):
        return names[0]
    fetched = Fetched((*use.at, "choose"), use.item.name, "recycles", names if tracked else ())
    if not tracked:
        table.ledger.unchecked(rules.RECYCLE, *player.at, "discard")
        player.discard = hands.UNTRACKED
    elif contested:
        raise question(fetched)
    elif len(left) <= len(player.fetched):
        require_named_discards(player)
        if left:
            require_whole_pile(player)
        raise FoulPlay(rules.RECYCLE, name, f"{name} has discarded no {filter_text(wanted)} to recycle")
    if tracked or player.deck.counted:
        _put_under_deck(player, stand_in(player, fetched))
    return None


def _unseen_discard(table: Table, player: Player, use: Use, typed: str) -> Item:
    entry = table.cards.find(typed)
    if entry is None:
        raise BoardError((*use.at, "choose"), unknown("card", typed, table.cards))
    require_named_discards(player)
    if player.discard.counted:
        raise FoulPlay(rules.RECYCLE, player.name, f"{entry.key} is not in {player.name}'s discard pile")
    table.ledger.unchecked(rules.RECYCLE, *player.at, "discard")
    return Item(entry.card, Name(entry.key), use.at)


def recycle_itself(table: Table, player: Player, use: Use, step: Step) -> None:
    item, what, empty = use.item, f"{use.item.name}'s recycling", table.position.turn.empty_deck
    if use.power.unknown_terms:
        if player.deck.cards and not empty:
            step.skip(what, "its terms are not known, so it is discarded", rule=rules.RECYCLE)
            table.ledger.unchecked(rules.RECYCLE, "cards", item.name, lacks="the card's own terms")
    elif empty:
        step.skip(what, f"{empty}'s Combat Deck is empty", rule=rules.RECYCLE)
    elif item in player.on_table:
        _note_unseen_decks(table)
        player.on_table = tuple(each for each in player.on_table if each is not item)
        _put_under_deck(player, item.unchosen())
        step.note("goes to the bottom of the deck", bool(use.power.inferred))


def _note_unseen_decks(table: Table) -> None:
    for each in table.position.playing():
        if not each.deck.counted:
            table.ledger.unchecked(rules.RECYCLE, *each.at, "deck")


def _require_fit(table: Table, player: Player, item: Item, wanted: Filter, rule: Rule, cannot: str) -> None:
    fit = fits(item.card, wanted)
    if fit is None:
        table.ledger.unchecked(rule, "cards", item.name, "deck")
    elif not fit:
        message = f"{player.name}'s {cannot} {item.name}: it is no {filter_text(wanted)}"
        raise FoulPlay(rule, player.name, message)


def take_back(table: Table, player: Player, use: Use, wanted: Filter) -> str:
    """Return the latest discarded card that fits to the hand."""
    require_named_discards(player)
    require_whole_pile(player)
    gone = [item for item in _taken_from(table, player) if fits(item.card, wanted)]
    rival = _lost_to(table, player, player, gone[0].name) if gone else ""
    card = player.discard.find(lambda item: fits(item.card, wanted) is not False)
    if card and fits(card.card, wanted) is None:
        message = f"it is not known which deck {card.name} is from"
        raise Missing(("cards", card.name, "deck"), message, "choice", (*STATS, "support"))
    if card:
        _claim(table, player, player, "discard", card)
    elif rival:
        return f"takes nothing back: {rival} got {gone[0].name}"
    elif player.discard.counted:
        raise FoulPlay(rules.POWER, player.name, f"{player.name} has discarded no {filter_text(wanted)}")
    else:
        table.ledger.unchecked(rules.POWER, *player.at, "discard")
        if not (use.play and use.play.draws):
            fetched = Fetched((*use.at, "draws"), use.item.name, "takes back")
            hands.add(player, [stand_in(player, fetched) if player.hand.counted else None])
            return f"takes back the latest {filter_text(wanted)}"
        card = _named_draw(table, use, "takes back")
        _require_fit(table, player, card, wanted, rules.POWER, f"{use.item.name} cannot take back")
    hands.add(player, [card])
    return f"takes {card.name} back into hand"


def _named_draw(table: Table, use: Use, verb: str) -> Item:
    key = (*use.at, "draws")
    named = use.play.draws or () if use.play else ()
    if len(named) != 1:
        raise question(Fetched(key, use.item.name, verb))
    return item_of(table.cards, named[0], key)


def draw_to_play(table: Table, player: Player, use: Use, wanted: Filter) -> Item:
    card = _named_draw(table, use, "draws")
    _require_fit(table, player, card, wanted, rules.POWER, f"{use.item.name} cannot draw")
    _require_from(player, use, card, rules.POWER)
    return card


def _require_from(player: Player, use: Use, item: Item, rule: Rule) -> None:
    place = use.play.place if use.play else None
    if place and item.card.deck and place not in item.card.deck:
        raise FoulPlay(rule, player.name, f"{item.name} is not in the {place.title()} deck")


def search(table: Table, player: Player, use: Use, wanted: Filter) -> Item | None:
    """The card that a search finds, if it finds one."""
    assert use.play
    name, place = player.name, use.play.place
    owner = table.position.players[use.play.owner or name]
    if use.play.owner and place not in ("deck", "discard"):
        message = f"say which of {owner.name}'s piles is searched"
        raise Missing((*use.at, "from"), message, "choice", ("discard", "deck"))
    owner.shuffled |= place == "deck" and owner.deck.counted
    if use.play.draws == ():
        return None
    card = _named_draw(table, use, "finds, if it finds any")
    _require_fit(table, player, card, wanted, rules.SEARCH, f"{use.item.name} cannot find")
    if place != "deck" and place != "discard":
        _require_from(player, use, card, rules.SEARCH)
        return card
    pile = owner.deck if place == "deck" else owner.discard
    if place == "discard":
        require_whole_pile(owner)
    if found := pile.find(lambda item: item.is_named(card.named)):
        _claim(table, player, owner, place, found)
        return found
    if _lost_to(table, player, owner, card.name):
        return None
    if pile.has_unknown:
        table.ledger.unchecked(
            rules.SEARCH, *owner.at, place, lacks="the cards' names" if pile.counted else ""
        )
        if place == "deck":
            owner.deck = owner.deck.without(None)
        return card
    require_named(owner, pile.cards)
    require_named_discards(owner)
    where = "deck" if place == "deck" else "discard pile"
    raise FoulPlay(rules.SEARCH, name, f"{card.name} is not in {owner.name}'s {where}")
