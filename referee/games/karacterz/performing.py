"""Carry out a declared action, and set off what its attack triggers."""

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.actions import Action, Use
from referee.games.karacterz.basics import RULES, basic_force
from referee.games.karacterz.conditions import unfit, unmet
from referee.games.karacterz.effects import apply, begin, trigger, waiting_force
from referee.games.karacterz.hidden import discard_equipped
from referee.games.karacterz.items import missing_figures
from referee.games.karacterz.schema.terms import STATS
from referee.games.karacterz.state import Fight, Item, Part
from referee.games.karacterz.text.describe import power_text
from referee.games.karacterz.totals import parts, printed_bonuses
from referee.games.karacterz.unnamed import UNNAMED


def perform(fight: Fight, action: Action) -> None:
    """Costs, then effects. An attack's sum waits until every action of the step has come this far."""
    fighter = action.fighter
    rule = RULES.get((action.form, action.kind)) or (rules.BLOCK if action.kind == "block" else rules.BOOST)
    if action.is_activate and action.kind != "attack":
        rule = rules.ACTIVATE
    target = action.target if action.kind == "attack" else ""
    action.step = step = fight.ledger.step(fight.phase, fighter.name, action.title, rule, target)
    if action.paid and action.paid != [UNNAMED]:
        step.note(f"discards {', '.join(action.paid)}")
    if action.first_strike and action.delayed:
        step.skip(f"{action.first_strike}'s First Strike", action.delayed, rule=rules.FIRST_STRIKE)
    elif action.first_strike:
        step.note(f"First Strike, from {action.first_strike}")
    for use in action.uses:
        if use.power.cost == "this card":
            _discard_for(fight, action, use, step)
    for use in action.uses:
        if use.power.optional and target and fight.readings[rules.OPTIONAL_COST_FIRST] == "no":
            action.afterwards.append(use)
        else:
            apply(fight, fighter, use, step, action, action.target)
    if action.card:
        _play_card(fight, action, action.card, step)
    elif action.basic and action.kind != "attack":
        begin(fight, fighter, basic_force(fight, fighter, action.basic, step), action)
        if (action.form, action.kind) == ("half", "block"):
            trigger(fight, fighter, "half block", action, "")


def _discard_for(fight: Fight, action: Action, use: Use, step: Step) -> None:
    fighter, item, attack = action.fighter, use.item, use.power.attack
    step.note(f"discards {item.name}")
    discard_equipped(fight, fighter, item, step)
    for bonus, amount in printed_bonuses(fighter, item).items():
        if action.kind != "attack" or bonus not in STATS:
            continue
        if (attack and attack.still_counts == bonus) or (
            item.card.kind == "stat" and fight.readings[rules.DISCARDED_STAT_COUNTS] == "yes"
        ):
            action.extras.append(Part(bonus, amount, item.name, "discarded, but still counts"))
        elif bonus == action.type:
            step.skip(item.name, "discarded first", amount, rules.POWER)


def _play_card(fight: Fight, action: Action, item: Item, step: Step) -> None:
    fighter, card = action.fighter, item.card
    bonuses = parts(fight, fighter) + action.extras
    if card.known_if and (reason := unmet(fight, fighter, item, card.known_if, bonuses)):
        raise missing_figures(item, action.at, f" here, where {reason}")
    for power in card.all_powers:
        if "always" not in power.when:
            if not any(
                force.waiting and force.item is item and force.power is power for force in fighter.forces
            ):
                begin(fight, fighter, waiting_force(item, power), action)
            if action.kind != "attack":
                step.note(power_text(card, power), bool(power.inferred))
            continue
        reason = unmet(fight, fighter, item, power.condition, bonuses)
        if action.kind == "attack":
            reason = reason or unfit(fight, power.condition, action)
        if not reason:
            apply(fight, fighter, Use(item, power, action.play, action.at), step, action, action.target)
        elif not (action.kind == "attack" and power.modifies_attacks):
            step.skip(f"a power of {item.name}", reason, rule=rules.POWER)


def follow_through(fight: Fight, action: Action) -> None:
    """What an attack sets off, on both sides."""
    fighter, target = action.fighter, fight.fighters[action.target]
    assert action.step
    for use in action.afterwards:
        apply(fight, fighter, use, action.step, action, action.target)
    if action.blocked_by:
        _lose_later_effects(fight, action)
        trigger(fight, fighter, "blocked", action, target.name)
        trigger(fight, target, "stopped", action, fighter.name)
    elif action.dealt:
        trigger(fight, fighter, "hit", action, target.name)
    trigger(fight, target, "attacked", action, fighter.name)


def _lose_later_effects(fight: Fight, action: Action) -> None:
    fighter = action.fighter
    later = [f for f in fighter.forces if action.card and f.item is action.card and f.lasts != "turn"]
    if later and action.step and fight.readings[rules.BLOCKED_ATTACK_EFFECTS] == "no":
        fighter.forces = [force for force in fighter.forces if force not in later]
        fighter.parts = None
        action.step.note("blocked, so its later effects are lost")
