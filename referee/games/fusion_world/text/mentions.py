"""A card as people speak of it: its number, its name, its figures, or any mix of them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from referee.core.errors import Missing
from referee.core.files.library import Entry
from referee.core.names import fold
from referee.core.text.english import PEOPLE, is_idle
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.question.small_words import AIMS, GLUE, PRONOUNS
from referee.core.text.reader import Reader, Vocabulary, names
from referee.core.text.vocabulary import Fit
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.naming import Cards, Entries
from referee.games.fusion_world.text.figures import LEAST_POWER, SET, Figures, take_pattern

_NUMBER = re.compile(
    r"(?i)(?:([a-z]{2})(\d{0,2})[-\u2010-\u2015](\d{1,3})|(f[bs]|sb)(\d\d) ?(\d{2,3})|(fp) ?()(\d{3}))"
    r"(?:[-_]p\d+)?(?![^\W_x])"
)
STATES = {
    "awakened": ("awakened", True), "awoken": ("awakened", True), "flipped": ("awakened", True),
    "unawakened": ("awakened", False), "not awakened": ("awakened", False), "front": ("awakened", False),
    "back side": ("awakened", True), "front side": ("awakened", False),
    "rested": ("rested", True), "tapped": ("rested", True), "in rest mode": ("rested", True),
    "rest mode": ("rested", True), "active": ("rested", False), "in active mode": ("rested", False),
}  # fmt: skip
_OWN_WORDS = frozenset((
    "attack", "attacks", "awaken", "battle", "black", "blue", "barrier", "card", "combo", "double", "dragon",
    "end", "ends", "energy", "extra", "green", "hit", "hits", "life", "over", "pass", "play", "power", "ramp",
    "red", "rest", "strike", "this", "top", "turn", "use", "who", "yellow", "you", "by", "into", "from",
    "now", "hand", "main", "cost", "pick", "take", "ability",
))  # fmt: skip
"""Words of the grammar. A name that has one must be typed whole."""
_EVERYDAY = PEOPLE | GLUE | AIMS | {*PRONOUNS, "gained", "last", "maximum", "saved", "skip"}
"""These alone are no part of a name: "I'm" is not the Extra whose name starts so."""
_LONGEST_NAME = 5
_SHORTEST_CUT = 4
"""Letters: "her" is not Hercule."""

Preference = Callable[[Entry[FusionCard]], object]


class NameMatch(NamedTuple):
    length: int
    """In tokens."""
    fits: Entries
    whole: Entries


@dataclass
class Mention:
    typed: str = ""
    """Its name or number as typed, or else all its words."""
    start: int = -1
    option: str = ""
    fits: Entries | None = None
    """The cards with that name or number. None if neither was typed."""
    whole: Entries = field(default_factory=list)
    """Those of them whose name was not cut short."""
    given: set[str] = field(default_factory=set)
    """Which of "name" and "number" were typed."""
    figures: Figures = field(default_factory=Figures)
    awakened: bool | None = None
    rested: bool | None = None
    count: int = 1
    twin: str = ""
    """Which of several copies: "#2"."""
    written_out: str = ""
    """What only the board calls a card in play: its `id`, or the name of one that no library has."""

    @property
    def is_leader(self) -> bool:
        return "leader" in self.figures.kinds or self.awakened is not None

    def describes(self, entry: Entry[FusionCard]) -> bool:
        if self.fits is not None and entry not in self.fits:
            return False
        if self.is_leader and entry.card.kind != "leader":
            return False
        return not self.figures or self.figures.fit_a_side(entry.key, entry.card)

    def one_of(
        self, cards: Iterable[Entry[FusionCard]], *preferences: Preference
    ) -> Entry[FusionCard] | None:
        """The only one of these that is meant, if any is. Each preference narrows the field."""
        found = [entry for entry in dict.fromkeys(cards) if self.describes(entry)]
        for prefer in (*preferences, self.whole.__contains__):
            if len(found) > 1:
                found = [entry for entry in found if prefer(entry)] or found
        if len(found) > 1:
            raise Ambiguous(self.typed, [told_apart(entry) for entry in found], self.option, self.start)
        return found[0] if found else None

    def card(self, *preferences: Preference) -> Entry[FusionCard]:
        """The card of the library that is meant."""
        if self.fits is None:
            raise self.refusal(f'"{self.typed}" names no card: give its number or name')
        if entry := self.one_of(self.fits, *preferences):
            return entry
        if len(self.fits) > 1:
            raise self.refusal(f'no "{self.typed}" has those figures. `cards {self.typed}` lists them all')
        advice = " A change in power takes a sign: +5000" if "power" in self.figures.spans else ""
        raise self.refusal(f"those figures do not fit {told_apart(self.fits[0])}.{advice}")

    def may_be(self, more: "Mention") -> bool:
        """Whether later words can be about the same card."""
        figures, spans = self.figures, more.figures.spans
        if any(figures.spans.get(name, span) != span for name, span in spans.items()) or more.count > 1:
            return False
        have_kinds = (self.is_leader or figures.kinds) and (more.is_leader or more.figures.kinds)
        if have_kinds and self.is_leader != more.is_leader:
            return False
        if more.fits is None and self.fits and "power" in spans and not more.is_leader:
            return len(self.fits) > 1 or any(map(more.describes, self.fits))
        if more.fits is None:
            return not (self.fits and more.is_leader) or any(each.card.kind == "leader" for each in self.fits)
        if self.fits is None:
            return any(self.describes(each) and each.card.kind != "extra" for each in more.fits) and bool(
                self.is_leader or spans
            )
        return (any(each in self.fits for each in more.fits) and self.given != more.given) or (
            self.fits == more.fits and bool(spans)
        )

    def add(self, more: "Mention") -> None:
        """Take in what is said of the same card after a comma."""
        if more.fits:
            self.fits = [each for each in more.fits if each in (self.fits or more.fits)]
            self.typed, self.whole, self.given = more.typed, more.whole, self.given | more.given
        for name in ("colors", "kinds", "sets", "keywords"):
            own = getattr(self.figures, name)
            own += [each for each in getattr(more.figures, name) if each not in own]
            if len(own) > 1 and name != "keywords":
                raise more.refusal(f'"{self.typed}" cannot be both {own[0]} and {own[1]}')
        self.figures.spans |= more.figures.spans
        self.awakened = self.awakened if more.awakened is None else more.awakened
        self.rested = self.rested if more.rested is None else more.rested

    def refusal(self, message: str) -> Refused:
        return Refused(message, self.option)


def told_apart(entry: Entry[FusionCard]) -> str:
    """A card with its figures, in words that mean only that card."""
    card = entry.card
    figures = [
        f"{card.color or ''} {'' if card.kind == 'battle' else card.kind}".strip(),
        "" if card.cost is None else f"cost {card.cost}",
        "" if card.power is None else f"{card.power} power",
    ]
    name = f"{entry.key} {card.name}" if card.name != entry.key else entry.key
    return f"{name} ({', '.join(filter(None, figures))})" if any(figures) else name


def read_mention(reader: Reader, cards: Cards) -> Mention | None:
    start, mention = reader.at, Mention(option=reader.option)
    token, following = reader.peek(), reader.peek(1)
    if token and following and not token.signed and not name_at(reader, cards).length:
        counts = token.kind == "number" and token.value < LEAST_POWER and not Figures().read(reader)
        reader.at = start
        if counts or token.kind == "times":
            reader.at += 1
            mention.count = reader.count(token.value, start)
            reader.skip("copies of")
    first = reader.at
    while _read_part(reader, cards, mention):
        pass
    if reader.at == first:
        reader.at = start
        return None
    if not mention.typed:
        mention.typed, mention.start = reader.typed(first), reader.tokens[first].start
    if first == start and (count := reader.times_after()) is not None:
        mention.count = reader.count(count, start)
    return mention


def _read_name(reader: Reader, cards: Cards, mention: Mention) -> bool:
    """Takes a number or a name. One may stand beside the other, where they agree."""
    start = reader.at
    entry = _numbered(reader, cards)
    length, fits, whole = (reader.at - start, [entry], [entry]) if entry else name_at(reader, cards)
    reader.at, given = start + length, "number" if entry else "name"
    both = fits if mention.fits is None else [each for each in fits if each in mention.fits]
    if not both or given in mention.given:
        reader.at = start
        return False
    if mention.fits is None:
        mention.typed, mention.start = reader.typed(start), reader.tokens[start].start
    mention.fits, mention.whole = both, whole
    mention.given.add(given)
    return True


def _read_part(reader: Reader, cards: Cards, mention: Mention) -> bool:
    start = reader.at
    if _read_name(reader, cards, mention):
        return True
    if name_at(reader, cards).length > 1:
        return False
    if state := reader.skip(*STATES):
        setattr(mention, *STATES[state])
        return True
    if mention.fits and reader.skip("#") and (number := reader.number()):
        mention.twin = f"#{number}"
        return True
    reader.at = start
    if reader.skip("(", "["):
        while _read_part(reader, cards, mention) or mention.figures.read(reader, True) or reader.skip(","):
            pass
        if reader.skip(")", "]"):
            return True
        reader.at = start
    if mention.fits and reader.sees("blocker", "super combo") and _starts_card(reader, cards):
        return False
    token = reader.peek()
    if not mention.fits and "power" in mention.figures.spans and token and token.value >= LEAST_POWER:
        return False  # "10k 10k" is two.
    return mention.figures.read(reader)


def _starts_card(reader: Reader, cards: Cards) -> bool:
    """Whether the keyword here goes with a card that follows it."""
    start = reader.at
    reader.skip("blocker", "super combo")
    found = name_at(reader, cards).length or _numbered(reader, cards)
    reader.at = start
    return bool(found)


def _numbered(reader: Reader, cards: Cards) -> Entry[FusionCard] | None:
    match = take_pattern(reader, _NUMBER)
    if match is None:
        return None
    letters, series, number = (part for part in match.groups() if part is not None)
    prefix = letters.upper() + (series and series.zfill(2))
    for digits in (number, f"{int(number):02}", f"{int(number):03}"):
        if entry := cards.find(f"{prefix}-{digits}"):
            return entry
    key = f"{prefix}-{number}"
    raise Missing(("cards", key), f"{key} is not in the library", "figures", example={"power": 20000})


def card_at(reader: Reader, cards: Cards) -> int:
    """How many tokens a card's number or name takes in a question, where a word may be only English."""
    start, token = reader.at, reader.tokens[reader.at]
    if token.kind != "word":
        return name_at(reader, cards).length
    if take_pattern(reader, _NUMBER) or take_pattern(reader, SET):
        return reader.at - start
    after, is_english = reader.peek(1), token.text in _OWN_WORDS or _is_everyday(token.text)
    has_capital = start > 0 and reader.text[token.start].isupper()
    goes_on = after and after.kind == "word" and after.text not in _OWN_WORDS and after.text.isalpha()
    if is_english and not (has_capital or goes_on):
        return 0  # This spares most lines the index of names.
    found = name_at(reader, cards)
    if found.length != 1 or (has_capital and found.whole):
        return found.length
    is_scrap = not (found.whole or has_capital) and all(each.card.kind == "extra" for each in found.fits)
    return 0 if is_english or (is_scrap and len(reader.tokens) > 1) else 1


def _starts_a_name(reader: Reader, cards: Cards) -> bool:
    """Whether a number is the start of a whole name, as in `Two-Headed Ogre`."""
    ends = range(reader.at + 2, min(reader.at + _LONGEST_NAME, len(reader.tokens)) + 1)
    is_number = reader.tokens[reader.at].kind == "number"
    return is_number and any(cards.peek(reader.typed(reader.at, end)) for end in ends)


def _is_everyday(word: str) -> bool:
    return word in _EVERYDAY or is_idle(word)


def name_at(reader: Reader, cards: Cards) -> NameMatch:
    """The longest name that starts here. The reader stays put."""
    token = reader.peek()
    if token is None or not (token.kind in ("word", "times") or _starts_a_name(reader, cards)):
        return NameMatch(0, [], [])
    matches = []
    for match in _names_with(cards, fold(token.text)[:3]).matches(reader.tokens, reader.at):
        typed = [each.text for each in reader.tokens[reader.at : reader.at + match.length]]
        is_whole = match.whole and match.fit < Fit.SHORTENED
        is_scrap = len("".join(typed)) < _SHORTEST_CUT and typed[0] not in match.name.words
        if typed in (["hits"], ["super"]) or is_scrap:
            continue
        if is_whole or (_OWN_WORDS.isdisjoint(typed) and not all(map(_is_everyday, typed))):
            matches.append(match)
    length = max((match.length for match in matches), default=0)
    fits: dict[Entry[FusionCard], bool] = {}
    for match in matches:
        for entry in _index(cards)[match.name.meaning][1] if match.length == length else ():
            fits[entry] = fits.get(entry, False) or match.whole
    found = sorted(fits, key=lambda entry: entry.key)
    return NameMatch(length, found, [entry for entry in found if fits[entry]])


@lru_cache(maxsize=4)
def _index(cards: Cards) -> dict[str, tuple[str, Entries]]:
    """Each way to name cards, with its folded form. "Son Gohan : Youth" is also "Gohan" and "Youth Gohan"."""
    by_name: dict[str, Entries] = {}
    for entry in cards.entries():
        for name in entry.names if entry.shipped_set else (entry.key, *entry.names, *entry.card.aliases):
            by_name.setdefault(name, []).append(entry)
    index: dict[str, tuple[str, Entries]] = {}
    for name, entries in by_name.items():
        if entries[0].shipped_set or entries[0].card.kind != "list":
            for each, folded in _spellings(name):
                index.setdefault(each, (folded, []))[1].extend(entries)
    return index


@lru_cache(maxsize=4096)
def _spellings(name: str) -> list[tuple[str, str]]:
    short, _, form = name.partition(" : ")
    nickname = f"{form} {short.removeprefix('Son ').removeprefix('Majin ')}" if form else name
    ways = {name, short, nickname, short.removeprefix("Son "), name.removeprefix("Son ")}
    return [(each, fold(each)) for each in ways]


@lru_cache(maxsize=512)
def _names_with(cards: Cards, letters: str) -> Vocabulary[str]:
    """A vocabulary of every name would take longer to build than a line may take to answer."""
    return _shortened(tuple(name for name, (folded, _) in _index(cards).items() if letters in folded))


@lru_cache(maxsize=512)
def _shortened(full_names: tuple[str, ...]) -> Vocabulary[str]:
    """Most stay as they are when the prompt adds a card."""
    return names(full_names, shorten=True)


def unknown_word(reader: Reader, cards: Cards, advice: str) -> Refused:
    token = reader.peek()
    if token and token.kind != "word":
        return reader.refusal(f'"{reader.rest()[:80]}" is not understood here. {advice}')
    return reader.unknown("card or word", _names_with(cards, ""), advice=advice)
