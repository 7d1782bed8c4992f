import io
import sys

import pytest

from referee.cli import console


@pytest.mark.parametrize(
    ("terminal", "slow", "drawn"), [(True, True, True), (True, False, False), (False, True, False)]
)
def test_a_bar_is_drawn_only_for_a_long_run_on_a_terminal(monkeypatch, terminal, slow, drawn):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(console, "_SECONDS_BEFORE_BAR", -1 if slow else 3600)
    assert list(console.progress("abc", 3, lambda item: item == "b")) == ["a", "b", "c"]
    assert ("Checking" in stream.getvalue()) == drawn
