"""An attack's sum, before it meets any defence."""

from referee.core.engine.ledger import Line, Step, total_of
from referee.games.karacterz import rules
from referee.games.karacterz.actions import Action
from referee.games.karacterz.modifiers import Modifiers
from referee.games.karacterz.schema.terms import LABELS
from referee.games.karacterz.state import Fight
from referee.games.karacterz.totals import parts

_ORDINALS = {2: "second action", 3: "third action", 4: "fourth action"}


def attack_sum(fight: Fight, action: Action, step: Step, powers: Modifiers) -> list[Line]:
    """Stat, Atk, the card's plus and the combo extra; then halving, and Half or Full."""
    lines: list[Line] = []
    atk: list[Line] = []
    combo: list[Line] = []
    half: list[Line] = []
    full: list[Line] = []
    by_bonus = {action.type: lines, "atk": atk, "combo": combo, "half": half, "full": full}
    for bonus, amount, source, reason, inferred, _ in parts(fight, action.fighter) + action.extras:
        if bonus in by_bonus:
            rule = rules.COMBO if bonus == "combo" else step.rule
            by_bonus[bonus].append(Line(LABELS[bonus], amount, source, rule, reason, inferred))
    lines = (lines or [Line(LABELS[action.type], 0, "no bonus", step.rule)]) + atk
    if action.betrays:
        lines.append(Line("Betrayal", 1, f"{action.target} is a teammate", rules.BETRAYAL))
    if (item := action.card) and (item.card.plus or item.card.inferred):
        reason = "" if item.card.plus else "no plus of its own"
        lines.append(Line("Card", item.card.plus, item.name, step.rule, reason, bool(item.card.inferred)))

    strikes_back = action.offer and "stopped" in action.offer.power.when
    if action.number > 1 and not (strikes_back and fight.readings[rules.STRIKE_BACK_COMBOS] == "no"):
        nth = _ORDINALS.get(action.number, f"action {action.number}")
        lines += [Line("Combo", action.number - 1, nth, rules.COMBO), *combo]
    elif combo:
        step.skip("Combo", "not a follow-up", total_of(combo), rules.COMBO)

    if action.form == "half":
        lines += _halving(total_of(lines), step, powers)
    if half or full:
        lines += _half_and_full(fight, action, step, powers, half, full)
    return lines


def _halving(whole: int, step: Step, powers: Modifiers) -> list[Line]:
    for name, power in powers:
        if power.unhalved:
            step.skip("halving", f"{name} removes it", rule=rules.GOLDEN)
            return []
    return [Line("Halved", whole // 2 - whole, f"{whole} ÷ 2 = {whole // 2}, rounded down", step.rule)]


def _half_and_full(
    fight: Fight, action: Action, step: Step, powers: Modifiers, half: list[Line], full: list[Line]
) -> list[Line]:
    form = action.form
    adds_full = form == "half" and action.attack is not None and action.attack.adds_full
    larger = form != "combat" and next((name for name, power in powers if power.larger_bonus), "")
    if not larger:
        if half and form != "half":
            step.skip("Half", "not a Half Attack", total_of(half))
        if full and form != "full" and not adds_full:
            step.skip("Full", "not a Full Attack", total_of(full))
        return half * (form == "half") + full * (form == "full" or adds_full)
    # What this attack alone adds to Half comes last in the list.
    standing = len(half) - sum(part.bonus == "half" for part in action.extras)
    half, extra = half[:standing], half[standing:] + full * adds_full
    if not (
        extra and total_of(full) > total_of(half) and fight.readings[rules.LARGER_BONUS_EXTRAS] == "on-top"
    ):
        half, extra = half + extra, []
    name, taken, left = ("Half", full, half) if total_of(full) > total_of(half) else ("Full", half, full)
    if left and not (adds_full and name == "Full"):
        step.skip(name, f"{larger} adds the larger of Half and Full", total_of(left), rules.GOLDEN)
    return taken + extra
