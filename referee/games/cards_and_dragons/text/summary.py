"""The sentence that sums up the set-up or a turn."""

from referee.core.names import listed
from referee.games.cards_and_dragons.engine.outcome import winners
from referee.games.cards_and_dragons.engine.position import Position, Table


def summary(table: Table) -> str:
    position = table.position
    if table.ledger.turn is None:
        return f"The set-up is legal. {_standings(position)}"
    events = " ".join(table.ledger.events) or f"{position.turn.player} takes a turn."
    return f"{events} {_standings(position)}" if position.places() else events


def _standings(position: Position) -> str:
    if not position.places():
        return f"Ranks: {', '.join(f'{name} {player.rank}' for name, player in position.players.items())}."
    first, left = winners(position), position.playing()
    last = f" {left[0]} is the last player left, and loses." if len(left) == 1 else ""
    return f"{listed(first)} {'has' if len(first) == 1 else 'have'} won the game.{last}"
