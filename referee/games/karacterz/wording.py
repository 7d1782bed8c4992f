"""Phrases that breakdowns, fouls and card descriptions share."""

from referee.core.names import listed
from referee.games.karacterz.schema.powers import Attack, Filter, Power
from referee.games.karacterz.schema.terms import COMBAT_KINDS, LABELS, titled

SPANS = {
    "attack": "for that attack",
    "turn": "this turn",
    "next turn": "next turn",
    "round": "this round",
    "game": "(it does not pile up)",
}


def filter_text(wanted: Filter | None) -> str:
    """`Magic or Physical Combat Attack`."""
    if wanted is None:
        return "combat card"
    kinds = [
        "combat card"
        if kind == "combat"
        else f"Combat {kind.title()}"
        if kind in COMBAT_KINDS
        else kind.title()
        for kind in wanted.kind or ()
    ]
    words = ["bladed" * wanted.bladed, titled(wanted.type or (), "or"), listed(kinds, "or") or "card"]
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
