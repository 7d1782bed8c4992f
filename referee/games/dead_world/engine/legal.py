"""The legal moves: every move that the position's cards suggest, less those that the rules refuse."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product

from referee.core.engine.position import is_legal
from referee.games.dead_world.engine import gathering, moves, order, rolls, skirmish
from referee.games.dead_world.engine.acting import move_name
from referee.games.dead_world.engine.pieces import Piece
from referee.games.dead_world.engine.position import PLACES, PLOTS, Table, Unit

_SPOTS = ("row", *PLACES)


def legal_moves(table: Table, player: str) -> list[moves.AnyMove]:
    decision = order.decision(table.position)
    if decision is None or player not in decision.players:
        return []
    return [
        move for move in _candidates(table, decision.kind, player) if is_legal(order.advance, table, move)
    ]


def possible_rolls(table: Table) -> Mapping[moves.AnyMove, int]:
    position, pending = table.position, table.position.pending
    if pending is None:
        return {moves.SkirmishRoll(player): n for player, n in skirmish.ways(position, {}).items()}
    if pending.awaits == "card":
        return Counter(map(moves.Take, gathering.pending_cards(position)))
    return rolls.results(position, pending)


def _candidates(table: Table, decision: str, player: str) -> Iterator[moves.AnyMove]:
    position = table.position
    if decision == "dice":
        yield from (moves.ChooseDice(player, dice) for dice in (1, 2))
    elif decision == "turn":
        yield moves.StartTurn(player)
    elif decision == "card":
        yield from map(moves.Take, dict.fromkeys(gathering.pending_cards(position)))
    elif decision == "defence":
        assert position.pending
        target = rolls.defender(position, position.pending)
        yield from (moves.Defend(move_name(target, each)) for each in target.moves)
        yield moves.Decline()
    else:
        held = position.players[player]
        cards = list(dict.fromkeys([*held.hand.known, *held.gained]))
        friends = position.standing(player)
        for piece in cards:
            yield from _plays(piece, friends)
        for unit in friends:
            yield from _actions(table, unit, friends)
            yield from (
                moves.Burn(piece.name, unit.name) for piece in dict.fromkeys([*unit.attached, *cards])
            )
        for piece in dict.fromkeys(held.side_deck.known):
            yield from (moves.Build(piece.name, spot) for spot in PLOTS)
        yield moves.EndTurn()


def _plays(piece: Piece, friends: list[Unit]) -> Iterator[moves.PlayCard]:
    yield from (moves.PlayCard(piece, on=unit.name) for unit in friends)
    yield from (moves.PlayCard(piece, to=spot) for spot in (None, *PLACES))


def _actions(table: Table, unit: Unit, friends: list[Unit]) -> Iterator[moves.AnyMove]:
    targets = [each.ref for each in table.position.units.values()]
    for each in unit.moves:
        name = move_name(unit, each)
        if not each.move.helps:
            yield from (moves.Attack(unit.name, target, name) for target in (*targets, None))
            continue
        others = [friend.name for friend in friends if friend is not unit]
        for target, spot in product((None, *others), (None, *PLOTS) if each.move.brings else (None,)):
            yield moves.Use(unit.name, name, target, spot)
    yield from (moves.ChangeSpot(unit.name, spot) for spot in _SPOTS)
    yield from (moves.Gather(unit.name, how) for how in ("fish", "chop", "loot"))
    yield moves.Gather(unit.name, "chop", directly=True)
