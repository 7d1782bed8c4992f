"""Healing, and damage that is no attack."""

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Due
from referee.games.karacterz.engine.attacks.defence import DEFENDS, deal, defence_of, defend
from referee.games.karacterz.engine.fighters.bonuses import Multiple
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.firing import Firing
from referee.games.karacterz.engine.powers.in_force import healing
from referee.games.karacterz.schema.keywords import LABELS, UNTYPED


def _own_step(table: Table, player: Player, title: str, step: Step) -> Step:
    """A step for a sum: the power's own if it is the player's, is still blank and is no attack's."""
    if not step.lines and not step.target and step.actor == player.name:
        return step
    return table.ledger.step(step.phase, player.name, title, rules.POWER)


def heal(firing: Firing, healed: Player, times: Multiple) -> None:
    """Healing comes at once. Only a house rule has it wait for the step's damage."""
    table, use = firing.table, firing.use
    amount = healing(use.power, times[0])
    if amount > healed.damage and table.readings[rules.HEALING_IN_A_STEP] == "yes":
        table.position.turn.due += (
            Due("heal", healed.name, firing.holder.name, use, firing.step.phase, times=times),
        )
    else:
        heal_now(firing, healed, times)


def heal_now(firing: Firing, healed: Player, times: Multiple) -> None:
    table, player, name, power = firing.table, firing.holder, firing.use.item.name, firing.use.power
    what = f"{player.name}'s {name}"
    step = _own_step(table, healed, name if healed is player else what, firing.step)
    why = f"{power.heal} × {times[1]}" if times[1] and not (power.gain or power.damage) else ""
    step.add("Heal", healing(power, times[0]), name, rules.HEAL, why, bool(power.inferred))
    take_off_pile(healed, step)
    whom = "" if healed is player else f"{healed.name} for "
    table.ledger.events.append(f"{what} heals {whom}{step.total}")


def take_off_pile(player: Player, step: Step) -> None:
    """Heal a step's total, as far as the pile goes."""
    step.label = "Healed"
    if step.total > player.damage:
        step.add("Floor", player.damage - step.total, f"the pile holds {player.damage}", rules.HEAL)
    player.damage -= step.total


def hurt(firing: Firing, target: Player, times: Multiple) -> None:
    table, player, name, power = firing.table, firing.holder, firing.use.item.name, firing.use.power
    count, reason = times
    step = _own_step(table, player, name, firing.step)
    step.target = target.name
    has = defence_of(table, target)
    for stat, amount in (power.damage or {}).items():
        why = f"{amount} × {reason}" if reason else ""
        step.add(LABELS[stat], amount * count, name, None, why, bool(power.inferred))
        if not (has.parts["defend"] or (stat != UNTYPED and has.parts[DEFENDS[stat]])):
            continue
        if stat == UNTYPED and table.readings[rules.UNTYPED_DAMAGE_IS_DEFENDED] == "no":
            step.skip("Defend", "this damage has no stat type", -has.sums["defend"], rules.DEFEND)
        elif table.readings[rules.POWER_DAMAGE_IS_DEFENDED] == "no":
            step.skip("defend bonuses", "by a house rule, they meet only attacks", rule=rules.DEFEND)
        elif count or has.sums["defend"] + has.sums.get(f"{stat}_defend", 0) >= 0:
            defend(table, step, has, stat, amount * count)
    deal(table, step, target, [] if target is player else [player], f"{player.name}'s {name}")
