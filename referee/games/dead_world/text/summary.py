"""One sentence on a turn."""

from collections import Counter

from referee.core.engine.ledger import Outcome
from referee.core.names import listed, plural
from referee.games.dead_world import rules
from referee.games.dead_world.engine.position import Table
from referee.games.dead_world.script.actions import NOT_PLAYED

_EVENTS_TOLD = 2


def summary(table: Table, outcome: Outcome) -> str:
    """What came of the set-up or the turn, and what was listed in it but not played."""
    text = _events(table, outcome)
    dropped = [step for step in table.ledger.steps if step.title == NOT_PLAYED and step.phase != "adjust"]
    if not dropped:
        return text
    counts = Counter("card" if step.phase == "play" else "action" for step in dropped)
    why = "" if table.position.winner else f" ({dropped[0].lines[0].reason})"
    return f"{text} Not played: {listed(plural(n, what) for what, n in counts.items())}{why}."


def _events(table: Table, outcome: Outcome) -> str:
    position, ledger = table.position, table.ledger
    if position.winner:
        if not ledger.turn or "winners" in ledger.outcome:
            return f"{position.winner} has already won."
        adjusted = any(step.phase == "adjust" for step in ledger.steps[-1:])
        return f"{position.winner} wins." if adjusted else f"{position.winner} hits the Leader and wins."
    if not ledger.turn:
        return f"{position.attacker} is the Attacker." if position.number == 0 else "The set-up is legal."
    damage = outcome.get("damage")
    deeds = [f"deals {damage or 'no'} damage"] if ledger.events or damage else []
    if gathered := outcome.get("gathered"):
        deeds.append(f"gathers {plural(gathered, 'card')}")
    elif any(step.rule in (rules.FISHING, rules.CHOPPING, rules.LOOTING) for step in ledger.steps):
        deeds.append("gathers nothing")
    told = f": {listed(ledger.events)}" if 0 < len(ledger.events) <= _EVENTS_TOLD else ""
    text = f"{position.player} {listed(deeds)}{told}." if deeds else f"{position.player}'s turn has no foul."
    before = ledger.outcome["health"]
    changes = [
        f"{name} {before[owner][name]} → {left}{'' if left else ' (eliminated)'}"
        for owner, healths in outcome["health"].items()
        for name, left in healths.items()
        if before[owner].get(name, left) != left
    ]
    return f"{text} Health: {', '.join(changes)}." if changes else text
