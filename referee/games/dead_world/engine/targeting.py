"""Who may be attacked: the truce, the Leader's shields, Tanks and the North."""

from referee.core.engine.ledger import FoulPlay
from referee.core.names import listed
from referee.games.dead_world import rules
from referee.games.dead_world.engine.position import Position, Table, Unit, exercise

LEADER = "leader"


def name_of(position: Position, target: Unit | None) -> str:
    return target.name if target else f"{position.opponent(position.player)}'s Leader"


def check_target(table: Table, target: Unit | None) -> None:
    player = table.position.player
    if target and target.wild:
        if target.owner != player and target.spot != "north":
            message = (
                f"{target.name} is in {target.owner}'s {target.spot.title()}, where {player} cannot hunt"
            )
            raise FoulPlay(rules.HUNTING, player, message)
        return
    enemy = table.position.opponent(player)
    name = name_of(table.position, target)
    if not enemy or (target and target.owner == player):
        raise FoulPlay(rules.ATTACK, player, f"{name} is {player}'s own character")
    _check_truce(table, name, target is None)
    if target is None and (shields := _leaders_shields(table, enemy)):
        raise FoulPlay(rules.LEADER_SHIELDED, player, f"{name} is shielded by {listed(shields)}")
    first = _first_in_line(table, enemy)
    for piece in [piece for unit in first for piece in unit.pieces if piece.card.tank]:
        exercise(table, piece, "tank")
    if first and target not in first:
        tanks = any(unit.tank for unit in first)
        who = listed((f"{unit.name} ({'a Tank' if unit.tank else 'in the North'})" for unit in first), "or")
        rule = rules.TANK_FIRST if tanks else rules.NORTH_FIRST
        raise FoulPlay(rule, player, f"{who} must be targeted before {name}")


def _check_truce(table: Table, name: str, leader: bool) -> None:
    number, setup = table.position.number, table.position.setup
    if number is None:
        table.ledger.unchecked(rules.TRUCE, *table.at[:2], "number")
        return
    opens: int | None = rules.QUICK_FIRST_STRIKE
    if setup.full:
        key = "attacker_from" if number % 2 else "defender_from"
        opens = getattr(setup.conditions.card, key) if setup.conditions else None
        if opens is None:
            table.ledger.unchecked(rules.TRUCE, "conditions", key)
        elif setup.conditions:
            exercise(table, setup.conditions, key)
    elif setup.mode is None:  # A Full game's truce could be longer or shorter.
        table.ledger.unchecked(rules.TRUCE, "mode")
    own_turn = (number + 1) // 2
    if opens is None or own_turn >= opens:
        return
    if number >= opens and table.readings[rules.TURN_COUNT] == "overall":
        return
    if leader and table.readings[rules.TRUCE_COVERS_LEADER] == "no":
        return
    player = table.position.player
    now = f"turn {number}" if number < opens else f"{player}'s own turn {own_turn}"
    game = "" if setup.full else " of a Quick game"
    message = f"{name} cannot be targeted before turn {opens}{game}, and this is {now}"
    raise FoulPlay(rules.TRUCE, player, message)


def _leaders_shields(table: Table, enemy: str) -> list[str]:
    position = table.position
    player, characters = position.players[enemy], position.standing(enemy)
    pieces = [piece for piece, active in player.items or () if active]
    pieces += [plot.piece for _, plot in player.plots() if plot.piece]
    pieces += [
        each.piece for each in position.standing(enemy, wild=True) if each.active and not each.knocked_out
    ]
    pieces = [piece for piece in pieces if piece.card.defensive]
    shields = [unit.name for unit in characters if not unit.knocked_out]
    if not (shields or pieces) and characters and table.readings[rules.SLEEPER_SHIELDS] == "yes":
        shields = [unit.name for unit in characters]
    if not (shields or pieces):
        carried = [piece for unit in characters for piece in unit.attached if piece.card.defensive]
        pieces = carried if carried and table.readings[rules.SLEEPERS_ITEM_SHIELDS] == "yes" else []
    for piece in pieces:
        exercise(table, piece, "defensive")
        shields.append(piece.name)
    for key, known in (("characters", player.lists_characters), ("items", player.items is not None)):
        if not (shields or known):
            table.ledger.unchecked(rules.LEADER_SHIELDED, "players", enemy, key)
    return shields


def _first_in_line(table: Table, enemy: str) -> list[Unit]:
    """The characters of which one must be the target. Empty if the attacker may choose freely."""
    position = table.position
    front = [unit for unit in position.standing(enemy) if unit.spot == "north" or unit.tank]
    front = front and _able(table, front)
    if not front:
        return []
    tanks = [unit for unit in front if unit.tank]
    north = [unit for unit in front if unit.spot == "north"]
    own_tanks = [unit for unit in position.standing(position.player) if unit.tank]
    if not tanks and not own_tanks:
        return north
    match table.readings[rules.TANK_AND_NORTH]:
        case "tank-frees":
            return [] if tanks else north
        case "attackers-tank":
            return [] if _able(table, own_tanks) else north
        case "either":
            return front
    return tanks or north


def _able(table: Table, units: list[Unit]) -> list[Unit]:
    awake = [unit for unit in units if not unit.knocked_out]
    return units if awake == units or table.readings[rules.SLEEPER_DRAWS_ATTACKS] == "yes" else awake
