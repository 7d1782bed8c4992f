"""Phrases that breakdowns, fouls and card descriptions share."""

from referee.core.names import listed, plural
from referee.games.karacterz.schema.cards import Card, for_one_attack
from referee.games.karacterz.schema.powers import Attack, Condition, Filter, Power
from referee.games.karacterz.schema.terms import (
    COMBAT_KINDS,
    LABELS,
    bonuses_text,
    figures_text,
    times,
    titled,
)

SPANS = {
    "attack": "for that attack",
    "turn": "this turn",
    "next turn": "next turn",
    "round": "this round",
    "game": "(it does not pile up)",
}
_WHEN = {
    "always": "",
    "automatic": "Automatic",
    "activate": "Activate",
    "action": "As an action",
    "follow-up": "As a follow-up",
    "with": "Added to an attack",
    "hit": "When your attack hits",
    "blocked": "When your attack is blocked",
    "stopped": "When your block stops an attack",
    "attacked": "When you are attacked",
    "half block": "When you Half Block",
}


def kind_text(kind: str) -> str:
    if kind == "combat":
        return "combat card"
    return f"Combat {kind.title()}" if kind in COMBAT_KINDS else kind.title()


def filter_text(wanted: Filter | None) -> str:
    """`Magic or Physical Combat Attack`."""
    if wanted is None:
        return "combat card"
    kinds = map(kind_text, wanted.kind or ())
    words = [
        "bladed" if wanted.bladed else "",
        titled(wanted.type or (), "or"),
        listed(kinds, "or") or "card",
    ]
    if wanted.deck:
        words.append(f"of the {titled(wanted.deck, 'or')} deck")
    return " ".join(filter(None, words))


def attack_text(attack: Attack) -> str:
    if attack.type:
        return f"{attack.form.title()} {LABELS[attack.type]} Attack"
    return f"{attack.form.title()} Attack of any type"


def modifier_texts(power: Power) -> list[str]:
    """What a power does to an attack."""
    flags = (
        (power.first_strike, "First Strike"),
        (power.unblockable, "no block stops it"),
        (power.ignores_defend, "no defend bonus reduces it"),
        (power.unhalved, "no halving"),
        (power.larger_bonus, "the larger of Half and Full"),
    )
    enhances = [f"Enhance {LABELS[stat]} {amount}" for stat, amount in (power.enhance or {}).items()]
    return [text for holds, text in flags if holds] + enhances


def one(wanted: Filter | None) -> str:
    """`filter_text` with its article."""
    text = filter_text(wanted)
    return f"an {text}" if text[0] in "AEIOU" else f"a {text}"


def condition_text(condition: Condition) -> str:
    tests = [
        f"you have {figures_text(condition.at_least)}" if condition.at_least else "",
        f"you use {listed(condition.using, 'or')}" if condition.using else "",
        f"you use {plural(condition.weapons, 'weapon')}" if condition.weapons else "",
        f"the attack is {titled(condition.attack, 'or')}" if condition.attack else "",
        f"it is a {titled(condition.form, 'or')} Attack" if condition.form else "",
        "it is this card's own" if condition.this_card else "",
        "you and the target both revealed attacks" if condition.both_attack else "",
        "you have blocked this turn" if condition.after_block else "",
        "you have acted this round" if condition.acted else "",
        "you have revealed a hidden weapon" if condition.revealed_weapon else "",
        f"the round's number is a multiple of {condition.every}" if condition.every > 1 else "",
    ]
    return listed(filter(None, tests))


def power_text(card: Card, power: Power) -> str:
    """`When, if, limit, cost: effects`."""
    first, *others = (_WHEN[when] for when in power.when)
    terms = [
        listed([first, *(other.lower() for other in others)], "or"),
        "even from the Wild spot" if power.from_wild else "",
    ]
    if card.is_combat and "always" not in power.when and not power.has_lasting_effect:
        terms[0] += f" {SPANS[power.lasts or 'turn']}"  # That is how long the trigger waits.
    if power.condition and (condition := condition_text(power.condition)):
        terms.append(f"if {condition}")
    for span, uses in vars(power.limit).items() if power.limit else ():
        terms.append(f"{times(uses)} a {span}" if uses else "")
    if power.cost:
        paid = "this card" if power.cost == "this card" else f"{one(power.discards)} from hand"
        terms.append(f"{'if you also discard' if power.optional else 'for discarding'} {paid}")
    lead, effects = ", ".join(filter(None, terms)), "; ".join(_effects(card, power))
    return f"{lead}: {effects}" if lead and effects else effects


def _effects(card: Card, power: Power) -> list[str]:
    per = ""
    if power.per:
        unit = LABELS[power.per.stat] if power.per.stat else f"equipped {filter_text(power.per.cards)}"
        per = f" per {power.per.every} {unit}" if power.per.every > 1 else f" per {unit}"
    brief = power.attack or "with" in power.when or (not card.is_combat and "always" in power.when)
    span = f" {SPANS[power.lasts or 'turn']}" if power.lasts or not brief else ""
    attack, otherwise = power.attack, "if it is no combat card, " if power.draw_and_play else ""
    modifiers = ", ".join(modifier_texts(power))
    if modifiers and span and not for_one_attack(card, power):
        modifiers += f" for your attacks{span}"
    long_span = span if power.lasts in ("round", "next turn") else ""
    terms = ", on terms that are not known" if power.unknown_terms else ""
    effects = [
        f"search out {one(power.search)} and play it" if power.search else "",
        f"draw {one(power.draw_and_play)} and play it" if power.draw_and_play else "",
        f"{otherwise}a {attack_text(attack)}" if attack else "",
        "it adds Full too" if attack and attack.adds_full else "",
        f"this card's {LABELS[attack.still_counts]} still counts" if attack and attack.still_counts else "",
        f"blocks {titled(power.blocks)}{long_span}" if power.blocks else "",
        f"{bonuses_text(power.gain)}{per}{span}" if power.gain else "",
        f"{power.gain_chosen:+} to a stat that you name{span}" if power.gain_chosen else "",
        f"one stat bonus of one weapon may count as {LABELS[power.convert]}" if power.convert else "",
        f"heal {power.heal}" if power.heal else "",
        f"{figures_text(power.damage)} damage{per}" if power.damage else "",
        f"a follow-up {filter_text(power.grants)} from hand" if power.grants else "",
        "on the same target" if power.same_target else "",
        "even after a first attack that dealt nothing" if power.even_if_blocked else "",
        "it repeats as your action next turn" if power.repeats else "",
        modifiers,
        f"draw {power.draw}" if power.draw else "",
        f"recycle {one(power.recycle)}" if power.recycle else "",
        f"it recycles itself{terms}" if power.recycles_itself else "",
        f"your latest discarded {filter_text(power.take_back)} returns to hand" if power.take_back else "",
    ]
    return list(filter(None, effects))
