"""The names that could stand in one place of a line, and how well typed words fit each."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Generic, NamedTuple, Self, TypeVar

from referee.core.text.tokens import LONGEST_LINE, Token, tokens

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")

_SHORTEST_START = 3
_SHORTEST_SLIP = 5
_SUGGESTIONS = 3
_NEAR = 0.8
_SMALL_WORDS = frozenset(
    ("a", "an", "and", "at", "for", "in", "is", "my", "no", "of", "on", "the", "to", "with")
)
_SPELLINGS = (
    (r"(?<=...)our(?=s?$|ed$)", "or"),
    (r"(?<=..)ence(?=s?$)", "ense"),
    (r"(?<=...)i[sz](?=e[ds]?$|ing$)", "ic"),
    (r"(?<=..[bt])re(?=s?$)", "er"),
    (r"(?<=..)ies?$", "y"),
    (r"staves$", "staff"),
    (r"(?<=ch|sh|ss|.x)es$", ""),
    (r"(?<=..)(?<!s)s+$", ""),
)
_RESPELLINGS = [(re.compile(pattern), plain) for pattern, plain in _SPELLINGS]


class Fit(IntEnum):
    """How typed words fit a name. Of two fits over the same words, the lower wins."""

    EXACT = 0
    RESPELLED = 1
    SHORTENED = 2
    SLIPPED = 3


class Name(NamedTuple, Generic[T_co]):
    meaning: T_co
    label: str
    words: tuple[str, ...]
    marks: frozenset[str]
    shorten: bool
    slips: bool
    cut: bool


class Match(NamedTuple, Generic[T_co]):
    length: int
    """How many tokens it takes."""
    fit: Fit
    name: Name[T_co]
    whole: bool = True
    """Whether each of the name's words was typed."""


class Vocabulary(Generic[T]):
    """Names with their meanings. Build one once and keep it: matching is much cheaper than building.

    Every name is found whatever its case, accents, spaces and hyphens, in the plural, and as the British
    spell it. Options of `add` let more through:

    - `shorten`: words may be left out or cut short (`kozane`, `full plate`, `phys`).
    - `slips`: one letter of a word may be wrong, missing, extra or swapped with the next.

    Give these only where every name of that kind is known. Else an unknown card would pass for a known one.
    Elsewhere there is `cut`, by which each word of a longer name needs only its start (`prac strike`),
    and one of its long words may lack a letter or have two swapped (`rock barage`).
    """

    def __init__(
        self, names: Mapping[str, T] | None = None, shorten: bool = False, slips: bool = False
    ) -> None:
        self.names: list[Name[T]] = []
        self._whole: dict[str, list[Name[T]]] = {}
        self._by_word: dict[str, list[tuple[Name[T], int]]] = {}
        self._by_ends: dict[str, set[str]] = {}
        self._fitting: dict[str, list[tuple[Name[T], int]]] = {}
        self._longest = 0
        for name, meaning in (names or {}).items():
            self.add(name, meaning, shorten, slips)

    def add(
        self,
        name: str,
        meaning: T,
        shorten: bool = False,
        slips: bool = False,
        label: str = "",
        cut: bool = False,
    ) -> Self:
        """`label` stands for it in a refusal. Where cards share a name, it must tell them apart."""
        words, marks = _parts(name)
        entry = Name(meaning, label or name, words, marks, shorten, slips, cut)
        self.names.append(entry)
        whole = "".join(words)
        self._whole.setdefault(whole, []).append(entry)
        self._longest = max(self._longest, len(whole))
        for place, word in enumerate(words if shorten else words[:1]):
            for each in {word, "".join(words[place : place + 2])}:
                if each not in self._by_word:
                    self._by_ends.setdefault(f"{each[0]}-", set()).add(each)
                    self._by_ends.setdefault(f"-{each[-2:]}", set()).add(each)
                self._by_word.setdefault(each, []).append((entry, place))
        self._fitting.clear()
        return self

    def matches(self, line: Sequence[Token], at: int) -> list[Match[T]]:
        """Every way in which a name starts at a token."""
        found = list(self._exact(line, at))
        typed = []
        for token in line[at : at + self._longest]:
            if token.kind == "mark":
                break
            typed.append(token.text)
        if typed and line[at].kind == "word":
            starts = self._starting(typed[0])
            if len(typed) > 1:
                starts = starts + self._starting(typed[0] + typed[1])
            for name, place in starts:
                found += _aligned(typed, name, place, self._by_word)
        return found

    def near(self, typed: str) -> list[str]:
        """The few names that a refused phrase may mean: those that hold it or nearly spell it."""
        words = _parts(typed[:80])[0]
        stems, joined = {stem(word) for word in words}, "".join(words)
        is_telling, letters = bool(stems - _SMALL_WORDS), dict.fromkeys(map(ord, joined))
        scores: dict[str, float] = {}
        for whole, names in self._whole.items():
            # Only the letters that were typed can match, which rules most names out cheaply.
            shared = min(len(joined), len(whole) - len(whole.translate(letters)))
            likeness = _likeness(joined, whole) if 2 * shared >= _NEAR * (len(joined) + len(whole)) else 0
            for name in names:
                is_nickname = name.shorten and len(words) == 1 and _is_nickname(joined, name.words[0])
                if likeness >= _NEAR and len(joined) > _SHORTEST_START:
                    scores[name.label] = likeness
                elif is_nickname or (is_telling and stems <= _stems(name.words)):
                    scores[name.label] = 0
        return sorted(scores, key=lambda label: -scores[label])[:_SUGGESTIONS]

    def _exact(self, line: Sequence[Token], at: int) -> Iterator[Match[T]]:
        joined, marks = "", set()
        for length, token in enumerate(line[at:], 1):
            if token.kind != "mark":
                joined += _in_name(line, at + length - 1) if length > 1 else token.text
            else:
                marks.add(token.text)
            if len(joined) > self._longest:
                return
            for name in self._whole.get(joined, ()):
                # A comma or a colon ends a name, unless the name has one.
                if marks <= name.marks and token.text not in (",", ":"):
                    yield Match(length, Fit.EXACT, name)

    def _starting(self, typed: str) -> list[tuple[Name[T], int]]:
        """The names with a word that `typed` could be, and that word's place."""
        if typed not in self._fitting:
            # One slip leaves a word's first letter, or its last two, as they were.
            near = self._by_ends.get(f"{typed[0]}-", set()) | self._by_ends.get(f"-{typed[-2:]}", set())
            fits = ((word, _word_fit(typed, word)) for word in sorted(near))
            self._fitting[typed] = [
                (name, place)
                for word, fit in fits
                if fit is not None
                for name, place in self._by_word[word]
                if fit != Fit.SHORTENED or name.shorten or name.cut or name.slips
            ]
        return self._fitting[typed]


def names(each: Iterable[str], shorten: bool = False, slips: bool = False) -> Vocabulary[str]:
    """Names that mean themselves. For players, `names(players)` also reads `Ann's`."""
    return Vocabulary({name: name for name in each}, shorten, slips)


def synonyms(meanings: Mapping[T, str], slips: bool = False) -> Vocabulary[T]:
    """Each meaning with the ways to say it: `{"defend": "defend, def, defense"}`. The first is its label."""
    vocabulary: Vocabulary[T] = Vocabulary()
    for meaning, phrases in meanings.items():
        ways = phrases.split(", ")
        for phrase in ways:
            vocabulary.add(phrase, meaning, slips=slips, label=ways[0])
    return vocabulary


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """One form for a word's singular and plural, British and American."""
    for pattern, plain in _RESPELLINGS:
        word = pattern.sub(plain, word)
    return word


@lru_cache(maxsize=4096)
def _stems(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(stem, words))


def _likeness(typed: str, name: str) -> float:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, typed, name).ratio()


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """A name's words, and its marks."""
    if name.isascii() and name.replace(" ", "").isalpha():
        return tuple(name.lower().split()), frozenset()
    found = tokens(name[:LONGEST_LINE])
    marks = frozenset(token.text for token in found if token.kind == "mark")
    return tuple(_in_name(found, n) for n, token in enumerate(found) if token.kind != "mark"), marks


def _in_name(line: Sequence[Token], at: int) -> str:
    """The dash of `Android-17` is no minus."""
    is_joined = at > 0 and line[at - 1].end == line[at].start
    return line[at].text.removeprefix("-") if is_joined else line[at].text


def _aligned(typed: list[str], name: Name[T], first: int, known: Container[str]) -> Iterator[Match[T]]:
    """The ways in which the typed words are the name's, in order, from its word at `first`."""
    pending, given, length = [(0, first, 0, Fit.RESPELLED)], len(typed), len(name.words)
    while pending:
        taken, place, covered, worst = pending.pop()
        # `fire ball` is two typed words for one, and `chainmail` one for two.
        for more, words in ((1, 1), (2, 1), (1, 2)):
            if taken + more > given or place + words > length:
                continue
            word = "".join(name.words[place : place + words])
            fit = _word_fit("".join(typed[taken : taken + more]), word)
            if fit is None or (more != words and fit == Fit.SHORTENED) or (more > 1 and fit == Fit.SLIPPED):
                continue
            # A word that is right as it stands is no slip: `mage magic 9` has no Male Magic.
            is_forgiven = name.slips or (name.cut and length > 1 and _is_mistyped(typed[taken], word))
            if fit == Fit.SLIPPED and (not is_forgiven or typed[taken] in known):
                continue
            # An abbreviation is one letter from too many words: `all` is not `agl`.
            if fit == Fit.SLIPPED and len(word) <= _SHORTEST_START and not name.shorten:
                continue
            state = (taken + more, covered + words, max(worst, fit))
            if _is_enough(name, first, typed[: state[0]], state[1], state[2]):
                whole = state[1] == length
                yield Match(state[0], state[2] if whole else max(state[2], Fit.SHORTENED), name, whole)
            after = range(place + words, length if name.shorten else place + words + 1)
            pending += [(state[0], each, state[1], state[2]) for each in after]


def _is_enough(name: Name[T], first: int, typed: list[str], covered: int, fit: Fit) -> bool:
    if fit == Fit.SLIPPED and len("".join(name.words[first : first + covered])) < _SHORTEST_SLIP:
        # Short words are too close to each other for any slip but a swap: a `mace` is no Mage.
        return sorted(typed[0]) == sorted(name.words[first]) and len(typed[0]) > _SHORTEST_START
    if covered == len(name.words):
        return name.shorten or fit != Fit.SHORTENED or (name.cut and covered > 1)
    if not name.shorten or typed[-1] in _SMALL_WORDS or typed[0] in _SMALL_WORDS:
        return False
    if fit == Fit.SLIPPED and covered == 1 and typed[0][0] != name.words[first][0]:
        return False  # `qstaff` is not Magic Staff.
    # The start of a later word alone is too little: `dance` is not Blade Dancer.
    return fit != Fit.SHORTENED or first == 0 or covered > 1


@lru_cache(maxsize=16384)
def _word_fit(typed: str, word: str) -> Fit | None:
    keeps_ending = ("ss" in typed) == ("ss" in word) or typed == f"{word}s"  # Bo is no boss.
    if typed == word or (keeps_ending and typed[:2] == word[:2] and stem(typed) == stem(word)):
        return Fit.RESPELLED
    if not (typed.isalpha() and word.isalpha()) or len(typed) < _SHORTEST_START:
        return None
    if word.startswith(typed):
        return Fit.SHORTENED
    if _one_slip(typed, word) or (typed[-1] == "s" and _one_slip(typed[:-1], word)):
        return Fit.SLIPPED
    return None


def _is_nickname(typed: str, word: str) -> bool:
    """`scimmy` starts as Scimitar does, and `qstaff` is Quarterstaff without its middle."""
    shared = _SHORTEST_START + 1
    return len(typed) > shared and (
        typed[:shared] == word[:shared] or f"{word[0]}{word[1 - len(typed) :]}" == typed
    )


def _is_mistyped(typed: str, word: str) -> bool:
    """In a long word, a letter that is missing or out of order makes no other word. A wrong one may."""
    is_swapped = sorted(typed) == sorted(word)
    is_doubled = len(typed) > len(word) and {*typed} == {*word} and typed[-1] == word[-1]
    return len(word) > _SHORTEST_SLIP and (is_swapped or is_doubled or len(typed) == len(word) - 1)


def _one_slip(typed: str, word: str) -> bool:
    if abs(len(typed) - len(word)) > 1:
        return False
    same = next((n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if same is None:
        return True
    typed, word = typed[same:], word[same:]
    swapped = typed[1::-1] + typed[2:]
    return word in (typed[1:], swapped) or word[1:] in (typed, typed[1:])
