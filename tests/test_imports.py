"""Imports run one way: cli → render and games → core."""

import ast
import subprocess
import sys

import pytest

from tests.helpers import ROOT

SOURCES = sorted(
    path for layer in ("core", "games", "render") for path in (ROOT / "referee" / layer).rglob("*.py")
)


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_layer_imports_only_itself_and_the_core(path):
    parts = path.relative_to(ROOT).parent.parts
    allowed = ("referee.core.", ".".join(parts[:3]) + ".")
    barred = {"typer"} if parts[1] == "render" else {"typer", "rich"}
    for name in imported(path):
        assert name.split(".")[0] not in barred
        assert not name.startswith("referee") or name.startswith(allowed)


def test_resolve_loads_no_other_game_and_no_rich_when_piped():
    script = (
        "import atexit, sys; from referee.cli import main; "
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    board = ROOT / "examples/karacterz/demonstration.toml"
    done = subprocess.run(
        [sys.executable, "-c", script, "resolve", board], capture_output=True, text=True, check=True
    )
    modules = done.stderr.split()
    assert {name.split(".")[2] for name in modules if name.startswith("referee.games.")} == {"karacterz"}
    assert "rich.console" not in modules
