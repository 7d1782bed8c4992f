"""Shipped cards, of which a set is parsed one card at a time."""

import pytest
import tomli

from referee.core.files.library import Entry, data_folder, shipped
from referee.games import GAMES


@pytest.mark.parametrize("game", GAMES.ids)
def test_shipped_cards_are_what_their_whole_files_say(game):
    files = sorted((data_folder("cards") / game).glob("*.toml"))
    whole = {
        key: card for file in files for key, card in tomli.loads(file.read_text("utf-8"))["cards"].items()
    }
    entries = GAMES.get(game).shipped_cards.entries.values()
    assert {entry.key: entry.data for entry in entries} == whole
    for entry in entries:
        assert entry.names == Entry(entry.key, whole[entry.key], entry.document, entry.model).names


def test_only_the_card_that_is_asked_for_is_parsed(monkeypatch):
    parsed, loads = [], tomli.loads
    monkeypatch.setattr(tomli, "loads", lambda text: parsed.append(text) or loads(text))
    entries = shipped("fusion-world", GAMES.get("fusion-world").card_model).entries
    assert entries["fb03078"].names == ["Babidi", "Majin Buu"]
    assert entries["fb01001"].card.power == 15000
    assert [text.count("\nkind = ") for text in parsed if "[cards.F" in text] == [1]
