"""The race's shortcuts, against trying everything. Power is in units of the smallest combo."""

from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from referee.core.engine.search import Budget
from referee.games.fusion_world.tools.best.bounds.race import FRONT, LIFE, Awakening, Guard, TooLarge
from referee.games.fusion_world.tools.best.bounds.race_attacker import Catalog, Strike, Target, Way
from referee.games.fusion_world.tools.best.bounds.race_pooling import Pooling
from referee.games.fusion_world.tools.best.bounds.race_setup import Figures
from referee.games.fusion_world.tools.best.bounds.race_solver import Races

POWER, UNKNOWN = 3, 2
"""With 1 life left, the Leader may awaken to gain 1 power and a card."""


class Attacker(NamedTuple):
    power: int
    damage: int
    cards: int
    combo: int


def splits(cards):
    """Each way to spend some cards and keep the others."""
    for size in range(len(cards) + 1):
        for places in combinations(range(len(cards)), size):
            yield [cards[n] for n in places], tuple(card for n, card in enumerate(cards) if n not in places)


@cache
def wins(attackers, combos, life, blockers, hand, awake):
    if life <= 0:
        return True

    def beats_every_defense(attacker, total, others, kept):
        wakes = life == 1 and not awake
        now_awake = awake or wakes
        return all(
            wins(others, kept, life, standing, held, now_awake)
            if total < POWER + now_awake + sum(spent) + sum(joined)
            else wins(
                others, kept, life - attacker.damage, standing, held + (UNKNOWN,) * attacker.cards, now_awake
            )
            for spent, held in splits(hand + (UNKNOWN,) * wakes)
            for joined, standing in splits(blockers)
        )

    return any(
        all(wins(others, combos, life, left, hand, awake) for one, left in splits(blockers) if len(one) == 1)
        and any(
            beats_every_defense(
                sent[0], sent[0].power + sum(spent) + sum(h.combo for h in helpers), rest, kept
            )
            for spent, kept in splits(combos)
            for helpers, rest in splits(others)
        )
        for sent, others in splits(attackers)
        if len(sent) == 1
    )


def figures(catalog, hopeful, attackers, combos, life, blockers, hand):
    """A hopeful attacker has the combo power of its cards in play from the start, and pays to attack."""
    options, pool = [], list(combos)
    for each in attackers:
        attack = Way(strike=Strike(each.power - POWER + 1, each.damage, each.cards))
        if hopeful:
            options.append(catalog.option(attack._replace(combo=-each.combo, pairs=-(each.combo // 2))))
            pool.append(each.combo)
        else:
            options.append(catalog.option(attack, *[Way(combo=each.combo)] * bool(each.combo)))
    stock = Counter([*map(Guard, hand), *(Guard(each, blocks=True) for each in blockers)])
    stock.update({LIFE: life - 1, FRONT: 1})
    start = Way(combo=sum(pool), pairs=sum(each // 2 for each in pool), then=tuple(options))
    return Figures(
        start, list(combos), None, "main", (), stock, UNKNOWN, Awakening(range(1, 2), 1, (UNKNOWN,), 0)
    )


def test_the_quick_race_claims_no_false_win_and_the_thorough_one_misses_none():
    dice, races, catalog, answers = Random(1), Races(Budget(60)), Catalog(), Counter()

    def cards(most, *powers):
        return tuple(sorted(dice.choices(powers, k=dice.randint(0, most))))

    for _ in range(300):
        hits = dice.choices([(1, 1), (1, 1), (1, 0), (2, 2)], k=dice.randint(2, 4))
        attackers = tuple(sorted(Attacker(dice.randint(2, 7), *hit, dice.randint(0, 2)) for hit in hits))
        deal = attackers, cards(2, 1, 2, 3), dice.randint(1, 3), cards(1, 0, 2), cards(3, 1, 2, 4)
        sure = races.wins(figures(catalog, False, *deal), "cards", thorough=False)
        hoped = races.wins(figures(catalog, True, *deal))
        closely = races.wins(figures(catalog, True, *deal), "pairs")
        in_any_order = races.wins(figures(catalog, False, *deal), "cards")
        assert sure <= in_any_order <= wins(*deal, False) <= closely <= hoped, deal
        answers[sure, closely] += 1
    assert min(answers[True, True], answers[False, False]) > 80
    assert answers[False, True] < 15


def test_pooling_the_options_never_costs_the_attacker_a_win():
    dice, races, catalog, answers = Random(2), Races(Budget(60)), Catalog(), Counter()
    pooling = Pooling(catalog)

    def sometimes(*values):
        return dice.choice([0, 0, 0, 0, *values])

    def option(depth):
        return catalog.option(*(way(depth) for _ in range(dice.choice([1, 1, 2]))))

    def way(depth):
        strike = Strike(dice.randint(-2, 3), *dice.choice([(1, 1), (1, 1), (1, 0), (2, 2)]))
        strike = strike if dice.random() < 0.6 else None
        return Way(
            cost=dice.choice([0, 0, 1, 2]),
            strike=strike,
            combo=dice.randint(-2, 1) if strike else dice.randint(0, 3),
            removals=sometimes(1),
            discards=sometimes(1),
            damage=sometimes(0, 0, 1),
            energy=sometimes(1),
            then=(option(depth - 1),) if depth and dice.random() < 0.3 else (),
            quick=not strike and dice.random() < 0.5,
        )

    for _ in range(300):
        start = Way(combo=dice.randint(0, 4), energy=dice.randint(0, 3), then=tuple(map(option, [1] * 4)))
        blockers = dice.choice([0, 0, 1, 2])
        stock = Counter([*map(Guard, dice.choices([1, 2, 4], k=3)), *[Guard(1, blocks=True)] * blockers])
        stock[LIFE] = dice.randint(0, 2)
        targets = (Target(1, True),) * blockers
        now = dice.choice([None, Strike(dice.randint(-1, 2), 1, 1)])
        exact = Figures(start, [], now, dice.choice(["block", "offense"]), targets, stock, UNKNOWN, None)
        with suppress(TooLarge):
            pooled = pooling.pooled(exact)
            assert races.wins(exact) <= races.wins(pooled), exact
            answers[races.wins(exact), races.wins(pooled)] += 1
    assert min(answers[True, True], answers[False, False]) > 60
