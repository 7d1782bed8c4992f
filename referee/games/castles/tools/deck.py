"""Judge a grimoire. Rarities come from card libraries or from the list; what is unknown is not checked."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import get_args

from referee.core.engine.ledger import Ledger
from referee.core.files.decklist import DeckLine, DeckList, Vocabulary, read_list
from referee.core.files.library import Library
from referee.core.names import NearNames, find, fold, listed, plural, quoted, unknown
from referee.games.castles import rules
from referee.games.castles.engine.copies import over_limit
from referee.games.castles.schema.cards import Card, Kind, Rarity

_RARITIES: tuple[str, ...] = get_args(Rarity)
_KINDS: tuple[str, ...] = get_args(Kind)
_WITHOUT_CASTLE = ("grimoire", "main", "main deck", "mainboard")
_GRIMOIRE = (*_WITHOUT_CASTLE, "deck", "deck list", "cards")
_ASIDE = ("side", "side deck", "sideboard", "sb", "maybeboard")
_FACTS = {
    fold(word + ending): {fact: word}
    for fact, known in (("rarity", _RARITIES), ("kind", _KINDS))
    for word in known
    for ending in ("", "s", " card", " cards")
}
_FACTS |= {
    letters: {"rarity": word}
    for letters, word in (("r", "rare"), ("uc", "uncommon"), ("c", "common"), ("uq", "unique"))
}
_BESIDE_NAME = re.compile(rf"^({'|'.join(_RARITIES)}) (?=[A-Z])| (?i:({'|'.join(_RARITIES)}))$")
"""A rarity that is no word of the name: `rare Dragon`, `Dragon Rare`."""
_RARITY_HINT = re.compile(r"(?i:\b(?:rare|unique)s?\b)|[(\[]U[)\]]|[*★⭐]")
_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]+)[)\]]")


class _Listed:
    """All the copies of one card name."""

    def __init__(self, name: str, card: Card | None) -> None:
        self.name, self.copies = name, 0
        self.facts: dict[str, str] = {}
        if card:
            self.facts = {fact: word for fact in ("rarity", "kind") if (word := getattr(card, fact))}
        self.known = card is not None
        self.line = 0
        self.under_grimoire = False


def _facts(words: Iterable[str]) -> list[tuple[str, str]]:
    """What headings or tags say of a card: `Rares`, `(unique)`, `Rare units`."""
    parts = (part for each in words for part in ([each] if fold(each) in _FACTS else each.split()))
    return [fact for part in parts for fact in _FACTS.get(fold(part), {}).items()]


def _is_heading(text: str) -> bool:
    only_facts = fold(text) in _FACTS or len(_facts([text])) == len(text.split()) == 2
    return only_facts or bool(find(text, (*_GRIMOIRE, *_ASIDE)))


def _heading_facts(heading: str) -> dict[str, str]:
    """A remark in brackets is no part of a heading: `Rares (3 of each at most)`."""
    words = _IN_BRACKETS.sub("", heading).strip()
    return dict(_facts([words])) if _is_heading(words) else {}


def _cards_of(lines: list[DeckLine]) -> Iterator[tuple[DeckLine, str, dict[str, str], bool]]:
    """Each card line with its heading, what the headings say of it, and whether it is set aside."""
    heading, aside, is_nested = "", False, False
    outer: dict[str, str] = {}
    above: dict[str, str] = {}
    for line in lines:
        if line.is_heading:
            heading, facts = line.name, _heading_facts(line.name)
            if not (facts or is_nested) or facts.keys() & outer.keys():
                outer = {}
            above, is_nested = outer | facts, line.is_outer
            outer = above if line.is_outer else outer
            aside = bool(find(heading, _ASIDE)) or (aside and not find(heading, _GRIMOIRE))
        elif any(find(tag, _ASIDE) for tag in line.tags):
            yield line, heading, above, True
        else:
            yield line, heading, above, aside and not any(find(tag, _GRIMOIRE) for tag in line.tags)


def _read(deck: DeckList, lines: list[DeckLine], cards: Library[Card]) -> tuple[list[_Listed], int]:
    """The cards of a list by name, and how many more it sets aside."""
    found: dict[str, _Listed] = {}
    aside = 0
    _spell_out_u(lines)
    for line, heading, above, set_aside in _cards_of(lines):
        if set_aside:
            aside += line.copies
            continue
        if not cards.find(line.name) and (beside := _BESIDE_NAME.search(line.name)):
            line.name, line.tags = line.name.replace(beside[0], "", 1), (*line.tags, beside[0].strip())
        entry = cards.find(line.name)
        name = entry.card.name if entry else line.name
        _refuse_unread_rarity(deck, line, known=bool(entry))
        if not (entry or "rarity" in above | dict(_facts(line.tags))):
            _refuse_hidden_rarity(deck, line, heading)
        card = found.setdefault(
            fold(name) if entry else _letters(name), _Listed(name, entry.card if entry else None)
        )
        card.copies += line.copies
        card.line = card.line or line.line
        card.under_grimoire |= bool(find(heading, _WITHOUT_CASTLE)) and not line.label
        own = _facts(line.tags)
        for fact, word in [*(above | dict(own)).items(), *own]:
            if card.facts.setdefault(fact, word) != word:
                raise deck.error(line.line, f"{name} is {word} here, but {card.facts[fact]} elsewhere")
    if not found:
        raise deck.error(None, "this list has no cards outside its side deck")
    _refuse_near_misses(deck, list(found.values()), cards)
    _refuse_split_copies(deck, found)
    return list(found.values()), aside


def _letters(name: str) -> str:
    """People leave out the punctuation of a name."""
    return fold(re.sub(r"[,.:;!?]", "", name))


def _spell_out_u(lines: list[DeckLine]) -> None:
    """`U` is uncommon or unique: the one that the list writes in no other way."""
    written = {word for line in lines for _, word in _facts([line.name] if line.is_heading else line.tags)}
    left = {"uncommon", "unique"} - written
    for line in lines if len(left) == 1 else ():
        name = re.sub(r" ?[(\[]U[)\]]", "", line.name)
        if name != line.name or "U" in line.tags:
            line.name, line.tags = name, (*(tag for tag in line.tags if tag != "U"), *left)


def _refuse_unread_rarity(deck: DeckList, line: DeckLine, known: bool) -> None:
    """A rarity that is misspelt, or stands inside the name, would go unchecked."""
    in_name = [] if known else _IN_BRACKETS.findall(line.name)
    for tag in [*in_name, *(tag for tag in line.tags if not _is_heading(tag))]:
        if get_close_matches(fold(tag), _RARITIES, cutoff=0.75):
            raise deck.error(line.line, unknown("rarity", tag, _RARITIES))


def _refuse_hidden_rarity(deck: DeckList, line: DeckLine, heading: str) -> None:
    """A card of no known rarity whose line or heading hints at one."""
    if found := _RARITY_HINT.search(" ".join([heading, line.name, *(f"({tag})" for tag in line.tags)])):
        advice = "Put the rarity in full at the end of the line, as in: 3 Dragon (rare)"
        raise deck.error(line.line, f'"{found[0]}" may give this card\'s rarity. {advice}')


def _refuse_near_misses(deck: DeckList, found: list[_Listed], cards: Library[Card]) -> None:
    """A misspelt name would split a card's copies in two, and so hide a foul."""
    doubtful = [card for card in found if not card.known and "rarity" not in card.facts]
    names = NearNames(cards if doubtful else ())
    limited = NearNames([_bare(card.name) for card in found if card.facts.get("rarity") in rules.COPIES])
    for card in doubtful:
        if near := names.nearest(card.name, cutoff=0.8) or limited.nearest(_bare(card.name), cutoff=0.88):
            message = f"unknown card {quoted(card.name)}. Did you mean {quoted(near)}?"
            raise deck.error(card.line, f"{message} If not, give its rarity: {card.name} (common)")


def _bare(name: str) -> str:
    """Without what may be only a remark: `Dragon (Crown)`, `Dragon - my finisher`."""
    return re.sub(r" [-–—] .*|[^\w '’-]", "", _IN_BRACKETS.sub("", name)).strip()


def _refuse_split_copies(deck: DeckList, found: dict[str, _Listed]) -> None:
    """Two names that differ by a remark, a "the" or one letter, and would break a limit as one card."""
    for card in found.values():
        name = card.name
        inside = (
            at for word in re.finditer(r"[^\W\d]{4,}", name) for at in range(word.start() + 1, word.end())
        )
        shorter = [
            _bare(name),
            re.sub(r"(?i)^the ", "", name),
            *(name[:at] + name[at + 1 :] for at in inside),
        ]
        for other in filter(None, (found.get(_letters(each)) for each in shorter)):
            rarities = {each.facts["rarity"] for each in (card, other) if "rarity" in each.facts}
            if other is card or (card.known and other.known) or len(rarities) != 1:
                continue
            if over_limit(name, rarities.pop(), card.copies + other.copies):
                first, second = sorted((card, other), key=lambda each: each.line)
                message = f"{second.name} may be more copies of {first.name}"
                raise deck.error(second.line, f"{message}. Spell them alike, or define both in a library")


def judge(deck: DeckList, cards: Library[Card]) -> Ledger:
    ledger = Ledger()
    contents = read_list(deck, Vocabulary(_is_heading, lambda name: bool(cards.find(name))))
    found, aside = _read(deck, contents.lines, cards)
    castles = [card for card in found if card.facts.get("kind") == "castle"]
    grimoire = [card for card in found if card.facts.get("kind") != "castle"]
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
    for note in contents.notes:
        step.note(note)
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
