"""The outcome of a position, and a sentence on the turn that led to it."""

from collections.abc import Iterable

from referee.core.engine.ledger import Outcome, Step
from referee.core.names import listed
from referee.games.castles import rules
from referee.games.castles.engine import hands
from referee.games.castles.engine.bonuses import Auras
from referee.games.castles.engine.pieces import Piece
from referee.games.castles.engine.position import Player, Position, Table

_HITS_TOLD = 4


def outcome(position: Position) -> Outcome:
    healths = Auras(position, "health")

    def left(player: Player, piece: Piece) -> int | None:
        found = healths.health(player, piece)
        return None if found is None else max(0, found)

    outcome: Outcome = {"winners": list(position.winners)} if position.winners else {}
    for name, player in position.players.items():
        holds = {card: hands.holds(player, key) for card, key in position.watched.get(name, {}).items()}
        facts = {
            "castle": left(player, player.castle),
            "champion": left(player, player.champion) if player.champion else 0,
            "units": {piece.label: 0 for piece in player.sepulchre + player.voidweb if piece.zone}
            | {unit.label: left(player, unit) for unit in player.units if unit.left is not None},
            "damage": player.damage,
            "equipment": _names(player.equipment),
            "sepulchre": _names(player.sepulchre),
            "voidweb": _names(player.voidweb),
            "magic": player.magic,
            "hand": player.hand_size,
            "grimoire": player.grimoire_size,
            "holds": {card: held for card, held in holds.items() if held is not None} or None,
        }
        for key, value in facts.items():
            table = outcome.setdefault(key, {})  # In this order, whichever player has the key.
            if value is not None:
                table[name] = value
    outcome = {key: table for key, table in outcome.items() if table}
    if position.attacker:
        outcome["attacker"] = position.attacker
    return outcome


def _names(pile: Iterable[Piece]) -> list[str]:
    return sorted(piece.name for piece in pile)


def summary(table: Table, outcome: Outcome) -> str:
    position, steps = table.position, table.ledger.steps
    hits = [step for step in steps if step.label == "Damage" and step.target and step.total]
    told = [_hits(name, [hit for hit in hits if hit.actor == name]) for name in position.players]
    told += [f"{hit.target} takes {hit.total}" for hit in hits if hit.rule is rules.ADJUST]
    events = "; ".join(filter(None, told))
    if not table.ledger.turn:
        events = "The set-up is legal"
    elif not position.winners and position.stage != "start":
        events = f"{events}; combat is still to come" if events else "Combat is still to come"
    elif not events and not position.winners:
        events = (
            "No damage is dealt"
            if _had_choice(table)
            else "A stall: neither side can do damage, and play goes on"
        )
    if position.winners:
        end = f"{position.winners[0]} wins" if len(position.winners) == 1 else "Both castles fall: a draw"
    else:
        castles = ", ".join(f"{name} {left}" for name, left in outcome.get("castle", {}).items())
        end = castles and f"Castles: {castles}"
    return " ".join(f"{sentence}." for sentence in (events, end) if sentence)


def _had_choice(table: Table) -> bool:
    """Whether a champion that dealt nothing declined its attack, or could have hit something else."""
    for step in table.ledger.steps:
        if step.rule is rules.DAMAGE:
            enemy = table.position.players[step.actor].enemy
            if any(line.group == "Declined" for line in step.lines) or (
                step.target and enemy.units and not enemy.champion
            ):
                return True
    return False


def _hits(name: str, hits: list[Step]) -> str:
    parts = [f"{hit.total} to {hit.target}" for hit in hits]
    if len(parts) > _HITS_TOLD:
        parts[1:-1] = [f"{sum(hit.total for hit in hits[1:-1])} in {len(hits) - 2} more hits"]
    return f"{name} deals {listed(parts)}" if parts else ""
