"""Colour on a terminal, and the settings that turn it off."""

import pytest

from referee.cli import console
from referee.render.page import Page

BOLD, RED, RESET = "\x1b[1m", "\x1b[31m", "\x1b[0m"


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ({}, f"{RED}{BOLD}Foul{RESET}\n"),
        ({"NO_COLOR": "1"}, f"{BOLD}Foul{RESET}\n"),
        ({"TERM": "dumb"}, "Foul\n"),
        ({"FORCE_COLOR": ""}, "Foul\n"),
    ],
)
def test_a_style_follows_the_settings(settings, shown, monkeypatch, capsys):
    for key, value in ({"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm"} | settings).items():
        monkeypatch.setenv(key, value)
    page = Page(80)
    page.write("Foul", "bold red")
    console.show(page)
    assert capsys.readouterr().out == shown
