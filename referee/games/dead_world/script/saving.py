"""A position as the keys of a board that resumes from it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from referee.core.schema.common import pile_data
from referee.core.schema.model import as_data
from referee.games.dead_world.engine.energy import POINTS
from referee.games.dead_world.engine.order import end_turn
from referee.games.dead_world.engine.pieces import Piece
from referee.games.dead_world.engine.position import Plot, Position, Table, Unit
from referee.games.dead_world.schema.board import Board, BoardPlayer

Data = dict[str, Any]


def saved(board: Board, table: Table) -> Data:
    table = table.copy()
    end_turn(table)
    position = table.position
    last_turn = _given(player=position.player, number=position.number)
    if board.skirmish and not position.player:
        rolled = {"skirmish": as_data(board.skirmish)}  # Kept, since it makes the next turn the first.
    else:
        rolled = _given(attacker=position.attacker)
    head = _given(
        mode=board.mode,
        side_decks=board.side_decks,
        conditions=as_data(board.conditions),
        winner=position.winner,
        last_turn=last_turn,
    )
    # After any turn, whatever is still tapped untaps before it could next be used, so it is saved untapped.
    players = {
        name: _player(position, name, player) if board.turn else player.written()
        for name, player in board.players.items()
    }
    return head | rolled | {"players": players}


def _given(**values: Any) -> Data:
    return {key: value for key, value in values.items() if value}


def _player(position: Position, name: str, player: BoardPlayer) -> Data:
    mat = position.players[name]
    units = [unit for unit in position.units.values() if unit.owner == name]
    data: Data = {}
    if mat.pool is not None:
        types = {piece: type for type, piece in POINTS.items()}
        data["energy"] = dict(Counter(types[piece] for piece in mat.pool if piece in types))
        data |= _given(pool=_pile(tuple(piece for piece in mat.pool if piece not in types)))
    characters = [_unit(position, unit) for unit in units if not unit.wild]
    if characters or player.characters is not None:
        data["characters"] = characters
    data |= _given(animals=[_unit(position, unit) for unit in units if unit.wild])
    if mat.items is not None:
        data["items"] = [_card(piece) | ({} if active else {"active": False}) for piece, active in mat.items]
    data |= {spot: _plot(plot) for spot, plot in mat.plots()}
    for key in ("hand", "deck", "side_deck"):
        if (pile := getattr(mat, key)).counted:
            data[key] = _pile(pile.known)
    if mat.deck.size and not mat.deck.known:
        data["deck"] = mat.deck.size
    return data | _given(
        unseen=mat.hand.cards.count(None),
        gained=_pile(mat.gained),
        graveyard=_pile(mat.graveyard),
        burned=_pile(mat.burned),
    )


def _card(piece: Piece) -> Data:
    return {"card": piece.key} if piece.key else {"name": piece.name} | piece.card.written()


def _pile(pieces: Iterable[Piece]) -> list[Any]:
    return pile_data(map(_card, pieces))


def _unit(position: Position, unit: Unit) -> Data:
    data = _card(unit.piece)
    if unit.name != unit.piece.name:
        data["id"] = unit.name
    if unit.ref in position.counts:
        data["health"] = position.counts[unit.ref]
    if unit.own_tank != unit.piece.card.tank and not unit.eliminated:
        data["tank"] = unit.own_tank
    if not unit.track_health:
        data["track_health"] = False
    printed = unit.piece.card.health if unit.piece.key else None
    return data | _given(
        max_health=unit.max_health != printed and unit.max_health,
        spot=unit.spot != "row" and unit.spot,
        bleeding=unit.bleeding,
        knocked_out=unit.knocked_out,
        wakes_in=unit.wakes_in,
        speed_change=unit.speed_change,
        active=unit.active,
        attached=_pile(unit.attached),
    )


def _plot(plot: Plot) -> Data:
    piles = _given(stock=_pile(plot.stock), loot=_pile(plot.loot), materials=_pile(plot.materials))
    if plot.piece and plot.piece.card.hides:
        piles.setdefault("loot", [])  # Or a Defending Location would start with all its loot again.
    return (_card(plot.piece) if plot.piece else {}) | piles | _given(grown=plot.grown)
