"""The outcome of the table as it stands, and a sentence on it."""

from referee.core.engine.ledger import Outcome
from referee.core.names import listed
from referee.games.castles import hands
from referee.games.castles.bonuses import auras, health
from referee.games.castles.state import Match, Piece, Side

_HITS_TOLD = 4


def close(match: Match) -> None:
    """End the set-up or a turn."""
    outcome = _outcome(match)
    match.ledger.close(outcome, _summary(match, outcome))


def _outcome(match: Match) -> Outcome:
    lasting = auras(match, "health")

    def left(piece: Piece) -> int | None:
        found = health(piece, lasting)
        return None if found is None else max(0, found)

    outcome: Outcome = {"winners": match.winners} if match.winners else {}
    for side in match.sides:
        facts = {
            "castle": left(side.castle),
            "champion": left(side.champion) if side.champion else 0,
            "units": {piece.label: 0 for piece in side.sepulchre + side.voidweb if piece.zone}
            | {unit.label: left(unit) for unit in side.units if unit.left is not None},
            "equipment": _names(side.equipment),
            "sepulchre": _names(side.sepulchre),
            "voidweb": _names(side.voidweb),
            "magic": side.magic,
            "hand": None if side.hand is None else hands.hand_size(side),
            "grimoire": None if side.grimoire is None else len(side.grimoire) - side.unseen,
            "holds": _holds(match, side) or None,
        }
        for key, value in facts.items():
            if value is not None:
                outcome.setdefault(key, {})[side.name] = value
    if match.coin_known:
        outcome["attacker"] = match.attacker.name
    return outcome


def _names(pile: list[Piece]) -> list[str]:
    return sorted(piece.name for piece in pile)


def _holds(match: Match, side: Side) -> dict[str, bool]:
    asked = side.asked.pop(match.ledger.turn or 0, {})
    if match.ledger.fouls:  # Play stops here, so this is also the outcome that later turns are held to.
        asked = {name: key for names in (asked, *side.asked.values()) for name, key in names.items()}
    return {name: hands.holds(side, key, name) for name, key in asked.items()}


def _summary(match: Match, outcome: Outcome) -> str:
    told = [_hits(match, side) for side in match.sides]
    events = "; ".join(filter(None, told))
    if not match.ledger.turn:
        events = "The set-up is legal"
    elif not events and not match.winners:
        events = "A stall: neither side can do damage, and play goes on"
        if match.declined or any(hit.side.enemy.units and not hit.side.enemy.champion for hit in match.hits):
            events = "No damage is dealt"
    if match.winners:
        end = f"{match.winners[0]} wins" if len(match.winners) == 1 else "Both castles fall: a draw"
    else:
        castles = ", ".join(f"{name} {left}" for name, left in outcome.get("castle", {}).items())
        end = castles and f"Castles: {castles}"
    return " ".join(f"{sentence}." for sentence in (events, end) if sentence)


def _hits(match: Match, side: Side) -> str:
    hits = [hit for hit in match.hits if hit.side is side and hit.step.total]
    parts = [f"{hit.step.total} to {hit.step.target}" for hit in hits]
    if len(parts) > _HITS_TOLD:
        parts[1:-1] = [f"{sum(hit.step.total for hit in hits[1:-1])} in {len(hits) - 2} more hits"]
    return f"{side.name} deals {listed(parts)}" if parts else ""
