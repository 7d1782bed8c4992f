"""Speed, and rolling a die at or under a number."""

from referee.core.engine.ledger import Step
from referee.core.errors import Key
from referee.core.legacy import no_roll
from referee.games.dead_world import rules
from referee.games.dead_world.match import Match, missing
from referee.games.dead_world.rules import SHIELD_SPEED, SIDES
from referee.games.dead_world.state import Unit


def roll_under(match: Match, step: Step, roll: int | None, at: Key, results: tuple[str, str]) -> bool:
    """Roll against the step's total. `results` are the words for success and for failure."""
    need = step.total
    if roll is not None:
        success = roll <= need
        told = f"rolls {roll}, {'at or under' if success else 'over'} {need}"
    elif not 0 < need < SIDES:
        success = need > 0
        told = "whatever the roll"
    else:
        toml = "defend = { roll = N }" if at[-1] == "defend" else "roll = N"
        ask = f"{step.actor}'s roll for {step.title} is missing: 1 to {need} succeeds. Add:\n{toml}"
        success = match.dice.pick(lambda: {True: need, False: SIDES - need}, no_roll(at, ask))
        told = "rolls"
    step.note(f"{told}: {results[0] if success else results[1]}")
    return success


def speed_roll(
    match: Match, unit: Unit, step: Step, roll: int | None, at: Key, results: tuple[str, str]
) -> bool:
    """Write the unit's Speed into `step`, and roll against it."""
    printed = unit.piece.card.speed
    floor = min(piece.card.speed_floor for piece in unit.pieces)
    if printed is None:
        if roll != floor:
            raise missing(unit.piece, unit.at, "the Speed", "speed = N")
        step.note(f"rolls 1, at any Speed: {results[0]}")
        return True
    step.label = "Needs at most"
    step.add("Speed", printed, unit.name, rules.SPEED)
    for piece in unit.attached:
        if piece.card.speed_bonus:
            step.add("Gear", piece.card.speed_bonus, piece.name, rules.GEAR)
    shield = next((move.name for _, move in unit.moves if move.shield), None)
    capped = shield and step.total > SHIELD_SPEED
    if capped and unit.bleeding and match.readings[rules.BLEEDING_AND_CAP] == "cap-first":
        _cap(step, shield)
    if unit.bleeding:
        step.add("Bleeding", -1, unit.name, rules.BLEEDING)
    _cap(step, shield)
    if step.total < floor:
        step.add("Floor", floor - step.total, f"Speed is at least {floor}", rules.BLEEDING)
    return roll_under(match, step, roll, at, results)


def _cap(step: Step, shield: str | None) -> None:
    if shield and step.total > SHIELD_SPEED:
        step.add("Shield cap", SHIELD_SPEED - step.total, f"has {shield}", rules.SHIELD_CAP)
