"""Typed text as words, numbers, dice and marks, whatever keyboard it came from."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from referee.core import limits
from referee.core.text.errors import Refused

LONGEST_LINE = 4_000
"""Characters. Matching tries each word against every name, so a longer line is refused at once."""

Kind = Literal["word", "number", "times", "dice", "mark", "player"]

_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate(_NUMBER_WORDS)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_SPELLED = rf"(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_NUMBER_WORDS[1:10])}))?|{'|'.join(_NUMBER_WORDS)}"
_LETTER = r"[^\W\d_]"
_TIMES = rf"\ ?[x*](?!\ ?\d)(?:(?!{_LETTER})|(?<=\dx))"
_TOKEN = re.compile(
    rf"""
      (?P<dice>\d*d\d+(?:[+-]\d+(?![\dd]))?)(?!{_LETTER})
    | (?P<code>[a-z]{{1,4}}\d+-\d+)
    | (?P<times>(?P<before>\d+){_TIMES}|[x*]\ ?(?P<after>\d+))
    | (?P<ordinal>\d+(?:st|nd|rd|th)\b)
    | (?P<number>
        (?:(?P<sign>\+(?!\s*\d+{_TIMES})|-(?!(?<={_LETTER}-){_LETTER}))\s*|minus\s+)?
        (?:(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+(?!\d|d\d))(?:\.(?P<decimals>\d+))?(?P<thousands>ks?\b)?
          |(?P<spelled>{_SPELLED})(?![\w'])(?P<thousand>\ thousand\b)?))
    | (?P<word>{_LETTER}+(?:'{_LETTER}*)*)
    | (?P<hyphen>(?<=\w)-(?={_LETTER})|[_'"])
    | (?P<mark>[-=]>|\S)
    """,
    re.VERBOSE,
)
_QUOTES = dict.fromkeys("`\u00b4\u02bc\u2018\u2019\u201b\u2032", "'") | dict.fromkeys("“”„«»", '"')
_PLAIN = _QUOTES | {"\u2212": "-", "\u00d7": "*", "→": ">"}


class Token(NamedTuple):
    kind: Kind
    """"times" is `3x` or `x3`. A card's number, such as `FS01-08`, is a word. `M11` is two tokens.

    Only the prompt, which knows who is seated, marks a "player".
    """
    text: str
    """In lower case, with no accent, apostrophe or space."""
    start: int
    end: int
    """Where it stands in what was typed."""
    value: int = 0
    """Of a number, with its sign, or of "times"."""
    flaw: str = ""
    """Why digits are no number. They are then a word, which a name may hold."""

    @property
    def signed(self) -> bool:
        return self.kind == "number" and self.text[0] in "+-"


def tokens(typed: str) -> list[Token]:
    """Every character counts but spaces, quotation marks and the hyphens within a name."""
    if len(typed) > LONGEST_LINE:
        raise Refused(f"the line is too long: the limit is {LONGEST_LINE:,} characters")
    letters = [_plain(character) for character in typed]
    places = [place for place, each in enumerate(letters) for _ in each] + [len(typed)]
    found = []
    for match in _TOKEN.finditer("".join(letters)):
        start = places[match.start()]
        end = max(places[match.end()], start + 1)
        text = match[0].replace("'", "").replace(" ", "")
        if match["number"] or match["times"]:
            found.append(_numeric(match, text, start, end))
        elif match["dice"]:
            found.append(Token("dice", text, start, end))
        elif match["mark"]:
            found.append(Token("mark", text, start, end))
        elif not match["hyphen"]:
            found.append(Token("word", text, start, end))
    return found


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character.isascii():
        return character.lower()
    category = unicodedata.category(character)
    if category == "Pd":
        return "-"
    if category == "Cf":
        return ""
    # Only Latin-style accents go: in other scripts a combining mark makes another letter.
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", character))
    return unicodedata.normalize("NFC", bare).casefold()


def _numeric(match: re.Match[str], text: str, start: int, end: int) -> Token:
    text = text.replace("minus", "-").replace(",", "").replace("*", "x")
    if match["spelled"]:
        digits = str(sum(_VALUES[word] for word in re.split("[- ]", match["spelled"])))
    else:
        digits = (match["digits"] or match["before"] or match["after"]).replace(",", "")
    places = 3 if match["thousands"] or match["thousand"] else 0
    if match["decimals"] and (not places or len(match["decimals"]) > places):
        return Token("word", text, start, end, flaw="is not a whole number")
    digits += (match["decimals"] or "").ljust(places, "0")
    if len(digits) > len(str(limits.NUMBER)) or int(digits) > limits.NUMBER:
        return Token("word", text, start, end, flaw=f"is too large: the limit is {limits.NUMBER:,}")
    value = -int(digits) if text[0] == "-" else int(digits)
    return Token("times" if match["times"] else "number", text, start, end, value)
