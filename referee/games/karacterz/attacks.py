"""An attack lands: its Enhance, the blocks and defence that it meets, and teamwork."""

from referee.core.engine.ledger import Line, Step, total_of
from referee.games.karacterz import rules
from referee.games.karacterz.actions import Action
from referee.games.karacterz.conditions import unmet
from referee.games.karacterz.defence import blocks_against, deal, defend
from referee.games.karacterz.modifiers import gather
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.schema.terms import LABELS, STATS, bonuses_text, titled
from referee.games.karacterz.state import Fight
from referee.games.karacterz.sums import attack_sum
from referee.games.karacterz.totals import GIVEN, kit, parts, printed_bonuses, total

_DEFENDS = {f"{stat}_defend": stat for stat in STATS}

Pools = dict[str, list[Line]]
"""The lines of damage of each stat type."""


def _pools(fight: Fight, action: Action, step: Step) -> tuple[Pools, str]:
    """An attack's damage by type after blocks, and the card, if any, that lets it ignore defence."""
    powers = gather(fight, action, step)
    pools = {action.type: attack_sum(fight, action, step, powers)}
    blocks = blocks_against(fight, action)
    if blocks and (unblockable := next((name for name, power in powers if power.unblockable), "")):
        step.skip(f"{blocks[0].source}'s block", f"{unblockable} cannot be blocked", rule=rules.GOLDEN)
        blocks = []
    action.blocked_by = blocks and [force for force in blocks if action.type in force.blocks]
    ignores = ""
    for name, power in powers:
        ignores = name if power.ignores_defend else ignores
        for stat, amount in (power.enhance or {}).items():
            reason = _reached(fight, action, power)
            pools.setdefault(stat, []).append(
                Line(f"Enhance {LABELS[stat]}", amount, name, rules.ENHANCE, reason, bool(power.inferred))
            )
    if (own := total_of(pools[action.type])) < 0:
        pools[action.type].append(Line("Floor", -own, "damage stops at 0", step.rule))
    for stat, lines in pools.items() if blocks else ():
        stoppers = [force for force in blocks if stat in force.blocks]
        if stat != action.type and action.blocked_by:
            if not stoppers and fight.readings[rules.BLOCKED_ATTACK_ENHANCES] == "no":
                stoppers = list(action.blocked_by)
        elif stat != action.type and stoppers and fight.readings[rules.BLOCK_STOPS_ENHANCE] == "no":
            stoppers = []
        if stoppers:
            stop = stoppers[0]
            lines.append(Line("Blocked", -total_of(lines), stop.source, rules.BLOCK, "", stop.inferred))
    _note_own_misses(fight, action, step)
    return pools, ignores


def _reached(fight: Fight, action: Action, power: Power) -> str:
    if not (power.condition and power.condition.at_least):
        return ""
    return ", ".join(
        f"{LABELS[bonus]} {total(fight, action.fighter, bonus, action.extras)} ≥ {least}"
        for bonus, least in power.condition.at_least.items()
    )


def _note_idle_defences(fight: Fight, actions: list[Action], step: Step, types: set[str]) -> None:
    """What the target might have expected to count, and why it does not."""
    target = fight.fighters[step.target]
    for force in target.forces:
        if force.blocks and not any(force in action.blocked_by for action in actions):
            block = force.source if force.item is None else f"{force.source}'s block"
            attacks = {action.type: None for action in actions}
            if not attacks.keys() & force.blocks:
                step.skip(
                    block, f"it stops {titled(force.blocks)}; this is {titled(attacks)}", rule=rules.BLOCK
                )
            elif not force.meets(fight.now, actions[0]):
                step.skip(block, "it is not up in time", rule=rules.ORDER)
    if target.actions and (later := target.actions[-1]).kind == "block" and later.step is None:
        step.skip(later.title, "it comes after this attack", rule=rules.ORDER)
    for part in parts(fight, target):
        if (stat := _DEFENDS.get(part.bonus)) and stat not in types:
            whose = "" if part.source == GIVEN else f"{part.source}'s "
            step.skip(whose + LABELS[part.bonus], f"no {LABELS[stat]} damage", -part.amount, rules.DEFEND)


def _note_own_misses(fight: Fight, action: Action, step: Step) -> None:
    """The same, for the attacker."""
    fighter = action.fighter
    for item in fighter.wild:
        if (amount := printed_bonuses(fighter, item).get(action.type)) and item not in fighter.in_use():
            step.skip(item.name, "in the Wild spot", amount, rules.HIDDEN_ITEM)
    equipment = kit(fighter)
    for item, power in equipment.standing + equipment.automatic:
        if (
            power.condition
            and power.gain
            and not power.asks_of_attack
            and {"atk", action.type} & power.gain.keys()
        ):
            reason = unmet(fight, fighter, item, power.condition, parts(fight, fighter))
            if reason and not any(line.source == item.name for line in step.lines):
                step.skip(f"{item.name}'s {bonuses_text(power.gain)}", reason, rule=rules.POWER)


def strike(fight: Fight, actions: list[Action], met: dict[str, int] | None = None) -> None:
    """Resolve one attack, or two that teamwork combines.

    `met` is the defence of each type that the team's earlier attacks have used up.
    """
    first = actions[0]
    step = first.step
    assert step
    pools: Pools = {}
    unreduced: list[Line] = []
    types: set[str] = set()
    for action in actions:
        assert action.step
        own, ignores = _pools(fight, action, action.step)
        types.update(own)
        for stat, lines in own.items():
            if len(actions) > 1:
                lines = [line._replace(group=f"{action.fighter.name}: {line.group}") for line in lines]
            if ignores or lines[-1].rule is rules.BLOCK:
                unreduced += lines
            else:
                pools.setdefault(stat, []).extend(lines)
        if ignores:
            step.skip("defend bonuses", f"{ignores} ignores them", rule=rules.GOLDEN)
    if len(actions) > 1:
        _merge(fight, step, actions)
    _note_idle_defences(fight, actions, step, types)
    step.lines += unreduced
    earliest = first if first.escapes_blocks and actions[-1].escapes_blocks else None
    for stat, lines in pools.items():
        step.lines += lines
        used = met.get(stat, 0) if met else 0
        taken = defend(fight, step, fight.fighters[step.target], stat, total_of(lines), earliest, used)
        if met is not None:
            met[stat] = used + max(taken, 0)
    what = f"{step.actor}'s {first.title if len(actions) == 1 else 'combined attack'}"
    through = [action.fighter for action in actions if not action.blocked_by]
    dealt = deal(fight, step, through or [action.fighter for action in actions], what)
    if not through and not dealt:
        fight.events[-1] = f"{step.target}'s {first.blocked_by[0].source} blocks {what}"
    for action in actions:
        action.dealt, action.struck = dealt, True


def _merge(fight: Fight, step: Step, actions: list[Action]) -> None:
    other = actions[1].step
    assert other
    fight.ledger.steps.remove(other)
    step.notes = [
        note._replace(text=f"{each.actor}: {note.text}") for each in (step, other) for note in each.notes
    ]
    step.actor = f"{step.actor} and {other.actor}"
    step.title = f"{step.title} and {other.title}"
    step.rule = rules.TEAMWORK
    step.lines += [line for line in other.lines if line not in step.lines]
    step.note("teamwork: one attack, so defence counts once")
