"""What a character, a pool and a plot can hold. Each check serves the set-up and every later play."""

from collections.abc import Iterable, Iterator

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Key
from referee.core.names import fold, listed, plural
from referee.games.dead_world import rules
from referee.games.dead_world.engine.energy import POINTS
from referee.games.dead_world.engine.pieces import Piece, Pieces, require_kind
from referee.games.dead_world.engine.position import (
    PLOTS,
    Plot,
    Position,
    Table,
    Unit,
    exercise,
    place,
    takes_part,
)
from referee.games.dead_world.schema.cards import ENERGY_TYPES, MATERIAL_TYPES

Fouls = Iterator[FoulPlay]


def enforce(fouls: Fouls) -> None:
    for foul in fouls:
        raise foul


def gear(table: Table, unit: Unit, at: Key) -> Fouls:
    items = [piece for piece in unit.attached if require_kind(piece, ("item", "resource"), at) == "item"]
    resources = [piece for piece in unit.attached if piece not in items]

    def carries(pieces: list[Piece]) -> str:
        return f"{unit.name} carries {listed(piece.name for piece in pieces)}"

    takes_part(table, unit)
    if len(resources) > 1:
        yield FoulPlay(rules.ONE_RESOURCE, unit.owner, f"{carries(resources)}: the limit is one Resource")
    if not items:
        return
    if unit.piece.card.equip is None:
        table.ledger.unchecked(rules.EQUIP, *unit.piece.figure_key("equip"))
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
            table.ledger.unchecked(rules.ITEM_SLOTS, *piece.figure_key("slot"))
    extra = [_slot(slot) for piece in unit.pieces for slot in piece.card.extra_slots]
    for slot, pieces in slots.items():
        for piece in unit.pieces if len(pieces) > 1 else ():
            if slot in map(_slot, piece.card.extra_slots):
                exercise(table, piece, "extra_slots")
        if len(pieces) > 1 + extra.count(slot):
            yield FoulPlay(rules.ITEM_SLOTS, unit.owner, f"{carries(pieces)}, which share the {slot} slot")


def _slot(slot: str) -> str:
    return "Weapon or Tool" if slot in ("weapon", "tool") else slot.title()


def pool(table: Table, player: str, cards: Pieces) -> Fouls:
    if len(cards) > rules.POOL_SPOTS:
        # Energy that is given as an amount may all be on one card of its type.
        points = [piece for piece in cards if piece in POINTS.values()]
        fewest = len(cards) - len(points) + len(set(points))
        if fewest > rules.POOL_SPOTS:
            message = f"{player}'s pool has {fewest} cards, and only {rules.POOL_SPOTS} spots"
            yield FoulPlay(rules.POOL, player, message)
        else:
            table.ledger.unchecked(rules.POOL, "players", player, "pool")
    for piece in dict.fromkeys(cards):
        if not piece.card.may_be(ENERGY_TYPES):
            yield FoulPlay(rules.POOL, player, f"{piece.name} is no Energy card, so it cannot go in the pool")


def spots(table: Table, player: str, spot: str) -> Fouls:
    mat = table.position.players[player]
    count = sum(unit.spot == spot for unit in table.position.standing(player))
    if spot == "row":
        room = rules.ROW_SPOTS
        if table.position.phase == "between":  # Those who stood at a lost Location may crowd the row.
            room += sum(_spots_added(Plot(piece=piece)) for piece in mat.graveyard)
        # A character with no `spot` may be on a plot that a partial board does not show. With no side
        # decks there is no Location to make room for a newcomer.
        is_loose = table.position.setup.side_decks or table.position.phase == "between"
        untracked = [side for side in PLOTS if is_loose and mat.plot(side) is None]
    elif spot == "setting" and not mat.setting and _has_no_setting(table.position, player):
        room, untracked = 0, []
    else:
        plot = mat.plot(spot)
        room, untracked = (_spots_added(plot), []) if plot else (1, [spot])
    if count > room and untracked:
        table.ledger.unchecked(rules.SPOTS, "players", player, untracked[0])
    elif count > room:
        message = f"{player}'s {place(spot)} has {plural(room, 'spot')} for {plural(count, 'character')}"
        card = (mat.plot(spot) or Plot()).piece
        if card and card.card.spots is None:
            message += f", as {card.name} does not say how many it adds"
        yield FoulPlay(rules.SPOTS, player, message)


def _has_no_setting(position: Position, player: str) -> bool:
    others = any(each.setting for each in position.players.values())
    return others or position.attacker == player or not position.setup.full


def with_setting(position: Position) -> list[str]:
    """Who has a Defending Location."""
    return [name for name, player in position.players.items() if player.setting and player.setting.piece]


def settings(position: Position) -> Fouls:
    holders = with_setting(position)
    if len(holders) > 1:
        yield FoulPlay(rules.SETTING, "", "both players have a Defending Location")
    elif position.attacker in holders:
        yield FoulPlay(
            rules.SETTING, holders[0], f"{holders[0]} is the Attacker, and has a Defending Location"
        )


def materials(player: str, cards: Iterable[Piece]) -> Fouls:
    for piece in dict.fromkeys(cards):
        if not piece.card.may_be(MATERIAL_TYPES):
            yield FoulPlay(rules.BUILDING, player, f"{piece.name} is no material, so it cannot go on a plot")


def loot(player: str, cards: Iterable[Piece]) -> Fouls:
    """Food passes, since the rulebook calls that an item too."""
    for piece in dict.fromkeys(cards):
        if "item" not in piece.card.kinds and "resource" not in piece.card.kinds:
            yield FoulPlay(rules.LOOTING, player, f"{piece.name} is no item, so it cannot be loot")


def _spots_added(plot: Plot) -> int:
    if plot.piece is None:
        return int(bool(plot.stock or plot.loot))  # These imply a Location that the board does not name.
    card = plot.piece.card
    is_location = "location" in card.kinds or "defending-location" in card.kinds
    return int(is_location) if card.spots is None else card.spots


def stock(table: Table, player: str, spot: str) -> Fouls:
    plot = table.position.players[player].plot(spot) or Plot()
    types = [piece.card.type for piece in plot.stock]
    animals = sum(unit.spot == spot for unit in table.position.standing(player, wild=True))
    for count, what, key in (
        (types.count("wood"), "Wood", "tree_icons"),
        (types.count("fish"), "Fish", "animal_icons"),
        (animals, "animals", "animal_icons"),
    ):
        icons = getattr(plot.piece.card, key) if plot.piece else None
        if count and plot.piece:
            table.ledger.exercise(plot.piece.card)
        if count and icons is None:
            at = plot.piece.figure_key(key) if plot.piece else ("players", player, spot, key)
            table.ledger.unchecked(rules.ICONS, *at)
        elif icons is not None and count > icons:
            message = f"{player}'s {place(spot)} stocks {count} {what}, but its icons allow {icons}"
            yield FoulPlay(rules.ICONS, player, message)
