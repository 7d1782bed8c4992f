from pathlib import Path

import tomli
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.core.boards.board import rule_on
from referee.core.boards.saving import next_board
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.games.castles import GAME
from referee.games.castles.engine.moves import Dismiss, EndPhase, Invoke, MoveUnit, Target
from tests.games.castles.boards import board, castle, champion
from tests.games.castles.strategies import fights, sides, small
from tests.helpers import rule


def by_the_book(ann, bo, targets):
    """The five steps on bare numbers, written apart from the referee."""
    cards = {
        name: {key: dict(side[key]) for key in ("castle", "champion") if key in side}
        | {unit["name"]: dict(unit) for unit in side["units"]}
        for name, side in (("Ann", ann), ("Bo", bo))
    }
    enemy, queue = {"Ann": "Bo", "Bo": "Ann"}, {name: iter(order) for name, order in targets.items()}
    attack = {name: cards[name].get("champion", {}).get("attack", 0) for name in cards}
    while any(attack.values()) and all(side["castle"]["health"] for side in cards.values()):
        for name in [name for name in cards if attack[name]]:
            theirs = cards[enemy[name]]
            key = "champion" if theirs.get("champion", {}).get("health") else next(queue[name])
            damage = max(0, attack[name] - theirs[key]["defence"])
            attack[name] = 0 if key == "castle" else max(0, damage - theirs[key]["health"])
            theirs[key]["health"] = max(0, theirs[key]["health"] - damage)
    return {
        name: {"champion": 0} | {key: card["health"] for key, card in side.items()}
        for name, side in cards.items()
    }


@settings(max_examples=200)
@given(fights())
def test_combat_agrees_with_plain_arithmetic(fight):
    ann, bo, targets = fight
    expected, result = by_the_book(*fight), rule(board(ann, bo, {"targets": targets})).outcome
    for name, healths in expected.items():
        assert {key: result[key][name] for key in ("castle", "champion")} | result["units"][name] == healths
    fallen = [name for name in ("Bo", "Ann") if not expected[name]["castle"]]
    assert result.get("winners", []) == [{"Bo": "Ann", "Ann": "Bo"}[name] for name in fallen]


@settings(max_examples=60)
@given(fights(powers=True))
def test_the_order_of_seats_and_supports_changes_nothing(fight):
    ann, bo, targets = fight
    text = board(ann, bo, {"targets": targets})
    data = tomli.loads(text)
    data["players"] = {
        name: side | {"units": side["units"][::-1]} for name, side in reversed(data["players"].items())
    }
    verdict = rule(text)
    assert rule(tomli_w.dumps(data)).outcome == verdict.outcome
    for step in verdict.turns[0].steps:
        assert step.total >= 0
        assert all(line.source and (line.counted or line.reason) for line in step.lines)


actions = st.sampled_from(
    [
        {"invoke": "Squire", "to": "support"},
        {"invoke": "Herald", "to": "left"},
        {"invoke": "Knight", "to": "champion"},
        {"invoke": champion(4, 1, 3, cost=1), "to": "support"},
        {"invoke": {"kind": "equipment", "cost": 1, "health": 3}},
        {
            "invoke": {
                "name": "Rage",
                "kind": "mystic",
                "cost": 0,
                "attack": 3,
                "powers": {"magic": 3, "heal": 1},
            }
        },
        {"move": "champion", "to": "support"},
        {"move": "Squire", "to": "champion"},
        {"dismiss": "Squire"},
    ]
)
turns = st.fixed_dictionaries({"play": st.dictionaries(st.sampled_from(["Ann", "Bo"]), actions)})
extras = st.fixed_dictionaries(
    {"castle": st.builds(castle, small, st.integers(5, 40), magic=st.just(5))},
    optional={"hand": st.integers(1, 6), "grimoire": st.sampled_from([2, 30, ["3x Dragon", "9x Mason"]])},
)
house_rules = st.sampled_from([{}, {"damage-lasts": "no"}, {"both-castles-fall": "overkill"}])


@settings(max_examples=120)
@given(sides(powers=True), sides(powers=True), extras, extras, st.lists(turns, max_size=4), house_rules)
def test_a_saved_board_plays_on_like_the_whole_game(ann, bo, ann_more, bo_more, played, rulings):
    def load(some):
        return referee.loads(board(ann | ann_more, bo | bo_more, turn=some, attacker="Bo", rulings=rulings))

    whole = load(played).play().ledger
    for cut in range(len(whole.turns) + (not whole.fouls)):
        first = load(played[:cut])
        verdict, state = rule_on(first)
        saved = tomli.loads(next_board(first, state, Path()))
        assert rule(tomli_w.dumps(saved)).outcome == verdict.outcome
        assert (
            referee.loads(tomli_w.dumps(saved | {"turn": played[cut:]})).play().ledger.outcome
            == whole.outcome
        )


def table_of(ann, bo, **top):
    return referee.loads(board(ann, bo, turn=[], attacker="Ann", **top)).play()


HAND = ["Squire", "Lance", "Firebolt"]
ZONES = {"equipment": 1, "adjacent": {"champion": ["left", "right"], "left": ["rear"]}}


def every_move(table, name):
    """All that a player could try, legal or not."""
    player = table.position.players[name]
    zones, names = ["champion", "left", "right", "rear"], ["castle", "champion", *"ABC", "Squire", "Lance"]
    yield EndPhase(name)
    yield from (Target(name, each) for each in ["castle", "none", *"ABC", "Squire"])
    yield from (Dismiss(name, each) for each in names)
    there = {(name, unit.zone) for unit in player.units for name in (unit.name, unit.label)}
    yield from (MoveUnit(name, each, zone) for each in names for zone in zones if (each, zone) not in there)
    for card in player.hand.known:
        yield from (Invoke(name, card, zone) for zone in [None, *zones])
        yield from (Invoke(name, card, None, each, owner) for each in names for owner in ("Ann", "Bo"))


@settings(max_examples=25)
@given(sides(powers=True), sides(powers=True), st.randoms(use_true_random=False))
def test_the_listed_moves_are_the_accepted_ones_and_leave_the_position_alone(ann, bo, random):
    for side in (ann, bo):
        side |= {"hand": HAND, "magic": 4}
        for number, unit in enumerate(side["units"]):
            unit |= {"cost": 1, "attack": number, "zone": ["rear", "left", "right"][number]}
    table = table_of(ann, bo, zones=ZONES)
    for _ in range(8):
        if not (decision := GAME.decision(table.position)):
            break
        before = table.position.key()
        listed = [move for name in decision.players for move in GAME.moves(table, name)] or list(
            GAME.rolls(table)
        )
        reached = {GAME.apply(table, move).position.key() for move in listed}
        for move in (move for name in ("Ann", "Bo") for move in every_move(table, name)):
            try:
                after = GAME.apply(table, move).position.key()
            except (FoulPlay, BoardError):
                continue
            assert after in reached or (
                isinstance(move, Invoke) and move.zone is None and move.card.kind == "unit"
            )
        assert table.position.key() == before
        table = GAME.apply(table, random.choice(listed))
