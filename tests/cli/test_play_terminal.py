"""The prompt in a real terminal."""

import os
import re
import sys

import pexpect
import pytest

import referee
from referee.games import GAMES

THREE_PLAYERS = """\
seat Ann: katana, half plate, 3 phys stats, deck 12
seat Bo: magic 11, padded, deck 12
seat Cy: agility 9, deck 12
card Cut: physical attack +3
card Zap: magic attack +1
card Jab: agility attack +2
ann cut at bo; bo zap at cy; cy jab at ann
ann cut at cy; bo zap at ann; cy jab at bo
ann cut at bo; bo zap at ann; cy jab at bo
undo
ann cut at cy; bo zap at ann; cy jab at bo
ann cut at bo; bo zap at cy; cy jab at ann
ann cut at bo; bo zap at cy; cy jab at ann
ann cut at cy; bo zap at ann; cy jab at bo
ann cut at bo; bo zap at cy; cy jab at ann
ann cut at cy; bo zap at ann; cy jab at bo
ann cut at bo; bo zap at cy; cy jab at ann
ann cut at cy; bo zap at ann; cy jab at bo
"""


class Terminal:
    def __init__(self, path, columns, *options):
        env = {key: value for key, value in os.environ.items() if key != "COLUMNS"}
        env |= {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
        command = ["-m", "referee", "play", str(path), *options]
        self.child = pexpect.spawn(
            sys.executable, command, env=env, dimensions=(24, columns), encoding="utf-8"
        )
        self.child.delaybeforesend = None
        self.greeting = self._until_prompt()

    def type(self, keys):
        """What is printed in answer."""
        self.child.send(f"{keys}\r")
        self.child.expect_exact("\x1b[?2004l")
        return self._until_prompt()

    def _until_prompt(self):
        # A prompt starts by turning bracketed paste on, and ends by turning it off.
        self.child.expect_exact("\x1b[?2004h")
        return re.sub(r"\x1b\[[\d;?]*[a-zA-Z]|\r", "", self.child.before)

    def leave(self):
        self.child.sendeof()
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus


@pytest.mark.parametrize("columns", [40, 100])
def test_ten_turns_of_three_players_take_under_900_characters(tmp_path, columns):
    terminal = Terminal(tmp_path / "g.toml", columns)
    assert "Seat each player" in terminal.greeting
    answers = [terminal.type(line) for line in THREE_PLAYERS.splitlines()]
    assert terminal.leave() == 0
    assert len(THREE_PLAYERS) < 900
    assert max(len(line) for answer in answers for line in answer.splitlines()) <= columns

    # Five of each player's attacks go each way. Half-Plate defends 1 against Magic and 3 against Agility.
    cut, zap, jab = 8 + 3 + 3, 11 + 1, 9 + 2
    expected = {"Ann": 5 * (zap - 1 + jab - 3), "Bo": 5 * (cut - 2 + jab - 2), "Cy": 5 * (cut + zap)}
    verdict = referee.resolve(referee.load(tmp_path / "g.toml"))
    assert (len(verdict.turns), verdict.outcome["damage"]) == (10, expected)
    assert all(f"{name} {damage} (" in answers[-1] for name, damage in expected.items())


def test_questions_completion_history_and_ctrl_c(tmp_path):
    terminal = Terminal(tmp_path / "g.toml", 80)
    for line in ("seat Ann: physical 5", "seat Bo", "seat Cy"):
        terminal.type(line)
    assert "Type its figures" in terminal.type("ann haymaker")
    assert "2. Cy" in terminal.type("physical attack +4")
    assert "Cy 9" in terminal.type("2")
    assert "1. Bo" in terminal.type("\x1b[A")
    assert "Bo 9" in terminal.type("bo")
    terminal.child.send("half a li\x03")
    terminal._until_prompt()
    terminal.child.send("und\t")
    terminal.child.expect_exact("o")
    assert "Bo 0" in terminal.type("")
    assert terminal.leave() == 0


@pytest.mark.parametrize("game", GAMES.ids)
def test_help_fits_a_narrow_screen(tmp_path, game):
    terminal = Terminal(tmp_path / "g.toml", 40, "--game", game)
    lines = terminal.type("help").strip().splitlines()
    assert (len(lines) <= 22, max(map(len, lines)) <= 40) == (True, True), lines
    assert terminal.leave() == 0
