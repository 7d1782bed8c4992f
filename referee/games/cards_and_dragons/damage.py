"""What one player's weapons deal. The same rules write lines for known faces and spreads for unknown ones."""

from typing import NamedTuple

from referee.core.engine.ledger import Line, Step, total_of
from referee.core.engine.spread import Spread
from referee.core.errors import BoardError, Key
from referee.core.names import inline_toml, listed, plural, toml_key
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.kit import Cards, Held
from referee.games.cards_and_dragons.schema.cards import Roll, read_roll
from referee.games.cards_and_dragons.state import Play
from referee.games.cards_and_dragons.sums import Sums, die, highest

CRITICAL_FROM = {4: 5, 6: 5, 8: 6, 10: 7}
"""The critical chart. No face of a d4 is high enough."""

_IN_A_DUEL = {"all": ("effect", "plus"), "none": (), "critical-and-double": ("effect",), "flat": ("plus",)}


class Hand:
    """A weapon, with the enchantments that count for this roll."""

    __slots__ = ("critical", "doubles", "fixed", "name", "order", "roll", "threshold", "weapon")

    def __init__(self, name: str, roll: Roll, weapon: Held | None = None) -> None:
        self.name = name
        self.roll = roll
        self.weapon = weapon
        self.critical: Held | None = None
        self.threshold: int | None = None
        """The lowest face that is a critical. None where nothing says."""
        self.doubles: Cards = ()
        self.order = rules.CRITICAL_WITH_DOUBLE.default
        self.fixed = (
            [Line("Modifier", roll.modifier, f"{name} modifier", rules.DAMAGE)] if roll.modifier else []
        )

    def gains(self, face: int) -> tuple[int, int]:
        """What the critical and the doubling each add to one natural face."""
        again = (1 << len(self.doubles)) - 1
        if not self.critical:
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
        problem = f"the critical chart has no d{self.roll.sides}. Add the lowest face that counts"
        raise _asking_for(self.weapon, problem, "critical_from = FACE")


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


def arms_of(play: Play, name: str, duel: bool = False) -> Arms:
    weapons = play.kits[name].weapons
    if weapons is None:
        message = f'{name} has to roll. Add the weapons, or [] for none:\nweapons = [{{ roll = "d6+1" }}]'
        raise BoardError(("players", name), message)
    idle: list[Line] = []
    hands = [_hand(play, weapon, duel, idle) for weapon in weapons]
    pooling = "sum"
    if len(hands) > 1:
        pooling = play.readings[rules.DUAL_WIELDING]
        _share_enchantments(play, hands)
    for hand in hands:
        if hand.critical and hand.weapon:
            printed = hand.weapon.card.critical_from or hand.critical.card.critical_from
            hand.threshold = printed or CRITICAL_FROM.get(hand.roll.sides)
            if hand.doubles and (hand.threshold or 0) <= hand.roll.sides:
                hand.order = play.readings[rules.CRITICAL_WITH_DOUBLE]
    return Arms(name, hands, idle, pooling)


def _hand(play: Play, weapon: Held, duel: bool, idle: list[Line]) -> Hand:
    if weapon.card.roll is None:
        raise _unknown_figure(weapon, 'roll = "DICE"')
    hand = Hand(weapon.name, read_roll(weapon.card.roll), weapon)
    if not weapon.inside:
        return hand
    allowed = _IN_A_DUEL[play.readings[rules.DUEL_ENCHANTMENTS] if duel else "all"]
    for held in weapon.inside:
        effect, plus = held.card.effect, held.card.plus
        if not effect and plus is None and allowed:
            raise _unknown_figure(held, 'plus = AMOUNT   # or effect = "critical", or effect = "double"')
        if plus and "plus" in allowed:
            hand.fixed.append(Line("Enchantment", plus, held.name, rules.FLAT))
        elif plus:
            idle.append(Line("", plus, held.name, rules.DUEL_DAMAGE, "ruled out of duels", counted=False))
        if not effect:
            continue
        if "effect" not in allowed:
            idle.append(Line("", 0, held.name, rules.DUEL_DAMAGE, "ruled out of duels", counted=False))
        elif effect == "critical" and not hand.critical:
            hand.critical = held
        elif effect == "double" and (
            not hand.doubles or play.readings[rules.ENCHANTMENT_LIMIT] == "unlimited"
        ):
            hand.doubles += (held,)
        else:
            idle.append(Line("", 0, held.name, rules.STACKING, "a second one does nothing", counted=False))
    return hand


def _unknown_figure(held: Held, line: str) -> BoardError:
    return _asking_for(held, f"what {held.name} deals is not known. Add it from the card", line)


def _asking_for(held: Held, problem: str, line: str) -> BoardError:
    """A named card's figure goes in its definition, which must then repeat the others."""
    if not held.entry.card:
        return BoardError(held.at, f"{problem}:\n{line}")
    figures = {"kind": held.kind, "roll": held.card.roll, "hands": held.card.hands}
    kept = [f"{key} = {inline_toml(value)}" for key, value in figures.items() if value]
    return BoardError(
        held.at, "\n".join([f"{problem}:", f"[{toml_key('cards', held.entry.card)}]", line, *kept])
    )


def _share_enchantments(play: Play, hands: list[Hand]) -> None:
    critical = next((hand.critical for hand in hands if hand.critical), None)
    doubles = max([hand.doubles for hand in hands], key=len)
    if (critical or doubles) and play.readings[rules.ENCHANTMENT_SCOPE] == "whole-roll":
        for hand in hands:
            hand.critical, hand.doubles = hand.critical or critical, doubles


def strike(step: Step, arms: Arms, faces: list[int] | None, at: Key, sums: Sums, row: str) -> list[Spread]:
    """Write a side's damage to `step`, all in one `row` if that is given.

    With no `faces`, nothing is written, and the answer is what its dice can add to the step's total.
    """
    hands = arms.rolling
    if faces is None and hands:
        if arms.pooling == "better":
            return [highest([sums.added(_unrolled(hand, sums)) for hand in hands])]
        return [spread for hand in hands for spread in _unrolled(hand, sums)]
    dealt = _deal_faces(arms, faces or [], at)
    counted = [_rolled(hand, own) for hand, own in zip(hands, dealt, strict=True)]
    for hand in arms.hands[len(hands) :]:
        step.skip(hand.name, "not the chosen weapon", rule=rules.DAMAGE)
    if arms.pooling == "better":
        *weaker, better = sorted(range(len(hands)), key=lambda index: total_of(counted[index]))
        for index in weaker:
            step.skip(hands[index].name, "the weaker hand", total_of(counted[index]), rules.DAMAGE)
        counted = [counted[better]]
    lines = [line for each in counted for line in each] or [Line("Roll", 0, "unarmed", rules.DAMAGE)]
    for line in lines:
        if row and line.counted:
            line = line._replace(group=row, rule=step.rule if line.rule is rules.DAMAGE else line.rule)
        step.lines.append(line)
    step.lines += arms.idle
    return []


def example_faces(arms: Arms) -> str:
    """The list that a message asks for: each die's name where its face belongs."""
    return f"[{', '.join(f'D{sides}' for sides in _dice(arms.rolling))}]"


def _dice(hands: list[Hand]) -> list[int]:
    return [hand.roll.sides for hand in hands for _ in range(hand.roll.dice)]


def _deal_faces(arms: Arms, faces: list[int], at: Key) -> list[list[int]]:
    """Each rolling hand's faces. Those of a weapon that was not chosen may be given too."""
    hands, dice = arms.rolling, _dice(arms.hands)
    if len(faces) not in (len(dice), len(_dice(hands))):
        rolled = listed(f"{hand.roll.dice}d{hand.roll.sides}" for hand in hands)
        wanted = plural(len(_dice(hands)), "natural face")
        raise BoardError(at, f"{arms.name} rolls {rolled or 'no dice'}, so give {wanted}, not {len(faces)}")
    for index, (face, sides) in enumerate(zip(faces, dice, strict=False)):
        if not 1 <= face <= sides:
            message = f"a d{sides} shows 1 to {sides}. Give natural faces, in the order of the weapons"
            raise BoardError((*at, index), message)
    left = iter(faces)
    return [[next(left) for _ in range(hand.roll.dice)] for hand in hands]


def _rolled(hand: Hand, faces: list[int]) -> list[Line]:
    size = f"d{hand.roll.sides}"
    source = (
        f"{size} roll" if hand.weapon and hand.name == hand.weapon.card.roll else f"{hand.name} {size} roll"
    )
    lines = []
    for face in faces:
        critical, double = hand.gains(face)
        changes = []
        if hand.critical and critical:
            was = f"{face + double if hand.order == 'double-first' else face} counts as {hand.roll.sides}"
            changes.append(Line("Critical", critical, hand.critical.name, rules.CRITICAL, was))
        elif hand.critical:
            why = _no_critical(hand, face)
            changes.append(Line("", 0, hand.critical.name, rules.CRITICAL, why, counted=False))
        if double:
            times = 1 << len(hand.doubles)
            how = f"{double // (times - 1)} × {times}"
            changes.append(Line("Double", double, hand.doubles[0].name, rules.DOUBLE, how))
        elif hand.doubles:
            changes.append(Line("", 0, hand.doubles[0].name, rules.DOUBLE, "only one applies", counted=False))
        if hand.order == "double-first":
            changes.reverse()
        lines += [Line("Roll", face, source, rules.DAMAGE), *changes]
    lines += hand.fixed
    if lift := _lift(total_of(lines)):
        lines.append(Line("Floor", lift, "never below 0", rules.DAMAGE))
    return lines


def _no_critical(hand: Hand, face: int) -> str:
    if (hand.threshold or 0) > hand.roll.sides:
        return f"no effect on a d{hand.roll.sides}"
    if face == hand.roll.sides:
        return f"{face} is the top face already"
    if hand.order != "critical-first" and face * 2 >= (hand.threshold or 0):
        return "doubling gives as much"
    return f"{face} is below {hand.threshold}"


def _unrolled(hand: Hand, sums: Sums) -> list[Spread]:
    """Spreads that add up to what the weapon can deal."""
    dice, sides, modifier = hand.roll
    each = die(sides)
    if hand.critical or hand.doubles:
        each = each.map(lambda face: face + sum(hand.gains(face)))
    spreads = [each.plus(total_of(hand.fixed)) if hand.fixed else each] + [each] * (dice - 1)
    return [sums.added(spreads).map(lambda total: total + _lift(total))] if modifier < 0 else spreads


def _lift(total: int) -> int:
    """What brings a weapon's damage up to 0."""
    return max(0, -total)
