"""Damage to a player."""

from referee.core.engine.ledger import Step
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import areas, arithmetic, bans, events, transfers
from referee.games.fusion_world.engine.position import Player, Position, Table
from referee.games.fusion_world.engine.tasks import Cause, Event


def reductions(position: Position, player: Player, amount: int, cause: Cause) -> list[tuple[int, str, str]]:
    """What skills take off one instance of damage: how much, by which skill, and why."""
    found = []
    caps = [each for each in position.modifiers_on(player.name) if each.kind == "max_damage"]
    for cap in caps if position.battle else ():
        assert position.battle
        allowed = arithmetic.capped(amount, int(cap.value), position.battle.damaged.count(player.name))
        if amount > allowed:
            if cap.doubt:
                raise cap.doubt.missing()
            found.append((amount - allowed, cap.source, f"at most {cap.value} damage in one battle"))
            amount = allowed
    if amount and (shield := bans.protecting(position, player.name, cause, "take-damage")):
        found.append((amount, shield, "negated"))
    return found


def deal(table: Table, player: Player, amount: int, cause: Cause, place: str) -> None:
    """One instance of damage, after `reductions`. None at all is no event (Q304)."""
    position = table.position
    if amount:
        if position.battle:
            damaged = position.battle.damaged + (player.name,) * amount
            position.battle = position.battle._replace(damaged=damaged)
        transfers.move(table, areas.top_cards(table, player, "life", amount), place, cause)
        events.happen(table, [Event("damaged", player.name, cause=cause)])


def by_skill(table: Table, step: Step, player: Player, amount: int, cause: Cause) -> int:
    """Returns the damage that got through."""
    for less, source, reason in reductions(table.position, player, amount, cause):
        step.skip(f"{less} damage", f"{reason}, by {source}", rule=rules.NO_DAMAGE)
        amount -= less
    before = player.life
    deal(table, player, amount, cause, arithmetic.LOST_LIFE_GOES_TO)
    if amount:
        step.note(f"{player.name} takes {amount} damage{life_change(player, before)}")
    return amount


def life_change(player: Player, before: int | None) -> str:
    return "" if before is None or before == player.life else f" (life {before} → {player.life})"
