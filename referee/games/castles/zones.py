"""Where units may stand and move. The layout is the board's: what it leaves out is not checked."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key
from referee.core.names import find, fold, plural, unknown
from referee.games.castles import field, rules
from referee.games.castles.schema.board import Zones
from referee.games.castles.state import CHAMPION, SUPPORT, Match, Piece, Side

_ANY_UNIT_ZONE = (SUPPORT, "supports", "unit", "units", "unitzone")


def _spelt(typed: str, known: dict[str, set[str]]) -> str:
    return CHAMPION if fold(typed) == "championzone" else find(typed, known) or typed


def neighbours(zones: Zones) -> dict[str, set[str]]:
    links: dict[str, set[str]] = {CHAMPION: set()}
    for typed, others in (zones.adjacent or {}).items():
        links.setdefault(zone := _spelt(typed, links), set())
        for other in others:
            links.setdefault(other := _spelt(other, links), set()).add(zone)
            links[zone].add(other)
    return links


def zone_named(zones: Zones, typed: str, at: Key) -> str:
    """`CHAMPION`, `SUPPORT`, or the name of one unit zone."""
    if fold(typed) in _ANY_UNIT_ZONE:
        return SUPPORT
    links = neighbours(zones)
    zone = _spelt(typed, links)
    if zones.adjacent is not None and zone not in links:
        raise BoardError(at, unknown("zone", typed, [*links, SUPPORT]))
    return zone


def unit_zones(zones: Zones) -> int | None:
    return len(neighbours(zones)) - 1 if zones.units is None and zones.adjacent is not None else zones.units


def occupant(side: Side, zone: str) -> Piece | None:
    if zone == CHAMPION:
        return side.champion
    return next((unit for unit in side.units if unit.zone and fold(unit.zone) == fold(zone)), None)


def check_room(match: Match, side: Side, unit: Piece, zone: str) -> None:
    if holder := occupant(side, zone):
        message = f"{side.name} puts {unit.label} in the {zone} zone, where {side.title(holder)} stands"
        raise FoulPlay(rules.EMPTY_ZONE, side.name, message)
    if zone == CHAMPION:
        return
    room = unit_zones(match.board.zones)
    if room is not None and len(side.units) >= room:
        message = (
            f"{side.name} has no empty unit zone for {unit.label}: {len(side.units)} of {room} are taken"
        )
        raise FoulPlay(rules.EMPTY_ZONE, side.name, message)
    if room is None and side.units and zone == SUPPORT:
        match.ledger.unchecked(rules.EMPTY_ZONE, "zones", "units")
    for other in side.units:
        if zone != SUPPORT and other.zone is None and other is not unit:
            match.ledger.unchecked(rules.EMPTY_ZONE, *other.at, "zone")


def check_equipment_room(match: Match, side: Side, piece: Piece) -> None:
    room = match.board.zones.equipment
    if room is None and side.equipment:
        match.ledger.unchecked(rules.EMPTY_ZONE, "zones", "equipment")
    elif room is not None and len(side.equipment) >= room:
        message = f"{side.name} has {plural(room, 'equipment/mystic zone')}, and none empty for {piece.label}"
        raise FoulPlay(rules.EMPTY_ZONE, side.name, message)


def place(side: Side, unit: Piece, zone: str) -> None:
    unit.zone = None if zone in (CHAMPION, SUPPORT) else zone
    if zone == CHAMPION:
        side.champion = unit
    else:
        side.put(side.units, unit)
    side.number_units()


def move(match: Match, side: Side, unit: Piece, zone: str, step: Step) -> None:
    if unit is side.champion:
        check_room(match, side, unit, zone)
        step.rule = rules.RETREAT
        field.strip(side, step)
    else:
        index = side.units.index(unit)
        side.units.remove(unit)
        try:
            check_room(match, side, unit, zone)
            _check_route(match, side, unit, zone, step)
        except FoulPlay:
            side.units.insert(index, unit)
            raise
    place(side, unit, zone)


def _check_route(match: Match, side: Side, unit: Piece, goal: str, step: Step) -> None:
    """Steps are free and may be repeated, so any way through empty zones will do."""
    if match.board.zones.adjacent is None:
        match.ledger.unchecked(rules.MOVE, "zones", "adjacent")
        return
    for unplaced in (each for each in (unit, *side.units) if each.zone is None):
        match.ledger.unchecked(rules.MOVE, *unplaced.at, "zone")
    if unit.zone is None:
        return
    links = neighbours(match.board.zones)
    links[CHAMPION] = set(links)
    routes, seen = [[unit.zone]], {unit.zone}
    for route in routes:
        if route[-1] == goal or (goal == SUPPORT and route[-1] not in (CHAMPION, unit.zone)):
            step.note(" → ".join(route))
            return
        for zone in sorted(links[route[-1]] - seen):
            seen.add(zone)
            if not occupant(side, zone):
                routes.append([*route, zone])
    message = f"{side.title(unit)} has no way through empty adjacent zones from {unit.zone} to {goal}"
    raise FoulPlay(rules.MOVE, side.name, message)
