"""Generated rounds, and a search of them that forgets nothing and tries every legal move."""

import random
from functools import cache

import tomli_w

import referee
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.games.karacterz import GAME
from referee.games.karacterz.engine.moves import Add, Pass, Play, Reveal, Swap
from referee.games.karacterz.engine.order import begin_turn
from tests.games.karacterz.cards import generated, is_valid
from tests.games.karacterz.games import COMBAT, OWN_CARDS
from tests.games.karacterz.tools.searching import board

STATS = ["magic", "agility", "physical"]
HANDS = [["Katana"], ["Sword", "Sword"], ["Wakizashi", "Buckler"], ["Dagger", "Scimitar"], ["Wand"], []]
PLACES = [
    ["Samurai", "Combatant", "Enforcer", "Elementalist", "Martial Artist", "Warder", "Blade Dancer"],
    ["Dual-Wield Mastery", "Weapon Mastery", "Boost Mastery", "Elemental Mastery"],
    ["Gi", "Kozane Armor"],
    ["Academy Graduate"],
]


def played_equipment(rng):
    """An Origin whose generated power is the player's to use."""
    while True:
        when = rng.choice(["activate", "action", "follow-up", "with"])
        power = generated(rng, "boost")["powers"][0] | {"when": when}
        if when != "with" and rng.random() < 0.5:
            power["attack"] = {"form": rng.choice(["half", "full"]), "type": rng.choice(STATS)}
        power |= rng.choice([{"limit": {"round": 1}}, {"cost": "this card"}, {"cost": "combat card"}])
        if is_valid(card := {"kind": "origin", "powers": [power]}):
            return card


def round_of(seed, cards=2, stats=1, gear=0.3, invents=0.5):
    """A legal board. `gear` is the chance of a card in each place, and `invents` that of generated cards."""
    rng = random.Random(seed)
    while True:
        own = dict(OWN_CARDS)
        ann = {
            "bonuses": {stat: rng.randint(0, 9) for stat in STATS},
            "equipped": [*rng.choice(HANDS), *(f"{stat} Stat" for stat in rng.choices(STATS, k=stats))],
            "hand": rng.choices(COMBAT, k=cards),
            "deck": rng.choices(COMBAT, k=rng.randint(0, 1)),
            "early_half": rng.random() < 0.6,
            "damage": rng.randint(0, 12),
        }
        ann["equipped"] += [rng.choice(place) for place in PLACES if rng.random() < gear]
        ann |= {"hidden": rng.choice(["Dagger", "Wand"])} if rng.random() < gear else {}
        bo = {
            "bonuses": {"defend": rng.choice([0, 2, 7]), "agility": 8},
            "equipped": [],
            "hand": 1,
            "deck": 1,
        }
        bo |= {"in_force": [rng.choice(["Rapid Strikes", "Thorns"])]} if rng.random() < 0.15 else {}
        if rng.random() < invents:
            own["One"] = generated(rng, rng.choice(["attack", "attack", "boost", "block"]))
            ann["hand"][: rng.choice([1, 1, 2])] = ["One"] * rng.choice([1, 1, 2][:cards])
            own["Gear"] = rng.choice([played_equipment(rng), generated(rng, "origin")])
            rng.choice([ann, ann, bo])["equipped"].append("Gear")
        data = board(ann, bo) | {"cards": own}
        if rng.random() < 0.1:
            data["players"]["Cy"] = {"bonuses": {"magic_defend": 3}}
        try:
            if not start_of(data).ledger.fouls:
                return data
        except referee.RefereeError:
            continue


def start_of(data):
    return referee.loads(tomli_w.dumps(data | {"turn": []})).play()


def moves_of(table):
    is_first = not (table.position.in_turn and table.position.players["Ann"].turn.actions)
    kinds = (Play, Swap, Reveal) if is_first else (Play, Add, Pass)
    return [move for move in GAME.moves(table, "Ann") if isinstance(move, kinds)]


def after(table, move):
    """With the others passing. None where the referee would ask for more."""
    table = table.copy()
    position = table.position
    try:
        GAME.advance(table, move)
        while position.in_turn and "Ann" not in position.waiting:
            GAME.advance(table, Pass(position.waiting[0]))
    except (BoardError, FoulPlay):
        return None
    return table


def most_damage(data):
    reads_piles = any(
        word in str(data["cards"].values()) for word in ("'pile'", "'damage': {'at", "'damage'}", "'damage',")
    )
    tables = {}

    @cache
    def onward(key):
        return max(worths(tables[key]), default=0)

    def worths(table):
        for move in moves_of(table):
            if not (later := after(table, move)):
                continue
            position = later.position
            if position.in_turn:
                yield from worths(later)
                continue
            dealt = position.players["Ann"].turn.dealt
            if position.players["Ann"].exhausted or position.round_over or position.winners:
                yield dealt
                continue
            begin_turn(position)
            for player in () if reads_piles else position.players.values():
                player.damage = 0
            tables.setdefault(position.key(), later)
            yield dealt + onward(position.key())

    return max(worths(start_of(data)), default=0)
