"""The sample league goes through its erratum, as docs/errata.md tells it."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.helpers import ROOT, run

ERRATUM = ("--cards", "errata/warhammer.toml")
NEW_DAMAGE = {
    "cleave": 7 + 3,
    "cleave-into-plate": 7 + 3 - 3,
    "full-bonus-on-cleave": 7 + 3,
    "great-maul": 7 + 3,
}


@pytest.fixture(autouse=True)
def league(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/league", tmp_path / "league"))


def rulings():
    return {path.stem: path.read_text() for path in Path("rulings").iterdir()}


def test_an_erratum_is_seen_recorded_and_then_holds():
    before = rulings()
    assert run("check", ".").stdout == "12 passed, 2 valid libraries\n"
    diff = run("diff", "rulings", *ERRATUM, "-f", "json")
    changed = {Path(each["file"]).stem: each for each in json.loads(diff.stdout)["changed"]}
    assert diff.exit_code == 1
    assert {name: changed[name]["changes"][0]["new"] for name in NEW_DAMAGE} == NEW_DAMAGE

    Path("cards.toml").write_text(Path("cards.toml").read_text().replace("physical = 9", "physical = 7"))
    assert run("check", "rulings").exit_code == 1
    assert run("record", "rulings").exit_code == 0
    new = {
        name: re.sub(r"Bo = \d+\n$", f"Bo = {damage}\n", before[name]) for name, damage in NEW_DAMAGE.items()
    }
    assert rulings() == before | new
    assert (run("check", "rulings").exit_code, run("diff", "rulings", *ERRATUM).exit_code) == (0, 0)


def test_the_walk_through_shows_what_the_commands_print():
    blocks = re.findall(r"(?ms)^```shell\n(.*?)^```", (ROOT / "docs/errata.md").read_text("utf-8"))
    calls = re.findall(r"(?m)^\$ referee (.*)\n((?:[^$].*\n)*)", "".join(blocks))
    assert len(calls) == 4
    for call, shown in calls:
        lines = (
            r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) for line in shown.splitlines(True)
        )
        printed = run(*call.split()).stdout
        assert re.fullmatch("".join(lines), printed), printed
