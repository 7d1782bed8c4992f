"""Random legal games over random decks of the shipped cards."""

from functools import cache
from random import Random

import referee
from referee.core.boards.playing import set_up
from referee.core.boards.saving import board_toml
from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.games.fusion_world import GAME
from referee.games.fusion_world.engine.moves import PASS

CARDS = Library([GAME.shipped_cards])


@cache
def _pools():
    """The Leaders whose two sides are known, and the other cards by color. None has an unread skill."""
    cards = {
        entry.key: entry.card for entry in CARDS.entries() if not any(s.unread for s in entry.card.skills)
    }
    leaders = [key for key, card in cards.items() if card.kind == "leader" and card.awakened and card.color]
    by_color = {}
    for key, card in cards.items():
        if card.kind in ("battle", "extra"):
            by_color.setdefault(card.color, []).append(key)
    return leaders, by_color


def random_player(dice):
    leaders, by_color = _pools()
    leader = dice.choice(leaders)
    color = CARDS[leader].color
    deck = dice.sample(by_color[color], 14)
    fighters = [key for key in by_color[color] if CARDS[key].kind == "battle"]
    return {
        "leader": {"card": leader, "awakened": dice.random() < 0.4},
        "life": dice.randint(2, 8),
        "energy": {color: dice.randint(4, 9)},
        "markers": dice.randint(0, 1),
        "hand": dice.choices(deck, k=dice.randint(3, 8)),
        "battle": [{"card": key, "rested": dice.random() < 0.4} for key in dice.choices(fighters, k=3)],
        "deck": dice.choices(deck, k=25),
        "drop": dice.choices(deck, k=dice.choice([0, 4, 20])),
    }


def text_of(players, turns):
    return board_toml({"game": "fusion-world", "players": players, "turn": turns})


def first_table(players):
    loaded = referee.loads(text_of(players, [{"player": "Ann"}]))
    return set_up(GAME, loaded.spec, loaded.cards, Readings({}))


def random_game(seed, turns=3):
    """The players, and each table of the game with the move made at it. The last move is None."""
    dice = Random(seed)
    players = {"Ann": random_player(dice), "Bo": random_player(dice)}
    table, line = first_table(players), []
    while (due := GAME.decision(table.position)) and not (
        due.kind == "start" and table.position.clock == turns
    ):
        moves = GAME.moves(table, due.players[0])
        assert moves, f"no legal move at {due}"
        eager = [move for move in moves if move is not PASS] if len(line) < 400 else []
        move = dice.choice(
            eager if eager and dice.random() < (0.4 if due.kind.endswith("fense") else 0.8) else moves
        )
        try:
            after = GAME.apply(table, move)
        except Missing:
            # A card that came from life is unknown, and a skill can depend on which it is.
            break
        line.append((table, move))
        table = after
    return players, [*line, (table, None)]
