"""Carry out a declared action, and set off what its attack triggers."""

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action, Use
from referee.games.karacterz.engine.attacks.landing import Striking
from referee.games.karacterz.engine.attacks.modifiers import totals_read
from referee.games.karacterz.engine.attacks.spreading import met_by
from referee.games.karacterz.engine.basics import RULES, basic_effect
from referee.games.karacterz.engine.fighters.bonuses import Part
from referee.games.karacterz.engine.fighters.hidden import discard_equipped
from referee.games.karacterz.engine.fighters.totals import for_attack
from referee.games.karacterz.engine.piles.cards import Item, missing_figures
from referee.games.karacterz.engine.piles.unnamed import SOME_CARD
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.conditions import attack_fails, holder_fails
from referee.games.karacterz.engine.powers.effects import apply
from referee.games.karacterz.engine.powers.firing import Firing
from referee.games.karacterz.engine.powers.in_force import begin, waiting_effect
from referee.games.karacterz.engine.powers.targets import target_fails
from referee.games.karacterz.engine.powers.triggers import offer, trigger
from referee.games.karacterz.schema.descriptions import attack_text, power_text
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.schema.powers import Power


def open_step(table: Table, action: Action, phase: str) -> Step:
    if action.kind == "attack":
        step = table.ledger.step(
            phase, action.player, action.title, RULES[action.form, "attack"], action.target
        )
    else:
        rule = rules.ACTIVATE if action.is_activate else RULES[action.form, action.kind]
        step = table.ledger.step(phase, action.player, action.title, rule)
    if action.paid and action.paid != (SOME_CARD,):
        step.note(f"discards {', '.join(action.paid)}")
    return step


def perform(table: Table, player: Player, action: Action, step: Step) -> None:
    """Costs, then effects. An attack's sum waits until every action of the step has come this far."""
    action.performed = True
    if action.uses:
        _use_powers(table, player, action, step)
    if action.card:
        table.ledger.exercise(action.card.printed)
        if action.card.card.on_play or action.card.card.known_if:
            _play_card(table, player, action, action.card, step)
    elif action.basic and action.kind != "attack":
        begin(table, player, basic_effect(table, player, action.basic, step), action)
    if action.kind == "block":
        player.has_blocked = True
        if action.form == "half":
            trigger(table, player, "half block", action, step)


def _use_powers(table: Table, player: Player, action: Action, step: Step) -> None:
    for use in action.uses:
        if use.power.cost == "this card":
            _discard_for(table, player, action, use, step)
    for use in action.uses:
        if (
            use.power.optional
            and action.kind == "attack"
            and table.readings[rules.OPTIONAL_COST_FIRST] == "no"
        ):
            action.afterwards += (use,)
            action.modifiers = tuple(each for each in action.modifiers if each != use[:2])
        else:
            apply(Firing(table, player, use, step, action, _target_of(table, action, use.power)))


def _target_of(table: Table, action: Action, power: Power) -> str:
    """A follow-up keeps the chosen target, if there is one, even where a guard has met the attack."""
    if not power.grants:
        return met_by(table, action) if table.position.watchful else action.target
    return "" if action.hits_all else action.target


def _discard_for(table: Table, player: Player, action: Action, use: Use, step: Step) -> None:
    item, attack = use.item, use.power.attack
    step.note(f"discards {item.name}")
    discard_equipped(table, player, item, step)
    for bonus, amount in player.build.printed_bonuses(item).items():
        if action.kind != "attack" or bonus not in STATS:
            continue
        if (attack and attack.still_counts == bonus) or (
            item.card.kind == "stat" and table.readings[rules.DISCARDED_STAT_COUNTS] == "yes"
        ):
            action.extras += (Part(bonus, amount, item.name, "discarded, but still counts"),)
        elif bonus == action.type:
            step.skip(item.name, "discarded first", amount, rules.POWER)


def _play_card(table: Table, player: Player, action: Action, item: Item, step: Step) -> None:
    card, is_attack = item.card, action.kind == "attack"
    if card.known_if:
        has = for_attack(table, player, action.extras)
        if reason := holder_fails(table, player, item, card.known_if, has):
            raise missing_figures(item, action.at, f" here, where {reason}")
    # Read before any of its powers works, so that their order does not matter.
    read = {id(each): totals_read(table, player, action, each) for each in card.on_play if each.condition}
    for power in card.on_play:
        if "always" not in power.when:
            if not any(each.waiting and each.item is item and each.power is power for each in player.effects):
                begin(table, player, waiting_effect(item, power), action)
            if not is_attack:
                step.note(power_text(card, power), bool(power.inferred))
            continue
        reason, target = "", _target_of(table, action, power)
        if condition := power.condition:
            reason = holder_fails(table, player, item, condition, read[id(power)])
            reason = reason or (attack_fails(table, condition, action) if is_attack else "")
            if not reason and ((is_attack and power.against_target) or (power.attack and power.needs_target)):
                reason = target_fails(table, player, item, power, target)
        if not reason and power.attack:
            offer(player, item, power, action.target)
            step.note(f"a {attack_text(power.attack)} {'follows' if power.attack.type else 'may follow'}")
        elif not reason:
            apply(Firing(table, player, Use(item, power, action.play), step, action, target))
        elif power.attack or not (is_attack and (power.modifies_attacks or power.gains_briefly)):
            step.skip(f"a power of {item.name}", reason, rule=rules.POWER)


def follow_through(table: Table, attack: Striking) -> None:
    """What an attack sets off, on both sides."""
    player, action, step = attack
    target = table.position.players[action.target]
    for use in action.afterwards:
        apply(Firing(table, player, use, step, action, action.target))
    if action.blocked_by:
        _lose_later_effects(table, player, action, step)
        trigger(table, player, "blocked", action, step, target.name)
        trigger(table, target, "stopped", action, step, player.name)
    else:
        trigger(table, player, "hit", action, step, target.name)
    trigger(table, target, "attacked", action, step, player.name)


def _lose_later_effects(table: Table, player: Player, action: Action, step: Step) -> None:
    later = [
        each
        for each in player.effects
        if action.card and each.item is action.card and (each.lasts != "turn" or each.turns > 1)
    ]
    turn = table.position.turn
    given = [due for due in turn.due if due.use.item is action.card and due.receiver == action.target]
    if (later or given) and table.readings[rules.BLOCKED_ATTACK_EFFECTS] == "no":
        turn.due = tuple(due for due in turn.due if due not in given)
        player.effects = tuple(effect for effect in player.effects if effect not in later)
        step.note("blocked, so its later effects are lost")
