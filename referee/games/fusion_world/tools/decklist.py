"""The card numbers in a deck list or a pasted link."""

import re
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from referee.core.files.decklist import DeckLine, DeckList, Vocabulary, read_list
from referee.core.files.validation import explain
from referee.core.names import fold
from referee.games.fusion_world.schema.naming import Cards, SharedNameError, fitting, no_such_card, the_one

_NUMBER = re.compile(
    r"(?:(?<![A-Z0-9])|(?<=[0-9]X))(?P<number>[A-Z]{1,3}[0-9]{0,2}[-\u2010-\u2015\u2212][0-9]{2,3})(?![0-9])"
    r"(?:[-_]P[0-9]+)?(?P<front>[-_]F\b)?(?:[-_]P[0-9]+)?",
    re.IGNORECASE,
)
_MARKS = re.compile(rf"{_NUMBER.pattern}|\b[1-9]0+x(?= [a-z]{{4}})", re.IGNORECASE)
"""Some names start like a count: "10x", then a word."""
_LEADER = re.compile(rf"leaders?(?:cards?)?|{fold('リーダー')}(?:{fold('カード')})?")
_OTHER_PARTS = re.compile(
    r"(?:main|deck|maindeck|mainboard|battle|extra|side|sidedeck|sideboard|)s?(?:cards?)?"
)
_JAPANESE_PARTS = [fold(word) for word in ("メイン", "メインデッキ", "デッキ", "バトル", "エクストラ")]
_LINK = re.compile(r"(?<!\S)(?:\S*?[?&])?deck=([^&\s>)]*)\S*", re.IGNORECASE)
_COUNTED = re.compile(rf"(?<!\S)(?:[0-9]{{1,2}}(?: ?[x×] ?| ))?{_NUMBER.pattern}", re.IGNORECASE)
_SLIPPED = re.compile(r"(FB|FS|SB|FP)([O0-9]*)-([0-9]+)")
_ENERGY_MARKER = re.compile(r"E[0-9]*-[0-9]+")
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
    found, heading, notes = [], "", contents.notes
    gives_counts = any(line.copies > 1 for line in contents.lines if not line.is_heading)
    for line in contents.lines:
        if line.is_heading:
            heading = line.name
            continue
        said = [fold(each) for each in (heading, *line.tags)]
        if any(each.startswith("side") for each in said):
            raise deck.error(line.line, "this game has no side deck: remove these lines")
        listing = _listing(deck, cards, line, any(map(_LEADER.fullmatch, said)))
        entry = cards.find(listing.number)
        if gives_counts and line.count is None and entry and entry.card.kind != "leader":
            _refuse_unread_count(deck, cards, line, entry.key)
        if not entry and _ENERGY_MARKER.fullmatch(listing.number):
            notes.append(f"line {line.line} is an Energy Marker, which is in no deck: {listing.number}")
        else:
            found.append(listing)
        # A "Leader" heading covers one line, even if no other heading follows it.
        heading = "" if _LEADER.fullmatch(said[0]) else heading
    return found, notes


def _refuse_unread_count(deck: DeckList, cards: Cards, line: DeckLine, number: str) -> None:
    """Words beside a number that are not its card's name may be a count in another language."""
    if not _is_card(cards, line.name):
        raise deck.error(line.line, f'the count is unclear: write it first, as in "1 {number}"')


def _parted(line: re.Match[str]) -> str:
    """Puts semicolons between the cards of a list whose line ends were lost in pasting."""
    if _COUNTED.sub("", line[0]).strip():
        return line[0]
    return "; ".join(card[0] for card in _COUNTED.finditer(line[0]))


def _is_heading(text: str) -> bool:
    word = fold(text)
    japanese = word.removesuffix(fold("カード"))
    return bool(
        word and (_LEADER.fullmatch(word) or _OTHER_PARTS.fullmatch(word) or japanese in _JAPANESE_PARTS)
    )


def _is_card(cards: Cards, text: str) -> bool:
    """Whether this is a card's number, its name, or both."""
    found = _NUMBER.search(text)
    if not found:
        return bool(fitting(cards, text))
    name = _AROUND_NAME.sub("", f"{text[: found.start()].rstrip('([')} {text[found.end() :].lstrip(')]')}")
    entry = cards.find(_number(cards, found))
    return not name or entry in fitting(cards, name) or entry in fitting(cards, f"{name}.")  # "Cell Jr."


def _number(cards: Cards, found: re.Match[str]) -> str:
    """As it is printed, so that `FS4-002` and `FSO4-02` are more copies of FS04-02."""
    number = re.sub(r"\W", "-", found["number"]).upper()
    if cards.find(number) or not (parts := _SLIPPED.fullmatch(number)):
        return number
    series, issue, place = parts.groups()
    issue = issue and issue.replace("O", "0").zfill(2)
    return f"{series}{issue}-{int(place):0{2 if series == 'FS' else 3}}"


def _listing(deck: DeckList, cards: Cards, line: DeckLine, leader: bool) -> Listing:
    numbers = list(_NUMBER.finditer(line.name))
    if len({_number(cards, each) for each in numbers}) > 1:
        raise deck.error(line.line, "this line has several card numbers: give each a line of its own")
    if not numbers:
        return Listing(_by_name(deck, cards, line, leader), line.copies, leader)
    number = _number(cards, numbers[0])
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
