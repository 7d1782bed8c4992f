"""The commands, code and links that the docs show. `test_examples.py` checks their boards."""

import html
import re
import shlex

import pytest

import referee
from referee.games import GAMES
from referee.render.text import verdict_page
from tests.helpers import ROOT, run

PAGES = {page: page.read_text("utf-8") for page in sorted([ROOT / "README.md", *ROOT.glob("docs/*.md")])}
COMMANDS = [
    command
    for text in PAGES.values()
    for block in re.findall(r"(?ms)^```(?:sh|console)\n(.*?)^```", text)
    for command in re.findall(r"(?m)^(?:\$ )?referee (.*?)(?: > .*| +#.*)?$", block)
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_in_the_docs_runs(command, monkeypatch):
    monkeypatch.chdir(ROOT)
    words = shlex.split(command)
    result = run(*words)
    if any(re.fullmatch(r"[\w-]+\.(toml|json|txt)", word) for word in words):
        # It names a file of the reader's own, so that must be all that is wrong with it.
        assert "cannot read this file" in result.stderr
    else:
        assert result.exit_code == (words[0] == "diff" or ("--ruling" in words and words[0] == "check")), (
            result.output
        )


def test_the_python_in_the_docs_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = [block for text in PAGES.values() for block in re.findall(r"(?ms)^```python\n(.*?)^```", text)]
    assert blocks
    for block in blocks:
        exec(block.replace('Path("boards")', 'Path("examples/karacterz")'), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("game", GAMES.ids)
def test_a_games_page_has_all_its_rulings(game):
    text = PAGES[ROOT / f"docs/{game}.md"]
    assert [id for id in GAMES.get(game).rulebook.rulings if f"`{id}`" not in text] == []


def test_the_picture_shows_todays_breakdown():
    svg = (ROOT / "docs/breakdown.svg").read_text("utf-8").partition('class="referee-matrix"')[2]
    shown = html.unescape(" ".join(re.findall(r"<text[^>]*>([^<]*)", svg)))
    verdict = referee.resolve(referee.load(ROOT / "examples/karacterz/dodge-against-fireball.toml"))
    assert shown.split() == verdict_page(verdict, 80).plain().split(), "run `make docs`"
