"""Combos that only add power. They are chosen as a set, by arithmetic, and then played."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from referee.core.analysis.best import UNKNOWN_COMBO, Request
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine import arithmetic, battle, figures
from referee.games.fusion_world.engine.moves import Combo
from referee.games.fusion_world.engine.pieces import Piece, unknown_combo
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.schema.naming import UNKNOWN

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


class UnknownCards(NamedTuple):
    """What the defender's unknown cards are worth."""

    power: int
    only_drawn: bool = False
    """Whether those that were in the hand before this battle are left out."""

    @classmethod
    def asked(cls, request: Request) -> "UnknownCards":
        """One battle is weighed against the known cards in a hand, unless a power is given for the rest."""
        if request.unknown_combo is None:
            return cls(UNKNOWN_COMBO, only_drawn=not request.lethal)
        return cls(request.unknown_combo)

    def usable(self, position: Position) -> int:
        """How many could still be used in a combo."""
        defender = position.players[position.opponent(position.turn_player)]
        held, drawn = defender.hand.cards.count(None), 0
        if defender.hand.counted and not self.only_drawn:
            return held
        for event in takewhile(lambda each: each.kind != "attacking", reversed(position.history)):
            card = event.card.piece if event.card else None
            if event.kind == "moved" and card and (card.owner, card.key) == (defender.name, UNKNOWN):
                drawn += (event.place == "hand") - (event.place == "combo")
        return min(drawn, held) if defender.hand.counted else drawn

    def leaves_out(self, position: Position) -> bool:
        hand = position.players[position.opponent(position.turn_player)].hand
        return not hand.counted or hand.cards.count(None) > self.usable(position)

    def combos(self, position: Position) -> list[Combo]:
        """Each is named by its move, so they must be played in this order."""
        defender, first = position.opponent(position.turn_player), position.index.size
        return [Combo(unknown_combo(defender, self.power, first + n)) for n in range(self.usable(position))]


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


def _power(position: Position, fighter: Piece) -> int:
    parts = [p for c in position.players[fighter.owner].combo for p in battle.combo_power(position, c)]
    return figures.power(position.status(fighter)).exact() + sum(power for power, _ in parts)


def lead(position: Position) -> int:
    """What the defender must add to hold, with the combos of both sides counted in."""
    assert position.battle
    attack, defense = (_power(position, fighter) for fighter in position.battle[:2])
    return arithmetic.lead(attack, defense)
