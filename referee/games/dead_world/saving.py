"""A state as the keys of a board that resumes from it."""

from collections import Counter
from typing import Any

from referee.core.schema.common import pile_data
from referee.core.schema.model import as_data
from referee.games.dead_world.energy import POINTS
from referee.games.dead_world.schema.board import Board, Player
from referee.games.dead_world.state import Piece, Pieces, Plot, State, Unit

Table = dict[str, Any]


def saved(board: Board, state: State) -> Table:
    last_turn = _given(player=state.player, number=state.number)
    if board.skirmish and not state.player:
        rolled = {"skirmish": as_data(board.skirmish)}  # Kept, since it makes the next turn the first.
    else:
        rolled = _given(attacker=state.attacker)
    head = _given(
        mode=board.mode,
        side_decks=board.side_decks,
        conditions=as_data(board.conditions),
        winner=state.winner,
        last_turn=last_turn,
    )
    # After any turn, whatever is still tapped untaps before it could next be used, so it is saved untapped.
    players = {
        name: _player(state, name, player) if board.turn else player.written()
        for name, player in board.players.items()
    }
    return head | rolled | {"players": players}


def _given(**values: Any) -> Table:
    return {key: value for key, value in values.items() if value}


def _player(state: State, name: str, player: Player) -> Table:
    mat = state.mats[name]
    units = [unit for unit in state.units.values() if unit.owner == name]
    table: Table = {}
    if mat.pool is not None:
        types = {piece: type for type, piece in POINTS.items()}
        table["energy"] = dict(Counter(types[piece] for piece in mat.pool if piece in types))
        table |= _given(pool=_pile(tuple(piece for piece in mat.pool if piece not in types)))
    characters = [_unit(state, unit) for unit in units if not unit.wild]
    if characters or player.characters is not None:
        table["characters"] = characters
    table |= _given(animals=[_unit(state, unit) for unit in units if unit.wild])
    if mat.items is not None:
        table["items"] = [_card(piece) | ({} if active else {"active": False}) for piece, active in mat.items]
    table |= {spot: _plot(plot) for spot in ("north", "south") if (plot := mat.plot(spot))}
    for key in ("hand", "deck", "side_deck"):
        if (pile := getattr(mat, key)) is not None:
            table[key] = _pile(pile)
    return table | _given(unseen=mat.unseen, graveyard=_pile(mat.graveyard), burned=_pile(mat.burned))


def _card(piece: Piece) -> Table:
    return {"card": piece.key} if piece.key else dict(piece.card.written())


def _pile(pieces: Pieces) -> list[Any]:
    return pile_data(map(_card, pieces))


def _unit(state: State, unit: Unit) -> Table:
    table = _card(unit.piece)
    if unit.name != unit.piece.name:
        table["id"] = unit.name
    if unit.ref in state.health:
        table["health"] = state.health[unit.ref]
    if unit.own_tank != unit.piece.card.tank and not unit.eliminated:
        table["tank"] = unit.own_tank
    printed = unit.piece.card.health if unit.piece.key else None
    return table | _given(
        max_health=unit.max_health != printed and unit.max_health,
        spot=unit.spot != "row" and unit.spot,
        bleeding=unit.bleeding,
        knocked_out=unit.knocked_out,
        wakes_in=unit.wakes_in,
        active=unit.active,
        attached=_pile(unit.attached),
    )


def _plot(plot: Plot) -> Table:
    piles = _given(stock=_pile(plot.stock), loot=_pile(plot.loot), materials=_pile(plot.materials))
    return (_card(plot.piece) if plot.piece else {}) | piles | _given(grown=plot.grown)
