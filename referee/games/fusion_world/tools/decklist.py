"""The card numbers in a deck list or a pasted link."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple
from urllib.parse import unquote

from referee.core.files.decklist import DeckLine, DeckList, Vocabulary, read_list
from referee.core.files.validation import explain
from referee.core.names import fold
from referee.games.fusion_world.schema.naming import (
    Cards,
    Entries,
    SharedNameError,
    fitting,
    no_such_card,
    the_one,
)

_NUMBER = re.compile(
    r"(?:(?<![A-Z0-9])|(?<=[0-9]X))(?P<number>[A-Z]{1,3}[0-9]{0,2}[-\u2010-\u2015\u2212][0-9]{2,3})(?![0-9])"
    r"(?:[-_]P[0-9]+)?(?P<front>[-_]F\b)?(?:[-_]P[0-9]+)?",
    re.IGNORECASE,
)
_MARKS = re.compile(rf"{_NUMBER.pattern}|\b[1-9]0+x(?= [a-z]{{4}})", re.IGNORECASE)
"""Some names start like a count: "10x", then a word."""
_LEADER = re.compile(rf"leaders?(?:cards?)?|{fold('リーダー')}(?:{fold('カード')})?")
_OTHER_PARTS = re.compile(
    r"(?:main|deck|maindeck|mainboard|battle|extra|side|sidedeck|sideboard|sb|)s?(?:cards?)?"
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
    """The cards of a list, and notes on how it was read."""
    return _ListReader(deck, cards).read()


class _ListReader:
    def __init__(self, deck: DeckList, cards: Cards) -> None:
        self.deck, self.cards = deck, cards
        self.notes: list[str] = []
        self.links: set[int] = set()
        """The lines that hold one."""

    def read(self) -> tuple[list[Listing], list[str]]:
        lines = re.split(r"\r*\n|\r", self.deck.text)
        text = "\n".join(_parted(self._unlinked(at, line)) for at, line in enumerate(lines, 1))
        words = Vocabulary(_is_heading, partial(_is_card, self.cards), _MARKS, by_number=True, playset=4)
        contents = read_list(self.deck._replace(text=text), words)
        self.notes += contents.notes
        fitted = [(line, leader, self._numbers(line, leader)) for line, leader in self._cards(contents.lines)]
        color = self._color([numbers[0] for _, _, numbers in fitted if len(numbers) == 1])
        sources: dict[int, list[Listing]] = {}
        for line, leader, numbers in fitted:
            number = numbers[0] if len(numbers) == 1 else self._one_of(line, numbers, color)
            if not self.cards.find(number) and _ENERGY_MARKER.fullmatch(number):
                self.notes.append(f"line {line.line} is an Energy Marker, which is in no deck: {number}")
            else:
                source = line.line if line.line in self.links else 0
                sources.setdefault(source, []).append(Listing(number, line.copies, leader))
        return self._once(sources), self.notes

    def _unlinked(self, at: int, line: str) -> str:
        """The cards of a link, without the talk around it."""
        if not (links := _LINK.findall(line)):
            return line
        if re.search(r"#|(?<!:)//", _LINK.split(line)[0]):
            return _LINK.sub("", line)  # It stands in a comment.
        self.links.add(at)
        listed = [re.sub(r"[\s,]+", "; ", unquote(link)) for link in links]
        talk = " ".join(_LINK.sub("", line).split())
        if len(links) > 1 or any(found[0] not in listed[0] for found in _COUNTED.finditer(talk)):
            raise self.deck.error(at, "this line has a link and other cards. Give each a line of its own")
        if talk:
            self.notes.append(f"line {at} is read only for its link: {talk[:60]}")
        return listed[0]

    def _once(self, sources: dict[int, list[Listing]]) -> list[Listing]:
        """A post may give its deck, or its Leader, twice: written out, and in a link."""
        found: list[Listing] = []
        so_far = Counter[str]()
        for source in sorted(sources.values(), key=len, reverse=True):
            here = Counter[str]()
            for each in source:
                here[each.number] += each.copies
            if not any(number in so_far for number in here):
                found += source
                so_far.update(here)
            elif here.items() <= so_far.items() and (len(here) > 1 or source[0].leader):
                found += [each._replace(copies=0) for each in source if each.leader]
            else:
                raise self.deck.error(max(sources), "this link and the rest of the list differ. Keep one")
        return found

    def _cards(self, lines: list[DeckLine]) -> Iterator[tuple[DeckLine, bool]]:
        """Each card's line, and whether it is marked as the Leader."""
        heading, labelled = "", False
        gives_counts = any(line.copies > 1 for line in lines if not line.is_heading)
        for line in lines:
            if line.is_heading:
                heading = line.name
                continue
            said = [fold(each) for each in (heading, *line.tags)]
            if any(each.startswith("side") or each == "sb" for each in said):
                raise self.deck.error(line.line, "this game has no side deck: remove these lines")
            found = _NUMBER.search(line.name)
            entry = found and self.cards.find(_number(self.cards, found))
            if gives_counts and line.count is None and entry and entry.card.kind != "leader":
                _refuse_unread_count(self.deck, self.cards, line, entry.key)
            # A "Leader" heading or label covers one card, even if more follow it.
            tagged = any(map(_LEADER.fullmatch, said)) and not (labelled and (entry or line.copies > 1))
            heading, labelled = "" if _LEADER.fullmatch(said[0]) else heading, labelled or tagged
            lettered = found and re.match(r"\W*(?:L|leader) ", _NUMBER.sub("", line.name), re.IGNORECASE)
            yield line, tagged or bool(lettered or (found and found["front"]))

    def _numbers(self, line: DeckLine, leader: bool) -> list[str]:
        """The number on a line, or else those of all the cards with its name."""
        numbers = {_number(self.cards, each) for each in _NUMBER.finditer(line.name)}
        if len(numbers) > 1:
            raise self.deck.error(
                line.line, "this line has several card numbers: give each a line of its own"
            )
        for number in numbers:
            if re.fullmatch(r"\W*\d+\W*", _NUMBER.sub("", line.name)):
                raise self.deck.error(line.line, f'the count is unclear: write it as "4 {number}"')
            return [entry.key if (entry := self.cards.find(number)) else number]
        fits = [entry for entry in _named(self.cards, line.name) if entry.card.kind != "list"]
        if leader or line.copies > 1:
            fits = [entry for entry in fits if (entry.card.kind == "leader") == leader] or fits
        if not fits:
            error = no_such_card(self.cards, line.name)
            error.advice = 'Write a card as "4 FB01-005", and start any other line with #.'
            raise self.deck.error(line.line, explain(error))
        return [entry.key for entry in fits]

    def _color(self, numbers: list[str]) -> str | None:
        """The deck's color: its Leader's, or else that of most of the cards which are beyond doubt."""
        known = [entry.card for entry in map(self.cards.find, numbers) if entry]
        colors = Counter(card.color for card in [each for each in known if each.kind == "leader"] or known)
        return colors.most_common(1)[0][0] if colors else None

    def _one_of(self, line: DeckLine, numbers: list[str], color: str | None) -> str:
        """Of the cards that share a name, a player means one that the deck may hold."""
        fits = list(filter(None, map(self.cards.find, numbers)))
        allowed = [each for each in fits if each.card.color == color] or fits
        try:
            usual = allowed[0] if len(allowed) == 1 else the_one(line.name, fits)
        except SharedNameError:
            usual = None
        if usual is None or usual not in allowed:
            raise self.deck.error(line.line, str(SharedNameError(line.name, allowed)))
        number = usual.key
        self.notes.append(f"line {line.line} is read as {number}, one of several cards named {line.name}")
        return number


def _named(cards: Cards, typed: str) -> Entries:
    """People leave out the punctuation of "Dr. Rota" and "Trunks : Future"."""
    return fitting(cards, typed) or fitting(cards, _spellings(cards).get(_letters(typed), typed))


@lru_cache(maxsize=1)
def _spellings(cards: Cards) -> dict[str, str]:
    return {_letters(name): name for entry in cards.entries() for name in entry.names}


def _letters(name: str) -> str:
    return re.sub(r"\W", "", fold(name))


def _refuse_unread_count(deck: DeckList, cards: Cards, line: DeckLine, number: str) -> None:
    """Words beside a number that are not its card's name may be a count in another language."""
    if not _is_card(cards, line.name):
        raise deck.error(line.line, f'the count is unclear: write it first, as in "1 {number}"')


def _parted(line: str) -> str:
    """Puts semicolons between the cards of a list whose line ends were lost in pasting."""
    if _COUNTED.sub("", line).strip():
        return line
    return "; ".join(card[0] for card in _COUNTED.finditer(line))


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
        return bool(_named(cards, text))
    name = _AROUND_NAME.sub("", f"{text[: found.start()].rstrip('([')} {text[found.end() :].lstrip(')]')}")
    entry = cards.find(_number(cards, found))
    return not name or entry in _named(cards, name)


def _number(cards: Cards, found: re.Match[str]) -> str:
    """As it is printed, so that `FS4-002` and `FSO4-02` are more copies of FS04-02."""
    number = re.sub(r"\W", "-", found["number"]).upper()
    if cards.find(number) or not (parts := _SLIPPED.fullmatch(number)):
        return number
    series, issue, place = parts.groups()
    issue = issue and issue.replace("O", "0").zfill(2)
    return f"{series}{issue}-{int(place):0{2 if series == 'FS' else 3}}"
