"""Small positions of shipped cards, and searches that try every move of the engine's with no shortcut."""

from random import Random

import referee
from referee.core.boards.playing import set_up
from referee.core.boards.saving import board_toml
from referee.core.engine.search import Budget, CutShort
from referee.core.rules import Readings
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine.moves import PASS, Combo, StartTurn
from referee.games.fusion_world.engine.pieces import unknown_combo
from referee.games.fusion_world.tools.best.bounds.won_or_lost import Outlook
from tests.games.fusion_world.games import CARDS, _pools


class Moves(Budget):
    """A limit in moves, so that a test compares the same positions on any machine."""

    def __init__(self, most):
        super().__init__(60)
        self.most = most

    def spend(self):
        self.searched += 1
        if self.searched > self.most:
            raise CutShort


def small_players(seed, hand=2, battle=1):
    dice = Random(seed)
    leaders, by_color = _pools()
    players = {}
    for name in ("Ann", "Bo"):
        leader = dice.choice(leaders)
        color = CARDS[leader].color
        own = [key for key in by_color[color] if key[:4] == leader[:4]]
        cards = own if len(own) > 8 and dice.random() < 0.5 else by_color[color]
        fighters = [key for key in cards if CARDS[key].kind == "battle"]
        in_play = dice.choices(fighters, k=dice.randint(name == "Ann", battle + (name == "Ann")))
        players[name] = {
            "leader": {"card": leader, "awakened": dice.random() < 0.6},
            "life": dice.randint(1, 2) if name == "Bo" else dice.randint(2, 6),
            "energy": {color: dice.randint(0, 5 if name == "Ann" else 2)},
            "hand": dice.choices(cards, k=dice.randint(hand - 1, hand)),
            "battle": [{"card": key, "rested": dice.random() < 0.2} for key in in_play],
            "deck": dice.choices(cards, k=12) if dice.random() < 0.3 else 20,
            "drop": dice.choices(cards, k=dice.choice([0, 0, 2])),
        }
    return players


def loaded(players, *actions, cards=None):
    turn = {"player": "Ann", "action": list(actions)}
    return referee.loads(
        board_toml({"game": GAME.id, "cards": cards or {}, "players": players, "turn": [turn]})
    )


def main_phase(board):
    table = set_up(GAME, board.spec, board.cards, Readings({}))
    return GAME.apply(table, StartTurn(None, charge_phase=False))


def every_move(table, with_unknown):
    """`with_unknown` lets Bo use an unknown card as a combo of 10000."""
    position, due = table.position, GAME.decision(table.position)
    moves = GAME.moves(table, due.players[0])
    if with_unknown and due.kind == "defense" and None in position.players["Bo"].hand.cards:
        moves.append(Combo(unknown_combo("Bo", 10000, position.index.size)))
    return moves


def is_lethal(board, most_moves):
    """Raises `CutShort`, or `Missing` where a skill asks about an unknown card."""
    return wins_from(main_phase(board), most_moves)


def wins_from(start, most_moves, solved=None):
    """Each setting up of a board has its own pieces, so bounds on the `solved` must begin at `start` too."""

    def options(table):
        return None if table.position.clock else every_move(table, with_unknown=True)

    def has_won(table):
        return table.position.winners == ["Ann"]

    return forced(start, "Ann", has_won, options, Moves(most_moves), solved)


def claims_of(bounds, position):
    """Whether any of the bounds calls a position won, and whether any calls it lost."""
    won = bounds.outlook(position, Outlook()).is_won or bounds.result(position, Outlook()) is True
    return won, bounds.is_lost(position) or bounds.is_lost(position, closely=True)


def can_turn_battle(table, player, most_moves):
    """Whether the player wins or holds the battle that is declared. Bo does not block."""

    def options(table):
        position, due = table.position, GAME.decision(table.position)
        if not position.battle:
            return None
        mover, moves = due.players[0], every_move(table, with_unknown=player == "Ann")
        is_free = {"offense": mover == player, "defense": mover == "Bo"}
        return (
            moves
            if is_free.get(position.phase) and due.kind != "block"
            else [PASS if PASS in moves else moves[0]]
        )

    def has_won(table):
        position = table.position
        return position.winners == [player] if position.winners else position.result.hit == (player == "Ann")

    return forced(table, player, has_won, options, Moves(most_moves))


def forced(table, player, has_won, options, budget, solved=None):
    """Whether `player` wins whatever the other chooses. `options` gives None where a line ends.

    Each position that is solved on the way is added to `solved`, with its answer.
    """
    known = {}

    def answer(table):
        decision = GAME.decision(table.position)
        if decision is None or (moves := options(table)) is None:
            return has_won(table)
        key = table.position.key()
        if key not in known:
            known[key] = False  # A line that comes round to this position again has gained nothing.
            known[key] = (any if player in decision.players else all)(tried(table, move) for move in moves)
            if solved is not None:
                solved.append((table.position, known[key]))
        return known[key]

    def tried(table, move):
        budget.spend()
        return answer(GAME.apply(table, move))

    try:
        return answer(table)
    except RecursionError:  # A skill that can be repeated without end.
        raise CutShort from None
