import shutil
import subprocess

import pytest

import referee
from referee.cli.app import COMMANDS
from referee.cli.manual import boards
from referee.render.manual import Code, Item, Manual, roff
from tests.helpers import ROOT, run

PAGES = {"referee": "referee.1", "board": "referee-board.5"}


@pytest.mark.parametrize("page", PAGES)
def test_the_shipped_page_has_not_drifted(page):
    same = (ROOT / "man" / PAGES[page]).read_text() == run("man", page, "--roff").stdout
    assert same, f"run: referee man {page} --roff > man/{PAGES[page]}"


@pytest.mark.skipif(not shutil.which("mandoc"), reason="needs mandoc")
@pytest.mark.parametrize("file", PAGES.values())
def test_mandoc_has_no_complaint(file):
    done = subprocess.run(["mandoc", "-T", "lint", ROOT / "man" / file], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_manual_shows_every_command_and_the_statuses():
    text = run("man").stdout
    assert all(f"referee {name}" in text for name in COMMANDS)
    assert "--ruling ID=READING" in text
    assert "EXIT STATUS" in text


def test_the_board_in_the_manual_holds():
    (example,) = (block for block in boards.manual().blocks if isinstance(block, Code))
    referee.check(referee.loads("\n".join(example.lines)))


def test_text_is_never_read_as_roff():
    source = roff(Manual("x", 1, "y", [Item("--a", ".so \\n 'é'")]), "1", "2000-01-01")
    assert source.splitlines()[-2:] == [r"\fB\-\-a\fR", r"\&.so \en \(aq\[u00E9]\(aq"]
