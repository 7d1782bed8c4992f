"""Writing to the ledger."""

from referee.core.engine.ledger import Step
from referee.core.rules import Rule
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine.position import Table


def begin(table: Table, player: str, title: str, rule: Rule, target: str = "", label: str = "") -> Step:
    return table.ledger.step(table.position.phase, player, title, rule, target, label)


def current(table: Table) -> Step:
    """The step of whatever is resolving. A card's fall at 0 power only interrupts it."""
    for step in reversed(table.ledger.steps):
        if step.rule is not rules.ZERO_POWER:
            return step
    return begin(table, table.position.turn_player, "goes on", rules.SKILL)


def note(table: Table, text: str) -> None:
    current(table).note(text)


def skip(table: Table, what: str, reason: str, rule: Rule = rules.SKILL, amount: int = 0) -> None:
    current(table).skip(what, reason, amount, rule)


def unchecked(table: Table, rule: Rule, player: str, key: str) -> None:
    table.ledger.unchecked(rule, "players", player, key)
