"""What must hold for any game."""

from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import referee
from referee.core.boards.board import rule_on
from referee.core.boards.saving import board_toml, next_board
from tests.games.fusion_world.table import attack, board, combo, put, use
from tests.helpers import rule

NUMBERS = [f"FS0{deck}-{card:02}" for deck in range(1, 5) for card in range(2, 17)]
COLORS = ("red", "blue", "green", "yellow")


def _player(pick, dice):
    deck = dice.randrange(4)
    own = NUMBERS[15 * deck : 15 * deck + 15]
    return {
        "leader": {"card": f"FS0{deck + 1}-01", "awakened": dice.random() < 0.4},
        "life": dice.randint(3, 8),
        "energy": {COLORS[deck]: dice.randint(3, 8)},
        "markers": dice.randint(0, 1),
        "hand": [pick(own) for _ in range(dice.randint(4, 8))],
        "battle": [{"card": pick(own[:13]), "rested": dice.random() < 0.4} for _ in range(3)],
        "deck": [pick(own) for _ in range(12)],
        "drop": [pick(own) for _ in range(3)],
    }


def _action(pick, dice, you, them):
    def cards(player, area):
        return [each if isinstance(each, str) else each["card"] for each in player[area]]

    def step(player):
        card = pick(player["hand"])
        return pick([[], [combo(card)], [use(card, "leader")], [{"awaken": True}]])

    picks = pick([[], ["life"], [pick(cards(them, "battle"))], [pick(cards(them, "battle"))]])
    if dice.random() < 0.3:
        return pick([put(pick(you["hand"]), *picks), use("leader")])
    attacker, target = pick(["leader", *cards(you, "battle")]), pick(["leader", pick(cards(them, "battle"))])
    return attack(attacker, target, choose=picks, offense=step(you), defense=step(them))


def _text(players, turns):
    return board_toml({"game": "fusion-world", "players": players, "turn": turns})


@st.composite
def games(draw):
    """A legal game of four turns, grown by keeping the random actions that are legal."""
    dice = draw(st.randoms(use_true_random=False))
    pick = dice.choice
    players = {"Ann": _player(pick, dice), "Bo": _player(pick, dice)}
    turns = []
    for you, them in [("Ann", "Bo"), ("Bo", "Ann")] * 2:
        turns.append({"player": you, "action": []})
        for _ in range(6):
            turns[-1]["action"].append(_action(pick, dice, players[you], players[them]))
            try:
                outcome = rule(_text(players, turns)).outcome
                saved(_text(players, turns))  # A pick that was left unsaid is asked for only here.
            except referee.InputError:
                outcome = {"legal": False}
            if not outcome["legal"] or "winners" in outcome:
                turns[-1]["action"].pop()
    return players, turns


def saved(text):
    loaded = referee.loads(text)
    return next_board(loaded, rule_on(loaded)[1], Path())


@settings(max_examples=20, phases=[Phase.generate], derandomize=True)
@given(games())
def test_any_game(game):
    players, turns = game
    straight = rule(_text(players, turns))
    for cut in range(1, len(turns)):
        resumed = saved(_text(players, turns[:cut])) + board_toml({"turn": turns[cut:]})
        assert rule(resumed).outcome == straight.outcome
        assert saved(resumed) == saved(_text(players, turns))
    assert rule(_text(dict(reversed(players.items())), turns)).outcome == straight.outcome
    for turn in straight.turns:
        totals = [step.total for step in turn.steps if step.rule.id == "power"]
        if totals and "power" in turn.outcome:
            assert totals[-2:] == list(turn.outcome["power"].values())
        assert all(line.source for step in turn.steps for line in step.lines)


def test_a_lasting_change_and_own_figures_survive_saving():
    bo = {
        "battle": [{"id": "wall", "power": 9000, "rested": True}],
        "leader": {"power": 20000, "awakened": True},
    }
    text = saved(board({"battle": ["FS04-03"]}, bo, attack("FS04-03", choose=["wall"])))
    for turns, rested in ((["Bo"], ["wall"]), (["Bo", "Ann", "Bo"], [])):
        assert (
            rule(text + board_toml({"turn": [{"player": name} for name in turns]})).outcome["rested"]["Bo"]
            == rested
        )
    assert rule(text + '[[turn]]\nplayer = "Ann"').outcome["fouls"] == ["turn-order"]


def test_energy_that_is_held_in_rest_mode_survives_saving():
    ann, bo = {"leader": "SB01-029", "hand": ["SB01-037"]}, {"rested_energy": {"yellow": 3}}
    text = saved(board(ann, bo, put("SB01-037", "energy")))
    for turns, active in ((["Bo"], 3 - 1), (["Bo", "Ann", "Bo"], 3)):
        resumed = rule(text + board_toml({"turn": [{"player": name} for name in turns]}))
        assert resumed.outcome["energy"]["Bo"] == active


def test_saving_asks_for_a_choice_that_the_verdict_did_without():
    text = board({"hand": ["FS02-16", "FS02-05", "FS02-14"]}, {}, use("FS02-16"))
    assert rule(text).legal
    with pytest.raises(referee.InputError, match="must choose 1 card"):
        saved(text)


def test_stated_skills_survive_saving():
    cards = {name: {"power": 5000, "skills": [{"when": "permanent", "unread": "Hums."}]} for name in "AB"}
    stated = {"A": "none", "B": {"skills": [{"when": "permanent", "do": {"power": 2000}}]}}
    text = saved(board({}, {"battle": ["A", "B"]}, cards=cards, stated=stated))
    resumed = rule(text + board_toml({"turn": [{"player": "Bo", "action": [attack("B")]}]}))
    assert resumed.outcome["power"]["attacker"] == 7000
