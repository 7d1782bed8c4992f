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


def of_color(leader):
    return [key for key, card in CARDS.items() if card.color == CARDS[leader].color and card.kind != "leader"]


def starter_deck(dice):
    """Four of each card of one starter set. FS10 is left out, as its Leader's back is not known."""
    leader = dice.choice([key for key in LEADERS if key.startswith("FS")])
    return leader, [key for key in of_color(leader) if key[:4] == leader[:4]] * 4


def constructed_deck(dice):
    """Four each of a Super Combo, two Extras and ten Battle Cards, from every set."""
    leader = dice.choice(LEADERS)
    pool = of_color(leader)
    supers = [key for key in pool if "super-combo" in CARDS[key].keywords]
    extras = [key for key in pool if CARDS[key].kind == "extra"]
    others = [key for key in pool if key not in supers + extras]
    return leader, [dice.choice(supers), *dice.sample(extras, 2), *dice.sample(others, 10)] * 4


def one_set_deck(dice):
    """Four each of 13 cards of the Leader's own set, whose skills feed one another."""
    leader = dice.choice(LEADERS)
    pool = of_color(leader)
    own = [key for key in pool if key[:4] == leader[:4]]
    return leader, dice.sample(own if len(own) >= 13 else pool, 13) * 4


def player(dice, decks, hand, energy, most_life, listed):
    leader, deck = decks(dice)
    dice.shuffle(deck)
    life, left = dice.randint(1, most_life), deck[hand:]
    battle = [key for key in left if CARDS[key].kind == "battle"][:5]
    for key in battle:
        left.remove(key)
    return {
        "leader": {"card": leader, "awakened": life <= 4 and dice.random() < 0.7},
        "life": life,
        "energy": {CARDS[leader].color: energy},
        "hand": deck[:hand],
        "battle": battle,
        "deck": left[8:33] if listed else 25,
        "drop": left[:8] if listed else 8,
    }


def board(seed, decks, hand=8, most_life=8, hidden=False, listed=False, actions=()):
    """`most_life` is the defender's. Few players ask for a win while that is high."""
    dice = Random(seed)
    ann = player(dice, decks, hand, dice.randint(4, 8), 8, listed)
    bo = player(dice, decks, hand, dice.randint(0, 3), most_life, listed)
    bo["battle"] = [{"card": key, "rested": dice.random() < 0.5} for key in bo["battle"]]
    turn = {"player": "Ann", "number": 9, "action": list(actions)}
    players = {"Ann": ann, "Bo": bo | {"hand": hand} if hidden else bo}
    return referee.loads(board_toml({"game": GAME.id, "players": players, "turn": [turn]}))


TURNS = {
    "starter decks": {"decks": starter_deck, "most_life": 5},
    "constructed decks": {"decks": constructed_deck, "most_life": 5},
    "decks of one set": {"decks": one_set_deck},
    "constructed decks, listed in order": {"decks": constructed_deck, "most_life": 5, "listed": True},
}
"""With 8 in hand and 5 in play on each side."""


def row(name, boards, request):
    answers, seconds = Counter(), []
    for each in boards:
        start = process_time()
        found = tools_of(each.game).best(each, request)
        seconds.append(process_time() - start)
        answers["cut short" if found.cut_short else str(found.facts.get("lethal", "answered"))] += 1
    shares = ", ".join(f"{count} {answer}" for answer, count in answers.most_common())
    print(f"| {name} | {median(seconds):.2f} s | {max(seconds):.2f} s | {shares} |", flush=True)


def main(seed, count=20):
    seeds, attack = range(seed, seed + count), [{"attack": "leader", "target": "leader"}]
    print("\n| Fusion World | Median | Slowest | Answers |\n|---|---|---|---|")
    for name, role in (("Ann", "attacker"), ("Bo", "defender")):
        boards = (board(n, one_set_deck, hand=10, actions=attack) for n in seeds)
        row(f"`best`, {role}, hands of 10", boards, Request(name))
    for name, keys in TURNS.items():
        # On odd seeds the defender's hand is only a count.
        boards = (board(n, hidden=n % 2, **keys) for n in seeds)
        row(f"`--lethal`, {name}", boards, Request("Ann", lethal=True))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
