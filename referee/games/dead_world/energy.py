"""Paying costs.

A board does not say which cards were tapped, so every way of paying is kept open: a cost is payable
if some choice of cards covers it and all the costs before it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Key
from referee.games.dead_world import rules
from referee.games.dead_world.match import Match, missing
from referee.games.dead_world.schema.cards import ENERGY_TYPES, Card, Energy
from referee.games.dead_world.state import SPENT, Piece, Purse, Source, State, Unit

WAYS_TO_PAY = 500
_PAYS = {"light": ("light",), "dark": ("dark",), "fish": ("light", "dark")}


def _point(name: str, type: Any) -> Piece:
    return Piece(Card.model_construct(name=name, kind="resource", type=type, energy=1))


POINTS = {type: _point(f"{type.title()} Energy", type) for type in ENERGY_TYPES} | {
    "any": _point("Energy", None)
}
"""One point of each type, for a pool that the board gives as amounts."""


def supplies(card: Card) -> bool:
    return card.type in (*ENERGY_TYPES, "fish") if card.energy is None else card.energy > 0


def untapped(state: State, player: str) -> frozenset[Purse]:
    mat = state.mats[player]
    if mat.purses is not None:
        return mat.purses
    sources = [Source("", piece) for piece in mat.pool or ()]
    sources += [Source(unit.name, piece) for unit in state.standing(player) for piece in unit.attached]
    return purse_of(sources)


def purse_of(sources: list[Source]) -> frozenset[Purse]:
    # Like cards lie together, so that tapping either of two leaves the same purse.
    ordered = sorted(sources, key=lambda source: (source.bearer, source.piece.name))
    return frozenset([Purse(tuple(source for source in ordered if supplies(source.piece.card)))])


def try_to_pay(match: Match, player: str, unit: Unit | None, cost: Energy, step: Step, at: Key) -> bool:
    """Tap energy for `cost`, if the player has it."""
    state = match.state
    if not cost.total:
        return True
    if state.mats[player].pool is None:
        match.ledger.unchecked(rules.ENERGY, "players", player, "energy")
    else:
        left = _purses_after(match, untapped(state, player), unit.name if unit else "", cost, at)
        if not left:
            return False
        doubts = [purse.doubt for purse in left if purse.doubt]
        if len(doubts) == len(left):
            raise _needs_text(min(doubts, key=lambda piece: piece.name), at)
        state.change_mat(player, purses=left)
        if player == state.player:
            state.tally[SPENT] += cost.total
    step.note(f"{player} pays {cost} energy")
    return True


def pay(match: Match, unit: Unit | None, cost: Energy, step: Step, at: Key) -> None:
    """Pay for an action of the turn's player."""
    player = match.state.player
    if not try_to_pay(match, player, unit, cost, step, at):
        raise shortfall(match.state, player, unit, cost, step.title)


def shortfall(state: State, player: str, unit: Unit | None, cost: Energy, what: str) -> FoulPlay:
    usable = ("", unit.name if unit else "")
    most = max(
        sum(source.piece.card.energy or 1 for source in purse.sources if source.bearer in usable)
        for purse in untapped(state, player)
    )
    has = f"only {most}" if 0 < most < cost.total else "too little of that type" if most else "none"
    message = f"{what} costs {cost} energy, and {player} has {has} left to pay with"
    return FoulPlay(rules.ENERGY, player, message)


def lose(state: State, unit: Unit, piece: Piece) -> None:
    """An attached card leaves play, and its energy with it."""
    if purses := state.mats[unit.owner].purses:
        gone = Source(unit.name, piece)
        left = (Purse(tuple(each for each in purse.sources if each != gone), purse.doubt) for purse in purses)
        state.change_mat(unit.owner, purses=frozenset(left))


def _purses_after(
    match: Match, purses: frozenset[Purse], bearer: str, cost: Energy, at: Key
) -> frozenset[Purse]:
    left: set[Purse] = set()
    for purse in purses:
        key = (purse, bearer, cost)
        if (ways := match.payments.get(key)) is None:
            ways = match.payments[key] = list(_ways(*key))
        left.update(ways)
        if len(left) > WAYS_TO_PAY:
            raise BoardError(at, f"there are too many ways to pay for this turn: the limit is {WAYS_TO_PAY}")
    return frozenset(left)


def _ways(purse: Purse, bearer: str, cost: Energy) -> Iterator[Purse]:
    """What each way of paying leaves. A card taps whole, and no way taps a card that it could spare."""
    usable = Counter(source for source in purse.sources if source.bearer in ("", bearer))
    enough: list[tuple[Source, ...]] = []
    for tapped in sorted(_handfuls(list(usable.items()), cost.total), key=len):
        pieces = [source.piece for source in tapped]
        if not _covers(pieces, cost, hopeful=True) or any(_within(less, tapped) for less in enough):
            continue
        doubt = purse.doubt
        if _covers(pieces, cost, hopeful=False):
            enough.append(tapped)
        else:
            doubt = doubt or next(piece for piece in pieces if _is_vague(piece.card))
        left = list(purse.sources)
        for source in tapped:
            left.remove(source)
        yield Purse(tuple(left), doubt)


def _handfuls(stacks: list[tuple[Source, int]], most: int) -> Iterator[tuple[Source, ...]]:
    """Each choice of up to `most` cards from stacks of like cards."""
    if not stacks or not most:
        yield ()
        return
    source, height = stacks[0]
    for taken in range(min(height, most) + 1):
        for rest in _handfuls(stacks[1:], most - taken):
            yield (source,) * taken + rest


def _within(few: Sequence[Source], many: Sequence[Source]) -> bool:
    return len(few) < len(many) and all(few.count(source) <= many.count(source) for source in few)


def _covers(pieces: list[Piece], cost: Energy, hopeful: bool) -> bool:
    """Whether these cards pay `cost`, taking what the board leaves out at its best or at its worst."""
    amounts = [piece.card.energy or (cost.total if hopeful else 1) for piece in pieces]
    if sum(amounts) < cost.total:
        return False
    types = [type for type in ENERGY_TYPES if getattr(cost, type)]
    # Hall's condition: each group of types needs enough from the cards that can pay any of them.
    return all(
        sum(
            amount for amount, piece in zip(amounts, pieces, strict=True) if _pays(piece.card, group, hopeful)
        )
        >= sum(getattr(cost, type) for type in group)
        for size in range(1, len(types) + 1)
        for group in combinations(types, size)
    )


def _pays(card: Card, types: Sequence[str], hopeful: bool) -> bool:
    known = card.pays if card.pays is not None else _PAYS.get(card.type or "")
    return card.type in types or (hopeful if known is None else any(type in known for type in types))


def _is_vague(card: Card) -> bool:
    return card.energy is None or (card.pays is None and card.type not in _PAYS)


def _needs_text(piece: Piece, at: Key) -> BoardError:
    if piece.card.energy is None:
        return missing(piece, at, "the printed amount", "energy = N")
    if piece.card.type is None:
        return BoardError(
            at, "this cost names a type, so give the pool's types, as in:\nenergy = { light = N }"
        )
    example = (
        f'pool = [{{ name = "NAME", type = "special", energy = {piece.card.energy}, pays = ["light"] }}]'
    )
    return BoardError(at, f"say which typed costs {piece.name} can pay, with `pays` on its card:\n{example}")
