import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Work in an empty folder, 80 columns wide, and write files there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write
