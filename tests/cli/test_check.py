import json
from xml.etree import ElementTree

import pytest

from tests.cli.boards import FOUL, NO_EXPECTATION, board
from tests.helpers import run


@pytest.fixture
def folder(write):
    write("bad.toml", board().replace("[expect]", "[expect]\ncastel.Ann = 20"))
    write("bare.toml", NO_EXPECTATION)
    write("fails.toml", board(18))
    write("passes.toml", board())


def test_passes_are_quiet(write):
    result = run("check", write("a.toml", board()), write("b.toml", board()))
    assert (result.exit_code, result.stdout, result.stderr) == (0, "2 passed\n", "")


def test_a_failure_shows_its_place_both_values_and_the_breakdown(write):
    result = run("check", write("a.toml", board(18)))
    assert result.exit_code == 1
    assert "a.toml:11: expect.castle.Bo: expected 18, got 17\n" in result.stdout
    assert "Bo's castle" in result.stdout
    assert result.stdout.endswith("0 passed, 1 failed\n")


def test_errors_go_to_standard_error_and_the_rest_is_still_checked(folder):
    result = run("check", ".")
    assert result.exit_code == 2
    assert (
        result.stderr == 'error: bad.toml:11: expect.castel: unknown key "castel". Did you mean "castle"?\n'
    )
    assert result.stdout.endswith("1 passed, 1 failed, 1 error, 1 with no expectation\n")


def test_a_ruling_applies_to_the_whole_run(write):
    write("a.toml", board())
    result = run("check", ".", "--ruling", "defence-against-excess=no")
    assert result.exit_code == 1
    assert "expected 17, got 14" in result.stdout


def test_an_erratum_applies_to_the_whole_run(write):
    ogre = "[cards.Ogre]\nkind = 'unit'\nattack = {}\ndefence = 2\nhealth = 6\n"
    write("cards.toml", ogre.format(12))
    named = board().replace("{ attack = 12, defence = 2, health = 6 }", '"Ogre"')
    write("a.toml", f'libraries = ["cards.toml"]\n{named}')
    assert run("check", ".").stdout == "1 passed, 1 valid library\n"
    assert "expected 17, got 16" in run("check", "a.toml", "--cards", write("e.toml", ogre.format(13))).stdout


def test_standard_input_is_checked():
    assert run("check", "-", stdin=board(18)).exit_code == 1


def test_json(folder):
    report = json.loads(run("check", ".", "--format", "json").stdout)
    assert [each["status"] for each in report["files"]] == ["error", "no expectation", "failed", "passed"]
    (failure,) = report["files"][2]["failures"]
    assert (failure["line"], failure["expected"], failure["actual"]) == (11, 18, 17)
    assert [(each["file"], each["line"], each["key"]) for each in report["errors"]] == [
        ("bad.toml", 11, "expect.castel")
    ]
    assert (report["ok"], report["counts"]["passed"]) == (False, 1)


def test_junit(folder):
    (suite,) = ElementTree.fromstring(run("check", ".", "--format", "junit").stdout_bytes)
    assert [suite.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["4", "1", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [["error"], ["skipped"], ["failure"], []]
    assert "expected 18, got 17" in suite.find("testcase/failure").get("message")


def test_github(write):
    result = run("check", write("a,b.toml", board(18, title="100%: sure")), "--format", "github")
    annotation, summary = result.stdout.splitlines()
    assert annotation.startswith("::error file=a%2Cb.toml,line=11,title=100%25%3A sure::a,b.toml:11: ")
    assert "expected 18, got 17%0A" in annotation
    assert summary == "0 passed, 1 failed"


@pytest.mark.parametrize(
    ("format", "mark"),
    [("text", "error: "), ("json", '"message"'), ("junit", "<error"), ("github", "::error")],
)
@pytest.mark.parametrize("args", [["gone.toml"], ["bare.toml"], ["passes.toml", "--ruling", "nonsense=no"]])
def test_every_format_shows_a_run_that_checked_nothing(folder, args, format, mark):
    result = run("check", *args, "--format", format)
    assert result.exit_code == 2
    assert mark in result.output


def test_github_logs_what_it_cannot_annotate(write):
    for number in range(12):
        write(f"{number:02}.toml", board(18))
    lines = run("check", ".", "--format", "github").stdout.splitlines()
    assert sum(line.startswith("::error") for line in lines) == 10
    assert [line[:7] for line in lines if ".toml:11:" in line[:12]] == [f"{n:02}.toml" for n in range(12)]


def test_a_junit_class_is_the_path_with_dots(write, tmp_path):
    (tmp_path / "league").mkdir()
    write("league/v1.2.toml", board())
    report = ElementTree.fromstring(run("check", ".", "--format", "junit").stdout_bytes)
    assert report.find("testsuite/testcase").get("classname") == "league.v1_2"


@pytest.mark.parametrize("tail", ["", "[expect]"])
def test_a_foul_fails_a_board_that_expects_nothing(write, tail):
    assert run("check", write("a.toml", board()), write("b.toml", FOUL + tail)).exit_code == 1


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("pyproject.toml", '[project]\nname = "x"', 0),
        ("ruff.toml", "", 0),
        ("lint.toml", "[format]\nquote-style = 'double'", 0),
        ("wrangler.toml", 'name = "x"\ntitle = "y"', 0),
        ("b.toml", board().replace("game", "gmae"), 2),
        ("b.toml", 'gmae = "castles"\n[plyers.Ann]', 2),
        ("b.toml", "[card.Ogre]\nattack = 1", 2),
        ("b.toml", 'title = "To do"', 2),
    ],
)
def test_another_tools_file_is_skipped_and_a_mistyped_board_is_not(write, name, text, status):
    write("a.toml", board())
    write(name, text)
    assert (run("check", ".").exit_code, run("check", name).exit_code) == (status, status)
