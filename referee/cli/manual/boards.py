"""referee-board(5), from the JSON Schema of each game's models."""

from collections import deque
from collections.abc import Iterator

from referee.core import limits
from referee.core.analysis.json_schema import Schema, game_definitions, referent, tables
from referee.core.boards.game import AnyGame
from referee.core.names import inline_toml, listed
from referee.core.schema.common import BoardFile, Card
from referee.games import GAMES
from referee.render.manual import Block, Code, Heading, Item, Manual

_GAMES_OWN = ("players", "turn", "expect")
_TYPES = {"string": "text", "integer": "number", "boolean": "true or false"}
_EXAMPLE = """game = "castles"
title = "Does the excess reach the castle?"

[players.Ann]
castle = { defence = 3, health = 20 }
champion = { attack = 12, defence = 2, health = 6 }

[players.Bo]
castle = { defence = 3, health = 20 }
champion = { attack = 5, defence = 2, health = 4 }

[[turn]]

[expect]
castle.Bo = 17"""


def manual() -> Manual:
    shared = {key: field for key, field in BoardFile.model_fields.items() if key not in _GAMES_OWN}
    blocks: list[Block] = [
        Heading("DESCRIPTION"),
        "A board is a UTF-8 TOML file with a game's state under [players], what is played under [[turn]], "
        "and what must hold at the end under [expect]. A card library is a file with only [cards] or "
        "[rulings], and optionally game, format and title. `referee new GAME` prints a board to start from.",
        "Names and fixed words match whatever their case, accents, spacing, hyphens or kind of apostrophe. "
        "An unknown key or name is an error. What a board leaves out is not tracked, and the rules that "
        "needed it are listed as not checked. What it gives, even as [], is enforced.",
        'A card is written as its name ("Wand", "3x Magic Stat"), as a table with card and that copy\'s '
        "state, or as a table of its own figures. A definition in the board beats one from --cards, then "
        "one from libraries, then a shipped one. A --ruling beats the board's, which beats a library's.",
        "[expect] matches any part of the outcome, with lists in any order, and implies legal = true unless "
        "it names legal or fouls.",
        Heading("Keys of every file", minor=True),
        *(Item(key, field.description or "") for key, field in shared.items()),
        Heading("Keys of every card", minor=True),
        *(Item(key, field.description or "") for key, field in Card.model_fields.items()),
    ]
    for id in GAMES.ids:
        blocks += _game(GAMES.get(id))
    blocks += [
        Heading("LIMITS"),
        f"A file: {limits.FILE_BYTES // 1_000_000} MB and about {limits.VALUES:,} keys and values, "
        f"nested {limits.NESTING} deep. A table other than [cards]: {limits.KEYS_IN_TABLE:,} keys. A board: "
        f"{limits.PLAYERS} players, {limits.TURNS:,} turns and {limits.LIBRARIES} libraries. A pile: "
        f"{limits.CARDS_IN_PILE:,} cards. A turn: {limits.ACTIONS_IN_TURN} actions. A roll: {limits.DICE} "
        f"dice of {limits.SIDES} sides. A chain: {limits.TRIGGER_CHAIN} triggers. "
        f"A number: {limits.NUMBER:,}.",
        Heading("EXAMPLES"),
        Code(_EXAMPLE.splitlines()),
        Heading("SEE ALSO"),
        "referee(1)",
    ]
    return Manual("referee-board", 5, "boards and card libraries for referee", blocks)


def _game(game: AnyGame) -> Iterator[Block]:
    """The game's keys, then each kind of table in the order in which they are first mentioned."""
    definitions = game_definitions(game)
    mentioned: deque[str] = deque()
    keys = definitions[game.id]["properties"]
    yield Heading(game.name.upper())
    yield f'With game = "{game.id}":'
    for key in keys:
        if key == "cards" or key in _GAMES_OWN or key not in BoardFile.model_fields:
            yield _key(key, keys[key], mentioned)
    if rulings := keys["rulings"]["properties"]:
        yield Heading("Rulings", minor=True)
        for id, ruling in rulings.items():
            yield Item(id, f'{ruling["description"]} Default: "{ruling["default"]}".')
    written = set()
    while mentioned:
        if (name := mentioned.popleft()) not in written:
            written.add(name)
            yield from _table(name, definitions[name], mentioned)


def _table(name: str, definition: Schema, mentioned: deque[str]) -> Iterator[Block]:
    yield Heading(_title(name), minor=True)
    forms = tables(definition)
    if not forms:
        yield f"{_kind(definition, mentioned)}."
        return
    keys = forms[0]["properties"]
    key = ""
    if "anyOf" in definition:
        short = definition["anyOf"][0].get("description")
        key = next(key for key, each in keys.items() if each.get("description") == short)
        yield f"Bare text stands for a table with only {key}."
    if len(forms) > 1:
        mentioned.append(own := f"{name.partition('.')[0]}.{forms[1]['title']}")
        yield f"In place of {key}, the table may have the keys of a {_title(own)}."
    for key, each in keys.items():
        if key not in Card.model_fields or each.get("description") != Card.model_fields[key].description:
            yield _key(key, each, mentioned, key in forms[0].get("required", []))


def _key(key: str, schema: Schema, mentioned: deque[str], required: bool = False) -> Item:
    default = f" Default: {inline_toml(schema['default'])}." if schema.get("default") else ""
    text = f"{schema.get('description', '')}{default}{' Required.' if required else ''}"
    return Item(f"{key}: {_kind(schema, mentioned)}", text)


def _kind(schema: Schema, mentioned: deque[str]) -> str:
    """A value's type in words. Adds the tables that it names to `mentioned`."""
    if "$ref" in schema:
        mentioned.append(referent(schema))
        return _title(referent(schema))
    if words := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
        return listed(map(inline_toml, words), "or")
    if forms := schema.get("anyOf") or schema.get("oneOf"):
        if len(forms) == 2 and forms[1].get("items") == forms[0]:
            return f"{_kind(forms[0], mentioned)}, or a list of them"
        return listed(dict.fromkeys(_kind(form, mentioned) for form in forms), "or")
    if isinstance(entries := schema.get("items"), dict):
        return f"list of {_kind(entries, mentioned)}"
    if isinstance(entries := schema.get("additionalProperties"), dict):
        return f"{{ NAME = {_kind(entries, mentioned)} }}"
    return _TYPES.get(schema.get("type", ""), "any value")


def _title(name: str) -> str:
    """`Card` for `castles.Card`. Where two models share a name, pydantic has put their modules in front."""
    return " ".join(name.partition(".")[2].split("__")[-2:])
