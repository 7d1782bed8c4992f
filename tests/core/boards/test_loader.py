import pickle

import pytest

import referee
from referee.core.boards.loader import Loader
from referee.core.files.library import Shelf
from referee.core.files.reading import Document
from tests.core.toy import GAMES, HEAD, TURN, load, load_file

BARE = 'game = "toy"\n{}\n[players.Ann]\n[players.Bo]\n' + TURN


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, power in (("five", 5), ("seven", 7)):
        (tmp_path / f"{name}.toml").write_text(f"[cards.axe]\npower = {power}")
    (tmp_path / "double.toml").write_text("[rulings]\nhits-double = true")
    (tmp_path / "twin.toml").write_text('game = "twin"\n[cards.Axe]\npower = 9')


def damage(board):
    return referee.resolve(board).outcome["damage"]["Bo"]


def problems(text, **options):
    with pytest.raises(referee.InputError) as caught:
        load(text, **options)
    return [str(problem) for problem in caught.value.problems]


def test_the_board_beats_the_option_which_beats_libraries():
    listed = BARE.format('libraries = ["five.toml"]')
    assert damage(load(listed)) == 5
    assert damage(load(BARE.format('libraries = ["five.toml", "seven.toml"]'))) == 7
    assert damage(load(listed, cards=["seven.toml"])) == 7
    assert damage(load(listed + "[cards.Axe]\npower = 1", cards=["seven.toml"])) == 1


def test_a_ruling_option_beats_the_board_which_beats_libraries():
    listed = BARE.format('libraries = ["five.toml", "double.toml"]')
    own = listed + '[rulings]\n"Hits Double" = "No"'
    assert (damage(load(listed)), damage(load(own))) == (10, 5)
    assert damage(load(own, rulings={"hits-double": "yes"})) == 10


def test_libraries_are_relative_to_the_board(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/b.toml").write_text(BARE.format("libraries = ['..\\five.toml']"))
    assert damage(load_file("sub/b.toml")) == 5


def test_nothing_leaks_from_one_board_to_the_next():
    loader = Loader(GAMES, mixed=True)
    first = BARE.format('libraries = ["five.toml"]')
    assert (
        damage(loader.load(Document("a", first + "[cards.Axe]\npower = 1\n[rulings]\nhits-double = true")))
        == 2
    )
    assert damage(loader.load(Document("b", first))) == 5
    with pytest.raises(referee.InputError, match="unknown card"):
        loader.load(Document("c", BARE.format("")))


def test_in_a_mixed_run_a_library_with_no_game_serves_every_game_that_it_fits():
    loader = Loader(GAMES, ["five.toml"], {"hits-double": "yes"}, mixed=True)
    assert damage(loader.load(Document("a", BARE.format("")))) == 10
    assert damage(loader.load(Document("b", BARE.format("").replace("toy", "twin")))) == 5


def test_another_games_library_is_passed_over_only_in_a_mixed_run():
    assert damage(load(BARE.format('libraries = "five.toml"'), cards=["twin.toml"], mixed=True)) == 5
    assert "a library for Twin" in problems(HEAD, cards=["twin.toml"])[0]
    assert "a library for Twin" in problems(BARE.format('libraries = "twin.toml"'))[0]


@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rulings": {"hits-duble": "yes"}}, 'Did you mean "hits-double"'),
        ({"rulings": {"hits-double": "maybe"}}, "Choose from: no, yes"),
        ({"cards": ["gone.toml"]}, "cannot read"),
    ],
)
def test_a_mistyped_option_is_refused(options, message, mixed):
    assert message in problems(HEAD, mixed=mixed, **options)[0]


def test_a_loader_reaches_a_worker_process_with_its_options():
    loader = pickle.loads(pickle.dumps(Loader(GAMES, ["five.toml"], {"hits-double": "yes"}, mixed=True)))
    assert damage(loader.load(Document("a", BARE.format("")))) == 10


def test_a_missing_library_is_the_only_error_that_it_causes():
    (problem,) = problems(BARE.format('libraries = ["gone.toml"]'))
    assert problem.startswith("board.toml:2: libraries[1]: library gone.toml: cannot read")


def test_a_library_is_no_board():
    assert "card library" in problems('game = "toy"\n[cards.Axe]\npower = 1')[0]


def test_all_of_a_files_errors_come_at_once_in_a_players_words():
    text = """game = "toy"
[rulings]
hits-double = "perhaps"
[cards.Axe]
power = "3"
[players.Ann]
damage = -1
hand = "Axe"
[players.Bo]
hnd = []
[[turn]]
player = "Anne"
cards = ["Ax", { card = "Axe", worn = 1 }]
[expect]
damge.Bo = 3
fouls = ["no-self-hits"]
"""
    assert [problem.removeprefix("board.toml:") for problem in problems(text)] == [
        '3: rulings.hits-double: unknown reading "perhaps". Choose from: no, yes.',
        '5: cards.Axe.power: must be a whole number, without quotes, not the text "3"',
        "7: players.Ann.damage: cannot be negative",
        '8: players.Ann.hand: must be a list in [square brackets], not the text "Axe"',
        '10: players.Bo.hnd: unknown key "hnd". Did you mean "hand"?',
        "11: turn[1]: `target` is missing",
        '12: turn[1].player: unknown player "Anne". Did you mean "Ann"?',
        '13: turn[1].cards[1]: unknown card "Ax". Did you mean "Axe"? '
        'A card of your own is defined under [cards."Ax"].',
        "13: turn[1].cards[2].worn: must be true or false, without quotes, not the number 1",
        '15: expect.damge: unknown key "damge". Did you mean "damage"?',
        '16: expect.fouls[1]: unknown rule "no-self-hits". Did you mean "no-self-hit"?',
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('hand = [{ card = "Axe", zzz = 1 }]', "Choose from: card, id, copies, worn."),
        ('hand = [{ crad = "Axe" }]', 'Did you mean "card"?'),
        ('hand = ["0x Axe"]', "must be at least 1"),
        ("[players.BO]", "the same name"),
        ("[cards.AXE]\npower = 1", "the same name"),
        ("[expect]\ndamage.Bob = 1", 'unknown player "Bob"'),
        ("[expect]\ndamage = { Bo = 1, bo = 0 }", "the same name"),
        ("[expects]", 'Did you mean "expect"?'),
        ("[expect]\nchance = 0.5", "exact fraction"),
        ("[turn]", "[[turn]]"),
    ],
)
def test_a_slip_is_named(text, message):
    found = "\n".join(problems(HEAD + text))
    assert message in found
    assert "figures" not in found


def test_a_flood_of_errors_is_cut_short():
    found = problems(HEAD + TURN.replace("Axe", "Ax") * 80)
    assert (len(found), found[-1]) == (51, "board.toml: and 30 more errors")


def many(line, count):
    return "".join(line.format(number) + "\n" for number in range(count))


def test_a_table_with_too_many_keys_is_refused_whole():
    (found,) = problems(HEAD + many("key{} = 1", 5_001))
    assert found.endswith("players.Bo: this table has too many keys: the limit is 5,000")


def test_cards_may_outnumber_the_keys_of_other_tables():
    assert damage(load(HEAD + TURN + many("[cards.c{}]\npower = 1", 5_001))) == damage(load(HEAD + TURN))


def test_a_flood_of_errors_gives_the_first_and_no_count():
    first, rest = problems(HEAD + many(TURN + "\nkey{} = 1", 5_100))
    assert first.endswith("turn[1].key0: unknown key")
    assert rest == "board.toml: and at least 5,000 more errors"


def test_a_flood_of_bad_cards_is_not_read_to_its_end(monkeypatch):
    read = []
    add = Shelf.add
    monkeypatch.setattr(Shelf, "add", lambda *args: read.append(add(*args)))
    assert problems(HEAD + many("[cards.c{}]", 9_000))[-1] == "board.toml: and at least 5,000 more errors"
    assert len(read) < 5_100


def test_a_flood_of_unknown_names_shows_the_first_and_stops_counting():
    names = ", ".join(f'"Nobody {number}"' for number in range(400))
    with pytest.raises(referee.InputError) as caught:
        load(HEAD + (TURN + f"expect.winners = [{names}]\n") * 100)
    first, *_, last = caught.value.problems
    assert first.message.startswith('unknown player "Nobody 0"')
    assert last.message == f"and at least {200 - 50} more errors"


def test_a_repeated_definition_is_shared_but_never_a_different_one():
    cards = [load(f"{HEAD}[cards.Pike]\npower = {power}").cards["Pike"] for power in (1, 1, 2)]
    assert cards[0] is cards[1] and cards[2].power == 2
    with pytest.raises(referee.InputError):
        load(f"{HEAD}[cards.Pike]\npower = true")
