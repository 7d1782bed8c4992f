"""An attack lands: its Enhance, and the blocks and defence that it meets."""

from collections.abc import Sequence
from operator import attrgetter

from referee.core.engine.ledger import Line, Step, total_of
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.attacks import misses
from referee.games.karacterz.engine.attacks.attack_sum import attack_sum
from referee.games.karacterz.engine.attacks.defence import deal, defence_of, defend, lessening
from referee.games.karacterz.engine.attacks.modifiers import Modifiers, for_later_strike, gather
from referee.games.karacterz.engine.fighters.bonuses import Totals
from referee.games.karacterz.engine.fighters.totals import for_attack, is_idle, multiple
from referee.games.karacterz.engine.moves import Agree
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.keywords import LABELS
from referee.games.karacterz.schema.parts import Ignores, Takes
from referee.games.karacterz.schema.powers import Power

Pools = dict[str, list[Line]]
"""The lines of damage of each stat type."""
Striking = tuple[Player, Action, Step]

_AMOUNT = attrgetter("amount")  # Every line in a pool counts, so it can be summed faster than by `total_of`.


def strike(table: Table, attacks: Sequence[Striking], team: Agree | None = None) -> None:
    """Resolve one attack, or two that teamwork combines. A `team` meets its target's defence only once."""
    _, first, step = attacks[0]
    turn, target = table.position.turn, table.position.players[first.target]
    is_combined = len(attacks) > 1
    pools: Pools = {}
    unreduced: list[Line] = []
    types: dict[str, object] = {}
    actions, through = [], []
    ignored: dict[str, list[tuple[str, Ignores]]] = {}
    early = first.escapes_blocks and attacks[-1][1].escapes_blocks
    takes = (
        lessening(table, target, [each[0].name for each in attacks], early) if table.position.watchful else ()
    )
    for player, action, own_step in attacks:
        own, powers = _pools(table, player, action, target, own_step)
        ignores = ""
        for item, power in powers:
            if power.ignores_defend:
                ignores = item.name
            elif power.ignores:
                for stat in own:
                    if stat == action.type or table.readings[rules.IGNORING_COVERS_ENHANCE] == "yes":
                        ignored.setdefault(stat, []).append((item.name, power.ignores))
        types |= own
        actions.append(action)
        for stat, lines in own.items():
            if takes and lines[-1].rule is not rules.BLOCK:
                lines += _halved(table, takes, total_of(lines), "before")
            if is_combined:
                lines = [line._replace(group=f"{player.name}: {line.group}") for line in lines]
            if ignores or lines[-1].rule is rules.BLOCK:
                unreduced += lines
            else:
                pools[stat] = pools[stat] + lines if stat in pools else lines
        if ignores:
            step.skip("defend bonuses", f"{ignores} ignores them", rule=rules.GOLDEN)
        if not action.blocked_by:
            through.append(player)
    if is_combined:
        _merge(table, step, attacks[1][2])
    defence = defence_of(table, target)
    misses.note_defences(table, actions, target, defence, step, types)
    step.lines += unreduced
    for stat, lines in pools.items():
        step.lines += lines
        met = turn.defence_met.get((team, stat), 0) if team else 0
        taken = defend(
            table, step, defence, stat, sum(map(_AMOUNT, lines)), early, met, ignored.get(stat, ())
        )
        if team:
            turn.defence_met = {**turn.defence_met, (team, stat): met + taken}
    if takes:
        _lessen(table, step, takes)
    what = f"{step.actor}'s {'combined attack' if is_combined else first.title}"
    dealt = deal(table, step, target, through or [player for player, _, _ in attacks], what)
    if not through and not dealt:
        table.ledger.events[-1] = f"{target.name}'s {first.blocked_by[0].source} blocks {what}"
    for action in actions:  # A teammate who was blocked has no part in what the other dealt.
        action.dealt, action.struck = 0 if through and action.blocked_by else dealt, True


def _halved(table: Table, takes: Sequence[tuple[str, Takes]], total: int, moment: str) -> list[Line]:
    lines = []
    for name, each in takes:
        if each.half and total > 0 and table.readings[rules.HALF_DAMAGE_TIMING] == moment:
            lines.append(Line("Halved", total // 2 - total, name, rules.GOLDEN, f"{total} ÷ 2, rounded down"))
            total //= 2
    return lines


def _lessen(table: Table, step: Step, takes: Sequence[tuple[str, Takes]]) -> None:
    step.lines += _halved(table, takes, step.total, "after")
    for name, each in takes:
        if each.at_most and step.total > each.at_most:
            step.add("Limit", each.at_most - step.total, name, rules.GOLDEN, f"{each.at_most} at most")


def _multiply(table: Table, pools: Pools, powers: Modifiers) -> None:
    for name, factor in sorted((item.name, power.multiplies) for item, power in powers if power.multiplies):
        for lines in pools.values():
            total, enhance = total_of(lines), total_of(line for line in lines if line.rule is rules.ENHANCE)
            if enhance and table.readings[rules.ENHANCE_IS_MULTIPLIED] == "no":
                total -= enhance
            if total > 0:
                lines.append(
                    Line("Multiplied", total * (factor - 1), name, rules.GOLDEN, f"{total} × {factor}")
                )


def _pools(
    table: Table, player: Player, action: Action, target: Player, step: Step
) -> tuple[Pools, Modifiers]:
    """An attack's damage by type after blocks, and the powers that shape it."""
    if action.strikes_again:
        player = for_later_strike(table, player, action, step)
    build = player.build
    is_shaped = action.modifiers or player.effects or build.shaping
    powers = gather(table, player, action, step) if is_shaped else []
    has = for_attack(table, player, action.extras)
    lines = attack_sum(table, action, step, has, powers)
    pools, multiplies = {action.type: lines}, False
    for item, power in powers:
        if power.multiplies:
            multiplies = True
        if power.enhance:
            count, why = 1, _reached(has, power)
            if power.counts_enhance:
                count, why = multiple(table, player, item, power, has, target.name)
            if not count:
                step.skip(f"{item.name}'s Enhance", why, rule=rules.ENHANCE)
                continue
            for stat, amount in power.enhance.items():
                label, inferred = f"Enhance {LABELS[stat]}", bool(power.inferred)
                line = Line(label, amount * count, item.name, rules.ENHANCE, why, inferred)
                pools.setdefault(stat, []).append(line)
    if (own := sum(map(_AMOUNT, lines))) < 0:
        lines.append(Line("Floor", -own, "damage stops at 0", step.rule))
    if multiplies:
        _multiply(table, pools, powers)
    if target.effects and (blocks := _blocks_met(table, action, target, step, powers)):
        _block(table, action, blocks, pools)
    if build.wild or build.conditional or build.disarmed:
        misses.note_bonuses(table, player, action, step, has)
    return pools, powers


def _reached(has: Totals, power: Power) -> str:
    if not (needs := power.condition and power.condition.at_least):
        return ""
    return ", ".join([f"{LABELS[bonus]} {has.sums[bonus]} ≥ {least}" for bonus, least in needs.items()])


def _blocks_met(table: Table, action: Action, target: Player, step: Step, powers: Modifiers) -> list[Effect]:
    now = table.position.turn.now
    blocks = [each for each in target.effects if each.blocks and each.is_up(now, action.escapes_blocks)]
    if blocks and target.build.idle:
        blocks = [each for each in blocks if not is_idle(table, target, each)]
    if blocks and (unblockable := next((item.name for item, power in powers if power.unblockable), "")):
        step.skip(f"{blocks[0].source}'s block", f"{unblockable} cannot be blocked", rule=rules.GOLDEN)
        return []
    return blocks


def _block(table: Table, action: Action, blocks: list[Effect], pools: Pools) -> None:
    action.blocked_by = tuple(effect for effect in blocks if action.type in effect.blocks)
    for stat, lines in pools.items():
        stoppers = [effect for effect in blocks if stat in effect.blocks]
        if stat != action.type and action.blocked_by:
            if not stoppers and table.readings[rules.BLOCKED_ATTACK_ENHANCES] == "no":
                stoppers = list(action.blocked_by)
        elif stat != action.type and stoppers and table.readings[rules.BLOCK_STOPS_ENHANCE] == "no":
            stoppers = []
        if stoppers:
            stop = stoppers[0]
            action.stopped += total_of(lines)
            lines.append(Line("Blocked", -total_of(lines), stop.source, rules.BLOCK, "", stop.inferred))


def _merge(table: Table, step: Step, other: Step) -> None:
    table.ledger.steps.remove(other)
    step.notes = [
        note._replace(text=f"{each.actor}: {note.text}") for each in (step, other) for note in each.notes
    ]
    step.actor = f"{step.actor} and {other.actor}"
    step.title = f"{step.title} and {other.title}"
    step.rule = rules.TEAMWORK
    step.lines += [line for line in other.lines if line not in step.lines]
    step.note("teamwork: one attack, so the defence against each type counts once")
