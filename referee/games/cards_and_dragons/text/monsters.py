"""Words for a card from a monster deck."""

from typing import Any

from referee.core.text.english import AGAINST, ARTICLES, check_name, phrases, put
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.cards_and_dragons.text import vocabulary
from referee.games.cards_and_dragons.text.vocabulary import ELEMENTS, Cards

FIGURES = synonyms(
    {
        ("kind", "monster"): "monster, mob, enemy, creature",
        ("boss", True): "boss",
        ("kind", "curse"): "curse, cursed",
        ("kind", "trap"): "trap, trapped",
        ("deck", "easy"): "easy",
        ("deck", "medium"): "medium",
        ("deck", "hard"): "hard",
        ("deck", "epic"): "epic",
    },
    slips=True,
)
_NO_NAMES = phrases("and, then, rank, unarmed, no, plus")
_WEAPON_DECKS = ("cheap", "quality", "rare")


def sees_monster(reader: Reader, cards: Cards) -> bool:
    """Whether the words here can only be a monster, even with no word such as `against` before them."""
    start = reader.at
    numbered = vocabulary.count(reader) is not None
    if not numbered and reader.matches(vocabulary.card_names(cards, drawn=False)):
        return False
    reader.take(ELEMENTS)
    found = reader.matches(FIGURES, vocabulary.HEALTH, vocabulary.card_names(cards, drawn=True))
    reader.at += found[0].length if found else 0
    is_power = reader.sees("protection", "ward")
    reader.at = start
    return bool(found) and not is_power


def take_monster(reader: Reader, cards: Cards, ends: tuple[str, ...] = ()) -> Any:
    """A board's entry for it, or None. `ends` are words that cannot be part of its name."""
    start = reader.at
    known = vocabulary.card_names(cards, drawn=True)
    if reader.matches(known, FIGURES, ELEMENTS) == reader.matches(known) and (key := reader.take(known)):
        return key
    card: Data = {}
    end = reader.at
    while True:
        if card:
            reader.skip(",", "and", "with", "of", ":", "(", "at", "that has", "has", "is", "=")
            if "health" not in card:
                reader.skip("a", "an", "needs", "needs a", "shows", "showing", "says", "was", "was a", "on")
            reader.skip("pays", "paying", "worth", "for", "gives", "drops")
        if reader.sees(*ends):
            break
        if not (take_figure(reader, card, joined=reader.at > end) or _take_name(reader, card, cards, ends)):
            break
        reader.skip(")")
        end = reader.at
    reader.at = end
    if card.keys() <= {"name"}:
        reader.at = start
        return None
    if card.get("kind") == "monster" and len(card) > 1:
        del card["kind"]
    return card


def take_figure(reader: Reader, card: Data, joined: bool = False) -> bool:
    """`joined` says that a comma or the like came between, after which a new card may start."""
    start = reader.at
    if found := reader.take(FIGURES):
        if joined and card.get("kind") in ("curse", "trap"):
            reader.at = start
            return False
        is_another = "health" in card and _sees_health(reader)  # `monster 12 and epic 11`
        if joined and (is_another or (found[0] == "deck" and "deck" in card)):
            reader.at = start
            return False
        put(reader, card, *found)
    elif element := reader.take(ELEMENTS):
        if reader.sees("armor", "armour", "killing", "kill", "killer", "protection", "spell"):
            reader.at = start
            return False
        reader.skip("type", "based")
        put(reader, card, "element", element)
    elif not (_take_spoils(reader, card) or _take_health(reader, card)):
        return False
    return True


def _sees_health(reader: Reader) -> bool:
    start = reader.at
    found = _take_health(reader, {})
    reader.at = start
    return found


def _take_spoils(reader: Reader, card: Data) -> bool:
    start = reader.at
    number = 1 if reader.skip("a") else 0 if reader.skip("no") else vocabulary.count(reader)
    deck = reader.skip(*_WEAPON_DECKS)
    what = reader.take(vocabulary.SPOILS) if number is not None else None
    if what is None or (deck and what != "weapons") or vocabulary.next_is(reader, "dice"):
        reader.at = start
        return False
    put(reader, card, what, number)
    if deck:
        put(reader, card, "weapon_deck", deck)
    return True


def _take_health(reader: Reader, card: Data) -> bool:
    start = reader.at
    if reader.take(vocabulary.HEALTH) is not None:
        reader.skip(":", "=", "of", "is")
    number = None if "health" in card or card.get("kind") in ("curse", "trap") else vocabulary.count(reader)
    if number is None or vocabulary.counts_something(reader):
        reader.at = start
        return False
    reader.take(vocabulary.HEALTH)
    reader.skip("or more", "or higher", "or better", "damage", "per player")
    card["health"] = number
    return True


def _take_name(reader: Reader, card: Data, cards: Cards, ends: tuple[str, ...]) -> bool:
    """Words that are not known, and come before the monster's number (`ice dragon 12`) or after `12 hp`."""
    token = reader.peek()
    known = (
        vocabulary.card_names(cards, drawn=False),
        vocabulary.CLASSES,
        vocabulary.WEAPON_NOUNS,
        vocabulary.STAND_IN,
        vocabulary.KINDS,
    )
    is_past_number = "health" in card and ("name" in card or not _follows_health(reader))
    if is_past_number or token is None or token.kind != "word" or reader.matches(*known):
        return False
    if reader.sees(*vocabulary.ROLLED, *AGAINST, *ARTICLES, *_NO_NAMES, *ends):
        return False
    if FIGURES.near(token.text) or ELEMENTS.near(token.text):
        raise reader.unknown("word", FIGURES, ELEMENTS)
    reader.at += 1
    if not reader.typed(reader.at - 1).istitle() or not vocabulary.next_is(reader, "word"):
        check_name(reader, reader.at - 1, 'Give the number to meet, as in "monster 9"')
    card["name"] = f"{card.get('name', '')} {reader.typed(reader.at - 1).title()}".strip()
    return True


def _follows_health(reader: Reader) -> bool:
    """Whether a name may come after the number: `12 hp dragon`, `a 12 dragon`."""
    before, article = reader.peek(-1), reader.peek(-2)
    if before and article and before.kind == "number":
        return article.text in ("a", "an")
    return before is not None and before.text in ("hp", "health")
