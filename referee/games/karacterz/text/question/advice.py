"""What to add to `calc`, for what its board lacks."""

from typing import Any

from referee.core.errors import Key, Missing
from referee.core.text.words import Data
from referee.games.karacterz.schema.keywords import STATS

_FIGURES = {
    "attack": "magic attack, +2",
    "block": "blocks agility, defend 2",
    "boost": "boost, atk 4, round",
}
_EQUIPMENT = "weapon, 1 hand, physical 4"


def example_figures(missing: Missing) -> str:
    given = missing.example if isinstance(missing.example, dict) else {}
    kind = given.get("kind", "attack")
    figures = _FIGURES.get("attack" if kind == "..." else kind, _EQUIPMENT)
    stat = given.get("type")
    return figures.replace("magic", stat) if stat in STATS else figures


def advice(missing: Missing, board: Data) -> str:
    key, example = missing.key, missing.example
    if missing.is_unknown_card:
        return f'Give its figures, in this form: --card "{missing.card_name}: {example_figures(missing)}"'
    holder = _at(board, key[:-1])
    card = holder.get("card") if isinstance(holder, dict) else holder
    value = example[0] if isinstance(example, list) and example else example
    if isinstance(card, str) and key[-1] == "weapon":
        return f'Write, for example: "{card}: {holder["choose"]} of {value}"'
    if isinstance(card, str) and key[-1] in ("choose", "draws", "discard"):
        return f'Write, for example: "{card}: {value if missing.options else "CARD"}"'
    if key[0] == "players" and key[-1] in ("hand", "deck", "discard", "hidden"):
        place = "discard pile" if key[-1] == "discard" else key[-1]
        return f'Add to --{str(key[1]).lower()}: "{place} CARD"'
    return "That takes a board file: `referee new karacterz` starts one."


def _at(data: Any, key: Key) -> Any:
    for part in key:
        if isinstance(data, dict):
            data = data.get(part)
        elif isinstance(data, list) and isinstance(part, int):
            data = data[part] if part < len(data) else None
    return data
