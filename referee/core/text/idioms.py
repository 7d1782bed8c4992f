"""Putting the many ways to say a thing into one, by a table of patterns and their plain words.

    {"N out of M hp|health": "health N max health M", "on? my turn": ""}

A pattern is words with spaces between. `a|b` is either word, and `a?` may be left out. `N`, `M` and `K` are
numbers, `S` has a sign, `D` is dice, and `W=a|b` is a word that the plain form repeats. Three parts take no
word: `^` and `$` are the start and end of a clause, and `!a|N` says what does not come next.
Unlike a regular expression, a table costs next to nothing at start-up.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from referee.core.text.reader import Reader, Token

_ENDS = frozenset((*",;.?!:()", "and", "but", "so", "then", "vs", "against", "if", "while", "when"))


class _Part(NamedTuple):
    words: frozenset[str]
    name: str
    is_optional: bool


class Idioms:
    """At each word the first pattern that fits is taken, so `"speed N": "speed N"` guards those words."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._by_first: dict[str, list[tuple[int, str, str]]] = {}
        for order, (pattern, plain) in enumerate(table.items()):
            for part in map(_part, pattern.removeprefix("^ ").split()):
                for word in part.words:
                    self._by_first.setdefault(word, []).append((order, pattern, plain))
                if not part.is_optional:
                    break

    def plainly(self, reader: Reader, kept: Callable[[Reader], int] = lambda _: 0) -> str:
        """The reader's text. `kept` says how many tokens here are a name, which stays as it is."""
        line, pieces, copied, at = reader.tokens, [], 0, 0
        while at < len(line):
            found = self._plain(reader, at)
            reader.at = at
            length = kept(reader)
            if found and found[0] - at >= length:
                pieces += [reader.text[copied : line[at].start], f" {found[1]} "]
                at, copied = found[0], line[found[0] - 1].end
            else:
                at += length or 1
        return "".join([*pieces, reader.text[copied:]])

    def _plain(self, reader: Reader, at: int) -> tuple[int, str] | None:
        entries = (entry for key in _keys(reader.tokens[at]) for entry in self._by_first.get(key, ()))
        for _, pattern, plain in sorted(entries):
            taken: dict[str, str] = {}
            if end := _end(pattern.split(), reader, at, taken):
                return end, " ".join(taken[word] if word.isupper() else word for word in plain.split())
        return None


def _part(text: str) -> _Part:
    is_optional = text.endswith("?") and len(text) > 1
    text = text[:-1] if is_optional else text
    name, words = (text[0], text[2:]) if text[0].isupper() and text[1:2] == "=" else (text, text)
    return _Part(frozenset("N" if w in ("M", "K") else w for w in words.split("|")), name, is_optional)


def _keys(token: Token) -> tuple[str, ...]:
    """The words of a pattern that a token fits."""
    if token.kind == "number":
        return token.text, "S" if token.signed else "N"
    return (token.text, "D") if token.kind == "dice" else (token.text,)


def _end(parts: list[str], reader: Reader, at: int, taken: dict[str, str]) -> int | None:
    """Where the words from `at` that fit these parts end."""
    if not parts:
        return at
    line, text, rest = reader.tokens, parts[0], parts[1:]
    if text in "^$":
        place = at - (text == "^")
        is_edge = not 0 <= place < len(line) or line[place].text in _ENDS
        return _end(rest, reader, at, taken) if is_edge else None
    part = _part(text.removeprefix("!"))
    fits = at < len(line) and not part.words.isdisjoint(_keys(line[at]))
    if text[0] == "!":
        return None if fits else _end(rest, reader, at, taken)
    if fits and (end := _end(rest, reader, at + 1, taken)):
        taken[part.name] = reader.typed(at, at + 1)
        return end
    taken[part.name] = ""
    return _end(rest, reader, at, taken) if part.is_optional else None
