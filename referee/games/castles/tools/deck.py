"""Judge a grimoire. Rarities come from card libraries or from the list; what is unknown is not checked."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import get_args

from referee.core.engine.ledger import Ledger
from referee.core.files.decklist import DeckLine, DeckList
from referee.core.files.library import Library
from referee.core.names import find, fold, listed, plural, quoted, unknown
from referee.games.castles import rules
from referee.games.castles.copies import over_limit
from referee.games.castles.schema.cards import CastlesCard, Kind, Rarity

_RARITIES: tuple[str, ...] = get_args(Rarity)
_KINDS: tuple[str, ...] = get_args(Kind)
_GRIMOIRE = ("grimoire", "deck", "main", "main deck", "cards")
_ASIDE = ("side", "side deck", "sideboard")
_TAG = re.compile(r"(?P<name>.*\S)\s*(?:\((?P<a>[^()]+)\)|\[(?P<b>[^\[\]]+)\]|(?:,|\s[-–—])\s*(?P<c>\w+))")
_COUNT_LAST = re.compile(r"(.*\S)\s[xX×]\s?(\d{1,3})")


class _Listed:
    """All the copies of one card name."""

    def __init__(self, name: str, card: CastlesCard | None) -> None:
        self.name, self.copies = name, 0
        self.facts: dict[str, str] = {}
        if card:
            self.facts = {fact: word for fact in ("rarity", "kind") if (word := getattr(card, fact))}
        self.known = card is not None
        self.line = 0
        self.under_grimoire = False


def _fact(word: str) -> dict[str, str]:
    """What a heading or a tag says of a card: `Rares`, `(unique)`, `Castle`."""
    for fact, known in (("rarity", _RARITIES), ("kind", _KINDS)):
        if found := find(word, known) or find(word.lower().removesuffix(" cards").removesuffix("s"), known):
            return {fact: found}
    return {}


def _is_heading(text: str) -> bool:
    return bool(_fact(text) or find(text, (*_GRIMOIRE, *_ASIDE)))


def _lines(deck: DeckList) -> Iterator[tuple[DeckLine, bool]]:
    """Each card line with the heading or label that it falls under, and whether it is set aside."""
    heading, aside = "", False
    for line in deck.rows(_is_heading):
        if not line.name:
            heading = line.section
            aside = bool(find(heading, _ASIDE)) or (aside and not find(heading, _GRIMOIRE))
        elif _is_heading(line.section):
            yield line, bool(find(line.section, _ASIDE))
        else:  # An unknown label is part of a name with a colon in it.
            name = f"{line.section}: {line.name}" if line.section else line.name
            yield line._replace(name=name, section=heading), aside


def _read_line(deck: DeckList, line: DeckLine) -> tuple[int, str, dict[str, str]]:
    """A line's copies, its card's name, and what it says of that card."""
    copies, name, facts = line.copies, line.name, _fact(line.section)
    while tagged := _TAG.fullmatch(name[-200:]):
        tag = tagged["a"] or tagged["b"] or tagged["c"]
        said = {fact: word for part in tag.replace(",", " ").split() for fact, word in _fact(part).items()}
        if not said:
            if not tagged["c"] and get_close_matches(fold(tag), _RARITIES, cutoff=0.75):
                raise deck.error(line.line, unknown("rarity", tag, _RARITIES))
            break
        name, facts = name[: len(name) - len(tagged[0]) + len(tagged["name"])], facts | said
        if copies == 1 and (counted := _COUNT_LAST.fullmatch(name)):
            name, copies = counted[1], int(counted[2])
    return copies, name, facts


def _read(deck: DeckList, cards: Library[CastlesCard]) -> tuple[list[_Listed], int]:
    """The cards of a list by name, and how many more it sets aside."""
    found: dict[str, _Listed] = {}
    aside = 0
    for line, set_aside in _lines(deck):
        if set_aside:
            aside += line.copies
            continue
        copies, name, facts = _read_line(deck, line)
        entry = cards.find(name)
        name = entry.card.name if entry else name
        card = found.setdefault(fold(name), _Listed(name, entry.card if entry else None))
        card.copies += copies
        card.line = card.line or line.line
        card.under_grimoire |= bool(find(line.section, _GRIMOIRE))
        for fact, word in facts.items():
            if card.facts.setdefault(fact, word) != word:
                raise deck.error(line.line, f"{name} is {word} here, but {card.facts[fact]} elsewhere")
    if not any(card.copies for card in found.values()):
        raise deck.error(None, "this list has no cards. Write a count and a card to a line: 3 Dragon (rare)")
    _refuse_near_misses(deck, list(found.values()), cards)
    return [card for card in found.values() if card.copies], aside


def _refuse_near_misses(deck: DeckList, found: list[_Listed], cards: Library[CastlesCard]) -> None:
    """A misspelt name would split a card's copies in two, and so hide a foul."""
    names = {fold(name): name for name in cards}
    for card in found:
        if card.known or "rarity" in card.facts:
            continue
        if near := get_close_matches(fold(card.name[:80]), names, n=1, cutoff=0.8):
            message = f"unknown card {quoted(card.name)}. Did you mean {quoted(names[near[0]])}?"
            raise deck.error(card.line, f"{message} If not, give its rarity: {card.name} (common)")


def judge(deck: DeckList, cards: Library[CastlesCard]) -> Ledger:
    ledger = Ledger()
    found, aside = _read(deck, cards)
    castles = [card for card in found if card.facts.get("kind") == "castle"]
    grimoire = [card for card in found if card not in castles]
    step = ledger.step("deck", "", "Grimoire", rules.GRIMOIRE_SIZE, label="Cards")
    rarities: Counter[str] = Counter()
    for rarity in (*reversed(_RARITIES), "unknown"):
        for card in (card for card in grimoire if card.facts.get("rarity", "unknown") == rarity):
            step.add(rarity.capitalize(), card.copies, card.name)
            rarities[rarity] += card.copies
            _judge_card(ledger, card, rarity)
    for card in castles:
        step.skip(card.name, "a castle starts in play", rule=rules.ONE_CASTLE)
        if card.under_grimoire:
            ledger.foul(rules.ONE_CASTLE, "", f"{card.name} is a castle, and is listed in the grimoire")
    if (count := sum(card.copies for card in castles)) > 1:
        ledger.foul(rules.ONE_CASTLE, "", f"{count} castles are listed: {listed(c.name for c in castles)}")
    if aside:
        step.skip(f"{plural(aside, 'side deck card')}", "the rulebook has no side deck")
    ledger.unchecked(rules.GRIMOIRE_SIZE)
    ledger.unchecked(rules.FACTIONS)
    open_cards = sum(card.copies > 1 for card in grimoire if "rarity" not in card.facts)
    doubt = f", but the rarity of {plural(open_cards, 'repeated card')} is unknown" if open_cards else ""
    summary = f"This grimoire of {plural(step.total, 'card')} breaks no printed rule{doubt}."
    ledger.close({"cards": step.total, "rarities": dict(rarities)}, summary)
    return ledger


def _judge_card(ledger: Ledger, card: _Listed, rarity: str) -> None:
    if card.facts.get("kind") == "realm":
        ledger.foul(rules.NO_REALM, "", f"{card.name} is a realm card")
    if broken := over_limit(card.name, rarity, card.copies):
        ledger.foul(broken[0], "", f"the grimoire has {broken[1]}")
    elif rarity == "unknown":
        for limited in rules.COPIES:
            if possible := over_limit(card.name, limited, card.copies):
                ledger.unchecked(possible[0], "cards", card.name, "rarity")
    elif card.copies > rules.COPIES["rare"]:
        ledger.unchecked(rules.COMMON_LIMIT)
