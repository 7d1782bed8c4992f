"""The table as it stands, as the keys of a board."""

from typing import Any

from referee.core.schema.common import copy_data, pile_data
from referee.games.castles.state import Match, Piece, Side


def save(match: Match) -> dict[str, Any]:
    data: dict[str, Any] = {"attacker": match.attacker.name} if match.coin_known else {}
    if zones := match.board.zones.written():
        data["zones"] = zones
    return data | {"players": {side.name: _player(side) for side in match.sides}}


def _player(side: Side) -> dict[str, Any]:
    table: dict[str, Any] = {}
    if castle := _fielded(side.castle):
        table["castle"] = copy_data(castle)
    if side.champion:
        worn = {"equipment": _pile(side.equipment)} if side.equipment else {}
        table["champion"] = copy_data(_fielded(side.champion) | worn)
    if side.units:
        table["units"] = [copy_data(_fielded(unit)) for unit in side.units]
    if side.magic is not None:
        table["magic"] = side.magic
    for key, hidden in (("hand", side.hand), ("grimoire", side.grimoire)):
        if hidden is not None:
            table[key] = len(hidden) if hidden and not any(card.key for card in hidden) else _pile(hidden)
    if side.unseen:
        table["unseen"] = side.unseen
    for key, pile in (("sepulchre", side.sepulchre), ("voidweb", side.voidweb)):
        if pile:
            table[key] = _pile(pile)
    return table


def _card(piece: Piece) -> dict[str, Any]:
    table: dict[str, Any] = {"card": piece.copy.card} if piece.copy.card else piece.card.written()
    return table | ({"id": piece.id} if piece.id else {})


def _fielded(piece: Piece) -> dict[str, Any]:
    table = _card(piece)
    if piece.left is not None:
        printed = piece.card.health if piece.copy.card else None
        if piece.left != printed:
            table["health"] = max(0, piece.left)
        if piece.full != max(piece.left, printed or 0):
            table["max_health"] = piece.full
        if piece.left < 0:
            table["damage"] = -piece.left
    return table | ({"zone": piece.zone} if piece.zone else {})


def _pile(pieces: list[Piece]) -> list[Any]:
    return pile_data(_card(piece) | ({"support": True} if piece.zone else {}) for piece in pieces)
