"""What a search may pass over. Each test reads the cards, and takes no risk with a key that is new to it.

So a user's card, or a new kind of power, can make a search slower, but never wrong.
"""

from collections.abc import Iterable, Iterator

from referee.games.karacterz.engine.position import Position
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.schema.powers import EFFECTS, PLAYED, TRIGGERS, Power

MOVING = {"draw", "recycle", "take_back", "search"}
_FAMILIAR = MOVING | {
    *("when", "condition", "cost", "discards", "optional", "limit", "from_wild", "lasts", "per", "inferred"),
    *("gain", "gain_chosen", "convert", "heal", "damage", "blocks", "attack", "grants", "same_target"),
    *("even_if_blocked", "repeats", "first_strike", "enhance", "unblockable", "ignores_defend", "unhalved"),
    *("larger_bonus", "recycles_itself", "unknown_terms", "draw_and_play"),
    *("hits_all", "strikes", "multiplies", "ignores", "takes"),
}
_FAMILIAR_PARTS = {
    "condition": {
        *("at_least", "using", "weapons", "attack", "form", "this_card", "both_attack", "after_block"),
        *("acted", "revealed_weapon", "every"),
    },
    "per": {"cards", "stat", "every"},
    "attack": {"form", "type", "adds_full", "still_counts"},
    "limit": {"turn", "round"},
}
_UNPROVOKED = {"always", "automatic", "activate", "action", "follow-up", "with"}
_FAMILIAR_MOMENTS = _UNPROVOKED | {"hit", "blocked", "stopped", "attacked", "half block"}


def cards_in(position: Position) -> list[Card]:
    """Every card that is known to be anywhere."""
    items = []
    for each in position.players.values():
        items += [*each.build.equipped, *each.build.wild, *each.hand.known, *each.deck.known]
        items += [effect.item for effect in each.effects if effect.item]
    return [item.printed for item in items]


def moves_cards(cards: Iterable[Card]) -> bool:
    """Whether it may matter which card has been discarded, and when."""
    return any(not is_familiar(power) or power.model_fields_set & MOVING for power in _powers(cards))


def rewards_defence(cards: Iterable[Card]) -> bool:
    """Whether to block, or to hold back an attack, may lead to more damage to someone who does nothing."""
    for power in _powers(cards):
        asks = power.condition
        read = [*((asks and asks.at_least) or ()), (power.per and power.per.stat) or ""]
        reads_defence = (asks and asks.after_block) or any("defend" in each for each in read)
        sets_off = {"hit", "half block"}.intersection(power.when) and not power.grants
        provokes = "attacked" in power.when and (power.has_lasting_effect or power.attack)
        if reads_defence or sets_off or provokes or not is_familiar(power):
            return True
    return False


def only_hastens(card: Card) -> bool:
    """Whether adding its power gives one attack First Strike, and does nothing else."""
    return all(
        is_familiar(power)
        and power.model_fields_set & EFFECTS == {"first_strike"}
        and not (power.lasts or power.cost)
        for power in _powers([card])
    )


def are_familiar(cards: Iterable[Card]) -> bool:
    """Whether every power is of a kind that, but for a penalty, gives no less with more cards and bonuses."""
    return all(map(is_familiar, _powers(cards)))


def profit_by_answers(cards: Iterable[Card]) -> bool:
    """Whether being blocked or attacked sets a power off, so that to strike first may be to deal less."""
    return any({"blocked", "attacked"}.intersection(power.when) for power in _powers(cards))


def sways_answers(card: Card, even_fixed: bool = True) -> bool:
    """Whether it changes, by itself, which attacks are blocked. A fixed power does so for every fighter."""
    return any(
        (power.first_strike or power.unblockable or power.blocks)
        and not PLAYED.issuperset(power.when)
        and (even_fixed or _may_not_work(power))
        for power in _powers([card])
    )


def _may_not_work(power: Power) -> bool:
    asks = power.condition and power.condition.model_fields_set != {"attack"}
    return bool(asks or TRIGGERS.intersection(power.when))


def have_penalties(cards: Iterable[Card], even_fixed: bool = True) -> bool:
    """Whether a power takes a bonus away. A fixed penalty is the same for every fighter."""
    return any(
        min([power.gain_chosen, *(power.gain or {}).values()]) < 0
        and (even_fixed or bool(power.condition or power.per or not _UNPROVOKED.issuperset(power.when)))
        for power in _powers(cards)
    )


def _powers(cards: Iterable[Card]) -> Iterator[Power]:
    for card in cards:
        for form in (card, *(card.options or {}).values()):
            yield from form.all_powers


def is_familiar(power: Power, besides: Iterable[str] = ()) -> bool:
    keys = power.model_fields_set & Power.model_fields.keys()
    parts = ((getattr(power, key), known) for key, known in _FAMILIAR_PARTS.items())
    has_new_part = any(part and not part.model_fields_set <= known for part, known in parts)
    if power.per and power.per.stat not in (None, *STATS):
        return False
    if power.condition and not all(getattr(power.condition, key) for key in power.condition.model_fields_set):
        return False  # It asks for the lack of something.
    if power.attack and "always" in power.when:
        return False  # A block or a boost may deal damage.
    return (
        keys.difference(besides) <= _FAMILIAR
        and _FAMILIAR_MOMENTS.issuperset(power.when)
        and not has_new_part
    )
