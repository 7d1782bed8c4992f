"""The legal moves against the rules that judge them, along random games."""

from itertools import product
from random import Random

import pytest

import referee
from referee.core.engine.ledger import FoulPlay, Ledger
from referee.core.errors import BoardError
from referee.core.rules import Readings
from referee.games.dead_world import GAME
from referee.games.dead_world.engine import moves
from tests.games.dead_world.boards import board
from tests.games.dead_world.generated import load, random_board

SPOTS = ("row", "north", "south", "setting")


def walk(seed, steps=25):
    """Each table of a random game, with who decides there."""
    rng = Random(seed)
    table = load(random_board(seed, turns=1, actions=0, rolled=True)).play()
    for _ in range(steps if not table.ledger.fouls else 0):
        if (decision := GAME.decision(table.position)) is None:
            return
        yield table, decision
        options = GAME.moves(table, decision.players[0]) if decision.players else list(GAME.rolls(table))
        try:
            table = GAME.apply(table, rng.choice(options))
        except FoulPlay:  # A roll may bring a card for which there is no room.
            assert not decision.players
            return


def every_move(position):
    """Far more than can be legal."""
    labels = [name for _, name in position.units]
    for label, target, name in product(labels, [*position.units, None], ["Hit", "Aid", "Parry", "Riposte"]):
        yield moves.Attack(label, target, name)
    for label, spot in product(labels, SPOTS):
        yield moves.ChangeSpot(label, spot)
    for label, how in product(labels, ["fish", "chop", "loot"]):
        yield moves.Gather(label, how)
    for label, other in product(labels, [None, *labels]):
        if label != other:
            yield moves.Use(label, "Aid", other)
    yield from map(moves.Defend, ["Hit", "Parry", "Riposte"])
    yield from (moves.Decline(), moves.EndTurn(), *map(moves.StartTurn, position.players))


def accepts(table, move):
    try:
        GAME.apply(table, move)
    except (FoulPlay, BoardError):
        return False
    return True


@pytest.mark.parametrize("seed", range(8))
def test_the_listed_moves_are_the_accepted_ones_and_trying_them_changes_nothing(seed):
    for table, decision in walk(seed):
        before = table.position.key()
        listed = [move for player in decision.players for move in GAME.moves(table, player)]
        assert all(accepts(table, move) for move in listed)
        accepted = {(type(move), move) for move in every_move(table.position) if accepts(table, move)}
        assert accepted <= {(type(move), move) for move in listed}
        assert table.position.key() == before


def test_both_choose_their_dice_before_the_skirmish_is_rolled():
    loaded = referee.loads(board(skirmish={"Ann": {"dice": 1}, "Bo": {"dice": 1}}))
    table = GAME.start(loaded.spec, loaded.cards, Readings({}), Ledger())
    assert GAME.decision(table.position).players == ("Ann", "Bo")
    table = GAME.apply(table, GAME.moves(table, "Bo")[0])
    assert GAME.decision(table.position).players == ("Ann",)
    table = GAME.apply(table, GAME.moves(table, "Ann")[1])
    ways = {roll.attacker: count for roll, count in GAME.rolls(table).items()}
    assert ways["Ann"] * 20 == ways["Bo"] * 181
    assert GAME.decision(GAME.apply(table, moves.SkirmishRoll("Bo")).position) == ("turn", ("Bo",))
