"""Losing and regaining health. No other rule reads it."""

from referee.core.engine.ledger import Step
from referee.core.errors import BoardError
from referee.games.dead_world import energy, rules
from referee.games.dead_world.match import Match
from referee.games.dead_world.state import Unit


def wound(match: Match, unit: Unit, step: Step) -> bool:
    """Deal the step's total. Returns whether that eliminated the unit."""
    if not step.total:
        return False
    state, before = match.state, _health(match, unit)
    after = state.health[unit.ref] = max(0, before - step.total)
    step.note(f"{unit.name}: health {before} → {after}")
    if after:
        return False
    match.weighed_health = True
    unit = state.units[unit.ref]
    for piece in unit.attached:
        energy.lose(state, unit, piece)
    state.change_mat(unit.owner, graveyard=state.mats[unit.owner].graveyard + unit.attached)
    state.units[unit.ref] = unit.fallen()
    step.note(" with ".join([f"{unit.name} goes to the graveyard", *(piece.name for piece in unit.attached)]))
    return True


def heal(match: Match, unit: Unit, amount: int, source: str, step: Step) -> None:
    match.weighed_health = True
    before = _health(match, unit)
    step.label = "Healed"
    step.add("Heals", amount, source)
    if unit.max_health is None:
        match.ledger.unchecked(rules.BURN, *unit.at, "max_health")
    elif amount > (room := max(0, unit.max_health - before)):
        step.add("Full health", room - amount, f"{unit.name} has at most {unit.max_health}")
    match.state.health[unit.ref] = before + step.total
    step.note(f"{unit.name}: health {before} → {before + step.total}")


def _health(match: Match, unit: Unit) -> int:
    if unit.ref not in match.state.health:
        raise BoardError(unit.at, f"the answer depends on the health of {unit.name}. Add:\nhealth = N")
    return match.state.health[unit.ref]
