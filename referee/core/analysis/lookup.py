"""Find cards, rules and rulings by their names or by the words in them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from referee.core import limits
from referee.core.boards.game import AnyGame
from referee.core.boards.loader import Loader
from referee.core.errors import InputError
from referee.core.files.library import Entry, Library
from referee.core.names import did_you_mean, find, fold
from referee.core.rules import Rule, Ruling
from referee.core.schema.common import Card

T = TypeVar("T")

_EXACT, _IN_NAME, _IN_TEXT = range(3)
_ANSWERS = 5
_FILLER = {"what", "when", "with", "that", "have", "from", "there", "apply", "rule", "still"}


class FoundCard(NamedTuple):
    game: AnyGame
    key: str
    card: Card
    file: str
    """The user's library that defines it. Empty for a card that ships with referee."""

    @property
    def description(self) -> list[str]:
        return self.game.describe(self.card)


class FoundRule(NamedTuple):
    game: AnyGame
    rule: Rule | Ruling


def find_cards(games: list[AnyGame], loader: Loader, query: str) -> list[FoundCard]:
    return cards_among({game: loader.table(game)[0] for game in games}, query)


def cards_among(libraries: Mapping[AnyGame, Library[Any]], query: str) -> list[FoundCard]:
    """Best match first. Where a card has that very name, those that only mention it are left out."""
    entries = [(game, entry) for game, library in libraries.items() for entry in library.entries()]
    if not query:
        return [_found(*each) for each in entries]
    if any(find(query, [entry.key, *_names(entry)]) for _, entry in entries):
        # Only names count now, so most of a shipped set need not be read.
        named = _ranked(query, ((each, _names(each[1]), []) for each in entries))
        return [_found(*each) for _, each in named]
    ranked = [each for game, library in libraries.items() for each in _search(game, library, query)]
    if not ranked:
        raise _no_match("card", query, [name for _, entry in entries for name in _names(entry)])
    return [card for _, card in sorted(ranked, key=lambda each: each[0])]


def _search(game: AnyGame, library: Library[Any], query: str) -> list[tuple[int, FoundCard]]:
    """The game's figures choose the cards, and the other words are sought in their names and text."""
    by_figures = game.cards_with_figures(library, query)
    entries, words = by_figures or (library.entries(), query)
    cards = [(_found(game, entry), _names(entry)) for entry in entries]
    if by_figures:
        named = [(_IN_NAME, card) for card, names in cards if {*_words([words])} <= {*_words(names)}]
        if named:
            return named
    return _ranked(words, ((card, names, [*card.description, card.card.note]) for card, names in cards))


def _found(game: AnyGame, entry: Entry[Any]) -> FoundCard:
    is_shipped = game.shipped_cards.entries.get(fold(entry.key)) is entry
    return FoundCard(game, entry.key, entry.card, "" if is_shipped else entry.document.name)


def _names(entry: Entry[Any]) -> list[str]:
    return [entry.key, *entry.names, *(() if entry.shipped_set else entry.card.aliases)]


def find_rules(games: list[AnyGame], query: str) -> list[FoundRule]:
    """Rules and rulings, best match first."""
    rules: list[tuple[FoundRule, list[str], list[str]]] = []
    for game in games:
        for rule in game.rulebook.rules.values():
            rules.append((FoundRule(game, rule), [rule.id], [rule.statement, rule.section]))
        for ruling in game.rulebook.rulings.values():
            text = [ruling.question, *ruling.readings, *ruling.readings.values(), ruling.reason, "ruling"]
            rules.append((FoundRule(game, ruling), [ruling.id], text))
    ranked = _ranked(query, rules) or _answers(query, rules)
    if not ranked:
        raise _no_match("rule", query, [each.rule.id for each, *_ in rules])
    return [rule for _, rule in ranked]


def _no_match(what: str, query: str, known: list[str]) -> InputError:
    advice = did_you_mean(query, known) or f"`referee {what}s` lists them all."
    return InputError(f'no {what} matches "{query[:80]}". {advice}')


def _ranked(query: str, items: Iterable[tuple[T, list[str], list[str]]]) -> list[tuple[int, T]]:
    """The items that match, each given with its names and its text. A word matches the start of a word."""
    wanted = _stems(query)

    def holds(texts: list[str]) -> bool:
        # Cutting a thousand texts into words is slow, and most lack the very letters.
        letters = fold(" ".join(texts))
        if not all(each in letters for each in wanted):
            return False
        words = _words(texts) if wanted else []
        return all(any(word.startswith(each) for word in words) for each in wanted)

    ranked = []
    for item, names, text in items:
        if fold(query) in map(fold, names):
            ranked.append((_EXACT, item))
        elif query and not wanted:
            continue
        elif holds(names) or any(fold(name).startswith(fold(query)) for name in names):
            ranked.append((_IN_NAME, item))
        elif holds(names + text):
            ranked.append((_IN_TEXT, item))
    return sorted(ranked, key=lambda each: each[0])


def _answers(question: str, items: Iterable[tuple[T, list[str], list[str]]]) -> list[tuple[int, T]]:
    """For a question in plain words: the items that have the most of its longer words, their names first."""
    if len(question.split()) < 3:
        return []
    wanted = {stem for stem in _stems(question) if len(stem) > 3} - _FILLER

    def count(texts: list[str]) -> int:
        words = _words(texts)
        return sum(any(word.startswith(each) for word in words) for each in wanted)

    scored = [(count(names) + count(names + text), item) for item, names, text in items]
    scored.sort(key=lambda each: -each[0])
    return [(_IN_TEXT, item) for score, item in scored[:_ANSWERS] if score]


def _stems(query: str) -> list[str]:
    """So that "blocks" and "blocking" find "block" too."""
    return [re.sub(r"(?<=\w{3})s$|(?<=\w{4})(?:ing|ed)$", "", word) for word in _words([query])]


def _words(texts: list[str]) -> list[str]:
    return [
        word
        for text in texts
        for part in re.split(r"[\s_-]", text)
        for word in re.findall(r"\w+", fold(part))
    ]


def cards_data(cards: list[FoundCard]) -> dict[str, Any]:
    entries = [
        {
            "game": game.id,
            "key": key,
            "name": card.name or key,
            "aliases": card.aliases,
            "description": game.describe(card),
            "source": card.source,
            "note": card.note,
            "file": file or None,
            "definition": card.written(),
        }
        for game, key, card, file in cards
    ]
    return {"format": limits.FORMAT, "cards": entries}


def rules_data(found: list[FoundRule]) -> dict[str, Any]:
    return {
        "format": limits.FORMAT,
        "rules": [{"game": game.id, **rule._asdict()} for game, rule in found if isinstance(rule, Rule)],
        "rulings": [
            {"game": game.id, **rule._asdict(), "readings": dict(rule.readings), "default": rule.default}
            for game, rule in found
            if isinstance(rule, Ruling)
        ],
    }
