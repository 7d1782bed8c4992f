"""Cards that leave a hand, and cards drawn into it."""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.core.names import listed, plural, quoted
from referee.core.rules import Rule
from referee.games.karacterz import rules
from referee.games.karacterz.items import item_of, items_of, label, missing_figures
from referee.games.karacterz.schema.board import Copy, Named
from referee.games.karacterz.schema.cards import fits
from referee.games.karacterz.schema.powers import Filter
from referee.games.karacterz.state import Fight, Fighter, Item
from referee.games.karacterz.unnamed import UNNAMED, require_named
from referee.games.karacterz.wording import filter_text


def take_from_hand(fight: Fight, fighter: Fighter, wanted: Copy, at: Key) -> Item:
    item = next((each for each in fighter.hand or () if each.is_named(wanted)), None)
    if item and fighter.hand:
        fighter.hand.remove(item)
        _settle(fighter)
        return item
    carried = next((i for i in fighter.equipped if i.card.is_combat and i.is_named(wanted)), None)
    if carried and fight.readings[rules.CARRIED_COMBAT_CARDS] == "as-from-hand":
        return fighter.remove(carried)[0]
    if fighter.hand is not None:
        require_named(fighter, fighter.hand)
        holds = listed(each.name for each in fighter.hand[:8]) or "nothing"
        raise FoulPlay(rules.HAND, fighter.name, f"{label(wanted)} is not in {fighter.name}'s hand ({holds})")
    fight.ledger.unchecked(rules.HAND, *fighter.at, "hand")
    return item_of(fight, wanted, at)


def _settle(fighter: Fighter) -> None:
    """Once the unnamed discards are all that is left of a hand, they are known."""
    if fighter.hand and fighter.unnamed_discards == len(fighter.hand):
        fighter.discard += fighter.hand
        fighter.hand, fighter.unnamed_discards = [], 0


def pay_card(
    fight: Fight, fighter: Fighter, named: Named | None, wanted: Filter | None, rule: Rule, what: str, at: Key
) -> str:
    """Discard a combat card from hand as a cost. Returns its name, as far as that is known."""
    name, hand = fighter.name, fighter.hand
    if named:
        item = take_from_hand(fight, fighter, named, (*at, "discard"))
    elif hand is None:
        fight.ledger.unchecked(rule, *fighter.at, "hand")
        if not fighter.discard_tracked:
            fighter.discard.clear()
        fighter.discard_tracked = False
        return UNNAMED
    else:
        require_named(fighter, hand if wanted else ())
        payers = [item for item in hand if wanted is None or fits(item.card, wanted) is not False]
        if not payers:
            raise FoulPlay(rule, name, f"{name} has no {filter_text(wanted)} in hand to discard for {what}")
        if any(item.card is not payers[0].card for item in payers):
            if len(payers) < len(hand) or (wanted and not all(fits(item.card, wanted) for item in hand)):
                raise BoardError(at, f"say which card pays for {what}:\ndiscard = {quoted(payers[0].name)}")
            fighter.unnamed_discards += 1
            _settle(fighter)
            return UNNAMED
        hand.remove(item := payers[0])
        _settle(fighter)
    fit = item.card.is_combat and (wanted is None or fits(item.card, wanted))
    if fit is None:
        raise missing_figures(item, (*at, "discard"))
    if not fit:
        raise FoulPlay(
            rule, name, f"{name}'s {item.name} cannot pay for {what}: it is no {filter_text(wanted)}"
        )
    fighter.on_table.append(item)
    return item.name


def draw(fight: Fight, fighter: Fighter, count: int, named: list[Copy] | None, at: Key, how: str) -> str:
    """Draw from the Combat Deck. `named` says which cards where the deck does not, and `how` is its TOML."""
    name, deck = fighter.name, fighter.deck
    drawn = None if named is None else items_of(fight, named, at)
    if deck is not None:
        count = min(count, len(deck))
        hidden = fighter.shuffled and count < len(deck) and any(i.card is not deck[0].card for i in deck)
        if hidden and drawn is None:
            raise BoardError(at[:-1], f"{name}'s deck was shuffled, so say what is drawn:\n{how} = [...]")
        reach = deck[:] if hidden else deck[:count]
        found = []
        for each in drawn or ():
            item = next((i for i in reach if i.is_named(each.entry)), None)
            if item is None:
                require_named(fighter, reach)
                raise FoulPlay(
                    rules.ROUND, name, f"{name} cannot draw {each.name}: the deck does not offer it"
                )
            reach.remove(item)
            found.append(item)
        drawn = reach if drawn is None else found
        fighter.deck = [item for item in deck if item not in drawn]
    if drawn is None:
        if fighter.unnamed_discards:
            fighter.discard, fighter.discard_tracked = [], False
        fighter.hand, fighter.unnamed_discards = None, 0
        return ""
    if len(drawn) > count or (deck is not None and len(drawn) < count):
        raise FoulPlay(rules.ROUND, name, f"{name} draws {plural(len(drawn), 'card')}, not {count}")
    if stray := next((item for item in drawn if not item.card.is_combat), None):
        raise FoulPlay(rules.EQUIPPING, name, f"{name} cannot draw {stray.name}: it is no combat card")
    if fighter.hand is not None:
        fighter.hand += drawn
    return listed(item.name for item in drawn) or "nothing: the deck is empty"
