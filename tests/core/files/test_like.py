import json

import pytest

import referee
from referee.core.boards.loader import Loader
from referee.games import GAMES
from tests.helpers import refusal, run

HEAD = 'game = "karacterz"\n[players.Ann]\n[players.Bo]\n'
MAUL = '[cards.Maul]\nkind = "weapon"\nhands = 2\nbonuses = { physical = 9, full = 1 }\n'


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name, text: (tmp_path / name).write_text(text) and name


def bonuses(board, name):
    return board.cards[name].bonuses


@pytest.mark.parametrize("key", ["bonuses.physical", "Bonuses.PHYSICAL"])
def test_a_card_may_be_like_the_one_that_it_replaces(key):
    board = referee.loads(
        f'{HEAD}[cards.katana]\nlike = "Katana"\n{key} = 7\n[cards.Nodachi]\nlike = "Katana"'
    )
    assert bonuses(board, "Katana") == bonuses(board, "Nodachi") == {"physical": 7, "agility": 6, "half": 1}
    assert [board.cards[name].name for name in ("Katana", "Nodachi")] == ["Katana", "Nodachi"]
    assert bonuses(referee.loads(HEAD), "Katana")["physical"] == 8


def test_another_spelling_replaces_the_same_figure():
    cards = (
        '[cards.Ogre]\nkind = "unit"\nattack = 5\ndefense = 2\n[cards.Troll]\nlike = "Ogre"\ndefence = 3\n'
    )
    troll = referee.loads(f'game = "castles"\n{cards}[players.Ann]\n[players.Bo]').cards["Troll"]
    assert (troll.attack, troll.defence) == (5, 3)


@pytest.mark.parametrize("game", GAMES.ids)
def test_every_game_has_like(game, write):
    entries = list(GAMES.get(game).shipped_cards.entries.values())[:60]
    cards = "".join(f'[cards."Twin {n}"]\nlike = "{entry.key}"\n' for n, entry in enumerate(entries))
    library, _ = Loader(GAMES, [write("twins.toml", f'game = "{game}"\n{cards}')]).table(GAMES.get(game))
    describe = GAMES.get(game).describe
    for n, entry in enumerate(entries):
        assert describe(library[f"Twin {n}"]) == describe(entry.card)


def test_errata_add_up_and_reach_a_librarys_variants(write):
    cards = [
        write("a.toml", MAUL + '[cards."Big Maul"]\nlike = "Maul"\nbonuses.full = 3'),
        write("b.toml", '[cards.Maul]\nlike = "Maul"\nbonuses.physical = 7'),
        write("c.toml", '[cards.Maul]\nlike = "Maul"\nbonuses.atk = 1'),
    ]
    assert bonuses(referee.loads(HEAD, cards=cards), "Big Maul") == {"physical": 7, "full": 3, "atk": 1}


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ('A = { like = "Katanna" }', ':5: cards.A.like: unknown card "Katanna". Did you mean "Katana"?'),
        ('A = { like = "A" }', 'unknown card "A"'),
        ('A = { like = "B" }\nB = { like = "A" }', '"A" is like "B" is like "A"'),
        ("A = { like = 3 }", "must be text"),
        ('A = { like = "Katana", bonuses.fysical = 1 }', 'Did you mean "physical"?'),
        ("".join(f'C{n} = {{ like = "C{n + 1}" }}\n' for n in range(2000)), "which is the limit"),
    ],
    ids=range(6),
)
def test_a_wrong_like_is_refused(cards, message):
    assert message in refusal(f"{HEAD}[cards]\n{cards}")


def test_an_erratum_serves_a_folder_where_only_some_boards_have_its_card(write):
    write("maul.toml", MAUL)
    write("plain.toml", HEAD + "[expect]\nlegal = true")
    armed = HEAD.replace("Ann]", 'Ann]\nequipped = ["Maul"]') + "[expect]\nbonuses.Ann.physical = 7"
    write("armed.toml", f'libraries = ["maul.toml"]\n{armed}')
    write("erratum.toml", '[cards.Maul]\nlike = "Maul"\nbonuses.physical = 7')
    assert run("check", ".", "--cards", "erratum.toml").stdout == "2 passed, 2 valid libraries\n"
    for call in (["plain.toml", "--cards", "erratum.toml"], ["erratum.toml"]):
        (error,) = json.loads(run("check", *call, "-f", "json").stdout)["errors"]
        assert (error["file"], error["key"]) == ("erratum.toml", "cards.Maul.like")
