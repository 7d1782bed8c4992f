"""An attack, in the rulebook's order: choose, pay, roll, defend, apply."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import Key
from referee.core.names import fold
from referee.games.dead_world import energy, piles, rules, targeting
from referee.games.dead_world.acting import actor, choose_move, present
from referee.games.dead_world.health import wound
from referee.games.dead_world.match import Match, missing
from referee.games.dead_world.rolls import speed_roll
from referee.games.dead_world.schema.board import Action, Defend
from referee.games.dead_world.schema.cards import Move
from referee.games.dead_world.state import DAMAGE, GATHERED, Piece, Unit


def attack(match: Match, action: Action, at: Key) -> None:
    target = targeting.find_target(match, action.target or "", (*at, "target"))
    unit = actor(match, action.attack, (*at, "attack"))
    targeting.check_target(match, target and present(match, target), at)
    piece, move = choose_move(unit, action.move, _is_attack, "attack", rules.ATTACK, (*at, "move"))
    defence = _Defence(match, target, action.defend, (*at, "defend")) if action.defend else None
    _count_attack(match, unit, piece, move)

    state = match.state
    name = target.name if target else f"{state.opponent(unit.owner)}'s Leader"
    step = match.act(unit.name, move.name, rules.ATTACK, name)
    energy.pay(match, unit, move.cost, step, at)
    if target and target.wild and not target.active:
        state.change(target, active=True)
        step.note(f"{name} becomes active")
    hit = _hits(match, unit, move, target, step, action.roll, at)
    shield = defence.answer(hit, step) if defence else None
    if not hit:
        match.events.append(f"{unit.name}'s {move.name} misses")
        return

    if shield and shield.shield != "counter":
        match.ledger.steps[-1].skip(move.name, "blocked", move.damage or 0)
        match.events.append(f"{name} blocks {move.name}")
    else:
        _land(match, unit, piece, move, target, name, at)
    if target and defence and shield and shield.shield != "block":
        # `unit` and `target` are as they stood before the hit, so the two blows are simultaneous.
        _strike(match, target, defence.piece, shield, unit, unit.name, at)


def _is_attack(move: Move) -> bool:
    return move.harms or not (move.shield or move.helps)


def _count_attack(match: Match, unit: Unit, piece: Piece, move: Move) -> None:
    if move.cost.total and not match.counts_attacks:
        return
    if (piece, move.name) in unit.attacks and not move.cost.total:
        message = f"{unit.name} has already made its free attack {move.name} this turn"
        raise FoulPlay(rules.ATTACK_LIMIT, unit.owner, message)
    if unit.attacks and (reading := match.readings[rules.ATTACKS_PER_CHARACTER]) != "energy":
        own = piece is unit.piece
        if reading == "one" or any((earlier is unit.piece) == own for earlier, _ in unit.attacks):
            raise FoulPlay(rules.ATTACK_LIMIT, unit.owner, f"{unit.name} has already attacked this turn")
    match.state.change(unit, attacks=unit.attacks | {(piece, move.name)})


def _hits(
    match: Match, unit: Unit, move: Move, target: Unit | None, step: Step, roll: int | None, at: Key
) -> bool:
    if target and target.knocked_out:
        reason = f"{target.name} is knocked out"
    elif move.roll is False:
        reason = f"{move.name} needs none"
    else:
        return speed_roll(match, unit, step, roll, at, ("a hit", "a miss"))
    step.note(f"hits with no roll: {reason}")
    if roll:
        step.skip(f"the roll of {roll}", reason)
    return True


class _Defence:
    """A block or counter that the board lists."""

    def __init__(self, match: Match, target: Unit | None, listed: Defend, at: Key) -> None:
        self.match, self.roll, self.at = match, listed.roll, at
        enemy = match.state.opponent(match.state.player)
        if target is None:
            raise FoulPlay(rules.DEFENCE, enemy, "a Leader cannot block or counter")
        self.unit = target
        if target.knocked_out:
            return
        if listed.move and not _has(target, listed.move):
            for other in match.state.standing(enemy):
                if _has(other, listed.move):
                    raise FoulPlay(rules.DEFENCE, enemy, f"{other.name} cannot defend for {target.name}")
        self.piece, self.move = choose_move(
            target, listed.move, lambda move: bool(move.shield), "shield move", rules.DEFENCE, at
        )

    def answer(self, hit: bool, attack: Step) -> Move | None:
        """The shield move, if it is made and succeeds."""
        match, unit = self.match, self.unit
        if unit.knocked_out:
            attack.skip(f"{unit.name}'s defence", "knocked out", rule=rules.KNOCKED_OUT)
            return None
        move = self.move
        source = f"{unit.name}'s {move.name}"
        timing = match.readings[rules.DEFENCE_COST] if move.cost.total and not unit.wild else "free"
        step = Step("action", unit.name, move.name, rules.DEFENCE, label="")
        due = timing == "when-targeted" or (hit and timing == "after-hit")
        if due and not energy.try_to_pay(
            match, unit.owner, unit, move.cost, step if hit else attack, self.at
        ):
            if self.roll is not None:
                raise energy.shortfall(match.state, unit.owner, unit, move.cost, source)
            attack.skip(source, f"{unit.owner} cannot pay {move.cost} energy", rule=rules.ENERGY)
            return None
        if not hit:
            attack.skip(source, "the attack missed", rule=rules.DEFENCE)
            return None
        match.ledger.steps.append(step)
        done = {"block": "blocked", "counter": "countered"}.get(move.shield or "", "blocked and countered")
        if move.roll is False:
            step.note(f"needs no roll: {done}")
            return move
        return move if speed_roll(match, unit, step, self.roll, self.at, (done, f"not {done}")) else None


def _has(unit: Unit, name: str) -> bool:
    return any(fold(move.name) == fold(name) for _, move in unit.moves)


def _land(
    match: Match, unit: Unit, piece: Piece, move: Move, target: Unit | None, name: str, at: Key
) -> None:
    state = match.state
    step = _strike(match, unit, piece, move, target, name, at)
    state.tally[DAMAGE] += step.total
    match.events.append(f"{unit.name}'s {move.name} hits {name}")
    if target is None:
        if step.total or match.readings[rules.WINNING_HIT] == "any":
            state.winner = unit.owner
            step.note(f"{unit.owner} wins")
        else:
            step.skip("the hit on the Leader", "a win needs damage", rule=rules.WIN)
    elif target.wild and state.units[target.ref].eliminated:
        for reward in target.piece.card.rewards:
            state.tally[GATHERED] += piles.award(match, reward, step, target.at)


def _strike(
    match: Match, unit: Unit, piece: Piece, move: Move, target: Unit | None, name: str, at: Key
) -> Step:
    """Apply a hit or a counter."""
    if not move.harms:
        raise missing(piece, at, f"the damage of {move.name}, a move", "damage = N")
    step = match.act(unit.name, f"{move.name} lands", rules.ATTACK, name, "Damage")
    step.add("Move", move.damage or 0, move.name)
    if move.after_moving and unit.moved:
        step.add("Bonus", move.after_moving, "having moved", rules.MOVEMENT)
    elif move.after_moving:
        step.skip(move.name, f"{unit.name} has not moved", move.after_moving, rules.MOVEMENT)
    for each in unit.pieces:
        if each.card.damage_bonus and move.damage:
            step.add("Bonus", each.card.damage_bonus, each.name, rules.GEAR)
        elif each.card.damage_bonus:
            step.skip(each.name, f"{move.name} deals no damage", each.card.damage_bonus, rules.GEAR)
    for each in target.pieces if target else ():
        if each.card.armor:
            step.add("Armor", -each.card.armor, each.name, rules.GEAR)
    if step.total < 0:
        step.add("Floor", -step.total, "damage is at least 0")
    if target and not wound(match, target, step):
        _afflict(match, move, target, step)
    return step


def _afflict(match: Match, move: Move, target: Unit, step: Step) -> None:
    if move.bleeding:
        match.state.change(target, bleeding=True)
        step.note(f"{target.name} is Bleeding")
    if move.knock_out:
        endless = target.knocked_out and target.wakes_in is None
        wakes_in = None if endless else max(move.knock_out, target.wakes_in or 0)
        countered = target.owner == match.state.player and not target.wild
        match.state.change(target, knocked_out=True, wakes_in=wakes_in, countered=countered)
        step.note(f"{target.name} is knocked out")
