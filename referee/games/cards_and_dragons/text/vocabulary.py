"""The game's own words, and the names of the cards that are known."""

import re
from functools import lru_cache
from typing import Any

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.text.english import AGAINST, GRAMMAR, phrases, title
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon
from referee.core.text.reader import Reader, Vocabulary, synonyms
from referee.core.text.words import Data
from referee.games.cards_and_dragons.schema.cards import Card

Cards = Library[Card]

ROLLED = phrases("rolls, rolled, roll, rolling, roll of, natural, nat, throws, threw, showing")

CLASSES = synonyms(
    {
        "two-handed": "two handed, 2 handed, two hander, 2h",
        "dual-wielder": "dual wielder, duel wielder",
        "enchanter": "enchanter, enchantress",
    },
    slips=True,
)
KINDS = synonyms(
    {
        "spell": "spell",
        "armor": "armor",
        "treasure": "treasure, item, potion",
        "enchantment": "enchantment, enchant, flat, flat enchantment",
    },
    slips=True,
)
HANDS = synonyms(
    {1: "one handed, 1 handed, 1h, 1 hand, one hand", 2: "two handed, 2 handed, 2h, 2 hands, two hands"}
)
WEAPON_NOUNS = synonyms(
    {
        noun: noun
        for noun in (
            *("weapon", "die", "dice", "sword", "longsword", "greatsword", "axe", "dagger", "knife"),
            *("blade", "mace", "hammer", "club", "spear", "bow", "staff"),
        )
    }
)
ELEMENTS = synonyms({"fire": "fire", "ice": "ice"})
DANGERS = synonyms({"fire": "fire", "ice": "ice", "curse": "curse", "trap": "trap"})
HEALTH = synonyms({"health": "health, hp, life, hit points, strength, level"})
SPOILS = synonyms({"treasures": "treasure", "weapons": "weapon"}, slips=True)
PLAYERS = synonyms({"players": "players, people, of us, of them"})
STAND_IN = synonyms(
    {
        "stand-in": "stand-in, imaginary opponent, imaginary player, imaginary guy, imaginary friend, "
        "imaginary one, imaginary, dummy"
    }
)

_NICKNAMES = {
    "Critical": "critical, crit, critical strike, critical hit",
    "Double": "double, doubled, doubling, double damage, double dmg, dbl, dbl dmg, dd, "
    "dbl damage, 2x damage, x2 damage",
    "Enchantment of Happiness": "happiness",
    "Leather Tunic": "tunic, leather tunic",
    "Side Pack Pro": "side pack",
    "Chainmail": "chainmail",
    "Broadsword": "broadsword",
}
_SIDED = re.compile(r"(?i)\b(\w+)[- ]sided(?: die| dice)?\b|\bdic?e (?:of|with) (\w+) (?:sides|faces)\b")
_PLURAL_DICE = re.compile(r"(?i)(?<![^\W\d])(d\d+(?:[+-]\d+)?)['’]?s\b")
_IDIOMS = Lexicon(
    idioms={"x2|2x damage|dmg": "double damage", "gets|got W=a|an N $": "rolls W N", "has got": "has"}
)


def _die(sides: str) -> str:
    return f"d{Reader(sides).number() or sides}"


def respelled(text: str) -> str:
    """So that dice are read as dice, the s of `two d6s` is set apart, and `6-sided` is respelled."""
    text = _SIDED.sub(lambda found: _die(found[1] or found[2]), text)
    return _PLURAL_DICE.sub(r"\1 s", text)


def reader_of(text: str, option: str = "") -> Reader:
    return Reader(_IDIOMS.plainly(Reader(respelled(text), option)), option)


@lru_cache(maxsize=8)
def card_names(cards: Cards, drawn: bool) -> Vocabulary[str]:
    """The cards of the monster decks, or those that players hold. Most are unknown, so none is cut short."""
    vocabulary: Vocabulary[str] = Vocabulary()
    for entry in cards.entries():
        card = entry.card
        is_drawn = card.kind in ("monster", "curse", "trap") or card.health is not None
        if card.kind != "class" and is_drawn == drawn:
            for name in (entry.key, *card.aliases):
                vocabulary.add(name, entry.key)
            for nickname in _NICKNAMES[entry.key].split(", ") if entry.key in _NICKNAMES else ():
                vocabulary.add(nickname, entry.key, slips=True, label=entry.key)
    return vocabulary


def next_is(reader: Reader, kind: str, ahead: int = 0) -> bool:
    token = reader.peek(ahead)
    return token is not None and token.kind == kind


def count(reader: Reader) -> int | None:
    """A number with no sign."""
    token = reader.peek()
    return reader.number() if token and not token.signed else None


def amount(reader: Reader) -> int | None:
    """A number with a sign, as in `+2` or `plus 2`."""
    token, following = reader.peek(), reader.peek(1)
    if token and token.text == "plus" and following and following.kind == "number":
        reader.at += 1
        return reader.number()
    return reader.number() if token and token.signed else None


def counts_something(reader: Reader) -> bool:
    """Whether the number just read counts the words here."""
    return next_is(reader, "dice") or bool(reader.matches(PLAYERS)) or reader.sees("handed", "shivs")


def unknown_card(
    reader: Reader, example: Data, *known: Vocabulary[Any], ends: tuple[str, ...] = ()
) -> Missing | Refused:
    """For the words here: a refusal if they nearly spell something, and else the call for figures."""
    start = reader.at
    if reader.done:
        return reader.unknown("card")
    if not next_is(reader, "word"):
        return reader.refusal(f'"{reader.rest()[:80]}" is not understood here')
    name = reader.phrase(*ROLLED, *AGAINST, *GRAMMAR, *ends)
    if any(each.near(name) for each in known):
        reader.at = start
        return reader.unknown("word", *known)
    return Missing(
        ("cards", title(name)), f'"{name}" is no card or word that is known', "figures", example=example
    )
