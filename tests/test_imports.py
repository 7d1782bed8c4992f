"""Imports run one way: cli → render and games → core, and never in a circle."""

import ast
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter

import pytest

from referee.games import GAMES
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


MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "referee").rglob("*.py")
}


def modules_imported(module):
    """Those under `TYPE_CHECKING` and inside functions too."""
    names = (name if name in MODULES else name.rpartition(".")[0] for name in imported(MODULES[module]))
    return {name for name in names if name in MODULES}


@pytest.mark.parametrize(
    "part", ["core", "render", "cli", *(f"games.{id.replace('-', '_')}" for id in GAMES.ids), ""]
)
def test_no_imports_run_in_a_circle(part):
    graph = {
        module: modules_imported(module)
        for module in MODULES
        if module.startswith(f"referee.{part}".strip("."))
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


@pytest.mark.parametrize("game", [id.replace("-", "_") for id in GAMES.ids])
def test_an_engine_imports_no_script_text_or_tool(game):
    engine = [module for module in MODULES if module.startswith(f"referee.games.{game}.engine")]
    barred = tuple(f"referee.games.{game}.{room}" for room in ("script", "text", "tools"))
    assert engine
    assert [
        (module, name) for module in engine for name in modules_imported(module) if name.startswith(barred)
    ] == []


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
