"""Who the people of a question are. An unknown word may be a card, so it is a name only by its place."""

import re

from referee.core.text.errors import Refused
from referee.core.text.vocabulary import stem
from referee.games.karacterz.text.mentions import Item, Mention, Word, item_at, role_at
from referee.games.karacterz.text.roles import AIMS, BREAKS, NAMES, OBJECTS, OWNERS, PAST, SUBJECTS

PRONOUNS = ("he", "she", "they")
PARTS = ("attacker", "target")
UNNAMED = ("I", "you", "opponent", "someone", *PRONOUNS, *PARTS)

_RELATIVES = ("woman", "man", "companion")
_PRONOUN_OF = {"woman": "she", "woman's name": "she", "man": "he", "man's name": "he"}
_DEEDS = ("has", "plays", "uses", "activates", "discards", "attacks", "takes", "hit by", "who", "says")
_DESCRIBING = ("(", ":", "with", "in", "using", "deals", "into", "the")
_POSSESSIVE = re.compile("'s?$")
_LIKE_CARDS = ("sam", "ron", "kat", "wanda")
"""First names that are also short for a card."""


class People:
    """Gives each word for a person its case as its role, and who is meant as its `about`."""

    def __init__(self, items: list[Item]) -> None:
        self.pronouns: dict[str, str] = {}
        """`he` or `she`, for those whose name or relation tells."""
        self.names: dict[str, str] = {}
        """Each player's own name as it was typed."""
        _join_names(items)
        _find_names(items)
        for at in reversed(range(len(items))):
            if isinstance(word := items[at], Word):
                self._settle(word, items, at)
        _check_not_together(items)

    def _settle(self, word: Word, items: list[Item], at: int) -> None:
        role, following = word.role, item_at(items, at + 1)
        if role in (*SUBJECTS, *OWNERS, *OBJECTS):
            word.about = _person_of(word)
            if role in OWNERS and isinstance(following, Word) and following.role in _CASES:
                if following.about == "someone":  # `my fighter`
                    following.about = word.about
                del items[at]
            elif role in OWNERS and following.role in _AFTER_OBJECT:
                word.role = OBJECTS[role == "their"]
        elif role in (*NAMES, *_RELATIVES, *PARTS, "opponent", "someone"):
            is_own = role in (*NAMES, *_RELATIVES)
            word.about, word.error = _POSSESSIVE.sub("", word.text) if is_own else role, None
            if role in NAMES:
                self.names[word.about] = word.typed[: len(word.about)]
            if role in _PRONOUN_OF:
                self.pronouns[word.about] = _PRONOUN_OF[role]
            _set_case(word, items, at)


_CASES = ("person", "their")
_AFTER_OBJECT = (*BREAKS, *AIMS, "with", "using", "for", "in", "is", "has", *PAST)


def _check_not_together(items: list[Item]) -> None:
    """`at Bo and Cy` are two targets, and `Ann and Cy attack him` two attackers."""
    bare, depth = [], 0
    for item in items:
        depth += item.role == "("
        bare += [] if depth else [item]
        depth -= depth > 0 and item.role == ")"
    for at in range(1, len(bare) - 1):
        first, second, following = bare[at - 1], bare[at + 1], role_at(bare, at + 2)
        if bare[at].role == "and" and {first.role, second.role} <= {"person", "I", "me"}:
            is_aimed = role_at(bare, at - 2) in (*AIMS, "attacks") and following in BREAKS
            is_attacking = following == "attacks" and role_at(bare, at + 3) not in BREAKS
            if (is_aimed or is_attacking) and role_at(bare, at - 2) != "and":
                pair = f"{first.typed} and {second.typed}"
                raise Refused(
                    f'calc takes one attacker and one target, and not "{pair}". `referee play` takes more'
                )


def _person_of(pronoun: Word) -> str:
    text = pronoun.text
    if pronoun.role in ("I", "my", "me"):
        return "you" if text.startswith(("y", "u")) and text != "us" else "I"
    if text.startswith(("she", "her")):
        return "she"
    return "he" if text.startswith("h") else "they"


def _set_case(word: Word, items: list[Item], at: int) -> None:
    """A noun is a "person", whether subject or object, unless it is possessive. `Ann's got` is not."""
    following = item_at(items, at + 1)
    word.role = "person"
    if _POSSESSIVE.search(word.text):
        is_verb = following.role not in ("mention", "bare", "it") or following.typed.lower().endswith("ing")
        if role_at(items, at - 1) == "is" and following.role in BREAKS:
            word.role = "them"  # `the katana is Ann's`
        elif is_verb and following.role not in ("hidden", "hand", "in_force", "person", "asks"):
            items.insert(at + 1, Word("is"))
        else:
            word.role = "their"
    is_name = isinstance(following, Word) and following.role in _CASES and following.about not in UNNAMED
    if is_name and following.typed.istitle() and not word.typed.istitle() and word.about not in PARTS:
        del items[at]  # `my friend Tom`


def _join_names(items: list[Item]) -> None:
    """`Mary Jane`, `player 1`, and `P1` where it is no total."""
    is_pair = {"p1", "p2"} <= {item.typed.lower() for item in items}
    for at in reversed(range(len(items))):
        item, following = items[at], item_at(items, at + 1)
        is_numbered = item.typed.lower() == "player" and following.typed.lower() in ("1", "2", "one", "two")
        is_lettered = item.typed.lower() == "player" and following.typed in ("A", "B")
        are_names = item.role in (*NAMES, "unknown") and following.role in NAMES
        if is_numbered or is_lettered or (are_names and f"{item.typed} {following.typed}".istitle()):
            if item.role != "unknown" and not _POSSESSIVE.search(item.typed):
                items[at : at + 2] = [Word("name", f"{item.typed} {following.typed}")]
        elif (
            item.typed.lower() == "one"
            and role_at(items, at - 1) in AIMS
            and following.role in ("in", "with", "who")
        ):
            items[at] = Word("someone", item.typed)
        elif item.typed.lower() in ("p1", "p2") and (is_pair or following.role in (":", *_DEEDS)):
            items[at] = Word("name", item.typed)


def _find_names(items: list[Item]) -> None:
    """Makes a name of each word that stands, somewhere in the line, where only a person could."""
    for at, item in enumerate(items):
        if _may_be_disguised(items, at):
            if len(_POSSESSIVE.sub("", item.typed)) > len("Kit") or role_at(items, at - 1) == "against":
                raise Refused(
                    f'"{item.typed}" could be a player or a card. Write the card in full, or "they"'
                )
            items[at] = Word("name", item.typed)
    doubtful = {
        at: _POSSESSIVE.sub("", item.text)
        for at, item in enumerate(items)
        if isinstance(item, Word) and (item.role == "unknown" or item.text in _LIKE_CARDS)
    }
    known = {
        each.typed.casefold() for at, each in enumerate(items) if each.role in NAMES and at not in doubtful
    }
    sure = {name for at, name in doubtful.items() if _acts(items, at)}
    likely = {name for at, name in doubtful.items() if _is_placed_like_a_person(items, at)}
    names = sure | (likely if len(known | sure | likely) == 2 else set())
    for at, name in doubtful.items():
        word = items[at]
        assert isinstance(word, Word)
        if name in names:
            word.role = "name" if word.role == "unknown" else word.role
        elif word.role != "unknown" and not (word.typed.istitle() and role_at(items, at - 1) not in BREAKS):
            word.role = "unclear"


def _may_be_disguised(items: list[Item], at: int) -> bool:
    """`Kit` is also short for a card."""
    item = items[at]
    name = _POSSESSIVE.sub("", item.typed.replace("\u2019", "'"))
    if not (isinstance(item, Mention) and item.kind == "equipment" and name.istitle() and name.isalpha()):
        return False
    if stem(name.casefold()) in map(stem, item.name.casefold().replace("-", " ").split()):
        return False
    aims = AIMS if len(name) <= len("Kit") else ("at", "to")
    return _acts(items, at) or role_at(items, at - 1) in aims


def _has_verb(items: list[Item], at: int, endings: tuple[str, ...]) -> bool:
    following = item_at(items, at + 1)
    is_verb = following.role in _DEEDS or (isinstance(following, Mention) and following.is_action)
    text = following.typed.lower()
    is_name = isinstance(following, Mention) and following.card and text == following.name.lower()
    words = text.split()[: None if isinstance(following, Mention) and not following.card else 1]
    return is_verb and not is_name and any(word.endswith(endings) for word in words)


def _acts(items: list[Item], at: int) -> bool:
    """`Zed has`, `Zed's`, `Zed fireballs`, but not `the amulet has` or `rage has +2 atk`."""
    previous, following = role_at(items, at - 1), role_at(items, at + 1)
    if previous == "mention" and items[at].typed.islower():
        return False
    if previous in ("the", "unknown", "has", "with", "in", "plays", "uses", "using", *OWNERS):
        return False
    after = item_at(items, at + 2)
    if following in ("has", "takes") and (after.typed.startswith(("+", "-")) or after.role == "number"):
        return False
    if following == "is":
        return after.role in ("in", "the", "at", "using", "plays", "attacks", "hit by")
    is_known = items[at].role in NAMES and items[at].typed.istitle()
    if following == ":" and isinstance(after, Mention) and (at > 0 or is_known):
        return after.kind == "equipment" or (after.kind == "total" and "+" not in after.typed)
    is_possessive = _POSSESSIVE.search(items[at].typed.replace("\u2019", "'"))
    return bool(is_possessive) or following in _DEEDS or _has_verb(items, at, ("s", "ed"))


def _is_placed_like_a_person(items: list[Item], at: int) -> bool:
    """Enough where another is named too: `Zed (katana) vs Quill (padded)`."""
    previous, following = role_at(items, at - 1), role_at(items, at + 1)
    if at == 0 and following == ":":
        return True
    if previous in ("attacks", "hit by", "from") or (at > 0 and _has_verb(items, at - 2, ("s",))):
        return following != "unknown"
    if previous in AIMS and items[at - 1].typed.lower() == "at":
        return following != "unknown" and items[at].typed.istitle()
    return previous in (*AIMS, ".", ";") and following in _DESCRIBING
