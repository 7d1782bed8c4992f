"""What a player rolls with: each weapon, and the enchantments that count on it."""

from dataclasses import dataclass
from typing import NamedTuple

from referee.core.engine.ledger import Line
from referee.core.errors import Missing
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.pieces import Piece, Pieces
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.schema.cards import Roll, read_roll

CRITICAL_FROM = {4: 5, 6: 5, 8: 6, 10: 7}
"""The critical chart. No face of a d4 is high enough."""

_IN_A_DUEL = {"all": ("effect", "plus"), "none": (), "critical-and-double": ("effect",), "flat": ("plus",)}


@dataclass(slots=True)
class Hand:
    """One weapon, ready to roll."""

    name: str
    roll: Roll
    weapon: Piece | None = None
    """None for a stand-in's dice."""
    flat: Pieces = ()
    doubles: Pieces = ()
    criticals: Pieces = ()
    """The one that counts comes first."""
    threshold: int | None = None
    """The lowest face that is a critical. None where nothing says."""
    order: str = rules.CRITICAL_WITH_DOUBLE.default

    def gains(self, face: int) -> tuple[int, int]:
        """What the critical and the doubling each add to one natural face."""
        again = (1 << len(self.doubles)) - 1
        if not self.criticals:
            return 0, face * again
        tested = face + face * again if self.order == "double-first" else face
        critical = self.roll.sides - tested if self._is_critical(tested) else 0
        if self.order == "critical-first":
            return critical, (face + critical) * again
        if self.order == "double-first":
            return critical, face * again
        return (critical, 0) if critical > face * again else (0, face * again)

    def _is_critical(self, value: int) -> bool:
        if self.threshold is not None:
            return value >= self.threshold
        if value == self.roll.sides:
            return True
        assert self.weapon
        message = f"the critical chart has no d{self.roll.sides}, so the lowest face that counts is not known"
        raise self.weapon.missing("critical_from", self.roll.sides, message)


class Arms(NamedTuple):
    """All that one side rolls with."""

    name: str
    hands: list[Hand]
    idle: list[Line]
    """What does not count, and why."""
    pooling: str = "sum"

    @property
    def rolling(self) -> list[Hand]:
        return self.hands[:1] if self.pooling == "choose-one" else self.hands


def dice_of(hands: list[Hand]) -> list[int]:
    """The sides of each die."""
    return [hand.roll.sides for hand in hands for _ in range(hand.roll.dice)]


def arms_of(table: Table, name: str, duel: bool = False) -> Arms:
    weapons = table.position.players[name].kit.weapons
    if weapons is None:
        message = f"{name} has to roll, and {name}'s weapons, if any, are not known"
        raise Missing(("players", name, "weapons"), message, "card", example=["d6+1"])
    idle: list[Line] = []
    hands = [_hand(table, weapon, duel, idle) for weapon in weapons]
    pooling = "sum"
    if len(hands) > 1:
        pooling = table.readings[rules.DUAL_WIELDING]
        _share_enchantments(table, hands)
    for hand in hands:
        if hand.criticals:
            _set_threshold(table, hand)
    return Arms(name, hands, idle, pooling)


def _hand(table: Table, weapon: Piece, duel: bool, idle: list[Line]) -> Hand:
    if weapon.card.roll is None:
        raise weapon.missing("roll", "d6+1", f"what {weapon.name} deals is not known: copy it from the card")
    table.ledger.exercise(weapon.card)
    hand = Hand(weapon.name, read_roll(weapon.card.roll), weapon)
    if not weapon.inside:
        return hand
    allowed = _IN_A_DUEL[table.readings[rules.DUEL_ENCHANTMENTS] if duel else "all"]
    for piece in weapon.inside:
        effect, plus = piece.card.effect, piece.card.plus
        if not effect and plus is None and allowed:
            message = f"what {piece.name} does is not known: it adds damage, or is a critical or a double"
            raise piece.missing("plus", 1, message)
        table.ledger.exercise(piece.card)
        if plus and "plus" in allowed:
            hand.flat += (piece,)
        elif plus:
            idle.append(Line("", plus, piece.name, rules.DUEL_DAMAGE, "ruled out of duels", counted=False))
        if not effect:
            continue
        if "effect" not in allowed:
            idle.append(Line("", 0, piece.name, rules.DUEL_DAMAGE, "ruled out of duels", counted=False))
        elif effect == "critical":
            hand.criticals += (piece,)
        elif not hand.doubles or table.readings[rules.ENCHANTMENT_LIMIT] == "unlimited":
            hand.doubles += (piece,)
        else:
            idle.append(_second(piece))
    hand.criticals = _widest_first(hand, hand.criticals)
    idle += map(_second, hand.criticals[1:])
    return hand


def _second(piece: Piece) -> Line:
    return Line("", 0, piece.name, rules.STACKING, "a second one does nothing", counted=False)


def _threshold(hand: Hand, critical: Piece) -> int | None:
    assert hand.weapon
    return hand.weapon.card.critical_from or critical.card.critical_from or CRITICAL_FROM.get(hand.roll.sides)


def _widest_first(hand: Hand, criticals: Pieces) -> Pieces:
    """So that their order on the board decides nothing. One with an unknown range might be the widest."""
    return tuple(sorted(criticals, key=lambda piece: _threshold(hand, piece) or 0))


def _share_enchantments(table: Table, hands: list[Hand]) -> None:
    criticals = tuple(piece for hand in hands for piece in hand.criticals)
    doubles = max([hand.doubles for hand in hands], key=len)
    if (criticals or doubles) and table.readings[rules.ENCHANTMENT_SCOPE] == "whole-roll":
        for hand in hands:
            hand.criticals, hand.doubles = _widest_first(hand, criticals), doubles


def _set_threshold(table: Table, hand: Hand) -> None:
    hand.threshold = _threshold(hand, hand.criticals[0])
    if hand.doubles and (hand.threshold or 0) <= hand.roll.sides:
        hand.order = table.readings[rules.CRITICAL_WITH_DOUBLE]
