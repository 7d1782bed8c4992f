"""A card in words."""

from collections.abc import Iterator

from referee.core.names import listed, plural
from referee.games.dead_world.schema.cards import Card, Move

_FIGURES = {
    "slot": "{}",
    "type": "{}",
    "health": "health {}",
    "speed": "Speed {}",
    "energy": "{} energy",
    "stars": "stars {}",
    "tree_icons": "tree icons {}",
    "animal_icons": "animal icons {}",
    "spots": "character spots {}",
}
_POWERS = {
    "tank": "Tank: must be targeted first.",
    "defensive": "Shields the Leader while active.",
    "extra_slots": "Allows a second item in the slot: {}.",
    "speed_bonus": "Speed {:+}.",
    "damage_bonus": "Damage {:+}.",
    "armor": "Takes {} off each hit.",
    "can": "Can {}.",
    "farm_bonus": "Takes {} off the turns that a farm needs.",
    "heal": "Burn it to heal {}.",
    "hides": "Loot: {}.",
    "rewards": "Rewards its hunter with {}.",
    "attacker_from": "The Attacker may target from turn {}.",
    "defender_from": "The Defender may target from turn {}.",
}


def describe(card: Card) -> list[str]:
    kind = card.kinds[0].replace("-", " ").capitalize() if len(card.kinds) < 3 else "Card"
    figures = [
        text.format(value) for key, text in _FIGURES.items() if (value := getattr(card, key)) is not None
    ]
    return [", ".join([kind, *figures]), *(text for _, text in powers(card)), *_remarks(card)]


def powers(card: Card) -> list[tuple[object, str]]:
    moves: list[tuple[object, str]] = [(move, _move(move)) for move in card.moves]
    return moves + [(card.powers[key], text) for key, text in _powers(card)]


def _powers(card: Card) -> Iterator[tuple[str, str]]:
    for key, text in _POWERS.items():
        if value := getattr(card, key):
            yield key, text.format(listed(value) if isinstance(value, list) else value)
    if not card.speed_floor:
        yield "speed_floor", "Speed can fall to 0."
    if card.move_cost is not None:
        yield "move_cost", f"Moving costs {card.move_cost} energy."
    if card.built_from:
        yield "built_from", f"Built from {listed(f'{n} {name}' for name, n in card.built_from.items())}."
    if card.farm:
        yield "farm", f"Yields {card.farm.food} every {plural(card.farm.every, 'turn')}."


def _remarks(card: Card) -> Iterator[str]:
    if card.equip is not None:
        yield "EQUIP: may carry two items." if card.equip else "No EQUIP icon: carries no items."
    if card.pays is not None:
        yield f"Pays {listed(card.pays) or 'no typed'} costs."


def _move(move: Move) -> str:
    effects = [
        move.shield and f"shield: {move.shield.replace('-', ' ')}",
        move.damage is not None and f"{move.damage} damage",
        move.after_moving and f"+{move.after_moving} after moving",
        move.bleeding and "causes Bleeding",
        move.knock_out and f"knocks out for {plural(move.knock_out, 'Reset')}",
        move.heal and f"heals {move.heal}",
        move.cures and f"cures {listed(move.cures)}",
        move.brings and f"brings {listed(move.brings)} from the side deck",
        move.roll is not None and ("takes a Speed roll" if move.roll else "no roll"),
    ]
    return f"{move.name} ({move.cost} energy): {', '.join(str(e) for e in effects if e) or 'effect unknown'}."
