"""What must hold in any game of shipped cards."""

from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest

import referee
from referee.core.boards.board import rule_on
from referee.core.boards.saving import board_toml, next_board
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import Missing
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine import moves
from referee.games.fusion_world.script.references import known_cards
from referee.games.fusion_world.script.writing import turns_of
from tests.games.fusion_world.games import random_game, text_of
from tests.helpers import rule

seeds = pytest.mark.parametrize("seed", range(25))
game = cache(random_game)


def card_count(player):
    piles = player.hand.size + player.drop.size + player.deck.size
    return piles + player.life + player.total_energy + len(player.battle) + len(player.combo)


@seeds
def test_no_card_is_lost_or_duplicated(seed):
    _, line = game(seed)
    first = line[0][0].position
    for table, _ in line:
        position = table.position
        assert list(map(card_count, position.players.values())) == list(
            map(card_count, first.players.values())
        )
        serials = [piece.serial for piece in known_cards(position, "Ann")]
        assert len(set(serials)) == len(serials)
        assert all(len(each.energy_cards) <= each.total_energy for each in position.players.values())


@seeds
def test_every_listed_move_is_accepted_and_leaves_its_input_alone(seed):
    for table, move in game(seed)[1][::3]:
        before = table.position.key(), GAME.outcome(table)
        for each in GAME.moves(table, GAME.decision(table.position).players[0]) if move else ():
            with suppress(Missing):
                GAME.apply(table, each)
        assert (table.position.key(), GAME.outcome(table)) == before


def conceivable_moves(position):
    cards = [piece for piece in known_cards(position, "Ann") if position.area(piece) != "energy"]
    near = [piece for piece in cards if position.area(piece) != "deck"]
    yield from (moves.PASS, moves.Awaken(), moves.Pay(), moves.StartTurn())
    yield from map(moves.Select, ("1", "2", "3", "deck-top", "deck-bottom", "hand", "drop", "energy"))
    yield from map(moves.Pick, cards)
    for kind in (moves.Charge, moves.Block, moves.Combo, moves.Resolve):
        yield from map(kind, near)
    for piece in near:
        yield from (moves.Play(piece, skill) for skill in range(1 if piece.stays else 2))
    for piece in position.in_play:
        yield from (moves.Activate(piece, skill) for skill in range(3))
        yield from (moves.Attack(piece, target) for target in position.in_play)


def up_to_twins(position, move):
    values = vars(move).values()
    return type(move), *(position.likeness(each) if hasattr(each, "serial") else each for each in values)


def is_accepted(table, move):
    """A skill's cost is part of the move, so there must be a way to pay it."""
    try:
        after = GAME.apply(table, move)
    except (FoulPlay, Missing):
        return False
    due = GAME.decision(after.position)
    return due is None or bool(GAME.moves(after, due.players[0]))


@seeds
def test_every_accepted_move_is_listed(seed):
    for table, move in game(seed)[1][1::12]:
        if move:
            position = table.position
            listed = {up_to_twins(position, m) for m in GAME.moves(table, GAME.decision(position).players[0])}
            unlisted = [
                each for each in conceivable_moves(position) if up_to_twins(position, each) not in listed
            ]
            assert [each for each in unlisted if is_accepted(table, each)] == []


def whole_turns(seed):
    """The players, the turns that were finished as a board gives them, and the table after those."""
    players, line = game(seed)
    last = max(n for n, (table, _) in enumerate(line) if table.position.stack[:1] in ((), ("start",)))
    return players, turns_of(line[0][0], [move for _, move in line[:last]]), line[last][0]


@seeds
def test_a_line_of_moves_replays_from_its_board_in_any_order_of_seats_and_cards(seed):
    players, turns, table = whole_turns(seed)
    expected = {"legal": True, "fouls": [], **GAME.outcome(table)}
    assert rule(text_of(players, turns)).outcome == expected
    dice = Random(seed)
    mixed = {
        name: dict(reversed(keys.items())) | {"battle": dice.sample(keys["battle"], 3)}
        for name, keys in reversed(players.items())
    }
    assert rule(text_of(mixed, turns)).outcome == expected


@seeds
def test_a_saved_game_goes_on_alike(seed):
    players, turns, table = whole_turns(seed)
    if len(turns) > 1:
        loaded = referee.loads(text_of(players, turns[:-1]))
        resumed = rule(
            next_board(loaded, rule_on(loaded)[1], Path()) + board_toml({"turn": turns[-1:]})
        ).outcome
        straight = {"legal": True, "fouls": [], **GAME.outcome(table)}
        # A saved deck has "?" for the cards whose order was lost.
        assert Counter(resumed.pop("deck_cards")["Ann"]) <= Counter(straight.pop("deck_cards")["Ann"])
        assert resumed == straight
