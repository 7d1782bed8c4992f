"""The race's shortcuts, against trying everything."""

from functools import cache
from itertools import combinations
from random import Random

from referee.core.engine.search import Budget
from referee.games.fusion_world.tools.best.race import Attacker, Defense, Leader, Offense, Race

LEADER = Leader(power=15, awakened_power=20, awakens_at=1, draws=1)


def splits(cards):
    """Each way to spend some cards and keep the others."""
    for size in range(len(cards) + 1):
        for places in combinations(range(len(cards)), size):
            yield [cards[n] for n in places], tuple(card for n, card in enumerate(cards) if n not in places)


@cache
def wins(attackers, combos, life, blockers, hand):
    if life <= 0:
        return True
    power = LEADER.awakened_power if life <= LEADER.awakens_at else LEADER.power

    def beats_every_defense(attacker, total, others, kept):
        left = life - attacker.damage
        drawn = (10,) * (attacker.cards + (left <= LEADER.awakens_at < life))
        return all(
            wins(others, kept, life, standing, held)
            if total < power + sum(spent) + sum(joined)
            else wins(others, kept, left, standing, held + drawn)
            for spent, held in splits(hand)
            for joined, standing in splits(blockers)
        )

    return any(
        all(wins(others, combos, life, standing, hand) for one, standing in splits(blockers) if len(one) == 1)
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


def test_it_agrees_with_brute_force():
    dice, race, answers = Random(1), Race(LEADER, 10, Budget(60)), []
    race.steps = 10**9

    def cards(most, *powers):
        return tuple(sorted(dice.choices(powers, k=dice.randint(0, most))))

    for _ in range(400):
        attackers = [
            Attacker(
                dice.randrange(10, 40, 5),
                *dice.choice([(1, 1), (1, 1), (1, 0), (2, 2)]),
                dice.choice([0, 5, 10]),
            )
            for _ in range(dice.randint(2, 4))
        ]
        offense = Offense(tuple(sorted(attackers, reverse=True)), cards(2, 5, 10, 15))
        defense = Defense(dice.randint(1, 3), cards(1, 0, 10), cards(3, 5, 10, 20))
        answers.append(wins(*offense, *defense))
        assert race.main(offense, defense) == answers[-1], (offense, defense)
    assert min(answers.count(True), answers.count(False)) > 100
