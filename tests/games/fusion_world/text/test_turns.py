"""Lines at the prompt."""

import pytest

import referee
from tests.cli.test_play_terminal import Terminal
from tests.helpers import run

BOARD = """
game = "fusion-world"
[players.Ann]
leader = "FS01-01"
life = 4
energy = { red = 6 }
markers = 1
hand = ["FS01-15", "FS01-16", "FS01-02", "FS01-05", "FS01-04", "3x ?"]
battle = ["FS01-08", "FS01-09", "FS01-10"]
[players.Bo]
leader = "FS04-01"
life = 5
energy = { yellow = 4 }
hand = ["FS04-09", "3x ?"]
battle = ["FS04-05", { card = "FS04-13", rested = true }, "FS04-08"]
"""
GAME = """\
seat Ann: FS01-01, goes first
seat Bo: frieza FS04
ann charges, plays FS01-03
bo charge FS04-02, play zarbon cost 2 with a marker
bo attacks leader with frieza
ann combo 10k
bo ends turn
ann charges then plays FS01-07 then android 18 attacks leader, zarbon blocks, bo combos FS04-14
ann attacks bo with leader
card Wall: yellow, cost 2, 30k, 5k combo, blocker
bo charges, plays wall
adjust Ann: life -3, because a skill
bo ends
ann leader attacks leader
"""


def played(lines):
    position = referee.position(referee.loads(BOARD))
    for line in lines.split("|"):
        position = position.play(line.strip())
    assert position.legal, position.summary
    return position


@pytest.mark.parametrize(
    ("lines", "attacker", "target"),
    [
        ("ann attacks leader with gohan", 25000, 15000),
        ("ann atk leader w/ 35k", 35000, 15000),
        ("ann hits bo with FS01-08, bo combos cheelai", 35000, 15000 + 20000),
        ("ann gohan attacks rested frieza, choosing target", 25000, 25000 - 10000),
        ("Ann: goku cost 5 -> leader, kamehameha", 35000 + 15000, 15000),
        ("ann attacks bo's leader with tien and combos krillin and shin", 15000 + 10000 + 10000, 15000),
        ("ann attacks leader with tien; bo blocks with zarbon; ann +10k combo", 15000 + 10000, 20000),
        ("ann attacks leader with tien | zarbon blocks | ann combo 10k | bo combo 5k", 25000, 20000 + 5000),
        ("ann swings face with tien | bo no block, combos tagoma from battle", 15000, 15000 + 10000),
        ("ann awakens, attacks leader with FS01-08, uses leader", 35000 + 5000, 15000),
        ("ann attacks leader with gohan, bo combos 10k, then tien attacks leader", 15000, 15000),
        ("ann attacks leader with gohan | bo frieza leader attacks gohan", 15000, 25000),
    ],
)
def test_battles(lines, attacker, target):
    assert played(lines).outcome["power"] == {"attacker": attacker, "target": target}


@pytest.mark.parametrize(
    ("lines", "key", "player", "value"),
    [
        ("ann plays krillin and whis", "energy", "Ann", 6 - 2 - 1),
        ("ann plays krillin with a marker", "energy", "Ann", 6 - (2 - 1)),
        ("ann play krillin and take a life", "life", "Ann", 4 - 1),
        ("ann plays krillin | ann takes a life", "life", "Ann", 4 - 1),
        ("ann god kamehameha zarbon", "battle", "Bo", ["FS04-08", "FS04-13"]),
        ("ann puts whis in energy", "total_energy", "Ann", 6 + 1),
        ("ann charge whis", "total_energy", "Ann", 6 + 1),
        ("ann ends turn | bo draws, charges a card", "hand", "Bo", 4 + 1 - 1),
        ("ann attacks leader with tien | ann ends turn | bo awakens", "awakened", "Bo", True),
        ("ann attacks leader with tien | bo scoops", "lost_by", "Bo", "concession"),
        ("ann ends turn | ann concedes", "lost_by", "Ann", "concession"),
        ("bo gives up", "lost_by", "Bo", "concession"),
        ("ann attacks leader with tien, bo concedes", "life", "Bo", 5 - 1),
        ("ann attacks frieza 25k with gohan | bo lets it die", "battle", "Bo", ["FS04-05", "FS04-08"]),
        ("ann ends | bo doesn't charge, ends", "total_energy", "Bo", 4),
        ("adjust bo: 2 damage", "life", "Bo", 5 - 2),
        ("adjust ann: draw 2, discard 1", "hand", "Ann", 8 + 2 - 1),
        ("adjust bo: ko zarbon and tagoma because a skill", "battle", "Bo", ["FS04-13"]),
    ],
)
def test_other_actions(lines, key, player, value):
    assert played(lines).outcome[key][player] == value


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("ann goku attacks leader", r"FS01-01 Son Goku \(red leader, 15000 power\) or FS01-08"),
        ("ann attacks", "leader attacks, FS01-08 attacks"),
        ("ann attacks leader with tien | combo 10k", "Ann combo 10k or Bo combo 10k"),
        ("ann attacks leader with tien | bo combos tagoma", "from hand or tagoma from battle"),
        ("ann combo krillin", "no battle"),
        ("ann plays whis | ann charges", "before anything else"),
        ("ann plays FB09-012", "card FB09-012: "),
        ("ann plays whis | ann draws a card", "adjust Ann: draw 1"),
        ("ann attacks leader with 2 tien", "one card attacks"),
        ("ann plays whis | concede", "say who concedes"),
        ("bo concedes | ann plays whis", "Bo has conceded"),
        ("bo concedes, ann plays whis", "nothing can follow"),
        ("ann attacks leader with tien | bo awakens", "it is Ann's turn"),
        ("adjust ann: life 3", "with its sign"),
    ],
)
def test_refusals(lines, message):
    with pytest.raises(referee.InputError, match=message):
        played(lines)


def assert_the_games_end(path):
    outcome = referee.resolve(referee.load(path)).outcome
    # Ann's combo holds off Frieza. Zarbon blocks Android 18, and both attacks by Ann's Leader hit.
    assert outcome["life"] == {"Ann": 8 - 3, "Bo": 8 - 1 - 1}
    assert outcome["battle"]["Bo"] == ["FS04-05", "Wall"]


def test_a_game_from_its_first_turn(tmp_path):
    result = run("play", str(tmp_path / "g.toml"), "-g", "fusion-world", stdin=GAME)
    assert result.exit_code == 0, result.stdout + result.stderr
    assert_the_games_end(tmp_path / "g.toml")


def test_a_shared_name_is_asked_about_in_a_terminal(tmp_path):
    terminal = Terminal(tmp_path / "g.toml", 40, "-g", "fusion-world")
    answers = []
    for line in GAME.splitlines():
        if "zarbon cost 2" in line:
            assert "3. FS04-05 Zarbon" in terminal.type(line.replace(" cost 2", ""))
            line = "3"
        answers.append(terminal.type(line))
    assert terminal.leave() == 0
    assert max(len(line) for answer in answers for line in answer.splitlines()) <= 40
    assert_the_games_end(tmp_path / "g.toml")
