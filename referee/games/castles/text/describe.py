"""A card in words, made from its data."""

from referee.core.names import listed, plural
from referee.games.castles.schema.cards import STATS, Card, Kind, Power

_TIMES = {
    "fielded": "While in play",
    "support": "While in a unit zone",
    "champion": "While in the champion zone",
    "invoked": "When invoked",
}
_REACHES = {
    "champion": "your champion",
    "supports": "each of your supports",
    "castle": "your castle",
    "enemy-champion": "the enemy champion",
    "enemy-supports": "each enemy support",
    "enemy-castle": "the enemy castle",
    "self": "this card",
    "target": "a chosen card",
}


def describe(card: Card) -> list[str]:
    facts = [" ".join(filter(None, (card.rarity, card.faction, card.kind or "card")))]
    if card.number is not None:
        facts.append(f"{'magic' if card.kind == 'castle' else 'cost'} {card.number}")
    if card.kind not in ("equipment", "mystic"):
        facts += [f"{stat} {figure}" for stat in STATS if (figure := getattr(card, stat)) is not None]
    head = ", ".join(facts)
    return [head[0].upper() + head[1:], *(in_words(power, card.kind) for power in card.all_powers(card.kind))]


def in_words(power: Power, kind: Kind | None) -> str:
    time = power.time(kind)
    bonus = listed(f"{amount:+} {stat}" for stat in STATS if (amount := getattr(power, stat)))
    on_cards = [
        bonus and f"has {bonus}{' for the turn' if time == 'invoked' else ''}",
        power.damage and f"takes {power.damage} damage",
        power.heal and f"heals {power.heal}",
        "goes to the Voidweb" if power.void else power.destroy and "goes to the sepulchre",
    ]
    worn = power.reach == "self" and kind in ("equipment", "mystic")
    who = _REACHES["champion" if worn else power.reach] + (f", if {power.faction}," if power.faction else "")
    parts = [
        power.touches_cards and f"{who} {listed(part for part in on_cards if part)}",
        power.magic and f"gain {power.magic} magic",
        power.draw and f"draw {plural(power.draw, 'card')}",
    ]
    return f"{_TIMES[time]}: {'; '.join(part for part in parts if part)}."
