import pytest
import tomli

from referee.core.files.reading import Document
from referee.core.prompt.board_text import BoardText
from referee.core.text.errors import Refused

PLAYERS = ["Ann", "Bo"]
HEAD = 'game = "x"  # the game\n\n[players.Ann]  # first\ndamage = 1\n\n[players.Bo]\n'
TURN = '\n[[turn]]  # opening\nplay.Ann = "A"\n'
EXPECT = "\n# as ruled\n[expect]\ndamage.Bo = 3  # three\n"
LAYOUTS = {
    "usual": HEAD + TURN + EXPECT,
    "crlf": (HEAD + TURN + EXPECT).replace("\n", "\r\n"),
    "no last newline": (HEAD + TURN + EXPECT).rstrip(),
    "expect first": HEAD + EXPECT + TURN,
    "dotted expect": "expect.damage.Bo = 3  # three\n" + HEAD + TURN,
    "players last": 'game = "x"\n' + TURN + EXPECT + "[players.Ann]  # first\ndamage = 1\n[players.Bo]\n",
    "inline": """game = "x"
players = { Ann = { damage = 1 }, Bo = {} }  # first
turn = [{ play = { Ann = "A" } }]  # opening
expect = { damage = { Bo = 3 } }  # three
""",
    "dotted players": 'game = "x"\nplayers.Ann.damage = 1  # first\nplayers.Bo = {}\n' + TURN + EXPECT,
    "a header in a string": 'title = """\n[[turn]]\n"""\n' + HEAD + TURN + EXPECT,
    "crlf in a string": ('title = """\none\ntwo"""\n' + HEAD + TURN + EXPECT).replace("\n", "\r\n"),
}


def text_of(text):
    return BoardText.of(Document("b.toml", text))


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_changes_keep_every_comment_and_value(text):
    board = text_of(text)
    assert str(board) == text
    board = board.with_expect_fixed(1).with_turn(1, {"play": {"Bo": ["B"]}}, PLAYERS)
    board = board.with_last_turn(1, {"play": {"Bo": ["B"]}}, {"play": {"Bo": ["B", "C"]}}, PLAYERS)
    board = board.with_value(("cards", "Ice Lance"), {"plus": 2, "powers": [{"heal": 1}]})
    board = board.with_value(("players", "Cy"), {}).with_value(("players", "Ann", "damage"), 2)
    board = board.with_value(("rulings", "r"), "no").with_value(("round",), 2)
    board = board.with_value(("turn", 0, "target"), "Bo").with_value(("cards", "Axe"), {"plus": 1})

    expected = {key: value for key, value in tomli.loads(text).items() if key != "expect"} | {
        "players": {"Ann": {"damage": 2}, "Bo": {}, "Cy": {}},
        "cards": {"Ice Lance": {"plus": 2, "powers": [{"heal": 1}]}, "Axe": {"plus": 1}},
        "rulings": {"r": "no"},
        "round": 2,
        "turn": [
            {"play": {"Ann": "A"}, "target": "Bo", "expect": {"damage": {"Bo": 3}}},
            {"play": {"Bo": ["B", "C"]}},
        ],
    }
    assert tomli.loads(str(board)) == expected
    comments = [line.partition("#")[2].strip() for line in text.splitlines() if "#" in line]
    assert [comment for comment in comments if comment not in str(board)] == []
    assert str(board).count("\r\n") == (str(board).count("\n") if "\r" in text else 0)


def test_a_users_turn_grows_with_its_comments():
    text = HEAD + "[[turn]]\n[[turn.action]]  # keep\nplay = 'A'  # this too\n"
    old, new = {"action": [{"play": "A"}]}, {"action": [{"play": "A"}, {"attack": "A", "with": ["B"]}]}
    grown = str(text_of(text).with_last_turn(0, old, new, PLAYERS))
    assert grown.startswith(text)
    assert tomli.loads(grown)["turn"] == [new]


def test_a_value_that_is_replaced_leaves_its_comments():
    text = HEAD + 'hand = [\n  "A #1",  # drawn late\n]\n'
    changed = str(text_of(text).with_value(("players", "Bo", "hand"), ["B"]))
    assert changed == HEAD + 'hand = ["B"]\n# drawn late\n'


def test_an_expect_from_before_any_turn_is_about_the_start():
    data = tomli.loads(str(text_of(HEAD + EXPECT).with_expect_fixed(0).with_turn(0, {}, PLAYERS)))
    assert (data["expect_at_start"], "expect" in data) == ({"damage": {"Bo": 3}}, False)


def test_two_expects_of_one_moment_are_joined_unless_they_disagree():
    fixed = text_of(HEAD + TURN + "expect.damage.Ann = 1\n" + EXPECT).with_expect_fixed(1)
    assert tomli.loads(str(fixed))["turn"][0]["expect"] == {"damage": {"Ann": 1, "Bo": 3}}
    with pytest.raises(Refused, match="disagree"):
        text_of(HEAD + TURN + "expect.damage.Bo = 4\n" + EXPECT).with_expect_fixed(1)
