"""Settle what a line cannot tell alone: whether it is a title, a heading, or a card with its count last."""

import re
from collections import Counter
from itertools import accumulate, dropwhile, pairwise, takewhile
from typing import NamedTuple

from referee.core.files.decklist.counts import PLAYSET, SIZE_OF_A_DECK
from referee.core.files.decklist.lines import DeckLine, DeckList, Vocabulary
from referee.core.files.decklist.rows import GROUP, UNDECIDED, Row, rows_of
from referee.core.files.decklist.tags import without_tags
from referee.core.names import fold

_TITLE_WORD = re.compile(
    r"\b(?:deck(?:list)?|list|export(?:ed)?|today at|yesterday at)\b|デッキ", re.IGNORECASE
)
_NUMBER_LAST = re.compile(r" (\d{1,3})(?=(?: [^\w\s]+)?$)")
_NUMBER_INSIDE = re.compile(r" \d{1,2} ")
_NUMBER_WORD = "(?:two|three|four|five|six|seven|eight|nine|ten|twice|thrice|(?:a )?(?:playset|pair|couple))"
_LIKE_A_COUNT = re.compile(
    rf"[×\d枚]|\b(?:copies|pcs|each)\b|\bx\W*$|^{_NUMBER_WORD}\b|\b{_NUMBER_WORD}(?: copies)?\W*$",
    re.IGNORECASE,
)
_LIKE_A_HEADING = re.compile(r"(?:\(\d+(?: cards?)?\)|:)$")
_WORD_AND_NUMBER = re.compile(r"[^\W\d]+(?<![sS]) x?(\d{1,3})")
_SENTENCE = re.compile(r"[!?]$|:\)|https?://|(?:\S+ ){6}")
_FAREWELL = re.compile(
    r"(?:thanks?|thx|cheers|good luck|sent from|let me know|lmk)\b|.* .*\?+$"
    r"|(?=\S+ \S+ ).*\b(?:advice|feedback|suggestions|tips|thoughts|appreciated|what you think)\b",
    re.IGNORECASE,
)
_MUSING = re.compile(
    r"(?:should|could|would|can|do) (?:i|we)\b|(?:i|i'?m|i'?d) (?:might|may|want|could|thinking|was)\b"
    r"|(?:might|maybe|may|could) (?:cut|add|swap|drop|try|go)\b|thinking (?:of|about)\b|what about\b",
    re.IGNORECASE,
)
"""How talk of changes opens. The cards and counts in it are not the deck's."""
_ADVICE = 'Write a card as "4 Name", end a heading with a colon, and start any other line with #'
_NO_COUNT = 'the count is unclear. Write it first, as in "4 Name" or "1 Name"'
_TITLE_LINES = 8
_CARDS_UNDER_HEADING = 100


class Contents(NamedTuple):
    lines: list[DeckLine]
    """The cards and the headings, in order."""
    notes: list[str]
    """What was taken to be no card, for the verdict to say."""


def read_list(deck: DeckList, words: Vocabulary) -> Contents:
    """Raises InputError for the first line that is unclear."""
    rows = rows_of(deck, words)
    reader = _Reader(deck, words, rows)
    titles = reader.titles()
    reader.mark_farewells()
    aside = reader.undecided()
    reader.share_counts()
    lines: list[DeckLine] = []
    for at in range(len(titles), len(rows) - len(aside)):
        row = rows[at]
        if not row.is_remark and reader.settled(at).name and row.copies:
            lines.append(row)
        if row.is_remark:
            titles.append(row)
    for line, below in pairwise(lines):
        line.is_outer = line.is_heading and below.is_heading
    cards = [line for line in lines if not line.is_heading]
    if len(cards) > 4 and all(line.count == place for place, line in enumerate(cards, 1)):
        raise deck.error(cards[0].line, 'these look like line numbers, not counts. Write each as "4 Name"')
    _tag_by_outer_words(cards, words)
    if not cards:
        raise deck.error(None, 'this list has no cards. Write a count and a card to a line, as in "4 Name"')
    notes = [f"line {row.line} is not read as a card: {row.text[:60]}" for row in titles]
    notes += [f"line {row.line} and those below it are left aside: {row.name}" for row in aside[:1]]
    return Contents(lines, notes)


def _tag_by_outer_words(cards: list[DeckLine], words: Vocabulary) -> None:
    """`rare Dragon` or `Ranger Character`, where the whole list is written so. One alone may be a name."""
    unknown = [line for line in cards if not words.is_card(line.name)]
    for end in (0, -1):
        said = [re.findall(r"[^\W\d]+", line.name) or [line.name] for line in unknown]
        tags = [each[end] for each in said if len(each) > 1 and words.is_heading(each[end])]
        if len(tags) == len(unknown) > 2 and len(set(tags)) > 1 and not any(line.tags for line in unknown):
            for line, tag in zip(unknown, tags, strict=True):
                line.tags = (tag,)


class _Reader:
    def __init__(self, deck: DeckList, words: Vocabulary, rows: list[Row]) -> None:
        self.deck, self.words, self.rows = deck, words, rows
        cards = [row for row in rows if not (row.is_heading or row.is_remark or row.problem)]
        self.names = Counter(fold(row.name) for row in cards)
        self.counts_first = any(row.count_first for row in cards)
        self.writes_ones = any(row.count == 1 for row in cards)
        counted = sum(row.count is not None for row in cards)
        numbered = sum(row.count is None and bool(self._number_last(row)) for row in cards)
        self.numbers_last = not counted and numbered > max(1, len(cards) / 2)
        self.mostly_counted = self.numbers_last or 2 * counted >= len(cards)

    def titles(self) -> list[Row]:
        """The lines above the list: its name, its author, a greeting."""
        top = list(takewhile(self._may_be_title, self.rows[:_TITLE_LINES]))
        while top and not (len(top) < len(self.rows) and self._ends_title(top)):
            top.pop()
        return top

    def mark_farewells(self) -> None:
        """The thanks or the question that ends a message is no card, and nor is the name below it."""
        tail = list(takewhile(self._may_be_farewell, reversed(self.rows[-_TITLE_LINES:])))
        closing = dropwhile(lambda row: not (_FAREWELL.match(row.text) or self._muses(row)), reversed(tail))
        for row in closing:
            row.is_remark = True

    def _may_be_farewell(self, row: Row) -> bool:
        if row.is_remark or self._muses(row):
            return True
        return not (row.count is not None or self._is_card(row) or self._looks_counted(row))

    def _muses(self, row: Row) -> bool:
        return bool(_MUSING.match(row.text)) and not self.words.is_card(row.name)

    def undecided(self) -> list[Row]:
        """A last heading such as `Maybeboard`, with its cards. Above another, its end is unclear."""
        headings = [at for at, row in enumerate(self.rows) if row.is_heading]
        for at in headings:
            row = self.rows[at]
            if not row.name or self.words.is_heading(row.name):
                continue
            is_undecided = any(map(UNDECIDED.fullmatch, re.split(r" ?[/&,+] ?| and | or ", row.name)))
            if is_undecided and at == headings[-1]:
                return self.rows[at:]
            if is_undecided or self._follows_whole_deck(at):
                raise self.deck.error(
                    row.line, "the cards under this heading may not be in the deck: remove them, or it"
                )
        return []

    def _follows_whole_deck(self, at: int) -> bool:
        """Whether the cards above are as many as a heading such as `Grimoire (30)` says."""
        above = list(dropwhile(lambda row: not row.is_heading, self.rows[:at]))
        size = re.search(r"\d+", above[0].text) if above else None
        held = sum(row.copies for row in above if not (row.is_heading or row.is_remark))
        return size is not None and int(size[0]) == held >= SIZE_OF_A_DECK

    def share_counts(self) -> None:
        """`4 of each:` holds up to the next heading, blank line or card with a count of its own."""
        each = None
        for above, row in pairwise(self.rows):
            if above.is_heading:
                each = above.each
            elif row.after_blank:
                each = None
            may_have_count = self._looks_counted(row) and not self.words.is_card(row.name)
            if row.count is not None or row.is_heading or row.label or may_have_count:
                each = None
            elif each is not None:
                row.count = each

    def _may_be_title(self, row: Row) -> bool:
        if row.is_remark:
            return True
        if row.is_heading:
            return bool(row.name) and not self.words.is_heading(row.name)
        if "\x1b" in row.text or row.tags or GROUP.fullmatch(row.name):
            return False
        if self.words.is_marked(row.text):
            is_named = row.count is None and _TITLE_WORD.search(row.text) and not self.words.is_card(row.name)
            return bool(is_named) and self.words.by_number
        if self.words.by_number:
            # Decks are named after their Leaders, so a card's name alone proves nothing.
            return not (row.count is not None and self.words.is_card(row.name))
        if row.problem or row.count is not None:
            return bool(_TITLE_WORD.search(row.text)) and (bool(row.problem) or not row.count_first)
        if self.numbers_last and self._number_last(row):
            return False
        return not self._is_card(row)

    def _ends_title(self, top: list[Row]) -> bool:
        last, following = top[-1], self.rows[len(top)]
        if last.is_remark or _TITLE_WORD.search(last.text):
            return True
        if last.is_heading:
            return following.is_heading
        if self.words.by_number:
            if last.count is not None and last.count < SIZE_OF_A_DECK:
                return False
            return not self.words.is_card(last.name) or self._starts_with_leader(following)
        if following.is_heading or following.after_blank:
            return self.mostly_counted or len(top) == 1
        if self._looks_counted(last):
            return False
        if not all(map(self._has_count_or_tag, self.rows[len(top) :])):
            return False
        if " " not in last.name and not self.writes_ones:
            raise self.deck.error(last.line, f"this may be one card or a title. {_ADVICE}")
        return True

    def _starts_with_leader(self, row: Row) -> bool:
        """Whether the list goes on with a single card, so that the name above it is not its Leader."""
        if row.is_heading:
            return fold(row.name).startswith("leader") or not row.name
        return row.copies == 1 and self.words.is_marked(row.text)

    def _has_count_or_tag(self, row: Row) -> bool:
        plain = row.count is None and not (row.is_heading or row.is_remark or row.tags or row.problem)
        return not plain or (self.numbers_last and bool(self._number_last(row))) or self.writes_ones

    def settled(self, at: int) -> Row:
        row = self.rows[at]
        if row.problem:
            raise self.deck.error(row.line, row.problem)
        label = row.text.partition(":")[0]
        if not row.is_heading and (self._muses(row) or (label != row.text and UNDECIDED.fullmatch(label))):
            raise self.deck.error(row.line, "this may be a card or a remark. Start a remark with #")
        if row.is_heading and PLAYSET.search(row.name):
            raise self.deck.error(row.line, _NO_COUNT)
        if row.is_heading and self._may_be_numbered_card(at):
            raise self.deck.error(row.line, f"this may be a card or a heading. {_ADVICE}")
        if row.is_heading or self.words.is_card(row.name):
            return row
        if row.count is None and row.tags and self.words.is_heading(row.name) and "," in row.text:
            raise self.deck.error(
                row.line, "these look like headings side by side. Put one list under another"
            )
        if row.count is None:
            self._settle_uncounted(at)
        elif self.words.is_heading(row.name) and not row.tags:
            row.is_heading = self._heads_count(at, row.copies)
        elif self.counts_first and _LIKE_A_HEADING.search(row.text) and not self._is_card(row):
            if not self._heads_count(at, row.copies):
                raise self.deck.error(row.line, f"this may be a card or a heading. {_ADVICE}")
            row.is_heading = True
        if not row.is_heading and row.copies > 1 and self.words.is_card(row.name.removesuffix("s")):
            row.name = row.name.removesuffix("s")
        return row

    def _settle_uncounted(self, at: int) -> None:
        row = self.rows[at]
        if found := self._number_last(row):
            name, tags = without_tags(row.name[: found.start()] + row.name[found.end() :], self.words)
            if self.numbers_last or tags or self.words.is_card(name):
                row.name, row.count, row.tags = name, int(found[1]), (*tags, *row.tags)
                return
        found = _NUMBER_INSIDE.search(self.words.masked(row.name))
        if found and self.words.by_number and self.words.is_card(name := row.name.replace(found[0], " ", 1)):
            row.name, row.count = name, int(found[0])
            return
        if self._looks_counted(row):
            raise self.deck.error(row.line, _NO_COUNT)
        if re.search(r",(?! the )", row.name) and not (self.words.by_number or row.is_name):
            raise self.deck.error(row.line, 'this may be one card or several. Write each as "1 Name"')
        heads_cards = at + 1 < len(self.rows) and self.rows[at + 1].count is not None
        if heads_cards and self.mostly_counted and GROUP.fullmatch(row.name) and not row.tags:
            row.is_heading = row.is_remark = True
        if row.is_heading or self._is_card(row) or self.words.by_number:
            return
        under_heading = at > 0 and self.rows[at - 1].is_heading
        stands_out = row.after_blank or (self.writes_ones and heads_cards)
        if _SENTENCE.search(row.name) or (self.mostly_counted and stands_out and not under_heading):
            raise self.deck.error(row.line, f"this may be one card, a heading or a remark. {_ADVICE}")

    def _is_card(self, row: Row) -> bool:
        known = self.words.is_card(row.name) or self.words.is_marked(row.text)
        return known or bool(row.tags) or self.names[fold(row.name)] > 1

    def _number_last(self, row: Row) -> re.Match[str] | None:
        found = _NUMBER_LAST.search(row.name)
        return found if found and found[0] in self.words.masked(row.name) else None

    def _looks_counted(self, row: Row) -> bool:
        """Whether a line with no count that could be read may still hold one."""
        return bool(_LIKE_A_COUNT.search(self.words.masked(row.name)))

    def _may_be_numbered_card(self, at: int) -> bool:
        """`Unit 7`, where seven cards do not follow. `Grimoire 40` at the top is a heading, right or not."""
        found = _WORD_AND_NUMBER.fullmatch(self.rows[at].text)
        if not found or self.words.by_number or (at == 0 and int(found[1]) >= SIZE_OF_A_DECK):
            return False
        return not self._heads_count(at, int(found[1]))

    def _heads_count(self, at: int, count: int) -> bool:
        """Whether the cards below add up to this line's number, as under `10 Items` or `Spells (12)`."""
        below = takewhile(lambda row: not row.is_heading, self.rows[at + 1 : at + 1 + _CARDS_UNDER_HEADING])
        return count in accumulate(row.copies for row in below)
