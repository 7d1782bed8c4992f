"""What a player might have expected to count in an attack, and why it does not."""

from collections.abc import Collection, Sequence
from operator import itemgetter

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.attacks.defence import DEFENDS
from referee.games.karacterz.engine.fighters.bonuses import STATED, Totals
from referee.games.karacterz.engine.fighters.totals import is_idle, why_not_gained
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.keywords import LABELS, bonuses_text, titled

_BY_TYPE = itemgetter(*DEFENDS.values())


def note_defences(
    table: Table, actions: Sequence[Action], target: Player, has: Totals, step: Step, types: Collection[str]
) -> None:
    """The target's. `types` are those of the damage, its Enhance included."""
    for effect in target.effects:
        if effect.blocks:
            _note_block(table, actions, effect, step)
    if (later := target.turn.pending) and later.kind == "block" and not later.performed:
        step.skip(later.title, "it comes after this attack", rule=rules.ORDER)
    if target.build.idle and target.effects:
        _note_idle(table, target, step, is_attacker=False)
    if target.build.disarmed:
        _note_disarmed(target, ["defend", *(DEFENDS[stat] for stat in types)], -1, step)
    if any(_BY_TYPE(has.parts)):
        for stat, bonus in DEFENDS.items():
            for part in () if stat in types else has.parts[bonus]:
                whose = "" if part.source == STATED else f"{part.source}'s "
                step.skip(whose + LABELS[bonus], f"no {LABELS[stat]} damage", -part.amount, rules.DEFEND)


def _note_block(table: Table, actions: Sequence[Action], effect: Effect, step: Step) -> None:
    if any(effect in action.blocked_by for action in actions):
        return
    block = effect.source if effect.item is None else f"{effect.source}'s block"
    types = {action.type: None for action in actions}
    if types.keys().isdisjoint(effect.blocks):
        step.skip(block, f"it stops {titled(effect.blocks)}; this is {titled(types)}", rule=rules.BLOCK)
    elif not effect.is_up(table.position.turn.now, actions[0].escapes_blocks):
        step.skip(block, "it is not up in time", rule=rules.ORDER)


def _note_disarmed(player: Player, bonuses: list[str], sign: int, step: Step) -> None:
    build = player.build
    for item in sorted(build.equipped, key=lambda item: item.name):
        amount = sum(build.printed_bonuses(item).get(bonus, 0) for bonus in bonuses)
        if amount and (source := build.disarmed_by(item)):
            step.skip(item.name, f"disarmed by {source}", sign * amount, rules.GOLDEN)


def _note_idle(table: Table, player: Player, step: Step, is_attacker: bool) -> None:
    for effect in player.effects:
        defends = effect.blocks or "takes" in effect.states or any("defend" in each for each in effect.gain)
        attacks = effect.modifies or any("defend" not in each for each in effect.gain)
        if effect.item and (attacks if is_attacker else defends) and is_idle(table, player, effect):
            source = player.build.disarmed_by(effect.item)
            reason = f"disarmed by {source}" if source else "in the Wild spot"
            step.skip(f"{effect.source}'s power", reason, rule=rules.GOLDEN if source else rules.HIDDEN_ITEM)


def note_bonuses(table: Table, player: Player, action: Action, step: Step, has: Totals) -> None:
    """The attacker's."""
    build = player.build
    if build.disarmed:
        _note_disarmed(player, [action.type, "atk"], 1, step)
    if build.idle and player.effects:
        _note_idle(table, player, step, is_attacker=True)
    for item in build.wild:
        if (amount := build.printed_bonuses(item).get(action.type)) and item not in build.in_use:
            step.skip(item.name, "in the Wild spot", amount, rules.HIDDEN_ITEM)
    for item, power in build.conditional:
        if (gain := power.gain) and ("atk" in gain or action.type in gain):
            reason = why_not_gained(table, player, item, power, has)
            if reason and not any(line.source == item.name for line in step.lines):
                step.skip(f"{item.name}'s {bonuses_text(gain)}", reason, rule=rules.POWER)
