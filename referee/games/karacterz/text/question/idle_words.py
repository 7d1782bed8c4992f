"""Everyday words taken out of a question, once they have shown where its clauses and questions start."""

from collections.abc import Iterator

from referee.core.text.english import words
from referee.core.text.roles import MODALS
from referee.games.karacterz.text.mentions import Item, Word, item_at, role_at
from referee.games.karacterz.text.roles import (
    AIMS,
    BREAKS,
    IDLE,
    NAMES,
    OBJECTS,
    OWNERS,
    SUBJECTS,
    VERBS,
)

PEOPLE = (*SUBJECTS, *OBJECTS, *OWNERS, "person")
_HELPERS = ("do", "does", "did", "is", "are", "was", "am")
_UNITS = words(
    "point pt card item level lvl score number value amount figure sum action move time reduction",
    "mitigation gear equipment thing stack spell round",
)
"""Idle nouns that may all the same go with a figure of the game."""
_ADDRESSES = ("bro", "bruh", "bruv", "fam")
_LONG = 3
"""With so many words that are known, a clause is more than a card's name or a state."""


def without_idle_words(items: list[Item]) -> list[Item]:
    """They first show where a question starts, and which unknown words stand amid talk."""
    for clause in split_clauses(items):
        known = sum(len(item.typed.split()) for item in clause if item.role not in ("unknown", *BREAKS))
        first = clause[clause[0].role in BREAKS and len(clause) > 1]
        for word in clause:
            if isinstance(word, Word):
                word.is_amid_talk = known >= _LONG and (word.typed.islower() or word is first)
    for at, item in enumerate(items):
        if item.role == "number" and _counts_something_else(items, at):
            items[at] = Word("", item.typed)
        elif item.typed.lower() in _ADDRESSES and _is_spoken_of(items, at):
            items[at] = Word("companion", item.typed)
    facts = [item for at, item in enumerate(items) if item.role not in IDLE or _matters(items, at)]
    kept: list[Item] = []
    for at, item in enumerate(facts):
        if _opens_a_question(facts, at):
            kept.append(Word("asks", item.typed))
        elif item.role not in IDLE or item.typed.lower() not in MODALS:
            kept.append(item)
    return kept


def _is_spoken_of(items: list[Item], at: int) -> bool:
    """`bro has padded`, but not `bro is this right`."""
    following = item_at(items, at + 1)
    is_verb = following.role in VERBS and (following.role != "is" or role_at(items, at + 2) in (*VERBS, "in"))
    return is_verb or role_at(items, at - 1) in (*AIMS, *OWNERS)


def _counts_something_else(items: list[Item], at: int) -> bool:
    """`table 4`, `my 8 year old`, `5 points behind`."""
    following, previous = item_at(items, at + 1), items[at - 1]
    noun = following.typed.lower().removesuffix("s").removeprefix("damage ")
    is_counted = following.role == "noun" and noun not in _UNITS
    is_counted = is_counted or noun.startswith(("year", "points ")) or noun in ("player", "yo", "people")
    is_numbered = (
        at > 0 and previous.role == "noun" and previous.typed.lower().removesuffix("s") not in _UNITS
    )
    return items[at].typed[0] not in "+-" and (is_counted or is_numbered)


def _matters(items: list[Item], at: int) -> bool:
    """`can I`, and `discard a card`."""
    text = items[at].typed.lower()
    is_object = [item.role for item in items[max(at - 2, 0) : at]] == ["discards", "the"]
    return text in MODALS or (text == "card" and is_object)


def _opens_a_question(facts: list[Item], at: int) -> bool:
    """`can I`, `does padded`, `who takes`."""
    text, previous, following = facts[at].typed.lower(), role_at(facts, at - 1), role_at(facts, at + 1)
    if facts[at].role == "who":
        return previous == "." or (previous in BREAKS and following in ("takes", "deals", "gets", "."))
    if text not in (*MODALS, *_HELPERS) or facts[at].role in NAMES or previous in (*SUBJECTS, "who", "it"):
        return False
    if following in SUBJECTS or (following == "it" and (previous in BREAKS or text in MODALS)):
        return True
    is_thing = following in ("mention", "bare", "the", "person", *OWNERS)
    return previous in (".", "asks") or (is_thing and previous in (",", "so") and text not in ("does", "did"))


def split_clauses(items: list[Item]) -> Iterator[list[Item]]:
    """Each starts with its mark or conjunction. Where none was typed, a second subject starts one."""
    clause: list[Item] = []
    for item in items:
        is_new = item.role in SUBJECTS and any(each.role in ("mention", *PEOPLE) for each in clause)
        if clause and (item.role in BREAKS or is_new):
            yield clause
            clause = []
        clause.append(item)
    if clause:
        yield clause
