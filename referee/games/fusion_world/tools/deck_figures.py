"""What a deck is like to play: its costs, its combo power, and how soon its cards come."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import comb

from referee.core.analysis.chances import percent
from referee.core.engine.ledger import Ledger, Outcome
from referee.core.errors import InputError
from referee.core.names import plural
from referee.core.rules import Readings
from referee.games.fusion_world import rules
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.naming import Cards
from referee.games.fusion_world.script.start import OPENING_HAND, STARTING_LIFE

Copies = list[tuple[FusionCard | None, int]]
"""Each card of a deck, or None for one that no library has, with how many there are."""

_LONGEST_BAR = 40


def figures(ledger: Ledger, deck: Mapping[str, int], cards: Cards, readings: Readings, turn: int) -> Outcome:
    copies = [(entry.card if (entry := cards.find(number)) else None, n) for number, n in deck.items()]
    size = ledger.outcome["cards"]
    if sum(deck.values()) > size:  # One of the unknown cards is taken to be the Leader.
        copies.append((None, -1))
    return {
        "curve": cost_curve(ledger, copies),
        "combo": combo_power(ledger, copies),
        "draws": draws(ledger, deck, size, turn, readings),
    }


def cost_curve(ledger: Ledger, cards: Copies) -> Outcome:
    """How many cards have each printed cost."""
    counts = Counter[int | None]()
    for card, copies in cards:
        counts[card.cost if card else None] += copies
    return _chart(ledger, "Cost curve", counts)


def combo_power(ledger: Ledger, cards: Copies) -> Outcome:
    """How many Battle Cards have each printed combo power. An Extra cannot be used in a combo."""
    counts = Counter[int | None]()
    for card, copies in cards:
        if card is None or card.kind == "battle":
            counts[card.combo if card else None] += copies
    total = sum((power or 0) * copies for power, copies in counts.items())
    title = f"Combo power: {'at least ' if counts[None] else ''}{total} as printed"
    return {"total": total, "cards": _chart(ledger, title, counts)}


def _chart(ledger: Ledger, title: str, counts: Counter[int | None]) -> Outcome:
    rows = {str(figure): counts[figure] for figure in sorted(each for each in counts if each is not None)}
    rows |= {"unknown": counts[None]} if counts[None] else {}
    step = ledger.step("deck", "", title, rules.OPENING)
    for figure, copies in rows.items():
        step.note(f"{figure:<{max(map(len, rows))}}  {copies:>2}  {'█' * min(copies, _LONGEST_BAR)}")
    return dict(rows)


def chance_of_drawing(copies: int, size: int, seen: int) -> Fraction:
    """At least one of `copies` among `seen` cards of `size`."""
    return 1 - Fraction(comb(size - copies, seen), comb(size, seen))


def draws(ledger: Ledger, deck: Mapping[str, int], size: int, turn: int, readings: Readings) -> Outcome:
    """The life cards are set aside unseen, which changes no chance. They only shorten the deck."""
    last = size - OPENING_HAND - STARTING_LIFE
    if last < 1:
        return {}
    if turn > last:
        raise InputError(f"--turn {turn}: a deck of {size} cards runs out in its player's turn {last}")
    skipped = readings[rules.FIRST_DRAW] == "no"
    seen = {"first": OPENING_HAND + turn - skipped, "second": OPENING_HAND + turn}
    by_copies = {
        copies: {order: chance_of_drawing(copies, size, cards) for order, cards in seen.items()}
        for copies in sorted(set(deck.values()), reverse=True)
    }
    step = ledger.step("deck", "", f"Chance of having drawn a card by your turn {turn}", rules.OPENING)
    for copies, chances in by_copies.items():
        first, second = map(percent, chances.values())
        odds = f"{first} going first, {second} second" if skipped else first
        numbers = ", ".join(sorted(number for number in deck if deck[number] == copies))
        step.note(f"{plural(copies, 'copy', 'copies')}: {odds} ({numbers})")
    going = "one fewer going first" if skipped else "going first or second"
    step.note(
        f"from {seen['second']} cards of {size}: a hand of {OPENING_HAND} and {plural(turn, 'draw')}, "
        f"{going}. No mulligan, no draw by a skill, and no card taken from life"
    )
    exact = {
        number: {order: str(chance) for order, chance in by_copies[deck[number]].items()}
        for number in sorted(deck)
    }
    return {"turn": turn, "seen": seen, "chance": exact}
