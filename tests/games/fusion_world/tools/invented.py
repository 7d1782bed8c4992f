"""Small positions of cards that pair any timing with any effect, as no printed card does."""

from random import Random

THEIRS, ONE = {"whose": "opponent"}, {"count": 1}
FIGHTERS = {"kind": ["leader", "battle"]}
CHANGES = [
    {"power": 10000}, {"power": -5000}, {"power": -20000}, {"original_power": 25000}, {"gain": "blocker"},
    {"gain": "double-strike"}, {"gain": "critical"}, {"gain": "barrier"}, {"cannot": "attack"},
    {"cannot": "block"}, {"cannot": "be-attacked"}, {"cannot": "be-ko"}, {"must": "attack"},
    {"may": "attack-active"}, {"may": "combo-rested"}, {"cannot": "attack-leader"}, {"cannot": "ready"},
    {"cannot": "be-ko-in-battle"}, {"power": 5000, "per": {}},
]  # fmt: skip
ON_THE_PLAYER = [{"on": "you", "max_damage": 1}, {"on": "you", "cannot": "take-damage", "once": True}]
OTHERS = [
    {"draw": 1},
    {"draw": 2, "by": "opponent"},
    {"damage": 1},
    {"suffer": 1},
    {"markers": 1},
    {"ready_energy": 1},
    {"take": 1, "from": "deck", "to": "life"},
    {"take": 1, "from": "life", "to": "hand", "optional": True},
    {"take": 1, "from": "energy", "to": "drop", "by": "opponent"},
    {"next": {}, "free": True},
    {"choose": {"from": "hand", **ONE}, "to": "drop"},
    {"choose": {"from": "hand", **THEIRS, **ONE}, "to": "drop", "by": "opponent"},
    {"choose": {"from": "hand", "kind": "battle", "up_to": 1}, "to": "battle"},
    {"choose": {"from": "drop", "kind": "battle", "up_to": 1}, "to": "hand"},
    {"choose": {"from": "drop", "kind": "battle", "up_to": 1}, "to": "combo"},
    {"choose": {"from": "combo", **THEIRS, "up_to": 1}, "to": "drop"},
    {"choose": {"from": "deck", "top": 2, "up_to": 1}, "to": "hand"},
    {"take": 3, "from": "deck", "to": "drop"},
    {"take": 1, "from": "deck", "to": "energy"},
    {"take": 1, "from": "life", "to": "drop", "by": "opponent"},
    {"next": {}, "cost": -1},
    {"choose": {"from": "drop", "kind": "battle", "up_to": 1}, "to": "battle"},
    {"each": THEIRS, "later": True, "power": -10000, "for": "turn"},
    {"each": {}, "later": True, "power": 10000, "for": "turn"},
    {"do": "ready", "at": "end-of-battle"},
    {"do": "ko", "at": "end-of-battle"},
    {"one_of": [[{"draw": 1}], [{"power": 10000, "for": "turn"}]]},
]
COSTS = [
    {"do": "rest"}, {"do": "ko"}, {"to": "hand"}, {"choose": {"from": "hand", **ONE}, "to": "drop"},
    {"choose": ONE, "do": "ko"}, {"choose": ONE, "do": "rest"}, {"take": 1, "from": "life", "to": "hand"},
    {"take": 1, "from": "energy", "to": "drop"},
]  # fmt: skip
DEEDS = [{"do": "ko"}, {"do": "rest"}, {"do": "ready"}, {"to": "hand"}, {"to": "combo"}, {"to": "deck-top"}]
TESTS = [
    {"count": "hand", "max": 1}, {"count": "combo", "min": 1}, {"count": "life", "max": 1},
    {"count": "drop", "min": 1}, {"cards": {"min_power": 25000}}, {"cards": {}, "max": 1},
    {"count": "hand", "whose": "opponent", "min": 2}, {"leader": {"awakened": True}},
    {"count": "life", "whose": "opponent", "max": 1}, {"count": "energy", "min": 2},
    {"this": {"rested": True}},
]  # fmt: skip
TIMINGS = [
    "permanent", "permanent", "main", "battle", "battle", "on-play", "attacking", "blocking", "ko", "hits",
    "defeats", "combo", "combo", "you-combo", "damaged", "readied", "moved", "end-of-turn",
]  # fmt: skip


def _effect(dice, permanent):
    whose = {"whose": dice.choice(["you", "opponent", "any"])}
    subjects = [{}, {"on": "leader"}, {"on": "opposing-leader"}, {"each": whose}]
    if permanent:
        return dice.choice([*ON_THE_PLAYER, *(dice.choice(subjects) | change for change in CHANGES)])
    chosen = {"choose": whose | dice.choice([ONE, {"up_to": 1}]) | dice.choice([{}, FIGHTERS])}
    lasts = {"for": dice.choice(["battle", "turn"])}
    return dice.choice(
        [
            dice.choice(OTHERS),
            dice.choice([{}, chosen, chosen]) | dice.choice(DEEDS),
            dice.choice([*subjects, chosen, chosen, {"on": "fighter"}]) | dice.choice(CHANGES) | lasts,
            dice.choice([chosen, {"on": "fighter"}]) | dice.choice(CHANGES[:2]) | lasts,
        ]
    )


def _skill(dice, when):
    skill = {"when": when, "do": [_effect(dice, when == "permanent") for _ in range(dice.choice([1, 1, 2]))]}
    if when != "permanent":
        skill |= {"once": True} | dice.choice([{}, {}, {}, {"energy": 1}, {"pay": dice.choice(COSTS)}])
    if when in ("on-play", "attacking", "hits", "damaged") and dice.random() < 0.5:
        del skill["once"]
    if when in ("attacking", "ko") and dice.random() < 0.3:
        skill["of"] = {"whose": "any"}
    return skill | ({"if": dice.choice(TESTS)} if dice.random() < 0.3 else {})


def invented(seed):
    """The players and their cards."""
    dice, cards, players = Random(seed), {}, {}

    def card(may_be_extra):
        name = f"Card{len(cards)}"
        if may_be_extra and dice.random() < 0.3:
            cards[name] = {"kind": "extra", "skills": [_skill(dice, dice.choice(["main", "battle"]))]}
        else:
            cards[name] = {
                "power": dice.randrange(10000, 35000, 5000),
                "combo": dice.choice([0, 5000, 10000]),
                "keywords": dice.choice([[], [], [], ["blocker"], ["double-strike"], ["critical"]]),
                "skills": [_skill(dice, dice.choice(TIMINGS))] if dice.random() < 0.7 else [],
            }
        cards[name] |= {"cost": dice.randint(0, 2), "color": "red"}
        return name

    for name in ("Ann", "Bo"):
        in_play = dice.randint(name == "Ann", 2 + (name == "Ann"))
        players[name] = {
            "leader": {
                "card": dice.choice(["FS01-01", "FS02-01", "FS03-01", "FB03-001"]),
                "awakened": dice.random() < 0.5,
            },
            "life": dice.randint(1, 3) if name == "Bo" else dice.choice([1, 3, 5, 6]),
            "energy": {"red": dice.randint(0, 2)},
            "hand": [card(True) for _ in range(dice.randint(0, 2))],
            "battle": [{"card": card(False), "rested": dice.random() < 0.15} for _ in range(in_play)],
            "deck": dice.choice([2, 20, 20, [card(True)] * 9]),
            "drop": [card(False)] if dice.random() < 0.3 else [],
        }
    return players, cards
