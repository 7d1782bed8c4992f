"""Random boards that use most of the rules."""

from random import Random

import tomli_w

import referee
from tests.games.dead_world.boards import PARRY, RIPOSTE

CARDS = {
    "Trout": {"type": "fish", "energy": 1, "heal": 2},
    "Cell": {"type": "dark", "energy": 2},
    "Mail": {"slot": "armor", "armor": 1},
    "Zombie": {"kind": "character", "health": 2, "speed": 2},
    "Pen": {"farm": {"food": "Trout", "every": 2}, "spots": 3},
    "Hut": {"built_from": {"Wood": 1}},
    "Deer": {"health": 2, "rewards": "Trout"},
}


def random_character(rng, name):
    hit = {"name": "Hit", "cost": rng.choice([1, 1, 2]), "damage": rng.randint(0, 3), "after_moving": 1}
    hit |= rng.choice([{}, {}, {}, {"bleeding": True}, {"knock_out": rng.randint(1, 2)}])
    aid = {"name": "Aid", "roll": True} | rng.choice([{"heal": 2, "cures": "bleeding"}, {"brings": "Zombie"}])
    return {
        "name": name,
        "health": rng.randint(1, 7),
        "max_health": 7,
        "speed": rng.randint(1, 6),
        "bleeding": rng.random() < 0.2,
        "tank": rng.random() < 0.1,
        "can": "fish",
        "spot": rng.choice(["row", "south"]),
        "attached": rng.choice([[], ["Trout"], ["Mail", "Cell"]]),
        "moves": [hit, aid, rng.choice([PARRY, RIPOSTE, RIPOSTE | {"knock_out": 1}])],
    }


def random_mat(rng, player):
    return {
        "characters": [random_character(rng, f"{player}{n}") for n in (1, 2)],
        "animals": [{"card": "Deer", "id": f"{player} Deer", "spot": "south"}],
        "south": {"card": "Pen", "stock": ["3x Trout"], "loot": ["2x Axe"]},
        "north": {"materials": ["Wood"]},
    } | rng.choice([{}, {"energy": {"light": rng.randint(1, 4)}}, {"pool": ["2x Cell"], "hand": ["Trout"]}])


def random_action(rng, player, enemy, rolled):
    who = f"{player}{rng.randint(1, 2)}"
    attack = {"attack": who, "target": f"{enemy}{rng.choice([1, 1, 2])}"}
    roll, defence = ({"roll": rng.randint(1, 6)} if rolled else {} for _ in range(2))
    rolls = [attack, attack, attack | {"defend": defence}, {"use": who}] * 4
    rolls += [
        attack | {"target": f"{player} Deer"},
        attack | {"target": "leader"},
        {"fish": who},
        {"loot": who},
    ]
    others = [{"move": who, "to": "row"}, {"burn": "Trout", "target": who}, {"build": "Hut", "to": "north"}]
    return rng.choice([each | roll for each in rolls] + others)


def random_board(seed, turns, actions, rolled):
    rng = Random(seed)
    played = []
    for _ in range(turns):
        player, enemy = rng.sample("AB", 2)
        listed = [random_action(rng, player, enemy, rolled) for _ in range(actions)]
        play = rng.choice([[], [], [], "Zombie", "Cell"])
        played.append({"player": player, "play": play, "action": listed[:1] * rng.randint(0, 1) + listed})
    played[0]["number"] = 5
    players = {player: random_mat(rng, player) for player in "AB"}
    return {"game": "dead-world", "cards": CARDS, "players": players, "turn": played}


def load(data):
    return referee.loads(tomli_w.dumps(data))
