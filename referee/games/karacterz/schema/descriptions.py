"""Phrases that breakdowns, fouls and card descriptions share."""

from referee.core.names import listed, plural
from referee.games.karacterz.schema.cards import Card, for_one_attack
from referee.games.karacterz.schema.keywords import (
    COMBAT_KINDS,
    LABELS,
    UNTYPED,
    bonuses_text,
    figures_text,
    times,
    titled,
)
from referee.games.karacterz.schema.parts import Attack, Condition, Fighter, Filter, Ignores, Per, Range
from referee.games.karacterz.schema.powers import MODIFIERS, Power

SPANS = {
    "attack": "for that attack",
    "turn": "this turn",
    "next turn": "next turn",
    "round": "this round",
    "game": "for the rest of the game",
}
_WHOM = {"target": "the target", "ally": "an ally", "opponents": "each opponent"}
_COUNTED = {"damage": "damage in {} pile", "hand": "card in {} hand"}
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
        (power.ignores, ignores_text(power.ignores) if power.ignores else ""),
        (power.hits_all, "it hits every opponent"),
        (power.strikes, f"it strikes {times(power.strikes)}" if power.strikes else ""),
        (power.multiplies, f"{times(power.multiplies)} the damage" if power.multiplies else ""),
        (power.unhalved, "no halving"),
        (power.larger_bonus, "the larger of Half and Full"),
    )
    per = per_text(power.per) if power.counts_enhance else ""
    enhances = [f"Enhance {LABELS[stat]} {amount}{per}" for stat, amount in (power.enhance or {}).items()]
    return [text for holds, text in flags if holds] + enhances


def one(wanted: Filter | None) -> str:
    """`filter_text` with its article."""
    text = filter_text(wanted)
    return f"an {text}" if text[0] in "AEIOU" else f"a {text}"


def ignores_text(ignores: Ignores) -> str:
    parts = [
        f"the defence of each {filter_text(ignores.cards)}" if ignores.cards else "",
        "half the defence" if ignores.half else "",
        f"{ignores.defend} defend" if ignores.defend else "",
    ]
    return f"it ignores {listed(filter(None, parts))}"


def range_text(bounds: Range) -> str:
    if bounds.at_most is None:
        return f"{bounds.at_least} or more"
    if bounds.at_least:
        return f"{bounds.at_least} to {bounds.at_most}"
    return f"at most {bounds.at_most}" if bounds.at_most else "no"


def condition_text(condition: Condition, other: str = "the target") -> str:
    tests = [
        *_fighter_tests(condition, "you have", "you use", f"{other}'s"),
        f"the attack is {titled(condition.attack, 'or')}" if condition.attack else "",
        f"it is a {titled(condition.form, 'or')} Attack" if condition.form else "",
        f"it dealt {range_text(condition.dealt)} damage" if condition.dealt else "",
        "it is this card's own" if condition.this_card else "",
        _whether(condition.activated, "you have", "activated this card this turn"),
        _whether(condition.both_attack, "you and the target have", "both revealed attacks"),
        f"the round's number is a multiple of {condition.every}" if condition.every > 1 else "",
    ]
    if target := condition.target:
        tests += _fighter_tests(target, f"{other} has", f"{other} uses", "yours")
        tests.append(f"{other} chose to {listed(target.revealed, 'or')}" if target.revealed else "")
    return listed(filter(None, tests))


def _fighter_tests(fighter: Fighter, has: str, uses: str, others: str) -> list[str]:
    rank = f"a {fighter.pile} pile than {others}"
    if fighter.pile in ("largest", "smallest"):
        rank = f"the {fighter.pile} pile"
    return [
        f"{has} {figures_text(fighter.at_least)}" if fighter.at_least else "",
        f"{has} at most {figures_text(fighter.at_most)}" if fighter.at_most else "",
        f"{uses} {listed(fighter.using, 'or')}" if fighter.using else "",
        f"{uses} {plural(fighter.weapons, 'weapon')}" if fighter.weapons else "",
        f"{uses} no weapon" if fighter.weapons == 0 else "",
        f"{uses} {one(fighter.has)}" if fighter.has else "",
        f"{uses} no {filter_text(fighter.lacks)}" if fighter.lacks else "",
        f"{has} {range_text(fighter.damage)} damage" if fighter.damage else "",
        f"{has} {rank}" if fighter.pile else "",
        f"{has} {range_text(fighter.hand)} cards in hand" if fighter.hand else "",
        _whether(fighter.after_block, has, "blocked this turn"),
        _whether(fighter.acted, has, "acted this round"),
        _whether(fighter.revealed_weapon, has, "revealed a hidden weapon"),
    ]


def _whether(wanted: bool | None, has: str, done: str) -> str:
    if wanted is None:
        return ""
    return f"{has} {done}" if wanted else f"{has} not {done}"


def span_text(power: Power) -> str:
    return _time_text(power) + (", for one attack" if power.one_attack else "")


def _time_text(power: Power) -> str:
    if power.is_passive_for_game:
        return "(it does not pile up)"
    if power.turns and power.span == "turn":
        return f"for {plural(power.turns, 'turn')}, from this one"
    return f"for the next {plural(power.turns, 'turn')}" if power.turns else SPANS[power.span]


def per_text(per: Per | None, other: str = "the target") -> str:
    """` per 4 Physical`."""
    if per is None:
        return ""
    if per.count:
        unit = _COUNTED.get(per.count, per.count).format("your" if per.of == "self" else f"{other}'s")
    else:
        unit = LABELS[per.stat] if per.stat else f"equipped {filter_text(per.cards)}"
        unit += f" of {other}'s" if per.of == "target" else ""
    terms = ["rounded up" if per.round_up else "", f"{times(per.at_most)} at most" if per.at_most else ""]
    text = f" per {per.every} {unit}" if per.every > 1 else f" per {unit}"
    return f"{text} ({', '.join(filter(None, terms))})" if any(terms) else text


def state_texts(power: Power, keys: frozenset[str], holder: str = "you") -> list[str]:
    """What a power does to one fighter that is no bonus, block or modifier, and lasts."""
    takes = power.takes if "takes" in keys else None
    texts = [
        f"attacks meet {holder} instead" if "guards" in keys else "",
        "takes half damage from attacks" if takes and takes.half else "",
        f"takes at most {takes.at_most} from an attack" if takes and takes.at_most else "",
        f"each {filter_text(power.disarm)} gives nothing" if "disarm" in keys else "",
        f"cannot {listed(power.bars or (), 'or')}" if "bars" in keys else "",
    ]
    return list(filter(None, texts))


def damage_text(power: Power, multiple: int = 1) -> str:
    parts = [
        f"{amount * multiple}" if stat == UNTYPED else f"{LABELS[stat]} {amount * multiple}"
        for stat, amount in (power.damage or {}).items()
    ]
    return f"{listed(parts)} damage"


def _other(power: Power) -> str:
    if "opponents" in power.whom:
        return "that opponent"
    return "the attacker" if {"attacked", "stopped"}.issuperset(power.when) else "the target"


def power_text(card: Card, power: Power) -> str:
    """`When, if, limit, cost: effects`."""
    first, *others = (_WHEN[when] for when in power.when)
    terms = [
        listed([first, *(other.lower() for other in others)], "or"),
        "even from the Wild spot" if power.from_wild else "",
    ]
    if card.is_combat and "always" not in power.when and not power.has_lasting_effect:
        terms[0] += f" {SPANS[power.lasts or 'turn']}"  # That is how long the trigger waits.
    if power.condition and (condition := condition_text(power.condition, _other(power))):
        terms.append(f"if {condition}")
    for span, uses in vars(power.limit).items() if power.limit else ():
        terms.append(f"{times(uses)} a {span}" if uses else "")
    if power.cost:
        paid = "this card" if power.cost == "this card" else f"{one(power.discards)} from hand"
        terms.append(f"{'if you also discard' if power.optional else 'for discarding'} {paid}")
    lead, effects = ", ".join(filter(None, terms)), "; ".join(_effects(card, power))
    return f"{lead}: {effects}" if lead and effects else effects


def _effects(card: Card, power: Power) -> list[str]:
    attack, lead = power.attack, "if it is no combat card, " if power.draw_and_play else ""
    if card.is_combat and "always" in power.when:
        lead = "then "
    terms = ", on terms that are not known" if power.unknown_terms else ""
    is_for_attack = for_one_attack(card, power)
    own, given = (keys - MODIFIERS if is_for_attack else keys for keys in (power.own, power.given))
    whom = listed(_other(power) if each == "target" else _WHOM[each] for each in power.whom)
    theirs = ", ".join(_aimed_effects(card, power, given))
    if theirs and (power.to or power.each_turn or given != {"damage"}):
        theirs = f"to {whom}: {theirs}"
    effects = [
        f"search out {one(power.search)} and play it" if power.search else "",
        f"draw {one(power.draw_and_play)} and play it" if power.draw_and_play else "",
        f"{lead}a {attack_text(attack)}" if attack else "",
        "it adds Full too" if attack and attack.adds_full else "",
        f"this card's {LABELS[attack.still_counts]} still counts" if attack and attack.still_counts else "",
        *_aimed_effects(card, power, own, "take "),
        f"one stat bonus of one weapon may count as {LABELS[power.convert]}" if power.convert else "",
        f"a follow-up {filter_text(power.grants)} from hand" if power.grants else "",
        "on the same target" if power.same_target else "",
        "even after a first attack that dealt nothing" if power.even_if_blocked else "",
        "it repeats as your action next turn" if power.repeats else "",
        ", ".join(modifier_texts(power)) if is_for_attack else "",
        f"recycle {one(power.recycle)}" if power.recycle else "",
        f"it recycles itself{terms}" if power.recycles_itself else "",
        f"your latest discarded {filter_text(power.take_back)} returns to hand" if power.take_back else "",
        theirs,
    ]
    return list(filter(None, effects))


def _aimed_effects(card: Card, power: Power, keys: frozenset[str], take: str = "") -> list[str]:
    """The effects that one player gets. `take` is for the holder's own."""
    per, is_passive = per_text(power.per, _other(power)), not card.is_combat and "always" in power.when
    is_brief = is_passive or (take and (power.attack or "with" in power.when) and not power.each_turn)
    span = f" {span_text(power)}" if power.lasts or not is_brief else ""
    long_span = span if power.outlasts_turn or power.turns else ""
    later = ""
    if power.each_turn:
        later = " in each turn" if is_passive else f" in each later turn,{span}"
    modifiers = ", ".join(modifier_texts(power)) if keys & MODIFIERS else ""
    discards = vars(power.discard_from).items() if power.discard_from and "discard_from" in keys else ()
    texts = [
        f"blocks {titled(power.blocks or ())}{long_span}" if "blocks" in keys else "",
        f"{bonuses_text(power.gain or {})}{per}{span}" if "gain" in keys else "",
        f"{power.gain_chosen:+} to a stat that you name{span}" if "gain_chosen" in keys else "",
        f"heal {power.heal}{'' if power.gain or power.damage else per}{later}" if "heal" in keys else "",
        f"{take}{damage_text(power)}{per}{later}" if "damage" in keys else "",
        f"{modifiers} for {'your' if take else 'their'} attacks{span}" if modifiers and span else modifiers,
        *(text + span for text in state_texts(power, keys)),
        "opponents' effects end" if "cleanse" in keys else "",
        f"draw {power.draw}" if "draw" in keys else "",
        *(f"discard {count} from {place}" for place, count in discards if count),
    ]
    return list(filter(None, texts))
