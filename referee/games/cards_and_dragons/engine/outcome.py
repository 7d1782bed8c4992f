"""The keys of the outcome, and who has won."""

from referee.core.engine.ledger import Outcome
from referee.games.cards_and_dragons.engine.position import Position


def outcome(position: Position) -> Outcome:
    players, turn = position.players, position.turn
    found: Outcome = {"rank": {name: player.rank for name, player in players.items()}}
    if places := position.places():
        last = len(players) if len(players) - len(places) == 1 else 0
        found["winners"] = winners(position)
        found["place"] = {name: places.get(name, last) for name in players}
    if position.last_fight:
        found |= {key: each for key, each in position.last_fight._asdict().items() if each is not None}
    if turn.penalized is not None:
        found["penalized"] = sorted(turn.penalized)
    gains = {(what, name): count for what, name, count in turn.gains}
    for what in sorted({what for what, _ in gains}):
        found[what] = {name: gains[what, name] for name in players}
    return found


def winners(position: Position) -> list[str]:
    """The first to rank 4 or, where the board gives no places, all who may have been."""
    places = position.places()
    first = 1 if 1 in places.values() else 0
    return sorted(name for name, place in places.items() if place == first)
