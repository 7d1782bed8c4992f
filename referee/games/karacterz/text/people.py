"""The players' own names in `calc`, which then read as "I" and "they" do.

An unknown word may as well be an unknown card, so it is a name only where no card could stand.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.core.files.library import Library
from referee.core.names import listed
from referee.core.text.reader import Reader
from referee.core.text.vocabulary import Fit, stem
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.text.vocabulary import BONUSES, GRAMMAR, MARKS, ROLES, card_names

_DEEDS = (
    *("has", "got", "had", "wears", "wields", "is wearing", "is wielding", "is in", "is a", "is on"),
    *("plays", "played", "casts", "throws", "swings", "uses", "activates", "makes", "goes", "attacks"),
    *(
        "is attacking",
        "hits me",
        "takes",
        "take",
        "gets hit",
        "is hit",
        "was hit",
        "blocks with",
        "responds",
        "who",
        "whos",
    ),
    *(", who", "is using", "is playing"),
    *(f"{form} {verb}" for form in ("full", "half") for verb in ("attacks", "blocks", "boosts")),
)
_DESCRIBING = ("(", ":", "with", "w/", "in", "wearing", "wielding", "using", "hits", "does", "the", "->")
_AIMING = ("at", "attacks", "hit", "to")
_FACING = ("against", "into", "from", "through")
_FIRST, _SECOND = ("I", "my", "me"), ("they", "their", "them")
_POSSESSIVE = re.compile("['\u2019]s?$", re.IGNORECASE)
_SHORT_NAME = 3


class _Person(NamedTuple):
    """Words that may be a name, or a pronoun."""

    places: range
    typed: str
    is_object: bool
    is_late: bool
    """Whether a card or a figure comes before it."""
    pronoun: str = ""
    is_sure: bool = False
    """Whether only a person could stand here: `Ann has`, `Ann's`, `hits Ann`."""
    is_likely: bool = False
    """Whether it is a person if another is named too: `Ann (katana) vs Bo (padded)`."""
    card: str = ""
    """The card that it is otherwise short for."""

    @property
    def name(self) -> str:
        return _POSSESSIVE.sub("", self.typed).casefold()


class People(NamedTuple):
    roles: dict[int, str]
    """Of each token that is a name, or a pronoun that stands for one."""
    names: dict[str, str]
    """Who "I" and "they" are."""


def people_of(reader: Reader, cards: Library[Card]) -> People:
    persons = list(_persons(reader, cards))
    reader.at = 0
    names = {each.name for each in persons if each.is_sure}
    if len(likely := names | {each.name for each in persons if each.is_likely}) > 1:
        names = likely
    for each in persons:
        if each.card and each.is_likely and each.name not in names and _is_doubtful(each, cards):
            raise reader.refusal(f'"{each.typed}" could be a player. Write "{each.card}", "I" or "they"')
    named = [each for each in persons if each.name in names]
    if not named:
        return People({}, {})
    first, has_speaker = named[0], any(each.pronoun in _FIRST for each in persons)
    if len(names) + has_speaker > 2:
        everyone = listed([*sorted(name.title() for name in names), *(["you"] if has_speaker else [])])
        raise reader.refusal(f"this names {everyone}, and calc takes two players. `referee play` takes more")
    if len(names) == 2 and first.is_late and not first.is_object:
        opening = reader.typed(0, first.places[0]).rstrip(",;:.")
        raise reader.refusal(f'say whose "{opening}" is, or start with {first.typed}')
    leads = not has_speaker and (len(names) == 2 or not (first.is_late or first.is_object))
    roles: dict[int, str] = {}
    called: dict[str, str] = {}
    for each in named:
        subject, owner, object_ = _FIRST if leads and each.name == first.name else _SECOND
        role = object_ if each.is_object else owner if _POSSESSIVE.search(each.typed) else subject
        roles |= dict.fromkeys(each.places, "") | {each.places[0]: role}
        called.setdefault(subject, _POSSESSIVE.sub("", each.typed))
    if leads:
        roles |= {each.places[0]: _stands_for(reader, each, named) for each in persons if each.pronoun}
    return People(roles, called)


def _is_doubtful(person: _Person, cards: Library[Card]) -> bool:
    """`at pad` is armor, but `Ron with` and `sam has` could be players."""
    return person.typed.istitle() or cards[person.card].kind == "class"


def label_of_fighter(reader: Reader, cards: Library[Card]) -> People:
    """The name that opens `Ann: katana` or `Ann's katana`, which says nothing more."""
    first = next(_persons(reader, cards), None)
    is_label = first and first.places[0] == 0 and not first.pronoun and (first.is_sure or reader.sees(":"))
    reader.at = 0
    if not (first and is_label):
        return People({}, {})
    return People(dict.fromkeys(first.places, ""), {"I": _POSSESSIVE.sub("", first.typed)})


def _stands_for(reader: Reader, pronoun: _Person, named: list[_Person]) -> str:
    """`Ann hits him`, `Ann swings her katana at Bo` and `Ann hits Bo with her katana`."""
    at = pronoun.places[0]
    earlier = [each.name for each in named if each.places[0] < at]
    if earlier and pronoun.is_object and (pronoun.pronoun == "them" or len({*earlier}) == 1):
        return (_SECOND if earlier[-1] == named[0].name else _FIRST)[_SECOND.index(pronoun.pronoun)]
    is_own = pronoun.pronoun == "their" and reader.tokens[at - 1].kind == "word"
    if len({*earlier}) == 1 and (is_own or any(each.name != earlier[0] for each in named)):
        return _FIRST[_SECOND.index(pronoun.pronoun)]
    if pronoun.pronoun == "their" and reader.tokens[at - 1].text in ("with", "using"):
        return ""
    raise reader.refusal(f'"{pronoun.typed}" could be either player. Write the name')


def _persons(reader: Reader, cards: Library[Card]) -> Iterator[_Person]:
    known, before, is_late = card_names(cards), "", False
    while token := reader.peek():
        at, found = reader.at, reader.matches(known, *GRAMMAR)
        is_card = bool(found) and found[0] in reader.matches(known)
        role = found[0].name.meaning if found and found[0] in reader.matches(ROLES) else ""
        is_name = _take_name(reader, cards)
        if not is_name:
            reader.at += found[0].length if found else 1
        person = _Person(range(at, reader.at), reader.typed(at), before in (*_AIMING, *_FACING), is_late)
        if is_name:
            person = _judged(person, reader, cards, before, found[0].name.meaning if is_card else "")
            yield person
            if person.is_sure or person.is_likely or not is_card:
                before = ""
                continue
        elif role in (*_FIRST, *_SECOND):
            yield person._replace(pronoun=role)
        is_late = is_late or is_card or token.kind == "number"
        # `Ann fireballs Bo`. An `@` that opens the line is part of a name.
        is_verb = is_card and at > 0 and person.typed.endswith("s")
        before = "attacks" if is_verb else role or MARKS.get(token.text if at else "", "")


def _take_name(reader: Reader, cards: Library[Card]) -> bool:
    """Takes `player 1`, `Mary Jane`, or a word that is unknown or only near a card's, as Ron is."""
    start = reader.at
    if reader.skip("player", "p") and reader.skip("1", "2", "one", "two"):
        return True
    reader.at = start
    while _sees_other_word(reader, cards) and (
        reader.at == start or reader.typed(start, reader.at + 1).istitle()
    ):
        reader.at += 1
    return reader.at > start


def _sees_other_word(reader: Reader, cards: Library[Card]) -> bool:
    token, following = reader.peek(), reader.peek(1)
    found = reader.matches(card_names(cards), *GRAMMAR)
    if token is None or token.kind != "word" or any(match.length > 1 for match in found):
        return False
    if token.text in ("will", "wills"):
        is_subject = following is not None and following.text.endswith("s") and following.text != "his"
        return is_subject or token.text == "wills" or (reader.at > 0 and reader.text[token.start] == "W")
    return all(m.fit > Fit.RESPELLED and stem(token.text) not in map(stem, m.name.words) for m in found)


def _labels_cards(reader: Reader, cards: Library[Card]) -> bool:
    """`Bo: padded` is a player's, and `Rage: atk +2` could be a card's."""
    start = reader.at
    found = reader.matches(card_names(cards), *GRAMMAR) if reader.skip(": a", ":") else []
    is_card = bool(found) and found[0] in reader.matches(card_names(cards)) and not reader.matches(BONUSES)
    reader.at = start
    return is_card and cards[found[0].name.meaning].kind in ("weapon", "armor", "shield", "class")


def _judged(person: _Person, reader: Reader, cards: Library[Card], before: str, card: str) -> _Person:
    """How surely the words just taken are a name. `card` is the one that they start like."""
    known, previous = card_names(cards), reader.peek(-len(person.places) - 1)
    mark, is_title = previous.text if previous else ".", person.typed.istitle()
    acts = reader.sees(*_DEEDS) or bool(_POSSESSIVE.search(person.typed)) or mark == "@"
    is_described = reader.sees(*_DESCRIBING)
    verbs = [reader.typed(reader.at, reader.at + match.length) for match in reader.matches(known)]
    has_verb = any(verb.islower() and verb.endswith("s") for verb in verbs)
    is_aimed = before in _AIMING and not _sees_other_word(reader, cards)
    if re.fullmatch(r"p ?\d", person.name):  # Elsewhere, `P2` is a total.
        return person._replace(is_sure=acts or has_verb or reader.sees(":"))
    if card and len(person.places) == 1:
        is_short = len(person.name) <= _SHORT_NAME
        if not is_short and cards[card].kind == "class":  # `sorc casts fireball`
            return person
        is_slip = not card.casefold().startswith(person.name)
        is_sure = (acts and (is_title or is_slip)) or (is_short and is_title and (is_aimed or has_verb))
        is_likely = is_short and (acts or is_aimed or has_verb or (is_described and is_title))
        return person._replace(is_sure=is_sure, is_likely=is_likely, card=card)
    following = reader.peek(1)
    if mark in ("the", "a", "an") or (following and following.signed and not is_title):
        return person  # `the amulet has`, `rage has +2 atk`
    is_loose = mark in ("on", "to")  # These come before armor as often: `on leather`.
    is_aimed = is_aimed and not known.near(person.typed) and (is_title or not is_loose)
    opens = not person.is_late or mark in (".", ";")
    is_placed = (is_aimed and not is_loose) or (opens and has_verb)
    is_placed = is_placed or _labels_cards(reader, cards)
    is_sure = acts or person.name.startswith("player ") or (is_title and is_placed)
    is_likely = (
        is_aimed or (is_described and (opens or person.is_object)) or (has_verb and (opens or is_title))
    )
    return person._replace(is_sure=is_sure, is_likely=is_likely)
