"""Words for a card from a monster deck, and for the faces that are rolled."""

from typing import Any

from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.cards_and_dragons.text import terms
from referee.games.cards_and_dragons.text.terms import ELEMENTS, Cards, put

FIGURES = synonyms(
    {
        ("kind", "monster"): "monster, mob, enemy, creature",
        ("boss", True): "boss",
        ("kind", "curse"): "curse",
        ("kind", "trap"): "trap",
        ("deck", "easy"): "easy",
        ("deck", "medium"): "medium",
        ("deck", "hard"): "hard",
        ("deck", "epic"): "epic",
    },
    slips=True,
)
_HEALTH = synonyms({"health": "health, hp, life, hit points, strength"})
_SPOILS = synonyms({"treasures": "treasure", "weapons": "weapon"}, slips=True)
_COUNTED = synonyms({"players": "players, people, of us, of them"})
_WEAPON_DECKS = ("cheap", "quality", "rare")


def sees_monster(reader: Reader, cards: Cards) -> bool:
    """Whether the words here can only be a monster, even with no word such as `against` before them."""
    start = reader.at
    numbered = terms.count(reader) is not None
    if not numbered and reader.matches(terms.card_names(cards, drawn=False)):
        return False
    reader.take(ELEMENTS)
    found = reader.matches(FIGURES, _HEALTH, terms.card_names(cards, drawn=True))
    reader.at += found[0].length if found else 0
    is_power = reader.sees("protection", "ward")
    reader.at = start
    return bool(found) and not is_power


def take_monster(reader: Reader, cards: Cards, ends: tuple[str, ...] = ()) -> Any:
    """A board's entry for it, or None. `ends` are words that cannot be part of its name."""
    start = reader.at
    known = terms.card_names(cards, drawn=True)
    if reader.matches(known, FIGURES, ELEMENTS) == reader.matches(known) and (key := reader.take(known)):
        return key
    card: Data = {}
    end = reader.at
    while True:
        if card:
            reader.skip(",", "and", "with", "of", ":", "(", "at", "that has")
            reader.skip("pays", "paying", "worth", "for", "gives", "drops")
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
        if joined and found[0] == "deck" and "deck" in card:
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


def _take_spoils(reader: Reader, card: Data) -> bool:
    start = reader.at
    number = 1 if reader.skip("a") else 0 if reader.skip("no") else terms.count(reader)
    deck = reader.skip(*_WEAPON_DECKS)
    what = reader.take(_SPOILS) if number is not None else None
    if what is None or (deck and what != "weapons") or terms.next_is(reader, "dice"):
        reader.at = start
        return False
    put(reader, card, what, number)
    if deck:
        put(reader, card, "weapon_deck", deck)
    return True


def _take_health(reader: Reader, card: Data) -> bool:
    start = reader.at
    if reader.take(_HEALTH):
        reader.skip(":", "=", "of", "is")
    number = None if "health" in card or card.get("kind") in ("curse", "trap") else terms.count(reader)
    if number is None or counts_something(reader):
        reader.at = start
        return False
    reader.take(_HEALTH)
    reader.skip("or more", "or higher", "or better", "damage", "per player")
    card["health"] = number
    return True


def counts_something(reader: Reader) -> bool:
    """Whether the number just read counts the words here."""
    return terms.next_is(reader, "dice") or bool(reader.matches(_COUNTED)) or reader.sees("handed", "shivs")


def _take_name(reader: Reader, card: Data, cards: Cards, ends: tuple[str, ...]) -> bool:
    """Words that are not known, and come before the monster's number: `ice dragon 12`."""
    token = reader.peek()
    known = (
        terms.card_names(cards, drawn=False),
        terms.CLASSES,
        terms.WEAPON_NOUNS,
        terms.STAND_IN,
        terms.KINDS,
    )
    if "health" in card or token is None or token.kind != "word" or reader.matches(*known):
        return False
    if reader.sees(*terms.ROLLED, *terms.AGAINST, *terms.ARTICLES, "and", "then", "rank", "unarmed", *ends):
        return False
    if FIGURES.near(token.text) or ELEMENTS.near(token.text):
        raise reader.unknown("word", FIGURES, ELEMENTS)
    reader.at += 1
    card["name"] = f"{card.get('name', '')} {reader.typed(reader.at - 1).title()}".strip()
    return True


def take_player_count(reader: Reader) -> int | None:
    start = reader.at
    number = terms.count(reader)
    if number is not None and reader.take(_COUNTED):
        reader.skip("game")
        return number
    reader.at = start
    return None


def take_faces(reader: Reader) -> list[int]:
    """`6`, `6 2`, `a 6 and a 2`. A number that belongs to the words after it is left."""
    faces: list[int] = []
    while True:
        end = reader.at
        if faces:
            reader.skip(",", "and", "&", "/")
        reader.skip("a", "an", ":")
        reader.skip("natural", "nat")
        face = terms.count(reader)
        if face is None or (faces and (counts_something(reader) or reader.matches(_HEALTH, _SPOILS))):
            reader.at = end
            return faces
        faces.append(face)


def take_roll(reader: Reader) -> list[int]:
    """The faces after a word such as `rolls`."""
    start = reader.at
    faces = take_faces(reader) if reader.skip(*terms.ROLLED) else []
    if not faces:
        reader.at = start
    return faces


def take_bouts(reader: Reader) -> list[tuple[list[int], list[int]]]:
    """`4 vs 3, 5 vs 2`, or `4-3, 5-2`. The first and last numbers show how many dice each side has."""
    start = reader.at
    runs = [take_faces(reader)]
    while runs[-1]:
        token, end = reader.peek(), reader.at
        if token and token.signed and token.value < 0:
            reader.at += 1
            reader.skip(",")
            runs.append([-token.value, *take_faces(reader)])
        elif reader.skip(*terms.AGAINST, "to") and (faces := take_faces(reader)):
            runs.append(faces)
        elif len(runs) > 1 and reader.skip("then", ", then", ";") and (faces := take_faces(reader)):
            runs[-1] += faces
        else:
            reader.at = end
            break
    if len(runs) < 2:
        reader.at = start
        return []
    ours, theirs = len(runs[0]), len(runs[-1])
    if any(len(run) != ours + theirs for run in runs[1:-1]):
        raise reader.refusal('give both sides\' faces in each bout, as in "4 vs 3, 5 vs 2"')
    faces = [face for run in runs for face in run]
    return [(bout[:ours], bout[ours:]) for bout in in_groups(faces, ours + theirs)]


def in_groups(faces: list[int], size: int) -> list[list[int]]:
    size = size or len(faces) or 1
    return [faces[at : at + size] for at in range(0, len(faces), size)]
