"""What a power asks of another player. It sees them as they were when the step began."""

from referee.core.names import listed
from referee.games.karacterz import rules
from referee.games.karacterz.engine.fighters.totals import totals
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Table, as_step_began
from referee.games.karacterz.engine.powers.conditions import fighter_fails
from referee.games.karacterz.schema.powers import Power


def target_fails(table: Table, player: Player, item: Item, power: Power, name: str) -> str:
    """Why the part of a power's condition that is about the named player fails, if it does."""
    condition = power.condition
    if condition is None or not condition.reads_target:
        return ""
    holder, target = as_step_began(player), as_step_began(table.position.players[name])
    wanted = condition.target
    reason = _comparison_fails(holder, condition.pile, target)
    if reason or wanted is None:
        return reason
    if reason := fighter_fails(table, target, item, wanted, totals(table, target)):
        return f"{name}: {reason}"
    if wanted.revealed:
        first = next(iter(target.turn.actions), None)
        if first and first.is_unnamed:
            table.ledger.unchecked(rules.POWER, *table.at, "play", name, lacks="the card's name")
        elif first is None or not first.is_of(wanted.revealed):
            return f"{name} did not choose to {listed(wanted.revealed, 'or')}"
    return _comparison_fails(target, wanted.pile, holder)


def _comparison_fails(player: Player, wanted: str | None, other: Player) -> str:
    more = player.damage - other.damage
    if (wanted == "larger" and more <= 0) or (wanted == "smaller" and more >= 0):
        return f"{player.name}'s pile of {player.damage} is no {wanted} than {other.name}'s {other.damage}"
    return ""
