import multiprocessing
import os

import pytest

from referee.core.boards.loader import Loader
from referee.core.checks import batch
from referee.core.checks.batch import Batch
from referee.core.checks.checking import Check
from tests.core.toy import GAMES, HEAD, TURN

PASSES = HEAD + TURN + "[expect]\ndamage.Bo = 3"
FAILS = HEAD + TURN + "[expect]\ndamage.Bo = 4"
LIBRARY = "[cards.Axe]\npower = 1"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    return write


@pytest.fixture
def pooled(monkeypatch):
    monkeypatch.setattr(batch, "POOL_FROM", 2)
    monkeypatch.setattr(batch, "_cores", lambda: 2)


def run(*paths, **options):
    run = Batch(list(paths), Check(Loader(GAMES, mixed=True, **options)))
    return [(each.file, each.status) for each in run.results()], run.status("failed")


def test_folders_are_searched_in_order_and_a_file_is_checked_once(write):
    write({"b.toml": PASSES, "a/z.TOML": PASSES, ".venv/x.toml": "?", ".hidden.toml": "?", "notes.txt": "?"})
    assert run(".") == ([("b.toml", "passed"), (os.path.join("a", "z.TOML"), "passed")], 0)
    assert len(run(".", "b.toml", "a")[0]) == 2


def test_linked_folders_are_searched_without_going_round(write):
    write({"shared/a.toml": FAILS, "mine/b.toml": PASSES})
    os.symlink("../shared", "mine/link")
    os.symlink("../mine", "shared/back")
    assert run("mine") == ([("mine/b.toml", "passed"), ("mine/link/a.toml", "failed")], 1)


def test_a_bad_file_does_not_stop_the_rest_and_outranks_a_failure(write):
    write({"a.toml": "?", "b.toml": FAILS, "c.toml": PASSES, "d.toml": HEAD, "e.toml": LIBRARY})
    checked = Batch(["."], Check(Loader(GAMES, mixed=True)))
    assert [each.status for each in checked.results()] == [
        "error",
        "failed",
        "passed",
        "no expectation",
        "library",
    ]
    assert checked.status("failed") == 2


@pytest.mark.parametrize(
    ("paths", "status"),
    [
        (["good.toml", "bare.toml"], 0),
        (["cards/l.toml"], 0),
        (["cards", "good.toml"], 0),
        (["cards"], 2),
        (["bare.toml"], 2),
        (["bare.toml", "cards/l.toml"], 2),
        (["empty"], 2),
        (["good.toml", "empty"], 2),
        (["good.toml", "*.tml"], 2),
        (["broken.toml"], 2),
        ([], 2),
    ],
)
def test_a_run_that_checks_nothing_is_no_pass(write, paths, status):
    write({"good.toml": PASSES, "bare.toml": HEAD, "cards/l.toml": LIBRARY, "empty/x.txt": ""})
    write({"broken.toml": "[cards.Axe]\npowr = 1"})
    assert run(*paths)[1] == status


def test_a_fault_in_the_rules_is_that_files_error(write, monkeypatch):
    write({"a.toml": PASSES, "b.toml": HEAD + "[expect]\nlegal = true"})
    monkeypatch.setattr(type(GAMES.get("toy")), "_hit", None)
    assert run(".") == ([("a.toml", "error"), ("b.toml", "passed")], 2)


def test_a_pool_gives_the_same_results_in_the_same_order(write, pooled):
    write({f"{n:03}.toml": FAILS if n % 7 else PASSES for n in range(120)})
    assert run(".") == ([(f"{n:03}.toml", "failed" if n % 7 else "passed") for n in range(120)], 1)
    assert {status for _, status in run(".", rulings={"hits-double": "yes"})[0]} == {"failed"}


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="the patch must reach the workers")
def test_a_workers_death_is_no_pass(write, pooled, monkeypatch):
    write({"a.toml": PASSES, "b.toml": PASSES})
    monkeypatch.setattr(Check, "file", lambda *_: os._exit(0))
    assert run(".") == ([("", "error")], 2)
