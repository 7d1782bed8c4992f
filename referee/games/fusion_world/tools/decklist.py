"""The card numbers in a deck list or a pasted link."""

import re
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from referee.core.files.decklist import DeckLine, DeckList, Vocabulary, read_list
from referee.core.files.validation import explain
from referee.core.names import fold
from referee.games.fusion_world.naming import Cards, SharedNameError, fitting, no_such_card, the_one

_NUMBER = re.compile(
    r"(?:(?<![A-Z0-9])|(?<=[0-9]X))(?P<number>[A-Z]{1,3}[0-9]{0,2}[-\u2010-\u2015\u2212][0-9]{2,3})(?![0-9])"
    r"(?:[-_]P[0-9]+)?(?P<front>[-_]F\b)?(?:[-_]P[0-9]+)?",
    re.IGNORECASE,
)
_MARKS = re.compile(rf"{_NUMBER.pattern}|\b[1-9]0+x(?= [a-z]{{4}})", re.IGNORECASE)
"""Some names start like a count: "10x", then a word."""
_LEADER = re.compile(rf"leaders?(?:cards?)?|{fold('リーダー')}")
_OTHER_PARTS = re.compile(
    r"(?:main|deck|maindeck|mainboard|battle|extra|side|sidedeck|sideboard|)s?(?:cards?)?"
)
_JAPANESE_PARTS = [fold(word) for word in ("メイン", "メインデッキ", "デッキ", "バトル", "エクストラ")]
_LINK = re.compile(r"(?<!\S)(?:\S*?[?&])?deck=([^&\s>)]*)\S*", re.IGNORECASE)
_COUNTED = re.compile(rf"(?<!\S)[0-9]{{1,2}}(?: ?[x×] ?| ){_NUMBER.pattern}", re.IGNORECASE)
_AROUND_NAME = re.compile(r"^\W*(?:(?:L|C|UC|R|SR|SCR|PR) )?|[^\w!?]*$", re.IGNORECASE)
"""Punctuation, and the rarity that the official site puts before a name."""


class Listing(NamedTuple):
    number: str
    copies: int
    leader: bool
    """Whether the list itself marks it as the Leader."""


def listings(deck: DeckList, cards: Cards) -> tuple[list[Listing], list[str]]:
    """The cards of a list, and notes on the lines that were taken to be none."""
    unlinked = _LINK.sub(lambda link: re.sub(r"[\s,]+", "; ", unquote(link[1])), deck.text)
    words = Vocabulary(_is_heading, partial(_is_card, cards), _MARKS, by_number=True)
    contents = read_list(deck._replace(text=re.sub(r"[^\r\n]+", _parted, unlinked)), words)
    found, heading = [], ""
    for line in contents.lines:
        if line.is_heading:
            heading = line.name
            continue
        said = [fold(each) for each in (heading, *line.tags)]
        if any(each.startswith("side") for each in said):
            raise deck.error(line.line, "this game has no side deck: remove these lines")
        found.append(_listing(deck, cards, line, any(map(_LEADER.fullmatch, said))))
        # A "Leader" heading covers one line, even if no other heading follows it.
        heading = "" if _LEADER.fullmatch(said[0]) else heading
    return found, contents.notes


def _parted(line: re.Match[str]) -> str:
    """Puts semicolons between the cards of a list whose line ends were lost in pasting."""
    if _COUNTED.sub("", line[0]).strip():
        return line[0]
    return "; ".join(card[0] for card in _COUNTED.finditer(line[0]))


def _is_heading(text: str) -> bool:
    word = fold(text)
    return bool(word and (_LEADER.fullmatch(word) or _OTHER_PARTS.fullmatch(word) or word in _JAPANESE_PARTS))


def _is_card(cards: Cards, text: str) -> bool:
    """Whether this is a card's number, its name, or both."""
    found = _NUMBER.search(text)
    if not found:
        return bool(fitting(cards, text))
    name = _AROUND_NAME.sub("", f"{text[: found.start()].rstrip('([')} {text[found.end() :].lstrip(')]')}")
    return not name or cards.find(_number(found)) in fitting(cards, name)


def _number(found: re.Match[str]) -> str:
    return re.sub(r"\W", "-", found["number"]).upper()


def _listing(deck: DeckList, cards: Cards, line: DeckLine, leader: bool) -> Listing:
    numbers = list(_NUMBER.finditer(line.name))
    if len(set(map(_number, numbers))) > 1:
        raise deck.error(line.line, "this line has several card numbers: give each a line of its own")
    if not numbers:
        return Listing(_by_name(deck, cards, line, leader), line.copies, leader)
    number = _number(numbers[0])
    rest = _NUMBER.sub("", line.name)
    if re.fullmatch(r"\W*\d+\W*", rest):
        raise deck.error(line.line, f'the count is unclear: write it as "4 {number}"')
    entry = cards.find(number)
    marked = leader or numbers[0]["front"] or re.match(r"\W*(?:L|leader) ", rest, re.IGNORECASE)
    return Listing(entry.key if entry else number, line.copies, bool(marked))


def _by_name(deck: DeckList, cards: Cards, line: DeckLine, leader: bool) -> str:
    fits = [entry for entry in fitting(cards, line.name) if entry.card.kind != "list"]
    if leader or line.copies > 1:
        fits = [entry for entry in fits if (entry.card.kind == "leader") == leader] or fits
    if not fits:
        error = no_such_card(cards, line.name)
        error.advice = 'Write a card as "4 FB01-005", and start any other line with #.'
        raise deck.error(line.line, explain(error))
    try:
        return the_one(line.name, fits).key
    except SharedNameError as shared:
        raise deck.error(line.line, str(shared)) from None
