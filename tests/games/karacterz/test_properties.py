"""What must hold on any board."""

import json
import random
import re
from collections import Counter
from functools import cache

import pytest
import tomli
import tomli_w

import referee
from referee.core.boards.saving import next_board
from referee.games.karacterz import GAME
from tests.games.karacterz import games
from tests.games.karacterz.cards import generated
from tests.helpers import ROOT

game = cache(games.game)
each_game = pytest.mark.parametrize("seed", range(24))


def test_the_generated_games_are_worth_testing():
    turns = [turn for seed in range(24) for turn in games.verdict(game(seed)).turns]
    phases = Counter(step.phase for turn in turns for step in turn.steps)
    assert len(turns) > 90
    assert all(
        phases[name] > 3 for name in ("activate", "first strike", "blocks", "combos", "hidden", "round 2")
    )


@each_game
def test_the_piles_are_the_sum_of_the_lines_shown(seed):
    assert_piles_are_the_lines(game(seed))


def assert_piles_are_the_lines(board):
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


def brawl(rng):
    """Three fighters whose equipment and combat cards are all generated, over two rounds."""
    cards = {f"Gear {n}": generated(rng, "mastery") | {"kind": "stat"} for n in range(6)}
    arms = (["Sword"], ["Padded Armor"], ["Sword", "Padded Armor"])
    kinds = ("attack", "attack", "attack", "block", "boost")
    combat = {f"Card {n}": generated(rng, kind) for n, kind in enumerate(kinds)}
    names = ["Ann", "Bo", "Cy"]
    players = {
        name: {
            "equipped": [*rng.sample(list(cards), 3), *rng.choice(arms)],
            "damage": rng.randint(0, 9),
            "hand": 4,
            "deck": 8,
            "bonuses": {stat: rng.randint(3, 7) for stat in games.STATS},
        }
        for name in names
    }

    def play(name):
        return {
            "card": rng.choice([*combat, "Full Magic Block"]),
            "target": rng.choice([n for n in names if n != name]),
        }

    board = {"game": "karacterz", "cards": cards | combat, "players": players, "turn": []}
    table = referee.loads(tomli_w.dumps(board)).play()
    for _ in range(6):
        turn = {"play": {name: play(name) for name in names}}
        if rng.random() < 0.3:
            *team, target = rng.sample(names, 3)
            turn["teams"], turn["priority"] = [{"players": team, "target": target}], names
        for name, player in table.position.players.items():
            if not table.position.round_over and (
                not player.hand.size or any("bars" in e.states for e in player.effects)
            ):
                del turn["play"][name]
        if played := games.legal(board | {"turn": [*board["turn"], turn]}):
            board["turn"].append(turn)
            table = played
    return board


@cache
def generated_brawl(seed):
    return brawl(random.Random(seed))


each_brawl = pytest.mark.parametrize("seed", range(30))


def outcomes(board):
    return [turn.outcome for turn in referee.loads(tomli_w.dumps(board)).play().ledger.turns]


def test_the_generated_brawls_are_worth_testing():
    assert sum(len(generated_brawl(seed)["turn"]) for seed in range(30)) > 140


@each_brawl
def test_nor_does_it_with_generated_powers(seed):
    board = generated_brawl(seed)
    assert outcomes(shuffled(board, random.Random(seed))) == outcomes(board)


@each_brawl
def test_nor_do_the_names_of_players_and_cards(seed):
    def swapped(data):
        """With names that sort the other way round. Twice over, it changes nothing."""
        names = {"Ann": "Cy", "Cy": "Ann"} | {f"Gear {n}": f"Gear {5 - n}" for n in range(6)}
        return json.loads(re.sub("|".join(names), lambda found: names[found[0]], json.dumps(data)))

    def figures(board):
        return [[each[key] for key in ("damage", "dealt", "bonuses")] for each in outcomes(board)]

    board = generated_brawl(seed)
    assert swapped(figures(swapped(board))) == figures(board)


@each_brawl
def test_the_piles_are_the_sum_of_the_lines_with_generated_powers(seed):
    assert_piles_are_the_lines(generated_brawl(seed))


def test_powers_that_fire_together_do_not_depend_on_their_cards_names():
    focus = {"kind": "mastery", "when": "automatic", "gain": {"atk": 1}, "per": {"stat": "magic", "every": 4}}
    for name in ("Arcane Focus", "Zen Focus"):
        board = {
            "game": "karacterz",
            "cards": {name: focus | {"lasts": "round"}},
            "players": {"Ann": {"equipped": ["Sorcerer", name], "bonuses": {"magic": 6}}, "Bo": {}},
            "turn": [{"new_round": True, "play": {"Ann": "Fireball"}}],
        }
        assert outcomes(board)[0]["dealt"]["Ann"] == (6 + 1 + 1) + 7 // 4 + 1


@each_game
def test_saving_after_any_turn_and_playing_on_changes_nothing(seed, tmp_path):
    assert_saving_changes_nothing(game(seed), tmp_path)


@each_brawl
def test_nor_does_saving_with_generated_powers(seed, tmp_path):
    assert_saving_changes_nothing(generated_brawl(seed), tmp_path)


def assert_saving_changes_nothing(board, tmp_path):
    straight = outcomes(board)
    for cut in range(len(straight)):
        loaded = referee.loads(tomli_w.dumps(board | {"turn": board["turn"][:cut]}))
        saved = tomli.loads(next_board(loaded, loaded.play(), tmp_path))
        assert outcomes(saved | {"turn": board["turn"][cut:]}) == straight[cut:]
        if cut:
            assert games.verdict(saved).outcome["bonuses"] == straight[cut - 1]["bonuses"]


def test_resolving_leaves_the_board_as_it_was():
    board = referee.loads(tomli_w.dumps(game(1)))
    before = board.spec.written()
    assert referee.resolve(board).to_dict() == referee.resolve(board).to_dict()
    assert board.spec.written() == before


def test_no_card_is_named_in_the_rules_code():
    names = "|".join(re.escape(entry.key) for entry in GAME.shipped_cards.entries.values())
    for path in (ROOT / "referee/games/karacterz/engine").glob("*.py"):
        assert not re.findall(rf"\b({names})\b", path.read_text(encoding="utf-8")), path.name


@pytest.mark.parametrize("when", ["activate", "automatic"])
@pytest.mark.parametrize("hidden", ["Wand", "Mine"])
def test_nor_does_saving_while_a_card_that_has_left_a_bonus_is_in_the_wild_spot(when, hidden, tmp_path):
    relic = {
        "kind": "weapon",
        "hands": 1,
        "hideable": True,
        "when": when,
        "gain": {"atk": 2},
        "lasts": "round",
    }
    attacks = [{"play": {"Ann": "Fireball"}, "swap": {"Ann": name}} for name in ("Mine", hidden)]
    board = {
        "game": "karacterz",
        "cards": {"Mine": relic},
        "players": {"Ann": {"equipped": ["Mine"], "hidden": hidden}, "Bo": {}},
        "turn": [{"play": {"Ann": "Mine" if when == "activate" else "Fireball"}}, *attacks],
    }
    assert_saving_changes_nothing(board, tmp_path)


AWAKENING = {"kind": "wild", "when": "automatic"}
ONCE = {"kind": "wild", "when": "activate"}


@pytest.mark.parametrize(
    ("figures", "turns"),
    [
        (AWAKENING | {"gain": {"atk": 3}, "lasts": "next turn"}, ["new round", "Fireball", "Fireball"]),
        (AWAKENING | {"damage": 2, "to": "opponents"}, ["new round", "Fireball"]),
        (ONCE | {"cost": "this card", "gain": {"atk": 1}, "lasts": "round"}, ["Mine", "Mine", "Fireball"]),
        (ONCE | {"limit": {"game": 1}, "damage": 9}, ["Mine", "new round", "Mine", "Mine"]),
    ],
)
def test_nor_does_saving_between_a_rounds_opening_and_its_plays_or_between_twins(figures, turns, tmp_path):
    board = {
        "game": "karacterz",
        "cards": {"Mine": figures},
        "players": {"Ann": {"equipped": ["2x Mine"]}, "Bo": {}},
        "turn": [{"new_round": True} if each == "new round" else {"play": {"Ann": each}} for each in turns],
    }
    assert_saving_changes_nothing(board, tmp_path)
