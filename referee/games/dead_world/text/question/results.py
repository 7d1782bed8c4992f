"""What the dice of a question can come to, in words."""

from collections.abc import Mapping
from fractions import Fraction

from referee.core.analysis.chances import worded
from referee.core.engine.ledger import Outcome
from referee.core.names import listed, plural
from referee.core.text.words import TARGET, Chances, Data


def result(outcome: Outcome, board: Data) -> str:
    if "skirmish" in board:
        return f"{outcome['attacker']} as the Attacker"
    attacks = _attacks(board)
    if not attacks:
        return (
            f"{plural(outcome['gathered'], 'card')} gathered" if outcome["gathered"] else "nothing gathered"
        )
    if attacks[0]["target"] == "leader":
        return "a hit on the Leader, and so the win" if outcome.get("winners") else "no hit on the Leader"
    if outcome.keys() == {"damage"}:
        hits = "a hit" if len(attacks) == 1 else f"{len(attacks)} hits"
        return f"{hits}, for {outcome['damage']} damage," if outcome["damage"] else "no damage"
    healths = [
        each
        for owner in sorted(outcome.get("health", ()), key=TARGET.__ne__)
        for each in outcome["health"][owner].items()
    ]
    parts = [f"{name} on {left} health" if left else f"{name} eliminated" for name, left in healths]
    for key in ("bleeding", "knocked_out"):
        parts += [f"{name} {key.replace('_', ' ')}" for name in outcome.get(key, {}).get(TARGET, ())]
    return listed(parts)


def foreword(outcomes: Chances, damage: Mapping[int, Fraction], board: Data) -> str:
    """The other chance that may be the one asked about: of a block, or of any one of several hits."""
    attacks, stopped = _attacks(board), damage.get(0, Fraction())
    if any(outcome.get("gathered", 0) > 1 for outcome, _ in outcomes):
        chance = sum((each for outcome, each in outcomes if outcome["gathered"]), Fraction())
        return f"At least one card is gathered with the chance {worded(chance)}."
    if len(attacks) == 1 and "defend" in attacks[0] and 0 < stopped < 1:
        return (
            f"It misses or is blocked with the chance {worded(stopped)}."
            if "succeeds" not in attacks[0]
            else (f"It is blocked with the chance {worded(stopped)}.")
        )
    if len(attacks) < 2 or not any(damage):
        return ""
    return f"At least one attack lands with the chance {worded(1 - stopped)}."


def _attacks(board: Data) -> list[Data]:
    return [action for turn in board.get("turn", ()) for action in turn["action"] if "attack" in action]
