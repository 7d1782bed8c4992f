"""`referee deck`."""

import json

import pytest

from tests.helpers import run

each = pytest.mark.parametrize
RED = {f"FS01-{number:02}": 4 for number in range(2, 15)}


def judge(text, *options):
    result = run("deck", "-", "--game", "fusion-world", "--format", "json", *options, stdin=text)
    return result.exit_code, json.loads(result.stdout)


def listing(changes=(), form="{count} {number}", leader="1 FS01-01"):
    counts = RED | dict(changes)
    return "\n".join([leader, *(form.format(count=n, number=k) for k, n in counts.items() if n)])


@each(
    "form",
    [
        "{count} {number}", "{count}x{number}", "{count}X {number}", "{number} x{count}", "{number}x{count}",
        "{count} {number} Android 17", "{count} Son Gohan : Adolescence ({number})",
        "{count} {number}_p1 // art", "{count} 10x Kamehameha ({number})", "{count} {number} 10x Kamehameha",
        "{count} {number}-p2 # art", "{number}: {count}", "{number},{count}", "{count}\t{number}\r",
    ],
)  # fmt: skip
def test_spellings(form):
    status, verdict = judge(listing(form=form).lower())
    assert (status, verdict["outcome"]["cards"], verdict["not_checked"]) == (0, 52, [])


@each(
    "leader",
    [
        "Leader: FS01-01",
        "Leader:\n1 FS01-01",
        "Leader: Son Goku",
        "Leader\n1 FS01-01\nMain Deck (52)",
        "FS01-01",
        "Total: 52\n1 FS01-01",
    ],
)
def test_leader_lines(leader):
    assert judge(listing(leader=leader))[1]["outcome"] == {
        "legal": True, "fouls": [], "cards": 52, "leader": "FS01-01", "unknown": [],
    }  # fmt: skip


@each("colon", [":", "%3A"])
def test_a_link(colon):
    cards = ",".join(f"{number}{colon}{count}" for number, count in RED.items())
    status, verdict = judge(f"https://example.org/?deck=XX09-001-F{colon}1,{cards}&type=x")
    assert (status, verdict["outcome"]["leader"], verdict["outcome"]["cards"]) == (0, "XX09-001", 52)


@each(
    ("changes", "fouls"),
    [
        ({"FS01-02": 2}, []),
        ({"FS01-02": 1}, ["deck-size"]),
        ({"FS01-15": 4, "FS01-16": 4}, []),
        ({"FS01-15": 4, "FS01-16": 4, "XX01-001": 1}, ["deck-size"]),
        ({"FS01-02": 5}, ["deck-copies"]),
        ({"FS01-02_p1": 1}, ["deck-copies"]),
        ({"XX01-001": 5}, ["deck-copies"]),
        ({"FB01-131": 8}, ["deck-color"]),
        ({"FS02-05": 1}, ["deck-color"]),
        ({"FS02-10": 1}, ["deck-color", "deck-super-combo"]),
        ({"FS02-01": 1}, ["deck-leader"]),
        ({"FB01-005": 1}, ["banned"]),
        ({"SB01-011": 1}, []),
        ({"SB01-011": 2}, ["limited"]),
    ],
)
def test_rules(changes, fouls):
    status, verdict = judge(listing(changes))
    assert (status, verdict["outcome"]["fouls"]) == (int(bool(fouls)), fouls)


def test_an_unknown_single_card_may_be_the_leader():
    assert judge(listing(leader=""))[1]["outcome"]["fouls"] == ["deck-leader"]
    verdict = judge(listing(leader="1 XX01-001"))[1]
    assert (verdict["outcome"]["legal"], verdict["outcome"]["cards"]) == (True, 52)
    assert {"rule": "deck-leader", "needs": "cards.XX01-001"} in verdict["not_checked"]
    assert judge(listing({"FS02-05": 1}, leader="1 XX01-001"))[1]["outcome"]["fouls"] == ["deck-color"]


def test_a_library_replaces_the_ban_list_and_adds_dragon_balls(tmp_path):
    library = tmp_path / "mine.toml"
    library.write_text(
        '[cards."Ban list"]\nkind = "list"\ndate = "May 2030"\nbanned = ["FS01-15"]\n'
        '[cards.XX01-001]\ncolor = "red"\nkeywords = ["dragon-ball"]\n'
    )
    for changes, fouls in [
        ({"FB01-005": 1}, []), ({"FS01-15": 1}, ["banned"]),
        ({"XX01-001": 7}, []), ({"XX01-001": 8}, ["deck-dragon-ball"]),
    ]:  # fmt: skip
        assert judge(listing(changes), "--cards", library)[1]["outcome"]["fouls"] == fouls


@each("line", ["4 Piccolo", "My deck", "4 FS01-15 x2", "4 FS01-15 FS01-16", "-1 FS01-15"])
def test_an_unclear_line_is_an_error(line):
    status, result = judge(f"1 FS01-01\n{line}\n")
    assert (status, result["errors"][0]["line"]) == (2, 2)
