"""Finding one of a player's cards by what a move calls it, and taking it from its pile."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.core.errors import BoardError, Key, Missing
from referee.core.names import fold, listed, plural, unknown
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.pieces import CARRIED, Kit, Piece, Pieces, piece_of
from referee.games.cards_and_dragons.engine.position import Table

EQUIPPED = ("weapons", "spells", "armor")
STORED = ("backpack", "loot")
_NUMBERED = re.compile(r"([^#]+) #([1-9]\d{0,3})")


class Spot(NamedTuple):
    pile: str
    outer: int
    inner: int | None
    """Its place on or in the outer card, if it is not that card itself."""
    piece: Piece


def spots(kit: Kit, piles: tuple[str, ...]) -> Iterator[Spot]:
    """Where each card lies. Of a run of copies, only the first is given."""
    for pile in piles:
        previous: Piece | None = None
        cards: Pieces = getattr(kit, pile) or ()
        for outer, piece in enumerate(cards):
            if piece is not previous or (piece.inside and pile in EQUIPPED):
                yield Spot(pile, outer, None, piece)
                for inner, each in enumerate(piece.inside):
                    yield Spot(pile, outer, inner, each)
            previous = piece


def find(table: Table, owner: str, name: str, piles: tuple[str, ...], at: Key) -> Spot:
    kit = table.position.players[owner].kit
    found = _called(table, kit, name, piles)
    if not found:
        there = [spot.piece.name for spot in spots(kit, piles)]
        where = f"{owner} has no such card in {' or '.join(piles)}"
        raise BoardError(at, f"{where}: {unknown('name', name, there)}")
    if _differ(kit, found):
        options = _numbered(name, found)
        which = "; ".join(
            f"{option} is {_told_apart(kit, spot)}" for option, spot in zip(options, found, strict=True)
        )
        raise Missing(
            at, f"{owner} has {plural(len(found), 'card')} called {name}: {which}", "choice", options
        )
    return found[0]


def names(table: Table, owner: str, piles: tuple[str, ...]) -> Iterator[str]:
    """A name for each card that a move could take. Twins that differ are numbered: `Shiv #2`."""
    kit = table.position.players[owner].kit
    for name in dict.fromkeys(spot.piece.name for spot in spots(kit, piles)):
        found = _called(table, kit, name, piles)
        yield from _numbered(name, found) if _differ(kit, found) else [name]


def has(table: Table, owner: str, name: str, piles: tuple[str, ...]) -> bool:
    return bool(_called(table, table.position.players[owner].kit, name, piles))


def take(table: Table, owner: str, name: str, piles: tuple[str, ...], at: Key) -> Piece:
    """A backpack that the board leaves out may hold any card that is defined."""
    kit, known = table.position.players[owner].kit, table.cards.find(name)
    if known and "backpack" in piles and kit.backpack is None and not has(table, owner, name, piles):
        table.ledger.unchecked(rules.ORGANIZE, "players", owner, "backpack")
        return piece_of(known.card, CARRIED, at, known.key)
    spot = find(table, owner, name, piles, at)
    cards: Pieces = getattr(kit, spot.pile)
    host = cards[spot.outer]
    left = () if spot.inner is None else (host.holding(replaced(host.inside, spot.inner)),)
    table.position.set_kit(owner, kit.with_pile(spot.pile, replaced(cards, spot.outer, *left)))
    return spot.piece


def replaced(cards: Pieces, index: int, *others: Piece) -> Pieces:
    return (*cards[:index], *others, *cards[index + 1 :])


def _called(table: Table, kit: Kit, name: str, piles: tuple[str, ...]) -> list[Spot]:
    """The cards with this label or roll or, failing that, this printed name or alias."""
    everywhere, folded, known = list(spots(kit, piles)), fold(name), table.cards.find(name)
    found = [spot for spot in everywhere if fold(spot.piece.name) == folded] or [
        spot
        for spot in everywhere
        if fold(spot.piece.card.name) == folded or (known and known.card is spot.piece.card)
    ]
    if not found and (numbered := _NUMBERED.fullmatch(name)):
        return _called(table, kit, numbered[1], piles)[int(numbered[2]) - 1 :][:1]
    return found


def _numbered(name: str, found: list[Spot]) -> list[str]:
    return [f"{name} #{number}" for number in range(1, len(found) + 1)]


def _differ(kit: Kit, found: list[Spot]) -> bool:
    return any(_what_matters(kit, spot) != _what_matters(kit, found[0]) for spot in found[1:])


def _told_apart(kit: Kit, spot: Spot) -> str:
    if spot.inner is not None:
        return f"with {getattr(kit, spot.pile)[spot.outer].name}"
    where = "equipped" if spot.pile in EQUIPPED else f"in the {spot.pile}"
    return (
        f"{where}, with {listed(piece.name for piece in spot.piece.inside)}" if spot.piece.inside else where
    )


def _what_matters(kit: Kit, spot: Spot) -> object:
    """All that would make a difference in choosing between two cards of one name."""
    equipped = spot.pile in EQUIPPED
    host = None
    if spot.inner is not None:
        host = spot.outer if equipped else getattr(kit, spot.pile)[spot.outer].card
    inside = [inner.card for inner in sorted(spot.piece.inside, key=lambda piece: piece.name)]
    return equipped, host, spot.piece.card, inside
