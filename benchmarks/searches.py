"""`best` and `build` on generated boards: whole fighters, and full hands of shipped and invented cards."""

import json
import random
import subprocess
import sys
from collections.abc import Callable
from statistics import median
from typing import Any

import tomli_w

import referee
from benchmarks.boards import STATS
from benchmarks.commands import pool
from benchmarks.measure import ENVIRONMENT, REFEREE

Data = dict[str, Any]

_SHIPPED = [
    *("Practiced Strike", "Rapid Strikes", "Rock Barrage", "Fireball"),
    *("Enhancement Spell", "Offensive Tactics", "Dodge", "Elemental Shield"),
]
_HELD = [
    *(["Bow"], ["Katana"], ["Quarterstaff"], ["Magic Staff"], ["Sword", "Sword"], ["Sword", "Kite Shield"]),
    *(
        ["Wakizashi", "Buckler"],
        ["Dagger", "Scimitar"],
        ["Wand", "Spellwrought Shield"],
        ["Scimitar", "Rondache"],
    ),
]
_ARMOR = ["Gi", "Kozane Armor", "Padded Armor", "Magic Robe", "Chain Mail", "Half-Plate Armor"]
_MASTERIES: list[Any] = [
    *(f"{name} Mastery" for name in ("Boost", "Dual-Wield", "Elemental", "Magic Item", "Stamina", "Weapon")),
    *("Quarterstaff Mastery", "Armor Mastery", {"card": "Combat Mastery", "choose": "physical"}),
]
_ORIGINS: list[Any] = [
    *("Academy Graduate", {"card": "Prodigy", "attached": ["2x Agility Stat", "2x Physical Stat"]}),
    {"card": "Independently Studied", "choose": "agility"},
    {"card": "Independently Studied", "attached": ["Weapon Mastery"]},
]
_CLASSES = [
    *("Battle Mage", "Blade Dancer", "Champion", "Combatant", "Duelist", "Elementalist", "Enforcer", "Mage"),
    *("Martial Artist", "Samurai", "Sorcerer", "Warder"),
]


def _combat_card(rng: random.Random) -> Data:
    stat, amount = rng.choice(STATS), rng.randint(1, 4)
    attack = {"kind": "attack", "type": stat, "deck": stat, "plus": rng.randint(0, 5)}
    block, boost = {"kind": "block", "deck": stat, "blocks": stat}, {"kind": "boost", "deck": stat}
    cards: list[Data] = [
        *(attack, attack, attack | {"first_strike": True}, attack | {"ignores_defend": True}),
        attack | {"powers": [{"if": {"at_least": {stat: 7}}, "enhance": {stat: amount}}]},
        attack | {"strikes": 2, "plus": -3},
        attack | {"powers": [{"gain": {"defend": -1}, "to": "target", "lasts": "round"}]},
        attack | {"powers": [{"damage": amount, "each_turn": True, "turns": 2}]},
        attack | {"powers": [{"grants": {"kind": "attack"}}]},
        *(block, block | {"gain": {"defend": amount}}, block | {"draw": 1}),
        *(boost | {"gain": {stat: amount}, "lasts": "round"}, boost | {"heal": 5}),
        boost | {"gain": {"atk": 2 * amount}, "lasts": "next turn"},
    ]
    return rng.choice(cards)


def _fighter(rng: random.Random, cards: Data) -> Data:
    main = rng.choice(STATS)
    while True:
        stats = {stat: rng.randint(2, 8) if stat == main else rng.randint(0, 3) for stat in STATS}
        equipped: list[Any] = [f"{main} Core", *rng.choice(_HELD), rng.choice(_ARMOR), rng.choice(_CLASSES)]
        equipped += [rng.choice(_MASTERIES), *([rng.choice(_ORIGINS)] if rng.random() < 0.6 else [])]
        equipped += [f"{count}x {stat} Stat" for stat, count in stats.items() if count]
        player: Data = {"equipped": equipped, "hand": rng.sample([*_SHIPPED, *cards], 4), "deck": 4}
        player |= {"hidden": rng.choice(["Wand", "Dagger"])} if rng.random() < 0.4 else {}
        board = tomli_w.dumps({"game": "karacterz", "cards": cards, "players": {"Ann": player}})
        if not referee.loads(board).play().ledger.fouls:
            return player | {"discard": []}


def karacterz(seed: int, count: int = 2) -> str:
    """Whole fighters, each with up to 18 Stat cards and a hand of four."""
    rng = random.Random(seed)
    cards = {f"Card {letter}": _combat_card(rng) for letter in "ABCDEFGH"}
    players = {name: _fighter(rng, cards) for name in ("Ann", "Bo", "Cy")[:count]}
    return tomli_w.dumps({"game": "karacterz", "cards": cards, "players": players})


def _castles_card(rng: random.Random, kind: str) -> Data:
    cost, amount = rng.randint(1, 4), rng.randint(1, 3)
    card: Data = {"kind": kind, "cost": cost}
    powers: list[Data]
    if kind == "equipment":
        return card | {rng.choice(["attack", "attack", "defence", "health"]): amount}
    if kind == "unit":
        card |= {
            "attack": rng.randint(1, 3 * cost),
            "defence": rng.randint(0, 2),
            "health": rng.randint(1, 6),
        }
        powers = [
            {"when": "support", rng.choice(["attack", "defence", "health"]): amount},
            {"when": "support", "to": "castle", "defence": amount},
            {"when": "champion", "to": "enemy-champion", "attack": -1},
            *({"damage": amount}, {"draw": 1}),
        ]
        return card | ({"powers": [rng.choice(powers)]} if rng.random() < 0.5 else {})
    powers = [
        *(
            {"damage": amount + 1},
            {"damage": amount},
            {"destroy": True},
            {"to": "enemy-supports", "damage": 1},
        ),
        *({"attack": amount}, {"to": "target", "defence": amount}, {"to": "target", "heal": 3}, {"magic": 3}),
    ]
    return card | {"powers": [rng.choice(powers)]}


def castles(seed: int) -> str:
    """A hand of five different cards, 5 to 10 magic, and a champion and up to three supports a side."""
    rng, cards = random.Random(seed), {}

    def new(*kinds: str) -> list[str]:
        names = [f"{kind.title()} {len(cards) + index}" for index, kind in enumerate(kinds)]
        cards.update({name: _castles_card(rng, kind) for name, kind in zip(names, kinds, strict=True)})
        return names

    def side() -> Data:
        return {
            "castle": {
                "defence": rng.randint(0, 2),
                "health": rng.randint(8, 20),
                "magic": rng.randint(5, 10),
            },
            "champion": new("unit")[0],
            "units": new(*["unit"] * rng.randint(1, 3)),
            "equipment": new(*["equipment"] * rng.randint(0, 1)),
            "hand": new(*rng.choices(["unit", "unit", "mystic", "mystic", "equipment"], k=5)),
        }

    board: Data = {"game": "castles", "attacker": "Ann", "players": {"Ann": side(), "Bo": side()}}
    wedge = {"left": ["champion", "far left"], "right": ["champion", "far right"]}
    board |= rng.choice([{}, {}, {"zones": {"units": 4, "equipment": 2}}, {"zones": {"adjacent": wedge}}])
    for player in board["players"].values() if "adjacent" in board.get("zones", ()) else ():
        zones = rng.sample(["left", "right", "far left", "far right"], len(player["units"]))
        player["units"] = [
            {"card": name, "zone": zone} for name, zone in zip(player["units"], zones, strict=True)
        ]
    return tomli_w.dumps(board | {"cards": cards})


# A child's peak memory starts from its parent's, so a small parent does the measuring.
_METER = """
import os, subprocess, sys
usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)[2]
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""


def _run(board: str, *arguments: str) -> tuple[float, float, bool]:
    """The whole command's processor time and megabytes, and whether it ran out of time."""
    command = [sys.executable, "-S", "-c", _METER, REFEREE, *arguments, "--format", "json"]
    done = subprocess.run(command, input=board, env=ENVIRONMENT, capture_output=True, text=True)
    answer, (seconds, peak) = json.loads(done.stdout), map(float, done.stderr.split()[-2:])
    ran_out = any("--seconds" in note for note in answer["notes"])
    return seconds, peak / (1024**2 if sys.platform == "darwin" else 1024), ran_out


def main(seed: int, count: int = 100) -> None:
    best = ("best", "-", "--player", "Ann")
    plays = ["practiced strike", "fireball", "rapid strikes", "full physical attack"]
    searches: dict[str, Callable[[int], tuple[str, ...]]] = {
        "Karacterz `best`, the play hidden": lambda n: (karacterz(n), *best),
        "Karacterz `best`, two plays hidden": lambda n: (karacterz(n, 3), *best),
        "Karacterz `best --whole-round`": lambda n: (karacterz(n), *best, "--whole-round"),
        "Karacterz `build`, a pool of 30": lambda n: ("", "build", pool(n), "-t", "padded", plays[n % 4]),
        "Castles `best`, a hand of five": lambda n: (castles(n), *best),
    }
    print("\n| Search | Median | Slowest | Over 1 s | Cut short | Most memory |\n|---|--:|--:|--:|--:|--:|")
    for name, case in searches.items():
        seconds, megabytes, ran_out = zip(*(_run(*case(n)) for n in range(seed, seed + count)), strict=True)
        times = f"{median(seconds):.2f} s | {max(seconds):.2f} s | {sum(each > 1 for each in seconds)}"
        print(f"| {name} | {times} | {sum(ran_out)} | {max(megabytes):.0f} MB |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
