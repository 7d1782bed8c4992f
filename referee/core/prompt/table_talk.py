"""A line as it is said at a table, put more plainly. Only a line that is not understood as typed needs it."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from referee.core.text import everyday
from referee.core.text.english import phrases
from referee.core.text.errors import Refused
from referee.core.text.tokens import LONGEST_LINE, tokens
from referee.core.text.vocabulary import Fit, Vocabulary, names

T = TypeVar("T")

Idioms = Mapping[str, str]
"""Patterns, each with what replaces it. NAME stands for any player's name."""

NOISES = "|".join(phrases(everyday.OPENINGS, everyday.LEADS))
"""What may open a line, and mean nothing."""

_IDLE = (
    "|".join(phrases(everyday.IN_A_MOVE))
    + "|(?:wants?|decides?|chooses|tries|try|attempts?|manages?|has|is going|is about) to(?= [a-z])"
)
_IDIOMS: Idioms = {
    rf"^(?:(?:{NOISES})\b[\s,.!:]*)+(?=\w)": "",
    rf"(?<![\w'-])(?-i:{_IDLE})(?![\w'-])": "",
    r"[!…]+|\.{2,}": ".",
    r"\bhave\b": "has",
    r"\b(?:while|whereas|but)\b": ",",
    # What the referee knows for itself may be said as the reason for a move.
    r"\b(NAME) (?:has no|is out of|has run out of|is exhausted)\b[a-z ]*?(?:, so|,| so|"
    r" and) +(?:s?he|they)\b": r"\1",
    r"\bNAME (?:has no|is out of|has run out of|is exhausted)\b[a-z ]*?(?:, so|,| so)(?= )": "",
    r"^ *(?:it is|it's|its|is|start of|over to|back to) +(?=turn\b|(?:the turn of +)?NAME)": "",
    r"\b(?:the )?turn (?:of|for|goes to|passes to) +(NAME)\b": r"\1's turn",
    r"^(NAME)(?: is|'s)? (?:up|next|to play|to move|go)\b(?= *(?:[,.:;]|$))": r"\1's turn",
    r"\b(?:with +)?(?:an? |the )?(?:dice|die)(?: roll)?(?: is| shows| of|:)? +(?:an? )?(?=\d)": "rolls ",
    r"\b(?:at |on |against )?(?:him|them)\b|\b(?:at |on |against )?her(?= *(?:[,;.]|$|and\b|"
    r"with\b|for\b))": "",
    r"^(?:give|add to|deal) +(NAME):? (.*?)(?:more |extra )?damage\b": r"\1 takes \2damage",
    r"^(?:give|add|deal|put)? *(\+?\d+) (?:more |extra )?(?:damage|dmg) (?:to|on|for) +([^,;(]+?)(?=$|"
    r"[,;(]| from | because )": (r"\2 takes \1 damage"),
    r"^give +(NAME):? ": r"\1 gets ",
    r"\b(?:passes|hands|gives)(?: the| her| his| their)?(?: turn)?(?: over| back)? to NAME\b": "passes turn",
    r"\b(?:is|are) (?:done|finished)\b": "passes turn",
    r"(?<=\d) (?:more|extra|additional)\b": "",
}
_EVERYDAY = phrases(everyday.AROUND_A_CARD)
_MOST_PASSED_OVER = 8
_TIDYING: Idioms = {r" +": " ", r" (?=[,;.])": "", r"([,;.])(?: ?[,.])+": r"\1", r"^[ ,;.]+|[ ,;.]+$": ""}


def plainer(line: str, players: Iterable[str], idioms: Idioms) -> str:
    """Without the words that change nothing, and with each idiom in the words that the readers know."""
    if len(line) > LONGEST_LINE:
        return line
    line = line.replace("’", "'")
    for table in (_IDIOMS, _TIDYING, idioms, _TIDYING):
        for pattern, plain in table.items():
            line = with_names(pattern, players).sub(plain, line)
    return line


def passing_over(read: Callable[[str], T], line: str) -> T:
    """Read a line without each everyday word at which the reader stops, having no use for it."""
    for _ in range(_MOST_PASSED_OVER):
        try:
            return read(line)
        except Refused as error:
            start = line.rfind(error.unread) if error.unread else -1
            word = re.match(r"[a-zA-Z']+\b(?!-)", line[start:]) if start >= 0 else None
            if not word or word[0].lower().replace("'", "") not in _EVERYDAY:
                raise
            line = line[:start] + line[start + word.end() :].lstrip()
    return read(line)


def without_slips(line: str, known: Iterable[str]) -> str:
    """With each word that is one slip from a single known name, as that name: `pryia` for Priya."""
    vocabulary, words = _forgiving(tuple(known)), tokens(line)
    for place in reversed(range(len(words))):
        found = [each for each in vocabulary.matches(words, place) if each.length == 1]
        word = words[place]
        if len(found) == 1 and found[0].fit == Fit.SLIPPED and word.text[0] == found[0].name.words[0][0]:
            line = line[: word.start] + found[0].name.meaning + line[word.end :]
    return line


@lru_cache(maxsize=4)
def _forgiving(known: tuple[str, ...]) -> Vocabulary[str]:
    return names(known, slips=True)


def with_names(pattern: str, players: Iterable[str]) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(players, key=len, reverse=True))) or "(?!)"
    return re.compile(pattern.replace("NAME", f"(?:{either})"), re.IGNORECASE)
