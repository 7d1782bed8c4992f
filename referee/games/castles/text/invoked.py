"""The card that a line invokes."""

from collections.abc import Callable

from referee.core.files.library import Library
from referee.core.text.english import ARTICLES, card_names, phrases
from referee.core.text.reader import Reader, Vocabulary
from referee.core.text.words import Data
from referee.games.castles.schema.cards import STATS, Card, Power
from referee.games.castles.text.figures import KINDS, Figures, as_card, read_figures
from referee.games.castles.text.vocabulary import ZONES, read_name, unknown_card

_ENDS = phrases(
    "to, as, in, into, at, on, onto, behind, up front, and, then, for, with, targeting, against",
    "a, an, his, her, their, gives, takes, gets, gains, loses, has, is, deals, does",
)


def printed_card(cards: Library[Card], card: Data) -> Card:
    """As much as is known here of a card that is invoked."""
    if entry := cards.find(card.get("card", "")):
        return entry.card
    powers = [Power.model_construct(**power) for power in card.get("powers", ())]
    return Card.model_construct(kind=card.get("kind"), powers=powers)


def read_invoked(
    reader: Reader, cards: Library[Card], own: Vocabulary[str], verb: str, takes_zone: Callable[[], bool]
) -> tuple[Data, int]:
    """A card by its name, or with its figures: `ogre 5/1/3 cost 2`, `a 5/1/3 ogre`."""
    start = reader.at
    counted = reader.counted(card_names(cards), own)
    figures = read_figures(reader)
    if counted and not figures and not _is_described(reader):
        return {"card": counted[0]}, counted[1]
    name, copies = counted or ("", 1)
    if not (counted or figures) and (count := reader.token("number") or reader.token("times")):
        copies = reader.count(count.value, start)
    name = name or read_name(reader, *_ENDS, "champion", "mystic", "equipment")
    _more_figures(reader, figures)
    is_described = figures.powers or figures.slashed or "health" in figures.values
    if not figures.powers and takes_zone() and (not is_described or _sees_cost(reader)):
        _more_figures(reader, figures)
    if not figures:
        if not name:
            raise reader.unknown("card", card_names(cards), advice="For example: ogre 5/1/3 cost 2")
        raise unknown_card(name.removesuffix("s") if copies > 1 else name, cards)
    if verb in ("mystic", "equipment"):
        figures.set(reader, "kind", verb)
    card = as_card(reader, figures)
    # `bolt 2 damage` is spent at once, and a bare `+3 attack` lasts for this turn.
    stays = name and any(power.keys() & STATS for power in figures.powers)
    is_new = not (name and cards.find(name))
    if figures.powers and is_new and not stays and card.keys() <= {"powers", "cost"}:
        card["kind"] = "mystic"
    printed = cards[name].written() if name and cards.find(name) else {}
    name = name or card.get("kind", "card").capitalize()
    own.add(name, name)
    return printed | {"name": name} | card, copies


def _sees_cost(reader: Reader) -> bool:
    return reader.sees("cost", ", cost", "for", "(cost")


def _is_described(reader: Reader) -> bool:
    """Whether a known card's figures are given again after its zone: `knight as champion, 5 attack ...`."""
    start, figures = reader.at, Figures()
    if reader.skip("as", "to", "in", "into"):
        reader.skip(*ARTICLES)
    reader.take(ZONES)
    is_listed = reader.sees(",", "and")
    _more_figures(reader, figures)
    reader.at = start
    return bool(figures.values or (figures.slashed and not is_listed))


def _more_figures(reader: Reader, figures: Figures) -> None:
    while True:
        start = reader.at
        joined = reader.skip("(", ",", "with", "and", "for", ":")
        if more := read_figures(reader):
            if joined in (",", "and") and more.slashed and figures:  # Those are the next card's.
                reader.at = start
                return
            figures.add(reader, more)
        elif joined == "for" and (cost := reader.number()) is not None:
            figures.set(reader, "cost", cost)
        elif not reader.sees("champion", "support") and (kind := reader.take(KINDS)):
            figures.set(reader, "kind", kind)
        else:
            reader.at = start
            return
        reader.skip(")")
