"""The board that resumes a game after its last turn."""

from collections.abc import Iterable
from typing import Any

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.core.schema.common import copy_data, pile_data
from referee.core.schema.model import as_data
from referee.games.fusion_world.engine import order
from referee.games.fusion_world.engine.figures import FOR_THE_BATTLE, Modifier
from referee.games.fusion_world.engine.outcome import last_battle
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import PILES, Player, Position, Table
from referee.games.fusion_world.schema.board import Board
from referee.games.fusion_world.schema.naming import UNKNOWN
from referee.games.fusion_world.script.turns import end_phase


def saved(board: Board, table: Table) -> dict[str, Any]:
    if board.turn and board.turn[-1].unfinished and not table.ledger.fouls:
        table = _finished(board, table)
    position = table.position
    if board.turn and board.turn[-1].concedes:
        raise BoardError(
            ("turn", len(board.turn) - 1, "concedes"), "a game that was conceded cannot be resumed"
        )
    if doubt := position.blocked_by or position.unsaid:
        raise doubt.missing()
    data: dict[str, Any] = {"players": {name: _player(position, p) for name, p in position.players.items()}}
    if board.stated:
        data["stated"] = as_data(board.stated)
    if board.turn:
        number = {"number": position.number} if position.number else {}
        data["previous"] = {"player": board.turn[-1].player, **number, **last_battle(position)}
    elif board.previous:
        data["previous"] = board.previous.written()
    return data


def _finished(board: Board, table: Table) -> Table:
    """A saved board starts with the next turn, so the End Phase is played first."""
    table, at = table.copy(), ("turn", len(board.turn) - 1)
    try:
        for move in end_phase(table, board.turn[-1], at) if table.position.stack else ():
            order.advance(table, move)
    except FoulPlay as foul:
        raise BoardError((*at, "unfinished"), f"this turn cannot end yet: {foul.message}") from None
    return table


def _player(position: Position, player: Player) -> dict[str, Any]:
    effects = _lasting(position, position.modifiers.get(player.name, ()))
    for source, covers, modifier in position.lasting:
        if source.owner == player.name:
            effects += [{"each": covers.written()} | each for each in _lasting(position, [modifier])]
    table: dict[str, Any] = {
        "leader": player.leader and copy_data(_copy(position, player.leader)),
        "life": player.life,
        "energy": None if player.energy is None else dict(+player.energy),
        "rested_energy": dict(+player.rested_energy) or None,
        "energy_cards": _pile(position, player.energy_cards) or None,
        "markers": player.markers,
        "battle": _unordered(position, player.battle) if player.battle_given or player.battle else None,
        **{area: _pile(position, player.pile(area).cards) for area in PILES if player.pile(area).counted},
        "shuffled": _unordered(position, player.shuffled)
        if player.shuffled and None in player.deck.cards
        else None,
        "effects": effects or None,
    }
    return {key: value for key, value in table.items() if value is not None}


def _unordered(position: Position, cards: tuple[Piece, ...]) -> list[Any]:
    """Equal positions are saved alike, in whatever order their twins arrived."""
    copies = [(piece.key, _copy(position, piece)) for piece in cards]
    return pile_data(copy for _, copy in sorted(copies, key=lambda each: (each[0], repr(each[1]))))


def _pile(position: Position, cards: tuple[Piece | None, ...]) -> int | list[Any]:
    if cards and not any(cards):
        return len(cards)
    return pile_data(_copy(position, piece) if piece else {"card": UNKNOWN} for piece in cards)


def _copy(position: Position, piece: Piece) -> dict[str, Any]:
    status = {
        "id": piece.id,
        "awakened": piece.awakened,
        "rested": piece in position.rested,
        "used": any(each is piece for each, _ in (*position.used, *position.spent_bans)),
        "effects": position.is_in_play(piece) and _lasting(position, position.modifiers.get(piece, ())),
    }
    status = {key: value for key, value in status.items() if value}
    if piece.inline:
        # Kept apart, since a Leader's figures have an `awakened` of their own.
        figures = piece.card.written()
        return {"figures": figures, **status} if "awakened" in figures or not figures else figures | status
    return {"card": piece.key, **status}


def _lasting(position: Position, modifiers: Iterable[Modifier]) -> list[dict[str, Any]]:
    found = []
    for modifier in modifiers:
        if modifier.last == FOR_THE_BATTLE:
            continue
        if modifier.doubt:
            raise modifier.doubt.missing()
        table: dict[str, Any] = {modifier.kind: modifier.value}
        if modifier.kind == "cannot" and modifier.terms:
            table |= {
                key: value for key, value in modifier.terms.written().items() if key in ("once", "by_card")
            }
        first = max(modifier.first, position.clock)
        after = {"after": first - position.clock} if first > position.clock else {}
        found.append(table | {"source": modifier.source, **after, "turns": modifier.last - first + 1})
    return found
