"""A turn's attacks on a Leader as bare figures, which can be solved far faster than the cards can be played.

`bounds` fills in figures that flatter one side. If that side still loses the race, it loses the turn.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar

from referee.core.engine.search import Budget

T = TypeVar("T")
_MOST_SETS = 2000
Powers = tuple[int, ...]
"""The combo power of some cards, lowest first."""


class Attacker(NamedTuple):
    power: int
    damage: int
    cards: int
    """How many cards its hit puts in the defender's hand."""
    combo: int
    """What it adds to another's attack, if it gives up its own."""


class Offense(NamedTuple):
    attackers: tuple[Attacker, ...]
    combos: Powers


class Defense(NamedTuple):
    life: int
    blockers: Powers
    combos: Powers


class Leader(NamedTuple):
    power: int
    awakened_power: int
    awakens_at: int
    """The life at which it does."""
    draws: int
    """How many cards that brings."""


class TooLong(Exception):
    """The race has used up its steps. What it solved on the way is kept for the next try."""


class Race:
    """Each method says whether the attacker wins from that point of a battle."""

    def __init__(self, leader: Leader, unknown_combo: int, budget: Budget) -> None:
        self.budget = budget
        self.leader, self.unknown = leader, (unknown_combo,) if unknown_combo else ()
        self.steps = 0
        self.solved: dict[tuple[Offense, Defense], bool] = {}
        self._but_for_combos: dict[object, list[tuple[Powers, Powers, bool]]] = {}

    def main(self, offense: Offense, defense: Defense) -> bool:
        if (won := self.solved.get((offense, defense))) is None:
            self.steps -= 1
            if self.steps < 0:
                raise TooLong
            if len(self.solved) % 64 == 0:
                self.budget.check()
            won = self.solved[offense, defense] = self._solve(offense, defense)
        return won

    def _solve(self, offense: Offense, defense: Defense) -> bool:
        if _most_damage(offense.attackers, len(defense.blockers)) < defense.life:
            return False
        if self._can_outlast(offense, defense):
            return False
        similar = self._but_for_combos.setdefault((offense.attackers, *defense[:2]), [])
        ours, theirs = offense.combos, defense.combos
        for had, faced, won in reversed(similar):
            if won and _covers(ours, had) and _covers(faced, theirs):
                return True
            if not won and _covers(had, ours) and _covers(theirs, faced):
                return False
        won = any(
            self.block(attacker, Offense(others, ours), defense)
            for attacker, others in _in_order(offense.attackers, self._power(defense.life))
        )
        similar.append((ours, theirs, won))
        return won

    def _can_outlast(self, offense: Offense, defense: Defense) -> bool:
        """Whether the defender can block or take the dearest attacks, and hold the others whatever is added.

        With each card counted as `cap` at most, a hold costs no more than the attacker's lead plus `cap`.
        """
        power, spare = self._power(defense.life), (len(defense.blockers), defense.life - 1)
        pool = sum(offense.combos)
        return any(
            _cost_to_hold(offense.attackers, power - cap, *spare) + pool <= worth
            for cap, worth in _capped(defense.combos)
        )

    def block(self, attacker: Attacker, offense: Offense, defense: Defense) -> bool:
        life, blockers, combos = defense
        if blockers and not self.main(offense, Defense(life, blockers[1:], combos)):
            return False
        return self.offense(attacker, offense, defense)

    def offense(self, attacker: Attacker, offense: Offense, defense: Defense) -> bool:
        """The attack must be made to hit."""
        self.steps -= 1
        if not self._hit(attacker, offense, defense):
            return False  # It is not enough even where it costs nothing.
        short = self._power(defense.life) - attacker.power
        supports = _supports(offense)
        self.steps -= len(supports) // 32
        # Adding more is of use only where it takes more to hold, and while enough is left to follow a hit.
        failed: dict[tuple[Attacker, ...], list[tuple[Powers, list[Powers] | None]]] = {}
        for added, left in supports:
            if added < short:
                continue
            holds = _holds(defense.combos, added - short)
            earlier = failed.setdefault(left.attackers, [])
            for kept, answers in earlier:
                if (answers is None or (answers == holds and not defense.blockers)) and _covers(
                    kept, left.combos
                ):
                    break
            else:
                if not self._hit(attacker, left, defense):
                    earlier.append((left.combos, None))
                elif self.defense(attacker, left, defense, added):
                    return True
                else:
                    earlier.append((left.combos, holds))
        return False

    def defense(self, attacker: Attacker, offense: Offense, defense: Defense, added: int = 0) -> bool:
        life, blockers, combos = defense
        lead = attacker.power + added - self._power(life)
        if lead < 0:
            return self.main(offense, defense)
        if not self._hit(attacker, offense, defense):
            return False
        for kept in _holds(combos, lead):
            if not self.main(offense, Defense(life, blockers, kept)):
                return False
        return all(
            self.defense(attacker, offense, Defense(life, others, combos), added - blocker)
            for blocker, others in _each_out(blockers)
            if blocker
        )

    def _hit(self, attacker: Attacker, offense: Offense, defense: Defense) -> bool:
        life = defense.life - attacker.damage
        if life <= 0:
            return True
        cards = attacker.cards + (self.leader.draws if life <= self.leader.awakens_at < defense.life else 0)
        combos = tuple(sorted(defense.combos + self.unknown * cards))
        return self.main(offense, Defense(life, defense.blockers, combos))

    def _power(self, life: int) -> int:
        return self.leader.awakened_power if life <= self.leader.awakens_at else self.leader.power


@lru_cache(maxsize=4096)
def _most_damage(attackers: tuple[Attacker, ...], blocks: int) -> int:
    return sum(sorted([each.damage for each in attackers], reverse=True)[blocks:])


@lru_cache(maxsize=4096)
def _capped(cards: Powers) -> list[tuple[int, int]]:
    return [(cap, sum(min(card, cap) for card in cards)) for cap in set(cards)]


@lru_cache(maxsize=16384)
def _cost_to_hold(attackers: tuple[Attacker, ...], power: int, blocks: int, life: int) -> int:
    """An attacker may always add its combo power to another's attack instead."""
    cost = sum(each.combo for each in attackers)
    for each in sorted(attackers, key=lambda each: each.combo - each.power):
        if blocks:
            blocks -= 1
        elif each.damage <= life:
            life -= each.damage
        else:
            cost += max(each.power - power - each.combo, 0)
    return cost


@lru_cache(maxsize=4096)
def _in_order(attackers: tuple[Attacker, ...], power: int) -> list[tuple[Attacker, tuple[Attacker, ...]]]:
    """The weakest that hits unaided is most often the one to send first."""
    return sorted(
        _each_out(attackers), key=lambda each: (each[0].power < power, each[0].damage, each[0].power)
    )


@lru_cache(maxsize=512)
def _supports(offense: Offense) -> list[tuple[int, Offense]]:
    """The power that can be added to an attack, least first, each with what is then left.

    An attacker is given up only if no weaker one is like it, and the combos that are kept would not do.
    """
    kinds: dict[object, list[Attacker]] = {}
    for each in sorted(offense.attackers):
        if each.combo:
            kinds.setdefault(each[1:], []).append(each)
    if prod(len(cards) + 1 for cards in kinds.values()) * len(_spendings(offense.combos)) > _MOST_SETS:
        raise TooLong
    found = []
    for counts in product(*(range(len(cards) + 1) for cards in kinds.values())):
        helpers = [
            each for cards, count in zip(kinds.values(), counts, strict=True) for each in cards[:count]
        ]
        others, powers = list(offense.attackers), [each.combo for each in helpers]
        for each in helpers:
            others.remove(each)
        left = tuple(others)
        for spent, kept in _spendings(offense.combos):
            if _totals(kept).isdisjoint(powers):
                found.append((spent + sum(powers), Offense(left, kept)))
    return sorted(found, key=lambda each: each[0])


@lru_cache(maxsize=4096)
def _totals(cards: Powers) -> frozenset[int]:
    return _totals(cards[1:]) | {cards[0] + each for each in _totals(cards[1:])} if cards else frozenset([0])


def _each_out(items: tuple[T, ...]) -> Iterator[tuple[T, tuple[T, ...]]]:
    """Each distinct item of a sorted tuple, with the others."""
    for place, item in enumerate(items):
        if not place or item != items[place - 1]:
            yield item, items[:place] + items[place + 1 :]


@lru_cache(maxsize=4096)
def _spendings(cards: Powers) -> list[tuple[int, Powers]]:
    """Each total that some of the cards make, least first, with the cards that are then kept."""
    values = sorted(set(cards))
    if prod(cards.count(value) + 1 for value in values) > _MOST_SETS:
        raise TooLong
    found = []
    for counts in product(*(range(cards.count(value) + 1) for value in values)):
        kept = tuple(value for value, count in zip(values, counts, strict=True) for _ in range(count))
        found.append((sum(cards) - sum(kept), kept))
    found.sort(key=lambda each: (each[0], -len(each[1])))
    return found


@lru_cache(maxsize=16384)
def _holds(cards: Powers, lead: int) -> list[Powers]:
    """What can be kept while passing `lead`, but for what is worse, card for card, than something else."""
    best: list[Powers] = []
    for spent, kept in _spendings(cards):
        if spent > lead + (cards[-1] if cards else 0):
            break
        if spent > lead and not any(_covers(other, kept) for other in best):
            best.append(kept)
    return best


@lru_cache(maxsize=65536)
def _covers(cards: Powers, others: Powers) -> bool:
    """Whether each of `others` can be matched, by one of `cards` or by several."""
    left = list(cards)
    for wanted in reversed(others):
        while wanted > 0:
            if not left:
                return False
            card = wanted if wanted in left else next((c for c in reversed(left) if c < wanted), left[0])
            left.remove(card)
            wanted -= card
    return True
