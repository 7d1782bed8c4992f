"""What someone types who has not read the docs: loose corrections, short names and short answers."""

import pytest

from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.questions import Questions, Unanswered
from referee.core.text.errors import Ambiguous
from tests.cli.playing import TURN, outcome, played

MATT = "magic core, magic staff, padded armor, mage"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(write):
    pass


def turns(game, *lines):
    return [turn.written() for turn in played(game, *lines).spec.turn]


@pytest.mark.parametrize("joint", [" ", ", ", " / ", " - ", " & ", " but "])
@pytest.mark.parametrize("correction", ["no, ann full block agility", "take back ann's block"])
def test_a_correction_keeps_the_other_players_play(joint, correction):
    line = f"ann full block magic{joint}bo fireball at ann"
    assert outcome("karacterz", line, correction)["damage"]["Ann"] == 7


def test_a_correction_of_the_second_play_keeps_the_first():
    lines = "bo fireball at ann ann full block magic", "no, ann blocked agility", "?1"
    assert outcome("karacterz", *lines)["damage"]["Ann"] == 7


def test_a_correction_that_would_drop_a_shared_play_is_refused():
    (turn,) = turns("karacterz", "ann and bo full magic block", "!no, ann full agility block")
    assert turn["play"].keys() == {"Ann", "Bo"}


@pytest.mark.parametrize(
    "line",
    [
        "oops bo full physical block",
        "no, bo dodged",
        "bo dodged, sorry",
        "bo dodge instead",
        "oops, everyone full magic block",
        "sorry, ann cleave at bo then practiced strike",
        "bo dodge, not fireball",
        "take back cy's fireball",
    ],
)
def test_a_correction_of_a_resumed_game_is_no_new_turn(line):
    played("karacterz", TURN)
    prompt = Prompt.opened("g.toml", None, None, None, Unanswered())
    before = prompt.book.now
    assert prompt.answer(line) == 2
    assert prompt.book.now is before


def test_a_correction_is_no_new_turn_after_a_card_is_defined():
    assert len(turns("karacterz", TURN, "card Jab: agility attack +2", "!oops bo dodged")) == 1


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (["bo fireball at cy", "no bo went for ann"], "bo fireball at ann"),
        (
            ["bo fireballs cy, ann full magic block", "sorry bo targeted ann"],
            "bo fireball at ann; ann full magic block",
        ),
        (
            ["bo fireball at ann / ann full block agility", "no she blocked magic", "?1"],
            "bo fireball at ann; ann full magic block",
        ),
        (["bo fireball at cy; ann full magic block", "no he passed", "?2"], "bo fireball at cy"),
        (["bo half attack magic at cy", "wait that should be a half magic boost"], "bo half magic boost"),
        (["bo enhancement", "?yes"], "bo enhancement spell"),
        (
            ["seat Alandra: magic 3", "al full magic block, bo fireball at al"],
            "alandra full magic block; bo fireball at alandra",
        ),
        (
            ["seat Ann: physical stat", "ann practiced strike at bo + physical stat"],
            "ann practiced strike at bo then physical stat",
        ),
        (["bo fireball at cy", "cy gets 3 health back"], "bo fireball at cy\ncy heals 3"),
        (["bo fireball at cy", "yes"], "bo fireball at cy"),
    ],
)
def test_loose_words_are_read_as_the_plain_ones(lines, meant, tmp_path):
    typed = turns("karacterz", *lines)
    (tmp_path / "g.toml").unlink()
    assert typed == turns(
        "karacterz", *(each for each in lines if each.startswith("seat")), *meant.split("\n")
    )


def test_a_start_of_two_names_is_refused():
    assert not turns("karacterz", "seat Alandra: magic 3", "seat Alf: magic 3", "!al dodges")


@pytest.mark.parametrize(
    "cards",
    [
        f"{MATT}, independently studied, stamina mastery",
        f"stamina mastery, {MATT} and independently studied",
        f"independently studied, {MATT} and stamina mastery",
    ],
)
@pytest.mark.parametrize("answer", ["stamina mastery", "4", "magic"])
def test_independently_studied_may_carry_the_listed_mastery(cards, answer):
    board = played("karacterz", f"seat Matt: {cards}, deck 8", f"?{answer}")
    equipped = board.spec.players["Matt"].written()["equipped"]
    if answer == "magic":
        assert {"card": "Independently Studied", "choose": "magic"} in equipped and len(equipped) == 6
    else:
        assert {"card": "Independently Studied", "attached": ["Stamina Mastery"]} in equipped
        assert len(equipped) == 5


@pytest.mark.parametrize("answer", ["move", "invoke"])
def test_a_unit_in_play_may_be_moved_or_invoked_again(answer):
    lines = "bo goes first", "bo imp to support", "fight", "bo imp to champ", f"?{answer}"
    (action,) = turns("castles", *lines)[-1]["play"]["Bo"]
    assert answer in action and action["to"] == "champion"


def test_a_fight_that_has_been_fought_is_no_line_for_undo():
    lines = "ann goes first", "ann imp to support", "bo passes", "fight", "undo"
    (turn,) = turns("castles", *lines)
    assert turn["play"].keys() == {"Ann"}


@pytest.mark.parametrize("answer", ["the 2 cost one", "cost 2", "the one with cost 2", "3"])
def test_an_option_is_picked_by_its_figure(answer):
    options = [
        f"{id} Krillin (red, cost {cost})" for id, cost in (("FB01-008", 4), ("FB06-003", 3), ("FS01-04", 2))
    ]
    assert Questions(lambda _: answer).which(Ambiguous("krillin", options)) == options[2]


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (["whose turn"], []),
        (
            ["adjust bo: rank 2", "ann duels the imaginary guy, 3 vs 2"],
            ["adjust bo: rank 2", "ann duels stand-in, 3 vs 2"],
        ),
        (["ann buys crit", "ann puts crit on the d8"], ["ann buys crit", "ann equips crit on d8+1"]),
    ],
)
def test_loose_words_in_cards_and_dragons(lines, meant, tmp_path):
    typed = turns("cards-and-dragons", *lines)
    (tmp_path / "g.toml").unlink()
    assert typed == turns("cards-and-dragons", *meant)


def test_a_weapon_that_is_not_due_is_a_foul_though_it_is_equipped_at_once(capsys):
    played("cards-and-dragons", "ann fights fire boss 2, rolls 4, bo 3", "!bo gets a d10+2 and equips it")
    assert "is due 0" in capsys.readouterr().out


def test_spoils_from_anothers_turn_are_equipped_in_ones_own():
    lines = "ann fights fire boss 2, rolls 4, bo 3", "bo gets a +2 spell and equips it"
    fight, own = turns("cards-and-dragons", *lines)
    assert "Bo" in fight["loot"] and own["player"] == "Bo" and "equip" in own["organize"][0]


@pytest.mark.parametrize("answer", ["oops", "take that back", "undo that", "undo"])
def test_a_second_thought_at_a_question_drops_only_the_line_in_hand(answer):
    assert outcome("karacterz", TURN, "!bo fireball", f"?{answer}")["damage"] == {"Ann": 5, "Bo": 0, "Cy": 12}


def test_the_first_turn_of_a_later_round_can_be_repeated():
    prompt = Prompt.opened("g.toml", "karacterz", None, None, Unanswered())
    for line in ("seat Ann: physical 10", "seat Bo: magic 7", "ann passes", "round"):
        assert not prompt.answer(line)
    assert not (prompt.answer("ann practiced strike bo fireball") or prompt.answer("same again"))
    assert prompt.book.position().outcome["damage"] == {"Ann": 2 * 7, "Bo": 2 * (10 + 2)}


def test_a_player_seated_with_nothing_gets_equipment():
    prompt = Prompt.opened("g.toml", "karacterz", None, None, Unanswered())
    assert not (prompt.answer("players are ann, raj") or prompt.answer("raj gets sword and kite shield"))
    assert prompt.book.now.seated["raj"]["equipped"] == ["Sword", "Kite Shield"]


def test_a_reason_for_a_half_attack_keeps_its_player():
    line = "ann is out of cards, half physical attack at bo"
    assert outcome("karacterz", line)["damage"]["Bo"] == 10 // 2


def test_damage_from_that_is_held_against_the_attack(capsys):
    assert (
        outcome("karacterz", TURN, "cy took 12 from that", "!cy only took 3 from that")["damage"]["Cy"] == 12
    )
    assert "3 is not what the attack dealt" in capsys.readouterr().err


def test_it_is_the_card_that_was_just_looted():
    turn = turns("cards-and-dragons", "ann kills monster 5", "ann gets a d10+2", "ann equips it")[-1]
    assert {"equip": "d10+2"} in turn["organize_after"]


def test_a_rank_may_be_restated_before_a_fight():
    lines = ("!ann rank 2 monster 8 roll 7", "ann rank 1 monster 8 roll 7")
    assert outcome("cards-and-dragons", *lines)["killed"] is (7 + 1 >= 8)


def test_a_duel_asks_whom_and_says_that_its_kill_is_taken_as_made(capsys):
    assert outcome("cards-and-dragons", "ann duels for the win and wins", "?bo")["rank"] == {
        "Ann": 2,
        "Bo": 1,
    }
    assert "A duel needs a kill" in capsys.readouterr().out


def test_a_second_monsters_health_is_no_roll():
    lines = ("adjust ann: rank 3", "!ann kills monster 5 and monster 6", "ann kills monster 7 and epic 8")
    turn = turns("cards-and-dragons", *lines)[-1]
    assert (turn["fight"], turn["epic"]) == ([{"health": 7}], [{"deck": "epic", "health": 8}])


@pytest.mark.parametrize("line", ["bo knocks out ranger", "bo knocks ranger out"])
def test_a_character_is_knocked_out_in_so_many_words(line):
    assert outcome("dead-world", line)["knocked_out"]["Ann"] == ["Ranger"]


def test_nothing_to_play_is_a_pass():
    (turn,) = turns("dead-world", "ann has nothing to play")
    assert (turn["player"], turn.get("action", [])) == ("Ann", [])
