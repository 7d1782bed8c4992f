"""Judge a deck list."""

import re
from fractions import Fraction
from math import comb
from typing import NamedTuple

from referee.core.engine.ledger import Ledger
from referee.core.files.decklist import DeckLine, DeckList
from referee.core.files.library import Library
from referee.core.names import fold, listed, plural, unknown
from referee.games.dead_world import rules
from referee.games.dead_world.schema.cards import FIGURES, MAIN_KINDS, Card

_PART_NAMES = {
    "main deck": "main",
    "main": "main",
    "side deck": "side",
    "side": "side",
    "sideboard": "side",
    "skirmish": "skirmish",
    "skirmish cards": "skirmish",
}
_KIND_NAMES = {kind.replace("-", " "): kind for kind in FIGURES} | {
    "wild animal": "animal",
    "battlefield conditions": "conditions",
}
_PARTS = {fold(name): part for name, part in _PART_NAMES.items()}
_KINDS = {fold(name + ending): kind for name, kind in _KIND_NAMES.items() for ending in ("", "s")}
_SKIRMISH_KINDS = {"defending-location": "Defending Location", "conditions": "Battlefield Conditions"}
_STARS = re.compile(
    r"(.*[^\s*★⭐(\[])\s*(?:[(\[]?([*★⭐]+)[)\]]?|[(\[](\d)[ -]?(?:stars?|[*★⭐])[)\]])", re.I
)
_MAIN_SIZE = rules.MAIN_DECK_EACH * len(MAIN_KINDS)


class Entry(NamedTuple):
    copies: int
    name: str
    part: str
    kind: str | None
    stars: int | None


def judge_deck(deck: DeckList, cards: Library[Card]) -> Ledger:
    entries = _read(deck, cards)
    ledger = Ledger()
    main = [entry for entry in entries if entry.part == "main"]
    counts = _judge_main(ledger, main)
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


def _read(deck: DeckList, cards: Library[Card]) -> list[Entry]:
    rows = list(deck.rows(lambda text: fold(text) in _PARTS or fold(text) in _KINDS))
    marked = any(_STARS.fullmatch(row.name) for row in rows)
    entries = []
    part, kind = "main", None
    # Headings come in two levels: "Side deck:", then "Items:".
    for row in rows:
        label = fold(row.section)
        if label and label not in _PARTS and label not in _KINDS:
            raise deck.error(row.line, unknown("heading", row.section, [*_PART_NAMES, *_KIND_NAMES]))
        if row.copies:
            where = (_PARTS[label], None) if label in _PARTS else (part, _KINDS.get(label, kind))
            entries.append(_entry(deck, row, *where, cards, marked))
        elif not row.name and label in _PARTS:
            part, kind = _PARTS[label], None
        elif not row.name:
            part, kind = "main" if part == "skirmish" else part, _KINDS[label]
    if not entries:
        raise deck.error(None, "this list has no cards")
    return entries


def _entry(
    deck: DeckList, line: DeckLine, part: str, kind: str | None, cards: Library[Card], marked: bool
) -> Entry:
    name, stars = line.name, None
    if not cards.find(name) and (found := _STARS.fullmatch(name)):
        name, stars = found[1], len(found[2]) if found[2] else int(found[3])
        if stars > 3:
            raise deck.error(line.line, f"{name} has {stars} stars: a card has at most 3")
    if defined := cards.find(name):
        card = defined.card
        if kind and kind not in card.kinds:
            raise deck.error(line.line, f"{card.name} is of kind {card.kinds[0]}, but is listed as {kind}")
        if None not in (stars, card.stars) and stars != card.stars:
            raise deck.error(line.line, f"{card.name} has stars = {card.stars} in its library, not {stars}")
        fitting = [each for each in card.kinds if each in MAIN_KINDS] or card.kinds
        kind = kind or (fitting[0] if len(fitting) == 1 or fitting[0] not in MAIN_KINDS else None)
        name, stars = card.name, card.stars if stars is None else stars
    if stars is None and marked:
        stars = 0
    return Entry(line.copies, name, "skirmish" if kind in _SKIRMISH_KINDS else part, kind, stars)


def _judge_main(ledger: Ledger, main: list[Entry]) -> dict[str, int]:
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
    return counts


def _judge_rares(ledger: Ledger, main: list[Entry], kind: str) -> None:
    rule, limit = rules.RARE[kind], rules.RARE_LIMITS[kind]
    step = ledger.step("deck", "", f"Rare {kind.title()}s, at most {limit}", rule, label="Rare cards")
    doubtful = []
    for entry in main:
        if entry.kind == kind and entry.stars:
            step.add("Starred", entry.copies, entry.name)
        elif entry.kind in (kind, None) and entry.stars != 0:
            doubtful.append(entry)
    if not step.lines:
        step.note("none known" if doubtful else "none")
    if step.total > limit:
        ledger.foul(rule, "", f"the main deck has {step.total} Rare {kind.title()}s: the limit is {limit}")
    elif step.total + sum(entry.copies for entry in doubtful) > limit:
        ledger.unchecked(rule, "cards", doubtful[0].name, "stars" if doubtful[0].stars is None else "kind")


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
