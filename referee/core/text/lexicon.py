"""Plain English phrases, and what each means. Unlike a `Vocabulary`, it costs little to build.

An idiom is a phrase with gaps and choices, and means the plain words that stand for it:

    {"N out of M hp|health": "health N max health M", "on? my turn": ""}

`a|b_c` is either "a" or "b c". `a?` may be left out, and `a*` may be repeated too. `N`, `M` and `K` are
numbers, `T` is one in thousands, `S` has a sign, and `D` is dice. `P` and `Q` are players, where the line has
their names marked. `O` is any one word, `A`, `B` and `C` are as few words as will do, and `R` may hold marks
too. `W=a|b` is a word that the meaning repeats. Some parts take no word: `^` and `$` are the start and end of
a clause, `^^` and `$$` those of the line, and `!a|N` says what does not come next.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple, Self

from referee.core.text.reader import Reader, Token

_LONGEST = 6
"""How many words a phrase may have."""
_SHORTEST_STEM = 3
_SHORTEST_SLIP = 5
_ENDS = frozenset((*",;.?!:()", "and", "but", "so", "then", "vs", "against", "if", "while", "when"))
_QUESTIONS = frozenset(("chance", "chances", "how", "odds", "what"))
"""These end a clause too, but open the next."""
_EDGES = ("^", "$", "^^", "$$")
_STRETCHES = ("O", "A", "B", "C", "R")
_ALIKE = {"M": "N", "K": "N", "Q": "P"}

Gaps = dict[str, tuple[int, int]]


class Phrase(NamedTuple):
    length: int
    """How many tokens it takes."""
    meaning: str
    gaps: Mapping[str, tuple[int, int]] = {}
    """For an idiom, where the tokens that fill each of its gaps start and end."""

    def filled(self, reader: Reader) -> str:
        """The meaning, with each gap as it was typed."""
        words = self.meaning.split()
        return " ".join(
            reader.typed(*self.gaps.get(word, (0, 0))) if word.isupper() else word for word in words
        )


class Lexicon:
    """Each meaning with its phrases, which commas set apart. A later meaning takes a phrase from an earlier.

    A phrase of `verbs` is found with any regular ending on its first word, and one of `nouns` in the plural.
    `idioms` come before these, and the first that fits is taken, so `"speed N": "speed N"` guards its words.
    """

    def __init__(
        self,
        words: Mapping[str, str] = {},
        verbs: Mapping[str, str] = {},
        nouns: Mapping[str, str] = {},
        idioms: Mapping[str, str] = {},
    ) -> None:
        self._idioms = list(idioms.items())
        self._words, self._verbs, self._nouns = _index(words), _index(verbs), _index(nouns)

    def extend(self, words: Mapping[str, str], verbs: Mapping[str, str], nouns: Mapping[str, str]) -> Self:
        """Adds more phrases, which take the place of any that they repeat."""
        self._words |= _index(words)
        self._verbs |= _index(verbs)
        self._nouns |= _index(nouns)
        return self

    def match(self, line: Sequence[Token], at: int) -> Phrase | None:
        """The idiom, or else the longest phrase, that starts at a token."""
        if idiom := self._idiom(line, at):
            return idiom
        if not (self._words or self._verbs or self._nouns):
            return None
        return self._match([token.text for token in line[at : at + _LONGEST]])

    def whole(self, reader: Reader) -> str | None:
        """The meaning of the first idiom that takes all of a line."""
        idiom = self._idiom(reader.tokens, 0, "$$")
        return idiom.filled(reader) if idiom else None

    def _idiom(self, line: Sequence[Token], at: int, *then: str) -> Phrase | None:
        keys = (*_keys(line[at]), "") if at < len(line) else ()
        for order in sorted({order for key in keys for order in self._openings.get(key, ())}):
            pattern, meaning = self._idioms[order]
            gaps: Gaps = {}
            if (end := _end([*pattern.split(), *then], line, at, gaps)) and end > at:
                return Phrase(end - at, meaning, gaps)
        return None

    def plainly(self, reader: Reader, kept: Callable[[Reader], int] = lambda _: 0) -> str:
        """The reader's text, with each phrase as its meaning. `kept` says how many tokens here are a name."""
        line, pieces, copied, at = reader.tokens, [], 0, 0
        while at < len(line):
            found, reader.at = self.match(line, at), at
            length = kept(reader)
            if found and found.length >= length:
                pieces += [reader.text[copied : line[at].start], f" {found.filled(reader)} "]
                length, copied = found.length, line[at + found.length - 1].end
            at += length or 1
        return "".join([*pieces, reader.text[copied:]])

    @cached_property
    def _openings(self) -> dict[str, list[int]]:
        """The idioms that may start with each word, and under "" those that may start with any."""
        openings: dict[str, list[int]] = {}
        for order, (pattern, _) in enumerate(self._idioms):
            for part in (_part(text) for text in pattern.split() if text not in _EDGES and text[0] != "!"):
                for word in (*part.words, *(each[0] if len(each) > 1 else "" for each in part.others)):
                    openings.setdefault(word, []).append(order)
                if not part.is_optional:
                    break
        return openings

    def mistyped(self, word: str) -> Phrase | None:
        """The word that this is but for two letters swapped or one doubled, which makes no other word."""
        for at in range(1, len(word)) if len(word) >= _SHORTEST_SLIP else ():
            head, letter, rest = word[:at], word[at], word[at + 1 :]
            swapped, doubled = head + rest[:1] + letter + rest[1:], head + letter * 2 + rest
            single = head + rest if letter == head[-1] else word
            for each in (swapped, doubled, single):
                if found := self._match([each]):
                    return found
        return None

    def _match(self, texts: list[str]) -> Phrase | None:
        stems = list(_stems(texts[0])) if texts else []
        for length in range(len(texts), 0, -1):
            first, rest = texts[0], "".join(f" {text}" for text in texts[1:length])
            places = [
                (self._words, first + rest),
                *((self._verbs, stem + rest) for stem in stems),
                (self._nouns, first + rest),
                (self._nouns, (first + rest).removesuffix("s")),
            ]
            for index, phrase in places:
                if phrase in index:
                    return Phrase(length, index[phrase])
        return None


def fit(pattern: str, reader: Reader) -> dict[str, str] | None:
    """What was typed in each gap, if all of a line fits a pattern. One that is left out is empty."""
    gaps: Gaps = {}
    if not _end([*pattern.split(), "$$"], reader.tokens, 0, gaps):
        return None
    return defaultdict(str, {gap: reader.typed(*place) for gap, place in gaps.items()})


def either(*lists: str) -> str:
    """The phrases of lists that are written with commas, as the choices of one part."""
    return ", ".join(lists).replace(", ", "|").replace(" ", "_")


def _index(meanings: Mapping[str, str]) -> dict[str, str]:
    index: dict[str, str] = {}
    for meaning, phrases in meanings.items():
        index |= dict.fromkeys(phrases.split(", "), meaning)
    return index


def _stems(word: str) -> Iterator[str]:
    """The verbs that a word could be a form of."""
    yield word
    for ending in ("s", "es", "ed", "ing"):
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < _SHORTEST_STEM - (ending != "s"):
            continue
        yield stem
        if ending in ("ed", "ing"):
            yield f"{stem}e"
            if stem[-1] == stem[-2]:
                yield stem[:-1]
        if stem[-1] == "i":
            yield f"{stem[:-1]}y"


class _Part(NamedTuple):
    words: frozenset[str]
    others: tuple[tuple[str, ...], ...]
    """The choices that are not just one token: phrases, the longest first, then edges and stretches."""
    name: str
    is_optional: bool
    repeats: bool


@cache
def _part(text: str) -> _Part:
    ending = text[-1] if len(text) > 1 and text[-1] in "?*" and text[-2] != "|" else ""
    text = text.removesuffix(ending)
    name, words = (text[0], text[2:]) if text[0].isupper() and text[1:2] == "=" else (text, text)
    choices = [_ALIKE.get(each, each) for each in words.replace("'", "").split("|")]
    others = [each for each in choices if "_" in each or each in _EDGES or each in _STRETCHES]
    phrases = sorted((tuple(each.split("_")) for each in others), key=len, reverse=True)
    return _Part(frozenset(choices).difference(others), tuple(phrases), name, bool(ending), ending == "*")


def _keys(token: Token) -> tuple[str, ...]:
    """The words of a pattern that a token fits."""
    if token.kind == "word":
        return (token.text,)
    if token.kind == "number":
        if token.signed:
            return token.text, "S"
        return (token.text, "N", "T") if token.value >= 1000 else (token.text, "N")
    return token.text, {"dice": "D", "player": "P"}.get(token.kind, token.text)


def _end(parts: list[str], line: Sequence[Token], at: int, gaps: Gaps) -> int | None:
    """Where the words from `at` that fit these parts end."""
    if not parts:
        return at
    text, rest = parts[0], parts[1:]
    part = _part(text.removeprefix("!"))
    ends = _ends(part, line, at)
    if text[0] == "!":
        return None if ends else _end(rest, line, at, gaps)
    while part.repeats and ends and (further := _ends(part, line, ends[0])):
        ends[:0] = further
    for after in ends:
        if end := _end(rest, line, after, gaps):
            gaps[part.name] = at, after
            return end
    return _end(rest, line, at, gaps) if part.is_optional else None


def _ends(part: _Part, line: Sequence[Token], at: int) -> list[int]:
    """Where each of a part's choices that fits here ends, in the order in which they are tried."""
    ends: list[int] = []
    here = _keys(line[at]) if at < len(line) else ()
    for choice in part.others:
        if len(choice) == 1:
            ends += _open_ends(choice[0], line, at)
        elif choice[0] in here and _spells(choice, line[at : at + len(choice)]):
            ends.append(at + len(choice))
    if not part.words.isdisjoint(here):
        ends.append(at + 1)
    return ends


def _spells(words: tuple[str, ...], typed: Sequence[Token]) -> bool:
    return len(typed) == len(words) and all(word in _keys(typed[n]) for n, word in enumerate(words))


def _open_ends(choice: str, line: Sequence[Token], at: int) -> Sequence[int]:
    """The same for an edge or a stretch."""
    if choice in _EDGES:
        place = at - (choice[0] == "^")
        is_edge = not 0 <= place < len(line) or (len(choice) == 1 and line[place].text in _ENDS)
        return [at] if is_edge or (choice == "$" and line[at].text in _QUESTIONS) else []
    last = min(at + 1, len(line)) if choice == "O" else len(line)
    if choice != "R":
        last = next((place for place in range(at, last) if line[place].kind == "mark"), last)
    return range(at + 1, last + 1)
