"""A line is read as it is meant, asked about or refused: never as something else."""

import pytest

import referee
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.questions import Unanswered
from tests.cli.playing import TURN, outcome, played
from tests.helpers import run

AFTER_TURN = {"Ann": 5, "Bo": 0, "Cy": 10 + 2}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(write):
    pass


def seated(game, *lines):
    prompt = Prompt.opened("g.toml", game, None, None, Unanswered())
    for line in lines:
        assert bool(prompt.answer(line.removeprefix("!"))) == line.startswith("!"), line
    return prompt.book.now.seated


@pytest.mark.parametrize(
    "line",
    [
        "is the game over?",
        "is the game over",
        "are we done",
        "has the game ended yet?",
        "game over?",
        "who is last",
        "who's in last place?",
        "bo fireball at cy?!",
        "was it bo fireball at cy",
        "sorry, cy fireballed bo?",
        "bo also has padded?",
        "undo?",
        "bo always plays fireball at cy",
        "bo loves to play fireball at cy",
        "bo played fireball at cy last game",
        "bo gets fireball back at cy",
        "bo gets back his fireball at cy",
        "ann repeats, bo full magic block",
        "ann, bo plays full magic block",
    ],
)
def test_what_is_no_move_leaves_the_file_alone(line):
    prompt = Prompt.opened("g.toml", "karacterz", None, None, Unanswered())
    seats = ("seat Ann: physical 10, deck 8", "seat Bo: magic 7, deck 8", "seat Cy: magic 5, deck 8")
    assert not any(map(prompt.answer, (*seats, TURN)))
    before = prompt.book.now
    assert prompt.answer(line) != 1
    assert prompt.book.now is before


@pytest.mark.parametrize("line", ["is the game over?", "are we done", "who is last"])
def test_a_question_about_the_game_gets_the_score(line, capsys):
    played("karacterz", TURN, line)
    assert capsys.readouterr().out.splitlines()[-1].strip().startswith("Round 1, turn 1")


def test_will_is_a_player_and_no_question():
    assert outcome("karacterz", "seat Will: magic 4", "will fireball at bo")["damage"]["Bo"] == 4


@pytest.mark.parametrize("line", ["Bo equips chain mail", "bo puts on a buckler", "bo wears chain mail"])
def test_equipping_in_mid_game_is_no_foul(line, capsys):
    played("karacterz", TURN, f"!{line}")
    said = capsys.readouterr()
    assert "Foul" not in said.out and "also has" in " ".join(said.err.split())


@pytest.mark.parametrize(
    "lines",
    [
        ["!bo 3 4 5", "undo that"],
        ["!bo fireball at cy then fireball at cy", "undo that"],
        ["!bo fireball at cy then fireball at cy", "why", "undo it"],
        ["!bo fireball at cy then fireball at cy", "undo bo's fireball"],
        ["best bo", "no, I meant ann"],
        ["if bo fireball at cy", "no, I meant ann", "?2"],
    ],
)
def test_a_second_thought_about_a_line_that_was_not_kept_spares_the_one_before(lines):
    assert outcome("karacterz", TURN, *lines)["damage"] == AFTER_TURN


@pytest.mark.parametrize(
    "lines",
    [
        ["!lina fireball at cy", "no, I meant bo"],
        ["!bo fireball at zork", "no, I meant cy"],
        ["!bo fireball", "?", "no, I meant cy", "?2"],
    ],
)
def test_a_name_takes_the_place_of_the_wrong_one(lines):
    assert outcome("karacterz", *lines)["damage"] == {"Ann": 0, "Bo": 0, "Cy": 7}


@pytest.mark.parametrize("line", ["!mom has cookies", "!Mom brings snacks", "!pizza has arrived"])
def test_small_talk_fills_no_empty_seat(line):
    assert list(seated("karacterz", "seat Ann: katana", line)) == ["Ann"]


def test_a_new_round_in_short():
    lines = ("seat Ann: magic 3", "seat Bo: magic 3", "ann fireball", "new rd")
    seated("karacterz", *lines)
    assert referee.load("g.toml").spec.turn[-1].new_round


def test_a_game_is_called_and_its_winner_asked_for():
    assert outcome("karacterz", TURN, "let's call it there, who won?")["winners"] == ["Bo"]


def test_a_pronoun_is_not_guessed_from_a_name():
    board = played("cards-and-dragons", "seat Max: d6", "she challenges bo", "?max")
    assert board.spec.turn[-1].player == "Max"


@pytest.mark.parametrize(("answer", "rank"), [("?ann", 2), ("?bo", 1)])
def test_a_pronoun_in_a_duel_is_asked_about(answer, rank):
    assert outcome("cards-and-dragons", "ann duels bo", "she wins", answer)["rank"]["Ann"] == rank


@pytest.mark.parametrize(("answer", "is_combo"), [("?1", True), ("?2", False)])
def test_bare_power_may_be_a_combo(answer, is_combo):
    (turn,) = played("fusion-world", "ann attacks leader +5k", answer).spec.turn
    (move,) = turn.written()["action"][0]["offense"]
    assert ("combo" in move) == is_combo


def test_the_defenders_bare_power_is_no_change_of_life():
    lines = ("ann attacks leader", "bo +10k")
    assert outcome("fusion-world", *lines)["life"] == {"Ann": 5, "Bo": 5}


@pytest.mark.parametrize("line", ["!bo gets imp back", "!bo always plays imp"])
def test_no_game_plays_a_card_that_is_only_spoken_of(line):
    assert not played("castles", line).spec.turn


@pytest.mark.parametrize("first", ["seat Ann: FS01-01", "seat Ann: FS01-01, goes first"])
def test_the_second_seat_may_say_who_goes_first(first):
    players = seated("fusion-world", first, "seat Bo: FS04-01, goes first")
    assert [(each["hand"], each["markers"]) for each in players.values()] == [(6, 1), (6, 0)]


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("karacterz", "seat Ann: +2 sword"),
        ("dead-world", "seat Ann: +2 Hunter health 5, speed 4"),
        ("dead-world", "card Club: weapon\nseat Ann: Hunter health 5\nseat Bo\nann plays +2 club on hunter"),
        ("castles", "card Knight: unit 5/2/6, cost 1\nseat Ann\nseat Bo\nann goes first\nann +2 knight"),
    ],
)
def test_what_may_be_a_cards_bonus_is_not_taken_for_a_count(tmp_path, game, lines):
    result = run("play", tmp_path / "game.toml", "-g", game, stdin=lines)
    assert result.exit_code == 2
    assert "may be a bonus or a number of cards" in result.stderr


@pytest.mark.parametrize(
    ("typed", "equipped"),
    [("gi +2 swords", "Gi, 2x Sword"), ("gi + 2 sword", "Gi, 2x Sword"), ("+2 magic stat", "2x Magic Stat")],
)
def test_a_plus_may_still_join_counted_cards(tmp_path, typed, equipped):
    result = run("play", tmp_path / "game.toml", "-g", "karacterz", stdin=f"seat Ann: {typed}")
    assert equipped in result.stdout
