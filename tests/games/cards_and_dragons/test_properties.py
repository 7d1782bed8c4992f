"""Properties of generated games, and the shipped files."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.core.boards.board import rule_on
from referee.core.boards.saving import next_board
from referee.core.names import inline_toml
from referee.games.cards_and_dragons import GAME
from tests.games.cards_and_dragons.boards import text, verdict, weapon
from tests.helpers import ROOT

NAMES = ["Ann", "Bo", "Cy"]
FILES = [
    *sorted((ROOT / "examples/cards-and-dragons").glob("*.toml")),
    ROOT / "referee/games/cards_and_dragons/starter.toml",
]
WIDE_CRITICAL = {"effect": "critical", "critical_from": 3}
ENCHANTMENTS = st.lists(st.sampled_from(["critical", WIDE_CRITICAL, "double", {"plus": 2}]), max_size=3)
POWERS = st.fixed_dictionaries(
    {},
    optional={
        "plus": st.integers(0, 3),
        "kills": st.just("ice"),
        "protects": st.sampled_from(["ice", "fire"]),
    },
)
MOVES = [
    [],
    [{"buy": {"name": "Fury", "kind": "spell", "plus": 3}}, {"equip": "Fury"}],
    [{"buy": {"kind": "enchantment", "plus": 1}}, {"equip": "enchantment"}],
    [{"buy": "Jar"}, {"buy": {"effect": "double"}}],
    [{"buy": "Side Pack Pro"}, {"equip": "Side Pack Pro"}],
]


@st.composite
def games(draw):
    rank = draw(st.integers(1, 3))
    rolls = st.sampled_from(["d6", "d8+1", "d6-2"])
    players = {
        name: {
            "rank": rank,
            "weapons": [weapon(draw(rolls), *draw(ENCHANTMENTS))],
            "armor": draw(st.sampled_from(["Ice Armor", "Leather Tunic", {"name": "Spikes", "plus": 1}])),
            "spells": draw(st.lists(POWERS.map(lambda each: each | {"kind": "spell"}), max_size=1)),
            "backpack": draw(st.lists(POWERS.map(lambda each: each | {"kind": "treasure"}), max_size=3)),
        }
        for name in NAMES
    }
    turns = []
    for _ in range(draw(st.integers(2, 4))):
        player, opponent, _ = draw(st.permutations(NAMES))
        turn = {"player": player, "organize": draw(st.sampled_from(MOVES))}
        faces = {name: [draw(st.integers(1, 6))] for name in NAMES}
        if draw(st.booleans()):
            monster = {"health": draw(st.integers(0, 5)), "boss": draw(st.booleans()), "element": "ice"}
            turn |= {"fight": monster | {"treasures": 1}, "rolls": faces}
            turn |= {"loot": {opponent: ["Treasure"]}} if monster["boss"] else {}
        if rank == 3 and draw(st.booleans()):
            turn |= {"epic": {"health": 2}, "epic_rolls": faces}
        if draw(st.booleans()):
            bouts = [{player: [6], opponent: [1]}, {player: [5], opponent: [2]}, {player: [1], opponent: [6]}]
            turn |= {"duel": opponent, "bouts": bouts * 3}
        turns.append(turn)
    return players, turns, {"epic-timing": draw(st.sampled_from(["same-turn", "banked"]))}


@settings(max_examples=60)
@given(games())
def test_saving_and_playing_on_is_playing_straight_through(game):
    players, turns, rulings = game
    straight = verdict(players, *turns, rulings=rulings)
    for cut in range(1, len(straight.turns)):
        board = referee.loads(text(players, *turns[:cut], rulings=rulings))
        saved = next_board(board, rule_on(board)[1], Path())
        rest = "".join(f"[[turn]]\n{inline(turn)}" for turn in turns[cut:])
        resumed = referee.resolve(referee.loads(saved + rest))
        assert [turn.outcome for turn in resumed.turns] == [turn.outcome for turn in straight.turns[cut:]]


def inline(table):
    return "".join(f"{key} = {inline_toml(value)}\n" for key, value in table.items())


@settings(max_examples=40)
@given(games())
def test_the_order_of_seats_and_cards_changes_nothing(game):
    players, turns, _ = game
    turned = {
        name: player
        | {"backpack": player["backpack"][::-1]}
        | {"weapons": [each | {"enchantments": each["enchantments"][::-1]} for each in player["weapons"]]}
        for name, player in reversed(players.items())
    }
    assert verdict(turned, *turns).outcome == verdict(players, *turns).outcome


@settings(max_examples=40)
@given(games())
def test_the_damage_is_the_sum_of_lines_that_all_have_sources(game):
    for turn in verdict(game[0], *game[1]).to_dict()["turns"]:
        fights = [step for step in turn["steps"] if step["phase"] == "fight"]
        assert all(line["source"] for step in turn["steps"] for line in step["lines"])
        if fights:
            counted = [line["amount"] for line in fights[-1]["lines"] if line["counted"]]
            assert sum(counted) == turn["outcome"]["damage"] >= 0


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_example_holds(path):
    board = referee.load(path)
    assert board.spec.title
    assert board.spec.expect
    referee.check(board)


def test_every_shipped_card_has_a_source_and_a_description():
    described = {entry.key: GAME.describe(entry.card) for entry in GAME.shipped_cards.entries.values()}
    assert all(entry.card.source and entry.card.kind for entry in GAME.shipped_cards.entries.values())
    assert described["Side Pack Pro"] == ["Armor", "While worn, adds 3 backpack spaces."]
    assert described["Shiv"][0] == "Weapon, one-handed"
