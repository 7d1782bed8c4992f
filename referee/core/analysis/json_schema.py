"""JSON Schema for boards and card libraries, from the models that validate them."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from referee.core import limits
from referee.core.boards.game import AnyGame
from referee.core.rules import Ruling
from referee.core.schema.common import Copy, LibraryFile, Like
from referee.core.schema.model import Model

Schema = dict[str, Any]

_FIGURES = "x-figures"
_SHORTHAND = "x-shorthand"
"""Marks for what can be filled in only once every definition is there."""


def file_schema(games: list[AnyGame]) -> Schema:
    """One schema for the boards and the card libraries of `games`."""
    definitions: Schema = {}
    for game in games:
        definitions |= game_definitions(game)
    each = {game.id: {"$ref": f"#/$defs/{game.id}"} for game in games}
    schema: Schema = {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "A referee board or card library",
        "type": "object",
    }
    if len(games) == 1:
        return {**schema, **definitions.pop(games[0].id), "$defs": definitions}
    named = [
        {"if": {"required": ["game"], "properties": {"game": {"const": id}}}, "then": ref}
        for id, ref in each.items()
    ]
    game_key = {"description": LibraryFile.model_fields["game"].description, "enum": list(each)}
    # Taplo completes from `anyOf` alone. `if` and `then` make a validator's errors those of the right game.
    choice = {"allOf": named, "anyOf": list(each.values())}
    return schema | {"properties": {"game": game_key}, **choice, "$defs": definitions}


def game_definitions(game: AnyGame) -> dict[str, Schema]:
    """A game's file, under its id, and each kind of table that the file holds, under `id.Name`."""
    refs, schema = models_json_schema(
        [(game.board_model, "validation"), (game.card_model, "validation")],
        ref_template=f"#/$defs/{game.id}.{{model}}",
        schema_generator=_ForToml,
    )
    definitions = {f"{game.id}.{name}": each for name, each in schema["$defs"].items()}
    for definition in definitions.values():
        _spread_figures(definition, definitions)
    for definition in definitions.values():
        _spread_shorthand(definition, definitions)

    _allow_like(definitions[referent(refs[game.card_model, "validation"])])

    file = definitions.pop(referent(refs[game.board_model, "validation"]))
    keys = file["properties"]
    keys["game"] |= {"enum": [game.id]}
    keys["format"] |= {"maximum": limits.FORMAT}
    keys["cards"] |= {"additionalProperties": refs[game.card_model, "validation"]}
    rulings = {id: _ruling(ruling) for id, ruling in game.rulebook.settable.items()}
    keys["rulings"] |= {"properties": rulings, "additionalProperties": False}
    library = {
        "propertyNames": {"enum": list(LibraryFile.model_fields)},
        "anyOf": [{"required": ["cards"]}, {"required": ["rulings"]}],
    }
    file |= {"title": f"A {game.name} board or card library"}
    file["anyOf"] = [{"required": file.pop("required")}, library]
    return {game.id: file, **definitions}


def referent(reference: Schema) -> str:
    """The name of the definition that a `$ref` points to."""
    return str(reference["$ref"]).rpartition("/")[2]


def tables(definition: Schema) -> list[Schema]:
    """Those of a definition's forms that are tables with fixed keys."""
    forms = [definition] if "properties" in definition else definition.get("anyOf", [])
    return [form for form in forms if "properties" in form]


def _add_accepted_forms(model: type[Model], table: Schema) -> None:
    """Widen a model's schema to its short forms and other spellings."""
    keys, required = table["properties"], table.get("required", [])
    for spelling, key in model.spellings.items():
        keys.setdefault(spelling, keys[key] | {"description": f"Another spelling of `{key}`."})
    for key in [key for key in required if key in model.spellings.values()]:
        required.remove(key)
        spellings = [key, *(other for other, same in model.spellings.items() if same == key)]
        table.setdefault("allOf", []).append({"anyOf": [{"required": [each]} for each in spellings]})
    if model.shorthand:
        about = {key: table.pop(key) for key in ("title", "description") if key in table}
        short = {key: value for key, value in keys[model.shorthand].items() if key != "default"}
        forms = about | {"anyOf": [short | {"type": "string"}, dict(table)]}
        if issubclass(model, Copy):
            forms[_FIGURES] = keys.pop("figures", None)
            if _needs_card(model):
                forms["anyOf"][1]["required"] = list(dict.fromkeys(["card", *required]))
        if model.takes_figures:
            forms[_SHORTHAND] = keys[model.shorthand]
        table.clear()
        table.update(forms)


def _needs_card(model: type[Copy]) -> bool:
    """Some games let a copy be a card that the board does not name."""
    try:
        model.prepare({})
    except ValueError:
        return True
    return False


def _spread_figures(definition: Schema, definitions: dict[str, Schema]) -> None:
    """A copy has either `card`, or a card's own figures beside its state. Files never say `figures`."""
    if _FIGURES not in definition:
        return
    figures = definition.pop(_FIGURES)
    (named,) = tables(definition)
    for card in tables(definitions[referent(figures)]) if figures else []:
        state = {key: each for key, each in named["properties"].items() if key != "card"}
        required = [key for key in card.get("required", []) if key not in state]
        required += [key for key in named.get("required", []) if key != "card"]
        own = card | {"properties": card["properties"] | state, "required": required, "minProperties": 1}
        definition["anyOf"].append(own)


def _spread_shorthand(definition: Schema, definitions: dict[str, Schema]) -> None:
    """A play may have a card's name and figures in place of the keys that would hold that card."""
    if copy := definition.pop(_SHORTHAND, None):
        (play,) = tables(definition)
        own = tables(definitions[referent(copy)])[-1]
        keys = {key: each for key, each in play["properties"].items() if each.get("$ref") != copy["$ref"]}
        definition["anyOf"].append(own | {"properties": own["properties"] | keys, "required": ["name"]})


def _allow_like(card: Schema) -> None:
    """A card that is like another needs no key of its own."""
    for table in tables(card):
        like = {"description": Like.model_fields["like"].description, "type": "string"}
        table["properties"] = table["properties"] | {"like": like}
        if needs := {key: table.pop(key) for key in ("required", "allOf") if table.get(key)}:
            table |= {"if": {"required": ["like"]}, "else": needs}


def _ruling(ruling: Ruling) -> Schema:
    meanings = " ".join(f'"{reading}": {meaning}' for reading, meaning in ruling.readings.items())
    truths = [word == "yes" for word in ("yes", "no") if word in ruling.readings]
    return {
        "description": f"{ruling.question} {meanings}",
        "enum": [*ruling.readings, *truths],
        "default": ruling.default,
    }


class _ForToml(GenerateJsonSchema):
    """TOML has no null: a key that may be None is simply left out."""

    def model_schema(self, schema: Any) -> Schema:
        table = super().model_schema(schema)
        if issubclass(schema["cls"], Model) and "properties" in table:
            _add_accepted_forms(schema["cls"], table)
        return table

    def function_plain_schema(self, schema: Any) -> Schema:
        """What `Lazy` puts in a model's place."""
        model = schema["metadata"]["model"]
        model.model_rebuild()
        return self.generate_inner(model.__pydantic_core_schema__)

    def nullable_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> Schema:
        if type(schema.get("default")) in (bool, int, str) and schema["default"] != "":
            return super().default_schema(schema)
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def handle_ref_overrides(self, json_schema: Schema) -> Schema:
        """Keep a key's description even where it is also that of the table it holds."""
        return json_schema

    def sort(self, value: Schema, parent_key: str | None = None) -> Schema:
        return value
