"""Where units may stand and move. The layout is the board's: what it leaves out is not checked."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key
from referee.core.names import find, fold, plural, unknown
from referee.games.castles import rules
from referee.games.castles.engine import field
from referee.games.castles.engine.pieces import CHAMPION, SUPPORT, Piece
from referee.games.castles.engine.position import Layout, Player, Table, check_size

_ANY_UNIT_ZONE = (SUPPORT, "supports", "unit", "units", "unitzone")
CHAMPION_ZONE = (CHAMPION, "championzone")


def zone_named(layout: Layout, typed: str, at: Key) -> str:
    """`CHAMPION`, `SUPPORT`, or the name of one unit zone."""
    if fold(typed) in _ANY_UNIT_ZONE:
        return SUPPORT
    if fold(typed) in CHAMPION_ZONE:
        return CHAMPION
    if layout.links is None:
        return typed
    if found := find(typed, layout.links):
        return found
    raise BoardError(at, unknown("zone", typed, [*layout.links, SUPPORT]))


def occupant(player: Player, zone: str) -> Piece | None:
    if zone == CHAMPION:
        return player.champion
    return next((unit for unit in player.units if unit.zone and fold(unit.zone) == fold(zone)), None)


def check_room(table: Table, player: Player, unit: Piece, zone: str) -> None:
    holder = occupant(player, zone)
    if holder and (holder is not unit or zone == CHAMPION):
        message = f"{player.name} puts {unit.label} in the {zone} zone, where {player.title(holder)} stands"
        raise FoulPlay(rules.EMPTY_ZONE, player.name, message)
    if zone == CHAMPION:
        return
    room, others = table.position.layout.units, [other for other in player.units if other is not unit]
    if room is not None and len(others) >= room:
        message = f"{player.name} has no empty unit zone for {unit.label}: {len(others)} of {room} are taken"
        raise FoulPlay(rules.EMPTY_ZONE, player.name, message)
    if room is None and others and zone == SUPPORT:
        table.ledger.unchecked(rules.EMPTY_ZONE, "zones", "units")
    for other in others:
        if zone != SUPPORT and other.zone is None:
            table.ledger.unchecked(rules.EMPTY_ZONE, *other.at, "zone")


def check_equipment_room(table: Table, player: Player, piece: Piece) -> None:
    room = table.position.layout.equipment
    if room is None and player.equipment:
        table.ledger.unchecked(rules.EMPTY_ZONE, "zones", "equipment")
    elif room is not None and len(player.equipment) >= room:
        message = (
            f"{player.name} has {plural(room, 'equipment/mystic zone')}, and none empty for {piece.label}"
        )
        raise FoulPlay(rules.EMPTY_ZONE, player.name, message)


def place(player: Player, unit: Piece, zone: str) -> None:
    unit.zone = None if zone in (CHAMPION, SUPPORT) else zone
    if zone == CHAMPION:
        player.champion = unit
        player.equipment += [piece.copy() for piece in unit.carried]
        unit.carried = ()
    else:
        player.units.append(unit)
        check_size(len(player.units), unit.at)
    player.number_units()


def move(table: Table, player: Player, unit: Piece, zone: str, step: Step) -> None:
    check_room(table, player, unit, zone)
    once = table.readings[rules.STEPS] == "one"
    if unit.moved:
        raise FoulPlay(rules.MOVE, player.name, f"{player.title(unit)} moves a second time in one turn")
    if unit is player.champion:
        step.rule = rules.RETREAT
        field.vacate(player, step, table.readings[rules.RETREAT_EQUIPMENT] if player.equipment else "")
    else:
        _check_route(table, player, unit, zone, step, once)
        player.units.remove(unit)
    unit.moved = once
    place(player, unit, zone)


def _check_route(table: Table, player: Player, unit: Piece, goal: str, step: Step, once: bool) -> None:
    """Steps are free, so where they may be repeated, any way through empty zones will do."""
    links = table.position.layout.links
    if links is None:
        table.ledger.unchecked(rules.MOVE, "zones", "adjacent")
        return
    for unplaced in (each for each in (unit, *player.units) if each.zone is None):
        table.ledger.unchecked(rules.MOVE, *unplaced.at, "zone")
    if unit.zone is None:
        return
    routes, seen = [[unit.zone]], {unit.zone}
    for route in routes:
        if route[-1] == goal or (goal == SUPPORT and route[-1] not in (CHAMPION, unit.zone)):
            step.note(" → ".join(route))
            return
        if once and len(route) > 1:
            continue
        for zone in sorted(set(links if route[-1] == CHAMPION else links[route[-1]]) - seen):
            seen.add(zone)
            if not occupant(player, zone):
                routes.append([*route, zone])
    way = "single step" if once else "way through empty adjacent zones"
    raise FoulPlay(rules.MOVE, player.name, f"{player.title(unit)} has no {way} from {unit.zone} to {goal}")
