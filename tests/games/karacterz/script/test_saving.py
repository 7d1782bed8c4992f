import json

import tomli

from tests.helpers import run

BOARD = """
game = "karacterz"
libraries = ["ours.toml"]
rulings.half-block-adds-half = "no"
cards.Jab = { kind = "attack", type = "magic", plus = 1 }

[players.Ann]
equipped = ["Magic Core", "Wand", "Mage"]
drew_from = ["magic", "support"]

[players.Bo]
bonuses = { physical = 8, half = 2 }

[[turn]]
play.Ann = "Chant"
"""
NEXT_TURN = '\n[[turn]]\nplay.Ann = "Jab"\nplay.Bo = "Half Physical Block"\n'


def board_in(folder):
    (folder / "ours.toml").write_text(
        '[cards]\nChant = { kind = "boost", gain = { atk = 3 }, lasts = "round" }'
    )
    (folder / "board.toml").write_text(BOARD)
    return folder / "board.toml"


def test_a_board_saved_elsewhere_keeps_its_cards_libraries_and_house_rules(tmp_path):
    saved = tmp_path / "a" / "b" / "next.toml"
    saved.parent.mkdir(parents=True)
    assert run("resolve", board_in(tmp_path), "--save", saved).exit_code == 0
    assert tomli.loads(saved.read_text())["format"] == 1
    saved.write_text(saved.read_text() + NEXT_TURN)
    outcome = json.loads(run("resolve", saved, "--format", "json").stdout)["outcome"]
    assert outcome["damage"]["Bo"] == 7 + 3 + 1 - 8 // 4


def test_an_existing_file_is_replaced_only_with_force(tmp_path):
    board = board_in(tmp_path)
    refused = run("resolve", board, "--save", board)
    assert (refused.exit_code, board.read_text()) == (2, BOARD)
    assert "--force" in refused.stderr
    assert run("resolve", board, "--save", board, "--force").exit_code == 0
    assert tomli.loads(board.read_text())["players"]["Ann"]["in_force"] == ["Chant"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["board.toml", "ours.toml"]


def test_a_turn_that_stopped_at_a_foul_is_not_saved(tmp_path):
    board = board_in(tmp_path)
    board.write_text(BOARD + '[[turn]]\nplay.Bo = "Buckler"\n')
    assert run("resolve", board, "--save", tmp_path / "next.toml").exit_code == 1
    assert not (tmp_path / "next.toml").exists()


def test_a_fighter_who_threw_the_only_weapon_resumes(tmp_path):
    text = 'game = "karacterz"\nplayers.Ann.equipped = ["Agility Core", "Dagger"]\nplayers.Bo = {}\n'
    run("resolve", "-", "--save", tmp_path / "next.toml", stdin=text + '[[turn]]\nplay.Ann = "Dagger"')
    outcome = json.loads(run("resolve", tmp_path / "next.toml", "--format", "json").stdout)["outcome"]
    assert (outcome["legal"], outcome["damage"]["Bo"], outcome["bonuses"]["Ann"]["agility"]) == (True, 4, 1)


def test_a_card_that_recycles_itself_goes_under_the_deck_unless_a_deck_is_empty(tmp_path):
    text = """game = "karacterz"
    cards.Weave = {{ kind = "block", blocks = "agility", recycles_itself = true }}
    players.Ann = {{ hand = ["Weave", "Fireball"], deck = ["Dodge"], discard = [] }}
    players.Bo.deck = {}
    turn = [{{ play.Ann = "Weave" }}]"""
    for deck, piles in (('["Dodge"]', (["Dodge", "Weave"], [])), ("[]", (["Dodge"], ["Weave"]))):
        run("resolve", "-", "--save", tmp_path / "next.toml", "--force", stdin=text.format(deck))
        ann = tomli.loads((tmp_path / "next.toml").read_text())["players"]["Ann"]
        assert (ann["deck"], ann["discard"]) == piles
