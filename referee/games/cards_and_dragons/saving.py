"""The state as board keys, for `--save`."""

from typing import Any

from referee.core.schema.common import copy_data
from referee.games.cards_and_dragons.kit import Held
from referee.games.cards_and_dragons.schema.board import Board
from referee.games.cards_and_dragons.state import Play


def saved(board: Board, play: Play) -> dict[str, Any]:
    last = {key: each for key, each in play.fight._asdict().items() if each is not None} if play.fight else {}
    return ({"last_fight": last} if last else {}) | {
        "players": {name: _player(play, name) for name in board.players}
    }


def _player(play: Play, name: str) -> dict[str, Any]:
    standing = {
        "class": play.players[name].class_,
        "rank": play.ranks[name],
        "place": play.places.get(name),
        "beaten": play.beaten.get(name),
    }
    table: dict[str, Any] = {key: value for key, value in standing.items() if value}
    for pile, cards in play.kits[name]._asdict().items():
        if cards or (cards is not None and pile in ("weapons", "armor", "backpack")):
            table[pile] = [_written(held, in_slot=pile not in ("backpack", "loot")) for held in cards]
    return table


def _written(held: Held, in_slot: bool) -> Any:
    """One copy. Out of its slot, a card has to say what kind it is."""
    entry = held.entry
    if entry.card and (held.card.kind or in_slot):
        table: dict[str, Any] = {"card": entry.card}
    else:
        table = (entry.figures or held.card).written() | ({} if in_slot else {"kind": held.kind})
    if entry.id:
        table["id"] = entry.id
    if held.inside:
        enchanted = held.kind == "weapon"
        table["enchantments" if enchanted else "holds"] = [_written(each, enchanted) for each in held.inside]
    return copy_data(table)
