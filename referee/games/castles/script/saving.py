"""A position as the keys of a board."""

from collections.abc import Iterable
from typing import Any

from referee.core.errors import BoardError
from referee.core.schema.common import copy_data, pile_data
from referee.games.castles.engine.pieces import Piece
from referee.games.castles.engine.position import Player, Position
from referee.games.castles.schema.board import Board


def saved(board: Board, position: Position) -> dict[str, Any]:
    if board.turn and not board.turn[-1].combat and not position.winners:
        at = ("turn", len(board.turn) - 1, "combat")
        raise BoardError(at, "a board starts between turns, so one that is still invoking cannot be saved")
    data: dict[str, Any] = {"attacker": position.attacker} if position.attacker else {}
    if zones := board.zones.written():
        data["zones"] = zones
    return data | {"players": {name: _player(player) for name, player in position.players.items()}}


def _player(player: Player) -> dict[str, Any]:
    table: dict[str, Any] = {}
    if castle := _fielded(player.castle):
        table["castle"] = copy_data(castle)
    worn = {"equipment": _pile(player.equipment)} if player.equipment else {}
    table |= {"champion": copy_data(_fielded(player.champion) | worn)} if player.champion else worn
    if player.units:
        table["units"] = [copy_data(_fielded(unit)) for unit in player.units]
    if player.magic is not None:
        table["magic"] = player.magic
    for key, pile in (("hand", player.hand), ("grimoire", player.grimoire)):
        if pile.counted:
            table[key] = pile.size if pile.size and not pile.known else _pile(pile.cards)
    if player.unseen:
        table["unseen"] = sum(unseen.size for unseen in player.unseen)
    for key, gone in (("sepulchre", player.sepulchre), ("voidweb", player.voidweb)):
        if gone:
            table[key] = _pile(gone)
    return table


def _card(piece: Piece) -> dict[str, Any]:
    table: dict[str, Any] = {"card": piece.library_key} if piece.library_key else piece.card.written()
    return table | ({"id": piece.id} if piece.id else {})


def _fielded(piece: Piece) -> dict[str, Any]:
    table = _card(piece)
    if piece.left is not None:
        printed = piece.card.health if piece.library_key else None
        if piece.left != printed:
            table["health"] = max(0, piece.left)
        if piece.full != max(piece.left, printed or 0):
            table["max_health"] = piece.full
        if piece.left < 0:
            table["damage"] = -piece.left
    if piece.survives:
        table["survives"] = True
    if piece.carried:
        table["equipment"] = _pile(piece.carried)
    return table | ({"zone": piece.zone} if piece.zone else {})


def _pile(pieces: Iterable[Piece | None]) -> list[Any]:
    return pile_data(
        _card(each) | ({"support": True} if each.zone else {}) if each else {} for each in pieces
    )
