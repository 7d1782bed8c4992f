"""What stands between damage and a pile."""

from collections.abc import Sequence
from operator import itemgetter

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine.fighters.bonuses import Part, Totals
from referee.games.karacterz.engine.fighters.totals import is_idle, totals
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.conditions import holder_fails
from referee.games.karacterz.engine.powers.in_force import with_state
from referee.games.karacterz.engine.powers.targets import target_fails
from referee.games.karacterz.schema.cards import fits
from referee.games.karacterz.schema.descriptions import filter_text
from referee.games.karacterz.schema.keywords import LABELS, STATS, UNTYPED
from referee.games.karacterz.schema.parts import Filter, Ignores, Takes

DEFENDS = {stat: f"{stat}_defend" for stat in STATS}
_MEETS = {UNTYPED: ("defend",), **{stat: ("defend", bonus) for stat, bonus in DEFENDS.items()}}


Ignoring = Sequence[tuple[str, Ignores]]
"""An attack's powers that pass by some of its target's defence, by their cards' names."""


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
    ignoring: Ignoring = (),
) -> int:
    """Write the lines by which `amount` of one stat type is reduced. Returns how much they took off.

    `met` is the defence that the same team's earlier attacks have used up.
    """
    defence, counted = 0, []
    for bonus in _MEETS[stat]:
        if not (parts := has.parts[bonus]):
            continue
        for index, line in enumerate(has.lines(bonus, rules.DEFEND)):
            part = parts[index]
            if part.effect and not part.effect.is_up(table.position.turn.now, escapes_blocks):
                step.skip(f"{part.source}'s {line.group}", "it is not up in time", line.amount, rules.ORDER)
            else:
                step.lines.append(line)
                counted.append(part)
                defence += part.amount
    if ignoring:
        defence -= _ignore_cards(step, counted, ignoring)
    if defence < 0 and table.readings[rules.DEFEND_BELOW_ZERO] == "no":
        step.add("Floor", defence, "defence stops at 0", rules.DEFEND)
        defence = 0
    if ignoring and defence > 0:
        defence = _ignore_amounts(step, defence, ignoring)
    if met and met * defence > 0:  # A defence below zero counts once too.
        met = min(met, defence, key=abs)
        step.add("Teamwork", met, "defence counts once", rules.TEAMWORK)
        defence -= met
    if defence > amount:
        step.add("Floor", defence - amount, f"{LABELS[stat]} damage stops at 0", rules.DEFEND)
        return amount
    return defence


def _ignore_cards(step: Step, parts: list[Part], ignoring: Ignoring) -> int:
    """Write back what the ignored cards give, and return it. They stay in use for other cards' powers."""
    ignored = 0
    for name, ignores in sorted(ignoring, key=itemgetter(0)):
        if wanted := ignores.cards:
            theirs = [each for each in parts if _is_equipment(each.item, wanted)]
            if (amount := sum(each.amount for each in theirs)) > 0:
                step.add("Ignored", amount, name, rules.GOLDEN, filter_text(wanted))
                parts, ignored = [each for each in parts if each not in theirs], ignored + amount
    return ignored


def _is_equipment(item: Item | None, wanted: Filter) -> bool:
    return bool(item and not item.card.is_combat and fits(item.card, wanted))


def _ignore_amounts(step: Step, defence: int, ignoring: Ignoring) -> int:
    """What is left of a defence: less half, then less the ignored points."""

    def take_off(amount: int, name: str, reason: str) -> int:
        if (amount := min(amount, defence)) <= 0:
            return 0
        step.add("Ignored", amount, name, rules.GOLDEN, reason)
        return amount

    powers = sorted(ignoring, key=itemgetter(0))
    for name, ignores in powers:
        if ignores.half:
            defence -= take_off(defence // 2, name, f"{defence} ÷ 2, rounded down")
    for name, ignores in powers:
        defence -= take_off(ignores.defend, name, "")
    return defence


def lessening(
    table: Table, target: Player, attackers: list[str], escapes_blocks: bool
) -> list[tuple[str, Takes]]:
    """The powers by which a target takes less of an attack, by their cards' names."""
    has, now = defence_of(table, target), table.position.turn.now
    powers = [
        (item, power)
        for item, power in target.build.lessening
        if not holder_fails(table, target, item, power.condition, has)
        and not all(target_fails(table, target, item, power, name) for name in attackers)
    ]
    for effect in with_state(target, "takes"):
        if (
            effect.item
            and effect.power
            and effect.is_up(now, escapes_blocks)
            and not is_idle(table, target, effect)
        ):
            powers.append((effect.item, effect.power))
    for _, power in powers:
        table.ledger.exercise(power.marker)
    return sorted(
        ((item.name, power.takes) for item, power in powers if power.takes), key=lambda each: each[0]
    )


def deal(table: Table, step: Step, target: Player, dealers: list[Player], what: str) -> int:
    """A step's total is what lands."""
    total = step.total
    target.turn.incoming += total
    for player in dealers:
        player.turn.dealt += total
    table.ledger.events.append(f"{what} deals {total} to {target.name}")
    return total
