"""Random games kept at the prompt, from the lines that `moves` offers."""

from random import Random

import pytest

import referee
from referee.core.boards.saving import board_toml
from tests.games.fusion_world.games import random_player, text_of
from tests.helpers import run


def game(seed, length=14):
    """The board's text, and each position with the line typed at it."""
    dice = Random(seed)
    text = text_of({"Ann": random_player(dice), "Bo": random_player(dice)}, [])
    position, played = referee.position(referee.loads(text)), []
    while len(played) < length and not position.outcome.get("winners"):
        turn_player = position.table.position.turn_player
        lines = [
            move.text for name in (turn_player, dice.choice(["Ann", "Bo"])) for move in position.moves(name)
        ]
        if not lines:
            break
        played.append((position, dice.choice(lines)))
        position = position.play(played[-1][1])
    return text, played


@pytest.mark.parametrize("seed", range(4))
def test_every_line_that_is_offered_is_accepted(seed):
    for position, _ in game(seed)[1][::4]:
        for move in position.moves("Ann") + position.moves("Bo"):
            after = position.play(move.text)
            assert after.legal, f"{move.text}: {after.summary}"


@pytest.mark.parametrize("seed", range(3))
def test_the_file_resolves_to_the_prompts_score(tmp_path, seed):
    text, played = game(seed, length=25)
    path = tmp_path / "game.toml"
    path.write_text(text, encoding="utf-8")
    result = run("play", str(path), stdin="".join(f"{line}\n" for _, line in played))
    assert result.exit_code == 0, result.stderr

    outcome = referee.resolve(referee.load(path)).outcome
    assert outcome == played[-1][0].play(played[-1][1]).outcome
    for name, life in outcome["life"].items():
        assert result.stdout.rpartition("Turn ")[2].count(f"{name} {life} life") == 1


def test_the_defender_is_offered_blocks_combos_and_extras_after_an_attack():
    players = {
        "Ann": {"leader": "FS01-01"},
        "Bo": {
            "leader": "FS04-01",
            "hand": ["FS04-09", "FS04-16"],
            "energy": {"yellow": 3},
            "battle": ["FS04-05"],
        },
    }
    position = referee.position(referee.loads(board_toml({"game": "fusion-world", "players": players})))
    lines = [move.text for move in position.play("ann attacks").moves("Bo")]
    assert {"Bo blocks with FS04-05", "Bo combos FS04-05 from battle", "Bo combos FS04-09 from hand"} < {
        *lines
    }
    assert any(line.startswith("Bo uses FS04-16") and line.endswith("in battle") for line in lines)
