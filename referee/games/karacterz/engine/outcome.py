"""The outcome of a position, and one sentence on it."""

from referee.core.engine.ledger import Outcome
from referee.core.names import listed
from referee.games.karacterz.engine.fighters.totals import totals
from referee.games.karacterz.engine.position import Position, Table


def outcome(table: Table) -> Outcome:
    damage, dealt, bonuses = {}, {}, {}
    for name, player in table.position.players.items():
        damage[name], dealt[name] = player.damage, player.turn.dealt
        bonuses[name] = totals(table, player).sums.copy()
    found: Outcome = {"damage": damage, "dealt": dealt, "bonuses": bonuses}
    if table.position.winners is not None:
        found["winners"] = list(table.position.winners)
    return found


def summary(table: Table, outcome: Outcome) -> str:
    position, ledger = table.position, table.ledger
    result = ""
    if position.winners is not None:
        result = f"; {listed(position.winners)} {'wins' if len(position.winners) == 1 else 'tie'}"
    if not ledger.turn:
        return f"{_legal_fighters(position)}{result}."
    before, piles = ledger.outcome["damage"], []
    for name, damage in outcome["damage"].items():
        piles.append(f"{name} {damage}" if damage == before[name] else f"{name} {before[name]} → {damage}")
    return f"{listed(ledger.events) or 'No damage is dealt'}; damage: {', '.join(piles)}{result}."


def _legal_fighters(position: Position) -> str:
    players = position.players
    text = f"{listed(players)} {'is a legal fighter' if len(players) == 1 else 'are legal fighters'}"
    judged = not position.built and all(player.build.is_whole for player in players.values())
    return text if judged else f"{text}, as far as the board shows"
