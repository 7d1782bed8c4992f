"""The Half and Full blocks and boosts, which every player has."""

from referee.core.engine.ledger import Step
from referee.core.errors import BoardError, Key
from referee.games.karacterz import rules
from referee.games.karacterz.engine.fighters.totals import totals
from referee.games.karacterz.engine.piles.cards import chosen
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, LABELS, Basic, basic_name, choices_of

RULES = {
    ("half", "attack"): rules.HALF_ATTACK,
    ("full", "attack"): rules.FULL_ATTACK,
    ("combat", "attack"): rules.ATTACK,
    ("half", "block"): rules.HALF_BLOCK,
    ("full", "block"): rules.FULL_BLOCK,
    ("", "block"): rules.BLOCK,
    ("half", "boost"): rules.HALF_BOOST,
    ("full", "boost"): rules.FULL_BOOST,
    ("", "boost"): rules.BOOST,
}
"""By an action's form and kind."""


def basic_of(name: str, typed: str | None, at: Key) -> Basic:
    """The action that a name and a `choose` give between them."""
    basic = BASIC_ACTIONS[name]
    if basic.choice and typed is None:
        return basic
    choice = chosen(typed, choices_of(basic.form, basic.kind), name, at)
    if basic.choice not in (None, choice):
        raise BoardError((*at, "choose"), f"{name} has chosen {LABELS[basic.choice]} already")
    return basic._replace(choice=choice)


def basic_effect(table: Table, player: Player, basic: Basic, step: Step | None = None) -> Effect:
    """The effect of a block or boost. Its amount is the total of the lines written to `step`."""
    form, kind, choice = basic.form, basic.kind, str(basic.choice)
    effect = Effect(basic_name(*basic), "round" if kind == "boost" else "turn")
    step = step or Step("", "", "", RULES[form, kind])
    if (form, kind) == ("full", "block"):
        effect.blocks = (choice,)
        step.note(f"blocks {LABELS[choice]}")
        return effect
    has, bonus, adds = totals(table, player), choice, True
    if kind == "block":
        stat = has.sums[choice]
        step.add("Block", max(stat, 0) // 4, f"{LABELS[choice]} {stat} ÷ 4, rounded down")
        bonus = "defend" if table.readings[rules.HALF_BLOCK_DEFENDS] == "all" else f"{choice}_defend"
        if has.sums["half"] and table.readings[rules.HALF_BLOCK_ADDS_HALF] == "no":
            step.skip("Half", "by a house rule", has.sums["half"])
            adds = False
    else:
        step.add("Boost", {"atk": 3, "defend": 2}.get(choice, 1), f"a {form.title()} Boost")
        adds = choice != "defend"
        if not adds and has.sums["full"]:
            step.skip("Full", "it adds only to the Atk boost", has.sums["full"])
    if adds:
        step.lines += has.lines(form, step.rule)
    step.label = LABELS[bonus]
    step.note(f"lasts this {effect.lasts}")
    effect.gain = {bonus: step.total}
    return effect
