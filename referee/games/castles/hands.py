"""Hands and draws.

A grimoire is shuffled, so a card that is drawn and not named stays unseen. Only where a later play or
an `expect.holds` turns on a card are the dice asked how many copies of it came up.
"""

from collections import Counter
from functools import partial
from math import comb

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError
from referee.core.legacy import no_roll
from referee.core.names import fold, plural, quoted, toml_key
from referee.games.castles import rules
from referee.games.castles.copies import over_limit
from referee.games.castles.state import Match, Piece, Side, unnamed


def hand_size(side: Side) -> int:
    return len(side.hand or ()) + side.unseen


def _first(pile: list[Piece] | None, key: str) -> Piece | None:
    return next((piece for piece in pile or () if piece.key == key), None)


def _hiding_place(side: Side, key: str) -> list[Piece] | None:
    """The pile whose unnamed card might be this one, in hand."""
    if _first(side.hand, ""):
        return side.hand
    hidden = side.unseen and _first(side.grimoire, "") and not _first(side.grimoire, key)
    return side.grimoire if hidden else None


def holds(side: Side, key: str, name: str) -> bool:
    if _first(side.hand, key):
        return True
    if side.hand is None or _hiding_place(side, key):
        message = (
            f"whether {side.name} holds {name} depends on cards that the board does not name. List them:"
        )
        raise BoardError(
            ("players", side.name),
            f"{message}\nhand = [...]  # or `opening = true` above [players]\ngrimoire = [...]",
        )
    return False


def check_held(match: Match, side: Side, card: Piece) -> None:
    if _first(side.hand, card.key):
        return
    if side.hand is not None and not _hiding_place(side, card.key):
        raise FoulPlay(rules.IN_HAND, side.name, f"{side.name} invokes {card.label}, which is not in hand")
    match.ledger.unchecked(rules.IN_HAND, "players", side.name, "hand")
    _check_copies(side, card)


def _check_copies(side: Side, card: Piece) -> None:
    """A card that comes to light is one more copy than the board has shown so far."""
    if card.card.rarity in rules.COPIES and card.card.name:
        copies = 1 + sum(fold(piece.card.name) == fold(card.card.name) for piece in side.cards())
        if broken := over_limit(card.name, card.card.rarity, copies):
            raise FoulPlay(broken[0], side.name, f"{side.name} shows {broken[1]}")


def take(side: Side, card: Piece) -> None:
    """Take a card that `check_held` has passed out of the hand."""
    side.to_invoke[card.key] -= 1
    twins = [piece for piece in side.hand or () if piece.key == card.key]
    if twins and side.hand:
        held = next((piece for piece in twins if piece.id == card.id), twins[0])
        card.id = card.id or held.id
        side.hand.remove(held)
    elif pile := _hiding_place(side, card.key):
        pile.remove(next(piece for piece in pile if not piece.key))
        if pile is side.grimoire:
            side.unseen -= 1


def draw(match: Match, side: Side, wanted: int, step: Step) -> None:
    """Draw as many of `wanted` cards as the grimoire has."""
    assert side.hand is not None
    before, count = hand_size(side), wanted
    if side.grimoire is None:
        match.ledger.unchecked(rules.DRAW, "players", side.name, "grimoire")
    else:
        count = min(wanted, len(side.grimoire) - side.unseen)
    named: list[Piece] = []
    if side.draws is not None:
        if len(side.draws) < count:
            message = f"{side.name} draws {plural(len(side.draws), 'card')} where {count} are due"
            raise FoulPlay(rules.DRAW, side.name, message)
        named = [card for card in side.draws[:count] if card.key]
        del side.draws[:count]
    for card in named:
        _draw_named(side, card)
    if side.grimoire is None:
        for _ in range(count - len(named)):
            side.put(side.hand, unnamed(("players", side.name, "hand")))
    else:
        named += deal(match, side, count - len(named))
    names = f" ({', '.join(card.label for card in named)})" if named else ""
    short = ", all that the grimoire has" if count < wanted else ""
    step.note(f"draws {plural(count, 'card')}{names}{short}: hand {before} → {hand_size(side)}")


def _draw_named(side: Side, card: Piece) -> None:
    assert side.hand is not None
    found = _first(side.grimoire, card.key)
    if found is None:
        found = _first(side.grimoire, "")
        if found is None and side.grimoire is not None:
            raise FoulPlay(
                rules.DRAW, side.name, f"{side.name} draws {card.label}, which is not in the grimoire"
            )
        _check_copies(side, card)
    if found and side.grimoire:
        side.grimoire.remove(found)
    side.put(side.hand, found if found and found.key else card)


def deal(match: Match, side: Side, count: int) -> list[Piece]:
    """Draw `count` cards by chance, and return those that had to be looked at.

    No card that matters is ever left unseen, so all its listed copies are still there to be drawn.
    """
    assert side.hand is not None and side.grimoire is not None
    seen: list[Piece] = []
    pool = len(side.grimoire) - side.unseen
    for key in _awaited(side) if count else ():
        copies = [piece for piece in side.grimoire if piece.key == key]
        pool -= len(copies)
        possible = range(max(0, count - pool), min(count, len(copies)) + 1)
        drawn = possible[0]
        if len(possible) > 1:
            where = match.at or ("players", side.name)
            ways = partial(_ways, possible, len(copies), pool, count)
            drawn = match.table.dice.pick(ways, no_roll(where, _missing(match, side, copies[0])))
        seen += copies[:drawn]
        count -= drawn
    for card in seen:
        side.grimoire.remove(card)
        side.put(side.hand, card)
    side.unseen += count
    return seen


def _awaited(side: Side) -> list[str]:
    """The keys of the cards that the rest of the board needs more of than the hand has."""
    asked = Counter({key for names in side.asked.values() for key in names.values()})
    held = Counter(piece.key for piece in side.hand or ())
    return sorted(key for key in side.to_invoke + asked - held if key)


def _ways(possible: range, copies: int, others: int, count: int) -> dict[int, int]:
    return {drawn: comb(copies, drawn) * comb(others, count - drawn) for drawn in possible}


def _missing(match: Match, side: Side, card: Piece) -> str:
    question = f"it matters whether {side.name} draws {card.label}"
    if match.at:
        line = f"{toml_key('draws', side.name)} = [{quoted(card.label)}, ...]"
        return f"{question}. Name this turn's draws:\n{line}"
    return f"{question}. Move the cards drawn from `grimoire` to:\nhand = [{quoted(card.label)}, ...]"
