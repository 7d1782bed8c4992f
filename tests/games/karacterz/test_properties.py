"""What must hold on any board."""

import random
import re
from collections import Counter
from functools import cache

import pytest
import tomli
import tomli_w

import referee
from referee.core.boards.board import rule_on
from referee.core.boards.saving import next_board
from referee.games.karacterz import GAME
from tests.games.karacterz import games
from tests.helpers import ROOT

game = cache(games.game)
each_game = pytest.mark.parametrize("seed", range(40))


def test_the_generated_games_are_worth_testing():
    turns = [turn for seed in range(40) for turn in games.verdict(game(seed)).turns]
    phases = Counter(step.phase for turn in turns for step in turn.steps)
    assert len(turns) > 150
    assert all(
        phases[name] > 5 for name in ("activate", "first strike", "blocks", "combos", "hidden", "round 2")
    )


@each_game
def test_the_piles_are_the_sum_of_the_lines_shown(seed):
    board = game(seed)
    piles = {name: player["damage"] for name, player in board["players"].items()}
    for turn in games.verdict(board).to_dict()["turns"]:
        for step in turn["steps"]:
            assert step["total"] == sum(line["amount"] for line in step["lines"] if line["counted"])
            assert all(line["source"] and (line["counted"] or line["reason"]) for line in step["lines"])
            assert all(type(line["amount"]) is int for line in step["lines"])
            if step["target"]:
                assert step["total"] >= 0
                piles[step["target"]] += step["total"]
            elif step["label"] == "Healed":
                piles[step["actor"]] -= step["total"]
        assert turn["outcome"]["damage"] == piles
        assert min(piles.values()) >= 0


def shuffled(value, rng, key=None):
    if isinstance(value, dict):
        return {key: shuffled(value[key], rng, key) for key in rng.sample(list(value), len(value))}
    if isinstance(value, list):
        unordered = key in ("equipped", "attached", "players")
        return [shuffled(each, rng) for each in (rng.sample(value, len(value)) if unordered else value)]
    return value


@each_game
def test_the_order_of_players_keys_and_equipment_changes_nothing(seed):
    outcomes = [turn.outcome for turn in games.verdict(game(seed)).turns]
    other = games.verdict(shuffled(game(seed), random.Random(seed)))
    assert [turn.outcome for turn in other.turns] == outcomes


@each_game
def test_saving_after_any_turn_and_playing_on_changes_nothing(seed, tmp_path):
    board = game(seed)
    straight = [turn.outcome for turn in games.verdict(board).turns]
    for cut in range(len(straight)):
        loaded = referee.loads(tomli_w.dumps(board | {"turn": board["turn"][:cut]}))
        saved = tomli.loads(next_board(loaded, rule_on(loaded)[1], tmp_path))
        resumed = games.verdict(saved | {"turn": board["turn"][cut:]})
        assert [turn.outcome for turn in resumed.turns] == straight[cut:]
        if cut:
            assert games.verdict(saved).outcome["bonuses"] == straight[cut - 1]["bonuses"]


def test_resolving_leaves_the_board_as_it_was():
    board = referee.loads(tomli_w.dumps(game(1)))
    before = board.spec.written()
    assert referee.resolve(board).to_dict() == referee.resolve(board).to_dict()
    assert board.spec.written() == before


def test_no_card_is_named_in_the_rules_code():
    names = "|".join(re.escape(entry.key) for entry in GAME.shipped_cards.entries.values())
    for path in (ROOT / "referee/games/karacterz").glob("*.py"):
        assert not re.findall(rf"\b({names})\b", path.read_text(encoding="utf-8")), path.name
