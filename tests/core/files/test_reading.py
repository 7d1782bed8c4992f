import pytest

import referee
from referee.core import limits
from referee.core.files.reading import Document
from tests.core.toy import HEAD, TURN, load, load_file
from tests.helpers import ROOT

BOARD = HEAD.replace("Bo]", '"Zoë O\'Neil"]') + TURN.replace('"Bo"', '"Zoë O\'Neil"')


def outcome(tmp_path, raw):
    (tmp_path / "b.toml").write_bytes(raw)
    return referee.resolve(load_file(tmp_path / "b.toml")).outcome


@pytest.mark.parametrize(
    "raw",
    [
        BOARD.encode("utf-8-sig"),
        BOARD.replace("\n", "\r\n").encode(),
        BOARD.rstrip().encode(),
        BOARD.replace('cards = "Axe"', 'cards = {\n  card = "Axe", # TOML 1.1\n}').encode(),
        BOARD.replace('target = "Zoë O\'Neil"', 'Target = " zoe  o’neil"').encode(),
        BOARD.replace('target = "Zoë', 'target = "Zoe\u0308').encode(),
        BOARD.replace('cards = "Axe"', 'cards = ["1x AXE"]').replace('"toy"', '"Toy"').encode(),
    ],
    ids=["bom", "crlf", "no-last-newline", "toml-1.1", "spelling", "decomposed", "case"],
)
def test_a_file_as_people_save_it_gives_the_same_ruling(tmp_path, raw):
    assert outcome(tmp_path, raw)["damage"] == {"Ann": 0, "Zoë O'Neil": 3}


@pytest.mark.parametrize(
    ("raw", "line", "cause"),
    [
        (BOARD.encode("utf-16"), 1, "UTF-16"),
        (HEAD.encode("utf-16-le"), 1, "UTF-16"),
        (BOARD.encode("latin-1"), 5, "Latin-1"),
        (b"```toml\n" + HEAD.encode(), 1, "code fence"),
        (HEAD.replace("\n", "\r").encode(), 1, "carriage return"),
        (b"", 1, "empty"),
        (b" \r\n", 1, "empty"),
        (b"# only a comment\n", 1, "which game"),
        ("game = “toy”".encode(), 1, "curly quotes"),
        ('game = "toy”'.encode(), 1, "curly quotes"),
        ('game\u00a0= "toy"'.encode(), 1, r"U\+00A0"),
        (b'game = "toy"\ncards = Magic Staff', 2, 'write "Magic Staff"'),
        (b'game = "toy"\nworn = True', 2, "lower case"),
        (b'game = "toy"\nhand = [2x Axe]', 2, "starts with a number"),
        (b'game = "toy"\n[players.Mary Ann]', 2, "needs quotes"),
        (b'game = "toy"\n[turn]\n[turn]', 3, r"\[\[turn\]\]"),
        (b'game = "toy"\nformat = 2\nnovelty = 1', 2, "newer format"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_line_and_cause(tmp_path, raw, line, cause):
    with pytest.raises(referee.InputError, match=cause) as caught:
        outcome(tmp_path, raw)
    assert [problem.line for problem in caught.value.problems] == [line]


def test_a_folder_and_a_missing_file_are_named(tmp_path):
    with pytest.raises(referee.InputError, match="folder"):
        Document.read(tmp_path)
    with pytest.raises(referee.InputError, match=r"gone\.toml: cannot read"):
        Document.read(tmp_path / "gone.toml")


PAST_A_LIMIT = {
    "size": "#" * limits.FILE_BYTES,
    "values": "hand = [" + "1," * limits.VALUES + "]",
    "lists": "x = " + "[" * 40 + "]" * 40,
    "more lists than Python can recurse": "x = " + "[" * 100_000,
    "dots": "x" + ".x" * 40 + " = 1",
    "many dots": "".join(f"k{n}{'.x' * 400} = 1\n" for n in range(500)),
    "number": f"damage = {limits.NUMBER + 1}",
    "digits": "damage = " + "9" * 10_000,
    "copies": 'hand = ["999999999999x Axe"]',
    "pile": 'hand = ["600x Axe", "600x Axe"]',
    "players": "".join(f"[players.p{n}]\n" for n in range(limits.PLAYERS)),
    "turns": "[[turn]]\n" * (limits.TURNS + 1),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(tmp_path, name):
    with pytest.raises(referee.InputError, match="the limit"):
        outcome(tmp_path, (HEAD + PAST_A_LIMIT[name]).encode())


def test_a_board_at_the_limits_is_ruled_on():
    board = load(HEAD + TURN * limits.TURNS)
    assert board.play().ledger.outcome["damage"]["Bo"] == 3 * limits.TURNS


def test_the_docs_state_every_limit():
    tables = (ROOT / "docs/boards.md").read_text("utf-8").partition("## Limits")[2]
    tables += (ROOT / "docs/odds.md").read_text("utf-8").partition("| Limit |")[2]
    figures = {name: value for name, value in vars(limits).items() if type(value) is int and name != "FORMAT"}
    assert f"| {figures.pop('FILE_BYTES') // 1_000_000} MB |" in tables
    assert [name for name, value in figures.items() if f"| {value:,} |" not in tables] == []


@pytest.mark.parametrize("text", ["a = { b = 1 }\na.c = 2", "turn = []\n[[turn]]"])
def test_adding_to_an_inline_value_is_explained(text):
    with pytest.raises(referee.InputError, match=r"b\.toml:2: .* cannot be added to later"):
        Document("b.toml", text)
