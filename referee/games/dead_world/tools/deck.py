"""Judge a deck list."""

import re
from fractions import Fraction
from math import comb
from typing import NamedTuple

from referee.core.engine.ledger import Ledger
from referee.core.files.decklist import DeckLine, DeckList, Vocabulary, read_list
from referee.core.files.decklist.counts import NUMBER_WORDS
from referee.core.files.library import Library
from referee.core.names import fold, listed, plural, unknown
from referee.games.dead_world import rules
from referee.games.dead_world.schema.cards import FIGURES, MAIN_KINDS, Card

_PART_NAMES = {
    "main deck": "main",
    "main": "main",
    "mainboard": "main",
    "deck": "main",
    "side deck": "side",
    "side": "side",
    "sideboard": "side",
    "skirmish": "skirmish",
    "skirmish cards": "skirmish",
}
_KIND_NAMES = {kind.replace("-", " "): kind for kind in FIGURES} | {
    "chars": "character",
    "wild animal": "animal",
    "battlefield condition": "conditions",
}
_PARTS = {fold(name): part for name, part in _PART_NAMES.items()}
_KINDS = {fold(name + ending): kind for name, kind in _KIND_NAMES.items() for ending in ("", "s", " cards")}
_SORTS = {
    "character": "char",
    "item": "gear equipment attachment weapon tool mount shield armor armour helmet",
    "resource": "energy food material",
}
_SUBHEADINGS = {
    sort + ending: kind for kind, sorts in _SORTS.items() for sort in sorts.split() for ending in ("", "s")
}
"""These are the names of cards too, so only a colon or the like makes one a heading."""
_RARITY_WORDS = {"rare": True, "starred": True, "common": False, "nostar": False}
_RARITY_HEADINGS = {
    word + rest: (rare, _KINDS.get(rest))
    for word, rare in _RARITY_WORDS.items()
    for rest in ("", "s", "cards", *_KINDS)
}
_STAR_HEADINGS = {
    word: (True, None) for n in (1, 2, 3) for word in (f"{n}star", f"{n}stars", "★" * n, "⭐" * n)
}
_SKIRMISH_KINDS = {"defending-location": "Defending Location", "conditions": "Battlefield Conditions"}
_STAR = "[*★⭐🌟✩✪✭✮✯✰⋆∗✱✳]"
_STARS = re.compile(
    rf"(?:(?<=[^\d\s] )|(?<=[(\[]))(?P<figure>\d)(?:[ -]?stars?\b|{_STAR}(?!{_STAR}| ?\w)| {_STAR}(?=[)\]]))"
    r"|\bstars? ?[:=] ?(?P<stated>\d)\b|[★⭐](?P<after>\d)\b"
    r"|(?:(?<=\d )|(?<=\dx )|^)(?P<first>\d)-star\b|(?<=[(\[])(?P<word>one|two|three)[ -]stars?(?=[)\]])"
    rf"|(?P<row>{_STAR}(?: ?{_STAR})*)☆*|(?P<hollow>☆+)",
    re.IGNORECASE,
)
_RARE = re.compile(
    r"(?<=[,-] )(?:rare|common)\b|(?<= )rare$|(?-i:^rare(?= [A-Z]))|(?<=[(\[])[RC](?=[)\]])", re.I
)
_UNREAD_STARS = re.compile(
    r"[(\[:,].*\bstars?\b|\bstarred\b| [-–—|] stars?$|\bstars\W*\d"
    r"|\b(?:one|two|three)[ -]stars?$|\brare\b"
    r"|[\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]",
    re.IGNORECASE,
)
_RARITIES = {word: rare for word, (rare, _) in _RARITY_HEADINGS.items()}
_RARITIES |= {"r": True, "yes": True, "c": False, "no": False, "none": False, "-": False}
_MAIN_SIZE = rules.MAIN_DECK_EACH * len(MAIN_KINDS)


class Entry(NamedTuple):
    copies: int
    name: str
    part: str
    kind: str | None
    rare: bool | None


def judge_deck(deck: DeckList, cards: Library[Card]) -> Ledger:
    contents = read_list(deck, Vocabulary(_is_heading, lambda name: bool(cards.find(name)), _STARS))
    entries = _read(deck, contents.lines, cards)
    ledger = Ledger()
    main = [entry for entry in entries if entry.part == "main"]
    counts = _judge_main(ledger, main, contents.notes)
    for kind in MAIN_KINDS:
        _judge_rares(ledger, main, kind)
    side = sum(entry.copies for entry in entries if entry.part == "side")
    if side:
        ledger.step("deck", "", "Side deck", rules.SIDE_DECK).note(plural(side, "card"))
    if side > rules.SIDE_DECK_SIZE:
        ledger.foul(
            rules.SIDE_DECK, "", f"the side deck has {side} cards: the limit is {rules.SIDE_DECK_SIZE}"
        )
    full = _judge_skirmish_cards(ledger, [entry for entry in entries if entry.part == "skirmish"])

    outcome = {"cards": sum(entry.copies for entry in main), "kinds": counts, "side_deck": side}
    games = "Quick and Full games" if full else "Quick games (a Full game also takes the two Skirmish cards)"
    verdict = "No foul in what could be checked" if ledger.not_checked else "The deck is legal"
    ledger.close(outcome, f"{verdict}, for {games}.")
    return ledger


def _is_heading(text: str) -> bool:
    word = fold(text)
    return word in _PARTS or word in _KINDS or word in _RARITY_HEADINGS or word in _STAR_HEADINGS


def _read(deck: DeckList, lines: list[DeckLine], cards: Library[Card]) -> list[Entry]:
    entries = []
    part, kind, under_rare, outer_rare = "main", None, False, False
    # Headings come in two levels: "Side deck:", then "Items:".
    for line in lines:
        heading = fold(line.name)
        if not line.is_heading:
            line.tags += ("rare",) if under_rare and not line.label else ()
            entries.append(_entry(deck, line, part, kind, cards))
            continue
        rarity = _RARITY_HEADINGS.get(heading) or _STAR_HEADINGS.get(heading)
        under_rare, named = rarity or (outer_rare, _KINDS.get(heading))
        if heading in _PARTS:
            part, kind, under_rare, outer_rare = _PARTS[heading], None, False, False
        elif named := named or _SUBHEADINGS.get(heading):
            part, kind = "main" if part == "skirmish" else part, named
        elif rarity:
            outer_rare = under_rare and line.is_outer
        else:
            raise deck.error(line.line, unknown("heading", line.name, [*_PART_NAMES, *_KIND_NAMES]))
    starred = {fold(entry.name) for entry in entries if entry.rare}
    entries = [
        entry._replace(rare=True) if entry.rare is None and fold(entry.name) in starred else entry
        for entry in entries
    ]
    # Once a list marks any stars, the cards that it marks nowhere have none.
    marks = (_marks(deck, line, cards) for line in lines if not line.is_heading)
    if any(stars is not None or rare for _, stars, rare in marks):
        return [entry._replace(rare=bool(entry.rare)) for entry in entries]
    return entries


def _marks(deck: DeckList, line: DeckLine, cards: Library[Card]) -> tuple[str, int | None, bool | None]:
    """A line's name without its marks, its stars, and whether a word calls it rare."""
    name = line.name
    said = [tag for tag in line.tags if not any(fold(tag) in each for each in (_PARTS, _KINDS, _SUBHEADINGS))]
    if not cards.find(name):
        said += [found[0] for found in _STARS.finditer(name)] + _RARE.findall(name)
        name = re.sub(r"[(\[]\s*[)\]]", "", _RARE.sub("", _STARS.sub("", name))).strip(" ,-–—:|")
        if _UNREAD_STARS.search(name) or re.search(r"\*\d|[★⭐]{2}\d", line.name):
            raise deck.error(line.line, 'the stars are unclear. Write them as in "2 Sword **"')
    rare = next((_RARITIES[fold(word)] for word in said if fold(word) in _RARITIES), None)
    stars = [_stars_in(deck, line, mark) for mark in said if fold(mark) not in _RARITIES]
    if len(set(stars)) > 1:
        raise deck.error(line.line, 'this line gives stars twice. Write them as in "2 Sword **"')
    if stars and stars[0] > 3:
        raise deck.error(line.line, f"{name} has {stars[0]} stars: a card has at most 3")
    return name, stars[0] if stars else None, rare


def _stars_in(deck: DeckList, line: DeckLine, mark: str) -> int:
    if mark.isdecimal():
        return int(mark[:9])
    found = _STARS.match(f"({mark})", 1) or _STARS.match(mark)
    if not found:
        raise deck.error(line.line, unknown("kind or rarity", mark, [*_KIND_NAMES, "rare", "common"]))
    if found["hollow"]:
        raise deck.error(line.line, 'a hollow star may mean one or none. Write stars as in "2 Sword **"')
    if found["word"]:
        return NUMBER_WORDS.index(found["word"].lower()) + 1
    return len(found["row"].replace(" ", "")) if found["row"] else int(found[found.lastindex or 0])


def _entry(deck: DeckList, line: DeckLine, part: str, kind: str | None, cards: Library[Card]) -> Entry:
    for tag in map(fold, line.tags):
        if tag in _PARTS and tag == fold(line.label):
            kind = None
        _, named = _RARITY_HEADINGS.get(tag, (None, _KINDS.get(tag) or _SUBHEADINGS.get(tag)))
        part, kind = _PARTS.get(tag, part), named or kind
    name, stars, rare = _marks(deck, line, cards)
    if defined := cards.find(name):
        card = defined.card
        if kind and kind not in card.kinds:
            raise deck.error(line.line, f"{card.name} is of kind {card.kinds[0]}, but is listed as {kind}")
        if None not in (stars, card.stars) and stars != card.stars:
            raise deck.error(line.line, f"{card.name} has stars = {card.stars} in its library, not {stars}")
        fitting = [each for each in card.kinds if each in MAIN_KINDS] or card.kinds
        kind = kind or (fitting[0] if len(fitting) == 1 or fitting[0] not in MAIN_KINDS else None)
        name, stars = card.name, card.stars if stars is None else stars
    if None not in (stars, rare) and bool(stars) != rare:
        raise deck.error(
            line.line, f"{name} has {plural(stars or 0, 'star')}, which does not fit its rarity here"
        )
    part = "skirmish" if kind in _SKIRMISH_KINDS else part
    return Entry(line.copies, name, part, kind, rare if stars is None else stars > 0)


def _judge_main(ledger: Ledger, main: list[Entry], notes: list[str]) -> dict[str, int]:
    step = ledger.step("deck", "", "Main deck", rules.MAIN_DECK, label="Cards")
    counts = {kind: sum(entry.copies for entry in main if entry.kind == kind) for kind in MAIN_KINDS}
    for kind in (*FIGURES, None):
        for entry in main:
            if entry.kind == kind:
                step.add(f"{kind.capitalize()}s" if kind else "Kind unknown", entry.copies, entry.name)
    unsorted = [entry for entry in main if entry.kind is None]
    for entry in main:
        if entry.kind and entry.kind not in MAIN_KINDS:
            ledger.foul(
                rules.SIDE_ONLY, "", f"{entry.name} belongs in the side deck, like every {entry.kind}"
            )
    if step.total != _MAIN_SIZE:
        ledger.foul(rules.MAIN_DECK, "", f"the main deck has {plural(step.total, 'card')}, not {_MAIN_SIZE}")
    open_places = sum(entry.copies for entry in unsorted)
    wrong = [
        f"at most {plural(n + open_places, kind.title())}"
        if unsorted and n < rules.MAIN_DECK_EACH
        else plural(n, kind.title())
        for kind, n in counts.items()
        if not n <= rules.MAIN_DECK_EACH <= n + open_places
    ]
    if wrong:
        ledger.foul(
            rules.MAIN_DECK, "", f"the main deck has {listed(wrong)}, where it needs ten of each kind"
        )
    if unsorted:
        for rule in (rules.MAIN_DECK, rules.SIDE_ONLY):
            ledger.unchecked(rule, "cards", unsorted[0].name, "kind")
    elif step.total == _MAIN_SIZE:
        seen = rules.OPENING_HAND_SIZE + 1
        chance = Fraction(comb(step.total - counts["character"], seen), comb(step.total, seen))
        step.note(f"chance of no Character in the opening hand and first draw: {chance}")
    for note in notes:
        step.note(note)
    return counts


def _judge_rares(ledger: Ledger, main: list[Entry], kind: str) -> None:
    rule, limit = rules.RARE[kind], rules.RARE_LIMITS[kind]
    step = ledger.step("deck", "", f"Rare {kind.title()}s, at most {limit}", rule, label="Rare cards")
    doubtful = []
    for entry in main:
        if entry.kind == kind and entry.rare:
            step.add("Starred", entry.copies, entry.name)
        elif entry.kind in (kind, None) and entry.rare is not False:
            doubtful.append(entry)
    if not step.lines:
        step.note("none known" if doubtful else "none")
    if step.total > limit:
        ledger.foul(rule, "", f"the main deck has {step.total} Rare {kind.title()}s: the limit is {limit}")
    elif step.total + sum(entry.copies for entry in doubtful) > limit:
        ledger.unchecked(rule, "cards", doubtful[0].name, "stars" if doubtful[0].rare is None else "kind")


def _judge_skirmish_cards(ledger: Ledger, entries: list[Entry]) -> bool:
    """Whether the list is meant for Full games, in which case it needs one card of each kind."""
    if not entries:
        return False
    step = ledger.step("deck", "", "Skirmish cards", rules.SKIRMISH_CARDS, label="Cards")
    for entry in entries:
        step.add((entry.kind or "kind unknown").replace("-", " ").capitalize(), entry.copies, entry.name)
    known = [entry.kind for entry in entries for _ in range(entry.copies) if entry.kind]
    if step.total != len(_SKIRMISH_KINDS) or len(_SKIRMISH_KINDS.keys() & known) < len(known):
        message = f"the Skirmish cards are not one {listed(_SKIRMISH_KINDS.values(), 'and one')} card"
        ledger.foul(rules.SKIRMISH_CARDS, "", message)
    elif unsorted := [entry for entry in entries if entry.kind is None]:
        ledger.unchecked(rules.SKIRMISH_CARDS, "cards", unsorted[0].name, "kind")
    return True
