"""Combos that only add power. They are chosen as a set, by arithmetic, and then played."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine import battle, figures
from referee.games.fusion_world.engine.moves import Combo
from referee.games.fusion_world.engine.position import Position, Table

T = TypeVar("T")


class Powers:
    """What a card adds as a combo, with its own skill. It is found by playing it."""

    def __init__(self) -> None:
        self._found: dict[Hashable, int] = {}

    def of(self, table: Table, move: Combo) -> int:
        if table.position.is_new(move.card):
            return move.card.card.combo or 0
        if (kind := table.position.likeness(move.card)) not in self._found:
            after = GAME.apply(table, move).position
            self._found[kind] = sum(amount for amount, _ in battle.combo_power(after, move.card))
        return self._found[kind]


def with_twins(position: Position, player: str, moves: Sequence[object]) -> list[Combo]:
    """Every combo of a known card. Of twins, the engine lists only one."""
    kinds = {position.likeness(move.card) for move in moves if isinstance(move, Combo)}
    cards = (*position.players[player].hand.known, *position.players[player].battle)
    return [Combo(piece) for piece in cards if position.likeness(piece) in kinds]


def enough(kinds: Mapping[tuple[int, Hashable], Sequence[T]], short: float) -> Iterator[list[tuple[int, T]]]:
    """Each set that makes up `short` with no card to spare. A kind is a power and any other mark."""
    groups = sorted(((power, cards) for (power, _), cards in kinds.items() if power > 0), key=lambda g: -g[0])

    def sets(first: int, short: float) -> Iterator[list[tuple[int, T]]]:
        if short <= 0:
            yield []
        elif sum(power * len(cards) for power, cards in groups[first:]) >= short:
            power, cards = groups[first]
            for count in range(len(cards) + 1):
                if power * (count - 1) < short:
                    taken = [(power, card) for card in cards[:count]]
                    yield from (taken + rest for rest in sets(first + 1, short - power * count))

    return sets(0, short)


def lead(position: Position) -> int:
    """What the defender must add to hold, with the combos of both sides counted in."""
    assert position.battle
    attack, defense = (
        figures.power(position.status(fighter)).exact()
        + sum(
            power
            for card in position.players[fighter.owner].combo
            for power, _ in battle.combo_power(position, card)
        )
        for fighter in position.battle[:2]
    )
    return battle.lead(attack, defense)
