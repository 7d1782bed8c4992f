"""Cards by their figures, for `referee cards` and for `each` in `compare`."""

from collections.abc import Iterable

from referee.core.files.library import Entry
from referee.core.names import fold
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader, Vocabulary, names
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.naming import Cards, Entries
from referee.games.fusion_world.text.figures import Figures
from referee.games.fusion_world.text.mentions import name_at

_FILLERS = ("or", "with", "all", "card", "cards", "from", "in", "that", "has", "have", "a", "the", "of")


def with_figures(query: str, cards: Cards) -> tuple[Entries, str, int]:
    """The cards that have a query's figures, its other words, and how many figures it had."""
    reader, figures = Reader(query), Figures()
    playable = [entry for entry in cards.entries() if entry.card.kind != "list"]
    known = names({trait for entry in playable for trait in _traits(entry.card)})
    traits, rest, count, skill_less = [], [], 0, False
    while not reader.done:
        start, name = reader.at, name_at(reader, cards)
        if trait := _trait(reader, known, name.length if name.whole else 0):
            traits.append(fold(trait))
        elif name.length > 1 and name.whole:
            reader.at += name.length
            rest.append(reader.typed(start))
            continue
        elif reader.sees("battle") and not reader.sees("battle card", "battle cards"):
            reader.skip("battle")
            figures.kinds.append("battle")
        elif reader.skip("no combo", "no combo power"):
            figures.spans["combo"] = 0, 0
        elif reader.skip("vanilla", "vanillas", "skill-less", "skillless", "no skill", "no skills"):
            skill_less = True
        elif not figures.read(reader, combo=True, ranges=True):
            if not reader.skip(*_FILLERS, ",", "&", "and"):
                reader.at += 1
                rest.append(reader.typed(start))
            continue
        count += 1
    found = [
        entry
        for entry in playable
        if figures.fit_a_side(entry.key, entry.card) and (not traits or _has_traits(entry, traits))
    ]
    if skill_less:
        found = [entry for entry in found if not (entry.card.skills or entry.card.keywords)]
    # No skill grants Super Combo, and its two words are common.
    is_one_word = count == 1 and (traits or set(figures.keywords) - {"super-combo"})
    return found, " ".join(rest), 0 if is_one_word and not rest and "trait" not in query.lower() else count


def _trait(reader: Reader, known: Vocabulary[str], name_length: int) -> str | None:
    """A trait, unless a card's name or a keyword is spelt as far."""
    start = reader.at
    if reader.skip("trait", "traits"):
        reader.skip(":", "=")
        if trait := reader.take(known):
            return trait
        raise reader.unknown("trait", known)
    Figures().read(reader, combo=True, ranges=True)
    longest, reader.at = max(name_length, reader.at - start), start
    found = reader.matches(known)
    return reader.take(known) if len(found) == 1 and found[0].length > longest else None


def _traits(card: FusionCard) -> Iterable[str]:
    return (*card.traits, *card.traits_on(awakened=True))


def _has_traits(entry: Entry[FusionCard], traits: list[str]) -> bool:
    return set(map(fold, _traits(entry.card))).issuperset(traits)


def sifted(query: str, cards: Cards) -> tuple[Entries, str] | None:
    """None for a query with no figure, or a lone keyword or trait: skills that name it count as well."""
    try:
        found, rest, figures = with_figures(query, cards)
    except Refused:  # "power 2" may be meant for another game, or for a skill's text.
        return None
    return (found, rest) if figures else None


def row(card: FusionCard) -> dict[str, str]:
    def thousands(amount: int | None) -> str:
        return "" if amount is None else str(amount) if amount % 1000 or not amount else f"{amount // 1000}k"

    sides = (card, card.awakened) if card.awakened else (card,)
    return {
        "Color": card.color or "",
        "Cost": "" if card.cost is None else f"{card.cost} {card.specified}".strip(),
        "Power": "/".join(thousands(side.power) for side in sides),
        "Combo": thousands(card.combo),
        "": ", ".join([*([] if card.kind == "battle" else [card.kind]), *card.keywords]),
    }


def each_card(kind: str, cards: Cards) -> list[str]:
    """As words that mean only that card."""
    reader = Reader(kind)
    state = reader.skip("awakened", "rested")
    found, rest, _ = with_figures(reader.rest(), cards)
    if rest:
        reader = Reader(rest)
        name = name_at(reader, cards)
        if name.length < len(reader.tokens):
            raise Refused(f'"each {kind}": "{rest}" is no name or figure. Try: each yellow blocker cost 2')
        found = [entry for entry in found if entry in name.fits]
    if state == "awakened":
        found = [entry for entry in found if entry.card.awakened]
    if not found:
        raise Refused(f'no card fits "each {kind}"')
    return [
        f"{state or ''} {entry.key} {entry.card.name if entry.shipped_set else ''}".strip() for entry in found
    ]
