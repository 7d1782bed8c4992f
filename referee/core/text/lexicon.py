"""Plain English phrases, and what each means. Unlike a `Vocabulary`, it costs little to build.

An idiom is a phrase with gaps and choices, and means the plain words that stand for it:

    {"N out of M hp|health": "health N max health M", "on? my turn": ""}

`a|b` is either word, and `a?` may be left out. `N`, `M` and `K` are numbers, `S` has a sign, `D` is dice, and
`W=a|b` is a word that the meaning repeats. Three parts take no word: `^` and `$` are the start and end of a
clause, and `!a|N` says what does not come next.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from referee.core.text.reader import Reader, Token

_LONGEST = 6
"""How many words a phrase may have."""
_SHORTEST_STEM = 3
_SHORTEST_SLIP = 5
_ENDS = frozenset((*",;.?!:()", "and", "but", "so", "then", "vs", "against", "if", "while", "when"))


class Phrase(NamedTuple):
    length: int
    """How many tokens it takes."""
    meaning: str
    gaps: Mapping[str, int] = {}
    """For an idiom, the token that fills each of its gaps."""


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

    def match(self, line: Sequence[Token], at: int) -> Phrase | None:
        """The idiom, or else the longest phrase, that starts at a token."""
        keys = _keys(line[at]) if at < len(line) else ()
        for order in sorted(order for key in keys for order in self._openings.get(key, ())):
            pattern, meaning = self._idioms[order]
            gaps: dict[str, int] = {}
            if end := _end(pattern.split(), line, at, gaps):
                return Phrase(end - at, meaning, gaps)
        if not (self._words or self._verbs or self._nouns):
            return None
        return self._match([token.text for token in line[at : at + _LONGEST]])

    def plainly(self, reader: Reader, kept: Callable[[Reader], int] = lambda _: 0) -> str:
        """The reader's text, with each phrase as its meaning. `kept` says how many tokens here are a name."""
        line, pieces, copied, at = reader.tokens, [], 0, 0
        while at < len(line):
            found, reader.at = self.match(line, at), at
            length = kept(reader)
            if found and found.length >= length:
                typed = {gap: reader.typed(place, place + 1) for gap, place in found.gaps.items()}
                plain = (typed.get(word, "") if word.isupper() else word for word in found.meaning.split())
                pieces += [reader.text[copied : line[at].start], f" {' '.join(plain)} "]
                length, copied = found.length, line[at + found.length - 1].end
            at += length or 1
        return "".join([*pieces, reader.text[copied:]])

    @cached_property
    def _openings(self) -> dict[str, list[int]]:
        """The idioms that may start with each word."""
        openings: dict[str, list[int]] = {}
        for order, (pattern, _) in enumerate(self._idioms):
            for part in map(_part, pattern.removeprefix("^ ").split()):
                for word in part.words:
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
                (self._words, first),
                *((self._verbs, stem) for stem in stems),
                (self._nouns, first),
                (self._nouns, first.removesuffix("s")),
            ]
            for index, head in places:
                if head + rest in index:
                    return Phrase(length, index[head + rest])
        return None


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
    name: str
    is_optional: bool


@cache
def _part(text: str) -> _Part:
    is_optional = text.endswith("?") and len(text) > 1
    text = text[:-1] if is_optional else text
    name, words = (text[0], text[2:]) if text[0].isupper() and text[1:2] == "=" else (text, text)
    return _Part(frozenset(("N" if words in ("M", "K") else words).split("|")), name, is_optional)


def _keys(token: Token) -> tuple[str, ...]:
    """The words of a pattern that a token fits."""
    if token.kind == "number":
        return token.text, "S" if token.signed else "N"
    return (token.text, "D") if token.kind == "dice" else (token.text,)


def _end(parts: list[str], line: Sequence[Token], at: int, gaps: dict[str, int]) -> int | None:
    """Where the words from `at` that fit these parts end."""
    if not parts:
        return at
    text, rest = parts[0], parts[1:]
    if text in "^$":
        place = at - (text == "^")
        is_edge = not 0 <= place < len(line) or line[place].text in _ENDS
        return _end(rest, line, at, gaps) if is_edge else None
    part = _part(text.removeprefix("!"))
    fits = at < len(line) and not part.words.isdisjoint(_keys(line[at]))
    if text[0] == "!":
        return None if fits else _end(rest, line, at, gaps)
    if fits and (end := _end(rest, line, at + 1, gaps)):
        gaps[part.name] = at
        return end
    return _end(rest, line, at, gaps) if part.is_optional else None
