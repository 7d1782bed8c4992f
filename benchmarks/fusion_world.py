"""`best` and `best --lethal` in Fusion World, on positions dealt from decks of the shipped cards."""

import sys
from collections import Counter
from random import Random
from statistics import median
from time import process_time

import referee
from referee.core.analysis.best import Request
from referee.core.boards.saving import board_toml
from referee.core.files.library import Library
from referee.games import tools_of
from referee.games.fusion_world import GAME

CARDS = {entry.key: entry.card for entry in Library([GAME.shipped_cards]).entries()}
LEADERS = [key for key, card in CARDS.items() if card.kind == "leader" and card.awakened and card.color]


def player(dice, hand, energy):
    """Dealt from four each of 13 cards of the Leader's own set and color."""
    leader = dice.choice(LEADERS)
    color = CARDS[leader].color
    pool = [key for key, card in CARDS.items() if card.color == color and card.kind != "leader"]
    own = [key for key in pool if key[:4] == leader[:4]]
    deck = dice.sample(own if len(own) >= 13 else pool, 13) * 4
    dice.shuffle(deck)
    life = dice.randint(1, 8)
    return {
        "leader": {"card": leader, "awakened": life <= 4 and dice.random() < 0.7},
        "life": life,
        "energy": {color: energy},
        "hand": deck[:hand],
        "battle": [key for key in deck[hand:] if CARDS[key].kind == "battle"][:5],
        "deck": 25,
        "drop": 8,
    }


def board(seed, hand, hidden=False, actions=()):
    dice = Random(seed)
    ann, bo = player(dice, hand, dice.randint(4, 8)), player(dice, hand, dice.randint(0, 3))
    bo["battle"] = [{"card": key, "rested": dice.random() < 0.5} for key in bo["battle"]]
    turn = {"player": "Ann", "number": 9, "action": list(actions)}
    players = {"Ann": ann, "Bo": bo | {"hand": hand} if hidden else bo}
    return referee.loads(board_toml({"game": GAME.id, "players": players, "turn": [turn]}))


def row(name, boards, request):
    answers, seconds = Counter(), []
    for each in boards:
        start = process_time()
        found = tools_of(GAME).best(each, request)
        seconds.append(process_time() - start)
        answers["cut short" if found.cut_short else str(found.facts.get("lethal", "answered"))] += 1
    shares = ", ".join(f"{count} {answer}" for answer, count in answers.most_common())
    print(f"| {name} | {median(seconds):.2f} s | {max(seconds):.2f} s | {shares} |", flush=True)


def main(seed, count=20):
    seeds, attack = range(seed, seed + count), [{"attack": "leader", "target": "leader"}]
    print("\n| Fusion World | Median | Slowest | Answers |\n|---|---|---|---|")
    for name in ("Ann", "Bo"):
        role = "attacker" if name == "Ann" else "defender"
        row(f"`best`, {role}, hands of 10", (board(n, 10, actions=attack) for n in seeds), Request(name))
    lethal = Request("Ann", lethal=True)
    row("`--lethal`, 8 in hand and 5 in play", (board(n, 8) for n in seeds), lethal)
    row("The same, the defender's hand a count", (board(n, 8, hidden=True) for n in seeds), lethal)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
