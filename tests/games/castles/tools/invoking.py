"""Generated turns with the invoking left open, and a search of them that tries every legal move."""

import random

import tomli_w

import referee
from referee.games.castles import GAME
from referee.games.castles.engine.moves import EndPhase, Target

REACHES = ["champion", "supports", "castle", "enemy-champion", "enemy-supports", "enemy-castle"]


def _amount(rng, reach, odd):
    return rng.randint(1, 3) * (-1 if reach.startswith("enemy") != (rng.random() < odd) else 1)


def _lasting(rng, kind, odd):
    reach = rng.choice([*REACHES, "champion", "champion", "self"])
    power = {"to": reach, rng.choice(["attack", "defence", "health"]): _amount(rng, reach, odd)}
    return power | ({"when": rng.choice(["support", "champion", "fielded"])} if kind == "unit" else {})


def _effect(rng, odd):
    reach = rng.choice([*REACHES, *["target"] * 5])
    effects = [
        {"to": reach, "when": "invoked", stat: _amount(rng, reach, odd)} for stat in ("attack", "defence")
    ]
    effects += [{"magic": 2}, {"draw": 1}]
    if reach == "target" or reach.startswith("enemy") or rng.random() < odd:
        effects += [{"to": reach, "damage": rng.randint(1, 4)}] * 3
        effects += [] if reach.endswith("castle") else [{"to": reach, "destroy": True}]
    return rng.choice(effects + ([] if reach.startswith("enemy") else [{"to": reach, "heal": 2}]))


def _card(rng, kind, odd):
    card = {"kind": kind, "cost": rng.randint(0, 3)}
    if kind == "mystic":
        return card | {"powers": [_effect(rng, odd) for _ in range(rng.choice([1, 1, 1, 2]))]}
    if kind == "unit":
        card |= {"attack": rng.randint(0, 8), "defence": rng.randint(0, 2), "health": rng.randint(1, 4)}
    powers = [_lasting(rng, kind, odd)] if kind == "equipment" or rng.random() < 0.4 else []
    return card | {"powers": powers + ([_effect(rng, odd)] if rng.random() < 0.2 else [])}


def open_turn(seed):
    """A legal board on which Ann is the attacker, and has yet to invoke."""
    rng = random.Random(seed)
    while True:
        data = _board(rng, odd=rng.choice([0, 0, 0.2]))
        try:
            if referee.loads(tomli_w.dumps(data)).play().ledger.outcome["legal"]:
                return data
        except referee.RefereeError:
            continue


def _board(rng, odd):
    cards, turn = {}, {}

    def new(*kinds):
        names = [f"{kind} {len(cards) + index}" for index, kind in enumerate(kinds)]
        cards.update({name: _card(rng, kind, odd) for name, kind in zip(names, kinds, strict=True)})
        return names

    def side(held):
        castle = {"defence": rng.randint(0, 2), "health": rng.randint(2, 9), "magic": rng.randint(2, 5)}
        side = {"castle": castle | {"damage": 1}, "units": new(*["unit"] * rng.randint(0, 2))}
        if rng.random() < 0.85:
            side["champion"] = {"card": new("unit")[0], "damage": rng.randint(0, 1)}
            side["equipment"] = new(*["equipment"] * (rng.random() < 0.3))
        return side | {"hand": new(*rng.choices(["unit", "mystic", "mystic", "equipment"], k=held))}

    ann, bo = side(rng.randint(2, 3)), side(1)
    if ann["units"] and rng.random() < 0.25:
        turn["targets"] = {"Bo": [rng.choice(ann["units"])]}
    if rng.random() < 0.2:
        aim = rng.choice(
            [{}, {"to": "support"}, {"target": rng.choice(["champion", *ann["units"]]), "owner": "Ann"}]
        )
        turn["play"] = {"Bo": [{"invoke": bo["hand"][0]} | aim]}
    data = {"game": "castles", "attacker": "Ann", "cards": cards, "players": {"Ann": ann, "Bo": bo}}
    row = {"adjacent": {"near": ["champion", "far"]}}
    data |= rng.choice([{}, {}, {"zones": {"units": 2, "equipment": 1}}, {"zones": row}])
    for each in (ann, bo) if data.get("zones") == row else ():
        each["units"] = [
            {"card": name, "zone": zone} for name, zone in zip(each["units"], ["far", "near"], strict=False)
        ]
    if rng.random() < 0.2:
        data["rulings"] = rng.choice([{"slain-champion-hits": "neither"}, {"excess-past-supports": "no"}])
    return data | {"turn": [turn]}


def worth(outcome):
    winners = outcome.get("winners", [])
    return (
        ("Ann" in winners) - ("Bo" in winners),
        outcome["castle"]["Ann"] - outcome["castle"]["Bo"],
        -outcome["castle"]["Bo"],
        0 if winners else list(outcome["units"]["Bo"].values()).count(0),
    )


def best_worth(data):
    """Where Bo invokes nothing, and hits the castle."""
    start = referee.loads(tomli_w.dumps(data | {"turn": []})).play()
    waiting, seen, worths = [start], set(), []
    while waiting:
        table = waiting.pop()
        now = GAME.decision(table.position)
        if now is None or table.position.turns:
            worths.append(worth(GAME.outcome(table)))
            continue
        if not now.players:
            moves = GAME.rolls(table)
        elif "Ann" in now.players:
            moves = GAME.moves(table, "Ann")
        else:
            moves = [Target("Bo", "castle") if now.kind == "target" else EndPhase("Bo")]
        for move in moves:
            after = GAME.apply(table, move)
            if (key := (after.position.key(), after.position.turns)) not in seen:
                seen.add(key)
                waiting.append(after)
    return max(worths)
