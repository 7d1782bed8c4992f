"""Read each line of a deck list by itself: take off its decoration, and find its cards or its heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.core import limits
from referee.core.files.decklist import counts, tables
from referee.core.files.decklist.lines import DeckLine, DeckList, UnclearLineError, Vocabulary
from referee.core.files.decklist.plain import plain_lines
from referee.core.files.decklist.tags import without_tags

_NOTHING = re.compile(r"[\W_]*|\s*(?:```|~~~)\w*\s*|\"?sep=.\"?\s*|\s*<?https?://\S+\s*|\(edited\)")
_CHAT = re.compile(r"^\[?(?:[\d/.-]{6,10},? )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?:\] | - )[^:]{1,40}: ", re.I)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`{1,3})(?=[^\W_])([^*`]{1,200}?)(?<=\S)\1(?![\w*])")
_BULLET = re.compile(r"^\s*(?:>+ ?|[-+–—](?!\d) ?|[·•‣⁃・∙→⇒\u25a0-\u25ff➔-➾] ?|\[[ x]\] |[☐☑✅✓✔🔸🔹] ?)+")
_DOUBTFUL_BULLET = re.compile(r"^\s*(?:\* ?(?!\*)|[-–](?=\d))")
_ORDINAL = re.compile(r"(\d{1,4})[.)] +")
_COMMENT = re.compile(r"(?<!:)//.*|(?<![(\[])#.*")
_PRICE = re.compile(r"(?: [-–—@])? \(?(?:[$€£¥] ?\d+(?:[.,]\d+)?|\d+(?:[.,]\d+)? ?[$€£円])\)?(?: each)?$")
_HEADING = re.compile(
    r"[\W_]*(?P<words>[^\W\d_](?:[^\W\d_]|[ -])*?)[\W_]*(?:x?\d+(?:/\d+)? ?(?:cards?|枚)?[\W_]*)?"
)
_OTHER_HEADING = re.compile(
    r"\[([^\]]+)\]|(?:#{2,}|[-=~]{2,}) *(.*?[^\s=~-])[\s=~-]*|(\D.*?) ?(?:\(\d+\))? ?:"
)
_LABEL = re.compile(r"\[([^\]]+)\]:? ?|([^\W\d][\w -]{0,30}?) ?(?:\(\d+\))? ?(?::|=| [-–—] ) ?")
_TOTAL = re.compile(
    r"\W*(?:(?:grand |deck )?(?:total|sum|size|合計)(?: cards?| count)?\W*\d*(?:/\d+)?(?: cards?|枚)?"
    r"|\d+(?:/\d+)? (?:cards(?:,? (?:in )?total)?|total(?: cards)?)"
    r"|(?:(?:total|number of|unique) cards(?: in deck)?|cards? (?:count|total)"
    r"|(?:average|avg\.?) (?:\w+ )?cost):[\d ./]+"
    r"|= ?\d+|\d+ cards (?:\+|and|plus) (?:1|a) leader|\d+\+?[ -](?:cost|drop)s?|cost \d+\+?"
    r"|(?:qty|count|quantity) (?:card|name|card name))\W*",
    re.IGNORECASE,
)
"""Lines that only sum up or group the cards."""
_SIZES = (
    r"(?:[\d\W]|cards?|rares?|max|limit|total|of|each|up to|at most"
    r"|optional|only|(?:for )?(?:quick|full) games?){1,40}"
)
_HEADING_REMARK = re.compile(rf" ?\({_SIZES}\)| [-–—] (?:max|limit|up to){_SIZES}$", re.IGNORECASE)
_ABOUT = re.compile(
    r"(?:(?:deck ?)?(?:name|title|list)|deck|author|by|player|pilot|owner|format|game|date|event"
    r"|tournament|place(?:ment)?|record|source|link|url|notes?|description|colou?rs?|faction"
    r"|version|created|updated|from|subject|likes|views|comments|edit|p\.?s\.?) ?:"
    r"|(?:exported|built|created|made|generated) (?:from|with|by|on|using) ",
    re.IGNORECASE,
)
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"(?:[a-z]{{3,9}},? )?(?:(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}),? \d{{4}}|\d{{1,4}}([./-])\d\d?\1\d{{2,4}})"
    r"(?:,? (?:at )?\d\d?:\d\d(?: ?[ap]m)?)?",
    re.IGNORECASE,
)
_BETWEEN_CARDS = [
    re.compile(rf"(?:{signs})(?![^(]*\))") for signs in (r" ?[,;|] ?(?:and )?| (?:and|[&+/]) ", r" ?[;|] ?")
]
"""The second leaves a name its comma."""
_SHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,5}[!?])|^#{3,}[,;\t]")
_CLIENT_ID = re.compile(r"(?<=\S) ?\(\d+\)$")
_PICTURE = re.compile(r"^[\u2600-\u27bf\U0001f300-\U0001faff]+ ?")
UNDECIDED = re.compile(
    r"maybe ?(?:board|s)?|consider(?:ing|ations)|wish ?list|cuts|out|removed|spares|swaps|alternatives"
    r"|(?:for )?trades?|(?:trade )?binder|leftovers|unused|to (?:buy|get|try)|upgrades"
    r"|(?:tech |other )?options|not (?:using|used|playing|running|included|in (?:the )?deck)",
    re.IGNORECASE,
)
"""Headings that deck builders give to cards which are not in the deck."""
GROUP = re.compile(
    r"spells|creatures|champions|supports|chars|weapons|tools|mounts|gear|equipment|energy|materials"
    r"|attackers|blockers|finishers|removal|(?:super )?combos?|others|misc",
    re.IGNORECASE,
)
"""What players sort cards by. With a count, each may be a card's name."""
_LONGEST_CARD = 300


@dataclass
class Row(DeckLine):
    """A line with what the reader needs to judge it among the others."""

    text: str = ""
    count_first: bool = False
    after_blank: bool = False
    is_name: bool = False
    """It stands in a table's column of names."""
    each: int | None = None
    """The count that a heading gives its cards."""
    is_remark: bool = False
    """It says that it is no card: `Author: Ann`."""
    problem: str = ""
    """Why it cannot be a card. It may still be a title."""


def rows_of(deck: DeckList, words: Vocabulary) -> list[Row]:
    lines = plain_lines(deck.text)
    if len(lines) > limits.DECK_LINES:
        raise deck.error(None, f"this list has too many lines: the limit is {limits.DECK_LINES:,}")
    numbered = counts.joined_to_cards(counts.in_figures(lines, words), words)
    reader, rows, after_blank = _LineReader(numbered, words), [], False
    for number, line in numbered.items():
        try:
            found = list(reader.read(number, line))
        except UnclearLineError as error:
            found = [Row(number, line, text=line, problem=str(error))]
        if found:
            found[0].after_blank, after_blank = after_blank, False
        after_blank = after_blank or bool(_NOTHING.fullmatch(line))
        rows += found
        if len(rows) > limits.DECK_LINES:
            raise deck.error(number, f"this list has too many entries: the limit is {limits.DECK_LINES:,}")
    if reader.open_row:
        raise deck.error(None, f"a quote is never closed in this row: {reader.open_row[:60]}")
    return rows


class _LineReader:
    def __init__(self, lines: dict[int, str], words: Vocabulary) -> None:
        self.lines, self.words = lines, words
        self.table: tables.Table | None = None
        self.label: tuple[str, ...] = ()
        """That of the line above, where it ends in a comma."""
        self.open_row = ""
        """A row of a table so far, where one of its cells has a line break in it."""
        self.ordinal = 0
        self.met_an_id = False
        numbered = [line for line in lines.values() if any(map(str.isdecimal, line))]

        def most(pattern: re.Pattern[str]) -> bool:
            return 2 * sum(bool(pattern.search(line)) for line in numbered) > len(numbered)

        # An asterisk may be a star, and a dash a minus. They are bullets where most lines have them.
        self.doubtful_bullets = most(_DOUBTFUL_BULLET)
        # A client ends each line with an id of its own, and gives the count first.
        with_id = sum(
            bool(_CLIENT_ID.search(line)) and counts.starts_with_count(_BULLET.sub("", line), words)
            for line in numbered
        )
        self.client_ids = words.by_number and 2 * with_id >= len(numbered) > 1

    def read(self, number: int, line: str) -> Iterator[Row]:
        if "\x1b" in line:
            raise UnclearLineError("this line holds a colour code. Copy the list as plain text")
        if len(line) > limits.DECK_LINE:
            raise UnclearLineError(f"this line is too long: the limit is {limits.DECK_LINE:,} characters")
        line, self.open_row = f"{self.open_row}{line}", ""
        if self.table and self.table.ends_inside_cell(line):
            self.open_row = f"{line} "
            return
        if found := _SHEET_ERROR.search(line):
            raise UnclearLineError(f"{found[0]} is a spreadsheet's error, not a count or a name")
        if _NOTHING.fullmatch(line) and not self._known_heading(line):
            return
        if re.match(r'\s*(?:\[?\s*\{|<[a-z?!]|"\w+":)', line, re.IGNORECASE):
            raise UnclearLineError("this looks like JSON or HTML. Export the list as text or CSV")
        line = _EMPHASIS.sub(r"\2", _CHAT.sub("", line)).strip("`")
        if table := tables.Table.of(line, self.words):
            self.table = table
            below = (self.lines.get(at, "") for at in range(number + 1, len(self.lines) + 1))
            table.find_merged(each for each in below if len(each) <= limits.DECK_LINE)
            yield Row(number, table.heading, is_heading=True)
        elif heading := self._known_heading(line):
            yield Row(number, heading, is_heading=True, text=line)
        elif self.table and self.table.delimiter in line and not line.startswith(("# ", "//")):
            if not _TOTAL.fullmatch(line):
                for cells in self.table.read(line, self.words):
                    yield from self._cells(number, cells)
        else:
            yield from self._free_text(number, line)

    def _known_heading(self, text: str) -> str:
        """The words of `Items:`, `## Items (10)` or `-- Items --`, if the game knows them."""
        text = re.sub(r"(?i)^(?:rarity|type|kind|section): *", "", _HEADING_REMARK.sub("", text))
        bare = text.strip("#: ")
        if (bare != text or self.words.is_marked(bare)) and self.words.is_heading(bare):
            return bare
        found = _HEADING.fullmatch(text) if len(text) < 80 else None
        words = found["words"] if found else ""
        return words if words and (self.words.is_heading(words) or UNDECIDED.fullmatch(words)) else ""

    def _free_text(self, number: int, line: str) -> Iterator[Row]:
        if re.match(r"#{2,} *[^\W\d]|[-=~]{2,} *[^\W\d].*[-=~]{2,}$", line):
            yield Row(number, line.strip("#-=~: "), is_heading=True, text=line)
            return
        if self.doubtful_bullets or (line.lstrip().startswith("* ") and not self.words.is_marked("*")):
            line = _DOUBTFUL_BULLET.sub("", line)
        text = _PRICE.sub("", _COMMENT.sub(self._read_in_comment, _BULLET.sub("", line)).strip(" "))
        if (picture := _PICTURE.match(text)) and not self.words.is_marked(picture[0]):
            text = text[picture.end() :]
        if text.count('"') == 2 and text[0] == text[-1] == '"':
            text = text[1:-1]
        if not text.strip() or _TOTAL.fullmatch(text):
            return
        if _DATE.fullmatch(text) or (_ABOUT.match(text) and not self._is_label_with_cards(text)):
            said = text.partition(":")[2].strip()
            if self.words.is_marked(said) and self.words.by_number and counts.has_count(said, self.words):
                raise UnclearLineError("this may be a card or a remark. Start a remark with #")
            yield Row(number, text, text=text, is_remark=True)
            return
        if ordinal := _ORDINAL.match(text):
            text = text[ordinal.end() :]
        text = self._without_id(text)
        rows = list(self._cells(number, tables.without_header(text, self.words)))
        uncounted = any(row.count is None and not row.is_heading for row in rows)
        if uncounted and re.search(r"(?:#|//)\s*[x×]?\s*\d+[x×]?\s*$", line):
            raise UnclearLineError('the count stands in a comment. Write it first, as in "4 Name"')
        if ordinal:
            in_order, self.ordinal = int(ordinal[1]) in (1, self.ordinal + 1), int(ordinal[1])
            if uncounted and not in_order:
                raise UnclearLineError(
                    f'"{ordinal[0].strip()}" may be a count or a line number. Write "4 Name"'
                )
        yield from rows

    def _read_in_comment(self, comment: re.Match[str]) -> str:
        """`4 Dragon # rare` gives a rarity, and `4 Name #AB01-002` a number. Neither may go unread."""
        said, before = comment[0].strip("#/ "), comment.string[: comment.start()].strip()
        if not before:
            return ""
        if self.words.by_number:
            is_card = self.words.is_marked(comment[0].split()[0]) or self.words.is_card(said)
            return (
                f" {said}"
                if is_card and self.words.is_marked(said) and not self.words.is_marked(before)
                else ""
            )
        return f" ({said})" if tables.RARITY.fullmatch(said) else ""

    def _without_id(self, text: str) -> str:
        """Only the Leader, which comes first, has an id and no count."""
        if not (self.client_ids and _CLIENT_ID.search(text)):
            return text
        if self.met_an_id and not counts.starts_with_count(text, self.words):
            raise UnclearLineError('the number in brackets may be a count or an id. Write "4 Name"')
        self.met_an_id = True
        return _CLIENT_ID.sub("", text)

    def _is_label_with_cards(self, text: str) -> bool:
        label, rest = self._label(text)
        return bool(label) and (counts.starts_with_count(rest, self.words) or self.words.is_marked(rest))

    def _cells(self, number: int, cells: tables.Cells) -> Iterator[Row]:
        text = cells.text
        if cells.count is not None:
            yield self._card(number, cells)
            return
        if not text or _TOTAL.fullmatch(text):
            return
        carried, self.label = self.label, ()
        each, rest = counts.of_each(text)
        if each is not None:
            parts = self._parts(rest) if rest else []
            if not parts:
                yield Row(number, "", is_heading=True, text=text, each=each)
            yield from (self._card(number, tables.Cells(each, part)) for part in parts)
        elif heading := self._heading(text):
            yield Row(number, heading, is_heading=True, text=text)
        else:
            label, text = self._label(text)
            label = label or carried
            tags = (*cells.tags, *label)
            rows = [self._card(number, replace(cells, text=part, tags=tags)) for part in self._parts(text)]
            if self.lines[number].endswith(",") and (len(rows) > 1 or "".join(label).lower().endswith("s")):
                self.label = label
            if _may_share_a_count(rows):
                raise UnclearLineError("one count may stand for several cards here. Give each its own")
            yield from (replace(row, label="".join(label)) for row in rows)

    def _heading(self, text: str) -> str:
        found = _OTHER_HEADING.fullmatch(text) if len(text) < 80 and not self.words.is_marked(text) else None
        return self._known_heading(text) or (found[found.lastindex or 0] if found else "")

    def _label(self, text: str) -> tuple[tuple[str, ...], str]:
        """`Leader: Name`. Words that the game does not know are part of a name with a colon in it."""
        found = _LABEL.match(text)
        if not found or self.words.is_card(text):
            return (), text
        label, rest = found[1] or found[2], text[found.end() :]
        if self.words.is_heading(label) or (
            GROUP.fullmatch(label) and counts.starts_with_count(rest, self.words)
        ):
            return (label,), rest
        return (), text

    def _parts(self, text: str) -> list[str]:
        """The cards of `4 Wolf, 2 Bear and 1 Fox`. A comma that no count follows is part of a name."""
        if self.words.is_card(text):
            return [text]
        splits = (self._split(text, between) for between in _BETWEEN_CARDS)
        return next((parts for parts in splits if len(parts) > 1), [text])

    def _split(self, text: str, between: re.Pattern[str]) -> list[str]:
        """The parts, if each of them is a card."""
        words = self.words
        parts = [part.strip(" .") for part in between.split(text) if part]
        alone = [part.strip('[]"') for part in parts]
        if words.by_number:
            cards = [part for part, bare in zip(parts, alone, strict=True) if not _ABOUT.match(bare)]
            return (
                cards if all(words.is_marked(part) or self._is_counted_name(part) for part in cards) else []
            )
        if all(map(words.is_card, alone)):
            return alone
        # Masked whole, since a part alone may not show that its number is one of stars.
        masked = zip(parts, filter(None, between.split(words.masked(text))), strict=True)
        return (
            parts
            if all(counts.has_count(mask, words) or words.is_card(part) for part, mask in masked)
            else []
        )

    def _is_counted_name(self, text: str) -> bool:
        return counts.starts_with_count(text, self.words) and self.words.is_card(text.partition(" ")[2])

    def _card(self, number: int, cells: tables.Cells) -> Row:
        if len(cells.text) > _LONGEST_CARD:
            raise UnclearLineError("this line is too long for a card. Give each card a line of its own")
        name, before = without_tags(cells.text, self.words)
        first = cells.count is None and counts.starts_with_count(name, self.words)
        count, name = counts.split_count(name, self.words, cells.count)
        if count is not None and not (cells.is_name and cells.count is not None):
            counts.refuse_second_number(name, self.words)
        label, name = self._label(name)
        name, after = without_tags(name, self.words)
        if not any(map(str.isalnum, name)):
            raise UnclearLineError("this line names no card")
        row = Row(number, name.strip('"“”'), count, (*cells.tags, *label, *before, *after), text=cells.text)
        row.count_first, row.is_name = first and count is not None, cells.is_name
        return row


def _may_share_a_count(rows: list[Row]) -> bool:
    """`4 Wolf, Bear` and `Wolf, Bear x4`. A single card, such as a Leader, may open a longer line."""
    if all(row.count is None for row in rows):
        return False
    if len(rows) == 2 and rows[0].count is None:
        return not rows[1].count_first
    return any(row.count is None for row in rows[1:])
