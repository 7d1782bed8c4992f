"""The Half and Full blocks and boosts, which every player has."""

from referee.core.engine.ledger import Step
from referee.core.errors import BoardError, Key
from referee.games.karacterz import rules
from referee.games.karacterz.items import chosen
from referee.games.karacterz.schema.terms import BASIC_ACTIONS, LABELS, Basic, basic_name, choices_of
from referee.games.karacterz.state import Fight, Fighter, Force
from referee.games.karacterz.totals import parts, total

RULES = {
    ("half", "attack"): rules.HALF_ATTACK,
    ("full", "attack"): rules.FULL_ATTACK,
    ("combat", "attack"): rules.ATTACK,
    ("half", "block"): rules.HALF_BLOCK,
    ("full", "block"): rules.FULL_BLOCK,
    ("half", "boost"): rules.HALF_BOOST,
    ("full", "boost"): rules.FULL_BOOST,
}


def basic_of(name: str, typed: str | None, at: Key) -> Basic:
    """The action that a name and a `choose` give between them."""
    basic = BASIC_ACTIONS[name]
    if basic.choice and typed is None:
        return basic
    choice = chosen(typed, choices_of(basic.form, basic.kind), name, at)
    if basic.choice not in (None, choice):
        raise BoardError((*at, "choose"), f"{name} has chosen {LABELS[basic.choice]} already")
    return basic._replace(choice=choice)


def basic_force(fight: Fight, fighter: Fighter, basic: Basic, step: Step | None) -> Force:
    """The effect of a block or boost. Its amount is the total of the lines written to `step`."""
    form, kind, choice = basic.form, basic.kind, str(basic.choice)
    force = Force(basic_name(*basic), "round" if kind == "boost" else "turn")
    step = step or Step("", "", "", RULES[form, kind])
    bonus, adds = choice, form
    if (form, kind) == ("full", "block"):
        force.blocks = (choice,)
        step.note(f"blocks {LABELS[choice]}")
        return force
    if kind == "block":
        stat = total(fight, fighter, choice)
        step.add("Block", max(stat, 0) // 4, f"{LABELS[choice]} {stat} ÷ 4, rounded down")
        bonus = "defend" if fight.readings[rules.HALF_BLOCK_DEFENDS] == "all" else f"{choice}_defend"
        if (half := total(fight, fighter, "half")) and fight.readings[rules.HALF_BLOCK_ADDS_HALF] == "no":
            step.skip("Half", "by a house rule", half)
            adds = ""
    else:
        step.add("Boost", {"atk": 3, "defend": 2}.get(choice, 1), f"a {form.title()} Boost")
        if choice == "defend":
            if full := total(fight, fighter, "full"):
                step.skip("Full", "it adds only to the Atk boost", full)
            adds = ""
    for part in parts(fight, fighter):
        if part.bonus == adds:
            step.add(LABELS[adds], part.amount, part.source, None, part.reason, part.inferred)
    step.label = LABELS[bonus]
    step.note(f"lasts this {force.lasts}")
    force.gain = {bonus: step.total}
    return force
