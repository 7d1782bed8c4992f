"""A card in words, made from its data."""

from referee.core.names import listed, plural, quoted
from referee.games.karacterz.schema.cards import Card, Carries, Needs
from referee.games.karacterz.schema.powers import Condition, Power
from referee.games.karacterz.schema.terms import LABELS, bonuses_text, figures_text, times, titled
from referee.games.karacterz.wording import SPANS, attack_text, filter_text, modifier_texts, one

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


def describe(card: Card) -> list[str]:
    lines = [_headline(card)]
    if card.unknown:
        return [*lines, "Its figures are not known: it can be held and discarded, but not played."]
    if card.needs:
        lines.append(f"Needs {_needs(card.needs)}.")
    if card.known_if:
        lines.append(f"Its figures are known only if {_condition(card.known_if)}.")
    if card.chosen_bonus:
        lines.append(f"{card.chosen_bonus:+} to a stat that you name{', or else:' if card.carries else '.'}")
    lines += [_carries(slot) for slot in card.carries or ()]
    for power in card.all_powers:
        if text := power_text(card, power):
            inferred = f" Inferred: {power.inferred}." if power.inferred and power is not card else ""
            lines.append(f"{text[0].upper()}{text[1:]}.{inferred}")
    for option, variant in (card.options or {}).items():
        changed = [line.rstrip(".") for line in describe(variant) if line not in lines]
        lines += [f"With choose = {quoted(option)}: {'. '.join(changed)}."] if changed else []
    return lines + [f"Inferred: {card.inferred}."] * bool(card.inferred)


def _headline(card: Card) -> str:
    kind = "Combat card" if card.kind == "combat" else f"{'Combat ' * card.is_combat}{card.kind.title()}"
    facts = [
        f"{LABELS[card.type]} {kind}" if card.type else kind,
        f"{titled(card.deck, 'or')} deck" if card.deck else "",
        plural(card.hands, "hand") if card.hands is not None else "",
        "bladed" * card.bladed,
        "may be hidden" * card.hideable,
    ]
    figures = f"{card.plus:+}" if card.plus else bonuses_text(card.bonuses or {})
    return ", ".join(filter(None, facts)) + (f": {figures}" if figures else "")


def _needs(needs: Needs) -> str:
    wants = [
        figures_text(needs.stats or {}),
        figures_text(needs.any_stat or {}, "or"),
        listed(needs.any_card or (), "or"),
        "a bladed weapon" * needs.bladed,
        f"draws only from the {titled(needs.drew_only)} decks" if needs.drew_only else "",
    ]
    return "; ".join(filter(None, wants))


def _carries(slot: Carries) -> str:
    terms = [
        f"Carries {'one' if slot.count == 1 else f'up to {slot.count} of:'} {filter_text(slot)}",
        "free of its requirements" * slot.skips_needs,
        "free of its stat requirements" * slot.skips_stats,
        "as your only one" * slot.takes_spot,
    ]
    return ", ".join(filter(None, terms)) + "."


def _condition(condition: Condition) -> str:
    tests = [
        f"you have {figures_text(condition.at_least)}" if condition.at_least else "",
        f"you use {listed(condition.using, 'or')}" if condition.using else "",
        f"you use {plural(condition.weapons, 'weapon')}" if condition.weapons else "",
        f"the attack is {titled(condition.attack, 'or')}" if condition.attack else "",
        f"it is a {titled(condition.form, 'or')} Attack" if condition.form else "",
        "it is this card's own" * condition.this_card,
        "you and the target both revealed attacks" * condition.both_attack,
        "you have blocked this turn" * condition.after_block,
        "you have acted this round" * condition.acted,
        "you have revealed a hidden weapon" * condition.revealed_weapon,
        f"the round's number is a multiple of {condition.every}" if condition.every > 1 else "",
    ]
    return listed(filter(None, tests))


def power_text(card: Card, power: Power) -> str:
    """`When, if, limit, cost: effects`."""
    first, *others = (_WHEN[when] for when in power.when)
    terms = [
        listed([first, *(other.lower() for other in others)], "or"),
        "even from the Wild spot" * power.from_wild,
    ]
    if power.condition:
        terms.append(f"if {_condition(power.condition)}")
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
    attack = power.attack
    modifiers = ", ".join(modifier_texts(power))
    effects = [
        f"search out {one(power.search)} and play it" if power.search else "",
        f"draw {one(power.draw_and_play)} and play it" if power.draw_and_play else "",
        f"{'if it is no combat card, ' * bool(power.draw_and_play)}a {attack_text(attack)}" if attack else "",
        "it adds Full too" if attack and attack.adds_full else "",
        f"this card's {LABELS[attack.still_counts]} still counts" if attack and attack.still_counts else "",
        f"blocks {titled(power.blocks)}" if power.blocks else "",
        f"{bonuses_text(power.gain)}{per}{span}" if power.gain else "",
        f"{power.gain_chosen:+} to a stat that you name{span}" if power.gain_chosen else "",
        f"one stat bonus of one weapon may count as {LABELS[power.convert]}" if power.convert else "",
        f"heal {power.heal}" if power.heal else "",
        f"{figures_text(power.damage)} damage{per}" if power.damage else "",
        f"a follow-up {filter_text(power.grants)} from hand" if power.grants else "",
        "on the same target" * power.same_target,
        "even after a first attack that dealt nothing" * power.even_if_blocked,
        "it repeats as your action next turn" * power.repeats,
        modifiers if brief or card.kind == "attack" else modifiers and f"{modifiers} for your attacks{span}",
        f"draw {power.draw}" if power.draw else "",
        f"recycle {one(power.recycle)}" if power.recycle else "",
        "it recycles itself" * power.recycles_itself + ", on terms that are not known" * power.unknown_terms,
        f"your latest discarded {filter_text(power.take_back)} returns to hand" if power.take_back else "",
    ]
    return list(filter(None, effects))
