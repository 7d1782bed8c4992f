"""The card numbers in a deck list or a pasted link."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from referee.core.files.decklist import DeckLine, DeckList
from referee.core.files.validation import explain
from referee.core.names import fold
from referee.games.fusion_world.naming import Cards, SharedNameError, fitting, no_such_card

_NUMBER = re.compile(
    r"(?<![A-Z0-9])(?P<number>[A-Z]{1,3}[0-9]{0,2}[-\u2010-\u2015\u2212][0-9]{2,3})(?![0-9])"
    r"(?:[-_]P[0-9]+)?(?P<front>[-_]F\b)?(?:[-_]P[0-9]+)?",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"(?:leader|main|deck|main deck|battle|extra)s?(?: cards?)?(?: ?\(\d+\))?", re.IGNORECASE
)
_TOTAL = re.compile(r"total(?: cards)? [0-9]+(?: cards)?", re.IGNORECASE)
_LINK = re.compile(r"(?:^|[?&])deck=([^&\s]*)", re.IGNORECASE)
_COUNT = re.compile(r"[\s,;:]*[(\[]?[x×*]?\s*([0-9]{1,3})\s*[x×]?[)\]]?[\s,;]*", re.IGNORECASE)
_STRAY_COUNT = re.compile(r"(?:^|[\s(])(?:[x×][0-9]+|[0-9]+[x×])(?:$|[\s)])|^\W*[0-9]", re.IGNORECASE)
_MULTIPLIER = re.compile(r"\b[1-9]0+x(?= [a-z])", re.IGNORECASE)
"""Some names start like a count: "10x", then a word."""


class Listing(NamedTuple):
    number: str
    copies: int
    leader: bool
    """Whether the list itself marks it as the Leader."""


def listings(deck: DeckList, cards: Cards) -> Iterator[Listing]:
    after_leader, typed = False, deck.text.splitlines()
    for line in deck.lines():
        if link := _LINK.search(line.name):
            entries = unquote(link[1]).strip(",").split(",")
            yield from (_listing(deck, cards, line._replace(name=entry), False) for entry in entries)
            continue
        if _HEADING.fullmatch(line.name) or _TOTAL.fullmatch(f"{line.section} {line.name}".strip()):
            continue
        if "side" in fold(line.section):
            raise deck.error(line.line, "this game has no side deck: remove these lines")
        # A "Leader:" heading covers one line, even if no other heading follows it.
        labelled = fold(line.section) in ("leader", "leaders", "leadercard")
        own_label = fold(typed[line.line - 1]).startswith("leader")
        yield _listing(deck, cards, line, labelled and (own_label or not after_leader))
        after_leader = labelled


def _listing(deck: DeckList, cards: Cards, line: DeckLine, leader: bool) -> Listing:
    text, copies = line.name, line.copies
    if _NUMBER.fullmatch(line.section):
        # "FB01-012: 4" looks like a label and its card.
        text = f"{line.section} {text}"
    numbers = list(_NUMBER.finditer(text))
    if len(numbers) > 1:
        raise deck.error(line.line, "this line has several card numbers: give each a line of its own")
    if not numbers:
        return Listing(_by_name(deck, cards, line, leader), copies, leader)
    found = numbers[0]
    before, after = (_MULTIPLIER.sub("", part) for part in (text[: found.start()], text[found.end() :]))
    count = _COUNT.fullmatch(after) or _COUNT.fullmatch(before)
    if count and copies == 1:
        copies = int(count[1])
    elif count or _STRAY_COUNT.search(before) or _STRAY_COUNT.search(after):
        raise deck.error(line.line, f'the count is unclear: write it as "4 {found["number"]}"')
    number = re.sub(r"\W", "-", found["number"]).upper()
    entry = cards.find(number)
    return Listing(entry.key if entry else number, copies, leader or bool(found["front"]))


def _by_name(deck: DeckList, cards: Cards, line: DeckLine, leader: bool) -> str:
    fits = [entry for entry in fitting(cards, line.name) if entry.card.kind != "list"]
    if leader or line.copies > 1:
        fits = [entry for entry in fits if (entry.card.kind == "leader") == leader] or fits
    if len(fits) > 1:
        raise deck.error(line.line, str(SharedNameError(line.name, fits)))
    if not fits:
        error = no_such_card(cards, line.name)
        error.advice = 'Write a card as "4 FB01-005", and start any other line with #.'
        raise deck.error(line.line, explain(error))
    return fits[0].key
