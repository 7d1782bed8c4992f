"""Who may be attacked: the truce, the Leader's shields, Tanks and the North."""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.core.names import fold, listed, unknown
from referee.games.dead_world import rules
from referee.games.dead_world.acting import refuse_absent
from referee.games.dead_world.match import Match, called
from referee.games.dead_world.state import Unit, named

LEADER = "leader"


def find_target(match: Match, name: str, at: Key) -> Unit | None:
    """The unit that an attack names, or None for the enemy Leader."""
    state = match.state
    enemy = state.opponent(state.player)
    units = [unit for unit in state.units.values() if unit.owner == enemy or unit.wild]
    if found := called(name, units, at):
        return found
    if not enemy:
        raise BoardError(at, "an attack needs an opponent. Add:\n[players.NAME]")
    if fold(name) in (LEADER, fold(enemy)):
        return None
    if own := called(name, list(state.units.values()), at):
        raise FoulPlay(rules.ATTACK, state.player, f"{own.name} is {state.player}'s own character")
    _refuse_things(match, name, at)
    refuse_absent(match, name, enemy, rules.ATTACK)
    raise BoardError(at, unknown("target", name, [*(unit.name for unit in units), LEADER]))


def _refuse_things(match: Match, name: str, at: Key) -> None:
    """An attack on a card that is no unit may be legal by its text, so it is neither a foul nor a slip."""
    mats = match.state.mats.values()
    plots = [plot for mat in mats for plot in (mat.north, mat.south) if plot]
    things = [piece for mat in mats for piece, _ in mat.items or ()]
    things += [piece for unit in match.state.units.values() for piece in unit.attached]
    things += [plot.piece for plot in plots if plot.piece]
    entry = match.cards.find(name)
    stocked = named((piece for plot in plots for piece in plot.stock), name)
    if any(each and each.card.type == "wood" for each in (entry, stocked)):
        raise BoardError(
            at,
            "Wood is targeted by chopping. In place of `attack` and `target`, write:\n"
            'chop = "CHARACTER"\ndirectly = true',
        )
    if thing := named(things, name):
        message = f"the rulebook has no rule for an attack on {thing.name}, which is no character or animal"
        raise BoardError(at, f"{message}. Leave the attack out, and show its result on the board")


def check_target(match: Match, target: Unit | None, at: Key) -> None:
    player = match.state.player
    if target and target.wild:
        if target.owner != player and target.spot != "north":
            message = f"{target.name} is in {target.owner}'s South, where {player} cannot hunt"
            raise FoulPlay(rules.HUNTING, player, message)
        return
    enemy = match.state.opponent(player)
    name = target.name if target else f"{enemy}'s Leader"
    _check_truce(match, name, target is None, at[:2])
    if target is None and (shields := _leaders_shields(match, enemy)):
        raise FoulPlay(rules.LEADER_SHIELDED, player, f"{name} is shielded by {listed(shields)}")
    first = _first_in_line(match, enemy)
    if first and target not in first:
        tanks = any(unit.tank for unit in first)
        who = listed((f"{unit.name} ({'a Tank' if unit.tank else 'in the North'})" for unit in first), "or")
        rule = rules.TANK_FIRST if tanks else rules.NORTH_FIRST
        raise FoulPlay(rule, player, f"{who} must be targeted before {name}")


def _check_truce(match: Match, name: str, leader: bool, turn: Key) -> None:
    number, board = match.state.number, match.board
    if number is None:
        match.ledger.unchecked(rules.TRUCE, *turn, "number")
        return
    opens: int | None = rules.QUICK_FIRST_STRIKE
    if board.full:
        key = "attacker_from" if number % 2 else "defender_from"
        conditions = board.conditions and match.piece(board.conditions, ("conditions",))
        opens = getattr(conditions.card, key) if conditions else None
        if opens is None:
            match.ledger.unchecked(rules.TRUCE, "conditions", key)
    own_turn = (number + 1) // 2
    if opens is None or own_turn >= opens:
        return
    if number >= opens and match.readings[rules.TURN_COUNT] == "overall":
        return
    if leader and match.readings[rules.TRUCE_COVERS_LEADER] == "no":
        return
    player = match.state.player
    now = f"turn {number}" if number < opens else f"{player}'s own turn {own_turn}"
    raise FoulPlay(rules.TRUCE, player, f"{name} cannot be targeted before turn {opens}, and this is {now}")


def _leaders_shields(match: Match, enemy: str) -> list[str]:
    state = match.state
    mat, characters = state.mats[enemy], state.standing(enemy)
    pieces = [piece for piece, active in mat.items or () if active]
    pieces += [plot.piece for plot in (mat.north, mat.south) if plot and plot.piece]
    pieces += [animal.piece for animal in state.standing(enemy, wild=True) if not animal.knocked_out]
    # An attached Defensive Item is active only while its bearer is, who shields the Leader anyway.
    shields = [unit.name for unit in characters if not unit.knocked_out]
    shields += [piece.name for piece in pieces if piece.card.defensive]
    if not shields and characters and match.readings[rules.SLEEPER_SHIELDS] == "yes":
        shields = [unit.name for unit in characters]
    for key in ("characters", "items"):
        if not shields and getattr(match.board.players[enemy], key) is None:
            match.ledger.unchecked(rules.LEADER_SHIELDED, "players", enemy, key)
    return shields


def _first_in_line(match: Match, enemy: str) -> list[Unit]:
    """The characters of which one must be the target. Empty if the attacker may choose freely."""
    state = match.state
    front = _able(match, [unit for unit in state.standing(enemy) if unit.spot == "north" or unit.tank])
    if not front:
        return []
    tanks = [unit for unit in front if unit.tank]
    north = [unit for unit in front if unit.spot == "north"]
    own_tanks = [unit for unit in state.standing(state.player) if unit.tank]
    if not tanks and not own_tanks:
        return north
    match match.readings[rules.TANK_AND_NORTH]:
        case "tank-frees":
            return [] if tanks else north
        case "attackers-tank":
            return [] if _able(match, own_tanks) else north
        case "either":
            return front
    return tanks or north


def _able(match: Match, units: list[Unit]) -> list[Unit]:
    awake = [unit for unit in units if not unit.knocked_out]
    return units if awake == units or match.readings[rules.SLEEPER_DRAWS_ATTACKS] == "yes" else awake
