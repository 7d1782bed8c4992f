import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import tomli

import referee
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.completing import completions
from referee.cli.prompt.questions import Questions, Unanswered
from tests.helpers import run

SEATS = "seat Ann: physical 12, atk 1, deck 8\nseat Bo: magic 11, padded, deck 8\n"
STRIKE = "ann practiced strike; bo rock barrage\n"
ANNS_STRIKE = 12 + 1 + 2 - 2
BOS_BARRAGE = 11 + 2


@pytest.fixture(autouse=True)
def _in_an_empty_folder(write):
    pass


def play(lines, *options):
    return run("play", "g.toml", *options, stdin=lines)


def damage():
    return referee.resolve(referee.load("g.toml")).outcome["damage"]


def opened(*answers):
    """A prompt whose questions get these answers in turn."""
    left = list(answers)
    return Prompt.opened(
        "g.toml", None, None, None, Questions(lambda _: left.pop(0)) if answers else Unanswered()
    )


def test_a_turn_is_answered_with_its_actions_and_the_score():
    result = play(SEATS + STRIKE)
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert f"Ann Practiced Strike → Bo {ANNS_STRIKE} Physical 12, Atk 1, Card 2, Defend −2" in lines
    assert lines[-1] == f"Round 1, turn 1 Ann {BOS_BARRAGE} (3 cards) Bo {ANNS_STRIKE} (3 cards)"
    assert damage() == {"Ann": BOS_BARRAGE, "Bo": ANNS_STRIKE}


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("ann half magic attack then fireball then dodge", 1, "Foul"),
        ("ann firewall", 2, "card Firewall:"),
        ("cy dodge", 2, "<stdin>:4"),
        ("undo 9", 2, "only 3 lines"),
        ("seat Ann: katana", 2, "playing already"),
        ("seat Undo: katana", 2, "read as a command"),
        ("ruling nonsense=yes", 2, "unknown ruling"),
        ("score twice", 2, "unknown player"),
    ],
)
def test_a_foul_or_refusal_ends_a_pipe_and_changes_nothing(line, status, said):
    result = play(f"{SEATS}{STRIKE}{line}\n{STRIKE}")
    assert (result.exit_code, said in result.output) == (status, True), result.output
    assert damage() == {"Ann": BOS_BARRAGE, "Bo": ANNS_STRIKE}


def test_if_changes_nothing():
    play(SEATS)
    before = Path("g.toml").read_bytes()
    assert f"Bo {ANNS_STRIKE} (" in play(f"if {STRIKE}").stdout
    assert Path("g.toml").read_bytes() == before


def test_undo_and_redo_give_back_the_very_file():
    prompt, texts = opened(), []
    for line in (
        *SEATS.splitlines(),
        "card Jab: physical attack +1",
        "ann jab",
        "adjust bo: damage +3, because x",
    ):
        assert prompt.answer(line) == 0
        texts.append(Path("g.toml").read_text())
    assert damage()["Bo"] == 12 + 1 + 1 - 2 + 3
    for line, place in (("undo", 3), ("undo 2", 1), ("redo", 2), ("redo 2", 4)):
        assert (prompt.answer(line), Path("g.toml").read_text()) == (0, texts[place])
    assert [prompt.answer(line) for line in ("undo", "bo fireball", "redo")] == [0, 0, 2]


def test_a_users_file_keeps_its_comments_marks_and_expectation():
    text = 'game = "karacterz"  # ours\n[players.Ann]\nbonuses.physical = 5  # sore\n[players.Bo]\n'
    text += '[[turn]]\nplay.Ann = "Practiced Strike"\n[expect]\ndamage.Bo = 7  # agreed\n'
    Path("g.toml").write_bytes(("\ufeff" + text).replace("\n", "\r\n").encode())
    assert play("card Jab: physical attack +1\nann jab\n").exit_code == 0
    saved = Path("g.toml").read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf")
    assert saved.count(b"\n") == saved.count(b"\r\n")
    assert all(comment in saved for comment in (b"# ours", b"# sore", b"# agreed"))
    assert (damage()["Bo"], run("check", "g.toml").exit_code) == (5 + 2 + 5 + 1, 0)
    refused = play("card Practiced Strike: physical attack +9\n")
    assert (refused.exit_code, "expects" in refused.stderr) == (2, True)


def test_a_change_from_outside_is_read_and_never_overwritten(capsys):
    play(SEATS)
    prompt, file = opened(), Path("g.toml")
    file.write_text(file.read_text().replace("physical = 12", "physical = 20") + "# edited\n")
    assert prompt.answer("ann practiced strike") == 0
    assert (damage()["Bo"], "# edited" in file.read_text()) == (20 + 1 + 2 - 2, True)
    assert "changed from outside" in capsys.readouterr().err
    file.write_text("half a thought")
    assert [prompt.answer(line) for line in ("bo dodge", "undo")] == [2, 2]
    assert file.read_text() == "half a thought"


def test_options_go_into_the_board(write):
    write("mine.toml", '[cards.Jab]\nkind = "attack"\ntype = "physical"\nplus = 1\n')
    options = ("--cards", "mine.toml", "--ruling", "half-block-adds-half=no")
    assert play(SEATS + "ann jab\n", *options).exit_code == 0
    assert play("score\n", *options).exit_code == 0
    data = tomli.loads(Path("g.toml").read_text())
    assert (data["libraries"], data["rulings"]) == (["mine.toml"], {"half-block-adds-half": "no"})
    assert damage()["Bo"] == 12 + 1 + 1 - 2


def test_a_board_of_another_game_is_not_taken_for_this_one():
    play(SEATS)
    assert play("score\n", "--game", "castles").exit_code == 2


def test_a_ruling_is_told_in_its_turn_and_an_unchecked_rule_once():
    seats = "seat Ann: physical 12\nseat Bo: physical 8, half 2\n"
    block = "ann practiced strike; bo half physical block\n"
    text = play(seats + block + "ann practiced strike\n" * 2).stdout
    assert text.count("Ruling") == 1
    unchecked = [word for line in text.splitlines() if "Not checked" in line for word in line.split()[5:]]
    assert len(unchecked) == len({word.strip(",") for word in unchecked}) > 0


def test_what_is_missing_is_asked():
    play(SEATS + "seat Cy: agility 5, defend 1, deck 8\n")
    assert opened("physical attack +4", "cy").answer("ann haymaker") == 0
    assert damage() == {"Ann": 0, "Bo": 0, "Cy": 12 + 1 + 4 - 1}
    before = Path("g.toml").read_text()
    assert opened("magic attack", "").answer("bo zap") == 2
    assert Path("g.toml").read_text() == before


def test_tab_offers_commands_words_and_legal_moves():
    play("seat Ann: agility 9, hand dodge + fireball\nseat Bo: magic 3, deck 8\n")

    def offered(typed):
        return [text.lower() for text, _ in completions(opened(), typed)]

    assert offered("un") == ["undo"]
    assert "katana" in offered("seat Cy: gi, kat")
    assert "dodge" in offered("bo fireball; ann d")
    assert offered("ann rock") == []


def test_tab_offers_follow_ups_and_the_rest_of_a_line_in_other_words():
    play(
        "seat Ann: katana, samurai, physical stat, hand practiced strike + fireball + rapid strikes\nseat Bo"
    )

    def offered(typed):
        return [text for text, _ in completions(opened(), typed)]

    # The Samurai grants an Agility or Physical attack, and the Physical Stat is a follow-up.
    assert offered("ann practiced strike then ") == ["Rapid Strikes", "Physical Stat"]
    assert offered("ann attacks bo with pr") == ["Practiced Strike"]
    assert offered("ann swa") == ["swaps"]
    position = referee.position(referee.load("g.toml")).play("ann practiced strike")
    assert "Ann then Rapid Strikes" in [move.text for move in position.moves("Ann")]


def test_a_line_typed_at_a_question_is_looked_up_or_played(capsys):
    play(SEATS)
    assert opened("score", "card Cleave: physical attack +3").answer("ann cleave") == 0
    assert damage() == {"Ann": 0, "Bo": 12 + 1 + 3 - 2}
    assert opened("bo rock barrage").answer("ann haymaker") == 0
    assert damage() == {"Ann": BOS_BARRAGE, "Bo": 12 + 1 + 3 - 2}
    assert "was dropped" in capsys.readouterr().err


def test_the_figures_of_a_card_that_is_only_named_are_asked_once():
    play(SEATS)
    assert opened("magic attack +2").answer("bo tornado") == 0
    assert damage()["Ann"] == BOS_BARRAGE


def test_an_attacker_a_target_and_an_attack_are_asked_for():
    cards = "card Wolf: health 3, speed 4\ncard Cat: health 2\n"
    play(f"{cards}seat Ann: Wolf, Cat\nseat Bo: Guard health 9, Monk health 5", "--game", "dead-world")
    assert opened("1", "2", "bite 2 damage", "4").answer("ann attacks") == 0
    assert referee.resolve(referee.load("g.toml")).outcome["health"]["Bo"] == {"Guard": 9, "Monk": 5 - 2}


def test_a_refused_line_is_the_one_that_is_put_right():
    play(SEATS)
    prompt = opened()
    lines = ("bo rock barrage", "bo pebbles", "oops", "ann haymaker", "practiced strike, not haymaker")
    assert [prompt.answer(line) for line in lines] == [0, 2, 0, 2, 0]
    assert damage() == {"Ann": BOS_BARRAGE, "Bo": ANNS_STRIKE}


def test_a_misspelt_card_is_mended_by_naming_it():
    play(SEATS)
    assert opened("rock barrage").answer("bo pebbles") == 0
    assert damage()["Ann"] == BOS_BARRAGE


def test_an_answer_adds_to_a_card_of_the_boards_own():
    lines = "seat Ann\nseat Bo: Guard health 9\ncard Wolf: health 3, bite 2 damage\nann plays wolf\n"
    assert play(lines, "--game", "dead-world").exit_code == 0
    assert opened("speed 4").answer("wolf attacks guard, rolls 4") == 0
    assert referee.resolve(referee.load("g.toml")).outcome["health"] == {
        "Ann": {"Wolf": 3},
        "Bo": {"Guard": 9 - 2},
    }


@pytest.mark.parametrize("lines", [3, 25, 60])
def test_a_kill_leaves_a_whole_board(lines):
    command = [sys.executable, "-m", "referee", "play", "g.toml"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        child.stdin.write("seat Ann: physical 1\nseat Bo\n" + "ann practiced strike\n" * 500)
        child.stdin.flush()
        answered = 0
        while answered < lines:
            line = child.stdout.readline()
            assert line, "the prompt ended early"
            answered += "Practiced Strike →" in line
        os.kill(child.pid, signal.SIGKILL)
    turns = len(referee.load("g.toml").spec.turn)
    assert turns >= lines
    assert damage()["Bo"] == turns * (1 + 2)


def test_the_python_position_plays_on_and_stays_as_it_was():
    play(SEATS)
    position = referee.position(referee.load("g.toml"))
    later = position.play(STRIKE)
    assert later.outcome["damage"] == {"Ann": BOS_BARRAGE, "Bo": ANNS_STRIKE}
    assert position.outcome["damage"] == {"Ann": 0, "Bo": 0}
    assert all(later.play(move.text).legal for move in later.moves("ann"))
    assert not later.play("ann half magic attack then fireball then dodge").legal
    with pytest.raises(referee.InputError, match="Firewall"):
        later.play("ann firewall")
    play(STRIKE)
    assert json.loads(run("resolve", "g.toml", "-f", "json").stdout)["summary"] == later.summary


@pytest.mark.parametrize(
    "line",
    [
        "what if bo fireball",
        "suppose bo fireballs ann",
        "how much damage if bo fireballs ann",
        "bo fireball?",
    ],
)
def test_a_turn_that_is_asked_about_is_only_tried(line):
    assert "only tried" in play(f"{SEATS}{line}\n").stdout
    assert damage() == {"Ann": 0, "Bo": 0}


def test_a_question_in_other_words_is_not_played():
    assert "only tried" in play(f"{SEATS}how much does bo fireball do to ann\n").stdout
    assert damage() == {"Ann": 0, "Bo": 0}


def test_commands_may_be_put_in_other_words():
    seats = "Ann has physical 12\nBo: magic 11\n"
    result = play(f"{seats}ann takes 5\nann heals 2\nbo fireball\noops\nwho's winning?\n")
    assert result.exit_code == 0
    assert damage() == {"Ann": 5 - 2, "Bo": 0}


def test_a_player_left_out_of_a_turn_is_pointed_out_once():
    assert play(f"{SEATS}bo fireball\nbo fireball\n").stdout.count("and ann fireball") == 1


def test_figures_that_are_not_understood_are_asked_for_again():
    prompt = opened("sharp", "physical attack +3")
    for line in [*SEATS.splitlines(), "ann cleave"]:
        assert prompt.answer(line) == 0
    assert damage() == {"Ann": 0, "Bo": 12 + 1 + 3 - 2}


def test_a_question_can_be_given_up_in_words():
    prompt = opened("cancel")
    assert [prompt.answer(line) for line in [*SEATS.splitlines(), "ann full phys"]] == [0, 0, 2]


@pytest.mark.parametrize("seed", range(10))
def test_resolve_on_the_file_always_gives_the_prompts_score(seed):
    dice, prompt = random.Random(seed), opened()
    fighters = (
        "katana, kozane, samurai, 2 physical stats",
        "staff, mage, magic stat",
        "scimitar, buckler, agility 3",
    )
    players = dict(zip(("Ann", "Bo", "Cy")[: dice.choice((2, 3))], fighters, strict=False))
    for name, fighter in players.items():
        assert prompt.answer(f"seat {name}: {fighter}{dice.choice((', deck 6', ', deck 9', ''))}") == 0
    prompt, accepted = opened(), 0  # So that no seat can be undone.
    for _ in range(25):
        position = prompt.book.position()
        turn = "; ".join(dice.choice(moves).text for name in players if (moves := position.moves(name)))
        others = (
            "undo",
            "redo",
            "round",
            "adjust bo: damage +2, because luck",
            "ruling half-block-adds-half=no",
        )
        accepted += prompt.answer(dice.choice((turn,) * 9 + others)) == 0
        verdict, position = referee.resolve(referee.load("g.toml")), prompt.book.position()
        assert (verdict.outcome, verdict.summary) == (position.outcome, position.summary)
    assert accepted >= 8


def test_undo_takes_back_the_turns_of_an_earlier_run():
    play(SEATS + STRIKE)
    one_turn = Path("g.toml").read_text()
    play("ann full physical block; bo full magic block\n")
    two_turns = Path("g.toml").read_text()
    prompt = opened()
    assert (prompt.answer("undo"), Path("g.toml").read_text()) == (0, one_turn)
    assert (prompt.answer("undo"), damage()) == (0, {"Ann": 0, "Bo": 0})
    assert prompt.answer("undo") == 2
    assert (prompt.answer("redo 2"), Path("g.toml").read_text()) == (0, two_turns)


@pytest.mark.parametrize("typed", ["# a close call\n", "expect.legal = true\n", "[expect]\nlegal = true\n"])
def test_undo_leaves_a_turn_that_someone_has_written_on(typed):
    play(SEATS + STRIKE)
    text = Path("g.toml").read_text() + typed
    Path("g.toml").write_text(text)
    result = play("undo\n")
    assert (result.exit_code, "in an editor" in result.output) == (2, True)
    assert Path("g.toml").read_text() == text
