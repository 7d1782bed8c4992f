"""Words for a card's definition: `card Axe: d8+1, two handed`."""

from referee.core.text.english import put
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.cards_and_dragons import GAME
from referee.games.cards_and_dragons.text import items, monsters, vocabulary

EXAMPLES = '"d8+1, two handed", "spell +3", "armor, protects from fire" or "ice boss 6, 2 treasures"'

_EFFECTS = synonyms({"critical": "critical, crit", "double": "double, double damage"}, slips=True)
_KIND_OF_FIGURE = {
    **dict.fromkeys(("roll", "hands"), "weapon"),
    **dict.fromkeys(("health", "boss"), "monster"),
    **dict.fromkeys(("spaces", "spell_slots"), "armor"),
    "effect": "enchantment",
    "jar": "treasure",
}


def definition(name: str, figures: str) -> Data:
    """A card of the rule sheet keeps what the sheet says of it, such as the hands that a Shiv takes."""
    reader = vocabulary.reader_of(figures)
    card: Data = {}
    while not reader.done:
        if not _take_figure(reader, card) and not reader.skip(
            ",", ";", "and", "&", "with", "that", "a", "an", "pays"
        ):
            raise reader.unknown(
                "figure", vocabulary.KINDS, monsters.FIGURES, advice=f"Figures read like {EXAMPLES}."
            )
    shipped = next(
        (each.card for each in GAME.shipped_cards.entries.values() if each.key.lower() == name.lower()), None
    )
    known = shipped.model_dump(include={"kind", "hands"}, exclude_none=True) if shipped else {}
    evident = next((kind for figure, kind in _KIND_OF_FIGURE.items() if figure in card), None)
    kind = card.get("kind") or evident or known.get("kind")
    if kind is None:
        raise reader.refusal(f"say what kind of card {name} is, as in {EXAMPLES}")
    return {"kind": kind} | (known if kind == known.get("kind") else {}) | card


def _take_figure(reader: Reader, card: Data) -> bool:
    if items.take_roll(reader, card) or items.take_power(reader, card):
        return True
    if hands := reader.take(vocabulary.HANDS):
        put(reader, card, "hands", hands)
    elif monsters.take_figure(reader, card):
        pass
    elif kind := reader.take(vocabulary.KINDS) or reader.skip("weapon"):
        put(reader, card, "kind", kind)
    elif effect := reader.take(_EFFECTS):
        if face := items.take_critical_from(reader):
            put(reader, card, "critical_from", face)
        if not (face and "roll" in card):
            put(reader, card, "effect", effect)
    elif reader.skip("jar"):
        card["jar"] = True
    elif reader.skip("penalty"):
        reader.skip(":", "is")
        card["penalty"] = reader.rest()
    else:
        return False
    return True
