import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.games.castles.text.words import WORDS
from tests.games.castles.boards import LIBRARY, board
from tests.helpers import run


def calc(*words):
    return run("calc", "-g", "castles", "--cards", LIBRARY, "-f", "json", *words)


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        (["attack 7 against defence 3"], 7 - 3),
        (["A 6 vs D 2, H 8"], 6 - 2),
        (["he has defence 2 and 9 health, can I kill him? attack 7"], 7 - 2),
        (["if I attack with 9 into 4 defense, how much gets through?"], 9 - 4),
        (["12/2/6 vs 5/2/4, castle 3/20"], 4 + (12 - 2 - 4 - 3)),
        (["my troll 3/2/9 is attacked by a knight 5/1/4"], 5 - 2),
        (["Can my 3/2/9 survive a hit from a 5/1/4?"], 5 - 2),
        (["he has no champion, I swing for 7 at his castle, 2 defence 9 health left"], 7 - 2),
        (["Right, Mum's dragon is 5/1/4 and Dad's giant is 3/2/9. Who wins?"], 5 - 2),
        (["would a unit with 5 attack slay one with 2 defence and 9 health?"], 5 - 2),
        (["-a", "att 5+1", "-t", "no defence, 9 health"], 5 + 1),
        (["-a", "5 1 4 with a +2/+0/+0 sword", "-t", "Flying Dutchman [3/2/9]"], 5 + 2 - 2),
        (["-a", "9", "-t", "def 2, 3/6 hp, castle 1/20"], 3 + (9 - 2 - 3 - 1)),
        (["-a", "9", "-t", "def 2, down to 3 health, castle 1/20"], 3 + (9 - 2 - 3 - 1)),
        (["-a", "9", "-t", "def 2, hp 6, already taken 3 damage, castle 1/20"], 3 + (9 - 2 - 3 - 1)),
        (["A12 D2 H6 vs 5-2-4 behind a 3/20 castle"], 4 + (12 - 2 - 4 - 3)),
        (["12 attack vs 2 def 4 hp champion and a castle with 3 defence and 20 health"], 4 + 3),
        (["8/2/5 wearing a +2 attack sword vs 6/3/9 with shield +1 defence"], 8 + 2 - 3 - 1),
        (["9/1/5 vs 4/2/3 with 1 health left, castle 2/15"], 1 + (9 - 2 - 1 - 2)),
        (["9/1/5 vs 4/2/3 supported by a 1/2 archer, castle 2/15, hit the archer"], 3 + 2),
        (["-a", "9 attack", "-t", "castle 20 defence 3"], 9 - 3),
        (["-a", "9 attack", "-t", "castle 20 health 3 defence"], 9 - 3),
        (["-a", "9/1/5", "-t", "supports 1/2, 0/3, castle 2/15", "support 2 then castle"], 3 + (9 - 3 - 2)),
        (["-a", "9/1/5", "-t", "4/2/20", "+3 attack"], 9 + 3 - 2),
        (["-a", "9/1/5", "-t", "4/2/20", "bolt 2 damage on enemy champion"], 2 + (9 - 2)),
        (["-a", "6/1/5", "-t", "3/1/2, castle 2/9", "-r", "retreat"], 6 - 2),
        (["-a", "knight, old keep", "-t", "dragon", "lance, firebolt dragon"], 3 + (5 + 3 - 3)),
        (["dragon with lance vs squire, mason, old keep, hit mason then castle"], 2 + 1 + (13 - 3 - 1 - 2)),
    ],
)
def test_a_question(words, damage):
    assert WORDS.damage(json.loads(calc(*words).stdout)["outcome"]) == damage


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("12/2 vs 5/2/4", "is not clear"),
        ("12/2/6 double strike vs 5/2/4", "no rule that is known"),
        ("5/2/6, banner +3 vs 4/1/3", "say what"),
        ("5/1/4 vampiric vs 3/2/5", "is no rule"),
        ("5/1/4 with vigilance vs 3/2/5", "is no rule"),
        ("a mystic took 2 off his champion's 5 defence, it has 6 health, I have 7 attack", "unknown figure"),
        ("a 4/1/3 is run over by a 10/2/6; the loser's castle is 2/8", "attacker's or defender's"),
        ("knigt vs dragon", "Knight"),
        ("attack 5, attack 6 vs 4/1/3", "given twice, as 5 and 6"),
        ("flying 5/1/4 vs 3/2/4", "no rule that is known"),
        ("5/1/4 first strike vs 3/2/4", "nothing strikes first"),
        ("attack 5 vs defence 2, wibble 3 health", "call it a support"),
        ("5/1/4 vs 3/2/4, castle 3/20 hp", "has no number of its own"),
        ("12/2/6", "who fights whom"),
    ],
)
def test_a_doubtful_question_is_refused(question, message):
    result = calc(question)
    assert result.exit_code == 2 and message in result.output


@pytest.mark.parametrize(
    ("figures", "card"),
    [
        ("5/2/6 cost 4", {"kind": "unit", "attack": 5, "defence": 2, "health": 6, "cost": 4}),
        ("castle 3/25 magic 6", {"kind": "castle", "defence": 3, "health": 25, "magic": 6}),
        ("spell, costs 2, deals 3 damage", {"kind": "mystic", "cost": 2, "powers": [{"damage": 3}]}),
        ("rare, gives the castle +4 defence", {"rarity": "rare", "powers": [{"defence": 4, "to": "castle"}]}),
    ],
)
def test_a_card(figures, card):
    assert WORDS.card("Any", figures) == card


def test_my_castle_is_the_attackers_wherever_it_is_named():
    outcome = json.loads(calc("9/1/4 vs 8/2/4, my castle is 1/10").stdout)["outcome"]
    assert outcome["castle"] == {"Attacker": 10 - (8 - 1 - 4 - 1)}


def keep(tmp_path, *lines):
    path = tmp_path / "game.toml"
    result = run("play", path, "-g", "castles", "--cards", LIBRARY, stdin="\n".join(lines))
    return result, referee.resolve(referee.load(path)).outcome


SEATS = ("seat Ann: castle 2/20, magic 5, deck 30", "seat Bo: castle 2/12, magic 5, deck 30")


def test_a_whole_game_at_the_prompt(tmp_path):
    result, outcome = keep(
        tmp_path,
        *SEATS,
        "bo won the toss",
        "bo plays imp 3/1/2 cost 2 as champion and mason",
        "ann knight to champion",
        "ann knight attacks bo's mason",
        "ann equips lance; bo passes",
        "undo",
        "ann lance, firebolt bo's castle; bo passes",
        "adjust bo: damage 1, because poison",
        "ann and bo pass",
    )
    assert result.exit_code == 0 and "Ann wins" in result.output
    assert (outcome["champion"]["Ann"], outcome["grimoire"]["Ann"]) == (6 - (3 - 2), 30 - 5 - 1 - 2)


def test_the_attacker_cannot_go_on_after_the_defender_has_begun(tmp_path):
    result, _ = keep(tmp_path, *SEATS, "ann goes first", "bo squire to champion", "ann knight to champion")
    assert result.exit_code == 1 and "own-phase" in result.output


def test_only_the_champion_is_equipped(tmp_path):
    field = (*SEATS, "ann goes first", "ann squire to champion, imp 1/1/1 cost 1 to support")
    assert keep(tmp_path, *field, "ann equips squire with axe +2 attack cost 1")[0].exit_code == 0
    assert "only the champion" in keep(tmp_path, "ann equips imp with pike +1 attack cost 0")[0].output


def test_the_coin_is_asked_for_where_it_matters(tmp_path):
    lines = ("ann squire to champion; bo pass", "ann dismiss squire; bo firebolt at squire")
    result, _ = keep(tmp_path, *SEATS, *lines)
    assert result.exit_code == 2 and "who is the attacker" in result.output


def test_best_at_the_prompt_is_about_the_turn_to_come(tmp_path):
    result, _ = keep(tmp_path, *SEATS, "ann knight to champion; bo herald to support", "best ann")
    assert "hit Herald" in result.output
    typed = [line.strip() for line in result.output.splitlines() if line.startswith("      Ann ")]
    after = referee.position(referee.load(tmp_path / "game.toml"))
    assert typed
    assert all(after.play(line).legal for line in typed)


@settings(max_examples=15)
@given(st.randoms(use_true_random=False))
def test_listed_lines_are_accepted_and_the_file_has_the_prompts_score(tmp_path_factory, random):
    path = tmp_path_factory.mktemp("game") / "game.toml"
    side = {"castle": "Old Keep", "hand": ["Knight", "Squire", "Firebolt", "Mason"], "grimoire": 20}
    path.write_text(board(side, side, turn=[], attacker="Bo"))
    position, lines = referee.position(referee.load(path)), []
    while len(lines) < 12 and (moves := position.moves(random.choice(["Ann", "Bo"]))):
        lines.append(random.choice([*(move.text for move in moves), "adjust bo: castle -1"]))
        try:
            position = position.play(lines[-1])
        except referee.InputError as error:  # A Mason that has stepped up needs an attack figure.
            assert "is needed" in str(error)
            lines.pop()
            break
        assert position.legal, lines
    assert run("play", path, stdin="\n".join(lines)).exit_code == 0
    assert referee.resolve(referee.load(path)).outcome == position.outcome


def test_a_word_taken_for_a_name_is_shown_as_one():
    assert 'Read only as a name: "Gnoll"' in run("calc", "-g", "castles", "5/1/4 gnoll vs 3/2/5").stdout


def test_who_wins_sets_one_against_the_other():
    outcome = json.loads(calc("who wins 4/2/5 or 6/1/9").stdout)["outcome"]
    assert outcome["damage"] == {"Target": 4 - 1, "Attacker": 6 - 2}
