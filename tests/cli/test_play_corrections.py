"""Lines that must not become a move: corrections, second thoughts, and what is only supposed."""

from pathlib import Path

import pytest

import referee
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.questions import Unanswered
from tests.cli.playing import FIGHT, SEATS, TURN, outcome, played


@pytest.fixture(autouse=True)
def _in_an_empty_folder(write):
    pass


@pytest.mark.parametrize(
    "lines",
    [
        ["sorry, cy fireballed bo"],
        ["cy fireballed bo, sorry"],
        ["no cy fireballed bo"],
        ["that's wrong, cy fireballed bo"],
        ["edit: cy fireball at bo"],
        ["cy's fireball was at bo"],
        ["change cy's target to bo"],
        ["wait, cy meant bo"],
        ["sorry that was on bo", "?2"],
        ["!oops, gibber jabber 3", "sorry, cy fireballed bo"],
        ["!bo 3 4 5", "sorry, cy fireballed bo", "?1"],
    ],
)
def test_a_correction_mends_the_last_turn(lines):
    assert outcome("karacterz", TURN, *lines)["damage"] == {"Ann": 0, "Bo": 5, "Cy": 12}


@pytest.mark.parametrize(
    ("lines", "ann", "bo", "cy"),
    [
        (["bo fireball", "?actually bo rock barrage at cy"], 5, 0, 12 + 7 + 2),
        (["bo fireball", "?actually cy"], 5, 0, 12 + 7),
        (["oops, cy meant defend", "?full physical block"], 0, 0, 0),
        (["everyone attacks cy", "?full physical attack", "?with fireball"], 5, 0, 12 + 10 + 7),
        (["ann attacks cy, cy blocks", "?practiced strike", "?full physical block"], 5, 0, 12),
        (["fireball at cy", "?bo"], 5, 0, 12 + 7),
        (["ann and bo team up on cy, both full physical attack"], 5, 0, 12 + 10),
        (["ann takes a fireball", "?1"], 5 + 7, 0, 12),
        (["ann gets fireballed by bo"], 5 + 7, 0, 12),
        (["!bo has no staff"], 5, 0, 12),
        (["cy meant rock barrage"], 5 + 2, 0, 12),
        (["take back cy's fireball"], 0, 0, 12),
        (["cy takes back fireball", "undo ann's move"], 0, 0, 0),
        (["everyone but cy takes 2", "ann and cy take 1 each"], 5 + 2 + 1, 2, 12 + 1),
        (["bo heals cy for 3", "cy heals 4 with a potion"], 5, 0, 12 - 3 - 4),
        (["sorry, cy takes 2 from poison"], 5, 0, 12 + 2),
    ],
)
def test_what_a_line_leaves_out_is_asked(lines, ann, bo, cy):
    assert outcome("karacterz", TURN, *lines)["damage"] == {"Ann": ann, "Bo": bo, "Cy": cy}


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("karacterz", "bo might fireball cy"),
        ("karacterz", "should bo fireball cy"),
        ("karacterz", "bo is thinking about fireball at cy"),
        ("karacterz", "!bo never played fireball"),
        ("karacterz", "!eli uses buckler"),
        ("karacterz", "!end"),
        ("karacterz", "!bo saves fireball"),
        ("karacterz", "!bo asks about fireball"),
        ("karacterz", "!bo forgot to play fireball"),
        ("dead-world", "!ranger is hit"),
        ("karacterz", "did bo fireball cy"),
        ("fusion-world", "ann could attack with leader"),
        ("cards-and-dragons", "bo might fight monster 5, rolls 3"),
        ("cards-and-dragons", "!ann drinks a potion"),
        ("cards-and-dragons", "!ann loots because she won"),
        ("dead-world", "maybe guard attacks ranger, rolls 2"),
        ("castles", "bo could play imp"),
        ("castles", "!bo doesn't summon imp"),
        ("castles", "!bo draws imp"),
    ],
)
def test_what_is_not_done_is_not_played(game, line):
    assert not played(game, line).spec.turn


@pytest.mark.parametrize("line", ["ok let's start", "!pizza is here"])
def test_small_talk_seats_nobody(line):
    assert list(played("karacterz", line).spec.players) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("lines", "turns", "ann"),
    [
        (["ann full magic block", "bo fireball at ann", "?same turn"], 1, 0),
        (["ann full magic block", "bo fireball at ann", "?next"], 2, 7),
        (["bo fireball at ann; cy fireball at ann", "ann full magic block", "?1"], 1, 0),
        (["ann full magic block", "bo zap at ann", "?magic attack +1", "?1"], 1, 0),
        (["ann full magic block", "bo fireball at ann; ann passes"], 2, 7),
        (["ann practiced strike at cy", "bo fireball at ann"], 2, 7),
    ],
)
def test_a_line_that_may_be_the_rest_of_a_turn_is_asked_about_where_that_matters(lines, turns, ann):
    board = played("karacterz", *lines)
    assert (len(board.spec.turn), referee.resolve(board).outcome["damage"]["Ann"]) == (turns, ann)


def test_from_a_pipe_each_line_is_a_turn():
    prompt = Prompt.opened("g.toml", "karacterz", None, None, Unanswered())
    assert not prompt.read_lines([*SEATS["karacterz"], "ann full magic block", "bo fireball at ann"])
    assert referee.resolve(referee.load("g.toml")).outcome["damage"]["Ann"] == 7


def test_the_score_names_the_next_player_once_the_order_is_known(capsys):
    lines = (
        "seat Cy: d6, goes first",
        "cy fights monster 3, rolls 4",
        "adjust ann: misses a turn",
        "whose turn",
    )
    played("cards-and-dragons", *lines)
    assert "Bo is next" in capsys.readouterr().out.splitlines()[-1]


def test_a_count_of_cards_in_a_seat_is_put_right():
    lines = ("seat Bo: 3 magic stats", "sorry, bo has 2 magic stats", "bo full magic attack at cy")
    assert outcome("karacterz", *lines)["damage"]["Cy"] == 2


def test_a_cards_name_is_no_second_thought():
    lines = ("card Might: physical attack +1", "ann might at bo")
    assert outcome("karacterz", *lines)["damage"]["Bo"] == 10 + 1


@pytest.mark.parametrize(("answer", "ranger", "guard"), [("?1", 6 - 2, 9), ("?2", 6 - 2, 9 - 3)])
def test_a_correction_that_could_be_a_further_move_is_asked_about(answer, ranger, guard):
    lines = ("ranger attacks guard, rolls 3", "sorry, guard attacked ranger, rolls 2", answer)
    assert outcome("dead-world", *lines)["health"] == {"Ann": {"Ranger": ranger}, "Bo": {"Guard": guard}}


@pytest.mark.parametrize("line", ["wait, bo combos 5k", "actually bo combos 5k", "wait, bo also combos 5k"])
def test_a_late_reply_joins_the_battle(line):
    assert outcome("fusion-world", "ann attacks with leader", line)["life"] == {"Ann": 5, "Bo": 5}


def test_undo_says_what_it_took_back(capsys):
    played("karacterz", TURN, "bo fireball at cy", "!bo 3 4 5", "undo 2", "redo")
    said = " ".join(capsys.readouterr().out.split())
    assert f'changed nothing, so this is about an earlier one. Took back "{TURN}" and "bo fireball' in said
    assert f'Put back "{TURN}".' in said


@pytest.mark.parametrize(
    "lines", [[TURN, "ok we're done, game over"], [TURN, "actually, game over"], [f"{TURN}; game over"]]
)
def test_a_game_with_counted_cards_can_be_ended_early(lines):
    ended = outcome("karacterz", *lines)
    assert (ended["winners"], ended["damage"]) == (["Bo"], {"Ann": 5, "Bo": 0, "Cy": 12})


@pytest.mark.parametrize(
    "line",
    [
        "ann takes a potion for +4",
        "ann takes a +4 potion",
        "ann pops a potion +4",
        "ann gets +4 because of a potion",
        "bo uses a +4 potion on ann",
        "bo gives ann +4",
        "ann rolled 8, sorry",
    ],
)
def test_a_potion_adds_to_the_roll(line):
    assert outcome("cards-and-dragons", FIGHT, line)["damage"] == 4 + 1 + 4


@pytest.mark.parametrize("line", ["sorry, it was a monster 5", "actually the monster had 5 health"])
def test_a_figure_is_put_right_by_its_name(line):
    assert "against 5" in referee.resolve(played("cards-and-dragons", FIGHT, line)).summary


def test_both_dice_are_put_right():
    lines = ("seat Bo: two d6", "bo fights monster 9, rolls 3 2", "bo rolled 4 and 6, sorry")
    assert outcome("cards-and-dragons", *lines)["damage"] == 4 + 6


def test_targets_wait_for_combat():
    lines = ("bo summons ogre as his champion and imp behind it", "ann targets imp", "bo targets castle")
    assert outcome("castles", *lines)["champion"] == {"Ann": 9, "Bo": 6}
    (turn,) = referee.position(referee.load("g.toml")).play("fight").board.spec.turn
    assert turn.combat and turn.targets == {"Ann": ["Imp"], "Bo": ["castle"]}


def test_the_unit_in_front_is_not_invoked_again():
    (turn,) = played("castles", "bo summons ogre", "bo puts imp behind the ogre").spec.turn
    assert len(turn.play["Bo"]) == 2


def test_what_a_location_holds_is_asked_with_an_example(capsys):
    seat = "seat Ann: Ranger health 6 speed 4 with fishing rod"
    board = played("dead-world", seat, "ranger moves north, then fishes 2", "?3 fish")
    assert "as in: 3x Fish" in capsys.readouterr().out
    assert "gathers 1 card" in referee.resolve(board).summary


@pytest.mark.parametrize(
    ("game", "move", "line"),
    [
        ("castles", "bo summons ogre", "!bo has an imp"),
        ("castles", "bo summons ogre", "!bo's ogre"),
        ("fusion-world", "ann attacks with leader", "!bo has FS04-09"),
    ],
)
def test_a_card_that_is_only_named_is_not_played(game, move, line):
    assert len(played(game, move, line).spec.turn) == 1


def test_whoever_concedes_is_asked_for():
    assert outcome("castles", "I concede", "?bo")["winners"] == ["Ann"]


@pytest.mark.parametrize("line", ["!bo awakens", "!bo awakens and draws"])
def test_awakening_on_damage_starts_no_turn(line):
    assert len(played("fusion-world", "ann attacks with leader", line).spec.turn) == 1


@pytest.mark.parametrize(
    ("lines", "added"),
    [
        (["ann combos 5k with FS01-03"], 5000),
        (["ann combos FS01-04 10k"], 10000),
        (["ann super combos with FS01-05"], 10000),
        (["ann uses FS01-15 +15k"], 15000),
        (["ann combos FS01-03 and 5k"], 5000 + 5000),
        (["ann combos FS01-03, 5k", "?1"], 5000),
        (["ann combos FS01-03, 5k", "?2"], 5000 + 5000),
        (["!ann combos 10k with FS01-03"], 0),
    ],
)
def test_a_card_and_its_figure_count_once(lines, added):
    power = outcome("fusion-world", "ann attacks with leader", *lines)["power"]
    assert power["attacker"] == 15000 + added


@pytest.mark.parametrize(
    ("game", "line", "figures", "name"),
    [
        ("karacterz", "ann last stand at bo", "physical attack +3", "last stand"),
        ("karacterz", "ann plays shield bash at bo", "physical attack +3", "shield bash"),
        ("castles", "bo summons first aid", "1/0/2", "first aid"),
    ],
)
def test_an_unknown_card_of_ordinary_words_keeps_its_whole_name(game, line, figures, name):
    board = played(game, line, f"?{figures}")
    assert name in map(str.lower, board.spec.cards)
    assert len(board.spec.turn) == 1


@pytest.mark.parametrize(
    "name",
    [
        "First Aid",
        "The Wall",
        "My Turn",
        "Two-Headed Ogre",
        "Energy Drink",
        "Power Up",
        "2 Fast",
        "Last of Us",
    ],
)
@pytest.mark.parametrize(
    ("game", "figures", "line"),
    [
        ("karacterz", "physical attack +2", "ann plays {} at bo"),
        ("fusion-world", "red, cost 1, R, 10k, 5k combo", "ann plays {}"),
        ("cards-and-dragons", "monster 7", "ann fights {} rolls 3"),
        ("dead-world", "health 3 speed 2 slash 1", "ann plays {}"),
        ("castles", "1/1/4", "bo summons {}"),
    ],
)
def test_a_copied_card_is_played_whatever_its_name(game, figures, line, name):
    (turn,) = played(game, f"card {name}: {figures}", line.format(name.lower())).spec.turn
    assert str(turn.written()).count(name) == 1


@pytest.mark.parametrize("line", ["score ann", "show ann", "ann stats", "what's ann's physical?"])
def test_a_fighters_totals_are_shown_and_nothing_is_played(line, capsys):
    board = played("karacterz", "seat Ann: physical 2, sword, physical stat, deck 8", line)
    sword, stat = 4, 1
    assert f"Physical {2 + sword + stat}" in capsys.readouterr().out
    assert not board.spec.turn


@pytest.mark.parametrize("lines", [["scroe"], ["show bo"], ["bo summons imp", "show bo"]])
def test_the_score_is_shown(lines, capsys):
    played("castles", *lines)
    assert "Bo 12" in capsys.readouterr().out.replace("\xa0", " ").splitlines()[-1]


def test_a_team_with_no_plays_is_acknowledged(capsys):
    played("karacterz", "ann and bo team up on cy")
    assert "team is noted" in capsys.readouterr().out


def test_a_weapon_looted_earlier_takes_the_place_of_the_one_held():
    lines = ("seat Ann: two-hander, d8", "ann fights monster 3 rolls 5, loots d12", "ann equips the d12")
    lines += ("bo fights monster 3 rolls 1", "ann fights monster 11 rolls 11")
    assert outcome("cards-and-dragons", *lines)["killed"]


def test_what_a_combo_is_worth_is_no_further_combo():
    lines = ("ann attacks with leader", "bo combos FS04-14", "!bo's combo is 10k", "ann's combo is 5k")
    assert outcome("fusion-world", *lines)["power"] == {"attacker": 15000 + 5000, "target": 15000 + 10000}


def test_a_kill_that_the_dice_have_told_is_no_further_fight():
    lines = ("card Troll: monster 9", "ann fights troll, rolls 8", "ann kills the troll")
    assert len(played("cards-and-dragons", *lines).spec.turn) == 1


def test_a_weapons_own_roll_is_not_taken_for_more_loot():
    lines = ("card Big Sword: weapon d10+2", "ann fights monster 3, rolls 8", "!ann loots big sword, d10+2")
    assert "loot" not in played("cards-and-dragons", *lines).spec.turn[0].written()


@pytest.mark.parametrize(
    ("game", "move", "line"),
    [
        ("karacterz", "seat Ann: dagger, deck 8", "!ann's dagger"),
        ("fusion-world", "ann plays FS01-03", "!ann's FS01-03"),
        ("castles", "bo summons ogre", "ann's castle"),
        ("dead-world", "ranger moves north", "ann's cards"),
    ],
)
def test_what_a_player_only_has_is_no_move(game, move, line):
    before = played(game, move).spec.turn
    Path("g.toml").unlink()
    assert played(game, move, line).spec.turn == before
