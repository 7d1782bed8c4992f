"""Follow-ups: which power grants one, and when none is allowed."""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.core.names import listed, quoted
from referee.games.karacterz import piles, rules
from referee.games.karacterz.actions import Action, Offer, Use
from referee.games.karacterz.conditions import spent, unfit
from referee.games.karacterz.declaring import (
    basic_action,
    combat_card,
    commit_to,
    find_power,
    named_card,
    use_power,
)
from referee.games.karacterz.items import label
from referee.games.karacterz.schema.board import Play
from referee.games.karacterz.schema.cards import Card, fits
from referee.games.karacterz.schema.powers import TRIGGERS, Power
from referee.games.karacterz.schema.terms import BASIC_ACTIONS
from referee.games.karacterz.state import Fight, Fighter
from referee.games.karacterz.totals import kit
from referee.games.karacterz.wording import one


def broken(fighter: Fighter, power: Power | None) -> str:
    """Why the turn's first action bars this power's follow-up, if it does."""
    first = fighter.actions[0] if fighter.actions else None
    if not first or not first.struck or (power and (power.even_if_blocked or "blocked" in power.when)):
        return ""
    if first.blocked_by:
        return f"{first.title} was blocked"
    return "" if first.dealt else f"{first.title} dealt no damage"


def automatic_offer(fighter: Fighter) -> Offer | None:
    """An attack that has been set off, and needs no play on the board."""
    for offer in fighter.offers:
        if (
            offer.automatic
            and not broken(fighter, offer.power)
            and not spent(fighter, offer.item, offer.power)
        ):
            return offer
    return None


def spells_out(play: Play, offer: Offer) -> bool:
    """Whether a listed play is an offer's attack, by its card's name or as the action that it makes."""
    attack, basic = offer.power.attack, BASIC_ACTIONS.get(play.card or "")
    if basic is None:
        return offer.item.is_named(play) and not offer.power.grants
    return bool(
        attack
        and (basic.form, basic.kind) == (attack.form, "attack")
        and (attack.type is None or basic.choice == attack.type)
    )


def take_offer(fight: Fight, action: Action, offer: Offer) -> None:
    play = action.play
    if play and play.card in BASIC_ACTIONS:
        basic_action(action, play)
    _accept(fight, action, offer)
    use_power(fight, action, Use(offer.item, offer.power, play, action.at), triggered=True)


def _accept(fight: Fight, action: Action, offer: Offer) -> None:
    """Use up an offer, and aim the action at whoever opened it."""
    fighter, name = action.fighter, action.fighter.name
    fighter.offers.remove(offer)
    action.offer = offer
    given = action.play.target if action.play else None
    if given is None and offer.automatic and not offer.power.same_target:
        made_it = (each.play for each in fighter.actions if each.play and each.is_by(offer.item))
        given = next((play.target for play in made_it), None)
    targets = sorted(set(offer.targets))
    if given and targets and offer.power.same_target and given not in targets:
        message = f"{name}'s {offer.item.name} grants a follow-up on {listed(targets, 'or')}, not on {given}"
        raise FoulPlay(rules.FOLLOW_UP, name, message)
    if given is None and len(targets) > 1:
        message = f"{name}'s {offer.item.name} can strike {listed(targets, 'or')}. Say which, in its table:"
        raise BoardError(action.at, f"{message}\ntarget = {quoted(targets[0])}")
    action.target = given or next(iter(targets), "")


def follow_up(fight: Fight, action: Action, play: Play) -> None:
    fighter, name = action.fighter, action.fighter.name
    card = named_card(fight, fighter, play, action.at)
    offers = [offer for offer in fighter.offers if spells_out(play, offer) or _grants(offer, card)]
    offers.sort(
        key=lambda o: (bool(broken(fighter, o.power) or spent(fighter, o.item, o.power)), o.item.name)
    )
    if offers:
        offer = offers[0]
        _require_unbroken(fighter, offer.power, play)
        if card is None or not card.is_combat:
            take_offer(fight, action, offer)
            return
        _accept(fight, action, offer)
        combat_card(action, piles.take_from_hand(fight, fighter, play, action.at))
        if not TRIGGERS.isdisjoint(offer.power.when):
            commit_to(fight, action, Use(offer.item, offer.power, play, action.at), triggered=True)
        action.title += f" by {offer.item.name}"
    elif card and not card.is_combat:
        if not any(power.even_if_blocked for power in card.all_powers):
            _require_unbroken(fighter, None, play)
        use = find_power(fight, fighter, play, action.at, ("follow-up",))
        _require_unbroken(fighter, use.power, play)
        use_power(fight, action, use)
    else:
        _require_unbroken(fighter, None, play)
        message = f"nothing grants {name} a follow-up with {label(play)}"
        raise FoulPlay(rules.FOLLOW_UP, name, message + _why_not_granted(fight, fighter))


def _why_not_granted(fight: Fight, fighter: Fighter) -> str:
    first = fighter.actions[0]
    if first.card and first.is_repeat and first.play is None:
        return f": {first.card.name} repeats as this turn's action, so any other play follows it"
    for item, power, _, _ in fighter.offers:
        if power.grants:
            return f": {item.name} grants only {one(power.grants)}"
    for item, power in kit(fighter).triggered:
        if power.grants and first.struck and (reason := unfit(fight, power.condition, first)):
            return f": {item.name} does not, since {reason}"
    return ""


def _grants(offer: Offer, card: Card | None) -> bool:
    return bool(
        offer.power.grants and card and card.is_combat and fits(card, offer.power.grants) is not False
    )


def _require_unbroken(fighter: Fighter, power: Power | None, play: Play) -> None:
    if reason := broken(fighter, power):
        message = f"{fighter.name} cannot follow up with {label(play)}: {reason}"
        raise FoulPlay(rules.COMBO_BROKEN, fighter.name, message)
