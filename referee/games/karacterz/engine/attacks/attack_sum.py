"""An attack's sum, before it meets any defence."""

from referee.core.engine.ledger import Line, Step, total_of
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.attacks.modifiers import Modifiers
from referee.games.karacterz.engine.fighters.bonuses import Totals
from referee.games.karacterz.engine.position import Table
from referee.games.karacterz.schema.keywords import LABELS

_ORDINALS = {2: "second action", 3: "third action", 4: "fourth action"}


def attack_sum(table: Table, action: Action, step: Step, has: Totals, powers: Modifiers) -> list[Line]:
    """Stat, Atk, the card's plus and the combo extra; then halving, and Half or Full."""
    rule, parts = step.rule, has.parts
    lines = has.lines(action.type, rule).copy() or [Line(LABELS[action.type], 0, "no bonus", rule)]
    if parts["atk"]:
        lines += has.lines("atk", rule)
    if action.betrays:
        lines.append(Line("Betrayal", 1, f"{action.target} is a teammate", rules.BETRAYAL))
    if (item := action.card) and (item.card.plus or item.card.inferred):
        reason = "" if item.card.plus else "no plus of its own"
        lines.append(Line("Card", item.card.plus, item.name, rule, reason, bool(item.card.inferred)))

    strikes_back = action.offer and "stopped" in action.offer.power.when
    if action.number > 1 and not (strikes_back and table.readings[rules.STRIKE_BACK_COMBOS] == "no"):
        nth = _ORDINALS.get(action.number, f"action {action.number}")
        lines += [Line("Combo", action.number - 1, nth, rules.COMBO), *has.lines("combo", rules.COMBO)]
    elif parts["combo"]:
        step.skip("Combo", "not a follow-up", has.sums["combo"], rules.COMBO)

    if action.form == "half":
        lines += _halving(total_of(lines), step, powers)
    if parts["half"] or parts["full"]:
        lines += _half_and_full(table, action, step, has, powers)
    return lines


def _halving(whole: int, step: Step, powers: Modifiers) -> list[Line]:
    for item, power in powers:
        if power.unhalved:
            step.skip("halving", f"{item.name} removes it", rule=rules.GOLDEN)
            return []
    return [Line("Halved", whole // 2 - whole, f"{whole} ÷ 2 = {whole // 2}, rounded down", step.rule)]


def _half_and_full(table: Table, action: Action, step: Step, has: Totals, powers: Modifiers) -> list[Line]:
    form = action.form
    adds_full = form == "half" and action.attack is not None and action.attack.adds_full
    if form != "combat" and (larger := next((i.name for i, power in powers if power.larger_bonus), "")):
        return _larger(table, action, step, has, larger, adds_full)
    lines: list[Line] = []
    if form == "half":
        lines += has.lines("half", step.rule)
    elif has.parts["half"]:
        step.skip("Half", "not a Half Attack", has.sums["half"])
    if form == "full" or adds_full:
        lines += has.lines("full", step.rule)
    elif has.parts["full"]:
        step.skip("Full", "not a Full Attack", has.sums["full"])
    return lines


def _larger(
    table: Table, action: Action, step: Step, has: Totals, source: str, adds_full: bool
) -> list[Line]:
    half, full = has.lines("half", step.rule), has.lines("full", step.rule)
    # What this attack alone adds to Half comes last in the list.
    standing = len(half) - sum(part.bonus == "half" for part in action.extras)
    half, extra = half[:standing], half[standing:] + (full if adds_full else [])
    on_top = (
        extra and total_of(full) > total_of(half) and table.readings[rules.LARGER_BONUS_EXTRAS] == "on-top"
    )
    if not on_top:
        half, extra = half + extra, []
    name, taken, left = ("Half", full, half) if total_of(full) > total_of(half) else ("Full", half, full)
    if left and not (adds_full and name == "Full"):
        step.skip(name, f"{source} adds the larger of Half and Full", total_of(left), rules.GOLDEN)
    return taken + extra
