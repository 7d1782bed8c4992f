"""The commands, code and links that the docs show. `test_examples.py` checks their boards."""

import html
import re
import shlex

import pytest

from docs.picture import PICTURES, printed
from referee.games import GAMES
from tests.helpers import ROOT, run

PAGES = {page: page.read_text("utf-8") for page in sorted([ROOT / "README.md", *ROOT.glob("docs/*.md")])}
BLOCKS = [
    (page, kind, block)
    for page, text in PAGES.items()
    for kind, block in re.findall(r"(?ms)^```(sh|console|text)\n(.*?)^```", text)
]
COMMANDS = [
    pytest.param(page, command, shown if kind == "console" else "", id=command)
    for page, kind, block in BLOCKS
    if kind != "text"
    for command, shown in re.findall(
        r"(?m)^(?:\$ )?referee (?!play)(.*?)(?: > .*| +#.*)?\n((?:(?!\$|referee).*\n)*)", block
    )
]
GAMES_KEPT = [
    pytest.param(page, block, id=page.name)
    for page, _, block in BLOCKS
    if re.search(r"(?m)^(> )?seat ", block)
]


def not_printed(shown, printed):
    """The lines of a page's sample that the program does not print, however it wraps them."""
    lines = (" ".join(line.split()) for line in shown.splitlines())
    words = iter(printed.split())
    return [
        line for line in lines if line not in ("...", "…") and not all(word in words for word in line.split())
    ]


@pytest.mark.parametrize(("page", "command", "shown"), COMMANDS)
def test_a_command_in_the_docs_runs(page, command, shown, monkeypatch, tmp_path):
    """The README's must work for someone who has only installed the package."""
    monkeypatch.chdir(tmp_path if page.name == "README.md" else ROOT)
    monkeypatch.setenv("COLUMNS", "80")
    stdin = None
    for part in command.split(" | referee "):
        words = shlex.split(part)
        result = run(*words, stdin=stdin)
        stdin = result.stdout
    if any(re.fullmatch(r"[\w-]+\.(toml|json|txt)|boards", word) for word in words):
        # It names a file of the reader's own, so that must be all that is wrong with it.
        assert "cannot read this file" in result.output
    else:
        differs = words[0] == "diff" or ("--ruling" in words and words[0] == "check")
        assert result.exit_code == differs, result.output
        assert not_printed(shown, result.output) == []


@pytest.mark.parametrize(("page", "block"), GAMES_KEPT)
def test_a_game_in_the_docs_can_be_kept(page, block, monkeypatch, tmp_path):
    monkeypatch.setenv("COLUMNS", "100")
    game = next((id for id in GAMES.ids if page.name.startswith(id)), "karacterz")
    typed = re.findall(r"(?m)^> (.*\n)", block)
    result = run("play", tmp_path / "game.toml", "-g", game, stdin="".join(typed) or block)
    assert result.exit_code == 0, result.output
    if typed:
        assert not_printed(re.sub(r"(?m)^[>$] .*\n", "", block), result.output) == []


def test_the_python_in_the_docs_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = [block for text in PAGES.values() for block in re.findall(r"(?ms)^```python\n(.*?)^```", text)]
    assert blocks
    for block in blocks:
        exec(block.replace('Path("boards")', 'Path("examples/karacterz")'), {"__name__": __name__})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[page])
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("game", GAMES.ids)
def test_a_games_page_has_all_its_rulings(game):
    text = PAGES[ROOT / f"docs/{game}.md"]
    assert [id for id in GAMES.get(game).rulebook.rulings if f"`{id}`" not in text] == []


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_shows_what_is_printed_today(name):
    svg = (ROOT / "docs" / name).read_text("utf-8").partition('class="referee-matrix"')[2]
    shown = html.unescape("".join(re.findall(r"<text[^>]*>([^<]*)", svg)))
    assert "".join(shown.split()) == "".join(printed(PICTURES[name]).plain.split()), "run `make docs`"
