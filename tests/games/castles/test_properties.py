from itertools import permutations
from pathlib import Path

import tomli
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.core.analysis.best import Request
from referee.core.boards.board import rule_on
from referee.core.boards.saving import next_board
from referee.games import tools_of
from tests.games.castles.boards import EXAMPLES, board, castle, champion, support
from tests.helpers import rule, run

small, health = st.integers(0, 3), st.integers(1, 6)
champions = st.builds(champion, st.integers(0, 20), small, health)
auras = st.fixed_dictionaries(
    {"to": st.sampled_from(["champion", "castle", "supports", "enemy-castle", "enemy-supports"])},
).flatmap(lambda aura: st.sampled_from([aura | {"defence": 3}, aura | {"defence": -2}, aura | {"health": 2}]))


@st.composite
def sides(draw, powers=False):
    side = {"castle": castle(draw(small), draw(st.integers(1, 14)))}
    if draw(st.integers(0, 5)):
        side["champion"] = draw(champions)
    side["units"] = [support(name, draw(small), draw(health)) for name in "ABC"[: draw(small)]]
    for unit in side["units"]:
        if powers and draw(st.booleans()):
            unit["bonus"] = draw(auras)
    return side


def picks(side):
    return st.permutations([unit["name"] for unit in side["units"]] + ["castle"])


@st.composite
def fights(draw, powers=False):
    ann, bo = draw(sides(powers)), draw(sides(powers))
    return ann, bo, {"Ann": draw(picks(bo)), "Bo": draw(picks(ann))}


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


def worth(result):
    winners, lost = result.get("winners", []), list(result["units"]["Bo"].values()).count(0)
    return ("Ann" in winners) - ("Bo" in winners), -result["castle"]["Bo"], 0 if winners else lost


@settings(max_examples=60)
@given(fights(powers=True))
def test_best_agrees_with_brute_force(fight):
    ann, bo, targets = fight
    names = [unit["name"] for unit in bo["units"]]
    orders = [
        [*order, end] for n in range(4) for order in permutations(names, n) for end in ("castle", "none")
    ]

    def played(order):
        return referee.loads(board(ann, bo, {"targets": targets | {"Ann": order}})).play().ledger.outcome

    legal = [result for result in map(played, orders) if result["legal"]]
    loaded = referee.loads(board(ann, bo, {"targets": targets}))
    found = tools_of(loaded.game).best(loaded, Request("Ann"))
    lines = [played(line.play) for line in found.lines]
    assert all(result in lines for result in legal) and all(result in legal for result in lines)
    if legal:
        assert found.verdict.outcome == lines[0]
        assert worth(lines[0]) == max(map(worth, legal))


def test_best_counts_health_that_a_castle_loses_with_its_support():
    bo = {"units": [support("Ward", 0, 1, bonus={"to": "castle", "health": 4})]}
    loaded = referee.loads(board({"champion": champion(3, 0, 1)}, bo))
    line = tools_of(loaded.game).best(loaded, Request("Ann")).lines[0]
    assert (line.play, line.damage) == (["Ward", "castle"], 4 + 2)


def test_best_slays_the_support_that_guards_the_castle():
    result = run("best", EXAMPLES / "slay-the-mason-first.toml", "-p", "ann")
    assert 'targets.Ann = ["Mason", "castle"]' in result.output


def test_best_says_when_it_could_not_try_everything():
    units = [support(f"Imp {number}", 0, number + 1) for number in range(40)]
    loaded = referee.loads(
        board({"champion": champion(99, 0, 1)}, {"castle": castle(0, 200), "units": units})
    )
    found = tools_of(loaded.game).best(loaded, Request("Ann"))
    assert (found.lines[0].play, found.lines[0].damage) == (["castle"], 99)
    assert any("cut short" in note for note in found.notes)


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
