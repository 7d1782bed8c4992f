"""What weapons deal: lines of the ledger for known faces, and spreads for unknown ones."""

from collections.abc import Sequence

from referee.core.engine.ledger import Line, Step, total_of
from referee.core.engine.spread import Spread
from referee.core.errors import BoardError, Key
from referee.core.names import listed, plural
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.dice import WORK_LIMIT, added, die, highest, work_of
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.engine.weapons import Arms, Hand, dice_of


def strike(step: Step, arms: Arms, faces: Sequence[int], at: Key, row: str) -> None:
    """Write a side's roll to `step`, all in one `row` if that is given."""
    hands = arms.rolling
    counted = [_rolled(hand, own) for hand, own in zip(hands, _faces_by_hand(arms, faces, at), strict=True)]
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


def unrolled(arms: Arms) -> list[Spread]:
    """Spreads that add up to what a side's weapons can deal."""
    if arms.pooling == "better":
        return [highest([added(_unrolled(hand)) for hand in arms.rolling])]
    return [spread for hand in arms.rolling for spread in _unrolled(hand)]


def adjust(table: Table, step: Step, name: str, roll: str, row: str) -> bool:
    """Add what the board's `adjust` does to a player's roll. True if any of it takes damage away."""
    turn = table.position.turn
    lowered = False
    for each in turn.adjustments:
        if (each.player, each.roll) == (name, roll):
            step.add(row or "Adjust", each.amount, each.because, rules.ADJUST)
            turn.adjustments_used |= {each}
            lowered = lowered or each.amount < 0
    return lowered


def at_least_0(spreads: list[Spread], bonus: int) -> Spread:
    return added(spreads).map(lambda total: max(0, total + bonus))


def count_work(table: Table, *sums: Spread) -> None:
    """Refuse a board once adding up its unrolled dice has cost too much."""
    if table.position.dice_work > WORK_LIMIT:
        raise BoardError(("turn",), "too many large rolls are left out of this board. Give some of them")
    table.position.dice_work += sum(map(work_of, sums))


def floor(dealt: int, row: str = "") -> list[Line]:
    """The line, if one is needed, that brings damage up to 0."""
    return [Line(row or "Floor", -dealt, "never below 0", rules.FLOOR)] if dealt < 0 else []


def _faces_by_hand(arms: Arms, faces: Sequence[int], at: Key) -> list[list[int]]:
    """Each rolling hand's faces. Those of a weapon that was not chosen may be given too."""
    hands, dice = arms.rolling, dice_of(arms.hands)
    if len(faces) not in (len(dice), len(dice_of(hands))):
        rolled = listed(f"{hand.roll.dice}d{hand.roll.sides}" for hand in hands)
        wanted = plural(len(dice_of(hands)), "natural face")
        raise BoardError(at, f"{arms.name} rolls {rolled or 'no dice'}, so give {wanted}, not {len(faces)}")
    for index, (face, sides) in enumerate(zip(faces, dice, strict=False)):
        if not 1 <= face <= sides:
            message = f"a d{sides} shows 1 to {sides}. Give natural faces, in the order of the weapons"
            raise BoardError((*at, index), message)
    left = iter(faces)
    return [[next(left) for _ in range(hand.roll.dice)] for hand in hands]


def _rolled(hand: Hand, faces: list[int]) -> list[Line]:
    size = f"d{hand.roll.sides}"
    nameless = hand.weapon and hand.name == hand.weapon.card.roll
    source = f"{size} roll" if nameless else f"{hand.name} {size} roll"
    lines = []
    for face in faces:
        lines += [Line("Roll", face, source, rules.DAMAGE), *_enchanted(hand, face)]
    lines += _additions(hand)
    return lines + floor(total_of(lines))


def _enchanted(hand: Hand, face: int) -> list[Line]:
    critical, double = hand.gains(face)
    lines = []
    if critical:
        was = f"{face + double if hand.order == 'double-first' else face} counts as {hand.roll.sides}"
        lines.append(Line("Critical", critical, hand.criticals[0].name, rules.CRITICAL, was))
    elif hand.criticals:
        why = _no_critical(hand, face)
        lines.append(Line("", 0, hand.criticals[0].name, rules.CRITICAL, why, counted=False))
    if double:
        times = 1 << len(hand.doubles)
        how = f"{double // (times - 1)} × {times}"
        lines.append(Line("Double", double, hand.doubles[0].name, rules.DOUBLE, how))
    elif hand.doubles:
        lines.append(Line("", 0, hand.doubles[0].name, rules.DOUBLE, "only one applies", counted=False))
    return lines[::-1] if hand.order == "double-first" else lines


def _additions(hand: Hand) -> list[Line]:
    modifier = hand.roll.modifier
    lines = [Line("Modifier", modifier, f"{hand.name} modifier", rules.DAMAGE)] if modifier else []
    return lines + [Line("Enchantment", piece.card.plus or 0, piece.name, rules.FLAT) for piece in hand.flat]


def _no_critical(hand: Hand, face: int) -> str:
    if (hand.threshold or 0) > hand.roll.sides:
        return f"no effect on a d{hand.roll.sides}"
    if face == hand.roll.sides:
        return f"{face} is the top face already"
    if hand.order != "critical-first" and face * 2 >= (hand.threshold or 0):
        return "doubling gives as much"
    return f"{face} is below {hand.threshold}"


def _unrolled(hand: Hand) -> list[Spread]:
    dice, sides, _ = hand.roll
    each = die(sides)
    if hand.criticals or hand.doubles:
        each = each.map(lambda face: face + sum(hand.gains(face)))
    bonus = total_of(_additions(hand))
    return [at_least_0([each] * dice, bonus)] if bonus < 0 else [each.plus(bonus)] + [each] * (dice - 1)
