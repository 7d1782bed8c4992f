"""`referee.odds` against icepool on the same questions, in one process.

Both sides start from a question already written (a loaded board; Python code) and end with its fraction.
"""

from functools import partial

from icepool import Die, d

import referee
from benchmarks.measure import call, compare, heading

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


def raid(attacks, health, blocks):
    """Dead World: Speed 4 attacks for 3, at a defender who can pay for `blocks` blocks."""
    action = '{ attack = "Ranger", target = "Guard", defend = "Parry" }'
    text = f"""game = "dead-world"
players.Ann.characters = [{{ name = "Ranger", health = 5, speed = 4, moves = [{SLASH}] }}]
players.Bo.characters = [{{ name = "Guard", health = {health}, speed = 6, moves = [{PARRY}] }}]
players.Bo.energy = {{ light = {blocks} }}
turn = [{{ player = "Ann", action = [{", ".join([action] * attacks)}] }}]
expect.health.Bo.Guard = 0"""

    def attack(state, hit, block):
        left, purse = state
        if not hit or not left:
            return state
        return left if purse and block else max(0, left - 3), max(0, purse - 1)

    def theirs():
        state, hit, block = Die([(health, blocks)]), d(6) <= 4, d(6) <= 5
        for _ in range(attacks):
            state = state.map(attack, hit, block, star=False)
        return state.marginals[0].probability(0)

    return text, theirs


SLASH = '{ name = "Slash", cost = 1, damage = 3 }'
PARRY = '{ name = "Parry", cost = 1, shield = "block" }'
DOUBLED = '{{ roll = "{}", enchantments = ["double"] }}'.format
MIXED = (
    '{{ roll = "d10+{}", enchantments = ["critical"] }}, {{ roll = "d10", enchantments = ["double"] }}'.format
)

QUESTIONS = {
    "One d8+1": (fight(['"d8+1"'], "health = 6"), lambda: kill(d(8) + 1, 6)),
    "One d8+1, critical and double": (
        fight(['{ roll = "d8+1", enchantments = ["critical", "double"] }'], "health = 15"),
        lambda: kill(critical(8, 6) * 2 + 1, 15),
    ),
    "A duel": (duel(DOUBLED("d6+1"), '"d8+2"'), lambda: best_of_three(d(6) * 2 + 1, d(8) + 2)),
    "A boss, three players": (
        fight(['"d8+1"', '"d4", "d4"', '"d6+1"'], "health = 6, boss = true"),
        lambda: kill(d(8) + 1 + d(4) + d(4) + d(6) + 1, 18),
    ),
    "Hard, Epic and a duel": (
        duel(DOUBLED("d10+2"), '"d8+1", "d8+1"', 3, "fight.health = 12, epic.health = 16,"),
        run_for_rank_4,
    ),
    "A boss, six players, two d10 each": (
        fight(['"d10", "d10"'] * 6, "health = 11, boss = true"),
        lambda: kill(sum(d(10) + d(10) for _ in range(6)), 66),
    ),
    "The same, all enchanted": (
        fight([MIXED(seat) for seat in range(6)], "health = 20, boss = true"),
        lambda: kill(sum(critical(10, 7) + seat + d(10) * 2 for seat in range(6)), 120),
    ),
    "Dead World: 2 attacks, 1 block": raid(2, 3, 1),
    "Dead World: 10 attacks, 2 blocks": raid(10, 15, 2),
    "Dead World: 15 attacks, 3 blocks": raid(15, 22, 3),
    "Dead World: 20 attacks, 3 blocks": raid(20, 30, 3),
    "Dead World: 100 attacks, 6 blocks": raid(100, 180, 6),
}


def chance_of(board):
    return referee.odds(board).chance


def main():
    heading("Odds", "icepool")
    for name, (text, theirs) in QUESTIONS.items():
        ours = partial(chance_of, referee.loads(text))
        assert ours() == theirs(), name
        compare(name, call(ours), call(theirs), rounds=100)
