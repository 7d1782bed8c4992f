"""The legal moves: each move that the known cards allow, kept if the rules accept it."""

from collections.abc import Iterator, Mapping

from referee.core.engine.position import is_legal
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import duels, fights, moves, order, piles
from referee.games.cards_and_dragons.engine.moves import Move
from referee.games.cards_and_dragons.engine.pieces import CARRIED, DRAWN, Drawn, Piece, piece_of
from referee.games.cards_and_dragons.engine.position import Table


def legal_moves(table: Table, player: str) -> Iterator[Move]:
    decision = order.decision(table.position)
    if decision and player in decision.players:
        yield from (move for move in _candidates(table, player) if is_legal(order.advance, table, move))


def possible_rolls(table: Table) -> Mapping[Move, int]:
    """What the dice can bring: a kill or none, a duel won or lost."""
    stage = table.position.stage
    results = fights.rolls(table) if stage == "fight" else duels.rolls(table) if stage == "duel" else {}
    return {move: ways for move, ways in results.items()}  # noqa: C416  (widens the type of the keys)


def _candidates(table: Table, player: str) -> Iterator[Move]:
    stage = table.position.stage
    if stage == "turn":
        yield moves.StartTurn(player)
        return
    if stage in ("organize", "organize-again"):
        yield from _organizing(table, player)
    yield moves.Draw()
    for piece in _defined(table, DRAWN):
        for epic in (False, True):
            yield moves.Draw(Drawn(piece, epic, piece.at))
    yield from map(moves.Challenge, (*table.position.players, rules.STAND_IN_NAME))
    yield from (moves.TakeSpoils(), moves.EndTurn())


def _organizing(table: Table, player: str) -> Iterator[Move]:
    several = len(table.position.players[player].kit.weapons or ()) > 1
    weapons = list(piles.names(table, player, ("weapons",))) if several else []
    for name in piles.names(table, player, piles.STORED):
        yield from (moves.Equip(name, on) for on in (None, *weapons))
    yield from map(moves.Store, piles.names(table, player, piles.EQUIPPED))
    yield from map(moves.Sell, piles.names(table, player, piles.STORED + piles.EQUIPPED))
    yield from (moves.Buy((piece,)) for piece in _defined(table, CARRIED))


def _defined(table: Table, kinds: tuple[str, ...]) -> Iterator[Piece]:
    for entry in table.cards.entries():
        card = entry.card
        if card.kind in kinds or (card.kind is None and kinds is DRAWN and card.health is not None):
            yield piece_of(card, kinds, ("cards", entry.key), entry.key)
