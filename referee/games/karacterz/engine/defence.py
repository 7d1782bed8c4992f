"""What stands between damage and a pile."""

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine.bonuses import Totals
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.totals import totals
from referee.games.karacterz.schema.terms import LABELS, STATS

DEFENDS = {stat: f"{stat}_defend" for stat in STATS}


def defence_of(table: Table, target: Player) -> Totals:
    """The totals that meet this step's damage. A card that is lost in the step still counts."""
    return target.turn.defends_with or totals(table, target)


def defend(
    table: Table,
    step: Step,
    has: Totals,
    stat: str,
    amount: int,
    escapes_blocks: bool = False,
    met: int = 0,
) -> int:
    """Write the lines by which `amount` of one stat type is reduced. Returns how much they took off.

    `met` is the defence that the same team's earlier attacks have used up.
    """
    defence = 0
    for bonus in ("defend", DEFENDS[stat]):
        if not (parts := has.parts[bonus]):
            continue
        for index, line in enumerate(has.lines(bonus, rules.DEFEND)):
            part = parts[index]
            if part.effect and not part.effect.is_up(table.position.turn.now, escapes_blocks):
                step.skip(f"{part.source}'s {line.group}", "it is not up in time", line.amount, rules.ORDER)
            else:
                step.lines.append(line)
                defence += part.amount
    if met and defence > 0:
        met = min(met, defence)
        step.add("Teamwork", met, "defence counts once", rules.TEAMWORK)
        defence -= met
    if defence > amount:
        step.add("Floor", defence - amount, f"{LABELS[stat]} damage stops at 0", rules.DEFEND)
        return amount
    return defence


def deal(table: Table, step: Step, target: Player, dealers: list[Player], what: str) -> int:
    """A step's total is what lands."""
    total = step.total
    target.turn.incoming += total
    for player in dealers:
        player.turn.dealt += total
    table.ledger.events.append(f"{what} deals {total} to {target.name}")
    return total
