"""Small generated positions, and a brute force that knows only names and `resolve`."""

import json
import random
from itertools import combinations, product

import tomli_w

import referee
from tests.games.karacterz.cards import generated
from tests.games.karacterz.games import OWN_CARDS
from tests.helpers import run

STATS = ["Magic", "Agility", "Physical"]
BASICS = [
    *(f"{form} {stat} {kind}" for form in ("Half", "Full") for stat in STATS for kind in ("Attack", "Block")),
    *(f"Half {stat} Boost" for stat in STATS),
    *("Full Atk Boost", "Full Defend Boost"),
]
COMBAT = ["Lance", "Wall", "Cry", "Thorns", "Sap", "Practiced Strike", "Rock Barrage", "Fireball"]
GEAR = ["Samurai", "Physical Stat", "Agility Stat", "Magic Stat", "Wakizashi", "Buckler", "Combatant", "Gi"]
ADDED = ["Magic Stat", "Wakizashi"]


def board(ann, bo=None, **turn):
    return {"game": "karacterz", "players": {"Ann": ann, "Bo": bo or {}}, "turn": [turn]}


def best(data, *options):
    result = run("best", "-", "--player", "ann", "--format", "json", *options, stdin=tomli_w.dumps(data))
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def fighter(rng, gear, cards):
    equipped = rng.sample(GEAR[: -2 if rng.random() < 0.5 else None], gear)
    if "Samurai" in equipped and "Combatant" in equipped:
        equipped.remove("Samurai")
    return {
        "equipped": equipped,
        "bonuses": {stat.lower(): rng.randint(0, 9) for stat in STATS} | {"defend": rng.randint(0, 2)},
        "hand": rng.choices(COMBAT, k=cards),
        "deck": [],
        "damage": rng.randint(5, 12),
    }


def position(seed, gear=2, cards=2):
    rng = random.Random(seed)
    return board(fighter(rng, gear, rng.randint(1, cards)), fighter(rng, 0, 1)) | {"cards": OWN_CARDS}


def invented(seed):
    """A position whose cards have generated powers. None of them asks for a choice."""
    rng, data = random.Random(seed), position(seed, gear=0)
    cards = {"One": invented_card(rng, "attack"), "Two": invented_card(rng, rng.choice(["boost", "block"]))}
    data["players"]["Ann"]["hand"] = list(cards)
    return data | {"cards": OWN_CARDS | cards}


def duel(seed):
    """Both have gear with follow-ups, and cards with generated powers. Bo's play is hidden."""
    rng, cards = random.Random(seed), dict(OWN_CARDS)

    def side(name):
        player = fighter(rng, rng.randint(1, 4), 2)
        player["equipped"] += rng.choice([["Sword"], ["Rondache"], []])
        player |= rng.choice([{}, {}, {"hidden": "Dagger"}])
        for kind in rng.sample(["attack", "attack", "boost", "block", "origin"], rng.randint(0, 2)):
            cards[key := f"{name} {len(cards)}"] = invented_card(rng, kind)
            player["equipped" if kind == "origin" else "hand"].append(key)
        return player

    return board(side("Ann"), side("Bo")) | {"cards": cards}


def invented_card(rng, kind):
    while True:
        card = generated(rng, kind)
        if not any(word in str(card) for word in ("gain_chosen", "'attack': {", "search", "recycle", "draw")):
            return card


def played(data, turns):
    """The table after these turns in place of the last, or None if they are not legal."""
    try:
        table = referee.loads(tomli_w.dumps(data | {"turn": [*data["turn"][:-1], *turns]})).play()
    except referee.RefereeError:
        return None
    return None if table.ledger.fouls else table


def figures(table):
    """Whether Ann has won, her lead, and what she dealt."""
    outcome = table.ledger.outcome
    winners, piles = outcome.get("winners", []), dict(outcome["damage"])
    own = piles.pop("Ann")
    won = 1 if winners == ["Ann"] else -1 if winners and "Ann" not in winners else 0
    return won, min(piles.values()) - own, outcome["dealt"]["Ann"]


def every_line(data, earlier=(), turn=None, swaps=()):
    """Every name in sight, with every set of added powers, to any depth at which the line stays legal."""
    ann, turn = data["players"]["Ann"], data["turn"][-1] if turn is None else turn
    gear = [each for each in ann["equipped"] if isinstance(each, str) and each not in ("Samurai", "Gi")]
    added = [name for name in gear if name in ADDED]
    sets = [list(each) for size in range(len(added) + 1) for each in combinations(added, size)]
    cards = list(dict.fromkeys([*ann["hand"], *(name for name in gear if name not in ADDED)]))
    extras = ["Half Magic Attack", "Half Agility Attack", "Half Physical Attack"]

    def onward(line, turn):
        for name, powers in product([*cards, *(extras if line else BASICS)], sets):
            longer = [*line, {"card": name} | ({"with": powers} if powers else {})]
            tried = turn | {"play": turn.get("play", {}) | {"Ann": longer}}
            if table := played(data, [*earlier, tried]):
                yield tried, table
                yield from onward(longer, turn)

    for swap in [None, *swaps]:
        yield from onward([], turn | ({"swap": {"Ann": swap}} if swap else {}))
