"""The legal moves. Each candidate is put to the very rules that would judge it in play."""

from collections.abc import Iterable, Iterator

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.position import is_legal
from referee.games.castles.engine import combat, effects, field, order
from referee.games.castles.engine.moves import (
    Coin,
    Dismiss,
    Draw,
    EndPhase,
    Invoke,
    Move,
    MoveUnit,
    Play,
    Target,
)
from referee.games.castles.engine.pieces import CASTLE, CHAMPION, NONE, SUPPORT, Piece
from referee.games.castles.engine.position import Player, Table
from referee.games.castles.engine.zones import occupant


def legal_moves(table: Table, player: str) -> Iterator[Move]:
    decision, own = order.decision(table.position), table.position.players[player]
    if decision is None or player not in decision.players:
        return
    if decision.kind == "target":
        yield from targets(table, player)
    else:
        yield EndPhase(player)
        yield from (play for play in plays_to_try(table, own) if is_legal(order.advance, table, play))


def targets(table: Table, player: str) -> Iterator[Target]:
    """Of supports that no fight tells apart, one stands for all."""
    supports = (unit.label for unit in field.unlike(table.position.players[player].enemy.units))
    return (move for each in (CASTLE, NONE, *supports) if may_hit(table, move := Target(player, each)))


def plays_to_try(table: Table, player: Player) -> Iterator[Play]:
    """Every legal play with the known cards, and some that the rules will refuse."""
    for card in {(card.figures, card.id): card for card in player.hand.known}.values():
        yield from _invocations(table, player, card)
    yield from _rearrangements(table, player)


def possible_rolls(table: Table) -> dict[Move, int]:
    """The rules tell no drawn card from another until something turns on one: see `hands.looks`."""
    if player := order.drawing(table.position):
        return {Draw(player.name): 1}
    return {} if table.position.attacker else {Coin(name): 1 for name in sorted(table.position.players)}


def may_hit(table: Table, move: Target) -> bool:
    try:
        combat.chosen(table, move)
    except FoulPlay:
        return False
    return True


def invocations(table: Table, player: Player, cards: Iterable[Piece]) -> Iterator[Invoke]:
    """The legal ways to invoke these cards. Where a hand is not known, it may hold any."""
    plays = (play for card in cards for play in _invocations(table, player, card))
    return (play for play in plays if is_legal(order.advance, table, play))


def _invocations(table: Table, player: Player, card: Piece) -> Iterator[Invoke]:
    if not player.may_afford(card):
        return
    is_unit = card.kind == "unit" or (card.kind is None and card.full)
    aims: list[tuple[str | None, str | None]] = [(None, None)]
    if effects.is_aimed(card):
        aims = [(name, each.name) for each in (player.enemy, player) for name in _names(each, each.fielded())]
    for zone in _zones(table, player) if is_unit else [None]:
        yield from (Invoke(player.name, card, zone, *aim) for aim in aims)


def _rearrangements(table: Table, player: Player) -> Iterator[Play]:
    for unit in player.army():
        name = field.name_of(player, unit)
        here = CHAMPION if unit is player.champion else unit.zone or SUPPORT
        yield from (MoveUnit(player.name, name, zone) for zone in _zones(table, player) if zone != here)
    for name in _names(player, filter(player.may_afford, [*player.army(), *player.equipment])):
        yield Dismiss(player.name, name)


def _zones(table: Table, player: Player) -> list[str]:
    return [zone for zone in table.position.layout.links or (CHAMPION, SUPPORT) if not occupant(player, zone)]


def _names(player: Player, pieces: Iterable[Piece]) -> list[str]:
    return list(dict.fromkeys(field.name_of(player, piece) for piece in pieces))
