"""Powers that fetch a card: recycling, taking back and searching."""

from collections.abc import Iterable

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError
from referee.core.names import inline_toml, listed, quoted, toml_key, unknown
from referee.core.rules import Rule
from referee.games.karacterz import rules
from referee.games.karacterz.actions import Use
from referee.games.karacterz.items import items_of
from referee.games.karacterz.schema.board import Copy
from referee.games.karacterz.schema.cards import fits
from referee.games.karacterz.schema.powers import Filter
from referee.games.karacterz.state import Fight, Fighter, Item
from referee.games.karacterz.unnamed import put_off, require_named, require_named_discards, require_whole_pile
from referee.games.karacterz.wording import filter_text, one


def _claim(fight: Fight, taker: Fighter, owner: Fighter, pile: list[Item], item: Item) -> None:
    pile.remove(item)
    fight.taken.append((taker.name, owner, item))


def _lost_to(fight: Fight, taker: Fighter, owner: Fighter, name: str) -> str:
    """Who took the named card from the same player in this step, if anyone did."""
    for rival, whose, item in fight.taken:
        if whose is owner and rival != taker.name and item.is_called(name):
            if rival not in fight.priority:
                both = listed(sorted((rival, taker.name)))
                message = f"{both} both want {item.name}. Say who gets it, in this turn:"
                raise BoardError(fight.at, f"{message}\npriority = {quoted(min(rival, taker.name))}")
            return rival
    return ""


def recycle(fight: Fight, fighter: Fighter, use: Use, wanted: Filter) -> str:
    name, item = fighter.name, use.item
    if fight.empty_decks:
        empty = f"{fight.empty_decks[0]}'s Combat Deck is empty"
        raise FoulPlay(rules.RECYCLE, name, f"{name}'s {item.name} cannot recycle: {empty}")
    _note_unseen_decks(fight)
    if not item.card.is_combat:
        if fighter.recycled:
            raise FoulPlay(rules.RECYCLE, name, f"{name} has recycled by an equipped card this round already")
        fighter.recycled = True
    card = _to_recycle(fight, fighter, use, wanted)
    if isinstance(card, str):
        return card
    _require_fit(fight, fighter, card, wanted, rules.RECYCLE, f"{item.name} cannot recycle")
    if fighter.deck is not None:
        fighter.deck.append(card)
    return f"recycles {card.name} to the bottom of the deck"


def recycle_itself(fight: Fight, fighter: Fighter, use: Use, step: Step) -> None:
    item, what = use.item, f"{use.item.name}'s recycling"
    if use.power.unknown_terms:
        if fighter.deck and not fight.empty_decks:
            step.skip(what, "its terms are not known, so it is discarded", rule=rules.RECYCLE)
            fight.ledger.unchecked(rules.RECYCLE, "cards", item.name, lacks="the card's own terms")
    elif fight.empty_decks:
        step.skip(what, f"{fight.empty_decks[0]}'s Combat Deck is empty", rule=rules.RECYCLE)
    elif item in fighter.on_table:
        _note_unseen_decks(fight)
        fighter.on_table.remove(item)
        if fighter.deck is not None:
            fighter.deck.append(item.unchosen())
        step.note("goes to the bottom of the deck", bool(use.power.inferred))


def _note_unseen_decks(fight: Fight) -> None:
    for each in fight.active:
        if each.deck is None:
            fight.ledger.unchecked(rules.RECYCLE, *each.at, "deck")


def _candidates(fight: Fight, fighter: Fighter, wanted: Filter) -> tuple[list[str], list[str]]:
    """The fitting cards in the discard pile, and those that were taken from the player in this step."""

    def fitting(items: Iterable[Item]) -> list[str]:
        return sorted(i.name for i in items if i.card.is_combat and fits(i.card, wanted) is not False)

    return fitting(fighter.discard), fitting(item for _, owner, item in fight.taken if owner is fighter)


def _recycle_unnamed(
    fight: Fight, fighter: Fighter, use: Use, wanted: Filter, left: list[str], contested: list[str]
) -> None:
    name = fighter.name
    example = inline_toml({"card": use.item.name, "choose": next(iter(left + contested), "...")})
    question = BoardError(use.at, f"say which card {use.item.name} recycles:\n{example}")
    if not fighter.discard_tracked:
        fight.ledger.unchecked(rules.RECYCLE, *fighter.at, "discard")
        fighter.discard.clear()
    elif contested:
        raise question
    elif len(left) <= len(fighter.questions):
        require_named_discards(fighter)
        if left:
            require_whole_pile(fighter)
        raise FoulPlay(rules.RECYCLE, name, f"{name} has discarded no {filter_text(wanted)} to recycle")
    if fighter.deck is not None:
        fighter.deck.append(put_off(fighter, question))
    elif fighter.discard_tracked:
        put_off(fighter, question)


def _to_recycle(fight: Fight, fighter: Fighter, use: Use, wanted: Filter) -> Item | str:
    """The card, taken from the discard pile, or else a note on why none is named."""
    name, typed = fighter.name, use.play.choose if use.play and not use.item.option else None
    if typed is None:
        left, contested = _candidates(fight, fighter, wanted)
        names = {*left, *contested}
        if len(names) != 1 or not fighter.discard_tracked or fighter.unnamed_discards or fighter.questions:
            _recycle_unnamed(fight, fighter, use, wanted, left, contested)
            return f"recycles {one(wanted)}"
        (typed,) = names
    require_whole_pile(fighter)
    if card := next((item for item in reversed(fighter.discard) if item.is_called(typed)), None):
        _claim(fight, fighter, fighter, fighter.discard, card)
        return card
    if rival := _lost_to(fight, fighter, fighter, typed):
        return f"recycles nothing: {rival} got {typed}"
    entry = fight.cards.find(typed)
    if entry is None:
        raise BoardError((*use.at, "choose"), unknown("card", typed, fight.cards))
    require_named_discards(fighter)
    if fighter.discard_tracked:
        raise FoulPlay(rules.RECYCLE, name, f"{entry.key} is not in {name}'s discard pile")
    fight.ledger.unchecked(rules.RECYCLE, *fighter.at, "discard")
    return Item(entry.card, Copy.model_construct(card=entry.key), use.at)


def _require_fit(fight: Fight, fighter: Fighter, item: Item, wanted: Filter, rule: Rule, cannot: str) -> None:
    fit = fits(item.card, wanted)
    if fit is None:
        fight.ledger.unchecked(rule, "cards", item.name, "deck")
    elif not fit:
        message = f"{fighter.name}'s {cannot} {item.name}: it is no {filter_text(wanted)}"
        raise FoulPlay(rule, fighter.name, message)


def take_back(fight: Fight, fighter: Fighter, use: Use, wanted: Filter) -> str:
    """Return the latest discarded card that fits to the hand."""
    require_named_discards(fighter)
    require_whole_pile(fighter)
    gone = [item for _, owner, item in fight.taken if owner is fighter and fits(item.card, wanted)]
    rival = _lost_to(fight, fighter, fighter, gone[0].name) if gone else ""
    card = next((item for item in reversed(fighter.discard) if fits(item.card, wanted) is not False), None)
    if card and fits(card.card, wanted) is None:
        where = toml_key("cards", card.name)
        raise BoardError(
            use.at, f'it is not known which deck {card.name} is from. Add to [{where}]:\ndeck = "..."'
        )
    if card:
        _claim(fight, fighter, fighter, fighter.discard, card)
    elif rival:
        return f"takes nothing back: {rival} got {gone[0].name}"
    elif fighter.discard_tracked:
        raise FoulPlay(rules.POWER, fighter.name, f"{fighter.name} has discarded no {filter_text(wanted)}")
    else:
        fight.ledger.unchecked(rules.POWER, *fighter.at, "discard")
        if not (use.play and use.play.draws):
            if fighter.hand is not None:
                fighter.hand.append(put_off(fighter, _which_card(use, "takes back")))
            return f"takes back the latest {filter_text(wanted)}"
        card = _named_draw(fight, use, "takes back")
        _require_fit(fight, fighter, card, wanted, rules.POWER, f"{use.item.name} cannot take back")
    if fighter.hand is not None:
        fighter.hand.append(card)
    return f"takes {card.name} back into hand"


def _which_card(use: Use, verb: str) -> BoardError:
    example = inline_toml({"card": use.item.name, "draws": "..."})
    return BoardError(use.at, f"say which one card {use.item.name} {verb}:\n{example}")


def _named_draw(fight: Fight, use: Use, verb: str) -> Item:
    named = items_of(fight, use.play.draws or (), (*use.at, "draws")) if use.play else []
    if len(named) != 1:
        raise _which_card(use, verb)
    return named[0]


def draw_to_play(fight: Fight, fighter: Fighter, use: Use, wanted: Filter) -> Item:
    card = _named_draw(fight, use, "draws")
    _require_fit(fight, fighter, card, wanted, rules.POWER, f"{use.item.name} cannot draw")
    _require_from(fighter, use, card, rules.POWER)
    return card


def _require_from(fighter: Fighter, use: Use, item: Item, rule: Rule) -> None:
    place = use.play.place if use.play else None
    if place and item.card.deck and place not in item.card.deck:
        raise FoulPlay(rule, fighter.name, f"{item.name} is not in the {place.title()} deck")


def search(fight: Fight, fighter: Fighter, use: Use, wanted: Filter) -> Item | None:
    """The card that a search finds, if it finds one."""
    assert use.play
    name, place, owner = fighter.name, use.play.place, fight.fighters[use.play.owner or fighter.name]
    if use.play.owner and place not in ("deck", "discard"):
        raise BoardError(
            use.at, f'say which of {owner.name}\'s piles is searched:\nfrom = "discard"  # or "deck"'
        )
    owner.shuffled |= place == "deck" and owner.deck is not None
    if use.play.draws == []:
        return None
    card = _named_draw(fight, use, "finds ([] for none)")
    _require_fit(fight, fighter, card, wanted, rules.SEARCH, f"{use.item.name} cannot find")
    if place not in ("deck", "discard"):
        _require_from(fighter, use, card, rules.SEARCH)
        return card
    pile = owner.deck if place == "deck" else owner.discard
    if place == "discard":
        require_whole_pile(owner)
    if pile and (found := next((item for item in reversed(pile) if item.is_named(card.entry)), None)):
        _claim(fight, fighter, owner, pile, found)
        return found
    if _lost_to(fight, fighter, owner, card.name):
        return None
    if pile is None or (place == "discard" and not owner.discard_tracked):
        fight.ledger.unchecked(rules.SEARCH, *owner.at, place)
        return card
    require_named(owner, pile)
    require_named_discards(owner)
    raise FoulPlay(
        rules.SEARCH, name, f"{card.name} is not in {owner.name}'s {place}{' pile' * (place != 'deck')}"
    )
