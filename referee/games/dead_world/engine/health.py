"""Losing and regaining health. No other rule reads it."""

from referee.core.engine.ledger import Step
from referee.games.dead_world import rules
from referee.games.dead_world.engine import energy
from referee.games.dead_world.engine.position import Position, Table, Unit


def wound(table: Table, unit: Unit, step: Step) -> bool:
    """Deal the step's total. Returns whether that eliminated the unit."""
    position, damage = table.position, step.total
    if not damage or _is_untracked(table, unit):
        return False
    before = _shown(position, unit)
    step.note(f"{unit.name}: health {before} → {max(0, before - damage)}")
    if position.counts.exceeds(unit.ref, damage):
        position.counts.add(unit.ref, -damage)
        return False
    position.counts[unit.ref] = 0
    unit = position.units[unit.ref]
    for piece in unit.attached:
        energy.lose(position, unit.owner, unit.name, piece)
    if unit.attached:
        position.change_player(unit.owner, graveyard=position.players[unit.owner].graveyard + unit.attached)
    position.units[unit.ref] = unit.fallen()
    step.note(" with ".join([f"{unit.name} goes to the graveyard", *(piece.name for piece in unit.attached)]))
    return True


def heal(table: Table, unit: Unit, amount: int, source: str, step: Step) -> None:
    position = table.position
    table.ledger.exercise(unit.piece.card)
    step.label = "Healed"
    step.add("Heals", amount, source)
    if _is_untracked(table, unit):
        return
    before = _shown(position, unit)
    if unit.max_health is None:
        table.ledger.unchecked(rules.BURN, *position.setup.entries[unit.ref], "max_health")
    elif position.counts.exceeds(unit.ref, unit.max_health - amount):
        room = max(0, unit.max_health - position.counts[unit.ref])
        step.add("Full health", room - amount, f"{unit.name} has at most {unit.max_health}")
    position.counts.add(unit.ref, step.total)
    step.note(f"{unit.name}: health {before} → {before + step.total}")


def _is_untracked(table: Table, unit: Unit) -> bool:
    if not unit.track_health:
        table.ledger.unchecked(rules.ELIMINATION, *table.position.setup.entries[unit.ref], "health")
    return not unit.track_health


def _shown(position: Position, unit: Unit) -> int:
    """Its health, for prose alone."""
    if unit.ref not in position.counts:
        raise unit.piece.lacks("the health", "health", 5)
    return position.counts.values[unit.ref]
