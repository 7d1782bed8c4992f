"""A card with its figures beside its name: `ice lance (magic +2, first strike)`."""

from referee.core.errors import InputError
from referee.core.files.library import Entry
from referee.core.files.reading import Document
from referee.core.text.errors import Refused
from referee.core.text.reader import Reader
from referee.core.text.words import Data
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.figures import definition
from referee.games.karacterz.text.mentions import Mention, kind_in_line

_MARKS = (",", ":", "-", "=", ".")
_INTRODUCING = (
    *("its", "it is", "is", "which is", "that is", "thats", "a", "an", "which says", "that says", "it says"),
    *("says", "the card says", "which reads", "just"),
)
_ENDS = (".", "!", "?", ";", ")")
_MOST_WORDS = 30
_LEADS_ON = frozenset(("a", "an", "and", "with", "it", "its", "is", "has", "that", "at", "if", "when"))
"""Figures may hold these words, but at their end they belong to what comes next."""


def read_figures(reader: Reader, name: str, is_introduced: bool) -> Mention | None:
    """`is_introduced`: the name is no item of a list, so that even a comma may lead to its figures."""
    start = reader.at
    figures = _bracketed(reader) if reader.skip("(") else _following(reader, is_introduced)
    try:
        card = Entry(name, figures, Document(name, ""), Card).card if figures else None
    except InputError:
        card = None
    if card is None:
        reader.at = start
        return None
    return Mention(kind_in_line(card), name, card=card, definition=figures)


def _bracketed(reader: Reader) -> Data | None:
    start = reader.at
    while not (reader.done or reader.sees(")")):
        reader.at += 1
    text = reader.typed(start)
    reader.skip(")")
    return _card(text) or (_card(f"boost, round, {text}") if "+" in text else None)


def _following(reader: Reader, is_introduced: bool) -> Data | None:
    """The most words that are a card's figures."""
    mark, start = reader.skip(*_MARKS), reader.at
    while reader.skip(*_INTRODUCING, ":"):
        pass
    # In `frost blade, agility attack +1`, the name is more likely another card's.
    if mark in (",", ".") and reader.at == start and not (mark == "," and is_introduced):
        return None
    start = reader.at
    while not (reader.done or reader.sees(*_ENDS)) and reader.at < start + _MOST_WORDS:
        reader.at += 1
    for end in range(reader.at, start, -1):
        last = reader.tokens[end - 1]
        figures = None if last.kind == "mark" or last.text in _LEADS_ON else _card(reader.typed(start, end))
        # The `9 magic` of `magic attack +2 with 9 magic` is the fighter's.
        gains = {*figures.get("gain", ())} if figures and figures["kind"] != "boost" else set()
        is_fighters = gains and figures and (figures["kind"] == "attack" or not gains.isdisjoint(STATS))
        following = reader.tokens[end : end + 1]
        if figures and not is_fighters and not (last.kind == "word" and following and following[0].value):
            reader.at = end
            return figures
    return None


def _card(text: str) -> Data | None:
    """A kind alone is no figures, and an attack needs its type and its plus."""
    try:
        figures = definition(text) if not text.startswith("{") else {}
    except Refused:
        return None
    if figures.get("kind") == "attack":
        return figures if "type" in figures and len(figures) > 2 else None
    return figures if figures.keys() - {"kind", "hands", "lasts"} else None
