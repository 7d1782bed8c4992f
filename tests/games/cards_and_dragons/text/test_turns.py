"""Games kept at the prompt."""

import random

import pytest
import tomli

import referee
from tests.games.cards_and_dragons.boards import armed, text
from tests.helpers import run

SEATS = """\
seat Ann: enchanter, shiv d4+1 with happiness +1, goes first
seat Bo: dual wielder, two d4 shivs, ice armor, backpack jar, 2 treasures
seat Cy: two handed, broadsword
card Broadsword: d10
card Troll: monster 5, 2 treasures, 1 weapon
card Hex: curse
"""
GAME = """\
ann fights goblin 5, rolls 4
ann duels bo, 4 vs 1 1, 3 vs 2 2
bo troll 4 3
bo loots d8+1, +3 spell and critical, equips the spell, equips crit on shiv
cy draws a trap
adjust cy: misses a turn, because pit
ann vs ice boss 4, ann 3, bo 1 2, cy 2
bo sells second shiv, equips d8+1
bo kills a 4 then duels cy and wins
ann rolls 4 against a medium monster 7
adjust ann: +1 because potion
ann duels bo: ann 4 bo 1 1, ann 1 bo 4 4, ann 4 bo 1 2
bo fights medium 2 rolls 1 1
undo
bo loses to monster 9
cy fights easy 3 rolled 9, challenges the stand-in 9-1, 10-2
ann kills hard 4
ann fights epic 5 rolls 3
bo kills 3, duels cy, cy wins
cy kills 3 and beats bo in a duel
ann fights 3 rolls 1, then epic 4 rolls 2, then duels cy 4-5, 4-2
"""


def keep(path, lines):
    return run("play", path, "-g", "cards-and-dragons", stdin=lines)


def test_a_whole_game(tmp_path):
    path = tmp_path / "game.toml"
    result = keep(path, SEATS + GAME)
    assert result.exit_code == 0, result.stderr
    ruled = referee.resolve(referee.load(path))
    assert (ruled.outcome["winners"], ruled.outcome["rank"]) == (["Ann"], {"Ann": 4, "Bo": 2, "Cy": 3})
    assert ruled.turns[3].outcome["damage"] == (3 + 1 + 1) + (1 + 2 + 3) + 2
    assert "Ann wins" in result.stdout


@pytest.mark.parametrize(
    ("lines", "status", "message"),
    [
        ("bo fights 3 rolls 1 1", 1, "It is Ann's turn"),
        ("ann passes", 1, "must challenge a monster"),
        ("ann kills monster 20", 1, "No roll kills"),
        ("ann kills 3\nann buys jar\nann duels bo and wins", 2, "ends the fighting"),
        ("ann fights 3 rolls 2 twice", 2, 'unknown word "twice"'),
        ("ann rolls 2", 2, "what the roll is against"),
        ("ann fights ogre rolls 2", 2, "card Ogre:"),
        (
            "ann fights 3 rolls 2, duels bo and wins\nadjust ann: damage +1",
            2,
            "fight damage +1 or duel damage +1",
        ),
    ],
)
def test_a_line_that_cannot_stand(tmp_path, lines, status, message):
    result = keep(tmp_path / "game.toml", SEATS + lines)
    assert result.exit_code == status
    assert message in " ".join(result.output.split())


def test_a_warded_curse_is_followed_by_the_monster_in_the_same_turn():
    players = {"Ann": armed(spells=[{"protects": "curse"}]), "Bo": armed()}
    position = (
        referee.position(referee.loads(text(players))).play("ann draws a curse").play("ann fights 3 rolls 3")
    )
    assert (position.turn, position.outcome["killed"]) == (1, True)


@pytest.mark.parametrize("seed", range(6))
def test_every_listed_line_is_accepted_and_the_file_gives_the_same_score(tmp_path, seed):
    chance, path = random.Random(seed), tmp_path / "game.toml"
    keep(path, SEATS + "card Wyrm: epic monster 4\ncard Shiv: d4\ncard Enchantment of Happiness: +1\n")
    position, lines = referee.position(referee.load(path)), []
    for _ in range(25):
        listed = [move.text for name in ("Ann", "Bo", "Cy") for move in position.moves(name)]
        assert all(position.play(line).legal for line in chance.sample(listed, min(5, len(listed))))
        fights = [line for line in listed if line.endswith("wins")]
        lines.append(chance.choice(fights if fights and chance.random() < 0.6 else listed))
        position = position.play(lines[-1])
    result = keep(path, "\n".join(lines))
    assert result.exit_code == 0, result.output
    assert referee.resolve(referee.load(path)).outcome == position.outcome
    assert result.stdout.split("Turn")[-1].split()[-9:] == [
        word for name, rank in position.outcome["rank"].items() for word in (name, "rank", str(rank))
    ]


@pytest.mark.parametrize("between", ["\nbo", ","])
@pytest.mark.parametrize(("verb", "move"), [("equips", "equip"), ("sells", "sell")])
def test_a_cards_bonus_is_not_a_number_of_copies(tmp_path, between, verb, move):
    path = tmp_path / "game.toml"
    result = keep(path, f"seat ann\nseat bo\nbo loots 2x +2 spell{between} {verb} the +2 spell")
    assert result.exit_code == 0, result.output
    assert tomli.loads(path.read_text())["turn"][0]["organize_after"] == [{move: "spell"}]


@pytest.mark.parametrize(
    ("loot", "message"), [("+3 spell", "bo has no +2 spell"), ("+3 spell, +2 spell", "several cards called")]
)
def test_a_card_with_another_bonus_is_not_taken(tmp_path, loot, message):
    result = keep(tmp_path / "game.toml", f"seat ann\nseat bo\nbo loots {loot}\nbo sells +2 spell")
    assert result.exit_code == 2
    assert message in result.output


def test_a_players_name_is_no_part_of_the_monster():
    position = referee.position(referee.loads(text({"Ann": armed(), "Bo": armed()})))
    outcome = position.play("ann fights 5, bo rolls 3, ann rolls 4").outcome
    assert (outcome["damage"], outcome["health"]) == (4, 5)
    outcome = position.play("ann fights a boss with 3 health; ann rolls 2; bo rolls 3").outcome
    assert (outcome["damage"], outcome["health"]) == (2 + 3, 3 * 2)
    assert position.play("bo gets cursed").outcome["penalized"] == ["Bo"]
