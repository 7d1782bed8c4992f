"""An attack, in the rulebook's order: choose, pay, roll, defend, apply."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.names import fold
from referee.games.dead_world import rules
from referee.games.dead_world.engine import energy, piles, rolls, targeting
from referee.games.dead_world.engine.acting import actor, choose_move, present
from referee.games.dead_world.engine.health import wound
from referee.games.dead_world.engine.moves import Attack, Decline, Defend
from referee.games.dead_world.engine.pieces import CardMove
from referee.games.dead_world.engine.position import (
    Pending,
    Position,
    Table,
    Unit,
    act,
    exercise,
    open_step,
    takes_part,
)
from referee.games.dead_world.schema.cards import Move


def attack(table: Table, action: Attack) -> None:
    position = table.position
    unit = actor(position, action.actor)
    target = action.target and present(position, action.target)
    targeting.check_target(table, target)
    chosen = choose_move(unit, action.move, is_attack, "attack", rules.ATTACK, (*table.at, "move"))
    move = chosen.move
    _count_attack(table, unit, chosen)
    table.ledger.exercise(move)
    takes_part(table, unit)
    if target:
        takes_part(table, target)

    step = act(table, unit.name, move.name, rules.ATTACK, targeting.name_of(position, target))
    energy.pay_for_move(table, unit, move, step)
    if target and target.wild and not target.active:
        position.change(target, active=True)
        step.note(f"{target.name} becomes active")
    if target and _decides_when_targeted(table, target):
        position.pending = Pending("defence", action, chosen)
    else:
        _roll_to_hit(table, action, chosen, None, step)


def is_attack(move: Move) -> bool:
    return move.harms or not (move.shield or move.helps)


def _count_attack(table: Table, unit: Unit, chosen: CardMove) -> None:
    again = chosen in unit.attacks
    if again and not chosen.move.cost.total and table.readings[rules.FREE_ATTACKS] == "once":
        message = f"{unit.name} has already made its free attack {chosen.move.name} this turn"
        raise FoulPlay(rules.ATTACK_LIMIT, unit.owner, message)
    if unit.attacks and (reading := table.readings[rules.ATTACKS_PER_CHARACTER]) != "energy":
        own = chosen.piece is unit.piece
        if reading == "one" or any((earlier.piece is unit.piece) == own for earlier in unit.attacks):
            raise FoulPlay(rules.ATTACK_LIMIT, unit.owner, f"{unit.name} has already attacked this turn")
    if not again:
        table.position.change(unit, attacks=unit.attacks | {chosen})


def _roll_to_hit(table: Table, action: Attack, chosen: CardMove, shield: CardMove | None, step: Step) -> None:
    position = table.position
    target = action.target and position.units[action.target]
    if target and target.knocked_out:
        step.note(f"hits with no roll: {target.name} is knocked out")
    elif chosen.move.roll is False:
        step.note(f"hits with no roll: {chosen.move.name} needs none")
    else:
        need = rolls.speed(table, position.units[position.player, action.actor], step)
        position.pending = Pending("roll", action, chosen, need, shield)
        return
    after_roll(table, Pending("roll", action, chosen, None, shield), hit=True)


def after_roll(table: Table, pending: Pending, hit: bool) -> None:
    action, chosen = _attack_of(pending)
    target = action.target and table.position.units[action.target]
    if not hit:
        table.ledger.events.append(f"{action.actor}'s {chosen.move.name} misses")
    elif target and pending.shield:
        shield = pending.shield
        _roll_to_defend(table, pending, shield, act(table, target.name, shield.move.name, rules.DEFENCE))
    elif target and _shields(target) and not _decides_when_targeted(table, target):
        table.position.pending = Pending("defence", action, chosen, hit=True)
    else:
        _apply(table, action, chosen, None)


def _attack_of(pending: Pending) -> tuple[Attack, CardMove]:
    assert isinstance(pending.action, Attack) and pending.move
    return pending.action, pending.move


def _shields(target: Unit) -> list[CardMove]:
    return [] if target.knocked_out else [each for each in target.moves if each.move.shield]


def costs_energy(target: Unit, shield: Move) -> bool:
    return bool(shield.cost.total) and not target.wild


def _decides_when_targeted(table: Table, target: Unit) -> bool:
    """Whether a defence is paid for, and so chosen, before the attacker rolls."""
    for each in _shields(target):
        if costs_energy(target, each.move):
            return table.readings[rules.DEFENCE_COST] == "when-targeted"
    return False


def shield_move(table: Table, target: Unit | None, name: str | None) -> CardMove:
    """The move with which the target would defend."""
    position = table.position
    enemy = position.opponent(position.player)
    if target is None:
        raise FoulPlay(rules.DEFENCE, enemy, "a Leader cannot block or counter")
    if name and name != target.piece.shield and not _has(target, name):
        for other in position.standing(enemy):
            if _has(other, name):
                raise FoulPlay(rules.DEFENCE, enemy, f"{other.name} cannot defend for {target.name}")
    return choose_move(target, name, _is_shield, "shield move", rules.DEFENCE, (*table.at, "defend", "move"))


def _is_shield(move: Move) -> bool:
    return bool(move.shield)


def _has(unit: Unit, name: str) -> bool:
    return fold(name) in [fold(each.move.name) for each in unit.moves]


def must_pay(table: Table, target: Unit, shield: Move) -> bool:
    return costs_energy(target, shield) and table.readings[rules.DEFENCE_COST] != "free"


def defend(table: Table, defence: Defend) -> None:
    pending = _answered(table.position)
    target = rolls.defender(table.position, pending)
    shield = shield_move(table, target, defence.move)
    table.ledger.exercise(shield.move)
    if pending.hit:
        step = act(table, target.name, shield.move.name, rules.DEFENCE)
    else:
        step = open_step(table, pending.action.actor, "Attack", rules.ATTACK)
    if must_pay(table, target, shield.move):
        energy.pay_for_move(table, target, shield.move, step)
    if pending.hit:
        _roll_to_defend(table, pending, shield, step)
    else:
        _roll_to_hit(table, *_attack_of(pending), shield, step)


def decline(table: Table, _: Decline) -> None:
    pending = _answered(table.position)
    if pending.hit:
        _apply(table, *_attack_of(pending), None)
    else:
        step = open_step(table, pending.action.actor, "Attack", rules.ATTACK)
        _roll_to_hit(table, *_attack_of(pending), None, step)


def _answered(position: Position) -> Pending:
    pending, position.pending = position.pending, None
    assert pending
    return pending


def _roll_to_defend(table: Table, pending: Pending, shield: CardMove, step: Step) -> None:
    if shield.move.roll is False:
        step.note(f"needs no roll: {rolls.DEFENDED[shield.move.shield or '']}")
        _apply(table, *_attack_of(pending), shield)
    else:
        need = rolls.speed(table, rolls.defender(table.position, pending), step)
        table.position.pending = Pending("defence-roll", pending.action, pending.move, need, shield, True)


def after_defence_roll(table: Table, pending: Pending, success: bool) -> None:
    _apply(table, *_attack_of(pending), pending.shield if success else None)


def _apply(table: Table, action: Attack, chosen: CardMove, shield: CardMove | None) -> None:
    """The attack has hit. `shield` is the defence, if one has succeeded."""
    position, move = table.position, chosen.move
    unit = position.units[position.player, action.actor]
    target = action.target and position.units[action.target]
    if not (target and shield):
        _land(table, unit, chosen, target)
        return
    kind = shield.move.shield
    if kind != "counter" or table.readings[rules.COUNTER_STOPS] == "yes":
        stopped, stops = ("countered", "counters") if kind == "counter" else ("blocked", "blocks")
        open_step(table, target.name, shield.move.name, rules.DEFENCE).skip(
            move.name, stopped, move.damage or 0
        )
        table.ledger.events.append(f"{target.name} {stops} {move.name}")
    else:
        _land(table, unit, chosen, target)
    if kind != "block":
        # `unit` and `target` are as they stood before the hit, so the two blows are simultaneous.
        _strike(table, target, shield, unit)


def _land(table: Table, unit: Unit, chosen: CardMove, target: Unit | None) -> None:
    position = table.position
    step = _strike(table, unit, chosen, target)
    position.counts.add("damage", step.total)
    table.ledger.events.append(f"{unit.name}'s {chosen.move.name} hits {step.target}")
    if target is None:
        if step.total or table.readings[rules.WINNING_HIT] == "any":
            position.winner = unit.owner
            step.note(f"{unit.owner} wins")
        else:
            step.skip("the hit on the Leader", "a win needs damage", rule=rules.WIN)
    elif target.wild and position.units[target.ref].eliminated:
        for reward in target.piece.card.rewards:
            exercise(table, target.piece, "rewards")
            position.counts.add("gathered", piles.award(table, reward, step))


def _strike(table: Table, unit: Unit, chosen: CardMove, target: Unit | None) -> Step:
    """Apply a hit or a counter."""
    move = chosen.move
    if not move.harms:
        raise chosen.lacks_damage()
    name = targeting.name_of(table.position, target)
    step = act(table, unit.name, f"{move.name} lands", rules.ATTACK, name, "Damage")
    step.add("Move", move.damage or 0, move.name)
    if move.after_moving and unit.moved:
        step.add("Bonus", move.after_moving, "having moved", rules.MOVEMENT)
    elif move.after_moving:
        step.skip(move.name, f"{unit.name} has not moved", move.after_moving, rules.MOVEMENT)
    for each in unit.pieces:
        if each.card.damage_bonus and move.damage:
            exercise(table, each, "damage_bonus")
            step.add("Bonus", each.card.damage_bonus, each.name, rules.GEAR)
        elif each.card.damage_bonus:
            step.skip(each.name, f"{move.name} deals no damage", each.card.damage_bonus, rules.GEAR)
    for each in target.pieces if target else ():
        if each.card.armor:
            exercise(table, each, "armor")
            step.add("Armor", -each.card.armor, each.name, rules.GEAR)
    if step.total < 0:
        step.add("Floor", -step.total, "damage is at least 0")
    if target and not wound(table, target, step):
        _afflict(table.position, move, target, step)
    return step


def _afflict(position: Position, move: Move, target: Unit, step: Step) -> None:
    if move.bleeding:
        position.change(target, bleeding=True)
        step.note(f"{target.name} is Bleeding")
    if move.knock_out:
        endless = target.knocked_out and target.wakes_in is None
        wakes_in = None if endless else max(move.knock_out, target.wakes_in or 0)
        countered = target.owner == position.player and not target.wild
        position.change(target, knocked_out=True, wakes_in=wakes_in, countered=countered)
        step.note(f"{target.name} is knocked out")
