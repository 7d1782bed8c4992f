"""Generated games. The resolver only sorts legal turns from the rest: it supplies no expected value."""

import random

import tomli_w

import referee

STATS = ["magic", "agility", "physical"]
OWN_CARDS = {
    "Lance": {"kind": "attack", "type": "magic", "plus": 2, "first_strike": True, "enhance": {"agility": 2}},
    "Wall": {"kind": "block", "deck": "physical", "blocks": ["physical"], "gain": {"magic_defend": 5}},
    "Cry": {"kind": "boost", "deck": "agility", "gain": {"atk": 4}, "lasts": "round", "heal": 6},
    "Study": {"kind": "boost", "deck": "magic", "draw": 1, "gain_chosen": 2, "lasts": "next turn"},
    "Thorns": {
        "kind": "block",
        "deck": "magic",
        "when": "attacked",
        "damage": {"magic": 3},
        "lasts": "round",
    },
    "Sap": {"kind": "attack", "type": "physical", "plus": -9, "gain": {"defend": -1}, "lasts": "round"},
}
COMBAT = [
    *OWN_CARDS,
    *["Practiced Strike", "Rapid Strikes", "Rock Barrage", "Fireball", "Enhancement Spell"],
    *["Offensive Tactics", "Dodge", "Elemental Shield"],
]
HANDS = [
    ["Bow"],
    ["Katana"],
    ["Quarterstaff"],
    ["Magic Staff"],
    ["Sword", "Sword"],
    ["Wakizashi", "Wakizashi"],
    ["Dagger", "Scimitar"],
    ["Wand", "Spellwrought Shield"],
    ["Buckler", "Wakizashi"],
    ["Rondache", "Dagger"],
]
ARMOR = ["Gi", "Kozane Armor", "Padded Armor", "Magic Robe", "Chain Mail"]
MASTERIES = [
    *[f"{name} Mastery" for name in ("Boost", "Dual-Wield", "Elemental", "Magic Item", "Stamina", "Weapon")],
    {"card": "Combat Mastery", "choose": "agility"},
    {"card": "Armor Mastery", "attached": ["Full-Plate Armor"]},
]
ORIGINS = [
    "Academy Graduate",
    {"card": "Prodigy", "attached": ["2x Magic Stat", "Physical Stat"]},
    {"card": "Independently Studied", "choose": "physical"},
    {"card": "Independently Studied", "attached": ["Quarterstaff Mastery"]},
]
CLASSES = [
    *[
        "Blade Dancer",
        "Combatant",
        "Duelist",
        "Elementalist",
        "Enforcer",
        "Martial Artist",
        "Samurai",
        "Warder",
    ],
    {"card": "Sorcerer", "choose": "agility"},
    {"card": "Battle Mage", "attached": ["Fireball", "Practiced Strike"]},
]


def verdict(board):
    return referee.resolve(referee.loads(tomli_w.dumps(board)))


def legal(board):
    try:
        played = referee.loads(tomli_w.dumps(board)).play()
    except referee.RefereeError:
        return None
    return None if played.ledger.fouls else played


def _player(rng, tracked):
    while True:
        gear = [*rng.choice(HANDS), *map(rng.choice, (ARMOR, MASTERIES, ORIGINS, CLASSES))]
        gear += [f"{rng.randint(1, 6)}x {stat.title()} Stat" for stat in STATS]
        gear += ["Magic Core"] * (rng.random() < 0.3)
        player = {"equipped": gear, "bonuses": {"agility": rng.randint(0, 6)}, "damage": rng.randint(0, 9)}
        if rng.random() < 0.5:
            player["hidden"] = rng.choice(["Wand", "Dagger"])
        for pile, most in (("hand", 3), ("deck", 6), ("discard", 2)):
            if rng.random() < tracked:
                player[pile] = rng.choices(COMBAT, k=rng.randint(1, most))
        if legal({"game": "karacterz", "cards": OWN_CARDS, "players": {"Ann": player}}):
            return player


def _play(rng, fighter, others):
    hand = [item.name for item in fighter.hand.known] or COMBAT
    gear = [item.name for item in fighter.build.equipped + fighter.build.wild]
    active = [
        item.name
        for item in fighter.build.equipped + fighter.build.wild
        if any({"activate", "action"} & set(power.when) for power in item.card.all_powers)
    ]
    basic = f"{rng.choice(['Half', 'Full'])} {rng.choice(STATS)} {rng.choice(['Attack', 'Block', 'Boost'])}"
    card = rng.choice([*rng.choices(hand, k=3), *rng.choices(active or hand, k=2), basic, "Full Atk Boost"])
    card = card.replace(" Boost", " Attack") if card.startswith("Full") and "Atk" not in card else card
    play = {"card": card, "target": rng.choice(others)} | {
        "Offensive Tactics": {"choose": "first strike"},
        "Study": {"choose": "magic"},
        "Duelist": {"draws": rng.choice(["Rock Barrage", "Rapid Strikes", "Sword"])},
        "Boost Mastery": {"draws": "Cry", **rng.choice([{}, {"from": "deck"}, {"from": "discard"}])},
        "Warder": {"discard": rng.choice(hand)},
        "Enforcer": rng.choice([{}, {"discard": rng.choice(hand)}]),
        "Academy Graduate": {"choose": rng.choice(COMBAT)},
    }.get(card, {})
    addable = [name for name in gear if name in ("Magic Stat", "Wakizashi", "Elemental Mastery")]
    if addable and rng.random() < 0.3:
        play["with"] = [rng.choice(addable)]
    follow_ups = ["Physical Stat", "Agility Stat", "Half Magic Attack", rng.choice(hand)]
    return [play, *rng.sample(follow_ups, rng.choice([0, 0, 1, 1, 2]))]


def game(seed, turns=6):
    """A legal board of two or three players, with as many of `turns` as could be found."""
    rng = random.Random(seed)
    names = ["Ann", "Bo", "Cy"][: rng.choice([2, 2, 3])]
    tracked = rng.choice([0, 0.6, 1, 1])
    players = {name: _player(rng, tracked) for name in names}
    board = {"game": "karacterz", "cards": OWN_CARDS, "players": players, "turn": []}
    played = legal(board)
    for _ in range(turns):
        turn = {"new_round": True} if rng.random() < 0.2 else {}
        if len(names) == 3 and rng.random() < 0.5:
            *team, target = rng.sample(names, 3)
            turn["teams"] = [{"players": team, "target": target}]
        before, turn["play"] = played.position, {}
        found = None
        for name in names:
            fighter = before.players[name]
            for _ in range(6):
                play = _play(rng, fighter, [other for other in names if other != name])
                tried = turn | {"play": turn["play"] | {name: play}}
                if fighter.build.wild and rng.random() < 0.3:
                    held = [
                        item.name for item in fighter.build.equipped + fighter.build.wild if item.card.hands
                    ]
                    tried["swap"] = turn.get("swap", {}) | {name: rng.choice(held)}
                if result := legal(board | {"turn": [*board["turn"], tried]}):
                    turn, found = tried, result
                    break
        if found:
            board["turn"].append(turn)
            played = found
    return board
