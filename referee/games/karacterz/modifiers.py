"""The powers that shape one attack: First Strike, Enhance and the like."""

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.actions import Action
from referee.games.karacterz.conditions import unfit, unmet
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.schema.terms import bonuses_text
from referee.games.karacterz.state import Fight, Item, Part
from referee.games.karacterz.totals import gained, kit, parts
from referee.games.karacterz.wording import modifier_texts

Modifiers = list[tuple[str, Power]]
"""Powers, by their cards' names."""


def for_one_attack(item: Item, power: Power) -> bool:
    """Whether a power's modifiers belong to the attack that it comes with, and do not last."""
    if power is item.card and item.card.kind == "attack":
        return True
    with_attack = item.card.kind == "attack" or power.attack or "with" in power.when
    return bool(with_attack) and power.lasts in (None, "attack")


def own_modifiers(action: Action) -> list[tuple[Item, Power]]:
    powers = [(use.item, use.power) for use in action.uses] if action.uses else []
    if card := action.card:
        for power in card.card.all_powers:
            if "always" in power.when:
                powers.append((card, power))
    return powers and [each for each in powers if each[1].modifies_attacks and for_one_attack(*each)]


def _failure(fight: Fight, action: Action, item: Item, power: Power) -> str:
    """Why a power does not work for this attack. One that was paid for has been checked already."""
    condition, fighter = power.condition, action.fighter
    if condition is None or any(use.power is power for use in action.uses):
        return ""
    bonuses = parts(fight, fighter) + action.extras
    return unfit(fight, condition, action) or unmet(fight, fighter, item, condition, bonuses)


def first_strike(fight: Fight, action: Action) -> str:
    """The card that gives an attack First Strike, if any does."""
    sources = []
    for item, power in (*action.modifiers, *kit(action.fighter).shaping):
        if power.first_strike and not _failure(fight, action, item, power):
            sources.append(item.name)
    for force in action.fighter.forces:
        if force.modifies and force.power and force.power.first_strike and force.lasts != "next turn":  # noqa: SIM102
            if not unfit(fight, force.power.condition, action):
                sources.append(force.source)
    return min(sources, default="")


def gather(fight: Fight, action: Action, step: Step) -> Modifiers:
    """The powers that work for an attack. Their bonuses join its extras, and those that fail are noted."""
    fighter = action.fighter
    found = []
    shaping = kit(fighter).shaping
    for index, (item, power) in enumerate((*shaping, *action.modifiers)):
        if not (reason := _failure(fight, action, item, power)):
            found.append((item.name, power))
            if index < len(shaping) and power.asks_of_attack:
                action.extras += gained(fight, fighter, item, power)
        elif not (action.form == "combat" and (power.unhalved or power.larger_bonus)):
            what = ", ".join(modifier_texts(power)) or bonuses_text(power.gain or {})
            step.skip(f"{item.name}: {what}", reason, rule=rules.POWER)
    for force in fighter.forces:
        if force.power and force.lasts != "next turn" and not unfit(fight, force.power.condition, action):
            if force.modifies:
                found.append((force.source, force.power))
            if force.power.asks_of_attack:
                action.extras += [Part(b, n, force.source, "", force.inferred) for b, n in force.gain.items()]
    return found
