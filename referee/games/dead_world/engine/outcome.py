"""What a position comes to: the outcome that `[expect]` is held to."""

from referee.core.engine.ledger import Outcome
from referee.games.dead_world.engine.position import PLACES, Position


def outcome(position: Position) -> Outcome:
    counts, players = position.counts.values, position.players
    health: dict[str, dict[str, int]] = {name: {} for name in players}
    found: Outcome = {"health": health}
    if position.player:
        found["damage"], found["gathered"] = counts["damage"], counts["gathered"]
        if players[position.player].pool is not None:
            found["spent"] = counts["spent"]
    keys = ("bleeding", "knocked_out", "north", "south", "graveyard", "burned")
    found |= {key: {name: [] for name in players} for key in keys} | {"hand": {}}

    def add(key: str, player: str, name: str) -> None:
        names = found.setdefault(key, {}).setdefault(player, [])
        names.append(name)
        names.sort()

    for name, player in players.items():
        if player.graveyard or player.burned:
            found["graveyard"][name] = sorted([piece.name for piece in player.graveyard])
            found["burned"][name] = sorted([piece.name for piece in player.burned])
        if player.hand.counted:
            found["hand"][name] = sorted([piece.name for piece in player.hand.known])
        for spot, plot in zip(PLACES, (player.north, player.south, player.setting), strict=True):
            if plot and plot.piece:
                add(spot, name, plot.piece.name)
    for ref, unit in position.units.items():
        if ref in counts:
            health[unit.owner][unit.name] = counts[ref]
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
