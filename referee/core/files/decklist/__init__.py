"""Deck lists as clients, sites, spreadsheets and chat give them.

`plain` cuts the text into lines, and `rows` reads each alone, with `tables`, `counts` and `tags`.
`reader` settles what only the whole list can tell.
"""

from referee.core.files.decklist.lines import DeckLine, DeckList, Vocabulary
from referee.core.files.decklist.reader import Contents, read_list

__all__ = ["Contents", "DeckLine", "DeckList", "Vocabulary", "read_list"]
