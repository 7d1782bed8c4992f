"""`referee.odds` against icepool on the same questions, in one process. Run: python -m benchmarks.odds

Both sides start from a question already written (a loaded board; Python code) and end with its fraction.
"""

from functools import partial
from time import perf_counter

from icepool import d

import referee

ROUNDS = 40
HEAD = 'game = "cards-and-dragons"\n'


def fight(weapons, monster):
    players = "".join(f"players.P{seat}.weapons = [{each}]\n" for seat, each in enumerate(weapons))
    return f'{HEAD}{players}turn = [{{ player = "P0", fight = {{ {monster} }} }}]\nexpect.killed = true'


def duel(ours, theirs, rank=1, before=""):
    return (
        f"{HEAD}players.Ann = {{ rank = {rank}, weapons = [{ours}] }}\n"
        f"players.Bo = {{ rank = {rank}, weapons = [{theirs}] }}\n"
        f'turn = [{{ player = "Ann", {before} duel = "Bo" }}]\nexpect.rank.Ann = {rank + 1}'
    )


def critical(sides, lowest):
    return d(sides).map(lambda face: sides if face >= lowest else face)


def kill(damage, health):
    return damage.probability(">=", health)


def best_of_three(ours, theirs):
    return kill(3 @ ((ours - theirs).reroll([0], depth="inf") > 0), 2)


def run_for_rank_4():
    ours = d(10) * 2 + 2
    return kill(ours, 12) * kill(ours, 16) * best_of_three(ours, 2 @ (d(8) + 1))


DOUBLED = '{{ roll = "{}", enchantments = ["double"] }}'.format
MIXED = (
    '{{ roll = "d10+{}", enchantments = ["critical"] }}, {{ roll = "d10", enchantments = ["double"] }}'.format
)

QUESTIONS = {
    "one d8+1": (fight(['"d8+1"'], "health = 6"), lambda: kill(d(8) + 1, 6)),
    "one d8+1, critical and double": (
        fight(['{ roll = "d8+1", enchantments = ["critical", "double"] }'], "health = 15"),
        lambda: kill(critical(8, 6) * 2 + 1, 15),
    ),
    "a duel": (duel(DOUBLED("d6+1"), '"d8+2"'), lambda: best_of_three(d(6) * 2 + 1, d(8) + 2)),
    "a boss, three players": (
        fight(['"d8+1"', '"d4", "d4"', '"d6+1"'], "health = 6, boss = true"),
        lambda: kill(d(8) + 1 + d(4) + d(4) + d(6) + 1, 18),
    ),
    "Hard, Epic and a duel": (
        duel(DOUBLED("d10+2"), '"d8+1", "d8+1"', 3, "fight.health = 12, epic.health = 16,"),
        run_for_rank_4,
    ),
    "a boss, six players, two d10 each": (
        fight(['"d10", "d10"'] * 6, "health = 11, boss = true"),
        lambda: kill(sum(d(10) + d(10) for _ in range(6)), 66),
    ),
    "the same, all enchanted": (
        fight([MIXED(seat) for seat in range(6)], "health = 20, boss = true"),
        lambda: kill(sum(critical(10, 7) + seat + d(10) * 2 for seat in range(6)), 120),
    ),
}


def seconds(work, repeats=10):
    start = perf_counter()
    for _ in range(repeats):
        work()
    return (perf_counter() - start) / repeats


def chance_of(board):
    return referee.odds(board).chance


def main():
    print(f"{'Odds':<36}{'referee':>10}{'icepool':>11}{'ratio':>8}")
    for name, (text, theirs) in QUESTIONS.items():
        ours = partial(chance_of, referee.loads(text))
        assert ours() == theirs(), name
        # The two take turns, so that a busy machine slows both alike.
        rounds = [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)]
        mine, other = (min(times) * 1e6 for times in zip(*rounds, strict=True))
        print(f"{name:<36}{mine:>7.0f} µs{other:>8.0f} µs{other / mine:>7.1f}x")


if __name__ == "__main__":
    main()
