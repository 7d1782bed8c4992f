"""Find the count in the text of one card."""

import re
from itertools import pairwise

from referee.core import limits
from referee.core.files.decklist.lines import UnclearLineError, Vocabulary

SIZE_OF_A_DECK = 30
"""With no card beside it, a number from here up is a total or a year, and no count."""
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORD = "|".join(NUMBER_WORDS)
_IN_WORDS = re.compile(rf"\b({_WORD})(?= (?:copies|copy|each|of each)\b|[ -]ofs\b)", re.IGNORECASE)
_OPENING_WORD = re.compile(rf"(?:^|(?<=^[-*•] ))({_WORD})(?= )", re.IGNORECASE)
PLAYSET = re.compile(r"\b(?:a |full )?play ?sets?\b", re.IGNORECASE)
_OF_EACH = re.compile(
    r"(?:[x×](\d+) ?:|(\d+) ?[x×] ?:|(\d+) cop(?:y|ies)(?: ?:|$)"
    r"|(?:[^\d(]*\()?(\d+)(?:x| copies)?(?: each| of each|[ -]ofs?)\)?(?: ?:|$)) ?",
    re.IGNORECASE,
)
_UNIT = r"(?:copies|copy|cards?|pcs?|times|шт|[枚张張장])"
_MARKED = rf"(?:[x×*] ?\d+|\d+ ?(?:[x×]|{_UNIT}))"
_FIRST = re.compile(
    rf"(?:[(\[] ?(?:{_MARKED}|\d+) ?[)\]] ?|[x×] ?\d+ "
    r"|\d+(?: ?[x×*] | ?×|x| (?:copies|copy)(?: of)? |[枚张張장]| |(?=[:=] )))"
    r"(?:[-–—:=] )?",
    re.IGNORECASE,
)
_ELSEWHERE = re.compile(
    rf"[(\[] ?(?:{_MARKED}|\d+) ?[)\]]"
    rf"|(?:(?<![^\W\d_])x|[×*]) ?\d+枚?(?![^\s,(\[])"
    rf"|(?<![^\s,:])\d+ ?(?:[x×](?! \d)|{_UNIT})(?![^\s,(\[])"
    r"|\b(?:qty|quantity|count|copies)[:= ]+\d+\b"
    r"|(?:[:=] ?| [-–—] |\.{2,} ?)\d+$",
    re.IGNORECASE,
)
_LOOSE_NUMBER = re.compile(r"(?<![\w'])\d+(?![\w']) \W*[^\W\d_]|[+/?~-] ?\d+$|^\W*\d+\b")
_ALONE = re.compile(r" *(?:[x×] ?)?(\d{1,2})(?: ?[x×枚])?", re.IGNORECASE)
_ADDED = re.compile(r"(?:[+&,]|\band|\bplus) ?\d+x?\b", re.IGNORECASE)
_EDGES = " ,;:=-–—/|"


def number(digits: str) -> int:
    if len(digits) > 9 or int(digits) > limits.CARDS_IN_PILE:
        raise UnclearLineError(f"too many copies: the limit is {limits.CARDS_IN_PILE:,}")
    return int(digits)


def in_figures(lines: list[str], words: Vocabulary) -> list[str]:
    """`four copies`, `a playset`, and `four Wolves` where most lines open so: it may else be a name."""
    openings = {found[1].lower() for line in lines if (found := _OPENING_WORD.search(line))}
    cards = [line for line in lines if line.strip() and not words.is_heading(line.strip(": "))]
    spelt = len(openings) > 1 and 2 * sum(bool(_OPENING_WORD.search(line)) for line in cards) > len(cards)

    def figure(word: re.Match[str]) -> str:
        return str(NUMBER_WORDS.index(word[1].lower()) + 1)

    def rewritten(line: str) -> str:
        if words.playset and PLAYSET.search(line) and not has_count(line, words):
            line = PLAYSET.sub(f"{words.playset} copies", line)
        line = _IN_WORDS.sub(figure, line)
        return _OPENING_WORD.sub(figure, line) if spelt and not words.is_card(line) else line

    return list(map(rewritten, lines))


def of_each(text: str) -> tuple[int | None, str]:
    """The count that `4 of each:` or `4x:` gives the cards after it, and the rest of the line."""
    found = _OF_EACH.match(text)
    return (number(found[found.lastindex or 0]), text[found.end() :]) if found else (None, text)


def starts_with_count(text: str, words: Vocabulary) -> bool:
    return bool(_FIRST.match(words.masked(text)))


def has_count(text: str, words: Vocabulary) -> bool:
    return starts_with_count(text, words) or bool(_ELSEWHERE.search(words.masked(text)))


def joined_to_cards(lines: list[str], words: Vocabulary) -> dict[int, str]:
    """The lines by number. In a copy of a web page, each count stands alone, above or below its card."""
    numbered = dict(enumerate(lines, 1))
    filled = [at for at, line in numbered.items() if line.strip()]
    alone = {place: found[1] for place, at in enumerate(filled) if (found := _ALONE.fullmatch(numbered[at]))}

    def lacks_count(place: int) -> bool:
        if place in alone or not 0 <= place < len(filled):
            return False
        line = numbered[filled[place]].strip()
        return not (has_count(line, words) or line.endswith(":") or words.is_heading(line))

    sides = [side for side in (-1, 1) if all(lacks_count(place + side) for place in alone)]
    between = (range(above + 1, below) for above, below in pairwise(alone))
    if len(alone) > 1 and len(sides) == 1 and all(sum(map(lacks_count, run)) == 1 for run in between):
        for place, count in alone.items():
            card = filled[place + sides[0]]
            numbered[card] = f"{count} {numbered[card].strip()}"
            del numbered[filled[place]]
    return numbered


def split_count(text: str, words: Vocabulary, count: int | None = None) -> tuple[int | None, str]:
    """The count and the rest: `4 Name`, `4x Name`, `(4) Name`, `Name x4`, `Name (4)`, `Name: 4`.

    `count` is one that the line gave already, in a cell of its own.
    """
    if words.is_card(text):
        return count, text
    if count is None and (first := _FIRST.match(words.masked(text))):
        count, text = _number_in(first[0]), text[first.end() :].strip()
        if words.is_card(text):
            return count, text
    found = list(_ELSEWHERE.finditer(words.masked(text)))
    if len(found) + (count is not None) > 1:
        raise UnclearLineError('this line has two counts. Keep one, as in "4 Name"')
    if found:
        before, after = text[: found[0].start()], text[found[0].end() :]
        count, text = _number_in(found[0][0]), f"{before.strip(_EDGES)} {after.strip(_EDGES)}".strip()
    return count, text


def refuse_second_number(name: str, words: Vocabulary) -> None:
    loose = _ADDED if words.by_number else _LOOSE_NUMBER  # Beside a card number, a name may hold any figure.
    if loose.search(words.masked(name)) and not words.is_card(name):
        raise UnclearLineError(
            "this line has a second number. Give each card a line of its own, "
            "or if the number is part of a name, define that card in a library"
        )


def _number_in(text: str) -> int:
    return number("".join(filter(str.isdecimal, text)))
