"""A card in words, for `referee cards`."""

from referee.core.names import listed, plural
from referee.games.cards_and_dragons.schema.cards import Card

_DANGERS = {
    "fire": "the penalty of losing to Fire",
    "ice": "the penalty of losing to Ice",
    "curse": "curses",
    "trap": "traps",
}
_EFFECTS = {
    "critical": "A high roll counts as the top face: from 5 on a d6, 6 on a d8 and 7 on a d10.",
    "double": "Doubles the weapon's roll, before anything is added.",
}


def describe(card: Card) -> list[str]:
    unknown = (card.kind == "weapon" and not card.roll) or (
        card.kind == "enchantment" and not card.effect and card.plus is None
    )
    figures = [
        "Boss" if card.boss else (card.kind or "card").capitalize(),
        card.deck and card.deck.capitalize(),
        card.element and card.element.capitalize(),
        card.health is not None and f"health {card.health}{' for each player' if card.boss else ''}",
        card.roll,
        card.hands and ("one-handed", "two-handed")[card.hands - 1],
    ]
    weapon = f"{card.weapon_deck.capitalize()} weapon" if card.weapon_deck else "weapon"
    spoils = [
        plural(count, what) for count, what in ((card.treasures, "treasure"), (card.weapons, weapon)) if count
    ]
    effects = [
        unknown and "Its figures are not known: define the card on the board to roll with it.",
        card.effect and _EFFECTS[card.effect],
        card.critical_from and f"A critical starts at {card.critical_from}.",
        card.plus and f"Adds {card.plus} damage.",
        *(text for _, text in powers(card)),
        card.spaces and f"While worn, adds {plural(card.spaces, 'backpack space')}.",
        card.spell_slots and f"While worn, adds {plural(card.spell_slots, 'spell slot')}.",
        card.jar and "Holds one spell or enchantment in the backpack.",
        spoils and f"Pays {listed(spoils)}.",
        card.penalty and f"Penalty: {card.penalty}",
        card.penalizes
        and f"The penalty falls on {'the drawer' if card.penalizes == 'drawer' else 'everyone'}.",
        card.starts_with and f"Begins with {listed(card.starts_with)}.",
    ]
    return [", ".join(str(each) for each in figures if each), *(str(each) for each in effects if each)]


def powers(card: Card) -> list[tuple[object, str]]:
    """The powers that wait for the right monster, curse or trap."""
    worded: list[tuple[object, str]] = [
        (card.kills, f"Kills {listed(map(str.capitalize, card.kills))} monsters outright, but no boss."),
        (card.protects, f"Protects from {listed(_DANGERS[danger] for danger in card.protects)}."),
        (card.blocks, f"Protects from {listed(card.blocks)}."),
    ]
    return [(power, text) for power, text in worded if power]
