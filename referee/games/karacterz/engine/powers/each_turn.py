"""Damage and healing that come in each turn."""

from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Use
from referee.games.karacterz.engine.fighters.totals import effects_in_use, totals
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers import giving
from referee.games.karacterz.engine.powers.conditions import holder_fails
from referee.games.karacterz.engine.powers.firing import Firing
from referee.games.karacterz.engine.powers.lasting import Effect

PHASE = "each turn"


def resolve_each_turn(table: Table, moment: str) -> None:
    """One step for all of it, if the "start" or the "end" of the turn is its moment."""
    position = table.position
    if not _is_any(table) or table.readings[rules.EACH_TURN_TIMING] != moment:
        return
    now = position.turn.now
    position.turn.now = (*now, 0)  # No action's slot, so that all which the turn has put up is in time.
    giving.begin_step(table)
    for name in sorted(position.active):
        player = position.players[name]
        _equipment(table, player)
        for effect in filter(_is_due, effects_in_use(table, player)):
            assert effect.item and effect.power
            holder = position.players[effect.by or name]
            step = table.ledger.step(
                PHASE, holder.name if "damage" in effect.states else name, effect.source, rules.POWER
            )
            firing = Firing(table, holder, Use(effect.item, effect.power), step)
            giving.change_pile(firing, player, effect.states, (effect.times, ""))
    giving.end_step(table)
    position.turn.now = now


def _is_any(table: Table) -> bool:
    for player in table.position.players.values():
        if player.build.each_turn:
            return True
        for effect in player.effects:
            if effect.states and _is_due(effect):
                return True
    return False


def _is_due(effect: Effect) -> bool:
    """An effect that began in this turn has a slot."""
    return not (effect.slot or effect.lasts == "next turn" or effect.states.isdisjoint(("damage", "heal")))


def _equipment(table: Table, player: Player) -> None:
    has = totals(table, player)
    for item, power in player.build.each_turn:
        if holder_fails(table, player, item, power.condition, has):
            continue
        table.ledger.exercise(power.marker)
        use, step = Use(item, power, None, has), table.ledger.step(PHASE, player.name, item.name, rules.POWER)
        firing = Firing(table, player, use, step)
        for receiver in ([player] if power.own else []) + giving.receivers(table, player, use, "", step):
            keys = power.own if receiver is player else power.given
            giving.change_pile(firing, receiver, keys, firing.times(receiver.name))
