"""What a position comes to: the outcome that `[expect]` is held to."""

from bisect import insort

from referee.core.engine.ledger import Outcome
from referee.games.dead_world.engine.position import Position

_LISTS = ("bleeding", "knocked_out", "north", "south", "graveyard", "burned")
"""The keys that list names for every player."""


def outcome(position: Position) -> Outcome:
    counts, players = position.counts.values, position.players
    found: Outcome = {"health": {}}
    if position.player:
        found["damage"], found["gathered"] = counts["damage"], counts["gathered"]
        if players[position.player].pool is not None:
            found["spent"] = counts["spent"]
    for key in (*_LISTS, "hand"):
        found[key] = {}

    def add(key: str, player: str, name: str) -> None:
        insort(found.setdefault(key, {}).setdefault(player, []), name)

    for name, player in players.items():
        found["health"][name] = {}
        for key in _LISTS:
            found[key][name] = []
        for piece in player.graveyard:
            add("graveyard", name, piece.name)
        for piece in player.burned:
            add("burned", name, piece.name)
        if player.hand.counted:
            found["hand"][name] = sorted([piece.name for piece in player.hand.known])
        for spot, plot in player.plots():
            if plot.piece:
                add(spot, name, plot.piece.name)
    for ref, unit in position.units.items():
        if ref in counts:
            found["health"][unit.owner][unit.name] = counts[ref]
        if unit.eliminated:
            add("graveyard", *ref)
        if unit.bleeding:
            add("bleeding", *ref)
        if unit.knocked_out:
            add("knocked_out", *ref)
        if unit.spot != "row":
            add(unit.spot, *ref)
    if position.attacker:
        found["attacker"] = position.attacker
    if position.winner:
        found["winners"] = [position.winner]
    return found
