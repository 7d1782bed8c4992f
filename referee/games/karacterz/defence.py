"""What stands between damage and a pile: blocks and defend bonuses."""

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.actions import Action
from referee.games.karacterz.schema.terms import LABELS
from referee.games.karacterz.state import Fight, Fighter, Force
from referee.games.karacterz.totals import parts


def blocks_against(fight: Fight, action: Action) -> list[Force]:
    """The target's blocks that are up in time for an attack."""
    forces = fight.fighters[action.target].forces
    return [force for force in forces if force.blocks and force.meets(fight.now, action)]


def defend(
    fight: Fight,
    step: Step,
    target: Fighter,
    stat: str,
    amount: int,
    action: Action | None = None,
    used: int = 0,
) -> int:
    """Write the lines by which `amount` of one stat type is reduced. Returns how much they took off.

    `used` is the defence that the same team's earlier attacks have met already.
    """
    defence, typed = 0, f"{stat}_defend"
    for part in target.snapshot or parts(fight, target):
        if part.bonus == "defend" or part.bonus == typed:
            label = LABELS[part.bonus]
            if part.force and not part.force.meets(fight.now, action):
                step.skip(f"{part.source}'s {label}", "it is not up in time", -part.amount, rules.ORDER)
            else:
                step.add(label, -part.amount, part.source, rules.DEFEND, part.reason, part.inferred)
                defence += part.amount
    if used := min(used, defence) if defence > 0 else 0:
        step.add("Teamwork", used, "defence counts once", rules.TEAMWORK)
        defence -= used
    if defence > amount:
        step.add("Floor", defence - amount, f"{LABELS[stat]} damage stops at 0", rules.DEFEND)
    return min(defence, amount)


def deal(fight: Fight, step: Step, dealers: list[Fighter], what: str) -> int:
    """A step's total is what lands."""
    total = step.total
    fight.pending.append((fight.fighters[step.target], total))
    for fighter in dealers:
        fighter.dealt += total
    fight.events.append(f"{what} deals {total} to {step.target}")
    return total
