"""A question as a list of words, each marked as the game's own or as plain English."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from referee.core.text.english import is_idle
from referee.core.text.lexicon import Lexicon
from referee.core.text.question import doubts, small_words
from referee.core.text.reader import Reader, Vocabulary

CardAt = Callable[[Reader], int]
"""How many tokens the name of a known card takes here. The reader may be left anywhere."""

_SHORTEST_SLIP = 5
_SMALL = (
    small_words.GLUE
    | small_words.DETERMINERS
    | {*small_words.PRONOUNS, *small_words.ROLES, "do", "does", "it"}
)
_BETWEEN = frozenset(("is", "of", "at", "a", "an", ":", "=", "value", "stat", "points", "point", "rating"))


class GameWords(NamedTuple):
    """How people put one game's questions."""

    idioms: Lexicon
    kinds: Mapping[Vocabulary[Any], str]
    """The game's words. A "figure" needs a number, a "noun" is a thing on the table, a "verb" is what
    a player does, a "fact" says something by itself, and a "marker" only shows what is asked about."""
    advice: str
    """How to type what a card does, for a word that is no rule."""
    absent: frozenset[Any] = frozenset()
    """The meanings of the things that are not there unless named, so that `no crit` says nothing."""
    offence: frozenset[Any] = frozenset()
    defence: frozenset[Any] = frozenset()
    """The meanings that point to the attacker, and to the target."""
    answers: frozenset[Any] = frozenset()
    """The meanings of what only the target does, such as to block."""
    results: frozenset[Any] = frozenset()
    """The meanings of the states that an attack may bring about, so that a question of one states nothing."""
    has_picks: bool = False
    """Whether an effect may be used on a card, so that `on his leader` is not what is attacked."""
    is_of_characters: bool = False
    """Whether a side is one character, which `he` may mean, and which need not have a target."""
    doubts: Lexicon = Lexicon()
    """Plain words that could mean more than one thing, each with what to type instead."""


@dataclass(eq=False)
class Word:
    kind: str
    """A token's kind, one of `GameWords.kinds`, "card" or "name"."""
    text: str
    typed: str
    meaning: Any
    """What it means to the game, or else its text."""
    value: int = 0
    is_final: bool = False
    """Whether an amount is said to hold its bonuses already."""
    gap: str = " "
    follows: "Word | None" = None
    """The word that stood before it, with `gap` between them."""

    @property
    def is_amount(self) -> bool:
        return self.kind in ("number", "dice", "times") or self.text[0].isdigit()

    @property
    def is_signed(self) -> bool:
        return self.kind == "number" and self.text[0] in "+-"

    @property
    def is_games(self) -> bool:
        """Whether it tells the game something."""
        return self.is_amount or self.kind in ("figure", "noun", "verb", "fact", "card")

    @property
    def is_possessive(self) -> bool:
        return self.typed.lower().endswith(("'s", "\u2019s"))

    @property
    def has_capital(self) -> bool:
        return self.typed[0].isupper() and not self.typed.isupper()


def small(text: str, kind: str = "word") -> Word:
    """A word that nobody typed."""
    return Word(kind, text, text, text)


NOTHING = small(".", "mark")
"""What stands before the first word, and after the last."""


def word_at(line: list[Word], place: int) -> Word:
    return line[place] if 0 <= place < len(line) else NOTHING


def in_words(line: Iterable[Word]) -> str:
    pieces, before = [], None
    for word in line:
        pieces += [word.gap if word.follows is before else " ", word.typed]
        before = word
    return "".join(pieces[1:])


def marked(text: str, option: str, game: GameWords, card_at: CardAt) -> list[Word]:
    """The words of a text, once its idioms are in plain words."""
    text = small_words.SPELLINGS.plainly(Reader(_without_slips(text, option), option), card_at)
    reader = Reader(text, option)
    for unclear in (doubts.DOUBTS, doubts.OF_FIGURES):
        doubts.check(reader, unclear)
    for idioms in (game.idioms, small_words.IDIOMS):
        text = idioms.plainly(reader, card_at)
        doubts.check_denials(reader.text, text, option)
        reader = reader if text == reader.text else Reader(text, option)
    doubts.check(reader, game.doubts)
    line: list[Word] = []
    start = 0
    while start < len(reader.tokens):
        kind, meaning, length = _kind(reader, start, game, card_at)
        words = " ".join(token.text for token in reader.tokens[start : start + length])
        gap = text[reader.tokens[start - 1].end : reader.tokens[start].start]
        word = Word(
            kind, words, reader.typed(start, start + length), meaning or words, reader.tokens[start].value
        )
        word.gap, word.follows = " " if gap.isspace() else gap, line[-1] if line else None
        line.append(word)
        start += length
    for place, word in enumerate(line):
        if word.text == "one" and word.kind == "number" and _is_a_pronoun(line, place):
            word.kind = "word"
            if word_at(line, place - 1).text in small_words.ATTACKS:
                line[place] = small("a")
    for place, word in enumerate(line):
        if word.kind == "figure" and (
            _is_a_verb(line, place) or not (_has_number(line, place, 1) or _has_number(line, place, -1))
        ):
            word.kind, word.meaning = "topic", word.text
    return line


def _without_slips(text: str, option: str) -> str:
    """`atacks`, `roled`. A word with a capital may be a name."""
    for token in reversed(Reader(text, option).tokens):
        word = token.text
        if len(word) < _SHORTEST_SLIP or not text[token.start].islower() or is_idle(word):
            continue
        if small_words.SPELLED.match([token], 0) is None:
            found = small_words.SPELLED.mistyped(word)
            if meant := found.meaning if found else small_words.CLIPPED.get(word):
                text = text[: token.start] + meant + text[token.end :]
    return text


def _kind(reader: Reader, start: int, game: GameWords, card_at: CardAt) -> tuple[str, Any, int]:
    token, reader.at = reader.tokens[start], start
    kind, meaning, length = "card", None, card_at(reader)
    for vocabulary, each in game.kinds.items() if token.kind != "mark" else ():
        for match in vocabulary.matches(reader.tokens, start):
            is_english = match.length == 1 and (
                token.text in _SMALL or (match.fit > 1 and is_idle(token.text))
            )
            if match.length > length and not is_english:
                kind, meaning, length = each, match.name.meaning, match.length
    return (kind, meaning, length) if length else (token.kind, None, 1)


def _is_a_pronoun(line: list[Word], place: int) -> bool:
    """The `one` of `a 30k one`, and of `one with 4 health`."""
    before, after = word_at(line, place - 1), word_at(line, place + 1)
    is_led = before.text in ("the", "this", "that", "which", "each", "no") or before.kind == "fact"
    is_led = is_led or (before.kind == "number" and before.text[-1] == "k") or before.text.endswith("000")
    return not after.is_games and (is_led or (after.text in ("with", "that", "who") and not before.is_games))


def _is_a_verb(line: list[Word], place: int) -> bool:
    """Whether a figure's name tells what someone does: `5/2/4 attack`, `he drops 2x Krillin`."""
    word, before, after = line[place], word_at(line, place - 1), word_at(line, place + 1)
    if word.text == "attack":
        return word_at(line, place - 2).text == "/" and not after.is_amount
    has_subject = word.text.endswith(("s", "ed", "ing")) or before.text in ("i", "we", "you", "they")
    has_cards = after.kind == "times" and word_at(line, place + 2).kind == "card"
    return word.text == "attacks" or (has_subject and has_cards)


def _has_number(line: list[Word], place: int, step: int) -> bool:
    """Whether a number stands on that side of a figure's name: `speed is 4`, `3 points of damage`."""
    place += step
    while word_at(line, place).text in (_BETWEEN if step > 0 else ("of", "points", "point")):
        place += step
    return word_at(line, place).is_amount or (step < 0 and word_at(line, place).text == "no")
