"""A grammar of card text, and the parser that finds every way to read a text by it.

A rule's pattern is a regular expression in which `{symbol}` stands for another rule's phrase, and `{symbol?}`
for one that may be absent. Its meaning is called with the groups and the phrases' meanings, in order.
"""

import re
from typing import Any

Data = dict[str, Any]
Effects = list[Data]
Rules = dict[str, dict[str, Any]]
"""For each symbol, its patterns and the functions that give their meanings."""
_Found = list[tuple[Any, int]]

_SYMBOL = re.compile(r"\{([a-z_]+\??)\}")
_MOST_READINGS = 100


class NotUnderstood(Exception):
    """The words have no meaning in the vocabulary, or more than one."""


class _TooManyReadings(Exception):
    pass


def require(holds: object) -> None:
    if not holds:
        raise NotUnderstood


class Grammar:
    def __init__(self, rules: Rules) -> None:
        self.rules = {
            symbol: [(_pieces(pattern), meaning) for pattern, meaning in phrases.items()]
            for symbol, phrases in rules.items()
        }

    def read(self, symbol: str, text: str) -> Any:
        """The meaning of all of `text`, if it has exactly one."""
        meanings = [meaning for meaning, end in self.starts(symbol, text) if end == len(text)]
        require(len(meanings) == 1)
        return meanings[0]

    def starts(self, symbol: str, text: str) -> _Found:
        """Each meaning of a phrase with which `text` starts, and where that phrase ends."""
        try:
            return _Parse(self, text).phrases(symbol, 0)
        except (_TooManyReadings, RecursionError):
            raise NotUnderstood from None


def _pieces(pattern: str) -> list[str | re.Pattern[str]]:
    parts = _SYMBOL.split(pattern)
    return [part if index % 2 else re.compile(part) for index, part in enumerate(parts) if part]


class _Parse:
    def __init__(self, grammar: Grammar, text: str) -> None:
        self.rules, self.text = grammar.rules, text
        self.known: dict[tuple[str, int], _Found] = {}

    def phrases(self, symbol: str, start: int) -> _Found:
        if symbol.endswith("?"):
            return [(None, start), *self.phrases(symbol[:-1], start)]
        if (symbol, start) not in self.known:
            found: _Found = []
            for pieces, meaning in self.rules[symbol]:
                for values, end in self._matches(pieces, start):
                    try:
                        reading = (meaning(*values), end)
                    except NotUnderstood:
                        continue
                    if reading not in found:
                        found.append(reading)
            if len(found) > _MOST_READINGS:
                raise _TooManyReadings
            self.known[symbol, start] = found
        return self.known[symbol, start]

    def _matches(self, pieces: list[str | re.Pattern[str]], start: int) -> _Found:
        partial: _Found = [((), start)]
        for piece in pieces:
            longer: _Found = []
            for values, position in partial:
                if isinstance(piece, str):
                    longer += [((*values, value), end) for value, end in self.phrases(piece, position)]
                elif match := piece.match(self.text, position):
                    longer.append(((*values, *match.groups()), match.end()))
            if not longer:
                return []
            partial = longer
        return partial
