"""A position as board keys, for `--save`."""

from typing import Any

from referee.core.schema.common import copy_data
from referee.games.cards_and_dragons.engine.pieces import Piece
from referee.games.cards_and_dragons.engine.position import Player, Position


def saved(position: Position) -> dict[str, Any]:
    board: dict[str, Any] = {}
    if position.order:
        board["order"] = list(position.order)
    if position.yet_to_open:
        board["yet_to_open"] = sorted(position.yet_to_open)
    if fight := position.last_fight:
        board["last_fight"] = {key: each for key, each in fight._asdict().items() if each is not None}
    return board | {"players": {name: _player(player) for name, player in position.players.items()}}


def _player(player: Player) -> dict[str, Any]:
    standing = {
        "class": player.class_,
        "rank": player.rank,
        "place": player.place,
        "beaten": player.beaten,
        "misses_turns": player.misses_turns,
    }
    table: dict[str, Any] = {key: value for key, value in standing.items() if value}
    for pile, cards in player.kit._asdict().items():
        if cards or (cards is not None and pile in ("weapons", "armor", "backpack")):
            table[pile] = [_written(piece, in_slot=pile not in ("backpack", "loot")) for piece in cards]
    return table


def _written(piece: Piece, in_slot: bool) -> Any:
    """One copy. Out of its slot, a card has to say what kind it is."""
    if piece.key and (piece.card.kind or in_slot):
        table: dict[str, Any] = {"card": piece.key}
    else:
        table = piece.card.written() | ({} if in_slot else {"kind": piece.kind})
    if piece.id:
        table["id"] = piece.id
    if piece.inside:
        enchanted = piece.kind == "weapon"
        table["enchantments" if enchanted else "holds"] = [_written(each, enchanted) for each in piece.inside]
    return copy_data(table)
