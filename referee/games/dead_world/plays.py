"""The Play phase, and putting characters on the battlefield."""

from itertools import count

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.core.names import fold
from referee.games.dead_world import capacity, piles, rules
from referee.games.dead_world.acting import character
from referee.games.dead_world.match import Match, kind_of, missing
from referee.games.dead_world.schema.board import Play
from referee.games.dead_world.schema.cards import ENERGY_TYPES, MAIN_KINDS
from referee.games.dead_world.state import Piece, Plot, Unit, named
from referee.games.dead_world.targeting import LEADER


def play_card(match: Match, play: Play, at: Key) -> None:
    state, player = match.state, match.state.player
    held = named(state.mats[player].hand or (), play.card) if play.card else None
    piece = held or match.piece(play, at)
    kind = kind_of(piece, ("item", "resource") if play.on else MAIN_KINDS, at)
    if kind not in MAIN_KINDS:
        raise FoulPlay(rules.SIDE_PLAY, player, f"{piece.name} can enter play only through an action")
    for _ in range(play.copies):
        played = state.mats[player].played
        if first := dict(played).get(kind):
            message = f"{piece.name} is {player}'s second {kind.title()} this turn, after {first}"
            raise FoulPlay(rules.PLAYS, player, message)
        state.change_mat(player, played=(*played, (kind, piece.name)))
        piles.from_hand(match, piece.name)
        match.ledger.step("play", player, piece.name, rules.PLAYS, _put(match, piece, kind, play, at))


def _put(match: Match, piece: Piece, kind: str, play: Play, at: Key) -> str:
    """Put a card where the play says, and name that place."""
    state, player = match.state, match.state.player
    if play.on and (play.to or kind == "character"):
        raise BoardError((*at, "on"), "`on` is for an Item or Resource that is attached, and excludes `to`")
    if play.on:
        unit = character(match, play.on, (*at, "on"))
        capacity.enforce(capacity.gear(match, unit._replace(attached=(*unit.attached, piece)), at))
        return state.change(unit, attached=(*unit.attached, piece)).name
    if kind == "character" and play.to != "pool":
        enter(match, piece, play.id, play.to or "row", at)
        return f"the {capacity.place(play.to or 'row')}"
    if kind == "item" and piece.card.defensive and not play.to:
        state.change_mat(player, items=(*(state.mats[player].items or ()), (piece, True)))
        return "the mat"
    if play.to == "pool" or (piece.card.type in ENERGY_TYPES and not play.to):
        _to_pool(match, piece)
        return "the pool"
    if kind == "resource" and play.to in ("north", "south"):
        _to_plot(match, piece, play.to, at)
        return f"the {capacity.place(play.to)}"
    plot = ', or to = "north"' if piece.card.type in ("wood", "material") else ""
    raise BoardError(at, f'say where {piece.name} goes. Add:\non = "CHARACTER"{plot}')


def _to_pool(match: Match, piece: Piece) -> None:
    player = match.state.player
    pool = match.state.mats[player].pool
    capacity.enforce(capacity.pool(match, player, (*(pool or ()), piece)))
    if pool is None:
        match.ledger.unchecked(rules.POOL, "players", player, "energy")
    else:
        match.state.change_mat(player, pool=(*pool, piece))


def _to_plot(match: Match, piece: Piece, spot: str, at: Key) -> None:
    player = match.state.player
    if piece.card.type is None:
        raise missing(piece, at, "the type", 'type = "material"')
    if piece.card.type not in ("wood", "material"):
        raise FoulPlay(rules.BUILDING, player, f"{piece.name} is no material, so it cannot go on a plot")
    plot = vacant_plot(match, spot)
    if match.state.mats[player].plot(spot):
        match.state.change_plot(player, spot, materials=(*plot.materials, piece))


def vacant_plot(match: Match, spot: str) -> Plot:
    player = match.state.player
    plot = match.state.mats[player].plot(spot)
    if plot is None:
        match.ledger.unchecked(rules.PLOTS, "players", player, spot)
    elif plot.piece:
        raise FoulPlay(rules.PLOTS, player, f"{player}'s {spot.title()} already holds {plot.piece.name}")
    return plot or Plot()


def enter(match: Match, piece: Piece, label: str | None, spot: str, at: Key, wild: bool = False) -> None:
    """A character or an animal joins the mat of the turn's player."""
    state, player = match.state, match.state.player
    health = piece.card.health
    taken = {fold(unit.name) for unit in state.units.values() if unit.owner == player}
    twin = any(unit.owner == player and unit.piece.name == piece.name for unit in state.units.values())
    label = new_label(taken, piece.name, label, twin, at)
    unit = Unit(player, label, piece, at, health, wild, piece.card.tank, spot)
    state.units[unit.ref] = unit.fallen() if health == 0 else unit
    if health is not None:
        state.health[unit.ref] = health
    capacity.enforce((capacity.stock if wild else capacity.spots)(match, player, spot))


def new_label(taken: set[str], name: str, label: str | None, twin: bool, at: Key, start: int = 2) -> str:
    """The name by which actions know a unit: its `id`, or its card's name, numbered among twins."""
    if label is None:
        numbered = (f"{name} {number}" for number in count(start))
        alone = not twin and fold(name) not in taken
        label = name if alone else next(each for each in numbered if fold(each) not in taken)
    if fold(label) in taken or fold(label) == LEADER:
        raise BoardError(at, f'"{label}" is taken. Give this card a label of its own:\nid = "LABEL"')
    return label
