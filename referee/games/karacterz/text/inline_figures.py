"""A combat card with its figures beside its name: `ice lance (magic +2, first strike)`."""

from referee.core.text.errors import Refused
from referee.core.text.reader import Reader, Vocabulary
from referee.core.text.words import Data
from referee.games.karacterz.text import actions
from referee.games.karacterz.text.mentions import Mention

_INTRODUCING = (",", ":", "-", "=", "its", "it is", "is", "which is", "thats", "a", "an")


def read(reader: Reader, name: str, cards: Vocabulary[str]) -> Mention | None:
    """The attack or block whose figures follow `name`."""
    start = reader.at
    for way in (_bracketed, _attack):
        try:
            figures = way(reader, cards) or {}
        except Refused:
            figures = {}
        if figures.get("kind") == "block" or (figures.get("kind") == "attack" and "type" in figures):
            return Mention(figures["kind"], name, definition=figures)
        reader.at = start
    return None


def _bracketed(reader: Reader, cards: Vocabulary[str]) -> Data | None:
    from referee.games.karacterz.text.figures import definition

    if not reader.skip("("):
        return None
    start = reader.at
    while not (reader.done or reader.sees(")")):
        reader.at += 1
    text = reader.typed(start)
    reader.skip(")")
    try:
        return definition(text)
    except Refused:
        # A type and a plus can only be an attack's. `(agility 10)` is a total.
        return definition(f"attack, {text}") if "+" in text else None


def _attack(reader: Reader, cards: Vocabulary[str]) -> Data | None:
    start = reader.at
    while reader.skip(*_INTRODUCING):
        pass
    # In `frost blade, agility attack +1`, the name is more likely another card's.
    attack = None if reader.typed(start) == "," else actions.read(reader, cards)
    return attack.definition if attack else None
