"""The legal moves: each move that the known cards allow, kept if the rules accept it."""

from collections.abc import Iterator, Mapping

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import duels, fights, moves, order, piles
from referee.games.cards_and_dragons.engine.cards import CARRIED, DRAWN, Drawn, Held, hold
from referee.games.cards_and_dragons.engine.moves import Move
from referee.games.cards_and_dragons.engine.position import Table


def legal_moves(table: Table, player: str) -> Iterator[Move]:
    decision = order.decision(table.position)
    if decision and player in decision.players:
        yield from (move for move in _candidates(table, player) if accepts(table, move))


def rolls(table: Table) -> Mapping[Move, int]:
    """What the dice can bring: a kill or none, a duel won or lost."""
    stage = table.position.stage
    results = fights.rolls(table) if stage == "fight" else duels.rolls(table) if stage == "duel" else {}
    return {move: ways for move, ways in results.items()}  # noqa: C416  (widens the type of the keys)


def accepts(table: Table, move: Move) -> bool:
    try:
        order.advance(table.copy(), move)
    except (FoulPlay, BoardError):
        return False
    return True


def _candidates(table: Table, player: str) -> Iterator[Move]:
    stage = table.position.stage
    if stage == "turn":
        yield moves.StartTurn(player)
        return
    if stage in ("organize", "organize-again"):
        yield from _organizing(table, player)
    yield moves.Draw()
    for held in _defined(table, DRAWN):
        for epic in (False, True):
            yield moves.Draw(Drawn(held, epic, held.at))
    yield from map(moves.Challenge, (*table.position.players, rules.STAND_IN_NAME))
    yield from (moves.TakeSpoils(), moves.EndTurn())


def _organizing(table: Table, player: str) -> Iterator[Move]:
    several = len(table.position.players[player].kit.weapons or ()) > 1
    weapons = list(piles.names(table, player, ("weapons",))) if several else []
    for name in piles.names(table, player, piles.STORED):
        yield from (moves.Equip(name, on) for on in (None, *weapons))
    yield from map(moves.Store, piles.names(table, player, piles.EQUIPPED))
    yield from map(moves.Sell, piles.names(table, player, piles.STORED + piles.EQUIPPED))
    yield from (moves.Buy((held,)) for held in _defined(table, CARRIED))


def _defined(table: Table, kinds: tuple[str, ...]) -> Iterator[Held]:
    for entry in table.cards.entries():
        card = entry.card
        if card.kind in kinds or (card.kind is None and kinds is DRAWN and card.health is not None):
            yield hold(card, kinds, ("cards", entry.key), entry.key)
