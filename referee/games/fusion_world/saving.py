"""The board that resumes a game after its last turn."""

from typing import Any

from referee.core.schema.common import copy_data, pile_data
from referee.core.schema.model import as_data
from referee.games.fusion_world.naming import UNKNOWN
from referee.games.fusion_world.schema.board import FusionBoard
from referee.games.fusion_world.state import BATTLE, Mod, Piece, Seat, State


def saved(board: FusionBoard, state: State) -> dict[str, Any]:
    if state.unsaved:
        raise state.unsaved.error()
    data: dict[str, Any] = {"players": {seat.name: _player(state, seat) for seat in state.seats}}
    if board.stated:
        data["stated"] = as_data(board.stated)
    if board.turn:
        number = {"number": state.number} if state.number else {}
        data["previous"] = {"player": board.turn[-1].player, **number, **state.result}
    elif board.previous:
        data["previous"] = board.previous.written()
    return data


def _player(state: State, seat: Seat) -> dict[str, Any]:
    table: dict[str, Any] = {
        "leader": seat.leader and copy_data(_copy(state, seat.leader)),
        "life": seat.life,
        "energy": None if seat.energy is None else dict(+seat.energy),
        "rested_energy": dict(+seat.rested_energy) or None,
        "markers": seat.markers,
    }
    for name in ("hand", "battle", "drop", "deck"):
        area = seat.areas[name]
        if area.tracked and (name != "battle" or seat.battle_given or area.cards):
            table[name] = _pile(state, area.cards)
    return {key: value for key, value in table.items() if value is not None}


def _pile(state: State, cards: list[Piece]) -> int | list[Any]:
    if cards and not any(piece.known or piece.id for piece in cards):
        return len(cards)
    return pile_data(_copy(state, piece) for piece in cards)


def _copy(state: State, piece: Piece) -> dict[str, Any]:
    status = {
        "id": piece.id,
        "awakened": piece.awakened,
        "rested": piece.rested,
        "used": piece.in_play and bool(piece.used),
        "effects": [_lasting(state, mod) for mod in piece.mods if piece.in_play and mod.last != BATTLE],
    }
    status = {key: value for key, value in status.items() if value}
    if piece.inline:
        # Kept apart, since a Leader's figures have an `awakened` of their own.
        figures = piece.card.written()
        return {"figures": figures, **status} if "awakened" in figures or not figures else figures | status
    key = piece.key if piece.known else UNKNOWN
    return {"card": key, **status}


def _lasting(state: State, mod: Mod) -> dict[str, Any]:
    if mod.doubt:
        raise mod.doubt.error()
    first = max(mod.first, state.clock)
    window = {"after": first - state.clock} if first > state.clock else {}
    return {mod.kind: mod.value, "source": mod.source, **window, "turns": mod.last - first + 1}
