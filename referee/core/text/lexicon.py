"""Plain English by class of word. Unlike a `Vocabulary`, it forgives few slips and costs little to build."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from referee.core.text.tokens import Token

_LONGEST = 6
"""How many words a phrase may have."""
_SHORTEST_STEM = 3
_SHORTEST_SLIP = 5


class Phrase(NamedTuple):
    length: int
    """How many tokens it takes."""
    meaning: str


class Lexicon:
    """Each meaning with its phrases, which commas set apart. A later meaning takes a phrase from an earlier.

    A phrase of `verbs` is found with any regular ending on its first word, and one of `nouns` in the plural.
    """

    def __init__(self, words: Mapping[str, str], verbs: Mapping[str, str], nouns: Mapping[str, str]) -> None:
        self._words, self._verbs, self._nouns = _index(words), _index(verbs), _index(nouns)

    def match(self, line: Sequence[Token], at: int) -> Phrase | None:
        """The longest phrase that starts at a token."""
        return self._match([token.text for token in line[at : at + _LONGEST]])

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
