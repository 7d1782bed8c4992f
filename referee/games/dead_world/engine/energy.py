"""Paying costs.

A board does not say which cards were tapped, so every way of paying is kept open: a cost is payable
if some choice of cards covers it and all the costs before it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError, Missing
from referee.games.dead_world import rules
from referee.games.dead_world.engine.pieces import Piece, Pieces
from referee.games.dead_world.engine.position import Position, Source, Table, Unit, Untapped
from referee.games.dead_world.schema.cards import ENERGY_TYPES, Card, Energy, Move

_Stacks = tuple[tuple[Source, int], ...]

WAYS_TO_PAY = 500
_PAYS = {"light": ("light",), "dark": ("dark",), "fish": ("light", "dark")}


def _point(name: str, type: Any) -> Piece:
    return Piece(Card.model_construct(name=name, kind="resource", type=type, energy=1))


POINTS = {type: _point(f"{type.title()} Energy", type) for type in ENERGY_TYPES} | {
    "any": _point("Energy", None)
}
"""One point of each type, for a pool that the board gives as amounts."""


def points(amount: Energy | None) -> Pieces:
    if amount is None:
        return ()
    return tuple([point for type, point in POINTS.items() for _ in range(getattr(amount, type))])


def _sources(table: Table, cards: Iterable[tuple[str, Piece]]) -> Counter[Source]:
    """What these cards supply. Each comes with its bearer, or with nothing if it is in the pool."""
    sources: Counter[Source] = Counter()
    for bearer, piece in cards:
        amount = piece.card.energy
        if amount and amount > 1 and table.readings[rules.ENERGY_CHANGE] == "kept":
            sources[Source(bearer, piece, 1)] += amount
        elif amount or (amount is None and piece.card.type in (*ENERGY_TYPES, "fish")):
            sources[Source(bearer, piece, amount)] += 1
    return sources


def _in_order(sources: Counter[Source]) -> _Stacks:
    return tuple(sorted(sources.items(), key=lambda stack: (stack[0].bearer, stack[0].piece.name)))


def _less(stacks: _Stacks, tapped: Sequence[Source]) -> _Stacks:
    return tuple([(source, left) for source, count in stacks if (left := count - tapped.count(source)) > 0])


def fresh(table: Table, cards: Iterable[tuple[str, Piece]]) -> frozenset[Untapped]:
    return frozenset([Untapped(_in_order(_sources(table, cards)))])


def untapped(table: Table, name: str) -> frozenset[Untapped]:
    """What may be left, for each way in which the costs so far can have been paid."""
    player = table.position.players[name]
    if player.untapped is not None:
        return player.untapped
    cards = [("", piece) for piece in player.pool or ()]
    cards += [(unit.name, piece) for unit in table.position.standing(name) for piece in unit.attached]
    return fresh(table, cards)


def most_left(table: Table, player: str, bearer: str = "") -> int:
    """The most energy that the pool, with that character's own, can still hold."""
    return max(
        sum((source.energy or 1) * count for source, count in each.sources if source.bearer in ("", bearer))
        for each in untapped(table, player)
    )


def gain(table: Table, name: str, bearer: str, cards: Sequence[Piece], for_one_turn: bool = False) -> None:
    """Cards that have come into play can be tapped at once. Energy `for_one_turn` is on no card."""
    if for_one_turn or table.position.players[name].untapped is not None:
        new = _sources(table, [(bearer, piece) for piece in cards])
        ways = [
            Untapped(_in_order(Counter(dict(each.sources)) + new), each.doubt)
            for each in untapped(table, name)
        ]
        table.position.change_player(name, untapped=frozenset(ways))


def lose(position: Position, name: str, bearer: str, piece: Piece) -> None:
    """A card has left play, and its energy with it. Of like cards in the pool, it is one already tapped."""
    player = position.players[name]
    twins = 0 if bearer else (player.pool or ()).count(piece)

    def without_it(stacks: _Stacks) -> _Stacks:
        gone: list[Source] = []
        for source, count in stacks:
            if (source.bearer, source.piece) == (bearer, piece):
                # Where change is kept, each card is so many single points.
                to_a_card = (piece.card.energy or 1) // (source.energy or 1)
                gone += [source] * min(to_a_card, count - twins * to_a_card)
        return _less(stacks, gone)

    if player.untapped:
        ways = [Untapped(without_it(each.sources), each.doubt) for each in player.untapped]
        position.change_player(name, untapped=frozenset(ways))


def can_pay(table: Table, player: str, bearer: str, cost: Energy) -> bool:
    return table.position.players[player].pool is None or bool(_after_paying(table, player, bearer, cost))


def pay(
    table: Table, player: str, bearer: str, cost: Energy, step: Step, what: str = "", aside: str = ""
) -> None:
    """Tap energy from the pool, or from the character `bearer`."""
    position = table.position
    if not cost.total:
        return
    if position.players[player].pool is None:
        table.ledger.unchecked(rules.ENERGY, "players", player, "energy")
    elif left := _after_paying(table, player, bearer, cost):
        position.change_player(player, untapped=left)
        for piece in set(position.players[player].pool or ()):
            table.ledger.exercise(piece.card)
        if player == position.player:
            position.counts.add("spent", cost.total)
    else:
        most = most_left(table, player, bearer)
        has = f"only {most}" if 0 < most < cost.total else "too little of that type" if most else "none"
        message = f"{what or step.title} costs {cost} energy{aside}, and {player} has {has} left to pay with"
        raise FoulPlay(rules.ENERGY, player, message)
    step.note(f"{player} pays {cost} energy{aside}")


def pay_for_move(table: Table, unit: Unit, move: Move, step: Step) -> None:
    what = move.name if unit.owner == table.position.player else f"{unit.name}'s {move.name}"
    aside = "" if "cost" in move.model_fields_set else " (its cost is not given)"
    pay(table, unit.owner, unit.name, move.cost, step, what, aside)


def pay_stated(table: Table, bearer: str, cost: Energy | None, step: Step) -> None:
    """The rulebook gives no figure for gathering or building, so the cost is the one that the board gives."""
    if cost is None:
        table.ledger.unchecked(rules.ENERGY, *table.at, "cost")
    else:
        pay(table, table.position.player, bearer, cost, step)


def _after_paying(table: Table, player: str, bearer: str, cost: Energy) -> frozenset[Untapped]:
    left = _all_ways(untapped(table, player), bearer, cost)
    if len(left) > WAYS_TO_PAY:
        raise BoardError(
            table.at, f"there are too many ways to pay for this turn: the limit is {WAYS_TO_PAY}"
        )
    doubts = [each.doubt for each in left if each.doubt]
    if left and len(doubts) == len(left):
        raise _lacking(min(doubts, key=lambda piece: piece.name), player, cost)
    return left


@lru_cache(maxsize=256)
def _all_ways(before: frozenset[Untapped], bearer: str, cost: Energy) -> frozenset[Untapped]:
    """It stops once past the limit. A turn meets the same cards and costs again and again."""
    left: set[Untapped] = set()
    for each in before:
        usable = tuple(
            [(source, min(n, cost.total)) for source, n in each.sources if source.bearer in ("", bearer)]
        )
        left.update(
            [
                Untapped(_less(each.sources, tapped), each.doubt or doubt)
                for tapped, doubt in _ways(usable, cost)
            ]
        )
        if len(left) > WAYS_TO_PAY:
            break
    return frozenset(left)


@lru_cache(maxsize=256)
def _ways(usable: _Stacks, cost: Energy) -> list[tuple[tuple[Source, ...], Piece | None]]:
    """The cards that each way taps, and any that it needs to do more than the board says it can.

    A card taps whole, and no way taps a card that it could spare.
    """
    ways: list[tuple[tuple[Source, ...], Piece | None]] = []
    for tapped in sorted(_handfuls(usable, cost.total), key=len):
        if not _covers(tapped, cost, hopeful=True):
            continue
        if any(_within(less, tapped) for less, doubt in ways if not doubt):
            continue
        vague = (source.piece for source in tapped if _is_vague(source.piece.card))
        ways.append((tapped, None if _covers(tapped, cost, hopeful=False) else next(vague)))
        if len(ways) > WAYS_TO_PAY:
            break
    return ways


def _handfuls(stacks: _Stacks, most: int) -> Iterator[tuple[Source, ...]]:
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


def _covers(tapped: Sequence[Source], cost: Energy, hopeful: bool) -> bool:
    """Whether these cards pay `cost`, taking what the board leaves out at its best or at its worst."""
    amounts = [source.energy or (cost.total if hopeful else 1) for source in tapped]
    if sum(amounts) < cost.total:
        return False
    types = [type for type in ENERGY_TYPES if getattr(cost, type)]
    # Hall's condition: each group of types needs enough from the cards that can pay any of them.
    return all(
        sum(
            amount
            for amount, source in zip(amounts, tapped, strict=True)
            if _pays(source.piece.card, group, hopeful)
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


def _lacking(piece: Piece, player: str, cost: Energy) -> Missing:
    types = [type for type in ENERGY_TYPES if getattr(cost, type)]
    if piece.card.energy is None:
        return piece.lacks("the printed amount", "energy", 2)
    if piece is POINTS["any"]:
        message = f"this cost names a type, so the answer depends on the types of {player}'s energy"
        return Missing(("players", player, "energy"), message, "figures", example={types[0]: cost.total})
    if piece is POINTS["special"]:
        example = [{"name": "Special Energy", "type": "special", "energy": 1, "pays": types}]
        message = f"the answer depends on which typed costs {player}'s Special energy pays, as its cards say"
        return Missing(("players", player, "pool"), message, "figures", example=example)
    return piece.lacks("the energy types", "pays", types)
