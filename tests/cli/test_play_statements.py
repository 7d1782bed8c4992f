"""Lines at the prompt that state the score, say several things, or put the last line right."""

import pytest

import referee
from tests.helpers import run

SEATS = {
    "karacterz": "seat Ann: physical 10, deck 8\nseat Bo: magic 7, deck 8",
    "fusion-world": "seat Ann: FS01-01\nseat Bo: FS04-01",
    "cards-and-dragons": "seat Ann: d8+1\nseat Bo: d6",
    "dead-world": "seat Ann: Ranger health 6 speed 4 slash 3\nseat Bo: Guard health 9 speed 3 bite 2",
    "castles": "seat Ann: champion 8/2/9, castle 2/15\nseat Bo: castle 1/12",
}
STRIKE = "ann practiced strike"
"""It deals 10 + 2."""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(write):
    pass


def play(game, *lines):
    return run("play", "g.toml", "--game", game, stdin="\n".join([SEATS[game], *lines]))


def outcome(game, *lines):
    result = play(game, *lines)
    assert result.exit_code == 0, result.output
    return referee.resolve(referee.load("g.toml")).outcome


@pytest.mark.parametrize(
    ("lines", "ann", "bo"),
    [
        ([f"{STRIKE}, so bo takes 12"], 0, 12),
        ([f"{STRIKE}; bo takes 3 from poison"], 0, 12 + 3),
        ([STRIKE, "bo takes 2 more"], 0, 12 + 2),
        (["bo takes 4 and ann takes 2"], 2, 4),
        (["both take 2", "everyone heals 1"], 1, 1),
        ([STRIKE, "bo is at 12"], 0, 12),
        ([STRIKE, "set bo to 20"], 0, 20),
        ([f"{STRIKE}; bo fireball", "no wait, bo played full physical block"], 0, 0),
        ([STRIKE, "sorry, bo rock barrage"], 7 + 2, 12),
        ([f"{STRIKE}; bo fireball", "rock barrage, not fireball"], 7 + 2, 12),
        ([f"{STRIKE}; bo fireball", "oops, bo rock barrage", "undo"], 7, 12),
        (["card Cut: physical attack +3", "make that +4", "ann cut"], 0, 10 + 4),
        (["how much would practiced strike do to bo?", "bye", STRIKE], 0, 0),
        ([STRIKE, "why 12?"], 0, 12),
        ([f"{STRIKE}, bo blocks with full physical", "ann loses 3 health", "ann gains 1 hp"], 3 - 1, 0),
        (["bo discards a card for a full magic attack; ann passes"], 7, 0),
        ([STRIKE, "card Salve: boost, heal 5", "bo salve", "bo heals 5"], 0, 12 - 5),
        (["bo enhancement spell", "bo gets +4 atk", "bo fireball"], 7 + 4, 0),
        ([STRIKE, "oh and bo had padded armor"], 0, 12 - 2),
        ([STRIKE, "adjust bo: damage 3"], 0, 12 + 3),
        ([f"{STRIKE} for 12; bo fireball for 7", "same again", "ann passes; bo same"], 3 * 7, 2 * 12),
        (["ann hits bo for 7", "bo deals 4; ann does 1 damage to bo", "bo +5"], 4, 7 + 1 + 5),
        (["bo tornado (magic attack +3)", "bo tornado", "bo tornado (magic attack +3)"], 3 * (7 + 3), 0),
        (["ann cut +3 physical", "bo plays healing potion and heals 5"], 0, 10 + 3 - 5),
        (["both have padded", f"{STRIKE}; bo fireball"], 7 - 2, 12 - 2),
    ],
)
def test_karacterz(lines, ann, bo):
    assert outcome("karacterz", *lines)["damage"] == {"Ann": ann, "Bo": bo}


@pytest.mark.parametrize(
    ("game", "lines", "key", "expected"),
    [
        ("fusion-world", ["ann swings 20k at bo, bo combos 5k"], "life", {"Ann": 8, "Bo": 7}),
        ("fusion-world", ["ann 35000 double strike at bo's leader"], "life", {"Ann": 8, "Bo": 6}),
        ("fusion-world", ["ann attacks", "bo has 5 life left"], "life", {"Ann": 8, "Bo": 5}),
        ("fusion-world", ["ann swings 20k, bo blocks with a 25k blocker"], "life", {"Ann": 8, "Bo": 8}),
        ("fusion-world", ["ann attacks for 25k double strike", "ann -1"], "life", {"Ann": 7, "Bo": 6}),
        ("fusion-world", ["seat Bo: frieza, yellow"], "battle", {"Ann": [], "Bo": []}),
        ("cards-and-dragons", ["ann fights 9, rolls 3", "ann rerolls and gets 6"], "damage", 6 + 1),
        (
            "cards-and-dragons",
            ["bo finds a d10 and equips it", "ann kills 1", "bo fights 9, rolls 9"],
            "damage",
            9,
        ),
        (
            "dead-world",
            ["ann slash guard roll 3", "hit", "ranger -2", "ranger heals 1"],
            "health",
            {"Ann": {"Ranger": 6 - 2 + 1}, "Bo": {"Guard": 9 - 3}},
        ),
        ("castles", ["bo's castle -4", "bo heals his castle 3"], "castle", {"Ann": 15, "Bo": 12 - 4 + 3}),
        ("castles", ["bo casts bolt on the champion for 3 damage"], "champion", {"Ann": 9 - 3, "Bo": 0}),
        ("cards-and-dragons", ["ann fights monster 9 rolled 3", "sorry that was an 8"], "damage", 8 + 1),
        ("cards-and-dragons", ["ann fights monster 9 rolled 3", "5, not 3", "oops I rolled 6"], "damage", 7),
        (
            "dead-world",
            ["ann slsh guard roll 3", "ranger is down to 2"],
            "health",
            {"Ann": {"Ranger": 2}, "Bo": {"Guard": 9 - 3}},
        ),
        (
            "castles",
            ["bo plays champion 6/1/9", "no wait its 7/1/9", "fight"],
            "champion",
            {"Ann": 4, "Bo": 2},
        ),
        ("castles", ["ann passes; bo passes", "fight again"], "castle", {"Ann": 15, "Bo": 0}),
        ("castles", ["ann hits the castle for 7"], "castle", {"Ann": 15, "Bo": 12 - 7}),
        (
            "cards-and-dragons",
            ["ann kills 1, duels bo and wins", "ann ranks up"],
            "rank",
            {"Ann": 2, "Bo": 1},
        ),
        (
            "fusion-world",
            ["ann plays FS01-07", "ann attacks with leader", "it hits"],
            "life",
            {"Ann": 8, "Bo": 7},
        ),
        ("castles", ["ann attacks", "bo attacks back"], "castle", {"Ann": 15, "Bo": 12 - 7}),
        ("fusion-world", ["ann attacks bo, 25k vs 15k"], "life", {"Ann": 8, "Bo": 7}),
        ("cards-and-dragons", ["ann fights 6, rolled 5+1"], "damage", 5 + 1),
        ("castles", ["fight", "bo's castle is at 3"], "castle", {"Ann": 15, "Bo": 3}),
    ],
)
def test_the_other_games(game, lines, key, expected):
    assert outcome(game, *lines)[key] == expected


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("karacterz", [STRIKE, "bo takes 11"]),
        ("karacterz", [f"{STRIKE} and bo takes 11"]),
        ("karacterz", [f"{STRIKE} for 11"]),
        ("karacterz", ["bo -2"]),
        ("fusion-world", ["ann attacks", "15k vs 15k"]),
        ("cards-and-dragons", ["ann fights 6, rolled 5+2"]),
        ("karacterz", [STRIKE, "ann didn't play that"]),
        ("karacterz", ["ann fireball; ann takes 3; bo dodge"]),
        ("fusion-world", ["ann attacks with her 20k leader"]),
        ("fusion-world", ["ann attacks bo, bo combos 10k", "bo takes 1"]),
        ("castles", ["bo champion 6/1/9; ann support 1/1/1", "no wait its 7/1/9"]),
    ],
)
def test_a_figure_that_could_mean_two_things_is_refused(game, lines):
    assert play(game, *lines).exit_code == 2


@pytest.mark.parametrize("line", ["end of round", "end round", "end of round 1"])
def test_the_end_of_a_round_ends_no_game(line):
    lines = f"seat Ann: magic 1\nseat Bo\nann fireball\n{line}\n"
    assert "Round 2" in run("play", "g.toml", stdin=lines).stdout
    assert "winners" not in referee.resolve(referee.load("g.toml")).outcome


def test_a_card_that_a_board_writes_out_is_named_at_the_prompt():
    board = referee.loads("""
        game = "fusion-world"
        players.Ann = { leader = "FS01-01", life = 8, battle = [{ name = "Newcomer", power = 20000 }] }
        players.Bo = { leader = "FS04-01", life = 8, battle = [] }
    """)
    position = referee.position(board).play("ann attacks leader with newcomer")
    assert position.outcome["life"] == {"Ann": 8, "Bo": 7}
    assert position.play("bo attacks newcomer with leader").outcome["hit"] is False
    assert position.play("bo attacks the 20k with leader").outcome["hit"] is False
    assert len(referee.position(board).play("ann swings 20k").outcome["battle"]["Ann"]) == 1


def test_figures_that_make_no_card_are_refused():
    assert play("castles", "ann plays sword +2 attack cost bo's castle takes 1").exit_code == 2


def test_a_line_that_gets_no_further_is_refused():
    assert play("cards-and-dragons", "ann kills 1", "ann challenges bo and loses each").exit_code == 2


def test_an_attack_is_no_move_of_a_battle():
    assert play("fusion-world", "ann attacks", "bo attacks leader in battle").exit_code == 2
