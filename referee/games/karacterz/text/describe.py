"""A card in words, made from its data."""

from referee.core.names import listed, plural, quoted
from referee.games.karacterz.schema.cards import Card, Carries, Needs
from referee.games.karacterz.schema.descriptions import condition_text, filter_text, kind_text, power_text
from referee.games.karacterz.schema.keywords import LABELS, bonuses_text, figures_text, titled


def describe(card: Card) -> list[str]:
    lines = [_headline(card)]
    if card.unknown:
        return [*lines, "Its figures are not known: it can be held and discarded, but not played."]
    if card.needs:
        lines.append(f"Needs {_needs(card.needs)}.")
    if card.known_if:
        lines.append(f"Its figures are known only if {condition_text(card.known_if)}.")
    if card.chosen_bonus:
        lines.append(f"{card.chosen_bonus:+} to a stat that you name{', or else:' if card.carries else '.'}")
    lines += [_carries(slot) for slot in card.carries or ()]
    for power in card.all_powers:
        if text := power_text(card, power):
            inferred = f" Inferred: {power.inferred}." if power.inferred and power is not card else ""
            lines.append(f"{text[0].upper()}{text[1:]}.{inferred}")
    for option, variant in (card.options or {}).items():
        changed = [line.rstrip(".") for line in describe(variant) if line not in lines]
        lines.append(f"With choose = {quoted(option)}: {'. '.join(changed) or 'as above'}.")
    return [*lines, f"Inferred: {card.inferred}."] if card.inferred else lines


def _headline(card: Card) -> str:
    kind = kind_text(card.kind)
    kind = kind[0].upper() + kind[1:]
    facts = [
        f"{LABELS[card.type]} {kind}" if card.type else kind,
        f"{titled(card.deck, 'or')} deck" if card.deck else "",
        plural(card.hands, "hand") if card.hands is not None else "",
        "bladed" if card.bladed else "",
        "may be hidden" if card.hideable else "",
    ]
    figures = f"{card.plus:+}" if card.plus else bonuses_text(card.bonuses or {})
    return ", ".join(filter(None, facts)) + (f": {figures}" if figures else "")


def _needs(needs: Needs) -> str:
    wants = [
        figures_text(needs.stats or {}),
        figures_text(needs.any_stat or {}, "or"),
        listed(needs.any_card or (), "or"),
        "a bladed weapon" if needs.bladed else "",
        f"draws only from the {titled(needs.drew_only)} decks" if needs.drew_only else "",
    ]
    return "; ".join(filter(None, wants))


def _carries(slot: Carries) -> str:
    terms = [
        f"Carries {'one' if slot.count == 1 else f'up to {slot.count} of:'} {filter_text(slot)}",
        "free of its requirements" if slot.skips_needs else "",
        "free of its stat requirements" if slot.skips_stats else "",
        "as your only one" if slot.takes_spot else "",
    ]
    return ", ".join(filter(None, terms)) + "."
