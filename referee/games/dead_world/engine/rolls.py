"""Speed, and rolling a die at or under a number."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.games.dead_world import rules
from referee.games.dead_world.engine.moves import AnyMove, Attack, Roll, Use
from referee.games.dead_world.engine.position import Pending, Position, Table, Unit, exercise, open_step
from referee.games.dead_world.rules import SHIELD_SPEED, SIDES

DEFENDED = {"block": "blocked", "counter": "countered", "block-and-counter": "blocked and countered"}
_LOW, _HIGH = Roll(None, True), Roll(None, False)


def speed(table: Table, unit: Unit, step: Step) -> int | None:
    """Write the unit's Speed into `step`. None where its card gives none."""
    printed = unit.piece.card.speed
    if printed is None:
        return None
    step.label = "Needs at most"
    step.add("Speed", printed, unit.name, rules.SPEED)
    shield = unit.piece.shield
    for piece in unit.attached:
        shield = shield or piece.shield
        if piece.card.speed_bonus:
            exercise(table, piece, "speed_bonus")
            step.add("Gear", piece.card.speed_bonus, piece.name, rules.GEAR)
    if unit.speed_change:
        step.add("Adjusted", unit.speed_change, unit.name, rules.ADJUST)
    if unit.bleeding:
        if shield and step.total > SHIELD_SPEED and table.readings[rules.BLEEDING_AND_CAP] == "cap-first":
            _cap(step, shield)
        step.add("Bleeding", -1, unit.name, rules.BLEEDING)
    total = step.total
    if shield and total > SHIELD_SPEED:
        return _cap(step, shield)
    if total >= 1:
        return total
    slow = [piece for piece in unit.pieces if not piece.card.speed_floor]
    for piece in slow:
        exercise(table, piece, "speed_floor")
    floor = 0 if slow else 1
    if total < floor:
        step.add("Floor", floor - total, f"Speed is at least {floor}", rules.BLEEDING)
    return floor


def _cap(step: Step, shield: str) -> int:
    step.add("Shield cap", SHIELD_SPEED - step.total, f"has {shield}", rules.SHIELD_CAP)
    return SHIELD_SPEED


def defender(position: Position, pending: Pending) -> Unit:
    assert isinstance(pending.action, Attack) and pending.action.target
    return position.units[pending.action.target]


def roller(position: Position, pending: Pending) -> Unit:
    if pending.awaits == "defence-roll":
        return defender(position, pending)
    return position.units[position.player, pending.action.actor]


def needed(position: Position, pending: Pending) -> int:
    if pending.need is None:
        raise roller(position, pending).piece.lacks("the Speed", "speed", 4)
    return pending.need


def results(position: Position, pending: Pending) -> dict[AnyMove, int]:
    low = min(needed(position, pending), SIDES)
    return {roll: ways for roll, ways in ((_LOW, low), (_HIGH, SIDES - low)) if ways}


def succeeds(table: Table, pending: Pending, roll: Roll) -> bool:
    """Judge the roll that an action waits for, and note it in that action's step."""
    unit = roller(table.position, pending)
    if pending.need is None and roll.face == 1 and all(piece.card.speed_floor for piece in unit.pieces):
        success, told = True, "rolls 1, at any Speed"
    elif roll.face is None:
        success, need = roll.success, pending.need
        told = "rolls" if need is None or 0 < need < SIDES else "whatever the roll"
        if need is not None and not (need > 0 if success else need < SIDES):
            message = f"{unit.name} needs at most {need}, so no roll can {'succeed' if success else 'fail'}"
            raise FoulPlay(rules.SPEED, unit.owner, message)
    else:
        need = needed(table.position, pending)
        success = roll.face <= need
        told = f"rolls {roll.face}, {'at or under' if success else 'over'} {need}"
    open_step(table, unit.name, "Roll", rules.SPEED).note(f"{told}: {_result(pending, success)}")
    return success


def _result(pending: Pending, success: bool) -> str:
    if pending.awaits == "defence-roll" and pending.shield:
        done = DEFENDED[pending.shield.move.shield or ""]
        return done if success else f"not {done}"
    if isinstance(pending.action, Attack):
        return "a hit" if success else "a miss"
    if isinstance(pending.action, Use):
        return "it works" if success else "it fails"
    return "success" if success else "nothing"
