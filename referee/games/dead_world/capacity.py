"""What a character, a pool and a plot can hold. Each check serves the set-up and every later play."""

from collections.abc import Iterator

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Key
from referee.core.names import fold, listed, plural
from referee.games.dead_world import rules
from referee.games.dead_world.energy import POINTS
from referee.games.dead_world.match import Match, require_kind
from referee.games.dead_world.schema.cards import ENERGY_TYPES
from referee.games.dead_world.state import Piece, Pieces, Plot, Unit

Fouls = Iterator[FoulPlay]


def enforce(fouls: Fouls) -> None:
    for foul in fouls:
        raise foul


def gear(match: Match, unit: Unit, at: Key) -> Fouls:
    items = [piece for piece in unit.attached if require_kind(piece, ("item", "resource"), at) == "item"]
    resources = [piece for piece in unit.attached if piece not in items]

    def carries(pieces: list[Piece]) -> str:
        return f"{unit.name} carries {listed(piece.name for piece in pieces)}"

    if len(resources) > 1:
        yield FoulPlay(rules.ONE_RESOURCE, unit.owner, f"{carries(resources)}: the limit is one Resource")
    if not items:
        return
    if unit.piece.card.equip is None:
        match.ledger.unchecked(rules.EQUIP, *_figure(unit.piece, unit.at), "equip")
    elif not unit.piece.card.equip:
        yield FoulPlay(rules.EQUIP, unit.owner, f"{carries(items)} but has no EQUIP icon")
    if len(items) > rules.ITEMS_CARRIED:
        yield FoulPlay(rules.TWO_ITEMS, unit.owner, f"{carries(items)}: the limit is two items")
    elif len({fold(piece.name) for piece in items}) < len(items):
        yield FoulPlay(rules.TWO_ITEMS, unit.owner, f"{unit.name} carries two copies of {items[0].name}")

    slots: dict[str, list[Piece]] = {}
    for piece in items:
        if piece.card.slot:
            slots.setdefault(_slot(piece.card.slot), []).append(piece)
        elif len(items) > 1:
            match.ledger.unchecked(rules.ITEM_SLOTS, *_figure(piece, at), "slot")
    extra = [_slot(slot) for piece in unit.pieces for slot in piece.card.extra_slots]
    for slot, pieces in slots.items():
        if len(pieces) > 1 + extra.count(slot):
            yield FoulPlay(rules.ITEM_SLOTS, unit.owner, f"{carries(pieces)}, which share the {slot} slot")


def _slot(slot: str) -> str:
    return "Weapon or Tool" if slot in ("weapon", "tool") else slot.title()


def _figure(piece: Piece, at: Key) -> Key:
    return ("cards", piece.key) if piece.key else at


def pool(match: Match, player: str, cards: Pieces) -> Fouls:
    if len(cards) > rules.POOL_SPOTS:
        # Energy that is given as an amount may all be on one card of its type.
        points = [piece for piece in cards if piece in POINTS.values()]
        fewest = len(cards) - len(points) + len(set(points))
        if fewest > rules.POOL_SPOTS:
            message = f"{player}'s pool has {fewest} cards, and only {rules.POOL_SPOTS} spots"
            yield FoulPlay(rules.POOL, player, message)
        else:
            match.ledger.unchecked(rules.POOL, "players", player, "pool")
    for piece in dict.fromkeys(cards):
        if "resource" not in piece.card.kinds or piece.card.type not in (*ENERGY_TYPES, None):
            yield FoulPlay(rules.POOL, player, f"{piece.name} is no Energy card, so it cannot go in the pool")


def spots(match: Match, player: str, spot: str) -> Fouls:
    mat = match.state.mats[player]
    count = sum(unit.spot == spot for unit in match.state.standing(player))
    if spot == "row":
        room = rules.ROW_SPOTS
        # On a partial board, a character with no `spot` may be at a Location that is not shown.
        untracked = [side for side in ("north", "south") if mat.plot(side) is None]
    else:
        plot = mat.plot(spot)
        room, untracked = (_spots_added(plot), []) if plot else (1, [spot])
    if count > room and untracked:
        match.ledger.unchecked(rules.SPOTS, "players", player, untracked[0])
    elif count > room:
        message = f"{player}'s {place(spot)} has {plural(room, 'spot')} for {plural(count, 'character')}"
        yield FoulPlay(rules.SPOTS, player, message)


def place(spot: str) -> str:
    return spot if spot == "row" else spot.title()


def _spots_added(plot: Plot) -> int:
    if plot.piece is None:
        return int(bool(plot.stock or plot.loot))  # These imply a Location that the board does not name.
    card = plot.piece.card
    return int("location" in card.kinds) if card.spots is None else card.spots


def stock(match: Match, player: str, spot: str) -> Fouls:
    plot = match.state.mats[player].plot(spot) or Plot()
    types = [piece.card.type for piece in plot.stock]
    animals = sum(unit.spot == spot for unit in match.state.standing(player, wild=True))
    for count, what, key in (
        (types.count("wood"), "Wood", "tree_icons"),
        (types.count("fish"), "Fish", "animal_icons"),
        (animals, "animals", "animal_icons"),
    ):
        icons = getattr(plot.piece.card, key) if plot.piece else None
        if count and icons is None:
            at = ("players", player, spot)
            match.ledger.unchecked(rules.ICONS, *(_figure(plot.piece, at) if plot.piece else at), key)
        elif icons is not None and count > icons:
            message = f"{player}'s {place(spot)} stocks {count} {what}, but its icons allow {icons}"
            yield FoulPlay(rules.ICONS, player, message)
