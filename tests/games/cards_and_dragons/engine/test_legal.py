"""Random walks through the engine."""

import random
from copy import deepcopy

import pytest

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.games.cards_and_dragons import GAME
from referee.games.cards_and_dragons.engine import moves
from referee.games.cards_and_dragons.engine.pieces import DRAWN, Drawn, piece_of
from tests.games.cards_and_dragons.boards import armed, table

CARDS = {
    "Imp": {"kind": "monster", "health": 3, "treasures": 1},
    "Wyrm": {"kind": "monster", "health": 3, "boss": True, "element": "ice"},
    "Hex": {"kind": "curse"},
    "Shiv": {"kind": "weapon", "roll": "d4", "hands": 1},
    "Broadsword": {"kind": "weapon", "roll": "d8", "hands": 2},
    "Enchantment of Happiness": {"kind": "enchantment", "plus": 1},
}
HELD = ["d6", "Jar", "Critical", "Chainmail", "Ward", "Shiv"]


def start(rank, order):
    ward = {"name": "Ward", "protects": "curse"}
    ann = armed(rank=rank, armor="Chainmail", spells=[ward], backpack=[{"card": "Jar", "holds": "Critical"}])
    return table({"Ann": ann, "Bo": armed(rank=rank, armor=[], backpack=[])}, cards=CARDS, order=order)


def conceivable(at):
    """Every move of a player with the cards above, whether or not it makes sense now."""
    yield from (moves.Draw(), moves.TakeSpoils(), moves.EndTurn())
    yield from map(moves.StartTurn, ["Ann", "Bo"])
    yield from map(moves.Challenge, ["Ann", "Bo", "stand-in"])
    yield from (move(name) for move in (moves.Equip, moves.Store, moves.Sell) for name in HELD)
    for name in ("Imp", "Wyrm", "Hex"):
        held = piece_of(at.cards[name], DRAWN, ("cards", name), name)
        yield from (moves.Draw(Drawn(held, epic, held.at)) for epic in (False, True))


def accepted(at, move):
    try:
        GAME.apply(at, move)
    except (FoulPlay, BoardError):
        return False
    return True


@pytest.mark.parametrize("seed", range(12))
def test_the_moves_listed_are_the_moves_accepted(seed):
    chance = random.Random(seed)
    at = start(seed % 3 + 1, ["Ann", "Bo"] if seed % 2 else [])
    for _ in range(50):
        if not (decision := GAME.decision(at.position)):
            break
        listed = [move for player in decision.players for move in GAME.moves(at, player)]
        before = deepcopy(at.position)
        assert all(accepted(at, move) for move in listed)
        assert {move for move in conceivable(at) if accepted(at, move)} <= set(listed)
        assert at.position == before
        assert at.position.key() == before.key()
        harmless = (moves.Buy, moves.Sell, moves.Store)  # These could leave two players unarmed for ever.
        options = [move for move in listed if not isinstance(move, harmless)] or list(GAME.rolls(at))
        at = GAME.apply(at, chance.choice(options))


def test_a_fight_is_a_decision_of_the_dice():
    at = GAME.apply(start(1, []), moves.StartTurn("Bo"))
    imp = piece_of(at.cards["Imp"], DRAWN, ("cards", "Imp"), "Imp")
    at = GAME.apply(at, moves.Draw(Drawn(imp, False, imp.at)))
    assert GAME.decision(at.position) == ("fight", ())
    kills = {GAME.outcome(GAME.apply(at, roll))["killed"]: ways for roll, ways in GAME.rolls(at).items()}
    assert kills == {True: 2, False: 1}  # 3 to 6, against 1 and 2
