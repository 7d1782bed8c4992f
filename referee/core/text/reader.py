"""The one reader of typed words. A game brings its vocabularies, and a few plain functions for a grammar.

    TOTALS = synonyms({"magic": "magic, mag, m", "defend": "defend, def"})
    cards = names(["Kozane Armor", "Sword"], shorten=True, slips=True)

    reader = Reader("M11, kozane and two swords", "--attacker")
    while reader.more():
        if figure := reader.figure(TOTALS):
            ...  # ("magic", 11)
        elif counted := reader.counted(cards):
            ...  # ("Kozane Armor", 1), then ("Sword", 2)
        else:
            raise reader.unknown("card", cards, TOTALS)

A method that finds what it asks for moves past it. Otherwise it stays put, and gives None. Nothing is
passed over unasked, so a grammar that reads to the end has dropped no word. To go back, set `at`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from referee.core import limits
from referee.core.names import listed
from referee.core.text.errors import Ambiguous, Refused, Unknown
from referee.core.text.tokens import Token, tokens
from referee.core.text.vocabulary import Match, Vocabulary, names, synonyms

__all__ = ["JOINERS", "Reader", "Token", "Vocabulary", "names", "synonyms"]

T = TypeVar("T")

JOINERS = (",", ";", "&", "+", "/", ".", "!", "?", "and", "plus")
"""What may stand between the items of a list."""

_ENDS_A_NAME = frozenset(("and", "at", "against", "if", "on", "then", "versus", "vs", "with"))


class Reader:
    """A place in a typed line. `option` is the option of `calc` that held it, for refusals."""

    def __init__(self, text: str, option: str = "", part: list[Token] | None = None) -> None:
        self.text, self.option = text, option
        try:
            self.tokens = tokens(text) if part is None else part
        except Refused as error:
            raise self.refusal(error.message) from None
        self.at = 0
        """The index of the next token."""
        self._matches: dict[tuple[object, ...], list[Match[Any]]] = {}

    @property
    def done(self) -> bool:
        return self.at >= len(self.tokens)

    def peek(self, ahead: int = 0) -> Token | None:
        place = self.at + ahead
        return self.tokens[place] if 0 <= place < len(self.tokens) else None

    def typed(self, start: int, end: int | None = None) -> str:
        """The tokens from `start` up to `end`, or else to here, as they were typed."""
        part = self.tokens[start : self.at if end is None else end]
        return self.text[part[0].start : part[-1].end] if part else ""

    @property
    def left(self) -> str:
        """All that is yet to be read, as it was typed."""
        return self.typed(self.at, len(self.tokens))

    def rest(self) -> str:
        """Takes all that is left: the reason after `because`, say."""
        left, self.at = self.left, len(self.tokens)
        return left

    def skip(self, *phrases: str) -> str | None:
        """Takes the longest of the grammar's own phrases or marks, and says which it was."""
        found = [
            words for words in _by_first_word(phrases).get(self._next_text(), ()) if self._spells(words[1])
        ]
        if not found:
            return None
        phrase, words = found[0]
        self.at += len(words)
        return phrase

    def sees(self, *phrases: str) -> bool:
        """Whether `skip` would take one."""
        start = self.at
        found = self.skip(*phrases)
        self.at = start
        return found is not None

    def more(self, *fillers: str) -> bool:
        """Passes over joiners and these words, and says whether anything is left."""
        while self.skip(*JOINERS, *fillers):
            pass
        return not self.done

    def token(self, kind: str) -> Token | None:
        """Takes a "word", "number", "times", "dice" or "mark"."""
        token = self.peek()
        if token and token.flaw and kind == "number":
            self.at += 1
            raise self.refusal(f'"{self.typed(self.at - 1)[:40]}" {token.flaw}')
        if token is None or token.kind != kind:
            return None
        self.at += 1
        return token

    def number(self) -> int | None:
        token = self.token("number")
        return token.value if token else None

    def matches(self, *vocabularies: Vocabulary[Any]) -> list[Match[Any]]:
        """The best fits here, one to a meaning: those with most words, then the closest. It stays put."""
        place = (self.at, *vocabularies)
        if place not in self._matches:
            self._matches[place] = self._best_matches(vocabularies)
        return self._matches[place]

    def _best_matches(self, vocabularies: Iterable[Vocabulary[Any]]) -> list[Match[Any]]:
        found = [
            match for each in vocabularies if not self.done for match in each.matches(self.tokens, self.at)
        ]
        best = min(((-match.length, match.fit) for match in found), default=None)
        meanings: list[Any] = []
        distinct = []
        for match in found:
            if (-match.length, match.fit) == best and match.name.meaning not in meanings:
                meanings.append(match.name.meaning)
                distinct.append(match)
        # `quarterstaf` is the Quarterstaff, as `quarterstaff` is, and not its Mastery.
        whole = [set(match.name.words) for match in distinct if match.whole]
        return [match for match in distinct if match.whole or not any(w < {*match.name.words} for w in whole)]

    def take(self, *vocabularies: Vocabulary[T]) -> T | None:
        """The meaning of the name that starts here. Raises `Ambiguous` if it has several."""
        found = self.matches(*vocabularies)
        if not found:
            return None
        start = self.at
        self.at += found[0].length
        if len(found) > 1:
            raise self.ambiguous(start, sorted(match.name.label for match in found))
        meaning: T = found[0].name.meaning
        return meaning

    def figure(self, *vocabularies: Vocabulary[T]) -> tuple[T, int] | None:
        """A name with its number, on either side: `magic 9`, `9 magic`, `M9`, `atk: +2`, `power of 20k`."""
        start = self.at
        amount = self.number()
        meaning = self.take(*vocabularies)
        if meaning is not None and amount is None:
            self.skip(":", "=", "of", "is")
            amount = self.number()
        if meaning is None or amount is None:
            self.at = start
            return None
        return meaning, amount

    def counted(self, *vocabularies: Vocabulary[T]) -> tuple[T, int] | None:
        """A name with how many: `sword`, `a sword`, `two swords`, `2x sword`, `sword x2`."""
        start = self.at
        count = None
        # A name may itself start with a number or an article.
        if not self.matches(*vocabularies):
            token = self.token("number") or self.token("times")
            count = token.value if token else None
            self.skip("a", "an", "the", "copies of", "x")
        meaning = self.take(*vocabularies)
        if meaning is None:
            self.at = start
            return None
        if count is None:
            count = self.times_after()
        else:
            self.check_not_bonus(start)
        return meaning, self.count(1 if count is None else count, start)

    def times_after(self) -> int | None:
        """The `x2` after a name. A `2x` belongs to the next name, if one follows."""
        token, following = self.peek(), self.peek(1)
        if token is None or token.kind != "times":
            return None
        if (
            token.text[0] != "x"
            and following
            and following.kind != "mark"
            and following.text not in _ENDS_A_NAME
        ):
            return None
        self.at += 1
        return token.value

    def count(self, count: int, start: int) -> int:
        """`count`, if it can be a number of cards. It was read from the token `start` on."""
        if count < 1:
            raise self.refusal(f'"{self.typed(start)}": a number of cards is 1 or more')
        if count > limits.CARDS_IN_PILE:
            raise self.refusal(limits.TOO_MANY_CARDS)
        return count

    def check_not_bonus(self, start: int) -> None:
        """After a count and a name. `+2 sword` may be one sword, unlike `+2 swords` or `+ 2 sword`."""
        first, typed = self.tokens[start], self.typed(start)
        is_plural = typed.lower().endswith("s") and not typed.lower().endswith("ss")
        if first.signed and first.value > 0 and not typed[1].isspace() and not is_plural:
            name = self.typed(start + 1)
            raise self.refusal(
                f'"{typed}" may be a bonus or a number of cards. '
                f'Say what the {first.value:+} adds to, or type "{first.value}x {name}"'
            )

    def split(self, *separators: str) -> list["Reader"]:
        """Takes all that is left, as a reader for each part that is not empty."""
        parts: list[list[Token]] = [[]]
        while not self.done:
            if self.skip(*separators):
                parts.append([])
            else:
                parts[-1].append(self.tokens[self.at])
                self.at += 1
        return [Reader(self.text, self.option, part) for part in parts if part]

    def phrase(self, *ends: str) -> str:
        """Takes the words up to a mark, a joining word or one of `ends`, as typed: an unknown card's name."""
        start = self.at
        self.at = min(start + 1, len(self.tokens))
        while (token := self.peek()) and token.kind == "word":
            if token.text in _ENDS_A_NAME or self.sees(*ends):
                break
            self.at += 1
        return self.typed(start)

    def finish(self) -> None:
        """Refuses whatever is left."""
        if self.more():
            start = self.at
            error = self.refusal(f'"{self.rest()[:80]}" is not understood here')
            error.unread = self.text[self.tokens[start].start :]
            raise error

    def refusal(self, message: str) -> Refused:
        return Refused(message, self.option)

    def ambiguous(self, start: int, candidates: Iterable[str]) -> Ambiguous:
        """The error for the tokens from `start` to here."""
        return Ambiguous(self.typed(start), list(candidates), self.option, self.tokens[start].start)

    def unknown(self, what: str, *vocabularies: Vocabulary[Any], advice: str = "") -> Refused:
        """The error for the phrase here, with any name that is near it, and else with `advice`."""
        if self.done:
            return self.refusal(f'name a {what} after "{self.typed(max(self.at - 3, 0))}". {advice}'.strip())
        start, typed = self.at, self.phrase()

        def message() -> str:
            near = dict.fromkeys(f'"{label}"' for each in vocabularies for label in each.near(typed))
            hint = f"Did you mean {listed(near, 'or')}?" if near else advice
            return f'unknown {what} "{typed[:80]}". {hint}'.strip()

        return Unknown(message, self.option, self.text[self.tokens[start].start :])

    def _next_text(self) -> str:
        return "" if self.done else self.tokens[self.at].text

    def _spells(self, words: tuple[str, ...]) -> bool:
        return words == tuple(token.text for token in self.tokens[self.at : self.at + len(words)])


def _texts(phrase: str) -> tuple[str, ...]:
    """Most phrases are plain words, and splitting them keeps start-up short."""
    if phrase.isascii() and phrase.islower() and phrase.replace(" ", "").isalpha():
        return tuple(phrase.split())
    return tuple(token.text for token in tokens(phrase))


@lru_cache(maxsize=512)
def _by_first_word(phrases: tuple[str, ...]) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
    """Each phrase with its tokens' texts, the longest first."""
    spelled = [(phrase, _texts(phrase)) for phrase in phrases]
    index: dict[str, list[tuple[str, tuple[str, ...]]]] = {}
    for phrase, words in sorted(spelled, key=lambda each: -len(each[1])):
        index.setdefault(words[0], []).append((phrase, words))
    return index
