"""The Play phase, and putting cards on the mat."""

from itertools import count

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import fold
from referee.games.dead_world import rules
from referee.games.dead_world.engine import capacity, decks, energy, piles
from referee.games.dead_world.engine.acting import friend
from referee.games.dead_world.engine.moves import PlayCard
from referee.games.dead_world.engine.pieces import Piece, kind_of, named
from referee.games.dead_world.engine.position import PLOTS, Played, Plot, Position, Table, Unit, place
from referee.games.dead_world.engine.targeting import LEADER
from referee.games.dead_world.schema.cards import ENERGY_TYPES, MAIN_KINDS, MATERIAL_TYPES


def play_card(table: Table, play: PlayCard) -> None:
    position, player, piece = table.position, table.position.player, play.piece
    kind = kind_of(piece, ("item", "resource") if play.on else MAIN_KINDS)
    if kind not in MAIN_KINDS:
        raise FoulPlay(rules.SIDE_PLAY, player, f"{piece.name} can enter play only through an action")
    gained = named(position.players[player].gained, piece.name) is not None
    played = Played(piece, kind, gained, kind == "resource" and play.to in PLOTS)
    _check_allowance(table, played)
    position.played += (played,)
    is_new = piles.in_hand(position, player, piece.name) is None
    piles.from_hand(table, piece.name)
    table.ledger.exercise(piece.card)
    where = _put(table, kind, play)
    if is_new:
        capacity.enforce(decks.after_play(table, player))
    step = table.ledger.step("play", player, piece.name, rules.PLAYS, where)
    if gained:
        step.note("it came from the side deck")


def _check_allowance(table: Table, new: Played) -> None:
    player = table.position.player
    for first in table.position.played:
        if first.kind != new.kind:
            continue
        exempt = first.from_side_deck or new.from_side_deck
        if not exempt or table.readings[rules.GAINED_CARDS] == "counted":
            message = f"{new.piece.name} is {player}'s second {new.kind.title()} this turn"
            raise FoulPlay(rules.PLAYS, player, f"{message}, after {first.piece.name}")
        if first.on_plot and new.on_plot:
            message = f"{new.piece.name} is the second material that {player} places this turn"
            raise FoulPlay(rules.BUILDING, player, message)


def keep_side_copies(position: Position) -> None:
    """Nobody says which of two like cards was played. If the main deck's could have been, it was."""
    used = {each.kind for each in position.played if not each.from_side_deck}
    for each in position.played:
        player = position.players[position.player]
        spare = player.hand.cards.count(each.piece) > player.gained.count(each.piece)
        if spare and each.kind not in used:
            used.add(each.kind)
            position.change_player(position.player, gained=(*player.gained, each.piece))


def _put(table: Table, kind: str, play: PlayCard) -> str:
    """Put a card where the play says, and name that place."""
    position, piece, at = table.position, play.piece, table.at
    if play.on and (play.to or kind == "character"):
        raise BoardError((*at, "on"), "`on` is for an Item or Resource that is attached, and excludes `to`")
    if play.on:
        return attach(table, piece, friend(position, play.on))
    if kind == "character" and play.to != "pool":
        enter(table, piece, play.label, play.to or "row")
        return f"the {place(play.to or 'row')}"
    if kind == "item" and piece.card.defensive and not play.to:
        return stand(position, piece)
    if play.to == "pool" or (piece.card.type in ENERGY_TYPES and not play.to):
        return to_pool(table, piece)
    if kind == "resource" and play.to in PLOTS:
        return _to_plot(table, piece, play.to or "")
    if play.to:
        raise BoardError((*at, "to"), f"{piece.name} cannot go to the {place(play.to)}: attach it with `on`")
    if piece.card.type in MATERIAL_TYPES:
        raise Missing((*at, "to"), f"{piece.name} goes on a plot, unless it is attached", options=PLOTS)
    bearers = [unit.name for unit in position.standing(position.player)]
    if not bearers:
        raise FoulPlay(
            rules.GEAR, position.player, f"{position.player} has no character to carry {piece.name}"
        )
    raise Missing((*at, "on"), f"{piece.name} needs a character to carry it", options=bearers)


def attach(table: Table, piece: Piece, unit: Unit) -> str:
    unit = table.position.units[unit.ref]
    capacity.enforce(capacity.gear(table, unit._replace(attached=(*unit.attached, piece)), table.at))
    table.position.change(unit, attached=(*unit.attached, piece))
    energy.gain(table, unit.owner, unit.name, [piece])
    return unit.name


def stand(position: Position, piece: Piece) -> str:
    """A Defensive Item that nobody carries."""
    items = position.players[position.player].items or ()
    position.change_player(position.player, items=(*items, (piece, True)))
    return "the mat"


def to_pool(table: Table, piece: Piece) -> str:
    player = table.position.player
    pool = table.position.players[player].pool
    capacity.enforce(capacity.pool(table, player, (*(pool or ()), piece)))
    if pool is None:
        table.ledger.unchecked(rules.POOL, "players", player, "energy")
    else:
        table.position.change_player(player, pool=(*pool, piece))
        energy.gain(table, player, "", [piece])
    return "the pool"


def _to_plot(table: Table, piece: Piece, spot: str) -> str:
    player = table.position.player
    if piece.card.type is None:
        raise piece.lacks("the type", "type", options=("material", "wood", "food", "fish"))
    capacity.enforce(capacity.materials(player, [piece]))
    plot = vacant_plot(table, spot)
    if table.position.players[player].plot(spot):
        table.position.change_plot(player, spot, materials=(*plot.materials, piece))
    return f"the {place(spot)}"


def vacant_plot(table: Table, spot: str) -> Plot:
    player = table.position.player
    plot = table.position.players[player].plot(spot)
    if plot is None:
        table.ledger.unchecked(rules.PLOTS, "players", player, spot)
    elif plot.piece:
        raise FoulPlay(rules.PLOTS, player, f"{player}'s {spot.title()} already holds {plot.piece.name}")
    return plot or Plot()


def enter(table: Table, piece: Piece, label: str | None, spot: str, wild: bool = False) -> None:
    """A character or an animal joins the mat of the turn's player."""
    position, player = table.position, table.position.player
    health = piece.card.health
    own = [unit for unit in position.units.values() if unit.owner == player]
    twin = any(unit.piece.name == piece.name for unit in own)
    label = new_label({fold(unit.name) for unit in own}, piece.name, label, 2 if twin else None, table.at)
    unit = Unit(player, label, piece, health, wild, piece.card.tank, spot)
    position.units[unit.ref] = unit.fallen() if health == 0 else unit
    if health is not None:
        position.counts[unit.ref] = health
    capacity.enforce((capacity.stock if wild else capacity.spots)(table, player, spot))


def new_label(taken: set[str], name: str, label: str | None, number: int | None, at: Key) -> str:
    """The name by which actions know a unit: its `id`, or its card's name, numbered among twins."""
    if label is None:
        numbered = (f"{name} {each}" for each in count(number or 2))
        alone = number is None and fold(name) not in taken
        label = name if alone else next(each for each in numbered if fold(each) not in taken)
    if fold(label) in taken or fold(label) == LEADER:
        raise BoardError((*at, "id"), f'"{label}" is taken: this card needs an `id` of its own')
    return label
