import referee
from referee.games.dead_world import GAME
from tests.games.dead_world.boards import PARRY, SLASH, board, mat, swing

CARDS = {
    "Ranger": {"health": 5, "speed": 4, "moves": [SLASH, PARRY]},
    "Guard": {"health": 5, "armor": 1, "move_cost": 0},
    "Spare": {"health": 5},
}


def test_only_the_cards_and_powers_that_take_part_are_exercised():
    loaded = referee.loads(board(swing(), ann=mat("Ranger", deck=["Spare"]), bo=mat("Guard"), cards=CARDS))
    exercised = loaded.play().ledger.exercised
    cards = [loaded.cards[name] for name in CARDS]
    assert [id(card) in exercised for card in cards] == [True, True, False]
    assert [text for card in cards for power, text in GAME.powers(card) if id(power) not in exercised] == [
        "Parry (1 energy): shield: block.",
        "Moving costs 0 energy.",
    ]
